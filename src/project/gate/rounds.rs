//! The scenarios that the gate asks for, and which of them a round is.

use std::collections::BTreeSet;

use strum::IntoEnumIterator;

use crate::model::{
    BoardKind, FaultKind, Finding, Game, Outcome, Period, PhaseKind, RawReceipt, Rule, StepKind, Time, Trigger, words,
};
use crate::rules::{RoundSummary, SeenFault, audit_receipt, unblocked_receipt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scenario {
    Miss,
    /// An index into the game's tiers.
    Tier(usize),
    Lines,
    /// A round that has such steps.
    Steps(StepKind),
    /// A Pick & Click bonus, by what starts it and by how it is played.
    BonusBy(Trigger),
    BonusOf(BoardKind),
    Skip(Period),
    Reconnect(Period),
    /// In a step of this kind, whatever it is showing.
    SkipIn(StepKind),
    ReconnectIn(StepKind),
    Contradictory,
    Missing,
}

/// A round that has several of these counts for the first. A transform has no row, since it may come only in free spins.
const ASKED_STEPS: [StepKind; 3] = [StepKind::Respin, StepKind::FreeSpin, StepKind::Tumble];

impl Scenario {
    pub fn all(game: &Game) -> Vec<Self> {
        let mut all: Vec<Self> = Outcome::all(game).into_iter().filter_map(Self::of).collect();
        // In a game that tumbles, every win does.
        if game.step_rules.as_ref().map_or(!game.lines.is_empty(), |rules| !rules.tumbles) {
            all.push(Self::Lines);
        }
        let kinds = ASKED_STEPS.into_iter().filter(|&kind| game.has_step(kind));
        all.extend(kinds.clone().map(Self::Steps));
        if let Some(bonus) = &game.pick_bonus {
            let by_trigger = bonus.starts().map(|(trigger, ..)| Self::BonusBy(trigger));
            let boards = bonus.starts().flat_map(|(.., start)| bonus.boards_of(start));
            all.extend(by_trigger.chain(boards.map(|board| Self::BonusOf(board.scenario))).collect::<BTreeSet<_>>());
            all.extend([Self::Skip(Period::Bonus), Self::Reconnect(Period::Bonus)]);
        }
        let phases = PhaseKind::iter().filter(|kind| (kind.row().is_at_gate)(game));
        all.extend(phases.clone().filter(|kind| kind.row().is_skipped_at_gate).map(Period::Phase).map(Self::Skip));
        all.extend(kinds.clone().map(Self::SkipIn));
        all.extend(phases.map(Period::Phase).map(Self::Reconnect));
        all.extend(kinds.map(Self::ReconnectIn));
        if game.jackpot.is_some() {
            all.extend([Self::Contradictory, Self::Missing]);
        }
        all
    }

    fn of(outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Miss => Some(Self::Miss),
            Outcome::Tier(index) => Some(Self::Tier(index)),
            // Lines count only if there are several, and a blocking receipt only by what is wrong with it.
            Outcome::Lines | Outcome::Blocked => None,
            // A round of several steps counts by which it has.
            Outcome::Feature | Outcome::Step(_) => None,
            // A bonus counts by its trigger and its board. The gate asks for no proof of the others.
            Outcome::Loss | Outcome::Bonus | Outcome::Refused => None,
        }
    }

    /// Whether it is a result that a sound backend can settle.
    pub fn is_result(self) -> bool {
        matches!(self, Self::Miss | Self::Tier(_) | Self::Lines | Self::Steps(_) | Self::BonusBy(_) | Self::BonusOf(_))
    }

    pub fn words(self, game: &Game) -> String {
        let symbols =
            |count| game.jackpot.as_ref().map(|jackpot| words::counted(count, &jackpot.symbol)).unwrap_or_default();
        let phase = |period: Period| match period {
            Period::Phase(PhaseKind::Line) if game.lines.is_empty() => "the wins",
            Period::Phase(kind) => kind.row().gate_noun,
            Period::Bonus => "a bonus",
            _ => period.name(),
        };
        match (self, &game.jackpot) {
            (Self::Miss, Some(jackpot)) => format!("{}, then a miss", symbols(jackpot.one_short())),
            (Self::Tier(0), Some(jackpot)) if game.has_anticipation() => {
                let tier = words::capitalised(&jackpot.tiers[0].name);
                format!("{}, then one more: {}", symbols(jackpot.one_short()), tier)
            }
            (Self::Tier(index), Some(jackpot)) => {
                format!("{}: {}", symbols(jackpot.tiers[index].count), words::capitalised(&jackpot.tiers[index].name))
            }
            (Self::BonusBy(Trigger::Purchase), _) => "A bonus that is bought".to_owned(),
            (Self::BonusBy(Trigger::Scatter), _) => "A bonus from scatters".to_owned(),
            (Self::BonusBy(Trigger::Meter), _) => "A bonus from the meter".to_owned(),
            (Self::BonusBy(Trigger::Random), _) => "A bonus at random".to_owned(),
            (Self::BonusOf(kind), _) => format!("Bonus: {}", kind.words()),
            (Self::Skip(period), _) => format!("Skip during {}", phase(period)),
            (Self::Reconnect(period), _) => format!("Reconnect during {}", phase(period)),
            (Self::Steps(kind), _) => format!("A round with {}s", kind.noun()),
            (Self::SkipIn(kind), _) => format!("Skip during a {}", kind.noun()),
            (Self::ReconnectIn(kind), _) => format!("Reconnect during a {}", kind.noun()),
            _ if game.step_rules.is_some() && self == Self::Lines => "A win".to_owned(),
            (Self::Contradictory, _) => "A contradictory jackpot fails closed".to_owned(),
            (Self::Missing, _) => "A missing jackpot fails closed".to_owned(),
            _ if game.lines.len() == 1 => "A line win".to_owned(),
            _ => "A win on several lines".to_owned(),
        }
    }
}

/// The scenarios that a receipt is for.
pub fn scenarios_of(game: &Game, record: &RawReceipt, findings: &[Finding]) -> Vec<Scenario> {
    let mut scenarios = Vec::from_iter(scenario_of_reels(game, record, findings));
    if let Some((rules, bonus)) = game.pick_bonus.as_ref().zip(record.triggers.bonus.as_ref()) {
        scenarios.push(Scenario::BonusBy(bonus.trigger));
        scenarios.extend(rules.board(&bonus.board).map(|board| Scenario::BonusOf(board.scenario)));
    }
    scenarios
}

fn scenario_of_reels(game: &Game, record: &RawReceipt, findings: &[Finding]) -> Option<Scenario> {
    let has_step = |kind: &StepKind| record.steps().iter().any(|step| step.kind() == *kind);
    if let Some(kind) = ASKED_STEPS.into_iter().find(has_step) {
        return Some(Scenario::Steps(kind));
    }
    let Some(receipt) = unblocked_receipt(game, record, findings) else {
        return findings.iter().find_map(|finding| {
            let is_about_it = finding.rule.blocks_in(game) && finding.place.pointer.starts_with("/jackpot");
            // A field that is absent is pointed at through the object that lacks it.
            let lacks_it = finding.rule == Rule::MissingField && (is_about_it || record.jackpot.is_none());
            if lacks_it { Some(Scenario::Missing) } else { is_about_it.then_some(Scenario::Contradictory) }
        });
    };
    match receipt.outcome(game) {
        Outcome::Lines => (receipt.is_stepped || receipt.first_step().wins.len() >= game.lines.len().min(2))
            .then_some(Scenario::Lines),
        // The lowest tier is there to prove the landing that anticipation waits for.
        Outcome::Tier(0) if game.has_anticipation() && !receipt.first_step().calls_for_anticipation(game) => None,
        outcome => Scenario::of(outcome),
    }
}

/// One round of a trace, as far as the gate cares.
#[derive(Clone, Debug, Default)]
pub struct GateRound {
    /// Those of its first receipt.
    pub receipt: Vec<Scenario>,

    faults: BTreeSet<Scenario>,
    has_reconciled: bool,
    /// From the wager until Spin came on again.
    length: Option<Time>,
    pub has_failed: bool,
}

impl GateRound {
    /// A result proves the order of its phases only if nothing cut them short.
    pub fn scenarios(&self) -> impl Iterator<Item = Scenario> {
        let own = self.receipt.iter().copied().filter(|scenario| !scenario.is_result() || self.faults.is_empty());
        own.chain(self.faults.iter().copied())
    }

    pub fn forget_presentation(&mut self) {
        (self.faults, self.has_reconciled, self.length) = Default::default();
    }

    /// Whether the recording goes on for long enough to show how the scenario came out.
    pub fn settles(&self, scenario: Scenario) -> bool {
        self.length.is_some()
            || (self.has_reconciled && matches!(scenario, Scenario::Contradictory | Scenario::Missing))
    }

    /// The result and length of a round that was watched to its end.
    pub fn timed(&self) -> Option<(Scenario, Time)> {
        self.receipt.first().copied().filter(|scenario| scenario.is_result() && self.faults.is_empty()).zip(self.length)
    }
}

/// `failures` are the trace's client errors. A wager that should not have been sent also fails the round before it.
pub fn seen_rounds<'a>(
    game: &Game,
    summaries: &[RoundSummary],
    failures: impl Iterator<Item = &'a Finding>,
) -> Vec<GateRound> {
    let mut failed = BTreeSet::new();
    for finding in failures {
        failed.extend(finding.round);
        if matches!(finding.rule, Rule::SecondWager | Rule::BetInFeature) {
            failed.extend(finding.round.and_then(|round| round.checked_sub(1)));
        }
    }
    let as_scenarios = |&SeenFault { kind, period, step }: &SeenFault| match kind {
        FaultKind::PressSkip if period != Period::Finished => {
            [Some(Scenario::Skip(period)), step.map(Scenario::SkipIn)]
        }
        FaultKind::Reconnect if period != Period::Finished => {
            [Some(Scenario::Reconnect(period)), step.map(Scenario::ReconnectIn)]
        }
        _ => [None, None],
    };
    let seen = |(number, summary): (usize, &RoundSummary)| GateRound {
        receipt: summary
            .first_receipt
            .as_ref()
            .map(|receipt| scenarios_of(game, receipt, &audit_receipt(game, receipt)))
            .unwrap_or_default(),
        faults: summary.faults.iter().flat_map(as_scenarios).flatten().collect(),
        has_reconciled: summary.has_reconciled,
        length: summary.length,
        has_failed: failed.contains(&number),
    };
    summaries.iter().enumerate().map(seen).collect()
}
