//! The window. A view draws from the state and adds a [`Msg`] for each thing that the user asks for, and [`App::update`] applies them,
//! so that clicks, shortcuts and tests take one path.

#[cfg(feature = "bench")]
pub mod benchmark;
mod command;
mod command_widgets;
mod dialog_state;
mod dialogs;
mod document_viewer;
mod draft_writer;
mod edit_actions;
mod entry_summary;
mod error;
mod explore;
mod export;
mod file_actions;
mod finding_actions;
mod frames;
mod game;
mod game_actions;
mod game_per_project;
mod game_picker;
mod help;
mod job_result;
mod jobs;
mod lanes;
mod library;
mod loaded_project;
mod long_log;
mod long_log_actions;
mod maths;
mod message;
mod notices;
mod path_field;
mod pending_edit;
mod preferences;
mod project;
mod recovery;
mod results;
mod scenarios;
mod serve;
mod start;
mod status_bar;
#[cfg(test)]
mod tests;
pub mod theme;
mod top_bar;
mod update;
mod window;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::export::{illustrated_page, render_file};
use self::preferences::Preferences;
use self::window::App;
use crate::model::Game;

const NAME: &str = "reelcheck";

pub fn open_window(game: Arc<Game>, paths: Vec<PathBuf>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_icon(export::icon());
    let viewport = viewport.with_inner_size([1360.0, 840.0]).with_min_inner_size([1100.0, 700.0]);
    // With only the embedded fonts, the window looks the same on every machine.
    let options = eframe::NativeOptions { viewport, system_font_fallback: false, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        let drafts = eframe::storage_dir(NAME).map(|folder| folder.join("drafts"));
        let mut app = App::new(&creation.egui_ctx, game, Preferences::load(creation.storage), drafts);
        if paths.is_empty() {
            app.restore_session();
        } else {
            app.update(message::Msg::Open(paths));
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native(NAME, options, Box::new(create))
}
