//! The Start view, the last session, and the Help menu.

use egui_kittest::kittest::Queryable;

use super::results::night;
use super::{WINDOW_SIZE, Window};
use crate::app::preferences::{Preferences, View};

#[test]
fn each_job_and_each_example_leads_somewhere() {
    let mut window = Window::of(WINDOW_SIZE, Preferences::default(), None);
    for (button, view) in [("Type an address", View::Game), ("Review", View::References), ("See the gate", View::Gate)]
    {
        window.click(button);
        assert_eq!(window.app().view, view);
        window.click("Start view");
    }
    let mut shown = std::collections::BTreeSet::new();
    for example in
        ["A jackpot,", "A game with a bug", "A wrong result", "Free spins and", "A Pick & Click", "A game's help"]
    {
        window.click_containing(example);
        assert!(window.app().view == View::Scenarios && shown.insert(window.app().library.index()), "{example}");
        window.click("Start view");
    }
}

#[test]
fn the_last_session_comes_back_and_its_folder_is_among_the_recent() {
    let mut first = Window::new();
    night(&mut first, false);
    first.click("✖ receipt/payout-sum");
    first.click("Watch it");
    first.click("Results view");

    let stored =
        serde_json::to_string(&Preferences { session: Some(first.app().session()), ..first.app().preferences.clone() })
            .unwrap();
    let mut window = Window::of(WINDOW_SIZE, serde_json::from_str(&stored).unwrap(), None);
    window.sees("1 passed, 4 failed");
    assert_eq!(window.app().library.current().file_name, "sum.json");
    window.click("Start view");
    window.click("Open night again");
    assert_eq!(window.app().view, View::Results);
}

#[test]
fn help_lists_the_keys_and_opens_each_guide() {
    let mut window = Window::new();
    window.click("Help");
    window.click("Keys in the menu");
    window.sees("Ctrl+T");
    window.click("Close");
    window.click("Help");
    window.click("Guide in the menu");
    for (page, heading) in [
        ("For producers", "A guide for producers"),
        ("Testing a build", "Test a game as it is"),
        ("For testers", "A guide for testers"),
    ] {
        window.click(page);
        window.harness.get_by_label(heading);
    }
}
