//! Handing a finding over as a ticket, and waiving it.

use std::path::{Path, PathBuf};

use super::dialog_state::{Dialog, WaiverForm};
use super::entry_summary::ListedFinding;
use super::error::ActionError;
use super::export::TicketBundle;
use super::job_result::{JobResult, prepare};
use super::jobs::ResultSender;
use super::message::{FindingAction, View};
use super::window::App;
use crate::check::{Progress, change_waiver, waiver_path};
use crate::document::Document;
use crate::files::{FileError, PROJECT_FILE, project_folder};
use crate::model::{Name, Rule, Waiver, words};
use crate::report;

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
            let read = held.map_or_else(|| Document::open(&game, &path, progress), Ok).map_err(FileError::from);
            let found = read.and_then(|document| {
                Ok((
                    listed.index_in(&document).ok_or_else(|| FileError::new("it no longer has that finding"))?,
                    document,
                ))
            });
            let (index, document) = match found {
                Ok(found) => found,
                Err(_) if progress.is_cancelled() => return,
                Err(error) => return post.send(JobResult::Failed(error.named(&path).to_string())),
            };
            let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            match action {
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
