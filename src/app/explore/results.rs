//! What a search came to: its verdict, its findings and its coverage.

use egui::{Button, CentralPanel, CollapsingHeader, Frame, Grid, Label, Panel, RichText, ScrollArea, Ui};

use super::heat_map;
use crate::app::message::ExploreMsg;
use crate::app::theme::{self, VerdictMark as Mark};
use crate::check::LocatedFinding;
use crate::explore::Exploration;
use crate::model::words::{self, plain};
use crate::model::{Outcome, Rule, Severity};
use crate::report::stderr_lines;
use crate::rules::rule_coverage;

pub fn introduction(ui: &mut Ui) {
    theme::introduction(
        ui,
        "Find the races that scenarios miss",
        "A search plays each round again and again. At every gap between the client's events it tries a skip, a \
             closed popup, a press of Spin, a reconnect, a stale completion, a repeated receipt and a refused bet. \
             Whatever breaks a rule is cut down to the smallest run that still does.",
    );
}

/// Those that nobody expected.
pub fn findings(found: &Exploration) -> impl Iterator<Item = &LocatedFinding> {
    found.results.iter().flat_map(|(_, verdict)| &verdict.findings).filter(|found| !found.expected)
}

pub fn ui(ui: &mut Ui, frame: Frame, found: &Exploration, outcome: &mut Option<Outcome>, out: &mut Vec<ExploreMsg>) {
    Panel::top("searched").frame(frame).show(ui, |ui| headline(ui, found));
    let width = (ui.available_width() * 0.3).clamp(280.0, 480.0);
    Panel::right("found").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            list(ui, found, out);
            situations(ui, found);
        });
    });
    CentralPanel::no_frame().frame(frame).show(ui, |ui| heat_map::ui(ui, found, outcome, out));
}

fn headline(ui: &mut Ui, found: &Exploration) {
    let colours = theme::palette(ui);
    for (name, verdict) in &found.results {
        let ((mark, colour), errors) = (colours.outcome(Mark::of(verdict)), verdict.count(Severity::Error));
        let heading = match &verdict.error {
            Some(_) => RichText::new(format!("{mark} Nothing was explored")).color(colour),
            None if errors > 0 => {
                RichText::new(format!("{mark} {} broken", words::counted(errors, "rule"))).color(colour)
            }
            None if !found.searched.complete => RichText::new("⚠ No error so far").color(colours.warn),
            None if findings(found).next().is_some() => {
                RichText::new(format!("{mark} Passed, with warnings")).color(colour)
            }
            None => RichText::new("✔ Passed").color(colours.good),
        };
        ui.horizontal(|ui| {
            ui.label(heading.heading());
            ui.heading(format!("on {}", words::printable(&words::brief(&found.game().id))));
        });
        ui.label(plain(
            &verdict.error.as_ref().map_or_else(|| found.searched.sentence(), |error| error.named(name).to_string()),
        ));
    }
}

fn list(ui: &mut Ui, found: &Exploration, out: &mut Vec<ExploreMsg>) {
    let colours = theme::palette(ui);
    for (index, found) in findings(found).enumerate() {
        let ((mark, colour), rule) = (colours.finding(found), found.finding.rule);
        Frame::new().fill(colours.sunken).corner_radius(4).inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.colored_label(colour, format!("{mark} {rule}"));
            ui.label(plain(&found.finding.message));
            let Some(case) = &found.case else { return };
            ui.weak(plain(&case.sentence()));
            ui.horizontal(|ui| {
                // A client that broke down left no run to show.
                let open = ui
                    .add_enabled(rule != Rule::Protocol, Button::new("Show the run"))
                    .accessible_name(format!("Show the run that breaks {rule}"));
                if open.clicked() {
                    out.push(ExploreMsg::Finding(index));
                }
                let copy =
                    ui.button("Copy its fixture").accessible_name(format!("Copy the fixture that breaks {rule}"));
                if copy.on_hover_text("Saved in a file, it replays under reelcheck check --client").clicked() {
                    ui.ctx().copy_text(case.fixture.clone());
                }
            });
        });
    }
    let stderr = found.results.iter().flat_map(|(_, verdict)| stderr_lines(verdict)).collect::<Vec<_>>().join("\n");
    if !stderr.is_empty() {
        CollapsingHeader::new("The client's standard error").default_open(true).show(ui, |ui| ui.monospace(stderr));
    }
}

/// The rules that were put to the test least come first.
fn situations(ui: &mut Ui, found: &Exploration) {
    let mut rules = rule_coverage(found.game(), &found.totals.coverage);
    rules.sort_by_key(|&(.., times)| times);
    CollapsingHeader::new("Runs in which each rule could fire").default_open(true).show_unindented(ui, |ui| {
        Grid::new("situations").num_columns(2).min_col_width(56.0).striped(true).show(ui, |ui| {
            for (rule, situation, times) in rules {
                let count = if times == 0 {
                    RichText::new("never").color(theme::palette(ui).warn)
                } else {
                    times.to_string().into()
                };
                ui.label(count);
                ui.add(Label::new(rule.name()).truncate()).on_hover_text(words::capitalised(situation.words()));
                ui.end_row();
            }
        });
    });
}
