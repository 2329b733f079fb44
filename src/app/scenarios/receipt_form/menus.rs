//! The Receipt tab's menus: faults, rounds, the reveal order and line wins.

use egui::{AtomExt, Button, RichText, Ui};

use super::fields::Form;
use crate::app::document_viewer::{Move, ShownReceipt, Viewer};
use crate::app::message::{Edit, MappingMsg, Msg};
use crate::check::Content;
use crate::document::Document;
use crate::files::splice::{Change, text_of};
use crate::maths;
use crate::maths::bonus::BREAKABLE;
use crate::maths::steps::BREAKABLE_STEP_RULES;
use crate::model::{Cell, FixtureRound, Game, Money, Place, RawLineWin, Rule, StepKind};

fn has_mechanic_of(game: &Game, rule: Rule) -> bool {
    let Some(rules) = &game.step_rules else { return true };
    let has_feature = game.has_step(StepKind::FreeSpin) || game.has_step(StepKind::Respin);
    match rule {
        Rule::WrongTumble => rules.tumbles,
        Rule::WrongTransform => game.has_step(StepKind::Transform),
        Rule::WrongHold => game.has_step(StepKind::Respin) || game.has_step(StepKind::Transform),
        Rule::WrongTrigger | Rule::SpinsLeft | Rule::FeatureTotal => has_feature,
        Rule::Sequence => has_feature || rules.tumbles || game.has_step(StepKind::Transform),
        Rule::WinCap => rules.cap.is_some(),
        Rule::StatedLevel => !rules.win_levels.is_empty(),
        Rule::StatedTease => rules.tease.is_some(),
        Rule::ModeCost => !rules.modes.is_empty(),
        _ => true,
    }
}

/// The buttons at the right of the tab bar, from the right.
pub fn toolbar(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let (shown_receipt, content) = (viewer.shown_receipt(document), &document.judged().content);
    let is_editable = *content != Content::Trace && !document.is_mapped();
    if is_editable && let ShownReceipt::Receipt(place) = &shown_receipt {
        let tip = if document.game().step_rules.is_some() {
            "Work out the wins, the counters and the totals from the grids, and add or drop steps as they call for"
        } else {
            "Work out the jackpot, the lines, the payout and the balance from the grid and the bet"
        };
        if ui.button("Make consistent").on_hover_text(tip).clicked() {
            out.push(Msg::Edit(Edit::Consistent(place.clone())));
        }
        ui.menu_button("Break it", |ui| {
            let of_bonus: &[Rule] = if document.game().pick_bonus.is_some() { &BREAKABLE } else { &[] };
            let of_rounds: Vec<Rule> = if document.game().step_rules.is_some() {
                BREAKABLE_STEP_RULES.into()
            } else {
                Rule::of_receipts().collect()
            };
            ui.set_max_width(640.0);
            for rule in of_rounds.into_iter().chain(of_bonus.iter().copied()) {
                let what = rule.row().what.replace('`', "");
                let button =
                    Button::new((rule.name(), RichText::new(&what).weak().atom_shrink(true))).gap(12.0).truncate();
                if has_mechanic_of(document.game(), rule)
                    && ui.add(button).accessible_name(rule.name()).on_hover_text(what).clicked()
                {
                    out.push(Msg::Edit(Edit::Break(place.clone(), rule)));
                }
            }
        });
    }
    let lacking = viewer
        .findings_in(viewer.round)
        .filter(|&index| document.judged().verdict.findings[index].finding.rule == Rule::MissingField);
    if lacking.count() >= 3 && !document.is_mapped() && document.judged().played().is_none() {
        let button = ui.button("Map it").on_hover_text("Start a mapping, if this receipt is in a format of your own");
        if button.clicked() {
            out.push(Msg::Mapping(MappingMsg::Start));
        }
    }
    match (content, &shown_receipt) {
        (Content::Fixture(played), _) => {
            _ = ui.menu_button("Rounds", |ui| rounds(ui, document, &played.fixture.rounds, viewer.round, out))
        }
        (_, ShownReceipt::Receipt(_)) => {
            let tip = "Start a new fixture from this receipt, to play on the reference presenter";
            if ui.button("To fixture").accessible_name("Make a fixture").on_hover_text(tip).clicked() {
                out.push(Msg::MakeFixture);
            }
        }
        _ => {}
    }
}

fn rounds(ui: &mut Ui, document: &Document, rounds: &[FixtureRound], round: usize, out: &mut Vec<Msg>) {
    let at = |pointer: &str, change| {
        Msg::Edit(Edit::Splice(vec![(Place::new(0, format!("/rounds/{round}{pointer}")), change)]))
    };
    let has_correction = rounds.get(round).and_then(|answer| {
        if let FixtureRound::Settled { correction, .. } = answer { Some(correction.is_some()) } else { None }
    });
    let mut item = |label: &str, is_enabled: bool| ui.add_enabled(is_enabled, Button::new(label)).clicked();
    if item("Add a round", true) {
        out.extend([Msg::Edit(Edit::Splice(document.adding_round())), Msg::Move(Move::Round(rounds.len()))]);
    }
    if item("Remove this round", rounds.len() > 1 && round < rounds.len()) {
        out.push(at("", Change::Remove));
    }
    if item("Refuse this bet", has_correction.is_some()) {
        out.push(at("", Change::Set("{\"refused\": \"insufficient funds\"}".to_owned())));
    }
    if item("Add a correction", has_correction == Some(false) && !document.is_mapped()) {
        out.extend([Msg::Edit(Edit::Correct(round)), Msg::Move(Move::Correction(true))]);
    }
    if item("Remove the correction", has_correction == Some(true)) {
        out.push(at("/correction", Change::Remove));
    }
}

impl Form<'_> {
    pub fn reveal_menu(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let set = |steps: &[Vec<Cell>]| self.fields.change("/reveal", Change::Set(text_of(&steps)));
        let by_reel: Vec<Vec<Cell>> = (0..self.game.reels).map(|reel| self.game.reel(reel).collect()).collect();
        let presets = [
            ("By reel", by_reel.clone()),
            ("By reel, from the right", by_reel.iter().rev().cloned().collect()),
            ("By cell", by_reel.concat().into_iter().map(|cell| vec![cell]).collect()),
            ("All at once", vec![by_reel.concat()]),
        ];
        out.extend(presets.iter().filter(|(label, _)| ui.button(*label).clicked()).map(|(_, steps)| set(steps)));
        let Some(steps) = &self.record.reveal else { return };
        ui.weak("Click a cell to land it last:");
        self.cells(ui, 30.0, "reveal", |ui, cell, response| {
            let (step, colours) = (steps.iter().position(|step| step.contains(&cell)), crate::app::theme::palette(ui));
            let number = step.map_or_else(|| "–".to_owned(), |step| (step + 1).to_string());
            ui.painter().rect_filled(response.rect, 3, colours.raised);
            let font = egui::FontId::proportional(13.0);
            ui.painter().text(response.rect.center(), egui::Align2::CENTER_CENTER, &number, font, colours.text);
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Reveal {cell}, group {number}"))
            });
            if response.clicked() {
                let other_cells =
                    |step: &Vec<Cell>| step.iter().copied().filter(|&other| other != cell).collect::<Vec<_>>();
                let others = steps.iter().map(other_cells).filter(|step| !step.is_empty());
                out.push(set(&others.chain([vec![cell]]).collect::<Vec<_>>()));
            }
        });
    }

    /// Any line can be added, whether or not the grid wins it.
    pub fn lines_menu(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let grid = self.record.reels.clone().unwrap_or_else(|| maths::idle_grid(self.game));
        egui::ScrollArea::vertical().max_height(140.0).show(ui, |ui| {
            for line in self.game.lines.iter().filter(|line| ui.button(format!("Add line {}", line.id)).clicked()) {
                let run = maths::best_run(self.game, &grid, line);
                let win = RawLineWin {
                    line_id: Some(line.id),
                    symbol: run.as_ref().map(|run| run.symbol).or_else(|| grid.get(line.cells().next()?)).cloned(),
                    award: Some(
                        run.as_ref().zip(self.record.bet).map_or(Money::ZERO, |(run, bet)| run.multiple.of(bet)),
                    ),
                    cells: Some(run.map_or_else(|| line.cells().collect(), |run| run.cells.iter().collect())),
                };
                out.push(self.fields.change("/lineWins", Change::Push(text_of(&win))));
            }
        });
    }

    pub fn win_menu(&self, ui: &mut Ui, pointer: &str, out: &mut Vec<Msg>) {
        egui::Grid::new(pointer).show(ui, |ui| {
            for part in ["lineId", "symbol", "cells", "award"] {
                ui.label(part);
                self.fields.raw(ui, &format!("{part} of this line win"), &format!("{pointer}/{part}"), out);
                ui.end_row();
            }
        });
    }
}
