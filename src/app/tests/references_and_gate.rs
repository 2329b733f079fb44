//! The References and Gate views, as a producer uses them.

use std::fs;
use std::path::PathBuf;

use egui::{Key, Modifiers};

use super::Window;
use crate::testing::gif;

pub const ID: &str = "VIS-CF3-SEVEN-COUNT-01";

/// A new project, with a reference open under review.
pub fn in_review() -> (Window, PathBuf) {
    in_review_with(Window::new())
}

pub fn in_review_with(mut window: Window) -> (Window, PathBuf) {
    window.click("References view");
    window.click("New project…");
    window.click("Start it");
    window.fill("Your name", "Production");
    window.click(&format!("Review {ID}"));
    let folder = window.app().project.project().unwrap().folder.clone().unwrap();
    (window, folder)
}

pub fn attach(window: &mut Window, bytes: &[u8]) {
    let path = window.folder.path().join("take.gif");
    fs::write(&path, bytes).unwrap();
    window.paste("Path of a clip", path.to_str().unwrap());
    window.press(Modifiers::NONE, Key::Enter);
}

#[test]
fn space_and_the_arrows_work_a_clip() {
    let (mut window, _) = in_review();
    attach(&mut window, &gif(&[0, 40, 80, 120, 160, 200]));
    while !window.has("Frame 3 of 6") {
        window.click("Next frame");
    }
    window.press(Modifiers::NONE, Key::ArrowRight);
    window.sees("Frame 4 of 6");
    window.press(Modifiers::NONE, Key::ArrowLeft);
    window.sees("Frame 3 of 6");
    window.press(Modifiers::NONE, Key::Space);
    assert!((0..60).any(|_| {
        window.harness.step();
        !window.has("Frame 3 of 6")
    }));
}

#[test]
fn past_the_end_of_a_shorter_version_the_arrows_step_through_the_longer_one() {
    let (mut window, _) = in_review();
    attach(&mut window, &gif(&[0, 40, 80, 120, 160, 200]));
    while !window.has("Frame 5 of 6") {
        window.click("Next frame");
    }
    window.fill("Your note", "Here");
    window.click("Pin it to the playhead");
    window.click("Add the note");
    attach(&mut window, &gif(&[0, 40]));
    window.click_containing("Go to ");
    window.press(Modifiers::NONE, Key::ArrowRight);
    window.sees("Frame 6 of 6");
}

#[test]
fn a_clip_is_attached_commented_on_approved_and_all_there_in_a_new_window() {
    let (mut window, folder) = in_review();
    attach(&mut window, &gif(&[0, 40, 80, 120, 160, 200]));
    window.sees("In review");
    window.sees("✔ It lasts 0.6 s");
    window.click("Pin it to the playhead");
    while !window.has("Frame 3 of 6") {
        window.click("Next frame");
    }
    window.fill("Your note", "Brighter here");
    window.click("Add the note");
    window.click("Approve");
    window.enter("Owner of the reference", "Art");

    let mut other = Window::new();
    other.open(&folder);
    other.click("References view");
    other.sees("1 of 6 approved");
    other.sees("Owner: Art");
    other.click(&format!("Review {ID}"));
    other.sees("At 0.2 s: Brighter here");
    other.click("Go to 0.2 s");
    other.sees("Frame 3 of 6");

    let clip = fs::read_dir(folder.join("clips").join(ID)).unwrap().next().unwrap().unwrap().path();
    fs::write(clip, gif(&[9, 99])).unwrap();
    other.waits_for("is void");
}

#[test]
fn a_still_stays_unapproved_a_broken_file_is_refused_and_earlier_versions_are_kept() {
    let (mut window, _) = in_review();
    attach(&mut window, &gif(&[7]));
    window.sees("is a still image");
    window.click("Approve");
    window.sees("In review");
    attach(&mut window, &gif(&[1, 2, 3])[..60]);
    window.sees("Not saved: take.gif: the picture is damaged");
    attach(&mut window, &gif(&[1, 2]));
    window.sees("⚠ It lasts 0.2 s");
    window.click("Show version 1");
    window.sees("Frame 1 of 1");
}

#[test]
fn nothing_is_signed_without_a_name_and_the_note_is_kept() {
    let (mut window, folder) = in_review();
    window.fill("Your name", "");
    window.fill("Your note", "Brighter");
    window.click("Add the note");
    window.sees("type your name first");
    assert!(!folder.join("reviews").exists());
    window.fill("Your name", "QA");
    window.click("Add the note");
    window.sees("· placeholder");
}

#[test]
fn a_reference_is_added_with_no_json() {
    let (mut window, _) = in_review();
    window.click_containing("All references");
    window.click("Add a reference…");
    window.fill("Id of the reference", "VIS-NEW-01");
    window.fill("Purpose of the reference", "Fanfare");
    window.click("Add it");
    window.sees("0 of 7 approved");
}

#[test]
fn each_placeholder_links_to_a_round_and_each_open_item_to_its_cause() {
    let mut window = Window::new();
    window.click("References view");
    window.click("See VIS-CF3-SUPER-LINES-01 in a round");
    window.sees("Nine SEVENs: Super");
    window.click("Gate view");
    window.sees("✖ Not ready to sign off");
    window.sees("0 of the gate's 3 conditions hold");
    window.sees("Nothing from the real client counts yet");
    window.click("Skip during the count, Fixture: passed");
    assert!(window.text().contains("pressSkip"));
    window.click("Gate view");
    window.click(&format!("Review {ID}"));
    window.sees("Count the SEVENs");
}

#[test]
fn the_report_is_exported_from_the_window() {
    let mut window = Window::new();
    window.click("Gate view");
    window.click("Export the report as HTML…");
    window.click("Save here");
    let page = fs::read_to_string(window.folder.path().join("gate-report.html")).unwrap();
    assert_eq!(page.matches("data:image/png").count(), 6);
}

#[test]
fn what_was_typed_outlives_a_look_at_the_gallery() {
    let (mut window, _) = in_review();
    window.fill("Your note", "Half a thought");
    window.fill("Owner of the reference", "Art");
    window.click_containing("All references");
    window.sees("Owner: Art");
    window.click(&format!("Review {ID}"));
    window.click("Add the note");
    assert_eq!(window.app().project.project().unwrap().references[2].reviews[0].words(), "Half a thought");
}
