//! A night's recordings, from the table to a ticket and a waiver.

use std::fs;
use std::path::PathBuf;

use egui_kittest::kittest::Queryable;

use super::{RECEIPT, TRACE, Window};
use crate::document::Document;
use crate::files::{PROJECT_FILE, built_in_game};
use crate::model::Rule;

const STALE_WAIVERS: &str = r#"{"kind": "project", "version": 1, "waivers": [
  {"rule": "receipt/payout-sum", "path": ".", "reason": "Rounding, ticket 12", "expires": "2020-01-31"},
  {"rule": "spin/stuck", "path": "old/*.jsonl", "reason": "The old build", "expires": "2999-01-01"}
]}"#;

pub fn night(window: &mut Window, has_waivers: bool) -> PathBuf {
    let folder = window.folder.path().join("night");
    fs::create_dir(&folder).unwrap();
    let mut files: Vec<(String, String)> =
        (1..=3).map(|number| (format!("run-{number}.jsonl"), TRACE.to_owned())).collect();
    files.extend(
        [
            ("good.json", RECEIPT.to_owned()),
            ("sum.json", RECEIPT.replace("11000", "7")),
            ("cut.jsonl", TRACE[..40].to_owned()),
        ]
        .map(|(name, text)| (name.to_owned(), text)),
    );
    files.extend(has_waivers.then(|| (PROJECT_FILE.to_owned(), STALE_WAIVERS.to_owned())));
    for (name, text) in files {
        fs::write(folder.join(name), text).unwrap();
    }
    window.drop_files(std::slice::from_ref(&folder));
    folder
}

#[test]
fn findings_are_grouped_filtered_and_unfolded() {
    let mut window = Window::new();
    night(&mut window, false);
    window.sees("1 passed, 4 failed and 1 cannot be read");
    window.sees("⊘ Cannot be read");
    assert!(!window.has("run-3.jsonl"));
    window.click("All of spin/enabled-early");
    window.sees("3 of 3");

    window.fill("Filter the findings", "EARLY run-2");
    window.sees("1 of 1");
    assert!(!window.has("receipt/payout-sum") && !window.has("run-1.jsonl"));
    window.fill("Filter the findings", "");
    window.click("The game's faults");
    assert!(window.has("receipt/payout-sum") && !window.has("spin/enabled-early"));

    window.click("✖ receipt/payout-sum");
    window.click("Watch it");
    let app = window.app();
    assert_eq!(app.scenarios.viewer.pointed(app.library.document()).unwrap().finding.rule, Rule::PayoutSum);
}

#[test]
fn one_click_saves_the_text_the_picture_and_the_round() {
    let mut window = Window::new();
    night(&mut window, false);
    window.click("✖ spin/enabled-early");
    window.click("Save ticket");
    window.sees("The ticket, its picture and its round are in");

    let bundle = window.folder.path().join("tickets/spin-enabled-early-in-run-1");
    let text = fs::read_to_string(bundle.join("ticket.md")).unwrap();
    assert!(text.contains("findings of this rule, in "), "{text}");
    assert!(text.contains("](finding.png)") && text.contains("`round.jsonl`"), "{text}");
    assert!(fs::read(bundle.join("finding.png")).unwrap().starts_with(b"\x89PNG"));
    let round = Document::open(&built_in_game(), &bundle.join("round.jsonl"), &Default::default()).unwrap();
    assert!(crate::testing::rules(&round.judged().verdict).contains(&Rule::EnabledEarly));

    window.click("Save ticket");
    assert!(bundle.with_file_name("spin-enabled-early-in-run-1-2").join("ticket.md").is_file());
}

#[test]
fn a_rule_is_waived_for_the_folder_and_the_waiver_is_edited_and_removed() {
    let mut window = Window::new();
    let project = night(&mut window, false).join(PROJECT_FILE);
    window.click("✖ spin/enabled-early");
    window.click("Waive…");
    assert!(window.harness.get_by_label("Reason for the waiver").rect().width() > 400.0);
    window.fill("Reason for the waiver", "Ticket 7");
    window.click("Waive it");
    window.sees("spin/enabled-early, waived");

    window.click("Waivers tab");
    window.sees("Matches 3 findings");
    window.click("Edit the waiver of spin/enabled-early");
    window.fill("Files of the waiver", "run-1.jsonl");
    window.click("Save the waiver");
    window.sees("Matches 1 finding");
    window.click("Edit the waiver of spin/enabled-early");
    window.click("Remove the waiver");
    window.sees("There is no waiver");
    assert!(!fs::read_to_string(project).unwrap().contains("Ticket 7"));
}

#[test]
fn waivers_that_have_expired_or_match_nothing_are_marked() {
    let mut window = Window::new();
    night(&mut window, true);
    window.sees("✖ receipt/payout-sum");
    window.click("Waivers tab");
    window.sees("✖ Expired on 2020-01-31");
    assert_eq!(window.harness.query_all_by_label("⚠ Matches nothing").count(), 1);
}

#[test]
fn a_waiver_that_is_half_typed_outlives_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let drafts = home.path().join("drafts");
    let mut window = Window::with_drafts(Some(&drafts));
    night(&mut window, false);
    window.click("✖ spin/enabled-early");
    window.click("Waive…");
    window.fill("Reason for the waiver", "Half a thought");
    let mut window = window.killed_after("Half a thought", &drafts);
    window.click("Waive it");
    window.sees("spin/enabled-early, waived");
}

#[test]
fn a_search_that_takes_several_frames_finds_the_last_file_too() {
    let mut window = Window::new();
    let night = window.folder.path().join("night");
    fs::create_dir(&night).unwrap();
    let mut receipt: serde_json::Value = serde_json::from_str(super::RECEIPT).unwrap();
    receipt["payout"] = 7.into();
    for file in 0..12 {
        receipt["roundId"] = format!("id{file}x").into();
        fs::write(night.join(format!("{file:02}.jsonl")), format!("{receipt}\n").repeat(200)).unwrap();
    }
    window.open(&night);
    window.fill("Filter the findings", "the is but and add up id11x");
    window.harness.run_steps(5);
    window.sees("11.jsonl, round 1");
    assert!(!window.has("00.jsonl"));
}
