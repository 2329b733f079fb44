//! A game file as a form: its grid, symbols, pays, lines and features. What the form does not show stays as it is.

mod features;
mod fields;
mod lines;
mod symbols;

use egui::{ComboBox, DragValue, Id, ScrollArea, Ui};

use self::fields::GameFile;
use super::json_tab;
use super::receipt_form::FieldWidgets;
use crate::app::document_viewer::Viewer;
use crate::app::message::{Edit, Msg};
use crate::app::theme;
use crate::document::{Document, GameEdit};
use crate::files::splice::{Change, text_of};
use crate::model::{Cell, Place};

const WAYS_TO_WIN: [(&str, &str); 4] = [
    ("lines", "Lines"),
    ("ways", "Ways, from the left"),
    ("clusters", "Clusters"),
    ("anywhere", "Enough symbols anywhere"),
];
/// With this much room, the features stand beside the symbols.
const TWO_COLUMNS: f32 = 1_200.0;

pub fn ui(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let id = Id::unique("game as JSON");
    let mut is_json = ui.data(|data| data.get_temp(id)).unwrap_or(false) || document.problem().is_some();
    ui.horizontal(|ui| {
        ui.selectable_value(&mut is_json, false, "Form").accessible_name("Form tab");
        ui.selectable_value(&mut is_json, true, "JSON").accessible_name("JSON tab");
    });
    ui.data_mut(|data| data.insert_temp(id, is_json));
    let place = Place::default();
    let Some((json, text)) = document.judged().value(&place).filter(|_| !is_json) else {
        return json_tab::ui(ui, document, viewer, out);
    };
    let file =
        GameFile { fields: FieldWidgets::plain(&place, (&json, text), (document, viewer)), saved: document.game() };

    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let first = |ui: &mut Ui, out: &mut Vec<Msg>| {
            theme::card(ui, |ui| outline(ui, &file, out));
            theme::card(ui, |ui| symbols::ui(ui, &file, out));
        };
        let second = |ui: &mut Ui, out: &mut Vec<Msg>| {
            if file.wins_by() == "lines" {
                theme::card(ui, |ui| lines::ui(ui, &file, out));
            }
            theme::card(ui, |ui| features::ui(ui, &file, out));
        };
        if ui.available_width() < TWO_COLUMNS {
            first(ui, out);
            second(ui, out);
        } else {
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| first(ui, out));
                right.vertical(|ui| second(ui, out));
            });
        }
    });
}

fn outline(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    ui.horizontal(|ui| {
        ui.label("Name");
        ui.allocate_ui([190.0, 20.0].into(), |ui| file.fields.sentence(ui, "Name of the game", "/id", out));
        let (mut reels, mut rows) = file.size();
        for (label, count) in [("Reels", &mut reels), ("Rows", &mut rows)] {
            ui.label(label);
            let field = DragValue::new(count).range(1..=Cell::MAX_SIDE).speed(0.03).update_while_editing(false);
            ui.add(field).accessible_name(format!("Number of {}", label.to_lowercase()));
        }
        if (reels, rows) != file.size() && !file.fields.is_awaiting_edit {
            out.push(Msg::Edit(Edit::Game(GameEdit::Resize { reels, rows })));
        }
        if file.has_steps() {
            ui.label("Wins by");
            let shown = WAYS_TO_WIN.iter().find(|(key, _)| *key == file.wins_by()).map_or("?", |(_, label)| label);
            let list = ComboBox::from_id_salt("wins by").selected_text(shown).show_ui(ui, |ui| {
                for (key, label) in WAYS_TO_WIN {
                    if ui.selectable_label(label == shown, label).clicked() {
                        out.push(file.fields.change("/winsBy", Change::Set(text_of(&key))));
                    }
                }
            });
            list.response.accessible_name("How the game wins");
        }
    });
}
