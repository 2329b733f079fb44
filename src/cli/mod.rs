//! The command line.

#[cfg(feature = "browser")]
mod adapted;
mod check;
mod error;
mod explore;
mod front_end_choice;
mod game_choice;
mod generate;
mod output;
mod progress_bar;
mod project;
mod reporting;
#[cfg(feature = "serve")]
mod serve;
mod simulate;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, Subcommand};

use self::check::check;
use self::error::CliError;
use self::front_end_choice::TargetChoice;
use self::game_choice::GameChoice;
use self::generate::{generate, receipt_rule};
use self::output::{TextOrJson, UNUSABLE, blame, complain, print};
use self::reporting::ReportChoice;
use crate::clients::OutsideClient;
use crate::document::SampleResponse;
use crate::files::adapter::{Capture, STAKE_ADAPTER, STAKE_TEXT, draft_adapter};
use crate::files::{built_in_game, built_in_market_text, disk};
use crate::maths::{GeneratorOptions, WantedOutcome};
use crate::model::{Game, Name, Rule, words};
use crate::report::{SCHEMAS, json_schema_of, rules};

const EXIT_STATUS: &str = "Exit status: 0 passed (warnings allowed, unless --strict), 1 findings, 2 a file, an argument or the client's command could not be used.";

/// Checks how a slot game presents a round: the server's receipt, and what the client showed.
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
    /// Play rounds with skips, reloads and other faults: on an unchanged game with --adapter, or else in every placement
    #[command(after_help = EXIT_STATUS)]
    Explore(explore::ExploreOptions),
    /// Observe an unchanged game while it is played against its own server
    #[cfg(feature = "browser")]
    #[command(after_help = EXIT_STATUS)]
    Watch(adapted::WatchOptions),
    /// Write a first adapter for the protocol in a HAR file to standard output, or the built-in one for `stake`
    Adapter {
        /// A HAR file with the page's load and a few rounds, or `stake`
        #[arg(value_name = "HAR")]
        path: PathBuf,
    },
    /// Say whether the presentation gate can close, and what keeps it open
    #[command(after_help = "Exit status: 0 closed, 1 open, 2 the project or the client's command could not be used.")]
    Gate {
        #[command(flatten)]
        project: project::ProjectChoice,
        /// How to write it
        #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
        format: TextOrJson,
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
        /// A game file, a Stake Engine folder, or a built-in game's id [default: classic-fruits-3x3]
        #[arg(long, value_name = "FILE")]
        game: Option<PathBuf>,
    },
    /// Write a game file to standard output: a built-in game's, or the one worked out from a Stake Engine folder
    Game {
        /// A built-in game's id, or a Stake Engine folder
        #[arg(value_name = "ID_OR_DIR")]
        source: PathBuf,
    },
    /// Write a built-in market's profile to standard output, to copy and change
    Market {
        /// gb, de, ca-on, se or stake
        name: String,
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
        /// loss, lines, miss, a tier such as major, a trigger such as scatter, or a step such as tumble [default: a mix]
        #[arg(long)]
        outcome: Option<String>,
        /// The bet mode, in a game that has several [default: its first]
        #[arg(long, value_name = "NAME")]
        mode: Option<Name>,
        /// A receipt/* or step/* rule for every receipt to break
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
    /// Be the mock server of a real game in a browser, and judge what it streams back
    #[cfg(feature = "serve")]
    Serve(serve::ServeOptions),
    /// Draw the grid and the timeline into a PNG or a GIF, with no display
    #[cfg(feature = "window")]
    Render {
        /// A fixture, a receipt, a trace or a deck's locale file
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

pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| refuse(&error));
    let status = match cli.command {
        #[cfg(feature = "browser")]
        Some(CliCommand::Check { paths, game, target, out, report }) if let Some(page) = target.adapted(&paths) => {
            adapted::check(&game, page, &paths, out.as_deref(), report)
        }
        #[cfg(feature = "browser")]
        Some(CliCommand::Watch(options)) => adapted::watch(options),
        Some(CliCommand::Adapter { path }) => print_adapter(&path),
        Some(CliCommand::Check { paths, game, target, out, report }) => game.load(&paths).and_then(|loaded| {
            let client = target.target().map(|target| OutsideClient::new(&target).recorded(out.is_some()));
            check((&game, &loaded), &paths, client, out.as_deref(), report)
        }),
        Some(CliCommand::Explore(options)) => explore::run(options),
        #[cfg(feature = "serve")]
        Some(CliCommand::Serve(options)) => serve::run(options),
        Some(CliCommand::Simulate(options)) => simulate::run(options),
        Some(CliCommand::Gate { project, format }) => project::gate(project, format),
        Some(CliCommand::Report { project, out }) => project::report(project, &out),
        Some(CliCommand::Mapping { path, game }) => {
            GameChoice { file: game, ..GameChoice::default() }.game(std::slice::from_ref(&path)).and_then(|game| {
                let sample = SampleResponse::at(&path).map_err(|error| blame(&path, error))?;
                print(&words::printable_json(sample.starter(&game))).map(|()| 0)
            })
        }
        Some(CliCommand::Init { folder, game }) => {
            GameChoice { file: game, ..GameChoice::default() }.game(&[]).and_then(|game| project::init(&folder, &game))
        }
        Some(CliCommand::Market { name }) => {
            built_in_market_text(&name).map_err(|error| blame(Path::new(&name), error)).and_then(print).map(|()| 0)
        }
        Some(CliCommand::Game { source }) => game_choice::print_game(&source),
        Some(CliCommand::Generate { seed, count, outcome, mode, fault, game }) => game.load(&[]).and_then(|game| {
            let outcome = outcome.map(|name| WantedOutcome::named(&game, &name)).transpose()?;
            generate(&game, GeneratorOptions { seed, outcome, fault, mode }, count)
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

fn schema(kind: &str, folder: Option<&Path>) -> Result<u8, CliError> {
    let text = |kind: &str| serde_json::to_string_pretty(&json_schema_of(kind)).unwrap_or_default() + "\n";
    let Some(folder) = folder else { return print(&text(kind)).map(|()| 0) };
    let save = |kind: &str| disk::save(&folder.join(format!("{kind}.schema.json")), text(kind).as_bytes());
    let saved = std::fs::create_dir_all(folder).and_then(|()| SCHEMAS.into_iter().try_for_each(save));
    saved.map(|()| 0).map_err(|error| blame(folder, error))
}

fn print_adapter(path: &Path) -> Result<u8, CliError> {
    if path == Path::new(STAKE_ADAPTER) {
        return print(STAKE_TEXT).map(|()| 0);
    }
    let draft = Capture::read(path).and_then(|capture| draft_adapter(&capture)).map_err(|error| blame(path, error))?;
    print(&words::printable_json(draft)).map(|()| 0)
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
    leave_own_console();
    crate::app::open_window(game, paths).map(|()| 0).map_err(|error| {
        // What comes before the cause is a place in the windowing library's source.
        let cause = error.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.').to_owned();
        CliError::Window(cause)
    })
}

/// One program is both the window and the commands, so Windows gives it a console when it is started by a double click.
/// A console that it shares with a terminal is kept.
#[cfg(feature = "window")]
fn leave_own_console() {
    #[cfg(windows)]
    // SAFETY: the list has room for the two ids that are asked for, and `FreeConsole` takes nothing.
    unsafe {
        use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
        if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}

#[cfg(not(feature = "window"))]
fn window(_: Arc<Game>, _: Vec<PathBuf>) -> Result<u8, CliError> {
    Err(CliError::NoWindow)
}
