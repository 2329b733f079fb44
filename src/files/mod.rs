//! Bytes to model and back: records with their positions, lossless edits and safe saving.

pub mod disk;
mod error;
mod event;
mod excerpt;
mod fixture;
mod game;
mod json;
mod kind;
mod project;
mod receipt;
mod records;
mod schema;
pub mod splice;
mod typed;

pub use error::{FileError, Position};
pub use event::{BadEvent, TRACE_VERSION, event_line, read_event, read_untimed};
pub use excerpt::{Excerpt, Parsed};
pub use fixture::{fixture_around, fixture_text, read_fixture, round_text, step_text};
pub use game::{built_in_game, read_game};
pub use json::{Json, field_name};
pub use kind::{Kind, identify};
pub use project::{EMPTY_PROJECT, PROJECT_FILE, read_project};
pub use receipt::{read_receipt, read_to_send, receipt_line, receipt_text};
pub use records::{Chunk, Records};
pub use schema::{SCHEMAS, schema};
