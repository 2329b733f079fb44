//! From a run that a search has found to a small fixture, and the finding that it gives.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::client_factory::ExploredClient;
use super::fault::FaultPlan;
use super::shrink::{fixture_of, shrink};
use crate::check::{Case, LocatedFinding, PlayedFixture, Verdict, judge_fixture, locate, play, quote};
use crate::clients::OutsideClient;
use crate::files::{self, Chunk, Position};
use crate::model::{Finding, Fixture, FixtureRound, Game, Party, Place, Rule};
use crate::presenter::Presenter;

/// Plays single runs on a search's client.
pub struct Replayer<'a> {
    game: &'a Arc<Game>,
    client: Option<OutsideClient>,
}

impl<'a> Replayer<'a> {
    pub fn new(game: &'a Arc<Game>, subject: &ExploredClient) -> Self {
        let client =
            if let ExploredClient::Outside(target) = subject { Some(OutsideClient::new(target)) } else { None };
        Self { game, client }
    }

    pub fn fixture(&self, scenario: &Fixture, plan: &FaultPlan) -> Fixture {
        match &self.client {
            Some(client) => fixture_of(self.game, scenario, plan, client.clone()),
            None => fixture_of(self.game, scenario, plan, Presenter::new(&scenario.bugs)),
        }
    }

    /// The rules that a fixture's run breaks. `None` if a step of it cannot be played.
    fn rules(&self, fixture: &Fixture) -> Option<BTreeSet<Rule>> {
        let PlayedFixture { run, .. } = play(self.game, fixture.clone(), self.client.as_ref());
        run.unplayed.is_empty().then(|| run.judge(self.game).0.into_iter().map(|finding| finding.rule).collect())
    }

    /// The smallest fixture that breaks `rule` as a plan does, with nothing newly wrong in its receipts.
    /// `None` if the plan no longer breaks it.
    pub fn smallest(&self, scenario: &Fixture, plan: &FaultPlan, rule: Rule) -> Option<Fixture> {
        let fixture = self.fixture(scenario, plan);
        let before = self.rules(&fixture).filter(|rules| rules.contains(&rule))?;
        let is_known = |other: &Rule| other.row().party == Party::Client || before.contains(other);
        let still_fails = |smaller: &Fixture| {
            self.rules(smaller).is_some_and(|rules| rules.contains(&rule) && rules.iter().all(is_known))
        };
        Some(shrink(fixture, still_fails))
    }

    /// Judges a fixture from its text, as `check` will. It expects only what still fires.
    pub fn judge(&self, mut fixture: Fixture, scenario: &Fixture, title: String) -> (Case, Verdict) {
        let fired = self.rules(&fixture).unwrap_or_default();
        fixture.expect.retain(|rule| fired.contains(rule));

        let mut case = case_of(self.game, fixture, scenario, title);
        let file = Chunk::new(case.fixture.clone(), 0, Position::START);
        match files::read_fixture(self.game, std::slice::from_ref(&file)) {
            Ok(fixture) => {
                let client = self.client.clone().map(|client| client.recorded(true));
                let mut verdict = judge_fixture(self.game, fixture, &file, client.as_ref()).verdict;
                case.trace = verdict.recording.take();
                (case, verdict)
            }
            Err(error) => (case, Verdict::unusable(error)),
        }
    }

    /// The finding for a client that broke down in the search. It may not do so again.
    pub fn breakdown(&self, scenario: &Fixture, plan: &FaultPlan, message: &str) -> LocatedFinding {
        let fixture = self.fixture(scenario, plan);
        let last =
            fixture.script.len().checked_sub(1).map_or_else(|| "/about".to_owned(), |step| format!("/script/{step}"));
        let case = case_of(self.game, fixture, scenario, format!("Breaks {}", Rule::Protocol));
        let file = Chunk::new(case.fixture.clone(), 0, Position::START);
        let finding = Finding::new(Rule::Protocol, Place::new(0, last), message);
        let parsed = files::Parsed::from(&file);
        let found = locate(self.game, finding, |place| quote(&parsed, place));
        LocatedFinding { case: Some(Box::new(case)), ..found }
    }
}

/// Fewer faults first, then fewer rounds and bugs.
pub fn size(fixture: &Fixture) -> impl Ord + use<> {
    (fixture.script.len() + refusals(fixture).count(), fixture.rounds.len(), fixture.bugs.len())
}

fn refusals(fixture: &Fixture) -> impl Iterator<Item = usize> {
    let rounds = (1..).zip(&fixture.rounds);
    rounds.filter(|(_, answer)| matches!(answer, FixtureRound::Refused { .. })).map(|(round, _)| round)
}

fn case_of(game: &Game, fixture: Fixture, scenario: &Fixture, title: String) -> Case {
    let scenario = scenario.title.clone().unwrap_or_else(|| "The fixture's rounds".to_owned());
    let refused = refusals(&fixture).map(|round| format!("The bet of round {round} is refused"));
    let faults = refused.chain(fixture.script.iter().map(ToString::to_string)).collect();
    let fixture = Fixture { title: Some(title), about: Some(format!("Found by exploring: {scenario}.")), ..fixture };
    Case { scenario, faults, fixture: files::fixture_text(game, &fixture), trace: None, file: None, trace_file: None }
}
