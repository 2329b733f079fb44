//! `reelcheck explore`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use super::error::CliError;
use super::front_end_choice::TargetChoice;
use super::game_choice::GameChoice;
use super::output::blame;
use super::reporting::{ReportChoice, Reporter};
use crate::check::{LocatedFinding, Verdict};
use crate::decks::modal_of;
use crate::explore::{Bound, ExploredClient, ScenarioSource, SearchProgress, explore};
use crate::files::disk;
use crate::files::parallel_decode::every_core;
use crate::model::{Bug, Rule, Severity};

#[derive(Args)]
pub struct ExploreOptions {
    /// Fixtures, receipts or folders whose rounds to explore [default: the built-in scenarios]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    target: TargetChoice,
    /// Try every placement of up to this many faults
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = RangedU64ValueParser::<usize>::new().range(0..=Bound::MOST_FAULTS as u64))]
    faults: usize,
    /// Write a shrunk fixture for each broken rule into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then make this many runs with more faults, placed at random
    #[arg(long, value_name = "RUNS", default_value_t = 0)]
    random: u32,
    /// The same seed gives the same random runs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Do only share I of N, from 1/N to N/N
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (usize, NonZeroUsize),
    /// Stop searching after this long, then shrink and report what was found
    #[arg(long, value_name = "SECONDS")]
    max_seconds: Option<u32>,
    /// Explore every pattern of the jackpot symbol, revealed by reel and by cell
    #[arg(long, conflicts_with = "paths")]
    all_patterns: bool,
    /// Explore the info modal too, with the tabs and pages of this deck file or built-in deck
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    /// Switch on a bug in the reference presenter or the mock server; can be repeated
    #[arg(long = "bug", value_name = "NAME", value_parser = bug, conflicts_with = "target")]
    bugs: Vec<Bug>,
    /// How many threads, and processes of the client [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    jobs: Option<usize>,
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    report: ReportChoice,
}

#[derive(Debug, thiserror::Error)]
enum OptionError {
    #[error("give I/N with I from 1 to N, such as 1/4")]
    Shard,
    #[error("the bugs are {}", Bug::ALL.iter().map(|bug| bug.name()).collect::<Vec<_>>().join(", "))]
    Bug,
}

fn shard(text: &str) -> Result<(usize, NonZeroUsize), OptionError> {
    let (index, count) = text.split_once('/').ok_or(OptionError::Shard)?;
    match (index.trim().parse::<NonZeroUsize>(), count.trim().parse()) {
        (Ok(index), Ok(count)) if index <= count => Ok((index.get() - 1, count)),
        _ => Err(OptionError::Shard),
    }
}

fn bug(name: &str) -> Result<Bug, OptionError> {
    Bug::ALL.iter().copied().find(|bug| bug.name() == name).ok_or(OptionError::Bug)
}

pub fn run(options: ExploreOptions) -> Result<u8, CliError> {
    let game = options.game.load(&options.paths)?;
    let game = options.paths.first().map_or(game.clone(), |path| ScenarioSource::game_at(&game, path));
    let sources = match &options.paths[..] {
        [] if options.all_patterns => vec![Some(ScenarioSource::all_patterns(&game))],
        [] => vec![Some(ScenarioSource::built_in(&game))],
        paths => paths.iter().flat_map(|path| ScenarioSource::at(&game, path)).collect(),
    };
    // A folder that cannot be made is refused before the search, and not after it.
    if let Some(folder) = &options.out {
        std::fs::create_dir_all(folder).map_err(|error| blame(folder, error))?;
    }
    let mut reporter = Reporter::new(&game, options.report);
    reporter.summary.passed_over = sources.iter().filter(|source| source.is_none()).count();

    let deadline = options.max_seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
    let random = options.random.into();
    let bound = Bound { faults: options.faults, random, seed: options.seed, shard: options.shard, deadline };
    let subject = options.target.target().map_or(ExploredClient::Reference(options.bugs), ExploredClient::Outside);
    let modal = options.deck.map(|path| modal_of(&path).map_err(|error| error.named(&path))).transpose()?;
    let sources = sources.into_iter().flatten().map(|source| modal.iter().fold(source, ScenarioSource::with_modal));
    let (sources, threads) = (sources.collect(), options.jobs.unwrap_or_else(every_core));
    let mut found = with_bar(bound.faults, |progress| explore(&game, sources, subject, (&bound, threads), progress));

    let saved = options.out.map_or(Ok(()), |folder| write_cases(&folder, &mut found.results));
    for (name, verdict) in found.results {
        reporter.add(&name, verdict);
    }
    (reporter.summary.searched, reporter.summary.coverage) = (Some(found.searched), found.totals.coverage);
    reporter.finish().and_then(|status| saved.map(|()| status))
}

/// The bar is drawn on standard error, and only if that is a terminal.
fn with_bar<T>(faults: usize, search: impl FnOnce(&SearchProgress) -> T) -> T {
    let style =
        ProgressStyle::with_template("{wide_bar} {msg} {elapsed}").unwrap_or_else(|_| ProgressStyle::default_bar());
    let (progress, bar, (running, ended)) =
        (&SearchProgress::default(), ProgressBar::new(1000).with_style(style), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(progress.words(faults));
                bar.set_position(progress.thousandths.load(Relaxed) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        search(progress)
    })
}

/// Of the sources that break a rule, the one with the fewest faults is written. Warnings go apart,
/// so that each fixture in the folder itself fails.
fn write_cases(folder: &Path, results: &mut [(String, Verdict)]) -> Result<(), CliError> {
    let mut by_rule: BTreeMap<Rule, Vec<&mut LocatedFinding>> = BTreeMap::new();
    for found in results.iter_mut().flat_map(|(_, verdict)| &mut verdict.findings).filter(|found| found.counts()) {
        by_rule.entry(found.finding.rule).or_default().push(found);
    }
    let save = |folder: PathBuf, name: String, text: &str| {
        let path = folder.join(name);
        disk::create(&path, text.as_bytes())
            .map(|()| path.to_string_lossy().into_owned())
            .map_err(|error| error.named(&path))
    };
    for (rule, all) in by_rule {
        let cases = all.into_iter().filter_map(|found| Some((found.severity, found.case.as_mut()?)));
        let Some((severity, case)) = cases.min_by_key(|(_, case)| case.faults.len()) else { continue };
        let name = rule.name().replace('/', "-");
        let own = if severity == Severity::Error { folder.to_owned() } else { folder.join("warnings") };
        case.file = Some(save(own, format!("{name}.json"), &case.fixture)?);
        // Hidden, so that a check of the folder passes once the client is mended.
        if let Some(trace) = &case.trace {
            case.trace_file = Some(save(folder.join(".traces"), format!("{name}.jsonl"), trace)?);
        }
    }
    Ok(())
}
