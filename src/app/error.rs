//! Why something that the user asked for was not done.

use crate::document::EditError;
use crate::files::mapping::MappingError;
use crate::files::{FileError, NamedError};
use crate::live::{RequestError, ServeError};
use crate::maths::GenerateError;
use crate::project::ReviewError;

#[derive(Debug, thiserror::Error)]
pub enum ActionError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Named(#[from] NamedError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Review(#[from] ReviewError),
    #[error(transparent)]
    Mapping(#[from] MappingError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Serve(#[from] ServeError),
    #[error(transparent)]
    Request(#[from] RequestError),
    #[error(transparent)]
    Save(#[from] crate::document::SaveError),
    #[error("open the game that the pictures are for first")]
    NoGameOpen,
    #[error("wait until the new version is in the list")]
    StillSaving,
    #[error("the file has not changed")]
    Unchanged,
    #[error("there is no finding")]
    NoFinding,
    #[error("a waiver names a file, so save this one first")]
    Unsaved,
    #[error("a recording has no script, bugs or expectations; make a fixture from its receipt first")]
    Recording,
    #[error("type the command that starts your client, or your page's address")]
    NoCommand,
    #[error("type your game's address, which starts with http:// or https://, or the path of its HTML file")]
    NoAddress,
    #[error("name the adapter file")]
    NoAdapter,
    #[error("an adapter is drafted from a HAR file, so name one under Rounds")]
    NoCapture,
    #[error(transparent)]
    Rounds(#[from] crate::explore::RoundsError),
    #[error("open the reference that it is for first")]
    NoReference,
    #[error("that id is taken")]
    TakenId,
}
