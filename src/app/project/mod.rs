//! The producers' views, References and Gate, over one project that follows its folder.

mod actions;
mod clip_player;
mod gallery;
mod gate;
mod notes;
mod placeholder;
mod review_panel;
mod sound_player;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Layout, Panel, Ui};

pub use self::notes::NoteDraft;
use self::review_panel::{ReviewPanel, UnderReview};
use super::command::Command;
use super::loaded_project::LoadedProject;
use super::message::{Msg, ProjectMsg, View};
use crate::model::{Name, Time, words};
use crate::project::{Gate, GateError, Project, ReferenceStatus};

#[derive(Default)]
pub struct ProjectView {
    /// `None` for the built-in project.
    folder: Option<PathBuf>,
    /// That of the project that was last open, in this window or the one before.
    pub last_folder: Option<PathBuf>,
    /// Who signs notes and approvals.
    pub reviewer: String,
    /// How many times a project has been asked for. Only the latest answer counts.
    readings: u64,
    is_reading: bool,
    /// Whether the folder has changed since the reading began.
    pub is_outdated: bool,
    loaded: Option<Result<LoadedProject, GateError>>,
    gate: Option<Gate>,
    /// The reference under review. With none, the gallery shows.
    review_panel: Option<ReviewPanel>,
    /// Notes that have not been added yet, by their project's folder and what they are on.
    unsent: BTreeMap<String, NoteDraft>,
    /// How many changes are being saved, and whether one has yet to be read back.
    saving: usize,
    is_behind: bool,
    is_paused: bool,
    clock: Time,
}

impl ProjectView {
    pub fn new(last_folder: Option<PathBuf>, reviewer: String) -> Self {
        Self { last_folder, reviewer, ..Self::default() }
    }

    pub fn project(&self) -> Option<&Arc<Project>> {
        Some(&self.loaded.as_ref()?.as_ref().ok()?.project)
    }

    /// For a picture that is the same in every run.
    #[cfg(test)]
    pub fn pause_at_start(&mut self) {
        (self.is_paused, self.clock) = (true, Time::ZERO);
        if let Some(review_panel) = &mut self.review_panel {
            (review_panel.player.is_paused, review_panel.player.playhead) = (true, Time::ZERO);
        }
    }

    pub fn under_review(&self) -> Option<&Name> {
        Some(&self.review_panel.as_ref()?.id)
    }

    pub fn return_to(&mut self, id: Option<Name>) {
        self.review_panel = id.map(ReviewPanel::new);
    }

    pub fn unsent_notes(&self) -> BTreeMap<String, NoteDraft> {
        self.unsent
            .iter()
            .filter(|(_, draft)| !draft.is_empty())
            .map(|(key, draft)| (key.clone(), draft.clone()))
            .collect()
    }

    pub fn take_back_notes(&mut self, notes: BTreeMap<String, NoteDraft>) {
        self.unsent.extend(notes);
    }

    fn draft_key(&self, id: &str) -> String {
        format!("{}\n{id}", self.folder.clone().unwrap_or_default().display())
    }

    fn is_changing(&self) -> bool {
        self.saving > 0 || self.is_behind
    }

    /// For the Notes tab of a deck.
    pub fn page_notes(&mut self, ui: &mut Ui, page: Name, out: &mut Vec<Msg>) {
        let Some(project) = self.project().filter(|project| project.folder.is_some()).cloned() else {
            ui.weak("Notes are kept in a project. Open yours, or start one.");
            ui.horizontal(|ui| {
                Command::OpenFolder.button(ui, "Open a project…", out);
                Command::NewProject.button(ui, "New project…", out);
            });
            return;
        };
        let draft = self.unsent.entry(self.draft_key(&page)).or_default();
        let note = notes::on_page(ui, project.notes_on_page(&page), draft, &mut self.reviewer);
        out.extend(note.map(|note| Msg::Project(ProjectMsg::NoteOnPage(page, note))));
    }

    fn status(&self) -> Option<&ReferenceStatus> {
        self.loaded.as_ref()?.as_ref().ok()?.find(&self.review_panel.as_ref()?.id).map(|(status, _)| status)
    }
    pub fn ui(&mut self, ui: &mut Ui, frame: Frame, view: View, out: &mut Vec<Msg>) {
        Panel::top("project").frame(frame).show(ui, |ui| self.project_bar(ui, view, out));
        let mut asks = Vec::new();
        let say = |ui: &mut Ui, text: &str| {
            _ = CentralPanel::no_frame().frame(frame).show(ui, |ui| ui.label(words::printable(text)))
        };
        let (key, is_changing) = (self.draft_key(self.under_review().map_or("", Name::as_str)), self.is_changing());
        match (&self.loaded, view) {
            (None, _) => say(ui, "Reading the project…"),
            (Some(Err(error)), _) => say(ui, &format!("✖ {error}")),
            (Some(Ok(_)), View::Gate) => match &self.gate {
                Some(gate) => gate::ui(ui, frame, gate, &mut asks),
                None => say(ui, "Checking the project's files…"),
            },
            (Some(Ok(loaded)), _) => match self
                .review_panel
                .as_mut()
                .and_then(|review_panel| Some((loaded.find(&review_panel.id)?, review_panel)))
            {
                Some(((status, reel), review_panel)) => {
                    let review = UnderReview { project: &loaded.project, status, reel, is_changing };
                    review_panel.ui(ui, frame, review, self.unsent.entry(key).or_default(), &mut asks);
                }
                None => {
                    if !self.is_paused {
                        self.clock = self.clock + Time::from_secs(ui.input(|input| input.stable_dt).into());
                        ui.ctx().request_repaint();
                    }
                    CentralPanel::no_frame()
                        .frame(frame)
                        .show(ui, |ui| gallery::ui(ui, loaded, (self.clock, &mut self.is_paused), out));
                }
            },
        }
        out.extend(asks.into_iter().map(Msg::Project));
    }

    fn project_bar(&mut self, ui: &mut Ui, view: View, out: &mut Vec<Msg>) {
        ui.horizontal(|ui| {
            ui.set_height(26.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if view == View::Gate {
                    Command::ExportReport.button(ui, "Export the report…", out);
                } else if self.folder.is_some() {
                    notes::name_field(ui, &mut self.reviewer);
                    ui.weak("Reviewing as");
                }
                if self.folder.is_some() {
                    let refresh = ui.button("Refresh").on_hover_text(
                        "Read the folder again. A network drive does not always say that it has changed",
                    );
                    if refresh.clicked() {
                        out.push(Msg::Project(ProjectMsg::Refresh));
                    }
                } else {
                    Command::NewProject.button(ui, "New project…", out);
                    Command::OpenFolder.button(ui, "Open a project…", out);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let name = self.project().map(|project| project.name()).unwrap_or_default();
                    let heading = ui.heading(words::printable(&words::brief(&name)));
                    match &self.folder {
                        Some(folder) => heading.on_hover_text(words::printable(&folder.to_string_lossy())),
                        None => ui.weak("Start a project of your own to attach and approve."),
                    };
                });
            });
        });
    }
}
