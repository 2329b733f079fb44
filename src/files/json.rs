//! JSON with nothing lost: the span of each value, both of two equal keys, and numbers as written.

use std::ops::Range;

use crate::model::{Name, is_same_name, words};

#[derive(Clone, Debug, PartialEq)]
pub struct Json {
    /// Bytes of the text that was parsed.
    pub span: Range<usize>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(Name),
    String(Name),
    Array(Vec<Json>),
    Object(Vec<Member>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub key: Name,
    pub key_span: Range<usize>,
    pub json: Json,
}

impl Json {
    pub const NULL: Self = Self { span: 0..0, value: Value::Null };
    pub fn members(&self) -> &[Member] {
        match &self.value {
            Value::Object(members) => members,
            _ => &[],
        }
    }

    /// Of two equal keys, the last, as JavaScript reads it.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.members().iter().rfind(|member| is_same_name(key, &member.key)).map(|member| &member.json)
    }

    /// As [`Self::get`], with null counted as absent.
    #[inline]
    pub fn given(&self, key: &str) -> Option<&Self> {
        self.get(key).filter(|json| !json.is_null())
    }

    fn child(&self, token: &str) -> Option<&Self> {
        match &self.value {
            Value::Array(items) => items.get(token.parse::<usize>().ok()?),
            _ if token.bytes().all(|byte| byte != b'~') => self.get(token),
            _ => self.get(&token.replace("~1", "/").replace("~0", "~")),
        }
    }

    /// The value that a JSON pointer names.
    pub fn at(&self, pointer: &str) -> Option<&Self> {
        pointer.split(['/']).skip(1).try_fold(self, Self::child)
    }

    /// The value that a pointer names or, where that is absent, the nearest one that holds it.
    pub fn nearest(&self, pointer: &str) -> &Self {
        let found = pointer.split('/').skip(1).try_fold(self, |json, token| json.child(token).ok_or(json));
        found.unwrap_or_else(|holder| holder)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    /// The pointer of each key that an object gives twice, at any depth.
    pub fn repeated_keys(&self) -> Vec<String> {
        if !self.has_repeated_keys() {
            return Vec::new();
        }
        let under = |token: &str, json: &Self| {
            let found = json.repeated_keys();
            let step = if found.is_empty() { String::new() } else { pointer_segment(token) };
            found.into_iter().map(move |rest| format!("{step}{rest}"))
        };
        match &self.value {
            Value::Array(items) => {
                items.iter().enumerate().flat_map(|(index, item)| under(&index.to_string(), item)).collect()
            }
            Value::Object(members) => {
                let mut keys: Vec<&str> = members.iter().map(|member| member.key.as_str()).collect();
                keys.sort_unstable();
                let own =
                    keys.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| pointer_segment(same[0]));
                own.chain(members.iter().flat_map(|member| under(&member.key, &member.json))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Most values of a record are settled here, with no call.
    #[inline(always)]
    pub fn has_repeated_keys(&self) -> bool {
        match &self.value {
            Value::Array(items) => any_has_repeated_keys(items),
            Value::Object(members) => match &members[..] {
                [only] if !matches!(only.json.value, Value::Array(_) | Value::Object(_)) => false,
                _ => are_keys_repeated(members),
            },
            _ => false,
        }
    }

    /// Strict JSON on one line, with every key and number as it was written.
    pub fn compact(&self) -> String {
        match &self.value {
            Value::Null => "null".to_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Number(text) => text.to_string(),
            Value::String(text) => serde_json::Value::from(text.as_str()).to_string(),
            Value::Array(items) => format!("[{}]", items.iter().map(Self::compact).collect::<Vec<_>>().join(",")),
            Value::Object(members) => {
                format!("{{{}}}", members.iter().map(Member::compact).collect::<Vec<_>>().join(","))
            }
        }
    }

    /// As [`Self::compact`], with whatever is too long for one line spread over several.
    pub fn spread(&self, indent: &str) -> String {
        let (line, inner) = (self.compact(), format!("{indent}  "));
        let (ends, parts): (_, Vec<String>) = match &self.value {
            _ if line.len() <= 44 => return line,
            Value::Array(items) if items.iter().any(|item| item.compact().len() > 12) => {
                (['[', ']'], items.iter().map(|item| item.spread(&inner)).collect())
            }
            Value::Object(members) => {
                let key = |member: &Member| serde_json::Value::from(member.key.as_str());
                let line = |member| format!("{}: {}", key(member), member.json.spread(&inner));
                (['{', '}'], members.iter().map(line).collect())
            }
            _ => return line,
        };
        format!("{}\n{inner}{}\n{indent}{}", ends[0], parts.join(&format!(",\n{inner}")), ends[1])
    }

    /// The value in a sentence: "the string "5000"", "a list".
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Null => "null".to_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Number(text) => words::brief(text),
            Value::String(text) => format!("the string \"{}\"", words::brief(text)),
            Value::Array(items) => format!("a list of {}", items.len()),
            Value::Object(_) => "an object".to_owned(),
        }
    }
}

fn any_has_repeated_keys(items: &[Json]) -> bool {
    for item in items {
        if item.has_repeated_keys() {
            return true;
        }
    }
    false
}

/// Among these members, or inside any of them.
fn are_keys_repeated(members: &[Member]) -> bool {
    /// Up to so many keys, comparing each with each is quicker than a set.
    const FEW: usize = 16;
    if members.len() > FEW {
        let mut seen = std::collections::HashSet::new();
        return members.iter().any(|member| !seen.insert(&member.key) || member.json.has_repeated_keys());
    }
    for (index, member) in members.iter().enumerate() {
        for earlier in &members[..index] {
            if is_same_name(&earlier.key, &member.key) {
                return true;
            }
        }
        if member.json.has_repeated_keys() {
            return true;
        }
    }
    false
}

impl Member {
    pub(super) fn compact(&self) -> String {
        format!("{}:{}", serde_json::Value::from(self.key.as_str()), self.json.compact())
    }
}

pub fn pointer_segment(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// A pointer as people write a field: `/lineWins/0/award` is `lineWins[0].award`.
pub fn field_name(pointer: &str) -> String {
    let mut name = String::new();
    for token in pointer.split('/').skip(1) {
        match token.parse::<usize>() {
            Ok(index) => name += &format!("[{index}]"),
            Err(_) if name.is_empty() => name += &words::brief(token),
            Err(_) => name += &format!(".{}", words::brief(token)),
        }
    }
    name
}
