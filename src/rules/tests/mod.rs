//! For every rule, a case in which it fires and a near miss in which it does not.

mod edits;
mod info;
mod pick;
mod receipts;
mod shorthand;
mod traces;

use crate::model::Rule;

/// The `fixture/*` and `client/*` rules, and those on decks, are tested where they are applied.
#[test]
fn every_rule_has_a_case_and_a_near_miss() {
    let tested: Vec<Rule> = receipts::cases()
        .iter()
        .map(|case| case.0)
        .chain(traces::CASES.iter().map(|case| case.0))
        .chain(pick::CASES.iter().chain(info::CASES).map(|case| case.0))
        .collect();
    let untested: Vec<_> = Rule::ALL
        .iter()
        .filter(|rule| {
            !matches!(rule.family(), "fixture" | "client")
                && rule.about().party != crate::model::Party::Help
                && !tested.contains(rule)
        })
        .collect();
    assert_eq!(untested, [] as [&Rule; 0]);
}
