//! What an exploration of a page is asked to do, and what it gives.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

use enumset::EnumSet;

use crate::check::{Verdict, judge};
use crate::clients::{PageFailure, PageOptions};
use crate::explore::ChosenRounds;
use crate::files::{FileError, Records};
use crate::model::{Adapter, Game, OutsideFault};

#[derive(Clone, Debug)]
pub struct PageSearch {
    pub page: PageOptions,
    pub rounds: ChosenRounds,
    /// The most in one run.
    pub faults: usize,
    pub kinds: EnumSet<OutsideFault>,
    /// Which share of the disturbed runs to make, from 0, and of how many.
    pub shard: (usize, NonZeroUsize),
    pub deadline: Option<Instant>,
}

/// The verdict on the load, on one undisturbed round, or on one kind of fault.
#[derive(Clone, Debug, Default)]
pub struct ObservedResult {
    pub name: String,
    /// Each finding's case has the trace of its run.
    pub verdict: Verdict,
    /// The runs that were filmed.
    pub runs: Vec<KeptRun>,
    pub failure: Option<PageFailure>,
}

#[derive(Clone, Debug)]
pub struct KeptRun {
    /// Fit for a file's name.
    pub name: String,
    pub trace: String,
}

impl ObservedResult {
    pub(super) fn fail(&mut self, failure: PageFailure) {
        self.verdict.error = Some(FileError::new(&failure.message));
        (self.verdict.stderr, self.verdict.is_of_page) = (failure.console.clone(), true);
        self.failure = Some(failure);
    }
}

impl PageSearch {
    pub const MOST_FAULTS: usize = 2;

    pub fn new(page: PageOptions, rounds: ChosenRounds, faults: usize) -> Self {
        Self { page, rounds, faults, kinds: EnumSet::all(), shard: (0, NonZeroUsize::MIN), deadline: None }
    }

    pub fn adapter(&self) -> &Arc<Adapter> {
        &self.rounds.protocol.adapter
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.rounds.protocol.game
    }

    /// The page's address with the adapter's query, which replaces any of the same name.
    pub(super) fn address(&self) -> String {
        let (query, Ok(mut url)) = (&self.adapter().address, url::Url::parse(&self.page.url)) else {
            return self.page.url.clone();
        };
        if query.is_empty() {
            return self.page.url.clone();
        }
        let own: Vec<(String, String)> =
            url.query_pairs().into_owned().filter(|(key, _)| key == "lang" || !query.contains_key(key)).collect();
        let device = if self.page.viewport.is_some_and(|viewport| viewport.is_phone) { "mobile" } else { "desktop" };
        let added = query.iter().filter(|(key, _)| own.iter().all(|(other, _)| other != *key));
        let added = added.map(|(key, value)| (key, if value == "$device" { device } else { value }));
        url.query_pairs_mut().clear().extend_pairs(&own).extend_pairs(added);
        url.into()
    }
}

pub(super) fn judge_trace(game: &Arc<Game>, trace: &str) -> Verdict {
    judge(game, Records::new(trace.as_bytes()), &Default::default(), |_, _| ())
        .map_or_else(|error| Verdict::unusable(error.into()), |judged| judged.verdict)
}
