//! Reads a game file that may be incomplete, and has the widgets that the parts of its form share.

use egui::{Button, ComboBox, DragValue, RichText, Ui};

use crate::app::message::Msg;
use crate::app::scenarios::receipt_form::FieldWidgets;
use crate::files::Json;
use crate::files::splice::{Change, text_of};
use crate::model::{Cell, Game, Name, words};

pub struct GameFile<'a> {
    pub fields: FieldWidgets<'a>,
    /// As it was last saved. It has the art.
    pub saved: &'a Game,
}

pub fn heading(ui: &mut Ui, title: &str, about: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(title).size(15.0));
        ui.weak(about);
    });
}

impl GameFile<'_> {
    pub fn list(&self, pointer: &str) -> &[Json] {
        self.fields.json.at(pointer).and_then(|list| list.items().ok()).unwrap_or_default()
    }

    pub fn count(&self, pointer: &str) -> Option<usize> {
        self.fields.json.at(pointer)?.count().ok()
    }

    pub fn name(&self, pointer: &str) -> Name {
        self.fields.json.at(pointer).and_then(|json| json.string().ok()).unwrap_or_default()
    }

    pub fn size(&self) -> (u8, u8) {
        let side = |pointer| self.count(pointer).unwrap_or(1).clamp(1, Cell::MAX_SIDE.into()) as u8;
        (side("/reels"), side("/rows"))
    }

    pub fn has_steps(&self) -> bool {
        self.count("/version") == Some(2)
    }

    pub fn wins_by(&self) -> Name {
        Some(self.name("/winsBy")).filter(|way| self.has_steps() && !way.is_empty()).unwrap_or_else(|| "lines".into())
    }

    /// The counts that a table such as `pays` has a figure for.
    pub fn counts_in(&self, pointer: &str) -> impl Iterator<Item = usize> {
        self.fields.json.at(pointer).into_iter().flat_map(Json::members).filter_map(|member| member.key.parse().ok())
    }

    pub fn switch(&self, ui: &mut Ui, (label, name): (&str, &str), pointer: &str, out: &mut Vec<Msg>) {
        let mut is_on = self.fields.written(pointer) == "true";
        if ui.checkbox(&mut is_on, label).accessible_name(name).changed() {
            out.push(self.fields.change(pointer, if is_on { Change::Set("true".to_owned()) } else { Change::Remove }));
        }
    }

    pub fn symbol_choice(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) {
        let chosen = self.name(pointer);
        let list = ComboBox::from_id_salt(pointer).selected_text(words::printable(&chosen)).show_ui(ui, |ui| {
            for symbol in self.list("/symbols").iter().filter_map(|symbol| symbol.get("name")?.string().ok()) {
                if ui.selectable_label(symbol == chosen, words::printable(&symbol)).clicked() {
                    out.push(self.fields.change(pointer, Change::Set(text_of(&symbol))));
                }
            }
        });
        list.response.accessible_name(name);
    }

    pub fn remover(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) {
        if ui
            .add(Button::new("×").small())
            .accessible_name(format!("Remove {name}"))
            .on_hover_text("Remove it")
            .clicked()
        {
            out.push(self.fields.change(pointer, Change::Remove));
        }
    }

    /// Counts that a table is to have a column for, though it has no figure for them yet.
    pub fn added_counts(ui: &Ui, table: &str) -> Vec<usize> {
        ui.data(|data| data.get_temp(egui::Id::unique(("counts", table)))).unwrap_or_default()
    }

    pub fn count_adder(&self, ui: &mut Ui, table: &str) {
        let (id, (reels, rows)) = (egui::Id::unique(("counts", table)), self.size());
        let mut count: usize = ui.data(|data| data.get_temp(id.with("next"))).unwrap_or(2);
        let is_added = ui.button("Add a column for").accessible_name(format!("Add a column to the {table}")).clicked();
        ui.add(DragValue::new(&mut count).range(1..=usize::from(reels) * usize::from(rows)).speed(0.05))
            .accessible_name(format!("Count to add to the {table}"));
        ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Vec<usize>>(id).extend(is_added.then_some(count));
            data.insert_temp(id.with("next"), count);
        });
    }
}
