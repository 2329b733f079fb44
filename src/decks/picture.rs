//! The pictures that a page can have.

use std::path::PathBuf;

use strum::{IntoStaticStr, VariantNames};

use super::read::DeckLocation;
use crate::model::{Game, Name, Reference, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card {
    /// 2 to 14, with the ace high.
    pub rank: u8,
    /// `S`, `H`, `D` or `C`.
    pub suit: char,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picture {
    /// A drawing that stands in for art that has yet to be made.
    Art(Art),
    Cards(Vec<Card>),
    Symbol(Name),
    /// The row on each reel, and how many rows there are.
    Line(Vec<u8>, u8),
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Art {
    Logo,
    Deal,
    Predict,
    Win,
    Chips,
    Stages,
    AllWin,
    CantLose,
    Dead,
    StrongestHand,
    BestRtp,
    MaxBet,
    Padlock,
}

impl Card {
    const RANKS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

    /// "AS 10H 2C".
    pub fn all(text: &str) -> Option<Vec<Self>> {
        let card = |text: &str| {
            let (rank, suit) = text.split_at_checked(text.len().checked_sub(1)?)?;
            let rank = Self::RANKS.iter().position(|known| *known == rank)? as u8 + 2;
            Some(Self { rank, suit: suit.parse().ok().filter(|&suit| "SHDC".contains(suit))? })
        };
        text.split_whitespace().map(card).collect()
    }

    pub fn face(self) -> &'static str {
        Self::RANKS[usize::from(self.rank - 2)]
    }
}

/// Finishes the sentence "The page has this picture, and ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error("there is no such art. There is {}", words::list(Art::VARIANTS))]
    UnknownArt,
    #[error("those are not 1 to 7 cards, written as in `AS 10H 2C`")]
    BadCards,
    #[error("the deck's game has no such {0}")]
    NotInGame(&'static str),
    #[error("that file is empty, or a folder")]
    EmptyFile,
    #[error("there is no such file")]
    NoFile,
}

pub fn picture(location: &DeckLocation, game: Option<&Game>, source: &str) -> Result<Picture, PictureError> {
    match source.split_once(':') {
        Some(("art", name)) => name.parse().map(Picture::Art).map_err(|_| PictureError::UnknownArt),
        Some(("cards", cards)) => match Card::all(cards) {
            Some(cards) if (1..=7).contains(&cards.len()) => Ok(Picture::Cards(cards)),
            _ => Err(PictureError::BadCards),
        },
        Some(("symbol", name)) if game.is_some_and(|game| game.symbol(name).is_some()) => {
            Ok(Picture::Symbol(name.into()))
        }
        Some(("symbol", _)) => Err(PictureError::NotInGame("symbol")),
        Some(("line", id)) => {
            let line = game.and_then(|game| Some(Picture::Line(game.line(id.parse().ok()?)?.rows.clone(), game.rows)));
            line.ok_or(PictureError::NotInGame("line"))
        }
        _ => match std::fs::metadata(location.beside(source)) {
            Ok(file) if file.is_file() && file.len() > 0 => Ok(Picture::File(location.beside(source))),
            Ok(_) => Err(PictureError::EmptyFile),
            Err(_) => Err(PictureError::NoFile),
        },
    }
}

impl Art {
    /// The drawing that a visual reference is to replace.
    pub fn standing_for(reference: &Reference) -> Option<Self> {
        let (None, Some(picture)) = (reference.phase, &reference.picture) else { return None };
        picture.strip_prefix("art:")?.parse().ok()
    }
}
