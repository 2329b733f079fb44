//! Reads a tree over the last one. The records of a log are much alike, so most of its lists and keys are there already.

use super::scanner::Scanner;
use crate::files::json::{Json, Member, Value};
use crate::model::{Name, is_same_name};

impl Scanner<'_> {
    pub fn json(&mut self, depth: u8) -> Option<Json> {
        let mut json = Json::NULL;
        self.json_over(&mut json, depth).map(|()| json)
    }

    /// What holds other values is read by a call, and the rest in place. After a failure the tree means nothing.
    #[inline(always)]
    pub fn json_over(&mut self, json: &mut Json, depth: u8) -> Option<()> {
        let (first, start) = (self.peek()?, self.at);
        match (first, &mut json.value) {
            (b'"', Value::String(text)) => self.string_over(text)?,
            (b'"', value) => *value = Value::String(self.any_string()?),
            (b'[', value) => self.items_over(value, depth.checked_sub(1)?)?,
            (b'{', value) => self.members_over(value, depth.checked_sub(1)?)?,
            (b'-' | b'0'..=b'9', Value::Number(text)) => *text = name_of(self.number_text()?),
            (b'-' | b'0'..=b'9', value) => *value = Value::Number(name_of(self.number_text()?)),
            (_, value) if self.word("true") => *value = Value::Bool(true),
            (_, value) if self.word("false") => *value = Value::Bool(false),
            (_, value) => *value = self.word("null").then_some(Value::Null)?,
        }
        json.span = start..self.at;
        Some(())
    }

    #[inline(always)]
    fn string_over(&mut self, old: &mut Name) -> Option<()> {
        let start = self.at;
        match self.string() {
            Some(text) if text.len() > 2 && is_same_name(text, old) => {}
            Some(text) => *old = name_of(text),
            None => *old = self.escaped_string(start)?,
        }
        Some(())
    }

    fn items_over(&mut self, value: &mut Value, depth: u8) -> Option<()> {
        if !matches!(value, Value::Array(_)) {
            *value = Value::Array(Vec::new());
        }
        let (Value::Array(items), mut count) = (value, 0) else { return None };
        self.each(*b"[]", |scanner| {
            if count == items.len() {
                items.push(Json::NULL);
            }
            count += 1;
            scanner.json_over(&mut items[count - 1], depth)
        })?;
        if count < items.len() {
            items.truncate(count);
        }
        Some(())
    }

    fn members_over(&mut self, value: &mut Value, depth: u8) -> Option<()> {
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
            scanner.string_over(&mut member.key)?;
            member.key_span = start..scanner.at;
            scanner.take(b':')?;
            scanner.json_over(&mut member.json, depth)
        })?;
        if count < members.len() {
            members.truncate(count);
        }
        Some(())
    }
}

/// Most symbols and numbers are a byte or two, and a copy of a known length needs no call.
#[inline(always)]
fn name_of(text: &str) -> Name {
    match text.len() {
        1 => Name::new_inline(&text[..1]),
        2 => Name::new_inline(&text[..2]),
        _ => Name::new(text),
    }
}
