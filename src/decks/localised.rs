//! A deck in one of its locales, with all that its pages are made from.

use std::sync::Arc;

use super::format::{Deck, Locale, Page, Requirements, Strings};
use super::laid_out_deck::DeckLayout;
use super::quoted_figures::Figures;
use crate::files::pointer_segment;
use crate::model::{Game, Place};

/// A deck in one of its locales.
#[derive(Clone, Debug, PartialEq)]
pub struct LocalisedDeck {
    pub deck: Deck,
    pub game: Option<Arc<Game>>,
    pub requirements: Requirements,
    pub figures: Figures,
    pub locale: Locale,
    pub strings: Strings,
    pub layout: Arc<DeckLayout>,
}

impl LocalisedDeck {
    /// The page that a place in the deck, or in a locale file, is about.
    pub fn page_of(&self, place: &Place) -> Option<(char, u8)> {
        let has_key = |page: &Page| page.keys().any(|(key, _)| pointer_segment(key) == place.pointer);
        let mut pages = self.deck.pages();
        pages.find(|(_, pointer, page)| place.is_within(&Place::new(0, pointer)) || has_key(page)).map(|(at, ..)| at)
    }
}
