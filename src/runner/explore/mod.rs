//! Tries every placement of a few faults, and shrinks the runs that break a rule.
//!
//! The search goes in passes: no fault, then one, then two, and last any random runs. So a search
//! that is cut short is still complete up to some number of faults. A pass is cut into units, which
//! the threads, and the shards of a CI matrix, share out.

mod bonuses;
mod fault;
mod scenarios;
mod search;
mod shrink;
mod totals;
mod tour;

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::Instant;

pub use self::fault::FaultPlan;
pub use self::scenarios::{all_patterns, built_in, with_second_round};
use self::search::Search;
pub use self::shrink::{fixture_of, shrink};
pub use self::totals::{Breakdown, SearchTotals};
use crate::model::words::counted;
use crate::model::{Bug, Client, Fixture, Game};

/// Where states cannot be merged, a pass is cut into at least this many units.
const UNITS: usize = 64;
const RANDOM_RUNS_IN_A_UNIT: u64 = 16;

/// Makes the clients of one thread.
pub trait ClientFactory {
    type Client: Client + Clone + PartialEq;
    /// Whether two clients can be seen to be in the same state.
    const MERGES: bool;

    fn client(&self, bugs: &[Bug]) -> Self::Client;
}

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
    /// "2 faults, 1200 runs so far", in a search of up to `faults`.
    pub fn words(&self, faults: usize) -> String {
        let pass = self.pass.load(Relaxed);
        let pass = if pass > faults { "random".to_owned() } else { counted(pass, "fault") };
        format!("{pass}, {} so far", counted(self.runs.load(Relaxed) as usize, "run"))
    }
}

pub fn every_core() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

#[derive(Clone, Copy, Debug)]
enum WorkUnit {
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

#[derive(Debug)]
pub struct Explored {
    pub totals: SearchTotals,
    /// Every placement of up to this many faults was tried, within the shard.
    pub complete_to: Option<usize>,
}

/// Each unit with its pass, and how far through that pass it is.
fn units(all: &[Fixture], merges: bool, bound: &Bound) -> impl Iterator<Item = (usize, usize, WorkUnit)> {
    let (scenarios, modal) = (all.len(), |fixture: &Fixture| (fixture.info_modal.clone(), fixture.bugs.clone()));
    let is_first = move |&index: &usize| {
        all[index].info_modal.is_some() && all[..index].iter().all(|other| modal(other) != modal(&all[index]))
    };
    let tours = (0..scenarios).filter(is_first).map(|scenario| (0, 0, WorkUnit::Tour { scenario }));
    let every = (0..=bound.faults).flat_map(move |faults| {
        let parts = if merges || faults == 0 { 1 } else { UNITS.div_ceil(scenarios) };
        (0..scenarios * parts).map(move |index| {
            let unit = WorkUnit::Every { scenario: index / parts, faults, part: index % parts, parts };
            (faults, index * 1000 / (scenarios * parts), unit)
        })
    });
    let firsts = (0..bound.random).step_by(RANDOM_RUNS_IN_A_UNIT as usize);
    let random =
        firsts.map(|first| (bound.faults + 1, (first * 1000 / bound.random) as usize, WorkUnit::Random { first }));
    tours.chain(every).chain(random).skip(bound.shard.0).step_by(bound.shard.1.get())
}

/// `open` is called once on each of `threads` threads. The result does not depend on how many there are.
pub fn explore<F: ClientFactory>(
    game: &Game,
    scenarios: &[Fixture],
    bound: &Bound,
    (threads, open): (usize, impl Fn() -> F + Sync),
    progress: &SearchProgress,
) -> Explored {
    let queue = Mutex::new(units(scenarios, F::MERGES, bound));
    let work = || {
        // With a game of its own, a thread does not contend for the count of its references.
        let (game, factory) = (Arc::new(game.clone()), open());
        let mut search = Search::new(&game, scenarios, &factory, bound, progress);
        while let Some((pass, thousandths, unit)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            progress.pass.store(pass, Relaxed);
            progress.thousandths.store(thousandths, Relaxed);
            if search.unit(unit).is_err() {
                search.totals.left_open(pass);
                break;
            }
        }
        search.totals
    };
    let mut totals = SearchTotals::default();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        for worker in workers {
            totals.add(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
    let complete_to = totals.first_open.map_or(Some(bound.faults), |pass| pass.checked_sub(1));
    Explored { complete_to, totals }
}
