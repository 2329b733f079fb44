//! Decodes the rest of a log on several threads, and hands it over in order.
//!
//! Where records have been one to a line, a `{` at the start of a line begins a record, so the log
//! can be cut there unread. The cuts do not depend on the number of threads.

use std::io::{BufRead, Cursor, Read};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use memchr::memmem;

use super::records::{LONGEST, too_long};
use super::{Chunk, FileError, Json, Position, Records, quick};

const BLOCK: usize = 128 << 10;
/// More would only wait for the thread that takes their work in order.
const MOST_THREADS: usize = 4;
/// Of one block. This bounds the memory that decoded records take.
const MOST_ITEMS: usize = 3_000;
const BOUNDARY: &[u8] = b"\n{";

/// Each thread has a copy.
pub trait Decoder: Clone + Send {
    type Out: Send;

    /// What [`Self::decode`] would give, if a line is one record and that can be had without a tree.
    fn short_cut(&mut self, _line: &str) -> Option<Option<Self::Out>> {
        None
    }

    /// `None` for a record of which nothing need be said.
    fn decode(&mut self, json: Result<Json, FileError>) -> Option<Self::Out>;
}

pub enum Decoded<T> {
    /// So many records that passed.
    Passed(usize),
    Record(Chunk, T),
}

pub type Item<T> = Result<Decoded<T>, FileError>;

pub fn one_by_one<D: Decoder>(
    mut decoder: D,
    chunks: impl Iterator<Item = Result<Chunk, FileError>>,
) -> impl Iterator<Item = Item<D::Out>> {
    chunks.map(move |chunk| {
        chunk.map(|chunk| decoder.decode(chunk.parse()).map_or(Decoded::Passed(1), |out| Decoded::Record(chunk, out)))
    })
}

struct Block {
    bytes: Vec<u8>,
    offset: usize,
    start: Position,
    /// Why the log ends here.
    error: Option<FileError>,
}

struct Cutter<R> {
    reader: Option<R>,
    next: Block,
}

impl<R: Read> Cutter<R> {
    fn cut(&mut self) -> Option<Block> {
        let (reader, Block { bytes, start, .. }) = (self.reader.as_mut()?, &mut self.next);
        let (length, error) = loop {
            let searched = bytes.len().saturating_sub(1);
            bytes.reserve(BLOCK);
            let read = reader.take(BLOCK as u64).read_to_end(bytes);
            let boundary = memmem::rfind(&bytes[searched..], BOUNDARY).map(|at| searched + at + 1);
            match (read, boundary) {
                (Ok(BLOCK), Some(length)) => break (length, None),
                (Ok(BLOCK), None) if bytes.len() <= LONGEST + BLOCK => {}
                (Ok(BLOCK), None) => break (0, Some(too_long(*start))),
                (Ok(_), _) => break (bytes.len(), None),
                (Err(error), _) => break (memchr::memrchr(b'\n', bytes).unwrap_or(0), Some(error.into())),
            }
        };
        self.reader.take_if(|_| error.is_some() || length == bytes.len());
        let mut rest = Vec::with_capacity(bytes.len() - length + BLOCK);
        rest.extend(bytes.drain(length..));
        let start = Position { line: start.line + memchr::memchr_iter(b'\n', bytes).count(), column: 1 };
        let next = Block { bytes: rest, offset: self.next.offset + length, start, error: None };
        Some(Block { error, ..std::mem::replace(&mut self.next, next) })
    }
}

/// What a thread made of a block, and the rest of that block.
type Work<T> = (Vec<Item<T>>, Block);

impl Block {
    /// Stops where the records are very many, or a comment may hide those that follow.
    fn decode<D: Decoder>(mut self, decoder: &mut D) -> Work<D::Out> {
        let (mut items, mut from) = (Vec::with_capacity(MOST_ITEMS), 0);
        let text = std::str::from_utf8(&self.bytes).unwrap_or_default();
        let mut ends = memchr::memchr_iter(b'\n', &self.bytes).map(|at| at + 1);
        while from < text.len() && items.len() < MOST_ITEMS {
            let (mut lines, offset) = (0, self.offset + from);
            let to = ends
                .by_ref()
                .inspect(|_| lines += 1)
                .find(|&end| self.bytes.get(end) == Some(&b'{'))
                .unwrap_or(text.len());
            let piece = &text[from..to];
            let line = if piece.starts_with('{') && piece.len() <= LONGEST { piece.trim_ascii_end() } else { "" };
            match (
                decoder.short_cut(line).or_else(|| quick::json(line).map(|json| decoder.decode(Ok(json)))),
                items.last_mut(),
            ) {
                (Some(None), Some(Ok(Decoded::Passed(count)))) => *count += 1,
                (Some(None), _) => items.push(Ok(Decoded::Passed(1))),
                (Some(Some(out)), _) => {
                    items.push(Ok(Decoded::Record(Chunk::new(line.to_owned(), offset, self.start), out)))
                }
                (None, _) if piece.len() > MOST_ITEMS || piece.contains("/*") => break,
                (None, _) => {
                    items.extend(one_by_one(decoder.clone(), Records::resumed(piece.as_bytes(), offset, self.start)))
                }
            }
            (from, self.start) = (to, Position { line: self.start.line + lines, column: 1 });
        }
        (items, Self { bytes: self.bytes.split_off(from), offset: self.offset + from, ..self })
    }

    fn records(self) -> impl Iterator<Item = Result<Chunk, FileError>> {
        Records::resumed(Cursor::new(self.bytes), self.offset, self.start).chain(self.error.map(Err))
    }
}

/// Gives `take` the records that are left. They are decoded on one thread if they do not stand in lines.
pub fn decode_rest<R: BufRead + Send, D: Decoder, T>(
    records: Records<R>,
    (decoder, threads): (D, usize),
    take: impl FnOnce(&mut dyn Iterator<Item = Item<D::Out>>) -> T,
) -> T {
    if !records.is_in_lines() {
        return take(&mut one_by_one(decoder, records));
    }
    let ((reader, offset, start), threads) = (records.into_rest(), threads.clamp(1, MOST_THREADS));
    let cutter = &Mutex::new(Cutter { reader, next: Block { bytes: Vec::new(), offset, start, error: None } });
    let (queue, in_order) = sync_channel::<Receiver<Work<D::Out>>>(threads * 3);
    // A block's place in the queue is taken while the cutter is still held.
    let next = |queue: &SyncSender<_>| {
        let (mut cutter, (done, promised)) = (cutter.lock().ok()?, sync_channel(1));
        cutter.cut().zip(queue.send(promised).ok().map(|()| done))
    };
    std::thread::scope(|scope| {
        for (queue, mut decoder) in std::iter::repeat_n((queue, decoder.clone()), threads) {
            scope.spawn(move || {
                while let Some((block, done)) = next(&queue) {
                    // Whoever was to take it has seen enough.
                    let _ = done.send(block.decode(&mut decoder));
                }
            });
        }
        let whole = |(items, rest): Work<D::Out>| items.into_iter().chain(one_by_one(decoder.clone(), rest.records()));
        take(&mut in_order.into_iter().flatten().flat_map(whole))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone)]
    struct Verbatim;

    impl Decoder for Verbatim {
        type Out = Result<Json, FileError>;

        fn decode(&mut self, json: Self::Out) -> Option<Self::Out> {
            Some(json)
        }
    }

    #[test]
    fn a_log_gives_the_same_records_in_blocks_on_any_number_of_threads() {
        let odd: [&[u8]; 9] = [
            b"\r\n\r\n",
            b"{\"cut\":[1,\n",
            b"[INFO] ready\n",
            b"{\"a\":\"\\n\"}{}\n",
            b"{\n  \"a\": {}\n}\n",
            b"{\"a\":\"\xff\"}\n",
            b"  {}, // x\n",
            b"/*\n{}\n*/\n",
            "{\"é\":1}\r\n".as_bytes(),
        ];
        let mut log = Vec::new();
        for number in 0..20_000 {
            log.extend(format!("{{\"n\":{number},\"pad\":\"{}\"}}\n", "x".repeat(number % 60)).bytes());
            if number % 1_000 == 500 {
                log.extend(odd[number / 1_000 % odd.len()]);
            }
        }
        log.extend(["{}\n".repeat(50_000), "x\n".repeat(5_000), "{\"last\":".to_owned()].concat().bytes());
        let one_by_one: Vec<_> = Records::new(&log[..]).skip(1).flatten().map(|chunk| (chunk.parse(), chunk)).collect();
        for threads in [1, 2, 5] {
            let mut records = Records::new(&log[..]);
            assert!(records.next().is_some() && records.is_in_lines());
            let record =
                |item: Item<_>| if let Ok(Decoded::Record(chunk, json)) = item { Some((json, chunk)) } else { None };
            assert!(decode_rest(records, (Verbatim, threads), |items| items
                .map(record)
                .eq(one_by_one.iter().cloned().map(Some))));
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut records = Records::new(std::io::BufReader::new((&b"{}\n{"[..]).chain(std::io::repeat(b'x'))));
        records.next();
        let error = decode_rest(records, (Verbatim, 2), |items| items.last().unwrap().err().unwrap());
        assert_eq!(error, too_long(Position { line: 2, column: 1 }));
    }
}
