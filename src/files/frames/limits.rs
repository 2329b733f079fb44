//! How large a clip may be.

use crate::files::error::FileError;

pub const MOST_FRAMES: usize = 1_800;

pub const LONGEST_SIDE: u32 = 4_096;

/// Over all frames, at their own size. It bounds the time that decoding takes.
pub const MOST_PIXELS: u64 = 2_000_000_000;

/// Frames are kept no larger than this, and smaller if there are too many for the memory.
pub const KEPT_SIDE: u32 = 720;

pub const KEPT_BYTES: usize = 200 << 20;

/// Is told how many frames are done of how many, and can stop the work.
pub type OnProgress<'a> = &'a dyn Fn(usize, usize) -> Result<(), FileError>;

pub fn too_large() -> FileError {
    FileError::new(format!(
        "the clip is too large. It can have {MOST_FRAMES} frames, {LONGEST_SIDE} pixels a side and {} million pixels in all; export a shorter or smaller one",
        MOST_PIXELS / 1_000_000
    ))
}
