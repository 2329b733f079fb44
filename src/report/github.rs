//! `--format github`: workflow commands, which GitHub Actions shows beside the lines concerned.

use std::io::{self, Write};

use super::{Report, Summary, in_full, stderr_lines};
use crate::check::Verdict;
use crate::files::Position;
use crate::model::words::printable;

pub struct GithubReport<W> {
    pub out: W,
}

/// The runner also takes `##[name]` anywhere in a line for a command, so that is parted.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A").replace("##[", "## [")
}

fn property(text: &str) -> String {
    data(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}

impl<W: Write> GithubReport<W> {
    fn annotate(
        &mut self,
        level: &str,
        (path, at): (&str, Option<Position>),
        title: &str,
        text: &str,
    ) -> io::Result<()> {
        let at = at.map(|at| format!(",line={},col={}", at.line, at.column)).unwrap_or_default();
        writeln!(self.out, "::{level} file={}{at},title={}::{}", property(path), property(title), data(text))
    }
}

impl<W: Write> Report for GithubReport<W> {
    fn file(&mut self, path: &str, verdict: &Verdict) -> io::Result<()> {
        for found in verdict.findings.iter().filter(|found| !found.expected) {
            let level = if found.is_waived { "notice" } else { found.severity.into() };
            self.annotate(level, (path, Some(found.at)), found.finding.rule.name(), &in_full(verdict, found))?;
        }
        verdict.omissions().try_for_each(|line| self.annotate("notice", (path, None), "repeated findings", &line))?;
        if let Some(error) = &verdict.error {
            self.annotate("error", (path, error.at), "unusable file", &printable(&error.to_string()))?;
        }
        if let Some(stated) = verdict.stated_words() {
            self.annotate("notice", (path, None), "what was not judged", &printable(&stated))?;
        }
        if let Some(unjudged) = verdict.unjudged_words() {
            self.annotate("notice", (path, None), "rounds that were not judged", &printable(&unjudged))?;
        }
        if let Some(others) = verdict.other_records_words() {
            self.annotate("notice", (path, None), "what was not judged", &others)?;
        }
        if let Some(shortfall) = &verdict.shortfall {
            self.annotate("error", (path, None), "not passed", shortfall)?;
        }
        let stderr = stderr_lines(verdict).join("\n");
        if !stderr.is_empty() {
            self.annotate("notice", (path, None), "the client's standard error", &stderr)?;
        }
        self.out.flush()
    }

    fn finish(&mut self, summary: &Summary) -> io::Result<()> {
        if let Some(searched) = &summary.searched {
            let level = if searched.complete {
                "notice"
            } else if summary.is_strict {
                "error"
            } else {
                "warning"
            };
            writeln!(self.out, "::{level} title=explore::{}", data(&searched.sentence()))?;
        }
        for line in summary.notices() {
            writeln!(self.out, "::notice title=reelcheck::{}", data(&line))?;
        }
        writeln!(self.out, "{}", summary.sentence())?;
        self.out.flush()
    }
}
