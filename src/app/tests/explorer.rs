//! The Explore view.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::app::message::View;
use crate::model::Rule;

fn explorer() -> Window {
    let mut window = Window::new();
    window.click("Explore view");
    window
}

#[test]
fn a_square_of_the_heat_map_opens_its_run() {
    let mut window = explorer();
    window.click("Start exploring");
    window.sees("Complete: every run with up to 1 fault was tried");
    window.sees("Skip in restore, all outcomes: never exercised");
    window.click("super");
    window.click_containing("Reconnect in jackpot, super");
    window.sees("Reconnect 0 ms into jackpot in round 1");
    assert!(window.text().contains(r#""tier":"super""#) && window.app().view == View::Scenarios);
}

#[test]
fn a_bug_is_found_and_its_smallest_run_opens_at_the_finding() {
    let mut window = explorer();
    window.click("Bug to switch on");
    window.harness.get_by_label("skip-jumps-to-total").scroll_to_me();
    window.settle();
    window.settle();
    window.click("skip-jumps-to-total");
    window.click("Start exploring");
    window.click("Show the run that breaks skip/evidence-omitted");
    let pointed = window.app().scenarios.viewer.pointed(window.app().library.document());
    assert_eq!(pointed.map(|found| found.finding.rule), Some(Rule::EvidenceOmitted));
}

#[test]
fn a_long_search_can_be_stopped_and_is_then_no_proof() {
    let mut window = explorer();
    window.enter("Most faults", "5");
    window.harness.get_by_label("Start exploring").click();
    window.harness.run_steps(3);
    window.sees("Progress of the search");
    // A search that is stopped before its first run has explored nothing, and says that.
    while window.has("0 faults, ") {
        window.harness.step();
    }
    window.click("Stop exploring");
    window.sees("NOT complete");
    window.sees("No error so far");
}

#[test]
fn keys_do_not_edit_the_document_that_is_out_of_sight() {
    let mut window = explorer();
    window.press(Modifiers::NONE, Key::Num4);
    assert!(!window.app().library.document().is_dirty());
}

#[cfg(unix)]
#[test]
fn a_typed_command_is_run_and_its_standard_error_is_shown() {
    let mut window = explorer();
    window.click("Your command, or your page");
    window.click("Start exploring");
    window.sees("type the command that starts your client");
    window.fill("Client command", "echo no $((6*7)) >&2; exit 1");
    window.click("Start exploring");
    window.sees("client/protocol");
    window.sees("no 42");
}
