//! Judges a log of receipts, or a trace, in memory that does not grow with it.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::sync::Arc;

use super::judge::{locate, quote_theirs, reword};
use super::play::judge_fixture;
use super::{Located, Verdict};
use crate::clients::Outside;
use crate::files::blocks::{Decoded, Decoder, Item};
use crate::files::{self, BadEvent, Chunk, FileError, Json, Parsed, TRACE_VERSION};
use crate::model::{Event, Finding, Fixture, Game, Place, Record, Rule, Time, Timed};
use crate::rules::{Ledger, Monitor, Surveyed, audit_receipt};

/// A spill is offered a verdict whenever that has gained this many findings.
const BATCH: usize = 512;

/// May report a verdict's findings so far, and take them out of it.
pub type Spill<'a> = &'a mut dyn FnMut(&mut Verdict);

/// Passes each receipt that has no finding, where that can be told from the receipt alone.
#[derive(Clone)]
pub(super) struct Screen<'a> {
    game: &'a Game,
    passes_any: bool,
    record: Record,
}

impl<'a> Screen<'a> {
    pub fn new(game: &'a Game, client: Option<&Outside>) -> Self {
        Self { game, passes_any: client.is_none() && game.pick_bonus.is_none(), record: Record::default() }
    }
}

impl Decoder for Screen<'_> {
    type Out = Result<(Json, Record), FileError>;

    fn short_cut(&mut self, line: &str) -> Option<Option<Self::Out>> {
        let is_plain = self.passes_any && files::read_plain_receipt(self.game, line, &mut self.record);
        (is_plain && audit_receipt(self.game, &self.record).is_empty()).then_some(None)
    }

    fn decode(&mut self, json: Result<Json, FileError>) -> Option<Self::Out> {
        let read = json.map(|json| {
            let record = files::read_receipt(self.game, &json);
            (json, record)
        });
        let is_clean =
            |(_, record): &(Json, Record)| record.unjudged.is_none() && audit_receipt(self.game, record).is_empty();
        (!(self.passes_any && read.as_ref().is_ok_and(is_clean))).then_some(read)
    }
}

#[derive(Clone)]
pub(super) struct Events<'a>(pub &'a Game);

type Read = Result<(Option<Time>, Event), BadEvent>;

impl Decoder for Events<'_> {
    type Out = Read;

    fn short_cut(&mut self, line: &str) -> Option<Option<Read>> {
        files::read_plain_event(self.0, line).map(|(t, event)| Some(Ok((Some(t), event))))
    }

    fn decode(&mut self, json: Result<Json, FileError>) -> Option<Read> {
        let unreadable = |error: FileError| BadEvent {
            pointer: String::new(),
            message: format!("This record was left out: {}.", error.cause),
        };
        Some(json.map_err(unreadable).and_then(|json| files::read_event(self.0, &json)))
    }
}

/// A record that is not JSON makes the file unusable, but the others are still judged.
pub(super) fn judge_receipts(
    game: &Arc<Game>,
    items: impl Iterator<Item = Item<Result<(Json, Record), FileError>>>,
    mut client: Option<&Outside>,
    spill: Spill,
) -> Verdict {
    let (mut verdict, mut ledger) = (Verdict { game: Some(game.clone()), ..Verdict::default() }, Ledger::default());
    let (mut next, mut kept) = (0, 0);
    for item in items {
        let index = next;
        next += if let Ok(Decoded::Passed(count)) = item { count } else { 1 };
        match item {
            Ok(Decoded::Passed(count)) => verdict.rounds += count,
            Ok(Decoded::Record(chunk, Ok((json, receipt)))) => {
                let record = LazyCell::new(|| Parsed::from(&chunk));
                if let Some(what) = &receipt.unjudged {
                    *verdict.unjudged.entry(what.clone()).or_default() += 1;
                    continue;
                }
                verdict.rounds += 1;
                for finding in audit_receipt(game, &receipt).into_iter().chain(ledger.receipt(game, &receipt)) {
                    let mut finding = Finding { round: Some(index), ..finding.under(&Place::new(index, "")) };
                    reword(game, &record, "", &mut finding);
                    verdict.findings.push(locate(game, finding, |place| quote_theirs(game, &record, "", place)));
                }
                if client.is_some() {
                    let run =
                        judge_fixture(game, Fixture::of(files::read_to_send(game, &json, true)), &chunk, client).1;
                    // A client that has broken down once would only do so again for each receipt.
                    client.take_if(|_| {
                        run.error.is_some() || run.findings.iter().any(|found| found.finding.rule == Rule::Protocol)
                    });
                    verdict.add_run(run, index, chunk.start);
                }
            }
            Ok(Decoded::Record(_, Err(error))) | Err(error) => _ = verdict.error.get_or_insert(error),
        }
        if verdict.findings.len() >= kept + BATCH {
            spill(&mut verdict);
            kept = verdict.findings.len();
        }
    }
    if let Some(unjudged) = verdict.unjudged_words().filter(|_| verdict.rounds == 0) {
        verdict.error.get_or_insert(FileError::new(format!(
            "{unjudged}. reelcheck supports single spins of line games, and these have none"
        )));
    }
    verdict
}

/// The latest records of a trace, kept so that a finding can quote the event that led to it.
#[derive(Default)]
struct Recent {
    chunks: VecDeque<Chunk>,
    first: usize,
    bytes: usize,
}

impl Recent {
    const MOST: usize = 4_096;
    /// More than any one record.
    const MOST_BYTES: usize = 50 << 20;

    fn push(&mut self, chunk: Chunk) {
        self.bytes += self.chunks.push_back_mut(chunk).text.len();
        while self.chunks.len() > Self::MOST || self.bytes > Self::MOST_BYTES {
            self.bytes -= self.chunks.pop_front().map_or(0, |chunk| chunk.text.len());
            self.first += 1;
        }
    }

    fn get(&self, place: &Place) -> Option<&Chunk> {
        self.chunks.get(place.record.checked_sub(self.first)?)
    }

    /// Where an event is too far back to quote, the one that brought the finding out stands in.
    fn locate(&self, game: &Game, mut finding: Finding) -> Located {
        if self.get(&finding.place).is_none() {
            finding.place = Place::new(self.first + self.chunks.len() - 1, "");
        }
        finding.against.take_if(|(place, _)| self.get(place).is_none());
        let parsed = |place: &Place| Parsed::from(&self.chunks[place.record - self.first]);
        if game.wire.is_some() {
            reword(game, &parsed(&finding.place), "/receipt", &mut finding);
        }
        locate(game, finding, |place| quote_theirs(game, &parsed(place), "/receipt", place))
    }
}

/// The latest findings, which may yet learn their round's id, with their places in the file.
#[derive(Default)]
struct Pending {
    findings: Vec<Finding>,
    located: Vec<Located>,
}

impl Pending {
    fn locate(&mut self, game: &Game, recent: &Recent) {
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

pub(super) fn judge_trace(
    game: &Arc<Game>,
    items: impl Iterator<Item = Item<Read>>,
    mut keep: impl FnMut(usize, Timed),
    spill: Spill,
) -> Result<Verdict, FileError> {
    let (mut judge, mut recent, mut pending) = (Surveyed::new(game.clone()), Recent::default(), Pending::default());
    let mut verdict = Verdict { game: Some(game.clone()), ..Verdict::default() };
    for (index, item) in items.enumerate() {
        let Ok(Decoded::Record(chunk, read)) = item.map_err(|error| verdict.error = Some(error)) else { break };
        match read {
            Ok((_, Event::Meta { version, .. })) if version > TRACE_VERSION => {
                let cause = format!(
                    "this trace is version {version}, and this release reads up to version {TRACE_VERSION}; update reelcheck"
                );
                return Err(FileError::at(chunk.start, cause));
            }
            Ok((Some(t), event)) => {
                judge.event(index, t, &event, &mut pending.findings);
                keep(index, Timed { t, event });
            }
            Ok((None, _)) => {}
            Err(BadEvent { pointer, message }) => {
                judge.monitor.unreadable(Place::new(index, pointer), message, &mut pending.findings)
            }
        }
        recent.push(chunk);
        pending.locate(game, &recent);
        if pending.located.len() >= 2 * BATCH {
            pending.settle(BATCH, &mut verdict);
            spill(&mut verdict);
        }
    }
    verdict.rounds = judge.monitor.rounds();
    verdict.coverage = judge.finish(&mut pending.findings, Monitor::finish);
    pending.locate(game, &recent);
    pending.settle(pending.located.len(), &mut verdict);
    Ok(verdict)
}
