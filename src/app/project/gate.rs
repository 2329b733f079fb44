//! The Gate view: what keeps each condition open, and how each scenario stands.

use egui::{CentralPanel, CollapsingHeader, Frame, Grid, Panel, RichText, ScrollArea, Ui};

use crate::app::message::ProjectMsg;
use crate::app::theme;
use crate::model::Status;
use crate::model::words::{plain, printable};
use crate::project::{Condition, Gate, GateLink};
use crate::report::gate::mark;

/// Of a condition's open items, and again of its notes.
const MOST_ITEMS: usize = 100;

pub fn ui(ui: &mut Ui, frame: Frame, gate: &Gate, out: &mut Vec<ProjectMsg>) {
    let colours = theme::palette(ui);
    let width = (ui.available_width() * 0.36).max(600.0);
    Panel::right("scenarios").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
        ScrollArea::both().auto_shrink(false).show(ui, |ui| table(ui, gate, out));
    });
    CentralPanel::no_frame().frame(frame).show(ui, |ui| {
        let (mark, colour) = if gate.is_closed() { ("✔", colours.good) } else { ("✖", colours.bad) };
        let (verdict, lead) = match gate.is_closed() {
            true => ("Ready to sign off", ""),
            false => ("Not ready to sign off", " This is who has to do what."),
        };
        ui.label(RichText::new(format!("{mark} {verdict}")).heading().color(colour));
        let held = gate.conditions_held();
        ui.weak(format!("{held} of the gate's {} conditions hold.{lead}", gate.conditions.len()));
        ui.add_space(4.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            next_steps(ui, gate, out);
            theme::section(ui, "THE CONDITIONS, IN DETAIL");
            for each in &gate.conditions {
                condition(ui, each, out);
            }
        });
    });
}

fn next_steps(ui: &mut Ui, gate: &Gate, out: &mut Vec<ProjectMsg>) {
    for steps in gate.next_steps().chunk_by(|one, next| one.who == next.who) {
        theme::card(ui, |ui| {
            ui.label(RichText::new(printable(&steps[0].who)).size(15.0).color(theme::palette(ui).accent));
            for step in steps.iter().take(MOST_ITEMS) {
                item(ui, (&format!("• {}", step.what), step.link.as_ref()), "Next: ", theme::palette(ui).text, out);
            }
        });
    }
}

fn condition(ui: &mut Ui, condition: &Condition, out: &mut Vec<ProjectMsg>) {
    let colours = theme::palette(ui);
    let (verdict, colour) =
        if condition.open.is_empty() { ("✔ Holds", colours.good) } else { ("✖ Not yet", colours.bad) };
    let title = RichText::new(format!("{verdict}: {}", condition.title)).color(colour);
    CollapsingHeader::new(title).id_salt(condition.name).default_open(true).show(ui, |ui| {
        for (items, colour) in [(&condition.open, colours.text), (&condition.notes, colours.dim)] {
            for each in items.iter().take(MOST_ITEMS) {
                item(ui, (&each.text, each.link.as_ref()), "", colour, out);
            }
            if items.len() > MOST_ITEMS {
                ui.weak(format!("and {} more", items.len() - MOST_ITEMS));
            }
        }
    });
}

/// `prefix` tells its link from another to the same place, for a screen reader.
fn item(
    ui: &mut Ui,
    (text, link): (&str, Option<&GateLink>),
    prefix: &str,
    colour: egui::Color32,
    out: &mut Vec<ProjectMsg>,
) {
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(colour, plain(text));
        let Some(link) = link else { return };
        let face = match link {
            GateLink::Reference(_) => "Review",
            GateLink::File { is_example: false, .. } => "Open",
            GateLink::File { .. } => "See an example",
        };
        let response = ui
            .link(face)
            .on_hover_text(printable(link.name()))
            .accessible_name(format!("{prefix}{face} {}", link.name()));
        if response.clicked() {
            out.push(ProjectMsg::Follow(link.clone()));
        }
    });
}

fn table(ui: &mut Ui, gate: &Gate, out: &mut Vec<ProjectMsg>) {
    let (game, colours) = (&gate.project.game, theme::palette(ui));
    Grid::new("proofs").striped(true).spacing([12.0, 7.0]).show(ui, |ui| {
        for column in ["Scenario"].into_iter().chain(gate.columns()) {
            ui.weak(column);
        }
        ui.end_row();
        for row in &gate.rows {
            let scenario = printable(&row.scenario.words(game));
            ui.label(&scenario);
            for (proof, column) in row.proofs().into_iter().zip(gate.columns()) {
                let Some(proof) = proof else {
                    ui.label("");
                    continue;
                };
                let colour = match proof.status {
                    Status::Passed => colours.good,
                    Status::Failed => colours.bad,
                    _ => colours.warn,
                };
                let (text, link) =
                    (RichText::new(format!("{} {}", mark(proof), proof.words())).color(colour), gate.link(proof));
                let Some(link) = link else {
                    ui.label(text);
                    continue;
                };
                let cell = ui.link(text).on_hover_text(printable(link.name()));
                let is_clicked = cell.accessible_name(format!("{scenario}, {column}: {}", proof.words())).clicked();
                if is_clicked {
                    out.push(ProjectMsg::Follow(link));
                }
            }
            ui.end_row();
        }
    });
    ui.add_space(8.0);
    ui.weak("A fixture shows that the scenario exists, unless its result is wrong on purpose. Only the real server's receipts and the real client's recordings prove it. Click a result to watch it.");
    ui.horizontal_wrapped(|ui| {
        ui.weak(format!("Recordings must be for version {}… of the game.", &game.hash[..12]));
        if ui.link("Copy the gameHash").clicked() {
            ui.ctx().copy_text(game.hash.clone());
        }
    });
}
