//! The window's state, and where each view goes in it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Frame, Panel, Rect, ScrollArea, Ui, UiBuilder, Vec2};

use super::command::Command;
use super::command_widgets::pressed;
use super::dialog_state::Dialog;
use super::draft_writer::DraftWriter;
use super::explore::ExploreView;
use super::game::GameView;
use super::game_per_project::Games;
use super::game_picker::GamePicker;
use super::jobs::Jobs;
use super::library::Library;
use super::maths::MathsView;
use super::message::{Msg, ProjectMsg, View};
use super::notices::Notices;
use super::pending_edit::PendingEdit;
use super::preferences::Preferences;
use super::project::ProjectView;
use super::results::ResultsView;
use super::scenarios::ScenariosView;
use super::serve::ServeBar;
use super::theme::{self, PADDING};
use super::top_bar::TopBar;
use super::{start, status_bar};
use crate::files::{built_in_games, is_json};
use crate::model::Game;

/// With less room than this, as at a high zoom, the whole window scrolls.
const SMALLEST: Vec2 = Vec2::new(1090.0, 630.0);

const SAVE_EVERY: Duration = Duration::from_secs(2);

pub struct App {
    pub ctx: egui::Context,
    pub games: Games,
    pub library: Library,
    pub view: View,
    pub scenarios: ScenariosView,
    pub game: GameView,
    pub results: ResultsView,
    pub pending_edit: Option<PendingEdit>,
    pub explore: ExploreView,
    pub project: ProjectView,
    pub maths: MathsView,
    pub serve: ServeBar,
    pub dialog: Option<Dialog>,
    pub notices: Notices,
    pub jobs: Jobs,
    pub draft_writer: Option<DraftWriter>,
    pub preferences: Preferences,
    pub may_close: bool,
}

impl App {
    /// `drafts` is the folder for unsaved work.
    pub fn new(ctx: &egui::Context, game: Arc<Game>, preferences: Preferences, drafts: Option<PathBuf>) -> Self {
        theme::install(ctx);
        let library = Library::built_in();
        let mut app = Self {
            ctx: ctx.clone(),
            games: Games::new(game),
            view: View::Start,
            results: ResultsView::default(),
            pending_edit: None,
            scenarios: ScenariosView::new(library.document(), preferences.tab),
            library,
            game: GameView::new(preferences.game.clone()),
            explore: ExploreView::new(preferences.command.clone()),
            project: ProjectView::new(preferences.project.clone(), preferences.name.clone()),
            maths: MathsView::default(),
            serve: ServeBar::default(),
            dialog: None,
            notices: Notices::default(),
            jobs: Jobs::new(ctx),
            draft_writer: None,
            preferences,
            may_close: false,
        };
        if !app.games.is_chosen() {
            app.restore_games();
        }
        if let Some(folder) = drafts {
            app.recover(&folder);
        }
        app
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        if self.scenarios.viewer.is_playing && self.view == View::Scenarios {
            self.scenarios.viewer.advance(ui.input(|input| input.stable_dt));
            self.ctx.request_repaint();
        }
        let mut messages = Vec::new();
        let dropped: Vec<PathBuf> =
            ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        match &dropped[..] {
            [] => {}
            // In the References view, a file that is dropped is a clip.
            [path] if self.view == View::References && !path.is_dir() => {
                messages.push(Msg::Project(ProjectMsg::Attach(path.clone())))
            }
            _ if self.is_editing_game() && dropped.iter().all(|path| !is_json(path)) => {
                messages.push(Msg::AddArt(dropped, None))
            }
            [path] if self.view == View::Game => self.game.form.take_dropped(path),
            _ => messages.push(Msg::Open(dropped)),
        }
        if self.dialog.is_none()
            && let Some(command) = pressed(ui, |command| self.view == View::Scenarios || command.stands_alone())
        {
            messages.push(Msg::Command(command));
        }
        self.scenarios.viewer.is_awaiting_edit = self.pending_edit.is_some();
        self.ui_with_menu(ui, &mut messages);
        // What was typed in this frame belongs to the document on show, before a click can change that.
        messages.sort_by_key(|message| !matches!(message, Msg::Edit(_) | Msg::Amend(_)));
        for message in messages {
            self.update(message);
            self.ctx.request_repaint();
        }
        // A form takes its keys without a message.
        if self.ctx.input(|input| !input.events.is_empty()) && (self.dialog.is_some() || self.needs_project()) {
            self.keep_drafts(true);
        }
    }

    /// Whether what is on show has the project's reviews or its gate.
    pub fn needs_project(&self) -> bool {
        matches!(self.view, View::References | View::Gate)
            || (self.view == View::Scenarios && self.scenarios.shows_notes(self.library.document()))
    }

    fn ui_with_menu(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let frame = Frame::new().fill(theme::palette(ui).panel).inner_margin(PADDING);
        Panel::top("menu")
            .frame(frame.inner_margin(egui::Margin::symmetric(PADDING, 3)))
            .show(ui, |ui| self.top_bar().ui(ui, out));
        Panel::bottom("status").frame(frame.inner_margin(egui::Margin::symmetric(PADDING, 2))).show(ui, |ui| {
            let game = self.game_on_show();
            let picker = game.as_deref().map(|game| GamePicker {
                game,
                games: &self.games,
                why_fixed: self.why_game_is_fixed(),
            });
            status_bar::ui(ui, &self.notices, self.jobs.progress(), picker, out);
        });
        let room = ui.available_size();
        if room.x < SMALLEST.x || room.y < SMALLEST.y {
            CentralPanel::no_frame().frame(frame.inner_margin(0)).show(ui, |ui| {
                ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                    let rect = Rect::from_min_size(ui.cursor().min, (room - Vec2::splat(14.0)).max(SMALLEST));
                    ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| self.panels(ui, frame, out));
                    ui.expand_to_include_rect(rect);
                });
            });
        } else {
            self.panels(ui, frame, out);
        }
        if let Some(dialog) = &mut self.dialog {
            dialog.ui(&self.ctx, &self.games.latest, &self.library, out);
        }
    }

    fn top_bar(&self) -> TopBar<'_> {
        TopBar {
            view: self.view,
            document: self.library.document(),
            recent: &self.preferences.recent,
            is_serving: self.serve.server().is_some(),
            tickets_have_gif: self.preferences.tickets_have_gif,
        }
    }

    fn panels(&mut self, ui: &mut Ui, frame: Frame, out: &mut Vec<Msg>) {
        let banner = frame.fill(theme::palette(ui).sunken).inner_margin(egui::Margin::symmetric(PADDING, 4));
        if !self.notices.errors.is_empty() {
            Panel::top("errors").frame(banner).show(ui, |ui| self.notices.banner(ui, out));
        }
        if self.notices.ticket.is_some() {
            Panel::top("ticket").frame(banner).show(ui, |ui| self.notices.ticket_banner(ui, out));
        }
        if self.view == View::Scenarios && self.serve.server().is_some() {
            Panel::top("live").frame(banner).show(ui, |ui| self.serve.ui(ui, self.library.document(), out));
        }
        match self.view {
            View::Start => start::ui(ui, frame, &self.preferences.recent, out),
            View::Results => self.results.ui(ui, frame, (&self.library, self.jobs.is_listing()), out),
            View::Scenarios => self.scenarios.ui(ui, (frame, banner), (&self.library, &mut self.project), out),
            View::Game => self.game.ui(ui, frame, out),
            View::Explore => {
                let note = self.explore.note_on_game(&self.search_choices());
                self.explore.ui(ui, frame, (self.library.current().label(), &note), out);
            }
            View::Maths => self.maths.ui(ui, frame, self.jobs.progress().is_none(), out),
            View::References | View::Gate => self.project.ui(ui, frame, self.view, out),
        }
    }

    /// The user's own game if that has a bonus, or else the open document's, or else the sample.
    pub fn game_with_bonus(&self) -> &Arc<Game> {
        let own =
            [&self.games.latest, self.library.document().game()].into_iter().find(|game| game.pick_bonus.is_some());
        own.unwrap_or(&built_in_games()[1])
    }
}

impl eframe::App for App {
    /// Runs even while the window is minimised, when a close must still be caught.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.collect();
        if !ctx.input(|input| input.viewport().close_requested()) || self.may_close {
            return;
        }
        if self.pending_edit.is_some() {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.update(Msg::Command(Command::Quit));
        } else if self.library.unsaved().next().is_some() {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Quit);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
        // eframe saves only in a frame, and the last change may be followed by none.
        if self.preferences.session.as_ref().is_some_and(|saved| *saved != self.session())
            || self.preferences.name != self.project.reviewer
            || (self.preferences.session.is_none() && self.view != View::Start)
        {
            self.ctx.request_repaint_after(SAVE_EVERY);
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        // Each view keeps its own while the window is open.
        self.preferences.tab = self.scenarios.tab;
        self.preferences.game.clone_from(&self.game.form.fields);
        self.preferences.command.clone_from(&self.explore.command);
        self.preferences.project.clone_from(&self.project.last_folder);
        self.preferences.name.clone_from(&self.project.reviewer);
        self.preferences.session = Some(self.session());
        self.preferences.save(storage);
    }

    fn auto_save_interval(&self) -> Duration {
        SAVE_EVERY
    }

    /// Drafts outlive the window unless there are none, or the user chose to drop them.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.explore.stop();
        self.game.stop();
        let is_wanted = self.keep_drafts(!self.may_close);
        if let Some(writer) = self.draft_writer.take() {
            writer.finish(is_wanted);
        }
    }
}
