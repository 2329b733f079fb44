//! A studio's own wire format: the mapping file, and receipts through it in both directions.

use std::path::Path;
use std::sync::Arc;

mod books;
mod error;
mod forward;
mod json_edits;
mod reverse;
mod starter;

pub use self::books::books_of;
pub use self::error::MappingError;
pub use self::forward::Mapped;
pub use self::json_edits::MONEY_KEYS;
pub(super) use self::json_edits::{pointer, spellings};
pub use self::reverse::{check_reversible, reversed};
pub use self::starter::starter;
use super::json::pointer_segment;
use super::stake::{Origins, book_style, read_book};
use super::versioned::VersionedFile;
use super::{Chunk, FileError, Json, disk};
use crate::files;
use crate::model::{CellShape, Game, Mapping, NO_TIER, WireFormat, words};

const VERSION: i64 = 2;
/// This also bounds how deep a path can nest a response.
const LONGEST_PATH: usize = 500;

pub fn read_mapping(chunks: &[Chunk]) -> Result<Mapping, FileError> {
    let file = VersionedFile::open(chunks, "mapping", VERSION)?;
    file.no_repeated_keys(|_| false)?;
    file.no_slips("", &["fields", "omits", "money", "grid", "cells", "symbols", "tiers", "lineOffset", "template"])?;
    let of_version_2 = [&Mapping::STEP_FIELDS[..], &Mapping::COUNT_FIELDS].concat();
    for field in &of_version_2 {
        let pointer = format!("/fields{}", pointer_segment(field));
        file.require(file.version > 1 || file.json.at(&pointer).is_none(), &pointer, "needs `\"version\": 2`")?;
    }
    let fields = [&Mapping::FIELDS[..], if file.version > 1 { &of_version_2 } else { &[] }].concat();
    file.only_keys("/fields", &fields)?;
    file.only_keys("/money", &["unit", "strings"])?;
    file.only_keys("/grid", &["rowsFirst", "flat", "padding", "symbol"])?;
    file.only_keys("/cells", &["form", "base", "reel", "row", "padded"])?;
    let sections: &[&str] =
        if file.version > 1 { &["/symbols", "/tiers", "/stepTypes"] } else { &["/symbols", "/tiers"] };
    for section in ["/fields", "/grid", "/cells"] {
        for member in file.json.at(section).into_iter().flat_map(Json::members) {
            let fits = member.json.compact().len() <= LONGEST_PATH;
            let at = format!("{section}{}", pointer_segment(&member.key));
            file.require(fits, &at, &format!("is over the limit of {LONGEST_PATH} bytes"))?;
        }
    }
    for section in sections {
        let mut seen = std::collections::HashSet::new();
        for member in file.json.at(section).into_iter().flat_map(Json::members) {
            let pointer = format!("{section}{}", pointer_segment(&member.key));
            let names = member.json.items().unwrap_or(std::slice::from_ref(&member.json));
            let is_plain = !member.json.is_null()
                && !names.is_empty()
                && names.iter().all(|name| !name.is_object() && name.items().is_err());
            let problem = "must be a string, a number, or a list of them. A null is written `[null]`";
            file.require(is_plain, &pointer, problem)?;
            let are_new = names.iter().all(|name| seen.insert(name.compact()));
            file.require(are_new, &pointer, "has a name that stands for something else too")?;
        }
    }
    let mut mapping: Mapping = file.read()?;
    let is_of_its_version = file.version > 1 || mapping.cells.form != CellShape::RowPerReel;
    file.require(is_of_its_version, "/cells/form", "needs `\"version\": 2`")?;
    if file.version > 1 && file.json.given("stepTypes").is_some() {
        file.only_keys("/stepTypes", &["spin", "freeSpin", "tumble", "respin", "transform"])?;
        mapping.step_types = file.read_at("/stepTypes")?;
    }
    Ok(mapping)
}

/// Names that a mapping has and the game lacks would turn every such symbol into a finding.
pub fn check_names(game: &Game, mapping: &Mapping) -> Result<(), MappingError> {
    let tiers: Vec<&str> = game.jackpot.as_ref().map_or(vec![NO_TIER], |jackpot| jackpot.tier_names().collect());
    for (section, names, known) in
        [("symbols", &mapping.symbols, game.symbol_names().collect()), ("tiers", &mapping.tiers, tiers)]
    {
        if let Some(name) = names.keys().find(|name| !known.contains(&name.as_str())) {
            return Err(MappingError::UnknownName { section, name: words::brief(name), known: words::list(known) });
        }
    }
    Ok(())
}

/// The game, with its receipts in the format of a mapping file.
pub fn with_mapping(game: &Game, path: &Path) -> Result<Arc<Game>, FileError> {
    let read = read_mapping(&files::first_records(&disk::read(path)?.0)?)?;
    check_names(game, &read).map_err(FileError::new)?;
    Ok(game.with_wire_format(Some(Arc::new(WireFormat::Mapped(read.into())))))
}

/// `None` in a game whose receipts are in our own form.
pub fn mapped(game: &Game, theirs: &Json) -> Option<Mapped> {
    if let Some(style) = book_style(game, theirs) {
        let book = read_book(game, &style, theirs, Origins::kept());
        return Some(Mapped::of(&book.receipt, book.origins.into_map()));
    }
    Some(match game.wire.as_deref()? {
        WireFormat::Mapped(mapping) => Mapped::by(game, mapping, theirs),
        &WireFormat::Books { unsupported } => books::mapped(game, theirs, unsupported),
        WireFormat::SteppedBooks(_) => return None,
    })
}
