//! The head of the Scenarios view: the document's name, what it is, and its verdict.

use egui::{Align, Frame, Label, Layout, Popup, PopupCloseBehavior, RichText, Ui};

use super::deck_pages;
use super::receipt_form::FieldWidgets;
use crate::app::command::Command;
use crate::app::document_viewer::Viewer;
use crate::app::library::Library;
use crate::app::message::Msg;
use crate::app::theme::{self, VerdictMark};
use crate::check::{Content, Verdict};
use crate::document::Document;
use crate::files::read_receipt;
use crate::model::words::{self, plain};
use crate::model::{Place, Severity};

/// `verdict` is the document's or, for a mapping, that of the response which it is tried on.
pub fn ui(ui: &mut Ui, (library, viewer): (&Library, &Viewer), verdict: &Verdict, out: &mut Vec<Msg>) {
    let (entry, document, colours) = (library.current(), library.document(), theme::palette(ui));
    let (outcome, badge) = badge(document, viewer, entry.summary.outcome, verdict);
    let (mark, colour) = colours.outcome(outcome);
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let frame =
                Frame::new().fill(colour.gamma_multiply(0.14)).corner_radius(12).inner_margin(egui::vec2(10.0, 3.0));
            frame.show(ui, |ui| ui.colored_label(colour, format!("{mark} {badge}")));
            buttons(ui, document, viewer, out);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let title = ui.add(Label::new(RichText::new(words::printable(entry.label())).heading()).truncate());
                if let Some(path) = document.path() {
                    title.on_hover_text(path.to_string_lossy());
                }
            });
        });
    });
    let line = match (document.problem(), &document.judged().game_problem) {
        (Some(problem), _) => {
            let named = problem.named(&entry.file_name);
            RichText::new(plain(&format!("{named}. Showing the last text that could be read."))).color(colours.bad)
        }
        (None, Some(problem)) => {
            RichText::new(plain(&format!("{}.", words::capitalised(&problem.to_string())))).color(colours.bad)
        }
        (None, None) => RichText::new(plain(&about(document))).weak(),
    };
    ui.add(Label::new(line).truncate());
}

fn badge(document: &Document, viewer: &Viewer, outcome: VerdictMark, verdict: &Verdict) -> (VerdictMark, String) {
    let judged = document.judged();
    let is_round_unjudged = || {
        let record = judged.value(&Place::new(viewer.round, "")).filter(|_| judged.content == Content::Receipts);
        record.is_some_and(|(json, _)| read_receipt(document.game(), &json).unjudged.is_some())
    };
    let words = match outcome {
        VerdictMark::Clean if judged.content == Content::GameFile => "Ready to use".to_owned(),
        _ if judged.content == Content::GameFile => "Not complete".to_owned(),
        VerdictMark::PartlyJudged if is_round_unjudged() => "This round was not judged".to_owned(),
        VerdictMark::Failed if verdict.count(Severity::Error) > 0 => {
            format!("{}: {}", outcome.words(), words::counted(verdict.count(Severity::Error), "error"))
        }
        _ => outcome.words().to_owned(),
    };
    (outcome, words)
}

fn buttons(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let judged = document.judged();
    if judged.content == Content::GameFile && judged.game_problem.is_none() {
        let label = if document.is_dirty() { "Save, and craft a round" } else { "Craft a round" };
        if ui.add(theme::main_button(ui, label)).on_hover_text("Start a fixture of this game").clicked() {
            out.push(Msg::Command(Command::NewFixture));
        }
    }
    if document.is_dirty() {
        let label = match (&judged.content, document.base()) {
            (Content::Trace, None) => "Save the recording",
            (Content::Fixture(_), None) => "Save the fixture",
            _ => "Save edits",
        };
        if ui.button(label).clicked() {
            out.push(Msg::Command(Command::Save));
        }
    }
    if judged.played().is_some() {
        let button = ui.button("Rename").on_hover_text("Change the fixture's title and description");
        // The buttons before it come and go as the fixture is edited.
        Popup::menu(&button)
            .id(egui::Id::unique("rename"))
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                let place = Place::default();
                let Some((json, text)) = judged.value(&place) else { return };
                let fields = FieldWidgets::plain(&place, (&json, text), (document, viewer));
                ui.set_width(440.0);
                for (label, pointer) in [("Title", "/title"), ("Description", "/about")] {
                    ui.weak(label);
                    fields.sentence(ui, &format!("{label} of the fixture"), pointer, out);
                }
            });
    }
}

fn about(document: &Document) -> String {
    let judged = document.judged();
    let rounds = words::counted(judged.verdict.rounds, "round");
    let about = match &judged.content {
        Content::Fixture(played) => {
            played.fixture.about.clone().unwrap_or_else(|| "A fixture, played by the reference presenter.".to_owned())
        }
        Content::Help(localised) => deck_pages::about(document, localised),
        Content::Mapping(_) => {
            "A mapping from your own format to a receipt. Edit it below, and the receipt follows.".to_owned()
        }
        Content::GameFile => {
            "What your game's rounds are judged by. Drop your symbols' pictures here, each named after its symbol."
                .to_owned()
        }
        Content::StakeTable => "A part of a Stake Engine folder.".to_owned(),
        Content::Receipts => match judged.verdict.unjudged_words() {
            Some(unjudged) => format!("{rounds} judged. {unjudged}."),
            None => format!("{}, played by the reference presenter.", words::counted(judged.chunks.len(), "receipt")),
        },
        Content::Trace => match judged.observed_terms() {
            Some(terms) if terms.steps.is_empty() => format!("{rounds} of a game that was watched."),
            Some(terms) => format!("{}.", terms.steps.join(". ")),
            None => format!("A recording of {rounds}. The stage shows what that client showed."),
        },
    };
    match judged.verdict.stated_words() {
        Some(stated) => format!("{about} {}.", words::capitalised(&stated)),
        None => about,
    }
}
