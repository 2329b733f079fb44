//! Reads a tree over the last one. The records of a log are much alike, so most of its lists and keys are there already.

use std::cell::RefCell;

use super::scanner::Scanner;
use crate::files::json::{Json, Member, Value};
use crate::model::{Name, is_same_name};

const RECENT_NAMES: usize = 1024;

/// Short texts that have been read lately, each in a place that its bytes give. A copy of one is several times as quick as
/// making it anew.
struct RecentNames(Box<[Name; RECENT_NAMES]>);

impl RecentNames {
    #[inline(always)]
    fn name_of(&mut self, text: &str) -> Name {
        let (bytes, length) = (text.as_bytes(), text.len());
        if !(1..=23).contains(&length) {
            return Name::new(text);
        }
        let key = u32::from_le_bytes([bytes[0], bytes[length / 2], bytes[length - 1], length as u8]);
        let kept = &mut self.0[(key.wrapping_mul(0x9e37_79b1) >> 16) as usize % RECENT_NAMES];
        if !is_same_name(text, kept) {
            *kept = Name::new(text);
        }
        kept.clone()
    }
}

thread_local! {
    static NAMES: RefCell<RecentNames> = RefCell::new(RecentNames(Box::new(std::array::from_fn(|_| Name::default()))));
}

impl Scanner<'_> {
    pub fn json(&mut self, depth: u8) -> Option<Json> {
        let mut json = Json::NULL;
        self.json_over(&mut json, depth).map(|()| json)
    }

    /// After a failure the tree means nothing.
    pub fn json_over(&mut self, json: &mut Json, depth: u8) -> Option<()> {
        NAMES.with_borrow_mut(|names| self.value_over(json, depth, names))
    }

    /// What holds other values is read by a call, and the rest in place.
    #[inline(always)]
    fn value_over(&mut self, json: &mut Json, depth: u8, names: &mut RecentNames) -> Option<()> {
        let (first, start) = (self.peek()?, self.at);
        match (first, &mut json.value) {
            (b'"', Value::String(text)) => *text = self.string_through(names)?,
            (b'"', value) => *value = Value::String(self.string_through(names)?),
            (b'[', value) => self.items_over(value, depth.checked_sub(1)?, names)?,
            (b'{', value) => self.members_over(value, depth.checked_sub(1)?, names)?,
            (b'-' | b'0'..=b'9', Value::Number(text)) => *text = names.name_of(self.number_text()?),
            (b'-' | b'0'..=b'9', value) => *value = Value::Number(names.name_of(self.number_text()?)),
            (_, value) if self.word("true") => *value = Value::Bool(true),
            (_, value) if self.word("false") => *value = Value::Bool(false),
            (_, value) => *value = self.word("null").then_some(Value::Null)?,
        }
        json.span = start..self.at;
        Some(())
    }

    #[inline(always)]
    fn string_through(&mut self, names: &mut RecentNames) -> Option<Name> {
        let start = self.at;
        match self.string() {
            Some(text) => Some(names.name_of(text)),
            None => self.escaped_string(start),
        }
    }

    #[inline(always)]
    fn key_over(&mut self, old: &mut Name, names: &mut RecentNames) -> Option<()> {
        let start = self.at;
        match self.string() {
            Some(text) if is_same_name(text, old) => {}
            Some(text) => *old = names.name_of(text),
            None => *old = self.escaped_string(start)?,
        }
        Some(())
    }

    fn items_over(&mut self, value: &mut Value, depth: u8, names: &mut RecentNames) -> Option<()> {
        if !matches!(value, Value::Array(_)) {
            *value = Value::Array(Vec::new());
        }
        let (Value::Array(items), mut count) = (value, 0) else { return None };
        self.each(*b"[]", |scanner| {
            if count == items.len() {
                items.push(Json::NULL);
            }
            count += 1;
            scanner.value_over(&mut items[count - 1], depth, names)
        })?;
        if count < items.len() {
            items.truncate(count);
        }
        Some(())
    }

    fn members_over(&mut self, value: &mut Value, depth: u8, names: &mut RecentNames) -> Option<()> {
        if !matches!(value, Value::Object(_)) {
            *value = Value::Object(Vec::with_capacity(2));
        }
        let (Value::Object(members), mut count) = (value, 0) else { return None };
        self.each(*b"{}", |scanner| {
            if count == members.len() {
                members.push(Member { key: Name::default(), key_span: 0..0, json: Json::NULL });
            }
            let (member, start) = (&mut members[count], scanner.peek().map(|_| scanner.at)?);
            count += 1;
            scanner.key_over(&mut member.key, names)?;
            member.key_span = start..scanner.at;
            scanner.take(b':')?;
            scanner.value_over(&mut member.json, depth, names)
        })?;
        if count < members.len() {
            members.truncate(count);
        }
        Some(())
    }
}
