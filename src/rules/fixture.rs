//! `fixture/*`: a fixture or a deck that does not do what it says. Places are in its own file.

use std::fmt::Display;

use crate::model::{Finding, Fixture, Place, Rule, rule_rows};

rule_rows! {
    UnplayedStep: Error, Fixture, Format,
        situation None, observes [], spared [],
        must "Every step of the script is played."
        what "The event that a step of the script waits for never comes, or the callback or receipt that the step should repeat has not come yet."
        why "The fixture would pass without trying what it was written to try."
        example "A skip into anticipation, in a round that never shows six SEVENs."
        fix "Make the step wait for an event that the round has, or remove it."
    UnmetExpectation: Error, Fixture, Format,
        situation None, observes [], spared [],
        must "Every rule in `expect` fires."
        what "A rule in `expect` does not fire."
        why "The fixture no longer shows the fault that it is there to show."
        example "A fixture expects `receipt/tier-mismatch` after its tier was put right."
        fix "Bring the fault back, or take the rule out of `expect`."
    EndlessRun: Error, Fixture, Format,
        situation None, observes [], spared [],
        must "The run ends within 200,000 events."
        what "The run passes 200,000 events and is cut off."
        why "The rest of the fixture has not been checked."
        example "Hundreds of rounds, each with hundreds of line wins."
        fix "Split the fixture."
}

pub fn unplayed_step(fixture: &Fixture, index: usize, cause: impl Display) -> Finding {
    let message = format!("\"{}\" was not played: {cause}.", fixture.script[index]);
    Finding::new(Rule::UnplayedStep, Place::new(0, format!("/script/{index}")), message)
}

pub fn endless_run(events: usize) -> Finding {
    Finding::new(Rule::EndlessRun, Place::new(0, "/rounds"), format!("The run was cut off after {events} events."))
}

/// `index` is the rule's place in the file's `expect`.
pub fn unmet_expectation(kind_of_file: &str, index: usize, rule: Rule) -> Finding {
    let message = format!("The {kind_of_file} expects `{rule}`, which did not fire.");
    Finding::new(Rule::UnmetExpectation, Place::new(0, format!("/expect/{index}")), message)
}
