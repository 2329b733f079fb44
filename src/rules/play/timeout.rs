//! `timeout/*`: a server that is slow to answer a wager.

use crate::model::{Action, ControlAction, Event, Input, Phase, Rule, Time, rule_rows};
use crate::rules::clock::Deadline;
use crate::rules::context::{Check, Context};

rule_rows! {
    NoTimeout: Error, Client, EveryGame, situation Some(AnswerOverdue), observes [Phases], spared [],
        must "A client stops waiting for the answer to its wager after `playControls.timeoutMs`."
        what "A second after that time the wager has no answer, and the client has not logged `giveUp`, reconciled or shown its failure screen."
        why "The reels spin for ever, on a bet that may have been taken."
        example "The request has no timeout of its own, and the browser's is minutes long."
        fix "Give the request a timeout, keep Spin disabled, and reconcile."
}

const GRACE: Time = Time::ms(1_000);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TimeoutCheck {
    answer_by: Option<Deadline>,
    pub was_overdue: bool,
}

impl Check for TimeoutCheck {
    fn tick(&mut self, cx: &mut Context) {
        let Some(Deadline { cause, limit }) = self.answer_by else { return };
        self.was_overdue |= cx.now.active >= cause.active + limit;
        let last_moment = Deadline::new(cause, limit + GRACE);
        if last_moment.missed_by(cx.now) {
            self.answer_by = None;
            let message = format!(
                "The wager at {} had no answer within the timeout of {}, and the client went on waiting.",
                cause.t,
                limit.length()
            );
            cx.flag_missed(Rule::NoTimeout, last_moment, message);
        }
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        match (event, event.action()) {
            (_, Some(Action::Wager { .. })) => {
                let timeout = cx.game.timeout();
                self.answer_by = timeout.map(|timeout| Deadline::new(cx.now, timeout));
            }
            (Event::Input(Input::Receipt { .. } | Input::Refused { .. } | Input::Reconnect), _)
            | (
                _,
                Some(Action::Control(ControlAction::GiveUp) | Action::Reconcile | Action::PhaseStart(Phase::Failure)),
            ) => self.answer_by = None,
            _ => {}
        }
    }
}
