//! Writes the drafts of unsaved work, off the UI thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::document::{Draft, DraftStore};

/// The least time between two writes, and so about the most that a crash can lose.
const INTERVAL: Duration = Duration::from_millis(300);

pub struct DraftWriter {
    sender: Sender<Vec<Draft>>,
    writer: JoinHandle<DraftStore>,
    sent: Vec<Draft>,
}

impl DraftWriter {
    /// `complain` hears of the first failure in a row.
    pub fn new(store: DraftStore, stored: Vec<Draft>, complain: impl Fn(String) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let writer = thread::spawn(move || {
            let mut is_failing = false;
            while let Ok(first) = receiver.recv() {
                let error = store.write(receiver.try_iter().last().unwrap_or(first)).err();
                let was_failing = std::mem::replace(&mut is_failing, error.is_some());
                if !was_failing && let Some(error) = error {
                    complain(error.to_string());
                }
                thread::sleep(INTERVAL);
            }
            store
        });
        Self { sender, writer, sent: stored }
    }

    pub fn keep(&mut self, drafts: Vec<Draft>) {
        // A document's text may be long, and is the same only where it is shared.
        let is_same = |(new, old): (&Draft, &Draft)| match new.is_of_forms {
            true => new.text == old.text,
            false => {
                Arc::ptr_eq(&new.text, &old.text)
                    && new.base.as_ref().map(Arc::as_ptr) == old.base.as_ref().map(Arc::as_ptr)
            }
        };
        if drafts.len() != self.sent.len() || !drafts.iter().zip(&self.sent).all(is_same) {
            self.sent.clone_from(&drafts);
            // The writer outlives every send.
            let _ = self.sender.send(drafts);
        }
    }

    /// Waits for the last write.
    pub fn finish(self, is_wanted: bool) {
        drop(self.sender);
        if let Ok(store) = self.writer.join()
            && !is_wanted
        {
            store.remove();
        }
    }
}
