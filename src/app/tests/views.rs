//! One picture of each view, drawn on the CPU. `UPDATE_SNAPSHOTS=1 cargo test` redraws those in `tests/snapshots`.

use egui::{Color32, Context, FullOutput, TexturesDelta};
use egui_kittest::{SnapshotOptions, TestRenderer};

use super::{TRACE, WINDOW_SIZE, Window};
use crate::app::export::raster::Canvas;
use crate::maths::bonus::Sizes;
use crate::testing::pick_fixture;

impl TestRenderer for Canvas {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        self.take_textures(delta);
    }

    fn render(&mut self, ctx: &Context, output: &FullOutput) -> Result<image::RgbaImage, String> {
        let pixels = self.paint(Color32::BLACK, &ctx.tessellate(output.shapes.clone(), 1.0));
        Ok(image::RgbaImage::from_raw(WINDOW_SIZE[0].into(), WINDOW_SIZE[1].into(), pixels).unwrap())
    }
}

fn assert_picture(window: &mut Window, name: &str) {
    window.harness.remove_cursor();
    window.settle();
    window.harness.snapshot_options(format!("view-{name}"), &SnapshotOptions::new());
}

#[test]
fn scenarios_with_a_fixture_a_bonus_and_a_deck() {
    let mut window = Window::new();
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

#[test]
fn a_trace_beside_the_reference() {
    let mut window = Window::new();
    window.harness.state_mut().show_new("trace.jsonl", crate::testing::document(TRACE));
    window.settle();
    window.click("Next finding");
    window.click("Compare tab");
    assert_picture(&mut window, "trace");
}

#[test]
fn explore() {
    let mut window = Window::new();
    window.click("Explore view");
    window.click("Start exploring");
    window.harness.state_mut().explore.forget_duration();
    assert_picture(&mut window, "explore");
}

#[test]
fn references_and_gate() {
    let mut window = Window::new();
    window.click("References view");
    window.harness.state_mut().project.pause_at_start();
    assert_picture(&mut window, "references");
    window.click("Review VIS-CF3-SEVEN-COUNT-01");
    window.harness.state_mut().project.pause_at_start();
    assert_picture(&mut window, "review");
    window.click("Gate view");
    assert_picture(&mut window, "gate");
}

#[test]
fn maths() {
    let mut window = Window::new();
    window.harness.state_mut().maths.sizes = Sizes { seed: 1, spins: 2_000, bonuses: 1_000 };
    window.click("Maths view");
    window.click("Simulate");
    assert_picture(&mut window, "maths");
}
