//! What is known of one round: its status, its present step and its bonus.

use super::bonus::state::BonusRound;
use super::clock::Moment;
use super::round_status::{HeldReceipt, RoundPart, RoundStatus};
use super::step::StepState;
use crate::model::{Event, Game, Money, Name, Outcome, Period, PhaseKind, Receipt};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoundState {
    pub status: RoundStatus,
    pub step: StepState,
    pub bonus: BonusRound,
    /// Whether the info modal is open over it.
    pub is_covered: bool,
}

impl RoundState {
    pub fn open(spin_enabled: bool, last: Option<&Self>) -> Self {
        let step = last.map(|last| last.step.following()).unwrap_or_default();
        Self { status: RoundStatus::new(spin_enabled), step, bonus: BonusRound::default(), is_covered: false }
    }

    fn parts(&self) -> [&dyn RoundPart; 3] {
        [&self.step.reels, &self.step.phases, &self.bonus]
    }

    /// Takes what a `receipt` event brought, ahead of [`Self::observe`]. `None` is a blocking receipt.
    pub fn receive(&mut self, id: Option<&Name>, receipt: Option<Receipt>, now: Moment) {
        if self.status.receive(id, receipt, now)
            && let Some(correction) = self.status.in_hand()
        {
            self.step.reels.keep_matching(&self.status.step_of(&correction.receipt).grid);
        }
    }

    pub fn observe(&mut self, game: &Game, event: &Event, now: Moment) {
        self.status.observe(event, now);
        self.step.observe_press(event, now);
        for part in [&mut self.step.reels as &mut dyn RoundPart, &mut self.step.phases, &mut self.bonus] {
            part.observe(game, &self.status, event, now);
        }
        let is_settled =
            |held: &HeldReceipt| self.parts().iter().all(|part| part.is_settled(game, &self.status, &held.receipt));
        self.status.finished = self.status.finished || self.status.in_hand().is_some_and(is_settled);
        if self.status.finished {
            self.status.released.get_or_insert(now);
        }
    }

    /// What stands between the round and its finish.
    pub fn owed(&self, game: &Game) -> String {
        let unfinished: Vec<String> = match self.status.in_hand() {
            Some(held) => self.parts().iter().flat_map(|part| part.owed(game, &self.status, &held.receipt)).collect(),
            None if self.status.failed.is_some() => vec!["a corrected receipt to wait for".to_owned()],
            None => vec!["its receipt to wait for".to_owned()],
        };
        // The parts hold lists of their own, so the last is set off with a comma.
        match unfinished.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{}, and {last}", rest.join(", ")),
            _ => unfinished.concat(),
        }
    }

    /// Of phases that overlap, the later counts. Between two phases, the round is still in the earlier.
    pub fn period(&self) -> Period {
        let (status, phases) = (&self.status, &self.step.phases);
        if status.failed.is_some() || phases.is_running(PhaseKind::Failure) {
            Period::Failure
        } else if status.finished {
            Period::Finished
        } else if self.bonus.is_on_screen() {
            Period::Bonus
        } else if status.restore.is_some() {
            Period::Restore
        } else if status.latest.is_none() {
            Period::Waiting
        } else {
            let last_shown = || phases.shown.keys().rfind(|key| key.kind != PhaseKind::Failure);
            phases.running.keys().next_back().or_else(last_shown).map_or(Period::Reels, |key| Period::Phase(key.kind))
        }
    }

    /// `None` while the server has said nothing.
    pub fn outcome(&self, game: &Game) -> Option<Outcome> {
        if self.status.refused {
            Some(Outcome::Refused)
        } else if self.status.failed.is_some() || self.status.corrected {
            Some(Outcome::Blocked)
        } else {
            Some(self.status.latest.as_ref()?.receipt.outcome(game))
        }
    }

    pub fn awaits_answer(&self) -> bool {
        self.status.unanswered > 0 || self.bonus.awaits_answer(&self.status)
    }

    /// The wallet that the round closes on, as far as the server has said.
    pub fn closing_balance(&self) -> Option<Money> {
        self.bonus.closing_balance(&self.status.latest.as_ref()?.receipt)
    }

    pub fn waits_for_player(&self) -> bool {
        (self.is_covered && (self.status.finished || self.bonus.is_on_screen()))
            || self.parts().iter().any(|part| part.waits_for_player())
    }
}
