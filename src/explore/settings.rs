//! How far a search is to go, the units that it is cut into, and how far it has come.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Instant;

use crate::model::words::counted;

/// How far to search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    pub faults: usize,
    /// Further runs, with more faults than that, placed by chance.
    pub random: u64,
    pub seed: u64,
    /// Which share of the work to do, from 0, and of how many.
    pub shard: (usize, NonZeroUsize),
    pub deadline: Option<Instant>,
}

impl Bound {
    pub const MOST_FAULTS: usize = 9;

    pub fn of(faults: usize) -> Self {
        Self { faults, random: 0, seed: 1, shard: (0, NonZeroUsize::MIN), deadline: None }
    }
}

/// How far a search has come, and a way for another thread to stop it.
#[derive(Debug, Default)]
pub struct SearchProgress {
    /// The faults of the present pass. One more than the bound is the random runs.
    pub pass: AtomicUsize,
    /// Of that pass.
    pub thousandths: AtomicUsize,
    pub runs: AtomicU64,
    pub is_stopped: AtomicBool,
}

impl SearchProgress {
    pub fn fraction(&self) -> f32 {
        self.thousandths.load(Relaxed) as f32 / 1000.0
    }
    /// "2 faults, 1200 runs so far", in a search of up to `faults`.
    pub fn words(&self, faults: usize) -> String {
        let pass = self.pass.load(Relaxed);
        let pass = if pass > faults { "random".to_owned() } else { counted(pass, "fault") };
        format!("{pass}, {} so far", counted(self.runs.load(Relaxed) as usize, "run"))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum WorkUnit {
    /// The runs of a scenario with exactly this many faults, whose first is `part` modulo `parts`.
    Every {
        scenario: usize,
        faults: usize,
        part: usize,
        parts: usize,
    },
    /// Every state of a scenario's modal. It belongs to the pass with no fault.
    Tour {
        scenario: usize,
    },
    Random {
        first: u64,
    },
}

pub const RANDOM_RUNS_IN_A_UNIT: u64 = 16;
