//! The timeline: a ruler, the findings, the script, a lane for each kind of event, and the playhead.

mod painter;
mod script_steps;

use egui::{Color32, FontId, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};
use strum::IntoEnumIterator;

pub use self::painter::TimelinePainter;
use self::painter::{BADGE, RULER_HEIGHT};
use super::{events_tab, script_tab};
use crate::app::command::PRESSES;
use crate::app::document_viewer::{Move, Viewer};
use crate::app::lanes::{Lane, LaneItem};
use crate::app::message::Msg;
use crate::app::theme;
use crate::document::Document;
use crate::model::Time;
use crate::model::words::plain;

/// A measurement takes the time of an event that is within this many points.
const SNAP: f32 = 5.0;

pub struct Timeline<'a> {
    pub document: &'a Document,
    pub viewer: &'a Viewer,
}

impl Timeline<'_> {
    pub fn ui(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        self.show(ui, true, out);
    }

    /// With `is_live` off, as in an export, there is no script to edit.
    pub fn show(&self, ui: &mut Ui, is_live: bool, out: &mut Vec<Msg>) {
        let (viewer, colours) = (self.viewer, theme::palette(ui));
        let played = self.document.judged().played().filter(|played| is_live && !played.fixture.script.is_empty());
        let has_findings = !viewer.marks.is_empty();
        let rows = usize::from(has_findings)
            + played.iter().len()
            + Lane::iter().map(|lane| viewer.lanes.rows(lane).len()).sum::<usize>();
        let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let mut board = TimelinePainter::new(ui, rect, viewer.visible.clone(), rows, 62.0);
        let (ruler, body) = board.plot.split_top_bottom_at_y(board.plot.top() + RULER_HEIGHT);
        let [ruler, body] = [(ruler, "Ruler"), (body, "Timeline")].map(|(rect, name)| {
            let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::slider(true, viewer.playhead.secs(), name));
            response
        });

        board.shade_steps(&viewer.lanes);
        let (findings_row, script_row) =
            (has_findings.then(|| board.row("Findings")), played.map(|played| (played, board.row("Script"))));
        let hovered = Lane::iter().filter_map(|lane| board.lane(lane, &viewer.lanes, body.hover_pos())).last();
        let x = board.axis.x(viewer.playhead);
        board.painter.vline(x, board.plot.y_range(), Stroke::new(1.5, colours.text));
        if let Some(row) = findings_row {
            self.findings(ui, &board, row, out);
        }
        if let Some((played, row)) = script_row {
            script_steps::ui(ui, &board, row, played, out);
        }
        board.paint_labels();
        self.measurement(&board, colours);
        let head = [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 8.0)].map(|corner| pos2(x, board.plot.top()) + corner);
        board.painter.add(Shape::convex_polygon(head.to_vec(), colours.text, Stroke::NONE));

        let time_at = |x: f32| board.axis.time(board.axis.x.clamp(x));
        out.extend(ruler.interact_pointer_pos().map(|pointer| Msg::Move(Move::To(time_at(pointer.x)))));
        self.wheel(ui, &board, out);
        self.pointer(ui, &board, &body, hovered, out);
    }

    /// The wheel zooms, and pans sideways or with Shift.
    fn wheel(&self, ui: &Ui, board: &TimelinePainter, out: &mut Vec<Msg>) {
        let (scroll, pinch, pointer) =
            ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta(), input.pointer.hover_pos()));
        let is_turned = ui.rect_contains_pointer(board.plot) && (scroll != Vec2::ZERO || pinch != 1.0);
        if is_turned && let Some(pointer) = pointer {
            let shift = Time::from_secs(-f64::from(scroll.x) * board.axis.seconds_a_point());
            let factor = f64::from((-scroll.y / 200.0).exp() / pinch);
            out.push(Msg::Move(Move::Zoom { about: board.axis.time(pointer.x), factor, shift }));
        }
    }

    /// Below the ruler, a click seeks, a drag measures, a middle drag pans, and a right click adds a step.
    fn pointer(
        &self,
        ui: &Ui,
        board: &TimelinePainter,
        body: &Response,
        hovered: Option<&LaneItem>,
        out: &mut Vec<Msg>,
    ) {
        let axis = &board.axis;
        let time_at = |x: f32| axis.time(axis.x.clamp(x));
        let snapped = |x: f32| {
            let (trace, t) = (&self.viewer.trace, time_at(x));
            let around = trace.events.iter().skip(trace.played_by(t).saturating_sub(1)).take(2).map(|timed| timed.t);
            let within_reach = around.filter(|&near| (axis.x(near) - x).abs() < SNAP);
            within_reach.min_by_key(|&near| near.max(t) - near.min(t)).unwrap_or(t.share(1))
        };
        let (origin, pointer) = (ui.input(|input| input.pointer.press_origin()), body.interact_pointer_pos());
        if body.dragged_by(egui::PointerButton::Middle) {
            let shift = Time::from_secs(-f64::from(body.drag_delta().x) * axis.seconds_a_point());
            out.push(Msg::Move(Move::Zoom { about: axis.times.start, factor: 1.0, shift }));
        } else if body.dragged_by(egui::PointerButton::Primary)
            && let Some((from, to)) = origin.zip(pointer)
        {
            out.push(Msg::Move(Move::Measure(Some((snapped(from.x), snapped(to.x))))));
        } else if body.clicked()
            && let Some(pointer) = pointer
        {
            // A double click on a step fills the timeline with it.
            if body.double_clicked()
                && let Some(item) = hovered.filter(|item| {
                    self.viewer.lanes.rows(Lane::Steps).iter().flatten().any(|step| std::ptr::eq(step, *item))
                })
            {
                let (span, visible) = (item.times.end - item.times.start, &self.viewer.visible);
                let factor = span.secs() * 1.2 / (visible.end - visible.start).secs();
                out.push(Msg::Move(Move::Zoom {
                    about: visible.start,
                    factor,
                    shift: item.times.start - span.share(10) - visible.start,
                }));
            }
            // A bar is selected where it was clicked, and a mark at its own instant.
            let at = hovered.filter(|item| item.fill.is_none()).map_or(time_at(pointer.x), |item| item.times.start);
            out.extend(
                [Move::Measure(None), Move::To(at), Move::Select(hovered.map(|item| item.event))].map(Msg::Move),
            );
        } else if body.secondary_clicked()
            && let Some(pointer) = pointer
        {
            out.push(Msg::Move(Move::To(time_at(pointer.x))));
        }
        if PRESSES[0].applies_to(self.document) {
            body.context_menu(|ui| script_tab::presses_menu(ui, "Add here: ", (self.document, self.viewer), out));
        }
        if !body.dragged()
            && let Some(item) = hovered
        {
            body.clone().on_hover_ui_at_pointer(|ui| {
                ui.strong(item.describe());
                ui.monospace(events_tab::line_of(self.document, self.viewer, item.event).1);
            });
        }
    }

    fn measurement(&self, board: &TimelinePainter, colours: &theme::Palette) {
        let Some(range) = &self.viewer.measured else { return };
        let area = Rect::from_x_y_ranges(board.axis.x(range.start)..=board.axis.x(range.end), board.plot.y_range());
        let outline = Stroke::new(1.0, colours.accent);
        board.painter.rect(area, 0, colours.accent.gamma_multiply(0.15), outline, egui::StrokeKind::Middle);
        let length = (range.end - range.start).length();
        let label = board.painter.layout_no_wrap(length, FontId::proportional(12.0), Color32::WHITE);
        let centre = pos2(area.intersect(board.plot).center().x, area.top() + RULER_HEIGHT / 2.0);
        let plate = Rect::from_center_size(centre, label.size() + vec2(10.0, 3.0));
        board.painter.rect_filled(plate, 3, theme::bar::LINE);
        board.painter.galley(plate.center() - label.size() / 2.0, label, Color32::WHITE);
    }

    /// Marks that would cover each other stand side by side, up to a few. The chosen one is always there.
    fn findings(&self, ui: &Ui, board: &TimelinePainter, row: Rect, out: &mut Vec<Msg>) {
        let (colours, marks, axis) = (theme::palette(ui), &self.viewer.marks, &board.axis);
        let mut shown = Vec::new();
        let (mut next, mut free_from) = (marks.partition_point(|&(t, _)| t < axis.time(row.left())), f32::MIN);
        while let Some(&(t, index)) = marks.get(next).filter(|(t, _)| axis.x(*t) <= row.right()) {
            let centre = axis.x(t).max(free_from);
            shown.push((t, index, centre));
            free_from = centre + BADGE;
            next += 1 + marks[next + 1..].partition_point(|&(later, _)| axis.x(later) + 3.0 * BADGE < free_from);
        }
        let findings = &self.document.judged().verdict.findings;
        let pointed = self.viewer.pointed.filter(|pointed| shown.iter().all(|(_, index, _)| index != pointed));
        shown
            .extend(pointed.and_then(|index| self.viewer.time_of(findings.get(index)?).map(|t| (t, index, axis.x(t)))));
        let is_crowded = shown.len() > 12;

        for (t, index, centre) in shown {
            let (found, is_pointed, centre) =
                (&findings[index], self.viewer.pointed == Some(index), pos2(centre, row.center().y));
            let (mark, colour) = colours.finding(found);
            if is_pointed || !is_crowded {
                let line = [pos2(axis.x(t), centre.y), pos2(axis.x(t), board.plot.bottom())];
                board.painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, colour), 3.0, 3.0));
            }
            board.badge(centre, mark, colour, is_pointed);
            let area = Rect::from_center_size(centre, Vec2::splat(BADGE)).intersect(board.plot);
            let response = ui.interact(area, ui.scope_id().with(("finding", index)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Mark of {}", found.finding.rule)));
            let response = response
                .on_hover_ui(|ui| _ = ui.label(format!("{}\n{}", found.finding.rule, plain(&found.finding.message))));
            if response.clicked() {
                out.push(Msg::PointAt(index));
            }
        }
    }
}
