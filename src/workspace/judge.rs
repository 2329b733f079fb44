//! From a file's records to its verdict, one record at a time.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::logs::{EventDecoder, FindingSink, ReceiptDecoder, ReceiptLog, TraceLog};
use super::play::{PlayedFixture, judge_fixture};
use super::{LocatedFinding, Progress, Quote, Verdict};
use crate::clients::OutsideClient;
use crate::files::batch::{Batch, one_by_one};
use crate::files::blocks::decode_all;
use crate::files::mapping::MappingError;
use crate::files::{
    self, Chunk, Excerpt, FileError, FileKind, FileProblem, PROJECT_FILE, Parsed, Records, disk, mapping,
};
use crate::model::{Finding, Fixture, Game, Mapping, Party, Place, Timed, WireFormat, words};
use crate::rules::{LocalisedDeck, RoundSummaries, RoundSummary};
use crate::runner::explore::every_core;

/// Of a file whose findings are all kept.
const MOST_FINDINGS: usize = 200_000;

/// Why a file has no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckError {
    #[error(transparent)]
    Broken(#[from] FileError),
    /// Its first record is too long to tell what it is.
    #[error(transparent)]
    Oversized(FileError),
    #[error("this is a deck; give it to `reelcheck check`, or to `explore` as `--deck`")]
    Deck,
    #[error("this is a game file; give it with `--game`, beside the files to check")]
    Game,
    #[error("this is a mapping; give it with `--mapping`, beside the files to check")]
    Mapping,
    #[error("this is a project file; named {PROJECT_FILE}, it applies by itself to the files in its folder")]
    Project,
    #[error("{}", FileKind::NONE_OF_OURS)]
    Unrelated,
    #[error(transparent)]
    Unmapped(MappingError),
    #[error(
        "this is a trace, which cannot be played again; give it to `reelcheck check`, and give `explore` fixtures or receipts"
    )]
    Trace,
}

impl From<CheckError> for FileError {
    fn from(reason: CheckError) -> Self {
        match reason {
            CheckError::Broken(error) | CheckError::Oversized(error) => error,
            reason => Self::new(reason),
        }
    }
}

/// What a file turned out to hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Fixture(Box<PlayedFixture>),
    /// A deck, or one of its locale files.
    Help(Arc<LocalisedDeck>),
    Mapping(Box<Mapping>),
    Receipts,
    Trace,
}

/// The game, with its receipts in the format of a mapping file.
pub fn with_mapping(game: &Game, path: &Path) -> Result<Arc<Game>, FileError> {
    let read = mapping::read_mapping(&files::first_records(&disk::read(path)?.0)?)?;
    mapping::check_names(game, &read).map_err(FileError::new)?;
    Ok(game.with_wire_format(Some(Arc::new(WireFormat::Mapped(read.into())))))
}

/// A built-in game's id will do in place of a file.
pub fn load_game(path: &Path) -> Result<Game, FileError> {
    if let Some(game) = path.to_str().and_then(files::game_named).filter(|_| !path.exists()) {
        return Ok(Game::clone(&game));
    }
    if !path.exists() && path.extension().is_none() {
        let ids = words::list(files::built_in_games().iter().map(|game| &game.id));
        return Err(FileError::new(format!("no such file, and no such built-in game; those are {ids}")));
    }
    files::read_game(&Records::new(disk::stream(path)?).take(2).collect::<Result<Vec<_>, _>>()?)
}

/// A long log is decoded on every core.
pub fn judge_file(
    game: &Arc<Game>,
    path: &Path,
    client: Option<&OutsideClient>,
    progress: &Progress,
    sink: FindingSink,
) -> Result<Verdict, CheckError> {
    let mut records = Records::new(disk::stream(path)?);
    let (game, holds, first) = identify_rounds(game, &mut records)?;
    Ok(match holds {
        RoundsFormat::Fixture(fixture) => {
            Verdict { game: Some(game.clone()), ..judge_fixture(&game, fixture, &first[0], client).verdict }
        }
        RoundsFormat::Receipts if client.is_some() => {
            let records = first.into_iter().map(Ok).chain(records).take_while(|_| !progress.is_cancelled());
            receipts_one_by_one(&game, records, client, sink)
        }
        RoundsFormat::Receipts => {
            let mut log = ReceiptLog::new(&game);
            let read = decode_all(
                first,
                records,
                (ReceiptDecoder::new(&game, None), every_core()),
                &mut |batch: &mut Batch<_>| {
                    log.take(batch, &mut None, sink);
                    !progress.is_cancelled()
                },
            );
            log.finish(read.err())
        }
        RoundsFormat::Trace => {
            let mut log = TraceLog::new(&game, RoundSummaries::default());
            let read = decode_all(first, records, (EventDecoder(&game), every_core()), &mut |batch: &mut Batch<_>| {
                log.take(batch, sink) && !progress.is_cancelled()
            });
            log.finish(read.err())?.0
        }
    })
}

/// A file that has been judged whole.
pub struct JudgedFile {
    pub content: Content,
    pub verdict: Verdict,
    pub rounds: Vec<RoundSummary>,
}

/// On one thread, and with the reference presenter. `keep` is handed each event of a trace, with its record.
pub fn judge(
    game: &Arc<Game>,
    mut records: impl Iterator<Item = Result<Chunk, FileError>>,
    mut keep: impl FnMut(usize, Timed),
) -> Result<JudgedFile, CheckError> {
    let (game, holds, first) = identify_rounds(game, &mut records)?;
    let is_flooded = AtomicBool::new(false);
    let sink = &mut |verdict: &mut Verdict| is_flooded.store(verdict.findings.len() > MOST_FINDINGS, Relaxed);
    let all = |first: Vec<Chunk>| first.into_iter().map(Ok).chain(records).take_while(|_| !is_flooded.load(Relaxed));
    let judged = match holds {
        RoundsFormat::Fixture(fixture) => {
            let judged = judge_fixture(&game, fixture, &first[0], None);
            JudgedFile { verdict: Verdict { game: Some(game), ..judged.verdict }, ..judged }
        }
        RoundsFormat::Receipts => {
            let verdict = receipts_one_by_one(&game, all(first), None, sink);
            JudgedFile { content: Content::Receipts, verdict, rounds: Vec::new() }
        }
        RoundsFormat::Trace => {
            let (mut log, mut record) = (TraceLog::new(&game, RoundSummaries::keeping_each()), 0);
            let read = one_by_one(&mut EventDecoder(&game), all(first), &mut |batch: &mut Batch<_>| {
                let goes_on = log.take(batch, sink);
                if let Some(Ok((Some(t), event))) = batch.items.pop() {
                    keep(record, Timed { t, event });
                }
                record += 1;
                goes_on
            });
            let (verdict, rounds) = log.finish(read.err())?;
            JudgedFile { content: Content::Trace, verdict, rounds }
        }
    };
    if is_flooded.into_inner() { Err(too_many(MOST_FINDINGS, "findings").into()) } else { Ok(judged) }
}

pub(super) fn too_many(limit: usize, what: &str) -> FileError {
    FileError::new(format!(
        "over the limit of {limit} {what} in a file that is held whole; `reelcheck check` reads any number"
    ))
}

fn receipts_one_by_one(
    game: &Arc<Game>,
    records: impl Iterator<Item = Result<Chunk, FileError>>,
    mut client: Option<&OutsideClient>,
    sink: FindingSink,
) -> Verdict {
    let mut log = ReceiptLog::new(game);
    let read = one_by_one(&mut ReceiptDecoder::new(game, client), records, &mut |batch: &mut Batch<_>| {
        log.take(batch, &mut client, sink);
        true
    });
    log.finish(read.err())
}

pub(super) enum RoundsFormat {
    Fixture(Fixture),
    Receipts,
    Trace,
}

/// Tells the game of a file and what it holds from its first records, and gives those back.
pub(super) fn identify_rounds(
    game: &Arc<Game>,
    records: &mut impl Iterator<Item = Result<Chunk, FileError>>,
) -> Result<(Arc<Game>, RoundsFormat, Vec<Chunk>), CheckError> {
    let mut first = Vec::new();
    for record in records.take(FileKind::LOOK_AHEAD) {
        match record {
            Err(error @ FileError { problem: FileProblem::RecordTooLong { .. }, .. }) if first.is_empty() => {
                return Err(CheckError::Oversized(error));
            }
            record => first.push(record?),
        }
    }
    let mut game = files::game_for(game, &first);
    let holds = match files::identify(&first)? {
        // A broken file of one of our other kinds is reported as broken, and not passed over.
        FileKind::Mapping => {
            mapping::read_mapping(&first)?;
            return Err(CheckError::Mapping);
        }
        FileKind::Game => {
            files::read_game(&first)?;
            return Err(CheckError::Game);
        }
        FileKind::Project => {
            files::read_project(&first)?;
            return Err(CheckError::Project);
        }
        FileKind::Unrelated
            if game.mapping().is_some()
                && !first
                    .iter()
                    .flat_map(Chunk::parse)
                    .all(|json| json.get("kind").is_some() && json.get("version").is_some()) =>
        {
            let found = first
                .iter()
                .flat_map(Chunk::parse)
                .filter_map(|json| Some(mapping::mapped(&game, &json)?.check_found()));
            found.min_by_key(Result::is_err).unwrap_or(Ok(())).map_err(CheckError::Unmapped)?;
            RoundsFormat::Receipts
        }
        FileKind::Books => {
            game = for_books(&game, &first)?;
            RoundsFormat::Receipts
        }
        FileKind::Deck => return Err(CheckError::Deck),
        FileKind::Unrelated => return Err(CheckError::Unrelated),

        FileKind::Fixture => RoundsFormat::Fixture(files::read_fixture(&game, &first)?),
        FileKind::Receipts => RoundsFormat::Receipts,
        FileKind::Trace => RoundsFormat::Trace,
    };
    Ok((game, holds, first))
}

/// Books have no jackpot, and say nothing of their game.
fn for_books(game: &Game, first: &[Chunk]) -> Result<Arc<Game>, FileError> {
    let books = mapping::books_of(first);
    match books {
        WireFormat::Books { unsupported: None }
            if files::built_in_games().iter().any(|other| other.hash == game.hash) =>
        {
            Err(FileError::new(
                "these are Stake Engine books, which need their game file: give it with `--game`, or open it first",
            ))
        }
        _ => Ok(Arc::new(Game { jackpot: None, pick_bonus: None, wire: Some(Arc::new(books)), ..game.clone() })),
    }
}

pub(super) fn locate(game: &Game, finding: Finding, quote: impl Fn(&Place) -> Quote) -> LocatedFinding {
    let (own, against) = (quote(&finding.place), finding.against.as_ref().map(|(place, _)| quote(place)));
    LocatedFinding {
        severity: finding.rule.severity_in(game),
        expected: false,
        waiver: None,
        is_waived: false,
        at: own.excerpt.at,
        case: None,
        quote: own,
        against,
        finding,
    }
}

pub(super) fn quote(record: &Parsed, place: &Place) -> Quote {
    Quote { excerpt: Excerpt::of(record, &place.pointer), place: Some(place.clone()) }
}

/// As [`quote`], in a record that has a receipt in the game's wire format at the pointer `receipt`.
pub(super) fn quote_theirs(game: &Game, record: &Parsed, receipt: &str, place: &Place) -> Quote {
    let inner = place.pointer.strip_prefix(receipt).zip(record.mapped(game, receipt));
    let pointer =
        inner.map_or_else(|| place.pointer.clone(), |(ours, mapped)| format!("{receipt}{}", mapped.origin(ours)));
    Quote { excerpt: Excerpt::of(record, &pointer), place: Some(place.clone()) }
}

/// Gives a finding on such a receipt their names for its fields.
pub(super) fn reword(game: &Game, record: &Parsed, receipt: &str, finding: &mut Finding) {
    if let Some(mapped) = record.mapped(game, receipt).filter(|_| finding.rule.row().party == Party::Server) {
        finding.message = mapped.reworded(&finding.message);
        let counts_otherwise = game.mapping().is_none_or(|mapping| mapping.cells != Default::default());
        if counts_otherwise && finding.cells.iter().any(|cell| finding.message.contains(&cell.to_string())) {
            finding.message.push_str(" Cells are named here as [reel,row], from 0.");
        }
    }
}
