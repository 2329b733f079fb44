//! What each message and command does.

use std::path::{Path, PathBuf};

use super::command::Command;
use super::dialog_state::{Dialog, Purpose};
use super::document_viewer::{ShownReceipt, Viewer};
use super::error::ActionError;
use super::export::{self, ExportView};
use super::job_result::JobResult;
use super::message::{Edit, ExploreMsg, GameMsg, MappingMsg, Msg, ProjectMsg, View};
use super::pending_edit::{Deferred, DocumentChange};
use super::preferences::Tab;
use super::window::App;
use crate::check::Content;
use crate::document::{Document, EditError, GameEdit, SampleResponse, generated};
use crate::files::PROJECT_FILE;
use crate::model::{Rule, Time, words};
use crate::project::{GateLink, Placeholder};
use crate::report;

impl App {
    pub fn update(&mut self, message: Msg) {
        if let Some(pending) = self.pending_edit.as_mut().filter(|_| !message.is_of_the_view_alone()) {
            return pending.waiting.push_back(Deferred::Message(message));
        }
        if let Msg::Move(change) = message {
            return self.scenarios.viewer.apply(self.library.document(), change);
        }
        self.notices.status.clear();
        if let Err(error) = self.apply(message) {
            self.notices.refuse(&error);
        }
        self.follow_changes();
    }

    fn follow_changes(&mut self) {
        self.scenarios.mark_mapping(&mut self.library);
        self.project.refresh((self.view, self.needs_project()), &mut self.jobs);
        self.keep_drafts(true);
    }

    fn apply(&mut self, message: Msg) -> Result<(), ActionError> {
        match message {
            Msg::Command(command) => self.command(command)?,
            Msg::Open(paths) => {
                self.notices.errors.clear();
                self.notices.unmapped = None;
                // A producer who opens a project stays with its references or its gate.
                let is_project = |path: &PathBuf| path.join(PROJECT_FILE).is_file();
                if !matches!(self.view, View::References | View::Gate) || !paths.iter().all(is_project) {
                    self.view = if paths.iter().all(|path| path.is_dir()) { View::Results } else { View::Scenarios };
                }
                self.open(paths);
            }
            Msg::Serve(message) => {
                // A built-in scenario brings its own game, unless the user has chosen one.
                let game = if self.games.is_chosen() { &self.games.latest } else { self.library.document().game() };
                self.serve.update(message, game, &self.library, &self.ctx)?;
                if self.serve.server().is_some() {
                    self.view = View::Scenarios;
                }
            }
            Msg::CancelLoading => self.jobs.cancel(),
            Msg::LoadRound(index) => self.load_logged_round(index),
            Msg::NoSuchRound(id) => self.notices.status = format!("No listed round has the id {}.", words::brief(&id)),
            Msg::Select(index) => {
                self.notices.errors.clear();
                self.notices.unmapped = None;
                self.select(index);
            }
            Msg::Move(change) => self.scenarios.viewer.apply(self.library.document(), change),
            Msg::PointAt(index) => self.scenarios.point_at(self.library.document(), index),
            Msg::Edit(edit) => {
                if let Edit::Game(GameEdit::Rename { old, new }) = &edit {
                    self.carry_art_over(old, new)?;
                }
                self.edit(edit, false)?;
            }
            Msg::Amend(edit) => self.edit(edit, true)?,
            Msg::Resolve { takes_theirs } => {
                let theirs = self.library.current().theirs.clone().ok_or(ActionError::Unchanged)?;
                self.library.set_theirs(self.library.index(), None);
                self.change_shown(if takes_theirs {
                    DocumentChange::Reload(theirs)
                } else {
                    DocumentChange::Rebase(theirs)
                });
            }
            Msg::MakeFixture => {
                self.ensure_fixture()?;
                self.scenarios.viewer.seek(Time::ZERO);
            }
            Msg::Generate(options, count) => {
                let name = format!("seed-{}.{}", options.seed, if count == 1 { "json" } else { "jsonl" });
                self.dialog = None;
                let text = generated(&self.games.latest, options, count)?;
                self.show_new(&name, Document::unsaved(&self.games.latest, text)?);
            }
            Msg::ChangeWaiver { project, old, new } => self.change_waiver(&project, old.as_ref(), new.as_ref())?,
            Msg::StartWaiver { file, rule, round_id } => self.start_waiver(&file, rule, round_id),
            Msg::OfFinding(action, path, listed) => self.act_on_finding(action, path, listed),
            Msg::SwitchTicketGif => self.preferences.tickets_have_gif ^= true,
            Msg::ChooseGame(name) => self.choose_game(&name)?,
            Msg::BrowseForGame => self.jobs.pick_game_file(),
            Msg::EditGame(file) => self.edit_game(&file)?,
            Msg::AddArt(paths, symbol) => self.add_art(paths, symbol)?,
            Msg::BrowseForArt(symbol) => self.jobs.pick_art(symbol),
            Msg::ShowExample(group) => {
                self.select(self.library.find_example(|own, _| own == group).unwrap_or(0));
                self.view = View::Scenarios;
            }
            Msg::ReviewDeck(path) => {
                (self.view, self.scenarios.tab) = (View::Scenarios, Tab::Notes);
                self.jobs.open(&self.games, vec![path]);
            }
            Msg::Write { purpose, path, overwrite } => self.write(purpose, &path, overwrite),
            Msg::Browse(suggested) => {
                let is_folder = matches!(self.dialog, Some(Dialog::Path { purpose, .. }) if purpose.is_folder());
                self.jobs.pick_for_save(suggested, is_folder);
            }
            Msg::Show(dialog) => self.dialog = dialog,
            Msg::Explore(message) => self.update_explore(message)?,
            Msg::Game(message) => self.update_game(message)?,
            Msg::Sibling(deck_file) => self.open_sibling(&deck_file),
            Msg::Mapping(message) => self.update_mapping(message)?,
            Msg::Simulate => self.maths.simulate(self.game_with_bonus().clone(), &mut self.jobs),
            Msg::Project(message) => self.update_project(message)?,
            Msg::View(view) => (self.view, self.project.is_outdated) = (view, true),
            Msg::DiscardEdits => {
                self.library.discard();
                self.watch(Viewer::new(self.library.document()));
            }
            Msg::QuitUnsaved => {
                self.may_close = true;
                self.command(Command::Quit)?;
            }
        }
        Ok(())
    }

    fn command(&mut self, command: Command) -> Result<(), ActionError> {
        let document = self.library.document();
        if !document.judged().has_rounds() && !command.applies_to(document) {
            return Ok(());
        }

        let chosen = || self.scenarios.viewer.chosen(document).ok_or(ActionError::NoFinding);
        match command {
            Command::Open | Command::OpenFolder => self.jobs.pick(command == Command::OpenFolder),
            Command::Generate => self.dialog = Some(Dialog::Generate(Default::default(), 1)),
            Command::Save | Command::SaveAs => {
                let known_path = if command == Command::Save { document.path() } else { None };
                match known_path.map(Path::to_owned) {
                    Some(path) => self.write(Purpose::Save, &path, false),
                    None => self.ask_for_path(Purpose::Save),
                }
            }
            Command::Discard => self.dialog = document.is_dirty().then_some(Dialog::Discard),
            Command::NewProject => self.ask_for_path(Purpose::Project),
            Command::NewGame => self.ask_for_path(Purpose::Game),
            Command::NewFixture | Command::NewReceipt => self.start_round(command == Command::NewFixture)?,
            Command::TicketFolder => self.ask_for_path(Purpose::Tickets),
            Command::Keys => self.dialog = Some(Dialog::Keys),
            Command::Guide => {
                let page = match self.view {
                    View::References | View::Gate => 1,
                    View::Game => 2,
                    _ => 0,
                };
                self.dialog = Some(Dialog::Guide(page));
            }
            Command::ExportReport => self.ask_for_path(Purpose::Report),
            Command::ExportPng => self.ask_for_path(Purpose::Png),
            Command::ExportGif => self.ask_for_path(Purpose::Gif),
            Command::Quit => self.ctx.send_viewport_cmd(egui::ViewportCommand::Close),
            Command::Undo => self.change_shown(DocumentChange::Undo),
            Command::Redo => self.change_shown(DocumentChange::Redo),
            Command::CopyTicket => {
                self.ctx.copy_text(report::ticket(document, &self.library.current().file_name, chosen()?));
                self.notices.status = format!("Copied {} as a ticket, in Markdown.", chosen()?.finding.rule);
            }
            Command::SaveTicket => self.save_ticket()?,
            Command::Expect => self.edit(Edit::Expect, false)?,
            Command::Extract => {
                let (round, name) = (self.scenarios.viewer.round, Path::new(&self.library.current().file_name));
                let extension = if document.judged().content == Content::Trace { "jsonl" } else { "json" };
                let name =
                    format!("{}-round-{}.{extension}", name.file_stem().unwrap_or_default().display(), round + 1);
                self.show_new(&name, document.extract(round)?);
                self.ask_for_path(Purpose::Save);
            }
            Command::Waive => {
                let (file, finding) = (self.saved_path()?.to_owned(), chosen()?.finding.clone());
                self.start_waiver(&file, finding.rule, finding.round_id);
            }
            Command::PlayPause => self.scenarios.viewer.toggle(),
            Command::Restart => self.scenarios.viewer.seek(Time::ZERO),
            Command::PreviousEvent | Command::NextEvent => self.scenarios.viewer.step(command == Command::NextEvent),
            Command::NextFinding => {
                if let Some(next) = self.scenarios.viewer.next_finding() {
                    self.scenarios.point_at(self.library.document(), next);
                }
            }
            Command::Loop => self.scenarios.viewer.is_looping ^= true,
            Command::ByHand => self.scenarios.viewer.is_by_hand ^= true,
            Command::Fit => self.scenarios.viewer.fit(),
            Command::ZoomIn | Command::ZoomOut => {
                let factor = if command == Command::ZoomIn { 0.5 } else { 2.0 };
                self.scenarios.viewer.zoom(self.scenarios.viewer.playhead, factor, Time::ZERO)
            }
            Command::Press(press) => self.edit(Edit::Press(press, self.scenarios.viewer.playhead), false)?,
            Command::Rules => self.dialog = Some(Dialog::Rules(Rule::ALL[0])),
        }
        Ok(())
    }

    pub fn saved_path(&self) -> Result<&Path, ActionError> {
        self.library.document().path().ok_or(ActionError::Unsaved)
    }

    /// Takes what other threads have finished.
    pub fn collect(&mut self) {
        let mut has_news = false;
        while let Some(result) = self.jobs.next() {
            self.take(result);
            has_news = true;
        }
        self.serve.follow_recordings(&mut self.jobs);
        if has_news {
            self.follow_changes();
        } else {
            self.project.refresh((self.view, self.needs_project()), &mut self.jobs);
        }
    }

    fn update_explore(&mut self, message: ExploreMsg) -> Result<(), ActionError> {
        match message {
            ExploreMsg::Start => {
                let search = self.explore.plan(&self.search_choices())?;
                self.explore.start(search, &mut self.jobs);
            }
            ExploreMsg::Stop => self.explore.stop(),
            ExploreMsg::Square(square) => self.explore.replay(square, &mut self.jobs),
            ExploreMsg::Finding(index) => {
                if let Some((rule, game, case)) = self.explore.case(index) {
                    self.show_case(&rule.name().replace('/', "-"), &game, &case, Some(rule));
                }
            }
        }
        Ok(())
    }

    fn update_game(&mut self, message: GameMsg) -> Result<(), ActionError> {
        match message {
            GameMsg::Start => self.game.start(&self.games, &mut self.jobs)?,
            GameMsg::Stop => self.game.stop(),
            GameMsg::Browse(field) => self.jobs.pick_for_game(field),
            GameMsg::Choose(result, finding) => self.game.choose(result, finding),
            GameMsg::ShowRun(command) => {
                let run = self.game.chosen_run().ok_or(ActionError::NoFinding)?.clone();
                self.show_at_finding(&run.file_name, run.document, |found| {
                    run.finding.as_ref().is_some_and(|own| {
                        (own.finding.rule, &own.finding.place) == (found.finding.rule, &found.finding.place)
                    })
                });
                if let Some(command) = command {
                    self.command(command)?;
                }
            }
            GameMsg::CopyTicket => {
                let run = self.game.chosen_run().ok_or(ActionError::NoFinding)?;
                let found = run.finding.as_ref().ok_or(ActionError::NoFinding)?;
                self.ctx.copy_text(report::ticket(&run.document, &run.file_name, found));
                self.notices.status = format!("Copied {} as a ticket, in Markdown.", found.finding.rule);
            }
        }
        Ok(())
    }

    fn update_project(&mut self, message: ProjectMsg) -> Result<(), ActionError> {
        match &message {
            ProjectMsg::InContext(id) => {
                if let Some(Placeholder { scenario, times }) = self.project.placeholder(id) {
                    self.show_new("scenario.json", scenario);
                    self.scenarios.viewer.measured = Some(times);
                }
            }
            ProjectMsg::Open(_) | ProjectMsg::Follow(GateLink::Reference(_)) => self.view = View::References,
            ProjectMsg::NoteOnPage(..)
            | ProjectMsg::Attach(_)
            | ProjectMsg::Review(_)
            | ProjectMsg::Owner(..)
            | ProjectMsg::Add(_) => self.notices.errors.clear(),
            _ => {}
        }
        let closes_dialog = matches!(message, ProjectMsg::Add(_));
        self.project.update(message, &mut self.jobs)?;
        if closes_dialog {
            self.dialog = None;
        }
        Ok(())
    }

    fn update_mapping(&mut self, message: MappingMsg) -> Result<(), ActionError> {
        let document = self.library.document();
        match message {
            MappingMsg::Start => {
                let sample = match (self.notices.unmapped.take(), self.scenarios.viewer.shown_receipt(document)) {
                    (Some(path), _) => SampleResponse::at(&path)?,
                    (None, ShownReceipt::Receipt(place)) => SampleResponse::of(
                        document.path(),
                        &document.judged().value(&place).ok_or(EditError::NoReceipt)?.0,
                    ),
                    (None, _) => return Err(EditError::NoReceipt.into()),
                };
                let game = &self.games.latest;
                self.show_new("mapping.json", Document::unsaved(game, sample.starter(game))?);
                self.scenarios.sample = Some(sample);
            }
            MappingMsg::Use => {
                let response = self.scenarios.sample.as_ref().and_then(|sample| sample.path.clone());
                let file = response.clone().or(document.path().map(Path::to_owned));
                self.use_mapping(file.as_deref())?;
                self.jobs.open(&self.games, response.into_iter().collect());
            }
        }
        self.notices.errors.clear();
        Ok(())
    }

    pub fn export(&mut self, purpose: Purpose, path: PathBuf) {
        let (document, title) = (self.library.document(), self.library.current().label());
        let shot = ExportView::new(document, &self.scenarios.viewer, title, self.ctx.theme());
        self.jobs.spawn(Some("Exporting"), move |post, progress| {
            match export::write(shot, purpose == Purpose::Gif, &path, progress) {
                Ok(()) => post.send(JobResult::Done(format!("Exported {}", path.display()))),
                Err(_) if progress.is_cancelled() => {}
                Err(error) => post.send(JobResult::Failed(error.named(&path).to_string())),
            }
        });
    }
}
