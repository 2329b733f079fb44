//! A file that has been judged whole, with what it holds.

use std::sync::Arc;

use super::play::PlayedFixture;
use super::verdict::Verdict;
use crate::decks::LocalisedDeck;
use crate::model::Mapping;
use crate::rules::RoundSummary;

/// What a file turned out to hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Fixture(Box<PlayedFixture>),
    /// A deck, or one of its locale files.
    Help(Arc<LocalisedDeck>),
    Mapping(Box<Mapping>),
    /// A game file that is being edited in the window.
    GameFile,
    Receipts,
    /// The index of a Stake Engine folder, or one of its lookup tables.
    StakeTable,
    Trace,
}

/// A file that has been judged whole.
pub struct JudgedFile {
    pub content: Content,
    pub verdict: Verdict,
    pub rounds: Vec<RoundSummary>,
}
