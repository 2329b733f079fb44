//! The events of a trace. They serialise to the trace format.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use super::bonus_messages::{BonusAction, BonusState, Journal};
use super::finding::Finding;
use super::market::Jurisdiction;
use super::modal::{Click, InfoAction, InfoModal};
use super::observation::{Observation, ObservedTerms};
use super::play_controls::{ControlAction, ControlPress};
use super::rule::Family;
use super::step_messages::StepAction;
use super::{Cell, CellSet, Money, Name, Phase, PhaseKind, RawReceipt, Time};

/// One event of a trace.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[schemars(rename = "Event")]
pub struct Timed {
    pub t: Time,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Meta {
        version: u32,
        /// The id of the game that was played.
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<Name>,
        #[serde(skip_serializing_if = "Option::is_none")]
        info_modal: Option<Arc<InfoModal>>,
        /// The id of the market that the game was set up for.
        #[serde(skip_serializing_if = "Option::is_none")]
        market_profile: Option<Name>,
    },
    Suspend,
    Resume,
    End,
    /// The answer to a pick will never come.
    LostAnswer,
    Journal {
        journal: Arc<Journal>,
    },
    /// The answer to a wager is being held back.
    SlowAnswer,
    /// From here on, the player skips in every round.
    SkipEachRound,
    Jurisdiction(Jurisdiction),
    Screenshot(Screenshot),
    Observed(Arc<Observation>),
    #[serde(untagged)]
    Input(Input),
    #[serde(untagged)]
    Client {
        #[serde(flatten)]
        action: Action,
        /// The round that the client believes it is acting for.
        #[serde(skip_serializing_if = "Option::is_none")]
        round_id: Option<Name>,
    },
    /// A type, or with `phase` a phase, that this release does not know.
    #[serde(untagged)]
    #[schemars(skip)]
    Unknown {
        #[serde(rename = "type")]
        kind: Name,
        #[serde(skip_serializing_if = "Option::is_none")]
        phase: Option<Name>,
    },
}

/// What a page showed. No rule looks at it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Screenshot {
    /// A phase, or the rule of a finding.
    pub label: Name,
    /// A WebP picture in base 64.
    pub webp: Name,
}

impl ObservedTerms {
    /// Those that a trace of an observed game starts with.
    pub fn among<'a>(events: impl Iterator<Item = &'a Timed>) -> Option<&'a Self> {
        events.take(8).find_map(|timed| match &timed.event {
            Event::Observed(observation) if let Observation::Start(terms) = &**observation => Some(terms),
            _ => None,
        })
    }
}

impl Screenshot {
    /// The label of the undisturbed run's frame, which follows that of a finding.
    pub const UNDISTURBED: &str = "undisturbed";
    pub fn bytes(&self) -> Option<Vec<u8>> {
        Self::decoded(&self.webp)
    }

    pub fn decoded(base_64: &str) -> Option<Vec<u8>> {
        base64::Engine::decode(&base64::engine::general_purpose::STANDARD, base_64).ok()
    }

    /// The frame of a finding among a trace's, and that of the undisturbed run at the same point. A market's rules
    /// are judged after the run, so a finding of theirs has the next frame that was taken.
    pub fn of_finding<'a>(all: &'a [(Time, Self)], finding: &Finding) -> [Option<&'a Self>; 2] {
        let first_since =
            |fits: &dyn Fn(&Self) -> bool| all.iter().position(|(t, shot)| fits(shot) && Some(*t) >= finding.t);
        let mut own = first_since(&|shot| shot.label == finding.rule.name());
        if own.is_none() && finding.rule.family() == Family::Market {
            own = first_since(&|shot| shot.label != Self::UNDISTURBED);
        }
        let next = own.and_then(|index| all.get(index + 1)).filter(|(_, shot)| shot.label == Self::UNDISTURBED);
        [own.map(|index| &all[index].1), next.map(|(_, shot)| shot)]
    }

    /// Over a finding's own frame.
    pub fn caption(&self) -> &'static str {
        if self.is_of_finding() { "Where it went wrong" } else { "The next frame that was taken" }
    }

    pub fn is_of_finding(&self) -> bool {
        self.label.contains('/')
    }
}

/// What reaches a client from the player, the server or its own animations.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, IntoStaticStr, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Input {
    PressSpin,
    PressSkip,
    ClosePopup,
    Receipt {
        receipt: Arc<RawReceipt>,
    },
    Refused {
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<Name>,
    },
    Reconnect,
    AnimationDone {
        id: u64,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        stale: bool,
    },
    PressInfo(Click),
    PressBuy,
    PressTile {
        tile: u8,
    },
    BonusState {
        state: Arc<BonusState>,
    },
    #[serde(untagged)]
    #[strum(transparent)]
    Control(ControlPress),
}

/// What a client does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, IntoStaticStr, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Action {
    Wager {
        /// It buys the bonus.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        purchase: bool,
        /// The bet that the request carries.
        #[serde(skip_serializing_if = "Option::is_none")]
        bet: Option<Money>,
    },
    Reconcile,
    SpinButton {
        enabled: bool,
    },
    CellsSpin {
        cells: CellSet,
    },
    /// `symbols` has one entry for each of `cells`.
    CellsLand {
        cells: Vec<Cell>,
        symbols: Vec<Name>,
    },
    PhaseStart(Phase),
    PhaseEnd {
        phase: PhaseKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        line_id: Option<i64>,
        /// Which `win` phase it ends.
        #[serde(skip_serializing_if = "Option::is_none")]
        index: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        amount: Option<Money>,
    },
    Balance {
        amount: Money,
    },
    #[serde(untagged)]
    #[strum(transparent)]
    Bonus(BonusAction),
    #[serde(untagged)]
    #[strum(transparent)]
    Info(InfoAction),
    #[serde(untagged)]
    #[strum(transparent)]
    Step(StepAction),
    #[serde(untagged)]
    #[strum(transparent)]
    Control(ControlAction),
}

impl Event {
    /// The types that any game's trace can have. The list is closed, since a studio may use any other name for an event
    /// of its own: a new event belongs to a mechanic's enum, such as [`BonusAction`], and serde alone reads it.
    pub const ROUND_TYPES: [&str; 19] = [
        "pressSpin",
        "pressSkip",
        "closePopup",
        "receipt",
        "refused",
        "reconnect",
        "animationDone",
        "suspend",
        "resume",
        "meta",
        "end",
        "wager",
        "reconcile",
        "spinButton",
        "cellsSpin",
        "cellsLand",
        "phaseStart",
        "phaseEnd",
        "balance",
    ];

    /// The types that only a game with a Pick & Click bonus has.
    pub fn bonus_types() -> impl Iterator<Item = &'static str> + Clone {
        ["pressBuy", "pressTile", "bonusState", "lostAnswer", "journal"]
            .into_iter()
            .chain(BonusAction::VARIANTS.iter().copied())
    }

    /// The types that only a version 2 game has.
    pub fn step_types() -> impl Iterator<Item = &'static str> + Clone {
        StepAction::VARIANTS.iter().copied()
    }

    /// The types that only a game with `playControls`, or one under a market, has.
    pub fn control_types() -> impl Iterator<Item = &'static str> + Clone {
        let own = ControlPress::VARIANTS.iter().chain(ControlAction::VARIANTS).copied();
        own.chain(["slowAnswer", "skipEachRound", "jurisdiction"])
    }

    /// Every `type` of the trace format.
    pub fn types() -> impl Iterator<Item = &'static str> + Clone {
        let of_modal = InfoAction::VARIANTS.iter().copied();
        Self::ROUND_TYPES
            .into_iter()
            .chain(Self::bonus_types())
            .chain(["pressInfo"])
            .chain(of_modal)
            .chain(Self::step_types())
            .chain(Self::control_types())
    }

    /// The event's `type` in a trace.
    pub fn kind(&self) -> &str {
        match self {
            Self::Meta { .. } => "meta",
            Self::Suspend => "suspend",
            Self::Resume => "resume",
            Self::End => "end",
            Self::LostAnswer => "lostAnswer",
            Self::Journal { .. } => "journal",
            Self::SlowAnswer => "slowAnswer",
            Self::SkipEachRound => "skipEachRound",
            Self::Jurisdiction(_) => "jurisdiction",
            Self::Screenshot(_) => "screenshot",
            Self::Observed(_) => "observed",
            Self::Input(input) => input.into(),
            Self::Client { action, .. } => action.into(),
            Self::Unknown { kind, .. } => kind,
        }
    }

    pub fn action(&self) -> Option<&Action> {
        match self {
            Self::Client { action, .. } => Some(action),
            _ => None,
        }
    }

    /// The index of the step that this event starts.
    pub fn started_step(&self) -> Option<usize> {
        if let Some(&Action::Step(StepAction::StepStart { step })) = self.action() { Some(step) } else { None }
    }

    pub fn is_wager(&self) -> bool {
        matches!(self.action(), Some(Action::Wager { .. }))
    }

    /// The phase that this event starts or ends.
    pub fn phase(&self) -> Option<PhaseKind> {
        match self.action()? {
            Action::PhaseStart(phase) => Some(phase.key().kind),
            Action::PhaseEnd { phase, .. } => Some(*phase),
            _ => None,
        }
    }
}

impl Action {
    /// Ends a phase, and with it every line or win if it is one of those.
    pub fn end_of(phase: PhaseKind, amount: Option<Money>) -> Self {
        Self::PhaseEnd { phase, line_id: None, index: None, amount }
    }

    /// Whether this is the `phaseEnd` of a phase.
    pub fn ends(&self, key: super::phase::PhaseKey) -> bool {
        let &Self::PhaseEnd { phase, line_id, index, .. } = self else { return false };
        key.ended_by(phase, if phase == PhaseKind::Win { index } else { line_id })
    }
}
