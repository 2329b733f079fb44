//! Tells moving pictures apart by their first bytes, and reads one whole within a limit.

use std::io::Read;
use std::path::Path;

use super::FileError;

const MOST_BYTES: u64 = 100 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipFormat {
    Gif,
    Png,
    WebP,
    Mp4,
    QuickTime,
    WebM,
}

impl ClipFormat {
    fn of(bytes: &[u8]) -> Option<Self> {
        Some(match infer::get(bytes)?.extension() {
            "gif" => Self::Gif,
            "png" => Self::Png,
            "webp" => Self::WebP,
            "mp4" | "m4v" => Self::Mp4,
            "mov" => Self::QuickTime,
            "webm" | "mkv" => Self::WebM,
            _ => return None,
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::QuickTime => "mov",
            _ => self.mime().split_once('/').map_or("", |(_, name)| name),
        }
    }

    pub fn mime(self) -> &'static str {
        match self {
            Self::Gif => "image/gif",
            Self::Png => "image/png",
            Self::WebP => "image/webp",
            Self::Mp4 => "video/mp4",
            Self::QuickTime => "video/quicktime",
            Self::WebM => "video/webm",
        }
    }

    pub fn is_video(self) -> bool {
        self.mime().starts_with("video")
    }
}

pub struct ClipFile {
    pub format: ClipFormat,
    pub bytes: Vec<u8>,
}

impl ClipFile {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let about = std::fs::metadata(path)?;
        if !about.is_file() {
            return Err(FileError::new("this is not a file"));
        }
        if about.len() > MOST_BYTES {
            let problem = format!("a clip can be at most {} MiB; export a shorter or smaller one", MOST_BYTES >> 20);
            return Err(FileError::new(problem));
        }
        let mut bytes = Vec::with_capacity(about.len() as usize);
        std::fs::File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        let unknown = || FileError::new("this is not a GIF, WebP, APNG, MP4, MOV or WebM");
        Ok(Self { format: ClipFormat::of(&bytes).ok_or_else(unknown)?, bytes })
    }
}
