//! The recordings that pages stream in. Events are numbered, so a dropped socket loses and repeats none.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::error::RequestError;
use crate::check::TraceLog;
use crate::files::Json;
use crate::model::{Finding, Game, Name, Time};
use crate::rules::RoundSummaries;

pub const MOST_STREAMS: usize = 1_000;
const MOST_BYTES: usize = 256 << 20;
const LONGEST_ID: usize = 64;

pub struct Stream {
    id: Name,
    pub text: String,
    /// How many events it has, which is the number of the next.
    events: usize,
    check: TraceLog,
    /// When its last event came.
    last_heard: Instant,
}

/// An event may take so long to arrive, and that is not held against the page.
const TRANSIT: Duration = Duration::from_secs(1);

/// What an event has added to a recording.
pub struct RecordedEvent {
    /// The recording, from 0, in the order in which they began.
    pub stream: usize,
    pub line: String,
    pub findings: Vec<Finding>,
}

#[derive(Default)]
pub struct Streams {
    pub all: Vec<Stream>,
    bytes: usize,
}

impl Streams {
    /// A page's stream, which may be new, and how many of its events have come.
    pub fn join(&mut self, game: &Arc<Game>, id: Name) -> Result<(usize, usize), RequestError> {
        if let Some(index) = self.all.iter().position(|stream| stream.id == id) {
            return Ok((index, self.all[index].events));
        } else if id.len() > LONGEST_ID {
            return Err(RequestError::LongStreamId(LONGEST_ID));
        } else if self.all.len() >= MOST_STREAMS {
            return Err(RequestError::Full(MOST_STREAMS, "recordings"));
        }
        let check = TraceLog::new(game, RoundSummaries::default());
        self.all.push(Stream { id, text: String::new(), events: 0, check, last_heard: Instant::now() });
        Ok((self.all.len() - 1, 0))
    }

    /// A page that hangs sends nothing, so the time that passes is noted for it with an `end`, if a limit has run out.
    pub fn note_silence(&mut self, index: usize) -> Option<RecordedEvent> {
        let stream = &mut self.all[index];
        let silence = stream.last_heard.elapsed().checked_sub(TRANSIT)?;
        let t = stream.check.overdue_after(Time::ms(silence.as_millis().try_into().ok()?))?;
        let line = format!("{}\n", serde_json::json!({"t": t, "type": "end"}));
        let findings = stream.check.take_line(line.trim_end()).ok()?;
        stream.text.push_str(&line);
        (stream.last_heard, self.bytes) = (stream.last_heard + silence, self.bytes + line.len());
        Some(RecordedEvent { stream: index, line, findings })
    }

    /// How many events the stream now has, and what this one added unless it was out of turn.
    pub fn take(
        &mut self,
        index: usize,
        seq: usize,
        event: &Json,
    ) -> Result<(usize, Option<RecordedEvent>), RequestError> {
        let (stream, line) = (&mut self.all[index], event.compact() + "\n");
        if seq != stream.events {
            return Ok((stream.events, None));
        } else if self.bytes + line.len() > MOST_BYTES {
            return Err(RequestError::Full(MOST_BYTES >> 20, "MiB of recordings"));
        }
        let findings = stream.check.take_line(line.trim_end())?;
        stream.text.push_str(&line);
        stream.last_heard = Instant::now();
        (stream.events, self.bytes) = (seq + 1, self.bytes + line.len());
        Ok((stream.events, Some(RecordedEvent { stream: index, line, findings })))
    }
}
