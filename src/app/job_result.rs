//! What another thread hands to the window when it has finished.

use std::path::PathBuf;
use std::sync::Arc;

use super::document_viewer::Viewer;
use super::entry_summary::EntrySummary;
use super::loaded_project::LoadedProject;
use super::message::GameField;
use crate::check::{Case, CheckError};
use crate::document::{Document, EditError};
use crate::explore::{Exploration, SearchSummary};
use crate::files::{Clip, NamedError};
use crate::model::{Game, Name, Remark};
use crate::observe::ObservedResult;
use crate::project::{Gate, GateError};

/// A document, ready to be shown.
pub type Prepared = Box<(Document, Viewer)>;

pub enum JobResult {
    File(PathBuf, Result<Prepared, CheckError>),
    /// A file under an opened folder, or `None` if it is gone or no longer one of ours.
    Listed {
        folder: PathBuf,
        path: PathBuf,
        summary: Option<EntrySummary>,
    },
    /// With whether its first failure is to be shown.
    FolderOpened(PathBuf, bool),
    Edited(Box<EditedDocument>),
    /// A log of receipts that is too long to open whole, with its game.
    LongLog(PathBuf, Arc<Game>),
    /// Enough of that log's rounds are listed for the first to be shown.
    RoundsListed(PathBuf),
    /// One of them, by its index in the list.
    LoggedRound(PathBuf, usize, Prepared),
    /// A file, and the index of a finding in it.
    Found(PathBuf, Prepared, usize),
    /// The same for a round that was cut out of a long log, with a name for it.
    FoundInCut(String, Box<Document>, usize),
    TicketSaved(PathBuf),
    GamePicked(Option<PathBuf>),
    /// With the symbol that they are for, if there is one.
    ArtPicked(Vec<PathBuf>, Option<Name>),
    /// Pictures of these symbols are now beside this game file.
    ArtKept(PathBuf, Vec<Name>),
    /// The system says that these have changed.
    Changed(Vec<PathBuf>),
    /// An open file no longer holds the base of `was`. `theirs` is `None` if it is gone.
    Reread {
        was: Box<Document>,
        theirs: Option<Arc<str>>,
        reloaded: Option<Prepared>,
    },
    /// What an Open dialog returned. Nothing means Cancel, or that this desktop has no dialog.
    Picked(Vec<PathBuf>),
    PickedForSave(Option<PathBuf>),
    SearchOutcome(Arc<Exploration>),
    OfGameView(GameNews),
    /// The run of a square of the matrix, and a name for it.
    Example(String, Arc<Game>, Case),
    Simulated(Box<crate::maths::bonus::Simulation>),
    Project(ProjectResult),
    /// A streamed recording, by its number.
    Recorded(usize, Option<Prepared>),
    /// For the reference that the dialog was opened on.
    ClipPicked(Name, Option<PathBuf>),
    /// A file that the gate links to: its name, and a round of it.
    Linked(String, Box<Document>, usize),
    Done(String),
    Failed(String),
    /// A game file, where a document was expected.
    Game(PathBuf, Box<Game>),
}

pub struct EditedDocument {
    /// Of its entry in the library.
    pub index: usize,
    pub prepared: Prepared,
    pub summary: EntrySummary,
    /// What is worth saying of the edit.
    pub status: Result<String, EditError>,
}

pub fn prepare(document: Document) -> Prepared {
    let viewer = Viewer::new(&document);
    Box::new((document, viewer))
}

/// What another thread has finished.
pub enum ProjectResult {
    /// With the number of its reading. The gate is worked out only if it was on show.
    Read(u64, Result<Box<(LoadedProject, Option<Gate>)>, GateError>),
    /// A clip, by its hash.
    Decoded(String, Result<Arc<Clip>, NamedError>),

    /// The project has been changed from here. `note` is one that is now kept, with what it is on.
    Changed { status: String, note: Option<(Name, Remark)> },
    /// With the reason, unless the user stopped it.
    Unchanged(Option<String>),
}

/// What comes of playing a game through an adapter.
pub enum GameNews {
    /// With the game that its traces are judged by.
    Result(Arc<Game>, Box<ObservedResult>),
    /// A search has a summary, and a watch has none.
    Ended(Option<SearchSummary>),
    NotStarted(String),
    Picked(GameField, Option<PathBuf>),
}
