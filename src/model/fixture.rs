//! A scenario: what the server answers, what the player does, and which findings should follow.

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::EnumDiscriminants;

use super::bonus_messages::BonusPlan;
use super::modal::{Click, InfoModal};
use super::play_controls::ControlPress;
use super::{Bug, Event, Name, PhaseKind, RawReceipt, Rule, Time};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fixture {
    pub title: Option<String>,
    pub about: Option<String>,
    /// The id of the built-in game that it is for.
    pub game: Option<Name>,
    /// The id of the market that it is played under.
    pub market_profile: Option<Name>,
    /// Whether its receipts are written in a studio's own format.
    pub is_mapped: bool,
    pub info_modal: Option<Arc<InfoModal>>,
    /// The server's answer to each wager, in turn.
    pub rounds: Vec<FixtureRound>,
    pub script: Vec<ScriptStep>,
    pub bugs: Vec<Bug>,
    pub expect: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FixtureRound {
    /// `correction`, where there is one, answers a `reconcile`.
    Settled {
        receipt: Arc<RawReceipt>,
        correction: Option<Arc<RawReceipt>>,
        plan: Option<Arc<BonusPlan>>,
    },
    Refused {
        reason: Name,
    },
}

/// Something done to the client, some time after an event.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ScriptStep {
    pub press: Press,
    pub anchor: Anchor,
    pub offset: Time,
    /// The completion that comes again, or the round whose latest receipt does.
    pub repeats: Option<Completion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, EnumDiscriminants)]
#[strum_discriminants(name(Verb), derive(Serialize, Deserialize, JsonSchema), serde(rename_all = "camelCase"))]
pub enum Press {
    #[strum_discriminants(serde(rename = "pressSpin"))]
    Spin,
    #[strum_discriminants(serde(rename = "pressSkip"))]
    Skip,
    ClosePopup,
    Reconnect,
    StaleCompletion,
    RepeatReceipt,
    #[strum_discriminants(serde(rename = "pressBuy"))]
    Buy,
    #[strum_discriminants(serde(rename = "pressTile"))]
    Tile(u8),
    /// The answer to a pick that is under way never arrives.
    LoseAnswer,
    #[strum_discriminants(serde(rename = "pressInfo"))]
    Info(Click),
    /// The answer to the wager comes only after the game's timeout.
    DelayAnswer,
    /// The player skips soon after each receipt from now on.
    SkipEachRound,
    #[strum_discriminants(serde(skip))]
    Control(ControlPress),
}

/// The `nth` event of a type, and of a phase if one is given, in a round. Both count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Anchor {
    pub round: usize,
    pub event: Name,
    pub phase: Option<PhaseKind>,
    pub nth: usize,
}

/// The `nth` animation to complete in a round, or with no `nth` the latest so far. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Completion {
    pub round: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<usize>,
}

impl FixtureRound {
    pub fn plan(&self) -> Option<&Arc<BonusPlan>> {
        if let Self::Settled { plan, .. } = self { plan.as_ref() } else { None }
    }

    /// The receipt, and then its correction.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &Arc<RawReceipt>> {
        match self {
            Self::Settled { receipt, correction, .. } => [Some(receipt), correction.as_ref()],
            Self::Refused { .. } => [None, None],
        }
        .into_iter()
        .flatten()
    }
}

impl From<Arc<RawReceipt>> for FixtureRound {
    fn from(receipt: Arc<RawReceipt>) -> Self {
        Self::Settled { receipt, correction: None, plan: None }
    }
}

impl From<RawReceipt> for FixtureRound {
    fn from(receipt: RawReceipt) -> Self {
        Arc::new(receipt).into()
    }
}

impl Fixture {
    /// One round, with no script.
    pub fn of(receipt: impl Into<FixtureRound>) -> Self {
        let answer: FixtureRound = receipt.into();
        let is_mapped = answer.records().any(|record| record.is_theirs);
        Self { is_mapped, rounds: vec![answer], ..Self::default() }
    }
}

impl Anchor {
    pub fn matches(&self, event: &Event) -> bool {
        self.event == event.kind() && (self.phase.is_none() || self.phase == event.phase())
    }

    /// The phase whose start this is.
    pub fn start_of(&self) -> Option<PhaseKind> {
        if self.event == "phaseStart" { self.phase } else { None }
    }
}

impl Press {
    pub fn label(self) -> &'static str {
        match self {
            Self::Spin => "Spin",
            Self::Skip => "Skip",
            Self::ClosePopup => "Close popup",
            Self::Reconnect => "Reconnect",
            Self::StaleCompletion => "Stale completion",
            Self::RepeatReceipt => "Repeated receipt",
            Self::Buy => "Buy",
            Self::Info(_) => "Info",
            Self::Tile(_) => "Tile",
            Self::LoseAnswer => "Lost answer",
            Self::DelayAnswer => "Slow answer",
            Self::SkipEachRound => "Skip in each round",
            Self::Control(_) => "Control",
        }
    }

    /// Whether its step names something earlier in `repeats`.
    pub fn is_repeat(self) -> bool {
        matches!(self, Self::StaleCompletion | Self::RepeatReceipt)
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile) => write!(f, "Tile {tile}"),
            Self::Info(click) => click.fmt(f),
            Self::Control(press) => press.fmt(f),
            _ => f.write_str(self.label()),
        }
    }
}

/// "`cellsLand` number 2 in round 1".
impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.start_of(), self.phase) {
            (Some(phase), _) => f.write_str(phase.name())?,
            (None, Some(phase)) => write!(f, "the end of {}", phase.name())?,
            (None, None) => write!(f, "`{}`", self.event)?,
        }
        if self.nth > 1 {
            write!(f, " number {}", self.nth)?;
        }
        write!(f, " in round {}", self.round)
    }
}

/// "Skip 200 ms into anticipation in round 1".
impl fmt::Display for ScriptStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = if self.anchor.start_of().is_some() { "into" } else { "after" };
        write!(f, "{} {} {relation} {}", self.press, self.offset.length(), self.anchor)?;
        match self.repeats {
            Some(Completion { round, .. }) if self.press == Press::RepeatReceipt => {
                write!(f, ", repeating that of round {round}")
            }
            Some(Completion { round, nth: Some(nth) }) => write!(f, ", repeating completion {nth} of round {round}"),
            Some(Completion { round, nth: None }) => write!(f, ", repeating the last completion of round {round}"),
            None => Ok(()),
        }
    }
}
