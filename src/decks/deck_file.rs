//! The files of a deck: the deck itself and its locale files, each read with the others at hand.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "window")]
use super::fonts::lacking_glyph;
use super::format::{Deck, Item, Strings};
use super::laid_out_deck::DeckLayout;
use super::localised::LocalisedDeck;
use super::page_rules::check_pages;
use super::picture::{Picture, PictureError, picture};
use super::quoted_figures::{Figures, disclosure};
use super::read::{DeckLocation, read_deck, read_requirements, read_strings};
use super::string_rules::check_strings;
use crate::files::{self, Chunk, FileError, first_records, is_json, load_game, resolved};
use crate::model::{Finding, Game, InfoModal, RuleSet};

/// How many folders above a locale file its deck is looked for.
const DEPTH: usize = 3;

/// One file of a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckFile {
    pub location: DeckLocation,
    /// The id of the locale, or `None` for the deck itself.
    pub locale: Option<crate::model::Name>,
}

/// Finds the deck that a locale file belongs to, and looks into each folder once.
#[derive(Default)]
pub struct DeckFinder(HashMap<PathBuf, Vec<(PathBuf, DeckFile)>>);

/// Only a file that is named like a deck is looked into for the locales that it has.
pub fn is_named_like_a_deck(path: &Path) -> bool {
    is_json(path) && path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("deck"))
}

impl DeckFinder {
    pub fn owning(&mut self, file: &Path) -> Option<DeckFile> {
        let file = resolved(file);
        file.ancestors().skip(1).take(DEPTH).find_map(|folder| {
            let locales = self.0.entry(folder.to_owned()).or_insert_with(|| {
                let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
                let decks = paths.filter(|path| is_named_like_a_deck(path) && path.is_file());
                let locales = decks.flat_map(|path| DeckFile::locales(&DeckLocation::Disk(path)));
                locales.map(|(path, deck_file)| (resolved(&path), deck_file)).collect()
            });
            locales.iter().find(|(path, _)| *path == file).map(|(_, deck_file)| deck_file.clone())
        })
    }
}

/// The tabs and pages of a deck file, or of the built-in deck with this id.
pub fn modal_of(path: &Path) -> Result<Arc<InfoModal>, FileError> {
    let location = match path.to_str().and_then(DeckLocation::named) {
        Some(built_in) if !path.is_file() => built_in,
        _ => DeckLocation::Disk(path.to_owned()),
    };
    Ok(Arc::new(read_deck(&first_records(&location.text(location.path())?)?)?.modal()))
}

/// The first locale of a built-in deck, laid out.
pub fn built_in_layout(game: &Arc<Game>, id: &str) -> Option<Arc<DeckLayout>> {
    let location = DeckLocation::named(id)?;
    let deck = location.deck().ok()?;
    Some(localised(game, &location, &deck, 0, &strings(&location, &deck, 0).ok()?).ok()?.layout)
}

fn strings(location: &DeckLocation, deck: &Deck, locale: usize) -> Result<Strings, FileError> {
    location.read(&location.beside(&deck.locales[locale].file), read_strings)
}

/// The game in use stands in for the deck's own if it has the same id, so that a changed copy can be tried.
pub fn game_of(chosen: &Arc<Game>, location: &DeckLocation, deck: &Deck) -> Result<Option<Arc<Game>>, FileError> {
    let Some(name) = &deck.game else { return Ok(None) };
    let blame = |error: FileError| FileError::new(format!("it needs the game {}", error.named(name)));
    let own = match files::game_named(name) {
        _ if chosen.id == name => chosen.clone(),
        Some(game) => game,
        None => Arc::new(load_game(&location.beside(name)).map_err(blame)?),
    };
    let is_built_in = files::built_in_games().iter().any(|game| game.hash == chosen.hash);
    Ok(Some(if own.id == chosen.id && !is_built_in { chosen.clone() } else { own }))
}

fn localised(
    chosen: &Arc<Game>,
    location: &DeckLocation,
    deck: &Deck,
    locale: usize,
    strings: &Strings,
) -> Result<LocalisedDeck, FileError> {
    let game = game_of(chosen, location, deck)?;
    let requirements = deck.requirements.as_ref().map(|name| location.read(&location.beside(name), read_requirements));
    let requirements = requirements.transpose()?.unwrap_or_default();
    let (figures, locale) = (Figures::of(game.as_deref(), &requirements.declares), deck.locales[locale].clone());
    let decimal_comma = locale.decimal_comma;
    let supplies = LocaleContent { location, game: game.as_deref(), strings, figures: &figures, decimal_comma };
    let layout = Arc::new(supplies.lay_out(deck)?);
    Ok(LocalisedDeck { deck: deck.clone(), game, requirements, figures, locale, strings: strings.clone(), layout })
}

fn check_locale(
    game: &Arc<Game>,
    location: &DeckLocation,
    deck: &Deck,
    index: usize,
    own: Strings,
) -> Result<(LocalisedDeck, Vec<Finding>), FileError> {
    let first = if index == 0 { own.clone() } else { strings(location, deck, 0)? };
    let localised = localised(game, location, deck, index, &own)?;
    let findings = check_strings(&localised, &first, lacking_glyph);
    Ok((localised, findings))
}

pub fn rules_broken_by_locales(game: &Arc<Game>, location: &DeckLocation, deck: &Deck) -> Result<RuleSet, FileError> {
    let mut broken = RuleSet::empty();
    for index in 0..deck.locales.len() {
        let (_, findings) = check_locale(game, location, deck, index, strings(location, deck, index)?)?;
        broken.extend(findings.iter().map(|finding| finding.rule));
    }
    Ok(broken)
}

impl DeckFile {
    pub fn deck(location: DeckLocation) -> Self {
        Self { location, locale: None }
    }

    /// The path of each locale file of a deck that can be read.
    pub fn locales(location: &DeckLocation) -> Vec<(PathBuf, Self)> {
        let locales = location.deck().map(|deck| deck.locales).unwrap_or_default().into_iter();
        locales
            .map(|locale| (location.beside(&locale.file), Self { location: location.clone(), locale: Some(locale.id) }))
            .collect()
    }

    /// `records` are those of this file. Places are in it.
    pub fn check(&self, game: &Arc<Game>, records: &[Chunk]) -> Result<(LocalisedDeck, Vec<Finding>), FileError> {
        let Some(id) = &self.locale else {
            let deck = read_deck(records)?;
            let localised = localised(game, &self.location, &deck, 0, &strings(&self.location, &deck, 0)?)?;
            let findings = check_pages(&localised);
            return Ok((localised, findings));
        };
        let deck = self.location.deck()?;
        let index = deck.locales.iter().position(|locale| locale.id == *id);
        let index = index.ok_or_else(|| FileError::new("its deck no longer has this locale"))?;
        check_locale(game, &self.location, &deck, index, read_strings(records)?)
    }

    pub fn path(&self) -> PathBuf {
        let own = Self::locales(&self.location).into_iter().find(|(_, deck_file)| deck_file == self);
        let path = own.map_or_else(|| self.location.path().to_owned(), |(path, _)| path);
        if matches!(self.location, DeckLocation::Disk(_)) { resolved(&path) } else { path }
    }
}

struct LocaleContent<'a> {
    location: &'a DeckLocation,
    game: Option<&'a Game>,
    strings: &'a Strings,
    figures: &'a Figures,
    decimal_comma: bool,
}

#[cfg(feature = "window")]
impl LocaleContent<'_> {
    fn lay_out(&self, deck: &Deck) -> Result<DeckLayout, FileError> {
        Ok(super::lay_out_pages::lay_out(deck, self))
    }
}

#[cfg(feature = "window")]
impl super::lay_out_pages::PageContent for LocaleContent<'_> {
    fn text(&self, key: &crate::model::Name) -> Option<String> {
        let text = self.strings.get(key).filter(|text| !text.trim().is_empty())?;
        Some(self.figures.fill(text, self.decimal_comma))
    }

    fn picture(&self, source: &str) -> Result<Picture, PictureError> {
        picture(self.location, self.game, source)
    }

    fn is_shown(&self, item: &Item) -> bool {
        item.when.is_none_or(|topic| disclosure(self.game, topic).is_some())
    }
}

#[cfg(not(feature = "window"))]
fn lacking_glyph(_: &str) -> Option<char> {
    None
}

#[cfg(not(feature = "window"))]
impl LocaleContent<'_> {
    fn lay_out(&self, _: &Deck) -> Result<DeckLayout, FileError> {
        Err(FileError::new(
            "a deck is checked as it is painted, and this build has no fonts; use one with the `window` feature",
        ))
    }
}
