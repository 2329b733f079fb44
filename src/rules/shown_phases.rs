//! The phases that the client has shown in one round, and those that its receipt requires.

use std::collections::{BTreeMap, BTreeSet};

use enumset::EnumSet;

use super::clock::Moment;
use super::round_status::{RoundPart, RoundStatus};
use crate::model::{
    Action, Event, Game, Input, Money, Phase, PhaseKey, PhaseKind, Receipt, RestoredPart, StepAction, Time, Win, words,
};

/// Past this many phases in a round, lines that the game does not have are not followed.
const MOST_SHOWN: usize = 100;

/// A phase that has been shown since the wager or the latest reconnect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShownPhase {
    pub first: Moment,
    /// The longest stretch that has ended.
    longest: Time,
    /// How often it has started, counted up to 2.
    pub starts: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShownPhases {
    pub running: BTreeMap<PhaseKey, Moment>,
    /// The kinds of phase in `running`, which are asked after at every event.
    kinds: EnumSet<PhaseKind>,
    pub shown: BTreeMap<PhaseKey, ShownPhase>,
    /// What the last round left running.
    pub stale: BTreeMap<PhaseKey, Moment>,
    /// Whether anticipation ran at any time in the round, before a reconnect too.
    pub anticipated: bool,
    total_ended: bool,
    /// Whether `stale` was left by the last step, and not by the last round.
    pub is_stale_from_step: bool,
    /// In a version 2 game, the first phase that has summed the whole round up.
    closing: Option<PhaseKey>,
    /// The most that the `total` counter has shown. One that reaches the payout sums the round up too.
    pub counted_total: Money,
}

impl ShownPhases {
    /// What the next round starts with.
    pub fn left_over(&self) -> Self {
        Self { stale: self.running.clone(), ..Self::default() }
    }

    /// What the next step of the same round starts with. A total may count on, and an opening screen may stay up.
    pub fn left_for_next_step(&self) -> Self {
        let mut next = Self {
            stale: self.running.clone(),
            is_stale_from_step: true,
            counted_total: self.counted_total,
            ..Self::default()
        };
        next.stale.retain(|key, _| key.kind != PhaseKind::Total);
        if let Some((key, since)) = next.stale.remove_entry(&PhaseKind::FeatureStart.into()) {
            next.running.insert(key, since);
            next.kinds.insert(key.kind);
        }
        next
    }

    /// The phase that has shown a win, or else the one that would. A `win` phase can show any, alone or with the others.
    fn key_showing(&self, index: usize, win: &Win) -> PhaseKey {
        let others = [PhaseKey::win(index), PhaseKind::Win.into()];
        if self.shown.contains_key(&win.key) {
            return win.key;
        }
        others.into_iter().find(|key| self.shown.contains_key(key)).unwrap_or(win.key)
    }

    pub fn is_running(&self, kind: PhaseKind) -> bool {
        self.kinds.contains(kind)
    }

    /// The longest that a phase has been up at a stretch.
    pub fn longest(&self, key: PhaseKey, now: Moment) -> Time {
        let ended = self.shown.get(&key).map(|shown| shown.longest);
        ended.max(self.running.get(&key).map(|since| now.t - since.t)).unwrap_or_default()
    }

    /// The first phase shown that comes after `kind` in the required order.
    pub fn later_than(&self, kind: PhaseKind) -> Option<(PhaseKey, ShownPhase)> {
        let rank = kind.rank()?;
        let later = self.shown.iter().rev().take_while(|(key, _)| key.kind > kind);
        let later = later.filter(|(key, _)| key.kind.rank() > Some(rank));
        later.min_by_key(|(_, shown)| shown.first.record).map(|(&key, &shown)| (key, shown))
    }

    /// In no particular order, and a line as often as the receipt lists it.
    pub fn required(&self, game: &Game, status: &RoundStatus, receipt: &Receipt) -> impl Iterator<Item = PhaseKey> {
        let step = status.step_of(receipt);
        let (has_tier, is_first_showing) = (step.jackpot.is_some(), status.restore.is_none());
        let is_due = |part| is_first_showing || game.restores(part);
        let has_missed = self.anticipated && !has_tier && step.figures.spins_awarded == 0 && game.shows_miss();
        let is_counted = self.closing.is_none()
            && self.counted_total > Money::ZERO
            && self.counted_total >= receipt.payout.min(step.figures.total);
        let has_total = receipt.payout > Money::ZERO
            && !is_counted
            && status.is_at_last_step(receipt)
            && is_due(RestoredPart::Total);
        // Anticipation, a feature's opening screen and the failure have rules of their own.
        let single_phases = [
            (is_first_showing && has_missed && !status.corrected).then(|| PhaseKind::Miss.into()),
            (is_first_showing && has_tier).then(|| PhaseKind::Count.into()),
            (has_tier && is_due(RestoredPart::Jackpot)).then(|| PhaseKind::Jackpot.into()),
            // More than one kind of phase can sum a round up.
            has_total.then(|| self.closing.unwrap_or(PhaseKind::Total.into())),
        ];
        let wins = if is_due(RestoredPart::Wins) { &step.wins[..] } else { &[] };
        let wins = wins
            .iter()
            .enumerate()
            .map(move |(index, win)| if receipt.is_stepped { self.key_showing(index, win) } else { win.key });
        single_phases.into_iter().flatten().chain(wins)
    }

    pub fn unshown(&self, game: &Game, status: &RoundStatus, receipt: &Receipt) -> impl Iterator<Item = PhaseKey> {
        // A total that shows less than the payout does not sum a round of many steps up.
        let is_summed_up = !receipt.is_stepped || self.closing.is_some();
        self.required(game, status, receipt)
            .filter(move |key| !self.shown.contains_key(key) || (key.kind == PhaseKind::Total && !is_summed_up))
    }

    /// Outside a restore, the end of the total closes the account.
    fn to_show(&self, game: &Game, status: &RoundStatus, receipt: &Receipt) -> impl Iterator<Item = PhaseKey> {
        let is_closed = self.total_ended && status.restore.is_none() && (!receipt.is_stepped || self.closing.is_some());
        (!is_closed).then(|| self.unshown(game, status, receipt)).into_iter().flatten()
    }

    /// Lines may stay lit, and a restore needs its phases started, not ended.
    fn to_finish(&self, status: &RoundStatus) -> impl Iterator<Item = PhaseKey> {
        let is_live = status.restore.is_none();
        self.running.keys().copied().filter(move |key| is_live && !key.kind.shows_win())
    }

    fn end(&mut self, end: &Action, now: Moment) {
        if !self.stale.is_empty() {
            self.stale.retain(|&key, _| !end.ends(key));
        }
        for (key, since) in self.running.extract_if(.., |&key, _| end.ends(key)) {
            self.shown.entry(key).and_modify(|shown| shown.longest = shown.longest.max(now.t - since.t));
            self.total_ended |= key.kind == PhaseKind::Total;
        }
        self.kinds = self.running.keys().map(|key| key.kind).collect();
    }
}

impl RoundPart for ShownPhases {
    fn observe(&mut self, game: &Game, status: &RoundStatus, event: &Event, now: Moment) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => *self = Self { anticipated: self.anticipated, ..Self::default() },
            (_, Some(&Action::PhaseStart(Phase::Line { line_id, .. })))
                if self.shown.len() >= MOST_SHOWN && game.line(line_id).is_none() => {}
            (_, Some(&Action::PhaseStart(Phase::Win { index: Some(index), .. })))
                if self.shown.len() >= MOST_SHOWN
                    && status.step_in_hand().is_none_or(|step| !(0..step.wins.len() as i64).contains(&index)) => {}
            (_, Some(Action::PhaseStart(phase))) => {
                let key = phase.key();
                self.stale.remove(&key);
                self.running.entry(key).or_insert(now);
                self.kinds.insert(key.kind);
                let shown = self.shown.entry(key).or_insert(ShownPhase { first: now, longest: Time::ZERO, starts: 0 });
                shown.starts = (shown.starts + 1).min(2);
                if status.in_hand().is_some_and(|held| sums_up(&held.receipt, status, phase)) {
                    self.closing.get_or_insert(key);
                }
                self.anticipated |= key.kind == PhaseKind::Anticipation;
            }
            (_, Some(end @ Action::PhaseEnd { .. })) => self.end(end, now),
            (_, Some(Action::Step(StepAction::Counters(counters)))) if status.in_hand().is_some() => {
                self.counted_total = self.counted_total.max(counters.total.unwrap_or_default());
            }
            _ => {}
        }
    }

    fn is_settled(&self, game: &Game, status: &RoundStatus, receipt: &Receipt) -> bool {
        self.to_finish(status).next().is_none() && self.to_show(game, status, receipt).next().is_none()
    }

    fn owed(&self, game: &Game, status: &RoundStatus, receipt: &Receipt) -> Vec<String> {
        let debts: [(BTreeSet<_>, _); 2] =
            [(self.to_finish(status).collect(), "finish"), (self.to_show(game, status, receipt).collect(), "show")];
        let debts = debts.into_iter().filter(|(keys, _)| !keys.is_empty());
        debts.map(|(keys, verb)| format!("{} to {verb}", words::list(keys))).collect()
    }

    fn waits_for_player(&self) -> bool {
        self.kinds.iter().any(|kind| kind.row().waits_for_player)
    }
}

/// Whether a phase closes a version 2 round. A wrong figure is told as that, so only the right figure for a part of
/// the round does not.
fn sums_up(receipt: &Receipt, status: &RoundStatus, phase: &Phase) -> bool {
    if !receipt.is_stepped || !status.is_at_last_step(receipt) {
        return false;
    }
    let figures = receipt.last_step().figures;
    match *phase {
        Phase::Total { amount } | Phase::BigWin { amount, .. } => {
            [receipt.payout, figures.total].contains(&amount) || !figures.amounts().contains(&amount)
        }
        Phase::FeatureEnd { .. } => true,
        _ => false,
    }
}
