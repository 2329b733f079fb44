//! Describing a game, and crafting its rounds, with no JSON.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use strum::IntoEnumIterator;

use super::{WINDOW_SIZE, Window};
use crate::document::{Document, GameEdit, GameFeature, blank_round};
use crate::files::{built_in_game, load_game};
use crate::model::Rule;
use crate::testing::{gif, pick_fixture};

pub fn with_new_game(mut window: Window) -> (Window, PathBuf) {
    window.click("Start view");
    window.click("New game…");
    window.click("Start it");
    let folder = window.app().library.document().path().unwrap().with_file_name("");
    (window, folder)
}

pub fn pictures(window: &Window, names: &[&str]) -> Vec<PathBuf> {
    let write = |(index, name): (usize, &&str)| {
        let path = window.folder.path().join(format!("{name}.gif"));
        fs::write(&path, gif(&[40 * index as u8])).unwrap();
        path
    };
    names.iter().enumerate().map(write).collect()
}

#[test]
fn a_new_game_has_a_reference_for_its_lines_and_asks_no_artist_for_a_moment_that_it_lacks() {
    let (mut window, _) = with_new_game(Window::new());
    window.click("Gate view");
    window.sees("Attach a clip for WIN-01");
    window.sees("The game file has no moment for FEATURE-START-01");
}

#[test]
fn a_game_is_described_with_its_own_art_and_a_broken_round_of_it_is_saved() {
    let (mut window, folder) = with_new_game(Window::new());
    window.drop_files(&pictures(&window, &["owl", "fox", "Wild", "bear"]));
    window.reach("Remove the 4 with no art");
    window.enter("Pay for 5 of OWL", "12,5");
    window.enter("Name of symbol 4", "BADGER");
    window.sees("Art for BADGER");
    window.reach("Line 5 through [0,1]");
    window.reach("Free spins");
    window.click("Save, and craft a round");

    let game = load_game(&folder.join("game.json")).unwrap();
    assert_eq!(game.symbol_names().collect::<Vec<_>>(), ["WILD", "OWL", "FOX", "BADGER", "SCATTER"]);
    assert_eq!((game.symbols[1].pays[&5].as_f64(), &game.lines[4].rows[..]), (12.5, &[1, 1, 0, 1, 2][..]));
    assert!(game.art_of("OWL").is_some() && game.step_rules.as_ref().unwrap().free_spins.is_some());

    window.sees("Judged by: my-game");
    window.click("Paint with OWL");
    let cell =
        |window: &Window, reel| window.harness.get_by_label_contains(&format!("Cell [{reel},1]")).rect().center();
    let (blank, from, to) = (window.text().to_owned(), cell(&window, 0), cell(&window, 2));
    window.drag(from, to);
    for reel in 0..3 {
        window.sees(&format!("Cell [{reel},1]: OWL"));
    }
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.text(), blank);
    window.press(Modifiers::COMMAND, Key::Y);
    window.click("Make consistent");
    assert!(window.rules().is_empty() && window.value("Round payout").starts_with('€'));
    window.enter("Round payout", "110");
    assert!(window.text().contains("\"payout\": 11000") && window.value("Round payout") == "€110.00");

    window.click("Save the fixture");
    window.click("Save here");
    let saved = Document::open(&game.into(), &folder.join("fixtures/fixture.json"), &Default::default()).unwrap();
    assert_eq!(crate::testing::rules(&saved.judged().verdict), window.rules());
    assert!(!saved.judged().verdict.passed());
}

#[test]
fn every_feature_and_size_gives_a_game_that_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let file = crate::project::init_own_game(&folder.path().join("g")).unwrap();
    let starter = Document::open_to_edit(&built_in_game(), &file, &Default::default()).unwrap();
    let features = GameFeature::iter().map(|feature| GameEdit::Switch(feature, true));
    let sizes = [(3, 1), (3, 3), (6, 5)].map(|(reels, rows)| GameEdit::Resize { reels, rows });
    for edit in features.chain(sizes).chain([GameEdit::AddLine, GameEdit::AddSymbols(vec!["TEN".into(), "j".into()])]) {
        let mut document = starter.clone();
        document.edit(&document.editing_game(&edit).unwrap()).unwrap();
        assert_eq!(document.judged().game_problem, None, "{edit:?}");
        let game = crate::files::read_game(&document.judged().chunks).unwrap().into();
        let round = Document::new(&game, blank_round(&game, true).unwrap()).unwrap();
        assert_eq!(crate::testing::rules(&round.judged().verdict), [], "{edit:?}");
    }
}

#[test]
fn a_game_that_is_not_complete_says_why_and_is_not_saved_but_outlives_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let drafts = home.path().join("drafts");
    let (mut window, folder) = with_new_game(Window::with_drafts(Some(&drafts)));
    let before = fs::read(folder.join("game.json")).unwrap();
    window.reach("A jackpot for enough of one symbol");
    window.reach("Remove A");
    window.sees("Not complete");
    window.press(Modifiers::COMMAND, Key::S);
    window.sees("The game is not complete: jackpot.symbol");
    assert_eq!(fs::read(folder.join("game.json")).unwrap(), before);

    let text = window.text().to_owned();
    let window = window.killed_after("\\n    {\\\"name\\\": \\\"K\\\", \\\"pays\\\": {\\\"3\\\": 1, \\\"4\\\": 3, \\\"5\\\": 10}},\\n    {\\\"name\\\": \\\"WILD", &drafts);
    assert_eq!(window.text(), text);
    window.sees("Pay for 3 of K");
}

#[test]
fn a_new_round_of_the_users_game_outlives_a_kill_with_that_game() {
    let home = tempfile::tempdir().unwrap();
    let drafts = home.path().join("drafts");
    let (mut window, _) = with_new_game(Window::with_drafts(Some(&drafts)));
    window.click("Craft a round");
    window.enter("Round id", "kept-round");
    let window = window.killed_after("kept-round", &drafts);
    window.sees("Judged by: my-game");
    window.sees("✔ Passed");
}

#[test]
fn a_file_that_is_no_picture_is_named_and_adds_no_symbol() {
    let (mut window, _) = with_new_game(Window::new());
    window.drop_files(&[window.file("owl.png", "no picture")]);
    window.sees("owl.png: a symbol's picture must be a PNG, WebP or GIF");
    assert!(!window.has("for OWL"));
}

#[test]
fn the_picker_sets_the_game_of_a_folder_and_is_remembered() {
    let (mut window, samples) = (Window::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1"));
    window.open(&window.file("round.json", &fs::read_to_string(samples.join("five-by-three.receipt.json")).unwrap()));
    window.sees("✖ Failed");
    window.click("Judged by: classic-fruits-3x3");
    window.enter("Path of a game file", samples.join("five-by-three.game.json").to_str().unwrap());
    window.sees("✔ Passed");

    let preferences =
        crate::app::preferences::Preferences { session: Some(window.app().session()), ..Default::default() };
    Window::of(WINDOW_SIZE, preferences, None).sees("✔ Passed");
}

#[test]
fn a_new_receipt_is_dealt_again_for_the_game_that_is_picked() {
    let mut window = Window::new();
    window.click("Start view");
    window.click("New receipt");
    window.click("Judged by: classic-fruits-3x3");
    window.click("orchard-falls-6x5");
    window.sees("Cell [5,4]");
    assert_eq!(window.rules(), Vec::<Rule>::new());
}

#[test]
fn the_prizes_of_a_bonus_are_chosen_from_a_list() {
    let mut window = Window::new();
    window.harness.state_mut().show_new("bonus.json", crate::testing::document(pick_fixture("triggers/four-scatters")));
    window.settle();
    window.click("Choose the prizes");
    for label in ["Take out pick 1", "Take out pick 2", "Add gold", "Add collect"] {
        window.click(label);
    }
    assert!(window.text().contains("\"prizes\": [\"gem\", \"gold\", \"collect\"]"), "{}", window.text());
    window.sees("✔ Passed");
}

#[test]
fn a_press_of_a_games_controls_is_added_from_the_script_tab() {
    let mut window = Window::new();
    window.click("Start view");
    window.click("New fixture");
    window.click("Judged by: classic-fruits-3x3");
    window.click("classic-fruits-3x3-controls");
    window.pause_at(300);
    window.click("Script tab");
    window.click_containing("Add a step at the playhead");
    window.click("Add: Speed turbo");
    assert!(window.text().contains("\"do\": \"pressSpeed\""), "{}", window.text());
}

#[test]
fn what_is_typed_after_a_tab_replaces_the_next_pay() {
    let (mut window, _) = with_new_game(Window::new());
    window.fill("Pay for 3 of K", "2");
    window.press(Modifiers::NONE, Key::Tab);
    window.harness.event(egui::Event::Text("7".to_owned()));
    window.settle();
    assert_eq!([window.value("Pay for 3 of K"), window.value("Pay for 4 of K")], ["2", "7"]);
}

#[test]
fn a_reference_that_the_game_has_no_moment_for_can_be_taken_out() {
    let (mut window, folder) = with_new_game(Window::new());
    window.click("References view");
    window.click("TEASE-01 is not needed");
    window.sees("TEASE-01 is no longer asked for");
    assert!(!window.has("Review TEASE-01"));
    let registry = fs::read_to_string(folder.join("references.json")).unwrap();
    assert!(!registry.contains("TEASE-01") && registry.contains("BIG-WIN-01"));
}
