//! Whoever is told what happens in a run.

use crate::model::{Event, EventSource, Time};

pub trait RunWatcher {
    fn see(&mut self, t: Time, event: Event, source: EventSource);

    /// The client sent an event that lacks what its type needs.
    fn invalid(&mut self, message: String);
}
