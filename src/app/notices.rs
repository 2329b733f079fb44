//! What the window has to tell: the status line, and the banner of errors.

use std::path::PathBuf;

use egui::{Align, Layout, Ui};

use super::command::Command;
use super::error::ActionError;
use super::message::{MappingMsg, Msg};
use super::theme;
use crate::model::words::{plain, printable};

const MOST_ERRORS: usize = 3;
const NOT_DONE: &str = "Not done";

#[derive(Default)]
pub struct Notices {
    /// What the last action did.
    pub status: String,
    /// What went wrong, until it is dismissed.
    pub errors: Vec<String>,
    /// The file of unknown shape that was last opened, for which the banner offers a mapping.
    pub unmapped: Option<PathBuf>,
    /// The folder of the ticket that was just saved.
    pub ticket: Option<PathBuf>,
}

impl Notices {
    pub fn complain(&mut self, error: impl ToString) {
        let error = error.to_string();
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    pub fn refuse(&mut self, error: &ActionError) {
        self.status = format!("{NOT_DONE}: {}.", plain(error.to_string().trim_end_matches('.')));
    }

    pub fn is_refusal(&self) -> bool {
        self.status.starts_with(NOT_DONE)
    }

    pub fn ticket_banner(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let Some(path) = self.ticket.as_ref().map(|folder| folder.to_string_lossy().into_owned()) else { return };
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Close").accessible_name("Close the notice of the ticket").clicked() {
                    self.ticket = None;
                }
                Command::TicketFolder.button(ui, "Next time, elsewhere…", out);
                if ui.button("Copy the path").clicked() {
                    ui.ctx().copy_text(path.clone());
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let text = format!("✔ The ticket, its picture and its round are in {}", printable(&path));
                    ui.add(egui::Label::new(egui::RichText::new(text).color(theme::palette(ui).good)).wrap());
                });
            })
        });
    }

    pub fn banner(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let is_dismissed = ui.button("Dismiss").clicked();
            if self.unmapped.is_some() && ui.button("Start a mapping").clicked() {
                out.push(Msg::Mapping(MappingMsg::Start));
            }
            ui.vertical(|ui| {
                ui.add_space(2.0);
                for error in self.errors.iter().take(MOST_ERRORS) {
                    ui.colored_label(theme::palette(ui).bad, format!("✖ {error}"));
                }
                if self.errors.len() > MOST_ERRORS {
                    ui.weak(format!("and {} more", self.errors.len() - MOST_ERRORS));
                }
            });
            if is_dismissed {
                self.unmapped = None;
                self.errors.drain(..self.errors.len().min(MOST_ERRORS));
            }
        });
    }
}
