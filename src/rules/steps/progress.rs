//! The client goes through a round's steps once each and in order, and takes them up again after a reconnect.

use crate::model::{Event, RestorePoint, Rule, rule_rows, words};
use crate::rules::clock::Moment;
use crate::rules::context::{Check, Context};

rule_rows! {
    StepDropped: Error, Client, EveryGame,
        situation Some(StepStarted), observes [Cells, Steps], spared [InFailedRound],
        must "Every step of a round is shown."
        what "A step is passed over and never started, the next one starts before its grid has landed, or the round is over with steps left."
        why "The player is paid for a spin or a tumble that they never saw."
        example "Skip finishes the present free spin and the one after it."
        fix "Move on by one step when the present one has ended. Log `stepStart` for every step, including those of a type of your own."
    StepRepeated: Error, Client, EveryGame,
        situation Some(StepStarted), observes [Cells, Steps], spared [InFailedRound, InRestore],
        must "Each step is shown once."
        what "A step is started that has already been shown, or that the receipt does not have. A restore is exempt."
        why "The player sees the same win twice, and is paid for it once."
        example "After a retrigger, the spin that brought it plays again."
        fix "Keep one index for the round, and move it on in one place."
    StepOrder: Error, Client, EveryGame,
        situation Some(StepStarted), observes [Cells, Steps], spared [InFailedRound],
        must "Steps are shown in the receipt's order."
        what "A step is first started after a later one."
        why "Each grid, counter and total follows from the one before."
        example "Two requests are under way at once, and the answers are shown as they come."
        fix "Show the steps by their index, and not by when they arrive."
    NotResumed: Error, Client, EveryGame,
        situation Some(FeatureInterrupted), observes [Cells, Steps], spared [InFailedRound],
        must "After a reconnect, the round goes on from where it was interrupted."
        what "After a reconnect, the client goes back further than the spin before the interrupted one, jumps past a step whose grid the player has not seen, or enables Spin with such steps left. The game's `restoreFrom` can allow the first two."
        why "The player has paid for the whole feature. One that starts afresh looks like a second one."
        example "A reload in free spin 3 of 8 comes back to the base game."
        fix "Store the index of each step as it starts. After a reconnect, reconcile, log `stepStart` with that index, and play on."
    SpinInFeature: Error, Client, EveryGame,
        situation Some(StepStarted), observes [Cells, SpinButton, Steps], spared [InFailedRound],
        must "Spin stays disabled until the round's last step has been shown."
        what "Spin goes from disabled to enabled while the round has steps that have not started."
        why "A new round would start on top of a feature that has been paid for."
        example "Spin comes on for a moment between two free spins."
        fix "Enable Spin when the round ends, and not when a spin does. A button that only skips or continues is not Spin."
    BetInFeature: Error, Client, EveryGame,
        situation Some(StepStarted), observes [Cells, SpinButton, Steps], spared [],
        must "No bet is sent until the round's last step has been shown."
        what "A `wager` comes while the round has steps that have not started."
        why "The player pays for a new round before they have had all of the last one."
        example "The space bar, pressed to hurry a free spin, places a bet."
        fix "Ignore Spin until the round ends. Ask for a further step with `nextStep`, which takes no money."
}

/// Past this many, steps that are passed over are not followed one by one.
const MOST_PASSED_OVER: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProgressCheck {
    /// Each step that has not been started though a later one has, and when that was.
    passed_over: Vec<(usize, Moment)>,
}

impl Check for ProgressCheck {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        let Some(step) = cx.round.step_started_by(event) else { return };
        let (cursor, at) = (cx.status.cursor, cx.now.t);
        if let Some(held) =
            cx.status.latest.as_ref().filter(|held| !held.receipt.has_more && step >= held.receipt.steps.len())
        {
            let message = format!(
                "Step {step} started at {at}, and the receipt's last step is {}.",
                held.receipt.steps.len() - 1
            );
            cx.flag(Rule::StepRepeated, "/step", message).against(held.place("/steps"), "the receipt's steps");
        } else if let Some(index) = self.passed_over.iter().position(|&(passed, _)| passed == step) {
            let (_, later) = self.passed_over.remove(index);
            let message = format!("Step {step} first started at {at}, after a later step at {}.", later.t);
            cx.flag(Rule::StepOrder, "/step", message).against(later.place(), "the later step");
        } else if cx.status.restore.is_some() {
            resumes(cx, step);
        } else if step <= cursor.reached {
            cx.flag(Rule::StepRepeated, "/step", format!("Step {step} started a second time at {at}."));
        } else {
            self.passed_over.extend((cursor.reached + 1..step).take(MOST_PASSED_OVER).map(|passed| (passed, cx.now)));
            let unlanded = cx.step.reels.unlanded(cx.game);
            if !unlanded.is_empty() && cx.status.in_hand().is_some() {
                let message =
                    format!("Step {step} started at {at}, before {unlanded} of step {} had landed.", cursor.index);
                cx.flag(Rule::StepDropped, "/step", message).cells(unlanded);
            }
        }
    }

    fn close(&mut self, cx: &mut Context) {
        let Some(held) = &cx.status.latest else { return };
        if let Some(&(first, moment)) = self.passed_over.first() {
            let steps = words::list(self.passed_over.iter().map(|(step, _)| step));
            let message = format!("At {} the client went past step {steps}, which it never showed.", moment.t);
            let finding = cx.flag_at(Rule::StepDropped, moment, "/step", message);
            finding.against(held.place_in(first, ""), "this step").step = Some(first);
        } else if let (Some(over), None, Some(left)) = (cx.status.released, cx.status.restore, cx.status.steps_left()) {
            let first = cx.status.cursor.reached + 1;
            let message = format!("{} was over at {} with {left}, which it never showed.", cx.status.name(), over.t);
            cx.flag_at(Rule::StepDropped, over, "", message)
                .against(held.place_in(first, ""), "the first of them")
                .step = Some(first);
        }
    }
}

/// A step is started in a restore.
fn resumes(cx: &mut Context, step: usize) {
    let (Some(rules), Some(held), Some(reconnect)) = (&cx.game.step_rules, &cx.status.latest, cx.status.restore) else {
        return;
    };
    let (cursor, steps) = (cx.status.cursor, &held.receipt.steps);
    if cx.status.was_handed_back && cx.status.finished {
        return;
    }
    let spin_start = |index: usize| steps.get(index).or(steps.last()).map_or(0, |step| step.figures.spin_start);
    let earliest = spin_start(spin_start(cursor.reached).saturating_sub(1));
    let problem = if step < earliest && rules.restore_from == RestorePoint::Interruption {
        format!("though the player had come to step {}", cursor.reached)
    } else if step > cursor.unseen && rules.restore_from != RestorePoint::Anywhere {
        format!("though the player had not seen the grid of step {}", cursor.unseen)
    } else {
        return;
    };
    let message = format!(
        "After the reconnect at {}, the client went on from step {step} at {}, {problem}.",
        reconnect.t, cx.now.t
    );
    cx.flag(Rule::NotResumed, "/step", message).against(reconnect.place(), "the reconnect").step = Some(step);
}
