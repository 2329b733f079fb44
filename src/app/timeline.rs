//! The timeline: a ruler, the findings, a lane for each kind of event, and the playhead.

use std::ops::Range;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};
use strum::IntoEnumIterator;

use super::lanes::{Item, Lane};
use super::theme::{self, Palette};
use super::viewer::{Move, Viewer};
use super::{Msg, events};
use crate::model::Time;
use crate::workspace::Document;

const NAMES_WIDTH: f32 = 62.0;
const RULER_HEIGHT: f32 = 22.0;
const TALLEST_ROW: f32 = 44.0;
/// Room at each end, for marks on the first and last instant.
const INSET: f32 = 10.0;

/// Time against x.
struct Axis {
    times: Range<Time>,
    x: Rangef,
}

impl Axis {
    fn seconds_a_point(&self) -> f64 {
        (self.times.end - self.times.start).secs() / f64::from(self.x.span().max(1.0))
    }

    /// Far-off times stop a little outside, where f32 is still exact.
    fn x(&self, t: Time) -> f32 {
        (self.x.min + ((t - self.times.start).secs() / self.seconds_a_point()) as f32)
            .clamp(self.x.min - 500.0, self.x.max + 500.0)
    }

    fn time(&self, x: f32) -> Time {
        self.times.start + Time::from_secs(f64::from(x - self.x.min) * self.seconds_a_point())
    }
}

pub struct Timeline<'a> {
    pub document: &'a Document,
    pub viewer: &'a Viewer,
}

impl Timeline<'_> {
    pub fn ui(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (viewer, colours) = (self.viewer, theme::palette(ui));
        let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let plot = rect.with_min_x(rect.left() + NAMES_WIDTH);
        let response = ui.interact(plot, ui.scope_id().with("timeline"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::slider(true, viewer.playhead.secs(), "Timeline"));
        let axis = Axis { times: viewer.visible.clone(), x: plot.x_range().shrink(INSET) };
        interact(ui, &response, &axis, out);

        let (frame, painter) = (ui.painter_at(rect), ui.painter_at(plot));
        frame.rect(rect, 6, colours.sunken, Stroke::new(1.0, colours.edge), egui::StrokeKind::Inside);
        paint_ruler(&painter, plot, &axis, colours);

        let rows = 1 + Lane::iter().map(|lane| viewer.lanes.rows(lane).len()).sum::<usize>();
        let height = ((rect.height() - RULER_HEIGHT - 2.0) / rows as f32).min(TALLEST_ROW);
        let mut top = rect.top() + RULER_HEIGHT;
        let mut next_row = |name: &str| {
            let row = Rect::from_x_y_ranges(plot.x_range(), top..=top + height);
            top += height;
            if !name.is_empty() {
                frame.hline(rect.x_range(), row.top(), Stroke::new(1.0, colours.edge.gamma_multiply(0.6)));
                frame.text(
                    pos2(rect.left() + 8.0, row.center().y),
                    Align2::LEFT_CENTER,
                    name,
                    FontId::proportional(12.0),
                    colours.dim,
                );
            }
            row
        };
        let findings_row = next_row("Findings");
        let mut hovered = None;
        for lane in Lane::iter() {
            for (index, items) in viewer.lanes.rows(lane).iter().enumerate() {
                let row = next_row(if index == 0 { lane.into() } else { "" });
                hovered = paint_row(&painter, row, &axis, items, colours, response.hover_pos()).or(hovered);
            }
        }
        self.findings(ui, &painter, findings_row, &axis, out);

        let x = axis.x(viewer.playhead);
        painter.vline(x, plot.y_range(), Stroke::new(1.5, colours.text));
        let head = [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 8.0)].map(|corner| pos2(x, plot.top()) + corner);
        painter.add(Shape::convex_polygon(head.to_vec(), colours.text, Stroke::NONE));
        if let Some(item) = hovered.filter(|_| !response.dragged()) {
            response.on_hover_ui_at_pointer(|ui| self.details(ui, item));
        }
    }

    fn details(&self, ui: &mut Ui, item: &Item) {
        let Range { start, end } = item.times;
        ui.strong(if item.fill.is_some() {
            format!("{}: {start} to {end} ({})", item.label, (end - start).length())
        } else {
            format!("At {start}")
        });
        ui.monospace(events::text_of(self.document, self.viewer, item.event));
    }

    /// Marks that would cover each other stand side by side, up to a few.
    fn findings(&self, ui: &Ui, painter: &Painter, row: Rect, axis: &Axis, out: &mut Vec<Msg>) {
        const SIZE: f32 = 17.0;
        let colours = theme::palette(ui);
        let findings = self.document.reading().verdict.findings.iter().enumerate();
        let mut marks: Vec<_> =
            findings.filter_map(|(index, found)| Some((axis.x(self.viewer.time_of(found)?), index, found))).collect();
        marks.retain(|(x, ..)| row.x_range().contains(*x));
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut free_from = f32::MIN;
        for (x, index, found) in marks {
            let is_pointed = self.viewer.pointed == Some(index);
            if free_from > x + 3.0 * SIZE && !is_pointed {
                continue;
            }
            let ((mark, colour), centre) = (colours.finding(found), pos2(x.max(free_from), row.center().y));
            free_from = centre.x + SIZE;
            painter.extend(Shape::dashed_line(
                &[pos2(x, row.center().y), pos2(x, painter.clip_rect().bottom())],
                Stroke::new(1.0, colour),
                3.0,
                3.0,
            ));
            painter.circle(
                centre,
                SIZE / 2.0,
                colours.sunken,
                if is_pointed { Stroke::new(2.5, colours.pointer) } else { Stroke::new(1.0, colour) },
            );
            painter.text(centre, Align2::CENTER_CENTER, mark, FontId::proportional(theme::SMALL), colour);
            let response = ui.interact(
                Rect::from_center_size(centre, Vec2::splat(SIZE)),
                ui.scope_id().with(("finding", index)),
                Sense::click(),
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Mark of {}", found.finding.rule)));
            if response.on_hover_text(format!("{}\n{}", found.finding.rule, found.finding.message)).clicked() {
                out.push(Msg::PointAt(index));
            }
        }
    }
}

/// A click or a drag scrubs. The wheel zooms, and pans sideways or with Shift.
fn interact(ui: &Ui, response: &Response, axis: &Axis, out: &mut Vec<Msg>) {
    if let Some(pointer) = response.interact_pointer_pos() {
        out.push(Msg::Move(Move::To(axis.time(axis.x.clamp(pointer.x)))));
    }
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
    if let Some(pointer) = response.hover_pos().filter(|_| scroll != Vec2::ZERO || pinch != 1.0) {
        let shift = Time::from_secs(-f64::from(scroll.x) * axis.seconds_a_point());
        out.push(Msg::Move(Move::Zoom {
            about: axis.time(pointer.x),
            factor: f64::from((-scroll.y / 200.0).exp() / pinch),
            shift,
        }));
    }
}

fn paint_ruler(painter: &Painter, plot: Rect, axis: &Axis, colours: &Palette) {
    let digits = axis.times.end.secs().max(1.0).log10();
    let least = (axis.seconds_a_point() * (48.0 + 8.0 * digits)).max(0.001);
    let decade = 10_f64.powf(least.log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().map(|times| times * decade).find(|&step| step >= least).unwrap_or(10.0 * decade);
    let first = (axis.times.start.secs() / step).ceil();
    let ticks = (0..200).map(|index| Time::from_secs((first + f64::from(index)) * step));
    for t in ticks.take_while(|&t| t <= axis.times.end) {
        painter.vline(axis.x(t), plot.y_range().shrink(1.0), Stroke::new(1.0, colours.edge.gamma_multiply(0.5)));
        let label = painter.layout_no_wrap(t.to_string(), FontId::proportional(theme::SMALL), colours.dim);
        if axis.x(t) + label.size().x + 6.0 < plot.right() {
            painter.galley(pos2(axis.x(t) + 4.0, plot.top() + 6.0), label, colours.dim);
        }
    }
}

/// Paints what is visible, at most one item for each point of width, and returns the one under the pointer.
fn paint_row<'a>(
    painter: &Painter,
    row: Rect,
    axis: &Axis,
    items: &'a [Item],
    colours: &Palette,
    pointer: Option<Pos2>,
) -> Option<&'a Item> {
    let (font, middle) = (FontId::proportional(theme::SMALL), row.center().y);
    let (mut index, mut hovered) = (items.partition_point(|item| axis.x(item.times.end) < row.left()), None);
    while let Some(item) = items.get(index).filter(|item| axis.x(item.times.start) <= row.right()) {
        let (left, right) = (axis.x(item.times.start), axis.x(item.times.end));
        index += 1 + items[index + 1..]
            .partition_point(|next| axis.x(next.times.end) < right + 1.0 && axis.seconds_a_point() > 0.1);
        let (shape, label_room, ink) = match item.fill {
            Some(fill) => {
                let half = (row.height() / 2.0 - 3.0).clamp(2.0, 12.0);
                let bar =
                    Rect::from_x_y_ranges(left + 0.5..=(right - 0.5).max(left + 1.5), middle - half..=middle + half);
                painter.rect_filled(bar, 3, fill);
                (bar, Rangef::new(bar.left().max(row.left()) + 3.0, bar.right() - 1.0), Color32::WHITE)
            }
            None => {
                let (radius, colour) = if item.label.is_empty() { (1.5, colours.dim) } else { (4.0, colours.accent) };
                painter.circle_filled(pos2(left, middle), radius, colour);
                let next = items[index..].iter().take(64).find(|next| !next.label.is_empty());
                let limit = next.map_or(row.right(), |next| axis.x(next.times.start) - 6.0).min(row.right());
                (
                    Rect::from_center_size(pos2(left, middle), vec2(10.0, row.height())),
                    Rangef::new(left + 7.0, limit),
                    colours.text,
                )
            }
        };
        // A label that does not fit gives way to its first word, on a bar to its first letters, and then to the tooltip.
        let word = item.label.split(' ').next().unwrap_or_default();
        let letters =
            [5, 3, 1].map(|count| &word[..word.floor_char_boundary(count)]).into_iter().filter(|_| item.fill.is_some());
        let mut labels = [item.label.as_str(), word].into_iter().chain(letters).filter(|_| label_room.span() > 6.0);
        let lay_out = |label: &str| {
            Some(painter.layout_no_wrap(label.to_owned(), font.clone(), ink))
                .filter(|galley| galley.size().x <= label_room.span())
        };
        if let Some(galley) = labels.find_map(lay_out) {
            let corner = pos2(label_room.min, middle - galley.size().y / 2.0);
            if item.fill.is_none() {
                painter.rect_filled(Rect::from_min_size(corner, galley.size()), 0, colours.sunken);
            }
            painter.galley(corner, galley, ink);
        }
        hovered = pointer.filter(|&pointer| shape.contains(pointer)).map(|_| item).or(hovered);
    }
    hovered
}
