//! Pictures of the grid and the timeline, drawn by the window's own views.

mod page;
pub(super) mod raster;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use egui::{Label, Pos2, RawInput, Rect, RichText, Theme, Ui, UiBuilder, vec2};

pub use self::page::illustrated_page;
use self::raster::Canvas;
use super::theme::{self, VerdictMark};
use super::timeline::Timeline;
use super::transport;
use super::viewer::{Move, Viewer};
use crate::files::NamedError;
use crate::files::{FileError, disk};
use crate::model::words::plain;
use crate::model::{DeckLayout, Game, Time, words};
use crate::stage;
use crate::workspace::{Document, Progress};

const SIZE: [u16; 2] = [1000, 470];
/// A GIF's frames last this many hundredths of a second. Past the most frames, it plays faster.
const FRAME: u16 = 8;
const MOST_FRAMES: usize = 400;

/// What to draw. It holds no tape, so it is quick to take however long the trace is.
pub struct ExportView {
    document: Document,
    title: String,
    theme: Theme,
    round: usize,
    playhead: Time,
    visible: Range<Time>,
    measured: Option<Range<Time>>,
    pointed: Option<usize>,
    layout: Option<Arc<DeckLayout>>,
}

impl ExportView {
    pub(super) fn new(document: &Document, viewer: &Viewer, title: &str, theme: Theme) -> Self {
        let Viewer { round, playhead, pointed, .. } = *viewer;
        let (visible, measured) = (viewer.visible.clone(), viewer.measured.clone());
        Self {
            document: document.clone(),
            title: words::printable(title),
            theme,
            round,
            playhead,
            visible,
            measured,
            pointed,
            layout: viewer.trace.layout.clone(),
        }
    }
}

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
    let (mut viewer, verdict) = (Viewer::new(&document), &document.reading().verdict);
    if let Some(round) = round.filter(|&round| round >= viewer.rounds(&document)) {
        return Err(
            FileError::new(format!("there is no round {}; it has {}", round + 1, viewer.rounds(&document))).named(path)
        );
    }
    let (first, last) = (viewer.trace.start(), viewer.trace.end());
    let candidates = verdict
        .findings
        .iter()
        .enumerate()
        .filter(|(_, found)| round.is_none_or(|round| found.finding.round == Some(round)));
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
        .map_err(|error| error.named(&out))
}

pub(super) fn write(shot: ExportView, is_gif: bool, path: &Path, progress: &Progress) -> Result<(), FileError> {
    if let Some(localised) = shot.document.reading().localised() {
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
    let (size, pages) = super::deck::contact_sheet(layout, 2560.0, 4);
    let size = [size.x as u16, size.y.ceil() as u16];
    let draw = |ui: &mut Ui, _| {
        pages
            .iter()
            .for_each(|&(view, rect)| _ = stage::paint_modal(ui.painter(), rect, (&layout.modal, Some(layout)), view))
    };
    png(&OffscreenUi::new(size, Theme::Dark).paint(draw), size).map_err(|error| FileError::new(error.to_string()))
}

fn png(pixels: &[u8], [width, height]: [u16; 2]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish().map(|()| bytes)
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
        changes
            .chunks_mut(4)
            .zip(before.chunks(4))
            .filter(|(now, was)| now == was)
            .for_each(|(pixel, _)| pixel.fill(0));
        let frame = gif::Frame::from_rgba_speed(SIZE[0], SIZE[1], &mut changes, 10);
        encoder
            .write_frame(&gif::Frame { delay: FRAME, dispose: gif::DisposalMethod::Keep, ..frame })
            .map_err(failed)?;
        before = pixels;
    }
    encoder.into_inner().map_err(failed)
}

/// Draws with the window's own code, into pixels.
struct OffscreenUi {
    ctx: egui::Context,
    canvas: Canvas,
    size: [u16; 2],
}

/// The window's icon: a seven on a reel.
pub(super) fn icon() -> egui::IconData {
    const SIDE: u16 = 128;
    let rgba = OffscreenUi::new([SIDE; 2], Theme::Light)
        .paint(|ui, rect| crate::stage::paint_symbol(ui.painter(), rect.shrink(8.0), "SEVEN"));
    egui::IconData { rgba, width: SIDE.into(), height: SIDE.into() }
}

impl OffscreenUi {
    fn new(size: [u16; 2], theme: Theme) -> Self {
        let ctx = egui::Context::default();
        theme::install(&ctx);
        ctx.set_theme(theme);
        Self { ctx, canvas: Canvas::new(size.map(usize::from)), size }
    }

    fn paint(&mut self, draw: impl Fn(&mut Ui, Rect)) -> Vec<u8> {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(self.size[0].into(), self.size[1].into()));
        let mut background = egui::Color32::BLACK;
        let mut output = self.ctx.run_ui(RawInput { screen_rect: Some(screen), ..RawInput::default() }, |ui| {
            background = theme::palette(ui).panel;
            draw(ui, screen);
        });
        self.canvas.take_textures(&mut output.textures_delta);
        self.canvas.paint(background, &self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0))
    }
}

struct FrameRenderer {
    offscreen: OffscreenUi,
    viewer: Viewer,
    shot: ExportView,
}

impl FrameRenderer {
    fn new(shot: ExportView) -> Self {
        let mut viewer = Viewer::new(&shot.document);
        viewer.apply(&shot.document, Move::Round(shot.round));
        viewer.seek(shot.playhead);
        viewer.trace.layout.clone_from(&shot.layout);
        (viewer.visible, viewer.measured, viewer.pointed) = (shot.visible.clone(), shot.measured.clone(), shot.pointed);
        Self { offscreen: OffscreenUi::new(SIZE, shot.theme), viewer, shot }
    }

    fn frame(&mut self) -> Vec<u8> {
        self.offscreen.paint(|ui, screen| self.shot.draw(ui, screen.shrink(10.0), &self.viewer))
    }
}

impl ExportView {
    fn draw(&self, ui: &mut Ui, rect: Rect, viewer: &Viewer) {
        let (document, colours) = (&self.document, theme::palette(ui));
        let (head, rest) = rect.split_top_bottom_at_y(rect.top() + 30.0);
        let (body, foot) = rest.split_top_bottom_at_y(rest.bottom() - 44.0);
        let (stage, timeline) = body.split_left_right_at_x(body.left() + 340.0);
        let within = |rect| UiBuilder::new().max_rect(rect);
        let outcome = VerdictMark::of(&document.reading().verdict);
        ui.scope_builder(within(head).layout(egui::Layout::right_to_left(egui::Align::Min)), |ui| {
            let (mark, colour) = colours.outcome(outcome);
            ui.colored_label(colour, format!("{mark} {}", outcome.words()));
            ui.monospace(format!("{:.3} s  ", viewer.playhead.secs()));
            ui.vertical(|ui| ui.add(Label::new(RichText::new(&self.title).heading()).truncate()));
        });
        ui.scope_builder(within(stage), |ui| transport::stage(ui, document, viewer, &mut Vec::new()));
        ui.scope_builder(within(timeline.with_min_x(timeline.left() + 8.0)), |ui| {
            Timeline { document, viewer }.show(ui, false, &mut Vec::new())
        });
        if let Some(found) = viewer.pointed(document) {
            let (mark, colour) = colours.finding(found);
            ui.scope_builder(within(foot.with_min_y(foot.top() + 8.0)), |ui| {
                ui.colored_label(colour, format!("{mark} {}: {}", found.finding.rule, plain(&found.finding.message)));
            });
        }
    }
}
