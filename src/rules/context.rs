//! What every check of events is given.

use super::clock::{Deadline, Moment};
use super::round::RoundState;
use super::round_status::RoundStatus;
use super::step::StepState;
use crate::model::{Event, Finding, Game, Limits, Name, Place, Rule, words};

/// The checks of some rules, with whatever they have to remember for one round or one step.
///
/// A check flags what it sees. A rule's row says when it is spared, and each rule fires once.
pub trait Check {
    /// Time has moved on to an event, which has not counted yet.
    fn tick(&mut self, _: &mut Context) {}
    /// An event other than a completion, with the round as it was before it.
    fn before(&mut self, _: &mut Context, _: &Event) {}
    /// Any event, with the round as it is after it.
    fn after(&mut self, _: &mut Context, _: &Event) {}
    fn close(&mut self, _: &mut Context) {}
}

pub struct Context<'a> {
    pub game: &'a Game,
    pub round: &'a RoundState,
    /// These two are the round's own.
    pub status: &'a RoundStatus,
    pub step: &'a StepState,
    /// Those of the round's speed mode.
    pub limits: &'a Limits,
    pub now: Moment,
    /// The earlier round that the event names, if it names one.
    pub stale_id: Option<&'a Name>,
    pub findings: Vec<Finding>,
}

impl<'a> Context<'a> {
    pub fn new(game: &'a Game, round: &'a RoundState, now: Moment, stale_id: Option<&'a Name>) -> Self {
        let limits = round.limits.as_deref().unwrap_or(&game.limits);
        Self { game, round, limits, status: &round.status, step: &round.step, now, stale_id, findings: Vec::new() }
    }
    /// A finding on the present event.
    #[cold]
    pub fn flag(&mut self, rule: Rule, pointer: &str, message: String) -> &mut Finding {
        self.flag_at(rule, self.now, pointer, message)
    }

    /// A finding on an earlier event.
    #[cold]
    pub fn flag_at(&mut self, rule: Rule, moment: Moment, pointer: &str, message: String) -> &mut Finding {
        let finding = Finding::new(rule, Place::new(moment.record, pointer), words::capitalised(&message));
        self.findings.push_mut(Finding { t: Some(moment.t), ..finding })
    }

    /// A finding on the event that set a deadline, at the time when it ran out.
    #[cold]
    pub fn flag_missed(&mut self, rule: Rule, deadline: Deadline, message: String) -> &mut Finding {
        self.flag_at(rule, Moment { t: deadline.ran_out(self.now), ..deadline.cause }, "", message)
    }

    /// Takes a deadline that has been missed.
    pub fn missed(&self, deadline: &mut Option<Deadline>) -> Option<Deadline> {
        deadline.take_if(|deadline| deadline.missed_by(self.now))
    }

    /// "round r-2 still had the jackpot and the total to show".
    pub fn still_owed(&self) -> String {
        format!("{} still had {}", self.status.name(), self.round.owed(self.game))
    }
}
