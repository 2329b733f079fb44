//! A search goes in passes: no fault, then one, then two, and last any random runs. So a search
//! that is cut short is still complete up to some number of faults. A pass is cut into units, which
//! the threads, and the shards of a CI matrix, share out.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::client_factory::ClientFactory;
use super::search::Search;
use super::settings::{Bound, RANDOM_RUNS_IN_A_UNIT, SearchProgress, WorkUnit};
use super::totals::SearchTotals;
use crate::model::{Fixture, Game};

/// Where states cannot be merged, a pass is cut into at least this many units.
const UNITS: usize = 64;

#[derive(Debug)]
pub struct SearchOutcome {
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
pub fn search<F: ClientFactory>(
    game: &Game,
    scenarios: &[Fixture],
    bound: &Bound,
    (threads, open): (usize, impl Fn() -> F + Sync),
    progress: &SearchProgress,
) -> SearchOutcome {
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
    SearchOutcome { complete_to, totals }
}
