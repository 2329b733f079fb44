//! A deck and its locale files. Each is a file with a verdict of its own, judged with the others at hand.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use strum::VariantNames;

use super::Verdict;
use super::judge::{load_game, locate, quote};
use super::paths::{is_json, resolved};
use crate::files::{self, DeckLocation, FileError, Parsed};
use crate::maths::figures::Figures;
use crate::model::{Art, Card, Deck, DeckLayout, Game, InfoModal, Picture, Rule, Strings, words};
use crate::rules::{LocalisedDeck, check_pages, check_strings};

/// How many folders above a locale file its deck is looked for.
const DEPTH: usize = 3;

/// One file of a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckFile {
    pub home: DeckLocation,
    /// The id of the locale, or `None` for the deck itself.
    pub locale: Option<crate::model::Name>,
}

/// Finds the deck that a locale file belongs to, and looks into each folder once.
#[derive(Default)]
pub struct DeckFinder(HashMap<PathBuf, Vec<(PathBuf, DeckFile)>>);

/// Only a file that is named like a deck is looked into for the locales that it has.
pub(super) fn is_named_like_a_deck(path: &Path) -> bool {
    is_json(path) && path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("deck"))
}

impl DeckFinder {
    pub fn owning(&mut self, file: &Path) -> Option<DeckFile> {
        let file = resolved(file);
        file.ancestors().skip(1).take(DEPTH).find_map(|folder| {
            let locales = self.0.entry(folder.to_owned()).or_insert_with(|| {
                let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
                let decks = paths.filter(|path| is_named_like_a_deck(path) && path.is_file());
                decks
                    .flat_map(|path| DeckFile::locales(&DeckLocation::Disk(path)))
                    .map(|(path, deck_file)| (resolved(&path), deck_file))
                    .collect()
            });
            locales.iter().find(|(path, _)| *path == file).map(|(_, deck_file)| deck_file.clone())
        })
    }
}

/// The tabs and pages of a deck file, or of the built-in deck with this id.
pub fn modal_of(path: &Path) -> Result<Arc<InfoModal>, FileError> {
    let home = path
        .to_str()
        .and_then(DeckLocation::named)
        .filter(|_| !path.is_file())
        .unwrap_or_else(|| DeckLocation::Disk(path.to_owned()));
    Ok(Arc::new(files::read_deck(&files::first_records(&home.text(home.path())?)?)?.modal()))
}

/// The first locale of a built-in deck, laid out.
pub fn built_in_layout(game: &Arc<Game>, id: &str) -> Option<Arc<DeckLayout>> {
    let home = DeckLocation::named(id)?;
    let deck = home.deck().ok()?;
    Some(localised(game, &home, &deck, 0, &strings(&home, &deck, 0).ok()?).ok()?.layout)
}

fn strings(home: &DeckLocation, deck: &Deck, locale: usize) -> Result<Strings, FileError> {
    home.read(&home.beside(&deck.locales[locale].file), files::read_strings)
}

/// The game in use stands in for the deck's own if it has the same id, so that a changed copy can be tried.
pub(super) fn game_of(chosen: &Arc<Game>, home: &DeckLocation, deck: &Deck) -> Result<Option<Arc<Game>>, FileError> {
    let Some(name) = &deck.game else { return Ok(None) };
    let blame = |error: FileError| FileError::new(format!("it needs the game {}", error.named(name)));
    let own = match files::game_named(name) {
        _ if chosen.id == name => chosen.clone(),
        Some(game) => game,
        None => Arc::new(load_game(&home.beside(name)).map_err(blame)?),
    };
    let is_built_in = files::built_in_games().iter().any(|game| game.hash == chosen.hash);
    Ok(Some(if own.id == chosen.id && !is_built_in { chosen.clone() } else { own }))
}

fn localised(
    chosen: &Arc<Game>,
    home: &DeckLocation,
    deck: &Deck,
    locale: usize,
    strings: &Strings,
) -> Result<LocalisedDeck, FileError> {
    let game = game_of(chosen, home, deck)?;
    let requirements = deck.requirements.as_ref().map(|name| home.read(&home.beside(name), files::read_requirements));
    let requirements = requirements.transpose()?.unwrap_or_default();
    let (figures, locale) = (Figures::of(game.as_deref(), &requirements.declares), deck.locales[locale].clone());
    let supplies =
        LocaleContent { home, game: game.as_deref(), strings, figures: &figures, decimal_comma: locale.decimal_comma };
    let layout = Arc::new(supplies.lay_out(deck)?);
    Ok(LocalisedDeck { deck: deck.clone(), game, requirements, figures, locale, strings: strings.clone(), layout })
}

impl DeckFile {
    pub fn deck(home: DeckLocation) -> Self {
        Self { home, locale: None }
    }

    /// The path of each locale file of a deck that can be read.
    pub fn locales(home: &DeckLocation) -> Vec<(PathBuf, Self)> {
        let locales = home.deck().map(|deck| deck.locales).unwrap_or_default().into_iter();
        locales
            .map(|locale| (home.beside(&locale.file), Self { home: home.clone(), locale: Some(locale.id) }))
            .collect()
    }

    pub fn path(&self) -> PathBuf {
        let own = Self::locales(&self.home).into_iter().find(|(_, deck_file)| deck_file == self);
        let path = own.map_or_else(|| self.home.path().to_owned(), |(path, _)| path);
        if matches!(self.home, DeckLocation::Disk(_)) { resolved(&path) } else { path }
    }

    /// `text` is that of this file. The others are read as they are saved.
    pub fn judge(&self, game: &Arc<Game>, text: &str) -> Result<(LocalisedDeck, Verdict), FileError> {
        let (home, chunks) = (&self.home, files::first_records(text)?);
        let of_locale = |deck: &Deck, index: usize, own: Strings| {
            let first = if index == 0 { own.clone() } else { strings(home, deck, 0)? };
            let localised = localised(game, home, deck, index, &own)?;
            Ok::<_, FileError>((check_strings(&localised, &first, lacking_glyph), localised))
        };
        let (findings, localised) = match &self.locale {
            Some(id) => {
                let deck = home.deck()?;
                let index = deck.locales.iter().position(|locale| locale.id == *id);
                of_locale(
                    &deck,
                    index.ok_or_else(|| FileError::new("its deck no longer has this locale"))?,
                    files::read_strings(&chunks)?,
                )?
            }
            None => {
                let deck = files::read_deck(&chunks)?;
                let localised = localised(game, home, &deck, 0, &strings(home, &deck, 0)?)?;
                let mut findings = check_pages(&localised);
                let mut fired: Vec<Rule> = findings.iter().map(|finding| finding.rule).collect();
                for index in (0..deck.locales.len()).filter(|_| !deck.expect.is_empty()) {
                    fired.extend(
                        of_locale(&deck, index, strings(home, &deck, index)?)?.0.iter().map(|finding| finding.rule),
                    );
                }
                findings.extend(
                    deck.expect
                        .iter()
                        .enumerate()
                        .filter(|(_, rule)| !fired.contains(rule))
                        .map(|(index, rule)| unmet_expectation("deck", index, *rule)),
                );
                (findings, localised)
            }
        };
        let (file, deck) = (Parsed::from(&chunks[0]), &localised.deck);
        let located = findings.into_iter().map(|finding| {
            let expected = deck.expect.contains(&finding.rule) && finding.rule != Rule::UnmetExpectation;
            super::LocatedFinding { expected, ..locate(game, finding, |place| quote(&file, place)) }
        });
        let title = Some(format!("{}: {}", deck.id, self.locale.as_deref().unwrap_or("deck")));
        let verdict =
            Verdict { findings: located.collect(), title, game: localised.game.clone(), ..Verdict::default() };
        Ok((localised, verdict))
    }
}

struct LocaleContent<'a> {
    home: &'a DeckLocation,
    game: Option<&'a Game>,
    strings: &'a Strings,
    figures: &'a Figures,
    decimal_comma: bool,
}

/// An error finishes the sentence "The page has this picture, and ...".
pub(super) fn picture(home: &DeckLocation, game: Option<&Game>, source: &str) -> Result<Picture, String> {
    let lacks = |what: &str| format!("the deck's game has no such {what}");
    match source.split_once(':') {
        Some(("art", name)) => name
            .parse()
            .map(Picture::Art)
            .map_err(|_| format!("there is no such art. There is {}", words::list(Art::VARIANTS))),
        Some(("cards", cards)) => Card::all(cards)
            .filter(|cards| (1..=7).contains(&cards.len()))
            .map(Picture::Cards)
            .ok_or_else(|| "those are not 1 to 7 cards, written as in `AS 10H 2C`".to_owned()),
        Some(("symbol", name)) => {
            game.and_then(|game| game.symbol(name)).map(|_| Picture::Symbol(name.into())).ok_or_else(|| lacks("symbol"))
        }
        Some(("line", id)) => {
            let line = game.and_then(|game| Some(Picture::Line(game.line(id.parse().ok()?)?.rows.clone(), game.rows)));
            line.ok_or_else(|| lacks("line"))
        }
        _ => match std::fs::metadata(home.beside(source)) {
            Ok(file) if file.is_file() && file.len() > 0 => Ok(Picture::File(home.beside(source))),
            Ok(_) => Err("that file is empty, or a folder".to_owned()),
            Err(_) => Err("there is no such file".to_owned()),
        },
    }
}

#[cfg(feature = "window")]
use crate::layout::lacking_glyph;
use crate::rules::fixture::unmet_expectation;

#[cfg(feature = "window")]
impl LocaleContent<'_> {
    fn lay_out(&self, deck: &Deck) -> Result<DeckLayout, FileError> {
        Ok(crate::layout::lay_out(deck, self))
    }
}

#[cfg(feature = "window")]
impl crate::layout::PageContent for LocaleContent<'_> {
    fn text(&self, key: &crate::model::Name) -> Option<String> {
        self.strings
            .get(key)
            .filter(|text| !text.trim().is_empty())
            .map(|text| self.figures.fill(text, self.decimal_comma))
    }

    fn picture(&self, source: &str) -> Result<Picture, String> {
        picture(self.home, self.game, source)
    }

    fn is_shown(&self, item: &crate::model::Item) -> bool {
        item.when.is_none_or(|topic| crate::maths::figures::disclosure(self.game, topic).is_some())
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
