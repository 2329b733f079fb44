//! `failure/*`: a client fails closed on a blocking receipt, and on nothing else.

use std::fmt::Display;

use super::clock::Deadline;
use super::context::{Check, Context};
use crate::model::{Action, Event, Input, Phase, Place, Rule, rule_rows};

rule_rows! {
    Presented: Error, Client, EveryGame,
        situation Some(Blocked), observes [Phases], spared [],
        must "After a blocking receipt, the client shows no result and no win until a correction comes."
        what "After a blocking receipt and before a correction, a result phase starts, or the balance rises above what it was before Spin."
        why "The receipt is incomplete or contradicts itself, so any result on screen is the client's guess and may not be paid."
        example "The receipt has no `jackpot`, and the client counts seven SEVENs and shows a Major."
        fix "Validate the receipt first. If it blocks, show the failure screen and reconcile."
    SpinEnabled: Error, Client, EveryGame,
        situation Some(Blocked), observes [SpinButton], spared [],
        must "After a blocking receipt, Spin stays disabled until a correction comes."
        what "After a blocking receipt and before a correction, Spin goes from disabled to enabled."
        why "The bet was taken and its round is still open."
        example "A general error handler resets the buttons."
        fix "Keep Spin disabled until the correction has been shown, or the bet is refused."
    NoReconcile: Error, Client, Limits(&[Limit::Stall]),
        situation Some(Blocked), observes [], spared [],
        must "After a blocking receipt, the client asks the server for the round again."
        what "`stallMs` after a blocking receipt, the client has not asked for the round again, has had no correction and is waiting for no answer. A client that has asked once may give up."
        why "Without asking, the round can never be put right."
        example "The failure screen stays up and nothing is sent."
        fix "Send a `reconcile`, with a bounded number of retries."
    Needless: Error, Client, EveryGame,
        situation Some(Presentable), observes [Phases], spared [],
        must "The client shows every round whose receipt is not blocking."
        what "The failure screen comes up though the client has a receipt that is not blocking."
        why "A wrong amount is the server's fault, and the player must still see the round."
        example "The client rejects a receipt whose top jackpot pays 1250× where it expects 1300×."
        fix "Show the failure screen only for a receipt that breaks a blocking `receipt/*` rule."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FailureCheck {
    reconcile_by: Option<Deadline>,
    /// Retries are bounded, so a client that has asked once may stop asking.
    has_asked: bool,
}

impl Check for FailureCheck {
    fn tick(&mut self, cx: &mut Context) {
        if let Some(deadline) = cx.missed(&mut self.reconcile_by)
            && cx.status.unanswered == 0
        {
            let (at, limit) = (deadline.cause.t, deadline.limit.length());
            let message = format!(
                "A blocking receipt came at {at}, and {limit} later the client had not asked for the round again."
            );
            cx.flag_missed(Rule::NoReconcile, deadline, message);
        }
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        let at = cx.now.t;
        match (event.action(), cx.status.in_hand()) {
            (Some(Action::PhaseStart(Phase::Failure)), Some(held)) if !cx.status.is_answer_late => {
                let message = format!(
                    "The failure screen came up at {at}, though nothing in the receipt blocks it from being shown."
                );
                cx.flag(Rule::Needless, "/phase", message)
                    .against(held.place("/roundId"), "this receipt is not blocking");
            }
            (Some(Action::PhaseStart(phase)), _) if phase.key().kind.rank().is_some() => {
                while_failed(cx, Rule::Presented, "/phase", format_args!("{} started", phase.key()));
            }
            _ if cx.status.is_enabling(event) => while_failed(cx, Rule::SpinEnabled, "/enabled", "Spin came on"),
            _ => {}
        }
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        if cx.status.failed.is_none() {
            *self = Self::default();
        } else if matches!(event.action(), Some(Action::Reconcile)) {
            *self = Self { reconcile_by: None, has_asked: true };
        } else if matches!(event, Event::Input(Input::Receipt { .. })) && !self.has_asked {
            self.reconcile_by.get_or_insert(Deadline::new(cx.now, cx.game.limits.stall_ms));
        }
    }
}

/// Flags something that a failed round must not do, if the round is failed.
pub fn while_failed(cx: &mut Context, rule: Rule, pointer: &str, what: impl Display) {
    if let Some(blocked) = cx.status.failed {
        let message = format!(
            "{what} at {}, though the receipt from {} cannot be presented and no correction had come.",
            cx.now.t, blocked.t
        );
        cx.flag(rule, pointer, message).against(Place::new(blocked.record, "/type"), "the blocking receipt");
    }
}
