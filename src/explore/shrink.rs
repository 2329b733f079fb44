//! From a plan of faults to a fixture, and from that to the smallest that still fails.

use std::sync::Arc;

use super::fault::{Fault, FaultPlan};
use crate::mock_server::refusal;
use crate::model::{Client, Fixture, FixtureRound, Game, ScriptStep, Time};
use crate::runner::{Run, World, step_after};

/// The fixture that plays a plan. Each fault is anchored to the events before it, which takes one
/// run up to the last fault. That fault itself is not injected, since it may hang the client.
pub fn fixture_of(game: &Arc<Game>, scenario: &Fixture, plan: &FaultPlan, client: impl Client) -> Fixture {
    let mut fixture = scenario.clone();
    if plan.faults.is_empty() {
        return fixture;
    }
    let mut world = World::start(game, scenario, client, Run::default());
    for (index, &(t, fault)) in plan.faults.iter().enumerate() {
        if !world.run_until(t) {
            break;
        }
        let past = &world.watcher.events;
        match fault {
            Fault::Press(press, repeats) => fixture.script.extend(step_after(past, t, press, repeats)),
            Fault::Refusal => {
                let wagers = past.iter().filter(|timed| timed.event.is_wager()).count();
                fixture.rounds.insert(wagers.saturating_sub(1).min(fixture.rounds.len()), refusal());
            }
        }
        if index + 1 < plan.faults.len() {
            fault.inject(&mut world);
        }
    }
    fixture
}

/// Takes away whatever can go while `still_fails` holds, until nothing more can.
pub fn shrink(mut fixture: Fixture, mut still_fails: impl FnMut(&Fixture) -> bool) -> Fixture {
    while let Some(smaller) = smaller(&fixture).into_iter().find(&mut still_fails) {
        fixture = smaller;
    }
    fixture
}

fn smaller(fixture: &Fixture) -> Vec<Fixture> {
    let changed = |change: &dyn Fn(&mut Fixture)| {
        let mut copy = fixture.clone();
        change(&mut copy);
        copy
    };
    let (steps, rounds) = (0..fixture.script.len(), 0..fixture.rounds.len());
    let fewer_rounds = rounds.clone().rev().map(|round| changed(&|fixture| remove_round(fixture, round + 1)));
    let fewer_steps = steps.clone().rev().map(|step| changed(&|fixture| _ = fixture.script.remove(step)));
    let fewer_bugs = (0..fixture.bugs.len()).map(|bug| changed(&|fixture| _ = fixture.bugs.remove(bug)));
    let sooner = steps.map(|step| changed(&|fixture| fixture.script[step].offset = Time::ZERO));
    let sound = rounds.map(|round| {
        changed(&|fixture| {
            if let FixtureRound::Settled { receipt, correction, .. } = &mut fixture.rounds[round] {
                *receipt = correction.take().unwrap_or_else(|| receipt.clone());
            }
        })
    });
    let all = fewer_rounds.chain(fewer_steps).chain(fewer_bugs).chain(sooner).chain(sound);
    all.filter(|candidate| candidate != fixture && !candidate.rounds.is_empty()).collect()
}

/// Removes a round, counted from 1, with the steps that refer to it.
fn remove_round(fixture: &mut Fixture, round: usize) {
    fixture.rounds.remove(round - 1);
    let refers =
        |step: &ScriptStep| step.anchor.round == round || step.repeats.is_some_and(|which| which.round == round);
    fixture.script.retain(|step| !refers(step));
    for step in &mut fixture.script {
        let numbers =
            std::iter::once(&mut step.anchor.round).chain(step.repeats.as_mut().map(|which| &mut which.round));
        for number in numbers.filter(|number| **number > round) {
            *number -= 1;
        }
    }
}
