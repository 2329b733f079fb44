//! An open file. The text is the document: every edit is a splice, and all else is read from it again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::drafts::Draft;
use super::error::EditError;
use super::judged_text::JudgedText;
use crate::check::{CheckError, Content, LocatedFinding, Progress, ProjectCache, ProjectPolicy, StakeFile};
use crate::decks::{DeckFile, DeckFinder, DeckLocation};
use crate::files::disk::{self, Encoding};
use crate::files::splice::{self, Change};
use crate::files::stake::game_for_books;
use crate::files::{FileError, NamedError};
use crate::model::{Game, Place, Rule, words};

/// Undo keeps whole texts, up to this many bytes of them.
const UNDO_BYTES: usize = 256 << 20;

pub type Changes = Vec<(Place, Change)>;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("Saving would overwrite something that this document has never held.")]
    WouldOverwrite,
    #[error("That file is compressed. Choose another name, for a plain one.")]
    Compressed,
    #[error("That file is open with unsaved edits of its own. Choose another name.")]
    OpenWithEdits,
    #[error("The game is not complete: {0}.")]
    IncompleteGame(String),
    #[error(transparent)]
    Unwritten(#[from] NamedError),
    #[error("{}", words::capitalised(&.0.to_string()))]
    NoProject(FileError),
}

/// Cheap to clone: the texts and the reading are shared.
#[derive(Clone, Debug)]
pub struct Document {
    game: Arc<Game>,
    policy: ProjectPolicy,
    text: Arc<str>,
    /// Of the last text that could be read.
    judged: Arc<JudgedText>,
    /// Why the present text cannot be.
    problem: Option<FileError>,
    path: Option<PathBuf>,
    encoding: Encoding,
    /// The text that needs no saving, if there is one: for a file, what it held when last seen.
    base: Option<Arc<str>>,
    is_dirty: bool,
    undo: Vec<Arc<str>>,
    redo: Vec<Arc<str>>,
}

impl Document {
    fn read(
        game: &Arc<Game>,
        (text, deck_file): (Arc<str>, Option<DeckFile>),
        policy: ProjectPolicy,
        progress: &Progress,
    ) -> Result<Self, CheckError> {
        Ok(Self::with(game, JudgedText::of(game, (&text, deck_file.as_ref()), &policy, progress)?, policy))
    }

    fn with(game: &Arc<Game>, judged: JudgedText, policy: ProjectPolicy) -> Self {
        Self {
            game: game.clone(),
            base: Some(judged.text.clone()),
            text: judged.text.clone(),
            judged: Arc::new(judged),
            policy,
            problem: None,
            path: None,
            encoding: Encoding::default(),
            is_dirty: false,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    /// A document with no file, and nothing to save.
    pub fn new(game: &Arc<Game>, text: String) -> Result<Self, CheckError> {
        Self::read(game, (text.into(), None), ProjectPolicy::default(), &Progress::default())
    }

    /// Some rounds of a long log, under the waivers and levels of its project. It has no file, so a save cannot replace
    /// the log.
    pub fn part_of(game: &Arc<Game>, log: &Path, text: String) -> Result<Self, CheckError> {
        Self::read(game, (text.into(), None), ProjectCache::default().policy_for(log)?, &Progress::default())
    }

    /// To draw a round that was cut out of a log with what was found in it there. Their places are still the log's.
    pub fn with_findings(mut self, round: usize, mut findings: Vec<LocatedFinding>) -> Self {
        for found in &mut findings {
            found.finding.round = Some(round);
        }
        Arc::make_mut(&mut self.judged).verdict.findings = findings;
        self
    }

    /// One file of a built-in deck.
    pub fn of_help(game: &Arc<Game>, deck_file: DeckFile) -> Result<Self, CheckError> {
        let text = deck_file.location.text(&deck_file.path())?;
        Self::read(game, (text.into(), Some(deck_file)), ProjectPolicy::default(), &Progress::default())
    }

    /// A file's text, which is judged with its deck if it has one.
    fn at(game: &Arc<Game>, path: &Path, text: Arc<str>, progress: &Progress) -> Result<Self, CheckError> {
        let (policy, game) = (ProjectCache::default().policy_for(path)?, &game_for_books(game, path)?);
        if let Some(file) = StakeFile::at(path) {
            return Ok(Self::with(game, JudgedText::of_stake_file(game, &text, file, &policy)?, policy));
        }
        match Self::read(game, (text.clone(), DeckFinder::default().owning(path)), policy.clone(), progress) {
            Err(CheckError::Deck) => {
                Self::read(game, (text, Some(DeckFile::deck(DeckLocation::Disk(path.to_owned())))), policy, progress)
            }
            read => read,
        }
    }

    /// A document with no file, which would be lost if it were not saved.
    pub fn unsaved(game: &Arc<Game>, text: String) -> Result<Self, EditError> {
        let mut document = Self::new(game, text).map_err(FileError::from)?;
        document.rebase(None);
        Ok(document)
    }

    /// A recording that is still being made, so it may have no round yet, or an unfinished one.
    pub fn growing(game: &Arc<Game>, text: String) -> Result<Self, EditError> {
        let mut document = Self::unsaved(game, text)?;
        let findings = &mut Arc::make_mut(&mut document.judged).verdict.findings;
        findings.retain(|found| ![Rule::Incomplete, Rule::NoRounds].contains(&found.finding.rule));
        Ok(document)
    }

    pub fn open(game: &Arc<Game>, path: &Path, progress: &Progress) -> Result<Self, CheckError> {
        let document = Self::open_to_edit(game, path, progress)?;
        match (&document.judged.content, &document.judged.game_problem) {
            (_, Some(problem)) => Err(problem.clone().into()),
            (Content::GameFile, None) => Err(CheckError::Game),
            _ => Ok(document),
        }
    }

    /// The same, and a game file too.
    pub fn open_to_edit(game: &Arc<Game>, path: &Path, progress: &Progress) -> Result<Self, CheckError> {
        let (text, encoding) = disk::read(path)?;
        Ok(Self { path: Some(path.to_owned()), encoding, ..Self::at(game, path, text.into(), progress)? })
    }

    pub fn recover(game: &Arc<Game>, draft: Draft) -> Result<Self, FileError> {
        let readable = draft.last_readable.unwrap_or_else(|| draft.text.clone());
        let deck_file =
            draft.deck.and_then(|(id, locale)| Some(DeckFile { location: DeckLocation::named(&id)?, locale }));
        let alone = || Self::read(game, (readable.clone(), deck_file), ProjectPolicy::default(), &Progress::default());
        let at_its_path = |path: &PathBuf| Self::at(game, path, readable.clone(), &Progress::default()).ok();
        let read = draft.path.as_ref().and_then(at_its_path).map_or_else(alone, Ok)?;
        let mut document = Self { path: draft.path, encoding: draft.encoding, ..read };
        document.put(draft.text);
        document.undo.extend(draft.base.clone());
        document.rebase(draft.base);
        Ok(document)
    }

    pub fn draft(&self, name: &str) -> Draft {
        Draft {
            name: name.to_owned(),
            path: self.path.clone(),
            encoding: self.encoding,
            base: self.base.clone(),
            text: self.text.clone(),
            deck: self
                .judged
                .deck_file
                .as_ref()
                .zip(self.judged.localised())
                .filter(|(deck_file, _)| matches!(deck_file.location, DeckLocation::BuiltIn(_)))
                .map(|(deck_file, localised)| (localised.deck.id.clone(), deck_file.locale.clone())),
            is_of_forms: false,
            game: self.game.file.clone().filter(|_| {
                self.game.wire.is_none() && (self.path.is_none() || self.judged.content == Content::GameFile)
            }),
            last_readable: self.problem.as_ref().map(|_| self.judged.text.clone()),
        }
    }

    /// The game that it is judged by, which a fixture or a trace may name for itself.
    pub fn game(&self) -> &Arc<Game> {
        self.judged.verdict.game.as_ref().unwrap_or(&self.game)
    }

    /// The game that it was opened with.
    pub fn chosen_game(&self) -> &Arc<Game> {
        &self.game
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn judged(&self) -> &Arc<JudgedText> {
        &self.judged
    }

    pub fn problem(&self) -> Option<&FileError> {
        self.problem.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn base(&self) -> Option<&Arc<str>> {
        self.base.as_ref()
    }

    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Judges the document again if the game, or its project's policy, has changed.
    pub fn rejudge(&mut self, game: &Arc<Game>) -> Result<(), FileError> {
        let policy =
            self.path.as_ref().map(|path| ProjectCache::default().policy_for(path)).transpose()?.unwrap_or_default();
        let game = &self.path.as_ref().map_or_else(|| Ok(game.clone()), |path| game_for_books(game, path))?;
        // A deck's other files may have changed.
        if (game, &policy) != (&self.game, &self.policy) || self.judged.deck_file.is_some() {
            self.judged = Arc::new(self.judged.again(game, &self.judged.text, &policy)?);
            (self.game, self.policy) = (game.clone(), policy);
        }
        Ok(())
    }

    /// Makes the changes as one step of undo, or none of them.
    pub fn edit(&mut self, changes: &[(Place, Change)]) -> Result<(), EditError> {
        if self.problem.is_some() {
            return Err(EditError::Unparsed);
        }
        let mut text = self.text.to_string();
        for (place, change) in changes {
            let nowhere = || EditError::NoValueAt(place.pointer.clone());
            let chunk = self.judged.record_in(&text, place.record).ok_or_else(nowhere)??;
            if chunk.is_decoded {
                return Err(EditError::InString);
            }
            let changed = splice::apply(&chunk.text, &place.pointer, change).ok_or_else(nowhere)?;
            text.replace_range(chunk.offset..chunk.offset + chunk.text.len(), &changed);
        }
        let mut edited = self.clone();
        edited.type_text(&text);
        match edited.problem {
            Some(problem) => return Err(problem.into()),
            None => *self = edited,
        }
        Ok(())
    }

    /// Replaces the whole text, as one step of undo. If it cannot be read, the last reading stays.
    pub fn type_text(&mut self, text: &str) {
        if *text != *self.text {
            let before = self.put(text.into());
            self.undo.push(before);
            self.redo.clear();
            let kept = (UNDO_BYTES / self.text.len().max(1)).max(2);
            self.undo.drain(..self.undo.len().saturating_sub(kept));
        }
    }

    /// Joins an edit to the step of undo before it, as the keys of one typed value are.
    pub fn amend<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        let steps = self.undo.len().max(1);
        let result = edit(self);
        self.undo.truncate(steps);
        result
    }

    pub fn undo(&mut self) {
        let undone = self.undo.pop().map(|text| self.put(text));
        self.redo.extend(undone);
    }

    pub fn redo(&mut self) {
        let redone = self.redo.pop().map(|text| self.put(text));
        self.undo.extend(redone);
    }

    /// Returns the old text.
    fn put(&mut self, text: Arc<str>) -> Arc<str> {
        let judged = self.judged.again(&self.game, &text, &self.policy).map_err(FileError::from);
        // Half-typed JSON can pass for a log with a bad record in it.
        let is_newly_broken = self.judged.verdict.error.is_none();
        let judged = judged.and_then(|judged| match &judged.verdict.error {
            Some(error) if is_newly_broken => Err(error.clone()),
            _ => Ok(judged),
        });
        self.problem = judged.map(|judged| self.judged = Arc::new(judged)).err();
        self.is_dirty = self.base.as_ref() != Some(&text);
        std::mem::replace(&mut self.text, text)
    }

    /// Notes what the file now holds, or that it is gone, and keeps the document's own text.
    pub fn rebase(&mut self, base: Option<Arc<str>>) {
        self.is_dirty = base.as_ref() != Some(&self.text);
        self.base = base;
    }

    /// Takes the file's new text. Undo brings back what the document had.
    pub fn reload(&mut self, text: Arc<str>) {
        self.type_text(&text);
        self.rebase(Some(text));
    }

    /// The file keeps the encoding that it was read in.
    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        let is_as_left =
            || self.path() == Some(path) && disk::read(path).is_ok_and(|(text, _)| self.base.as_deref() == Some(&text));
        if let Some(problem) = self
            .problem
            .as_ref()
            .filter(|_| self.judged.content == Content::GameFile)
            .or(self.judged.game_problem.as_ref())
        {
            return Err(SaveError::IncompleteGame(words::plain(&problem.to_string())));
        }
        if disk::is_packed(path) {
            return Err(SaveError::Compressed);
        }
        if !overwrite && path.is_file() && !is_as_left() {
            return Err(SaveError::WouldOverwrite);
        }

        disk::save(path, &self.encoding.encode(&self.text)).map_err(|error| FileError::from(error).named(path))?;
        self.path = Some(path.to_owned());
        self.rebase(Some(self.text.clone()));
        Ok(())
    }
}
