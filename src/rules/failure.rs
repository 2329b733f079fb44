//! `failure/*`: a client fails closed on a blocking receipt, and on nothing else.

use std::fmt::Display;

use super::clock::Deadline;
use super::family::{Context, Family};
use crate::model::{Action, Event, Input, Phase, Place, Rule};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Failure {
    reconcile_by: Option<Deadline>,
    /// Retries are bounded, so a client that has asked once may stop asking.
    has_asked: bool,
}

impl Family for Failure {
    fn tick(&mut self, cx: &mut Context) {
        if let Some(deadline) = cx.missed(&mut self.reconcile_by).filter(|_| cx.core.unanswered == 0) {
            let (at, limit) = (deadline.cause.t, deadline.limit.length());
            let message = format!(
                "A blocking receipt came at {at}, and {limit} later the client had not asked for the round again."
            );
            cx.flag_missed(Rule::NoReconcile, deadline, message);
        }
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        let at = cx.now.t;
        match (event.action(), cx.core.in_hand()) {
            (Some(Action::PhaseStart(Phase::Failure)), Some(held)) => {
                let message = format!(
                    "The failure screen came up at {at}, though nothing in the receipt blocks it from being shown."
                );
                cx.flag(Rule::Needless, "/phase", message)
                    .against(held.place("/roundId"), "this receipt is presentable");
            }
            (Some(Action::PhaseStart(phase)), _) if phase.key().kind.rank().is_some() => {
                while_failed(cx, Rule::Presented, "/phase", format_args!("{} started", phase.key()));
            }
            _ if cx.core.is_enabling(event) => while_failed(cx, Rule::SpinEnabled, "/enabled", "Spin came on"),
            _ => {}
        }
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        if cx.core.failed.is_none() {
            *self = Self::default();
        } else if event.action() == Some(&Action::Reconcile) {
            *self = Self { reconcile_by: None, has_asked: true };
        } else if matches!(event, Event::Input(Input::Receipt { .. })) && !self.has_asked {
            self.reconcile_by.get_or_insert(Deadline::new(cx.now, cx.game.limits.stall_ms));
        }
    }
}

/// Flags something that a failed round must not do, if the round is failed.
pub fn while_failed(cx: &mut Context, rule: Rule, pointer: &str, what: impl Display) {
    if let Some(blocked) = cx.core.failed {
        let message = format!(
            "{what} at {}, though the receipt from {} cannot be presented and no correction had come.",
            cx.now.t, blocked.t
        );
        cx.flag(rule, pointer, message).against(Place::new(blocked.record, "/type"), "the blocking receipt");
    }
}
