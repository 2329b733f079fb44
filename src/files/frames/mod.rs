//! A clip as frames that can be scrubbed, decoded within fixed limits of size and memory.

mod limits;
mod sound;
#[cfg(test)]
mod tests;
mod video;

use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageDecoder, RgbaImage, imageops};

use self::limits::{KEPT_BYTES, KEPT_SIDE, LONGEST_SIDE, MOST_FRAMES, MOST_PIXELS, OnProgress, too_large};
pub use self::sound::Sound;
use super::{ClipFile, ClipFormat, FileError};
use crate::model::Time;

type DecodeError = Box<dyn std::error::Error>;

pub struct Clip {
    /// Each with the time at which it comes. There is at least one.
    pub frames: Vec<(Time, RgbaImage)>,
    pub length: Time,
    pub sound: Option<Sound>,
}

impl Clip {
    pub fn decode(file: &ClipFile, on_progress: OnProgress) -> Result<Self, FileError> {
        if file.format.is_video() {
            let (bytes, sound) = video::transcode(file, on_progress)?;
            let apng = ClipFile { format: ClipFormat::Png, bytes };
            Ok(Self { sound, ..Self::of_picture(&apng, Duration::ZERO, on_progress)? })
        } else {
            Self::of_picture(file, Duration::from_millis(10), on_progress)
        }
    }

    /// Browsers show a frame that is `too_brief` for a tenth of a second, and so that is what its maker saw.
    fn of_picture(file: &ClipFile, too_brief: Duration, on_progress: OnProgress) -> Result<Self, FileError> {
        let corrupt = |error: DecodeError| FileError::new(format!("the picture is damaged: {error}"));
        let (width, height, count) = measure(file).map_err(corrupt)?;
        if width.max(height) > LONGEST_SIDE
            || count > MOST_FRAMES
            || u64::from(width * height) * count as u64 > MOST_PIXELS
        {
            return Err(too_large());
        }
        let by_memory = (KEPT_BYTES as f64 / (4.0 * f64::from(width * height) * count as f64)).sqrt();
        let scale = by_memory.min(f64::from(KEPT_SIDE) / f64::from(width.max(height))).min(1.0);
        let [kept_width, kept_height] = [width, height].map(|side| ((f64::from(side) * scale) as u32).max(1));
        let mut clip = Self { frames: Vec::new(), length: Time::ZERO, sound: None };
        for frame in frames(file, count).map_err(corrupt)?.take(count) {
            on_progress(clip.frames.len(), count)?;
            let frame = frame.map_err(|error| corrupt(error.into()))?;
            let delay = Duration::from(frame.delay());
            let pixels = if scale < 1.0 {
                imageops::thumbnail(frame.buffer(), kept_width, kept_height)
            } else {
                frame.into_buffer()
            };
            clip.frames.push((clip.length, pixels));

            clip.length =
                clip.length + if delay <= too_brief { Time::ms(100) } else { Time::from_secs(delay.as_secs_f64()) };
        }
        if clip.frames.is_empty() { Err(corrupt("it has no frame".into())) } else { Ok(clip) }
    }

    pub fn moves(&self) -> bool {
        self.frames.iter().any(|(_, frame)| *frame != self.frames[0].1)
    }

    /// The index of the frame that shows at `t`.
    pub fn frame_at(&self, t: Time) -> usize {
        self.frames.partition_point(|(from, _)| *from <= t).saturating_sub(1)
    }
}

/// The size and the number of frames, found without decoding any.
fn measure(file: &ClipFile) -> Result<(u32, u32, usize), DecodeError> {
    let bytes = Cursor::new(&file.bytes[..]);
    Ok(match file.format {
        ClipFormat::Gif => {
            let mut options = gif::DecodeOptions::new();
            options.skip_frame_decoding(true);
            let mut decoder = options.read_info(bytes)?;
            let (mut width, mut height, mut count) = (decoder.width(), decoder.height(), 0);
            while let Some(frame) = decoder.next_frame_info()?
                && count <= MOST_FRAMES
            {
                (width, height, count) = (width.max(frame.width), height.max(frame.height), count + 1);
            }
            (width.into(), height.into(), count)
        }
        ClipFormat::WebP => {
            let decoder = image_webp::WebPDecoder::new(bytes)?;
            (decoder.dimensions().0, decoder.dimensions().1, decoder.num_frames().max(1) as usize)
        }
        _ => {
            let reader = png::Decoder::new(bytes).read_info()?;
            let info = reader.info();
            (info.width, info.height, info.animation_control.map_or(1, |control| control.num_frames as usize))
        }
    })
}

fn frames(file: &ClipFile, count: usize) -> Result<image::Frames<'_>, DecodeError> {
    fn still<'a>(decoder: impl ImageDecoder) -> Result<image::Frames<'a>, DecodeError> {
        let frame = image::Frame::new(image::DynamicImage::from_decoder(decoder)?.into_rgba8());
        Ok(image::Frames::new(Box::new(std::iter::once(Ok(frame)))))
    }
    let bytes = Cursor::new(&file.bytes[..]);
    match (file.format, count) {
        (ClipFormat::Gif, _) => Ok(GifDecoder::new(bytes)?.into_frames()),
        (ClipFormat::WebP, 1) => still(WebPDecoder::new(bytes)?),
        (ClipFormat::WebP, _) => Ok(WebPDecoder::new(bytes)?.into_frames()),
        (_, 1) => still(PngDecoder::new(bytes)?),
        _ => Ok(PngDecoder::new(bytes)?.apng()?.into_frames()),
    }
}
