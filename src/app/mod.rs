//! The window. Each view draws from the state and returns [`Msg`]s, and [`App::update`] applies them,
//! so that clicks, shortcuts and tests take one path.

mod commands;
mod dialogs;
mod events;
mod fields;
mod findings;
mod lanes;
mod library;
mod loader;
mod receipt;
mod scenario;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod transport;
mod update;
mod viewer;

use std::path::PathBuf;
use std::sync::Arc;

use self::commands::Command;
use self::dialogs::Dialog;
use self::library::Library;
use self::loader::Loader;
use self::viewer::{Move, Viewer};
use crate::files::splice::Change;
use crate::model::{Bug, Game, Place, Press};

pub fn open_window(game: Arc<Game>, paths: Vec<PathBuf>) -> eframe::Result {
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1360.0, 840.0]).with_min_inner_size([1100.0, 700.0]);
    // With only the embedded fonts, the window looks the same on every machine.
    let options = eframe::NativeOptions { viewport, system_font_fallback: false, ..Default::default() };
    eframe::run_native(
        "reelcheck",
        options,
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, game, paths)))),
    )
}

/// Something that the user asked for.
#[derive(Clone, Debug)]
enum Msg {
    Command(Command),
    Open(Vec<PathBuf>),
    /// Shows the library entry with this index.
    Select(usize),
    Move(Move),
    PointAt(usize),
    Press(Press),
    Edit(Vec<(Place, Change)>),
    /// A further key of a value that is being typed. It joins the edit before it.
    Amend(Vec<(Place, Change)>),
    MakeConsistent(Place),
    Switch(Bug, bool),
    /// Starts a fixture from the receipt on show.
    MakeFixture,
    SaveTo {
        path: PathBuf,
        overwrite: bool,
    },
    BrowseForSave(PathBuf),
    Show(Option<Dialog>),
    QuitUnsaved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Receipt,
    Script,
    Bugs,
    Events,
}

struct App {
    ctx: egui::Context,
    /// The game that opened files are checked against.
    game: Arc<Game>,
    library: Library,
    loader: Loader,
    viewer: Viewer,
    tab: Tab,
    dialog: Option<Dialog>,
    /// What went wrong, until it is dismissed.
    errors: Vec<String>,
    /// What the last action did.
    status: String,
    may_close: bool,
}

impl App {
    fn new(ctx: &egui::Context, game: Arc<Game>, paths: Vec<PathBuf>) -> Self {
        theme::install(ctx);
        let library = Library::built_in();
        let mut app = Self {
            ctx: ctx.clone(),
            game,
            loader: Loader::new(ctx),
            viewer: Viewer::new(library.document()),
            library,
            tab: Tab::Receipt,
            dialog: None,
            errors: Vec::new(),
            status: String::new(),
            may_close: false,
        };
        app.update(Msg::Open(paths));
        app
    }
}

impl eframe::App for App {
    /// Runs even while the window is minimised, when a close must still be caught.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        while let Some(loaded) = self.loader.next() {
            self.take(loaded);
        }
        if ctx.input(|input| input.viewport().close_requested())
            && !self.may_close
            && !self.library.unsaved().is_empty()
        {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Quit);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.viewer.is_playing {
            self.viewer.advance(ui.input(|input| input.stable_dt));
            self.ctx.request_repaint();
        }
        let mut messages = Vec::new();
        let dropped: Vec<PathBuf> =
            ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        messages.extend((!dropped.is_empty()).then_some(Msg::Open(dropped)));
        if self.dialog.is_none() {
            messages.extend(commands::pressed(ui).map(Msg::Command));
        }
        self.shell(ui, &mut messages);
        for message in messages {
            self.update(message);
            self.ctx.request_repaint();
        }
    }
}
