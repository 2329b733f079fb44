//! Plain data that every other layer shares. Nothing here reads a file or judges anything.

mod adapter;
mod amount;
mod bonus_config;
mod bonus_messages;
mod bug;
mod cell;
mod client_interface;
mod coverage;
mod currency;
mod event;
mod finding;
mod fixture;
mod game;
mod grid;
mod limits;
mod mapping;
mod market;
mod mechanic;
mod modal;
mod money;
mod name;
mod observation;
mod outcome;
mod outside_fault;
mod phase;
mod play_controls;
mod raw_step;
mod receipt;
mod reference;
mod round_step;
mod rule;
mod rule_row;
mod rule_situation;
mod run;
mod schema;
mod step_kind;
mod step_messages;
mod step_rules;
mod time;
mod waiver;
pub mod words;

pub use self::adapter::{Adapter, Control, KeyStroke, Route, RouteRole, Variable, WireRequest};
pub use self::amount::Amount;
pub use self::bonus_config::{
    Board, BoardKind, BonusTerms, Effect, MOST_TILES, Package, PickBonus, Prize, Start, Trigger,
};
pub use self::bonus_messages::{
    BoardShown, Bonus, BonusAction, BonusContext, BonusPlan, BonusState, Journal, Keys, Opened, Resolution, TileShown,
    Triggers,
};
pub use self::bug::Bug;
pub use self::cell::{Cell, CellSet};
pub use self::client_interface::{Client, ClientFailure, Message, Reply};
pub use self::coverage::{Coverage, FaultKind, Period, Square, Status, Tries};
pub use self::currency::decimals_of;
pub use self::event::{Action, Event, Input, Screenshot, Timed};
pub use self::finding::{Finding, Place};
pub use self::fixture::{Anchor, Completion, Fixture, FixtureRound, Press, ScriptStep, Verb};
pub use self::game::{ArtFile, Declared, Game, Line, NO_TIER, Symbol, Tier};
pub use self::grid::Grid;
pub use self::limits::{Limit, Limits, Volume};
pub use self::mapping::{BookHabit, BookStyle, CellForm, CellShape, GridForm, Mapping, Optional, WireFormat};
pub use self::market::{Jurisdiction, Market};
pub use self::mechanic::Mechanic;
pub use self::modal::{Click, InfoAction, InfoModal, InfoView, TabSize, page_name};
pub use self::money::{Money, Multiple};
pub use self::name::{Name, is_same_name, is_same_text};
pub use self::observation::{AnswerFate, AnsweredRequest, Observation, ObservedTerms};
pub use self::outcome::Outcome;
pub use self::outside_fault::OutsideFault;
pub use self::phase::{Phase, PhaseCause, PhaseKey, PhaseKind, PhaseLength};
pub use self::play_controls::{AutoplayTerms, ControlAction, ControlPress, PlayControls, Speed};
pub use self::raw_step::{CellValue, MOST_STEPS, RawStep, RawSteps, RawWin};
pub use self::receipt::{Defect, RawJackpot, RawLineWin, RawReceipt, Receipt};
pub use self::reference::{Attachment, FrameMark, Reference, Remark, Review, ReviewAction};
pub use self::round_step::{Award, RoundStep, StepFigures, StepTease, Win};
pub use self::rule::{Family, Rule, RuleSet, UnknownRule};
pub(crate) use self::rule_row::rule_rows;
pub use self::rule_row::{Basis, Level, Observable, Party, RuleRow, Severity, Spared};
pub use self::rule_situation::{Situation, Situations, situations_where};
pub use self::run::{EventSource, MOST_REQUESTS, MOST_WORK, RunEnding, Served, Stall};
pub use self::step_kind::StepKind;
pub use self::step_messages::{Counters, StepAction};
pub use self::step_rules::{
    BetMode, CellGrowth, Feature, FreeSpins, Multipliers, Respins, RestorePoint, RestoredPart, SkipReach, Stated,
    StepRules, SymbolMultipliers, Tease, WinLevel, WinsBy,
};
pub use self::time::Time;
pub use self::waiver::{RuleLevel, Waiver};
