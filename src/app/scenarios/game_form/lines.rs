//! A game's lines, each as a small grid to click in.

use egui::{Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::fields::{GameFile, heading};
use crate::app::message::{Edit, Msg};
use crate::app::theme;
use crate::document::GameEdit;
use crate::files::splice::Change;

const SIDE: f32 = 16.0;
const MOST_SHOWN: usize = 300;

pub fn ui(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    heading(ui, "Lines", "Click a cell to run the line through it.");
    let (count, width) = (file.list("/lines").len(), (f32::from(file.size().0) * SIDE).max(76.0));
    let indices: Vec<usize> = (0..count.min(MOST_SHOWN)).collect();
    for row in indices.chunks(((ui.available_width() / (width + 16.0)) as usize).max(1)) {
        ui.horizontal_top(|ui| {
            for &index in row {
                ui.vertical(|ui| {
                    ui.set_width(width + 10.0);
                    line(ui, file, index, out);
                });
            }
        });
    }
    if count > MOST_SHOWN {
        ui.weak(format!("and {} more, which are in the JSON tab", count - MOST_SHOWN));
    }
    if ui.button("Add a line").clicked() {
        out.push(Msg::Edit(Edit::Game(GameEdit::AddLine)));
    }
}

fn line(ui: &mut Ui, file: &GameFile, index: usize, out: &mut Vec<Msg>) {
    let (at, (reels, rows), colours) = (format!("/lines/{index}"), file.size(), theme::palette(ui));
    let id = crate::model::words::printable(file.fields.written(&format!("{at}/id")));
    ui.horizontal(|ui| {
        ui.weak(format!("Line {id}"));
        file.remover(ui, &format!("line {id}"), &at, out);
    });
    let (area, _) = ui.allocate_exact_size(vec2(reels.into(), rows.into()) * SIDE, Sense::hover());
    if !ui.is_rect_visible(area) {
        return;
    }
    for reel in 0..reels {
        let pointer = format!("{at}/rows/{reel}");
        let on_line = file.count(&pointer);
        for row in 0..rows {
            let rect = Rect::from_min_size(area.min + vec2(reel.into(), row.into()) * SIDE, Vec2::splat(SIDE));
            let (cell, is_on) =
                (ui.interact(rect, ui.scope_id().with((index, reel, row)), Sense::CLICK), on_line == Some(row.into()));
            let fill = match (is_on, cell.hovered()) {
                (true, _) => colours.accent,
                (false, true) => colours.selected,
                (false, false) => colours.raised,
            };
            ui.painter().rect_filled(rect.shrink(1.0), 2, fill);
            cell.widget_info(|| {
                WidgetInfo::selected(Role::RadioButton, true, is_on, format!("Line {id} through [{reel},{row}]"))
            });
            if cell.clicked() {
                out.push(file.fields.change(&pointer, Change::Set(row.to_string())));
            }
        }
    }
}
