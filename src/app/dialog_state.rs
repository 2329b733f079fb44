//! The questions that the window can be asking, with what has been typed so far.

use std::path::{Path, PathBuf};

use jiff::ToSpan;
use serde::{Deserialize, Serialize};

use crate::check::today;
use crate::maths::GeneratorOptions;
use crate::model::{Name, Reference, Rule, Waiver};

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Save,
    Png,
    Gif,
    Report,
    Project,
    Game,
    Tickets,
}

impl Purpose {
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::Save | Self::Project | Self::Game | Self::Tickets => None,
            Self::Report => Some("html"),
            Self::Png => Some("png"),
            Self::Gif => Some("gif"),
        }
    }

    pub fn is_folder(self) -> bool {
        matches!(self, Self::Project | Self::Game | Self::Tickets)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    /// The path as typed so far, and why the last attempt failed.
    Path {
        purpose: Purpose,
        typed: String,
        error: Option<String>,
    },
    Overwrite {
        purpose: Purpose,
        path: PathBuf,
        is_own_file: bool,
    },
    Generate(GeneratorOptions, usize),
    Waive(WaiverForm),
    Discard,
    Quit,
    Rules(Rule),
    Keys,
    /// With the index of its page.
    Guide(usize),
    NewReference(Reference),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WaiverForm {
    pub project: PathBuf,
    /// The one that is being changed.
    pub old: Option<Waiver>,
    pub rule: Rule,
    pub path: String,
    /// The paths of the finding's file and of its folder.
    pub scopes: Option<[String; 2]>,
    pub round_id: Option<Name>,
    pub is_for_one_round: bool,
    pub reason: String,
    pub expires: String,
}

impl WaiverForm {
    pub fn new(
        project: PathBuf,
        (rule, round_id): (Rule, Option<Name>),
        scopes: [String; 2],
        is_for_folder: bool,
    ) -> Self {
        let (path, expires) =
            (scopes[usize::from(is_for_folder)].clone(), today().saturating_add(30.days()).to_string());
        Self {
            project,
            old: None,
            rule,
            path,
            scopes: Some(scopes),
            round_id,
            is_for_one_round: false,
            reason: String::new(),
            expires,
        }
    }

    pub fn of(project: PathBuf, old: &Waiver) -> Self {
        let Waiver { rule, path, round_id, reason, expires } = old.clone();
        let (is_for_one_round, expires) = (round_id.is_some(), expires.to_string());
        Self { project, old: Some(old.clone()), rule, path, scopes: None, round_id, is_for_one_round, reason, expires }
    }
}

impl Dialog {
    pub fn path(purpose: Purpose, path: &Path, error: Option<String>) -> Self {
        Self::Path { purpose, typed: path.to_string_lossy().into_owned(), error }
    }

    pub fn is_about_the_document(&self) -> bool {
        match self {
            Self::Path { purpose, .. } => !purpose.is_folder(),
            other => matches!(other, Self::Overwrite { .. } | Self::Discard),
        }
    }
}
