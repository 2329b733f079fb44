//! The window. Each view draws from the state and returns [`Msg`]s, and [`App::update`] applies them,
//! so that clicks, shortcuts and tests take one path.

#[cfg(feature = "bench")]
pub mod benchmark;
mod commands;
mod compare;
mod deck;
mod dialogs;
mod draft_writer;
mod events;
mod explorer;
mod export;
mod findings;
mod form;
mod jobs;
mod library;
mod library_panel;
mod live;
mod mapping;
mod maths;
mod menus;
mod opening;
mod preferences;
mod rounds;
mod scenario;
mod screenshots;
mod shell;
mod source;
mod studio;
#[cfg(test)]
mod tests;
pub mod theme;
mod timeline;
mod transport;
mod update;
mod viewer;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use self::commands::Command;
use self::dialogs::{Dialog, Purpose};
use self::draft_writer::DraftWriter;
use self::explorer::ExploreView;
pub use self::export::{illustrated_page, render_file};
use self::jobs::Jobs;
use self::library::Library;
use self::library_panel::LibraryPanel;
use self::preferences::{Preferences, Tab};
use self::studio::ProjectView;
use self::viewer::{Move, Viewer};
use crate::maths::GeneratorOptions;
use crate::model::{Bug, DeckLayout, Game, Name, Place, Press, Rule, Time, Trigger};
use crate::workspace::{Changes, DeckFile, SampleResponse};

const NAME: &str = "reelcheck";

pub fn open_window(game: Arc<Game>, paths: Vec<PathBuf>) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_icon(export::icon())
        .with_inner_size([1360.0, 840.0])
        .with_min_inner_size([1100.0, 700.0]);
    // With only the embedded fonts, the window looks the same on every machine.
    let options = eframe::NativeOptions { viewport, system_font_fallback: false, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        let drafts = eframe::storage_dir(NAME).map(|folder| folder.join("drafts"));
        let mut app = App::new(&creation.egui_ctx, game, Preferences::load(creation.storage), drafts);
        app.open(paths);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native(NAME, options, Box::new(create))
}

/// Something that the user asked for.
#[derive(Clone, Debug)]
enum Msg {
    Command(Command),
    Open(Vec<PathBuf>),
    CancelLoading,
    /// Shows the library entry with this index.
    Select(usize),
    Move(Move),
    PointAt(usize),
    Edit(Edit),
    /// A further key of something that is being typed. It joins the edit before it.
    Amend(Edit),
    /// Settles a clash with a file that changed on disk.
    Resolve {
        takes_theirs: bool,
    },
    /// Starts a fixture from the receipt on show.
    MakeFixture,
    Generate(GeneratorOptions, usize),
    Waive {
        rule: Rule,
        round_id: Option<Name>,
        reason: String,
        expires: jiff::civil::Date,
    },
    Write {
        purpose: Purpose,
        path: PathBuf,
        overwrite: bool,
    },
    Browse(PathBuf),
    Show(Option<Dialog>),
    DiscardEdits,
    QuitUnsaved,
    Explore(explorer::ExploreMsg),
    /// Shows another file of the deck on show.
    Sibling(DeckFile),
    Mapping(mapping::MappingMsg),
    Serve(live::ServeMsg),
    Simulate,
    Studio(studio::ProjectMsg),
    View(View),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
enum View {
    Scenarios,
    Explore,
    References,
    Gate,
    Maths,
}

/// A change to the current document.
#[derive(Clone, Debug)]
enum Edit {
    Splice(Changes),
    Text(String),
    Consistent(Place),
    Break(Place, Rule),
    /// A way into the bonus with its count of scatters, or none.
    Trigger(Place, Option<(Trigger, usize)>),
    Correct(usize),
    Expect,
    Switch(Bug, bool),
    Press(Press, Time),
    MoveStep(usize, Time),
}

struct App {
    ctx: egui::Context,
    /// The game that opened files are checked against.
    game: Arc<Game>,
    /// Whether the user chose it, so that no project's game replaces it.
    is_game_chosen: bool,
    view: View,
    studio: ProjectView,
    library: Library,
    library_panel: LibraryPanel,
    explorer: ExploreView,
    maths: maths::MathsView,
    jobs: Jobs,
    draft_writer: Option<DraftWriter>,
    serving: Option<live::Serving>,
    /// How many recordings have been streamed in.
    recordings: usize,
    viewer: Viewer,
    /// The file of unknown shape that was last opened, and the response that a mapping is tried on.
    unmapped: Option<PathBuf>,
    sample: Option<SampleResponse>,
    last_deck: Option<Name>,
    /// Each deck that has been looked at, as it was then.
    layouts: HashMap<Name, Arc<DeckLayout>>,
    preferences: Preferences,
    dialog: Option<Dialog>,
    /// What went wrong, until it is dismissed.
    errors: Vec<String>,
    /// What the last action did.
    status: String,
    may_close: bool,
}

impl App {
    /// `drafts` is the folder for unsaved work.
    fn new(ctx: &egui::Context, game: Arc<Game>, preferences: Preferences, drafts: Option<PathBuf>) -> Self {
        theme::install(ctx);
        let library = Library::built_in();
        let mut app = Self {
            ctx: ctx.clone(),
            is_game_chosen: game.hash != crate::files::built_in_game().hash,
            view: View::Scenarios,
            studio: ProjectView::default(),
            game,
            jobs: Jobs::new(ctx),
            draft_writer: None,
            serving: None,
            recordings: 0,
            unmapped: None,
            sample: None,
            last_deck: None,
            layouts: HashMap::new(),
            viewer: Viewer::new(library.document()),
            library,
            library_panel: LibraryPanel::default(),
            explorer: ExploreView::default(),
            maths: maths::MathsView::default(),
            preferences,
            dialog: None,
            errors: Vec::new(),
            status: String::new(),
            may_close: false,
        };
        drafts.into_iter().for_each(|folder| app.recover(&folder));
        app
    }

    fn frame(&mut self, ui: &mut egui::Ui) {
        if self.viewer.is_playing && self.view == View::Scenarios {
            self.viewer.advance(ui.input(|input| input.stable_dt));
            self.ctx.request_repaint();
        }
        let mut messages = Vec::new();
        let dropped: Vec<PathBuf> =
            ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        messages.extend((!dropped.is_empty()).then(|| self.dropped(dropped)));
        if self.dialog.is_none() {
            let pressed =
                commands::pressed(ui).filter(|command| self.view == View::Scenarios || command.stands_alone());
            messages.extend(pressed.map(Msg::Command));
        }
        self.shell(ui, &mut messages);
        // What was typed in this frame belongs to the document on show, before a click can change that.
        messages.sort_by_key(|message| !matches!(message, Msg::Edit(_) | Msg::Amend(_)));
        for message in messages {
            self.update(message);
            self.ctx.request_repaint();
        }
    }

    /// Takes what other threads have finished.
    fn collect(&mut self) {
        let mut has_news = false;
        while let Some(loaded) = self.jobs.next() {
            self.take(loaded);
            has_news = true;
        }
        self.follow_recordings();
        if has_news {
            self.keep_drafts();
        }
    }

    fn keep_drafts(&mut self) {
        if let Some(draft_writer) = &mut self.draft_writer {
            draft_writer
                .keep(self.library.unsaved().map(|(entry, document)| document.draft(&entry.file_name)).collect());
        }
    }
}

impl eframe::App for App {
    /// Runs even while the window is minimised, when a close must still be caught.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.collect();
        if ctx.input(|input| input.viewport().close_requested())
            && !self.may_close
            && self.library.unsaved().next().is_some()
        {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Quit);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.preferences.save(storage);
    }

    /// Drafts outlive the window unless there are none, or the user chose to drop them.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.explorer.stop();
        let is_wanted = !self.may_close && self.library.unsaved().next().is_some();
        self.draft_writer.take().into_iter().for_each(|draft_writer| draft_writer.finish(is_wanted));
    }
}
