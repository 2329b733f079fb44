//! Versions, marks, replies, and the gate's next steps.

use std::fs;
use std::path::Path;

use egui_kittest::kittest::{NodeT, Queryable};

use super::Window;
use super::references_and_gate::{ID, attach, in_review, in_review_with};
use crate::app::message::{Msg, ProjectMsg};
use crate::model::{Review, ReviewAction, Time};
use crate::testing::gif;

fn reviews(window: &Window) -> Vec<Review> {
    let project = window.app().project.project().unwrap();
    project.references.iter().find(|status| status.reference.id == ID).unwrap().reviews.clone()
}

/// A request with a mark on the third frame, a reply to it, and a second version.
pub fn with_second_version(window: &mut Window) {
    attach(window, &gif(&[0, 40, 80, 120, 160, 200]));
    while !window.has("Frame 3 of 6") {
        window.click("Next frame");
    }
    let picture = window.harness.get_by_label("Picture of version 1").rect();
    window.drag(picture.center(), picture.center() + egui::vec2(60.0, 40.0));
    window.fill("Your note", "Too dark");
    window.click("Request changes");
    window.click("Reply to Too dark");
    window.harness.event(egui::Event::Text("Brighter now".to_owned()));
    window.press(egui::Modifiers::NONE, egui::Key::Enter);
    attach(window, &gif(&[90, 120, 150, 180, 210, 240]));
}

#[test]
fn a_request_keeps_its_pin_and_mark_and_is_answered_by_a_second_version_beside_the_first() {
    let (mut window, _) = in_review();
    with_second_version(&mut window);
    let request = &reviews(&window)[1];
    assert!(matches!(request.act, ReviewAction::RequestChanges(_)) && request.moment() == Some(Time::ms(200)));
    assert_eq!(
        request.remark().unwrap().mark.unwrap().0[..2].iter().map(|edge| edge.abs_diff(500) < 5).collect::<Vec<_>>(),
        [true; 2]
    );

    for label in [
        "Picture of version 1",
        "Picture of version 2",
        "Asked for changes at 0.2 s: Too dark",
        "Brighter now",
        "⚠ 1 note not resolved",
    ] {
        window.sees(label);
    }
    window.click("See the mark at 0.2 s");
    window.click("Resolve Too dark");
    window.sees("✔ Resolved");
    window.click("Approve");
    window.sees("✔ Approved");
    window.click("Reopen Too dark");
    window.sees("⚠ 1 note not resolved");
}

#[test]
fn version_1_of_a_request_with_a_mark_and_its_reply_still_opens() {
    let sample = include_str!("../../../tests/samples/v1/thread.reviews.jsonl");
    let thread: Vec<Review> = sample.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(thread[0].remark().unwrap().mark.unwrap().0, [100, 200, 300, 400]);
    assert_eq!(thread[0].moment(), Some(Time::ms(100)));
    assert!(thread[1].is_reply(&thread) && thread[0].is_resolved(&thread));
}

#[test]
fn nothing_can_be_approved_while_a_new_clip_is_being_attached() {
    let (mut window, _) = in_review();
    attach(&mut window, &gif(&[0, 40, 80]));
    let path = window.folder.path().join("second.gif");
    fs::write(&path, gif(&[5, 50, 99])).unwrap();

    let app = window.harness.state_mut();
    app.update(Msg::Project(ProjectMsg::Attach(path)));
    app.update(Msg::Project(ProjectMsg::Review(ReviewAction::Approve { seen: 0 })));
    assert!(app.notices.is_refusal());
    window.settle();
    assert!(reviews(&window).iter().all(|review| matches!(review.act, ReviewAction::Attach(_))));
    assert!(!window.harness.get_by_label("Approve").accesskit_node().is_disabled());
}

#[test]
fn a_note_that_is_half_typed_outlives_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let drafts = home.path().join("drafts");
    let (mut window, folder) = in_review_with(Window::with_drafts(Some(&drafts)));
    window.fill("Your note", "Half a thought");
    window.harness.state_mut().preferences.project = Some(folder);
    assert_eq!(window.killed_after("Half a thought", &drafts).value("Your note"), "Half a thought");
}

#[test]
fn a_page_of_the_help_has_notes_of_its_own() {
    let (mut window, folder) = in_review();
    fs::create_dir(folder.join("help")).unwrap();
    for name in ["deck.json", "en.json", "requirements.json"] {
        fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/decks/texas-hedgeem").join(name),
            folder.join("help").join(name),
        )
        .unwrap();
    }
    window.click_containing("All references");
    window.click("Refresh");
    window.click("Review the help pages of texas-hedgeem");
    window.fill("Your note", "The logo is old");
    window.click("Add the note");
    window.sees("Resolve The logo is old");
    window.harness.state_mut().scenarios.viewer.page = Some(('i', 2));
    window.settle();
    window.sees("This page has no notes.");
    window.click("References view");
    window.sees("1 note not resolved");
}

#[test]
fn the_gate_says_who_has_to_do_what() {
    let (mut window, _) = in_review();
    window.enter("Owner of the reference", "The studio's animator");
    window.click("Gate view");
    for label in [
        "The studio's animator",
        "Server developers",
        "Put a real result from the server",
        "Add reelcheck's log calls to the game",
        "Testers",
        "Record the real game going through",
    ] {
        window.sees(label);
    }
    window.click("References view");
    attach(&mut window, &gif(&[0, 40, 80]));
    window.click("Gate view");
    assert!(!window.has("The studio's animator"));
    window.sees("The producer");
    window.sees("and approve it or ask for changes");
}
