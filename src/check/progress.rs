//! The progress of a long job.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::files::{FileError, FileProblem};

/// How far a long job has come, and a way for another thread to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Notes how much is done. An error tells the job to stop.
    pub fn reach(&self, done: usize, total: usize) -> Result<(), FileError> {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<(), FileError> {
        if self.is_cancelled() { Err(FileProblem::Cancelled.into()) } else { Ok(()) }
    }

    pub fn fraction(&self) -> f32 {
        self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
