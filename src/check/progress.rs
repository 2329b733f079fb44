//! The progress of a long job.

use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::files::{FileError, FileProblem, disk};

/// How far a long job has come, and a way for another thread to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    /// The job is cancelled once it has read more bytes than this.
    most_bytes: Option<usize>,
}

struct CountedFile<'a> {
    file: Box<dyn Read + Send>,
    progress: &'a Progress,
}

impl Read for CountedFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        let done = self.progress.done.fetch_add(read, Relaxed);
        if self.progress.most_bytes.is_some_and(|most| done > most) {
            self.progress.cancel();
        }
        Ok(read)
    }
}

impl Progress {
    /// For a job that needs no more of a file than `earlier` read. Reading runs ahead of judging, so it gets some more.
    #[cfg(feature = "window")]
    pub fn as_far_as(earlier: &Self) -> Self {
        const READ_AHEAD: usize = 4 << 20;
        Self { most_bytes: Some(earlier.done.load(Relaxed) + READ_AHEAD), ..Self::default() }
    }

    /// Notes how much is done. An error tells the job to stop.
    pub fn reach(&self, done: usize, total: usize) -> Result<(), FileError> {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<(), FileError> {
        if self.is_cancelled() { Err(FileProblem::Cancelled.into()) } else { Ok(()) }
    }

    /// A file as text. Each byte of it that is read from the disk counts as done.
    pub fn stream<'a>(&'a self, path: &Path) -> Result<impl BufRead + Send + use<'a>, FileError> {
        disk::decoded(CountedFile { file: disk::open(path)?, progress: self })
    }

    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
