//! Unsaved work, kept on disk so that a crash does not take it.
//!
//! Each window has a folder, and holds a lock on a file in it. The system frees the lock however the
//! process ends, so a folder whose lock can be taken belongs to a window that is gone.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::files::disk::{self, Encoding};
use crate::model::Name;

const VERSION: u32 = 1;
const LOCK: &str = "lock";
const DRAFTS: &str = "drafts.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub name: String,
    pub path: Option<PathBuf>,
    pub encoding: Encoding,
    /// The text that the edits started from.
    pub base: Option<Arc<str>>,
    pub text: Arc<str>,
    /// Where `text` does not parse, the last text that did.
    pub last_readable: Option<Arc<str>>,
    /// For a file of a built-in deck, the ids of the deck and of the locale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deck: Option<(Name, Option<Name>)>,
    /// Whether `text` is what has been typed into the window's forms, and no document.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_of_forms: bool,
    /// The file of its game, where that does not follow from its own path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<PathBuf>,
}

impl Draft {
    pub fn of_forms(text: Arc<str>) -> Self {
        let (name, path, encoding, base, last_readable, deck, game) = Default::default();
        Self { name, path, encoding, base, text, last_readable, deck, is_of_forms: true, game }
    }
}

#[derive(Serialize, Deserialize)]
struct DraftFile {
    version: u32,
    drafts: Vec<Draft>,
}

pub struct DraftStore {
    folder: PathBuf,
    _lock: File,
}

fn lock(folder: &Path) -> io::Result<DraftStore> {
    let file = File::options().create(true).append(true).open(folder.join(LOCK))?;
    file.try_lock()?;
    Ok(DraftStore { folder: folder.to_owned(), _lock: file })
}

impl DraftStore {
    /// A store for this window, which takes over the drafts of every window that is gone.
    pub fn open(home: &Path) -> io::Result<(Self, Vec<Draft>)> {
        fs::create_dir_all(home)?;
        let mut folders: Vec<PathBuf> = fs::read_dir(home)?.flatten().map(|entry| entry.path()).collect();
        folders.sort();
        // What this release cannot read stays where it is, for one that can.
        let unlocked = folders.iter().filter_map(|folder| lock(folder).ok());
        let left: Vec<_> = unlocked.filter_map(|store| Some((store.read()?, store))).collect();

        let own = home.join(format!("{}-{}", jiff::Timestamp::now().as_nanosecond(), std::process::id()));
        fs::create_dir(&own)?;
        let (store, drafts) = (lock(&own)?, left.iter().flat_map(|(drafts, _)| drafts.clone()).collect::<Vec<_>>());
        store.write(drafts.clone())?;
        for (_, gone) in left {
            gone.remove();
        }
        Ok((store, drafts))
    }

    fn read(&self) -> Option<Vec<Draft>> {
        match fs::read(self.folder.join(DRAFTS)) {
            Ok(bytes) => serde_json::from_slice::<DraftFile>(&bytes)
                .ok()
                .filter(|file| file.version == VERSION)
                .map(|file| file.drafts),
            Err(error) => (error.kind() == io::ErrorKind::NotFound).then(Vec::new),
        }
    }

    pub fn write(&self, mut drafts: Vec<Draft>) -> io::Result<()> {
        // JSON cannot hold a path that is not Unicode. The text matters more.
        for draft in drafts.iter_mut() {
            draft.path.take_if(|path| path.to_str().is_none());
            draft.game.take_if(|path| path.to_str().is_none());
        }
        disk::save(&self.folder.join(DRAFTS), &serde_json::to_vec(&DraftFile { version: VERSION, drafts })?)
    }

    pub fn remove(self) {
        let folder = self.folder.clone();
        drop(self);
        // A folder that stays is found again, and tried again, by the next window.
        let _ = fs::remove_dir_all(folder);
    }
}
