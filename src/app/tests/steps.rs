//! A round of several steps in the window.

use std::path::Path;

use egui_kittest::kittest::Queryable;

use super::Window;
use crate::model::Rule;
use crate::testing::steps_fixture;

#[test]
fn a_step_is_removed_and_the_round_is_mended_and_broken_again() {
    let mut window = Window::new();
    window.open(&window.file("tumbles.json", steps_fixture("rounds/tumbles")));
    for label in ["Next step", "Next step", "Remove the step"] {
        window.click(label);
    }
    assert_eq!(window.rules(), [Rule::Sequence]);
    window.click("Make consistent");
    assert_eq!(window.rules(), []);
    for label in ["Break it", "step/multiplier"] {
        window.click(label);
    }
    assert_eq!(window.rules(), [Rule::WrongMultiplier]);
}

#[test]
fn a_stake_engine_folder_opens_with_no_game_file() {
    let mut window = Window::new();
    window.open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v2/stake-tumbles"));
    window.click("Scenarios view");
    window.harness.get_all_by_label_contains("books_base.jsonl").next().unwrap().click();
    window.settle();
    let document = window.app().library.document();
    assert_eq!(
        (document.game().id.as_str(), document.judged().verdict.rounds, window.rules()),
        ("tumbles_sample", 24, vec![])
    );
}
