//! Changes one value of a JSON document.

use serde_json::{Value, json};

use crate::model::Money;

fn pointers(value: &Value, at: String, depth: usize, all: &mut Vec<String>) {
    match value {
        Value::Object(members) => {
            for (key, value) in members.iter() {
                pointers(value, format!("{at}{}", crate::files::pointer_segment(key)), depth, all)
            }
        }
        Value::Array(items) if at.matches('/').count() < depth => {
            for (index, value) in items.iter().enumerate() {
                pointers(value, format!("{at}/{index}"), depth, all);
            }
        }
        _ => {}
    }
    all.push(at);
}

/// Removes, repeats or replaces the value that `which` chooses out of so many. A `how` below 16 makes a
/// likely mistake, and any other an extreme one.
pub fn mutate(value: &mut Value, which: impl FnOnce(usize) -> usize, how: u8) {
    let mut all = Vec::new();
    // Among likely mistakes, cells would crowd out the fields that matter more.
    pointers(value, String::new(), if how < 16 { 3 } else { usize::MAX }, &mut all);
    all.pop();
    let Some(pointer) = all.get(which(all.len().max(1))) else { return };
    let (outer, key) = pointer.rsplit_once('/').unwrap_or_default();
    let others = match how {
        ..16 => json!([null, 0, 1, 5000, -1, 0.5, Money::MAX, "major", "r-1", "BELL", [], {}]),
        _ => json!([
            0,
            2,
            3,
            15,
            16,
            17,
            255,
            256,
            65_536,
            u32::MAX,
            Money::MAX,
            i64::MAX,
            i64::MIN,
            u64::MAX,
            1e9,
            1e-9,
            1e308,
            1e-308,
            true,
            false,
            "",
            "\u{1b}[2J<&\u{202e}\n",
            "é".repeat(300),
            [[]],
            [null]
        ]),
    };
    let others = others.as_array().map_or(&[][..], Vec::as_slice);
    match (how, value.pointer_mut(outer), key.parse::<usize>()) {
        (12 | 13, Some(Value::Object(members)), _) => _ = members.remove(key),
        (12 | 13, Some(Value::Array(items)), Ok(index)) => _ = items.remove(index),
        (14 | 15, Some(Value::Array(items)), Ok(index)) => items.push(items[index].clone()),
        _ => {
            if let Some(place) = value.pointer_mut(pointer) {
                *place = others[usize::from(how) % others.len()].clone();
            }
        }
    }
}
