//! Lays out a new project.

use std::path::{Path, PathBuf};

use super::folder::REGISTRY;
use crate::files::{BUILT_IN_GAME, BUILT_IN_REGISTRY, FileError, PROJECT_FILE, built_in_fixtures, disk};
use crate::model::Mechanic;

const PROJECT: &str = r#"{
  "kind": "project",
  "version": 1,
  "game": "game.json",
  "references": "references.json",
  "backend": ["backend"],
  "waivers": []
}
"#;
const BACKEND: &str = "Put receipts from the real server here, as .json or .jsonl files.\n";
const RECORDINGS: &str = "Put traces recorded from the real front end here, as .jsonl files.\n";

/// Writes nothing if any of its files is there already. The project file comes last, and marks the rest as whole.
pub fn init_project(folder: &Path) -> Result<(), FileError> {
    let scenarios = built_in_fixtures(Mechanic::Rounds).into_iter().filter(|(path, _)| !path.starts_with("bugs"));
    let rest = [
        ("game.json", BUILT_IN_GAME),
        (REGISTRY, BUILT_IN_REGISTRY),
        ("backend/README.txt", BACKEND),
        ("recordings/README.txt", RECORDINGS),
        (PROJECT_FILE, PROJECT),
    ];
    let scenarios = scenarios.map(|(path, text)| (Path::new("fixtures").join(path), text));
    let files: Vec<(PathBuf, &str)> = scenarios.chain(rest.map(|(path, text)| (path.into(), text))).collect();
    if let Some((path, _)) = files.iter().rfind(|(path, _)| folder.join(path).symlink_metadata().is_ok()) {
        let problem = format!("it already has {}, so nothing was written; choose a new folder", path.display());
        return Err(FileError::new(problem));
    }
    files.iter().try_for_each(|(path, text)| disk::create(&folder.join(path), text.as_bytes()))
}
