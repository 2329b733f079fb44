//! `--format json`: one document, a result on each line.

use std::io::{self, Write};

use serde::Serialize;

use super::{Report, Summary};
use crate::model::{Party, Rule, Severity, Time, Waiver};
use crate::workspace::{Located, Verdict};

pub struct JsonReport<W> {
    out: W,
    has_started: bool,
}

#[derive(Serialize)]
struct FileResult<'a> {
    path: &'a str,
    passed: bool,
    findings: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    rule: Rule,
    severity: Severity,
    expected: bool,
    message: &'a str,
    line: usize,
    column: usize,
    round_id: Option<&'a str>,
    t: Option<Time>,
    fault: Party,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    waived: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiver: Option<&'a Waiver>,
}

impl<'a> From<&'a Located> for Entry<'a> {
    fn from(found: &'a Located) -> Self {
        let finding = &found.finding;
        Self {
            rule: finding.rule,
            severity: found.severity,
            expected: found.expected,
            message: &finding.message,
            line: found.at.line,
            column: found.at.column,
            round_id: finding.round_id.as_deref(),
            t: finding.t,
            fault: finding.rule.about().party,
            waived: found.is_waived,
            waiver: found.waiver.as_deref(),
        }
    }
}

impl<W: Write> JsonReport<W> {
    pub fn new(out: W) -> Self {
        Self { out, has_started: false }
    }

    fn separate(&mut self, separator: &str) -> io::Result<()> {
        let has_started = std::mem::replace(&mut self.has_started, true);
        writeln!(self.out, "{}", if has_started { separator } else { "{\"results\":[" })
    }
}

impl<W: Write> Report for JsonReport<W> {
    fn file(&mut self, path: &str, verdict: &Verdict) -> io::Result<()> {
        self.separate(",")?;
        let findings = verdict.findings.iter().map(Entry::from).collect();
        let error = verdict.error.as_ref().map(|error| error.naming(path));
        Ok(serde_json::to_writer(&mut self.out, &FileResult { path, passed: verdict.passed(), findings, error })?)
    }

    fn finish(&mut self, summary: &Summary) -> io::Result<()> {
        self.separate("")?;
        writeln!(self.out, "],\"summary\":{}}}", serde_json::to_string(summary)?)?;
        self.out.flush()
    }
}
