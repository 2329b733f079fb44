//! All that is known about a rule. Each file of checks starts with the rows of its rules.

use serde::Serialize;
use strum::IntoStaticStr;

use super::limits::Limit;
use super::{Rule, Situation};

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
    /// What any slot game owes its player.
    EveryGame,
    /// Times that differ from game to game. They have defaults, which a game file can change.
    Limits(&'static [Limit]),
    /// One of two styles that are both right, unless the game file has this key in `requiredStyles`.
    Style(&'static str),
    /// A clause of the market that the game is judged under.
    Market,
    /// One of our formats: the file is at fault, whatever the game did.
    Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// An error that keeps a receipt from being presented.
    Blocking,
    Error,
    Warning,
}

/// A part of the screen that a trace may report. Every trace has the requests, the answers and the presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Observable {
    Cells,
    Phases,
    SpinButton,
    Balance,
    BonusScreen,
    Modal,
    Steps,
    Counters,
}

/// When a round's events are not held to a rule, so that one fault gives few findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    /// From a blocking receipt until its correction.
    InFailedRound,
    /// After a reconnect.
    InRestore,
    /// Once this rule has fired.
    After(Rule),
}

pub struct RuleRow {
    pub rule: Rule,
    pub level: Level,
    pub party: Party,
    pub basis: Basis,
    /// What has to happen before it can fire. The rules on traces, fixtures, decks and the protocol judge no game,
    /// and have none.
    pub situation: Option<Situation>,
    pub observes: &'static [Observable],
    pub spared: &'static [Spared],
    /// What is expected, for a ticket.
    pub must: &'static str,
    /// When it fires.
    pub what: &'static str,
    pub why: &'static str,
    pub example: &'static str,
    pub fix: &'static str,
}

/// Declares `ROWS`. No column can be left out.
macro_rules! rule_rows {
    ($($rule:ident: $level:ident, $party:ident, $basis:expr,
        situation $situation:expr, observes $observes:tt, spared $spared:tt,
        must $must:literal what $what:literal why $why:literal example $example:literal fix $fix:literal)*) => {
        pub const ROWS: &[$crate::model::RuleRow] = {
            #[allow(unused_imports, reason = "no file's rows use them all")]
            use $crate::model::{Basis::*, Level, Limit, Observable::*, Party, Rule, RuleRow, Situation::*, Spared::*};
            &[$(RuleRow {
                rule: Rule::$rule, level: Level::$level, party: Party::$party, basis: $basis,
                situation: $situation, observes: &$observes, spared: &$spared,
                must: $must, what: $what, why: $why, example: $example, fix: $fix,
            }),*]
        };
    };
}
pub(crate) use rule_rows;
