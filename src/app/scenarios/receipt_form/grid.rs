//! The grid of the Receipt tab. A symbol is set from a cell's menu, or painted with a brush.

use egui::{Button, Color32, Id, Popup, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::fields::{Form, heading, nothing_more};
use crate::app::document_viewer::Move;
use crate::app::message::{Edit, Msg};
use crate::app::theme;
use crate::files::splice::{Change, text_of};
use crate::maths;
use crate::model::{Cell, Name, words};
use crate::stage::paint_symbol;

pub const TILE: Color32 = Color32::from_rgb(0xf0, 0xea, 0xdb);
const BRUSH_SIDE: f32 = 21.0;

#[derive(Clone, Default)]
struct Brush {
    symbol: Option<Name>,
    /// The cells of the stroke that is being made.
    painted: Vec<Cell>,
}

impl Form<'_> {
    /// Lays out one button for each cell of the game, and returns the whole area.
    pub fn cells(&self, ui: &mut Ui, side: f32, id: &str, mut each: impl FnMut(&Ui, Cell, Response)) -> Rect {
        let (area, _) =
            ui.allocate_exact_size(vec2(self.game.reels.into(), self.game.rows.into()) * side, Sense::hover());
        for cell in self.game.cells().iter() {
            let rect =
                Rect::from_min_size(area.min + vec2(cell.reel.into(), cell.row.into()) * side, Vec2::splat(side))
                    .shrink(1.5);
            let sense = if self.fields.is_editable { Sense::click_and_drag() } else { Sense::hover() };
            let response = ui.interact(rect, ui.scope_id().with((id, cell)), sense);
            if self.fields.is_editable && (response.hovered() || response.has_focus()) {
                ui.painter().rect_filled(rect.expand(1.5), 4, theme::palette(ui).accent);
            }
            each(ui, cell, response);
        }
        area
    }

    pub fn grid(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (fields, brush_id) = (&self.fields, Id::unique("brush"));
        fields.label(ui, heading("Grid"), &self.in_step("/reels"), out, nothing_more);
        let pointed = fields
            .pointed
            .filter(|found| fields.findings.contains(found))
            .map(|found| found.finding.cells)
            .unwrap_or_default();
        let height = (ui.clip_rect().height() - 130.0).clamp(90.0, 150.0);
        let side = (height / f32::from(self.game.rows)).clamp(21.0, 42.0).floor();

        let mut brush: Brush = ui.data(|data| data.get_temp(brush_id)).unwrap_or_default();
        brush.symbol.take_if(|symbol| !fields.is_editable || self.game.symbol(symbol).is_none());
        let (is_down, origin) = ui.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
        let whole = Rect::from_min_size(ui.cursor().min, vec2(self.game.reels.into(), self.game.rows.into()) * side);
        let is_stroke = is_down && origin.is_some_and(|origin| whole.contains(origin));

        let area = self.cells(ui, side, "grid", |ui, cell, response| {
            let symbol = self.symbol_at(cell);
            let name =
                format!("Cell {cell}: {}", symbol.as_deref().map_or_else(|| "no symbol".to_owned(), words::brief));
            ui.painter().rect_filled(response.rect, 3, TILE);
            paint_symbol(
                ui.painter(),
                response.rect.shrink((side / 8.0).min(4.0)),
                self.game,
                symbol.as_deref().unwrap_or("?"),
            );
            self.mark_step_cell(ui, cell, response.rect);
            if pointed.contains(cell) {
                ui.painter().rect_stroke(response.rect, 3, (2.0, theme::palette(ui).pointer), StrokeKind::Inside);
            }
            response.widget_info(|| WidgetInfo::labeled(Role::Button, fields.is_editable, &name));
            match &brush.symbol {
                Some(paint) => {
                    let is_touched = response.clicked() || (is_stroke && response.contains_pointer());
                    if is_touched && symbol.as_ref() != Some(paint) && !brush.painted.contains(&cell) {
                        let edit = self.placing(cell, paint);
                        // One stroke is one step of undo.
                        out.push(if brush.painted.is_empty() { Msg::Edit(edit) } else { Msg::Amend(edit) });
                        brush.painted.push(cell);
                    }
                }
                None => _ = Popup::menu(&response).show(|ui| self.symbol_menu(ui, cell, out)),
            }
            response.on_hover_text(name);
        });
        fields.mark(ui, area, &self.in_step("/reels"));
        if !is_down {
            brush.painted.clear();
        }
        if fields.is_editable {
            self.brushes(ui, area.width(), &mut brush.symbol);
            ui.data_mut(|data| data.insert_temp(brush_id, brush));
        }
        self.reveal_and_correction(ui, out);
    }

    fn symbol_at(&self, cell: Cell) -> Option<Name> {
        self.fields.json.at(&self.pointer_to(cell))?.string().ok()
    }

    fn pointer_to(&self, cell: Cell) -> String {
        self.in_step(&format!("/reels/{}/{}", cell.reel, cell.row))
    }

    fn symbol_menu(&self, ui: &mut Ui, cell: Cell, out: &mut Vec<Msg>) {
        for choice in self.game.symbol_names() {
            let label = format!("       {}", words::printable(choice));
            let button = ui
                .add(Button::selectable(self.symbol_at(cell).as_deref() == Some(choice), label))
                .accessible_name(choice);
            let icon = Rect::from_center_size(button.rect.left_center() + vec2(12.0, 0.0), Vec2::splat(17.0));
            paint_symbol(ui.painter(), icon, self.game, choice);
            if button.clicked() {
                out.push(Msg::Edit(self.placing(cell, choice)));
            }
        }
    }

    fn brushes(&self, ui: &mut Ui, width: f32, chosen: &mut Option<Name>) {
        let tip = "Choose a symbol, then click or drag over the grid. Choose it again to put the brush down";
        ui.label(heading(if chosen.is_some() { "Brush: paint above" } else { "Brush" })).on_hover_text(tip);
        ui.scope(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (Vec2::splat(2.0), BRUSH_SIDE);
            for row in self.game.symbols.chunks((((width + 4.0) / (BRUSH_SIDE + 2.0)) as usize).max(5)) {
                ui.horizontal(|ui| {
                    for name in row.iter().map(|symbol| &symbol.name) {
                        let (rect, response) = ui.allocate_exact_size(Vec2::splat(BRUSH_SIDE), Sense::click());
                        let is_chosen = chosen.as_ref() == Some(name);
                        ui.painter().rect_filled(rect, 3, TILE);
                        paint_symbol(ui.painter(), rect.shrink(2.5), self.game, name);
                        if is_chosen || response.hovered() || response.has_focus() {
                            let ring = Stroke::new(if is_chosen { 3.0 } else { 1.0 }, theme::palette(ui).accent);
                            ui.painter().rect_stroke(rect, 3, ring, StrokeKind::Middle);
                        }
                        response.widget_info(|| {
                            WidgetInfo::selected(Role::RadioButton, true, is_chosen, format!("Paint with {name}"))
                        });
                        if response.on_hover_text(format!("{}. {tip}", words::printable(name))).clicked() {
                            *chosen = (!is_chosen).then(|| name.clone());
                        }
                    }
                });
            }
        });
    }

    fn reveal_and_correction(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        if self.step.is_none() {
            let groups = self
                .record
                .reveal
                .as_ref()
                .map_or_else(|| "none".to_owned(), |groups| words::counted(groups.len(), "group"));
            let reveal = self
                .fields
                .label(ui, format!("Reveal: {groups}").into(), "/reveal", out, |ui, out| self.reveal_menu(ui, out));
            self.fields.mark(ui, reveal.rect, "/reveal");
        }
        if let Some(mut shown) = self.shows_correction
            && ui
                .checkbox(&mut shown, "Correction")
                .on_hover_text("Show what the server answers to a reconcile")
                .changed()
        {
            out.push(Msg::Move(Move::Correction(shown)));
        }
    }

    /// Sets one symbol. A grid that lacks the cell is filled out around what it has.
    fn placing(&self, cell: Cell, symbol: &str) -> Edit {
        let set =
            |pointer: &str, value: String| Edit::Splice(vec![(self.fields.place.join(pointer), Change::Set(value))]);
        if self.fields.json.at(&self.pointer_to(cell)).is_some() {
            return set(&self.pointer_to(cell), text_of(&symbol));
        }
        let mut grid = maths::idle_grid(self.game);
        for at in self.game.cells().iter() {
            if let Some(name) = if at == cell { Some(symbol.into()) } else { self.symbol_at(at) } {
                grid.0[usize::from(at.reel)][usize::from(at.row)] = name;
            }
        }
        set(&self.in_step("/reels"), text_of(&grid))
    }
}
