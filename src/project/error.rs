//! Why a review, or a change to the registry, cannot be kept.

use crate::files::{FileError, NamedError};

pub const LONGEST_NOTE: usize = 10_000;

#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Clip(#[from] NamedError),
    #[error("type your name first, at the top right")]
    NoName,
    #[error("write a note first, of up to {LONGEST_NOTE} characters")]
    NoNote,
    #[error("attach a clip first")]
    NoClip,
    #[error("a still image cannot be approved as a moving reference")]
    StillImage,
    #[error("the reference is no longer in the registry")]
    Unlisted,
}
