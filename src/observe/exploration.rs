//! The order of an exploration: the load, each round undisturbed, the space bar, each kind of fault, and another currency.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::error::PlayError;
use super::page_player::{KnownRound, PagePlayer, rules_of, sends_currency, tests_spacebar_apart};
use super::plan::{Disturbance, EARLY_IN_ROUND, RoundShape, pairs_of};
use super::progress::ObserveProgress;
use super::search::{ObservedResult, PageSearch};
use crate::check::Verdict;
use crate::clients::{PageClock, ProbedPage, without_query};
use crate::explore::SearchSummary;
use crate::files::FileError;
use crate::model::{OutsideFault, Rule, RuleSet, words};

/// Each run that fails costs a fresh page. After so many, a kind of fault has shown what it has to show.
const MOST_SPOILT_RUNS: usize = 4;
const SPACE_BAR: &str = "the space bar";
const ANOTHER_CURRENCY: &str = "another currency";

struct PageExplorer<'a> {
    search: &'a PageSearch,
    page: PagePlayer<'a>,
    report: &'a mut dyn FnMut(ObservedResult),
    progress: &'a ObserveProgress,
    /// The one that is being made.
    result: ObservedResult,
    has_tried_spacebar: bool,
    known: Vec<KnownRound<'a>>,
    /// What each single fault has been found to break.
    told: BTreeMap<OutsideFault, RuleSet>,
    planned_runs: usize,
    complete_to: Option<usize>,
    notes: Vec<String>,
}

/// `report` is handed each result as it is ready.
pub fn explore_page(
    search: &PageSearch,
    progress: &ObserveProgress,
    report: &mut dyn FnMut(ObservedResult),
) -> SearchSummary {
    let began = Instant::now();
    let mut summary = SearchSummary::of_page(search.faults, search.shard);
    let mut page = match ProbedPage::launch(&search.page, PageClock::Virtual) {
        Ok(page) => page,
        Err(error) => {
            report(ObservedResult {
                name: "load".to_owned(),
                verdict: Verdict::unusable(FileError::new(error)),
                ..ObservedResult::default()
            });
            return summary;
        }
    };
    let mut explorer = PageExplorer {
        search,
        page: PagePlayer::new(search, &mut page, progress),
        report,
        progress,
        result: ObservedResult::default(),
        has_tried_spacebar: false,
        known: Vec::new(),
        told: BTreeMap::new(),
        planned_runs: 0,
        complete_to: None,
        notes: Vec::new(),
    };
    if let Err(error) = explorer.explore() {
        explorer.give_up(&error);
    }

    let PageExplorer { page, known, complete_to, mut notes, .. } = explorer;
    let (chosen, offered) = (search.rounds.wins.len() + 1, search.rounds.offered);
    if offered > chosen {
        let lack = match words::list(search.rounds.uncovered.iter().map(|name| words::brief(name))) {
            none if none.is_empty() => none,
            names => format!(", and none of them has {names}; `--rounds` plays more"),
        };
        notes.insert(0, format!("{chosen} of the {offered} rounds on offer were chosen{lack}."));
    }
    if search.faults > 0 && !search.kinds.complement().is_empty() {
        notes.push(format!(
            "Left out as asked: {}.",
            words::list(search.kinds.complement().iter().map(OutsideFault::words))
        ));
    }
    if page.rests_unevenly {
        notes.push(
            "The game rests differently from one undisturbed run to the next, so comparing was given up.".to_owned(),
        );
    }
    if !page.unconfirmed.is_empty() {
        notes.push(format!(
            "Seen once, and not again from a fresh page, so not reported: {}.",
            words::list(page.unconfirmed)
        ));
    }
    (summary.scenarios, summary.runs, summary.steps) = (known.len(), page.runs, page.bets);
    SearchSummary { complete: complete_to >= Some(search.faults), complete_to, notes, time: began.elapsed(), ..summary }
}

/// A game that names one currency whatever it is sent is right in one wallet.
fn tests_currency(search: &PageSearch) -> bool {
    sends_currency(search.adapter()) && search.adapter().currency.is_none()
}

impl<'a> PageExplorer<'a> {
    fn explore(&mut self) -> Result<(), PlayError> {
        let (search, currency) = (self.search, self.search.adapter().usual_currency());
        self.begin("load".to_owned());
        let can_go_on = self.page.load(currency, &mut self.result)?;
        self.finish();
        if !can_go_on {
            self.notes.push("Nothing more was tried, since the game does not get through its first round.".to_owned());
            return Ok(());
        }
        if self.page.player.session.log.game().scale.is_none() {
            self.notes.push(
                "The balance could not be read on screen, so only the wire and the pictures were judged.".to_owned(),
            );
        }
        // Whatever time is allowed, there has now been a verdict.
        self.page.player.session.deadline = search.deadline;

        let rounds = search.rounds.wins.iter().chain([&search.rounds.loss]);
        for round in rounds.filter(|round| search.faults > 0 || !round.is_loss()) {
            self.begin(format!("no fault, {}", round.name));
            match self.page.learn(round, &mut self.result)? {
                Some(known) => self.known.push(known),
                None => self.notes.push(format!("No fault was tried on {}, which fails with none.", round.name)),
            }
            self.finish();
        }
        if tests_spacebar_apart(search) {
            self.begin(SPACE_BAR.to_owned());
            self.page.try_spacebar(&mut self.result)?;
            self.has_tried_spacebar = true;
            self.finish();
        }
        let runs_with_no_fault = self.page.runs;
        self.complete_to = (search.faults > 0).then_some(0);

        let mut kinds = search.kinds;
        for kind in search.kinds.iter().filter(|_| search.faults > 0) {
            if let Some(obstacle) = kind.obstacle(search.adapter()) {
                self.notes.push(format!("{} was not tried, since {obstacle}.", words::capitalised(kind.words())));
                kinds.remove(kind);
            } else {
                self.try_single(kind)?;
            }
        }
        if search.faults > 1 {
            self.complete_to = Some(1);
        }
        for pair in pairs_of(kinds).into_iter().filter(|_| search.faults > 1) {
            self.try_pair(pair)?;
        }
        let has_made_faults = self.page.runs > runs_with_no_fault;

        if tests_currency(search) {
            self.begin(ANOTHER_CURRENCY.to_owned());
            self.page.play_in("GBP", search.rounds.wins.first().unwrap_or(&search.rounds.loss), &mut self.result)?;
            self.finish();
        }
        self.complete_to = Some(if has_made_faults { search.faults } else { 0 });
        Ok(())
    }

    fn shape_of(&self, index: usize) -> RoundShape {
        let known = &self.known[index];
        RoundShape { length: known.length, is_loss: known.round.is_loss(), is_main: index == 0 }
    }

    fn try_single(&mut self, kind: OutsideFault) -> Result<(), PlayError> {
        let mut plans = Vec::new();
        for index in 0..self.known.len() {
            plans.extend(
                kind.placements(self.search.adapter(), self.shape_of(index)).into_iter().map(|one| (index, vec![one])),
            );
        }
        let average = self.search.game().market.as_ref().and_then(|market| market.least_average_round.as_ref());
        if let Some(least) = average.filter(|_| kind == OutsideFault::Early)
            && let Some(loss) = self.known.iter().position(|known| known.round.is_loss())
        {
            plans.push((loss, vec![Disturbance::Rush(usize::from(least.rounds) + 1)]));
        }
        // A game may ignore a skip that comes before the answer, and the next one in a long round comes too late to be timed.
        if kind == OutsideFault::Skip && self.search.game().is_bound_by(Rule::SlamStop) && !plans.is_empty() {
            plans.insert(1, (0, vec![Disturbance::Skip(EARLY_IN_ROUND)]));
        }
        self.begin(kind.name().to_owned());
        self.try_plans(plans, RuleSet::new())?;
        self.told.insert(kind, rules_of(&self.result.verdict));
        if std::mem::take(&mut self.page.were_controls_idle) && self.result.verdict.passed() {
            let is_forbidden = kind == OutsideFault::Autoplay && self.search.game().is_bound_by(Rule::MarketAutoplay);
            let (name, meaning) =
                (kind.words(), if is_forbidden { "as the market demands" } else { "so it was not tested" });
            self.notes.push(format!("The adapter's controls for {name} changed no bet, {meaning}."));
            if !is_forbidden {
                self.result = ObservedResult::default();
            }
        }
        self.finish();
        Ok(())
    }

    /// On the main round. What either fault breaks alone is not told again, so a finding here needs both.
    fn try_pair(&mut self, pair: [OutsideFault; 2]) -> Result<(), PlayError> {
        if self.known.is_empty() {
            return Ok(());
        }
        let [first, second] = pair.map(|kind| {
            let all = kind.placements(self.search.adapter(), self.shape_of(0));
            all.iter().copied().step_by(all.len().div_ceil(3).max(1)).collect::<Vec<_>>()
        });
        let plans = first.iter().flat_map(|&one| second.iter().map(move |&other| (0, vec![one, other]))).collect();
        let told = pair.iter().filter_map(|kind| self.told.get(kind)).flat_map(|rules| rules.iter()).collect();
        self.begin(format!("{} and {}", pair[0].name(), pair[1].name()));
        self.try_plans(plans, told)?;
        self.finish();
        Ok(())
    }

    fn try_plans(&mut self, plans: Vec<(usize, Vec<Disturbance>)>, told: RuleSet) -> Result<(), PlayError> {
        let (mut spoilt_runs, count) = (0, plans.len());
        for (number, (round, faults)) in plans.into_iter().enumerate() {
            self.planned_runs += 1;
            if self.planned_runs % self.search.shard.1 != self.search.shard.0 {
                continue;
            }
            if spoilt_runs >= MOST_SPOILT_RUNS && !self.result.verdict.passed() {
                self.notes.push(format!(
                    "The `{}` runs kept failing, so {} of the {count} that were planned were left out.",
                    self.result.name,
                    count - number
                ));
                break;
            }
            self.progress.set_doing(format!("{}: run {} of {count}", self.result.name, number + 1));
            self.progress.search.thousandths.store(1000 * number / count, Relaxed);
            spoilt_runs += usize::from(self.page.disturb(&self.known[round], &faults, told, &mut self.result)?);
        }
        Ok(())
    }

    fn begin(&mut self, name: String) {
        self.progress.set_doing(name.clone());
        let verdict = Verdict { game: Some(self.search.game().clone()), ..Verdict::default() };
        self.result = ObservedResult { name, verdict, ..ObservedResult::default() };
    }

    /// A result with no round in it has nothing to say, and is not to look like a pass.
    fn finish(&mut self) {
        let result = std::mem::take(&mut self.result);
        if result.verdict.rounds > 0 || result.verdict.error.is_some() {
            (self.report)(result);
        }
    }

    /// What was asked for, and has not been played to its end.
    fn unfinished(&self) -> Vec<&'static str> {
        let search = self.search;
        let mut left = Vec::new();
        if tests_spacebar_apart(search) && !self.has_tried_spacebar {
            left.push(SPACE_BAR);
        }
        for kind in search.kinds.iter().filter(|kind| search.faults > 0 && kind.obstacle(search.adapter()).is_none()) {
            if !self.told.contains_key(&kind) {
                left.push(kind.words());
            }
        }
        if search.faults > 1 && self.result.name != ANOTHER_CURRENCY {
            left.push("pairs of faults");
        }
        if tests_currency(search) {
            left.push(ANOTHER_CURRENCY);
        }
        left
    }

    fn give_up(&mut self, error: &PlayError) {
        let has_judged = self.page.runs > 0;
        let left = self.unfinished();
        if has_judged && !left.is_empty() {
            let is_out_of_time = self.search.deadline.is_some_and(|deadline| deadline <= Instant::now());
            let cause = if is_out_of_time { "when `--max-seconds` ran out" } else { "when the search stopped" };
            self.notes.push(format!("Not finished {cause}, and so not passed: {}.", words::list(left)));
        }
        if matches!(error, PlayError::Stopped) && has_judged {
            if self.result.verdict.passed() {
                self.result = ObservedResult::default();
            }
        } else {
            let message = format!("the page at {} {error}", without_query(&self.search.page.url));
            let failure = self.page.player.session.page.failure(message);
            self.result.fail(failure);
        }
        self.finish();
    }
}
