//! A trace, and the quotes of its findings.

use std::collections::VecDeque;
use std::sync::Arc;

use super::locate::{locate, quote_theirs, reword};
use super::verdict::{FindingSink, LocatedFinding, OFFER_AT, Verdict};
use crate::files::record_batch::{Batch, Decoder, Texts};
use crate::files::{self, BadEvent, Chunk, FileError, Json, Parsed, ReadEvent, ReceiptLayout, Unwrapper, Wanted};
use crate::model::{Finding, Game, Place};
use crate::rules::{Judge, RoundSummaries, RoundSummary};

#[derive(Clone)]
pub struct EventDecoder<'a> {
    game: &'a Game,
    layout: Option<ReceiptLayout>,
}

impl<'a> EventDecoder<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, layout: ReceiptLayout::of(game) }
    }
}

impl Decoder for EventDecoder<'_> {
    type Out = ReadEvent;

    fn short_cut(&mut self, line: &str, items: &mut Vec<ReadEvent>) -> bool {
        files::read_plain_event(self.game, self.layout.as_ref(), line, |t, event| {
            items.push(ReadEvent { event: Ok((Some(t), event)), slip: None })
        })
        .is_some()
    }

    fn decode(&mut self, json: Result<&Json, &FileError>) -> ReadEvent {
        let unreadable = |error: &FileError| BadEvent {
            pointer: String::new(),
            message: format!("This record was left out: {error}."),
        };
        match json {
            Ok(json) => ReadEvent::of(self.game, json),
            Err(error) => ReadEvent { event: Err(unreadable(error)), slip: None },
        }
    }

    fn unwrapper_for(&self, decoded: &ReadEvent) -> Option<Unwrapper<'_>> {
        decoded.event.is_err().then_some(Unwrapper { game: self.game, wanted: Wanted::Events })
    }
}

/// The latest records of a trace, kept so that a finding can quote the event that led to it.
#[derive(Default)]
struct RecentRecords {
    /// Each with the number of its first record.
    batches: VecDeque<(usize, Texts)>,
    /// How many records have been judged. The last batch may hold more.
    judged: usize,
    bytes: usize,
}

impl RecentRecords {
    const MOST: usize = 4_096;
    /// More than any one block.
    const MOST_BYTES: usize = 50 << 20;

    fn push(&mut self, texts: Texts) {
        self.bytes += self.batches.push_back_mut((self.judged, texts)).1.bytes();
        while self
            .batches
            .get(1)
            .is_some_and(|(first, _)| self.judged - first >= Self::MOST || self.bytes > Self::MOST_BYTES)
        {
            self.bytes -= self.batches.pop_front().map_or(0, |(_, texts)| texts.bytes());
        }
    }

    fn get(&self, record: usize) -> Option<Chunk> {
        let (first, texts) =
            self.batches.get(self.batches.partition_point(|(first, _)| *first <= record).checked_sub(1)?)?;
        (record < self.judged && self.judged - record <= Self::MOST).then(|| texts.chunk(record - first))
    }

    fn latest(&self) -> Chunk {
        self.get(self.judged.saturating_sub(1)).unwrap_or_else(|| Chunk::new(String::new(), 0, files::Position::START))
    }

    /// Where an event is too far back to quote, the one that brought the finding out stands in.
    fn locate(&self, game: &Game, mut finding: Finding) -> LocatedFinding {
        let own = self.get(finding.place.record).unwrap_or_else(|| {
            finding.place = Place::new(self.judged.saturating_sub(1), "");
            self.latest()
        });
        let other = finding.against.as_ref().and_then(|(place, _)| self.get(place.record));
        finding.against.take_if(|_| other.is_none());
        let (record, own) = (finding.place.record, Parsed::from(&own));
        reword(game, &own, "/receipt", &mut finding);
        locate(game, finding, |place| match &other {
            Some(other) if place.record != record => quote_theirs(game, &Parsed::from(other), "/receipt", place),
            _ => quote_theirs(game, &own, "/receipt", place),
        })
    }
}

/// The latest findings, which may yet learn their round's id, with their places in the file.
#[derive(Default)]
struct PendingFindings {
    findings: Vec<Finding>,
    located: Vec<LocatedFinding>,
}

impl PendingFindings {
    fn locate(&mut self, game: &Game, recent: &RecentRecords) {
        if self.findings.len() > self.located.len() {
            self.located
                .extend(self.findings[self.located.len()..].iter().map(|finding| recent.locate(game, finding.clone())));
        }
    }

    fn settle(&mut self, count: usize, verdict: &mut Verdict) {
        for (mut located, finding) in self.located.drain(..count).zip(self.findings.drain(..count)) {
            located.finding.round_id = finding.round_id;
            verdict.findings.push(located);
        }
    }
}

pub struct TraceLog {
    game: Arc<Game>,
    judge: Judge,
    recent: RecentRecords,
    pending: PendingFindings,
    verdict: Verdict,
    too_new: Option<FileError>,
}

impl TraceLog {
    pub fn new(game: &Arc<Game>, summaries: RoundSummaries) -> Self {
        Self {
            game: game.clone(),
            judge: Judge::new(game.clone(), summaries),
            recent: RecentRecords::default(),
            pending: PendingFindings::default(),
            verdict: Verdict { game: Some(game.clone()), ..Verdict::default() },
            too_new: None,
        }
    }

    /// Says whether it can go on.
    pub fn take(&mut self, batch: &mut Batch<ReadEvent>, sink: FindingSink) -> bool {
        let Self { game, judge, recent, pending, verdict, too_new } = self;
        verdict.note_other_records(batch);
        if !batch.items.is_empty() {
            recent.push(std::mem::take(&mut batch.texts));
        }
        for read in &batch.items {
            recent.judged += 1;
            if let Err(error) = judge.recorded(recent.judged - 1, read, &mut pending.findings) {
                *too_new = Some(FileError::at(recent.latest().start, error.to_string()));
                return false;
            }
            pending.locate(game, recent);
            if pending.located.len() >= 2 * OFFER_AT {
                pending.settle(OFFER_AT, verdict);
                sink(verdict);
            }
        }
        true
    }

    /// Judges one more line of a recording that is still being made, and gives its findings at once.
    #[cfg(feature = "serve")]
    pub fn take_line(&mut self, line: &str) -> Result<Vec<Finding>, FileError> {
        let mut batch = Batch::default();
        batch.push(
            &mut EventDecoder { game: &self.game, layout: None },
            Chunk::new(line.to_owned(), 0, files::Position::START),
        );
        if self.too_new.is_none() {
            self.take(&mut batch, &mut |_| ());
        }
        if let Some(error) = &self.too_new {
            return Err(error.clone());
        }
        self.pending.settle(self.pending.located.len(), &mut self.verdict);
        Ok(self.verdict.findings.drain(..).map(|found| found.finding).collect())
    }

    /// The time of an `end` event that would show a hang, if the page has been silent for so long.
    #[cfg(feature = "serve")]
    pub fn overdue_after(&self, silence: crate::model::Time) -> Option<crate::model::Time> {
        self.judge.overdue_after(silence)
    }

    /// `error` is why the log could not be read to its end.
    pub fn finish(self, error: Option<FileError>) -> Result<(Verdict, Vec<RoundSummary>), FileError> {
        let Self { game, mut judge, recent, mut pending, mut verdict, too_new } = self;
        if let Some(error) = too_new {
            return Err(error);
        }
        (verdict.error, verdict.rounds) = (error, judge.rounds());
        let summaries = judge.finish(None, &mut pending.findings);
        (verdict.coverage, verdict.stated) = (summaries.coverage, summaries.stated);
        pending.locate(&game, &recent);
        pending.settle(pending.located.len(), &mut verdict);
        Ok((verdict, summaries.kept.unwrap_or_default()))
    }
}
