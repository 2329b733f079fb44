//! A studio's pictures of its symbols. Each is a file that is named after its symbol, in a folder beside the game file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::clip::ClipFile;
use super::disk;
use super::error::FileError;
use crate::model::{ArtFile, Name};

const FOLDER: &str = "symbols";
pub const ART_EXTENSIONS: [&str; 3] = ["png", "webp", "gif"];

pub fn symbol_named_by(picture: &Path) -> Name {
    picture.file_stem().unwrap_or_default().to_string_lossy().trim().to_uppercase().into()
}

/// In the order of their names.
pub fn pictures_in(folder: &Path) -> Vec<PathBuf> {
    let mut pictures = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let extension = entry.path().extension().unwrap_or_default().to_ascii_lowercase();
        if ART_EXTENSIONS.iter().any(|known| extension == *known) && !super::folder::is_hidden(&entry.file_name()) {
            pictures.push(entry.path());
        }
    }
    pictures.sort();
    pictures
}

pub fn art_beside(game_file: &Path) -> BTreeMap<Name, ArtFile> {
    let mut art = BTreeMap::new();
    for path in pictures_in(&game_file.with_file_name(FOLDER)) {
        let changed = path.metadata().and_then(|about| about.modified()).ok();
        art.insert(symbol_named_by(&path), ArtFile { path, changed });
    }
    art
}

/// Copies a picture beside the game file, in place of any that the symbol had.
pub fn keep_art(game_file: &Path, symbol: &str, picture: &ClipFile) -> Result<(), FileError> {
    if symbol.is_empty()
        || symbol.starts_with('.')
        || symbol.contains(|c: char| "/\\:*?\"<>|".contains(c) || c.is_control())
    {
        return Err(FileError::new("a picture is kept under its symbol's name, and no file can have that name"));
    }
    let old = art_beside(game_file).remove(symbol.to_uppercase().as_str());
    let name = format!("{symbol}.{}", picture.format.extension());
    let path = match &old {
        Some(old) if old.path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(&name)) => old.path.clone(),
        _ => game_file.with_file_name(FOLDER).join(name),
    };
    disk::create(&path, &picture.bytes)?;
    if let Some(old) = old.filter(|old| old.path != path) {
        std::fs::remove_file(old.path)?;
    }
    Ok(())
}
