//! The registry of visual references, and the files that record their reviews.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::versioned::VersionedFile;
use super::{Chunk, FileError, Records};
use crate::model::{Reference, Review};

const VERSION: i64 = 1;

pub const BUILT_IN_REGISTRY: &str = include_str!("../../fixtures/games/classic-fruits-3x3.references.json");

/// The visual references that a game needs.
#[derive(Deserialize, JsonSchema)]
pub struct RegistryFile {
    references: Vec<Reference>,
}

pub fn built_in_references() -> &'static [Reference] {
    static ALL: LazyLock<Vec<Reference>> = LazyLock::new(|| {
        let chunks: Vec<Chunk> = Records::new(BUILT_IN_REGISTRY.as_bytes()).flatten().collect();
        read_registry(&chunks).expect("the embedded registry is valid")
    });
    &ALL
}

pub fn read_registry(chunks: &[Chunk]) -> Result<Vec<Reference>, FileError> {
    let file = VersionedFile::open(chunks, "references", VERSION)?;
    file.no_repeated_keys(|_| false)?;
    let RegistryFile { references } = file.read()?;
    for (index, reference) in references.iter().enumerate() {
        let id = format!("/references/{index}/id");
        file.no_slips(&format!("/references/{index}"), &["tier", "owner"])?;
        file.require(Reference::is_id(&reference.id), &id, "must be 1 to 80 letters, digits, `-`, `_` or inner `.`")?;
        let is_placed = reference.phase.is_some() || reference.picture.is_some();
        file.require(is_placed, &format!("/references/{index}"), "needs a `phase`, or the `picture` of a deck")?;
        // An id names a folder, and some file systems ignore case.
        let is_new = references[..index].iter().all(|other| !other.id.eq_ignore_ascii_case(&reference.id));
        file.require(is_new, &id, "is taken")?;
    }
    Ok(references)
}

pub fn read_review(chunks: &[Chunk]) -> Result<Review, FileError> {
    let file = VersionedFile::open(chunks, "review", VERSION)?;
    file.no_repeated_keys(|_| false)?;
    file.read()
}

pub fn review_text(review: &Review) -> String {
    #[derive(Serialize)]
    struct File<'a> {
        kind: &'static str,
        version: i64,
        #[serde(flatten)]
        review: &'a Review,
    }
    serde_json::to_string_pretty(&File { kind: "review", version: VERSION, review }).unwrap_or_default() + "\n"
}
