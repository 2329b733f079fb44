//! What every family of trace rules is given, and the list of families.

use super::clock::{Deadline, Moment};
use super::round::{Core, Round};
use super::{anticipation, failure, money, order, pick, shown, skip, spin};
use crate::model::{Event, Finding, Game, Name, Place, Rule, words};

/// A family of rules, with whatever it has to remember for one round.
///
/// A family flags what it sees. The monitor decides what is judged in a failed round or a restore,
/// and lets each rule fire once.
pub trait Family {
    /// Time has moved on to an event, which has not counted yet.
    fn tick(&mut self, _: &mut Context) {}
    /// An event other than a completion, with the round as it was before it.
    fn before(&mut self, _: &mut Context, _: &Event) {}
    /// Any event, with the round as it is after it.
    fn after(&mut self, _: &mut Context, _: &Event) {}
    fn close(&mut self, _: &mut Context) {}
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Families {
    order: order::Order,
    pub skip: skip::Skip,
    anticipation: anticipation::Anticipation,
    shown: shown::Shown,
    spin: spin::Spin,
    failure: failure::Failure,
    pub money: money::Wallet,
    pub answers: pick::Answers,
    picking: pick::Picking,
    figures: pick::Figures,
}

/// Calls a hook on each family. `shown` is first, because `shown/before-receipt` silences others from its own event on.
macro_rules! each {
    ($all:ident.$hook:ident($cx:ident $(, $event:ident)?)) => {{
        let Families { shown, order, skip, anticipation, spin, failure, money, answers, picking, figures } = $all;
        shown.$hook($cx $(, $event)?);
        order.$hook($cx $(, $event)?);
        skip.$hook($cx $(, $event)?);
        anticipation.$hook($cx $(, $event)?);
        spin.$hook($cx $(, $event)?);
        failure.$hook($cx $(, $event)?);
        money.$hook($cx $(, $event)?);
        if $cx.game.pick_bonus.is_some() {
            answers.$hook($cx $(, $event)?);
            picking.$hook($cx $(, $event)?);
            figures.$hook($cx $(, $event)?);
        }
    }};
}

impl Family for Families {
    fn tick(&mut self, cx: &mut Context) {
        each!(self.tick(cx))
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        each!(self.before(cx, event))
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        each!(self.after(cx, event))
    }

    fn close(&mut self, cx: &mut Context) {
        each!(self.close(cx))
    }
}

pub struct Context<'a> {
    pub game: &'a Game,
    pub round: &'a Round,
    pub core: &'a Core,
    pub now: Moment,
    /// The earlier round that the event names, if it names one.
    pub stale_id: Option<&'a Name>,
    pub findings: Vec<Finding>,
}

impl Context<'_> {
    /// A finding on the present event.
    pub fn flag(&mut self, rule: Rule, pointer: &str, message: String) -> &mut Finding {
        self.flag_at(rule, self.now, pointer, message)
    }

    /// A finding on an earlier event.
    pub fn flag_at(&mut self, rule: Rule, moment: Moment, pointer: &str, message: String) -> &mut Finding {
        let finding = Finding::new(rule, Place::new(moment.record, pointer), words::capitalised(&message));
        self.findings.push_mut(Finding { t: Some(moment.t), ..finding })
    }

    /// A finding on the event that set a deadline, at the time when it ran out.
    pub fn flag_missed(&mut self, rule: Rule, deadline: Deadline, message: String) -> &mut Finding {
        self.flag_at(rule, Moment { t: deadline.ran_out(self.now), ..deadline.cause }, "", message)
    }

    /// Takes a deadline that has been missed.
    pub fn missed(&self, deadline: &mut Option<Deadline>) -> Option<Deadline> {
        deadline.take_if(|deadline| deadline.missed_by(self.now))
    }

    /// "round r-2 still had the jackpot and the total to show".
    pub fn still_owed(&self) -> String {
        format!("{} still had {}", self.core.name(), self.round.owed(self.game))
    }
}

impl Moment {
    pub fn place(self) -> Place {
        Place::new(self.record, "")
    }
}
