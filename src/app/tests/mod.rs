//! Drives the window by its labels, as a tester or a screen reader would.

mod bonus;
mod deck;
mod disk;
mod editing_and_tickets;
mod explorer;
mod game;
mod live;
mod long_log;
mod mapping;
mod misleading;
mod own_game;
mod references_and_gate;
mod results;
mod reviewing;
mod start;
mod steps;
mod views;

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::document_viewer::Move;
use super::export::raster::Canvas;
use super::message::Msg;
use super::preferences::{Preferences, Tab, View};
use super::window::App;
use crate::check::judge_file;
use crate::files::built_in_game;
use crate::model::{Rule, Time};
use crate::testing::rules;

const WINDOW_SIZE: [u16; 2] = [1100, 700];
const RECEIPT: &str = include_str!("../../../tests/samples/v1/receipt.json");
const TRACE: &str = include_str!("../../../tests/samples/v1/trace.jsonl");

pub struct Window {
    pub harness: Harness<'static, App>,
    pub folder: tempfile::TempDir,
}

impl Window {
    pub fn new() -> Self {
        Self::with_drafts(None)
    }

    pub fn with_drafts(drafts: Option<&Path>) -> Self {
        Self::of(WINDOW_SIZE, Preferences::default(), drafts).on_scenarios()
    }

    /// As it starts with no path.
    pub fn of(size: [u16; 2], preferences: Preferences, drafts: Option<&Path>) -> Self {
        let canvas = Canvas::new(size.map(usize::from));
        let builder = Harness::builder().with_size(size.map(f32::from)).with_step_dt(0.01).renderer(canvas);
        let folder = tempfile::tempdir().unwrap();
        let tickets = Some(folder.path().join("tickets"));
        let preferences = Preferences { folder: Some(folder.path().to_owned()), tickets, ..preferences };
        let drafts = drafts.map(Path::to_owned);
        let harness = builder.build_eframe(|creation| {
            let mut app = App::new(&creation.egui_ctx, built_in_game(), preferences, drafts);
            app.restore_session();
            app
        });
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    pub fn on_scenarios(mut self) -> Self {
        self.harness.state_mut().view = View::Scenarios;
        self.settle();
        self
    }

    pub fn drop_files(&mut self, paths: &[PathBuf]) {
        for path in paths {
            self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.clone())));
        }
        self.settle();
    }

    pub fn value(&self, label: &str) -> String {
        self.harness.get_by_label(label).value().unwrap_or_default()
    }

    /// Scrolls to a widget that may be out of sight, and clicks it.
    pub fn reach(&mut self, label: &str) {
        self.harness.get_by_label(label).scroll_to_me();
        self.harness.run_steps(60);
        self.click(label);
    }

    /// The same window after it has been killed, once `typed` has reached its drafts.
    pub fn killed_after(self, typed: &str, drafts: &Path) -> Self {
        let has_it = |store: fs::DirEntry| {
            fs::read_to_string(store.path().join("drafts.json")).is_ok_and(|text| text.contains(typed))
        };
        for _ in 0..600 {
            if fs::read_dir(drafts).unwrap().flatten().any(has_it) {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        let Self { harness, folder } = self;
        let preferences =
            Preferences { session: Some(harness.state().session()), ..harness.state().preferences.clone() };
        let copy = drafts.with_file_name("after the kill").join("store");
        fs::create_dir_all(&copy).unwrap();
        let store = fs::read_dir(drafts).unwrap().next().unwrap().unwrap().path();
        fs::copy(store.join("drafts.json"), copy.join("drafts.json")).unwrap();
        drop(harness);
        Self { folder, ..Self::of(WINDOW_SIZE, preferences, copy.parent()) }
    }

    /// For news from the system's file watcher, which comes in its own time.
    #[track_caller]
    pub fn waits_for(&mut self, label: &str) {
        for _ in 0..600 {
            self.settle();
            if self.has(label) {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        self.sees(label);
    }

    /// What the queued input puts on the clipboard.
    pub fn copied(&mut self) -> String {
        self.harness.step();
        let commands = self.harness.output().platform_output.commands.clone();
        let text_of = |command| if let egui::OutputCommand::CopyText(text) = command { Some(text) } else { None };
        commands.into_iter().find_map(text_of).unwrap()
    }

    pub fn drag(&mut self, from: egui::Pos2, to: egui::Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for at in [from.lerp(to, 0.5), to] {
            self.harness.hover_at(at);
        }
        self.harness.drop_at(to);
        self.settle();
    }

    /// Replaces what a field holds, all at once.
    pub fn paste(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Paste(text.to_owned()));
        self.settle();
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        while self.app().jobs.is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.harness.step();
        }
        self.harness.run_steps(12);
        if self.app().jobs.is_busy() {
            self.settle();
        }
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    pub fn click_containing(&mut self, label: &str) {
        self.harness.get_by_label_contains(label).click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces what a field holds, a key at a time.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press(Modifiers::COMMAND, Key::A);
        self.harness.key_press(Key::Backspace);
        for key in text.chars() {
            self.harness.event(egui::Event::Text(key.to_string()));
        }
        self.settle();
    }

    pub fn enter(&mut self, label: &str, text: &str) {
        self.fill(label, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }

    pub fn open(&mut self, path: &Path) {
        self.enter("Path to open", &format!("\"{}\" ", path.display()));
    }

    pub fn save_as(&mut self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        self.press(Modifiers::COMMAND, Key::S);
        self.fill("Path to save to", path.to_str().unwrap());
        self.click("Save here");
        path
    }

    pub fn pause_at(&mut self, ms: i64) {
        self.harness.state_mut().update(Msg::Move(Move::To(Time::ms(ms))));
        self.settle();
    }

    #[track_caller]
    pub fn sees(&self, label: &str) {
        let notices = &self.app().notices;
        assert!(self.has(label), "no \"{label}\"; status: {}; errors: {:?}", notices.status, notices.errors);
    }

    pub fn has(&self, label: &str) -> bool {
        self.harness.query_all_by_label_contains(label).next().is_some()
    }

    pub fn text(&self) -> &str {
        self.app().library.document().text()
    }

    pub fn rules(&self) -> Vec<Rule> {
        rules(&self.app().library.document().judged().verdict)
    }
}

#[test]
fn it_opens_on_a_built_in_scenario_that_plays() {
    let mut window = Window::new();
    window.sees("✔ Passed");
    window.harness.run_steps(150);
    window.sees("Stage: anticipation, placeholder VIS-CF3-ANTICIPATION-01, Spin disabled");
    window.click("Play or pause");
    // `run` fails if the window goes on asking to be repainted.
    window.harness.run_steps(100);
    window.harness.remove_cursor();
    window.harness.run();
}

#[test]
fn each_of_the_six_placeholders_is_labelled() {
    let mut window = Window::new();
    window.click("Nine SEVENs: Super");
    for (ms, id) in [
        (2_000, "ANTICIPATION-01"),
        (3_500, "SEVEN-COUNT-01"),
        (7_500, "SUPER-LINES-01"),
        (9_000, "JACKPOT-TIER-01"),
        (11_000, "SUPER-TOTAL-01"),
    ] {
        window.pause_at(ms);
        window.sees(&format!("placeholder VIS-CF3-{id}"));
    }
    window.pause_at(7_500);
    window.sees("line 1, line 2, line 3, line 4, line 5");
    window.click("Six SEVENs, then a miss");
    window.pause_at(3_300);
    window.sees("placeholder VIS-CF3-ANTICIPATION-MISS-01");
}

#[test]
fn a_receipt_is_opened_edited_and_saved_with_only_the_edits() {
    let mut window = Window::new();
    let path = window.file("round.json", RECEIPT);
    window.open(&path);
    window.enter("Jackpot count", "8");
    window.sees("Finding receipt/count-mismatch");
    window.click("Cell [2,2]: BELL");
    window.click("SEVEN");
    window.click("Jackpot cell [2,2]");
    window.click("Tier grand");
    window.enter("Jackpot award", "250");
    window.enter("Round payout", "€310.00");
    assert_eq!(window.rules(), [Rule::LineMissing, Rule::LineMissing]);

    window.click("Save edits");
    let edits = [
        ("\"BELL\"", "\"SEVEN\""),
        ("\"count\": 7", "\"count\": 8"),
        ("[2,1]], \"tier\": \"major\", \"award\": 5000", "[2,1], [2,2]], \"tier\": \"grand\", \"award\": 25000"),
        ("11000", "31000"),
    ];
    let edited = edits.iter().fold(RECEIPT.to_owned(), |text, (from, to)| text.replace(from, to));
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    assert!(!window.has("Save edits"));
}

#[test]
fn a_broken_receipt_fails_closed_and_is_not_repaired() {
    let mut window = Window::new();
    let original = window.text().to_owned();
    window.click("Remove jackpot");
    window.sees("Finding receipt/missing-field");
    window.pause_at(2_000);
    window.sees("Stage: the failure screen, Spin disabled");
    let saved = window.save_as("broken.json");
    assert!(!fs::read_to_string(&saved).unwrap().contains("\"jackpot\""));
    let judged = judge_file(&built_in_game(), &saved, None, &Default::default(), &mut |_| ()).unwrap();
    assert_eq!(judged, window.app().library.document().judged().verdict);

    window.harness.get_all_by_role_and_label(egui::Role::Button, "Seventh SEVEN lands: Major").last().unwrap().click();
    window.settle();
    assert_eq!(window.text(), original);
}

#[test]
fn a_typed_value_is_one_step_of_undo() {
    let mut window = Window::new();
    let original = window.text().to_owned();
    window.enter("Round payout", "\"12345\"");
    assert_eq!(window.rules()[0], Rule::InvalidValue);
    window.enter("Round bet", "250");
    window.press(Modifiers::COMMAND, Key::Z);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.text(), original);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert!(window.text().contains("\"payout\": \"12345\""));
}

#[test]
fn presses_go_into_the_script_and_replay_from_the_saved_file() {
    let mut window = Window::new();
    window.pause_at(1_450);
    window.click("Skip");
    window.sees("Stage: the count");
    window.pause_at(3_500);
    window.click("Close popup");
    window.sees("Stage: the total");
    window.pause_at(3_600);
    window.click("Stale completion");
    window.click("Spin");
    window.click("Reconnect");
    window.sees("Stage: reconnecting, Spin disabled");
    window.click("Script tab");
    window.sees("Skip 200 ms into anticipation in round 1");
    window.sees("Reconnect 100 ms into total in round 1");
    window.sees("✔ Passed");

    let saved = fs::read_to_string(window.save_as("mine.json")).unwrap();
    let played = window.app().library.document().judged().played().unwrap().clone();
    assert_eq!(played.fixture.script.len(), 5);
    assert_eq!(crate::testing::document(&saved).judged().played(), Some(&played));
}

#[test]
fn a_press_on_a_bare_receipt_makes_a_fixture_and_leaves_the_receipt_alone() {
    let mut window = Window::new();
    let path = window.file("round.json", RECEIPT);
    window.open(&path);
    window.pause_at(1_450);
    window.click("Skip");
    assert!(window.text().contains("\"into\": \"anticipation\", \"ms\": 200"));
    window.save_as("fixture.json");
    assert_eq!(fs::read_to_string(path).unwrap(), RECEIPT);
}

#[test]
fn a_bug_is_switched_on_and_its_finding_moves_the_playhead_to_the_cells() {
    let mut window = Window::new();
    window.click("Bugs tab");
    window.click("count-before-last-stop");
    window.click_containing("Finding order/before-final-grid");
    assert_eq!(window.app().scenarios.viewer.playhead, Time::ms(1_250));
    window.sees("pointing at [2,0], [2,1] and [2,2]");
    window.pause_at(0);
    window.click("Mark of order/before-final-grid");
    assert_eq!(window.app().scenarios.viewer.playhead, Time::ms(1_250));
}

#[test]
fn a_finding_in_a_log_of_receipts_brings_up_its_receipt() {
    let mut window = Window::new();
    let path = window.file(
        "log.jsonl",
        &format!("{RECEIPT}{}", RECEIPT.replace("11000", "7").replace("r-1", "r-2").replace("EUR", "USD")),
    );
    window.open(&path);
    window.click("Events tab");
    window.click_containing("Finding receipt/payout-sum");
    assert_eq!(window.harness.get_by_label("Round payout").value().as_deref(), Some("$0.07"));
    window.click("Make consistent");
    assert_eq!((window.rules(), window.text().starts_with(RECEIPT)), (vec![], true));
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_folder_opens_on_its_failing_trace_which_shows_what_the_client_showed() {
    let mut window = Window::new();
    window.file("a.json", RECEIPT);
    window.file("b.jsonl", TRACE);
    window.drop_files(&[window.folder.path().to_owned()]);
    window.sees("2 files, ");
    window.click("Scenarios view");
    window.click_containing("Finding spin/enabled-early");
    window.sees("Stage: the total, Spin enabled");
    window.click("Skip");
    assert_eq!(window.text(), TRACE);
    window.click("a.json");
    window.sees("✔ Passed");
}

#[test]
fn a_bad_file_is_named_and_unsaved_edits_stay() {
    let mut window = Window::new();
    let good = window.file("good.json", RECEIPT);
    window.open(&good);
    window.enter("Jackpot count", "8");
    window.open(&window.file("bad.json", "{\n  \"bet\": 100\n  \"reels\": []\n}"));
    window.sees("bad.json:2:13: not JSON: expected comma");
    window.click("Ordinary loss");
    window.open(&good);
    assert!(window.text().contains("\"count\": 8"));

    let viewport = window.harness.input_mut().viewports.get_mut(&egui::ViewportId::ROOT).unwrap();
    viewport.events.push(egui::ViewportEvent::Close);
    window.settle();
    window.sees("Not saved: good.json.");
}

#[test]
fn a_failed_save_says_why_and_keeps_the_document() {
    let mut window = Window::new();
    window.enter("Jackpot count", "8");
    window.save_as("no such folder/a.json");
    window.sees("Not saved.");
    let taken = window.file("taken.json", "theirs");
    window.enter("Path to save to", taken.to_str().unwrap());
    assert_eq!(fs::read_to_string(&taken).unwrap(), "theirs");
    window.click("Replace it");
    assert!(fs::read_to_string(&taken).unwrap().contains("\"count\": 8"));
}

#[test]
fn a_game_file_changes_the_game_for_opened_files() {
    let (mut window, samples) = (Window::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1"));
    window.open(&samples.join("five-by-three.receipt.json"));
    window.sees("✖ Failed");
    window.open(&samples.join("five-by-three.game.json"));
    window.sees("✔ Passed");
    window.sees("Cell [4,2]: COIN");
}

/// The harness fails on a glyph that the fonts lack, and on an input with no name.
#[test]
fn every_scenario_is_drawn_from_start_to_end_on_every_tab() {
    let mut window = Window::new();
    for index in 0..window.app().library.groups().iter().map(|group| group.members.len()).sum() {
        window.harness.state_mut().update(Msg::Select(index));
        window.harness.state_mut().scenarios.tab =
            [Tab::Receipt, Tab::Json, Tab::Script, Tab::Bugs, Tab::Events][index % 5];
        window.harness.state_mut().update(Msg::PointAt(0));
        window.harness.step();
        window.harness.state_mut().update(Msg::Move(Move::To(Time::ZERO)));
        let stride = 1 + window.app().scenarios.viewer.trace.events.len() / 8;
        while !window.app().scenarios.viewer.is_at_end() {
            for _ in 0..stride {
                window.harness.state_mut().scenarios.viewer.step(true);
            }
            window.harness.step();
        }
        window.sees("Passed");
    }
}
