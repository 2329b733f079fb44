//! The questions that the window asks.

use egui::{ComboBox, Context, DragValue, Grid, Id, Key, Modal, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::dialog_state::{Dialog, Purpose, WaiverForm};
use super::library::Library;
use super::message::{Msg, ProjectMsg};
use super::path_field::typed_path;
use super::{help, theme};
use crate::check::today;
use crate::files::PROJECT_FILE;
use crate::maths::{GeneratorOptions, WantedOutcome};
use crate::model::words::{self, printable};
use crate::model::{Game, PhaseKind, Reference, Rule, Waiver};

/// The window generates on its own thread. The command has no limit.
const MOST_GENERATED: usize = 5_000;

/// The buttons of a dialog, each with what it does, or `None` while it cannot be used.
pub(super) type Choices = Vec<(&'static str, Option<Msg>)>;

impl Dialog {
    pub fn ui(&mut self, ctx: &Context, game: &Game, library: &Library, out: &mut Vec<Msg>) {
        let modal = Modal::new(Id::unique("dialog"))
            .frame(egui::Frame::popup(&ctx.global_style()).inner_margin(16))
            .show(ctx, |ui| {
                let is_for_reading = matches!(self, Self::Rules(_) | Self::Keys | Self::Guide(_));
                let widest = if is_for_reading { 820.0_f32 } else { 540.0 };
                ui.set_width(widest.min(ctx.content_rect().width() - 48.0));
                ui.spacing_mut().item_spacing.y = 8.0;
                let choices = self.body(ui, game, library, out);
                ui.horizontal(|ui| {
                    let leave = (if is_for_reading { "Close" } else { "Cancel" }, Some(Msg::Show(None)));
                    let is_chosen = |(label, message): &(&str, Option<Msg>)| {
                        ui.add_enabled(message.is_some(), egui::Button::new(*label)).clicked()
                    };
                    out.extend(choices.into_iter().chain([leave]).filter(is_chosen).filter_map(|(_, message)| message));
                });
            });
        if modal.should_close() {
            out.push(Msg::Show(None));
        }
    }

    fn body(&mut self, ui: &mut Ui, game: &Game, library: &Library, out: &mut Vec<Msg>) -> Choices {
        let mut ask = |question: &str, detail: String| {
            ui.heading(question);
            ui.label(words::printable(&detail));
        };
        match self {
            Self::Overwrite { purpose, path, is_own_file } => {
                let problem = if *is_own_file { "has changed on disk since it was opened" } else { "already exists" };
                ask("Replace the file?", format!("{} {problem}.", path.display()));
                let replace = Msg::Write { purpose: *purpose, path: path.clone(), overwrite: true };
                vec![
                    ("Replace it", Some(replace)),
                    ("Choose another name", Some(Msg::Show(Some(Self::path(*purpose, path, None))))),
                ]
            }
            Self::Discard => {
                ask("Discard the edits?", format!("{} has edits that are not saved.", library.current().label()));
                vec![("Discard them", Some(Msg::DiscardEdits))]
            }
            Self::Quit => {
                let unsaved = words::list(library.unsaved().map(|(entry, _)| entry.label()));
                ask("Quit with unsaved edits?", format!("Not saved: {unsaved}."));
                vec![("Quit without saving", Some(Msg::QuitUnsaved))]
            }
            Self::Path { purpose, typed, error } => path(ui, *purpose, typed, error.as_deref(), out),
            Self::Generate(options, count) => generate(ui, game, options, count),
            Self::NewReference(reference) => reference_form(ui, game, reference),
            Self::Waive(form) => form.ui(ui),
            Self::Keys => {
                help::keys(ui);
                Vec::new()
            }
            Self::Guide(page) => {
                help::guide(ui, page);
                Vec::new()
            }
            Self::Rules(chosen) => {
                help::rules(ui, library.document().game(), chosen);
                Vec::new()
            }
        }
    }
}

/// A dialog opens with its main field ready to type in.
pub(super) fn focus_first(ui: &Ui, field: &egui::Response) {
    if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
}

/// The path is typed, so that saving works on a desktop with no file dialog too.
fn path(ui: &mut Ui, purpose: Purpose, typed: &mut String, error: Option<&str>, out: &mut Vec<Msg>) -> Choices {
    ui.heading(match purpose.extension() {
        _ if purpose == Purpose::Tickets => "Save tickets in this folder".to_owned(),
        _ if purpose == Purpose::Game => "Start a game in this folder".to_owned(),
        Some(extension) => format!("Export as {}", extension.to_uppercase()),
        None if purpose == Purpose::Project => "Start a project in this folder".to_owned(),
        None => "Save as".to_owned(),
    });
    if purpose == Purpose::Game {
        ui.weak("The folder is made for you, and the game is named after it. It will hold the game's description, art, fixtures and reviews.");
    }
    let field = ui.add(TextEdit::singleline(typed).desired_width(f32::INFINITY)).accessible_name("Path to save to");
    focus_first(ui, &field);
    if let Some(error) = error {
        ui.colored_label(theme::palette(ui).bad, format!("✖ {error}"));
    }
    let path = typed_path(typed);
    let save = path.clone().map(|path| Msg::Write { purpose, path, overwrite: false });
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        out.extend(save.clone());
    }
    vec![
        (if matches!(purpose, Purpose::Project | Purpose::Game) { "Start it" } else { "Save here" }, save),
        ("Browse…", Some(Msg::Browse(path.unwrap_or_default()))),
    ]
}

fn generate(ui: &mut Ui, game: &Game, options: &mut GeneratorOptions, count: &mut usize) -> Choices {
    ui.heading("Generate receipts");
    Grid::new("order").spacing([12.0, 8.0]).show(ui, |ui| {
        ui.label("Seed");
        ui.add(DragValue::new(&mut options.seed).range(0..=1_u64 << 53)).accessible_name("Seed to use");
        ui.end_row();
        ui.label("Count");
        ui.add(DragValue::new(count).range(1..=MOST_GENERATED)).accessible_name("How many");
        ui.end_row();
        let outcomes = WantedOutcome::all(game).into_iter().map(|outcome| (outcome.name().to_owned(), outcome));
        choose(ui, "Outcome", "a mix", &mut options.outcome, outcomes.collect());
        let faults = Rule::of_receipts().map(|rule| (rule.name().to_owned(), rule)).collect();
        choose(ui, "Fault", "none", &mut options.fault, faults);
    });
    ui.weak("One receipt opens as a fixture, and more as a log. The same seed always gives the same receipts.");
    vec![("Generate", Some(Msg::Generate(options.clone(), *count)))]
}

pub(super) fn choose<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    otherwise: &str,
    chosen: &mut Option<T>,
    choices: Vec<(String, T)>,
) {
    ui.label(label);
    let found = choices.iter().find(|(_, choice)| Some(choice) == chosen.as_ref());
    let shown = found.map_or(otherwise, |(name, _)| name).to_owned();
    let list = ComboBox::from_id_salt(label).width(240.0).height(360.0).selected_text(shown).show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, otherwise);
        for (name, choice) in choices {
            ui.selectable_value(chosen, Some(choice), name);
        }
    });
    list.response.accessible_name(format!("{label} to use"));
    ui.end_row();
}

/// A label above a field that is as wide as the dialog. In a grid, a field is given no more than its column's least width.
fn wide_field(ui: &mut Ui, (label, name): (&str, &str), text: &mut String, hint: &str) -> egui::Response {
    ui.label(label);
    ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY)).accessible_name(name)
}

impl WaiverForm {
    fn ui(&mut self, ui: &mut Ui) -> Choices {
        ui.heading(format!("Waive {}", self.rule));
        let file = self.project.join(PROJECT_FILE);
        ui.weak(printable(&format!(
            "The finding stays visible, and fails again after the date. The waiver is kept in {}.",
            file.display()
        )));
        let reason = wide_field(
            ui,
            ("Reason", "Reason for the waiver"),
            &mut self.reason,
            "A ticket number, or why this is accepted",
        );
        focus_first(ui, &reason);

        let expires = self.expires.trim().parse().ok().filter(|&date| date >= today());
        ui.horizontal(|ui| {
            ui.label("Until");
            ui.add(TextEdit::singleline(&mut self.expires).desired_width(110.0))
                .accessible_name("Last day of the waiver");
            if expires.is_none() {
                ui.colored_label(theme::palette(ui).bad, "✖ Type today or a later day, as YYYY-MM-DD");
            }
        });
        if let Some([file, folder]) = self.scopes.clone() {
            ui.horizontal(|ui| {
                ui.radio_value(&mut self.path, folder, "In every file of the folder");
                ui.radio_value(&mut self.path, file, "In this file alone");
            });
        }
        wide_field(
            ui,
            ("Files that it covers (a dot is all of the project)", "Files of the waiver"),
            &mut self.path,
            "A file, a folder, or a pattern such as night-*.jsonl",
        );
        if let Some(id) = &self.round_id {
            ui.checkbox(&mut self.is_for_one_round, format!("Only in round {}", printable(&words::brief(id))));
        }

        let round_id = self.round_id.clone().filter(|_| self.is_for_one_round);
        let (path, reason) = (self.path.trim().to_owned(), self.reason.trim().to_owned());
        let new = expires.filter(|_| !reason.is_empty() && !path.is_empty()).map(|expires| Waiver {
            rule: self.rule,
            path,
            round_id,
            reason,
            expires,
        });
        let change = |new| Msg::ChangeWaiver { project: self.project.clone(), old: self.old.clone(), new };
        let mut choices =
            vec![(if self.old.is_some() { "Save the waiver" } else { "Waive it" }, new.map(|new| change(Some(new))))];
        if self.old.is_some() {
            choices.push(("Remove the waiver", Some(change(None))));
        }
        choices
    }
}

pub fn reference_form(ui: &mut Ui, game: &Game, reference: &mut Reference) -> Choices {
    ui.heading("Add a reference");
    let mut id = reference.id.to_string();
    for (label, text, hint) in [
        ("Id", &mut id, "A short name with no spaces, such as BIG-WIN-02"),
        ("Purpose", &mut reference.purpose, "What it must get across"),
        ("Owner", &mut reference.owner, ""),
    ] {
        let field = wide_field(ui, (label, &format!("{label} of the reference")), text, hint);
        focus_first(ui, &field);
    }
    reference.id = id.trim().into();
    Grid::new("reference").spacing([12.0, 8.0]).show(ui, |ui| {
        ui.label("Phase");
        let list =
            ComboBox::from_id_salt("phase").width(240.0).selected_text(reference.phase.map_or("", PhaseKind::name));
        let list = list.show_ui(ui, |ui| {
            for phase in PhaseKind::iter() {
                ui.selectable_value(&mut reference.phase, Some(phase), phase.name());
            }
        });
        list.response.accessible_name("Phase that calls for it");
        ui.end_row();
        if let Some(jackpot) = &game.jackpot {
            let tiers = jackpot.tiers.iter().map(|tier| (printable(&tier.name), tier.name.clone()));
            choose(ui, "Tier", "any round", &mut reference.tier, tiers.collect());
        }
    });
    let is_id = Reference::is_id(&reference.id);
    if !is_id && !reference.id.is_empty() {
        let problem = "✖ An id has only letters, digits, dashes, underscores and inner dots";
        ui.colored_label(theme::palette(ui).bad, problem);
    }
    let is_complete = is_id && !reference.purpose.trim().is_empty();
    vec![("Add it", is_complete.then(|| Msg::Project(ProjectMsg::Add(reference.clone()))))]
}
