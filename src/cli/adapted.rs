//! What the commands do with `--adapter`, and `reelcheck watch`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::{Args, value_parser};

use super::error::CliError;
use super::front_end_choice::TargetChoice;
use super::game_choice::GameChoice;
use super::output::{blame, print};
use super::progress_bar::with_bar;
use super::reporting::{ReportChoice, Reporter};
use crate::check::{ProjectCache, Verdict};
use crate::clients::PageOptions;
use crate::document::Document;
use crate::explore::ChosenRounds;
use crate::files::{FileError, disk};
use crate::model::{Game, OutsideFault, words};
use crate::observe::{KeptRun, ObserveProgress, ObservedResult, PageSearch, Watch, explore_page, watch_page};
use crate::project::GateError;
use crate::report::{ticket_files, ticket_stem};

/// `check` makes no fault, and so has time for more rounds than `explore`.
const ROUNDS_CHECKED: usize = 12;

/// How far `explore` goes through an adapter.
pub struct AdaptedBound {
    pub faults: Option<usize>,
    pub only: Vec<String>,
    pub rounds: Option<usize>,
    pub shard: (usize, NonZeroUsize),
    pub deadline: Option<Instant>,
}

#[derive(Args)]
#[command(mut_arg("client", |arg| arg.hide(true)), mut_arg("url", |arg| arg.required(true).help("The game's address, as its own server expects it")))]
pub struct WatchOptions {
    #[command(flatten)]
    target: TargetChoice,
    /// Press Spin in place of a person, with no window, and let at most N bets reach the game's real server
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    place_bets: Option<u16>,
    /// Write the trace, and a ticket for each finding, into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    report: ReportChoice,
}

fn choose_rounds(
    choice: &GameChoice,
    adapter: &Path,
    paths: &[PathBuf],
    most_wins: usize,
    fills_up: bool,
) -> Result<ChosenRounds, CliError> {
    let (protocol, rounds) = choice.rounds_for_adapter(adapter, paths)?;
    Ok(ChosenRounds::among(protocol, rounds, most_wins, fills_up)?)
}

pub fn check(
    choice: &GameChoice,
    (page, adapter): (PageOptions, PathBuf),
    paths: &[PathBuf],
    out: Option<&Path>,
    report: ReportChoice,
) -> Result<u8, CliError> {
    let search = PageSearch::new(page, choose_rounds(choice, &adapter, paths, ROUNDS_CHECKED, true)?, 0);
    play(&search, paths, out, report)
}

pub fn explore(
    choice: &GameChoice,
    (page, adapter): (PageOptions, PathBuf),
    paths: &[PathBuf],
    bound: &AdaptedBound,
    out: Option<&Path>,
    report: ReportChoice,
) -> Result<u8, CliError> {
    let faults = bound.faults.unwrap_or(1);
    if faults > PageSearch::MOST_FAULTS {
        return Err(CliError::TooManyFaults(PageSearch::MOST_FAULTS));
    }
    let rounds = choose_rounds(
        choice,
        &adapter,
        paths,
        bound.rounds.unwrap_or(ChosenRounds::USUAL_WINS),
        bound.rounds.is_some(),
    )?;
    let mut search =
        PageSearch { shard: bound.shard, deadline: bound.deadline, ..PageSearch::new(page, rounds, faults) };
    if !bound.only.is_empty() {
        search.kinds = bound.only.iter().filter_map(|name| name.parse::<OutsideFault>().ok()).collect();
    }
    play(&search, paths, out, report)
}

fn play(search: &PageSearch, paths: &[PathBuf], out: Option<&Path>, report: ReportChoice) -> Result<u8, CliError> {
    make_folder(out)?;
    let (mut reporter, mut saved, progress) =
        (Reporter::new(search.game(), report), Ok(()), ObserveProgress::default());
    let summary = with_bar(
        || progress.search.fraction(),
        || progress.doing(),
        |bar| {
            explore_page(search, &progress, &mut |mut result| {
                if let Some(path) = paths.first() {
                    ProjectCache::default().apply(path, &mut result.verdict);
                }
                if let (Err(error), Ok(())) = (keep_files(search.game(), &mut result, out), &saved) {
                    saved = Err(error);
                }
                bar.suspend(|| reporter.add(&result.name, result.verdict));
            })
        },
    );

    reporter.summary.searched = Some(summary);
    reporter.finish().and_then(|status| saved.map(|()| status))
}

/// The filmed runs of a one-fault exploration, as evidence for a project's gate.
pub fn runs_for_gate(
    folder: Option<&Path>,
    market: Option<PathBuf>,
    (page, adapter): (PageOptions, PathBuf),
) -> Result<Vec<(String, String)>, CliError> {
    let paths: Vec<PathBuf> = folder.map(Path::to_owned).into_iter().collect();
    let rounds = choose_rounds(
        &GameChoice { market, ..GameChoice::default() },
        &adapter,
        &paths,
        ChosenRounds::USUAL_WINS,
        false,
    )?;
    let (search, progress) = (PageSearch::new(page, rounds, 1), ObserveProgress::default());
    let (mut runs, mut failure) = (Vec::new(), None);
    let mut take = |result: ObservedResult| {
        let of_market = search.game().market.as_ref().map(|market| format!("{}/", market.id)).unwrap_or_default();
        runs.extend(result.runs.into_iter().map(|KeptRun { name, trace }| (format!("{of_market}{name}"), trace)));
        let cause = result.failure.map(|failure| failure.with_kept_screenshot(None));
        failure = failure.take().or(cause).or(result.verdict.error.map(|error| error.to_string()));
    };
    with_bar(|| progress.search.fraction(), || progress.doing(), |_| explore_page(&search, &progress, &mut take));
    failure.map_or(Ok(runs), |cause| Err(GateError::Client(cause).into()))
}

/// A folder that cannot be made is refused before the game is played, and not after.
fn make_folder(out: Option<&Path>) -> Result<(), CliError> {
    out.map_or(Ok(()), |folder| std::fs::create_dir_all(folder).map_err(|error| blame(folder, error)))
}

/// Writes each filmed run as a trace, and each finding's ticket with its frames into a folder named for the run.
fn keep_files(game: &Arc<Game>, result: &mut ObservedResult, out: Option<&Path>) -> Result<(), CliError> {
    if let Some(failure) = &result.failure {
        result.verdict.error = Some(FileError::new(failure.with_kept_screenshot(out)));
    }
    let Some(folder) = out else { return Ok(()) };
    let save = |path: &Path, bytes: &[u8]| disk::create(path, bytes).map_err(|error| blame(path, error));
    for run in &result.runs {
        let file_name = format!("{}.jsonl", run.name);
        let trace_file = folder.join(&file_name);
        save(&trace_file, run.trace.as_bytes())?;
        let Ok(document) = Document::new(game, run.trace.clone()) else { continue };
        let Verdict { findings, .. } = &mut result.verdict;
        for found in findings
            .iter_mut()
            .filter(|found| found.case.as_ref().is_none_or(|case| case.trace.as_ref() == Some(&run.trace)))
        {
            let files = ticket_files(&document, &file_name, found, &ticket_stem(found), Vec::new());
            for (name, bytes) in &files {
                save(&folder.join(&run.name).join(name), bytes)?;
            }
            if let Some(case) = &mut found.case {
                case.file =
                    files.first().map(|(name, _)| folder.join(&run.name).join(name).to_string_lossy().into_owned());
                case.trace_file = Some(trace_file.to_string_lossy().into_owned());
            }
        }
    }
    Ok(())
}

pub fn watch(options: WatchOptions) -> Result<u8, CliError> {
    let (page, adapter) = options.target.adapted(&[]).ok_or(CliError::NoAdapter)?;
    let (game, adapter) = options.game.load_with_adapter(&adapter, &[PathBuf::from(".")])?;
    let out = options.out.as_deref();
    make_folder(out)?;
    let watch = Watch::new(page, &adapter, &game, options.place_bets.map(usize::from));
    let is_text = options.report.is_text();
    if watch.bets.is_none() && is_text {
        print("Play in the window that opens. Close it to get the verdict.\n")?;
    }

    let mut told = 0;
    let mut result = watch_page(&watch, &ObserveProgress::default(), &mut |mut so_far| {
        for found in so_far.verdict.findings.iter().skip(told).filter(|_| is_text) {
            let _ = print(&format!("{}: {}\n", found.finding.rule, words::plain(&found.finding.message)));
        }
        told = so_far.verdict.findings.len();
        // If it cannot be written now, it cannot at the end either, where that is told.
        let _ = keep_files(&game, &mut so_far, out);
    });
    let (saved, mut reporter) = (keep_files(&game, &mut result, out), Reporter::new(&game, options.report));
    reporter.add(&result.name, result.verdict);
    reporter.finish().and_then(|status| saved.map(|()| status))
}
