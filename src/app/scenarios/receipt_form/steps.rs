//! The part of the Receipt tab for a round's steps: choosing, adding and moving one, and its figures.

use egui::{Button, Grid, Rect, Stroke, StrokeKind, Ui};
use strum::IntoEnumIterator;

use super::fields::{Form, heading, nothing_more};
use crate::app::document_viewer::Move;
use crate::app::message::{Edit, Msg};
use crate::app::theme;
use crate::document::StepEdit;
use crate::files::splice::{Change, text_of};
use crate::maths::steps::Ledger;
use crate::model::{Cell, CellValue, Money, RawWin, StepKind, words};
use crate::stage::paint_value;

impl Form<'_> {
    /// `count` is how many steps the receipt lists, readable or not.
    pub fn step_bar(&self, ui: &mut Ui, count: usize, out: &mut Vec<Msg>) {
        let (fields, index, first) = (&self.fields, self.step.unwrap_or(0), self.record.first_step());
        let show = |index: usize| Msg::Move(Move::Step(first + index));
        let edit = |edit: StepEdit| Msg::Edit(Edit::Steps(fields.place.clone(), edit));
        ui.horizontal(|ui| {
            if ui.add_enabled(index > 0, Button::new("⏴")).accessible_name("Previous step").clicked() {
                out.push(show(index - 1));
            }
            if ui.add_enabled(index + 1 < count, Button::new("⏵")).accessible_name("Next step").clicked() {
                out.push(show(index + 1));
            }
            let list =
                ui.menu_button(format!("Step {} ({count} in all)", first + index), |ui| self.steps_menu(ui, out));
            fields.mark(ui, list.response.rect, "/steps");
            let pointer = self.in_step("/type");
            let name = fields
                .json
                .at(&pointer)
                .and_then(|json| json.string().ok())
                .map_or_else(|| "no type".to_owned(), |name| words::printable(&words::brief(&name)));
            let kind = fields.label(ui, name.into(), &pointer, out, |ui, out| {
                for kind in StepKind::iter().filter(|&kind| kind != StepKind::Other && ui.button(kind.name()).clicked())
                {
                    out.push(fields.change(&pointer, Change::Set(text_of(&kind.name()))));
                }
            });
            fields.mark(ui, kind.rect, &pointer);
            if !fields.is_editable || count == 0 {
                return;
            }
            ui.menu_button("Add a step", |ui| {
                for kind in StepKind::iter().filter(|kind| ui.button(words::capitalised(kind.noun())).clicked()) {
                    out.extend([edit(StepEdit::Add(index, kind)), show(index + 1)]);
                }
            });
            for (label, other) in
                [("Move earlier", index.checked_sub(1)), ("Move later", Some(index + 1).filter(|&next| next < count))]
            {
                if ui.add_enabled(other.is_some(), Button::new(label)).clicked()
                    && let Some(other) = other
                {
                    out.extend([edit(StepEdit::Swap(index, other)), show(other)]);
                }
            }
            if ui.add_enabled(count > 1, Button::new("Remove")).accessible_name("Remove the step").clicked() {
                out.extend([edit(StepEdit::Remove(index)), show(index.min(count.saturating_sub(2)))]);
            }
        });
    }

    fn steps_menu(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (number, step) in (self.record.first_step()..).zip(self.record.steps()) {
                let won: Money = step.wins.iter().map(|win| win.award).sum();
                let mark = if self.fields.findings.iter().any(|found| found.finding.step == Some(number)) {
                    "  ✖"
                } else {
                    ""
                };
                let label = format!("{number} {}{mark}", words::printable(&words::brief(&step.name)));
                let won = if won > Money::ZERO { won.shown(self.record.currency.as_deref()) } else { String::new() };
                if ui.add(Button::new(label).right_text(won)).clicked() {
                    out.push(Msg::Move(Move::Step(number)));
                }
            }
        });
    }

    /// What a symbol carries, and whether it is held.
    pub fn mark_step_cell(&self, ui: &Ui, cell: Cell, rect: Rect) {
        let Some(step) = self.shown_step() else { return };
        if step.held.as_ref().is_some_and(|held| held.contains(&cell)) {
            ui.painter().rect_stroke(rect, 3, Stroke::new(2.0, theme::palette(ui).accent), StrokeKind::Inside);
        }
        if let Some(value) = CellValue::at(&step.values, cell) {
            paint_value(ui.painter(), rect, value, None);
        }
    }

    pub fn step_figures(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let fields = &self.fields;
        ui.label(heading("Step"));
        Grid::new("step").spacing([4.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
            for (label, key, is_money) in [
                ("Multiplier", "/multiplier", false),
                ("Awarded", "/spinsAwarded", false),
                ("Spins left", "/spinsLeft", false),
                ("Total", "/total", true),
                ("Feature", "/featureWin", true),
            ] {
                let (name, pointer) = (format!("Step {}", label.to_lowercase()), self.in_step(key));
                fields.label(ui, label.into(), &pointer, out, nothing_more);
                if is_money {
                    self.money(ui, &name, &pointer, out);
                } else {
                    fields.optional_number(ui, &name, &pointer, out);
                }
                ui.end_row();
            }
        });
        let others = ["removed", "held", "values", "cellMultipliers", "spinMultiplier", "tease", "reveal", "winLevel"];
        let more = ui.menu_button("More fields", |ui| {
            Grid::new("more").show(ui, |ui| {
                for key in others {
                    ui.label(key);
                    fields.raw(ui, &format!("{key} of this step"), &self.in_step(&format!("/{key}")), out);
                    ui.end_row();
                }
            });
        });
        for key in others {
            fields.mark(ui, more.response.rect, &self.in_step(&format!("/{key}")));
        }
    }

    /// The wins that the grid has and the step does not list, and one that it does not have.
    pub fn wins_menu(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (Some(ledger), Some(index), Some(step)) =
            (Ledger::of(self.game, &self.record), self.step, self.shown_step())
        else {
            return;
        };
        let (all_due, ledger) = ledger.through(&self.record);
        let on_grid = all_due[index].wins.iter().map(|win| RawWin {
            stated_multiplier: None,
            line_id: win.line_id,
            symbol: win.symbol.clone(),
            cells: win.cells.iter().collect(),
            award: win.multiple().of(ledger.bet),
        });
        let mut offers: Vec<(String, RawWin)> = on_grid
            .filter(|win| step.wins.iter().all(|own| (own.line_id, own.cell_set()) != (win.line_id, win.cell_set())))
            .map(|win| (format!("Add the win of {}", words::printable(&win.symbol)), win))
            .collect();
        if let Some((cell, symbol)) = step.reels.as_ref().and_then(|grid| grid.iter().next()) {
            offers.push((
                "Add a win that the grid lacks".to_owned(),
                RawWin::new(None, symbol.clone(), vec![cell], ledger.bet),
            ));
        }
        for (_, win) in offers.iter().filter(|(label, _)| ui.button(label).clicked()) {
            out.push(self.fields.change(&self.in_step("/wins"), Change::Push(text_of(win))));
        }
    }

    pub fn modes_menu(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        for mode in self.game.step_rules.iter().flat_map(|rules| &rules.modes) {
            if ui.button(format!("{} at {}", words::printable(&mode.name), mode.cost)).clicked() {
                out.push(self.fields.change("/mode", Change::Set(text_of(&mode.name))));
            }
        }
    }
}
