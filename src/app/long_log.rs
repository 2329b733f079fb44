//! A log of receipts that is too long to open whole. Its rounds are listed as they are judged, and one is read at a time.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::check::{LoggedRound, Progress, list_rounds};
use crate::model::{Game, Name};
use crate::rules::PARTS_WITHIN;

const MOST_LISTED: usize = 4_000_000;
/// The first round is shown once so many are listed, so that all of its parts are.
const LISTED_AT_FIRST: usize = PARTS_WITHIN;
/// A finding on the wallet or the meter needs so many receipts before its own.
const MOST_BEFORE: usize = 3;
pub const WITH_FINDINGS: &str = "With findings";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    UnderWay,
    Whole,
    /// With the reason.
    Incomplete(String),
}

#[derive(Default)]
pub struct RoundList {
    pub rounds: Vec<LoggedRound>,
    /// Each outcome that has come up, and the rounds with findings, as indices into `rounds`.
    pub groups: Vec<(Name, Vec<u32>)>,
    pub listing: Listing,
}

impl RoundList {
    fn add(&mut self, round: LoggedRound, outcome: Name) {
        for name in [Some(outcome), round.rule.map(|_| WITH_FINDINGS.into())].into_iter().flatten() {
            match self.groups.iter_mut().find(|(known, _)| *known == name) {
                Some((_, members)) => members.push(self.rounds.len() as u32),
                None => self.groups.push((name, vec![self.rounds.len() as u32])),
            }
        }
        self.rounds.push(round);
    }

    /// A round with its other parts and, if it has a finding, the receipts just before it. Also its place among those.
    pub fn with_context(&self, index: usize) -> Option<(Vec<LoggedRound>, usize)> {
        let (own, mut rounds, mut place) = (self.rounds.get(index)?, Vec::new(), 0);
        let before = if own.rule.is_some() { MOST_BEFORE } else { 0 };
        for (at, round) in
            self.rounds.iter().enumerate().take(index + PARTS_WITHIN).skip(index.saturating_sub(PARTS_WITHIN))
        {
            let is_part = own.steps > 0 && own.id.is_some() && round.id == own.id;
            if is_part || (index.saturating_sub(before)..=index).contains(&at) {
                place += usize::from(at < index);
                rounds.push(round.clone());
            }
        }
        Some((rounds, place))
    }
}

pub struct LongLog {
    pub path: PathBuf,
    pub game: Arc<Game>,
    list: Arc<Mutex<RoundList>>,
    /// The index of the group on show. With none, every round is.
    pub group: Option<usize>,
    /// An index into the rounds.
    pub chosen: usize,
    pub typed_id: String,
    /// The entry of the library that holds the chosen round.
    pub entry: Option<usize>,
}

fn locked(list: &Mutex<RoundList>) -> MutexGuard<'_, RoundList> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LongLog {
    pub fn new(path: PathBuf, game: Arc<Game>, entry: Option<usize>) -> Self {
        Self { path, game, list: Arc::default(), group: None, chosen: 0, typed_id: String::new(), entry }
    }

    /// For the thread that fills it.
    pub fn shared_list(&self) -> Arc<Mutex<RoundList>> {
        self.list.clone()
    }

    pub fn list(&self) -> MutexGuard<'_, RoundList> {
        locked(&self.list)
    }
}

/// Stops once the window has let go of the list. `at_first` is called when there is a round to show.
pub fn fill(
    game: &Arc<Game>,
    path: &Path,
    list: &Arc<Mutex<RoundList>>,
    progress: &Progress,
    at_first: impl Fn() + Sync,
) {
    let listed = list_rounds(game, path, progress, |round, outcome| {
        let mut held = locked(list);
        if held.rounds.len() == MOST_LISTED || Arc::strong_count(list) == 1 {
            return progress.cancel();
        }
        held.add(round, outcome);
        if held.rounds.len() == LISTED_AT_FIRST {
            at_first();
        }
    });
    let mut held = locked(list);
    held.listing = match listed {
        Ok(()) => Listing::Whole,
        Err(_) if held.rounds.len() == MOST_LISTED => {
            Listing::Incomplete("that is the most that are listed".to_owned())
        }
        Err(_) if progress.is_cancelled() => Listing::Incomplete("the listing was stopped".to_owned()),
        Err(error) => Listing::Incomplete(error.to_string()),
    };
    if held.rounds.len() < LISTED_AT_FIRST {
        at_first();
    }
}

pub fn name_of_round(log: &Path, number: usize) -> String {
    let name = log.file_name().unwrap_or_default().to_string_lossy();
    format!("{} round {}.jsonl", name.split('.').next().unwrap_or_default(), number + 1)
}
