//! Bytes to model and back: records with their positions, lossless edits and safe saving.

pub mod adapter;
mod built_in_fixtures;
mod clip;
mod defect_places;
pub mod disk;
mod error;
mod event;
mod event_fields;
mod excerpt;
mod fixture;
mod folder;
#[cfg(feature = "window")]
mod frames;
mod game;
mod info_modal;
mod json;
mod json_parse;
mod json_values;
mod kind;
mod load_game;
pub mod mapping;
mod market;
pub mod parallel_decode;
mod project;
mod quick;
mod receipt;
pub mod record_batch;
mod records;
mod references;
pub mod splice;
pub mod stake;
mod step_reader;
pub mod symbol_art;
mod time_unit;
mod unpack;
mod unwrap;
mod validate_bonus;
mod validate_controls;
mod validate_steps;
mod value_reader;
mod versioned;

pub use self::built_in_fixtures::built_in_fixtures;
pub use self::clip::{ClipFile, ClipFormat};
pub use self::error::{FileError, FileProblem, NamedError, Position};
pub use self::event::{BadEvent, ReadEvent, TRACE_VERSION, event_line, read_untimed};
pub use self::event_fields::FieldSlip;
pub use self::excerpt::{Excerpt, Parsed};
pub use self::fixture::{FixtureFile, fixture_around, fixture_text, read_fixture, round_text, step_text};
pub use self::folder::{
    EXTENSIONS, FileName, LOG_EXTENSIONS, PACKED, entries_in, files_in, is_json, is_looked_at, is_of_interest, resolved,
};
#[cfg(feature = "window")]
pub use self::frames::{Clip, Sound};
pub use self::game::{
    bonus_game, built_in_game, built_in_game_text, built_in_games, game_for, game_named, game_with_controls,
    game_with_step, is_built_in, name_to_write, read_game,
};
pub use self::info_modal::{BUILT_IN_DECKS, MOST_PAGES, MOST_TABS};
pub use self::json::{Json, Member, field_name, pointer_segment};
pub use self::json_parse::JsonError;
pub use self::json_values::ValueError;
pub use self::kind::{FileKind, identify};
pub use self::load_game::load_game;
pub use self::market::{
    built_in_market_text, built_in_markets, load_market, read_market, with_named_market, with_project_markets,
};
pub use self::project::{
    EMPTY_PROJECT, PROJECT_FILE, ProjectFile, Scope, Settings, adapter_for, game_file_for, mapping_file_for,
    project_folder, read_project, settings_at,
};
pub use self::quick::{ReceiptLayout, read_plain_event};
pub use self::receipt::{read_ours, read_receipt, read_to_send, receipt_line, receipt_text, wire_line};
#[cfg(feature = "window")]
pub use self::records::record_at;
pub use self::records::{Chunk, Records, first_records};
pub use self::references::{
    BUILT_IN_REGISTRY, RegistryFile, built_in_references, read_registry, read_review, review_text,
};
pub use self::time_unit::require_milliseconds;
pub use self::unwrap::{Unwrapper, Wanted, is_log_record, payloads_of};
pub use self::versioned::VersionedFile;

/// Windows would otherwise open a console for each program that the window starts.
#[cfg(windows)]
pub const NO_CONSOLE_WINDOW: u32 = 0x0800_0000;
