//! What reelcheck saw of a game from outside: on the wire, on the screen and under its own fingers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Name;
use super::amount::Amount;
use super::market::Jurisdiction;
use super::time::Time;

/// The rest of an event whose type is `observed`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "what", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Observation {
    /// The first in a trace.
    Start(ObservedTerms),
    /// The page was loaded, or loaded again.
    Load,
    /// A key or a click that may ask for a bet, now or later.
    Press,
    /// Spin went down and stays down.
    Hold,
    /// Autoplay was started. Until the next `release` or `load`, this and `hold` excuse any number of bets.
    Autoplay,
    Release,
    /// The controls that raise the bet are about to be pressed. `from` is the latest stake.
    RaiseBet {
        from: Amount,
    },
    /// After a skip, or with `byTurbo` in the quick mode, the round took `ms`. Undisturbed it takes `usualMs`.
    Length {
        ms: Time,
        usual_ms: Time,
        by_turbo: bool,
    },
    /// A try at getting past a popup. It may land on Spin, and so excuses a bet that follows at once.
    Dismissal,
    /// The page sent a bet.
    Bet,
    /// The server settled a round, or told of one that is still open.
    Round {
        stake: Amount,
        payout: Amount,
        open: bool,
    },
    /// The page asked for its round to be ended.
    End,
    /// What became of a bet, or of the request to end a round.
    Answer {
        to: AnsweredRequest,
        how: AnswerFate,
    },
    /// What the server holds.
    Wallet {
        amount: Amount,
    },
    /// Each text on screen that has a figure.
    Screen {
        texts: Vec<Name>,
    },
    /// Neither the figures nor the wire changed any more, whatever was dismissed.
    Rest,
    /// Spin was pressed this often, and no bet went out.
    NoBet {
        presses: u32,
    },
    /// The page threw.
    Error {
        message: String,
    },
    /// The picture at rest, against the undisturbed run's. Both count the pixels of a reduced picture.
    Picture {
        differing: u32,
        compared: u32,
    },
    /// The figures at rest that the undisturbed run has and this one lacks, and the other way round.
    Figures {
        missing: Vec<Amount>,
        added: Vec<Amount>,
    },
}

/// What could be observed, and how the run came about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ObservedTerms {
    /// The wallet's, where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<Name>,
    /// Whether the game's own log calls are in the trace too.
    pub has_logs: bool,
    /// Whether the studio's server answered, and not reelcheck.
    pub has_real_server: bool,
    /// Whether a person played, who may have switched autoplay on.
    pub is_played_by_hand: bool,
    /// Whether the game draws its win in a way that cannot be read.
    pub hides_win: bool,
    /// The flags that the server sent, and the bets that it offered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jurisdiction: Option<Jurisdiction>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bet_levels: Vec<Amount>,
    /// Whether each `press` is of the space bar, in a run that tests just that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tests_spacebar: bool,
    /// The game's address, its controls and the server's flags, in a tester's words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<String>,
    /// What was done, in a tester's words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum AnsweredRequest {
    Bet,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum AnswerFate {
    Delivered,
    Refused,
    /// The connection failed, or the page gave up waiting.
    Lost,
}
