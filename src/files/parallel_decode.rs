//! Decodes the rest of a log on several threads, and hands it over in order.
//!
//! Where records have been one to a line, a `{` at the start of a line begins a record, so the log
//! can be cut there unread. The cuts do not depend on the number of threads. The consumer goes from
//! thread to thread, so that records are made, judged and freed in one core's cache.

use std::io::{BufRead, Read};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};

use memchr::memmem;

use super::record_batch::{Batch, BatchConsumer, Decoder, Text, one_by_one};
use super::records::{LONGEST, too_long};
use super::{Chunk, FileError, Json, Position, Records, quick};

const BLOCK: usize = 128 << 10;
/// More would only wait for their turn.
const MOST_THREADS: usize = 4;
/// Of one block. This bounds the memory that decoded records take.
const MOST_ITEMS: usize = 3_000;
const BOUNDARY: &[u8] = b"\n{";

struct LogBlock {
    bytes: Vec<u8>,
    offset: usize,
    start: Position,
    /// What ends the log here.
    last: Option<Result<Chunk, FileError>>,
}

struct BlockReader<R> {
    reader: Option<R>,
    next: LogBlock,
}

impl<R: Read> BlockReader<R> {
    fn cut(&mut self) -> Option<LogBlock> {
        let (reader, LogBlock { bytes, start, offset, .. }) = (self.reader.as_mut()?, &mut self.next);
        let (length, error) = loop {
            let searched = bytes.len().saturating_sub(1);
            bytes.reserve(BLOCK);
            let read = reader.take(BLOCK as u64).read_to_end(bytes);
            let boundary = memmem::rfind(&bytes[searched..], BOUNDARY)
                .map(|at| searched + at + 1)
                .filter(|&at| !ends_in_comment(&bytes[..at]));
            match (read, boundary) {
                (Ok(BLOCK), Some(length)) => break (length, None),
                (Ok(BLOCK), None) if bytes.len() <= LONGEST + BLOCK => {}
                (Ok(BLOCK), None) => break (0, Some(Err(too_long(*start)))),
                (Ok(_), _) => break (bytes.len(), None),
                (Err(error), _) => break (memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1), Some(Ok(error))),
            }
        };
        self.reader.take_if(|_| error.is_some() || length == bytes.len());
        let mut rest = Vec::with_capacity(bytes.len() - length + BLOCK);
        rest.extend(bytes.drain(length..));
        let start = Position { line: start.line + memchr::memchr_iter(b'\n', bytes).count(), column: 1 };
        let offset = *offset + length;
        let last = error.map(|error| error.and_then(|error| Chunk::last(error, (offset, start))));
        Some(LogBlock {
            last,
            ..std::mem::replace(&mut self.next, LogBlock { bytes: rest, offset, start, last: None })
        })
    }
}

/// Whether lines have been commented out, and that has not ended.
fn ends_in_comment(bytes: &[u8]) -> bool {
    let mut stars = memchr::memrchr_iter(b'*', bytes);
    let last = stars.find_map(|at| match bytes.split_at(at) {
        (_, [b'*', b'/', ..]) => Some(false),
        ([.., b'\n', b'/'] | b"/", _) => Some(true),
        _ => None,
    });
    last == Some(true)
}

impl LogBlock {
    /// Gives what is left, if the records are very many or a comment may hide those that follow.
    fn decode<D: Decoder>(mut self, decoder: &mut D, tree: &mut Json, batch: &mut Batch<D::Out>) -> Self {
        let text = match String::from_utf8(std::mem::take(&mut self.bytes)) {
            Ok(text) => text,
            Err(error) => return Self { bytes: error.into_bytes(), ..self },
        };
        let (mut ends, mut from) = (memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1), 0);
        batch.texts.records.reserve(MOST_ITEMS);
        while from < text.len() && batch.items.len() < MOST_ITEMS {
            let mut lines = 0;
            let next_record =
                ends.by_ref().inspect(|_| lines += 1).find(|&end| text.as_bytes().get(end) == Some(&b'{'));
            let to = next_record.unwrap_or(text.len());
            let piece = &text[from..to];
            let line = if piece.starts_with('{') && piece.len() <= LONGEST { piece.trim_ascii_end() } else { "" };
            if decoder.short_cut(line, &mut batch.items) || decode_plain(decoder, line, tree, &mut batch.items) {
                batch.texts.records.push(Text::Line(from..from + line.len(), self.start.line));
            } else if piece.len() > MOST_ITEMS || piece.contains("/*") {
                break;
            } else {
                // So short a piece with no comment has nothing that ends a log.
                for chunk in Records::resumed(piece.as_bytes(), self.offset + from, self.start).flatten() {
                    batch.push(decoder, chunk);
                }
            }
            (from, self.start) = (to, Position { line: self.start.line + lines, column: 1 });
        }
        let bytes = text.as_bytes()[from..].to_vec();
        (batch.texts.block, batch.texts.offset) = (text, self.offset);
        Self { bytes, offset: self.offset + from, ..self }
    }
}

/// Says whether the line is plain JSON, and surely a record of ours.
fn decode_plain<D: Decoder>(decoder: &mut D, line: &str, tree: &mut Json, items: &mut Vec<D::Out>) -> bool {
    let Some(item) = quick::json_over(line, tree).map(|json| decoder.decode(Ok(json))) else { return false };
    let is_ours = decoder.unwrapper_for(&item).is_none();
    if is_ours {
        items.push(item);
    }
    is_ours
}

/// Gives `take` the records that have been read, and then those that are left. These are decoded on this
/// thread alone if they do not stand in lines.
pub fn decode_all<R: BufRead + Send, D: Decoder, F: BatchConsumer<D::Out> + Send>(
    read: Vec<Chunk>,
    records: Records<R>,
    (mut decoder, threads): (D, usize),
    take: &mut F,
) -> Result<(), FileError> {
    if !one_by_one(&mut decoder, read.into_iter().map(Ok), take)? {
        return Ok(());
    }
    if !records.is_in_lines() {
        return one_by_one(&mut decoder, records, take).map(drop);
    }
    let (reader, offset, start) = records.into_rest();
    let (first, turn) = sync_channel(1);
    let _ = first.send(take);
    let shared =
        Mutex::new((BlockReader { reader, next: LogBlock { bytes: Vec::new(), offset, start, last: None } }, turn));
    // A block comes with where to wait for the consumer, and where to pass it on.
    let next = || {
        let (mut shared, (pass_on, later)) = (shared.lock().ok()?, sync_channel(1));
        Some((shared.0.cut()?, std::mem::replace::<Receiver<&mut F>>(&mut shared.1, later), pass_on))
    };
    let work = |mut decoder: D| {
        let (mut batch, mut tree) = (Batch::default(), Json::NULL);
        while let Some((block, turn, pass_on)) = next() {
            let LogBlock { bytes, offset, start, last } = block.decode(&mut decoder, &mut tree, &mut batch);
            // A thread that stops does not pass the consumer on, and so the others stop too.
            let Ok(take) = turn.recv() else { break };
            let rest = Records::resumed(&bytes[..], offset, start).chain(last);
            if !(take(&mut batch) && one_by_one(&mut decoder, rest, take)? && pass_on.send(take).is_ok()) {
                break;
            }
            batch.clear();
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let copies = std::iter::repeat_n(decoder.clone(), threads.clamp(1, MOST_THREADS) - 1);
        let others: Vec<_> = copies.map(|decoder| scope.spawn(|| work(decoder))).collect();
        let ended =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        work(decoder).and_then(|()| ended.collect())
    })
}

pub fn every_core() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone)]
    struct Verbatim;

    impl Decoder for Verbatim {
        type Out = Result<Json, FileError>;

        fn decode(&mut self, json: Result<&Json, &FileError>) -> Self::Out {
            json.cloned().map_err(FileError::clone)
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
        log.extend(format!("/*\n{}*/\n", "{\"hidden\":1}\n".repeat(BLOCK / 4)).bytes());
        log.extend(["{}\n".repeat(50_000), "x\n".repeat(5_000), "{\"last\":".to_owned()].concat().bytes());
        let one_by_one: Vec<_> = Records::new(&log[..]).skip(1).flatten().map(|chunk| (chunk.parse(), chunk)).collect();
        for threads in [1, 2, 5] {
            let mut records = Records::new(&log[..]);
            assert!(records.next().is_some() && records.is_in_lines());
            let mut found = Vec::new();
            let mut take = |batch: &mut Batch<_>| {
                found.extend(batch.items.drain(..).enumerate().map(|(index, json)| (json, batch.texts.chunk(index))));
                true
            };
            assert_eq!(decode_all(Vec::new(), records, (Verbatim, threads), &mut take), Ok(()));
            assert!(found == one_by_one, "on {threads} threads");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut records = Records::new(std::io::BufReader::new((&b"{}\n{"[..]).chain(std::io::repeat(b'x'))));
        records.next();
        let error = decode_all(Vec::new(), records, (Verbatim, 2), &mut |_: &mut Batch<_>| true).unwrap_err();
        assert_eq!(error, too_long(Position { line: 2, column: 1 }));
    }
}
