//! The trace's time, and the time that counts toward limits.

use crate::model::{Place, Time};

/// The moment of one event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moment {
    /// Since the trace's origin. Findings quote this, and `readableMs` is measured on it.
    pub t: Time,
    /// The same, less the time that the tab was hidden. Every other limit is measured on this.
    pub active: Time,
    /// The event's record in its file.
    pub record: usize,
}

impl Moment {
    pub fn place(self) -> Place {
        Place::new(self.record, "")
    }
}

/// Something that must have happened within a limit of its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deadline {
    pub cause: Moment,
    pub limit: Time,
}

impl Deadline {
    pub fn new(cause: Moment, limit: Time) -> Self {
        Self { cause, limit }
    }

    /// An event exactly on the deadline is in time.
    pub fn missed_by(&self, now: Moment) -> bool {
        now.active > self.cause.active + self.limit
    }

    /// When it ran out. No suspension lies between then and `now`, the first event after it.
    pub fn ran_out(&self, now: Moment) -> Time {
        now.t - (now.active - self.cause.active - self.limit)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clock {
    pub origin: Option<Time>,
    pub now: Moment,
    pub suspended: bool,
}

impl Clock {
    /// Moves to an event. Time never goes back: an earlier event counts at the time before.
    pub fn advance(&mut self, t: Time, record: usize) {
        let t = (t - *self.origin.get_or_insert(t.as_origin())).max(self.now.t);
        let active = if self.suspended { self.now.active } else { self.now.active + (t - self.now.t) };
        self.now = Moment { t, active, record };
    }
}
