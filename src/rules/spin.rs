//! `spin/*` and `reconnect/not-restored`: when Spin may be on, and when it must be.

use super::clock::{Deadline, Moment};
use super::family::{Context, Family};
use super::round::{Feature, Held};
use crate::model::{Event, Input, PhaseKind, Rule};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spin {
    lock_by: Option<Deadline>,
    /// Since when the client has kept the player waiting for no reason that the trace shows.
    idle: Option<Moment>,
    /// The same, with no total running either.
    idle_without_total: Option<Moment>,
}

impl Family for Spin {
    fn tick(&mut self, cx: &mut Context) {
        if let Some(deadline) = cx.missed(&mut self.lock_by) {
            let message =
                format!("Spin was still enabled {} after the wager at {}.", deadline.limit.length(), deadline.cause.t);
            cx.flag_missed(Rule::NotLocked, deadline, message);
        }
        let limits = &cx.game.limits;
        let waits = [(self.idle_without_total, limits.stall_ms), (self.idle, limits.total_max_ms.max(limits.stall_ms))];
        let mut deadlines = waits.into_iter().filter_map(|(since, limit)| Some(Deadline::new(since?, limit)));
        if let Some(deadline) = deadlines.find(|deadline| deadline.missed_by(cx.now)) {
            let state = if cx.core.finished {
                format!("{} was finished", cx.core.name())
            } else {
                format!("the client logged nothing, and {}", cx.still_owed())
            };
            let message = format!(
                "Spin stayed disabled for {} from {}, while {state}.",
                deadline.limit.length(),
                deadline.cause.t
            );
            cx.flag_missed(Rule::Stuck, deadline, message);
        }
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        let is_progress = match event {
            Event::Client { .. } | Event::Unknown { phase: Some(_), .. } => !cx.core.finished,
            _ => *event == Event::Input(Input::Reconnect),
        };
        if is_progress {
            (self.idle, self.idle_without_total) = (None, None);
        }
        if cx.core.is_enabling(event) && !cx.core.finished {
            enabled_early(cx);
        }
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        let core = cx.core;
        if !core.spin_enabled || core.refused {
            self.lock_by = None;
        } else if event.is_wager() {
            self.lock_by = Some(Deadline::new(cx.now, cx.game.limits.lock_within_ms));
        }
        let is_idle =
            !core.spin_enabled && !cx.round.awaits_answer() && core.failed.is_none() && !cx.round.waits_for_player();
        let since = |earlier: Option<Moment>, holds: bool| earlier.or(Some(cx.now)).filter(|_| holds);
        self.idle = since(self.idle, is_idle);
        self.idle_without_total =
            since(self.idle_without_total, is_idle && !cx.round.phases.is_running(PhaseKind::Total));
    }
}

fn enabled_early(cx: &mut Context) {
    let message = format!("Spin came on at {}, while {}.", cx.now.t, cx.still_owed());
    let unlanded = cx.round.reels.unlanded(cx.game);
    let owes_bonus = |held: &Held| !cx.round.bonus.is_settled(cx.game, cx.core, &held.receipt);
    let finding = match (cx.stale_id, cx.core.restore) {
        (Some(id), _) => {
            cx.flag(Rule::StaleEnable, "/roundId", format!("{message} The event names the earlier round {id}."))
        }
        (None, _) if cx.round.reels.was_complete && cx.core.in_hand().is_some_and(owes_bonus) => {
            cx.flag(Rule::SpinInBonus, "/enabled", message)
        }
        (None, Some(reconnect)) => {
            let message = format!("{message} The reconnect at {} had cleared the screen.", reconnect.t);
            cx.flag(Rule::NotRestored, "/enabled", message).against(reconnect.place(), "the reconnect")
        }
        (None, None) => cx.flag(Rule::EnabledEarly, "/enabled", message),
    };
    finding.cells(unlanded);
}
