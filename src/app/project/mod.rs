//! The producers' views, References and Gate, over one project that follows its folder.

mod actions;
mod clip_player;
mod gallery;
mod gate;
mod placeholder;
mod review_panel;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Layout, Panel, TextEdit, Ui};

use self::review_panel::ReviewPanel;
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
    /// Notes that were begun on other references, and not yet added.
    unsent: HashMap<Name, String>,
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

    fn status(&self) -> Option<&ReferenceStatus> {
        self.loaded.as_ref()?.as_ref().ok()?.find(&self.review_panel.as_ref()?.id).map(|(status, _)| status)
    }
    pub fn ui(&mut self, ui: &mut Ui, frame: Frame, view: View, out: &mut Vec<Msg>) {
        Panel::top("project").frame(frame).show(ui, |ui| self.project_bar(ui, view, out));
        let mut asks = Vec::new();
        let say = |ui: &mut Ui, text: &str| {
            _ = CentralPanel::no_frame().frame(frame).show(ui, |ui| ui.label(words::printable(text)))
        };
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
                Some((found, review_panel)) => review_panel.ui(ui, frame, &loaded.project, found, &mut asks),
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
                    let field = TextEdit::singleline(&mut self.reviewer).hint_text("Your name").char_limit(80);
                    ui.add(field.desired_width(170.0)).accessible_name("Your name");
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
