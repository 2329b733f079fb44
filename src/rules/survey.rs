//! What a round has exercised: the stage that it is in, its outcome, and the rules' situations.

use std::sync::Arc;

use super::family::Families;
use super::round::Round;
use super::{Monitor, check_receipt};
use crate::model::{
    Answer, Coverage, Event, FaultKind, Finding, Game, Input, Money, Outcome, PhaseKind, Receipt, Rule, Situation,
    Situations, Square, Stage, Status, Time, Tries,
};

/// A monitor, and the coverage of its trace by rounds. The two are apart because a fault that is
/// ignored must leave a monitor's state as it was.
pub struct Surveyed {
    pub monitor: Monitor,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    coverage: Coverage,
    /// The open round's faults, and whether it has had a client error.
    faults: Vec<(Stage, FaultKind)>,
    has_failed: bool,
}

/// A round as it stood just before it closed.
struct Closing {
    round: usize,
    outcome: Option<Outcome>,
    situations: Situations,
}

impl Surveyed {
    pub fn new(game: Arc<Game>) -> Self {
        Self { monitor: Monitor::new(game), tally: Tally::default() }
    }

    /// As [`Monitor::event`].
    pub fn event(&mut self, record: usize, t: Time, event: &Event, out: &mut Vec<Finding>) {
        let hit = self.fault(event).and_then(|fault| Some((self.monitor.stage()?, fault)));
        self.tally.faults.extend(hit.filter(|hit| !self.tally.faults.contains(hit)));
        let (closing, before) = (event.is_wager().then(|| self.closing()).flatten(), out.len());
        self.monitor.event(record, t, event, out);
        self.tally.take(closing, &out[before..]);
    }

    /// `end` finishes the monitor.
    pub fn finish(mut self, out: &mut Vec<Finding>, end: impl FnOnce(Monitor, &mut Vec<Finding>)) -> Coverage {
        let (closing, before) = (self.closing(), out.len());
        end(self.monitor, out);
        self.tally.take(closing, &out[before..]);
        self.tally.coverage
    }

    fn closing(&self) -> Option<Closing> {
        let monitor = &self.monitor;
        Some(Closing {
            round: monitor.rounds().checked_sub(1)?,
            outcome: monitor.outcome(),
            situations: monitor.situations(),
        })
    }

    fn fault(&self, event: &Event) -> Option<FaultKind> {
        let Event::Input(input) = event else { return (*event == Event::LostAnswer).then_some(FaultKind::LostAnswer) };
        match input {
            Input::PressSkip => Some(FaultKind::PressSkip),
            Input::ClosePopup => Some(FaultKind::ClosePopup),
            Input::PressSpin | Input::PressBuy => Some(FaultKind::PressSpin),
            Input::PressTile { .. } => (!self.monitor.waits_for_player()).then_some(FaultKind::DoubleClick),
            Input::BonusState { .. } => None,
            Input::PressInfo(_) => Some(FaultKind::PressInfo),
            Input::Reconnect => Some(FaultKind::Reconnect),
            Input::AnimationDone { stale, .. } => stale.then_some(FaultKind::StaleCompletion),
            Input::Receipt { receipt } => self.monitor.has_had(receipt).then_some(FaultKind::RepeatReceipt),
            Input::Refused { .. } => (self.monitor.stage()? == Stage::Waiting).then_some(FaultKind::Refused),
        }
    }
}

impl Tally {
    fn take(&mut self, closing: Option<Closing>, findings: &[Finding]) {
        let failed_rounds =
            || findings.iter().filter(|finding| finding.rule.fails_client()).map(|finding| finding.round);
        let Some(Closing { round, outcome, situations }) = closing else {
            self.has_failed |= failed_rounds().any(|round| round.is_some());
            return;
        };
        // A wager that should not have been sent is the doing of the round that it closes.
        let is_to_blame = |finding: &Finding| finding.rule == Rule::SecondWager;
        let has_failed =
            self.has_failed || failed_rounds().any(|of| of == Some(round)) || findings.iter().any(is_to_blame);
        let tries = Tries::one(if has_failed { Status::Failed } else { Status::Passed });
        for ((stage, fault), outcome) in self.faults.drain(..).zip(outcome.into_iter().cycle()) {
            self.coverage.tried(Square { outcome, stage, fault }, tries);
        }
        self.coverage.came_up(situations, 1);
        self.has_failed = failed_rounds().any(|of| of > Some(round));
    }
}

/// The outcome of a round that the server has yet to send.
pub fn outcome_of(game: &Game, answer: &Answer) -> Outcome {
    match answer.records().next().map(|record| check_receipt(game, record).1) {
        Some(Some(receipt)) => won(game, &receipt),
        Some(None) => Outcome::Blocked,
        None => Outcome::Refused,
    }
}

pub fn teases(game: &Game, receipt: &Receipt) -> bool {
    game.jackpot.as_ref().is_some_and(|jackpot| receipt.step_reaching(jackpot.brink()).is_some())
}

pub fn won(game: &Game, receipt: &Receipt) -> Outcome {
    let tier = || {
        game.jackpot
            .as_ref()?
            .tiers
            .iter()
            .position(|tier| Some(&tier.name) == receipt.jackpot.as_ref().map(|award| &award.tier))
    };
    match tier() {
        _ if receipt.pick.bonus.is_some() => Outcome::Bonus,
        Some(index) => Outcome::Tier(index),
        None if teases(game, receipt) => Outcome::Miss,
        None if receipt.lines.is_empty() => Outcome::Loss,
        None => Outcome::Lines,
    }
}

impl Round {
    /// Of phases that overlap, the later counts. Between two phases, the round is still in the earlier.
    pub(super) fn stage(&self) -> Stage {
        let (core, phases) = (&self.core, &self.phases);
        let latest =
            phases.running.keys().next_back().or(phases.shown.keys().rfind(|key| key.kind != PhaseKind::Failure));
        match latest.map(|key| key.kind) {
            _ if core.failed.is_some() || phases.is_running(PhaseKind::Failure) => Stage::Failure,
            _ if core.finished => Stage::Finished,
            _ if self.bonus.is_on_screen() => Stage::Bonus,
            _ if core.restore.is_some() => Stage::Restore,
            _ if core.latest.is_none() => Stage::Waiting,
            Some(PhaseKind::Anticipation) => Stage::Anticipation,
            Some(PhaseKind::Miss) => Stage::Miss,
            Some(PhaseKind::Count) => Stage::Count,
            Some(PhaseKind::Line) => Stage::Line,
            Some(PhaseKind::Jackpot) => Stage::Jackpot,
            Some(PhaseKind::Total) => Stage::Total,
            Some(PhaseKind::Failure) | None => Stage::Reels,
        }
    }

    /// `None` while the server has said nothing.
    pub(super) fn outcome(&self, game: &Game) -> Option<Outcome> {
        match &self.core {
            core if core.refused => Some(Outcome::Refused),
            core if core.failed.is_some() || core.corrected => Some(Outcome::Blocked),
            core => Some(won(game, &core.latest.as_ref()?.receipt)),
        }
    }

    /// What has come up since the wager or the latest reconnect.
    pub(super) fn situations(&self, game: &Game, families: &Families) -> Situations {
        let (core, phases, mut found) = (&self.core, &self.phases, Situations::default());
        let ranks = phases.shown.keys().filter_map(|key| key.kind.rank()).fold(0_u8, |ranks, rank| ranks | 1 << rank);
        let shows = |kind: PhaseKind| phases.shown.keys().any(|key| key.kind == kind);
        let is_blocked = core.failed.is_some() || core.corrected;
        found.note(Situation::Wager, true);
        found.note(Situation::Receipt, is_blocked || core.latest.is_some());
        found.note(Situation::Blocked, is_blocked);
        found.note(Situation::Anticipated, phases.anticipated);
        found.note(Situation::Missed, shows(PhaseKind::Miss));
        found.note(Situation::Result, ranks != 0);
        found.note(Situation::Skipped, families.skip.was_due);
        found.note(Situation::Released, core.released.is_some());
        let Some(receipt) = core.latest.as_ref().map(|held| &*held.receipt) else { return found };
        let (is_first_showing, has_balance) = (core.restore.is_none(), families.money.latest.is_some());
        let is_revealed = is_first_showing && self.reels.was_complete && core.skipped.is_none() && !core.corrected;
        let has_ended = is_first_showing && core.released.is_some() && phases.required(core, receipt).next().is_some();
        let is_hurried = core.skipped.or(core.popup_closed).is_some();
        found.note(Situation::Presentable, true);
        found.note(Situation::TierWon, receipt.jackpot.is_some());
        found.note(Situation::LineWon, !receipt.lines.is_empty());
        found.note(Situation::Landed, !self.reels.landed.is_empty());
        found.note(Situation::Revealed, is_revealed);
        found.note(Situation::Brink, is_revealed && teases(game, receipt));
        found.note(Situation::Results, is_first_showing && ranks.count_ones() > 1);
        found.note(Situation::LineAndJackpot, is_first_showing && shows(PhaseKind::Line) && shows(PhaseKind::Jackpot));
        found.note(Situation::Watched, has_ended && !is_hurried);
        found.note(Situation::Hurried, has_ended && is_hurried);
        found.note(Situation::Balance, has_balance);
        found.note(Situation::Credited, has_balance && ![Money::ZERO, receipt.bet].contains(&receipt.payout));

        let (bonus, pick) = (&self.bonus, &receipt.pick);
        found.note(Situation::Triggerable, game.pick_bonus.is_some());
        found.note(Situation::Triggered, pick.bonus.is_some());
        found.note(Situation::Metered, pick.meter.is_some());
        found.note(Situation::Bought, pick.is_purchase() || bonus.is_purchase);
        found.note(Situation::Picked, bonus.known.as_ref().is_some_and(|known| !known.state.opened.is_empty()));
        found.note(Situation::BoardShown, bonus.was_drawn);
        found.note(Situation::BonusEnded, bonus.ended().is_some());
        found.note(Situation::BonusRestored, !is_first_showing && families.answers.was_restored);
        found.note(Situation::Journalled, families.answers.was_journalled);
        found
    }
}
