//! A mapping in the window: a captured response beside the receipt that it becomes.

use egui::text::LayoutJob;
use egui::{FontId, Frame, Label, RichText, ScrollArea, Stroke, TextFormat, Ui};

use crate::app::message::{MappingMsg, Msg};
use crate::app::theme;
use crate::document::{Document, MappingTrial, SampleResponse};
use crate::model::words::{self, plain, printable};

pub fn side_by_side(ui: &mut Ui, sample: &SampleResponse, trial: &MappingTrial) {
    let colours = theme::palette(ui);
    let mut spans: Vec<_> = trial.verdict.findings.iter().map(|found| found.quote.excerpt.in_file.clone()).collect();
    spans.retain(|span| span.len() < 200);
    ui.columns_const(|[left, right]| {
        for (ui, heading, text, spans) in [
            (left, "YOUR RESPONSE", &sample.text, &spans[..]),
            (right, "THE RECEIPT THAT IT MAPS TO", &trial.receipt, &[]),
        ] {
            ui.label(RichText::new(heading).small().weak());
            let (mut job, format) = (LayoutJob::default(), TextFormat::simple(FontId::monospace(12.0), colours.text));
            let places: Vec<(usize, char)> = text.char_indices().take(20_000).collect();
            let is_marked = |&(at, _): &(usize, char)| spans.iter().any(|span| span.contains(&at));
            for run in places.chunk_by(|a, b| is_marked(a) == is_marked(b)) {
                let underline = if is_marked(&run[0]) { Stroke::new(1.5, colours.bad) } else { Stroke::NONE };
                let letters: String = run.iter().map(|&(_, c)| c).collect();
                job.append(&letters, 0.0, TextFormat { underline, ..format.clone() });
            }
            Frame::new().fill(colours.sunken).corner_radius(6).inner_margin(8).show(ui, |ui| {
                let area = ScrollArea::vertical().id_salt(heading).auto_shrink(false);
                area.show(ui, |ui| ui.vertical(|ui| ui.add(Label::new(job))));
            });
        }
    });
}

/// The findings on the sample, in place of the mapping's own.
pub fn findings(
    ui: &mut Ui,
    (sample, trial): (&SampleResponse, &MappingTrial),
    mapping: &Document,
    out: &mut Vec<Msg>,
) {
    let (colours, verdict) = (theme::palette(ui), &trial.verdict);
    if mapping.problem().is_some() {
        ui.colored_label(colours.bad, "⊘ The mapping cannot be read as it stands, so it has not been tried.");
        return;
    }
    ui.horizontal(|ui| {
        ui.set_min_height(22.0);
        ui.strong(format!("On your response ({})", verdict.findings.len() + verdict.error.iter().len()));
        let label = if sample.path.is_some() { "Open the file with it" } else { "Use this mapping" };
        if ui.button(label).clicked() {
            out.push(Msg::Mapping(MappingMsg::Use));
        }
    });
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(error) = &verdict.error {
            _ = ui.colored_label(colours.bad, plain(&format!("⊘ {}.", words::capitalised(&error.to_string()))))
        }
        for found in &verdict.findings {
            let (mark, colour) = colours.finding(found);
            ui.colored_label(colour, format!("{mark} {}", found.finding.rule));
            ui.label(plain(&found.finding.message));
        }
        if let Some(unjudged) = verdict.unjudged_words() {
            ui.colored_label(colours.warn, plain(&format!("○ {unjudged}.")));
        } else if verdict.error.is_none() && verdict.findings.is_empty() {
            ui.colored_label(colours.good, "✔ It maps to a receipt with no finding.");
        }
        let reverse = match &trial.irreversible {
            Some(error) => error.to_string(),
            None => "the mock server can answer in your format".to_owned(),
        };
        ui.weak(printable(&format!("{}.", words::capitalised(&reverse.replace('`', "")))));
    });
}
