//! `spin/*` and `reconnect/not-restored`: when Spin may be on, and when it must be.

use super::clock::{Deadline, Moment};
use super::context::{Check, Context};
use super::round_status::{HeldReceipt, RoundPart};
use crate::model::{Action, Event, Input, PhaseKey, PhaseKind, Rule, rule_rows};

rule_rows! {
    NotLocked: Error, Client, Limits(&[Limit::LockWithin]),
        situation Some(Wager), observes [SpinButton], spared [],
        must "Spin is disabled as the wager is sent."
        what "Spin is still enabled `lockWithinMs` after a wager, and has not been disabled since."
        why "A second click would place a second bet."
        example "Spin is disabled only when the receipt arrives."
        fix "Disable Spin in the handler that sends the wager."
    EnabledEarly: Error, Client, EveryGame,
        situation Some(Released), observes [Cells, Phases, SpinButton], spared [InFailedRound, After(Rule::BeforeReceipt)],
        must "Spin stays disabled until the round is finished."
        what "Spin goes from disabled to enabled in an unfinished round, outside a restore. It also fires if a feature's closing screen starts when Spin is already enabled."
        why "The player can start a new round before they have seen the result of this one."
        example "Spin comes on as the total starts."
        fix "Enable Spin in one place, after the last phase has ended. Events with equal `t` count in file order, so log that end first."
    StaleEnable: Error, Client, EveryGame,
        situation Some(Followed), observes [Cells, Phases, SpinButton], spared [InFailedRound],
        must "A stale completion from an earlier round does not enable Spin."
        what "Spin is enabled in an unfinished round by an event that names an earlier round."
        why "The player can start a new round while this one is still being shown."
        example "The last round's total reports that it is done while the new reels spin."
        fix "Have each callback remember its round, and do nothing if that is no longer the present one."
    Stuck: Error, Client, Limits(&[Limit::Stall, Limit::TotalMax]),
        situation Some(Wager), observes [Cells, Phases, SpinButton, BonusScreen], spared [InFailedRound],
        must "The round goes on to its end, and Spin is enabled."
        what "Spin stays disabled for `stallMs` while the round is finished or the client logs nothing, with no request unanswered and no popup open. The limit is `totalMaxMs` if the total ran in that time. It also fires if the total counts up for longer than `totalMaxMs` with Spin disabled."
        why "The game hangs, and the player has to reload it."
        example "Skip closes the popup, and the sequence goes on waiting for the popup's animation."
        fix "When you cancel an animation, resolve the promise or call the callback that is waiting for it."
    NotRestored: Error, Client, EveryGame,
        situation Some(Interrupted), observes [Cells, Phases, SpinButton], spared [InFailedRound],
        must "After a reconnect, the grid, lines, jackpot and total are shown again before Spin is enabled."
        what "After a reconnect, Spin is enabled before the grid, each line, the jackpot and a non-zero total have been shown again. A game with steps must restore only the parts that its game file names."
        why "The reconnect cleared the screen, and the player must still see what the round paid."
        example "The restore shows the lines and the total but no jackpot."
        fix "Reconcile, then show all of the receipt, in any order, before enabling Spin."
    SpinInBonus: Error, Client, EveryGame,
        situation Some(Triggered), observes [Cells, SpinButton, BonusScreen], spared [InFailedRound],
        must "Spin stays disabled until the bonus has ended, shown its total and closed."
        what "Spin goes from disabled to enabled in a round whose bonus is not over."
        why "A new round would start on top of a bonus that is unpaid."
        example "Spin comes on when the line wins have been shown."
        fix "Treat the bonus as a part of its round."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpinCheck {
    lock_by: Option<Deadline>,
    /// Since when the client has kept the player waiting for no reason that the trace shows.
    idle: Option<Moment>,
    /// The same, with no total running either.
    idle_without_total: Option<Moment>,
    total_by: Option<Deadline>,
}

impl Check for SpinCheck {
    fn tick(&mut self, cx: &mut Context) {
        if let Some(deadline) = cx.missed(&mut self.lock_by) {
            let message =
                format!("Spin was still enabled {} after the wager at {}.", deadline.limit.length(), deadline.cause.t);
            cx.flag_missed(Rule::NotLocked, deadline, message);
        }
        let limits = cx.limits;
        let waits = [(self.idle_without_total, limits.stall_ms), (self.idle, limits.total_max_ms.max(limits.stall_ms))];
        let mut deadlines = waits.into_iter().filter_map(|(since, limit)| Some(Deadline::new(since?, limit)));
        if let Some(deadline) = deadlines.find(|deadline| deadline.missed_by(cx.now)) {
            let state = if cx.status.finished {
                format!("{} was finished", cx.status.name())
            } else {
                format!("the client logged nothing, and {}", cx.still_owed())
            };
            let (length, from) = (deadline.limit.length(), deadline.cause.t);
            let message = format!("Spin stayed disabled for {length} from {from}, while {state}.");
            cx.flag_missed(Rule::Stuck, deadline, message);
        }
        if let Some(deadline) = cx.missed(&mut self.total_by) {
            let (length, from) = (deadline.limit.length(), deadline.cause.t);
            let message =
                format!("The total that started at {from} was still counting up {length} later, with Spin disabled.");
            cx.flag_missed(Rule::Stuck, deadline, message);
        }
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        let is_progress = match event {
            // A round that was finished can go on with a screen that is not required.
            Event::Client { action: Action::PhaseStart(phase), .. }
                if cx.game.step_rules.is_some() && !phase.key().kind.shows_win() =>
            {
                !cx.status.was_handed_back
            }
            // So can a restore, with steps that the player had seen.
            Event::Client { .. }
                if cx.game.step_rules.is_some() && cx.status.restore.is_some() && event.phase().is_none() =>
            {
                true
            }
            // The speed, the bet and autoplay's counter can change while the round hangs.
            Event::Client { action: Action::Control(_), .. } => false,
            Event::Client { .. } | Event::Unknown { phase: Some(_), .. } => !cx.status.finished,
            _ => matches!(event, Event::Input(Input::Reconnect)),
        };
        if is_progress {
            (self.idle, self.idle_without_total) = (None, None);
        }
        if cx.status.is_enabling(event) && !cx.status.finished {
            enabled_early(cx);
        }
        if let Some(Action::PhaseStart(phase)) = event.action()
            && cx.game.step_rules.is_some()
        {
            late_screen(cx, phase.key());
        }
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        let status = cx.status;
        if !status.spin_enabled || status.refused {
            self.lock_by = None;
        } else if event.is_wager() {
            self.lock_by = Some(Deadline::new(cx.now, cx.limits.lock_within_ms));
        }
        let is_idle = !status.spin_enabled
            && !cx.round.awaits_answer()
            && status.failed.is_none()
            && !cx.round.waits_for_player();
        let since = |earlier: Option<Moment>, holds: bool| holds.then(|| earlier.unwrap_or(cx.now));
        self.idle = since(self.idle, is_idle);
        self.idle_without_total =
            since(self.idle_without_total, is_idle && !cx.step.phases.is_running(PhaseKind::Total));
        if is_idle && cx.step.phases.is_running(PhaseKind::Total) {
            self.total_by.get_or_insert(Deadline::new(cx.now, cx.limits.total_max_ms));
        } else {
            self.total_by = None;
        }
    }
}

/// A version 2 round can look finished before a screen that sums it up, since that screen may not be required.
fn late_screen(cx: &mut Context, key: PhaseKey) {
    let sums_up = matches!(key.kind, PhaseKind::Total | PhaseKind::BigWin | PhaseKind::FeatureEnd);
    let is_new = !cx.step.phases.shown.contains_key(&key) && cx.status.restore.is_none();
    if sums_up && is_new && cx.status.was_handed_back && cx.status.spin_enabled {
        let message = format!("Spin was on already when {key} started at {}.", cx.now.t);
        cx.flag(Rule::EnabledEarly, "/phase", message);
    }
}

fn enabled_early(cx: &mut Context) {
    let message = format!("Spin came on at {}, while {}.", cx.now.t, cx.still_owed());
    let unlanded = cx.step.reels.unlanded(cx.game);
    let owes_bonus = |held: &HeldReceipt| !cx.round.bonus.is_settled(cx.game, cx.status, &held.receipt);
    let finding = match (cx.stale_id, cx.status.restore) {
        (Some(id), _) => {
            cx.flag(Rule::StaleEnable, "/roundId", format!("{message} The event names the earlier round {id}."))
        }
        (None, Some(reconnect)) if cx.round.owes_steps(cx.game) && !cx.status.in_hand().is_some_and(owes_bonus) => {
            let message = format!("{message} The reconnect at {} had interrupted the round's steps.", reconnect.t);
            cx.flag(Rule::NotResumed, "/enabled", message).against(reconnect.place(), "the reconnect")
        }
        (None, None) if cx.round.owes_steps(cx.game) && !cx.status.in_hand().is_some_and(owes_bonus) => {
            cx.flag(Rule::SpinInFeature, "/enabled", message)
        }
        (None, _) if cx.step.reels.was_complete && cx.status.in_hand().is_some_and(owes_bonus) => {
            cx.flag(Rule::SpinInBonus, "/enabled", message)
        }
        (None, Some(reconnect)) => {
            let message = format!("{message} The reconnect at {} had cleared the screen.", reconnect.t);
            cx.flag(Rule::NotRestored, "/enabled", message).against(reconnect.place(), "the reconnect")
        }
        (None, None) if cx.game.step_rules.is_some() && cx.step.phases.is_running(PhaseKind::Total) => {
            let message = format!("{message} Log a figure that stays on screen as a counter, and not as a phase.");
            cx.flag(Rule::EnabledEarly, "/enabled", message)
        }
        (None, None) => cx.flag(Rule::EnabledEarly, "/enabled", message),
    };
    finding.cells(unlanded);
}
