//! Editing rounds and scripts, finding one's way in a long trace, and making tickets.

use std::fs;

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::{RECEIPT, TRACE, Window};
use crate::app::document_viewer::Move;
use crate::app::message::Msg;
use crate::model::{Rule, Time};
use crate::testing::{LOSS, receipt, rules, verdict};

#[test]
fn in_five_clicks_a_grand_that_says_major_is_saved_as_an_expected_failure() {
    let mut window = Window::new();
    for label in ["Eight SEVENs: Grand", "Tier major", "Expect these findings", "Save edits", "Save here"] {
        window.click(label);
    }
    let saved = fs::read_to_string(window.folder.path().join("2-grand.json")).unwrap();
    assert!(saved.contains("\"count\": 8") && saved.contains("\"tier\": \"major\""));
    assert!(verdict(&saved).passed() && rules(&verdict(&saved)).contains(&Rule::TierMismatch));
}

#[test]
fn in_four_steps_a_stale_completion_enables_spin_and_its_ticket_is_copied() {
    let mut window = Window::new();
    window.fill("Search the library", "stale-enable");
    window.click("Stale completion enables Spin");
    window.harness.get_by_label("Copy as ticket").click();
    let ticket = window.copied();
    insta::with_settings!({snapshot_path => "../../../tests/snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("ticket", ticket.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
    });
    window.click("Next finding");
    window.sees("Stage: anticipation, placeholder VIS-CF3-ANTICIPATION-01, Spin enabled");
}

/// Losses, with Spin enabled too soon in one of them.
pub fn long_trace(rounds: usize, faulty: usize) -> String {
    let (receipt, cells) = (receipt(LOSS), serde_json::json!(crate::files::built_in_game().cells()));
    let symbols: Vec<_> =
        receipt["reels"].as_array().unwrap().iter().flat_map(|reel| reel.as_array().unwrap().clone()).collect();
    let (receipt, land) =
        (receipt.to_string(), format!(r#""cellsLand","cells":{cells},"symbols":{}"#, serde_json::json!(symbols)));
    let round = |round: usize| {
        let receipt = receipt.replace("99900", &(9_000_000 - 100 * round).to_string());
        let receipt = format!(r#""receipt","receipt":{}"#, receipt.replace("r-1", &format!("r-{round}")));
        let mut events = [
            r#""pressSpin""#,
            r#""wager""#,
            r#""spinButton","enabled":false"#,
            &receipt,
            &land,
            r#""spinButton","enabled":true"#,
        ];
        if round == faulty {
            events.swap(4, 5);
        }
        let line = |(step, event): (usize, _)| format!("{{\"t\":{},\"type\":{event}}}\n", round * 1000 + step * 50);
        (0..).zip(events).map(line).collect::<String>()
    };
    (1..=rounds).map(round).collect()
}

#[test]
fn in_three_steps_the_only_finding_of_ten_thousand_rounds_is_reached() {
    let mut window = Window::new();
    let path = window.file("night.jsonl", &long_trace(10_000, 7_654));
    window.open(&path);
    window.click("Next finding");
    let viewer = &window.app().scenarios.viewer;
    assert_eq!((viewer.round, viewer.playhead), (7_653, Time::ms(7_654_200)));
    window.sees("Finding spin/enabled-early: Spin came on at 7654.2 s, while round r-7654");

    window.click("Rounds tab");
    window.sees("10000 rounds, 1 with findings");
    window.sees("r-7653");
    window.click("Extract round");
    window.click("Save here");
    let cut = fs::read_to_string(window.folder.path().join("night-round-7654.jsonl")).unwrap();
    assert_eq!((rules(&verdict(&cut)), cut.lines().count()), (vec![Rule::EnabledEarly], 8));
}

#[test]
fn loading_shows_its_progress_and_can_be_stopped() {
    let mut window = Window::new();
    let (before, path) = (window.text().to_owned(), window.file("night.jsonl", &long_trace(40_000, 0)));
    window.harness.state_mut().update(Msg::Open(vec![path]));
    window.harness.run_steps(2);
    window.click("Stop opening");
    assert_eq!((window.text(), window.has("night.jsonl")), (before.as_str(), false));
}

#[test]
fn the_form_and_the_json_stay_in_step_and_half_typed_json_loses_nothing() {
    let mut window = Window::new();
    window.open(&window.file("round.json", RECEIPT));
    window.enter("Jackpot count", "8");
    window.click("JSON tab");
    let edited = RECEIPT.replace("\"count\": 7", "\"count\": 8");
    assert_eq!(window.harness.get_by_label("JSON text").value(), Some(edited.clone()));

    let half = edited.replace("\"bet\": 100,", "\"bet\": 2");
    window.paste("JSON text", &half);
    window.sees("round.json:4:11: not JSON: expected comma. Showing the last text that could be read.");
    assert_eq!((window.text(), window.rules()[0]), (half.as_str(), Rule::CountMismatch));
    window.paste("JSON text", &RECEIPT.replace("\"bet\": 100", "\"bet\": 200"));
    window.click("Receipt tab");
    assert_eq!(window.harness.get_by_label("Round bet").value().as_deref(), Some("€2.00"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.text(), edited);
}

#[test]
fn an_edit_shows_its_finding_with_no_further_input() {
    let mut window = Window::new();
    assert!(!window.has("Finding receipt/tier-mismatch"));
    window.harness.get_by_label("Tier grand").click_accesskit();
    window.settle();
    window.sees("Finding receipt/tier-mismatch");
}

#[test]
fn any_field_can_be_made_wrong_null_or_absent() {
    let mut window = Window::new();
    let mut applied = |field: &str, action: &str, text: &str| {
        window.click(&format!("Options for {field}"));
        window.click(action);
        window.press(Modifiers::NONE, Key::Escape);
        let (found, is_there) = (window.rules(), window.text().contains(text));
        window.press(Modifiers::COMMAND, Key::Z);
        (found.first().copied(), is_there)
    };
    assert_eq!(applied("payout", "Make it the wrong type", "\"payout\": \"11000\""), (Some(Rule::InvalidValue), true));
    assert_eq!(applied("jackpot.tier", "Make it null", "\"tier\": null"), (Some(Rule::MissingField), true));
    assert_eq!(applied("reels", "Remove it", "\"reels\""), (Some(Rule::MissingField), false));
    assert_eq!(applied("lineWins[0]", "Remove it", "lineId"), (Some(Rule::LineMissing), false));
    assert_eq!(applied("lineWins", "Add line 2", "\"lineId\": 2"), (Some(Rule::LineMismatch), true));
    assert_eq!(applied("reveal", "By cell", "[[[0,0]],[[0,1]],"), (None, true));
    assert_eq!(applied("reveal", "Reveal [0,0], group 1", "[2,2]],[[0,0]]]"), (None, true));
    window.click("Options for lineWins[0]");
    window.enter("symbol of this line win", "\"BELL\"");
    assert_eq!(window.rules(), [Rule::LineMismatch]);
}

#[test]
fn a_receipt_is_broken_corrected_and_followed_by_another_round() {
    let mut window = Window::new();
    for label in ["Break it", "receipt/cells-mismatch", "Rounds", "Add a correction", "Rounds", "Add a round"] {
        window.click(label);
    }
    let rounds = window.app().library.document().judged().verdict.rounds;
    assert_eq!((window.rules(), rounds), (vec![Rule::CellsMismatch], 2));
    assert_eq!(window.harness.get_by_label("Round balance").value().as_deref(), Some("€1218.00"));
}

#[test]
fn the_generator_makes_a_fixture_by_outcome_and_fault() {
    let mut window = Window::new();
    window.press(Modifiers::COMMAND, Key::G);
    for label in ["Outcome to use", "grand", "Fault to use", "receipt/payout-sum", "Generate"] {
        window.click(label);
    }
    assert!(window.text().contains("\"tier\":\"grand\"") && window.rules() == [Rule::PayoutSum]);
    for label in ["File", "Discard edits… in the menu", "Discard them"] {
        window.click(label);
    }
    assert!(!window.has("Generated from seed"));
}

#[test]
fn steps_are_added_dragged_and_removed_on_the_timeline() {
    let mut window = Window::new();
    window.pause_at(0);
    window.harness.get_by_label("Timeline").click_secondary();
    window.settle();
    window.click("Add here: Skip");
    assert!(window.text().contains(r#""do": "pressSkip", "round": 1, "into": "line""#), "{}", window.text());

    let handle = window.harness.get_by_label("Handle of step 1").rect().center();
    window.drag(handle, handle - vec2(130.0, 0.0));
    let text = window.text();
    assert!(text.contains(r#""into": "anticipation""#) && !text.contains("\"line\""), "{text}");
    window.click("Handle of step 1");
    window.press(Modifiers::NONE, Key::Delete);
    assert!(window.text().contains("\"script\": []"));
}

#[test]
fn a_range_is_measured_and_looped_and_an_event_shows_its_line() {
    let mut window = Window::new();
    window.open(&window.file("trace.jsonl", TRACE));
    let timeline = window.harness.get_by_label("Timeline").rect();
    let at = |ms: f32| {
        egui::pos2(timeline.left() + 10.0 + (timeline.width() - 20.0) * ms / 14_000.0, timeline.bottom() - 3.0)
    };
    window.drag(at(9_880.0), at(10_520.0));
    window.sees("Measured 600 ms, from 9.9 s to 10.5 s");
    window.click("Loop");
    window.harness.run_steps(150);
    assert!((Time::ms(9_900)..Time::ms(10_500)).contains(&window.app().scenarios.viewer.playhead));

    window.pause_at(9_250);
    window.click("Next event");
    window.sees(r#"13: {"t":9300,"type":"pressSkip"}"#);
    window.press(Modifiers::NONE, Key::I);
    let visible = &window.app().scenarios.viewer.visible;
    assert_eq!(visible.end - visible.start, Time::ms(7_000));
}

#[test]
fn a_recorded_round_is_compared_with_the_reference() {
    let mut window = Window::new();
    let without_line: String =
        TRACE.lines().filter(|line| !line.contains("\"phase\":\"line\"")).map(|line| format!("{line}\n")).collect();
    window.open(&window.file("trace.jsonl", &without_line));
    window.pause_at(100);
    window.click("Compare tab");
    window.sees("≠ The recording opens the major popup for 5000, where the reference shows line 1 for 6000.");
    window.harness.state_mut().update(Msg::Move(Move::Round(1)));
    window.settle();
    window.sees("They differ only in timing");
}

#[test]
fn a_waived_finding_stays_visible_and_passes() {
    let mut window = Window::new();
    window.open(&window.file("a [1].jsonl", TRACE));
    window.click("Waive…");
    window.fill("Reason for the waiver", "GAME-7");
    window.click("Waive it");
    window.sees("Passed, with waived findings");
    window.sees("Finding spin/enabled-early");
    let project = fs::read_to_string(window.folder.path().join("reelcheck.project.json")).unwrap();
    assert!(project.contains("\"reason\": \"GAME-7\""));
}

#[test]
fn the_moment_on_screen_is_exported() {
    let mut window = Window::new();
    window.pause_at(2_000);
    window.press(Modifiers::COMMAND, Key::E);
    window.click("Save here");
    window.sees("Exported");
    assert!(fs::read(window.folder.path().join("1-major.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_keyboard_alone_skips_and_reaches_the_receipt() {
    let mut window = Window::new();
    window.pause_at(1_450);
    window.press(Modifiers::NONE, Key::Num2);
    assert!(window.text().contains("pressSkip"));
    let mut tab_to = |label: &str| {
        let is_reached = (0..120).any(|_| {
            window.harness.key_press(Key::Tab);
            window.harness.run_steps(2);
            window.harness.get_by_label(label).is_focused()
        });
        assert!(is_reached, "{label}");
        window.press(Modifiers::NONE, Key::Enter);
    };
    tab_to("Cell [2,0]: LEMON");
    tab_to("BELL");
    assert!(window.text().contains(r#"["BELL", "SEVEN", "BELL"]"#));
}
