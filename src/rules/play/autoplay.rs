//! `autoplay/*`: bets that go out with no press of their own, from autoplay or a held key.

use super::surroundings::Surroundings;
use crate::model::{
    Action, AutoplayTerms, ControlAction, ControlPress, Event, Input, Money, Phase, Rule, Situation, rule_rows, words,
};
use crate::rules::clock::{Deadline, Moment};

rule_rows! {
    AutoplayTooSoon: Error, Client, EveryGame, situation Some(AutomaticBet), observes [Cells, Phases, SpinButton], spared [],
        must "Autoplay, or a held key, bets only when the last round is finished."
        what "Autoplay, or a held key, sends a bet while the last round has something left to show."
        why "The player pays for a round before they have seen what the last one won."
        example "Autoplay runs on a timer of its own, which a long count-up outlasts."
        fix "Place the next bet at the point where Spin would otherwise be enabled."

    AutoplayCount: Error, Client, EveryGame, situation Some(AutomaticBet), observes [Cells, Phases, SpinButton], spared [],
        must "Autoplay places as many bets as were asked for, and its counter says how many are left."
        what "Autoplay places more bets than `spins`, or stops early with no cause in the trace, or is shown as running and places no bet for `stallMs`. Or its counter is not the number of bets left. The counter may go down at each bet or at the end of its round."
        why "Each further bet is money that the player did not agree to stake."
        example "The loop runs while the counter is at or above 0, and plays 11 rounds for 10."
        fix "Count down in one place, and test the counter before each bet. Free spins do not count."

    AutoplayNotStopped: Error, Client, Limits(&[Limit::LockWithin]), situation Some(AutomaticStopped), observes [Cells, Phases, SpinButton], spared [],
        must "No bet follows Stop, or the release of a held key."
        what "A bet goes out after `stopAutoplay` or `releaseSpin`, with no new press. If the player stops between two rounds, a bet within `lockWithinMs` is allowed."
        why "The player has said that they want to stop."
        example "The next bet was queued when the round began, and Stop does not clear the queue."
        fix "Look at the state of autoplay just before each bet."

    AutoplayPastLimit: Error, Client, EveryGame, situation Some(AutomaticLimited), observes [Cells, Phases, SpinButton, BonusScreen], spared [],
        must "Autoplay stops at the player's limits, and at a feature if it is set to."
        what "Autoplay bets after its stakes less its wins have reached `lossLimit`, or after a round that won more than `winLimit`. Or it is set to stop at a feature, and bets after a jackpot, a bonus or free spins."
        why "The limits are the player's protection against a long run of bets."
        example "The loss is counted from the opening balance, and not from where autoplay started."
        fix "Test every limit at the end of each round."

    AutoplayAfterFailure: Error, Client, EveryGame, situation Some(AutomaticFailed), observes [Cells, Phases, SpinButton], spared [],
        must "Autoplay, or a held key, does not go on after a failure or a reload."
        what "It bets after a refusal, a blocking receipt, a timeout or a reconnect, with no new press."
        why "The player may no longer be watching, or may not know that it is still on."
        example "The number of spins left is kept in the browser's storage, and is taken up after a reload."
        fix "Stop autoplay in every error handler, and do not store it."
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WagerCause {
    Player,
    Autoplay,
    HeldKey,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AutoplayCheck {
    run: Option<AutomaticRun>,
}

/// From a press of autoplay, or a key going down, to the player's next bet of their own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct AutomaticRun {
    /// `None` for a held key.
    terms: Option<AutoplayTerms>,
    started: Moment,
    placed: u32,
    staked: Money,
    returned: Money,
    /// Whether the latest round has been added to those two.
    is_round_counted: bool,
    /// What the client last said of it.
    is_shown_running: Option<bool>,
    counter: Option<(u16, Moment)>,
    stop: Option<RunStop>,
    /// Since when it has been shown as running, with Spin enabled and no round to finish.
    idle: Option<Moment>,
    /// Whether something has happened at which a game may choose to stop.
    may_stop: bool,
}

/// Why no further bet may follow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct RunStop {
    rule: Rule,
    at: Moment,
    cause: String,
    /// Whether the next bet may have been on its way.
    has_grace: bool,
}

impl AutomaticRun {
    fn new(terms: Option<AutoplayTerms>, started: Moment) -> Self {
        Self {
            terms,
            started,
            placed: 0,
            staked: Money::ZERO,
            returned: Money::ZERO,
            is_round_counted: true,
            is_shown_running: None,
            counter: None,
            stop: None,
            idle: None,
            may_stop: false,
        }
    }

    fn left(&self) -> Option<u32> {
        Some(u32::from(self.terms?.spins?).saturating_sub(self.placed))
    }

    /// Whether the client has taken it up, and it has not come to its end.
    fn is_live(&self) -> bool {
        let is_taken = self.terms.is_none() || self.is_shown_running.unwrap_or(self.placed > 0);
        is_taken && self.stop.is_none() && self.left() != Some(0)
    }

    fn name(&self) -> &'static str {
        if self.terms.is_some() { "Autoplay" } else { "The held key" }
    }

    fn stop(&mut self, rule: Rule, cause: impl Into<String>, around: &mut Surroundings) {
        if self.stop.is_some() || self.left() == Some(0) {
            return;
        }
        if self.is_live() {
            around.note(match rule {
                Rule::AutoplayNotStopped => Situation::AutomaticStopped,
                Rule::AutoplayPastLimit => Situation::AutomaticLimited,
                _ => Situation::AutomaticFailed,
            });
        }
        let has_grace = rule == Rule::AutoplayNotStopped && around.is_between_rounds();
        self.stop = Some(RunStop { rule, at: around.now, cause: cause.into(), has_grace });
    }

    /// Adds a round that is over, and holds it against the limits.
    fn count_round(&mut self, around: &mut Surroundings) {
        let (Some(terms), Some(receipt), Some(won)) = (self.terms, around.receipt(), around.returned()) else { return };
        if std::mem::replace(&mut self.is_round_counted, true) {
            return;
        }
        (self.staked, self.returned) = (self.staked.plus(receipt.stake), self.returned.plus(won));
        let lost = self.staked.minus(self.returned).unwrap_or_default();
        let always_stops =
            around.game.play_controls.as_ref().is_some_and(|controls| controls.autoplay_stops_on_feature);
        if let Some(limit) = terms.loss_limit.filter(|&limit| lost >= limit) {
            let cause = format!("it had lost {}, with a limit of {}", receipt.money(lost), receipt.money(limit));
            self.stop(Rule::AutoplayPastLimit, cause, around);
        } else if let Some(limit) = terms.win_limit.filter(|&limit| won > limit) {
            let cause = format!("a round had won {}, with a limit of {}", receipt.money(won), receipt.money(limit));
            self.stop(Rule::AutoplayPastLimit, cause, around);
        } else if receipt.has_feature() && (always_stops || terms.stop_on_feature) {
            self.stop(Rule::AutoplayPastLimit, "a feature that should have stopped it", around);
        }
        let cannot_pay = receipt.balance.is_some_and(|balance| balance < receipt.stake);
        let would_pass_limit = terms.loss_limit.is_some_and(|limit| lost.plus(receipt.stake) > limit);
        self.may_stop |= cannot_pay || would_pass_limit || terms.win_limit == Some(won) || receipt.has_feature();
    }

    /// `allowed` is how far the counter may be from the bets that are left.
    fn check_counter(&self, allowed: std::ops::RangeInclusive<i64>, around: &mut Surroundings) {
        let Some(((shown, at), left)) = self.counter.zip(self.left()).filter(|_| self.stop.is_none()) else { return };
        if !allowed.contains(&(i64::from(shown) - i64::from(left))) {
            let placed = words::counted(self.placed as usize, "bet");
            let message =
                format!("Autoplay's counter showed {shown} at {}, after {placed} and with {left} left.", around.now.t);
            around.flag_at(Rule::AutoplayCount, at, "/left", message).against(self.started.place(), "the start");
        }
    }

    fn objection(&self, around: &Surroundings) -> Option<(Rule, String, Moment)> {
        let (name, at) = (self.name(), around.now.t);
        let is_in_grace = |stop: &&RunStop| stop.has_grace && at - stop.at.t <= around.game.limits.lock_within_ms;
        if let Some(stop) = self.stop.as_ref().filter(|stop| !is_in_grace(stop)) {
            return Some((stop.rule, format!("{name} placed a bet at {at}, after {}.", stop.cause), stop.at));
        }
        if self.left() == Some(0) {
            let message = format!(
                "Autoplay placed bet number {} at {at}, where {} were asked for.",
                self.placed + 1,
                self.terms?.spins?
            );
            return Some((Rule::AutoplayCount, message, self.started));
        }
        let round = around.round.filter(|round| !round.status.finished && round.status.released.is_none())?;
        let message = format!(
            "{name} placed a bet at {at}, while {} still had {}.",
            round.status.name(),
            round.owed(around.game)
        );
        Some((Rule::AutoplayTooSoon, message, self.started))
    }
}

impl AutoplayCheck {
    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.stop.is_none() && run.left() != Some(0))
    }

    pub fn event(&mut self, event: &Event, around: &mut Surroundings) {
        let is_live = self.run.as_ref().is_some_and(AutomaticRun::is_live);
        // A key that is down in an idle game is placing no bets.
        let is_idle_hold = self.run.as_ref().is_some_and(|run| run.terms.is_none())
            && around.round.is_none_or(|round| round.status.spin_enabled);
        let holds_to_spin = around.game.play_controls.as_ref().is_none_or(|controls| controls.hold_to_spin);
        match *event {
            Event::Input(Input::Control(ControlPress::PressAutoplay(terms))) if !is_live || is_idle_hold => {
                return self.start(Some(terms), around);
            }
            Event::Input(Input::Control(ControlPress::HoldSpin)) if !is_live && holds_to_spin => {
                return self.start(None, around);
            }
            _ => {}
        }
        let Some(run) = &mut self.run else { return };
        let at = around.now.t;
        let limit = around.game.limits.stall_ms;
        if let Some(since) = run.idle.take_if(|since| Deadline::new(*since, limit).missed_by(around.now)) {
            let message =
                format!("Autoplay was shown as running, and placed no bet for {} from {}.", limit.length(), since.t);
            around.flag_at(Rule::AutoplayCount, since, "", message);
        }
        let is_unanswered = around.round.is_some_and(|round| {
            let status = &round.status;
            status.latest.is_none() && status.failed.is_none() && !status.refused && !status.has_given_up
        });
        match (event, event.action()) {
            (_, Some(Action::Reconcile | Action::PhaseStart(Phase::Failure))) if is_unanswered => {
                run.stop(Rule::AutoplayAfterFailure, format!("its wager was given up at {at}"), around)
            }
            (Event::Input(Input::Control(ControlPress::StopAutoplay)), _) if run.terms.is_some() => {
                run.stop(Rule::AutoplayNotStopped, format!("the player had stopped it at {at}"), around)
            }
            (Event::Input(Input::Control(ControlPress::ReleaseSpin)), _) if run.terms.is_none() => {
                run.stop(Rule::AutoplayNotStopped, format!("its release at {at}"), around)
            }
            (Event::Input(Input::Reconnect), _) => {
                run.stop(Rule::AutoplayAfterFailure, format!("the reconnect at {at}"), around)
            }
            (Event::Input(Input::Refused { .. }), _) => {
                run.stop(Rule::AutoplayAfterFailure, format!("the refusal at {at}"), around)
            }
            (_, Some(Action::Control(ControlAction::GiveUp))) => {
                run.stop(Rule::AutoplayAfterFailure, format!("the timeout at {at}"), around)
            }
            (Event::Input(Input::Receipt { .. }), _)
                if around.round.is_some_and(|round| round.status.failed.is_some()) =>
            {
                run.stop(Rule::AutoplayAfterFailure, format!("the blocking receipt at {at}"), around)
            }
            (_, Some(&Action::Control(ControlAction::AutoplayShow { running, left }))) if run.terms.is_some() => {
                (run.is_shown_running, run.counter) =
                    (Some(running), left.filter(|_| running).map(|left| (left, around.now)));
                // It may be counted down just before a bet, or only at the end of that bet's round.
                let (soonest, latest) = (-i64::from(around.is_between_rounds()), i64::from(run.placed > 0));
                run.check_counter(soonest..=latest, around);
            }
            (Event::Input(Input::Receipt { .. } | Input::AnimationDone { .. } | Input::BonusState { .. }), _) => {}
            (Event::Input(Input::PressTile { .. } | Input::ClosePopup), _) => {}
            (Event::Input(_) | Event::Suspend | Event::Unknown { .. }, _) => run.may_stop = true,
            _ => {}
        }
        if around.round.is_some_and(|round| round.status.finished && round.status.spin_enabled) {
            run.count_round(around);
        }
        let is_idle = run.is_shown_running == Some(true)
            && run.is_live()
            && around.round.is_none_or(|round| round.status.finished && round.status.spin_enabled && !round.is_covered);
        run.idle = is_idle.then(|| run.idle.unwrap_or(around.now));
    }
    fn start(&mut self, terms: Option<AutoplayTerms>, around: &mut Surroundings) {
        self.forget_run(around);
        self.run = Some(AutomaticRun::new(terms, around.now));
    }

    /// No further bet of this run will come.
    pub fn forget_run(&mut self, around: &mut Surroundings) {
        let Some(mut run) = self.run.take() else { return };
        if !around.is_between_rounds() {
            return;
        }
        run.count_round(around);
        let has_ended = run.placed > 0 && run.is_shown_running == Some(false);
        if let Some(left) = run.left().filter(|&left| left > 0 && has_ended && run.stop.is_none() && !run.may_stop) {
            let placed = words::counted(run.placed as usize, "bet");
            let message = format!(
                "The autoplay from {} stopped after {placed} with {left} left, and the trace shows no reason for it.",
                run.started.t
            );
            around.flag_at(Rule::AutoplayCount, run.started, "/spins", message);
        }
    }

    /// `is_pressed` says that the player has pressed Spin, or the key, since the last round was over.
    pub fn wager(&mut self, is_pressed: bool, around: &mut Surroundings) -> WagerCause {
        let Some(run) = &mut self.run else { return WagerCause::Player };
        if around.is_between_rounds() {
            run.count_round(around);
        }
        if is_pressed && !run.is_live() {
            self.forget_run(around);
            return WagerCause::Player;
        }
        around.note(Situation::AutomaticBet);
        match run.objection(around) {
            Some((rule, message, cause)) => {
                _ = around.flag(rule, "", message).against(cause.place(), "this came before")
            }
            None => run.check_counter(-1..=0, around),
        }
        (run.placed, run.is_round_counted, run.idle) = (run.placed.saturating_add(1), false, None);
        if run.terms.is_some() { WagerCause::Autoplay } else { WagerCause::HeldKey }
    }
}
