//! The Receipt tab: one round's receipt as a form. It shows a broken receipt as it is.

mod bonus;
mod fields;
mod grid;
mod menus;
mod steps;

use egui::{Align, Button, Grid, Layout, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

pub use self::fields::FieldWidgets;
use self::fields::{Form, heading, nothing_more};
pub use self::grid::TILE;
pub use self::menus::toolbar;
use crate::app::document_viewer::{ShownReceipt, Viewer};
use crate::app::message::{Edit, Msg};
use crate::app::theme;
use crate::check::Content;
use crate::document::Document;
use crate::files::mapping::mapped;
use crate::files::splice::{Change, text_of};
use crate::files::{Json, read_ours, read_receipt};
use crate::model::{Cell, CellSet, FixtureRound, NO_TIER, Place, words};
use crate::stage::paint_symbol;

/// Line wins past this many are counted and not listed.
const MOST_LINES: usize = 100;

pub fn ui(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    match viewer.shown_receipt(document) {
        ShownReceipt::Receipt(place) => receipt(ui, document, viewer, &place, out),
        ShownReceipt::Refused(reason) => {
            _ = ui.label(format!("The server refuses this bet: {}", words::printable(&reason)))
        }
        ShownReceipt::Unanswered => _ = ui.label("This round has no receipt."),
        ShownReceipt::Dealt => {
            ui.label(
                "The script spins past the fixture's last round, so the mock server dealt this one from its wallet.",
            );
            if ui.button("Add it to the fixture").clicked() {
                out.push(Msg::Edit(Edit::Splice(document.keeping_dealt_rounds())));
            }
        }
    }
}

fn receipt(ui: &mut Ui, document: &Document, viewer: &Viewer, place: &Place, out: &mut Vec<Msg>) {
    let (judged, game) = (document.judged(), document.game());
    let Some((json, text)) = judged.value(place) else {
        ui.label("This record is not JSON.");
        return;
    };
    let record = if document.is_mapped() { read_receipt(game, &json) } else { read_ours(game, &json) };
    if let Some(what) = &record.unjudged {
        ui.label(words::plain(&format!("This round is not judged or played, since it has {what}.")));
        return;
    }
    // A receipt in another format is shown as it is mapped, and edited in the JSON tab.
    let ours = if document.is_mapped() { mapped(game, &json).map(|mapped| mapped.json.compact()) } else { None };
    let (json, text) = ours.as_deref().and_then(|ours| Some((Json::parse(ours).ok()?, ours))).unwrap_or((json, text));
    let findings = viewer.findings_in(viewer.round).map(|index| &judged.verdict.findings[index]);
    let findings = findings.filter(|found| found.places().any(|at| at.is_within(place))).collect();
    let is_editable = judged.content != Content::Trace && document.problem().is_none() && !document.is_mapped();
    let fields = FieldWidgets {
        findings,
        pointed: viewer.pointed(document),
        is_editable,
        ..FieldWidgets::plain(place, (&json, text), (document, viewer))
    };
    let answer = judged.played().and_then(|played| played.fixture.rounds.get(viewer.round));
    let shows_correction =
        matches!(answer, Some(FixtureRound::Settled { correction: Some(_), .. })).then_some(viewer.shows_correction);
    let round = answer.and_then(|_| judged.value(&Place::new(0, format!("/rounds/{}", viewer.round))));
    let round_place = Place::new(0, format!("/rounds/{}", viewer.round));
    let plan = round.as_ref().map(|(json, text)| FieldWidgets {
        is_editable,
        ..FieldWidgets::plain(&round_place, (json, text), (document, viewer))
    });
    let count = json.get("steps").and_then(|steps| steps.items().ok()).map_or(0, <[Json]>::len);
    let step =
        game.step_rules.as_ref().map(|_| viewer.step.saturating_sub(record.first_step()).min(count.saturating_sub(1)));
    let form = Form { game, fields, plan, record, step, shows_correction };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        // Room for the outlines and marks of findings.
        egui::Frame::new().inner_margin(egui::Margin { left: 4, right: 4, top: 0, bottom: 2 }).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if form.step.is_some() {
                form.step_bar(ui, count, out);
            }
            let columns: &[&[FormSection]] = match (form.step, &game.pick_bonus) {
                (Some(_), _) => &[
                    &[Form::grid],
                    &[Form::lines],
                    &[Form::round],
                    &[Form::step_figures],
                    &[Form::jackpot],
                    &[Form::bonus],
                ],
                (None, Some(_)) => &[&[Form::grid], &[Form::bonus], &[Form::round, Form::lines], &[Form::jackpot]],
                (None, None) => &[&[Form::grid], &[Form::jackpot], &[Form::lines], &[Form::round]],
            };
            in_rows(ui, columns, &form, out);
        });
    });
}

type FormSection<'a> = fn(&Form<'a>, &mut Ui, &mut Vec<Msg>);

/// A column that did not fit beside the others in the last frame starts a new row.
fn in_rows<'a>(ui: &mut Ui, columns: &[&[FormSection<'a>]], form: &Form<'a>, out: &mut Vec<Msg>) {
    let (id, room, gap) = (ui.scope_id().with("widths"), ui.available_width(), ui.spacing().item_spacing.x);
    let known: Vec<f32> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut widths = Vec::new();
    while widths.len() < columns.len() {
        ui.horizontal_top(|ui| {
            let mut used = 0.0;
            for sections in &columns[widths.len()..] {
                if used > 0.0 && used + known.get(widths.len()).unwrap_or(&0.0) > room {
                    break;
                }
                let column = ui.scope_builder(
                    UiBuilder::new().scope_id(id.with(widths.len())).layout(Layout::top_down(Align::Min)),
                    |ui| {
                        for section in *sections {
                            section(form, ui, out);
                        }
                    },
                );
                used += *widths.push_mut(column.response.rect.width()) + gap;
            }
        });
    }
    if widths != known {
        ui.ctx().request_repaint();
    }
    ui.data_mut(|data| data.insert_temp(id, widths));
}

impl Form<'_> {
    fn jackpot(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (fields, Some(jackpot)) = (&self.fields, &self.game.jackpot) else { return };
        fields.label(ui, heading("Jackpot"), "/jackpot", out, nothing_more);
        let Some(stated) = fields.json.get("jackpot").filter(|json| json.is_object()) else {
            let other = fields.json.get("jackpot");
            let absent =
                other.map_or_else(|| "No jackpot object".to_owned(), |json| format!("Jackpot is {}", json.describe()));
            let label = ui.add_sized([138.0, 40.0], egui::Label::new(absent).wrap());
            fields.mark(ui, label.rect, "/jackpot");
            let empty = format!("{{\"count\": 0, \"cells\": [], \"tier\": \"{NO_TIER}\", \"award\": 0}}");
            if fields.is_editable && ui.button("Add jackpot").clicked() {
                out.push(fields.change("/jackpot", Change::Set(empty)));
            }
            return;
        };
        Grid::new("jackpot").spacing([4.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
            fields.label(ui, "Count".into(), "/jackpot/count", out, nothing_more);
            fields.number(ui, "Jackpot count", "/jackpot/count", out);
            ui.end_row();
            fields.label(ui, "Tier".into(), "/jackpot/tier", out, nothing_more);
            let tiers = ui.vertical(|ui| self.tiers(ui, &jackpot.tier_names().collect::<Vec<_>>(), out));
            fields.mark(ui, tiers.response.rect, "/jackpot/tier");
            ui.end_row();
            fields.label(ui, "Award".into(), "/jackpot/award", out, nothing_more);
            self.money(ui, "Jackpot award", "/jackpot/award", out);
            ui.end_row();
            fields.label(ui, "Cells".into(), "/jackpot/cells", out, nothing_more);
            self.jackpot_cells(ui, stated, out);
            ui.end_row();
        });
        if fields.is_editable && ui.small_button("Remove jackpot").clicked() {
            out.push(fields.change("/jackpot", Change::Remove));
        }
    }

    fn tiers(&self, ui: &mut Ui, names: &[&str], out: &mut Vec<Msg>) {
        let stated = self.record.jackpot.as_ref().and_then(|jackpot| jackpot.tier.as_deref());
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (Vec2::splat(2.0), vec2(3.0, 1.0));
        for pair in names.chunks(2) {
            ui.horizontal(|ui| {
                for &name in pair {
                    let button = Button::new(RichText::new(name).size(12.5))
                        .selected(stated == Some(name))
                        .min_size(vec2(41.0, 18.0));
                    let button = ui.add_enabled(self.fields.is_editable || stated == Some(name), button);
                    let is_clicked = button.accessible_name(format!("Tier {name}")).clicked();
                    if is_clicked && self.fields.is_editable {
                        out.push(self.fields.change("/jackpot/tier", Change::Set(text_of(&name))));
                    }
                }
            });
        }
    }

    /// A click adds or takes out one cell, and leaves the rest of the list as it is, however wrong.
    fn jackpot_cells(&self, ui: &mut Ui, stated: &Json, out: &mut Vec<Msg>) {
        let listed = stated.get("cells").and_then(|cells| cells.items().ok()).unwrap_or_default();
        let listed: Vec<Option<Cell>> = listed.iter().map(|item| item.cell(self.game).ok()).collect();
        let chosen: CellSet = listed.iter().flatten().copied().collect();
        let area = self.cells(ui, 16.0, "jackpot", |ui, cell, response| {
            let (colours, is_chosen) = (theme::palette(ui), chosen.contains(cell));
            ui.painter().rect_filled(response.rect, 2, colours.raised);
            if is_chosen {
                ui.painter().circle_filled(response.rect.center(), 4.0, colours.warn);
            }
            response.widget_info(|| {
                WidgetInfo::selected(Role::CheckBox, self.fields.is_editable, is_chosen, format!("Jackpot cell {cell}"))
            });
            if response.clicked() {
                out.push(match listed.iter().rposition(|found| *found == Some(cell)) {
                    Some(index) => self.fields.change(&format!("/jackpot/cells/{index}"), Change::Remove),
                    None => self.fields.change("/jackpot/cells", Change::Push(text_of(&cell))),
                });
            }
        });
        self.fields.mark(ui, area, "/jackpot/cells");
    }

    fn lines(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let fields = &self.fields;
        ui.set_min_width(128.0);
        let pointer = self.in_step("/wins");
        match self.step {
            Some(_) => fields.label(ui, heading("Wins"), &pointer, out, |ui, out| self.wins_menu(ui, out)),
            None => fields.label(ui, heading("Line wins"), &pointer, out, |ui, out| self.lines_menu(ui, out)),
        };
        let whole = ui.scope(|ui| match fields.json.at(&pointer).map(Json::items) {
            Some(Ok([])) => _ = ui.weak("None"),
            None if self.step.is_some() => _ = ui.weak("None"),
            Some(Ok(wins)) => {
                for (index, win) in wins.iter().enumerate().take(MOST_LINES) {
                    ui.horizontal(|ui| self.win(ui, index, win, out));
                }
                if wins.len() > MOST_LINES {
                    ui.weak(format!("and {} more", wins.len() - MOST_LINES));
                }
            }
            _ => _ = ui.weak("No list"),
        });
        // A finding on one field of a win is marked there. One on the list, or on a whole win, is marked here.
        let list = fields.place.join(&pointer);
        let is_on_list = |at: &Place| at.is_within(&list) && at.pointer[list.pointer.len()..].matches('/').count() < 2;
        if fields.findings.iter().any(|found| found.places().any(is_on_list)) {
            fields.mark(ui, whole.response.rect.expand(2.0), &pointer);
        }
    }

    fn win(&self, ui: &mut Ui, index: usize, win: &Json, out: &mut Vec<Msg>) {
        let (fields, pointer) = (&self.fields, self.in_step(&format!("/wins/{index}")));
        let (short, name) = match win.get("lineId").map(Json::describe) {
            None if self.step.is_some() => (format!("W{index}"), format!("win {index}")),
            id => {
                let id = id.unwrap_or_else(|| "?".to_owned());
                (format!("L{id}"), format!("line {id}"))
            }
        };
        ui.spacing_mut().item_spacing.x = 3.0;
        let label = fields
            .label(ui, RichText::new(short).monospace(), &pointer, out, |ui, out| self.win_menu(ui, &pointer, out));
        let (icon, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
        let symbol = win.get("symbol").and_then(|json| json.string().ok());
        paint_symbol(ui.painter(), icon, self.game, symbol.as_deref().unwrap_or("?"));
        for part in ["lineId", "symbol", "cells"] {
            fields.mark(ui, label.rect.union(icon), &format!("{pointer}/{part}"));
        }
        self.money(ui, &format!("Award of {name}"), &format!("{pointer}/award"), out);
    }

    fn round(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let fields = &self.fields;
        ui.add_sized([40.0, 18.0], egui::Label::new(heading("Round")));
        Grid::new("round").spacing([4.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
            for (label, pointer) in [("Id", "/roundId"), ("Currency", "/currency")] {
                fields.label(ui, label.into(), pointer, out, nothing_more);
                fields.string(ui, &format!("Round {}", label.to_lowercase()), pointer, out);
                ui.end_row();
            }
            for (label, pointer) in [("Bet", "/bet"), ("Payout", "/payout"), ("Balance", "/balance")] {
                fields.label(ui, label.into(), pointer, out, nothing_more);
                self.money(ui, &format!("Round {}", label.to_lowercase()), pointer, out);
                ui.end_row();
            }
            if self.game.step_rules.as_ref().is_some_and(|rules| rules.modes.len() > 1) {
                fields.label(ui, "Mode".into(), "/mode", out, |ui, out| self.modes_menu(ui, out));
                fields.string(ui, "Round mode", "/mode", out);
                ui.end_row();
            }
        });
    }
}
