//! `skip/ignored` and `skip/not-queued`.

use std::collections::BTreeMap;

use super::clock::{Deadline, Moment};
use super::context::{Check, Context};
use super::steps::tease::survives_skip;
use crate::model::{Action, Event, Input, PhaseKey, PhaseKind, Rule, Time, rule_rows};

rule_rows! {
    SkipIgnored: Error, Client, Limits(&[Limit::SkipWithin, Limit::Readable]),
        situation Some(Skipped), observes [Cells, Phases], spared [InFailedRound],
        must "Skip promptly lands the grid or finishes the running phase, and closing the popup closes it."
        what "The player skips in an unfinished round whose receipt has come. `skipWithinMs` later, a cell has not landed or a phase that was running still runs. A line gets `readableMs` more, and may stay lit once the jackpot or total has started. The same holds for closing the popup."
        why "The player asked to get to the result sooner, and the button seems broken."
        example "Skip does nothing during anticipation."
        fix "Give every phase a way to finish at once, and call it on skip."
    SkipNotQueued: Error, Client, Style("queueEarlySkip"), situation Some(Skipped), observes [Cells], spared [InFailedRound, InRestore],
        must "In a game that requires it, a skip pressed before the receipt is remembered, and lands the grid as soon as the receipt comes."
        what "Skip was pressed between the wager and its receipt, and `skipWithinMs` after the receipt a cell has not landed."
        why "On a slow connection most skips come before the receipt, and would do nothing."
        example "The skip handler returns at once while there is no result."
        fix "Remember the press, and act on it when the receipt arrives."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SkipCheck {
    land_by: Option<Deadline>,
    /// In a game that must queue it: a skip before the receipt, and then when the grid is due.
    early: Option<(Moment, Option<Deadline>)>,
    /// Each phase that a press should end, and the name of that press.
    end_by: BTreeMap<PhaseKey, (Deadline, &'static str)>,
    /// Whether a press has set any deadline.
    pub was_due: bool,
}

impl Check for SkipCheck {
    fn tick(&mut self, cx: &mut Context) {
        if let Some(deadline) = cx.missed(&mut self.land_by) {
            let unlanded = cx.step.reels.unlanded(cx.game);
            if !unlanded.is_empty() {
                let (at, limit) = (deadline.cause.t, deadline.limit.length());
                let message = format!("Skip was pressed at {at}, and {limit} later {unlanded} had still not landed.");
                cx.flag_missed(Rule::SkipIgnored, deadline, message).cells(unlanded);
            }
        }
        if let Some((press, Some(deadline))) =
            self.early.take_if(|(_, due)| due.is_some_and(|due| due.missed_by(cx.now)))
        {
            let unlanded = cx.step.reels.unlanded(cx.game);
            if !unlanded.is_empty() {
                let (at, limit) = (press.t, deadline.limit.length());
                let message = format!(
                    "Skip was pressed at {at}, before the receipt. {unlanded} had still not landed {limit} after the receipt came."
                );
                cx.flag_missed(Rule::SkipNotQueued, deadline, message)
                    .against(press.place(), "the skip")
                    .cells(unlanded);
            }
        }
        if self.end_by.is_empty() {
            return;
        }
        let (now, phases) = (cx.now, &cx.step.phases);
        for (key, (deadline, press)) in self.end_by.extract_if(.., |_, (deadline, _)| deadline.missed_by(now)) {
            let may_stay_lit = key.kind.shows_win() && (cx.status.finished || phases.later_than(key.kind).is_some());
            if !may_stay_lit && let Some(start) = phases.running.get(&key) {
                let (at, limit) = (deadline.cause.t, deadline.limit.length());
                let message = format!("{press} at {at}, and {limit} later {key} was still running.");
                cx.flag_missed(Rule::SkipIgnored, deadline, message)
                    .against(start.place(), format!("{key} started here"));
            }
        }
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        let limits = cx.limits;
        // Where the reels may not be stopped, no skip is owed at all.
        if matches!(event, Event::Input(Input::PressSkip)) && cx.game.is_bound_by(Rule::SlamStop) {
            return;
        }
        let counts = !cx.status.finished && cx.status.in_hand().is_some() && !cx.status.is_answer_late;
        let within = |extra: Time| Deadline::new(cx.now, limits.skip_within_ms + extra);
        match (event, event.action()) {
            (Event::Input(Input::PressSkip), _) if counts => {
                let keeps_tease = survives_skip(cx.game, cx.status.step_in_hand());
                // An opening screen may take only a tap of its own, and the reels wait behind it.
                let is_opening = cx.step.phases.is_running(PhaseKind::FeatureStart);
                if !keeps_tease && !is_opening {
                    self.land_by.get_or_insert(within(Time::ZERO));
                }
                self.was_due = true;
                let is_exempt =
                    |kind| kind == PhaseKind::FeatureStart || (keeps_tease && kind == PhaseKind::Anticipation);
                for &key in cx.step.phases.running.keys().filter(|key| !is_exempt(key.kind)) {
                    let extra = if key.kind.shows_win() { limits.readable_ms } else { Time::ZERO };
                    self.end_by.entry(key).or_insert((within(extra), "Skip was pressed"));
                }
            }
            (Event::Input(Input::PressSkip), _)
                if cx.game.required_styles.queue_early_skip && is_before_first_answer(cx) =>
            {
                self.early.get_or_insert((cx.now, None));
            }
            (Event::Input(Input::Receipt { .. }), _) => {
                let can_land = counts && !survives_skip(cx.game, cx.status.step_in_hand());
                self.early.take_if(|_| !can_land);
                if let Some((_, due)) = &mut self.early {
                    due.get_or_insert(within(Time::ZERO));
                    self.was_due = true;
                }
            }
            (Event::Input(Input::ClosePopup), _) if counts => {
                for &key in cx.step.phases.running.keys().filter(|key| key.kind.row().waits_for_player) {
                    self.end_by.entry(key).or_insert((within(Time::ZERO), "The popup was closed"));
                    self.was_due = true;
                }
            }
            (Event::Input(Input::Reconnect), _) => *self = Self::default(),
            (_, Some(end @ Action::PhaseEnd { .. })) if !self.end_by.is_empty() => {
                self.end_by.retain(|&key, _| !end.ends(key))
            }
            _ => {}
        }
    }
}

fn is_before_first_answer(cx: &Context) -> bool {
    cx.status.latest.is_none() && cx.status.failed.is_none() && !cx.status.finished
}
