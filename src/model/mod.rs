//! Plain data that every other layer shares. Nothing here reads a file or judges anything.

mod bonus;
mod bug;
mod cell;
mod client;
mod coverage;
mod deck;
mod event;
mod finding;
mod fixture;
mod game;
mod info;
mod mapping;
mod money;
mod outcome;
mod phase;
mod pick;
mod receipt;
mod reference;
mod rule;
mod rule_row;
mod run;
mod schema;
mod situation;
mod time;
mod waiver;
pub mod words;

pub use bonus::{Board, BoardKind, BonusTerms, Effect, MOST_TILES, PickBonus, Prize, Start, Trigger};
pub use bug::{Bug, Mechanic};
pub use cell::{Cell, CellSet};
pub use client::{Client, ClientFailure, Message, Reply};
pub use coverage::{Coverage, FaultKind, Period, Square, Status, Tries};
pub use deck::{
    Art, Card, Deck, DeckLayout, Declared, HandRank, Item, Layout, Locale, Need, Page, PageBlock, Picture,
    PlacedPicture, Requirements, Strings, Style, TextLine, Topic, page_name,
};
pub use event::{Action, Event, Input, Screenshot, Timed};
pub use finding::{Finding, Place};
pub use fixture::{Anchor, Completion, Fixture, FixtureRound, Press, ScriptStep, Verb};
pub use game::{Game, Limit, Limits, Line, Optional, Symbol, Tier, Volume};
pub use info::{Click, InfoAction, InfoModal, InfoView, TabSize};
pub use mapping::{CellForm, CellShape, GridForm, Mapping, WireFormat};
pub use money::{Money, Multiple};
pub use outcome::Outcome;
pub use phase::{Phase, PhaseKey, PhaseKind, PhaseLength};
pub use pick::{
    BoardShown, Bonus, BonusAction, BonusContext, BonusPlan, BonusState, Journal, Keys, Opened, Pixels, Resolution,
    TileShown, Triggers,
};
pub use receipt::{Award, Defect, Grid, LineWin, NO_TIER, RawJackpot, RawLineWin, RawReceipt, Receipt, RoundStep};
pub use reference::{Attachment, Reference, Review, ReviewAction};
pub use rule::{Family, Rule, RuleSet, UnknownRule};
pub(crate) use rule_row::rule_rows;
pub use rule_row::{Basis, Level, Observable, Party, RuleRow, Severity, Spared};
pub use run::{EventSource, MOST_REQUESTS, MOST_WORK, RunEnding, Served, Stall};
pub use situation::{Situation, Situations, situations_where};
pub use time::Time;
pub use waiver::Waiver;

/// A short identifier: a symbol, a tier, a round id.
pub type Name = smol_str::SmolStr;
