//! Small pieces of English for messages.

use std::fmt::Display;

/// "a", "a and b", "a, b and c". A long list is cut short.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 12;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let rest = items.split_off(MOST - 1).len();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, head)) if !head.is_empty() => format!("{} and {last}", head.join(", ")),
        _ => items.concat(),
    }
}

/// "1 round", "2 rounds".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// The text, cut to a length that fits in a sentence.
pub fn brief(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Messages mark names with backticks, for the terminal. The window and the page have no need of them.
pub fn plain(message: &str) -> String {
    printable(&message.replace('`', ""))
}

/// Whether it could drive a terminal, reorder a line or break XML.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The same JSON, with the unsafe characters that may stand raw in its strings escaped.
pub fn printable_json(json: String) -> String {
    let is_raw = |c: char| c > '~' && is_unsafe(c);
    if !json.contains(is_raw) {
        return json;
    }
    json.chars().map(|c| if is_raw(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

/// The text with its unsafe characters spelt out.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out
}

/// The known name most like `name`, and how many edits apart they are, case aside.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let name = brief(name).to_lowercase();
    let distance = |candidate: &'a str| (candidate, strsim::osa_distance(&name, &candidate.to_lowercase()));
    known.into_iter().map(distance).min_by_key(|&(_, edits)| edits)
}

/// The known name that `name` is probably a slip for.
pub fn meant<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(name, known).filter(|&(found, edits)| edits <= found.len() / 4).map(|(found, _)| found)
}

/// " Did you mean `x`?", or nothing.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    meant(name, known).map(|found| format!(" Did you mean `{found}`?")).unwrap_or_default()
}
