//! Everything that can be shown: the built-in scenarios, and what has been opened.
//! Each entry keeps its own edits, so choosing another never loses any.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry_summary::EntrySummary;
use super::game_per_project::Games;
use super::theme::VerdictMark;
use crate::check::{Content, Verdict};
use crate::decks::{DeckFile, DeckLocation};
use crate::document::Document;
use crate::files::{built_in_fixtures, built_in_game};
use crate::model::{Game, Mechanic, words};

/// Each mechanic's folders in the order that they are listed, and what their names start with there.
const BUILT_IN: [(Mechanic, &str, &[&str]); 6] = [
    (Mechanic::Rounds, "", &["outcomes", "skip", "reconnect", "races", "bad-receipts", "wrong-sums", "bugs"]),
    (Mechanic::Steps, "Steps: ", &["rounds", "races", "bad-receipts", "bugs"]),
    (Mechanic::Bonus, "Pick: ", &["bonuses", "triggers", "races", "bad-receipts", "server-bugs", "bugs"]),
    (Mechanic::Modal, "Info: ", &["navigation", "bugs"]),
    (Mechanic::Controls, "Controls: ", &["play", "bugs"]),
    (Mechanic::Market, "Markets: ", &["obeyed", "bugs"]),
];
const OPENED: &str = "Opened";

pub struct LibraryEntry {
    /// The file's name, or what to call the file if it is saved.
    pub file_name: String,
    /// For the search.
    pub lower_name: String,
    pub summary: EntrySummary,
    path: Option<PathBuf>,
    /// A built-in document, as it was before any edit.
    built_in: Option<Document>,
    /// A file in a folder is read when it is chosen.
    document: Option<Document>,
    /// What the file changed to on disk while it had unsaved edits here.
    pub theirs: Option<Arc<str>>,
    /// Entries keep their indices, so one that is no more is only hidden.
    pub is_gone: bool,
}

impl LibraryEntry {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_built_in(&self) -> bool {
        self.built_in.is_some()
    }

    pub fn label(&self) -> &str {
        self.summary.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or(&self.file_name)
    }

    fn hold(&mut self, document: Document) {
        (self.summary, self.document, self.is_gone) = (EntrySummary::of_document(&document), Some(document), false);
    }
}

pub struct LibraryGroup {
    pub name: String,
    pub is_built_in: bool,
    pub members: Vec<usize>,
}

fn scenario(text: &str) -> Document {
    Document::new(&built_in_game(), text.to_owned()).expect("the embedded scenarios are valid")
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub struct Library {
    entries: Vec<LibraryEntry>,
    groups: Vec<LibraryGroup>,
    by_path: HashMap<PathBuf, usize>,
    current: usize,
    /// The current entry's document is out here, so that there always is one.
    shown: Document,
    pub folders: Vec<PathBuf>,
    /// Goes up whenever a summary changes.
    pub revision: u64,
}

impl Library {
    pub fn built_in() -> Self {
        let mut ordered = Vec::new();
        for (mechanic, prefix, folders) in BUILT_IN {
            let scenarios = built_in_fixtures(mechanic);
            for folder in folders {
                let group = words::capitalised(&format!("{prefix}{}", folder.replace('-', " ")));
                ordered.extend(
                    scenarios.iter().filter(|(path, _)| path.starts_with(folder)).map(|&found| (group.clone(), found)),
                );
            }
        }
        let shown = scenario(ordered[0].1.1);
        let (entries, groups, folders) = (Vec::new(), Vec::new(), Vec::new());
        let mut library = Self { entries, groups, by_path: HashMap::new(), current: 0, shown, folders, revision: 0 };
        for (group, (path, text)) in ordered {
            library.add_built_in(&group, path, scenario(text));
        }
        let decks = DeckLocation::built_in().flat_map(|location| {
            let locales = DeckFile::locales(&location).into_iter().map(|(_, deck_file)| deck_file);
            [DeckFile::deck(location)].into_iter().chain(locales)
        });
        for deck_file in decks {
            let path = deck_file.path();
            let deck = Document::of_help(&built_in_game(), deck_file).expect("the embedded decks are valid");
            library.add_built_in("Info: decks", &path, deck);
        }
        library.entries[0].document = None;
        library
    }

    fn add_built_in(&mut self, group: &str, path: &Path, document: Document) {
        let index = self.add(group, name_of(path), None, Some(document.clone()));
        self.entries[index].hold(document);
    }

    /// The first built-in entry that fits, with its group's name.
    pub fn find_example(&self, fits: impl Fn(&str, &LibraryEntry) -> bool) -> Option<usize> {
        let mut groups = self.groups.iter().filter(|group| group.is_built_in);
        groups.find_map(|group| group.members.iter().copied().find(|&index| fits(&group.name, &self.entries[index])))
    }

    pub fn find_built_in(&self, deck_file: &DeckFile) -> Option<usize> {
        self.entries.iter().position(|entry| {
            entry.built_in.as_ref().is_some_and(|document| document.judged().deck_file.as_ref() == Some(deck_file))
        })
    }

    fn add(&mut self, group: &str, file_name: String, path: Option<PathBuf>, built_in: Option<Document>) -> usize {
        let (index, is_built_in) = (self.entries.len(), built_in.is_some());
        self.by_path.extend(path.clone().map(|path| (path, index)));
        let summary = EntrySummary::of(&Verdict::default());
        let lower_name = file_name.to_lowercase();
        let entry = LibraryEntry {
            lower_name,
            file_name,
            summary,
            path,
            built_in,
            document: None,
            theirs: None,
            is_gone: false,
        };
        self.entries.push(entry);
        match self.groups.iter_mut().rfind(|found| found.name == group) {
            Some(group) => group.members.push(index),
            None => {
                self.groups.push(LibraryGroup { name: group.to_owned(), is_built_in, members: vec![index] });
                self.groups.sort_by_key(|group| (group.is_built_in, group.name != OPENED));
            }
        }
        index
    }

    fn index_of(&mut self, path: &Path, group: &str) -> usize {
        self.find(path).unwrap_or_else(|| self.add(group, name_of(path), Some(path.to_owned()), None))
    }

    pub fn find(&self, path: &Path) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    pub fn find_unsaved(&self, name: &str) -> Option<usize> {
        self.entries.iter().rposition(|entry| {
            entry.path.is_none() && entry.built_in.is_none() && !entry.is_gone && entry.file_name == name
        })
    }

    pub fn groups(&self) -> &[LibraryGroup] {
        &self.groups
    }

    pub fn entry(&self, index: usize) -> &LibraryEntry {
        &self.entries[index]
    }

    pub fn index(&self) -> usize {
        self.current
    }

    pub fn current(&self) -> &LibraryEntry {
        &self.entries[self.current]
    }

    pub fn document(&self) -> &Document {
        &self.shown
    }

    /// An entry's document, if it is in memory.
    pub fn held(&self, index: usize) -> Option<&Document> {
        if index == self.current { Some(&self.shown) } else { self.entries[index].document.as_ref() }
    }

    pub fn is_dirty(&self, index: usize) -> bool {
        self.held(index).is_some_and(Document::is_dirty)
    }

    pub fn unsaved(&self) -> impl Iterator<Item = (&LibraryEntry, &Document)> {
        (0..self.entries.len())
            .filter(|&index| self.is_dirty(index))
            .filter_map(|index| Some((&self.entries[index], self.held(index)?)))
    }

    /// The file to read when an entry is chosen, unless its document is in memory.
    pub fn path_to_read(&self, index: usize) -> Option<PathBuf> {
        if self.held(index).is_some() { None } else { self.entries[index].path.clone() }
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let result = change(&mut self.shown);
        self.revision += 1;
        self.entries[self.current].summary = EntrySummary::of_document(&self.shown);
        result
    }

    /// Changes any document that is in memory.
    pub fn change_at(&mut self, index: usize, change: impl FnOnce(&mut Document)) {
        if index == self.current {
            self.change(change);
        } else if let Some(mut document) = self.entries[index].document.take() {
            change(&mut document);
            self.entries[index].hold(document);
            self.revision += 1;
        }
    }

    /// The same, with a summary that another thread has made.
    pub fn replace(&mut self, index: usize, document: Document, summary: EntrySummary) {
        let held = if index == self.current { Some(&mut self.shown) } else { self.entries[index].document.as_mut() };
        if let Some(held) = held {
            let left =
                (std::mem::replace(held, document), std::mem::replace(&mut self.entries[index].summary, summary));
            std::thread::spawn(move || drop(left));
            self.revision += 1;
        }
    }

    pub fn set_outcome(&mut self, outcome: VerdictMark) {
        self.entries[self.current].summary.outcome = outcome;
    }

    pub fn set_theirs(&mut self, index: usize, theirs: Option<Arc<str>>) {
        self.entries[index].theirs = theirs;
    }

    /// Makes an entry current, if its document is in memory. A file with nothing to lose is let go.
    pub fn select(&mut self, index: usize) {
        let Some(document) = self.entries[index].document.take() else { return };
        let (left, entry) = (std::mem::replace(&mut self.shown, document), &mut self.entries[self.current]);
        if entry.is_gone || (entry.path.is_some() && !left.is_dirty() && !left.can_undo()) {
            // Freeing a long trace takes many frames.
            std::thread::spawn(move || drop(left));
        } else {
            entry.document = Some(left);
        }
        self.current = index;
    }

    /// Shows a document, and says so. If its file is open with unsaved edits, those are shown instead.
    pub fn show(&mut self, name: &str, document: Document) -> bool {
        let index = match document.path() {
            Some(path) => self.index_of(path, OPENED),
            None => self.add(OPENED, name.to_owned(), None, None),
        };
        let is_taken = !self.is_dirty(index);
        self.revision += 1;
        match is_taken {
            true if index == self.current => self.change(|shown| *shown = document),
            true => self.entries[index].hold(document),
            false => {}
        }
        self.select(index);
        is_taken
    }

    /// Shows a document that has no file in the place of another such, unless that has edits. Gives its index.
    pub fn show_over(&mut self, former: Option<usize>, name: &str, document: Document) -> usize {
        match former.filter(|&index| !self.entries[index].is_gone && !self.is_dirty(index)) {
            Some(index) => {
                (self.entries[index].file_name, self.entries[index].lower_name) =
                    (name.to_owned(), name.to_lowercase());
                self.change_at(index, |held| *held = document);
                self.select(index);
            }
            None => _ = self.show(name, document),
        }
        self.current
    }

    /// Notes what a check of a folder found at `path`: a file, or nothing of ours at or under it.
    pub fn listed(&mut self, folder: &Path, path: &Path, summary: Option<EntrySummary>) {
        self.revision += 1;
        let Some(summary) = summary else {
            let lost = self.under(path).filter(|&index| self.held(index).is_none()).collect::<Vec<_>>();
            for index in lost {
                self.entries[index].is_gone = true;
            }
            return;
        };
        let inner = path.parent().and_then(|parent| parent.strip_prefix(folder).ok()).unwrap_or(Path::new(""));
        let group = Path::new(&name_of(folder)).join(inner).to_string_lossy().trim_end_matches(['/', '\\']).to_owned();
        let index = self.index_of(path, &format!("🗀 {group}"));
        if self.held(index).is_none() {
            (self.entries[index].summary, self.entries[index].is_gone) = (summary, false);
        }
    }

    /// The entries at or under a path.
    pub fn under(&self, path: &Path) -> impl Iterator<Item = usize> {
        let (exact, all) = (self.find(path), 0..self.entries.len());
        let candidates = exact.map_or(all, |index| index..index + 1);
        candidates.filter(move |&index| {
            !self.entries[index].is_gone && self.entries[index].path.as_ref().is_some_and(|own| own.starts_with(path))
        })
    }

    /// The entry to start on in a folder: the first that fails, or else the first that can be read.
    pub fn first_in(&self, folder: &Path) -> Option<usize> {
        let outcome = |index: usize| self.entries[index].summary.outcome;
        self.under(folder)
            .min_by_key(|&index| (outcome(index) != VerdictMark::Failed, outcome(index) == VerdictMark::Unusable))
    }

    /// The current document has been saved to `path`. What it came from stays in the list as it was.
    pub fn saved_as(&mut self, path: &Path) {
        let (left, index) = (self.current, self.index_of(path, OPENED));
        let entry = &mut self.entries[left];
        entry.theirs = None;
        if left != index {
            if let Some(document) = entry.built_in.clone() {
                entry.hold(document);
            }
            entry.is_gone = entry.built_in.is_none() && entry.path.is_none();
            (self.entries[index].document, self.entries[index].is_gone, self.current) = (None, false, index);
            self.change(|_| ());
        }
    }

    /// Drops the current document's edits. One that was never saved goes altogether.
    pub fn discard(&mut self) {
        match self.entries[self.current].theirs.take().or_else(|| self.shown.base().cloned()) {
            Some(text) => self.change(|document| document.reload(text)),
            None => {
                self.entries[self.current].is_gone = true;
                self.select(0);
            }
        }
    }

    /// The opened documents, each with the game that it should now be judged by.
    pub fn with_games(&self, games: &Games) -> Vec<(usize, Arc<Game>)> {
        let (mut all, game_for) = (Vec::new(), games.by_folder());
        for index in 0..self.entries.len() {
            let (None, Some(document)) = (&self.entries[index].built_in, self.held(index)) else { continue };
            all.push((
                index,
                match (document.path(), &document.judged().content) {
                    (None, Content::Mapping(_)) => games.latest.clone(),
                    (None, _) | (_, Content::GameFile) => games.renewed(document.chosen_game()),
                    (Some(path), _) => game_for(path),
                },
            ));
        }
        all
    }
}
