//! `reelcheck explore`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use strum::VariantNames;

use super::error::CliError;
use super::front_end_choice::TargetChoice;
use super::game_choice::GameChoice;
use super::output::blame;
use super::progress_bar::with_bar;
use super::reporting::{ReportChoice, Reporter};
use crate::check::{LocatedFinding, Verdict};
use crate::clients::PageOptions;
use crate::decks::modal_of;
use crate::explore::{Bound, ExploredClient, ScenarioSource, SearchProgress, explore};
use crate::files::disk;
use crate::files::parallel_decode::every_core;
use crate::model::{Bug, OutsideFault, Rule, Severity};

const USUAL_FAULTS: usize = 2;

#[derive(Args)]
pub struct ExploreOptions {
    /// Fixtures, receipts or folders whose rounds to explore; with --adapter also a maths folder or a HAR file [default: the built-in scenarios]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    target: TargetChoice,
    /// Try every placement of up to this many faults [default: 2, or 1 with --adapter]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(0..=Bound::MOST_FAULTS as u64))]
    faults: Option<usize>,
    /// With --adapter, make only these faults
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', ignore_case = true, value_parser = PossibleValuesParser::new(OutsideFault::VARIANTS))]
    only: Vec<String>,
    /// With --adapter, how many winning rounds to pick [default: up to 3, as the mechanics need]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=100))]
    rounds: Option<usize>,
    /// Write a shrunk fixture for each broken rule into this folder; with --adapter, traces and tickets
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
    let deadline = options.max_seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
    if let Some(page) = options.target.adapted(&options.paths) {
        return run_adapted(options, page, deadline);
    }
    for (is_given, flag) in [(!options.only.is_empty(), "--only"), (options.rounds.is_some(), "--rounds")] {
        if is_given {
            return Err(CliError::NeedsAdapter(flag));
        }
    }
    let game = options.game.load(&options.paths)?;
    let game = options.paths.first().map_or(game.clone(), |path| ScenarioSource::game_at(&game, path));
    let sources = match &options.paths[..] {
        [] if options.all_patterns => vec![Ok(ScenarioSource::all_patterns(&game))],
        [] => vec![Ok(ScenarioSource::built_in(&game))],
        paths => paths.iter().flat_map(|path| ScenarioSource::at(&game, path)).collect(),
    };
    // A folder that cannot be made is refused before the search, and not after it.
    if let Some(folder) = &options.out {
        std::fs::create_dir_all(folder).map_err(|error| blame(folder, error))?;
    }
    let mut reporter = Reporter::new(&game, options.report);
    for file in sources.iter().filter_map(|source| source.as_ref().err()) {
        reporter.summary.pass_over(file.clone());
    }

    let random = options.random.into();
    let bound = Bound {
        faults: options.faults.unwrap_or(USUAL_FAULTS),
        random,
        seed: options.seed,
        shard: options.shard,
        deadline,
    };
    let subject = options.target.target().map_or(ExploredClient::Reference(options.bugs), ExploredClient::Outside);
    let modal = options.deck.map(|path| modal_of(&path).map_err(|error| error.named(&path))).transpose()?;
    let sources = sources.into_iter().flatten().map(|source| modal.iter().fold(source, ScenarioSource::with_modal));
    let (sources, threads) = (sources.collect(), options.jobs.unwrap_or_else(every_core));
    let progress = SearchProgress::default();
    let search = |_: &_| explore(&game, sources, subject, (&bound, threads), &progress);
    let mut found = with_bar(|| progress.fraction(), || progress.words(bound.faults), search);

    let saved = options.out.map_or(Ok(()), |folder| write_cases(&folder, &mut found.results));
    for (name, verdict) in found.results {
        reporter.add(&name, verdict);
    }
    (reporter.summary.searched, reporter.summary.coverage) = (Some(found.searched), found.totals.coverage);
    reporter.finish().and_then(|status| saved.map(|()| status))
}

#[cfg(feature = "browser")]
fn run_adapted(
    options: ExploreOptions,
    page: (PageOptions, PathBuf),
    deadline: Option<Instant>,
) -> Result<u8, CliError> {
    let others = [
        (options.random > 0, "--random"),
        (options.all_patterns, "--all-patterns"),
        (options.deck.is_some(), "--deck"),
    ];
    if let Some((_, flag)) = others.into_iter().find(|(is_given, _)| *is_given) {
        return Err(CliError::NotWithAdapter(flag));
    }
    let ExploreOptions { faults, only, rounds, shard, .. } = options;
    let bound = super::adapted::AdaptedBound { faults, only, rounds, shard, deadline };
    super::adapted::explore(&options.game, page, &options.paths, &bound, options.out.as_deref(), options.report)
}

#[cfg(not(feature = "browser"))]
fn run_adapted(_: ExploreOptions, _: (PageOptions, PathBuf), _: Option<Instant>) -> Result<u8, CliError> {
    Err(CliError::NoBrowserSupport)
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
