//! How a studio's own wire format stands for a receipt.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Multiple, Name};

/// The form that a game's receipts have in files and on the wire, where it is not ours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum WireFormat {
    Mapped(Box<Mapping>),
    /// Stake Engine's books. A whole game can be of a kind that is not judged.
    Books {
        unsupported: Option<&'static str>,
    },
}

/// Turns a studio's JSON into a receipt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Mapping {
    /// For each field of a receipt, such as `payout` or `lineWins.award`, where theirs is, such as `result.win`.
    pub fields: BTreeMap<Name, String>,
    /// Fields that their receipts do not carry, and that are not to be asked for.
    pub omits: Vec<Optional>,
    pub money: MoneyForm,
    pub grid: GridForm,
    pub cells: CellForm,
    /// For each symbol of the game, what they call it: a string, a number, or a list of several.
    pub symbols: BTreeMap<Name, Value>,
    /// The same for tiers. A null goes in a list, as `[null]`.
    pub tiers: BTreeMap<Name, Value>,
    /// What is added to their number of a line to give its id.
    pub line_offset: i32,
    /// Fields of theirs that the mock server is to send unchanged with every receipt.
    pub template: Option<Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct MoneyForm {
    /// How many minor units their 1 is: 100 for euros as decimals, 0.0001 for millionths of a euro.
    pub unit: Option<Multiple>,
    /// Whether amounts are strings.
    pub strings: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct GridForm {
    /// Whether it goes row by row, and not reel by reel.
    pub rows_first: bool,
    /// Whether it is one list.
    pub flat: bool,
    /// Rows above and below those that are in play.
    pub padding: [u8; 2],
    /// Where the symbol is, if each place in the grid is an object.
    pub symbol: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct CellForm {
    pub form: CellShape,
    /// What they count from.
    pub base: u8,
    /// The keys of a cell that is an object, if they are not `reel` and `row`.
    pub reel: Option<Name>,
    pub row: Option<Name>,
    /// Whether their rows count the padding.
    pub padded: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum CellShape {
    #[default]
    ReelRow,
    RowReel,
    Object,
    /// One number, which counts in the order of the grid.
    Index,
}

impl Mapping {
    /// Those under `lineWins` are found in each of their wins, and the others in the whole response.
    pub const FIELDS: [&str; 21] = [
        "roundId",
        "currency",
        "bet",
        "reels",
        "reveal",
        "jackpot.count",
        "jackpot.cells",
        "jackpot.tier",
        "jackpot.award",
        "lineWins",
        "lineWins.lineId",
        "lineWins.symbol",
        "lineWins.cells",
        "lineWins.award",
        "payout",
        "balance",
        "price",
        "meter",
        "bonus",
        "teaser",
        "nudges",
    ];
}

impl CellForm {
    pub fn keys(&self) -> [&str; 2] {
        [self.reel.as_deref().unwrap_or("reel"), self.row.as_deref().unwrap_or("row")]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Optional {
    Reveal,
    Balance,
}
