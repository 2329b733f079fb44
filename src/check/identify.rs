//! Tells from its first records what a file holds, and by which game to judge it.

use std::sync::Arc;

use crate::files::mapping::{self, MappingError};
use crate::files::{self, Chunk, FileError, FileKind, FileProblem, PROJECT_FILE, Unwrapper, Wanted};
use crate::model::{BookStyle, Event, Fixture, Game, WireFormat};

/// Why a file has no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckError {
    #[error(transparent)]
    Broken(#[from] FileError),
    /// Its first record is too long to tell what it is.
    #[error(transparent)]
    Oversized(FileError),
    #[error("this is an adapter; give it with `--adapter`, beside `--url`")]
    Adapter,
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
    /// It is one of ours, and has nothing for whoever asked. With the reason.
    #[error("{0}")]
    NoUse(&'static str),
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

impl CheckError {
    /// Why a file that was only found in a folder is left out.
    pub fn reason_to_pass_over(&self) -> String {
        match self {
            Self::Adapter => "it is an adapter".to_owned(),
            Self::Deck => "it is a deck".to_owned(),
            Self::Game => "it is a game file".to_owned(),
            Self::Mapping => "it is a mapping".to_owned(),
            Self::Project => "it is a project file".to_owned(),
            Self::Trace => "it is a trace, which cannot be played again".to_owned(),
            Self::Unrelated => "it holds no fixture, receipt or trace".to_owned(),
            Self::Unmapped(MappingError::NoFieldFound(_)) => "the mapping finds none of its fields in it".to_owned(),
            Self::Broken(_) | Self::Oversized(_) | Self::NoUse(_) | Self::Unmapped(_) => self.to_string(),
        }
    }
}

/// Another program's records are read past, up to so many and so many bytes.
const MOST_OTHER_RECORDS: usize = 200_000;
const MOST_OTHER_BYTES: usize = 256 << 20;

pub enum RoundsFormat {
    Fixture(Box<Fixture>),
    Receipts,
    Trace,
}

/// Tells the game of a file and what it holds from its first records, and gives those back.
pub fn identify_rounds(
    game: &Arc<Game>,
    records: &mut impl Iterator<Item = Result<Chunk, FileError>>,
) -> Result<(Arc<Game>, RoundsFormat, Vec<Chunk>), CheckError> {
    let (mut first, mut bytes) = (Vec::new(), 0);
    loop {
        let start = first.len();
        for record in records.take(FileKind::LOOK_AHEAD) {
            match record {
                Err(error @ FileError { problem: FileProblem::RecordTooLong { .. }, .. }) if first.is_empty() => {
                    return Err(CheckError::Oversized(error));
                }
                record => bytes += first.push_mut(record?).text.len(),
            }
        }
        let is_full = first.len() - start == FileKind::LOOK_AHEAD;
        // A file that ends with the records before is judged by those.
        let latest = &first[start.min(first.len().saturating_sub(1))..];
        let may_go_on = is_full && first.len() < MOST_OTHER_RECORDS && bytes < MOST_OTHER_BYTES;
        match identify_among(game, latest) {
            Ok((game, holds)) => return Ok((game, holds, first)),
            Err(CheckError::Unrelated | CheckError::Unmapped(_) | CheckError::Broken(_))
                if may_go_on && latest.iter().any(files::is_log_record) && !is_trace(latest) => {}
            Err(error) => return Err(error),
        }
    }
}

fn is_trace(records: &[Chunk]) -> bool {
    files::identify(records) == Ok(FileKind::Trace)
}

/// The kind of the records that a log has wrapped, with those records. `None` if it has none, or is no log.
fn unwrapped(game: &Game, records: &[Chunk]) -> Option<(FileKind, Vec<Chunk>)> {
    let is_a_file_of_ours = |json: files::Json| json.get("kind").is_some() && json.get("version").is_some();
    if records.first()?.parse().is_ok_and(is_a_file_of_ours) {
        return None;
    }
    let inside = |wanted| -> Vec<Chunk> {
        records.iter().flat_map(|chunk| Unwrapper { game, wanted }.sure_records_in(chunk)).collect()
    };
    let is_known_event = |json: files::Json| {
        json.get("type").is_some_and(|kind| kind.string().is_ok_and(|kind| Event::ROUND_TYPES.contains(&kind.as_str())))
    };
    let events = inside(Wanted::Events);
    if events.iter().flat_map(Chunk::parse).any(is_known_event) {
        return Some((FileKind::Trace, events));
    }
    let receipts = inside(Wanted::Receipts);
    let is_book = files::stake::is_book(&receipts.first()?.parse().ok()?);
    let has_id = receipts.iter().flat_map(Chunk::parse).any(|json| json.get("roundId").is_some());
    match game.mapping() {
        None if is_book => Some((FileKind::Books, receipts)),
        None if !has_id => None,
        _ => Some((FileKind::Receipts, receipts)),
    }
}

/// What a browser's console shows of an object: `{t: 12, type: 'wager'}`.
fn is_console_preview(chunk: &Chunk) -> bool {
    chunk.text.contains("{t: ") && chunk.text.contains(", type: ") || chunk.text.contains("Object { t: ")
}

fn identify_among(game: &Arc<Game>, records: &[Chunk]) -> Result<(Arc<Game>, RoundsFormat), CheckError> {
    let as_written = files::identify(records);
    // A logger's record that only names a round passes for a broken receipt.
    let is_bare_receipt =
        |chunk: &Chunk| chunk.parse().is_ok_and(|json| json.get("reels").or(json.get("steps")).is_some());
    let inner = match as_written {
        Ok(FileKind::Receipts) if records.iter().any(is_bare_receipt) => None,
        Ok(FileKind::Receipts | FileKind::Unrelated) | Err(_) => unwrapped(game, records),
        Ok(_) => None,
    };
    let (kind, first) = match (&inner, as_written) {
        (Some((kind, inner)), _) => (*kind, &inner[..]),
        (None, Ok(FileKind::Receipts))
            if game.mapping().is_none() && records.iter().all(|chunk| is_others(game, chunk)) =>
        {
            (FileKind::Unrelated, records)
        }
        (None, Ok(kind)) => (kind, records),
        (None, Err(_)) if let Some(preview) = records.iter().find(|chunk| is_console_preview(chunk)) => {
            let cause =
                "this is the console's preview of an event, which leaves parts out; log `JSON.stringify(event)`";
            return Err(FileError::at(preview.start, cause).into());
        }
        (None, Err(_)) if records.iter().all(|chunk| is_others(game, chunk)) && !records.is_empty() => {
            (FileKind::Unrelated, records)
        }
        (None, Err(error)) => return Err(error.into()),
    };
    let mut game = files::with_named_market(files::game_for(game, first), first);
    let holds = match kind {
        // A broken file of one of our other kinds is reported as broken, and not passed over.
        FileKind::Mapping => {
            mapping::read_mapping(first)?;
            return Err(CheckError::Mapping);
        }
        FileKind::Adapter => {
            files::adapter::read_adapter(first)?;
            return Err(CheckError::Adapter);
        }
        FileKind::Market => {
            files::read_market(first)?;
            return Err(CheckError::NoUse("it is a market's profile; give it with `--market`"));
        }
        FileKind::Game => {
            files::read_game(first)?;
            return Err(CheckError::Game);
        }
        FileKind::Project => {
            files::read_project(first)?;
            return Err(CheckError::Project);
        }
        FileKind::Unrelated
            if game.mapping().is_some()
                && !first
                    .iter()
                    .flat_map(Chunk::parse)
                    .all(|json| json.get("kind").is_some() && json.get("version").is_some()) =>
        {
            let records = first.iter().flat_map(Chunk::parse);
            let found = records.filter_map(|json| Some(mapping::mapped(&game, &json)?.check_found()));
            found.min_by_key(Result::is_err).ok_or(CheckError::Unrelated)?.map_err(CheckError::Unmapped)?;
            if first.iter().all(|chunk| is_others(&game, chunk)) {
                let has_no_steps = game.mapping().is_some_and(|mapping| !mapping.fields.contains_key("steps"));
                return Err(if game.step_rules.is_some() && has_no_steps {
                    CheckError::Unmapped(MappingError::NoSteps)
                } else {
                    CheckError::Unrelated
                });
            }
            RoundsFormat::Receipts
        }
        FileKind::Books => {
            game = for_books(&game, first)?;
            RoundsFormat::Receipts
        }
        FileKind::Deck => return Err(CheckError::Deck),
        FileKind::Unrelated => return Err(CheckError::Unrelated),
        FileKind::Fixture => RoundsFormat::Fixture(files::read_fixture(&game, first)?.into()),
        FileKind::Receipts => RoundsFormat::Receipts,
        FileKind::Trace => {
            files::require_milliseconds(first)?;
            RoundsFormat::Trace
        }
    };
    Ok((game, holds))
}

fn is_others(game: &Game, chunk: &Chunk) -> bool {
    Unwrapper { game, wanted: Wanted::Receipts }.records_in(chunk.clone()).is_empty()
}

/// Books have no jackpot, and say nothing of their game.
pub fn for_books(game: &Game, first: &[Chunk]) -> Result<Arc<Game>, FileError> {
    if game.step_rules.is_some() {
        let has_style = matches!(game.wire.as_deref(), Some(WireFormat::SteppedBooks(_)));
        return Ok(game.with_wire_format(if has_style {
            game.wire.clone()
        } else {
            Some(WireFormat::SteppedBooks(BookStyle::default()).into())
        }));
    }
    let books = mapping::books_of(first);
    match books {
        WireFormat::Books { unsupported: None } if files::is_built_in(game) => Err(FileError::new(
            "these are Stake Engine books, which need their game file: give it with `--game`, or open it first. Their Stake Engine folder will do for one",
        )),
        _ => Ok(Arc::new(Game { jackpot: None, pick_bonus: None, wire: Some(Arc::new(books)), ..game.clone() })),
    }
}
