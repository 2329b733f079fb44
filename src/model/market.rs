//! What a market demands of a game, and the flags in which Stake Engine's server says the same.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Name;
use super::money::Money;
use super::play_controls::Speed;
use super::rule::Rule;
use super::time::Time;

/// A market's profile. What it leaves out is allowed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Market {
    pub id: Name,
    pub name: Name,
    /// Whether the `jurisdiction` flags that the server sends take the place of the demands below. reelcheck's own server
    /// sends the flags that match these.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows_server: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_autoplay: Option<Clause>,
    /// Each bet needs a press of its own, made after the last round was over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fresh_press: Option<Clause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_spacebar: Option<Clause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_round: Option<LeastRound>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_average_round: Option<LeastAverage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_turbo: Option<SpeedBan>,
    /// A skip must not stop the reels of a paid spin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_slam_stop: Option<Clause>,
    /// A return at or below the stake must not be celebrated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_false_wins: Option<Clause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_purchase: Option<Clause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_stake: Option<MostStake>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Clause {
    /// What a finding cites.
    pub clause: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct LeastRound {
    pub ms: Time,
    pub clause: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct LeastAverage {
    pub ms: Time,
    /// The average of a trace with fewer rounds is not judged.
    pub rounds: u16,
    pub clause: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct SpeedBan {
    /// With none, every mode but `normal`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<Speed>,
    pub clause: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct MostStake {
    /// In minor units.
    pub amount: Money,
    pub currency: Name,
    pub clause: Name,
}

/// The flags of Stake Engine's `config.jurisdiction` that bear on how a round is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Jurisdiction {
    pub disabled_turbo: bool,
    pub disabled_super_turbo: bool,
    pub disabled_autoplay: bool,
    pub disabled_slamstop: bool,
    pub disabled_spacebar: bool,
    pub disabled_buy_feature: bool,
    pub minimum_round_duration: Time,
}

impl Jurisdiction {
    /// Each flag that demands something, as Stake Engine names it.
    pub fn in_force(&self) -> Vec<String> {
        let switches = [
            ("disabledTurbo", self.disabled_turbo),
            ("disabledSuperTurbo", self.disabled_super_turbo),
            ("disabledAutoplay", self.disabled_autoplay),
            ("disabledSlamstop", self.disabled_slamstop),
            ("disabledSpacebar", self.disabled_spacebar),
            ("disabledBuyFeature", self.disabled_buy_feature),
        ];
        let mut flags: Vec<String> =
            switches.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| name.to_string()).collect();
        if self.minimum_round_duration > Time::ZERO {
            flags.push(format!("a minimumRoundDuration of {}", self.minimum_round_duration.length()));
        }
        flags
    }
}

impl Market {
    /// The clause that a rule enforces here. With none, the rule does not apply.
    pub fn clause_of(&self, rule: Rule) -> Option<&Name> {
        let plain = match rule {
            Rule::MarketAutoplay => &self.no_autoplay,
            Rule::NoFreshPress => &self.fresh_press,
            Rule::MarketSpacebar => &self.no_spacebar,
            Rule::SlamStop => &self.no_slam_stop,
            Rule::FalseWin => &self.no_false_wins,
            Rule::MarketPurchase | Rule::PurchaseTaken => &self.no_purchase,
            Rule::ShortRound => return Some(&self.least_round.as_ref()?.clause),
            Rule::ShortAverage => return Some(&self.least_average_round.as_ref()?.clause),
            Rule::MarketTurbo => return Some(&self.no_turbo.as_ref()?.clause),
            Rule::StakeSent | Rule::StakeTaken => return Some(&self.most_stake.as_ref()?.clause),
            _ => return None,
        };
        Some(&plain.as_ref()?.clause)
    }

    pub fn forbids_speed(&self, mode: Speed) -> bool {
        let is_named = |ban: &SpeedBan| ban.modes.is_empty() || ban.modes.contains(&mode);
        mode != Speed::Normal && self.no_turbo.as_ref().is_some_and(is_named)
    }

    /// The highest stake, unless it is known to be in another currency.
    pub fn stake_limit(&self, currency: Option<&str>) -> Option<&MostStake> {
        self.most_stake
            .as_ref()
            .filter(|most| currency.is_none_or(|currency| most.currency.eq_ignore_ascii_case(currency)))
    }

    pub fn flags(&self) -> Jurisdiction {
        Jurisdiction {
            disabled_turbo: self.forbids_speed(Speed::Turbo),
            disabled_super_turbo: self.forbids_speed(Speed::SuperTurbo),
            disabled_autoplay: self.no_autoplay.is_some(),
            disabled_slamstop: self.no_slam_stop.is_some(),
            disabled_spacebar: self.no_spacebar.is_some(),
            disabled_buy_feature: self.no_purchase.is_some(),
            minimum_round_duration: self.least_time(),
        }
    }

    /// A game whose every round lasts this long keeps to both limits of time.
    pub fn least_time(&self) -> Time {
        let (each, average) = (self.least_round.as_ref(), self.least_average_round.as_ref());
        each.map(|least| least.ms).max(average.map(|least| least.ms)).unwrap_or_default()
    }

    /// This market with a server's flags in the place of its own demands. Those that no flag speaks of stay.
    pub fn under(&self, flags: Jurisdiction) -> Self {
        let clause = |is_set: bool, flag: &str| is_set.then(|| Clause { clause: flag.into() });
        let no_turbo = match (flags.disabled_turbo, flags.disabled_super_turbo) {
            (true, _) => Some(SpeedBan { modes: Vec::new(), clause: "disabledTurbo".into() }),
            (false, true) => Some(SpeedBan { modes: vec![Speed::SuperTurbo], clause: "disabledSuperTurbo".into() }),
            (false, false) => None,
        };
        let ms = flags.minimum_round_duration;
        Self {
            no_turbo,
            no_autoplay: clause(flags.disabled_autoplay, "disabledAutoplay"),
            no_slam_stop: clause(flags.disabled_slamstop, "disabledSlamstop"),
            no_spacebar: clause(flags.disabled_spacebar, "disabledSpacebar"),
            no_purchase: clause(flags.disabled_buy_feature, "disabledBuyFeature"),
            least_round: (ms > Time::ZERO).then(|| LeastRound { ms, clause: "minimumRoundDuration".into() }),
            ..self.clone()
        }
    }
}
