//! How a round stands with its request, its receipt, Spin, reconnects and failure. What it has to show is left to its
//! parts.

use std::sync::Arc;

use super::clock::Moment;
use crate::model::{Action, Event, Game, Input, Name, Place, Receipt, RoundStep};

/// Something that a round presents. It follows the events, and says what it still owes.
pub trait RoundPart {
    fn observe(&mut self, game: &Game, status: &RoundStatus, event: &Event, now: Moment);
    /// Whether it has nothing left to show, or to end, before the round is finished.
    fn is_settled(&self, game: &Game, status: &RoundStatus, receipt: &Receipt) -> bool;
    /// What is left, in a tester's words.
    fn owed(&self, game: &Game, status: &RoundStatus, receipt: &Receipt) -> Vec<String>;
    /// A player who takes their time is not a client that is stuck.
    fn waits_for_player(&self) -> bool {
        false
    }
}

/// A presentable receipt, and the record of the event that brought it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeldReceipt {
    pub receipt: Arc<Receipt>,
    record: usize,
}

impl HeldReceipt {
    pub fn place(&self, pointer: impl std::fmt::Display) -> Place {
        Place::new(self.record, format!("/receipt{pointer}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RoundStatus {
    /// Every id that the server has given this round.
    pub ids: Vec<Name>,
    /// Which of the receipt's steps is being presented.
    step_index: usize,
    /// The latest presentable receipt. It stays here after a reconnect, when it is no longer in hand.
    pub latest: Option<HeldReceipt>,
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
}

impl RoundStatus {
    /// Just after its wager.
    pub fn new(spin_enabled: bool) -> Self {
        Self { spin_enabled, unanswered: 1, ..Self::default() }
    }

    pub fn in_hand(&self) -> Option<&HeldReceipt> {
        if self.in_hand { self.latest.as_ref() } else { None }
    }

    /// The receipt of a round whose presentation has ended.
    pub fn finished_receipt(&self) -> Option<&HeldReceipt> {
        if self.finished { self.latest.as_ref() } else { None }
    }
    /// The step of a receipt that is being presented.
    pub fn step_of<'a>(&self, receipt: &'a Receipt) -> &'a RoundStep {
        &receipt.steps[self.step_index]
    }

    /// Whether an event takes Spin from disabled to enabled.
    pub fn is_enabling(&self, event: &Event) -> bool {
        !self.spin_enabled && event.action() == Some(&Action::SpinButton { enabled: true })
    }

    /// "round r-2", or "the round" while it has no id.
    pub fn name(&self) -> String {
        self.ids.last().map_or_else(|| "the round".to_owned(), |id| format!("round {id}"))
    }

    /// Takes what a `receipt` event brought, and says whether it corrects an earlier answer. `None` is a blocking receipt.
    pub fn receive(&mut self, id: Option<&Name>, receipt: Option<Receipt>, now: Moment) -> bool {
        if self.in_hand {
            return false;
        }
        if id != self.ids.last() {
            self.ids.extend(id.cloned());
        }
        // A bet was taken after all, so the round owes its presentation.
        let was_refused = std::mem::take(&mut self.refused);
        if was_refused {
            self.finished = false;
            if !self.spin_enabled {
                self.released = None;
            }
        }
        let Some(receipt) = receipt else {
            self.failed.get_or_insert(now);
            return false;
        };
        let is_correction = self.failed.take().is_some() || was_refused;
        self.corrected |= is_correction;
        self.latest = Some(HeldReceipt { receipt: Arc::new(receipt), record: now.record });
        self.in_hand = true;
        is_correction
    }

    pub fn observe(&mut self, event: &Event, now: Moment) {
        if self.is_enabling(event) {
            self.released.get_or_insert(now);
        }
        match event {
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
