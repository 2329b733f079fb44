//! Checks a path as a person gave it: a file, or a folder and everything of ours in it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::candidate::{Candidate, PassedOver, Unread};
use super::deck::judge_deck_file;
use super::file::{MOST_OF_A_RULE, judge_file};
use super::identify::CheckError;
use super::policy::ProjectCache;
use super::progress::Progress;
use super::stake_folder::StakeFile;
use super::verdict::{FindingSink, Verdict};
use crate::clients::OutsideClient;
use crate::decks::{DeckFile, DeckFinder, DeckLocation};
use crate::files::{FileError, FileName, disk, resolved};
use crate::model::Game;

pub enum PathResult<'a> {
    /// A long file's verdict so far, whose findings may be reported and taken out of it.
    Part(&'a Path, &'a mut Verdict),
    File(PathBuf, Box<Verdict>),
    /// A file in a folder that is not something to check, such as a `package.json` or a game file.
    PassedOver(PassedOver),
}

pub fn empty_folder(wanted: &str) -> FileError {
    FileError::new(format!(
        "the folder has no {wanted} in a .json, .jsonl, .ndjson, .jsonc, .log, .har, .txt or .out file"
    ))
}

/// An index brings its lookup tables, for which the books are read again.
fn bytes_to_read(path: &Path) -> usize {
    let tables = if path.ends_with("index.json") { StakeFile::at(path).map(|index| index.tables()) } else { None };
    let mut bytes = disk::length(path);
    for table in tables.unwrap_or_default() {
        if let Some(StakeFile::LookupTable(books)) = StakeFile::at(&table) {
            bytes += disk::length(&books);
        }
    }
    bytes
}

/// Gives the game that a file is judged by.
type GameFor<'a> = &'a dyn Fn(&Path) -> Result<Arc<Game>, FileError>;

/// Reads each project file and each deck once, however many files it checks.
pub struct PathChecker<'a> {
    game_for: GameFor<'a>,
    client: Option<&'a OutsideClient>,
    progress: &'a Progress,
    projects: ProjectCache,
    decks: DeckFinder,
}

impl<'a> PathChecker<'a> {
    pub fn new(game_for: GameFor<'a>, client: Option<&'a OutsideClient>, progress: &'a Progress) -> Self {
        Self { game_for, client, progress, projects: ProjectCache::default(), decks: DeckFinder::default() }
    }

    /// Hands over each result as it is ready, in the order of the file names.
    pub fn check(&mut self, path: &Path, mut report: impl FnMut(PathResult) + Send) {
        let (candidates, mut reported, mut found_any) = (Candidate::all_at(path), HashSet::new(), false);
        let sizes: Vec<usize> = candidates.iter().map(|candidate| bytes_to_read(&candidate.path)).collect();
        let (total, mut done, mut passed_over) = (sizes.iter().sum(), 0, Vec::new());
        for (mut candidate, size) in candidates.into_iter().zip(sizes) {
            let _ = self.progress.reach(done, total);
            done += size;
            let result = self.read(&mut candidate, &mut |file, verdict| report(PathResult::Part(file, verdict)));
            if !candidate.is_named && self.progress.is_cancelled() {
                return;
            }
            let result = match result {
                Ok(read) => Ok(read),
                Err(Unread::Unusable(error)) => Err(error),
                Err(Unread::PassedOver(reason)) => {
                    passed_over.push((candidate, reason));
                    continue;
                }
            };
            found_any = true;
            let (verdict, deck_file) = result.unwrap_or_else(|error| (Verdict::unusable(error), None));
            // A deck brings its locale files, wherever they are, and each is reported once.
            if deck_file.is_none() || reported.insert(resolved(&candidate.path)) {
                report(PathResult::File(candidate.path.clone(), Box::new(verdict)));
            }
            // An index brings its lookup tables, which are not JSON.
            for table in StakeFile::at(&candidate.path).iter().flat_map(StakeFile::tables) {
                let checked = self.check_file(&table, &mut |_| ());
                let verdict = checked.map_or_else(|error| Verdict::unusable(error.into()), |(verdict, _)| verdict);
                reported.insert(resolved(&table));
                report(PathResult::File(table, Box::new(verdict)));
            }
            let Some(DeckFile { location, locale: None }) = deck_file else { continue };
            for (file, locale) in DeckFile::locales(&location) {
                if reported.insert(resolved(&file)) {
                    let verdict = self.check_deck_file(&file, &locale);
                    report(PathResult::File(file, Box::new(verdict)));
                }
            }
        }
        for (candidate, reason) in passed_over {
            if !reported.contains(&resolved(&candidate.path)) {
                report(PathResult::PassedOver(candidate.passed_over(reason)));
            }
        }
        if !found_any {
            let verdict = Verdict::unusable(empty_folder("fixture, receipt, trace or deck"));
            report(PathResult::File(path.to_owned(), Box::new(verdict)));
        }
    }

    /// The verdict on a file that was found in a folder, or `None` if it is not something to check.
    pub fn check_found(&mut self, path: &Path) -> Option<Verdict> {
        match self.read(&mut Candidate::found(path.to_owned()), &mut |_, verdict| verdict.thin(MOST_OF_A_RULE)) {
            Ok((verdict, _)) => Some(verdict),
            Err(Unread::Unusable(error)) => Some(Verdict::unusable(error)),
            Err(Unread::PassedOver(_)) => None,
        }
    }

    fn read(
        &mut self,
        candidate: &mut Candidate,
        sink: &mut (dyn FnMut(&Path, &mut Verdict) + Send),
    ) -> Result<(Verdict, Option<DeckFile>), Unread> {
        // With no mapping, a backend's folder may well have a .json file of settings.
        let has_mapping = || (self.game_for)(&candidate.path).is_ok_and(|game| game.mapping().is_some());
        candidate.is_evidence =
            self.projects.is_backends(&candidate.path) && (candidate.name != Ok(FileName::Json) || has_mapping());
        candidate.read(|file| self.check_file(file, &mut |verdict| sink(file, verdict)))
    }

    fn check_file(&mut self, path: &Path, sink: FindingSink) -> Result<(Verdict, Option<DeckFile>), CheckError> {
        if let Some(locale) = self.decks.owning(path) {
            return Ok((self.check_deck_file(path, &locale), Some(locale)));
        }
        if let Some(file) = StakeFile::at(path) {
            let mut verdict = file.judge(&(self.game_for)(path)?, &disk::read(path)?.0, self.progress)?;
            self.projects.apply(path, &mut verdict);
            return Ok((verdict, None));
        }
        let projects = &mut self.projects;
        let mut waive_and_report = |verdict: &mut Verdict| {
            projects.apply(path, verdict);
            sink(verdict);
        };
        match judge_file(&(self.game_for)(path)?, path, self.client, self.progress, &mut waive_and_report) {
            Ok(mut verdict) => {
                self.projects.apply(path, &mut verdict);
                Ok((verdict, None))
            }
            Err(CheckError::Deck) => {
                let deck = DeckFile::deck(DeckLocation::Disk(path.to_owned()));
                Ok((self.check_deck_file(path, &deck), Some(deck)))
            }
            Err(error) => Err(error),
        }
    }

    fn check_deck_file(&mut self, path: &Path, file: &DeckFile) -> Verdict {
        let judged = file.location.text(path).and_then(|text| judge_deck_file(&(self.game_for)(path)?, file, &text));
        let mut verdict = judged.map_or_else(Verdict::unusable, |(_, verdict)| verdict);
        self.projects.apply(path, &mut verdict);
        verdict
    }
}
