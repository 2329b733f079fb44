//! What a search has found. Tallies add up to the same in any order.

use std::collections::BTreeMap;

use super::Trail;
use crate::model::{Breach, Coverage, Rule, Square, Status};

/// A client that stopped keeping to the protocol. It ends the search.
#[derive(Clone, Debug)]
pub struct Breakdown {
    pub breach: Breach,
    pub stderr: String,
    pub trail: Trail,
}

#[derive(Debug, Default)]
pub struct Tally {
    /// Placements of faults that are covered: played, or merged with one that was.
    pub runs: u64,
    /// Messages that were sent to a client, those that only bring one back to a fork aside.
    pub steps: u64,
    /// How many of the runs were random.
    pub random: u64,
    /// What the tours of the info modal reached, and how many clicks they made.
    pub modal_states: u64,
    pub modal_clicks: u64,
    pub coverage: Coverage,
    /// The shortest run for each square, and a failing one if there is any.
    pub examples: BTreeMap<Square, (Status, Trail)>,
    /// The shortest run that breaks each rule, in each scenario.
    pub broken: BTreeMap<(usize, Rule), Trail>,
    pub breakdown: Option<Breakdown>,
    /// The first pass that was not done in full.
    pub(super) first_open: Option<usize>,
}

impl Tally {
    pub(super) fn example(&mut self, square: Square, status: Status, trail: &Trail) {
        let is_better = |(known, other): &(Status, Trail)| (*known, trail.rank()) < (status, other.rank());
        if self.examples.get(&square).is_none_or(is_better) {
            self.examples.insert(square, (status, trail.clone()));
        }
    }

    pub(super) fn broke(&mut self, rule: Rule, trail: &Trail) {
        if self.broken.get(&(trail.scenario, rule)).is_none_or(|other| trail.rank() < other.rank()) {
            self.broken.insert((trail.scenario, rule), trail.clone());
        }
    }

    pub(super) fn left_open(&mut self, pass: usize) {
        self.first_open = Some(self.first_open.map_or(pass, |first| first.min(pass)));
    }

    pub(super) fn add(&mut self, other: Self) {
        self.runs += other.runs;
        self.steps += other.steps;
        self.random += other.random;
        self.modal_states += other.modal_states;
        self.modal_clicks += other.modal_clicks;
        self.coverage.add(&other.coverage);
        other.examples.iter().for_each(|(&square, (status, trail))| self.example(square, *status, trail));
        other.broken.iter().for_each(|(&(_, rule), trail)| self.broke(rule, trail));
        other.first_open.into_iter().for_each(|pass| self.left_open(pass));
        let breakdowns = self.breakdown.take().into_iter().chain(other.breakdown);
        self.breakdown = breakdowns.min_by(|a, b| a.trail.rank().cmp(&b.trail.rank()));
    }
}
