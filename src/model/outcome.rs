//! What the server made of a round.

use strum::IntoEnumIterator;

use super::step_kind::StepKind;
use super::{Game, Name};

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
    /// The first step of a round that has several.
    Feature,
    /// A later step of such a round. Only coverage tells the steps apart.
    Step(StepKind),
    /// A receipt blocked, whether or not a correction followed.
    Blocked,
    Refused,
}

impl Outcome {
    pub fn all(game: &Game) -> Vec<Self> {
        let tiers = game.jackpot.iter().flat_map(|jackpot| (0..jackpot.tiers.len()).map(Self::Tier));
        let miss = game.has_anticipation().then_some(Self::Miss);
        let bonus = game.pick_bonus.as_ref().map(|_| Self::Bonus);
        let presented = [Self::Loss, Self::Lines].into_iter().chain(miss).chain(tiers).chain(bonus);
        let steps: Vec<Self> = StepKind::iter().filter(|&kind| game.has_step(kind)).map(Self::Step).collect();
        let presented = presented.chain((!steps.is_empty()).then_some(Self::Feature)).chain(steps);
        presented.chain([Self::Blocked, Self::Refused]).collect()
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
            Self::Feature => "feature".into(),
            Self::Step(kind) => kind.name().into(),
            Self::Blocked => "blocked".into(),
            Self::Refused => "refused".into(),
        }
    }
}
