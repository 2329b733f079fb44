//! Reads a fixture, and writes the pieces that the window adds to one.

use std::num::NonZeroUsize;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::info_modal::read_info_modal;
use super::versioned::VersionedFile;
use super::{Chunk, FileError, Json, name_to_write, read_to_send, receipt_text, splice, wire_line};
use crate::model::{
    Anchor, AutoplayTerms, BonusPlan, Bug, Click, Completion, ControlPress, Event, Family, Fixture, FixtureRound, Game,
    InfoModal, Money, Name, PhaseKind, Press, RawReceipt, Rule, ScriptStep, Speed, Time, Verb, words,
};

const VERSION: i64 = 1;
/// The most rounds, and the most script steps.
const MOST: usize = 1_000;

/// A scenario: what the server answers, what the player does, and which findings should follow.
#[derive(Deserialize, JsonSchema)]
pub struct FixtureFile {
    title: Option<String>,
    about: Option<String>,
    /// The id of a built-in game to play it in.
    #[schemars(with = "Option<String>")]
    game: Option<serde_json::Value>,
    /// The id of a market to play it under: a built-in one, or one of its project's.
    #[serde(rename = "marketProfile")]
    market_profile: Option<Name>,
    /// Whether the receipts are in your own format, to be read through a mapping.
    #[serde(default, rename = "mappedReceipts")]
    is_mapped: bool,
    /// The modal that `pressInfo` steps use.
    #[serde(rename = "infoModal")]
    #[schemars(with = "Option<InfoModal>")]
    _info_modal: Option<IgnoredAny>,
    /// The server's answer to each wager, in turn.
    // Receipts may be broken in any way, so they do not go through serde.
    #[schemars(schema_with = "rounds_schema")]
    rounds: Vec<IgnoredAny>,
    #[serde(default)]
    script: Vec<StepFile>,
    /// Mistakes for the reference presenter to make.
    #[serde(default)]
    bugs: Vec<Bug>,
    /// The fixture passes when each of these fires and no other error does.
    #[serde(default)]
    expect: Vec<Rule>,
}

/// A receipt's fields are offered and not demanded, since a fixture may break any of them on purpose.
fn rounds_schema(generator: &mut SchemaGenerator) -> Schema {
    let receipt = json_schema!({"anyOf": [generator.subschema_for::<RawReceipt>(), {}]});
    let refused = json_schema!({"description": "No bet is taken, for this reason.", "type": "string"});
    json_schema!({"type": "array", "minItems": 1, "maxItems": MOST, "items": {
        "type": "object",
        "properties": {"receipt": receipt, "correction": receipt, "refused": refused, "bonus": generator.subschema_for::<BonusPlan>()},
        "oneOf": [{"required": ["receipt"]}, {"required": ["refused"]}],
    }})
}

/// Something done to the client, `ms` after an event.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Step")]
struct StepFile {
    #[serde(rename = "do")]
    #[schemars(schema_with = "verb_schema")]
    press: Name,
    /// The fields of a press of the speed, autoplay or bet controls.
    #[serde(flatten)]
    #[schemars(with = "ControlFields")]
    control: serde_json::Map<String, serde_json::Value>,
    /// The tile that `pressTile` clicks, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<u8>,
    /// Where `pressInfo` clicks.
    #[serde(flatten)]
    click: Option<Click>,
    /// From 1. The default is 1.
    round: Option<NonZeroUsize>,
    /// The phase whose start is the anchor.
    #[serde(skip_serializing_if = "Option::is_none")]
    into: Option<PhaseKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(description = "The type of the event that is the anchor.", extend("enum" = Event::types().collect::<Vec<_>>()))]
    after: Option<Name>,
    /// Narrows `after` to one phase.
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<PhaseKind>,
    /// Which of the matching events, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    nth: Option<NonZeroUsize>,
    #[serde(default)]
    ms: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<Completion>,
}

/// The fields that a press of the speed, autoplay or bet controls can have.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ControlFields {
    /// What `pressSpeed` chooses.
    mode: Option<Speed>,
    /// What `pressBet` chooses.
    amount: Option<Money>,
    /// The rest are what `pressAutoplay` sets.
    spins: Option<u16>,
    loss_limit: Option<Money>,
    win_limit: Option<Money>,
    #[serde(default)]
    stop_on_feature: bool,
}

fn verb_schema(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({"anyOf": [generator.subschema_for::<Verb>(), {"enum": ControlPress::VARIANTS}]})
}

pub fn read_fixture(game: &Game, chunks: &[Chunk]) -> Result<Fixture, FileError> {
    let file = VersionedFile::open(chunks, "fixture", VERSION)?;
    file.no_repeated_keys(|pointer| pointer.contains("/receipt/") || pointer.contains("/correction/"))?;
    file.no_slips("", &["rounds", "script", "bugs", "expect", "marketProfile"])?;
    let FixtureFile { title, about, game: named, market_profile, is_mapped, rounds, script, bugs, expect, .. } =
        file.read()?;
    let info_modal = file.json.given("infoModal").map(read_info_modal).transpose();
    let info_modal = info_modal.map_err(|problem| file.error("/infoModal", &problem.to_string()))?;
    if info_modal.is_none()
        && let Some(index) = script.iter().position(|step| step.press == "pressInfo")
    {
        let problem = "clicks the modal, so the fixture needs an `infoModal`, such as {\"deck\": \"texas-hedgeem\"}";
        return Err(file.error(&format!("/script/{index}"), problem));
    }
    file.require((1..=MOST).contains(&rounds.len()), "/rounds", &format!("must have 1 to {MOST} rounds"))?;
    file.require(script.len() <= MOST, "/script", &format!("must have at most {MOST} steps"))?;
    for (index, rule) in expect.iter().enumerate() {
        let problem = "is a fault of the fixture itself, and cannot be expected";
        file.require(rule.family() != Family::Fixture, &format!("/expect/{index}"), problem)?;
    }
    let problem = "is neither a built-in market nor one of the project's";
    file.require(market_profile.is_none() || game.market.is_some(), "/marketProfile", problem)?;
    let problem = "needs a mapping; give one with `--mapping`, or in the project file";
    file.require(!is_mapped || game.mapping().is_some(), "/mappedReceipts", problem)?;
    let rounds = (0..rounds.len()).map(|index| answer(game, is_mapped, &file, &format!("/rounds/{index}")));
    let script =
        script.into_iter().enumerate().map(|(index, found)| step(game, &file, &format!("/script/{index}"), found));
    Ok(Fixture {
        title,
        about,
        market_profile,
        is_mapped,
        info_modal,
        game: named.as_ref().and_then(|id| id.as_str()).map(Name::from),
        rounds: rounds.collect::<Result<_, _>>()?,
        script: script.collect::<Result<_, _>>()?,
        bugs,
        expect,
    })
}

fn answer(game: &Game, is_mapped: bool, file: &VersionedFile, pointer: &str) -> Result<FixtureRound, FileError> {
    file.no_slips(pointer, &["receipt", "correction", "refused"])?;
    let round = file.json.nearest(pointer);
    let record = |json: &Json| read_to_send(game, json, is_mapped);
    match (round.get("receipt"), round.given("refused").map(Json::string)) {
        (Some(receipt), None) => {
            let has_plan = round.given("bonus").is_some() && game.pick_bonus.is_some();
            let plan = has_plan.then(|| plan(game, file, &format!("{pointer}/bonus")));
            let correction = round.given("correction").map(record);
            Ok(FixtureRound::Settled { receipt: record(receipt), correction, plan: plan.transpose()? })
        }
        (None, Some(Ok(reason))) => Ok(FixtureRound::Refused { reason }),
        _ => Err(file.error(pointer, "must have either a `receipt`, or `refused` with the reason as a string")),
    }
}

fn plan(game: &Game, file: &VersionedFile, pointer: &str) -> Result<Arc<BonusPlan>, FileError> {
    file.no_slips(pointer, &["seed", "prizes", "tiles", "thinkMs"])?;
    let plan: BonusPlan = file.read_at(pointer)?;
    let boards = game.pick_bonus.iter().flat_map(|bonus| &bonus.boards);
    let names = boards.flat_map(|board| board.levels.iter().flatten()).map(|prize| prize.name.as_str());
    match plan.prizes.iter().position(|prize| names.clone().all(|name| name != prize)) {
        Some(index) => {
            let nearest = words::suggestion(&plan.prizes[index], names);
            let problem = format!("is not a prize of this game.{nearest}");
            Err(file.error(&format!("{pointer}/prizes/{index}"), problem.trim_end_matches('.')))
        }
        None => Ok(Arc::new(plan)),
    }
}

/// The most bets that a script can ask autoplay for.
const MOST_AUTOMATIC_SPINS: u16 = 100;

fn control_press(game: &Game, file: &VersionedFile, pointer: &str, verb: &str) -> Result<ControlPress, FileError> {
    file.no_slips(pointer, &["mode", "amount", "spins", "lossLimit", "winLimit", "stopOnFeature"])?;
    let ControlFields { mode, amount, spins, loss_limit, win_limit, stop_on_feature } = file.read_at(pointer)?;
    Ok(match verb {
        "pressSpeed" => {
            let is_declared = |mode: &Speed| {
                *mode == Speed::Normal || game.play_controls.is_none() || game.limits_at(*mode).is_some()
            };
            let problem = || file.error(pointer, "needs a `mode` that is `normal` or one of the game's `speeds`");
            ControlPress::PressSpeed { mode: mode.filter(is_declared).ok_or_else(problem)? }
        }
        "pressAutoplay" => {
            let has_end = spins.is_some_and(|spins| (1..=MOST_AUTOMATIC_SPINS).contains(&spins));
            file.require(has_end, pointer, &format!("needs `spins`, from 1 to {MOST_AUTOMATIC_SPINS}"))?;
            ControlPress::PressAutoplay(AutoplayTerms { spins, loss_limit, win_limit, stop_on_feature })
        }
        "pressBet" => {
            ControlPress::PressBet { amount: amount.ok_or_else(|| file.error(pointer, "needs the `amount` to bet"))? }
        }
        "holdSpin" => ControlPress::HoldSpin,
        "releaseSpin" => ControlPress::ReleaseSpin,
        _ => ControlPress::StopAutoplay,
    })
}

fn step(game: &Game, file: &VersionedFile, pointer: &str, found: StepFile) -> Result<ScriptStep, FileError> {
    file.no_slips(pointer, &["round", "into", "after", "phase", "nth", "ms", "repeats"])?;
    let is_control = ControlPress::VARIANTS.contains(&found.press.as_str());
    if let Some(meant) = words::meant(&found.press, ControlPress::VARIANTS.iter().copied()).filter(|_| !is_control) {
        file.read_at::<Verb>(&format!("{pointer}/do"))
            .map_err(|_| file.error(&format!("{pointer}/do"), &format!("is not known. Did you mean `{meant}`?")))?;
    }
    let verb = if is_control { Verb::Control } else { file.read_at(&format!("{pointer}/do"))? };
    let needs_controls = matches!(verb, Verb::Control | Verb::DelayAnswer | Verb::SkipEachRound);
    file.require(
        !needs_controls || game.reads_controls(),
        pointer,
        "needs a game file with `playControls`, or a market",
    )?;
    let press = match verb {
        Verb::Control => Press::Control(control_press(game, file, pointer, &found.press)?),
        Verb::DelayAnswer => Press::DelayAnswer,
        Verb::SkipEachRound => Press::SkipEachRound,
        Verb::Spin => Press::Spin,
        Verb::Skip => Press::Skip,
        Verb::ClosePopup => Press::ClosePopup,
        Verb::Reconnect => Press::Reconnect,
        Verb::StaleCompletion => Press::StaleCompletion,
        Verb::RepeatReceipt => Press::RepeatReceipt,
        Verb::Buy => Press::Buy,
        Verb::Info => Press::Info(file.read_at(pointer)?),
        Verb::LoseAnswer => Press::LoseAnswer,
        Verb::Tile => Press::Tile(found.tile.ok_or_else(|| file.error(pointer, "needs the `tile` to click, from 0"))?),
    };
    let (event, phase) = match (found.into, found.after, found.phase) {
        (Some(phase), None, None) => ("phaseStart".into(), Some(phase)),
        (None, Some(event), phase) => (event, phase),
        _ => return Err(file.error(pointer, "must have either `into` with a phase, or `after` with an event type")),
    };
    let problem =
        || format!("is not an event type.{} For a phase, use `into`", words::suggestion(&event, Event::types()));
    file.require(Event::types().any(|known| known == event), &format!("{pointer}/after"), &problem())?;
    let fits = phase.is_none() || event.starts_with("phase");
    file.require(fits, &format!("{pointer}/phase"), "goes only with `phaseStart` and `phaseEnd`")?;
    let problem =
        "names what a `staleCompletion` or `repeatReceipt` step repeats, as in {\"round\": 1}, and belongs in no other";
    file.require(found.repeats.is_some() == press.is_repeat(), &format!("{pointer}/repeats"), problem)?;
    let from_one = found.repeats.is_none_or(|repeats| repeats.round > 0 && repeats.nth != Some(0));
    file.require(from_one, &format!("{pointer}/repeats"), "counts rounds and completions from 1")?;
    let fits = press != Press::RepeatReceipt || found.repeats.is_some_and(|repeats| repeats.nth.is_none());
    file.require(fits, &format!("{pointer}/repeats"), "takes no `nth` here: a round's latest receipt is repeated")?;
    let or_first = |number: Option<NonZeroUsize>| number.map_or(1, NonZeroUsize::get);
    let anchor = Anchor { round: or_first(found.round), event, phase, nth: or_first(found.nth) };
    Ok(ScriptStep { press, anchor, offset: found.ms, repeats: found.repeats })
}

/// A step as it stands in a script.
pub fn step_text(step: &ScriptStep) -> String {
    let anchor = &step.anchor;
    let into = anchor.start_of();
    let (verb, mut control) = match step.press {
        Press::Control(press) => (serde_json::Value::from(<&str>::from(press)), serde_json::json!(press)),
        press => (serde_json::json!(Verb::from(press)), serde_json::json!({})),
    };
    let mut control = control.as_object_mut().map(std::mem::take).unwrap_or_default();
    control.remove("type");
    splice::text_of(&StepFile {
        press: verb.as_str().unwrap_or_default().into(),
        control,
        click: if let Press::Info(click) = step.press { Some(click) } else { None },
        tile: if let Press::Tile(tile) = step.press { Some(tile) } else { None },
        round: NonZeroUsize::new(anchor.round),
        into,
        after: into.is_none().then(|| anchor.event.clone()),
        phase: if into.is_some() { None } else { anchor.phase },
        nth: NonZeroUsize::new(anchor.nth).filter(|nth| nth.get() > 1),
        ms: step.offset,
        repeats: step.repeats,
    })
}

/// A round as it stands in `rounds`, its later lines indented by `indent`.
pub fn round_text(game: &Game, is_mapped: bool, answer: &FixtureRound, indent: &str) -> String {
    if let FixtureRound::Refused { reason } = answer {
        return format!("{{\"refused\": {}}}", splice::text_of(reason));
    }
    let inner = format!("{indent}  ");
    let text = |record: &RawReceipt| if is_mapped { wire_line(game, record) } else { receipt_text(record, &inner) };
    let field = |(key, record): (&str, &Arc<RawReceipt>)| format!("{inner}\"{key}\": {}", text(record));
    let plan = answer.plan().map(|plan| format!("{inner}\"bonus\": {}", splice::text_of(plan)));
    let fields: Vec<String> =
        ["receipt", "correction"].into_iter().zip(answer.records()).map(field).chain(plan).collect();
    format!("{{\n{}\n{indent}}}", fields.join(",\n"))
}

/// The receipts of one file are all in one form, so in a mapped fixture those that were dealt go into theirs.
pub fn fixture_text(game: &Game, fixture: &Fixture) -> String {
    let tall = |items: Vec<String>| (!items.is_empty()).then(|| format!("[\n    {}\n  ]", items.join(",\n    ")));
    let wide = |names: Vec<&str>| (!names.is_empty()).then(|| splice::text_of(&names));
    let fields = [
        ("title", fixture.title.as_ref().map(splice::text_of)),
        ("about", fixture.about.as_ref().map(splice::text_of)),
        ("game", fixture.game.as_ref().map(splice::text_of)),
        ("marketProfile", fixture.market_profile.as_ref().map(splice::text_of)),
        ("mappedReceipts", fixture.is_mapped.then(|| "true".to_owned())),
        ("infoModal", fixture.info_modal.as_ref().map(splice::text_of)),
        (
            "rounds",
            tall(fixture.rounds.iter().map(|answer| round_text(game, fixture.is_mapped, answer, "    ")).collect()),
        ),
        ("script", tall(fixture.script.iter().map(step_text).collect())),
        ("bugs", wide(fixture.bugs.iter().map(|bug| bug.name()).collect())),
        ("expect", wide(fixture.expect.iter().map(|rule| rule.name()).collect())),
    ];
    let fields: String =
        fields.into_iter().filter_map(|(key, text)| Some(format!(",\n  \"{key}\": {}", text?))).collect();
    format!("{{\n  \"kind\": \"fixture\",\n  \"version\": {VERSION}{fields}\n}}\n")
}

/// A one-round fixture around the text of a receipt, which is kept as it is.
pub fn fixture_around(game: &Game, title: &str, receipt: &str, is_mapped: bool) -> String {
    let game = name_to_write(game).map(|id| format!("\n  \"game\": {},", splice::text_of(&id))).unwrap_or_default()
        + if is_mapped { "\n  \"mappedReceipts\": true," } else { "" };
    let (title, receipt) = (splice::text_of(&title), receipt.replace('\n', "\n      "));
    format!(
        "{{\n  \"kind\": \"fixture\",\n  \"version\": {VERSION},\n  \"title\": {title},{game}\n  \"rounds\": [\n    {{\n      \"receipt\": {receipt}\n    }}\n  ]\n}}\n"
    )
}
