//! The game, and the mapping, that each file is judged by. Both belong to the file's project, unless the user chooses.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::preferences::GameChosen;
use crate::files::mapping::{MappingError, check_names, with_mapping};
use crate::files::{
    NamedError, built_in_game, game_file_for, is_built_in, load_game, mapping_file_for, project_folder,
    with_project_markets,
};
use crate::model::{Game, Mapping, Market, WireFormat};

#[derive(Clone)]
pub struct Games {
    games: Chosen<Arc<Game>>,
    mappings: Chosen<Arc<WireFormat>>,
    /// The command line's, which holds for every file.
    market: Option<Arc<Market>>,
    /// That of what was opened last. It serves whatever has no file, such as generated rounds.
    pub latest: Arc<Game>,
    /// Each game file that has been in use, as it is now.
    own: BTreeMap<PathBuf, Arc<Game>>,
}

/// What the user has put in the place of a project's own game or mapping.
#[derive(Clone)]
struct Chosen<T> {
    /// On the command line. It holds wherever nothing else is chosen.
    given: Option<T>,
    /// For files that are in no project.
    loose: Option<T>,
    /// For all that is under a folder, apart from projects inside it.
    by_folder: BTreeMap<PathBuf, T>,
}

impl<T: Clone> Chosen<T> {
    fn new(given: Option<T>) -> Self {
        Self { given, loose: None, by_folder: BTreeMap::new() }
    }

    fn choose(&mut self, folder: Option<PathBuf>, value: T) {
        match folder {
            Some(folder) => {
                self.by_folder
                    .retain(|inner, _| !inner.starts_with(&folder) || project_folder(inner) != project_folder(&folder));
                self.by_folder.insert(folder, value);
            }
            None => {
                self.by_folder.retain(|folder, _| project_folder(folder).is_some());
                self.loose = Some(value);
            }
        }
    }

    fn for_path(&self, path: &Path, project: Option<&Path>) -> Option<T> {
        let mut folders =
            path.ancestors().take_while(|folder| project.is_none_or(|project| folder.starts_with(project)));
        let loose = self.loose.as_ref().filter(|_| project.is_none());
        folders.find_map(|folder| self.by_folder.get(folder)).or(loose).or(self.given.as_ref()).cloned()
    }
}

impl Games {
    /// `game` is the command line's.
    pub fn new(game: Arc<Game>) -> Self {
        let given = (game.hash != built_in_game().hash).then(|| game.clone());
        let (mappings, market) = (Chosen::new(game.wire.clone()), game.market.clone());
        let mut games =
            Self { games: Chosen::new(given), mappings, market, latest: game.clone(), own: BTreeMap::new() };
        games.set_latest(game);
        games
    }

    pub fn is_chosen(&self) -> bool {
        self.games.given.is_some()
            || self.games.loose.is_some()
            || !is_built_in(&self.latest)
            || self.latest.wire.is_some()
    }

    pub fn own(&self) -> impl Iterator<Item = &Arc<Game>> {
        self.own.values()
    }

    pub fn set_latest(&mut self, game: Arc<Game>) {
        self.own.extend(game.file.clone().map(|file| (file, game.clone())));
        self.latest = game;
    }

    /// It holds for its own project, and for the files that are in none.
    pub fn open_game(&mut self, file: &Path, game: Game) {
        let game = Arc::new(game);
        self.choose(None, game.clone());
        self.choose(project_folder(file), game);
    }

    pub fn choose(&mut self, folder: Option<PathBuf>, game: Arc<Game>) {
        self.set_latest(game.with_wire_format(self.latest.wire.clone()));
        self.games.choose(folder, game);
    }

    /// A folder is about to become a project, or to get a file, and is to keep the game and the mapping that are in use.
    pub fn keep_for(&mut self, folder: &Path, game: &Arc<Game>) {
        if project_folder(folder).is_some() {
            return;
        }
        if !is_built_in(game) {
            self.games.by_folder.insert(folder.to_owned(), game.clone());
        }
        if let Some(format) = game.wire.clone().filter(|_| game.mapping().is_some()) {
            self.mappings.by_folder.insert(folder.to_owned(), format);
        }
    }

    /// For the next time that the window opens.
    pub fn choices(&self) -> Vec<GameChosen> {
        let loose = self.games.loose.iter().map(|game| (None, game));
        let all = loose.chain(self.games.by_folder.iter().map(|(folder, game)| (Some(folder.clone()), game)));
        all.map(|(folder, game)| GameChosen {
            folder,
            game: game.file.clone().unwrap_or_else(|| game.id.as_str().into()),
        })
        .collect()
    }

    /// Reads a game file again if it is in use, and says whether it is.
    pub fn reload(&mut self, file: &Path) -> Result<bool, NamedError> {
        let Some(own) = self.own.get_mut(file) else { return Ok(false) };
        *own = load_game(file).map_err(|error| error.named(file))?.into();
        let mut games = self.games.clone();
        for game in games.given.iter_mut().chain(&mut games.loose).chain(games.by_folder.values_mut()) {
            *game = self.renewed(game);
        }
        (self.games, self.latest) = (games, self.renewed(&self.latest));
        Ok(true)
    }

    /// A game as its file now has it.
    pub fn renewed(&self, game: &Arc<Game>) -> Arc<Game> {
        match game.file.as_ref().and_then(|file| self.own.get(file)) {
            Some(own) => own.with_wire_format(game.wire.clone()).with_markets_of(game),
            None => game.clone(),
        }
    }

    /// `file` is the mapping's own, or the response that it was made for.
    pub fn open_mapping(&mut self, file: Option<&Path>, mapping: Box<Mapping>) -> Result<(), MappingError> {
        check_names(&file.map_or_else(|| self.latest.clone(), |file| self.for_file(file)), &mapping)?;
        let format = Arc::new(WireFormat::Mapped(mapping));
        self.latest = self.latest.with_wire_format(Some(format.clone()));
        self.mappings.choose(None, format.clone());
        self.mappings.choose(file.and_then(project_folder), format);
        Ok(())
    }

    pub fn try_for(&self, path: &Path) -> Result<Arc<Game>, NamedError> {
        let project = project_folder(path);
        let game = match (self.games.for_path(path, project.as_deref()), game_file_for(path)) {
            (Some(game), _) => game,
            (None, Some(file)) => Arc::new(load_game(&file).map_err(|error| error.named(&file))?),
            (None, None) => built_in_game(),
        };
        let game = match &self.market {
            Some(market) => game.with_market(Some(market.clone())),
            None => with_project_markets(&game, path)?,
        };
        match (self.mappings.for_path(path, project.as_deref()), mapping_file_for(path)) {
            (None, Some(file)) => with_mapping(&game, &file).map_err(|error| error.named(&file)),
            (format, _) => Ok(game.with_wire_format(format)),
        }
    }

    /// A project whose game cannot be read was told of as it opened.
    pub fn for_file(&self, path: &Path) -> Arc<Game> {
        self.try_for(path).unwrap_or_else(|_| self.latest.clone())
    }

    /// For many files: each folder is looked up once.
    pub fn by_folder(&self) -> impl Fn(&Path) -> Arc<Game> {
        let known = RefCell::new(HashMap::new());
        move |file| {
            known.borrow_mut().entry(file.parent().map(Path::to_owned)).or_insert_with(|| self.for_file(file)).clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{EMPTY_PROJECT, PROJECT_FILE, bonus_game};

    #[test]
    fn an_opened_game_holds_for_its_own_project_and_for_the_files_that_are_in_none() {
        let [one, other, unnamed, loose] = [(); 4].map(|()| tempfile::tempdir().unwrap());
        for project in [&one, &other] {
            crate::project::init_project(project.path(), &built_in_game()).unwrap();
        }
        std::fs::write(unnamed.path().join(PROJECT_FILE), EMPTY_PROJECT).unwrap();
        for (place, due) in [(&one, [true, false, false, true]), (&loose, [false, false, false, true])] {
            let mut games = Games::new(built_in_game());
            games.open_game(&place.path().join("game.json"), Game::clone(&bonus_game()));
            let has_it = |folder: &tempfile::TempDir| {
                games.try_for(&folder.path().join("round.json")).unwrap().id == bonus_game().id
            };
            assert_eq!([&one, &other, &unnamed, &loose].map(has_it), due);
        }
    }
}
