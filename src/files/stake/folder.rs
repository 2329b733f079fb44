//! The folder that Stake Engine's maths SDK writes, and the game that it stands for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::SystemTime;

use super::book_outline::BookOutline;
use super::config::{FrontEndConfig, ModeEntry, read_index};
use super::inferred_game::{ModeSample, infer_game};
use crate::files::disk;
use crate::files::error::FileError;
use crate::files::folder::resolved;
use crate::files::game::is_built_in;
use crate::files::records::Records;
use crate::model::{BookStyle, Game, Name, WireFormat};

const PUBLISHED: &str = "publish_files";
/// The game is worked out from the first books of each mode: so many, or so many bytes of them.
const SAMPLE_BOOKS: usize = 1_000;
const SAMPLE_BYTES: usize = 4 << 20;

pub struct StakeFolder {
    /// It has `publish_files` and `configs` in it.
    root: PathBuf,
}

/// The size of each file that a game was worked out from, and when it was changed.
type FileStamps = Vec<Option<(u64, SystemTime)>>;

type KnownGames = HashMap<PathBuf, (FileStamps, Arc<Game>)>;

impl StakeFolder {
    /// The SDK calls it `library`, in the folder of its game. Either will do.
    pub fn of(folder: &Path) -> Option<Self> {
        let roots = [folder.to_owned(), folder.join("library")];
        roots.into_iter().map(|root| Self { root }).find(|found| found.index_path().is_file())
    }

    /// The one that a file is in.
    pub fn around(file: &Path) -> Option<Self> {
        let file = if file.components().count() > 2 { file.to_owned() } else { resolved(file) };
        let roots = file.ancestors().skip(1).take(2).map(|root| Self { root: root.to_owned() });
        roots.into_iter().find(|found| found.index_path().is_file())
    }

    pub fn index_path(&self) -> PathBuf {
        self.published("index.json")
    }

    /// A file that the index names. It is beside the index, wherever the name leads.
    pub fn published(&self, name: &str) -> PathBuf {
        self.root.join(PUBLISHED).join(Path::new(name).file_name().unwrap_or_default())
    }

    #[cfg(feature = "window")]
    pub fn books(&self) -> Vec<PathBuf> {
        let modes = self.modes().unwrap_or_default();
        modes.iter().map(|mode| self.published(&mode.events)).filter(|books| books.is_file()).collect()
    }

    pub fn modes(&self) -> Result<Vec<ModeEntry>, FileError> {
        let path = self.index_path();
        disk::read(&path).and_then(|(text, _)| read_index(&text)).map_err(|error| FileError::new(error.named(&path)))
    }

    fn config_path(&self) -> Result<PathBuf, FileError> {
        let is_config = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (name.starts_with("config_fe") || name.starts_with("fe_config")) && name.ends_with(".json")
        };
        let entries = std::fs::read_dir(self.root.join("configs")).into_iter().flatten().flatten();
        let mut found: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_config).collect();
        match (found.pop(), found.is_empty()) {
            (Some(path), true) => Ok(path),
            (Some(_), false) => Err(FileError::new(
                "its Stake Engine folder has several `configs/config_fe_*.json`; keep the one of this game",
            )),
            (None, _) => Err(FileError::new(
                "its Stake Engine folder has no `configs/config_fe_*.json`, which has the pays; copy it there, or give a game file with `--game`",
            )),
        }
    }

    /// Each mode of the front end's config, and what it costs there.
    pub fn costs_in_config(&self) -> Result<Vec<(Name, f64)>, FileError> {
        Ok(self.config()?.bet_modes.into_iter().map(|(name, mode)| (name, mode.cost)).collect())
    }

    fn config(&self) -> Result<FrontEndConfig, FileError> {
        let path = self.config_path()?;
        disk::read(&path)
            .and_then(|(text, _)| FrontEndConfig::read(&text))
            .map_err(|error| FileError::new(error.named(&path)))
    }

    /// The mode whose books a file holds. The SDK keeps copies of them under the same name, packed or not.
    fn mode_of(&self, file: &Path) -> Option<Name> {
        let stem = |path: &Path| {
            path.file_name().map(|name| name.to_string_lossy().split('.').next().unwrap_or_default().to_owned())
        };
        self.modes().ok()?.into_iter().find(|mode| stem(Path::new(&mode.events)) == stem(file)).map(|mode| mode.name)
    }

    /// The game, for the books of one mode. It is worked out again only when a file has changed.
    pub fn game(&self, mode: Option<Name>) -> Result<Arc<Game>, FileError> {
        static KNOWN: LazyLock<Mutex<KnownGames>> = LazyLock::new(Mutex::default);
        let modes = self.modes()?;
        let files = [self.index_path(), self.config_path()?]
            .into_iter()
            .chain(modes.iter().map(|mode| self.published(&mode.events)));
        let stamps: FileStamps = files
            .map(|path| path.metadata().ok().and_then(|about| Some((about.len(), about.modified().ok()?))))
            .collect();
        let (key, mut known) = (resolved(&self.root), KNOWN.lock().unwrap_or_else(PoisonError::into_inner));
        let game = match known.get(&key) {
            Some((then, game)) if *then == stamps => game.clone(),
            _ => {
                let samples: Vec<ModeSample> = modes.into_iter().map(|mode| self.sample(mode)).collect();
                let game = Arc::new(infer_game(&self.config()?, &samples)?);
                known.insert(key, (stamps, game.clone()));
                game
            }
        };
        Ok(in_mode(&game, &game, mode))
    }

    /// Books that cannot be read are told of when they are checked.
    fn sample(&self, mode: ModeEntry) -> ModeSample {
        let (mut sample, mut bytes) = (ModeSample { mode, books: Vec::new(), outlines: Vec::new() }, 0);
        for record in disk::stream(&self.published(&sample.mode.events))
            .into_iter()
            .flat_map(Records::new)
            .flatten()
            .take(SAMPLE_BOOKS)
        {
            bytes += record.text.len();
            if let Ok(book) = record.parse() {
                sample.outlines.push(BookOutline::of(&book));
                sample.books.push(record);
            }
            if bytes > SAMPLE_BYTES {
                break;
            }
        }
        sample
    }
}

/// `game`, for one mode's books in the style of `styled`.
fn in_mode(game: &Game, styled: &Game, mode: Option<Name>) -> Arc<Game> {
    let style = if let Some(WireFormat::SteppedBooks(style)) = styled.wire.as_deref() {
        style.clone()
    } else {
        BookStyle::default()
    };
    game.with_wire_format(Some(Arc::new(WireFormat::SteppedBooks(BookStyle { mode, ..style }))))
}

/// The game to judge a file by. A mode's books in a Stake Engine folder need none to be chosen.
pub fn game_for_books(chosen: &Arc<Game>, file: &Path) -> Result<Arc<Game>, FileError> {
    let Some(folder) = StakeFolder::around(file).filter(|_| chosen.mapping().is_none()) else {
        return Ok(chosen.clone());
    };
    // Books that the index does not name are of no known mode, and still of this game.
    let mode = folder.mode_of(file);
    if mode.is_none() && !file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("books")) {
        Ok(chosen.clone())
    } else if is_built_in(chosen) {
        folder.game(mode)
    } else if chosen.step_rules.is_some() {
        Ok(in_mode(chosen, &folder.game(None).unwrap_or_else(|_| chosen.clone()), mode))
    } else {
        Ok(chosen.clone())
    }
}
