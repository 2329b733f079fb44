//! What the views ask for. Drawing collects these, and `App::update` applies them.

use std::path::PathBuf;

use super::command::Command;
use super::dialog_state::{Dialog, Purpose};
use super::document_viewer::Move;
use super::entry_summary::ListedFinding;
pub use super::preferences::View;
use crate::decks::DeckFile;
use crate::document::Changes;
use crate::live::AnswerFault;
use crate::maths::GeneratorOptions;
use crate::model::{Bug, Name, Place, Press, Reference, Remark, ReviewAction, Rule, Square, Time, Trigger, Waiver};
use crate::project::GateLink;

/// Something that the user asked for.
#[derive(Clone, Debug)]
pub enum Msg {
    Command(Command),
    Open(Vec<PathBuf>),
    CancelLoading,
    /// Shows the library entry with this index.
    Select(usize),
    Move(Move),
    /// Reads the round of the long log that has this index in its list.
    LoadRound(usize),
    /// No listed round has this id.
    NoSuchRound(String),
    PointAt(usize),
    Edit(Edit),
    /// A further key of something that is being typed. It joins the edit before it.
    Amend(Edit),
    /// Settles a clash with a file that changed on disk.
    Resolve {
        takes_theirs: bool,
    },
    /// Starts a fixture from the receipt on show.
    MakeFixture,
    Generate(GeneratorOptions, usize),
    /// Adds, replaces or removes a waiver of the project in this folder.
    ChangeWaiver {
        project: PathBuf,
        old: Option<Waiver>,
        new: Option<Waiver>,
    },
    /// Opens the dialog for a finding in this file.
    StartWaiver {
        file: PathBuf,
        rule: Rule,
        round_id: Option<Name>,
    },
    OfFinding(FindingAction, PathBuf, ListedFinding),
    /// For what is on show: a game file, a Stake Engine folder, or a built-in game's id.
    ChooseGame(PathBuf),
    BrowseForGame,
    EditGame(PathBuf),
    /// Pictures, or folders of them, for one symbol or else for those that they are named after.
    AddArt(Vec<PathBuf>, Option<Name>),
    BrowseForArt(Option<Name>),
    /// Shows a built-in scenario, by the name of its group.
    ShowExample(&'static str),
    /// Opens a deck with its notes.
    ReviewDeck(PathBuf),
    SwitchTicketGif,
    Write {
        purpose: Purpose,
        path: PathBuf,
        overwrite: bool,
    },
    Browse(PathBuf),
    Show(Option<Dialog>),
    DiscardEdits,
    QuitUnsaved,
    Explore(ExploreMsg),
    Game(GameMsg),
    /// Shows another file of the deck on show.
    Sibling(DeckFile),
    Mapping(MappingMsg),
    Serve(ServeMsg),
    Simulate,
    Project(ProjectMsg),
    View(View),
}

impl Msg {
    /// Whether it neither reads nor changes a document, and so need not wait for an edit.
    pub fn is_of_the_view_alone(&self) -> bool {
        matches!(
            self,
            Self::View(_)
                | Self::Move(Move::To(_) | Move::Zoom { .. } | Move::Measure(_) | Move::Speed(_) | Move::Select(_))
        )
    }
}

/// What is done with a finding that is chosen in the Results view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingAction {
    Show,
    SaveTicket,
    CopyTicket,
}

/// A change to the current document.
#[derive(Clone, Debug)]
pub enum Edit {
    Splice(Changes),
    Text(String),
    Consistent(Place),
    Break(Place, Rule),
    /// A way into the bonus with its count of scatters, or none.
    Trigger(Place, Option<(Trigger, usize)>),
    Steps(Place, crate::document::StepEdit),
    Correct(usize),
    Game(crate::document::GameEdit),
    Expect,
    Switch(Bug, bool),
    Press(Press, Time),
    MoveStep(usize, Time),
}

#[derive(Clone, Debug)]
pub enum ExploreMsg {
    Start,
    Stop,
    Square(Square),
    /// The finding with this index.
    Finding(usize),
}

#[derive(Clone, Debug)]
pub enum ProjectMsg {
    /// A reference, or with `None` the gallery.
    Open(Option<Name>),
    InContext(Name),
    /// The clip of the review with this hash.
    Version(String),
    Browse,
    Attach(PathBuf),
    Review(ReviewAction),
    /// With the id of a page of a help deck.
    NoteOnPage(Name, Remark),
    /// The version with this hash, or the placeholder, goes beside the one on show.
    Beside(Option<String>),
    Owner(Name, String),
    /// Takes a reference out of the registry.
    Remove(Name),
    Refresh,
    Add(Reference),
    Follow(GateLink),
}

#[derive(Clone, Debug)]
pub enum ServeMsg {
    /// Starts the server, on the usual port if that is free, or stops it.
    Switch,
    /// Forces the fixture on show, or the one with this name, or none.
    ForceShown,
    Force(Option<String>),
    Fault(Option<AnswerFault>),
    CloseAccounts,
}

#[derive(Clone, Debug)]
pub enum MappingMsg {
    /// Starts a mapping for the file that could not be read, or else for the receipt on show.
    Start,
    /// Opens the sample's file through the mapping on show.
    Use,
}

#[derive(Clone, Copy, Debug)]
pub enum GameMsg {
    Start,
    Stop,
    Browse(GameField),
    /// A result and, if it has any, one of its findings.
    Choose(usize, usize),
    /// Opens the run that is chosen beside its timeline, and then does this there.
    ShowRun(Option<Command>),
    CopyTicket,
}

/// What a path is picked for, in the Game view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameField {
    MathsFolder,
    RoundsFile,
    Adapter,
}
