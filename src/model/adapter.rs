//! A game's own protocol and controls, described as data.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::{EnumString, VariantNames};

use super::Name;
use super::amount::Amount;

/// How reelcheck answers, watches and works a game that knows nothing of it.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Adapter {
    /// What the page's address gets as its query, when reelcheck is the server.
    #[serde(default)]
    pub address: BTreeMap<String, String>,
    /// How many of the wire's units make one euro or dollar: 1, 100 or 1000000.
    #[serde(default = "one")]
    pub unit: f64,
    /// Whether amounts are sent as strings.
    #[serde(default)]
    pub strings: bool,
    /// The wallet's currency, such as USD.
    pub currency: Option<Name>,
    /// What places a bet. The default is the space bar.
    #[serde(default)]
    pub spin: Control,
    /// What skips, if that is not the same.
    pub skip: Option<Control>,
    /// What gets past a splash screen or a popup. With none, reelcheck tries the usual ways.
    #[serde(default, rename = "continue")]
    pub continues: Vec<Control>,
    /// What switches turbo on, and what starts autoplay: the controls to press, in order.
    #[serde(default)]
    pub turbo: Vec<Control>,
    #[serde(default)]
    pub autoplay: Vec<Control>,
    /// What raises the bet by one level.
    #[serde(default)]
    pub raise_bet: Vec<Control>,
    /// The bets that the server offers, such as 0.2 and 1. `$betLevels` stands for them.
    #[serde(default)]
    pub bet_levels: Vec<Amount>,
    /// Whether the game draws its win as pictures of digits, so that it cannot be read.
    #[serde(default)]
    pub hides_win: bool,
    /// Whether a round that wins nothing has to be ended too.
    #[serde(default)]
    pub ends_losses: bool,
    /// A mapping file for `$receipt`, from this file's folder.
    pub mapping: Option<String>,
    /// What `$round` stands for.
    pub round: Option<Value>,
    pub requests: Vec<Route>,
    /// How a bet is refused.
    pub refusal: Option<Refusal>,
}

fn one() -> f64 {
    1.0
}

/// One kind of request, and its answer.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Route {
    #[serde(rename = "is")]
    pub role: RouteRole,
    /// The end of its path. A message on a socket has none.
    pub path: Option<String>,
    /// What its body has. Plain values must match, and variables are read.
    pub request: Option<Value>,
    pub answer: Option<Value>,
    /// Further messages that a socket sends after the answer.
    #[serde(default)]
    pub then: Vec<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum RouteRole {
    /// What a socket is sent as it opens, unasked.
    Connect,
    /// Gives the wallet and any open round, when the page loads.
    Open,
    Bet,
    /// Ends the round, and pays its win.
    End,
    /// Saves where to resume.
    Progress,
    Other,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct Refusal {
    /// Over HTTP. The default is 400.
    pub status: Option<u16>,
    pub answer: Value,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Control {
    /// Space, Enter, Escape, an arrow such as ArrowUp, a letter or a digit.
    Key(String),
    /// A CSS selector, in any frame.
    Selector(String),
    /// Shares of the viewport's width and height, from 0 to 1.
    Place([f64; 2]),
}

/// What a string in a template stands for, after its `$`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, VariantNames)]
#[strum(serialize_all = "camelCase")]
pub enum Variable {
    Balance,
    BalanceBeforeWin,
    Currency,
    Bet,
    Payout,
    Multiplier,
    RoundId,
    RoundNumber,
    IsOpen,
    Mode,
    Progress,
    Events,
    Receipt,
    Round,
    BetLevels,
    Jurisdiction,
}

/// A key as a browser's events have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyStroke {
    pub key: String,
    pub code: String,
    pub key_code: u32,
}

/// A request as the page sent it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WireRequest {
    /// An HTTP method, [`Self::CONNECT`] or [`Self::SOCKET`].
    pub method: String,
    pub url: String,
    pub body: String,
}

impl WireRequest {
    /// A socket opens.
    pub const CONNECT: &str = "CONNECT";
    /// A message on a socket.
    pub const SOCKET: &str = "SOCKET";

    pub fn is_on_socket(&self) -> bool {
        self.method == Self::CONNECT || self.method == Self::SOCKET
    }

    /// With no host, no query and no slash at its end.
    pub fn path(&self) -> String {
        let path = url::Url::parse(&self.url).map_or_else(|_| self.url.clone(), |url| url.path().to_owned());
        path.trim_end_matches('/').to_owned()
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::Key("Space".to_owned())
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "the key {key}"),
            Self::Selector(selector) => write!(f, "`{selector}`"),
            Self::Place([x, y]) => write!(f, "the place [{x}, {y}]"),
        }
    }
}

impl KeyStroke {
    pub fn named(name: &str) -> Option<Self> {
        const NAMED: [(&str, u32); 6] =
            [("Enter", 13), ("Escape", 27), ("ArrowLeft", 37), ("ArrowUp", 38), ("ArrowRight", 39), ("ArrowDown", 40)];
        let stroke = |key: &str, code: &str, key_code| Self { key: key.to_owned(), code: code.to_owned(), key_code };
        let capitals = name.to_ascii_uppercase();
        match *capitals.as_bytes() {
            _ if capitals == "SPACE" || capitals == " " => Some(stroke(" ", "Space", 32)),
            [letter @ b'A'..=b'Z'] => {
                Some(stroke(&name.to_ascii_lowercase(), &format!("Key{capitals}"), letter.into()))
            }
            [digit @ b'0'..=b'9'] => Some(stroke(name, &format!("Digit{name}"), digit.into())),
            _ => {
                let (known, key_code) = NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
                Some(stroke(known, known, key_code))
            }
        }
    }
}

impl Adapter {
    pub fn route(&self, role: RouteRole) -> Option<&Route> {
        self.requests.iter().find(|route| route.role == role)
    }

    /// The default is not the dollar, which is what a game most often has written into it.
    pub fn usual_currency(&self) -> &str {
        self.currency.as_deref().unwrap_or("EUR")
    }

    /// Whether a win stays out of the wallet until the page asks for its round to be ended.
    pub fn has_open_rounds(&self) -> bool {
        self.route(RouteRole::End).is_some()
    }

    /// An amount on the wire, as a number or as a string.
    pub fn read_amount(&self, value: &Value) -> Option<Amount> {
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
        Some(Amount::of_units(number / self.unit))
    }

    pub fn write_amount(&self, amount: Amount) -> Value {
        let number = (amount.units() * self.unit * 1e6).round() / 1e6;
        match self.strings {
            true if self.unit == 1.0 => amount.to_string().into(),
            true => (number.round() as i64).to_string().into(),
            false if self.unit > 1.0 || number.fract() == 0.0 => (number.round() as i64).into(),
            false => number.into(),
        }
    }
}

impl Route {
    pub fn answers(&self) -> impl Iterator<Item = &Value> {
        self.answer.iter().chain(&self.then)
    }
}
