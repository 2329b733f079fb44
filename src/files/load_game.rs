//! A game from what a person names: a game file, a built-in game, or a Stake Engine folder.

use std::path::Path;

use super::disk;
use super::error::FileError;
use super::folder::resolved;
use super::game::{built_in_games, game_named, read_game};
use super::records::Records;
use super::stake::StakeFolder;
use super::symbol_art::art_beside;
use crate::model::{Game, words};

pub fn load_game(path: &Path) -> Result<Game, FileError> {
    if path.is_dir() {
        let problem = "this folder is not one that Stake Engine's maths SDK writes, with `publish_files/index.json` and `configs`";
        return Ok(Game::clone(&*StakeFolder::of(path).ok_or_else(|| FileError::new(problem))?.game(None)?));
    }
    if !path.exists()
        && let Some(game) = path.to_str().and_then(game_named)
    {
        return Ok(Game::clone(&game));
    }
    if !path.exists() && path.extension().is_none() {
        let ids = words::list(built_in_games().iter().map(|game| &game.id));
        return Err(FileError::new(format!("no such file, and no such built-in game; those are {ids}")));
    }
    let game = read_game(&Records::new(disk::stream(path)?).take(2).collect::<Result<Vec<_>, _>>()?)?;
    let file = resolved(path);
    Ok(Game { art: art_beside(&file), file: Some(file), ..game })
}
