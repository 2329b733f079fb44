//! One frame of an export: the grid, the timeline and the chosen finding.

use std::ops::Range;
use std::sync::Arc;

use egui::{Label, Rect, RichText, Theme, Ui, UiBuilder};

use super::offscreen::{OffscreenUi, SIZE};
use crate::app::document_viewer::{Move, Viewer};
use crate::app::scenarios::{Timeline, playback, screenshots};
use crate::app::theme::{self, VerdictMark};
use crate::decks::DeckLayout;
use crate::document::Document;
use crate::model::words::plain;
use crate::model::{Time, words};

/// What to draw. It holds no trace, so it is quick to take however long the trace is.
pub struct ExportView {
    pub document: Document,
    pub title: String,
    pub theme: Theme,
    pub round: usize,
    pub playhead: Time,
    pub visible: Range<Time>,
    pub measured: Option<Range<Time>>,
    pub pointed: Option<usize>,
    pub layout: Option<Arc<DeckLayout>>,
}

impl ExportView {
    pub fn new(document: &Document, viewer: &Viewer, title: &str, theme: Theme) -> Self {
        let Viewer { round, playhead, pointed, .. } = *viewer;
        let (visible, measured) = (viewer.visible.clone(), viewer.measured.clone());
        let (title, layout) = (words::printable(title), viewer.trace.layout.clone());
        Self { document: document.clone(), title, theme, round, playhead, visible, measured, pointed, layout }
    }
}

pub struct FrameRenderer {
    pub offscreen: OffscreenUi,
    pub viewer: Viewer,
    pub shot: ExportView,
}

impl FrameRenderer {
    pub fn new(shot: ExportView) -> Self {
        let mut viewer = Viewer::new(&shot.document);
        viewer.apply(&shot.document, Move::Round(shot.round));
        viewer.seek(shot.playhead);
        viewer.trace.layout.clone_from(&shot.layout);
        (viewer.visible, viewer.measured, viewer.pointed) = (shot.visible.clone(), shot.measured.clone(), shot.pointed);
        Self { offscreen: OffscreenUi::new(SIZE, shot.theme), viewer, shot }
    }

    pub fn frame(&mut self) -> Vec<u8> {
        self.offscreen.paint(|ui, screen| self.shot.draw(ui, screen.shrink(10.0), &self.viewer))
    }
}

impl ExportView {
    pub fn draw(&self, ui: &mut Ui, rect: Rect, viewer: &Viewer) {
        let (document, colours) = (&self.document, theme::palette(ui));
        let (head, rest) = rect.split_top_bottom_at_y(rect.top() + 30.0);
        let (body, foot) = rest.split_top_bottom_at_y(rest.bottom() - 44.0);
        let (stage, timeline) = body.split_left_right_at_x(body.left() + 340.0);
        let within = |rect| UiBuilder::new().max_rect(rect);
        let outcome = VerdictMark::of(&document.judged().verdict);
        ui.scope_builder(within(head).layout(egui::Layout::right_to_left(egui::Align::Min)), |ui| {
            let (mark, colour) = colours.outcome(outcome);
            ui.colored_label(colour, format!("{mark} {}", outcome.words()));
            ui.monospace(format!("{:.3} s  ", viewer.playhead.secs()));
            ui.vertical(|ui| ui.add(Label::new(RichText::new(&self.title).heading()).truncate()));
        });
        if document.judged().observed_terms().is_some() {
            ui.scope_builder(within(stage), |ui| screenshots::stage(ui, document, viewer));
        } else {
            ui.scope_builder(within(stage), |ui| playback::stage(ui, document, viewer, &mut Vec::new()));
        }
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
