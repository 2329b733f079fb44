//! Splits a stream into its records without holding more than one.
//!
//! One value, JSON Lines, pretty-printed values one after another and the items of one array all
//! come out alike, and so do the entries of a HAR file.
//! A broken record is handed over as it is and the next line starts afresh, so one
//! bad line does not cost the rest of a log.

use std::io::{self, BufRead};
use std::ops::Range;

use super::error::FileProblem;
use super::json_parse::JsonErrorKind;
use super::{FileError, Json, Position};

/// The longest record, in bytes. A receipt is under a kilobyte.
pub(super) const LONGEST: usize = 16 << 20;

pub(super) fn too_long(at: Position) -> FileError {
    FileProblem::RecordTooLong { mebibytes: LONGEST >> 20 }.at(at)
}

/// The text of one record, and where it stands in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub text: String,
    /// Bytes from the start of the decoded file.
    pub offset: usize,
    pub start: Position,
    /// Where the text is not what was written, and why.
    flaw: Option<Box<(usize, FileProblem)>>,
    /// Whether it was the content of a JSON string. `offset` and `start` are then the string's, and it cannot be edited.
    pub is_decoded: bool,
}

impl Chunk {
    pub fn new(text: String, offset: usize, start: Position) -> Self {
        Self { text, offset, start, flaw: None, is_decoded: false }
    }

    /// A record inside this one.
    pub(super) fn part(&self, span: Range<usize>) -> Self {
        let part =
            Self::new(self.text[span.clone()].to_owned(), self.in_file(span.clone()).start, self.position(span.start));
        Self { is_decoded: self.is_decoded, ..part }
    }

    /// The content of the string that starts at this byte.
    pub(super) fn decoded(&self, byte: usize, text: String) -> Self {
        Self { text, is_decoded: true, ..self.part(byte..byte) }
    }

    /// Some of its bytes, as bytes of the decoded file.
    pub fn in_file(&self, span: Range<usize>) -> Range<usize> {
        if self.is_decoded { self.offset..self.offset + 1 } else { self.offset + span.start..self.offset + span.end }
    }

    /// What comes last when reading fails. A packed log that is cut off is like any other: its last record is broken.
    pub(super) fn last(error: io::Error, (offset, start): (usize, Position)) -> Result<Self, FileError> {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                Ok(Self { flaw: Some((0, FileProblem::CutOff).into()), ..Self::new(String::new(), offset, start) })
            }
            _ => Err(error.into()),
        }
    }

    pub fn position(&self, byte: usize) -> Position {
        if self.is_decoded {
            return self.start;
        }
        self.start.after(&self.text[..self.text.floor_char_boundary(byte)])
    }

    pub fn parse(&self) -> Result<Json, FileError> {
        if let Some((byte, problem)) = self.flaw.as_deref() {
            return Err(problem.clone().at(self.position(*byte)));
        }
        Json::parse(&self.text).map_err(|error| {
            let token = match self.text.get(error.byte..) {
                Some(rest) if error.kind == JsonErrorKind::UnexpectedToken => {
                    let word = rest.split(|c: char| c.is_whitespace() || c == ',').next().unwrap_or_default();
                    format!(" `{}`", crate::model::words::brief(word))
                }
                _ => String::new(),
            };
            let position = self.position(error.byte);
            FileProblem::NotJson { error, token }.at(position)
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Lexeme {
    Code,
    String,
    Escape,
    Slash,
    LineComment,
    BlockComment,
    BlockCommentStar,
}

impl Lexeme {
    /// A string never runs past its line, so a cut-off one cannot swallow the next.
    fn after(self, byte: u8) -> Self {
        match (self, byte) {
            (Self::BlockComment | Self::BlockCommentStar, b'*') => Self::BlockCommentStar,
            (Self::BlockCommentStar, b'/') => Self::Code,
            (Self::BlockComment | Self::BlockCommentStar, _) | (Self::Slash, b'*') => Self::BlockComment,
            (_, b'\n') | (Self::String, b'"') => Self::Code,
            (Self::Slash, b'/') | (Self::LineComment, _) => Self::LineComment,
            (Self::String, b'\\') => Self::Escape,
            (Self::String | Self::Escape, _) | (_, b'"') => Self::String,
            (_, b'/') => Self::Slash,
            _ => Self::Code,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum SplitterState {
    /// The space between records.
    Gap,
    /// A `[` that may open the array of records, or may start a line such as `[INFO] ready`.
    Bracket,
    Object,
    /// Anything else. It ends with its line or, in the array, with its item.
    Other,
    /// What follows the entries of a HAR file.
    AfterEntries,
}

enum SplitResult {
    More,
    /// The record ends with this byte.
    Ends,
    /// The record ended before this byte.
    Ended,
}

struct Splitter {
    state: SplitterState,
    lexeme: Lexeme,
    bytes: Vec<u8>,
    /// The brackets that are open in the record.
    open: Vec<u8>,
    last_code: u8,
    line_is_blank: bool,
    in_array: bool,
    in_har: bool,
    /// Whether the last record stood outside an array on one line.
    in_lines: bool,
    offset: usize,
    position: Position,
    start: (usize, Position),
}

impl Splitter {
    fn feed(&mut self, byte: u8) -> SplitResult {
        let is_code = self.lexeme == Lexeme::Code && byte != b'/' && !byte.is_ascii_whitespace();
        let outcome = match self.state {
            SplitterState::Gap | SplitterState::Bracket => self.between(byte, is_code),
            SplitterState::AfterEntries => SplitResult::More,
            SplitterState::Object if is_code && byte == b'[' && self.open == b"{{" && self.is_at_har_entries() => {
                (self.state, self.in_array, self.in_har) = (SplitterState::Gap, true, true);
                self.bytes.clear();
                self.open.clear();
                SplitResult::More
            }
            SplitterState::Object if is_code && byte == b'{' && self.was_cut_off() => SplitResult::Ended,
            SplitterState::Other if byte == b'\n' => SplitResult::Ended,
            SplitterState::Other if is_code && self.in_array && self.open.is_empty() && b",]".contains(&byte) => {
                SplitResult::Ended
            }
            SplitterState::Object | SplitterState::Other => self.inside(byte, is_code),
        };
        if !matches!(outcome, SplitResult::Ended) {
            self.advance(byte, is_code);
        }
        outcome
    }

    fn between(&mut self, byte: u8, is_code: bool) -> SplitResult {
        if self.lexeme == Lexeme::Slash && !b"/*".contains(&byte) {
            // Not a comment after all, but a line such as a path.
            self.start = (self.offset - 1, Position { column: self.position.column - 1, ..self.position });
            (self.state, self.bytes) = (SplitterState::Other, vec![b'/']);
            return if byte == b'\n' { SplitResult::Ended } else { self.inside(byte, false) };
        }
        if self.state == SplitterState::Bracket {
            if !is_code || byte != b'{' {
                self.state = if is_code { SplitterState::Other } else { SplitterState::Bracket };
                return self.inside(byte, is_code);
            }
            (self.state, self.in_array) = (SplitterState::Gap, true);
            self.bytes.clear();
            self.open.clear();
        }
        self.state = match byte {
            _ if !is_code || byte == b',' => return SplitResult::More,
            b']' if self.in_har => {
                self.state = SplitterState::AfterEntries;
                return SplitResult::More;
            }
            b']' if self.in_array => {
                self.in_array = false;
                return SplitResult::More;
            }
            b'[' if !self.in_array && !self.in_lines => SplitterState::Bracket,
            b'{' => SplitterState::Object,
            _ => SplitterState::Other,
        };
        self.start = (self.offset, self.position);
        self.inside(byte, is_code)
    }

    fn inside(&mut self, byte: u8, is_code: bool) -> SplitResult {
        self.bytes.push(byte);
        match byte {
            b'{' | b'[' if is_code => self.open.push(byte),
            b'}' | b']' if is_code => drop(self.open.pop()),
            _ => {}
        }
        if self.state == SplitterState::Object && self.open.is_empty() { SplitResult::Ends } else { SplitResult::More }
    }

    /// Whether the record so far is `{"log": {`, anything, and `"entries":`.
    fn is_at_har_entries(&self) -> bool {
        let key = self.bytes.trim_ascii_end().strip_suffix(b":").unwrap_or_default().trim_ascii_end();
        !self.in_array && key.ends_with(b"\"entries\"") && self.bytes[1..].trim_ascii_start().starts_with(b"\"log\"")
    }

    /// Whether a `{` here starts the next record, and leaves the present one unfinished.
    fn was_cut_off(&self) -> bool {
        let takes_value =
            b"[:".contains(&self.last_code) || (self.last_code == b',' && self.open.last() == Some(&b'['));
        self.line_is_blank && self.position.column <= self.start.1.column && (self.in_lines || !takes_value)
    }

    fn advance(&mut self, byte: u8, is_code: bool) {
        self.lexeme = self.lexeme.after(byte);
        self.offset += 1;
        if is_code {
            (self.last_code, self.line_is_blank) = (byte, false);
        }
        if byte == b'\n' {
            (self.position, self.line_is_blank) = (Position { line: self.position.line + 1, column: 1 }, true);
        } else if byte & 0b1100_0000 != 0b1000_0000 {
            self.position.column += 1;
        }
    }

    fn take(&mut self) -> Chunk {
        let bytes = self.bytes.trim_ascii_end();
        self.in_lines = !self.in_array && !bytes.contains(&b'\n');
        // Files that were joined have a byte order mark each.
        let (offset, start) = self.start;
        let (bytes, offset, start) = match bytes.strip_prefix("\u{feff}".as_bytes()) {
            Some(rest) => (rest, offset + bytes.len() - rest.len(), start.after("\u{feff}")),
            None => (bytes, offset, start),
        };
        let flaw = std::str::from_utf8(bytes).err().map(|error| (error.valid_up_to(), FileProblem::NotText).into());
        let chunk = Chunk { flaw, ..Chunk::new(String::from_utf8_lossy(bytes).into_owned(), offset, start) };
        (self.state, self.lexeme) = (SplitterState::Gap, Lexeme::Code);
        self.bytes.clear();
        self.open.clear();
        chunk
    }
}

/// The records of a stream of UTF-8. An error is the last item.
pub struct Records<R> {
    reader: Option<R>,
    splitter: Splitter,
}

impl<R: BufRead> Records<R> {
    pub fn new(reader: R) -> Self {
        let splitter = Splitter {
            state: SplitterState::Gap,
            lexeme: Lexeme::Code,
            bytes: Vec::new(),
            open: Vec::new(),
            last_code: 0,
            line_is_blank: true,
            in_array: false,
            in_har: false,
            in_lines: false,
            offset: 0,
            position: Position::START,
            start: (0, Position::START),
        };
        Self { reader: Some(reader), splitter }
    }

    /// A part of a log of lines, which stands at this place in it.
    pub(super) fn resumed(reader: R, offset: usize, position: Position) -> Self {
        let Self { reader, splitter } = Self::new(reader);
        Self {
            reader,
            splitter: Splitter { offset, position, in_lines: true, line_is_blank: position.column == 1, ..splitter },
        }
    }

    /// Whether the last record stood on a line of its own, and there may be more.
    pub(super) fn is_in_lines(&self) -> bool {
        self.reader.is_some() && self.splitter.in_lines && self.splitter.start.1.column == 1
    }

    pub(super) fn into_rest(self) -> (Option<R>, usize, Position) {
        (self.reader, self.splitter.offset, self.splitter.position)
    }

    fn read(&mut self) -> Result<Option<Chunk>, FileError> {
        let (Some(reader), splitter) = (&mut self.reader, &mut self.splitter) else { return Ok(None) };
        loop {
            let buffer = match reader.fill_buf() {
                Ok(buffer) => buffer,
                Err(error) => {
                    self.reader = None;
                    let place = if splitter.state == SplitterState::Gap {
                        (splitter.offset, splitter.position)
                    } else {
                        splitter.start
                    };
                    return Chunk::last(error, place).map(Some);
                }
            };
            if buffer.is_empty() {
                if matches!(splitter.lexeme, Lexeme::BlockComment | Lexeme::BlockCommentStar)
                    && splitter.state == SplitterState::Gap
                {
                    return Err(FileError::at(splitter.position, "not JSON: the file ends inside a `/*` comment"));
                }
                self.reader = None;
                let is_in_record = ![SplitterState::Gap, SplitterState::AfterEntries].contains(&splitter.state);
                return Ok(is_in_record.then(|| splitter.take()));
            }
            let end = buffer.iter().enumerate().find_map(|(index, &byte)| match splitter.feed(byte) {
                SplitResult::More => None,
                SplitResult::Ends => Some(index + 1),
                SplitResult::Ended => Some(index),
            });
            let used = end.unwrap_or(buffer.len());
            reader.consume(used);
            if splitter.bytes.len() > LONGEST {
                return Err(too_long(splitter.start.1));
            }
            if end.is_some() {
                return Ok(Some(splitter.take()));
            }
        }
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = Result<Chunk, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.reader = None).transpose()
    }
}

/// The record that starts here, at `offset`, or what the JSON string here holds. Also the offset that was reached.
#[cfg(feature = "window")]
pub fn record_at(reader: impl BufRead, offset: usize) -> Result<(String, usize), FileError> {
    let mut records = Records::resumed(reader, offset, Position::START);
    let text = records.next().transpose()?.map(|chunk| chunk.text).unwrap_or_default();
    let in_string = serde_json::Deserializer::from_str(&text).into_iter::<String>().next().and_then(Result::ok);
    Ok((in_string.unwrap_or(text), records.splitter.offset))
}

/// Enough records to tell whether a file holds just one.
pub fn first_records(text: &str) -> Result<Vec<Chunk>, FileError> {
    Records::new(text.as_bytes()).take(2).collect()
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    fn split(text: &str) -> Vec<String> {
        let chunks: Vec<Chunk> = Records::new(text.as_bytes()).map(Result::unwrap).collect();
        let bytewise: Vec<Chunk> =
            Records::new(BufReader::with_capacity(1, text.as_bytes())).map(Result::unwrap).collect();
        assert_eq!(chunks, bytewise);
        for chunk in &chunks {
            assert!(text[chunk.offset..].starts_with(&chunk.text));
            assert_eq!(Position::START.after(&text[..chunk.offset]), chunk.start);
        }
        chunks.into_iter().map(|chunk| chunk.text).collect()
    }

    #[test]
    fn every_layout_gives_the_same_records() {
        let (a, b) = (r#"{"é":"}\"{"}"#, r#"{"b":[{}]}"#);
        for layout in [
            "A\nB\n",
            "A\r\n\r\nB",
            "AB",
            "[A,B]",
            " [\n  A,\n  B,\n]\n",
            "// {\nA /* [ \n */ B",
            "[ // x\nA,B",
            "A,\nB,\n",
        ] {
            assert_eq!(split(&layout.replace('A', a).replace('B', b)), [a, b], "{layout}");
        }
    }

    #[test]
    fn a_record_can_span_lines_without_indentation() {
        let text = "{\"rounds\": [\n{\"a\": 1}, // }\n{\"a\":\n{}}\n]}";
        assert_eq!(split(text), [text]);
    }

    #[test]
    fn a_bad_line_costs_only_itself() {
        for bad in [
            r#"{"t":1,"cells":[[0,0],"#,
            r#"{"t":"#,
            r#"{"ty"#,
            "oops {",
            "[INFO] \"ready",
            "/srv/game.js",
            "[]",
            "]",
            "/",
        ] {
            assert_eq!(split(&format!("{{}}\n{bad}\n{{}}\n")), ["{}", bad, "{}"]);
        }
        assert_eq!(split("[INFO] ready\n{}"), ["[INFO] ready", "{}"]);
        assert_eq!(split("0,1]],\"x\":2}\n{}"), ["0,1]],\"x\":2}", "{}"]);
        assert_eq!(split("[{},null,[1,2],\"a,b\",{}]"), ["{}", "null", "[1,2]", "\"a,b\"", "{}"]);
    }

    #[test]
    fn an_endless_record_is_refused() {
        let mut records = Records::new(BufReader::new(std::io::repeat(b'x')));
        assert!(records.next().unwrap().unwrap_err().to_string().contains("16 MiB"));
        assert_eq!(records.next(), None);
    }
}
