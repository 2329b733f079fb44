//! Files that change underneath the window, and work that outlives it.

use std::fs;

use egui::{Key, Modifiers};

use super::{RECEIPT, Window};
use crate::app::preferences::{Preferences, Tab};
use crate::files::resolved;
use crate::model::Rule;

#[test]
fn a_file_with_no_edits_follows_the_disk() {
    let mut window = Window::new();
    let path = window.file("round.json", RECEIPT);
    window.open(&path);
    fs::write(&path, RECEIPT.replace("11000", "1")).unwrap();
    window.waits_for("Finding receipt/payout-sum");
    assert!(!window.has("Save edits"));
    fs::remove_file(&path).unwrap();
    window.waits_for("round.json is gone from the disk");
    window.click("Save edits");
    assert_eq!(fs::read_to_string(&path).unwrap(), RECEIPT.replace("11000", "1"));
}

#[test]
fn a_clash_with_the_disk_overwrites_neither_side() {
    let mut window = Window::new();
    let (path, theirs) = (window.file("round.json", RECEIPT), RECEIPT.replace("r-1", "theirs"));
    window.open(&path);
    window.enter("Jackpot count", "8");
    let mine = window.text().to_owned();
    fs::write(&path, &theirs).unwrap();
    window.waits_for("This file changed on disk while you had unsaved edits");
    window.click("Save edits");
    window.sees("has changed on disk since it was opened");
    window.click("Cancel");
    assert_eq!((window.text(), fs::read_to_string(&path).unwrap()), (mine.as_str(), theirs.clone()));

    window.click("Load theirs");
    assert_eq!(window.text(), theirs);
    window.press(Modifiers::COMMAND, Key::Z);
    window.click("Save edits");
    assert_eq!(fs::read_to_string(&path).unwrap(), mine);
}

#[test]
fn a_folders_marks_are_live_and_searchable_by_rule() {
    let mut window = Window::new();
    let (_, second, third) =
        (window.file("a.json", RECEIPT), window.file("b.json", RECEIPT), window.file("c.json", RECEIPT));
    let folder = window.folder.path().to_owned();
    window.open(&folder);
    window.click("Scenarios view");
    window.fill("Search the library", "payout-sum json");
    assert!(!window.has("b.json"));
    fs::remove_file(third).unwrap();
    fs::write(second, RECEIPT.replace("11000", "1")).unwrap();
    window.waits_for("b.json");
    window.fill("Search the library", "json");
    window.file("d.json", RECEIPT);
    window.waits_for("d.json");
    assert!(!window.has("c.json"));
}

#[test]
fn unsaved_work_comes_back_after_a_crash_but_not_from_a_window_that_is_alive() {
    let (drafts, mut first) = {
        let drafts = tempfile::tempdir().unwrap();
        let window = Window::with_drafts(Some(drafts.path()));
        (drafts, window)
    };
    let path = first.file("round.json", RECEIPT);
    first.open(&path);
    first.enter("Jackpot count", "8");
    first.click("JSON tab");
    let half = first.text().replace("\"bet\": 100,", "\"bet\":");
    first.paste("JSON text", &half);
    assert!(!Window::with_drafts(Some(drafts.path())).has("round.json"));

    // The lock goes, as it does with the process, and nothing is tidied.
    first.harness.state_mut().draft_writer.take().unwrap().finish(true);
    let second = Window::with_drafts(Some(drafts.path()));
    second.sees("Recovered the unsaved edits of 1 file");
    assert_eq!((second.text(), second.rules()[0]), (half.as_str(), Rule::CountMismatch));
    assert_eq!(fs::read_to_string(path).unwrap(), RECEIPT);
}

#[test]
fn version_1_drafts_and_preferences_still_open() {
    let drafts = tempfile::tempdir().unwrap();
    fs::create_dir(drafts.path().join("old")).unwrap();
    fs::write(drafts.path().join("old/drafts.json"), include_str!("../../../tests/samples/v1/drafts.json")).unwrap();
    let window = Window::with_drafts(Some(drafts.path()));
    window.sees("Showing the last text that could be read");
    assert_eq!(window.text(), "{\"roundId\": \"r-1\", \"bet\": ");

    let preferences: Preferences =
        serde_json::from_str(include_str!("../../../tests/samples/v1/preferences.json")).unwrap();
    let (recent, folder) = (vec!["/qa/night.jsonl".into()], Some("/qa".into()));
    assert_eq!(preferences, Preferences { recent, folder, tab: Tab::Compare, ..Default::default() });

    let sample = include_str!("../../../tests/samples/v1/session.preferences.json");
    let with_session: Preferences = serde_json::from_str(sample).unwrap();
    assert_eq!(serde_json::to_string(&with_session).unwrap(), sample.trim());
}

#[test]
fn a_recent_file_is_opened_from_the_menu() {
    let mut window = Window::new();
    let path = resolved(&window.file("round.json", RECEIPT));
    window.open(&path);
    window.click("Ordinary loss");
    window.click("File");
    window.click_containing("Open recent");
    window.click(path.to_str().unwrap());
    assert_eq!(window.text(), RECEIPT);
}
