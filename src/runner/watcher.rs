//! Whoever is told what happens in a run.

use crate::model::{Event, Source, Time};

pub trait Watcher {
    fn see(&mut self, t: Time, event: Event, source: Source);

    /// The client sent an event that lacks what its type needs.
    fn invalid(&mut self, message: String);
}
