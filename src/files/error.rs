use std::io;

use crate::model::words;

pub(super) const CUT_OFF: &str = "the packed file is cut off";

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

/// Why a file cannot be used. Whoever opened it knows its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    pub at: Option<Position>,
    pub cause: String,
}

impl FileError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { at: None, cause: cause.into() }
    }

    pub fn at(position: Position, cause: impl Into<String>) -> Self {
        Self { at: Some(position), cause: cause.into() }
    }

    /// "name:line:column: cause", safe to print.
    pub fn naming(&self, name: &str) -> String {
        words::printable(&match self.at {
            Some(Position { line, column }) => format!("{name}:{line}:{column}: {}", self.cause),
            None => format!("{name}: {}", self.cause),
        })
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::new(match error.kind() {
            io::ErrorKind::NotFound => "no such file or folder".to_owned(),
            io::ErrorKind::UnexpectedEof => CUT_OFF.to_owned(),
            _ => error.to_string(),
        })
    }
}
