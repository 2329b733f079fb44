//! Reads the values of a receipt, and notes each that is missing or invalid.

use serde::de::DeserializeOwned;

use super::json::{Json, Value, field_name};
use super::json_values::ValueError;
use super::versioned::{ShapeError, read_value};
use crate::model::{Cell, Defect, Game, Grid, Name, Rule, is_same_name, words};

/// One broken receipt cannot flood a report.
const MOST_DEFECTS: usize = 50;

pub struct Reader<'a> {
    pub game: &'a Game,
    pub repeated: Vec<String>,
    /// The value being read.
    pub pointer: String,
    /// Without it reading is quicker, and a defect has the wrong place.
    pub keeps_pointer: bool,
    pub defects: Vec<Defect>,
}

impl Reader<'_> {
    /// An object that is of no use unless all of it can be read.
    pub fn whole<T: DeserializeOwned>(&mut self, json: &Json) -> Option<T> {
        let ShapeError { pointer, problem } = match read_value(self.object(json)?) {
            Ok(value) => return Some(value),
            Err(misread) => misread,
        };
        let (rule, pointer, problem) = match problem.strip_prefix("missing field `") {
            Some(key) => {
                (Rule::MissingField, format!("{pointer}/{}", key.trim_end_matches('`')), "is missing".to_owned())
            }
            None => (Rule::InvalidValue, pointer, format!("is wrong: {problem}")),
        };
        self.within(pointer.trim_start_matches('/'), |reader| reader.note(rule, &problem));
        None
    }

    pub fn optional<T>(
        &mut self,
        object: &Json,
        key: &str,
        read: impl FnOnce(&mut Self, &Json) -> Option<T>,
    ) -> Option<T> {
        object.given(key).and_then(|_| self.field(object, key, read))
    }

    pub fn grid(&mut self, json: &Json) -> Option<Grid> {
        self.sized(json, self.game.reels..=self.game.reels, "reel")?;
        let (game, mut reel) = (self.game, 0);
        let least = game.step_rules.as_ref().and_then(|rules| rules.least_rows);
        let symbols = self.list(json, |reader, json| {
            let most = game.height(reel);
            reel += 1;
            reader.sized(json, least.unwrap_or(most)..=most, "row")?;
            reader.list(json, Self::symbol)
        });
        symbols.map(Grid)
    }

    pub fn reel_number(&mut self, json: &Json) -> Option<u8> {
        let reel = self.valid(json.count())?;
        let is_there = reel < self.game.reels.into();
        self.valid(if is_there { Ok(reel as u8) } else { Err(json.is_not("one of the reels, which count from 0")) })
    }

    pub fn sized(&mut self, json: &Json, allowed: std::ops::RangeInclusive<u8>, noun: &'static str) -> Option<()> {
        let found = self.valid(json.items())?.len();
        let wanted = if found < usize::from(*allowed.start()) { *allowed.start() } else { *allowed.end() };
        let fits = u8::try_from(found).is_ok_and(|found| allowed.contains(&found));
        self.valid(if fits { Ok(()) } else { Err(ValueError::WrongLength { found, noun, wanted }) })
    }

    #[inline]
    pub fn symbol(&mut self, json: &Json) -> Option<Name> {
        match &json.value {
            Value::String(name) if self.game.symbol(name).is_some() => Some(name.clone()),
            _ => self.one_of(json, "symbol", self.game.symbol_names()),
        }
    }

    pub fn cells(&mut self, json: &Json) -> Option<Vec<Cell>> {
        self.list(json, |reader, json| reader.valid(json.cell(reader.game)))
    }

    pub fn one_of<'n>(
        &mut self,
        json: &Json,
        noun: &'static str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Option<Name> {
        let name = self.valid(json.string())?;
        if known.clone().any(|known| is_same_name(known, &name)) {
            return Some(name);
        }
        self.note_unknown(&name, noun, known);
        None
    }

    #[cold]
    fn note_unknown<'n>(&mut self, name: &str, noun: &'static str, known: impl Iterator<Item = &'n str> + Clone) {
        let hint = match words::meant(name, known.clone()) {
            Some(meant) => format!("the game spells it `{meant}`"),
            None => format!("the game has {}", words::list(known)),
        };
        self.note_invalid(&ValueError::UnknownName { noun, name: words::brief(name), hint });
    }

    pub fn object<'j>(&mut self, json: &'j Json) -> Option<&'j Json> {
        self.valid(if json.is_object() { Ok(json) } else { Err(json.is_not("an object")) })
    }

    /// Reads every item, so that each bad one is noted. One bad item leaves the list without a value.
    pub fn list<T>(&mut self, json: &Json, mut read: impl FnMut(&mut Self, &Json) -> Option<T>) -> Option<Vec<T>> {
        let items = self.valid(json.items())?;
        let mut values = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            let mut digits = itoa::Buffer::new();
            let token = if self.keeps_pointer { digits.format(index) } else { "" };
            if let Some(value) = self.within(token, |reader| read(reader, item)) {
                values.push(value);
            }
        }
        (values.len() == items.len()).then_some(values)
    }

    #[inline(always)]
    pub fn field<T>(
        &mut self,
        object: &Json,
        key: &str,
        read: impl FnOnce(&mut Self, &Json) -> Option<T>,
    ) -> Option<T> {
        self.within(key, |reader| match object.given(key) {
            _ if reader.repeated.contains(&reader.pointer) => None,
            Some(json) => read(reader, json),
            None => {
                reader.note_missing(object, key);
                None
            }
        })
    }

    #[cold]
    fn note_missing(&mut self, object: &Json, key: &str) {
        let problem = if object.get(key).is_some() { "is null".to_owned() } else { object.lacks(key) };
        self.note(Rule::MissingField, &problem);
    }

    #[inline(always)]
    pub fn within<T>(&mut self, token: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.pointer.len();
        if self.keeps_pointer {
            self.pointer.extend(["/", token]);
        }
        let value = read(self);
        if self.keeps_pointer {
            self.pointer.truncate(outer);
        }
        value
    }

    #[inline(always)]
    pub fn valid<T>(&mut self, read: Result<T, ValueError>) -> Option<T> {
        read.map_err(|error| self.note_invalid(&error)).ok()
    }

    #[cold]
    fn note_invalid(&mut self, error: &ValueError) {
        self.note(Rule::InvalidValue, &error.to_string());
    }

    pub fn note(&mut self, rule: Rule, problem: &str) {
        if self.defects.len() < MOST_DEFECTS {
            let subject = if self.pointer.is_empty() {
                "The receipt".to_owned()
            } else {
                format!("`{}`", field_name(&self.pointer))
            };
            self.defects.push(Defect {
                rule,
                pointer: self.pointer.clone(),
                message: format!("{subject} {problem}."),
                step: None,
            });
        }
    }
}
