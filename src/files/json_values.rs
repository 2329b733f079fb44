//! Reads a JSON value as a string, a number, an amount or a cell, and says why one cannot be.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::json::{Json, Value};
use crate::model::{Cell, Game, Money, Multiple, Name, words};

/// Finishes a sentence that starts with the field's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("is {found}, not {wanted}")]
    WrongType { found: String, wanted: &'static str },
    #[error("is {0}, which is out of range")]
    OutOfRange(String),
    #[error("is {0}, and cannot be negative")]
    NegativeCount(String),
    #[error("is {0}, and money cannot be negative")]
    NegativeMoney(String),
    #[error("is {0}, above the largest amount, {max}", max = Money::MAX)]
    TooMuchMoney(String),
    #[error("is {value}, and must be 1 to {most}")]
    NotFromOneTo { value: u8, most: usize },
    #[error("is [{reel},{row}], off the {reels}×{rows} grid, whose cells count from 0")]
    OffGrid { reel: i64, row: i64, reels: u8, rows: u8 },
    #[error("has {}, where the game has {wanted}", words::counted(*.found, .noun))]
    WrongLength { found: usize, noun: &'static str, wanted: u8 },
    #[error("has {} for {}", words::counted(*.symbols, "symbol"), words::counted(*.cells, "cell"))]
    SymbolsForCells { symbols: usize, cells: usize },
    #[error("is the unknown {noun} `{name}`; {hint}")]
    UnknownName { noun: &'static str, name: String, hint: String },
    #[error("has {0} steps, and a round has 1 to {most}", most = crate::model::MOST_STEPS)]
    StepCount(usize),
    #[error("is reel {reel}, row {row}, which is not in play")]
    OffBoard { reel: i64, row: i64 },
    #[error("has an item that {0}")]
    InItem(Box<Self>),
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("can have {tabs} tabs, of 1 to {pages} pages")]
    ModalSize { tabs: usize, pages: usize },
    #[error("needs `tabs`, or a `deck` that is built in: {}", words::list(.0))]
    UnknownDeck(Vec<Name>),
}

impl Json {
    pub(super) fn lacks(&self, key: &str) -> String {
        let others = self.members().iter().map(|member| member.key.as_str()).filter(|other| *other != key);
        let near = words::meant(key, others).map(|found| format!(", though there is a `{}`", words::brief(found)));
        format!("is missing{}", near.unwrap_or_default())
    }

    #[cold]
    pub(super) fn is_not(&self, wanted: &'static str) -> ValueError {
        ValueError::WrongType { found: self.describe(), wanted }
    }

    #[inline]
    pub fn items(&self) -> Result<&[Self], ValueError> {
        match &self.value {
            Value::Array(items) => Ok(items),
            _ => Err(self.is_not("a list")),
        }
    }

    #[inline]
    pub fn string(&self) -> Result<Name, ValueError> {
        match &self.value {
            Value::String(text) => Ok(text.clone()),
            _ => Err(self.is_not("a string")),
        }
    }

    pub fn boolean(&self) -> Result<bool, ValueError> {
        match self.value {
            Value::Bool(value) => Ok(value),
            _ => Err(self.is_not("true or false")),
        }
    }

    /// The number, exactly if it has up to 28 digits.
    pub fn number(&self) -> Result<Decimal, ValueError> {
        let Value::Number(text) = &self.value else { return Err(self.is_not("a number")) };
        if let Ok(whole) = text.parse::<u64>() {
            return Ok(whole.into());
        }
        let number = if text.contains(['e', 'E']) { Decimal::from_scientific(text) } else { text.parse() };
        number.map_err(|_| ValueError::OutOfRange(self.describe()))
    }

    /// `100`, `100.0` and `1e2` are the same whole number.
    pub(super) fn integer(&self) -> Result<i64, ValueError> {
        if let Value::Number(text) = &self.value
            && let Ok(plain) = text.parse()
        {
            return Ok(plain);
        }
        let number = self.number()?;
        if !number.is_integer() {
            return Err(self.is_not("a whole number"));
        }
        number.to_i64().ok_or_else(|| ValueError::OutOfRange(self.describe()))
    }

    pub fn count(&self) -> Result<usize, ValueError> {
        usize::try_from(self.integer()?).map_err(|_| ValueError::NegativeCount(self.describe()))
    }

    pub fn money(&self) -> Result<Money, ValueError> {
        let integer = self.integer();
        if integer.is_err() && self.number().is_ok_and(|number| !number.is_integer()) {
            return Err(self.is_not("a whole number of minor units, such as cents"));
        }
        match u64::try_from(integer?).map(Money) {
            Ok(money) if money <= Money::MAX => Ok(money),
            Ok(_) => Err(ValueError::TooMuchMoney(self.describe())),
            Err(_) => Err(ValueError::NegativeMoney(self.describe())),
        }
    }

    pub fn multiple(&self) -> Result<Multiple, ValueError> {
        Multiple::new(self.number()?).ok_or_else(|| self.is_not("a multiplier above 0"))
    }

    pub fn spins(&self) -> Result<u16, ValueError> {
        self.count()?.try_into().map_err(|_| ValueError::OutOfRange(self.describe()))
    }

    pub fn cell(&self, game: &Game) -> Result<Cell, ValueError> {
        let (reel, row) = match self.items() {
            Ok([reel, row]) => reel.integer().ok().zip(row.integer().ok()),
            _ => None,
        }
        .ok_or_else(|| self.is_not("a `[reel, row]` of two whole numbers"))?;
        let within = |index: i64, size: u8| u8::try_from(index).ok().filter(|&index| index < size);
        let cell = within(reel, game.reels).and_then(|reel| Some(Cell::new(reel, within(row, game.height(reel))?)));
        cell.ok_or(ValueError::OffGrid { reel, row, reels: game.reels, rows: game.rows })
    }
}
