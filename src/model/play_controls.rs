//! The ways of playing that a game offers: speed modes, autoplay, a held key, bet levels and a timeout.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::Name;
use super::limits::Limits;
use super::money::Money;
use super::time::Time;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct PlayControls {
    /// The modes beside `normal`, each with the limits that differ in it.
    #[schemars(with = "SpeedsSchema")]
    pub speeds: BTreeMap<Speed, SpeedLimits>,
    pub autoplay: bool,
    /// Whether autoplay stops after a round with a bonus, free spins or a jackpot, whatever the player has set.
    pub autoplay_stops_on_feature: bool,
    /// Whether holding the space bar goes on betting.
    pub hold_to_spin: bool,
    /// The bets that the server takes.
    pub bet_levels: Vec<Money>,
    /// How long the client waits for the answer to a wager.
    pub timeout_ms: Option<Time>,
}

#[derive(JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Speeds")]
#[expect(dead_code, reason = "it is only described")]
struct SpeedsSchema {
    quick: Option<SpeedLimits>,
    turbo: Option<SpeedLimits>,
    super_turbo: Option<SpeedLimits>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Speed {
    #[default]
    Normal,
    Quick,
    Turbo,
    SuperTurbo,
}

/// One that is left out is the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SpeedLimits {
    pub readable_ms: Option<Time>,
    pub anticipation_max_ms: Option<Time>,
    pub skip_within_ms: Option<Time>,
}

impl SpeedLimits {
    pub fn over(self, usual: &Limits) -> Limits {
        Limits {
            readable_ms: self.readable_ms.unwrap_or(usual.readable_ms),
            anticipation_max_ms: self.anticipation_max_ms.unwrap_or(usual.anticipation_max_ms),
            skip_within_ms: self.skip_within_ms.unwrap_or(usual.skip_within_ms),
            ..usual.clone()
        }
    }
}

impl Limits {
    /// Those of a round that has been in two speed modes.
    pub fn or_laxer(&self, other: &Self) -> Self {
        Self {
            readable_ms: self.readable_ms.min(other.readable_ms),
            anticipation_max_ms: self.anticipation_max_ms.max(other.anticipation_max_ms),
            skip_within_ms: self.skip_within_ms.max(other.skip_within_ms),
            ..self.clone()
        }
    }
}

/// What the player does with those controls.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantNames,
    JsonSchema,
)]
#[serde(tag = "type", rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum ControlPress {
    PressSpeed {
        mode: Speed,
    },
    PressAutoplay(AutoplayTerms),
    StopAutoplay,
    /// The space bar goes down, and stays down.
    HoldSpin,
    ReleaseSpin,
    PressBet {
        amount: Money,
    },
}

/// What the player sets as autoplay starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AutoplayTerms {
    /// With none, it has no end of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spins: Option<u16>,
    /// It stops once its stakes are this far above its wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss_limit: Option<Money>,
    /// It stops after a round that wins more than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_limit: Option<Money>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stop_on_feature: bool,
}

/// What a client says of those controls.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantNames, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum ControlAction {
    /// The mode that the game is now played in.
    SpeedShow {
        mode: Speed,
    },
    AutoplayShow {
        running: bool,
        /// The counter on screen.
        #[serde(skip_serializing_if = "Option::is_none")]
        left: Option<u16>,
    },
    BetShow {
        amount: Money,
    },
    /// What the help says that so many of a symbol pay.
    HelpAmount {
        symbol: Name,
        count: u8,
        amount: Money,
    },
    /// A sound or an animation that is kept for wins.
    Celebrate,
    /// The client no longer waits for the answer to its wager.
    GiveUp,
}

impl Speed {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for ControlPress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PressSpeed { mode } => write!(f, "Speed {}", mode.name()),
            Self::PressAutoplay(AutoplayTerms { spins: Some(spins), .. }) => {
                write!(f, "Autoplay of {}", super::words::counted(spins as usize, "spin"))
            }
            Self::PressAutoplay(_) => f.write_str("Autoplay"),
            Self::StopAutoplay => f.write_str("Stop autoplay"),
            Self::HoldSpin => f.write_str("Hold Space"),
            Self::ReleaseSpin => f.write_str("Release Space"),
            Self::PressBet { amount } => write!(f, "Bet of {amount}"),
        }
    }
}
