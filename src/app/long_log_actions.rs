//! Opening a long log in the window, and reading the round that is chosen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document_viewer::Move;
use super::job_result::{JobResult, Prepared, prepare};
use super::long_log::{LongLog, fill, name_of_round};
use super::message::View;
use super::preferences::Tab;
use super::window::App;
use crate::check::{CheckError, text_of_rounds};
use crate::document::Document;
use crate::files::FileError;
use crate::model::Game;

impl App {
    pub fn open_long_log(&mut self, path: PathBuf, game: Arc<Game>) {
        let entry = self.scenarios.long_log.take().and_then(|log| log.entry);
        let log = self.scenarios.long_log.insert(LongLog::new(path.clone(), game.clone(), entry));
        let list = log.shared_list();
        self.jobs.spawn(Some("Listing rounds"), move |post, progress| {
            fill(&game, &path, &list, progress, || post.send(JobResult::RoundsListed(path.clone())));
        });
    }

    pub fn rounds_listed(&mut self, path: &Path) {
        if self.scenarios.long_log.as_ref().is_some_and(|log| log.path == path) {
            self.load_logged_round(0);
        }
    }

    pub fn load_logged_round(&mut self, index: usize) {
        let Some(log) = &mut self.scenarios.long_log else { return };
        let Some((rounds, place)) = log.list().with_context(index) else {
            return self.notices.complain(FileError::new("none of its rounds can be read").named(&log.path));
        };
        log.chosen = index;
        let (game, path) = (log.game.clone(), log.path.clone());
        self.jobs.spawn(Some("Reading the round"), move |post, progress| {
            let read = || -> Result<Prepared, CheckError> {
                let mut prepared = prepare(Document::part_of(&game, &path, text_of_rounds(&path, &rounds, progress)?)?);
                prepared.1.apply(&prepared.0, Move::Round(place));
                Ok(prepared)
            };
            match read() {
                Ok(prepared) => post.send(JobResult::LoggedRound(path, index, prepared)),
                Err(_) if progress.is_cancelled() => {}
                Err(error) => post.send(JobResult::Failed(FileError::from(error).named(&path).to_string())),
            }
        });
    }

    /// A round that arrives after another has been chosen is dropped.
    pub fn show_logged_round(&mut self, path: &Path, index: usize, prepared: Prepared) {
        let Some(log) = self.scenarios.long_log.as_mut().filter(|log| log.path == path && log.chosen == index) else {
            return;
        };
        let Some(number) = log.list().rounds.get(index).map(|round| round.number) else { return };
        let (document, viewer) = *prepared;
        log.entry = Some(self.library.show_over(log.entry, &name_of_round(path, number), document));
        (self.view, self.scenarios.tab) = (View::Scenarios, Tab::Rounds);
        self.watch(viewer);
    }
}
