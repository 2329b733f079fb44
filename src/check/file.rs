//! From a file's records to its verdict, one record at a time.

use std::io::BufRead;
use std::path::Path;
use std::sync::Arc;

use super::fixture::judge_fixture;
use super::identify::{CheckError, RoundsFormat, identify_rounds};
use super::judged_file::{Content, JudgedFile};
use super::policy::ProjectPolicy;
use super::progress::Progress;
use super::receipt_log::{ReceiptDecoder, ReceiptLog, ReceiptNote, TakenReceipt};
use super::trace_log::{EventDecoder, TraceLog};
use super::verdict::{FindingSink, Verdict};
use crate::clients::OutsideClient;
use crate::files::parallel_decode::{decode_all, every_core};
use crate::files::record_batch::{Batch, one_by_one};
use crate::files::stake::game_for_books;
use crate::files::{Chunk, FileError, Records};
use crate::model::{Finding, Game, RawReceipt, Timed};
use crate::rules::RoundSummaries;

/// In a file that is held whole. Further findings of a rule are only counted.
pub const MOST_OF_A_RULE: usize = 5_000;

/// A long log is decoded on every core.
pub fn judge_file(
    game: &Arc<Game>,
    path: &Path,
    client: Option<&OutsideClient>,
    progress: &Progress,
    sink: FindingSink,
) -> Result<Verdict, CheckError> {
    let mut records = Records::new(progress.stream(path)?);
    let (game, holds, first) = identify_rounds(&game_for_books(game, path)?, &mut records)?;
    Ok(match holds {
        RoundsFormat::Fixture(fixture) => {
            Verdict { game: Some(game.clone()), ..judge_fixture(&game, *fixture, &first[0], client).verdict }
        }
        RoundsFormat::Receipts if client.is_some() => {
            let records = first.into_iter().map(Ok).chain(records).take_while(|_| !progress.is_cancelled());
            receipts_one_by_one(&game, records, client, sink)
        }
        RoundsFormat::Receipts => judge_receipts(&game, (first, records), (no_note, |_| ()), progress, sink),
        RoundsFormat::Trace => {
            let mut log = TraceLog::new(&game, RoundSummaries::default());
            let read =
                decode_all(first, records, (EventDecoder::new(&game), every_core()), &mut |batch: &mut Batch<_>| {
                    log.take(batch, sink) && !progress.is_cancelled()
                });
            log.finish(read.err())?.0
        }
    })
}

/// A log that is known to be of receipts. `keep` is handed each with what `note` made of it.
pub fn judge_receipts<R: BufRead + Send, T>(
    game: &Arc<Game>,
    (first, records): (Vec<Chunk>, Records<R>),
    (note, mut keep): (impl ReceiptNote<T>, impl FnMut(TakenReceipt<T>) + Send),
    progress: &Progress,
    sink: FindingSink,
) -> Verdict {
    let mut log = ReceiptLog::new(game);
    let decoding = (ReceiptDecoder::noting(game, None, note), every_core());
    let read = decode_all(first, records, decoding, &mut |batch: &mut Batch<_>| {
        log.take(batch, &mut None, sink, &mut keep);
        !progress.is_cancelled()
    });
    log.finish(read.err())
}

/// The sink of a verdict that is held whole.
pub fn keeping_the_first(policy: &ProjectPolicy) -> impl FnMut(&mut Verdict) + Send {
    |verdict| {
        policy.apply(verdict);
        verdict.thin(MOST_OF_A_RULE);
    }
}

/// On one thread, and with the reference presenter. `keep` is handed each event of a trace, with its record.
pub fn judge(
    game: &Arc<Game>,
    mut records: impl Iterator<Item = Result<Chunk, FileError>>,
    policy: &ProjectPolicy,
    mut keep: impl FnMut(usize, Timed),
) -> Result<JudgedFile, CheckError> {
    let (game, holds, first) = identify_rounds(game, &mut records)?;
    let sink = &mut keeping_the_first(policy);
    let all = |first: Vec<Chunk>| first.into_iter().map(Ok).chain(records);
    let mut judged = match holds {
        RoundsFormat::Fixture(fixture) => {
            let judged = judge_fixture(&game, *fixture, &first[0], None);
            JudgedFile { verdict: Verdict { game: Some(game), ..judged.verdict }, ..judged }
        }
        RoundsFormat::Receipts => {
            let verdict = receipts_one_by_one(&game, all(first), None, sink);
            JudgedFile { content: Content::Receipts, verdict, rounds: Vec::new() }
        }
        RoundsFormat::Trace => {
            let (mut log, mut record) = (TraceLog::new(&game, RoundSummaries::keeping_each()), 0);
            let read = one_by_one(&mut EventDecoder::new(&game), all(first), &mut |batch: &mut Batch<_>| {
                let can_go_on = log.take(batch, sink);
                for read in batch.items.drain(..) {
                    if let Ok((Some(t), event)) = read.event {
                        keep(record, Timed { t, event });
                    }
                    record += 1;
                }
                can_go_on
            });
            let (verdict, rounds) = log.finish(read.err())?;
            JudgedFile { content: Content::Trace, verdict, rounds }
        }
    };
    sink(&mut judged.verdict);
    Ok(judged)
}

pub fn too_many(limit: usize, what: &str) -> FileError {
    FileError::new(format!(
        "over the limit of {limit} {what} in a file that is held whole; `reelcheck check` reads any number"
    ))
}

pub fn no_note(_: &RawReceipt, _: &[Finding]) {}

fn receipts_one_by_one(
    game: &Arc<Game>,
    records: impl Iterator<Item = Result<Chunk, FileError>>,
    mut client: Option<&OutsideClient>,
    sink: FindingSink,
) -> Verdict {
    let mut log = ReceiptLog::new(game);
    let read = one_by_one(&mut ReceiptDecoder::noting(game, client, no_note), records, &mut |batch: &mut Batch<_>| {
        log.take(batch, &mut client, sink, &mut |_| ());
        true
    });
    log.finish(read.err())
}
