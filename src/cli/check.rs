//! `reelcheck check`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::error::CliError;
use super::game_choice::GameChoice;
use super::output::blame;
use super::progress_bar::with_bar;
use super::reporting::{ReportChoice, Reporter};
use crate::check::{PathChecker, PathResult, Progress};
use crate::clients::OutsideClient;
use crate::files::{FileError, disk, project_folder};
use crate::model::{Game, words};

pub fn check(
    (choice, game): (&GameChoice, &Arc<Game>),
    paths: &[PathBuf],
    client: Option<OutsideClient>,
    out: Option<&Path>,
    report: ReportChoice,
) -> Result<u8, CliError> {
    let (mut reporter, mut saved) = (Reporter::new(game, report), Ok(()));
    let games: RefCell<HashMap<_, _>> =
        RefCell::new(HashMap::from_iter(paths.first().map(|first| (project_folder(first), Ok(game.clone())))));
    for given in paths {
        let progress = Progress::default();

        // A folder may hold projects of its own.
        let game_for = |file: &Path| {
            let load = || {
                choice.load(&[file.to_owned()]).map_err(|error| FileError::new(format!("its project needs {error}")))
            };
            games.borrow_mut().entry(project_folder(file)).or_insert_with(load).clone()
        };
        let mut take = |checked: PathResult| match checked {
            PathResult::Part(path, verdict) => {
                reporter.part(&path.to_string_lossy(), verdict);
                // Standard input may never end, and the rest of it can no longer make this pass.
                if reporter.is_unheard() && path == Path::new(disk::STDIN) && !verdict.passed() {
                    progress.cancel();
                }
            }
            PathResult::PassedOver(file) => reporter.summary.pass_over(file),
            PathResult::File(path, verdict) => {
                if let (Some((folder, trace)), Ok(())) = (out.zip(verdict.recording.as_ref()), &saved) {
                    let inner = path.strip_prefix(given.parent().unwrap_or(given)).unwrap_or(&path);
                    let parts = inner.components().filter(|part| matches!(part, Component::Normal(_)));
                    let file = folder.join(parts.collect::<PathBuf>()).with_extension("run.jsonl");
                    saved = disk::create(&file, trace.as_bytes()).map_err(|error| blame(&file, error));
                }
                reporter.add(&path.to_string_lossy(), *verdict);
            }
        };
        let mut checker = PathChecker::new(&game_for, client.as_ref(), &progress);
        // How much of standard input is still to come cannot be told.
        if given == Path::new(disk::STDIN) {
            checker.check(given, take);
        } else {
            let name = words::brief(&given.file_name().unwrap_or(given.as_os_str()).to_string_lossy());
            with_bar(
                || progress.fraction(),
                || name.clone(),
                |bar| checker.check(given, |checked| bar.suspend(|| take(checked))),
            );
        }
    }
    reporter.finish().and_then(|status| saved.map(|()| status))
}
