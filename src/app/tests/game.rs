//! The Game view, and the run of an observed game beside its timeline.

use std::path::Path;

use egui_kittest::kittest::Queryable;

use super::Window;
use crate::app::message::View;

fn in_checkout(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).to_str().unwrap().to_owned()
}

fn game_view() -> Window {
    let mut window = Window::new();
    window.click("Game view");
    window
}

#[test]
fn what_is_missing_is_asked_for_before_any_browser_starts() {
    let mut window = game_view();
    window.click("Test the game");
    window.sees("type your game's address");
    window.fill("Address of the game", "localhost:1");
    window.click("Test the game");
    window.sees("Give the maths folder");
    window.click("Drafted from a HAR file");
    window.click("Test the game");
    window.sees("name one under Rounds");
}

#[test]
fn an_observed_run_shows_its_own_frames_and_its_ticket_is_saved_with_both() {
    let mut window = Window::new();
    window.open(Path::new(&in_checkout("tests/samples/v1/observed.trace.jsonl")));
    window.sees("The game at ");
    assert!(!window.has("Stage:"));
    window.click("Next finding");
    window.sees("Where it went wrong");
    window.sees("The undisturbed round");

    window.click("Save ticket");
    let ticket = window.app().notices.ticket.as_ref().unwrap().join("ticket.md");
    let text = std::fs::read_to_string(&ticket).unwrap();
    assert!(
        text.contains("2. Have the server refuse the bet.") && text.contains("](ticket-undisturbed.webp)"),
        "{text}"
    );
    for frame in ["ticket.webp", "ticket-undisturbed.webp"] {
        assert!(std::fs::read(ticket.with_file_name(frame)).unwrap().starts_with(b"RIFF"));
    }
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_tester_goes_from_an_address_to_a_ticket() {
    let mut window = game_view();
    window.fill("Address of the game", &in_checkout("js/dist/plain/index.html?bug=busy-after-refusal"));
    window.fill("Maths folder or file of rounds", &in_checkout("tests/samples/v2/stake-lines"));
    for fault in ["A skip", "A double press", "An early bet", "A late answer", "A lost answer", "A reload"] {
        window.click(fault);
    }
    window.click("Test the game");
    window.sees("Failed: 1 error");
    window.sees("A refused bet: outside/spin-dead");
    window.sees("The undisturbed round");
    window.harness.get_by_label("Copy as ticket").click();
    assert!(window.copied().contains("Spin was pressed 8 times after a refused bet"));
    window.click("Show the run");
    assert!(window.app().view == View::Scenarios && window.has("Where it went wrong"));

    let (folder, text) = (window.folder.path().to_owned(), window.text().to_owned());
    std::fs::write(folder.join("run.jsonl"), text).unwrap();
    window.open(&folder.join("run.jsonl"));
    window.click("Next finding");
    window.harness.get_by_label("Copy as ticket").click();
    assert!(!window.copied().contains("classic-fruits") && !window.has("Judged by: classic-fruits-3x3"));
}
