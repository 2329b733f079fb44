//! A dead click that the player repeats within the second looks like one slow answer. The speed of the client's earlier
//! answers tells the two apart.

use super::clock::{Deadline, Moment};
use crate::model::{Click, InfoModal, Time};

/// A click that is unanswered for this much longer than any before it may be dead.
const MUCH_SLOWER: Time = Time::ms(500);
/// Answers of one speed differ by up to a frame.
const FRAME: Time = Time::ms(17);

/// A click that did nothing, and whose repeat was answered as quickly as usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeadClick {
    pub click: Click,
    pub at: Moment,
    pub repeated: Moment,
    pub slowest_answer: Time,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AnswerPace {
    slowest_answer: Option<Time>,
    /// The first three clicks since the page last changed, from one that should change it.
    unanswered: Vec<(Click, Moment)>,
    /// Held for a second, since a further change of page shows that both clicks counted.
    suspected: Option<DeadClick>,
}

impl AnswerPace {
    pub fn clicked(&mut self, click: Click, now: Moment, should_change_page: bool) {
        if self.unanswered.len() < 3 && (should_change_page || !self.unanswered.is_empty()) {
            self.unanswered.push((click, now));
        }
    }

    pub fn page_changed(&mut self, now: Moment) {
        self.suspected = None;
        let clicks = std::mem::take(&mut self.unanswered);
        if let (&[(click, at), (second_click, repeated)], Some(slowest_answer)) = (&clicks[..], self.slowest_answer)
            && click == second_click
            && repeated.active - at.active > slowest_answer + MUCH_SLOWER
            && now.active - repeated.active <= slowest_answer + FRAME
        {
            self.suspected = Some(DeadClick { click, at, repeated, slowest_answer });
        } else if let Some((_, at)) = clicks.first() {
            self.slowest_answer = self.slowest_answer.max(Some(now.active - at.active));
        }
    }

    pub fn dead_click(&mut self, now: Moment) -> Option<DeadClick> {
        let is_overdue = |since: Moment| Deadline::new(since, InfoModal::ANSWER_WITHIN).missed_by(now);
        if self.unanswered.last().is_some_and(|&(_, at)| is_overdue(at)) {
            self.unanswered.clear();
        }
        self.suspected.take_if(|dead| is_overdue(dead.repeated))
    }
}
