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
    /// Stake Engine's books in a version 2 game.
    SteppedBooks(BookStyle),
    /// The same in a version 1 game. A whole game can be of a kind that is not judged.
    Books {
        unsupported: Option<&'static str>,
    },
}

/// What one file of books has in common, beyond its game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BookStyle {
    /// The bet mode that they were made for. A round from the server names its own.
    pub mode: Option<Name>,
    /// What `updateFreeSpin` gives for the first spin. With none, each book's own first is taken.
    pub counts_from: Option<u16>,
    /// The modes whose free spins start on scatters, even if they were bought.
    pub modes_on_scatters: Vec<Name>,
    /// Those that the studio does not keep to.
    pub dropped_habits: enumset::EnumSet<BookHabit>,
}

/// Something that the maths SDK does in every book, and that a studio can change.
#[derive(Debug, Hash, enumset::EnumSetType)]
pub enum BookHabit {
    SetsWin,
    SetsTotal,
    UpdatesTumbleWin,
    CountsSpins,
    EndsFreeSpins,
    AnnouncesCap,
    UsualWinLevels,
    UsualMeta,
    UsualAnticipation,
    AnnouncesHeldSymbols,
}

impl BookHabit {
    /// What is not judged without it.
    pub fn words(self) -> &'static str {
        match self {
            Self::SetsWin => "when `setWin` comes",
            Self::SetsTotal => "when `setTotalWin` comes",
            Self::UpdatesTumbleWin => "when `updateTumbleWin` comes",
            Self::CountsSpins => "when `updateFreeSpin` comes",
            Self::EndsFreeSpins => "when `freeSpinEnd` comes",
            Self::AnnouncesCap => "when `wincap` comes",
            Self::UsualWinLevels => "`winLevel`",
            Self::UsualMeta => "each win's `meta`",
            Self::UsualAnticipation => "the figures of `anticipation`",
            Self::AnnouncesHeldSymbols => "the lists of held symbols",
        }
    }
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
    /// The same for the types of step, such as `freeSpin`. Needs version 2.
    #[serde(skip)]
    pub step_types: BTreeMap<Name, Value>,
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
    /// A win's cells are one list with a row for each reel, and null or -1 where it has none. Needs version 2.
    RowPerReel,
}

impl Mapping {
    /// What a version 2 mapping can have besides. Those under `steps` are found in each of their steps, and so on down.
    pub const STEP_FIELDS: [&str; 28] = [
        "mode",
        "cost",
        "firstStep",
        "more",
        "steps",
        "steps.type",
        "steps.reels",
        "steps.reveal",
        "steps.tease",
        "steps.removed",
        "steps.held",
        "steps.values",
        "steps.values.cell",
        "steps.values.multiplier",
        "steps.values.prize",
        "steps.multiplier",
        "steps.wins",
        "steps.wins.lineId",
        "steps.wins.symbol",
        "steps.wins.cells",
        "steps.wins.award",
        "steps.spinMultiplier",
        "steps.spinsAwarded",
        "steps.spinsLeft",
        "steps.total",
        "steps.featureWin",
        "steps.winLevel",
        "steps.cellMultipliers",
    ];

    /// In version 2, how many cells of a win's line won, where it lists the whole line or no cells.
    pub const COUNT_FIELDS: [&str; 2] = ["lineWins.count", "steps.wins.count"];

    /// Whether the wins in this list have a line and a count in place of their cells.
    pub fn has_counts_for_cells(&self, list: &str) -> bool {
        let has = |key: &str| self.fields.contains_key(format!("{list}.{key}").as_str());
        has("count") && has("lineId") && !has("cells")
    }

    /// The fields of each item of a list, such as `lineWins`, or with "" those of the whole receipt.
    pub fn fields_in(list: &str, has_steps: bool) -> Vec<&'static str> {
        let of_one_grid = |field: &&str| ["reels", "reveal"].contains(field) || field.starts_with("lineWins");
        let of_version_1 = Self::FIELDS.into_iter().filter(|field| !has_steps || !of_one_grid(field));
        let all = of_version_1.chain(Self::STEP_FIELDS.into_iter().filter(|_| has_steps));
        all.filter(|field| Self::list_of(field) == list).collect()
    }

    /// The list in whose items a field is found, or "".
    pub fn list_of(field: &str) -> &str {
        field.rsplit_once('.').map_or("", |(holder, _)| if holder == "jackpot" { "" } else { holder })
    }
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
