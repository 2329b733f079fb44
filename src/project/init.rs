//! Lays out a new project.

use std::path::{Path, PathBuf};

use super::folder::REGISTRY;
use crate::files::splice::{self, Change};
use crate::files::{
    BUILT_IN_REGISTRY, FileError, Json, PROJECT_FILE, built_in_fixtures, built_in_game, built_in_game_text, disk,
    first_records, read_game,
};
use crate::model::{Game, Mechanic};

const PROJECT: &str = r#"{
  "kind": "project",
  "version": 1,
  "game": "game.json",
  "references": "references.json",
  "backend": ["backend"],
  "waivers": []
}
"#;
const STEPS_REGISTRY: &str = include_str!("../../fixtures/games/steps.references.json");
const STARTER_GAME: &str = include_str!("starter_game.json");
const BACKEND: &str = "Put receipts from the real server here, as .json or .jsonl files.\n";
const RECORDINGS: &str = "Put traces recorded from the real client here, as .jsonl files.\n";

/// Writes nothing if any of its files is there already. The project file comes last, and marks the rest as whole.
pub fn init_project(folder: &Path, game: &Game) -> Result<(), FileError> {
    let is_usual = game.hash == built_in_game().hash;
    let names_game = |text: &str| {
        Json::parse(text).is_ok_and(|json| json.get("game").is_some_and(|id| id.string().is_ok_and(|id| id == game.id)))
    };
    let mut scenarios = built_in_fixtures(if is_usual { Mechanic::Rounds } else { Mechanic::Steps });
    if game.pick_bonus.is_some() {
        scenarios.extend(built_in_fixtures(Mechanic::Bonus));
    }
    scenarios.retain(|(path, text)| {
        !path.starts_with("bugs") && !path.starts_with("server-bugs") && (is_usual || names_game(text))
    });
    let written = Json::parse(&game.written).map(|json| json.spread("") + "\n").unwrap_or_default();
    let registry = match game.step_rules {
        Some(_) if game.lines.is_empty() => STEPS_REGISTRY.to_owned(),
        // A win on a line is shown in a phase of its own.
        Some(_) => STEPS_REGISTRY.replace(r#""phase": "win""#, r#""phase": "line""#),
        None => BUILT_IN_REGISTRY.to_owned(),
    };
    let rest = [
        ("game.json", built_in_game_text(game).unwrap_or(&written)),
        (REGISTRY, &registry),
        ("backend/README.txt", BACKEND),
        ("recordings/README.txt", RECORDINGS),
        (PROJECT_FILE, PROJECT),
    ];
    let scenarios = scenarios.into_iter().map(|(path, text)| (Path::new("fixtures").join(path), text));
    let files: Vec<(PathBuf, &str)> = scenarios.chain(rest.map(|(path, text)| (path.into(), text))).collect();
    if let Some((path, _)) = files.iter().rfind(|(path, _)| folder.join(path).symlink_metadata().is_ok()) {
        let problem = format!("it already has {}, so nothing was written; choose a new folder", path.display());
        return Err(FileError::new(problem));
    }
    files.iter().try_for_each(|(path, text)| disk::create(&folder.join(path), text.as_bytes()))
}

/// Starts a project on a small game of five reels and three rows, which is named after the folder. Gives its game file.
pub fn init_own_game(folder: &Path) -> Result<PathBuf, FileError> {
    let id = splice::text_of(&folder.file_name().unwrap_or_default().to_string_lossy());
    let text = splice::apply(STARTER_GAME, "/id", &Change::Set(id)).unwrap_or_default();
    init_project(folder, &read_game(&first_records(&text)?)?)?;
    let file = folder.join("game.json");
    disk::create(&file, text.as_bytes())?;
    std::fs::create_dir_all(folder.join("fixtures"))?;
    Ok(file)
}
