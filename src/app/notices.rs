//! What the window has to tell: the status line, and the banner of errors.

use std::path::PathBuf;

use egui::{Align, Layout, Ui};

use super::message::{MappingMsg, Msg};
use super::theme;

const MOST_ERRORS: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// What the last action did.
    pub status: String,
    /// What went wrong, until it is dismissed.
    pub errors: Vec<String>,
    /// The file of unknown shape that was last opened, for which the banner offers a mapping.
    pub unmapped: Option<PathBuf>,
}

impl Notices {
    pub fn complain(&mut self, error: impl ToString) {
        let error = error.to_string();
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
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
