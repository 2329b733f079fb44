//! What each message and command does.

use std::path::{Path, PathBuf};

use super::commands::Command;
use super::dialogs::{Dialog, Purpose};
use super::export::{self, ExportView};
use super::jobs::JobResult;
use super::viewer::{ShownReceipt, Viewer};
use super::{App, Edit, Msg, Tab, View};
use crate::files::{FileError, PROJECT_FILE};
use crate::model::words::plain;
use crate::model::{Click, Place, Press, Rule, Time, words};
use crate::report;
use crate::workspace::{self, Content, Document};

impl App {
    pub(super) fn update(&mut self, message: Msg) {
        if let Msg::Move(change) = message {
            return self.viewer.apply(self.library.document(), change);
        }
        self.status.clear();
        if let Err(error) = self.apply(message) {
            self.status = format!("Not done: {}.", plain(error.to_string().trim_end_matches('.')));
        }
        self.keep_drafts();
    }

    fn apply(&mut self, message: Msg) -> Result<(), FileError> {
        match message {
            Msg::Command(command) => self.command(command)?,
            Msg::Open(paths) => {
                self.errors.clear();
                self.unmapped = None;
                // A producer who opens a project stays with its references or its gate.
                let is_project = |path: &PathBuf| path.join(PROJECT_FILE).is_file();
                if !matches!(self.view, View::References | View::Gate) || !paths.iter().all(is_project) {
                    self.view = View::Scenarios;
                }
                self.open(paths);
            }
            Msg::Serve(ask) => self.serve(ask).map_err(FileError::new)?,
            Msg::CancelLoading => self.jobs.cancel(),
            Msg::Select(index) => {
                self.errors.clear();
                self.unmapped = None;
                self.select(index);
            }
            Msg::Move(change) => self.viewer.apply(self.library.document(), change),
            Msg::PointAt(index) => self.point_at(index),
            Msg::Edit(edit) => self.edit(edit, false)?,
            Msg::Amend(edit) => self.edit(edit, true)?,
            Msg::Resolve { takes_theirs } => {
                let theirs =
                    self.library.current().theirs.clone().ok_or_else(|| FileError::new("the file has not changed"))?;
                self.library.set_theirs(self.library.index(), None);
                self.change(
                    |document| if takes_theirs { document.reload(theirs) } else { document.rebase(Some(theirs)) },
                );
            }
            Msg::MakeFixture => {
                self.ensure_fixture()?;
                self.viewer.seek(Time::ZERO);
            }
            Msg::Generate(order, count) => {
                let name = format!("seed-{}.{}", order.seed, if count == 1 { "json" } else { "jsonl" });
                self.dialog = None;
                let text = workspace::generated(&self.game, order, count).map_err(FileError::new)?;
                self.show_new(&name, Document::unsaved(&self.game, text)?);
            }
            Msg::Waive { rule, round_id, reason, expires } => {
                self.dialog = None;
                let project = workspace::add_waiver(self.saved_path()?, rule, round_id, &reason, expires)?;
                self.rejudge();
                self.status = words::printable(&format!("Waived in {}", project.display()));
            }
            Msg::Write { purpose, path, overwrite } => self.write(purpose, &path, overwrite),
            Msg::Browse(suggested) => self.jobs.pick_for_save(suggested),
            Msg::Show(dialog) => self.dialog = dialog,
            Msg::Explore(ask) => self.ask_explorer(ask)?,
            Msg::Sibling(deck_file) => self.open_sibling(&deck_file),
            Msg::Mapping(ask) => self.ask_mapping(ask)?,
            Msg::Simulate => self.simulate(),
            Msg::Studio(ask) => self.ask_studio(ask)?,
            Msg::View(view) => self.switch_to(view),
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

    fn command(&mut self, command: Command) -> Result<(), FileError> {
        let document = self.library.document();
        if !document.reading().has_rounds() && !command.applies_to(document) {
            return Ok(());
        }
        let findings = &document.reading().verdict.findings;
        let chosen = || self.viewer.chosen(document).ok_or_else(|| FileError::new("there is no finding"));
        match command {
            Command::Open | Command::OpenFolder => self.jobs.pick(command == Command::OpenFolder),
            Command::Generate => self.dialog = Some(Dialog::Generate(Default::default(), 1)),
            Command::Save | Command::SaveAs => {
                match document.path().map(Path::to_owned).filter(|_| command == Command::Save) {
                    Some(path) => self.write(Purpose::Save, &path, false),
                    None => self.ask_for_path(Purpose::Save),
                }
            }
            Command::Discard => self.dialog = document.is_dirty().then_some(Dialog::Discard),
            Command::NewProject => self.ask_for_path(Purpose::Project),
            Command::ExportReport => self.ask_for_path(Purpose::Report),
            Command::ExportPng => self.ask_for_path(Purpose::Png),
            Command::ExportGif => self.ask_for_path(Purpose::Gif),
            Command::Quit => self.ctx.send_viewport_cmd(egui::ViewportCommand::Close),
            Command::Undo => self.change(Document::undo),
            Command::Redo => self.change(Document::redo),
            Command::CopyTicket => {
                self.ctx.copy_text(report::ticket(document, &self.library.current().file_name, chosen()?));
                self.status = format!("Copied {} as a ticket, in Markdown.", chosen()?.finding.rule);
            }
            Command::Expect => self.edit(Edit::Expect, false)?,
            Command::Extract => {
                let (round, name) = (self.viewer.round, Path::new(&self.library.current().file_name));
                let extension = if document.reading().content == Content::Trace { "jsonl" } else { "json" };
                let name =
                    format!("{}-round-{}.{extension}", name.file_stem().unwrap_or_default().display(), round + 1);
                self.show_new(&name, document.extract(round)?);
                self.ask_for_path(Purpose::Save);
            }
            Command::Waive => {
                self.saved_path()?;
                self.dialog = Some(Dialog::waive(&chosen()?.finding));
            }
            Command::PlayPause => self.viewer.toggle(),
            Command::Restart => self.viewer.seek(Time::ZERO),
            Command::PreviousEvent | Command::NextEvent => self.viewer.step(command == Command::NextEvent),
            Command::NextFinding => {
                self.point_at(self.viewer.pointed.map_or(0, |index| (index + 1) % findings.len().max(1)))
            }
            Command::Loop => self.viewer.is_looping ^= true,
            Command::ByHand => self.viewer.is_by_hand ^= true,
            Command::Fit => self.viewer.fit(),
            Command::ZoomIn | Command::ZoomOut => {
                self.viewer.zoom(self.viewer.playhead, if command == Command::ZoomIn { 0.5 } else { 2.0 }, Time::ZERO)
            }
            Command::Press(press) => self.edit(Edit::Press(press, self.viewer.playhead), false)?,
            Command::Rules => self.dialog = Some(Dialog::Rules(Rule::ALL[0])),
        }
        Ok(())
    }

    fn saved_path(&self) -> Result<&Path, FileError> {
        self.library.document().path().ok_or_else(|| FileError::new("a waiver names a file, so save this one first"))
    }

    pub(super) fn point_at(&mut self, index: usize) {
        let document = self.library.document();
        self.viewer.point_at(document, index);
        let is_about = |outer: &Place| {
            self.viewer.pointed(document).is_some_and(|found| found.places().any(|at| at.is_within(outer)))
        };
        // These tabs point at a finding in their own way.
        if matches!(self.tab(), Tab::Json | Tab::Rounds | Tab::Compare) {
            return;
        }
        if matches!(self.viewer.shown_receipt(document), ShownReceipt::Receipt(place) if is_about(&place)) {
            self.preferences.tab = Tab::Receipt;
        } else if is_about(&Place::new(0, "/script")) {
            self.preferences.tab = Tab::Script;
        }
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let result = self.library.change(change);
        self.viewer.refresh(self.library.document());
        result
    }

    /// An edit stops playback, so that the form does not move to another round under the user's hands.
    /// A press is part of the play, and lets it go on.
    fn edit(&mut self, edit: Edit, is_amendment: bool) -> Result<(), FileError> {
        let is_pick = matches!(edit, Edit::Press(Press::Tile(_), _));
        let is_in_modal =
            matches!(edit, Edit::Press(Press::Info(click), _) if !matches!(click, Click::Close | Click::Outside));
        let plays_after = matches!(edit, Edit::Press(Press::Info(_), _)) && !is_in_modal;
        self.viewer.is_by_hand |= is_pick;
        // A page of the modal stays up until the next click.
        let plays_on = is_pick
            || plays_after
            || (matches!(edit, Edit::Press(..)) && !is_in_modal && (self.viewer.is_playing || self.viewer.is_at_end()));
        if matches!(edit, Edit::Press(..) | Edit::Switch(..) | Edit::Expect) {
            if self.library.document().reading().content == Content::Trace {
                return Err(FileError::new(
                    "a recording has no script, bugs or expectations; make a fixture from its receipt first",
                ));
            }
            self.ensure_fixture()?;
        }
        let make = |document: &mut Document| edit.make(document);
        let result = self.change(|document| if is_amendment { document.amend(make) } else { make(document) });
        self.viewer.is_playing = plays_on;
        // So that the next click is not at the same instant as this one.
        if is_in_modal {
            self.viewer.seek(self.viewer.playhead + Time::ms(300));
        }
        self.status = plain(&result?);
        Ok(())
    }

    /// Only a fixture has a script and bugs. A receipt is left as it is, and a new fixture is made around it.
    fn ensure_fixture(&mut self) -> Result<(), FileError> {
        let (document, playhead) = (self.library.document(), self.viewer.playhead);
        if let (None, ShownReceipt::Receipt(place)) = (document.reading().played(), self.viewer.shown_receipt(document))
        {
            self.show_new("fixture.json", document.receipt_as_fixture(&place)?);
            self.viewer.seek(playhead);
        }
        Ok(())
    }

    pub(super) fn export(&mut self, purpose: Purpose, path: PathBuf) {
        let shot =
            ExportView::new(self.library.document(), &self.viewer, self.library.current().label(), self.ctx.theme());
        self.jobs.spawn(Some("Exporting"), move |post, progress| {
            match export::write(shot, purpose == Purpose::Gif, &path, progress) {
                Ok(()) => post.send(JobResult::Done(format!("Exported {}", path.display()))),
                Err(_) if progress.is_cancelled() => {}
                Err(error) => post.send(JobResult::Failed(error.named(&path).to_string())),
            }
        });
    }
}

impl Edit {
    /// Makes the edit, and says what is worth saying of it.
    fn make(&self, document: &mut Document) -> Result<String, FileError> {
        let changes = match self {
            Self::Splice(changes) => changes.clone(),
            Self::Consistent(place) => document.consistent(place)?,
            Self::Break(place, rule) => document.broken(place, *rule)?,
            Self::Trigger(place, way) => document.triggered(place, *way)?,
            Self::Correct(round) => document.correcting(*round)?,
            Self::Expect => document.expecting(),
            Self::Switch(bug, on) => document.switching(*bug, *on),
            Self::Text(text) => {
                document.type_text(text);
                return Ok(String::new());
            }
            // Scripts are easier to read in whole milliseconds.
            Self::Press(press, t) => {
                return Ok(losses(&document.press(*press, t.share(1))?).unwrap_or_else(|| added(document)));
            }
            Self::MoveStep(index, t) => return Ok(losses(&document.move_step(*index, t.share(1))?).unwrap_or_default()),
        };
        document.edit(&changes).map(|()| String::new())
    }
}

fn losses(steps: &[String]) -> Option<String> {
    (!steps.is_empty())
        .then(|| format!("Took out of the script what can no longer happen: {}. Undo restores it.", words::list(steps)))
}

fn added(document: &Document) -> String {
    let step = document.reading().played().and_then(|played| played.fixture.script.last());
    step.map(|step| format!("Added to the script: {step}.")).unwrap_or_default()
}
