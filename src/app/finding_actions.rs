//! Handing a finding over as a ticket, and waiving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dialog_state::{Dialog, WaiverForm};
use super::entry_summary::ListedFinding;
use super::error::ActionError;
use super::export::TicketBundle;
use super::job_result::{JobResult, prepare};
use super::jobs::ResultSender;
use super::long_log::name_of_round;
use super::message::{FindingAction, View};
use super::window::App;
use crate::check::{LocatedFinding, Progress, WantedRound, change_waiver, cut_round, is_too_long_to_open, waiver_path};
use crate::document::Document;
use crate::files::{FileError, PROJECT_FILE, project_folder};
use crate::model::{Game, Name, Rule, Waiver, words};
use crate::report;

/// The document that has a listed finding, and the finding's index there. Of a file that is too long to open, that is
/// its round.
fn find(
    listed: &ListedFinding,
    held: Option<Document>,
    (game, path): (&Arc<Game>, &Path),
    progress: &Progress,
) -> Result<(usize, Document), FileError> {
    if let Some(number) = listed.round.filter(|_| held.is_none() && is_too_long_to_open(path)) {
        let cut = cut_round(game, path, WantedRound::Number(number), progress)?;
        let document = Document::part_of(&cut.game, path, cut.text)?;
        let is_same =
            |found: &LocatedFinding| (found.finding.rule, found.finding.round) == (listed.rule, Some(cut.round));
        let index = document.judged().verdict.findings.iter().position(is_same);
        let problem = "that finding does not show in its round alone, and the log is too long to open whole; `reelcheck check` gives it";
        return Ok((index.ok_or_else(|| FileError::new(problem))?, document));
    }
    let document = held.map_or_else(|| Document::open(game, path, progress), Ok)?;
    Ok((listed.index_in(&document).ok_or_else(|| FileError::new("it no longer has that finding"))?, document))
}

impl App {
    fn ticket_writer(
        &self,
        spread: Option<String>,
    ) -> impl FnOnce(Document, String, usize, &ResultSender, &Progress) + Send + use<> {
        let (folder, has_gif, theme) =
            (self.preferences.ticket_folder(), self.preferences.tickets_have_gif, self.ctx.theme());
        move |document, file_name, finding, post, progress| match (TicketBundle {
            document,
            file_name,
            finding,
            theme,
            has_gif,
            spread,
        })
        .write(&folder, progress)
        {
            Ok(written) => post.send(JobResult::TicketSaved(written)),
            Err(_) if progress.is_cancelled() => {}
            Err(error) => post.send(JobResult::Failed(error.named(&folder).to_string())),
        }
    }

    pub fn save_ticket(&mut self) -> Result<(), ActionError> {
        let (document, file_name) = (self.library.document().clone(), self.library.current().file_name.clone());
        let finding = self.scenarios.viewer.chosen_index().ok_or(ActionError::NoFinding)?;
        let write = self.ticket_writer(None);
        self.jobs.spawn(Some("Saving the ticket"), move |post, progress| {
            write(document, file_name, finding, post, progress)
        });
        Ok(())
    }

    /// The file is read for it, unless it is open.
    pub fn act_on_finding(&mut self, action: FindingAction, path: PathBuf, listed: ListedFinding) {
        let held = self.library.find(&path).and_then(|index| self.library.held(index)).cloned();
        let spread = self.results.spread_of(listed.rule);
        let (game, ctx, write) = (self.games.for_file(&path), self.ctx.clone(), self.ticket_writer(spread.clone()));
        let label = if action == FindingAction::SaveTicket { "Saving the ticket" } else { "Opening" };
        self.jobs.spawn(Some(label), move |post, progress| {
            let found = find(&listed, held, (&game, &path), progress);
            let (index, document) = match found {
                Ok(found) => found,
                Err(_) if progress.is_cancelled() => return,
                Err(error) => return post.send(JobResult::Failed(error.named(&path).to_string())),
            };
            let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            match action {
                FindingAction::Show if document.path().is_none() => {
                    let name = name_of_round(&path, listed.round.unwrap_or(0));
                    post.send(JobResult::FoundInCut(name, Box::new(document), index));
                }
                FindingAction::Show => post.send(JobResult::Found(path, prepare(document), index)),
                FindingAction::SaveTicket => write(document, file_name, index, post, progress),
                FindingAction::CopyTicket => {
                    let ticket = report::ticket(&document, &file_name, &document.judged().verdict.findings[index]);
                    ctx.copy_text(ticket + &spread.map(|spread| format!("\n{spread}\n")).unwrap_or_default());
                    post.send(JobResult::Done(format!("Copied {} as a ticket, in Markdown.", listed.rule)));
                }
            }
        });
    }

    /// With no project, one is started in the opened folder, or else beside the file.
    pub fn start_waiver(&mut self, file: &Path, rule: Rule, round_id: Option<Name>) {
        let opened =
            self.results.folder.as_deref().filter(|folder| file.starts_with(folder)).or(file.parent()).unwrap_or(file);
        let project = project_folder(file).unwrap_or_else(|| opened.to_owned());
        let folder = if opened.starts_with(&project) { opened } else { &project };
        let scopes = [waiver_path(&project, file), waiver_path(&project, folder)];
        self.dialog =
            Some(Dialog::Waive(WaiverForm::new(project, (rule, round_id), scopes, self.view == View::Results)));
    }

    pub fn change_waiver(
        &mut self,
        project: &Path,
        old: Option<&Waiver>,
        new: Option<&Waiver>,
    ) -> Result<(), ActionError> {
        self.games.keep_for(project, &self.games.for_file(project));
        change_waiver(project, old, new)?;
        self.dialog = None;
        self.rejudge();
        let done = if new.is_some() { "Waived in" } else { "Took the waiver out of" };
        self.notices.status = words::printable(&format!("{done} {}", project.join(PROJECT_FILE).display()));
        Ok(())
    }
}
