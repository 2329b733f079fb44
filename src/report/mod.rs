//! Verdicts and rules, written out for people and for programs.

mod json;
pub mod rules;
mod text;
mod ticket;

use std::io;

use serde::Serialize;

pub use self::json::JsonReport;
pub use self::text::TextReport;
pub use self::ticket::ticket;
use crate::model::Severity;
use crate::workspace::Verdict;

/// A report is written as the files are checked.
pub trait Report {
    fn file(&mut self, path: &str, verdict: &Verdict) -> io::Result<()>;
    fn finish(&mut self, summary: &Summary) -> io::Result<()>;
}

/// Errors and warnings count neither expected nor waived findings.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub files: usize,
    pub rounds: usize,
    pub errors: usize,
    pub warnings: usize,
    #[serde(skip)]
    pub failed: usize,
    #[serde(skip)]
    pub unusable: usize,
    #[serde(skip_serializing_if = "is_zero")]
    pub passed_over: usize,
    #[serde(skip_serializing_if = "is_zero")]
    pub waived: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Summary {
    pub fn add(&mut self, verdict: &Verdict) {
        self.files += 1;
        self.rounds += verdict.rounds;
        self.errors += verdict.count(Severity::Error);
        self.warnings += verdict.count(Severity::Warning);
        self.waived += verdict.waived();
        self.unusable += usize::from(verdict.error.is_some());
        self.failed += usize::from(verdict.error.is_none() && !verdict.passed());
    }
}
