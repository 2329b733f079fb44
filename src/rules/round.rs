//! What is known of one round: its status, its present step and its bonus.

use std::sync::Arc;

use super::bonus::state::BonusRound;
use super::clock::Moment;
use super::round_status::{HeldReceipt, RoundPart, RoundStatus};
use super::shown_reels::ShownReels;
use super::step::StepState;
use super::steps::round_so_far::CheckedPart;
use crate::model::{
    Action, ControlAction, Event, Game, Input, Limits, Money, Name, Outcome, Package, Period, Phase, PhaseKind,
    Receipt, RestorePoint, SkipReach, StepKind,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoundState {
    pub status: RoundStatus,
    pub step: StepState,
    pub bonus: BonusRound,
    /// Whether the info modal is open over it.
    pub is_covered: bool,
    /// The laxest of the speed modes that it has been in, unless those are the game's usual ones.
    pub limits: Option<Arc<Limits>>,
}

impl RoundState {
    pub fn open(spin_enabled: bool, last: Option<&Self>) -> Self {
        let mut step = last.map(|last| last.step.following()).unwrap_or_default();
        step.skipped = last.and_then(|last| last.status.skip_for_next_round);
        Self {
            status: RoundStatus::new(spin_enabled),
            step,
            bonus: BonusRound::default(),
            is_covered: false,
            limits: None,
        }
    }

    fn parts(&self) -> [&dyn RoundPart; 3] {
        [&self.step.reels, &self.step.phases, &self.bonus]
    }

    /// Takes what a `receipt` event brought, ahead of [`Self::observe`].
    pub fn receive(&mut self, game: &Game, id: Option<&Name>, part: CheckedPart, now: Moment) {
        let had_step = self.status.in_hand().is_some();
        if self.status.receive(id, part, now)
            && let Some(step) = self.status.step_in_hand()
        {
            self.step.reels.keep_matching(&step.grid);
        }
        if !had_step {
            self.prepare_reels(game, now);
        }
    }

    /// The step that an event turns to. Naming the first step as a round starts changes nothing.
    pub fn step_started_by(&self, event: &Event) -> Option<usize> {
        let is_at_start =
            self.status.cursor.index == 0 && self.status.cursor.unseen == 0 && !self.status.cursor.is_resuming;
        event.started_step().filter(|&step| step > 0 || !is_at_start)
    }

    /// The step before it has been closed.
    pub fn start_step(&mut self, game: &Game, index: usize, now: Moment) {
        let Some(rules) = &game.step_rules else { return };
        let (was_resuming, was_settled) = (self.status.cursor.is_resuming, self.step.was_skipped_idle);
        self.status.start_step(index);
        let is_same_spin = self.status.step_in_hand().is_some_and(|step| !step.kind.starts_spin());
        let is_hurried = match rules.skip_covers {
            SkipReach::Step => false,
            SkipReach::Spin => is_same_spin,
            SkipReach::Round => true,
        };
        let skipped = if is_hurried || was_settled { self.step.skipped } else { None };
        // What a restore has drawn before it names its step stays on screen.
        let reels =
            if was_resuming && index == 0 { std::mem::take(&mut self.step.reels) } else { ShownReels::default() };
        self.step = StepState { reels, phases: self.step.phases.left_for_next_step(), skipped, ..StepState::default() };
        self.prepare_reels(game, now);
    }

    fn prepare_reels(&mut self, game: &Game, now: Moment) {
        if game.step_rules.is_some()
            && let Some(step) = self.status.step_in_hand()
        {
            self.step.reels.prepare(game, step, &self.status, now);
        }
    }

    /// Whether steps are left to present. A restore need not show again those whose grids the player has seen.
    fn has_steps_left(&self, game: &Game, receipt: &Receipt) -> bool {
        let Some(rules) = &game.step_rules else { return false };
        let is_all_seen = self.status.cursor.unseen >= receipt.steps.len()
            || receipt.steps.len() == 1
            || rules.restore_from == RestorePoint::Anywhere;
        let may_end_here = self.status.restore.is_some() && rules.restore_shows.is_empty();
        match may_end_here {
            true => receipt.has_more || !is_all_seen,
            false => !self.status.is_at_last_step(receipt) || (self.status.restore.is_some() && !is_all_seen),
        }
    }

    /// Whether the round has steps that the client has not come to.
    pub fn owes_steps(&self, game: &Game) -> bool {
        self.status.latest.as_ref().is_some_and(|held| held.receipt.steps.len() > 1 || held.receipt.has_more)
            && self.status.latest.as_ref().is_some_and(|held| self.has_steps_left(game, &held.receipt))
    }

    pub fn observe(&mut self, game: &Game, event: &Event, now: Moment) {
        self.status.observe(event, now);
        self.step.observe_press(event, now);
        if self.is_giving_up(game, event) {
            self.status.give_up();
        }
        if let Some(&Action::Control(ControlAction::SpeedShow { mode })) = event.action()
            && !self.status.finished
        {
            let of_mode = game.limits_at(mode).unwrap_or_else(|| game.limits.clone());
            self.limits = Some(of_mode.or_laxer(self.limits.as_deref().unwrap_or(&game.limits)).into());
        }
        for part in [&mut self.step.reels as &mut dyn RoundPart, &mut self.step.phases, &mut self.bonus] {
            part.observe(game, &self.status, event, now);
        }
        let is_settled =
            |held: &HeldReceipt| self.parts().iter().all(|part| part.is_settled(game, &self.status, &held.receipt));
        if game.step_rules.is_none() {
            self.status.finished = self.status.finished || self.status.in_hand().is_some_and(is_settled);
        } else {
            let is_step_settled = self.status.in_hand().is_some_and(is_settled);
            self.observe_step(game, event, is_step_settled);
            self.status.observe_next_round(event, now);
        }
        if self.status.finished {
            self.status.released.get_or_insert(now);
        }
    }

    /// A failure screen before any answer says the same as `giveUp`, unless the client has asked again already.
    fn is_giving_up(&self, game: &Game, event: &Event) -> bool {
        let status = &self.status;
        match event.action() {
            Some(Action::Control(ControlAction::GiveUp)) => status.unanswered <= 1,
            Some(Action::PhaseStart(Phase::Failure)) => {
                let has_timeout = game.timeout().is_some();
                has_timeout
                    && status.unanswered == 1
                    && status.latest.is_none()
                    && status.failed.is_none()
                    && !status.has_given_up
                    && status.restore.is_none()
            }
            _ => false,
        }
    }

    /// A version 2 round can have screens that are not required, so until Spin is enabled it is finished only for as long
    /// as none is up.
    fn observe_step(&mut self, game: &Game, event: &Event, is_step_settled: bool) {
        if self.status.in_hand().is_some() && self.step.reels.unlanded(game).is_empty() {
            self.status.cursor.complete_grid();
        }
        if matches!(event, Event::Input(Input::PressSkip)) {
            self.step.was_skipped_idle = is_step_settled;
        }
        let is_over = is_step_settled
            && self.status.latest.as_ref().is_some_and(|held| !self.has_steps_left(game, &held.receipt));
        let status = &mut self.status;
        if status.was_handed_back || status.refused || status.spin_enabled {
            status.finished |= is_over;
        } else if std::mem::replace(&mut status.finished, is_over) && !is_over {
            status.released = None;
        }
    }

    /// What stands between the round and its finish.
    pub fn owed(&self, game: &Game) -> String {
        let unfinished: Vec<String> = match self.status.in_hand() {
            Some(_) if self.status.cursor.is_resuming && self.owes_steps(game) => {
                vec![format!("to be taken up again at step {}", self.status.cursor.reached)]
            }
            Some(held) => {
                let mut owed: Vec<String> =
                    self.parts().iter().flat_map(|part| part.owed(game, &self.status, &held.receipt)).collect();
                if self.has_steps_left(game, &held.receipt) {
                    owed.push(self.status.steps_left().unwrap_or_else(|| "its last step to show".to_owned()));
                }
                owed
            }
            None if self.status.cursor.index > 0 && self.status.failed.is_none() => {
                vec!["no receipt for its next step".to_owned()]
            }
            None if self.status.failed.is_some() => vec!["no corrected receipt".to_owned()],
            None => vec!["no receipt".to_owned()],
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
            phases
                .running
                .keys()
                .next_back()
                .or_else(last_shown)
                .map_or(Period::Reels, |key| Period::Phase(key.kind.row().counted_as))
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

    /// The kind of the step that is being presented, unless that is the round's first.
    pub fn later_step(&self) -> Option<StepKind> {
        let (held, index) = (self.status.latest.as_ref()?, self.status.cursor.players_step());
        (index > 0 && !self.status.finished)
            .then(|| held.receipt.steps.get(index).unwrap_or(held.receipt.last_step()).kind)
            .filter(|&kind| !matches!(kind, StepKind::Spin | StepKind::Other))
    }

    /// The free spins that the round's bonus has ended on.
    pub fn package(&self, game: &Game) -> Option<Package> {
        self.bonus.ended()?.state.package(game, self.status.latest.as_ref()?.receipt.triggers.bonus.as_ref()?)
    }

    pub fn awaits_answer(&self) -> bool {
        self.status.unanswered > 0 || self.bonus.awaits_answer(&self.status)
    }

    /// The wallet that the round closes on, as far as the server has said.
    pub fn closing_balance(&self) -> Option<Money> {
        let receipt = &self.status.latest.as_ref()?.receipt;
        // The receipts of a bonus's free spins come after its last state.
        if self.bonus.has_given_spins { receipt.balance } else { self.bonus.closing_balance(receipt) }
    }

    pub fn waits_for_player(&self) -> bool {
        (self.is_covered && (self.status.finished || self.bonus.is_on_screen()))
            || self.parts().iter().any(|part| part.waits_for_player())
    }
}
