//! A project as read from its folder: its game, and its references with their reviews.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reference_status::ReferenceStatus;
use crate::decks::{Deck, DeckLocation, Picture, game_of, is_named_like_a_deck, picture};
use crate::files::mapping::with_mapping;
use crate::files::{
    self, ClipFile, FileError, NamedError, PROJECT_FILE, Settings, disk, files_in, first_records, load_game,
    project_folder, settings_at,
};
use crate::model::{Attachment, Game, Name, Reference, Review, page_name};

pub const REGISTRY: &str = "references.json";
/// These two are beside the registry.
pub const REVIEWS: &str = "reviews";
pub const CLIPS: &str = "clips";

pub struct Project {
    /// `None` for the one that is built in, which cannot be changed.
    pub folder: Option<PathBuf>,
    pub game: Arc<Game>,
    pub settings: Settings,
    /// Whether warnings keep its gate open.
    pub is_strict: bool,
    pub references: Vec<ReferenceStatus>,
    /// The help decks of its game.
    pub decks: Vec<(PathBuf, Deck)>,
    /// The reviews that are of no reference, by what they are of.
    pub page_notes: BTreeMap<Name, Vec<Review>>,
    /// Review files that cannot be read. Any of them might be one that takes an approval back.
    pub unreadable: Vec<NamedError>,
}

impl Project {
    pub fn built_in() -> Self {
        let references = files::built_in_references()
            .iter()
            .map(|reference| ReferenceStatus::new(reference.clone(), Vec::new(), |_, _| Ok(())));
        let (game, references) = (files::built_in_game(), references.collect());
        Self {
            folder: None,
            game,
            settings: Settings::default(),
            is_strict: false,
            references,
            decks: Vec::new(),
            page_notes: BTreeMap::new(),
            unreadable: Vec::new(),
        }
    }

    /// The project that `path` is in.
    pub fn open(path: &Path) -> Result<Self, NamedError> {
        let blame = |path: &Path, error: FileError| error.named(path);
        std::fs::metadata(path).map_err(|error| blame(path, error.into()))?;
        let none = || {
            let problem = format!("there is no {PROJECT_FILE} here or above; `reelcheck init DIR` starts a project");
            blame(path, FileError::new(problem))
        };
        let folder = project_folder(path).ok_or_else(none)?;
        let file = folder.join(PROJECT_FILE);
        let settings = settings_at(&file).map_err(|error| blame(&file, error))?;
        let game = match settings.game.as_ref().map(|game| folder.join(game)) {
            Some(path) => Arc::new(load_game(&path).map_err(|error| blame(&path, error))?),
            None => files::built_in_game(),
        };
        let game = match settings.mapping.as_ref().map(|mapping| folder.join(mapping)) {
            Some(path) => with_mapping(&game, &path).map_err(|error| blame(&path, error))?,
            None => game,
        };
        let game = files::with_project_markets(&game, &file)?;
        let mut project = Self {
            folder: Some(folder),
            game,
            settings,
            is_strict: false,
            references: Vec::new(),
            decks: Vec::new(),
            page_notes: BTreeMap::new(),
            unreadable: Vec::new(),
        };
        let registry = project.registry().map_err(|error| blame(&file, error))?;
        let references = project.registry_text().and_then(|(text, _)| files::read_registry(&first_records(&text)?));
        let (references, reviews) = (references.map_err(|error| blame(&registry, error))?, project.reviews(&registry));
        project.decks = project.own_decks();
        let references = project.with_deck_pictures(references);
        for review in
            reviews.iter().filter(|review| references.iter().all(|reference| reference.id != review.reference))
        {
            project.page_notes.entry(review.reference.clone()).or_default().push(review.clone());
        }
        let status = |reference: Reference| {
            let own = reviews.iter().filter(|review| review.reference == reference.id).cloned().collect();
            ReferenceStatus::new(reference, own, |attachment, hash| project.clip(attachment, hash).map(drop))
        };
        project.references = references.into_iter().map(status).collect();
        Ok(project)
    }

    fn own_decks(&self) -> Vec<(PathBuf, Deck)> {
        let (paths, mut decks) =
            (self.folder.iter().flat_map(|folder| files_in(folder)).map(|(path, _)| path), Vec::new());
        for path in paths.filter(|path| is_named_like_a_deck(path) && project_folder(path) == self.folder) {
            let location = DeckLocation::Disk(path.clone());
            let is_ours = |deck: &Deck| {
                game_of(&self.game, &location, deck).is_ok_and(|game| game.is_none_or(|game| game.id == self.game.id))
            };
            decks.extend(
                location.deck().ok().filter(|deck| deck.expect.is_empty() && is_ours(deck)).map(|deck| (path, deck)),
            );
        }
        decks
    }

    /// The oldest first.
    pub fn notes_on_page(&self, page: &str) -> &[Review] {
        self.page_notes.get(page).map_or(&[], Vec::as_slice)
    }

    /// Adds each placeholder picture of the project's decks that the registry does not list.
    fn with_deck_pictures(&self, mut references: Vec<Reference>) -> Vec<Reference> {
        for (path, deck) in &self.decks {
            let location = DeckLocation::Disk(path.clone());
            for (place, (_, source)) in
                deck.pages().flat_map(|(place, _, page)| page.pictures().map(move |found| (place, found)))
            {
                let Ok(Picture::Art(art)) = picture(&location, None, source) else { continue };
                let id: Name = format!("HELP-{}", <&str>::from(art).to_uppercase()).into();
                if references
                    .iter()
                    .all(|other| !other.id.eq_ignore_ascii_case(&id) && other.picture.as_deref() != Some(source))
                {
                    let purpose = format!("The picture on {} of {}", page_name(place), deck.id);
                    let picture = Some(source.into());
                    references.push(Reference { id, purpose, phase: None, picture, tier: None, owner: String::new() });
                }
            }
        }
        references
    }

    pub fn name(&self) -> String {
        let name = self.folder.as_deref().and_then(Path::file_name);
        name.map_or_else(|| "The built-in project".to_owned(), |name| name.to_string_lossy().into_owned())
    }

    /// Where a path really leads, links followed, provided that it stays in the project.
    /// What is not there yet is judged by the nearest folder that is.
    pub fn inside(&self, path: &Path) -> Result<PathBuf, FileError> {
        let folder = self.folder.as_ref().ok_or_else(|| {
            FileError::new("the built-in project cannot be changed; start one with File > New project")
        })?;
        let path = folder.join(path);
        let there = path.ancestors().find(|path| path.symlink_metadata().is_ok()).unwrap_or(folder);
        let climbs = path.strip_prefix(there).is_ok_and(|rest| rest.iter().any(|part| part == ".."));
        let is_inside = !climbs && dunce::canonicalize(there)?.starts_with(dunce::canonicalize(folder)?);
        if is_inside { Ok(path) } else { Err(FileError::new("it leads outside the project's folder")) }
    }

    pub fn registry(&self) -> Result<PathBuf, FileError> {
        self.inside(Path::new(self.settings.references.as_deref().unwrap_or(REGISTRY))).map_err(|error| {
            match self.folder {
                Some(_) => FileError::new(format!("the registry cannot be used: {error}")),
                None => error,
            }
        })
    }

    pub fn beside_registry(&self, path: &str) -> Result<PathBuf, FileError> {
        self.inside(&self.registry()?.with_file_name("").join(path))
    }

    /// A project that has never had a registry starts with the built-in one.
    pub fn registry_text(&self) -> Result<(String, disk::Encoding), FileError> {
        let path = self.registry()?;
        if self.settings.references.is_none() && !path.exists() {
            Ok((files::BUILT_IN_REGISTRY.to_owned(), Default::default()))
        } else {
            disk::read(&path)
        }
    }

    /// The oldest first.
    pub fn reviews(&mut self, registry: &Path) -> Vec<Review> {
        let (folder, mut reviews) = (registry.with_file_name(REVIEWS), Vec::new());
        for (path, error) in if folder.exists() { files_in(&folder) } else { Vec::new() } {
            let read = || files::read_review(&first_records(&disk::read(&self.inside(&path)?)?.0)?);
            match error.map_or_else(read, Err) {
                Ok(review) => reviews.push(review),
                Err(error) => self.unreadable.push(error.named(self.name_of(&path))),
            }
        }
        reviews.sort_by_key(|review| review.at);
        // A shared drive can leave a second copy of a file.
        reviews.dedup();
        reviews
    }

    /// Whether the file of this name is one of the project's own settings, reviews or clips.
    pub fn has_read(&self, name: &str) -> bool {
        let Settings { game, mapping, markets, references, .. } = &self.settings;
        let registry = Path::new(references.as_deref().unwrap_or(REGISTRY));
        let is_setting =
            [game, mapping].into_iter().flatten().chain(markets).any(|path| path.trim_start_matches("./") == name);
        let is_beside_registry =
            [REVIEWS, CLIPS].iter().any(|folder| Path::new(name).starts_with(registry.with_file_name(folder)));
        name == PROJECT_FILE || Path::new(name) == registry || is_setting || is_beside_registry
    }

    /// A path as it reads from the project's folder.
    pub fn name_of(&self, path: &Path) -> String {
        let inner = self.folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
        inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// The one way to an attached file: it must be in the project, be a clip, and still have its hash.
    pub fn clip(&self, attachment: &Attachment, sha256: Option<&str>) -> Result<ClipFile, FileError> {
        let path = self.beside_registry(&attachment.file)?;
        if !path.exists() {
            return Err(FileError::new("the file is missing"));
        }
        let file = ClipFile::read(&path)?;
        if Some(disk::sha256(&file.bytes).as_str()) == sha256 {
            Ok(file)
        } else {
            Err(FileError::new("the file has changed since it was attached"))
        }
    }
}
