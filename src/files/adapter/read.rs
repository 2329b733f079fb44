//! Reads an adapter file, and refuses one that would misread a game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use strum::VariantNames;

use super::template::{REQUEST, leaves, uses, variable_name};
use crate::files::disk;
use crate::files::error::{FileError, NamedError};
use crate::files::mapping::with_mapping;
use crate::files::records::{Chunk, first_records};
use crate::files::versioned::VersionedFile;
use crate::model::{Adapter, Control, Game, KeyStroke, RouteRole, Variable, words};

const VERSION: i64 = 1;
/// The name of the adapter that is built in.
pub const STAKE_ADAPTER: &str = "stake";
pub const STAKE_TEXT: &str = include_str!("stake.json");
const KEYS: [&str; 17] = [
    "raiseBet",
    "turbo",
    "autoplay",
    "betLevels",
    "address",
    "unit",
    "strings",
    "currency",
    "spin",
    "skip",
    "continue",
    "hidesWin",
    "endsLosses",
    "mapping",
    "round",
    "requests",
    "refusal",
];

#[derive(Clone, Debug)]
pub struct LoadedAdapter {
    pub adapter: Arc<Adapter>,
    /// The mapping file that it names.
    pub mapping: Option<PathBuf>,
}

impl LoadedAdapter {
    /// The game, read through the adapter's mapping if it names one.
    pub fn mapped_game(&self, game: &Arc<Game>) -> Result<Arc<Game>, NamedError> {
        self.mapping
            .as_ref()
            .map_or_else(|| Ok(game.clone()), |path| with_mapping(game, path).map_err(|error| error.named(path)))
    }
}

/// An adapter file, or the built-in one by its name.
pub fn load_adapter(path: &Path) -> Result<LoadedAdapter, FileError> {
    let text = match path.to_str() {
        Some(name) if name.eq_ignore_ascii_case(STAKE_ADAPTER) && !path.is_file() => STAKE_TEXT.to_owned(),
        _ if !path.exists() => {
            return Err(FileError::new(format!("no such file; the built-in adapter is `{STAKE_ADAPTER}`")));
        }
        _ => disk::read(path)?.0,
    };
    let adapter = read_adapter(&first_records(&text)?)?;
    let mapping = adapter.mapping.as_ref().map(|mapping| path.with_file_name(mapping.replace('\\', "/")));
    Ok(LoadedAdapter { adapter: adapter.into(), mapping })
}

pub fn read_adapter(chunks: &[Chunk]) -> Result<Adapter, FileError> {
    let file = VersionedFile::open(chunks, "adapter", VERSION)?;
    file.no_repeated_keys(|_| false)?;
    file.no_slips("", &KEYS)?;
    file.only_keys("/refusal", &["status", "answer"])?;
    let mut adapter: Adapter = file.read()?;

    file.require((1e-6..=1e9).contains(&adapter.unit), "/unit", "must be above 0, such as 1, 100 or 1000000")?;
    file.require(adapter.route(RouteRole::Bet).is_some(), "/requests", "needs one whose `is` is \"bet\"")?;
    let status = adapter.refusal.as_ref().and_then(|refusal| refusal.status);
    file.require(status.is_none_or(|status| (200..600).contains(&status)), "/refusal/status", "must be 200 to 599")?;
    for (index, route) in adapter.requests.iter_mut().enumerate() {
        let at = format!("/requests/{index}");
        file.only_keys(&at, &["is", "path", "request", "answer", "then"])?;
        let can_be_told = route.path.is_some() || route.request.is_some() || route.role == RouteRole::Connect;
        file.require(can_be_told, &at, "needs a `path` or, for a message on a socket, a `request`")?;
        if let Some(path) = &mut route.path {
            let typed = url::Url::parse(path).map_or_else(|_| path.clone(), |url| url.path().to_owned());
            *path = format!("/{}", typed.split('?').next().unwrap_or_default().trim_matches('/'));
            file.require(path.len() > 1, &format!("{at}/path"), "must have the end of the request's path")?;
        }
        // A null in a template is part of the answer, and the lenient reading above has dropped it.
        let written = |key: &str| serde_json::from_str(&file.json.at(&format!("{at}/{key}"))?.compact()).ok();
        route.answer = written("answer").filter(|answer: &serde_json::Value| !answer.is_null());
    }
    if let Some(round) = file.json.given("round") {
        adapter.round = serde_json::from_str(&round.compact()).ok();
    }
    if let Some(currency) = &mut adapter.currency {
        *currency = currency.trim().to_ascii_uppercase().into();
    }
    check_controls(&file, &adapter)?;
    check_variables(&file, &adapter)?;
    Ok(adapter)
}

fn check_controls(file: &VersionedFile, adapter: &Adapter) -> Result<(), FileError> {
    let mut controls = vec![("/spin".to_owned(), &adapter.spin)];
    controls.extend(adapter.skip.iter().map(|skip| ("/skip".to_owned(), skip)));
    for (key, list) in [
        ("continue", &adapter.continues),
        ("turbo", &adapter.turbo),
        ("autoplay", &adapter.autoplay),
        ("raiseBet", &adapter.raise_bet),
    ] {
        controls.extend(list.iter().enumerate().map(|(index, control)| (format!("/{key}/{index}"), control)));
    }
    for (at, control) in controls {
        let (is_sound, problem) = match control {
            Control::Key(name) => (
                KeyStroke::named(name).is_some(),
                "must name Space, Enter, Escape, an arrow such as ArrowUp, a letter or a digit",
            ),
            Control::Selector(selector) => (!selector.trim().is_empty(), "has an empty selector"),
            Control::Place(place) => (
                place.iter().all(|share| (0.0..=1.0).contains(share)),
                "must give shares of the width and the height, each from 0 to 1",
            ),
        };
        file.require(is_sound, &at, problem)?;
    }
    Ok(())
}

fn check_variables(file: &VersionedFile, adapter: &Adapter) -> Result<(), FileError> {
    for section in ["/round", "/requests", "/refusal"] {
        let Some(json) = file.json.at(section) else { continue };
        for (pointer, leaf) in leaves(&crate::files::versioned::plain(json)) {
            let (Some(name), at) = (variable_name(leaf), format!("{section}{pointer}")) else { continue };
            let is_of_request =
                name.strip_prefix(&REQUEST[1..]).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            let advice = words::suggestion(name, Variable::VARIANTS.iter().copied());
            let problem = format!("is `${}`, which is no variable.{advice}", words::brief(name));
            file.require(is_of_request || name.parse::<Variable>().is_ok(), &at, problem.trim_end_matches('.'))?;
            file.require(section != "/round" || name != "round", &at, "cannot be `$round`, which it is a part of")?;
        }
    }
    let has_round = adapter.round.is_some() || !uses(adapter, Variable::Round);
    file.require(has_round, "/round", "is missing, and an answer has `$round`")?;
    let tells_win = [Variable::Payout, Variable::Multiplier, Variable::Receipt, Variable::Events];
    let problem = "must say where a bet's answer has the round, with `$payout`, `$multiplier`, `$events` or `$receipt`";
    file.require(tells_win.into_iter().any(|variable| uses(adapter, variable)), "/requests", problem)
}
