//! The phases that the client has shown in one round, and those that its receipt requires.

use std::collections::{BTreeMap, BTreeSet};

use enumset::EnumSet;

use super::clock::Moment;
use super::round_status::{RoundPart, RoundStatus};
use crate::model::{Action, Event, Game, Input, Money, Phase, PhaseKey, PhaseKind, Receipt, Time, words};

/// Past this many phases in a round, lines that the game does not have are not followed.
const MOST_SHOWN: usize = 100;

/// A phase that has been shown since the wager or the latest reconnect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShownPhase {
    pub first: Moment,
    /// The longest stretch that has ended.
    longest: Time,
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
}

impl ShownPhases {
    /// What the next round starts with.
    pub fn left_over(&self) -> Self {
        Self { stale: self.running.clone(), ..Self::default() }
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
    pub fn required(&self, status: &RoundStatus, receipt: &Receipt) -> impl Iterator<Item = PhaseKey> {
        let step = status.step_of(receipt);
        let (has_tier, is_first_showing) = (step.jackpot.is_some(), status.restore.is_none());
        let is_required = |kind: &PhaseKind| match kind {
            PhaseKind::Miss => is_first_showing && self.anticipated && !has_tier && !status.corrected,
            PhaseKind::Count => is_first_showing && has_tier,
            PhaseKind::Jackpot => has_tier,
            PhaseKind::Total => receipt.payout > Money::ZERO,
            // Each line is a phase of its own, and the other two have rules of their own.
            PhaseKind::Line | PhaseKind::Anticipation | PhaseKind::Failure => false,
        };
        let kinds: EnumSet<PhaseKind> = EnumSet::all().iter().filter(is_required).collect();
        kinds.into_iter().map(PhaseKey::from).chain(step.lines.iter().map(|line| PhaseKey::line(line.id)))
    }

    pub fn unshown(&self, status: &RoundStatus, receipt: &Receipt) -> impl Iterator<Item = PhaseKey> {
        self.required(status, receipt).filter(|key| !self.shown.contains_key(key))
    }

    /// Outside a restore, the end of the total closes the account.
    fn to_show(&self, status: &RoundStatus, receipt: &Receipt) -> impl Iterator<Item = PhaseKey> {
        (!self.total_ended || status.restore.is_some()).then(|| self.unshown(status, receipt)).into_iter().flatten()
    }

    /// Lines may stay lit, and a restore needs its phases started, not ended.
    fn to_finish(&self, status: &RoundStatus) -> impl Iterator<Item = PhaseKey> {
        let is_live = status.restore.is_none();
        self.running.keys().copied().filter(move |key| is_live && key.kind != PhaseKind::Line)
    }

    fn end(&mut self, kind: PhaseKind, line_id: Option<i64>, now: Moment) {
        self.stale.retain(|key, _| !key.ended_by(kind, line_id));
        for (key, since) in self.running.extract_if(.., |key, _| key.ended_by(kind, line_id)) {
            self.shown.entry(key).and_modify(|shown| shown.longest = shown.longest.max(now.t - since.t));
            self.total_ended |= kind == PhaseKind::Total;
        }
        self.kinds = self.running.keys().map(|key| key.kind).collect();
    }
}

impl RoundPart for ShownPhases {
    fn observe(&mut self, game: &Game, _: &RoundStatus, event: &Event, now: Moment) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => *self = Self { anticipated: self.anticipated, ..Self::default() },
            (_, Some(&Action::PhaseStart(Phase::Line { line_id, .. })))
                if self.shown.len() >= MOST_SHOWN && game.line(line_id).is_none() => {}
            (_, Some(Action::PhaseStart(phase))) => {
                let key = phase.key();
                self.stale.remove(&key);
                self.running.entry(key).or_insert(now);
                self.kinds.insert(key.kind);
                self.shown.entry(key).or_insert(ShownPhase { first: now, longest: Time::ZERO });
                self.anticipated |= key.kind == PhaseKind::Anticipation;
            }
            (_, Some(&Action::PhaseEnd { phase, line_id, .. })) => self.end(phase, line_id, now),
            _ => {}
        }
    }

    fn is_settled(&self, _: &Game, status: &RoundStatus, receipt: &Receipt) -> bool {
        self.to_finish(status).chain(self.to_show(status, receipt)).next().is_none()
    }

    fn owed(&self, _: &Game, status: &RoundStatus, receipt: &Receipt) -> Vec<String> {
        let debts: [(BTreeSet<_>, _); 2] =
            [(self.to_finish(status).collect(), "finish"), (self.to_show(status, receipt).collect(), "show")];
        let debts = debts.into_iter().filter(|(keys, _)| !keys.is_empty());
        debts.map(|(keys, verb)| format!("{} to {verb}", words::list(keys))).collect()
    }

    fn waits_for_player(&self) -> bool {
        self.kinds.iter().any(|kind| kind.row().waits_for_player)
    }
}
