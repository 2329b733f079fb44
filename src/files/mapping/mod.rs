//! A studio's own wire format: the mapping file, and receipts through it in both directions.

mod books;
mod error;
mod forward;
mod reverse;
mod starter;

pub use self::books::{books_of, is_book};
pub use self::error::MappingError;
pub use self::forward::{Mapped, mapped};
pub use self::reverse::{check_reversible, reversed};
pub use self::starter::starter;
use super::json::{Value, pointer_segment};
use super::typed::VersionedFile;
use super::{Chunk, FileError, Json};
use crate::model::{Game, Mapping, NO_TIER, words};

const VERSION: i64 = 1;
/// This also bounds how deep a path can nest a response.
const LONGEST_PATH: usize = 500;

pub fn read_mapping(chunks: &[Chunk]) -> Result<Mapping, FileError> {
    let file = VersionedFile::open(chunks, "mapping", VERSION)?;
    file.no_repeated_keys(|_| false)?;
    file.no_slips("", &["fields", "omits", "money", "grid", "cells", "symbols", "tiers", "lineOffset", "template"])?;
    // A setting that is passed over would misread every receipt, so these take no unknown keys.
    for (section, known) in [
        ("/fields", &Mapping::FIELDS[..]),
        ("/money", &["unit", "strings"]),
        ("/grid", &["rowsFirst", "flat", "padding", "symbol"]),
        ("/cells", &["form", "base", "reel", "row", "padded"]),
    ] {
        if let Some(member) =
            file.json.at(section).into_iter().flat_map(Json::members).find(|member| !known.contains(&&*member.key))
        {
            let nearest = words::meant(&member.key, known.iter().copied());
            let advice = nearest
                .map_or_else(|| format!("There are {}", known.join(", ")), |name| format!("Did you mean `{name}`?"));
            return Err(
                file.error(&format!("{section}{}", pointer_segment(&member.key)), &format!("is not known. {advice}"))
            );
        }
    }
    for section in ["/fields", "/grid", "/cells"] {
        for member in file.json.at(section).into_iter().flat_map(Json::members) {
            let fits = member.json.compact().len() <= LONGEST_PATH;
            file.require(
                fits,
                &format!("{section}{}", pointer_segment(&member.key)),
                &format!("is over the limit of {LONGEST_PATH} bytes"),
            )?;
        }
    }
    for section in ["/symbols", "/tiers"] {
        let mut seen = std::collections::HashSet::new();
        for member in file.json.at(section).into_iter().flat_map(Json::members) {
            let pointer = format!("{section}{}", pointer_segment(&member.key));
            let names = member.json.items().unwrap_or(std::slice::from_ref(&member.json));
            let is_plain = !member.json.is_null()
                && !names.is_empty()
                && names.iter().all(|name| !name.is_object() && name.items().is_err());
            file.require(
                is_plain,
                &pointer,
                "must be a string, a number, or a list of them. A null is written `[null]`",
            )?;
            file.require(
                names.iter().all(|name| seen.insert(name.compact())),
                &pointer,
                "has a name that stands for something else too",
            )?;
        }
    }
    file.read()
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

/// A path as people write one, `data.wins[0]`, as a JSON pointer. One that is a pointer already stays.
fn pointer(path: &str) -> String {
    let steps = path.trim_start_matches('$').split(['.', '[', ']']).filter(|step| !step.is_empty());
    if path.starts_with('/') { path.to_owned() } else { steps.map(pointer_segment).collect() }
}

/// What a mapping calls a symbol or a tier, the usual spelling first.
fn spellings(names: &serde_json::Value) -> &[serde_json::Value] {
    names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice)
}

/// A value that stands in no text.
fn made(value: Value) -> Json {
    Json { span: 0..0, value }
}

fn number(number: impl ToString) -> Json {
    made(Value::Number(number.to_string().into()))
}

/// Sets a value, and makes the objects that lead to it.
fn put(holder: &mut Json, pointer: &str, json: Json) {
    let place = pointer.split('/').skip(1).fold(holder, |holder, step| {
        if !holder.is_object() {
            holder.value = Value::Object(Vec::new());
        }
        let Value::Object(members) = &mut holder.value else { unreachable!("it has just been made an object") };
        let key = step.replace("~1", "/").replace("~0", "~");
        let index = members.iter().position(|member| member.key == key).unwrap_or_else(|| {
            members.push(super::json::Member { key: key.into(), key_span: 0..0, json: made(Value::Null) });
            members.len() - 1
        });
        &mut members[index].json
    });
    *place = json;
}
