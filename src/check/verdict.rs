//! What a check of one file came to.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::files::record_batch::Batch;
use crate::files::{Excerpt, FileError, Position};
use crate::model::{Coverage, Finding, Game, Name, Party, Place, Rule, RuleLevel, Severity, Waiver, words};

/// What a check of one file came to. The window and the command line show the same one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub findings: Vec<LocatedFinding>,
    /// How many further findings were taken out, to keep a report or the memory short.
    pub omitted: BTreeMap<FindingGroup, usize>,
    pub rounds: usize,
    /// How many further rounds could not be judged, by what they have.
    pub unjudged: BTreeMap<Name, usize>,
    /// How many of its rounds had each thing that was taken as the server states it.
    pub stated: BTreeMap<Name, usize>,
    /// How many records of other programs stood among its own.
    pub other_records: usize,
    /// Whether any record had to be looked into, so that its records are not simply the file's.
    pub was_unwrapped: bool,
    /// The levels that its project sets, and how many findings were left out of each rule that is off.
    pub levels: BTreeMap<Rule, RuleLevel>,
    pub turned_off: BTreeMap<Rule, usize>,
    /// Why it does not pass, where no error says so.
    pub shortfall: Option<String>,
    /// Whether a warning fails it.
    pub is_strict: bool,
    /// Why the file, or the rest of it, could not be used.
    pub error: Option<FileError>,
    /// A fixture's own name for itself.
    pub title: Option<String>,
    /// The game that it was judged by.
    pub game: Option<Arc<Game>>,
    pub coverage: Coverage,
    /// The last of an outside client's standard error, or of a page's console.
    pub stderr: String,
    pub is_of_page: bool,
    /// Its run of a fixture as a trace, if that was asked for.
    pub recording: Option<String>,
}

/// What findings are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FindingGroup {
    pub rule: Rule,
    pub is_error: bool,
    pub is_waived: bool,
}

/// A finding, with its places looked up in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocatedFinding {
    pub finding: Finding,
    pub severity: Severity,
    pub expected: bool,
    /// The waiver for it, which may have expired.
    pub waiver: Option<Box<Waiver>>,
    pub is_waived: bool,
    /// Where in the file a reader should look.
    pub at: Position,
    pub quote: Quote,
    pub against: Option<Quote>,
    /// For a finding of a search, the smallest run that has it.
    pub case: Option<Box<Case>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The title of the scenario that it was cut from.
    pub scenario: String,
    /// Its faults, in words.
    pub faults: Vec<String>,
    /// The text of a fixture that plays it.
    pub fixture: String,
    /// What an outside client made of that, as a trace.
    pub trace: Option<String>,
    /// Where each has been written.
    pub file: Option<String>,
    pub trace_file: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quote {
    pub excerpt: Excerpt,
    /// The value in the file. `None` where the excerpt is an event that running a fixture produced.
    pub place: Option<Place>,
}

impl LocatedFinding {
    /// Whether it is neither expected nor waived.
    pub fn counts(&self) -> bool {
        !self.expected && !self.is_waived
    }

    pub fn fails(&self) -> bool {
        self.severity == Severity::Error && self.counts()
    }

    /// "Waived until 2027-01-31: the reason", or that the waiver has expired.
    pub fn waiver_note(&self) -> Option<String> {
        let Waiver { expires, reason, .. } = self.waiver.as_deref()?;
        if self.finding.rule.is_absolute() {
            return Some(
                "Its waiver does not hold, since this finding says that something was never judged".to_owned(),
            );
        }
        Some(format!("{} {expires}: {reason}", if self.is_waived { "Waived until" } else { "The waiver expired on" }))
    }

    /// The values in the file that the finding is about: its own, then what that contradicts.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        std::iter::once(&self.quote).chain(&self.against).filter_map(|quote| quote.place.as_ref())
    }
}

impl Verdict {
    pub fn unusable(error: FileError) -> Self {
        Self { error: Some(error), ..Self::default() }
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.shortfall.is_none() && self.count(Severity::Error) == 0
    }

    /// Whether nothing failed only because none of its rounds was judged.
    pub fn is_unjudged(&self) -> bool {
        self.passed() && self.rounds == 0 && !self.unjudged.is_empty()
    }

    pub fn note_other_records<T>(&mut self, batch: &Batch<T>) {
        self.other_records += batch.others;
        self.was_unwrapped |= batch.was_unwrapped;
    }

    /// Fails it for a warning, or for a round that was not judged.
    pub fn be_strict(&mut self) {
        self.is_strict = true;
        if !self.passed() {
            return;
        }
        if self.count(Severity::Warning) > 0 {
            self.shortfall = Some("`--strict` allows no warning".to_owned());
        } else if !self.unjudged.is_empty() {
            self.shortfall = Some("`--strict` allows no round that was not judged".to_owned());
        }
    }

    /// What was left out of it, or taken on trust, each in a few words.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats: Vec<String> = self.unjudged_words().into_iter().chain(self.stated_words()).collect();
        caveats.extend(self.other_records_words());
        for (rule, &count) in &self.turned_off {
            caveats
                .push(format!("{} of {rule} left out, which the project turns off", words::counted(count, "finding")));
        }
        caveats
    }

    pub fn other_records_words(&self) -> Option<String> {
        (self.other_records > 0).then(|| format!("{} passed over", words::counted(self.other_records, "other record")))
    }

    /// Keeps the first findings of each sort, and only counts the rest.
    pub fn thin(&mut self, most: usize) {
        let mut kept: BTreeMap<FindingGroup, usize> = BTreeMap::new();
        self.findings.retain(|found| {
            let is_error = found.severity == Severity::Error;
            let sort = FindingGroup { rule: found.finding.rule, is_error, is_waived: found.is_waived };
            let stays = found.expected || kept.get(&sort).copied().unwrap_or(0) < most;
            *if stays { &mut kept } else { &mut self.omitted }.entry(sort).or_default() += 1;
            stays
        });
    }

    /// "spin/stuck: 990 more like those above", for each rule that has been thinned.
    pub fn omissions(&self) -> impl Iterator<Item = String> {
        self.omitted.iter().map(|(sort, count)| {
            let waived = if sort.is_waived { ", waived" } else { "" };
            format!("{}{waived}: {count} more like those above; `--format json` lists them all", sort.rule)
        })
    }

    fn omitted(&self, is_meant: impl Fn(&FindingGroup) -> bool) -> usize {
        self.omitted.iter().filter(|(sort, _)| is_meant(sort)).map(|(_, count)| count).sum()
    }

    /// "11 rounds not judged: 10 with free spins and 1 with the win cap".
    pub fn unjudged_words(&self) -> Option<String> {
        let each = words::list(self.unjudged.iter().map(|(what, count)| format!("{count} with {what}")));
        (!each.is_empty())
            .then(|| format!("{} not judged: {each}", words::counted(self.unjudged.values().sum(), "round")))
    }

    /// "taken as stated: `bonusWheel` steps in 3 rounds".
    pub fn stated_words(&self) -> Option<String> {
        let each = words::list(
            self.stated.iter().map(|(what, &count)| format!("{what} in {}", words::counted(count, "round"))),
        );
        (!each.is_empty()).then(|| format!("taken as stated: {each}"))
    }

    pub fn waived(&self) -> usize {
        self.findings.iter().filter(|found| found.is_waived).count() + self.omitted(|sort| sort.is_waived)
    }

    /// Adds what a client made of the receipt that stands `at` a place in this file.
    pub fn add_run(&mut self, run: Self, round: usize, at: Position) {
        for mut found in run.findings.into_iter().filter(|found| found.finding.rule.row().party != Party::Server) {
            (found.at, found.finding.round) = (at, Some(round));
            self.findings.push(found);
        }
        self.coverage.add(&run.coverage);
        self.error = self.error.take().or(run.error);
        (self.stderr, self.is_of_page) = (run.stderr, run.is_of_page);
    }

    /// How many findings of a severity count.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|found| found.severity == severity && found.counts()).count()
            + self.omitted(|sort| !sort.is_waived && sort.is_error == (severity == Severity::Error))
    }
}

/// A spill is offered a verdict whenever that has gained this many findings.
pub const OFFER_AT: usize = 512;

/// May report a verdict's findings so far, and take them out of it.
pub type FindingSink<'a> = &'a mut (dyn FnMut(&mut Verdict) + Send);
