//! Pictures of the grid and the timeline, drawn by the window's own views.

mod bundle;
mod frame;
mod offscreen;
mod picture;
pub(super) mod raster;
mod report_pictures;

use std::path::Path;
use std::sync::Arc;

use egui::Theme;

pub use self::bundle::TicketBundle;
pub use self::frame::ExportView;
pub use self::offscreen::icon;
pub use self::report_pictures::illustrated_page;
use super::document_viewer::{Move, Viewer};
use crate::check::{CheckError, JudgedRound, Progress, WantedRound, round_to_draw};
use crate::document::Document;
use crate::files::{FileError, NamedError, disk};
use crate::model::{Game, Time};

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
    let named = |reason: CheckError| FileError::from(reason).named(path);
    let mut file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let wanted = round.map(WantedRound::Number).or(at.map(|at| WantedRound::At(Time::from_secs(at))));
    let (document, round) = match round_to_draw(game, path, wanted).map_err(named)? {
        Some(JudgedRound { cut, findings }) => {
            file_name += &format!(", round {}", cut.number + 1);
            let document = Document::part_of(&cut.game, path, cut.text).map_err(named)?;
            (document.with_findings(cut.round, findings), Some(cut.round))
        }
        None => (Document::open(game, path, &Progress::default()).map_err(named)?, round),
    };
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
    let title = verdict.title.clone().unwrap_or(file_name);
    write(ExportView::new(&document, &viewer, &title, Theme::Dark), is_gif, out, &Progress::default())
        .map_err(|error| error.named(out))
}

pub(super) fn write(shot: ExportView, is_gif: bool, path: &Path, progress: &Progress) -> Result<(), FileError> {
    Ok(disk::save(path, &picture::picture_bytes(shot, is_gif, progress)?)?)
}
