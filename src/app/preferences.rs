//! What the window remembers between runs, beside the layout, theme and zoom that egui keeps.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// The key carries the version, so that no release misreads another's.
const KEY: &str = "preferences-v1";
const MOST_RECENT: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
pub enum Tab {
    #[default]
    Receipt,
    #[strum(serialize = "JSON")]
    Json,
    Script,
    Bugs,
    Events,
    Rounds,
    Compare,
    Strings,
    Notes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// Where a new file is offered to be saved.
    pub folder: Option<PathBuf>,
    pub tab: Tab,
    /// The client's command, as last typed in the Explore view.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub command: String,
    /// What was last typed in the Game view.
    #[serde(skip_serializing_if = "GameFields::is_empty")]
    pub game: GameFields,
    /// The folder of the project that was last open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<PathBuf>,
    /// Who signs notes and approvals.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Where tickets go, if not in the home folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tickets: Option<PathBuf>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tickets_have_gif: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<LastSession>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
pub enum View {
    #[default]
    Start,
    Game,
    Scenarios,
    Results,
    Explore,
    References,
    Gate,
    Maths,
}

/// What was open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LastSession {
    pub view: View,
    /// The one in the Results view is last.
    pub folders: Vec<PathBuf>,
    pub file: Option<PathBuf>,
    /// The title of the built-in scenario that was on show.
    pub scenario: Option<String>,
    pub reference: Option<String>,
    pub games: Vec<GameChosen>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameChosen {
    /// With none, it is for the files that are in no project.
    pub folder: Option<PathBuf>,
    /// Its file, or a built-in game's id.
    pub game: PathBuf,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GameFields {
    pub address: String,
    pub rounds: String,
    pub protocol: ProtocolChoice,
    pub adapter: String,
    /// What places a bet, for an adapter that is drafted.
    pub spin: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ProtocolChoice {
    #[default]
    Stake,
    File,
    Drafted,
}

impl GameFields {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Preferences {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| serde_json::from_str(&storage.get_string(KEY)?).ok()).unwrap_or_default()
    }

    pub fn save(&self, storage: &mut dyn eframe::Storage) {
        if let Ok(text) = serde_json::to_string(self) {
            storage.set_string(KEY, text);
        }
    }

    pub fn ticket_folder(&self) -> PathBuf {
        self.tickets.clone().unwrap_or_else(|| std::env::home_dir().unwrap_or_default().join("reelcheck-tickets"))
    }

    pub fn visited(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MOST_RECENT);
        self.folder = if path.is_dir() { Some(path) } else { path.parent() }.map(Path::to_owned);
    }
}
