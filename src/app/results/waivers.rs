//! The waivers of a folder's project, with those that have expired or match nothing.

use std::path::{Path, PathBuf};

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use crate::app::dialog_state::{Dialog, WaiverForm};
use crate::app::library::Library;
use crate::app::message::Msg;
use crate::app::theme;
use crate::check::today;
use crate::files::{FileError, PROJECT_FILE, Scope, project_folder, settings_at};
use crate::model::Waiver;
use crate::model::words::{self, printable};

struct ListedWaiver {
    waiver: Waiver,
    scope: Scope,
    findings: usize,
    /// Whether a finding that is counted and not listed might be of its round.
    is_in_doubt: bool,
}

#[derive(Default)]
pub struct WaiverList {
    project: PathBuf,
    /// Whether the opened folder is only a part of the project.
    is_partial: bool,
    all: Vec<ListedWaiver>,
    problem: Option<FileError>,
}

impl ListedWaiver {
    fn has_expired(&self) -> bool {
        self.waiver.expires < today()
    }

    fn matches_nothing(&self) -> bool {
        self.findings == 0 && !self.is_in_doubt
    }
}

impl WaiverList {
    pub fn read(folder: &Path) -> Self {
        let Some(project) = project_folder(folder) else { return Self::default() };
        let (waivers, problem) = match settings_at(&project.join(PROJECT_FILE)) {
            Ok(settings) => (settings.waivers, None),
            Err(error) => (Vec::new(), Some(error)),
        };
        let all =
            waivers.into_iter().map(|(waiver, scope)| ListedWaiver { waiver, scope, findings: 0, is_in_doubt: false });
        Self { is_partial: project != folder, project, all: all.collect(), problem }
    }

    pub fn count(&mut self, library: &Library, files: impl Iterator<Item = usize> + Clone) {
        for listed in &mut self.all {
            (listed.findings, listed.is_in_doubt) = (0, false);
            for entry in files.clone().map(|index| library.entry(index)) {
                let is_covered = || {
                    entry
                        .path()
                        .and_then(|path| path.strip_prefix(&self.project).ok())
                        .is_some_and(|inner| listed.scope.holds(inner))
                };
                for (_, tally) in
                    entry.summary.tallies.iter().filter(|((_, rule), _)| *rule == listed.waiver.rule && is_covered())
                {
                    if listed.waiver.round_id.is_none() {
                        listed.findings += tally.count;
                    } else {
                        listed.findings +=
                            tally.listed.iter().filter(|found| found.round_id == listed.waiver.round_id).count();
                        listed.is_in_doubt |= tally.count > tally.listed.len();
                    }
                }
            }
        }
    }

    pub fn title(&self) -> String {
        let stale = self.all.iter().filter(|listed| listed.has_expired() || listed.matches_nothing()).count();
        match (self.all.len(), stale) {
            (0, _) => "Waivers".to_owned(),
            (all, 0) => format!("Waivers ({all})"),
            (all, stale) => format!("Waivers ({all}, ⚠ {stale})"),
        }
    }

    pub fn ui(&self, ui: &mut Ui, is_listing: bool, out: &mut Vec<Msg>) {
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::palette(ui).bad, format!("⊘ {}", problem.named(PROJECT_FILE)));
        } else if self.all.is_empty() {
            ui.weak("There is no waiver. To let a known fault pass until a date, choose its finding and press Waive.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, listed) in self.all.iter().enumerate() {
                ui.push_id(index, |ui| theme::card(ui, |ui| self.card(ui, listed, is_listing, out)));
            }
        });
    }

    fn card(&self, ui: &mut Ui, listed: &ListedWaiver, is_listing: bool, out: &mut Vec<Msg>) {
        let (waiver, colours) = (&listed.waiver, theme::palette(ui));
        ui.horizontal(|ui| {
            ui.label(RichText::new(waiver.rule.name()).size(15.0));
            match listed.has_expired() {
                true => ui.colored_label(colours.bad, format!("✖ Expired on {}", waiver.expires)),
                false => ui.weak(format!("Until {}", waiver.expires)),
            };
            match (listed.matches_nothing(), listed.findings) {
                _ if is_listing => ui.weak("Counting its findings…"),
                (true, _) if self.is_partial => ui.colored_label(colours.warn, "⚠ Matches nothing in this folder"),
                (true, _) => ui.colored_label(colours.warn, "⚠ Matches nothing"),
                (false, 0) => ui.weak("Its round is not among the findings that are listed"),
                (false, count) => ui.label(format!("Matches {}", words::counted(count, "finding"))),
            };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Edit or remove…").accessible_name(format!("Edit the waiver of {}", waiver.rule)).clicked()
                {
                    out.push(Msg::Show(Some(Dialog::Waive(WaiverForm::of(self.project.clone(), waiver)))));
                }
            });
        });
        ui.label(printable(&waiver.reason));
        let files = if waiver.path == "." { "every file" } else { &waiver.path };
        let round = waiver.round_id.as_ref().map(|id| format!(", in round {id} alone")).unwrap_or_default();
        ui.weak(printable(&format!("For {files}{round}")));
    }
}
