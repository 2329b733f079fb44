//! The boards, symbols and wins inside a book's events.

use crate::files::json::{Json, Member, Value};
use crate::files::stake::book_parts::position;
use crate::files::value_reader::Reader;
use crate::model::{Money, Multiple, Name, RawWin};

/// A symbol on a board, with its multiplier and its prize.
pub(super) type BoardSymbol<'a> = (&'a Name, Option<Multiple>, Option<Money>);

pub(super) fn read_symbols<'a>(reader: &mut Reader<'a>, json: &Json) -> Option<Vec<Vec<BoardSymbol<'a>>>> {
    let game = reader.game;
    reader.list(json, |reader, reel| {
        reader.list(reel, |reader, json| {
            // Nearly every symbol is a known name alone.
            if let [Member { key, json: Json { value: Value::String(name), .. }, .. }] = json.members()
                && key == "name"
                && let Some(symbol) = game.symbol(name)
            {
                return Some((&symbol.name, None, None));
            }
            read_symbol(reader, json)
        })
    })
}

#[inline(never)]
fn read_symbol<'a>(reader: &mut Reader<'a>, json: &Json) -> Option<BoardSymbol<'a>> {
    // A symbol that could carry a value and does not has `true` there.
    let carried = |key| json.get(key).filter(|value| matches!(value.value, Value::Number(_)) && value.number().is_ok());
    let (multiplier, prize) = (carried("multiplier").and_then(|value| value.multiple().ok()), carried("prize"));
    let prize = prize.and_then(|_| reader.field(json, "prize", |reader, json| reader.valid(json.money())));
    let name = reader.field(json, "name", Reader::symbol)?;
    Some((&reader.game.symbol(&name)?.name, multiplier, prize))
}

pub(super) fn read_win(reader: &mut Reader, json: &Json, padding: u8) -> Option<RawWin> {
    let line = |reader: &mut Reader, meta: &Json| {
        reader.optional(meta, "lineIndex", |reader, json| reader.valid(json.integer()))
    };
    let line_id = reader.optional(json, "meta", line);
    let symbol = reader.field(json, "symbol", Reader::symbol);
    let cells = reader.field(json, "positions", |reader, json| {
        reader.list(json, |reader, json| reader.valid(position(reader.game, json, padding)))
    });
    let award = reader.field(json, "win", |reader, json| reader.valid(json.money()));
    Some(RawWin::new(line_id, symbol?, cells?, award?))
}

pub(super) fn names_cells(json: &Json, depth: u8) -> bool {
    let inside = json.members().iter().map(|member| &member.json).chain(json.items().unwrap_or_default());
    let is_cell = depth > 0 && json.get("reel").is_some();
    is_cell
        || json.get("board").is_some()
        || (depth < 4 && inside.into_iter().any(|inner| names_cells(inner, depth + 1)))
}
