//! The list of verdicts, and the one that is chosen with its frames.

use egui::text::LayoutJob;
use egui::{Button, FontId, RichText, ScrollArea, TextFormat, Ui};

use super::outcome::{ChosenRun, GameOutcome};
use crate::app::command::Command;
use crate::app::frames;
use crate::app::message::GameMsg;
use crate::app::theme::{self, VerdictMark};
use crate::check::LocatedFinding;
use crate::model::words::{self, plain};
use crate::model::{Coverage, OutsideFault, Screenshot, Severity};
use crate::observe::ObservedResult;
use crate::report::{coverage, stderr_lines};

pub fn headline(ui: &mut Ui, outcome: &GameOutcome, is_running: bool) {
    let colours = theme::palette(ui);
    let verdicts = || outcome.results.iter().map(|(_, result)| &result.verdict);
    let errors: usize = verdicts().map(|verdict| verdict.count(Severity::Error)).sum();
    let (text, colour) = match &outcome.summary {
        _ if errors > 0 => (format!("✖ Failed: {}", words::counted(errors, "error")), colours.bad),
        _ if verdicts().any(|verdict| verdict.error.is_some()) => {
            ("⊘ The game could not be played".to_owned(), colours.bad)
        }
        _ if is_running => ("No error so far".to_owned(), colours.dim),
        Some(summary) if !summary.complete => ("⚠ No error so far, and not finished".to_owned(), colours.warn),
        _ => ("✔ Passed".to_owned(), colours.good),
    };
    ui.label(RichText::new(text).heading().color(colour));
    if let Some(summary) = &outcome.summary {
        ui.label(plain(&summary.sentence()));
    }
    let mut all = Coverage::default();
    for verdict in verdicts() {
        all.add(&verdict.coverage);
    }
    if let Some((game, _)) = outcome.results.first().filter(|_| !is_running)
        && let Some(unobserved) = coverage::observed_sentence(game, &all)
    {
        ui.weak(unobserved);
        if let Some(untested) = coverage::market_sentence(game, &all) {
            ui.weak(untested);
        }
    }
}

/// "skip" is "A skip".
fn title_of(result: &ObservedResult) -> String {
    let of_fault = result.name.parse::<OutsideFault>().map(OutsideFault::words);
    plain(&words::capitalised(of_fault.unwrap_or(&result.name)))
}

pub fn list(ui: &mut Ui, outcome: &GameOutcome, out: &mut Vec<GameMsg>) {
    let colours = theme::palette(ui);
    let mut row = |ui: &mut Ui, place: (usize, usize), parts: [(String, egui::Color32); 2], name: String| {
        let mut text = LayoutJob::default();
        for ((part, colour), size) in parts.into_iter().zip([13.5, theme::SMALL]) {
            text.append(&part, 0.0, TextFormat::simple(FontId::proportional(size), colour));
        }
        let button =
            Button::selectable(outcome.chosen == Some(place), text).wrap().min_size([ui.available_width(), 0.0].into());
        if ui.add(button).accessible_name(name).clicked() {
            out.push(GameMsg::Choose(place.0, place.1));
        }
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, (_, result)) in outcome.results.iter().enumerate() {
            let (verdict, title) = (&result.verdict, title_of(result));
            if verdict.findings.is_empty() || verdict.error.is_some() {
                let (mark, colour) = colours.outcome(VerdictMark::of(verdict));
                let rounds = format!("\n{}", words::counted(verdict.rounds, "round"));
                let name = format!("{title}: {}", VerdictMark::of(verdict).words());
                row(
                    ui,
                    (index, verdict.findings.len()),
                    [(format!("{mark} {title}"), colour), (rounds, colours.dim)],
                    name,
                );
            }
            for (number, found) in verdict.findings.iter().enumerate() {
                let ((mark, colour), rule) = (colours.finding(found), found.finding.rule);
                row(
                    ui,
                    (index, number),
                    [(format!("{mark} {title}"), colour), (format!("\n{rule}"), colours.text)],
                    format!("{title}: {rule}"),
                );
            }
        }
    });
}

pub fn chosen(ui: &mut Ui, outcome: &GameOutcome, out: &mut Vec<GameMsg>) {
    let Some((_, result)) = outcome.chosen.and_then(|(index, _)| outcome.results.get(index)) else { return };
    match (&outcome.chosen_run, &result.verdict.error) {
        (Some(run @ ChosenRun { finding: Some(found), .. }), _) => finding(ui, run, found, out),
        (_, Some(error)) => {
            ui.colored_label(theme::palette(ui).bad, plain(&format!("{}.", words::capitalised(&error.to_string()))));
            theme::section(ui, "THE PAGE'S CONSOLE");
            let console = stderr_lines(&result.verdict).join("\n");
            ScrollArea::vertical()
                .max_height(160.0)
                .show(ui, |ui| ui.monospace(if console.is_empty() { "It is empty." } else { &console }));
            let screenshot = result.failure.as_ref().and_then(|failure| failure.screenshot.clone());
            frames::ui(ui, screenshot.map(|webp| ("What the page showed".to_owned(), webp)).as_slice());
        }
        (run, None) => {
            ui.heading(title_of(result));
            ui.label(format!("No rule was broken in {}.", words::counted(result.verdict.rounds, "round")));
            let Some(run) = run else { return };
            if ui.button("Show the run").clicked() {
                out.push(GameMsg::ShowRun(None));
            }
            let last = run.document.judged().screenshots.last();
            frames::ui(ui, last.map(|(_, shot)| ("At rest".to_owned(), shot.webp.clone())).as_slice());
        }
    }
}

fn finding(ui: &mut Ui, run: &ChosenRun, found: &LocatedFinding, out: &mut Vec<GameMsg>) {
    let ((mark, colour), rule, judged) = (theme::palette(ui).finding(found), found.finding.rule, run.document.judged());
    ui.label(RichText::new(format!("{mark} {rule}")).heading().color(colour));
    ui.label(plain(&found.finding.message));
    ui.weak(plain(&format!("Expected: {}", rule.row().must)));
    ui.add_space(4.0);
    for (number, step) in (1..).zip(judged.observed_terms().iter().flat_map(|terms| &terms.steps)) {
        ui.label(plain(&format!("{number}. {step}.")));
    }
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let buttons = [
            ("Show the run", GameMsg::ShowRun(None)),
            ("Copy as ticket", GameMsg::CopyTicket),
            ("Save ticket…", GameMsg::ShowRun(Some(Command::SaveTicket))),
        ];
        for (label, message) in buttons {
            if ui.button(label).clicked() {
                out.push(message);
            }
        }
    });
    ui.add_space(6.0);
    frames::ui(ui, &frames::of_finding(Screenshot::of_finding(&judged.screenshots, &found.finding)));
}
