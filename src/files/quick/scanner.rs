//! The tokens of strict JSON.

use crate::model::{Name, is_same_text};

/// Deeper JSON goes to the full reader, which has the limit.
pub const DEEPEST: u8 = 16;

/// An object with more keys that are not ours goes to the full reader too, since each is compared with all before it.
const MOST_UNKNOWN_KEYS: usize = 64;

pub struct Scanner<'a> {
    text: &'a str,
    pub at: usize,
    /// The keys that are not ours, of each object that is being read. One that comes twice is for the full reader to report.
    unknown_keys: Vec<&'a str>,
    /// Where those of the innermost object start.
    first_unknown: usize,
}

impl<'a> Scanner<'a> {
    pub fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut scanner = Self { text, at: 0, unknown_keys: Vec::new(), first_unknown: 0 };
        let value = read(&mut scanner)?;
        scanner.peek().is_none().then_some(value)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// The next byte that is not a space.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    pub fn take(&mut self, byte: u8) -> Option<()> {
        (self.text.as_bytes().get(self.at) == Some(&byte) || self.peek()? == byte).then(|| self.at += 1)
    }

    #[inline(always)]
    pub fn string(&mut self) -> Option<&'a str> {
        self.take(b'"')?;
        let (start, rest) = (self.at, self.rest());
        let length = plain_length(rest)?;
        self.at += length + 1;
        if rest[length] == b'"' { self.text.get(start..)?.get(..length) } else { None }
    }

    /// A whole number of up to 15 digits, which is always an amount of money.
    #[inline(always)]
    pub fn whole_number(&mut self) -> Option<u64> {
        let (first, start, mut number) = (self.peek()?, self.at, 0_u64);
        while let Some(digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at) {
            (number, self.at) = (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), self.at + 1);
        }
        (1..=if first == b'0' { 1 } else { 15 }).contains(&(self.at - start)).then_some(number)
    }

    /// Calls `item` for each of what stands between these brackets.
    #[inline(always)]
    pub fn each(&mut self, [open, close]: [u8; 2], mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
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

    /// Calls `item` with the index of each item of a list, which must have just so many.
    #[inline(always)]
    pub fn exactly(&mut self, length: usize, mut item: impl FnMut(&mut Self, usize) -> Option<()>) -> Option<()> {
        for index in 0..length {
            self.take(if index == 0 { b'[' } else { b',' })?;
            item(self, index)?;
        }
        self.take(b']')
    }

    /// `read` takes a key with its value, and gives a bit of the key's own, or none for one that is not ours. Gives the
    /// bits, if no key came twice.
    #[inline(always)]
    pub fn fields(&mut self, mut read: impl FnMut(&mut Self) -> Option<u64>) -> Option<u64> {
        let (mut seen, outer) = (0, std::mem::replace(&mut self.first_unknown, self.unknown_keys.len()));
        self.each(*b"{}", |scanner| {
            let bit = read(scanner)?;
            (seen & bit == 0).then(|| seen |= bit)
        })?;
        self.unknown_keys.truncate(std::mem::replace(&mut self.first_unknown, outer));
        Some(seen)
    }

    /// With its colon.
    #[inline(always)]
    pub fn key(&mut self) -> Option<&'a str> {
        let key = self.string()?;
        self.take(b':').map(|()| key)
    }

    /// For [`Self::fields`], after a key that is not ours.
    pub fn skip_unknown(&mut self, key: &'a str, depth: u8) -> Option<u64> {
        let earlier = &self.unknown_keys[self.first_unknown..];
        if earlier.len() == MOST_UNKNOWN_KEYS || earlier.contains(&key) {
            return None;
        }
        self.unknown_keys.push(key);
        self.skip(depth).and(Some(0))
    }

    /// Takes the word if it comes next.
    #[inline(always)]
    pub fn word(&mut self, word: &str) -> bool {
        self.peek().is_some() && self.exact_text(word)
    }

    /// The same, with no space before it.
    #[inline(always)]
    pub fn exact_text(&mut self, text: &str) -> bool {
        let is_next = self.rest().get(..text.len()).is_some_and(|next| is_same_text(next, text.as_bytes()));
        if is_next {
            self.at += text.len();
        }
        is_next
    }

    /// With or without escapes.
    #[inline(always)]
    pub fn any_string(&mut self) -> Option<Name> {
        let start = self.at;
        self.string().map(Name::new).or_else(|| self.escaped_string(start))
    }

    #[cold]
    pub fn escaped_string(&mut self, start: usize) -> Option<Name> {
        let mut values = serde_json::Deserializer::from_str(self.text.get(start..)?).into_iter::<String>();
        let string = values.next()?.ok()?;
        self.at = start + values.byte_offset();
        Some(string.into())
    }

    /// Any number, as it is written.
    #[inline(always)]
    pub fn number_text(&mut self) -> Option<&'a str> {
        let start = self.peek().map(|_| self.at)?;
        self.at += usize::from(self.rest().starts_with(b"-"));
        if self.rest().starts_with(b"0") {
            self.at += 1;
        } else {
            self.digits()?;
        }
        if self.rest().starts_with(b".") {
            self.at += 1;
            self.digits()?;
        }
        if let [b'e' | b'E', after @ ..] = self.rest() {
            self.at += 1 + usize::from(matches!(after, [b'+' | b'-', ..]));
            self.digits()?;
        }
        self.text.get(start..self.at)
    }

    #[inline(always)]
    fn digits(&mut self) -> Option<()> {
        let count = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| self.at += count)
    }

    /// Passes over a value that is valid, and has no key twice.
    pub fn skip(&mut self, depth: u8) -> Option<()> {
        let (first, start, depth) = (self.peek()?, self.at, depth.checked_sub(1)?);
        match first {
            b'"' => self.string().map(drop).or_else(|| self.escaped_string(start).map(drop)),
            b'[' => self.each(*b"[]", |scanner| scanner.skip(depth)),
            b'{' => self.fields(|scanner| scanner.key().and_then(|key| scanner.skip_unknown(key, depth))).map(drop),
            b'-' | b'0'..=b'9' => self.number_text().map(drop),
            _ => (self.word("true") || self.word("false") || self.word("null")).then_some(()),
        }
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
