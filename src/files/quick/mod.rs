//! A short cut through what a machine writes: strict JSON with no escapes. It gives up on anything
//! else, and the full readers take over, so it never decides what is an error.

mod event;
mod receipt;

pub use self::event::read_plain_event;
pub use self::receipt::read_plain_receipt;
use super::json::{Json, Member, Value};

/// Deeper JSON goes to the full reader, which has the limit.
const DEEPEST: u8 = 16;

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut scanner = Self { text, at: 0 };
        let value = read(&mut scanner)?;
        scanner.peek().is_none().then_some(value)
    }

    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// The next byte that is not a space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.text.as_bytes().get(self.at) == Some(&byte) || self.peek()? == byte).then(|| self.at += 1)
    }

    #[inline(always)]
    fn string(&mut self) -> Option<&'a str> {
        self.take(b'"')?;
        let (start, rest) = (self.at, self.rest());
        let length = plain_length(rest)?;
        self.at += length + 1;
        if rest[length] == b'"' { self.text.get(start..start + length) } else { None }
    }

    /// A whole number of up to 15 digits, which is always an amount of money.
    #[inline(always)]
    fn whole_number(&mut self) -> Option<u64> {
        let (first, start, mut number) = (self.peek()?, self.at, 0_u64);
        while let Some(digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at) {
            (number, self.at) = (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), self.at + 1);
        }
        (1..=if first == b'0' { 1 } else { 15 }).contains(&(self.at - start)).then_some(number)
    }

    /// Calls `item` for each of what stands between these brackets.
    #[inline(always)]
    fn each(&mut self, [open, close]: [u8; 2], mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.take(open)?;
        if self.peek()? != close {
            loop {
                item(self)?;
                if self.take(b',').is_none() {
                    break;
                }
            }
        }
        self.take(close)
    }

    fn json(&mut self, depth: u8) -> Option<Json> {
        let (first, start, depth) = (self.peek()?, self.at, depth.checked_sub(1)?);
        let value = match first {
            b'"' => Value::String(self.string()?.into()),
            b'[' => {
                let mut items = Vec::new();
                self.each(*b"[]", |scanner| scanner.json(depth).map(|item| items.push(item)))?;
                Value::Array(items)
            }
            b'{' => {
                let mut members = Vec::with_capacity(6);
                self.each(*b"{}", |scanner| {
                    let (start, key) = (scanner.peek().map(|_| scanner.at)?, scanner.string()?.into());
                    let key_span = start..scanner.at;
                    scanner.take(b':')?;
                    members.push(Member { key, key_span, json: scanner.json(depth)? });
                    Some(())
                })?;
                Value::Object(members)
            }
            b'0'..=b'9' => {
                self.whole_number()?;
                if let [b'.', b'0'..=b'9', more @ ..] = self.rest() {
                    self.at += 2 + more.iter().take_while(|byte| byte.is_ascii_digit()).count();
                }
                Value::Number(self.text[start..self.at].into())
            }
            _ => {
                let words = [("true", Value::Bool(true)), ("false", Value::Bool(false)), ("null", Value::Null)];
                let (word, value) = words.into_iter().find(|(word, _)| self.rest().starts_with(word.as_bytes()))?;
                self.at += word.len();
                value
            }
        };
        Some(Json { span: start..self.at, value })
    }
}

/// How many bytes come before the first quote, backslash or control. It looks at eight at a time.
#[inline(always)]
fn plain_length(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7);
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().map(|word| u64::from_le_bytes(*word)).enumerate() {
        let is = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        let found = is(b'"') | is(b'\\') | below(word, b' ');
        if found != 0 {
            return Some(index * 8 + found.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|&byte| byte == b'"' || byte == b'\\' || byte < b' ').map(|at| words.len() * 8 + at)
}

/// What [`Json::parse`] gives, if the text is plain.
pub(super) fn json(text: &str) -> Option<Json> {
    Scanner::whole(text, |scanner| scanner.json(DEEPEST))
}

#[cfg(test)]
mod tests;
