//! The Receipt tab: one round's receipt as a form. It shows a broken receipt as it is.

use egui::{
    Button, ComboBox, Grid, Popup, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::fields::Fields;
use super::viewer::{Move, Sheet, Viewer};
use super::{Msg, theme};
use crate::files::Json;
use crate::files::splice::{Change, text_of};
use crate::maths;
use crate::model::{Answer, Cell, CellSet, Game, NO_TIER, words};
use crate::stage::paint_symbol;
use crate::workspace::{Content, Document};

const TILE: egui::Color32 = egui::Color32::from_rgb(0xf0, 0xea, 0xdb);
/// No game has more lines than this on one form; the rest are counted.
const MOST_LINES: usize = 100;

/// The buttons at the right of the tab bar.
pub fn toolbar(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let Sheet::Receipt(place) = viewer.sheet(document) else { return };
    let content = &document.reading().content;
    if *content != Content::Trace {
        let tip = "Work out the jackpot, the lines, the payout and the balance from the grid and the bet";
        out.extend(ui.button("Make consistent").on_hover_text(tip).clicked().then_some(Msg::MakeConsistent(place)));
    }
    match document.reading().played().map(|played| played.fixture.rounds.get(viewer.round)) {
        None => {
            let tip = "Start a new fixture from this receipt, to play on the reference presenter";
            out.extend(ui.button("Make a fixture").on_hover_text(tip).clicked().then_some(Msg::MakeFixture));
        }
        Some(Some(Answer::Settled { correction: Some(_), .. })) => {
            let mut shown = viewer.shows_correction;
            let toggle =
                ui.checkbox(&mut shown, "Correction").on_hover_text("Show what the server answers to a reconcile");
            out.extend(toggle.changed().then_some(Msg::Move(Move::Correction(shown))));
        }
        Some(_) => {}
    }
}

pub fn ui(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let reading = document.reading();
    let place = match viewer.sheet(document) {
        Sheet::Receipt(place) => place,
        Sheet::Refused(reason) => {
            return drop(ui.label(format!("The server refuses this bet: {}", words::printable(&reason))));
        }
        Sheet::Unanswered => return drop(ui.label("This round has no receipt.")),
        Sheet::Dealt => {
            ui.label(
                "The script spins past the fixture's last round, so the mock server dealt this one from its wallet.",
            );
            return out.extend(
                ui.button("Add it to the fixture").clicked().then(|| Msg::Edit(document.keeping_dealt_rounds())),
            );
        }
    };
    let Some((json, text)) = reading.value(&place) else { return drop(ui.label("This record is not JSON.")) };
    let findings =
        reading.verdict.findings.iter().filter(|found| found.places().any(|at| at.is_within(&place))).collect();
    let fields = Fields {
        place: &place,
        json: &json,
        text,
        findings,
        pointed: viewer.pointed(document),
        is_editable: reading.content != Content::Trace,
    };
    let form = Form { game: document.game(), fields };
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        // Room for the outlines and marks of findings.
        egui::Frame::new().inner_margin(egui::Margin { left: 4, right: 8, top: 0, bottom: 4 }).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.horizontal_top(|ui| {
                for section in [Form::grid, Form::jackpot, Form::lines, Form::round] {
                    ui.vertical(|ui| section(&form, ui, out));
                    ui.add_space(4.0);
                }
            });
        });
    });
}

struct Form<'a> {
    game: &'a Game,
    fields: Fields<'a>,
}

fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text.to_uppercase()).small().weak())
}

impl Form<'_> {
    /// Lays out one button for each cell of the game, and returns the whole area.
    fn cells(&self, ui: &mut Ui, side: f32, id: &str, mut each: impl FnMut(&Ui, Cell, Response)) -> Rect {
        let (area, _) =
            ui.allocate_exact_size(vec2(self.game.reels.into(), self.game.rows.into()) * side, Sense::hover());
        for cell in self.game.cells().iter() {
            let rect =
                Rect::from_min_size(area.min + vec2(cell.reel.into(), cell.row.into()) * side, Vec2::splat(side))
                    .shrink(1.5);
            let response = ui.interact(
                rect,
                ui.scope_id().with((id, cell)),
                if self.fields.is_editable { Sense::click() } else { Sense::hover() },
            );
            if self.fields.is_editable && (response.hovered() || response.has_focus()) {
                ui.painter().rect_filled(rect.expand(1.5), 4, theme::palette(ui).accent);
            }
            each(ui, cell, response);
        }
        area
    }

    fn grid(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let fields = &self.fields;
        heading(ui, "Grid");
        let pointed = fields
            .pointed
            .filter(|found| fields.findings.contains(found))
            .map(|found| found.finding.cells)
            .unwrap_or_default();
        let side = (126.0 / f32::from(self.game.rows)).clamp(24.0, 42.0);
        let area = self.cells(ui, side, "grid", |ui, cell, response| {
            let pointer = format!("/reels/{}/{}", cell.reel, cell.row);
            let symbol = fields.json.at(&pointer).and_then(|json| json.string().ok());
            let name =
                format!("Cell {cell}: {}", symbol.as_deref().map_or_else(|| "no symbol".to_owned(), words::brief));
            ui.painter().rect_filled(response.rect, 3, TILE);
            paint_symbol(ui.painter(), response.rect.shrink(4.0), symbol.as_deref().unwrap_or("?"));
            if pointed.contains(cell) {
                ui.painter().rect_stroke(response.rect, 3, (2.0, theme::palette(ui).pointer), egui::StrokeKind::Inside);
            }
            response.widget_info(|| WidgetInfo::labeled(Role::Button, fields.is_editable, &name));
            Popup::menu(&response).show(|ui| {
                for choice in self.game.symbol_names() {
                    let button = ui
                        .add(Button::selectable(symbol.as_deref() == Some(choice), format!("       {choice}")))
                        .accessible_name(choice);
                    paint_symbol(
                        ui.painter(),
                        Rect::from_center_size(button.rect.left_center() + vec2(12.0, 0.0), Vec2::splat(17.0)),
                        choice,
                    );
                    out.extend(button.clicked().then(|| self.placing(cell, &pointer, choice)));
                }
            });
            response.on_hover_text(name);
        });
        fields.mark(ui, area, "/reels");
        let steps = fields
            .json
            .get("reveal")
            .and_then(|reveal| reveal.items().ok())
            .map(|steps| words::counted(steps.len(), "step"));
        let reveal = ui
            .label(RichText::new(format!(" Reveal: {} ", steps.as_deref().unwrap_or("none"))).small())
            .on_hover_text(fields.written("/reveal"));
        fields.mark(ui, reveal.rect, "/reveal");
    }

    /// Sets one symbol. A grid that lacks the cell is filled out around what it has.
    fn placing(&self, cell: Cell, pointer: &str, symbol: &str) -> Msg {
        let fields = &self.fields;
        if fields.json.at(pointer).is_some() {
            return fields.change(pointer, Change::Set(text_of(&symbol)));
        }
        let mut grid = maths::idle_grid(self.game);
        for at in self.game.cells().iter() {
            let there = fields.json.at(&format!("/reels/{}/{}", at.reel, at.row)).and_then(|json| json.string().ok());
            if let Some(name) = if at == cell { Some(symbol.into()) } else { there } {
                grid.0[usize::from(at.reel)][usize::from(at.row)] = name;
            }
        }
        fields.change("/reels", Change::Set(text_of(&grid)))
    }

    fn jackpot(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (fields, Some(jackpot)) = (&self.fields, &self.game.jackpot) else { return };
        heading(ui, "Jackpot");
        let Some(stated) = fields.json.get("jackpot").filter(|json| json.is_object()) else {
            let absent = fields
                .json
                .get("jackpot")
                .map_or_else(|| "No jackpot object".to_owned(), |json| format!("Jackpot is {}", json.describe()));
            let label = ui.add_sized([126.0, 40.0], egui::Label::new(absent).wrap());
            fields.mark(ui, label.rect, "/jackpot");
            let empty = format!("{{\"count\": 0, \"cells\": [], \"tier\": \"{NO_TIER}\", \"award\": 0}}");
            return out.extend(
                (fields.is_editable && ui.button("Add jackpot").clicked())
                    .then(|| fields.change("/jackpot", Change::Set(empty))),
            );
        };
        Grid::new("jackpot").spacing([6.0, 5.0]).min_col_width(0.0).show(ui, |ui| {
            ui.label("Count");
            fields.number(ui, "Jackpot count", "/jackpot/count", out);
            ui.end_row();
            ui.label("Tier");
            let tier = stated
                .get("tier")
                .map_or_else(|| "missing".into(), |json| json.string().unwrap_or_else(|_| json.describe().into()));
            let tiers = ui.add_enabled_ui(fields.is_editable, |ui| {
                let choices = ComboBox::from_id_salt("tier")
                    .width(76.0)
                    .selected_text(words::printable(&words::brief(&tier)))
                    .show_ui(ui, |ui| {
                        for choice in jackpot.tier_names() {
                            out.extend(
                                ui.selectable_label(tier == choice, choice)
                                    .clicked()
                                    .then(|| fields.change("/jackpot/tier", Change::Set(text_of(&choice)))),
                            );
                        }
                    });
                choices.response.accessible_name("Jackpot tier")
            });
            fields.mark(ui, tiers.inner.rect, "/jackpot/tier");
            ui.end_row();
            ui.label("Award");
            fields.number(ui, "Jackpot award", "/jackpot/award", out);
            ui.end_row();
            ui.label("Cells");
            self.jackpot_cells(ui, stated, out);
            ui.end_row();
        });
        out.extend(
            (fields.is_editable && ui.button("Remove jackpot").clicked())
                .then(|| fields.change("/jackpot", Change::Remove)),
        );
    }

    /// A click adds or takes out one cell, and leaves the rest of the list as it is, however wrong.
    fn jackpot_cells(&self, ui: &mut Ui, stated: &Json, out: &mut Vec<Msg>) {
        let listed = stated.get("cells").and_then(|cells| cells.items().ok()).unwrap_or_default();
        let listed: Vec<Option<Cell>> = listed.iter().map(|item| item.cell(self.game).ok()).collect();
        let chosen: CellSet = listed.iter().flatten().copied().collect();
        let area = self.cells(ui, 17.0, "jackpot", |ui, cell, response| {
            let (colours, is_chosen) = (theme::palette(ui), chosen.contains(cell));
            ui.painter().rect_filled(response.rect, 2, colours.raised);
            if is_chosen {
                ui.painter().circle_filled(response.rect.center(), 4.0, colours.warn);
            }
            response.widget_info(|| {
                WidgetInfo::selected(Role::CheckBox, self.fields.is_editable, is_chosen, format!("Jackpot cell {cell}"))
            });
            out.extend(response.clicked().then(|| match listed.iter().rposition(|found| *found == Some(cell)) {
                Some(index) => self.fields.change(&format!("/jackpot/cells/{index}"), Change::Remove),
                None => self.fields.change("/jackpot/cells", Change::Push(text_of(&cell))),
            }));
        });
        self.fields.mark(ui, area, "/jackpot/cells");
    }

    fn lines(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let fields = &self.fields;
        let whole = ui.scope(|ui| {
            ui.set_min_width(124.0);
            heading(ui, "Line wins");
            let wins = match fields.json.get("lineWins").map(Json::items) {
                Some(Ok([])) => return drop(ui.weak("None")),
                Some(Ok(wins)) => wins,
                _ => return drop(ui.weak("No list")),
            };
            for (index, win) in wins.iter().enumerate().take(MOST_LINES) {
                let pointer = format!("/lineWins/{index}");
                let id = win.get("lineId").map_or_else(|| "?".to_owned(), Json::describe);
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    let symbol = win.get("symbol").and_then(|json| json.string().ok());
                    let label = ui.monospace(format!("L{id}"));
                    let (icon, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
                    paint_symbol(ui.painter(), icon, symbol.as_deref().unwrap_or("?"));
                    for part in ["lineId", "symbol", "cells"] {
                        fields.mark(ui, label.rect.union(icon), &format!("{pointer}/{part}"));
                    }
                    label.on_hover_text(fields.written(&pointer));
                    fields.number(ui, &format!("Award of line {id}"), &format!("{pointer}/award"), out);
                    let mut remove = || {
                        ui.add(Button::new("×").frame(false))
                            .accessible_name(format!("Remove line {id}"))
                            .on_hover_text("Remove this line win")
                    };
                    out.extend(
                        (fields.is_editable && remove().clicked()).then(|| fields.change(&pointer, Change::Remove)),
                    );
                });
            }
            if wins.len() > MOST_LINES {
                ui.weak(format!("and {} more", wins.len() - MOST_LINES));
            }
        });
        // A finding on one field of a win is marked there. One on the list, or on a whole win, is marked here.
        let list = fields.place.join("/lineWins");
        let is_on_list =
            |at: &crate::model::Place| at.is_within(&list) && at.pointer[list.pointer.len()..].matches('/').count() < 2;
        if fields.findings.iter().any(|found| found.places().any(is_on_list)) {
            fields.mark(ui, whole.response.rect.with_min_y(whole.response.rect.top() + 17.0).expand(2.0), "/lineWins");
        }
    }

    fn round(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        heading(ui, "Round").on_hover_text("Money is in minor units, such as cents");
        Grid::new("round").spacing([6.0, 5.0]).min_col_width(0.0).show(ui, |ui| {
            ui.label("Id");
            self.fields.string(ui, "Round id", "/roundId", out);
            ui.end_row();
            for (label, pointer) in [("Bet", "/bet"), ("Payout", "/payout"), ("Balance", "/balance")] {
                ui.label(label);
                self.fields.number(ui, &format!("Round {}", label.to_lowercase()), pointer, out);
                ui.end_row();
            }
        });
    }
}
