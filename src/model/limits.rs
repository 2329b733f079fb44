//! The limits of time and loudness that a game file can change.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::time::Time;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Limits {
    pub readable_ms: Time,
    pub skip_within_ms: Time,
    pub lock_within_ms: Time,
    pub anticipation_max_ms: Time,
    pub stall_ms: Time,
    pub total_max_ms: Time,
    pub major_ms: Time,
    pub major_volume: Volume,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            readable_ms: Time::ms(400),
            skip_within_ms: Time::ms(250),
            lock_within_ms: Time::ms(100),
            anticipation_max_ms: Time::ms(5_000),
            stall_ms: Time::ms(10_000),
            total_max_ms: Time::ms(60_000),
            major_ms: Time::ms(2_500),
            major_volume: 0.8.into(),
        }
    }
}

/// The name of one of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum Limit {
    #[strum(serialize = "readableMs")]
    Readable,
    #[strum(serialize = "skipWithinMs")]
    SkipWithin,
    #[strum(serialize = "lockWithinMs")]
    LockWithin,
    #[strum(serialize = "anticipationMaxMs")]
    AnticipationMax,
    #[strum(serialize = "stallMs")]
    Stall,
    #[strum(serialize = "totalMaxMs")]
    TotalMax,
    #[strum(serialize = "majorMs")]
    Major,
    #[strum(serialize = "majorVolume")]
    MajorVolume,
}

impl Limits {
    /// A limit's name and value: "`readableMs` = 400 ms".
    pub fn describe(&self, limit: Limit) -> String {
        let value = match limit {
            Limit::Readable => self.readable_ms.length(),
            Limit::SkipWithin => self.skip_within_ms.length(),
            Limit::LockWithin => self.lock_within_ms.length(),
            Limit::AnticipationMax => self.anticipation_max_ms.length(),
            Limit::Stall => self.stall_ms.length(),
            Limit::TotalMax => self.total_max_ms.length(),
            Limit::Major => self.major_ms.length(),
            Limit::MajorVolume => f64::from(self.major_volume).to_string(),
        };
        format!("`{}` = {value}", <&str>::from(limit))
    }
}

/// Loudness, where 1 is full, in billionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Volume(i64);

impl From<f64> for Volume {
    fn from(volume: f64) -> Self {
        Self((volume * 1e9).round() as i64)
    }
}

impl From<Volume> for f64 {
    fn from(volume: Volume) -> Self {
        volume.0 as f64 / 1e9
    }
}
