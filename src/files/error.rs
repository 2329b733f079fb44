//! Why a file cannot be used, and where in it.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use super::json_parse::JsonError;
use crate::model::words;

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Where `text` ends, if it starts here.
    pub fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((_, last)) => Self { line: self.line + text.matches('\n').count(), column: 1 + last.chars().count() },
            None => Self { column: self.column + text.chars().count(), ..self },
        }
    }
}

/// Whoever opened the file knows its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct FileError {
    pub at: Option<Position>,
    pub problem: FileProblem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileProblem {
    #[error("no such file or folder")]
    NotFound,
    #[error("the packed file is cut off")]
    CutOff,
    #[error("this is not UTF-8 text; if the file is JSON, save it as UTF-8")]
    NotText,
    #[error("this record is over the limit of {mebibytes} MiB")]
    RecordTooLong { mebibytes: usize },
    /// `token` is empty, or a space and what was found, in backticks.
    #[error("not JSON: {error}{token}")]
    NotJson { error: JsonError, token: String },
    #[error("cancelled")]
    Cancelled,
    /// What the system or one format's reader has to say. Nothing acts on it: it is only shown.
    #[error("{0}")]
    Other(String),
}

/// Reads "name:line:column: problem", and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct NamedError {
    pub name: String,
    pub error: FileError,
}

impl FileProblem {
    pub fn at(self, position: Position) -> FileError {
        FileError { at: Some(position), problem: self }
    }
}

impl FileError {
    pub fn new(problem: impl Display) -> Self {
        FileProblem::Other(problem.to_string()).into()
    }

    pub fn at(position: Position, problem: impl Display) -> Self {
        FileProblem::Other(problem.to_string()).at(position)
    }

    pub fn named(&self, name: impl AsRef<Path>) -> NamedError {
        NamedError { name: name.as_ref().to_string_lossy().into_owned(), error: self.clone() }
    }
}

impl Display for NamedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.error.at.map(|at| format!(":{}:{}", at.line, at.column)).unwrap_or_default();
        f.write_str(&words::printable(&format!("{}{position}: {}", self.name, self.error)))
    }
}

impl From<FileProblem> for FileError {
    fn from(problem: FileProblem) -> Self {
        Self { at: None, problem }
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => FileProblem::NotFound.into(),
            io::ErrorKind::UnexpectedEof => FileProblem::CutOff.into(),
            _ => Self::new(error),
        }
    }
}
