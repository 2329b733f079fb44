//! Pictures of the grid and the timeline, drawn by the window's own views.

mod frame;
mod offscreen;
pub(super) mod raster;
mod report_pictures;

use std::path::Path;
use std::sync::Arc;

use egui::{Theme, Ui};

pub use self::frame::ExportView;
use self::frame::FrameRenderer;
pub use self::offscreen::icon;
use self::offscreen::{OffscreenUi, SIZE, png};
pub use self::report_pictures::illustrated_page;
use super::document_viewer::{Move, Viewer};
use super::scenarios::deck_pages;
use crate::check::Progress;
use crate::decks::DeckLayout;
use crate::document::Document;
use crate::files::{FileError, NamedError, disk};
use crate::model::{Game, Time};
use crate::stage;

/// A GIF's frames last this many hundredths of a second. Past the most frames, it plays faster.
const FRAME: u16 = 8;
const MOST_FRAMES: usize = 400;

/// The `render` command. With no round or time it shows the first finding, if there is one.
pub fn render_file(
    game: &Arc<Game>,
    path: &Path,
    out: &Path,
    round: Option<usize>,
    at: Option<f64>,
) -> Result<(), NamedError> {
    let is_gif = match out.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "png" || extension == "gif" => extension == "gif",
        _ => return Err(FileError::new("the picture's name must end in .png or .gif").named(out)),
    };
    let document =
        Document::open(game, path, &Progress::default()).map_err(|reason| FileError::from(reason).named(path))?;
    let (mut viewer, verdict) = (Viewer::new(&document), &document.judged().verdict);
    if let Some(round) = round.filter(|&round| round >= viewer.rounds(&document)) {
        return Err(
            FileError::new(format!("there is no round {}; it has {}", round + 1, viewer.rounds(&document))).named(path)
        );
    }
    let (first, last) = (viewer.trace.start(), viewer.trace.end());
    let findings = verdict.findings.iter().enumerate();
    let candidates = findings.filter(|(_, found)| round.is_none_or(|round| found.finding.round == Some(round)));
    match (at, candidates.min_by_key(|(_, found)| !found.fails())) {
        (Some(at), _) if (first.secs()..=last.secs()).contains(&at) => viewer.seek(Time::from_secs(at)),
        (Some(at), _) => {
            return Err(
                FileError::new(format!("there is no moment at {at} s; it runs from {first} to {last}")).named(path)
            );
        }
        (None, Some((index, _))) => viewer.point_at(&document, index),
        (None, None) => {
            viewer.apply(&document, Move::Round(round.unwrap_or(0)));
            let events = &viewer.trace.events[viewer.trace.round(viewer.trace.round_at(viewer.playhead))];
            let start_of =
                |kind| events.iter().rfind(|timed| timed.event.kind() == kind).map(|timed| timed.t + Time::ms(350));
            viewer.seek(start_of("phaseStart").or(start_of("cellsLand")).unwrap_or(viewer.playhead));
        }
    }
    let title =
        verdict.title.clone().unwrap_or_else(|| path.file_name().unwrap_or_default().to_string_lossy().into_owned());
    write(ExportView::new(&document, &viewer, &title, Theme::Dark), is_gif, out, &Progress::default())
        .map_err(|error| error.named(out))
}

pub(super) fn write(shot: ExportView, is_gif: bool, path: &Path, progress: &Progress) -> Result<(), FileError> {
    if let Some(localised) = shot.document.judged().localised() {
        return if is_gif {
            Err(FileError::new("a deck is exported as a .png"))
        } else {
            Ok(disk::save(path, &contact_sheet(&localised.layout)?)?)
        };
    }
    let mut renderer = FrameRenderer::new(shot);
    let bytes = if is_gif {
        gif(&mut renderer, progress)?
    } else {
        png(&renderer.frame(), SIZE).map_err(|error| FileError::new(error.to_string()))?
    };
    Ok(disk::save(path, &bytes)?)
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
