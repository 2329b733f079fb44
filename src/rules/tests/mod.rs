//! For every rule, a case in which it fires and a near miss in which it does not.

mod edits;
mod pick;
mod receipts;
mod shorthand;
mod traces;

use crate::model::Rule;

/// The `fixture/*` and `client/*` rules are tested where they are applied.
#[test]
fn every_rule_has_a_case_and_a_near_miss() {
    let tested: Vec<Rule> = receipts::cases()
        .iter()
        .map(|case| case.0)
        .chain(traces::CASES.iter().map(|case| case.0))
        .chain(pick::CASES.iter().map(|case| case.0))
        .collect();
    let untested: Vec<_> = Rule::ALL
        .iter()
        .filter(|rule| !matches!(rule.family(), "fixture" | "client") && !tested.contains(rule))
        .collect();
    assert_eq!(untested, [] as [&Rule; 0]);
}
