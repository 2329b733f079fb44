//! Places in which the window could say more than it knows.

use std::fs;
use std::path::Path;

use egui::{Key, Modifiers};

use super::{RECEIPT, TRACE, Window};
use crate::app::document_viewer::Move;
use crate::app::lanes::Lane;
use crate::app::message::{Edit, Msg};
use crate::app::theme::VerdictMark;
use crate::files::splice::Change;
use crate::files::{EMPTY_PROJECT, PROJECT_FILE};
use crate::model::{Place, Rule, Severity, Time};

fn sample(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

#[test]
fn a_game_file_that_is_opened_leaves_an_open_project_as_it_was_judged() {
    let (mut window, elsewhere) = (Window::new(), tempfile::tempdir().unwrap());
    window.file(PROJECT_FILE, EMPTY_PROJECT);
    window.open(&window.file("round.json", RECEIPT));
    let game = elsewhere.path().join("game.json");
    fs::copy(sample("v1/five-by-three.game.json"), &game).unwrap();
    window.open(&game);
    window.sees("Files that are in no project are now judged by");
    window.sees("Judged by: classic-fruits-3x3");
    window.sees("✔ Passed");
}

#[test]
fn a_search_names_the_game_that_it_plays() {
    let mut window = Window::new();
    window.click("Explore view");
    window.click("Tumbles");
    window.sees("classic-fruits-3x3 has no such rounds, so it plays orchard-falls-6x5.");
    window.fill("Most faults", "0");
    window.click("Start exploring");
    window.click("The built-in scenarios");
    window.sees("on orchard-falls-6x5");
    window.sees("Judged by: orchard-falls-6x5");
}

#[test]
fn a_round_that_was_not_judged_is_not_shown_as_passed() {
    let mut window = Window::new();
    window.open(&sample("../../fixtures/games/stake-lines.json"));
    let book = fs::read_to_string(sample("books.jsonl")).unwrap();
    let mut unknown: serde_json::Value = serde_json::from_str(&book).unwrap();
    (unknown["id"], unknown["events"][2]["type"]) = (999.into(), "pickBonus".into());
    window.open(&window.file("mixed.jsonl", &format!("{book}{unknown}\n")));
    window.sees("○ Not all rounds were judged");
    window.click("Next round");
    window.sees("○ This round was not judged");
    assert!(!window.has("✔"));
}

#[test]
fn a_mapping_has_a_tick_only_while_it_works() {
    let mut window = Window::new();
    let outcome = |window: &Window| window.app().library.current().summary.outcome;
    let mapping = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/mappings/decimal-rows.json");
    window.open(&window.file("mapping.json", &fs::read_to_string(mapping).unwrap()));
    assert_eq!(outcome(&window), VerdictMark::NotJudged);

    let game = window.app().games.latest.clone();
    let receipt = crate::files::read_ours(&game, &crate::files::Json::parse(RECEIPT).unwrap());
    window.open(&window.file("theirs.json", &crate::files::wire_line(&game, &receipt)));
    window.click("mapping.json");
    assert_eq!(outcome(&window), VerdictMark::Clean);

    let text = window.text().to_owned();
    for broken in [text.replace("\"data.", "\"gone."), text.replacen('{', "", 1)] {
        window.paste("JSON text", &broken);
        assert!(!outcome(&window).passes() && !window.has("✔"), "{broken}");
    }
}

#[test]
fn a_fixture_that_is_saved_from_a_built_in_one_is_named_after_its_file() {
    let mut window = Window::new();
    window.click("Remove jackpot");
    let saved = fs::read_to_string(window.save_as("no-jackpot_at-all.json")).unwrap();
    assert!(saved.contains("\"title\": \"No jackpot at all\"") && !saved.contains("\"about\""), "{saved}");

    window.click("Rename");
    window.enter("Title of the fixture", "Mine");
    window.press(Modifiers::NONE, Key::Escape);
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(window.app().library.current().label(), "Mine");
}

#[test]
fn the_next_finding_is_an_error_while_there_is_one_to_come() {
    let mut window = Window::new();
    let second = RECEIPT.replace("r-1", "r-2").replace("\"balance\": ", "\"balance\": 9");
    let third = RECEIPT.replace("r-1", "r-3").replace("11000", "7");
    window.open(&window.file("log.jsonl", &format!("{RECEIPT}{second}{third}")));
    let severity =
        |window: &Window| window.app().scenarios.viewer.pointed(window.app().library.document()).unwrap().severity;
    let findings = window.app().library.document().judged().verdict.findings.clone();
    assert_eq!(findings[0].severity, Severity::Warning);

    let mut seen = Vec::new();
    for _ in 0..findings.len() {
        window.press(Modifiers::NONE, Key::N);
        seen.push(severity(&window) == Severity::Warning);
    }
    assert!(!seen[0] && seen.is_sorted(), "{seen:?}");
}

#[test]
fn compare_counts_time_as_the_timeline_does() {
    let mut window = Window::new();
    let later = |line: &str| {
        let mut event: serde_json::Value = serde_json::from_str(line).unwrap();
        if event["type"] != "meta" {
            event["t"] = (event["t"].as_f64().unwrap() + 7_000.0).into();
        }
        format!("{event}\n")
    };
    window.open(&window.file("trace.jsonl", &TRACE.lines().map(later).collect::<String>()));
    window.click("Compare tab");
    let wager = window.app().scenarios.viewer.trace.round_times(0).start;
    assert!(wager >= Time::ms(7_000));
    window.sees(&format!("The recorded round above the reference's, from {wager}"));
}

#[test]
fn a_lane_with_nothing_in_it_has_no_row() {
    let mut window = Window::new();
    window.click("Ordinary loss");
    let lanes = &window.app().scenarios.viewer.lanes;
    assert_eq!((lanes.rows(Lane::Phases).len(), lanes.rows(Lane::Reels).len()), (0, 1));
}

#[test]
fn edits_are_judged_on_another_thread_in_the_order_that_they_were_made() {
    let mut window = Window::new();
    let (original, app) = (window.text().to_owned(), window.harness.state_mut());
    let set = |field: &str, value: &str| {
        Msg::Edit(Edit::Splice(vec![(Place::new(0, format!("/rounds/0/receipt/{field}")), Change::Set(value.into()))]))
    };
    for message in
        [set("payout", "1"), set("roundId", "\"mine\""), Msg::Move(Move::To(Time::ms(500))), set("payout", "2")]
    {
        app.update(message);
    }
    assert_eq!((&**app.library.document().text(), app.scenarios.viewer.playhead), (original.as_str(), Time::ms(500)));
    window.settle();
    assert!(window.text().contains("\"payout\": 2") && window.text().contains("\"mine\""));
    assert!(window.rules().contains(&Rule::PayoutSum));
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(window.text().contains("\"payout\": 1,"));
}

#[test]
fn one_record_of_a_long_file_is_edited_as_text() {
    let mut window = Window::new();
    let line = crate::files::Json::parse(RECEIPT).unwrap().compact();
    let log: String = (0..600).map(|round| line.replace("r-1", &format!("r-{round}")) + "\n").collect();
    window.open(&window.file("long.jsonl", &log));
    window.click("JSON tab");
    window.paste("JSON text", "{\"half\": ");
    assert_eq!((window.text(), window.value("JSON text").as_str()), (log.as_str(), "{\"half\": "));
    window.paste("JSON text", &line.replace("r-1", "mended"));
    assert_eq!(window.text(), log.replacen("r-0", "mended", 1));
}
