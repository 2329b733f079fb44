//! The round core: the request, the receipt, Spin, reconnects and failure. What a round has to show
//! is left to its features.

use std::sync::Arc;

use super::clock::Moment;
use super::phases::Phases;
use super::pick::BonusRound;
use super::reels::Reels;
use crate::model::{Action, Event, Game, Input, Money, Name, Place, Receipt};

/// A part of the game that a round presents. It follows the events, and says what it still owes.
pub trait Feature {
    fn observe(&mut self, game: &Game, core: &Core, event: &Event, now: Moment);
    /// Whether it has nothing left to show, or to end, before the round is finished.
    fn is_settled(&self, game: &Game, core: &Core, receipt: &Receipt) -> bool;
    /// What is left, in a tester's words.
    fn owed(&self, game: &Game, core: &Core, receipt: &Receipt) -> Vec<String>;
    /// A player who takes their time is not a client that is stuck.
    fn waits_for_player(&self) -> bool {
        false
    }
}

/// A presentable receipt, and the record of the event that brought it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Held {
    pub receipt: Arc<Receipt>,
    record: usize,
}

impl Held {
    pub fn place(&self, pointer: impl std::fmt::Display) -> Place {
        Place::new(self.record, format!("/receipt{pointer}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Core {
    /// Every id that the server has given this round.
    pub ids: Vec<Name>,
    /// The latest presentable receipt. It stays here after a reconnect, when it is no longer in hand.
    pub latest: Option<Held>,
    in_hand: bool,
    pub unanswered: usize,
    /// The blocking receipt that the round is failed on.
    pub failed: Option<Moment>,
    pub corrected: bool,
    pub refused: bool,
    /// The latest reconnect.
    pub restore: Option<Moment>,
    pub finished: bool,
    pub spin_enabled: bool,
    /// When the round was first finished, or first had Spin enabled again.
    pub released: Option<Moment>,
    pub skipped: Option<Moment>,
    pub popup_closed: Option<Moment>,
}

impl Core {
    pub fn in_hand(&self) -> Option<&Held> {
        self.latest.as_ref().filter(|_| self.in_hand)
    }

    /// Whether an event takes Spin from disabled to enabled.
    pub fn is_enabling(&self, event: &Event) -> bool {
        !self.spin_enabled && event.action() == Some(&Action::SpinButton { enabled: true })
    }

    /// "round r-2", or "the round" while it has no id.
    pub fn name(&self) -> String {
        self.ids.last().map_or_else(|| "the round".to_owned(), |id| format!("round {id}"))
    }

    fn observe(&mut self, event: &Event, now: Moment) {
        if self.is_enabling(event) {
            self.released.get_or_insert(now);
        }
        match event {
            Event::Input(Input::PressSkip) => _ = self.skipped.get_or_insert(now),
            Event::Input(Input::ClosePopup) => _ = self.popup_closed.get_or_insert(now),
            Event::Input(Input::Receipt { .. }) => self.unanswered = self.unanswered.saturating_sub(1),
            Event::Input(Input::Refused { .. }) => {
                self.unanswered = self.unanswered.saturating_sub(1);
                if self.latest.is_none() {
                    (self.refused, self.finished, self.failed) = (true, true, None);
                }
            }
            Event::Input(Input::Reconnect) => {
                (self.restore, self.in_hand, self.unanswered, self.spin_enabled) = (Some(now), false, 0, false);
            }
            Event::Client { action: Action::Reconcile, .. } => self.unanswered += 1,
            Event::Client { action: Action::SpinButton { enabled }, .. } => self.spin_enabled = *enabled,
            _ => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    pub core: Core,
    pub reels: Reels,
    pub phases: Phases,
    pub bonus: BonusRound,
    /// Whether the info modal is open over it.
    pub is_covered: bool,
}

impl Round {
    pub fn open(spin_enabled: bool, last: Option<&Self>) -> Self {
        Self {
            core: Core { spin_enabled, unanswered: 1, ..Core::default() },
            reels: Reels::default(),
            bonus: BonusRound::default(),
            is_covered: false,
            phases: last.map(|last| last.phases.left_over()).unwrap_or_default(),
        }
    }

    fn features(&self) -> [&dyn Feature; 3] {
        [&self.reels, &self.phases, &self.bonus]
    }

    /// Takes what a `receipt` event brought, ahead of [`Self::observe`]. `None` is a blocking receipt.
    pub fn receive(&mut self, id: Option<&Name>, receipt: Option<Receipt>, now: Moment) {
        let core = &mut self.core;
        if core.in_hand {
            return;
        }
        if id != core.ids.last() {
            core.ids.extend(id.cloned());
        }
        // A bet was taken after all, so the round owes its presentation.
        let was_refused = std::mem::take(&mut core.refused);
        if was_refused {
            core.finished = false;
            core.released.take_if(|_| !core.spin_enabled);
        }
        let Some(receipt) = receipt else {
            core.failed.get_or_insert(now);
            return;
        };
        if core.failed.take().is_some() || was_refused {
            core.corrected = true;
            self.reels.keep_matching(&receipt.grid);
        }
        (core.latest, core.in_hand) = (Some(Held { receipt: Arc::new(receipt), record: now.record }), true);
    }

    pub fn observe(&mut self, game: &Game, event: &Event, now: Moment) {
        self.core.observe(event, now);
        for feature in [&mut self.reels as &mut dyn Feature, &mut self.phases, &mut self.bonus] {
            feature.observe(game, &self.core, event, now);
        }
        let is_settled =
            |held: &Held| self.features().iter().all(|feature| feature.is_settled(game, &self.core, &held.receipt));
        self.core.finished = self.core.finished || self.core.in_hand().is_some_and(is_settled);
        if self.core.finished {
            self.core.released.get_or_insert(now);
        }
    }

    /// What stands between the round and its finish.
    pub fn owed(&self, game: &Game) -> String {
        let debts: Vec<String> = match self.core.in_hand() {
            Some(held) => {
                self.features().iter().flat_map(|feature| feature.owed(game, &self.core, &held.receipt)).collect()
            }
            None if self.core.failed.is_some() => vec!["a corrected receipt to wait for".to_owned()],
            None => vec!["its receipt to wait for".to_owned()],
        };
        // The debts hold lists of their own, so the last is set off with a comma.
        match debts.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{}, and {last}", rest.join(", ")),
            _ => debts.concat(),
        }
    }

    pub fn awaits_answer(&self) -> bool {
        self.core.unanswered > 0 || self.bonus.awaits_answer(&self.core)
    }

    /// The wallet that the round closes on, as far as the server has said.
    pub fn closing_balance(&self) -> Option<Money> {
        self.bonus.closing_balance(&self.core.latest.as_ref()?.receipt)
    }

    pub fn waits_for_player(&self) -> bool {
        (self.is_covered && (self.core.finished || self.bonus.is_on_screen()))
            || self.features().iter().any(|feature| feature.waits_for_player())
    }
}
