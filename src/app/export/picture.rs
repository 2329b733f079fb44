//! A moment as a PNG, a round as a GIF, or a deck as a contact sheet.

use egui::{Theme, Ui};

use super::frame::{ExportView, FrameRenderer};
use super::offscreen::{OffscreenUi, SIZE, png};
use crate::app::scenarios::deck_pages;
use crate::check::Progress;
use crate::decks::DeckLayout;
use crate::files::FileError;
use crate::model::Time;
use crate::stage;

/// A GIF's frames last this many hundredths of a second. Past the most frames, it plays faster.
const FRAME: u16 = 8;
const MOST_FRAMES: usize = 400;

pub fn picture_bytes(shot: ExportView, is_gif: bool, progress: &Progress) -> Result<Vec<u8>, FileError> {
    match (shot.document.judged().localised(), is_gif) {
        (Some(_), true) => Err(FileError::new("a deck is exported as a .png")),
        (Some(localised), false) => contact_sheet(&localised.layout),
        (None, true) => gif(&mut FrameRenderer::new(shot), progress),
        (None, false) => {
            png(&FrameRenderer::new(shot).frame(), SIZE).map_err(|error| FileError::new(error.to_string()))
        }
    }
}

/// Every page of a deck, at a size that can be read.
fn contact_sheet(layout: &DeckLayout) -> Result<Vec<u8>, FileError> {
    let (size, pages) = deck_pages::contact_sheet(layout, 2560.0, 4);
    let size = [size.x as u16, size.y.ceil() as u16];
    let draw = |ui: &mut Ui, _| {
        for &(view, rect) in pages.iter() {
            stage::paint_modal(ui.painter(), rect, (&layout.modal, Some(layout)), view);
        }
    };
    png(&OffscreenUi::new(size, Theme::Dark).paint(draw), size).map_err(|error| FileError::new(error.to_string()))
}

/// The measured range or else the round. Each frame holds only what changed, which keeps it small.
fn gif(renderer: &mut FrameRenderer, progress: &Progress) -> Result<Vec<u8>, FileError> {
    let failed = |error: gif::EncodingError| FileError::new(error.to_string());
    let (times, usual) = (renderer.viewer.loop_range(), f64::from(FRAME) / 100.0);
    let frames = (((times.end - times.start).secs() / usual).ceil() as usize).clamp(1, MOST_FRAMES);
    let mut encoder = gif::Encoder::new(Vec::new(), SIZE[0], SIZE[1], &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let mut before = Vec::new();
    for index in 0..frames {
        progress.reach(index, frames)?;
        renderer
            .viewer
            .seek(times.start + Time::from_secs((times.end - times.start).secs() * index as f64 / frames as f64));
        let pixels = renderer.frame();
        let mut changes = pixels.clone();
        for (pixel, _) in changes.chunks_mut(4).zip(before.chunks(4)).filter(|(now, was)| now == was) {
            pixel.fill(0);
        }
        let frame = gif::Frame::from_rgba_speed(SIZE[0], SIZE[1], &mut changes, 10);
        encoder
            .write_frame(&gif::Frame { delay: FRAME, dispose: gif::DisposalMethod::Keep, ..frame })
            .map_err(failed)?;
        before = pixels;
    }
    encoder.into_inner().map_err(failed)
}
