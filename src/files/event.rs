//! Reads one event of a trace. A mechanic's events go through serde. Those that every round has are read by hand, to
//! keep their leniency and their messages.

use std::sync::Arc;

use rust_decimal::prelude::ToPrimitive;
use serde::de::DeserializeOwned;
use strum::VariantNames;

use super::event_fields::{FieldSlip, misspelt_field};
use super::info_modal::read_info_modal;
use super::versioned::{ShapeError, read_value};
use super::{Json, ValueError, field_name, read_receipt, splice, wire_line};
use crate::model::{
    Action, BonusAction, Cell, CellSet, ControlAction, ControlPress, Counters, Event, Game, InfoAction, Input,
    MOST_STEPS, MOST_TILES, Name, Phase, PhaseKind, Screenshot, StepAction, Time, Timed, Volume, words,
};

/// The newest trace format that this release reads.
pub const TRACE_VERSION: u32 = 1;

/// An event that lacks what its type needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadEvent {
    pub pointer: String,
    pub message: String,
}

/// What one record of a trace came to.
pub struct ReadEvent {
    pub event: Result<(Option<Time>, Event), BadEvent>,
    pub slip: Option<Box<FieldSlip>>,
}

impl ReadEvent {
    pub fn of(game: &Game, json: &Json) -> Self {
        let event = read_event(game, json);
        let is_judged = event.as_ref().is_ok_and(|(_, event)| !matches!(event, Event::Unknown { .. }));
        Self { slip: if is_judged { misspelt_field(json).map(Box::new) } else { None }, event }
    }
}

/// The event and its time. Only `meta` may have no time.
pub fn read_event(game: &Game, json: &Json) -> Result<(Option<Time>, Event), BadEvent> {
    let fields = EventReader::of(game, json)?;
    let time = |json: &Json| Time::from_decimal_ms(json.number()?).ok_or_else(|| json.is_not("a time in milliseconds"));
    let t = if fields.kind == "meta" { fields.maybe("t", time)? } else { Some(fields.need("t", time)?) };
    Ok((t, fields.event()?))
}

/// An event as a client sends it, with no time.
pub fn read_untimed(game: &Game, json: &Json) -> Result<Event, BadEvent> {
    EventReader::of(game, json)?.event()
}

/// An event as a line of a trace, or as a message to a client.
pub fn event_line(game: &Game, timed: &Timed) -> String {
    match &timed.event {
        Event::Input(Input::Receipt { receipt }) => {
            let t = splice::text_of(&timed.t);
            format!("{{\"t\":{},\"type\":\"receipt\",\"receipt\":{}}}\n", t, wire_line(game, receipt))
        }
        _ => serde_json::to_string(timed).unwrap_or_default() + "\n",
    }
}

struct EventReader<'a> {
    game: &'a Game,
    json: &'a Json,
    kind: Name,
}

impl<'a> EventReader<'a> {
    fn of(game: &'a Game, json: &'a Json) -> Result<Self, BadEvent> {
        if !json.is_object() {
            return Err(BadEvent {
                pointer: String::new(),
                message: format!("The event {}.", json.is_not("an object")),
            });
        }
        Ok(Self { game, json, kind: Self { game, json, kind: "event".into() }.need("type", Json::string)? })
    }

    fn event(&self) -> Result<Event, BadEvent> {
        let input = match self.kind.as_str() {
            "meta" => {
                let version = self.need("version", Json::count)?.try_into().unwrap_or(u32::MAX);
                let info_modal = self.maybe("infoModal", read_info_modal)?;
                let market_profile = self.maybe("marketProfile", Json::string)?;
                return Ok(Event::Meta {
                    version,
                    game: self.need("game", Json::string).ok(),
                    info_modal,
                    market_profile,
                });
            }
            "screenshot" if self.json.given("webp").is_some() => {
                let label = self.maybe("label", Json::string)?.unwrap_or_default();
                return Ok(Event::Screenshot(Screenshot { label, webp: self.need("webp", Json::string)? }));
            }
            // A studio's own event may have this type too.
            "observed" if let Ok(observation) = read_value(self.json) => {
                return Ok(Event::Observed(Arc::new(observation)));
            }
            "suspend" => return Ok(Event::Suspend),
            "resume" => return Ok(Event::Resume),
            "end" => return Ok(Event::End),
            "pressSpin" => Input::PressSpin,
            "pressSkip" => Input::PressSkip,
            "closePopup" => Input::ClosePopup,
            "reconnect" => Input::Reconnect,
            "pressInfo" => Input::PressInfo(self.part("", self.json)?),
            "receipt" => {
                Input::Receipt { receipt: self.need("receipt", |json| Ok(Arc::new(read_receipt(self.game, json))))? }
            }
            // Neither a reason nor a completion is judged, so nothing in them can be wrong.
            "refused" => Input::Refused { reason: self.maybe("reason", Json::string).unwrap_or_default() },
            "animationDone" => Input::AnimationDone {
                id: self.need("id", Json::count).unwrap_or_default() as u64,
                stale: self.need("stale", Json::boolean).unwrap_or_default(),
            },
            kind if self.game.reads_controls() && ControlPress::VARIANTS.contains(&kind) => {
                Input::Control(self.part("", self.json)?)
            }
            "slowAnswer" if self.game.reads_controls() => return Ok(Event::SlowAnswer),
            "skipEachRound" if self.game.reads_controls() => return Ok(Event::SkipEachRound),
            "jurisdiction" if self.game.reads_controls() => return Ok(Event::Jurisdiction(self.part("", self.json)?)),
            "pressBuy" if self.game.step_rules.is_some() || self.game.reads_controls() => Input::PressBuy,
            _ if self.game.pick_bonus.is_none() => return self.client_event(),
            "pressBuy" => Input::PressBuy,
            "pressTile" => Input::PressTile { tile: self.whole("tile")? },
            "bonusState" => Input::BonusState { state: self.whole("state")? },
            "lostAnswer" => return Ok(Event::LostAnswer),
            "journal" => return Ok(Event::Journal { journal: self.whole("journal")? }),
            _ => return self.client_event(),
        };
        Ok(Event::Input(input))
    }

    fn client_event(&self) -> Result<Event, BadEvent> {
        let has_bonus = self.game.pick_bonus.is_some();
        let action = match self.kind.as_str() {
            "wager" => self.wager()?,
            kind if self.game.reads_controls() && ControlAction::VARIANTS.contains(&kind) => {
                Action::Control(self.part("", self.json)?)
            }
            kind if has_bonus && BonusAction::VARIANTS.contains(&kind) => Action::Bonus(self.bonus_action()?),
            kind if self.game.step_rules.is_some() && StepAction::VARIANTS.contains(&kind) => {
                Action::Step(self.step_action()?)
            }
            "reconcile" => Action::Reconcile,
            kind if InfoAction::VARIANTS.contains(&kind) => Action::Info(self.part("", self.json)?),
            "spinButton" => Action::SpinButton { enabled: self.need("enabled", Json::boolean)? },
            "balance" => Action::Balance { amount: self.need("amount", Json::money)? },
            "cellsSpin" => Action::CellsSpin { cells: self.need("cells", |json| self.cell_set(json))? },
            "cellsLand" => {
                let cells = self.need("cells", |json| self.cells(json))?;
                Action::CellsLand { symbols: self.need("symbols", |json| symbols(json, cells.len()))?, cells }
            }
            "phaseStart" | "phaseEnd" => {
                let name = self.need("phase", Json::string)?;
                match PhaseKind::named(self.game, &name) {
                    None => return Ok(Event::Unknown { kind: self.kind.clone(), phase: Some(name) }),
                    Some(kind) if self.kind == "phaseStart" => Action::PhaseStart(self.phase(kind)?),
                    Some(phase) => {
                        let index = if phase == PhaseKind::Win { self.maybe("index", Json::integer)? } else { None };
                        let line_id = self.maybe("lineId", Json::integer)?;
                        Action::PhaseEnd { phase, line_id, index, amount: self.maybe("amount", Json::money)? }
                    }
                }
            }
            _ => return Ok(Event::Unknown { kind: self.kind.clone(), phase: None }),
        };
        Ok(Event::Client { action, round_id: self.maybe("roundId", Json::string)? })
    }

    /// In a game that does not have them, these fields may be a studio's own.
    fn wager(&self) -> Result<Action, BadEvent> {
        let can_buy = self.game.pick_bonus.is_some() || self.game.reads_controls();
        let purchase = can_buy && self.maybe("purchase", Json::boolean)? == Some(true);
        let bet = if self.game.reads_controls() { self.maybe("bet", Json::money)? } else { None };
        Ok(Action::Wager { purchase, bet })
    }

    fn step_action(&self) -> Result<StepAction, BadEvent> {
        match self.part("", self.json)? {
            StepAction::StepStart { step } | StepAction::NextStep { step } if step > MOST_STEPS => {
                Err(self.bad("step", format!("is over the limit of {MOST_STEPS}")))
            }
            // A misspelt key would otherwise switch the check of a counter off.
            StepAction::Counters(counters) if counters == Counters::default() => {
                let message = "This counters event has none of `spinsLeft`, `multiplier`, `total` and `featureWin`, so it was left out.";
                Err(BadEvent { pointer: String::new(), message: message.to_owned() })
            }
            action => Ok(action),
        }
    }

    fn bonus_action(&self) -> Result<BonusAction, BadEvent> {
        let action = self.part("", self.json)?;
        match &action {
            BonusAction::Pick { nth: 0, .. } => Err(self.bad("nth", "is 0, and picks count from 1")),
            BonusAction::BonusBoard(board) if !(1..=MOST_TILES).contains(&board.tiles.into()) => {
                Err(self.bad("tiles", format!("is not 1 to {MOST_TILES}")))
            }
            _ => Ok(action),
        }
    }

    fn whole<T: DeserializeOwned>(&self, key: &str) -> Result<T, BadEvent> {
        self.part(&format!("/{key}"), self.json.given(key).ok_or_else(|| self.bad(key, "is missing"))?)
    }

    fn part<T: DeserializeOwned>(&self, at: &str, json: &Json) -> Result<T, BadEvent> {
        read_value(json).map_err(|ShapeError { pointer, problem }| {
            let pointer = format!("{at}{pointer}");
            let field = if pointer.is_empty() { String::new() } else { format!("'s `{}`", field_name(&pointer)) };
            BadEvent {
                pointer,
                message: format!("This {}{field} cannot be read, so the event was left out: {problem}.", self.kind),
            }
        })
    }

    fn phase(&self, kind: PhaseKind) -> Result<Phase, BadEvent> {
        let cells = |json: &Json| self.cell_set(json);
        let volume = |json: &Json| Ok(Volume::from(json.number()?.to_f64().unwrap_or_default()));
        Ok(match kind {
            PhaseKind::Anticipation => Phase::Anticipation { cells: self.need("cells", cells)? },
            PhaseKind::Miss => Phase::Miss { volume: self.maybe("volume", volume)? },
            PhaseKind::Count => {
                Phase::Count { count: self.need("count", Json::count)?, cells: self.maybe("cells", cells)? }
            }
            PhaseKind::Line => Phase::Line {
                line_id: self.need("lineId", Json::integer)?,
                award: self.need("award", Json::money)?,
                cells: self.maybe("cells", cells)?,
            },
            PhaseKind::Jackpot => {
                Phase::Jackpot { tier: self.need("tier", Json::string)?, award: self.need("award", Json::money)? }
            }
            PhaseKind::Total => Phase::Total { amount: self.need("amount", Json::money)? },
            PhaseKind::Win => Phase::Win {
                index: self.maybe("index", Json::integer)?,
                award: self.need("award", Json::money)?,
                cells: self.maybe("cells", cells)?,
            },
            PhaseKind::BigWin => {
                Phase::BigWin { level: self.need("level", Json::string)?, amount: self.need("amount", Json::money)? }
            }
            PhaseKind::FeatureStart => Phase::FeatureStart { spins: self.maybe("spins", Json::spins)? },
            PhaseKind::FeatureEnd => Phase::FeatureEnd { amount: self.need("amount", Json::money)? },
            PhaseKind::Failure => Phase::Failure,
        })
    }

    fn cells(&self, json: &Json) -> Result<Vec<Cell>, ValueError> {
        json.items()?.iter().map(|item| item.cell(self.game).map_err(in_an_item)).collect()
    }

    fn cell_set(&self, json: &Json) -> Result<CellSet, ValueError> {
        Ok(self.cells(json)?.into_iter().collect())
    }

    fn maybe<T>(&self, key: &str, read: impl FnOnce(&Json) -> Result<T, ValueError>) -> Result<Option<T>, BadEvent> {
        self.json.given(key).map(read).transpose().map_err(|problem| self.bad(key, problem))
    }

    fn need<T>(&self, key: &str, read: impl FnOnce(&Json) -> Result<T, ValueError>) -> Result<T, BadEvent> {
        self.maybe(key, read)?.ok_or_else(|| self.bad(key, self.json.lacks(key)))
    }

    fn bad(&self, key: &str, problem: impl std::fmt::Display) -> BadEvent {
        let message = format!("This {}'s `{key}` {problem}, so the event was left out.", words::brief(&self.kind));
        BadEvent { pointer: format!("/{key}"), message }
    }
}

fn symbols(json: &Json, cells: usize) -> Result<Vec<Name>, ValueError> {
    let items = json.items()?;
    if items.len() != cells {
        return Err(ValueError::SymbolsForCells { symbols: items.len(), cells });
    }
    items.iter().map(|item| item.string().map_err(in_an_item)).collect()
}

fn in_an_item(error: ValueError) -> ValueError {
    ValueError::InItem(error.into())
}
