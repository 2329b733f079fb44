//! The pictures of the HTML report.

use std::sync::Arc;

use egui::Theme;

use super::frame::{ExportView, FrameRenderer};
use super::offscreen::{OffscreenUi, SIZE, png};
use crate::app::document_viewer::Viewer;
use crate::check::{LocatedFinding, Progress};
use crate::decks::Art;
use crate::model::{CellSet, Game, Reference};
use crate::project::{Evidence, Gate, Placeholder};
use crate::report::{self, Pictures};
use crate::stage::{self, IndexedTrace};

const STAGE: [u16; 2] = [400, 380];

struct ReportPictures<'a> {
    game: &'a Arc<Game>,
    progress: &'a Progress,
}

pub fn illustrated_page(gate: &Gate, progress: &Progress) -> String {
    report::page(gate, Some(&ReportPictures { game: &gate.project.game, progress }))
}

impl Pictures for ReportPictures<'_> {
    fn finding(&self, file: &Evidence, found: &LocatedFinding) -> Option<Vec<u8>> {
        let document = (!self.progress.is_cancelled()).then(|| file.origin.document(self.game).ok())??;
        let index = document.judged().verdict.findings.iter().position(|other| other.finding == found.finding)?;
        let mut viewer = Viewer::new(&document);
        viewer.point_at(&document, index);
        png(&FrameRenderer::new(ExportView::new(&document, &viewer, &file.name, Theme::Dark)).frame(), SIZE).ok()
    }

    fn placeholder(&self, reference: &Reference, placeholder: Option<&Placeholder>) -> Option<Vec<u8>> {
        if let Some(art) = Art::standing_for(reference) {
            let pixels =
                OffscreenUi::new(STAGE, Theme::Dark).paint(|ui, rect| stage::paint_art(ui.painter(), rect, art));
            return png(&pixels, STAGE).ok();
        }
        let (id, placeholder) = (reference.id.as_str(), placeholder?);
        let trace = IndexedTrace::new(placeholder.scenario.judged().played()?.run.events.iter().cloned());
        let scene = trace.scene(placeholder.moment(placeholder.length().share(4).times(3)));
        let draw = |ui: &mut egui::Ui, rect| {
            _ = stage::paint_as(ui.painter(), rect, self.game, &scene, (CellSet::default(), Some(id)))
        };
        png(&OffscreenUi::new(STAGE, Theme::Dark).paint(draw), STAGE).ok()
    }
}
