//! How a round stands with its request, its receipt, Spin, reconnects and failure. What it has to show is left to its
//! parts.

use std::sync::Arc;

use super::clock::Moment;
use super::steps::cursor::StepCursor;
use super::steps::round_so_far::CheckedPart;
use crate::model::{Action, Event, Game, Input, Name, Place, Receipt, RoundStep, StepAction, words};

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

/// A presentable receipt, and the records of the events that brought it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeldReceipt {
    pub receipt: Arc<Receipt>,
    record: usize,
    /// Where a round came in several receipts: the first step of each, and its record.
    parts: Vec<(usize, usize)>,
    /// The step that is being presented.
    step: usize,
}

impl HeldReceipt {
    pub fn place(&self, pointer: impl std::fmt::Display) -> Place {
        Place::new(self.record, format!("/receipt{pointer}"))
    }

    /// A value of the step that is being presented.
    pub fn step_place(&self, pointer: &str) -> Place {
        self.place_in(self.step, pointer)
    }

    /// A value of a step. That of a version 1 receipt is the receipt itself, and calls its `wins` `lineWins`.
    pub fn place_in(&self, step: usize, pointer: &str) -> Place {
        if !self.receipt.is_stepped {
            return self.place(pointer.replacen("/wins", "/lineWins", 1));
        }
        let (first, record) = self.parts.iter().copied().rfind(|&(first, _)| first <= step).unwrap_or((0, self.record));
        Place::new(record, format!("/receipt/steps/{}{pointer}", step - first))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RoundStatus {
    /// Every id that the server has given this round.
    pub ids: Vec<Name>,
    pub cursor: StepCursor,
    /// The latest presentable receipt. It stays here after a reconnect, when it is no longer in hand.
    pub latest: Option<HeldReceipt>,
    in_hand: bool,
    pub unanswered: usize,
    /// The blocking receipt that the round is failed on.
    pub failed: Option<Moment>,
    has_reconciled_failure: bool,
    pub corrected: bool,
    pub refused: bool,
    /// From a timeout until the client turns to the round again. It may discard an answer that comes meanwhile.
    pub is_answer_late: bool,
    pub has_given_up: bool,
    /// The latest reconnect, until the client has gone on to a step that is new.
    pub restore: Option<Moment>,
    pub finished: bool,
    pub spin_enabled: bool,
    /// When the round was first finished, or first had Spin enabled again.
    pub released: Option<Moment>,
    /// Whether Spin has been enabled since the round was finished.
    pub was_handed_back: bool,
    /// In a version 2 game, whether the player has pressed Spin since it came back on. Many games start to move their
    /// symbols and clear their counters before they send that wager.
    pub is_next_round_begun: bool,
    /// A skip since that press, which a game may keep for the next round.
    pub skip_for_next_round: Option<Moment>,
}

impl RoundStatus {
    /// "3 steps to come", if the round has any that have not started.
    pub fn steps_left(&self) -> Option<String> {
        let receipt = &self.latest.as_ref()?.receipt;
        let left = receipt.steps.len().saturating_sub(self.cursor.reached.saturating_add(1));
        match (left, receipt.has_more) {
            (_, true) => Some("further steps to come".to_owned()),
            (0, false) => None,
            (left, false) => Some(format!("{} to come", words::counted(left, "step"))),
        }
    }
    /// Just after its wager.
    pub fn new(spin_enabled: bool) -> Self {
        Self { spin_enabled, unanswered: 1, ..Self::default() }
    }

    /// A client that is ahead of the server has no receipt for its step.
    pub fn in_hand(&self) -> Option<&HeldReceipt> {
        self.latest
            .as_ref()
            .filter(|held| self.in_hand && (!held.receipt.has_more || self.cursor.index < held.receipt.steps.len()))
    }

    pub fn step_in_hand(&self) -> Option<&RoundStep> {
        Some(self.step_of(&self.in_hand()?.receipt))
    }

    /// Whether the step that is being presented is the round's last.
    pub fn is_at_last_step(&self, receipt: &Receipt) -> bool {
        !receipt.has_more && self.cursor.index >= receipt.steps.len() - 1
    }

    /// Whether the client has gone on to the free spins that a Pick & Click bonus gave.
    pub fn is_past_bonus(&self, game: &Game) -> bool {
        self.cursor.reached > 0
            && self
                .latest
                .as_ref()
                .and_then(|held| held.receipt.steps_before_package(game))
                .is_some_and(|first| self.cursor.reached >= first)
    }

    pub fn start_step(&mut self, step: usize) {
        if step > self.cursor.reached && !self.was_handed_back {
            self.restore = None;
        }
        self.cursor.start(step);
        if let Some(held) = &mut self.latest {
            held.step = step;
        }
    }

    /// Whether the round came to its end, or failed closed and the client asked for it again.
    pub fn is_played_out(&self) -> bool {
        self.finished || self.released.is_some() || self.has_reconciled_failure
    }

    /// The receipt of a round whose presentation has ended.
    pub fn finished_receipt(&self) -> Option<&HeldReceipt> {
        if self.finished { self.latest.as_ref() } else { None }
    }
    /// The step of a receipt that is being presented.
    pub fn step_of<'a>(&self, receipt: &'a Receipt) -> &'a RoundStep {
        receipt.steps.get(self.cursor.index).unwrap_or(receipt.last_step())
    }

    /// Whether an event takes Spin from disabled to enabled.
    pub fn is_enabling(&self, event: &Event) -> bool {
        !self.spin_enabled && matches!(event.action(), Some(Action::SpinButton { enabled: true }))
    }

    /// "round r-2", or "the round" while it has no id.
    pub fn name(&self) -> String {
        self.ids.last().map_or_else(|| "the round".to_owned(), |id| format!("round {id}"))
    }

    /// Takes what a `receipt` event brought, and says whether it corrects an earlier answer. `None` is a blocking receipt.
    pub fn receive(&mut self, id: Option<&Name>, part: CheckedPart, now: Moment) -> bool {
        let CheckedPart { receipt, first_step, .. } = part;
        if self.in_hand
            && let Some(held) = &self.latest
        {
            let is_no_longer = receipt.as_ref().is_some_and(|new| new.steps.len() <= held.receipt.steps.len());
            if !held.receipt.has_more || is_no_longer {
                return false;
            }
            self.in_hand = false;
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
        let mut parts = self.latest.take().map(|held| held.parts).unwrap_or_default();
        parts.retain(|&(first, _)| first < first_step);
        if receipt.is_stepped {
            parts.push((first_step, now.record));
        }
        self.latest =
            Some(HeldReceipt { receipt: Arc::new(receipt), record: now.record, parts, step: self.cursor.index });
        self.in_hand = true;
        is_correction
    }

    /// The client no longer waits for the answer to its wager.
    pub fn give_up(&mut self) {
        (self.unanswered, self.is_answer_late, self.has_given_up) = (0, true, true);
    }

    pub fn observe_next_round(&mut self, event: &Event, now: Moment) {
        match event {
            Event::Input(Input::PressSpin) => self.is_next_round_begun |= self.spin_enabled && self.released.is_some(),
            Event::Input(Input::PressSkip) if self.is_next_round_begun => {
                _ = self.skip_for_next_round.get_or_insert(now)
            }
            Event::Input(Input::Reconnect) => (self.is_next_round_begun, self.skip_for_next_round) = (false, None),
            _ => {}
        }
    }

    pub fn observe(&mut self, event: &Event, now: Moment) {
        if self.is_enabling(event) {
            self.released.get_or_insert(now);
            self.was_handed_back |= self.finished;
        }
        match event {
            Event::Input(Input::Receipt { .. }) => {
                self.is_answer_late &= self.unanswered == 0;
                self.unanswered = self.unanswered.saturating_sub(1);
            }

            Event::Client { action: Action::CellsLand { .. }, .. } => self.is_answer_late = false,
            Event::Input(Input::Refused { .. }) => {
                self.unanswered = self.unanswered.saturating_sub(1);
                if self.latest.is_none() {
                    (self.refused, self.finished, self.failed) = (true, true, None);
                }
            }
            Event::Input(Input::Reconnect) => {
                (self.restore, self.in_hand, self.unanswered, self.spin_enabled) = (Some(now), false, 0, false);
                self.cursor.interrupt();
            }
            Event::Client { action: Action::Reconcile | Action::Step(StepAction::NextStep { .. }), .. } => {
                self.unanswered += 1;
                self.has_reconciled_failure |= self.failed.is_some();
            }
            Event::Client { action: Action::SpinButton { enabled }, .. } => self.spin_enabled = *enabled,
            _ => {}
        }
    }
}
