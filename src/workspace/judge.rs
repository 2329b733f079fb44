//! From a file's records to its verdict, one record at a time.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use super::play::{Played, judge_fixture};
use super::{Located, Progress, Quote, Verdict};
use crate::clients::Outside;
use crate::files::{
    self, BadEvent, Chunk, Excerpt, FileError, Kind, PROJECT_FILE, Parsed, Records, TRACE_VERSION, disk, mapping,
};
use crate::model::{Event, Finding, Fixture, Game, Mapping, Party, Place, Rule, Timed, Wire, words};
use crate::rules::{Edition, Ledger, Monitor, Surveyed, check_receipt};

/// Why a file has no verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unchecked {
    Broken(FileError),
    /// It can be judged only where its other files are at hand.
    Deck,
    Game(Box<Game>),
    Mapping(Box<Mapping>),
    Project,
    Unrelated,
    /// The mapping finds none of its fields in it, for this reason.
    Unmapped(String),
    /// A recording, where rounds to play were wanted.
    Trace,
}

impl From<FileError> for Unchecked {
    fn from(error: FileError) -> Self {
        Self::Broken(error)
    }
}

impl From<Unchecked> for FileError {
    fn from(reason: Unchecked) -> Self {
        match reason {
            Unchecked::Broken(error) => error,
            Unchecked::Game(_) => Self::new("this is a game file; give it with `--game`, beside the files to check"),
            Unchecked::Project => Self::new(format!(
                "this is a project file; named {PROJECT_FILE}, it applies by itself to the files in its folder"
            )),
            Unchecked::Deck => Self::new("this is a deck; give it to `reelcheck check`, or to `explore` as `--deck`"),
            Unchecked::Mapping(_) => {
                Self::new("this is a mapping; give it with `--mapping`, beside the files to check")
            }
            Unchecked::Unmapped(reason) => {
                Self::new(format!("the mapping finds none of its fields here. {}", reason.trim_end_matches('.')))
            }
            Unchecked::Unrelated => Self::new(Kind::NONE_OF_OURS),
            Unchecked::Trace => Self::new(
                "this is a trace, which cannot be played again; give it to `reelcheck check`, and give `explore` fixtures or receipts",
            ),
        }
    }
}

/// What a file turned out to hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Fixture(Box<Played>),
    /// A deck, or one of its locale files.
    Help(Arc<Edition>),
    Mapping(Box<Mapping>),
    Receipts,
    Trace,
}

/// The game, with its receipts in the format of a mapping file.
pub fn with_mapping(game: &Game, path: &Path) -> Result<Arc<Game>, FileError> {
    let read = mapping::read_mapping(&files::first_records(&disk::read(path)?.0)?)?;
    mapping::misfit(game, &read).map_or_else(
        || Ok(game.speaking(Some(Arc::new(Wire::Mapped(read.into()))))),
        |problem| Err(FileError::new(problem)),
    )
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

pub fn judge_file(
    game: &Arc<Game>,
    path: &Path,
    client: Option<&Outside>,
    progress: &Progress,
) -> Result<Verdict, Unchecked> {
    let records = Records::new(disk::stream(path)?).take_while(|_| !progress.is_cancelled());
    Ok(judge(game, records, client, |_, _| ())?.1)
}

/// `client` plays fixtures and receipts. `keep` is handed each event of a trace, with its record.
pub fn judge(
    game: &Arc<Game>,
    mut records: impl Iterator<Item = Result<Chunk, FileError>>,
    client: Option<&Outside>,
    keep: impl FnMut(usize, Timed),
) -> Result<(Content, Verdict), Unchecked> {
    let (game, holds, first) = look_at(game, &mut records)?;
    let all = |first: Vec<Chunk>| first.into_iter().map(Ok).chain(records);
    let (content, verdict) = match holds {
        Holds::Fixture(fixture) => {
            let (played, verdict) = judge_fixture(&game, fixture, &first[0], client);
            (Content::Fixture(Box::new(played)), verdict)
        }
        Holds::Receipts => (Content::Receipts, judge_receipts(&game, all(first), client)),
        Holds::Trace => (Content::Trace, judge_trace(&game, all(first), keep)?),
    };
    Ok((content, Verdict { game: Some(game), ..verdict }))
}

pub(super) enum Holds {
    Fixture(Fixture),
    Receipts,
    Trace,
}

/// Tells the game of a file and what it holds from its first records, and gives those back.
pub(super) fn look_at(
    game: &Arc<Game>,
    records: &mut impl Iterator<Item = Result<Chunk, FileError>>,
) -> Result<(Arc<Game>, Holds, Vec<Chunk>), Unchecked> {
    let first: Vec<Chunk> = records.take(Kind::LOOK_AHEAD).collect::<Result<_, _>>()?;
    let mut game = files::game_for(game, &first);
    let holds = match files::identify(&first)? {
        Kind::Mapping => return Err(Unchecked::Mapping(Box::new(mapping::read_mapping(&first)?))),
        Kind::Unrelated
            if game.mapping().is_some()
                && !first
                    .iter()
                    .flat_map(Chunk::parse)
                    .all(|json| json.get("kind").is_some() && json.get("version").is_some()) =>
        {
            let found =
                first.iter().flat_map(Chunk::parse).filter_map(|json| Some(mapping::mapped(&game, &json)?.is_found()));
            found.min_by_key(Result::is_err).unwrap_or(Ok(())).map_err(Unchecked::Unmapped)?;
            Holds::Receipts
        }
        Kind::Books => {
            game = for_books(&game, &first)?;
            Holds::Receipts
        }
        Kind::Deck => return Err(Unchecked::Deck),
        Kind::Unrelated => return Err(Unchecked::Unrelated),
        Kind::Game => return Err(Unchecked::Game(Box::new(files::read_game(&first)?))),
        Kind::Project => return Err(files::read_project(&first).map_or_else(Unchecked::Broken, |_| Unchecked::Project)),
        Kind::Fixture => Holds::Fixture(files::read_fixture(&game, &first)?),
        Kind::Receipts => Holds::Receipts,
        Kind::Trace => Holds::Trace,
    };
    Ok((game, holds, first))
}

/// Books have no jackpot, and say nothing of their game.
fn for_books(game: &Game, first: &[Chunk]) -> Result<Arc<Game>, FileError> {
    let books = mapping::books_of(first);
    match books {
        Wire::Books { unsupported: None } if files::built_in_games().iter().any(|other| other.hash == game.hash) => {
            Err(FileError::new(
                "these are Stake Engine books, which need their game file: give it with `--game`, or open it first",
            ))
        }
        _ => Ok(Arc::new(Game { jackpot: None, pick_bonus: None, wire: Some(Arc::new(books)), ..game.clone() })),
    }
}

pub(super) fn locate(game: &Game, finding: Finding, quote: impl Fn(&Place) -> Quote) -> Located {
    let (own, against) = (quote(&finding.place), finding.against.as_ref().map(|(place, _)| quote(place)));
    Located {
        severity: game.severity(finding.rule),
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
    if let Some(mapped) = record.mapped(game, receipt).filter(|_| finding.rule.about().party == Party::Server) {
        finding.message = mapped.reworded(&finding.message);
        let counts_otherwise = game.mapping().is_none_or(|mapping| mapping.cells != Default::default());
        if counts_otherwise && finding.cells.iter().any(|cell| finding.message.contains(&cell.to_string())) {
            finding.message.push_str(" Cells are named here as [reel,row], from 0.");
        }
    }
}

/// A record that is not JSON makes the file unusable, but the others are still judged.
fn judge_receipts(
    game: &Arc<Game>,
    records: impl Iterator<Item = Result<Chunk, FileError>>,
    mut client: Option<&Outside>,
) -> Verdict {
    let (mut verdict, mut ledger) = (Verdict::default(), Ledger::default());
    for (index, record) in records.enumerate() {
        match record.and_then(|chunk| Ok((chunk.parse()?, chunk))) {
            Ok((json, chunk)) => {
                let (record, receipt) = (LazyCell::new(|| Parsed::from(&chunk)), files::read_receipt(game, &json));
                if let Some(what) = &receipt.unjudged {
                    *verdict.unjudged.entry(what.clone()).or_default() += 1;
                    continue;
                }
                verdict.rounds += 1;
                for finding in check_receipt(game, &receipt).0.into_iter().chain(ledger.receipt(game, &receipt)) {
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
            Err(error) => _ = verdict.error.get_or_insert(error),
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
}

impl Recent {
    const MOST: usize = 4_096;

    fn push(&mut self, chunk: Chunk) {
        self.chunks.push_back(chunk);
        if self.chunks.len() > Self::MOST {
            self.chunks.pop_front();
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

fn judge_trace(
    game: &Arc<Game>,
    records: impl Iterator<Item = Result<Chunk, FileError>>,
    mut keep: impl FnMut(usize, Timed),
) -> Result<Verdict, FileError> {
    let (mut judge, mut recent, mut verdict) = (Surveyed::new(game.clone()), Recent::default(), Verdict::default());
    let mut findings = Vec::new();
    let locate_new = |findings: &[Finding], recent: &Recent, located: &mut Vec<Located>| {
        located.extend(findings[located.len()..].iter().map(|finding| recent.locate(game, finding.clone())));
    };
    for (index, record) in records.enumerate() {
        let Ok(chunk) = record.map_err(|error| verdict.error = Some(error)) else { break };
        let unreadable = |error: FileError| BadEvent {
            pointer: String::new(),
            message: format!("This record was left out: {}.", error.cause),
        };
        match chunk.parse().map_err(unreadable).and_then(|json| files::read_event(game, &json)) {
            Ok((_, Event::Meta { version, .. })) if version > TRACE_VERSION => {
                let cause = format!(
                    "this trace is version {version}, and this release reads up to version {TRACE_VERSION}; update reelcheck"
                );
                return Err(FileError::at(chunk.start, cause));
            }
            Ok((Some(t), event)) => {
                judge.event(index, t, &event, &mut findings);
                keep(index, Timed { t, event });
            }
            Ok((None, _)) => {}
            Err(BadEvent { pointer, message }) => {
                judge.monitor.unreadable(Place::new(index, pointer), message, &mut findings)
            }
        }
        recent.push(chunk);
        locate_new(&findings, &recent, &mut verdict.findings);
    }
    verdict.rounds = judge.monitor.rounds();
    verdict.coverage = judge.finish(&mut findings, Monitor::finish);
    locate_new(&findings, &recent, &mut verdict.findings);
    for (located, finding) in verdict.findings.iter_mut().zip(findings) {
        located.finding.round_id = finding.round_id;
    }
    Ok(verdict)
}
