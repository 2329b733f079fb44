//! Stake Engine's formats: books, and the folder that its maths SDK writes.

mod book;
mod book_claims;
mod book_events;
mod book_outline;
mod book_parts;
mod config;
mod folder;
mod inferred_game;
mod inferred_multipliers;
mod lookup_table;
mod majority;
mod origins;

pub use self::book::{book_style, read_book};
pub use self::book_parts::{BET, is_book, kind, parts, server_amounts};
pub use self::config::{ModeEntry, read_index};
pub use self::folder::{StakeFolder, game_for_books};
pub use self::lookup_table::{LookupRow, book_payouts, lookup_rows};
pub use self::origins::Origins;
