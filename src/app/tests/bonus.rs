//! A Pick & Click bonus in the window.

use egui::{Key, Modifiers};

use super::Window;
use crate::maths::bonus::Sizes;
use crate::model::Rule;
use crate::testing::pick_fixture;

fn opened(name: &str) -> Window {
    let mut window = Window::new();
    window.open(&window.file("bonus.json", pick_fixture(name)));
    window
}

fn play_on(window: &mut Window) {
    while window.app().scenarios.viewer.is_playing {
        window.harness.state_mut().scenarios.viewer.advance(0.25);
    }
    window.settle();
}

#[test]
fn by_hand_it_waits_at_each_pick_and_each_click_becomes_a_step() {
    let mut window = opened("triggers/four-scatters");
    window.click("Play by hand");
    for (open, tile) in [7, 3, 11].into_iter().enumerate() {
        play_on(&mut window);
        window.sees(&format!("bonus on level 2 with {open} of 12 tiles open, waiting for a pick"));
        window.click(&format!("Tile {tile}: closed"));
    }
    window.sees("Tile 7: silver");
    play_on(&mut window);
    assert!(window.app().scenarios.viewer.is_at_end());
    assert!(
        window.text().contains(r#"{"do": "pressTile", "tile": 11, "round": 1, "after": "picking", "nth": 5, "ms": 0}"#)
    );

    window.press(Modifiers::COMMAND, Key::Z);
    window.pause_at(9_000);
    window.click("The game's Buy button");
    assert_eq!((window.app().scenarios.viewer.trace.rounds(), window.rules()), (2, Vec::new()));
}

#[test]
fn the_form_gives_a_round_any_trigger_breaks_it_and_mends_it() {
    let mut window = opened("triggers/teaser");
    for (way, trigger) in
        [("with 5 scatters", "scatter"), ("by meter", "meter"), ("by purchase", "purchase"), ("by random", "random")]
    {
        window.click("Options for bonus");
        window.click(&format!("Start it {way}"));
        let has_trigger = window.text().contains(&format!("\"trigger\": \"{trigger}\""));
        assert!(has_trigger && window.rules().is_empty(), "{}", window.text());
    }
    window.fill("Bonus times", "9");
    assert_eq!(window.rules(), [Rule::WrongStart]);
    window.click("Make consistent");
    assert_eq!(window.rules(), []);
    window.click("Break it");
    window.click("pick/leak");
    assert_eq!(window.rules(), [Rule::Leak]);
}

#[test]
fn the_maths_view_sets_a_simulation_beside_the_exact_values() {
    let mut window = Window::new();
    window.harness.state_mut().maths.sizes = Sizes { seed: 1, spins: 2_000, bonuses: 1_000 };
    window.click("Maths view");
    window.click("Simulate");
    window.sees("treasure-vault-5x3: Nothing contradicts the declared return.");
    window.sees("vault level 1: 68/(2+1)");
    window.sees("22.667×");
}
