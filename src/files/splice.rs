//! Edits JSON text in place, so that everything but the edit stays byte for byte.

use std::io;
use std::ops::Range;

use jsonc_parser::CollectOptions;
use jsonc_parser::tokens::Token;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::Json;
use super::json::Value;
use super::json_parse::SYNTAX;

/// A change to the value at a JSON pointer. New values are JSON text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Replaces the value, or adds it with any objects that lead to it.
    Set(String),
    /// Adds an item to a list, or starts the list.
    Push(String),
    Remove,
}

/// The text after a change, or `None` if there is no such place in it.
pub fn apply(text: &str, pointer: &str, change: &Change) -> Option<String> {
    let root = Json::parse(text).ok()?;
    let found = root.at(pointer);
    let mut text = text.to_owned();
    match (change, found) {
        (Change::Set(value), Some(old)) => text.replace_range(old.span.clone(), value),
        (Change::Set(value), None) => {
            let (outer, key) = pointer.rsplit_once('/')?;
            let member = format!("{}: {value}", text_of(&key.replace("~1", "/").replace("~0", "~")));
            match root.at(outer) {
                Some(object) if object.is_object() => append(&mut text, object, &member),
                // A list cannot be made up from one of its items.
                _ if key.parse::<usize>().is_ok() => return None,
                _ => return apply(&text, outer, &Change::Set(format!("{{{member}}}"))),
            }
        }
        (Change::Push(value), Some(list)) if list.items().is_ok() => append(&mut text, list, value),
        (Change::Push(value), _) => return apply(&text, pointer, &Change::Set(format!("[{value}]"))),
        (Change::Remove, found) => remove(&mut text, root.at(pointer.rsplit_once('/')?.0)?, found?),
    }
    Some(text)
}

/// The spans of a list's items, or of an object's members with their keys.
fn entries(holder: &Json) -> Vec<Range<usize>> {
    match &holder.value {
        Value::Array(items) => items.iter().map(|item| item.span.clone()).collect(),
        _ => holder.members().iter().map(|member| member.key_span.start..member.json.span.end).collect(),
    }
}

/// The blank space just before `at`, from the start of its last line break.
fn space_before(text: &str, at: usize) -> &str {
    let space = &text[text[..at].trim_end().len()..at];
    &space[space.rfind("\r\n").or(space.rfind('\n')).unwrap_or(0)..]
}

fn append(text: &mut String, holder: &Json, entry: &str) {
    match entries(holder).last() {
        Some(last) => {
            let space = Some(space_before(text, last.start)).filter(|space| !space.is_empty()).unwrap_or(" ");
            let entry = if space.contains('\n') { entry.replace('\n', space) } else { entry.replace('\n', "") };
            text.insert_str(last.end, &format!(",{space}{entry}"));
        }
        None => text.insert_str(holder.span.start + 1, &entry.replace('\n', "")),
    }
}

/// Takes out an entry and one comma. Comments around it stay.
fn remove(text: &mut String, holder: &Json, value: &Json) {
    let entries = entries(holder);
    let Some(index) = entries.iter().position(|entry| entry.end == value.span.end) else { return };
    let entry = &entries[index];
    let commas = commas(text);
    let comma_in = |gap: Range<usize>| commas.iter().find(|at| gap.contains(at)).map(|&at| at..at + 1);
    let next = entries.get(index + 1).map_or(holder.span.end, |next| next.start);
    let comma = comma_in(entry.end..next).or_else(|| comma_in(entries[index.checked_sub(1)?].end..entry.start));

    let space = space_before(text, entry.start);
    let mut cuts = [entry.start - space.len()..entry.end, comma.unwrap_or(entry.end..entry.end)];
    let rest = &text[cuts[0].end.max(cuts[1].end)..];
    if space.contains('\n') && !rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']) {
        // The line goes on, so it keeps its break, which may be what ends a comment.
        cuts[0].start = entry.start;
    }
    if cuts[0].start == entry.start && cuts[1].start == entry.end {
        cuts[1].end += rest.len() - rest.trim_start_matches(' ').len();
    }
    cuts.sort_by_key(|cut| std::cmp::Reverse(cut.start));
    for cut in cuts {
        text.replace_range(cut, "");
    }
}

fn commas(text: &str) -> Vec<usize> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions { tokens: true, ..Default::default() }, &SYNTAX);
    let tokens = parsed.ok().and_then(|parsed| parsed.tokens).unwrap_or_default();
    tokens.iter().filter(|found| found.token == Token::Comma).map(|found| found.range.start).collect()
}

/// A value as JSON on one line, spaced as people write it.
pub fn text_of(value: &impl Serialize) -> String {
    struct Spaced;
    impl Formatter for Spaced {
        fn begin_object_key<W: ?Sized + io::Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
            out.write_all(if first { b"" } else { b", " })
        }
        fn begin_object_value<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
            out.write_all(b": ")
        }
    }
    let mut bytes = Vec::new();
    // Model types have string keys, and a `Vec` takes every write.
    let _ = value.serialize(&mut Serializer::with_formatter(&mut bytes, Spaced));
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::Change::{Push, Remove, Set};
    use super::*;

    fn edited(text: &str, pointer: &str, change: Change) -> String {
        apply(text, pointer, &change).unwrap()
    }

    #[test]
    fn only_the_value_changes() {
        let text = "{ \"z\":1.50, /* keep */\r\n \"a\" : [1e2,  2], \"z\": null,}";
        assert_eq!(edited(text, "/a/1", Set("7".into())), text.replace("  2]", "  7]"));
    }

    #[test]
    fn new_entries_follow_the_layout() {
        assert_eq!(edited("{\r\n\t\"a\": 1\r\n}", "/b", Set("2".into())), "{\r\n\t\"a\": 1,\r\n\t\"b\": 2\r\n}");
        assert_eq!(edited(r#"{"a":1}"#, "/b/c", Set("2".into())), r#"{"a":1, "b": {"c": 2}}"#);
        assert_eq!(edited(r#"{"a":null}"#, "/a/c", Set("2".into())), r#"{"a":{"c": 2}}"#);
        assert_eq!(edited("{}", "/a", Push("1".into())), r#"{"a": [1]}"#);
        assert_eq!(edited("[\n  1,\n]", "", Push("2".into())), "[\n  1,\n  2,\n]");
        assert_eq!(apply("[1]", "/3", &Set("2".into())), None);
    }

    #[test]
    fn removal_takes_one_comma_and_leaves_comments() {
        for (text, pointer, left) in [
            ("[1, 2, 3]", "/0", "[2, 3]"),
            ("[1, 2, 3]", "/1", "[1, 3]"),
            ("[1, 2, 3]", "/2", "[1, 2]"),
            ("[1]", "/0", "[]"),
            ("[1,]", "/0", "[]"),
            ("{\n  \"a\": 1,\n  \"b\": 2\n}", "/a", "{\n  \"b\": 2\n}"),
            ("{\n  \"a\": 1, // x, y\n  \"b\": 2\n}", "/b", "{\n  \"a\": 1 // x, y\n}"),
            ("{\"a\": 1, // x\n\"b\": 2}", "/b", "{\"a\": 1 // x\n}"),
            ("{ // x\n  \"a\": 1, \"b\": 2}", "/a", "{ // x\n  \"b\": 2}"),
        ] {
            assert_eq!(edited(text, pointer, Remove), left);
        }
    }
}
