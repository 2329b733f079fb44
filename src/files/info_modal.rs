//! Reads the `infoModal` of a fixture or a trace. That of a built-in deck need not list its tabs.

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::json::Json;
use super::json_values::ValueError;
use super::versioned::read_value;
use crate::model::{InfoModal, TabSize};

pub const MOST_TABS: usize = 4;
pub const MOST_PAGES: usize = 40;
/// Their folders are named by their ids.
pub static BUILT_IN_DECKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/decks");

pub fn read_info_modal(json: &Json) -> Result<Arc<InfoModal>, ValueError> {
    let mut modal: InfoModal = read_value(json).map_err(|error| ValueError::Unreadable(error.problem))?;
    if modal.tabs.is_empty() {
        let ids = || BUILT_IN_DECKS.dirs().map(|folder| folder.path().to_string_lossy().into()).collect();
        modal.tabs = modal.deck.as_deref().and_then(built_in_tabs).ok_or_else(|| ValueError::UnknownDeck(ids()))?;
    }
    if modal.tabs.len() > MOST_TABS || modal.tabs.iter().any(|tab| !(1..=MOST_PAGES).contains(&tab.pages.into())) {
        return Err(ValueError::ModalSize { tabs: MOST_TABS, pages: MOST_PAGES });
    }
    Ok(modal.into())
}

fn built_in_tabs(deck: &str) -> Option<Vec<TabSize>> {
    #[derive(Deserialize)]
    struct TabPages {
        id: char,
        pages: Vec<IgnoredAny>,
    }
    let file = Json::parse(BUILT_IN_DECKS.get_file(format!("{deck}/deck.json"))?.contents_utf8()?).ok()?;
    let tabs: Vec<TabPages> = read_value(file.get("tabs")?).ok()?;
    Some(tabs.iter().map(|tab| TabSize { id: tab.id, pages: tab.pages.len() as u8 }).collect())
}
