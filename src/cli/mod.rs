//! The command line.

mod error;
mod explore;
mod project;
mod reporting;
#[cfg(feature = "serve")]
mod serve;
mod simulate;
mod target;

use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use self::target::TargetChoice;
use clap::{Args, Parser, Subcommand};

use self::error::CliError;
use self::reporting::{ReportChoice, Reporter};
use crate::clients::OutsideClient;
use crate::files::{self, FileError, SCHEMAS, built_in_game, disk};
use crate::maths::bonus::BREAKABLE;
use crate::maths::{Generator, GeneratorOptions, WantedOutcome};
use crate::model::Family;
use crate::model::{Game, Rule, words};
use crate::report::rules;
use crate::workspace::{self, PathResult, Progress};

const FINDINGS: u8 = 1;
const UNUSABLE: u8 = 2;
const EXIT_STATUS: &str = "Exit status: 0 passed (warnings allowed), 1 findings, 2 a file, an argument or the client's command could not be used.";

/// Checks how a slot game presents a round: the server's receipt, and what the front end showed.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "reelcheck", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    /// Fixtures, receipts, traces or folders to open in the window
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    game: GameChoice,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Check fixtures, receipts, traces and folders of them, with no display
    #[command(after_help = EXIT_STATUS)]
    Check {
        /// Files, told apart by their content, or folders; `-` is standard input
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        game: GameChoice,
        #[command(flatten)]
        target: TargetChoice,
        /// Write each fixture's run on --client or --url into this folder, as a trace with a page's screenshots
        #[arg(long, value_name = "DIR", requires = "target")]
        out: Option<PathBuf>,
        #[command(flatten)]
        report: ReportChoice,
    },
    /// Try every placement of a few skips, reconnects and stale completions, and shrink what fails
    #[command(after_help = EXIT_STATUS)]
    Explore(explore::ExploreOptions),
    /// Say whether the presentation gate can close, and what keeps it open
    #[command(after_help = "Exit status: 0 closed, 1 open, 2 the project or the client's command could not be used.")]
    Gate {
        #[command(flatten)]
        project: project::ProjectChoice,
        /// How to write it
        #[arg(long, value_enum, default_value_t = project::TextOrJson::Text)]
        format: project::TextOrJson,
    },
    /// Write the gate, the findings and the references as one HTML page
    Report {
        #[command(flatten)]
        project: project::ProjectChoice,
        /// The .html file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Lay out a project: a game, fixtures, a registry of references and a project file
    Init {
        /// The folder, which is made if need be
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Write a first mapping for a captured response to standard output
    Mapping {
        /// A response from your server, or a log or a trace that has one
        path: PathBuf,
        /// A game file, or a built-in game's id [default: that of the file's project, or classic-fruits-3x3]
        #[arg(long, value_name = "FILE")]
        game: Option<PathBuf>,
    },
    /// Write seeded receipts to standard output, as JSON Lines
    Generate {
        /// The same seed and options give the same bytes in every release
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// How many receipts
        #[arg(long, value_name = "N", default_value_t = 10)]
        count: u64,
        /// loss, lines, miss, a tier such as major, or a trigger such as scatter [default: a mix]
        #[arg(long)]
        outcome: Option<String>,
        /// A receipt/* rule for every receipt to break
        #[arg(long, value_name = "RULE", value_parser = receipt_rule)]
        fault: Option<Rule>,
        #[command(flatten)]
        game: GameChoice,
    },
    /// Simulate a Pick & Click bonus, beside its exact odds and its declared return
    #[command(
        after_help = "Exit status: 0 nothing contradicts the declared return, 1 something does, 2 the game could not be used."
    )]
    Simulate(simulate::SimulateOptions),
    /// Be the game server of a real game in a browser, and judge what it streams back
    #[cfg(feature = "serve")]
    Serve(serve::ServeOptions),
    /// Draw the grid and the timeline into a PNG or a GIF, with no display
    #[cfg(feature = "window")]
    Render {
        /// A fixture, a receipt or a trace
        path: PathBuf,
        /// A .png for one moment, or a .gif for a round
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// The round, from 1 [default: that of the first finding, or the first]
        #[arg(long, value_name = "N", conflicts_with = "at")]
        round: Option<std::num::NonZeroUsize>,
        /// The moment, in seconds as findings give them [default: the first finding, or the round's last phase]
        #[arg(long, value_name = "SECONDS")]
        at: Option<f64>,
        #[command(flatten)]
        game: GameChoice,
    },
    /// Print the JSON Schema of a kind of file, or write them all into a folder
    Schema {
        /// The kind of file
        #[arg(value_parser = SCHEMAS, default_value = "fixture")]
        kind: String,
        /// Write KIND.schema.json for every kind into this folder
        #[arg(long, value_name = "DIR", conflicts_with = "kind")]
        out: Option<PathBuf>,
    },
    /// List the rules, or explain one
    Rules {
        /// A rule such as spin/stuck, or a family such as spin
        name: Option<String>,
    },
}

#[derive(Args)]
struct GameChoice {
    /// A game file, or a built-in game's id [default: that of the files' project, or classic-fruits-3x3]
    #[arg(long = "game", value_name = "FILE")]
    file: Option<PathBuf>,
    /// A mapping file, for receipts in a format of your own [default: that of the files' project]
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
}

impl GameChoice {
    fn load(&self, paths: &[PathBuf]) -> Result<Arc<Game>, CliError> {
        let game = self.game(paths)?;
        let mut of_projects: Vec<Option<PathBuf>> =
            paths.iter().map(|path| workspace::mapping_file_for(path)).collect();
        of_projects.dedup();
        if of_projects.len() > 1 && self.mapping.is_none() {
            return Err(CliError::MixedMappings);
        }
        match self.mapping.clone().or(of_projects.pop().flatten()) {
            Some(path) => workspace::with_mapping(&game, &path).map_err(|error| blame(&path, error)),
            None => Ok(game),
        }
    }

    /// The game that was given, or else the one that the projects of these paths name, or else the built-in one.
    fn game(&self, paths: &[PathBuf]) -> Result<Arc<Game>, CliError> {
        if let Some(file) = &self.file {
            return load_game(file);
        }
        let mut files: Vec<Option<PathBuf>> = paths.iter().map(|path| workspace::game_file_for(path)).collect();
        files.dedup();
        let mut games: Vec<Arc<Game>> = files
            .iter()
            .map(|file| file.as_deref().map_or_else(|| Ok(built_in_game()), load_game))
            .collect::<Result<_, _>>()?;
        games.dedup();
        match games.pop() {
            Some(_) if !games.is_empty() => Err(CliError::MixedGames),
            game => Ok(game.unwrap_or_else(built_in_game)),
        }
    }
}

pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| refuse(&error));
    let status = match cli.command {
        Some(CliCommand::Check { paths, game, target, out, report }) => game.load(&paths).and_then(|game| {
            check(
                &game,
                &paths,
                target.target().map(|target| OutsideClient::new(&target).recorded(out.is_some())),
                out.as_deref(),
                report,
            )
        }),
        Some(CliCommand::Explore(options)) => explore::run(options),
        #[cfg(feature = "serve")]
        Some(CliCommand::Serve(options)) => serve::run(options),
        Some(CliCommand::Simulate(options)) => simulate::run(options),
        Some(CliCommand::Gate { project, format }) => project::gate(project, format),
        Some(CliCommand::Report { project, out }) => project::report(project, &out),
        Some(CliCommand::Mapping { path, game }) => {
            GameChoice { file: game, mapping: None }.game(std::slice::from_ref(&path)).and_then(|game| {
                let sample = workspace::SampleResponse::at(&path).map_err(|error| blame(&path, error))?;
                print(&words::printable_json(sample.starter(&game))).map(|()| 0)
            })
        }
        Some(CliCommand::Init { folder }) => project::init(&folder),
        Some(CliCommand::Generate { seed, count, outcome, fault, game }) => game.load(&[]).and_then(|game| {
            let outcome = outcome.map(|name| WantedOutcome::named(&game, &name)).transpose()?;
            generate(&game, GeneratorOptions { seed, outcome, fault }, count)
        }),
        #[cfg(feature = "window")]
        Some(CliCommand::Render { path, out, round, at, game }) => game
            .load(std::slice::from_ref(&path))
            .and_then(|game| Ok(crate::app::render_file(&game, &path, &out, round.map(|round| round.get() - 1), at)?))
            .map(|()| 0),
        Some(CliCommand::Schema { kind, out }) => schema(&kind, out.as_deref()),
        Some(CliCommand::Rules { name }) => explain(name.as_deref()),
        None => cli.game.load(&[]).and_then(|game| window(game, cli.paths)),
    };
    ExitCode::from(status.unwrap_or_else(|message| {
        complain(&message.to_string());
        UNUSABLE
    }))
}

/// An error quotes the arguments, which a shell may have taken from the names of files.
fn refuse(error: &clap::Error) -> ! {
    let is_plain = |argument: &str| words::printable(argument) == argument;
    if !error.use_stderr() || std::env::args_os().all(|argument| is_plain(&argument.to_string_lossy())) {
        error.exit()
    }
    complain(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "));
    std::process::exit(UNUSABLE.into())
}

fn blame(path: &Path, error: impl Into<FileError>) -> CliError {
    error.into().named(path).into()
}

fn load_game(path: &Path) -> Result<Arc<Game>, CliError> {
    workspace::load_game(path).map(Arc::new).map_err(|error| blame(path, error))
}

fn complain(message: &str) {
    // With standard error gone there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "error: {}", words::printable(message));
}

/// A reader that has seen enough, such as `head`, is not a fault.
fn written(result: io::Result<()>) -> Result<(), CliError> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(CliError::Output(error)),
        _ => Ok(()),
    }
}

fn print(text: &str) -> Result<(), CliError> {
    written(io::stdout().write_all(text.as_bytes()))
}

fn check(
    game: &Arc<Game>,
    paths: &[PathBuf],
    client: Option<OutsideClient>,
    out: Option<&Path>,
    report: ReportChoice,
) -> Result<u8, CliError> {
    let (mut reporter, mut saved) = (Reporter::new(game, report), Ok(()));
    for given in paths {
        let progress = Progress::default();
        workspace::check_path(game, given, client.as_ref(), &progress, |checked| match checked {
            PathResult::Part(path, verdict) => {
                reporter.part(&path.to_string_lossy(), verdict);
                // Standard input may never end, and the rest of it can no longer make this pass.
                if reporter.is_unheard() && path == Path::new(disk::STDIN) && !verdict.passed() {
                    progress.cancel();
                }
            }
            PathResult::PassedOver => reporter.summary.passed_over += 1,
            PathResult::File(path, verdict) => {
                if let (Some((folder, trace)), Ok(())) = (out.zip(verdict.recording.as_ref()), &saved) {
                    let inner = path.strip_prefix(given.parent().unwrap_or(given)).unwrap_or(&path);
                    let parts = inner.components().filter(|part| matches!(part, Component::Normal(_)));
                    let file = folder.join(parts.collect::<PathBuf>()).with_extension("run.jsonl");
                    saved = disk::create(&file, trace.as_bytes()).map_err(|error| blame(&file, error));
                }
                reporter.add(&path.to_string_lossy(), *verdict);
            }
        });
    }
    reporter.finish().and_then(|status| saved.map(|()| status))
}

fn receipt_rule(name: &str) -> Result<Rule, CliError> {
    let rule = Rule::named(&if name.contains('/') { name.to_owned() } else { format!("receipt/{name}") })?;
    let can_break = rule.family() == Family::Receipt || BREAKABLE.contains(&rule);
    if can_break { Ok(rule) } else { Err(CliError::UnbreakableRule) }
}

fn generate(game: &Game, order: GeneratorOptions, count: u64) -> Result<u8, CliError> {
    files::mapping::check_reversible(game)?;
    let (mut generator, mut out) = (Generator::new(game, order), BufWriter::new(io::stdout().lock()));
    for _ in 0..count {
        if let Err(error) = writeln!(out, "{}", words::printable_json(files::wire_line(game, &generator.receipt()?))) {
            return written(Err(error)).map(|()| 0);
        }
    }
    written(out.flush()).map(|()| 0)
}

fn schema(kind: &str, folder: Option<&Path>) -> Result<u8, CliError> {
    let text = |kind: &str| {
        serde_json::to_string_pretty(&files::schema(kind, |rule| rule.row().what)).unwrap_or_default() + "\n"
    };
    let Some(folder) = folder else { return print(&text(kind)).map(|()| 0) };
    let save = |kind: &str| disk::save(&folder.join(format!("{kind}.schema.json")), text(kind).as_bytes());
    let saved = std::fs::create_dir_all(folder).and_then(|()| SCHEMAS.into_iter().try_for_each(save));
    saved.map(|()| 0).map_err(|error| blame(folder, error))
}

fn explain(name: Option<&str>) -> Result<u8, CliError> {
    let game = built_in_game();
    let is_asked_for = |rule: &Rule| name.is_none_or(|name| name.trim_end_matches(['/', '*']) == rule.family().name());
    let family: Vec<Rule> = Rule::ALL.iter().copied().filter(is_asked_for).collect();
    let text = match name {
        Some(name) if family.is_empty() => rules::page(&game, Rule::named(name)?),
        _ => rules::list(&game, &family),
    };
    print(&text).map(|()| 0)
}

#[cfg(feature = "window")]
fn window(game: Arc<Game>, paths: Vec<PathBuf>) -> Result<u8, CliError> {
    crate::app::open_window(game, paths).map(|()| 0).map_err(|error| {
        // What comes before the cause is a place in the windowing library's source.
        let cause = error.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.').to_owned();
        CliError::Window(cause)
    })
}

#[cfg(not(feature = "window"))]
fn window(_: Arc<Game>, _: Vec<PathBuf>) -> Result<u8, CliError> {
    Err(CliError::NoWindow)
}
