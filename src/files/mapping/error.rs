//! Why a mapping that can be read cannot be used.

use rust_decimal::Decimal;

use crate::model::Name;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MappingError {
    #[error(
        "`{section}` has the key `{name}`. Its keys are the game's names, which are {known}, and its values are yours"
    )]
    UnknownName { section: &'static str, name: String, known: String },
    /// With what the first field ran into.
    #[error("the mapping finds none of its fields here. {}", .0.trim_end_matches('.'))]
    NoFieldFound(String),
    #[error(
        "the game file has version 2, so its receipts are lists of steps, and the mapping does not say where `steps` is. A game with one grid to a round has version 1, whatever its mapping's version"
    )]
    NoSteps,
    #[error("the mapping cannot answer in your format, since it does not say where `{0}` goes")]
    FieldWithoutPlace(&'static str),
    #[error("the mapping cannot answer in your format, since `{0}` is an item of a list")]
    FieldInList(Name),
    #[error("the mapping cannot answer in your format, since `{0}` and `{1}` are in the same place")]
    FieldsInOnePlace(Name, Name),
    #[error("the mapping cannot answer in your format, since a minor unit is no exact decimal where 1 is {0}")]
    InexactUnit(Decimal),
}
