//! The stage with the player's buttons, and the controls under the timeline.

use egui::{Align, Button, ComboBox, DragValue, Label, Layout, RichText, Role, Sense, Ui, WidgetInfo};

use super::events_tab;
use crate::app::command::{Command, PRESSES};
use crate::app::document_viewer::{Move, Viewer};
use crate::app::message::Msg;
use crate::document::Document;
use crate::model::{Party, Press};
use crate::stage::{self, Hotspot};

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

pub fn stage(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let (game, scene) = (document.game(), viewer.trace.scene(viewer.playhead));
    let pointed = viewer.pointed(document).filter(|found| viewer.time_of(found) == Some(viewer.playhead));
    // A receipt's cells are pointed at in the form. Here they would still be spinning.
    let on_screen = pointed.filter(|found| found.finding.rule.row().party != Party::Server);
    let cells = on_screen.map(|found| found.finding.cells).unwrap_or_default();
    response.widget_info(|| {
        let pointing = if cells.is_empty() { String::new() } else { format!(", pointing at {cells}") };
        WidgetInfo::labeled(Role::Image, true, format!("Stage: {}{pointing}", scene.describe(game)))
    });
    let spots = stage::paint(ui.painter(), rect, game, &scene, cells);
    for Hotspot { rect, press, name } in
        spots.into_iter().filter(|spot| Command::Press(spot.press).applies_to(document))
    {
        let button =
            ui.interact(rect, response.id.with(&name), Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand);
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if button.clicked() {
            out.push(Msg::Command(Command::Press(press)));
        }
    }
}

pub fn presses(ui: &mut Ui, document: &Document, out: &mut Vec<Msg>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if !PRESSES[0].applies_to(document) {
            ui.disable();
        }
        for command in PRESSES {
            // A game with a bonus and no popup has more use for a lost answer.
            let has_popup = document.game().jackpot.is_some() || document.game().pick_bonus.is_none();
            let command = if command == Command::Press(Press::ClosePopup) && !has_popup {
                Command::Press(Press::LoseAnswer)
            } else {
                command
            };
            let face = if command == Command::Press(Press::StaleCompletion) { "Stale" } else { command.label() };
            command
                .button(ui, face, out)
                .on_disabled_hover_text("A recording takes no presses. \"To fixture\" replays its receipt.");
        }
    });
}

/// The line under the timeline: the selected event as the trace has it, or what is measured.
pub fn strip(ui: &mut Ui, document: &Document, viewer: &Viewer) {
    let text = match (viewer.selected, &viewer.measured) {
        (Some(event), _) => {
            let (number, line) = events_tab::line_of(document, viewer, event);
            RichText::new(format!("{number}: {line}")).monospace()
        }
        (None, Some(range)) => {
            let length = (range.end - range.start).length();
            RichText::new(format!("Measured {}, from {} to {}", length, range.start, range.end))
        }
        (None, None) => RichText::new(match document.judged().played() {
            Some(_) => "Drag to scrub or measure. Wheel to zoom. Right-click to add a step.",
            None => "Drag the ruler to scrub, or below it to measure. Wheel to zoom.",
        })
        .small()
        .weak(),
    };
    ui.add(Label::new(text).truncate());
}

pub fn controls(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        Command::Restart.button(ui, "⏮", out);
        Command::PreviousEvent.button(ui, "⏪", out);
        Command::PlayPause.button(ui, if viewer.is_playing { "⏸" } else { "▶" }, out);
        Command::NextEvent.button(ui, "⏩", out);
        let speeds =
            ComboBox::from_id_salt("speed").width(48.0).selected_text(format!("{}×", viewer.speed)).show_ui(ui, |ui| {
                for speed in SPEEDS {
                    if ui.selectable_label(speed == viewer.speed, format!("{speed}×")).clicked() {
                        out.push(Msg::Move(Move::Speed(speed)));
                    }
                }
            });
        speeds.response.accessible_name("Speed");
        Command::Loop.on(ui, Button::new("🔁").selected(viewer.is_looping), out);
        Command::Fit.button(ui, "Fit", out);
        if Command::ByHand.applies_to(document)
            && (document.game().pick_bonus.is_some() || viewer.trace.modal().is_some())
        {
            Command::ByHand.on(ui, Button::new("Hand").selected(viewer.is_by_hand), out);
        }
        ui.monospace(format!(" {:.3} s", viewer.playhead.secs()));

        let rounds = viewer.rounds(document);
        if rounds > 1 {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mut round = viewer.round + 1;
                round += usize::from(
                    ui.add_enabled(round < rounds, Button::new("›")).accessible_name("Next round").clicked(),
                );
                let prefix = if rounds < 100 { "Round " } else { "" };
                let field = DragValue::new(&mut round).range(1..=rounds).speed(0.1).prefix(prefix);
                ui.add(field.suffix(format!(" of {rounds}"))).accessible_name("Round");
                round -= usize::from(
                    ui.add_enabled(round > 1, Button::new("‹")).accessible_name("Previous round").clicked(),
                );
                if round != viewer.round + 1 {
                    out.push(Msg::Move(Move::Round(round - 1)));
                }
            });
        }
    });
}
