//! Reads a file of a project, and says what it can prove.

use std::collections::BTreeSet;
use std::io::BufRead;
use std::path::PathBuf;
use std::sync::Arc;

use super::rounds::{GateRound, Scenario, scenarios_of, seen_rounds};
use crate::check::{
    CheckError, Content, JudgedFile, LocatedFinding, PLAYED_BY_ADAPTER, PLAYED_ON_COMMAND, PLAYED_ON_PAGE,
    PlayedFixture, Progress, ProjectPolicy, RoundsFormat, TakenReceipt, Verdict, identify_rounds, judge,
    judge_receipts, keeping_the_first,
};
use crate::document::Document;
use crate::files::{FileError, Records, Unwrapper, Wanted, disk};
use crate::model::{
    Event, Finding, Game, Name, Party, RawReceipt, Rule, RuleLevel, Screenshot, Severity, Situation, Time,
};
use crate::project::folder::Project;

/// A gate holds many files at once. Further findings of a rule in one are only counted.
const MOST_OF_A_RULE: usize = 200;
/// Warnings in a check, where the game file may be a sample. At the gate it is the game's own, and a wrong pay is an error.
const WRONG_PAYS: [Rule; 3] = [Rule::LineAmount, Rule::WinAmount, Rule::ZeroBet];

/// Waivers are left out, since nothing at the gate is ticked by hand.
fn policy_at_gate(project: &Project, is_fixture: bool) -> ProjectPolicy {
    let mut levels = project.settings.levels.clone();
    for &rule in Rule::ALL.iter().filter(|_| !is_fixture) {
        let is_warning = levels.get(&rule).map_or(rule.is_warning(), |&level| level == RuleLevel::Warning);
        // A round that fails closed, and is never corrected, is a scenario of the gate.
        if project.is_strict && is_warning && rule != Rule::Incomplete {
            levels.insert(rule, RuleLevel::Error);
        } else if WRONG_PAYS.contains(&rule) {
            levels.entry(rule).or_insert(RuleLevel::Error);
        }
    }
    ProjectPolicy { waivers: Vec::new(), levels }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    File(PathBuf),
    /// A built-in scenario, or a run that has just been made.
    Text(Arc<str>),
}

/// What a file is good for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Fixture,
    Receipts,
    /// A front end's trace, for this version of the game.
    Recording,
    /// A trace that lacks this field of `meta`. It proves no pass, but nothing excuses its failures.
    Unsigned(&'static str),
    /// A trace of another game, or of another version.
    Stale,
}

pub struct Evidence {
    pub name: String,
    pub origin: Origin,
    pub role: Role,
    /// The id of the market that it was judged under.
    pub market: Option<Name>,
    /// What made a trace.
    pub producer: Option<String>,
    /// Whether the project names its receipts as the backend's.
    pub is_backend: bool,
    pub verdict: Verdict,
    /// How a played client broke down or got stuck, which a trace alone may not show.
    pub failure: Option<String>,
    pub screenshots: Vec<(Time, Screenshot)>,
    pub rounds: Vec<GateRound>,
    /// The scenarios of receipts, with their rounds. A log gives only those with a finding, and the first without of each.
    pub receipts: Vec<(usize, Vec<Scenario>)>,
}

impl Origin {
    fn records(&self) -> Result<Records<Box<dyn BufRead + Send + '_>>, FileError> {
        Ok(Records::new(match self {
            Self::File(path) => Box::new(disk::stream(path)?),
            Self::Text(text) => Box::new(text.as_bytes()),
        }))
    }

    pub fn document(&self, game: &Arc<Game>) -> Result<Document, CheckError> {
        match self {
            Self::File(path) => Document::open(game, path, &Progress::default()),
            Self::Text(text) => Document::new(game, text.to_string()),
        }
    }
}

impl Evidence {
    /// A fixture also gives its run.
    pub fn read(
        project: &Project,
        name: String,
        origin: Origin,
        is_named: bool,
    ) -> Result<(Self, Option<Box<PlayedFixture>>), CheckError> {
        let game = &project.game;
        let (own_game, holds, first) = {
            let mut records = origin.records()?.peekable();
            // An empty file hides nothing, and `gate > gate.json` makes one.
            records.peek().ok_or(CheckError::NoUse("it is empty"))?;
            identify_rounds(game, &mut records)?
        };
        // Another game's fixture plays none of this one's scenarios.
        if matches!(holds, RoundsFormat::Fixture(_)) && own_game.hash != game.hash {
            return Err(CheckError::NoUse("it is a fixture of another game"));
        }
        if matches!(holds, RoundsFormat::Receipts) && !is_named {
            return Err(CheckError::NoUse("its receipts are not among those that the project names as `backend`"));
        }
        let mut screenshots = Vec::new();
        let policy = policy_at_gate(project, matches!(holds, RoundsFormat::Fixture(_)));
        let mut of_log = Vec::new();
        let JudgedFile { content, mut verdict, rounds } = if matches!(holds, RoundsFormat::Receipts) {
            let verdict = judge_log(game, &origin, &policy, &mut of_log)?;
            JudgedFile { content: Content::Receipts, verdict, rounds: Vec::new() }
        } else {
            judge(game, origin.records()?, &policy, |_, timed| {
                if let Event::Screenshot(shot) = timed.event {
                    screenshots.push((timed.t, shot));
                }
            })?
        };
        let played = if let Content::Fixture(played) = content { Some(played) } else { None };
        let mut rounds = seen_rounds(game, &rounds, errors(&verdict, Party::Client).map(|found| &found.finding));
        verdict.thin(MOST_OF_A_RULE);
        // With no log calls no phase was observed, so a round can fail the front end and proves no row.
        if verdict.coverage.is_unlogged() {
            rounds.iter_mut().for_each(GateRound::forget_presentation);
        }

        let events = Unwrapper { game, wanted: Wanted::Events };
        let mut records = first.into_iter().flat_map(|chunk| events.records_in(chunk)).flat_map(|chunk| chunk.parse());
        let meta =
            records.find(|json| json.get("type").is_some_and(|kind| kind.string().is_ok_and(|kind| kind == "meta")));
        let field = |key: &str| {
            meta.as_ref()?.get(key)?.string().ok().filter(|text| !text.trim().is_empty()).map(|text| text.to_string())
        };
        let has_no_whole_round =
            rounds.is_empty() || errors(&verdict, Party::Client).any(|found| found.finding.rule == Rule::NoRounds);
        let (role, receipts) = match holds {
            RoundsFormat::Fixture(_) => (Role::Fixture, Vec::new()),
            RoundsFormat::Trace if has_no_whole_round && field("failure").is_none() && hides_nothing(&verdict) => {
                return Err(CheckError::NoUse("it is a trace with no whole round"));
            }
            RoundsFormat::Trace => {
                (role_of(game, field), rounds.iter().map(|round| round.receipt.clone()).enumerate().collect())
            }
            RoundsFormat::Receipts => (Role::Receipts, of_log),
        };
        let (producer, failure) = (field("producer"), field("failure"));
        let mut evidence = Self {
            name,
            origin,
            role,
            producer,
            market: own_game.market.as_ref().map(|market| market.id.clone()),
            is_backend: false,
            verdict,
            failure,
            screenshots,
            rounds,
            receipts,
        };
        evidence.is_backend = is_named && (evidence.role == Role::Receipts || evidence.speaks_for(Party::Server));
        Ok((evidence, played))
    }

    /// Whether it shows a balance, or has no reason to.
    pub fn shows_balance(&self, game: &Game) -> bool {
        !game.carries(crate::model::Optional::Balance) || self.verdict.coverage.times(Situation::BalanceShown) > 0
    }

    /// Whether a round with no error among the findings has none. It may have, once errors have only been counted.
    pub fn lists_every_error(&self) -> bool {
        self.verdict.omitted.keys().all(|group| !group.is_error)
    }

    pub fn is_recording(&self) -> bool {
        self.role == Role::Recording
    }

    /// Whether its server was reelcheck, and its receipts a fixture's.
    pub fn is_played(&self) -> bool {
        let ours = [PLAYED_ON_COMMAND, PLAYED_ON_PAGE, PLAYED_BY_ADAPTER];
        self.producer.as_deref().is_some_and(|producer| ours.contains(&producer))
    }

    /// Whether it says anything of the studio's own server, or of its client.
    pub fn speaks_for(&self, party: Party) -> bool {
        let is_trace = matches!(self.role, Role::Recording | Role::Unsigned(_));
        if party == Party::Server { self.is_backend || (is_trace && !self.is_played()) } else { is_trace }
    }

    /// A played round that is never corrected is left unfinished on purpose.
    pub fn findings(&self, party: Party) -> impl Iterator<Item = &LocatedFinding> {
        let is_told = move |rule: Rule| {
            self.speaks_for(party) && rule.row().party == party && !(self.is_played() && rule == Rule::Incomplete)
        };
        self.verdict.findings.iter().filter(move |found| is_told(found.finding.rule))
    }

    /// Whether a round's receipt has a finding that would be an error in the backend's.
    pub fn pays_wrongly_in(&self, round: usize) -> bool {
        let is_error =
            |found: &LocatedFinding| found.severity == Severity::Error || WRONG_PAYS.contains(&found.finding.rule);
        let mut own = self.verdict.findings.iter().filter(|found| found.finding.round == Some(round));
        own.any(|found| found.finding.rule.row().party == Party::Server && is_error(found))
    }

    /// The rounds whose receipts have an error.
    pub fn wrong_receipts(&self) -> BTreeSet<Option<usize>> {
        errors(&self.verdict, Party::Server).map(|found| found.finding.round).collect()
    }
}

/// Adds to `receipts` those that can decide a row of the gate.
fn judge_log(
    game: &Arc<Game>,
    origin: &Origin,
    policy: &ProjectPolicy,
    receipts: &mut Vec<(usize, Vec<Scenario>)>,
) -> Result<Verdict, CheckError> {
    let (mut records, mut proved) = (origin.records()?, BTreeSet::new());
    let (own_game, _, first) = identify_rounds(game, &mut records)?;
    let note = |record: &RawReceipt, findings: &[Finding]| scenarios_of(game, record, findings);
    let keep = |TakenReceipt::<Vec<Scenario>> { number: round, note: scenarios, rule, .. }| {
        if !scenarios.is_empty() && rule.is_some() {
            receipts.push((round, scenarios));
        } else if scenarios.iter().any(|scenario| !proved.contains(scenario)) {
            proved.extend(scenarios.iter().copied());
            receipts.push((round, scenarios));
        }
    };
    let sink = &mut keeping_the_first(policy);
    let mut verdict = judge_receipts(&own_game, (first, records), (note, keep), &Progress::default(), sink);
    sink(&mut verdict);
    Ok(verdict)
}

pub fn errors(verdict: &Verdict, party: Party) -> impl Iterator<Item = &LocatedFinding> {
    let findings = verdict.findings.iter();
    findings.filter(move |found| found.severity == Severity::Error && found.finding.rule.row().party == party)
}

/// Whether a trace with no whole round is only that. Its events may also be unreadable, or show the info modal going wrong.
fn hides_nothing(verdict: &Verdict) -> bool {
    verdict.error.is_none() && errors(verdict, Party::Client).all(|found| found.finding.rule == Rule::NoRounds)
}

fn role_of(game: &Game, field: impl Fn(&str) -> Option<String>) -> Role {
    // A hash that is cut short names no other version.
    match (field("producer"), field("game"), field("gameHash").filter(|hash| hash.len() == game.hash.len())) {
        (_, Some(id), _) if id != game.id => Role::Stale,
        (_, _, Some(hash)) if !hash.eq_ignore_ascii_case(&game.hash) => Role::Stale,
        (_, _, None) => Role::Unsigned("gameHash"),
        (None, ..) => Role::Unsigned("producer"),
        _ => Role::Recording,
    }
}
