//! Videos, through the user's ffmpeg.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::limits::{KEPT_BYTES, LONGEST_SIDE, MOST_FRAMES, OnProgress, too_large};
use super::sound::{SAMPLE_RATE, Sound};
use crate::files::{ClipFile, ClipFormat, FileError};

const PATIENCE: Duration = Duration::from_secs(120);
const MOST_SOUND_SECONDS: usize = 300;
const NO_FFMPEG: &str = "playing MP4, MOV or WebM needs ffmpeg, which was not found. Install it (Windows: `winget install ffmpeg`; macOS: `brew install ffmpeg`; Debian or Ubuntu: `sudo apt install ffmpeg`) and start reelcheck again, or attach a GIF, WebP or APNG";

/// A video as an APNG with the same frames and times, and its sound if it has any.
pub fn transcode(file: &ClipFile, on_progress: OnProgress) -> Result<(Vec<u8>, Option<Sound>), FileError> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("in"), &file.bytes)?;
    // The container is named, so that ffmpeg cannot take the file for a playlist and open others.
    let container = if file.format == ClipFormat::WebM { "matroska" } else { "mov" };
    let (pixels, frames) = (LONGEST_SIDE * LONGEST_SIDE, MOST_FRAMES + 1);
    let input = format!("-threads 2 -max_pixels {pixels} -f {container} -i in -map 0:v:0 -frames:v {frames}");

    // This lists a line for each frame and decodes none.
    let listing = ffmpeg(folder.path(), &format!("{input} -c copy -f framecrc"), on_progress)?;
    if listing.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"0,")).count() > MOST_FRAMES {
        return Err(too_large());
    }
    let scale = "scale='min(480,iw)':'min(480,ih)':force_original_aspect_ratio=decrease";
    let options = format!("{input} -fs {KEPT_BYTES} -vf {scale} -pix_fmt rgba -compression_level 1 -f apng");
    let apng = ffmpeg(folder.path(), &format!("{}{options}", alpha_decoder(&listing, folder.path())), on_progress)?;
    if apng.len() >= KEPT_BYTES {
        return Err(FileError::new("the video is too long; export a shorter one"));
    }
    let mut sound = None;
    if ffmpeg(folder.path(), &format!("-f {container} -i in -map 0:a:0 -frames:a 1 -c copy -f framecrc"), on_progress)
        .is_ok()
    {
        let options =
            format!("-f {container} -i in -map 0:a:0 -t {MOST_SOUND_SECONDS} -ac 1 -ar {SAMPLE_RATE} -f s16le");
        sound = Some(Sound(ffmpeg(folder.path(), &options, on_progress)?.into()));
    }
    Ok((apng, sound))
}

/// ffmpeg's own decoders for VP8 and VP9 drop the alpha channel. Those of libvpx keep it, in a build that has them.
fn alpha_decoder(listing: &[u8], folder: &Path) -> String {
    let listing = String::from_utf8_lossy(listing);
    let decoder = match listing.lines().find_map(|line| line.strip_prefix("#codec_id 0: ")) {
        Some("vp9") => "libvpx-vp9",
        Some("vp8") => "libvpx",
        _ => return String::new(),
    };
    let decoders = ffmpeg_command(folder).arg("-decoders").output().map(|output| output.stdout).unwrap_or_default();
    let is_built_in = String::from_utf8_lossy(&decoders).split_whitespace().any(|name| name == decoder);
    if is_built_in { format!("-c:v {decoder} ") } else { String::new() }
}

fn ffmpeg_command(folder: &Path) -> Command {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.current_dir(folder);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut ffmpeg, crate::files::NO_CONSOLE_WINDOW);
    ffmpeg
}

/// Runs it in `folder`, and gives what it wrote.
fn ffmpeg(folder: &Path, options: &str, on_progress: OnProgress) -> Result<Vec<u8>, FileError> {
    let mut ffmpeg = ffmpeg_command(folder);
    ffmpeg.args(format!("-nostdin -y -v error -xerror {options} out").split(' '));
    ffmpeg.stdout(Stdio::null()).stderr(std::fs::File::create(folder.join("log"))?);
    let mut child = ffmpeg
        .spawn()
        .map_err(|error| if error.kind() == ErrorKind::NotFound { FileError::new(NO_FFMPEG) } else { error.into() })?;
    let started = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        let late = (started.elapsed() > PATIENCE)
            .then(|| FileError::new("ffmpeg took too long; export a shorter or smaller clip"));
        if let Some(error) = on_progress(0, 1).err().or(late) {
            child.kill().and_then(|()| child.wait())?;
            return Err(error);
        }
        std::thread::sleep(Duration::from_millis(20));
    };
    let log = String::from_utf8_lossy(&std::fs::read(folder.join("log"))?).into_owned();
    // A WebM that is cut off gives only this line, and no failing status.
    if !status.success() || log.contains("ended prematurely") {
        let said = log.lines().next().and_then(|line| line.rsplit("] ").next()).unwrap_or_default();
        return Err(FileError::new(format!("ffmpeg cannot read the video: {said}")));
    }
    Ok(std::fs::read(folder.join("out"))?)
}
