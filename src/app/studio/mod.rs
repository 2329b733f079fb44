//! The producers' views, References and Gate, over one project that follows its folder.

mod actions;
mod gallery;
mod gate;
mod player;
mod review;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Label, Layout, Panel, TextEdit, Ui};

pub use self::gallery::reference_form;
use self::review::ReviewPanel;
use super::commands::Command;
use super::{App, Msg, View};
use crate::files::Clip;
use crate::model::{CellSet, Name, Reference, ReviewAction, Time, words};
use crate::stage::{self, IndexedTrace};
use crate::workspace::{Document, Gate, GateLink, Placeholder, Project, ReferenceStatus};

#[derive(Clone, Debug)]
pub enum ProjectMsg {
    /// A reference, or with `None` the gallery.
    Open(Option<Name>),
    InContext(Name),
    /// The clip of the review with this hash.
    Version(String),
    Browse,
    Attach(PathBuf),
    Review(ReviewAction),
    Owner(Name, String),
    Refresh,
    Add(Reference),
    Follow(GateLink),
}

/// What another thread has finished.
pub enum ProjectResult {
    /// With the number of its reading. The gate is worked out only if it was on show.
    Read(u64, Result<Box<(LoadedProject, Option<Gate>)>, String>),
    /// A clip, by its hash.
    Decoded(String, Result<Arc<Clip>, String>),
    /// For the reference that the dialog was opened on.
    Picked(Name, Option<PathBuf>),
    /// The project has been changed from here. `note` is the text of a note that is now kept.
    Changed {
        status: String,
        note: Option<String>,
    },
    Linked(String, Box<Document>, usize),
}

/// A project, with a placeholder for each reference that some scenario calls for.
pub struct LoadedProject {
    project: Arc<Project>,
    reels: Vec<Option<PlaceholderTrace>>,
}

struct PlaceholderTrace {
    placeholder: Placeholder,
    trace: IndexedTrace,
}

#[derive(Default)]
pub struct ProjectView {
    /// `None` for the built-in project.
    folder: Option<PathBuf>,
    /// How many times a project has been asked for. Only the latest answer counts.
    readings: u64,
    is_reading: bool,
    /// Whether the folder has changed since the reading began.
    is_outdated: bool,
    loaded: Option<Result<LoadedProject, String>>,
    gate: Option<Gate>,
    /// The reference under review. With none, the gallery shows.
    review_panel: Option<ReviewPanel>,
    /// Notes that were begun on other references, and not yet added.
    unsent: HashMap<Name, String>,
    is_paused: bool,
    clock: Time,
}

impl ProjectView {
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
}

impl LoadedProject {
    fn new(project: Arc<Project>) -> Self {
        let reel = |placeholder: Placeholder| {
            Some(PlaceholderTrace {
                trace: IndexedTrace::new(placeholder.scenario.reading().played()?.run.events.iter().cloned()),
                placeholder,
            })
        };
        let placeholders = Placeholder::all(&project.game, project.references.iter().map(|status| &status.reference));
        Self { reels: placeholders.into_iter().map(|placeholder| placeholder.and_then(reel)).collect(), project }
    }

    fn each(&self) -> impl Iterator<Item = (&ReferenceStatus, Option<&PlaceholderTrace>)> {
        self.project.references.iter().zip(self.reels.iter().map(Option::as_ref))
    }

    fn find(&self, id: &str) -> Option<(&ReferenceStatus, Option<&PlaceholderTrace>)> {
        self.each().find(|(status, _)| status.reference.id == id)
    }
}

/// Paints a reference's placeholder, `t` into its phase.
fn paint_placeholder(
    ui: &mut Ui,
    size: egui::Vec2,
    reference: &Reference,
    reel: Option<&PlaceholderTrace>,
    t: Time,
) -> egui::Response {
    let id = reference.id.as_str();
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK);
    match reel {
        Some(PlaceholderTrace { placeholder, trace }) if ui.is_rect_visible(rect) => {
            let scene = trace.scene(placeholder.moment(t));
            stage::paint_as(ui.painter(), rect, placeholder.scenario.game(), &scene, (CellSet::default(), Some(id)));
        }
        Some(_) => {}
        None => match reference.art() {
            Some(art) => stage::paint_art(ui.painter(), rect, art),
            None => blank(ui, rect, "No scenario of this game has that phase and tier."),
        },
    }
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Placeholder for {id}")));
    response
}

/// A frame with nothing to show but a reason.
fn blank(ui: &mut Ui, rect: egui::Rect, text: &str) {
    let colours = super::theme::palette(ui);
    ui.painter().rect(rect, 8, colours.sunken, egui::Stroke::new(1.0, colours.edge), egui::StrokeKind::Inside);
    let lines =
        ui.painter().layout(text.to_owned(), egui::FontId::proportional(13.5), colours.dim, rect.width() - 40.0);
    ui.place(egui::Rect::from_center_size(rect.center(), lines.size()), Label::new(lines));
}

impl App {
    pub(super) fn studio_panels(&mut self, ui: &mut Ui, frame: Frame, out: &mut Vec<Msg>) {
        Panel::top("project").frame(frame).show(ui, |ui| self.project_bar(ui, out));
        let (studio, mut asks) = (&mut self.studio, Vec::new());
        let say = |ui: &mut Ui, text: &str| {
            _ = CentralPanel::no_frame().frame(frame).show(ui, |ui| ui.label(words::printable(text)))
        };
        match (&studio.loaded, self.view) {
            (None, _) => say(ui, "Reading the project…"),
            (Some(Err(error)), _) => say(ui, &format!("✖ {error}")),
            (Some(Ok(_)), View::Gate) => match &studio.gate {
                Some(gate) => gate::ui(ui, frame, gate, &mut asks),
                None => say(ui, "Checking the project's files…"),
            },
            (Some(Ok(loaded)), _) => match studio
                .review_panel
                .as_mut()
                .and_then(|review_panel| Some((loaded.find(&review_panel.id)?, review_panel)))
            {
                Some((found, review_panel)) => review_panel.ui(ui, frame, &loaded.project, found, &mut asks),
                None => {
                    if !studio.is_paused {
                        studio.clock = studio.clock + Time::from_secs(ui.input(|input| input.stable_dt).into());
                        ui.ctx().request_repaint();
                    }
                    CentralPanel::no_frame()
                        .frame(frame)
                        .show(ui, |ui| gallery::ui(ui, loaded, (studio.clock, &mut studio.is_paused), out));
                }
            },
        }
        out.extend(asks.into_iter().map(Msg::Studio));
    }

    fn project_bar(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        ui.horizontal(|ui| {
            ui.set_height(26.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.view == View::Gate {
                    Command::ExportReport.button(ui, "Export the report…", out);
                } else if self.studio.folder.is_some() {
                    ui.add(
                        TextEdit::singleline(&mut self.preferences.name)
                            .hint_text("Your name")
                            .char_limit(80)
                            .desired_width(170.0),
                    )
                    .accessible_name("Your name");
                    ui.weak("Reviewing as");
                }
                if self.studio.folder.is_some() {
                    let refresh = ui.button("Refresh").on_hover_text(
                        "Read the folder again. A network drive does not always say that it has changed",
                    );
                    out.extend(refresh.clicked().then_some(Msg::Studio(ProjectMsg::Refresh)));
                } else {
                    Command::NewProject.button(ui, "New project…", out);
                    Command::OpenFolder.button(ui, "Open a project…", out);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let name = self.studio.project().map(|project| project.name()).unwrap_or_default();
                    let heading = ui.heading(words::printable(&words::brief(&name)));
                    match &self.studio.folder {
                        Some(folder) => heading.on_hover_text(words::printable(&folder.to_string_lossy())),
                        None => ui.weak("Start a project of your own to attach and approve."),
                    };
                });
            });
        });
    }
}
