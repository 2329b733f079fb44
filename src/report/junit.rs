//! `--format junit`: a test case for each file, which fails with all of the file's findings.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Report, Summary, in_full, stderr_lines};
use crate::check::{LocatedFinding, Verdict};
use crate::explore::SearchSummary;
use crate::model::words::printable;

pub struct JunitReport<W> {
    out: W,
    cases: Vec<TestCase>,
}

impl<W> JunitReport<W> {
    pub fn new(out: W) -> Self {
        Self { out, cases: Vec::new() }
    }

    fn add(&mut self, name: &str, status: TestCaseStatus, out: &str, err: &str) {
        let mut case = TestCase::new(name, status);
        case.set_classname("reelcheck");
        case.system_out = (!out.is_empty()).then(|| out.into());
        case.system_err = (!err.is_empty()).then(|| err.into());
        self.cases.push(case);
    }
}

impl<W: Write> Report for JunitReport<W> {
    fn file(&mut self, path: &str, verdict: &Verdict) -> io::Result<()> {
        let name = printable(path);
        let told = |found: &&LocatedFinding| {
            let severity: &str = if found.is_waived { "waived" } else { found.severity.into() };
            let (at, rule) = (found.at, found.finding.rule);
            format!("{name}:{}:{}: {severity}[{rule}]: {}\n\n", at.line, at.column, in_full(verdict, found))
        };
        let fails = |found: &&LocatedFinding| found.fails() || (verdict.is_strict && found.counts());
        let (failing, others): (Vec<_>, Vec<_>) =
            verdict.findings.iter().filter(|found| !found.expected).partition(fails);
        let unusable =
            verdict.error.as_ref().map(|error| (NonSuccessKind::Error, "unusable", error.named(path).to_string()));
        let failed = failing
            .iter()
            .find(|found| found.fails())
            .map(|found| (NonSuccessKind::Failure, found.finding.rule.name(), found.finding.message.clone()));
        let short = verdict.shortfall.clone().map(|reason| (NonSuccessKind::Failure, "shortfall", reason));
        let is_caused_by_an_error = verdict.error.is_none() && failed.is_some();
        let no_failure = || if verdict.is_unjudged() { TestCaseStatus::skipped() } else { TestCaseStatus::success() };
        let status = unusable.or(failed).or(short).map_or_else(no_failure, |(kind, what, message)| {
            let mut status = TestCaseStatus::non_success(kind);
            // Some viewers show only the body.
            let cause = (!is_caused_by_an_error).then(|| printable(&message) + "\n\n");
            let description: String = cause.into_iter().chain(failing.iter().map(told)).collect();
            status.set_type(what).set_message(printable(&message)).set_description(description);
            status
        });
        let remarks = verdict.omissions().chain(verdict.other_records_words());
        let output: String = others.iter().map(told).chain(remarks.map(|line| line + "\n")).collect();
        self.add(&name, status, &output, &stderr_lines(verdict).join("\n"));
        if let Some(stated) = verdict.stated_words() {
            let mut status = TestCaseStatus::skipped();
            status.set_message(printable(&stated));
            self.add(&format!("{name}: what is only stated"), status, "", "");
        }
        if let Some(unjudged) = verdict.unjudged_words() {
            let mut status = TestCaseStatus::skipped();
            status.set_message(printable(&unjudged));
            self.add(&format!("{name}: other rounds"), status, "", "");
        }
        Ok(())
    }

    /// A search that was cut off has not passed, so it stands as a skipped case.
    fn finish(&mut self, summary: &Summary) -> io::Result<()> {
        let mut suite = TestSuite::new(if summary.searched.is_some() { "explore" } else { "check" });
        if let Some(searched) = &summary.searched {
            suite.set_time(searched.time);
            if !searched.complete {
                let mut status = if summary.is_strict {
                    TestCaseStatus::non_success(NonSuccessKind::Failure)
                } else {
                    TestCaseStatus::skipped()
                };
                status.set_message(searched.sentence());
                if summary.is_strict {
                    status.set_description(searched.sentence());
                }
                self.add("the rest of the search", status, "", "");
            }
        }
        let lines: Vec<String> =
            summary.searched.iter().map(SearchSummary::sentence).chain(summary.notices()).collect();
        if !lines.is_empty() {
            suite.set_system_out(lines.join("\n"));
        }
        suite.add_test_cases(std::mem::take(&mut self.cases));
        let mut report = quick_junit::Report::new("reelcheck");
        report.add_test_suite(suite);
        self.out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())?;
        self.out.flush()
    }
}
