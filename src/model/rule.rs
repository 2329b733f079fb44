//! What is known about a rule, apart from how it is checked.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::IntoStaticStr;

use super::{Limit, Mechanic, Rule, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Severity {
    Error,
    Warning,
}

/// Whose fault a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Party {
    Server,
    Client,
    /// The fixture does not do what it says.
    Fixture,
    /// A deck, or one of its locale files.
    Help,
}

/// Where a rule's authority comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Specification,
    /// Figures that the specification leaves open. They have defaults, which a game file can change.
    Limits(&'static [Limit]),
    /// One of our formats: the file is at fault, whatever the game did.
    Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Blocking,
    Error,
    Warning,
}

/// One row of the rule table.
pub struct About {
    pub name: &'static str,
    pub(super) level: Level,
    pub party: Party,
    pub basis: Basis,
    /// What is expected, for a ticket.
    pub must: &'static str,
    /// When it fires.
    pub what: &'static str,
    pub why: &'static str,
    pub example: &'static str,
    pub fix: &'static str,
}

impl Rule {
    pub fn name(self) -> &'static str {
        self.about().name
    }

    pub fn family(self) -> &'static str {
        self.name().split('/').next().unwrap_or_default()
    }

    pub fn mechanic(self) -> Mechanic {
        match self.family() {
            "pick" => Mechanic::Pick,
            "info" => Mechanic::Info,
            _ => Mechanic::Rounds,
        }
    }

    /// The rules that any game's receipt can break by itself.
    pub fn of_receipts() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|rule| rule.family() == "receipt")
    }

    pub fn named(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name).ok_or_else(|| {
            let nearest = words::suggestion(name, Self::ALL.iter().map(|rule| rule.name()));
            format!("there is no rule `{}`.{nearest} `reelcheck rules` lists them", words::brief(name))
        })
    }

    pub fn severity(self) -> Severity {
        if self.about().level == Level::Warning { Severity::Warning } else { Severity::Error }
    }

    pub fn fails_client(self) -> bool {
        self.about().party == Party::Client && self.severity() == Severity::Error
    }

    pub fn always_blocks(self) -> bool {
        self.about().level == Level::Blocking
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A set of rules: one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSet(u128);

const _: () = assert!(Rule::ALL.len() <= 128);

impl RuleSet {
    pub fn contains(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }

    /// Adds a rule, and says whether it was new.
    pub fn insert(&mut self, rule: Rule) -> bool {
        let is_new = !self.contains(rule);
        self.0 |= 1 << rule as u32;
        is_new
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Rule> {
        let last = (u128::BITS - self.0.leading_zeros()) as usize;
        Rule::ALL[..last].iter().copied().filter(move |&rule| self.contains(rule))
    }
}

impl FromIterator<Rule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        Self(rules.into_iter().fold(0, |bits, rule| bits | 1 << rule as u32))
    }
}
