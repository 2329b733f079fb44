//! `reelcheck init`, `gate` and `report`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::error::CliError;
use super::front_end_choice::TargetChoice;
use super::output::{FINDINGS, TextOrJson, print};
use crate::check::Progress;
use crate::files::{FileError, disk, project_folder};
use crate::model::Game;
use crate::model::words::printable;
use crate::project::{Gate, Project, init_project};
use crate::report;

#[derive(Args)]
pub struct ProjectChoice {
    /// The project's folder [default: the project that you are in, or else the built-in one]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    target: TargetChoice,
    /// Keep the runs on --client or --url in recordings/.client, so that later runs of the gate count them too
    #[arg(long, requires = "target")]
    record: bool,
    /// Let a warning in the server's receipts or in a recording keep the gate open
    #[arg(long)]
    strict: bool,
}

impl ProjectChoice {
    fn assess(self) -> Result<Gate, CliError> {
        let folder = self.folder.or_else(|| project_folder(Path::new(".")));
        let project = match &folder {
            Some(folder) => Project::open(folder)?,
            None => Project::built_in(),
        };
        let project = Project { is_strict: self.strict, ..project };
        let gate = match self.target.adapted(folder.as_slice()) {
            #[cfg(feature = "browser")]
            Some(page) => {
                let mut runs = super::adapted::runs_for_gate(folder.as_deref(), None, page.clone())?;
                // A lone market holds for those runs too.
                for name in project.settings.markets.iter().filter(|_| project.game.market.is_none()) {
                    let file = folder.as_ref().map(|folder| folder.join(name)).filter(|file| file.is_file());
                    runs.extend(super::adapted::runs_for_gate(
                        folder.as_deref(),
                        file.or(Some(name.into())),
                        page.clone(),
                    )?);
                }
                Gate::assess_with_runs(Arc::new(project), runs)?
            }
            #[cfg(not(feature = "browser"))]
            Some(_) => return Err(CliError::NoBrowserSupport),
            None => Gate::assess(Arc::new(project), self.target.target().as_ref(), &Progress::default())?,
        };
        if self.record {
            gate.keep_runs().map_err(|error| error.named("the runs were not kept"))?;
        }
        Ok(gate)
    }
}

pub fn init(folder: &Path, game: &Game) -> Result<u8, CliError> {
    let name = folder.to_string_lossy();
    init_project(folder, game).map_err(|error| error.named(&*name))?;
    let name = printable(&name);
    print(&format!("Started a project in {name}. Open that folder in the window, or give it to `reelcheck gate`.\n"))?;
    Ok(0)
}

pub fn gate(choice: ProjectChoice, format: TextOrJson) -> Result<u8, CliError> {
    let gate = choice.assess()?;
    print(&match format {
        TextOrJson::Text => report::gate::text(&gate),
        TextOrJson::Json => report::json_text(&report::gate::json(&gate)) + "\n",
    })?;
    Ok(if gate.is_closed() { 0 } else { FINDINGS })
}

pub fn report(choice: ProjectChoice, out: &Path) -> Result<u8, CliError> {
    let (name, is_page) = (out.to_string_lossy(), |found: &std::ffi::OsStr| {
        found.eq_ignore_ascii_case("html") || found.eq_ignore_ascii_case("htm")
    });
    // A slip of the hand must not put a page in the place of a project's file.
    if !out.extension().is_some_and(is_page) {
        return Err(FileError::new("the report's name must end in .html").named(out).into());
    }
    let gate = choice.assess()?;
    #[cfg(feature = "window")]
    let page = crate::app::illustrated_page(&gate, &Progress::default());
    #[cfg(not(feature = "window"))]
    let page = report::page(&gate, None);
    disk::create(out, page.as_bytes()).map_err(|error| error.named(&*name))?;
    print(&format!("Wrote {}. {}.\n", printable(&name), gate.headline())).map(|()| 0)
}
