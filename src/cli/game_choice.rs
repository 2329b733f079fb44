//! The options that name a game and a mapping.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::error::CliError;
use super::output::{blame, print};
#[cfg(any(feature = "browser", feature = "serve"))]
use crate::explore::playable_rounds;
use crate::files::adapter::load_adapter;
use crate::files::mapping::with_mapping;
use crate::files::{
    Json, PROJECT_FILE, built_in_game, built_in_game_text, game_file_for, load_game, load_market, mapping_file_for,
    with_project_markets,
};
#[cfg(any(feature = "browser", feature = "serve"))]
use crate::mock_server::{PlayableRound, ServedProtocol};
use crate::model::{Adapter, Game, words};

#[derive(Args, Default)]
pub struct GameChoice {
    /// A game file, a Stake Engine folder, or a built-in game's id [default: that of the files' project, or classic-fruits-3x3]
    #[arg(long = "game", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// A mapping file, for receipts in a format of your own [default: that of the files' project]
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// gb, de, ca-on, se, stake, or a profile's file [default: that of the files' project, if it has one]
    #[arg(long, value_name = "NAME_OR_FILE")]
    pub market: Option<PathBuf>,
}

impl GameChoice {
    pub fn load(&self, paths: &[PathBuf]) -> Result<Arc<Game>, CliError> {
        let game = self.under_market(&self.game(paths)?, paths)?;
        let mut of_projects: Vec<Option<PathBuf>> = paths.iter().map(|path| mapping_file_for(path)).collect();
        of_projects.dedup();
        if of_projects.len() > 1 && self.mapping.is_none() {
            return Err(CliError::MixedMappings);
        }
        match self.mapping.clone().or(of_projects.pop().flatten()) {
            Some(path) => with_mapping(&game, &path).map_err(|error| blame(&path, error)),
            None => Ok(game),
        }
    }

    fn under_market(&self, game: &Arc<Game>, paths: &[PathBuf]) -> Result<Arc<Game>, CliError> {
        Ok(match (&self.market, paths.first()) {
            (Some(market), _) => game.with_market(Some(load_market(Path::new(""), market)?)),
            (None, Some(path)) => with_project_markets(game, path)?,
            (None, None) => game.clone(),
        })
    }

    /// An adapter's own mapping is used unless another was given.
    pub fn load_with_adapter(&self, adapter: &Path, paths: &[PathBuf]) -> Result<(Arc<Game>, Arc<Adapter>), CliError> {
        let (loaded, game) = (load_adapter(adapter).map_err(|error| blame(adapter, error))?, self.load(paths)?);
        Ok((if self.mapping.is_some() { game } else { loaded.mapped_game(&game)? }, loaded.adapter))
    }

    /// With no path, a Stake Engine folder that is the game has the rounds.
    #[cfg(any(feature = "browser", feature = "serve"))]
    pub fn rounds_for_adapter(
        &self,
        adapter: &Path,
        paths: &[PathBuf],
    ) -> Result<(ServedProtocol, Vec<PlayableRound>), CliError> {
        let (game, adapter) = self.load_with_adapter(adapter, paths)?;
        let game_file =
            self.file.clone().or_else(|| game_file_for(paths.first().map_or(Path::new("."), PathBuf::as_path)));
        let folder = game_file.filter(|file| file.is_dir());
        let is_project = |path: &PathBuf| path.join(PROJECT_FILE).is_file();
        Ok(match folder {
            Some(folder) if paths.iter().all(is_project) => playable_rounds(&game, &adapter, &[folder])?,
            _ => playable_rounds(&game, &adapter, paths)?,
        })
    }

    /// The game that was given, or else the one that the projects of these paths name, or else the built-in one.
    pub fn game(&self, paths: &[PathBuf]) -> Result<Arc<Game>, CliError> {
        if let Some(file) = &self.file {
            return game_at(file);
        }
        let mut files: Vec<Option<PathBuf>> = paths.iter().map(|path| game_file_for(path)).collect();
        files.dedup();
        let games = files.iter().map(|file| file.as_deref().map_or_else(|| Ok(built_in_game()), game_at));
        let mut games: Vec<Arc<Game>> = games.collect::<Result<_, _>>()?;
        games.dedup();
        match games.pop() {
            Some(_) if !games.is_empty() => Err(CliError::MixedGames),
            game => Ok(game.unwrap_or_else(built_in_game)),
        }
    }
}

pub fn game_at(path: &Path) -> Result<Arc<Game>, CliError> {
    load_game(path).map(Arc::new).map_err(|error| blame(path, error))
}

/// `reelcheck game`.
pub fn print_game(source: &Path) -> Result<u8, CliError> {
    let game = game_at(source)?;
    let worked_out = Json::parse(&game.written).map(|json| json.spread("") + "\n").unwrap_or_default();
    print(&words::printable_json(built_in_game_text(&game).unwrap_or(&worked_out).to_owned())).map(|()| 0)
}
