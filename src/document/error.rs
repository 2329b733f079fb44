//! Why an edit cannot be made.

use crate::files::FileError;
use crate::model::Rule;
use crate::runner::PressError;

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Press(#[from] PressError),
    #[error("the JSON does not parse; mend it or undo first")]
    Unparsed,
    #[error("there is no `{0}` to change")]
    NoValueAt(String),
    #[error("this record stands inside a JSON string; extract its round to edit it")]
    InString,
    #[error("the grid and the bet must be valid first")]
    InvalidGridOrBet,
    #[error("no receipt of this game can break `{0}`")]
    Unbreakable(Rule),
    #[error("there is no receipt here")]
    NoReceipt,
    #[error("only a fixture has a script")]
    NoScript,
    #[error("another symbol has that name")]
    TakenName,
    #[error("there is no such step")]
    NoStep,
    #[error("there is no such round")]
    NoRound,
    #[error("a round needs at least one step")]
    OnlyStep,
    #[error("these grids lead to a round that does not end")]
    EndlessRound,
    #[error("a fixture is small already; remove rounds from it instead")]
    AlreadySmall,
    #[error("this round's findings depend on more of the trace than a few rounds")]
    NotExtractable,
}
