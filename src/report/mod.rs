//! Verdicts and rules, written out for people and for programs.

pub mod coverage;
pub mod gate;
mod gate_html;
mod github;
mod json;
mod junit;
mod passed_over;
pub mod rules;
mod schema;
pub mod simulation;
mod text;
mod ticket;

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use rust_decimal::Decimal;
use serde::Serialize;

pub use self::gate_html::{Pictures, page};
pub use self::github::GithubReport;
pub use self::json::{JsonReport, json_text};
pub use self::junit::JunitReport;
pub use self::schema::{SCHEMAS, json_schema_of};
pub use self::text::TextReport;
pub use self::ticket::{ticket, ticket_files, ticket_stem};
use crate::check::{Case, LocatedFinding, PassedOver, Verdict};
use crate::explore::SearchSummary;
use crate::files::mapping::MONEY_KEYS;
use crate::model::words::{self, counted};
use crate::model::{Coverage, Finding, Game, Rule, RuleLevel, Severity};

/// In one file.
const MOST_OF_A_RULE: usize = 10;

/// A report is written as the files are checked.
pub trait Report {
    /// Takes out of a verdict, which may be unfinished, the findings that [`Self::file`] is not to be given.
    fn part(&mut self, _path: &str, verdict: &mut Verdict) -> io::Result<()> {
        verdict.thin(MOST_OF_A_RULE);
        Ok(())
    }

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
    /// Sources of which no round was judged.
    #[serde(skip)]
    pub untried: usize,
    /// How many of `files_passed_over` were JSON.
    #[serde(skip_serializing_if = "is_zero")]
    pub passed_over: usize,
    #[serde(skip)]
    pub files_passed_over: Vec<PassedOver>,
    /// What the projects of the files have set.
    #[serde(skip)]
    pub levels: BTreeSet<(Rule, RuleLevel)>,
    #[serde(rename = "strict", skip_serializing_if = "std::ops::Not::not")]
    pub is_strict: bool,
    #[serde(skip_serializing_if = "is_zero")]
    pub waived: usize,
    /// Rounds beyond `rounds`, which neither passed nor failed.
    #[serde(skip_serializing_if = "is_zero")]
    pub unjudged: usize,
    #[serde(flatten)]
    pub searched: Option<SearchSummary>,
    #[serde(skip)]
    pub coverage: Coverage,
    /// The game of the first file that has any coverage.
    #[serde(skip)]
    pub game: Option<Arc<Game>>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Summary {
    pub fn pass_over(&mut self, file: PassedOver) {
        self.passed_over += usize::from(file.is_json);
        self.files_passed_over.push(file);
    }

    pub fn fails_unfinished(&self) -> bool {
        self.is_strict && self.searched.as_ref().is_some_and(|searched| !searched.complete)
    }

    /// What a reader has to know beside the results, a sentence to a line.
    pub fn notices(&self) -> Vec<String> {
        let mut lines = passed_over::passed_over_lines(&self.files_passed_over);
        lines.extend(RuleLevel::sentence(self.levels.iter().copied()));
        if self.fails_unfinished() {
            lines.push("The search is not complete, which fails under `--strict`.".to_owned());
        }
        lines
    }

    pub fn add(&mut self, verdict: &Verdict) {
        self.files += 1;
        self.untried += usize::from(verdict.is_unjudged());
        self.levels.extend(verdict.levels.iter().map(|(&rule, &level)| (rule, level)));
        if self.game.is_none() && !verdict.coverage.is_empty() {
            self.game.clone_from(&verdict.game);
        }
        self.coverage.add(&verdict.coverage);
        self.rounds += verdict.rounds;
        self.errors += verdict.count(Severity::Error);
        self.warnings += verdict.count(Severity::Warning);
        self.waived += verdict.waived();
        self.unjudged += verdict.unjudged.values().sum::<usize>();
        self.unusable += usize::from(verdict.error.is_some());
        self.failed += usize::from(verdict.error.is_none() && !verdict.passed());
    }

    /// "3 files, 5 rounds: 2 passed, 1 failed. 1 error, 0 warnings."
    pub fn sentence(&self) -> String {
        let Self { files, rounds, errors, warnings, failed, unusable, passed_over, waived, .. } = *self;
        let noun = if self.searched.is_some() { "result" } else { "file" };
        let unless_none = |count: usize, text: String| if count == 0 { String::new() } else { text };
        let (passed, size) = (
            files - failed - unusable - self.untried,
            format!("{}, {}", counted(files, noun), counted(rounds, "round")),
        );
        let findings = format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"));
        let unusable = unless_none(unusable, format!(", {unusable} unusable"));
        let waived = unless_none(waived, format!(" {waived} waived."));
        let unjudged = unless_none(self.unjudged, format!(" {} not judged.", counted(self.unjudged, "more round")));
        let passed_over =
            unless_none(passed_over, format!(" Passed over {}.", counted(passed_over, "other JSON file")));
        let is_cut_off = self.searched.as_ref().is_some_and(|searched| !searched.complete);
        let cut_off = if is_cut_off { " The search is not complete." } else { "" };
        format!(
            "{size}: {passed} passed, {failed} failed{unusable}. {findings}.{waived}{unjudged}{passed_over}{cut_off}"
        )
    }
}

impl SearchSummary {
    /// The bound, and whether the search reached it.
    pub fn sentence(&self) -> String {
        let Self { scenarios, runs, steps, faults, random, seed, shard: [shard, shards], time, .. } = *self;
        if self.observed {
            return self.sentence_of_page();
        }
        let up_to = |faults: usize| {
            if faults == 0 { "no fault".to_owned() } else { format!("up to {}", counted(faults, "fault")) }
        };
        let reach = match self.complete_to {
            _ if self.complete && shards > 1 => format!(
                "Shard {shard} of {shards} is complete for {}; the search is complete once every shard is",
                up_to(faults)
            ),
            _ if self.complete => format!("Complete: every run with {} was tried", up_to(faults)),
            Some(done) => format!(
                "NOT complete: the search was cut off short of {}, having tried every run{} with {}",
                counted(faults, "fault"),
                if shards > 1 { " of its shard" } else { "" },
                up_to(done)
            ),
            None => "NOT complete: the search was cut off before it had played every scenario once".to_owned(),
        };
        let beyond = if random == 0 {
            String::new()
        } else {
            format!(" Of the runs, {random} had more faults, placed at random with seed {seed}.")
        };
        let work = [counted(scenarios, "scenario"), counted(runs as usize, "run"), counted(steps as usize, "step")];
        let toured = self
            .info_modal
            .map(|modal| format!(" The info modal had {} clicks in {} states.", modal.clicks, modal.states));
        let toured = toured.unwrap_or_default();
        format!("{reach}. {} in {:.1} s.{toured}{beyond}", work.join(", "), time.as_secs_f64())
    }
}

impl SearchSummary {
    fn sentence_of_page(&self) -> String {
        let reach = match (self.complete, self.shard) {
            (true, [_, 1]) if self.faults == 0 => "Complete: no fault was asked for".to_owned(),
            (true, [_, 1]) => format!("Complete: up to {} in a run, at chosen moments", counted(self.faults, "fault")),
            (true, [shard, shards]) => format!("Shard {shard} of {shards} is complete"),
            (false, _) => "NOT complete: the search ended before it had made every run".to_owned(),
        };
        let work = format!(
            "{}, {} in {:.1} s.",
            counted(self.runs as usize, "run"),
            counted(self.steps as usize, "bet"),
            self.time.as_secs_f64()
        );
        let notes: String = self.notes.iter().map(|note| format!(" {}", words::printable(note))).collect();
        format!("{reach}. {work}{notes}")
    }
}

impl Case {
    /// "A major jackpot: Skip 0 ms into count in round 1".
    pub fn sentence(&self) -> String {
        let faults = if self.faults.is_empty() { "no fault is needed".to_owned() } else { self.faults.join("; ") };
        format!("{}: {faults}", self.scenario)
    }
}

/// What a report says under a finding's message.
fn notes(game: Option<&Game>, found: &LocatedFinding) -> impl Iterator<Item = String> {
    let unit = game.and_then(|game| unit_note(game, &found.finding));
    let case = found.case.as_ref().map(|case| format!("smallest case: {}", case.sentence()));
    let file = found.case.as_ref().and_then(|case| case.file.as_ref()).map(|file| format!("written to {file}"));
    let trace =
        found.case.as_ref().and_then(|case| case.trace_file.as_ref()).map(|file| format!("to watch it, open {file}"));
    [unit, case, file, trace, found.waiver_note()].into_iter().flatten()
}

/// A message counts in minor units, which the amount that it underlines may not.
fn unit_note(game: &Game, finding: &Finding) -> Option<String> {
    let unit = game.mapping()?.money.unit?.as_decimal();
    let is_of_an_amount = MONEY_KEYS.contains(&finding.place.pointer.rsplit('/').next()?);
    let is_of_its_form = matches!(finding.rule, Rule::MissingField | Rule::InvalidValue);
    (is_of_an_amount && !is_of_its_form && unit != Decimal::ONE)
        .then(|| format!("the message counts in minor units, so your 1 is {unit} there"))
}

/// Advice on our own fields' names and types is of no use to those who keep theirs.
fn help(game: &Game, rule: Rule) -> &'static str {
    match rule {
        Rule::MissingField | Rule::InvalidValue if game.mapping().is_some() => {
            "If the server is right to send this, mend the mapping's `fields`, which say where each value is, or the part that the message names. If it never sends `reveal` or `balance`, put that in `omits`. If your game has no jackpot, give a `--game` file that has none."
        }
        _ => rule.row().fix,
    }
}

/// A finding in full, as plain lines.
fn in_full(verdict: &Verdict, found: &LocatedFinding) -> String {
    let (game, rule) = (verdict.game.as_deref(), found.finding.rule);
    let round = found.finding.round_id.as_ref().map(|id| format!("round {}", words::brief(id)));
    let help = format!("help: {}", game.map_or(rule.row().fix, |game| help(game, rule)));
    let lines = [found.finding.message.clone()].into_iter().chain(round).chain(notes(game, found)).chain([help]);
    lines.map(|line| words::printable(&line)).collect::<Vec<_>>().join("\n")
}

/// A client's standard error, line by line, where it can explain a verdict.
pub fn stderr_lines(verdict: &Verdict) -> Vec<String> {
    let plain = anstream::adapter::strip_str(&verdict.stderr).to_string();
    if verdict.passed() {
        return Vec::new();
    }
    plain.lines().map(|line| words::printable(&line.replace('\t', "    "))).collect()
}
