//! The command line.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::files::built_in_game;
use crate::model::{Game, Rule, words};
use crate::report::{JsonReport, Report, Summary, TextReport, rules};
use crate::workspace::{self, Checked};

const FINDINGS: u8 = 1;
const UNUSABLE: u8 = 2;

/// Checks how a slot game presents a round: the server's receipt, and what the front end showed.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "reelcheck", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Fixtures, receipts, traces or folders to open in the window
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    game: GameChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Check fixtures, receipts, traces and folders of them, with no display
    #[command(
        after_help = "Exit status: 0 passed (warnings allowed), 1 findings, 2 a file or argument could not be used."
    )]
    Check {
        /// Files, told apart by their content, or folders
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        game: GameChoice,
        /// How to write the report
        #[arg(long, value_enum, default_value_t = Format::Text)]
        format: Format,
    },
    /// List the rules, or explain one
    Rules {
        /// A rule such as spin/stuck, or a family such as spin
        name: Option<String>,
    },
}

#[derive(Args)]
struct GameChoice {
    /// A game file to use in place of the built-in classic-fruits-3x3
    #[arg(long = "game", value_name = "FILE")]
    file: Option<PathBuf>,
}

impl GameChoice {
    fn load(&self) -> Result<Arc<Game>, String> {
        let load = |path: &Path| {
            workspace::load_game(path).map(Arc::new).map_err(|error| error.naming(&path.to_string_lossy()))
        };
        self.file.as_deref().map_or_else(|| Ok(built_in_game()), load)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let status = match cli.command {
        Some(Command::Check { paths, game, format }) => game.load().and_then(|game| check(&game, &paths, format)),
        Some(Command::Rules { name }) => explain(name.as_deref()),
        None => cli.game.load().and_then(|game| window(game, cli.paths)),
    };
    ExitCode::from(status.unwrap_or_else(|message| {
        complain(&message);
        UNUSABLE
    }))
}

fn complain(message: &str) {
    // With standard error gone there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "error: {}", words::printable(message));
}

/// A reader that has seen enough, such as `head`, is not a fault.
fn written(result: io::Result<()>) -> Result<(), String> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

fn check(game: &Arc<Game>, paths: &[PathBuf], format: Format) -> Result<u8, String> {
    let mut report: Box<dyn Report> = match format {
        Format::Text => Box::new(TextReport { out: BufWriter::new(anstream::stdout().lock()), game: game.clone() }),
        Format::Json => Box::new(JsonReport::new(BufWriter::new(io::stdout().lock()))),
    };
    let (mut summary, mut output) = (Summary::default(), Ok(()));
    for path in paths {
        workspace::check_path(game, path, |checked| match checked {
            Checked::PassedOver => summary.passed_over += 1,
            Checked::File(path, verdict) => {
                let path = path.to_string_lossy();
                summary.add(&verdict);
                verdict.error.iter().for_each(|error| complain(&error.naming(&path)));
                if output.is_ok() {
                    output = report.file(&path, &verdict);
                }
            }
        });
    }
    written(output.and_then(|()| report.finish(&summary)))?;
    Ok(match summary {
        Summary { unusable: 1.., .. } => UNUSABLE,
        Summary { failed: 1.., .. } => FINDINGS,
        _ => 0,
    })
}

fn explain(name: Option<&str>) -> Result<u8, String> {
    let game = built_in_game();
    let is_asked_for = |rule: &Rule| name.is_none_or(|name| name.trim_end_matches(['/', '*']) == rule.family());
    let family: Vec<Rule> = Rule::ALL.iter().copied().filter(is_asked_for).collect();
    let text = match name {
        Some(name) if family.is_empty() => rules::page(&game, Rule::named(name)?),
        _ => rules::list(&game, &family),
    };
    written(io::stdout().write_all(text.as_bytes())).map(|()| 0)
}

#[cfg(feature = "window")]
fn window(game: Arc<Game>, paths: Vec<PathBuf>) -> Result<u8, String> {
    let advice = "With no display, use `reelcheck check PATH...`";
    crate::app::open_window(game, paths)
        .map(|()| 0)
        .map_err(|error| format!("cannot open the window ({error}). {advice}"))
}

#[cfg(not(feature = "window"))]
fn window(_: Arc<Game>, _: Vec<PathBuf>) -> Result<u8, String> {
    Err("this build has no window. Use `reelcheck check PATH...`".to_owned())
}
