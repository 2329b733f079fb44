//! Help decks: their files, their pages as laid out, and the rules on both. They have nothing to do with rounds.

mod deck_file;
#[cfg(feature = "window")]
mod fonts;
mod format;
mod laid_out_deck;
#[cfg(feature = "window")]
mod lay_out_pages;
mod localised;
pub mod page_rules;
mod picture;
mod poker;
mod quoted_figures;
mod read;
pub mod string_rules;
mod swapped_rewards;
mod wording;

pub use self::deck_file::{
    DeckFile, DeckFinder, built_in_layout, game_of, is_named_like_a_deck, modal_of, rules_broken_by_locales,
};
#[cfg(feature = "window")]
pub use self::fonts::font_definitions;
pub use self::format::{Deck, Requirements};
pub use self::laid_out_deck::DeckLayout;
pub use self::localised::LocalisedDeck;
pub use self::picture::{Art, Card, Picture, picture};
pub use self::read::DeckLocation;
#[cfg(any(test, feature = "fuzz"))]
pub use self::read::{read_requirements, read_strings};
