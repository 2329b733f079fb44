//! Each view, small in the dark theme and large in the light one, drawn on the CPU. `UPDATE_SNAPSHOTS=1 cargo test`
//! redraws those in `tests/snapshots`.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Color32, Context, FullOutput, TexturesDelta, Theme};
use egui_kittest::{SnapshotOptions, TestRenderer};

use super::long_log::long_books;
use super::own_game::{pictures, with_new_game};
use super::references_and_gate::in_review_with;
use super::results::night;
use super::reviewing::with_second_version;
use super::{TRACE, WINDOW_SIZE, Window};
use crate::app::export::raster::Canvas;
use crate::app::preferences::Preferences;
use crate::maths::bonus::Sizes;
use crate::testing::pick_fixture;

const LARGE: [u16; 2] = [1920, 1080];

impl TestRenderer for Canvas {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        self.take_textures(delta);
    }

    fn render(&mut self, ctx: &Context, output: &FullOutput) -> Result<image::RgbaImage, String> {
        let (pixels, size) =
            (self.paint(Color32::BLACK, &ctx.tessellate(output.shapes.clone(), 1.0)), ctx.viewport_rect().size());
        Ok(image::RgbaImage::from_raw(size.x as u32, size.y as u32, pixels).unwrap())
    }
}

fn windows() -> impl Iterator<Item = Window> {
    [(WINDOW_SIZE, Theme::Dark), (LARGE, Theme::Light)].into_iter().map(|(size, theme)| {
        let window = Window::of(size, Preferences::default(), None);
        window.harness.ctx.set_theme(theme);
        window.on_scenarios()
    })
}

fn assert_picture(window: &mut Window, name: &str) {
    // It may name a temporary folder.
    window.harness.state_mut().notices.status.clear();
    window.harness.remove_cursor();
    window.settle();
    let size = if window.harness.ctx.theme() == Theme::Light { "-large" } else { "" };
    window.harness.try_snapshot_options(format!("view-{name}{size}"), &SnapshotOptions::new()).unwrap();
}

#[test]
fn start_game_and_help() {
    for mut window in windows() {
        for view in ["Start", "Game"] {
            window.click(&format!("{view} view"));
            assert_picture(&mut window, &view.to_lowercase());
        }
        window.click("Help");
        window.click("Keys in the menu");
        assert_picture(&mut window, "keys");
    }
}

#[test]
fn scenarios_with_a_fixture_a_bonus_and_a_deck() {
    for mut window in windows() {
        window.fill("Search the library", "stale-enable");
        window.click("Stale completion enables Spin");
        window.click("Next finding");
        assert_picture(&mut window, "scenarios");

        window.fill("Search the library", "texas");
        window.click("texas-hedgeem: en");
        assert_picture(&mut window, "deck");

        let document = crate::testing::document(pick_fixture("triggers/four-scatters"));
        window.harness.state_mut().show_new("bonus.json", document);
        window.pause_at(6_000);
        assert_picture(&mut window, "bonus");
    }
}

#[test]
fn a_new_game_and_a_round_of_it() {
    for window in windows() {
        let (mut window, _) = with_new_game(window);
        window.drop_files(&pictures(&window, &["owl", "fox"]));
        window.reach("Free spins");
        window.reach("Name of the game");
        window.click("Form tab");
        assert_picture(&mut window, "new-game");
        window.click("Save, and craft a round");
        window.click("Paint with A");
        assert_picture(&mut window, "new-round");
    }
}

#[test]
fn a_trace_beside_the_reference() {
    for mut window in windows() {
        window.harness.state_mut().show_new("trace.jsonl", crate::testing::document(TRACE));
        window.settle();
        window.click("Next finding");
        window.click("Compare tab");
        assert_picture(&mut window, "trace");
    }
}

#[test]
fn results_and_waivers() {
    for mut window in windows() {
        night(&mut window, true);
        window.click("✖ spin/enabled-early");
        window.click("All of spin/enabled-early");
        assert_picture(&mut window, "results");
        window.click("Waivers tab");
        assert_picture(&mut window, "waivers");
    }
}

#[test]
fn explore() {
    for mut window in windows() {
        window.click("Explore view");
        window.click("Start exploring");
        window.harness.state_mut().explore.forget_duration();
        assert_picture(&mut window, "explore");
    }
}

/// Moves each review to the first minute of 1970, in the same order. It is done on disk, which the window may read
/// again at any moment.
fn backdate_reviews(project: &Path) {
    let files: Vec<(PathBuf, String)> = walkdir::WalkDir::new(project.join("reviews"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    let time_of =
        |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()["at"].as_str().unwrap().to_owned();
    let mut times: Vec<String> = files.iter().map(|(_, text)| time_of(text)).collect();
    times.sort_by_key(|time| time.parse::<jiff::Timestamp>().unwrap());
    for (path, mut text) in files {
        for (second, time) in times.iter().enumerate() {
            text = text.replace(time, &format!("1970-01-01T00:00:{second:02}Z"));
        }
        crate::files::disk::create(&path, text.as_bytes()).unwrap();
    }
}

#[test]
fn references_a_review_and_the_gate() {
    for mut window in windows() {
        window.click("References view");
        window.harness.state_mut().project.pause_at_start();
        assert_picture(&mut window, "references");

        let (mut window, folder) = in_review_with(window);
        with_second_version(&mut window);
        backdate_reviews(&folder);
        window.click("Refresh");
        window.click("See the mark at 0.2 s");
        assert_picture(&mut window, "review");
        window.click("Gate view");
        assert_picture(&mut window, "gate");
    }
}

#[test]
fn maths() {
    for mut window in windows() {
        window.harness.state_mut().maths.sizes = Sizes { seed: 1, spins: 2_000, bonuses: 1_000 };
        window.click("Maths view");
        window.click("Simulate");
        assert_picture(&mut window, "maths");
    }
}

#[test]
fn the_rounds_of_a_long_log() {
    // Its books are long to write, so it has only the small picture.
    for mut window in windows().take(1) {
        let folder = long_books(&window);
        window.open(&folder);
        window.click("Outcome Free spins");
        window.pause_at(2_300);
        assert_picture(&mut window, "long-log");
    }
}
