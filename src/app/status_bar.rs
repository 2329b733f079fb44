//! The foot of the window: what the last action did, work in the background, and the game.

use std::time::Duration;

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};

use super::game_picker::GamePicker;
use super::message::Msg;
use super::notices::Notices;
use super::theme;

pub fn ui(
    ui: &mut Ui,
    notices: &Notices,
    progress: Option<(&str, f32)>,
    picker: Option<GamePicker>,
    out: &mut Vec<Msg>,
) {
    ui.horizontal(|ui| {
        ui.set_height(21.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(picker) = picker {
                picker.ui(ui, out);
            }
            if let Some((label, fraction)) = progress {
                if ui.button("Stop").accessible_name(format!("Stop {}", label.to_lowercase())).clicked() {
                    out.push(Msg::CancelLoading);
                }
                ui.add(ProgressBar::new(fraction).desired_width(160.0).desired_height(14.0)).accessible_name(label);
                ui.label(label);
                ui.ctx().request_repaint_after(Duration::from_millis(50));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let colour = if notices.is_refusal() { theme::palette(ui).bad } else { theme::palette(ui).accent };
                ui.add(Label::new(RichText::new(&notices.status).color(colour)).truncate());
            });
        });
    });
}
