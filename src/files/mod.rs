//! Bytes to model and back: records with their positions, lossless edits and safe saving.

pub mod batch;
pub mod blocks;
mod bonus;
mod clip;
mod deck;
pub mod disk;
mod error;
mod event;
mod excerpt;
mod fixture;
#[cfg(feature = "window")]
mod frames;
mod game;
mod json;
mod json_values;
mod kind;
pub mod mapping;
mod project;
mod quick;
mod receipt;
mod records;
mod references;
mod schema;
pub mod splice;
mod typed;
mod unpack;

pub use clip::{ClipFile, ClipFormat};
pub use deck::{DeckLocation, first_records, read_deck, read_requirements, read_strings};
pub use error::{FileError, FileProblem, NamedError, Position};
pub use event::{BadEvent, TRACE_VERSION, event_line, read_event, read_untimed};
pub use excerpt::{Excerpt, Parsed};
pub use fixture::{fixture_around, fixture_text, read_fixture, round_text, step_text};
#[cfg(feature = "window")]
pub use frames::Clip;
pub use game::{
    BUILT_IN_GAME, bonus_game, built_in_game, built_in_games, game_for, game_named, name_to_write, read_game,
};
pub use json::{Json, JsonError, field_name, pointer_segment};
pub use json_values::ValueError;
pub use kind::{FileKind, identify};
pub use project::{EMPTY_PROJECT, PROJECT_FILE, Settings, read_project};
pub use quick::{read_plain_event, read_plain_receipt};
pub use receipt::{read_ours, read_receipt, read_to_send, receipt_line, receipt_text, wire_line};
pub use records::{Chunk, Records};
pub use references::{BUILT_IN_REGISTRY, built_in_references, read_registry, read_review, review_text};
pub use schema::{SCHEMAS, schema};
