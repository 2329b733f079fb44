//! What a check or a search has exercised: faults by phase and outcome, and the rules' situations.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::{Game, Name, Rule, Situation, Situations};

/// Where in a round a fault lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr, Serialize)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Stage {
    /// The receipt has not come.
    Waiting,
    Reels,
    Anticipation,
    Miss,
    Count,
    Line,
    Jackpot,
    Total,
    Bonus,
    Failure,
    Restore,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum FaultKind {
    PressSkip,
    ClosePopup,
    PressSpin,
    Reconnect,
    StaleCompletion,
    RepeatReceipt,
    Refused,
    /// A click on a tile while the game is not waiting for one.
    DoubleClick,
    LostAnswer,
    /// A click on the info button, or in the modal.
    PressInfo,
}

/// What the server made of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Loss,
    Lines,
    /// The reveal calls for anticipation, and there is no tier.
    Miss,
    /// An index into the game's tiers.
    Tier(usize),
    Bonus,
    /// A receipt blocked, whether or not a correction followed.
    Blocked,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub outcome: Outcome,
    pub stage: Stage,
    pub fault: FaultKind,
}

/// How the runs or rounds that reached a square came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tries {
    pub passed: u64,
    pub failed: u64,
    /// The run failed, but in no way that it had not failed without this fault.
    pub masked: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Never,
    Masked,
    Passed,
    Failed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    squares: BTreeMap<Square, Tries>,
    /// How many rounds, or runs of a search, had each mix of situations.
    situations: BTreeMap<Situations, u64>,
}

impl FaultKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::PressSkip => "skip",
            Self::ClosePopup => "close",
            Self::PressSpin => "spin",
            Self::Reconnect => "reconnect",
            Self::StaleCompletion => "stale",
            Self::RepeatReceipt => "receipt",
            Self::Refused => "refused",
            Self::DoubleClick => "double",
            Self::LostAnswer => "lost",
            Self::PressInfo => "info",
        }
    }
}

impl Outcome {
    pub fn all(game: &Game) -> Vec<Self> {
        let tiers = game.jackpot.iter().flat_map(|jackpot| (0..jackpot.tiers.len()).map(Self::Tier));
        let miss = game.jackpot.as_ref().filter(|jackpot| jackpot.brink() > 0).map(|_| Self::Miss);
        let bonus = game.pick_bonus.as_ref().map(|_| Self::Bonus);
        [Self::Loss, Self::Lines]
            .into_iter()
            .chain(miss)
            .chain(tiers)
            .chain(bonus)
            .chain([Self::Blocked, Self::Refused])
            .collect()
    }

    pub fn name(self, game: &Game) -> Name {
        match self {
            Self::Loss => "loss".into(),
            Self::Lines => "lines".into(),
            Self::Miss => "miss".into(),
            Self::Tier(index) => {
                game.jackpot.as_ref().map(|jackpot| jackpot.tiers[index].name.clone()).unwrap_or_default()
            }
            Self::Bonus => "bonus".into(),
            Self::Blocked => "blocked".into(),
            Self::Refused => "refused".into(),
        }
    }
}

impl Square {
    /// Whether a round of this outcome has the stage at all, and the fault can come in it.
    fn applies(self) -> bool {
        use {Outcome as O, Stage as S};
        let has_stage = match (self.outcome, self.stage) {
            (_, S::Waiting | S::Finished) => true,
            (O::Refused, stage) => stage == S::Failure,
            (_, S::Reels | S::Restore) => true,
            (outcome, S::Bonus) => outcome == O::Bonus,
            (O::Bonus, stage) => matches!(stage, S::Line | S::Total),
            (O::Blocked, stage) => stage != S::Miss,
            (O::Tier(_), stage) => !matches!(stage, S::Miss | S::Failure),
            (O::Miss, stage) => matches!(stage, S::Anticipation | S::Miss | S::Line | S::Total),
            (O::Lines, stage) => matches!(stage, S::Line | S::Total),
            (O::Loss, _) => false,
        };
        has_stage
            && match self.fault {
                FaultKind::Refused => (self.outcome, self.stage) == (O::Refused, S::Waiting),
                FaultKind::DoubleClick | FaultKind::LostAnswer => self.stage == S::Bonus,
                // A game file does not say whether there is a modal.
                FaultKind::PressInfo => false,
                _ => true,
            }
    }
}

impl Tries {
    pub fn one(status: Status) -> Self {
        let count = |wanted| u64::from(status == wanted);
        Self { passed: count(Status::Passed), failed: count(Status::Failed), masked: count(Status::Masked) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            passed: self.passed + other.passed,
            failed: self.failed + other.failed,
            masked: self.masked + other.masked,
        }
    }

    pub fn total(self) -> u64 {
        self.passed + self.failed + self.masked
    }

    pub fn status(self) -> Status {
        match self {
            Self { failed: 1.., .. } => Status::Failed,
            Self { passed: 1.., .. } => Status::Passed,
            Self { masked: 1.., .. } => Status::Masked,
            _ => Status::Never,
        }
    }
}

impl Coverage {
    pub fn tried(&mut self, square: Square, tries: Tries) {
        let total = self.squares.entry(square).or_default();
        *total = total.plus(tries);
    }

    pub fn came_up(&mut self, situations: Situations, times: u64) {
        *self.situations.entry(situations).or_default() += times;
    }

    pub fn add(&mut self, other: &Self) {
        other.squares.iter().for_each(|(&square, &tries)| self.tried(square, tries));
        other.situations.iter().for_each(|(&situations, &times)| self.came_up(situations, times));
    }

    pub fn is_empty(&self) -> bool {
        self.situations.is_empty()
    }

    /// `None` for a square that cannot come up, and has not.
    pub fn at(&self, square: Square) -> Option<Tries> {
        self.squares.get(&square).copied().or_else(|| square.applies().then(Tries::default))
    }

    /// One square of the matrix, over some outcomes taken together.
    pub fn across(&self, outcomes: &[Outcome], stage: Stage, fault: FaultKind) -> Option<Tries> {
        outcomes.iter().filter_map(|&outcome| self.at(Square { outcome, stage, fault })).reduce(Tries::plus)
    }

    pub fn squares(&self, game: &Game) -> Vec<(Square, Tries)> {
        let of_outcome = |outcome| {
            Stage::iter().flat_map(move |stage| FaultKind::iter().map(move |fault| Square { outcome, stage, fault }))
        };
        let all = Outcome::all(game).into_iter().flat_map(of_outcome);
        all.filter_map(|square| Some((square, self.at(square)?))).collect()
    }

    /// The stages and the faults that have a square.
    pub fn axes(&self, game: &Game) -> (Vec<Stage>, Vec<FaultKind>) {
        let squares = self.squares(game);
        let stages = Stage::iter().filter(|&stage| squares.iter().any(|(square, _)| square.stage == stage));
        (
            stages.collect(),
            FaultKind::iter().filter(|&fault| squares.iter().any(|(square, _)| square.fault == fault)).collect(),
        )
    }

    /// Each rule that judges this game, its situation, and how often that came up.
    pub fn rules(&self, game: &Game) -> Vec<(Rule, Situation, u64)> {
        let times =
            |situation| self.situations.iter().filter(move |(mix, _)| mix.has(situation)).map(|(_, times)| times);
        let counted = |&rule| Situation::of(rule).map(|situation| (rule, situation, times(situation).sum()));
        Rule::ALL
            .iter()
            .filter_map(counted)
            .filter(|&(rule, _, times)| times > 0 || rule.mechanic().is_in(game))
            .collect()
    }
}
