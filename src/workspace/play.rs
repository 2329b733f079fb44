//! Plays a fixture on the reference presenter, and judges the run like any other trace.

use std::sync::Arc;

use super::judge::{locate, quote};
use super::{Quote, Verdict};
use crate::files::{Chunk, Excerpt, Parsed, Position, splice};
use crate::model::{Answer, Event, Finding, Fixture, Game, Input, Place, Record, Rule};
use crate::presenter::Presenter;
use crate::rules::{Monitor, check_receipt};
use crate::runner::{self, Run, Served, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub fixture: Fixture,
    pub run: Run,
}

pub fn play(game: &Arc<Game>, fixture: Fixture) -> Played {
    Played { run: runner::run(game, &fixture, Presenter::new(&fixture.bugs)), fixture }
}

/// Where a receipt stands in its fixture.
pub fn receipt_place(served: Served) -> Place {
    Place::new(0, format!("/rounds/{}/{}", served.round, if served.is_correction { "correction" } else { "receipt" }))
}

pub(super) fn judge_fixture(game: &Arc<Game>, fixture: Fixture, file: &Chunk) -> (Played, Verdict) {
    let (played, file) = (play(game, fixture), &Parsed::from(file));
    let Played { fixture, run } = &played;
    let (mut monitor, mut of_run) = (Monitor::new(game.clone()), Vec::new());
    for (index, timed) in run.events.iter().enumerate() {
        monitor.event(index, timed.t, &timed.event, &mut of_run);
    }
    let mut verdict = Verdict { rounds: monitor.rounds(), title: fixture.title.clone(), ..Verdict::default() };
    monitor.finish(&mut of_run);

    let mut of_file = played.unsent_receipts(game);
    for error in &run.unplayed {
        let message = format!("\"{}\" was not played: {}.", fixture.script[error.step], error.cause);
        of_file.push(Finding::new(Rule::UnplayedStep, Place::new(0, format!("/script/{}", error.step)), message));
    }
    if run.was_cut_off {
        of_file.push(Finding::new(
            Rule::EndlessRun,
            Place::new(0, "/rounds"),
            format!("The run was cut off after {} events.", run.events.len()),
        ));
    }
    for (index, &rule) in fixture.expect.iter().enumerate() {
        if !of_run.iter().chain(&of_file).any(|finding| finding.rule == rule) {
            let message = format!("The fixture expects `{rule}`, which did not fire.");
            of_file.push(Finding::new(Rule::UnmetExpectation, Place::new(0, format!("/expect/{index}")), message));
        }
    }

    for finding in of_run {
        let mut located = locate(game, finding, |place| played.quote(file, place));
        if located.quote.place.is_none() {
            let round = located.finding.round.unwrap_or(0).min(fixture.rounds.len() - 1);
            located.at = Excerpt::of(file, &format!("/rounds/{round}")).at;
        }
        verdict.findings.push(located);
    }
    verdict.findings.extend(of_file.into_iter().map(|finding| locate(game, finding, |place| quote(file, place))));
    for located in &mut verdict.findings {
        located.expected = fixture.expect.contains(&located.finding.rule);
    }
    (played, verdict)
}

impl Played {
    /// A place in the run as the fixture has it, or else as the event would stand in a trace.
    fn quote(&self, file: &Parsed, place: &Place) -> Quote {
        let in_file = match self.run.sources[place.record] {
            Source::Step(index) => Some(format!("/script/{index}")),
            Source::Server(served) if served.round < self.fixture.rounds.len() => {
                Some(receipt_place(served).pointer + place.pointer.strip_prefix("/receipt").unwrap_or_default())
            }
            Source::Server(_) | Source::Run => None,
        };
        match in_file {
            Some(pointer) => quote(file, &Place::new(0, pointer)),
            None => {
                let line = Position { line: place.record + 1, column: 1 };
                let event = Chunk::new(splice::text_of(&self.run.events[place.record]), 0, line);
                Quote { excerpt: Excerpt::of(&Parsed::from(&event), &place.pointer), place: None }
            }
        }
    }

    /// The findings on receipts that the run never got to, such as those after a round that failed closed.
    fn unsent_receipts(&self, game: &Game) -> Vec<Finding> {
        let is_receipt = |index: &usize| matches!(self.run.events[*index].event, Event::Input(Input::Receipt { .. }));
        let sent: Vec<Source> =
            (0..self.run.events.len()).filter(is_receipt).map(|index| self.run.sources[index]).collect();
        let mut findings = Vec::new();
        let mut judge = |served: Served, record: &Record| {
            if !sent.contains(&Source::Server(served)) {
                let found = check_receipt(game, record).0.into_iter();
                findings.extend(
                    found.map(|finding| Finding { round: Some(served.round), ..finding.under(&receipt_place(served)) }),
                );
            }
        };
        for (round, answer) in self.fixture.rounds.iter().enumerate() {
            if let Answer::Settled { receipt, correction } = answer {
                judge(Served { round, is_correction: false }, receipt);
                correction.iter().for_each(|correction| judge(Served { round, is_correction: true }, correction));
            }
        }
        findings
    }
}
