//! The scenarios that the gate asks for, and which of them a round is.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::{Action, Event, Finding, Game, Input, Outcome, Record, Rule, Stage, Time, Timed, words};
use crate::rules::{Monitor, check_receipt, teases, won};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scenario {
    Miss,
    /// An index into the game's tiers.
    Tier(usize),
    Lines,
    Skip(Stage),
    Reconnect(Stage),
    Contradictory,
    Missing,
}

impl Scenario {
    pub fn all(game: &Game) -> Vec<Self> {
        use Stage::{Anticipation, Count, Jackpot, Line, Miss, Total};
        let (outcomes, has_jackpot) = (Outcome::all(game), game.jackpot.is_some());
        let stages = [Anticipation, Miss, Count, Line, Jackpot, Total].into_iter().filter(|stage| match stage {
            Anticipation | Miss => has_brink(game),
            Count | Jackpot => has_jackpot,
            Line => !game.lines.is_empty(),
            _ => true,
        });
        let results = outcomes
            .iter()
            .filter_map(|&outcome| Self::of(outcome))
            .chain((!game.lines.is_empty()).then_some(Self::Lines));
        let faults = stages.clone().filter(|&stage| stage != Miss).map(Self::Skip).chain(stages.map(Self::Reconnect));
        results.chain(faults).chain([Self::Contradictory, Self::Missing].into_iter().filter(|_| has_jackpot)).collect()
    }

    fn of(outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Miss => Some(Self::Miss),
            Outcome::Tier(index) => Some(Self::Tier(index)),
            _ => None,
        }
    }

    /// Whether it is a result that a sound backend can settle.
    pub fn is_result(self) -> bool {
        matches!(self, Self::Miss | Self::Tier(_) | Self::Lines)
    }

    pub fn words(self, game: &Game) -> String {
        let symbols =
            |count| game.jackpot.as_ref().map(|jackpot| words::counted(count, &jackpot.symbol)).unwrap_or_default();
        let phase = |stage: Stage| match stage {
            Stage::Anticipation => "anticipation".to_owned(),
            Stage::Line => "the lines".to_owned(),
            Stage::Jackpot => "the tier popup".to_owned(),
            stage => format!("the {}", <&str>::from(stage)),
        };
        match (self, &game.jackpot) {
            (Self::Miss, Some(jackpot)) => format!("{}, then a miss", symbols(jackpot.brink())),
            (Self::Tier(0), Some(jackpot)) if has_brink(game) => {
                format!("{}, then one more: {}", symbols(jackpot.brink()), words::capitalised(&jackpot.tiers[0].name))
            }
            (Self::Tier(index), Some(jackpot)) => {
                format!("{}: {}", symbols(jackpot.tiers[index].count), words::capitalised(&jackpot.tiers[index].name))
            }
            (Self::Skip(stage), _) => format!("Skip during {}", phase(stage)),
            (Self::Reconnect(stage), _) => format!("Reconnect during {}", phase(stage)),
            (Self::Contradictory, _) => "A contradictory jackpot fails closed".to_owned(),
            (Self::Missing, _) => "A missing jackpot fails closed".to_owned(),
            _ if game.lines.len() == 1 => "A line win".to_owned(),
            _ => "A win on several lines".to_owned(),
        }
    }
}

fn has_brink(game: &Game) -> bool {
    Outcome::all(game).contains(&Outcome::Miss)
}

/// The scenario that a receipt is for, if it is for any.
pub(super) fn scenario_of(game: &Game, record: &Record) -> Option<Scenario> {
    let (findings, receipt) = check_receipt(game, record);
    let Some(receipt) = receipt else {
        return findings.iter().find_map(|finding| {
            let is_about_it = game.blocks(finding.rule) && finding.place.pointer.starts_with("/jackpot");
            // A field that is absent is pointed at through the object that lacks it.
            let lacks_it = finding.rule == Rule::MissingField && (is_about_it || record.jackpot.is_none());
            if lacks_it { Some(Scenario::Missing) } else { is_about_it.then_some(Scenario::Contradictory) }
        });
    };
    match won(game, &receipt) {
        Outcome::Lines => (receipt.lines.len() >= game.lines.len().min(2)).then_some(Scenario::Lines),
        // The lowest tier is there to prove the landing that anticipation waits for.
        Outcome::Tier(0) if has_brink(game) && !teases(game, &receipt) => None,
        outcome => Scenario::of(outcome),
    }
}

/// One round of a trace, as far as the gate cares.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen {
    began: Time,
    /// That of its first receipt.
    pub receipt: Option<Scenario>,
    has_receipt: bool,
    faults: BTreeSet<Scenario>,
    has_reconciled: bool,
    /// From the wager until Spin came on again.
    length: Option<Time>,
    pub has_failed: bool,
}

impl Seen {
    /// A result proves the order of its phases only if nothing cut them short.
    pub fn scenarios(&self) -> impl Iterator<Item = Scenario> {
        let own = self.receipt.filter(|scenario| !scenario.is_result() || self.faults.is_empty());
        own.into_iter().chain(self.faults.iter().copied())
    }

    /// Whether the recording goes on for long enough to show how the scenario came out.
    pub fn settles(&self, scenario: Scenario) -> bool {
        self.length.is_some()
            || (self.has_reconciled && matches!(scenario, Scenario::Contradictory | Scenario::Missing))
    }

    /// The result and length of a round that was watched to its end.
    pub fn timed(&self) -> Option<(Scenario, Time)> {
        self.receipt.filter(|scenario| scenario.is_result() && self.faults.is_empty()).zip(self.length)
    }
}

/// Cuts a trace into rounds as it streams by.
pub(super) struct Follower {
    game: Arc<Game>,
    monitor: Monitor,
    rounds: Vec<Seen>,
}

impl Follower {
    pub fn new(game: &Arc<Game>) -> Self {
        Self { game: game.clone(), monitor: Monitor::new(game.clone()), rounds: Vec::new() }
    }

    pub fn event(&mut self, Timed { t, event }: &Timed) {
        let before = self.monitor.stage();
        let is_old = matches!(event, Event::Input(Input::Receipt { receipt }) if self.monitor.has_had(receipt));
        self.monitor.event(0, *t, event, &mut Vec::new());
        self.rounds.extend(event.is_wager().then(|| Seen { began: *t, ..Seen::default() }));
        let (Some(round), Some(stage)) = (self.rounds.last_mut(), before) else { return };
        match (event, event.action()) {
            (Event::Input(Input::Receipt { receipt }), _) if !round.has_receipt && !is_old => {
                (round.receipt, round.has_receipt) = (scenario_of(&self.game, receipt), true);
            }
            (Event::Input(input @ (Input::PressSkip | Input::Reconnect)), _) if stage != Stage::Finished => {
                round.faults.insert(if *input == Input::Reconnect {
                    Scenario::Reconnect(stage)
                } else {
                    Scenario::Skip(stage)
                });
            }
            (_, Some(Action::Reconcile)) => round.has_reconciled = round.has_receipt,
            (_, Some(Action::SpinButton { enabled: true })) if stage == Stage::Finished => {
                _ = round.length.get_or_insert(*t - round.began)
            }
            _ => {}
        }
    }

    /// `failures` are the trace's client errors. A wager that should not have been sent also fails the round before it.
    pub fn finish<'a>(mut self, failures: impl Iterator<Item = &'a Finding>) -> Vec<Seen> {
        for finding in failures {
            let before =
                finding.round.filter(|_| finding.rule == Rule::SecondWager).and_then(|round| round.checked_sub(1));
            for round in finding.round.into_iter().chain(before) {
                self.rounds.get_mut(round).into_iter().for_each(|round| round.has_failed = true);
            }
        }
        self.rounds
    }
}
