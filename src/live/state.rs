//! What the server's routes share with whoever started it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::accounts::LiveAccounts;
use super::streams::{RecordedEvent, Streams};
use crate::model::Game;

pub enum LiveUpdate {
    /// A wallet, the picked fixture or the next fault.
    Changed,
    Recorded(RecordedEvent),
}

pub struct LiveState {
    pub game: Arc<Game>,
    pub accounts: Mutex<LiveAccounts>,
    pub streams: Mutex<Streams>,
    pub tell: Box<dyn Fn(LiveUpdate) + Send + Sync>,
}

impl LiveState {
    pub fn accounts(&self) -> MutexGuard<'_, LiveAccounts> {
        self.accounts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn streams(&self) -> MutexGuard<'_, Streams> {
        self.streams.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn recording(&self, stream: usize) -> String {
        self.streams().all[stream].text.clone()
    }
}
