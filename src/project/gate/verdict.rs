//! How the gate stands: its conditions, and the proof of each scenario.

use std::sync::{Arc, OnceLock};

use super::evidence::{Evidence, Origin};
use super::rounds::Scenario;
use crate::check::PassedOver;
use crate::files::NamedError;
use crate::model::{Name, Status};
use crate::project::folder::Project;

pub struct Condition {
    /// For programs.
    pub name: &'static str,
    pub title: &'static str,
    /// It holds when there is none.
    pub open: Vec<GateItem>,
    /// What was passed over, which keeps nothing open by itself.
    pub notes: Vec<GateItem>,
}

pub struct GateItem {
    pub text: String,
    pub link: Option<GateLink>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GateLink {
    Reference(Name),
    /// A file by its name in the project, and a round of it.
    File {
        name: String,
        origin: Origin,
        round: usize,
        /// Whether it shows what is wanted. If not, it is the file that the item speaks of.
        is_example: bool,
    },
}

impl GateLink {
    pub fn name(&self) -> &str {
        match self {
            Self::Reference(id) => id,
            Self::File { name, .. } => name,
        }
    }
}

pub struct Gate {
    pub project: Arc<Project>,
    pub evidence: Vec<Evidence>,
    pub unreadable: Vec<Unreadable>,
    pub passed_over: Vec<PassedOver>,
    pub rows: Vec<GateRow>,
    pub conditions: Vec<Condition>,
    /// For each reference, whether a round of the game calls for it. Finding that out plays rounds, so it waits until asked.
    pub(super) are_references_shown: OnceLock<Vec<bool>>,
}

/// A file that gives less than it should.
pub struct Unreadable {
    pub name: String,
    pub origin: Origin,
    pub error: NamedError,
    /// Whether it stands where evidence does, so that it may hide a failure.
    pub is_evidence: bool,
}

/// How a scenario stands with one kind of evidence, and the file that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    pub status: Status,
    /// An index into the evidence, and a round of that.
    pub by: Option<(usize, usize)>,
}

pub struct GateRow {
    pub scenario: Scenario,
    pub fixture: Proof,
    /// `None` for a scenario that is not a result.
    pub backend: Option<Proof>,
    pub front_end: Proof,
    /// The front end under each of the project's markets.
    pub markets: Vec<Proof>,
}

impl Gate {
    pub fn columns(&self) -> Vec<&str> {
        ["Fixture", "Server", "Client"]
            .into_iter()
            .chain(self.project.game.project_markets.iter().map(|market| market.id.as_str()))
            .collect()
    }
}

impl GateRow {
    /// One for each of [`Gate::columns`].
    pub fn proofs(&self) -> Vec<Option<Proof>> {
        [Some(self.fixture), self.backend, Some(self.front_end)]
            .into_iter()
            .chain(self.markets.iter().copied().map(Some))
            .collect()
    }
}

impl Proof {
    /// A failure outweighs any number of passes. Of equals, the first stands.
    pub fn of(tries: impl Iterator<Item = (Status, usize, usize)>) -> Self {
        let best = tries.min_by_key(|&(status, ..)| std::cmp::Reverse(status));
        best.map_or(Self { status: Status::Never, by: None }, |(status, file, round)| Self {
            status,
            by: Some((file, round)),
        })
    }

    pub fn words(self) -> &'static str {
        match self.status {
            Status::Passed => "passed",
            Status::Failed => "failed",
            _ => "never exercised",
        }
    }
}
