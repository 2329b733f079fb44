//! Paints a ruler and rows of bars and marks against it.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rangef, Rect, Shape, Stroke, Ui, pos2, vec2};

use crate::app::lanes::{Lane, LaneItem, Lanes};
use crate::app::theme::{self, Palette};
use crate::model::Time;

pub const RULER_HEIGHT: f32 = 20.0;
pub const BADGE: f32 = 17.0;
const TALLEST_ROW: f32 = 52.0;
/// Room at each end, for marks on the first and last instant.
const INSET: f32 = 10.0;
/// A row with more items in view than this is drawn as a texture of them, every few points.
const CROWD: usize = 150;
const CROWD_STEP: f32 = 4.0;

/// Time against x.
pub struct Axis {
    pub times: Range<Time>,
    pub x: Rangef,
}

impl Axis {
    pub fn seconds_a_point(&self) -> f64 {
        (self.times.end - self.times.start).secs() / f64::from(self.x.span().max(1.0))
    }

    /// Far-off times stop a little outside, where f32 is still exact.
    pub fn x(&self, t: Time) -> f32 {
        (self.x.min + ((t - self.times.start).secs() / self.seconds_a_point()) as f32)
            .clamp(self.x.min - 500.0, self.x.max + 500.0)
    }

    pub fn time(&self, x: f32) -> Time {
        self.times.start + Time::from_secs(f64::from(x - self.x.min) * self.seconds_a_point())
    }
}

/// Rows are added from the top down.
pub struct TimelinePainter {
    pub axis: Axis,
    /// The area right of the names, and a painter that keeps to it.
    pub plot: Rect,
    pub painter: Painter,
    frame: Painter,
    colours: &'static Palette,
    row_height: f32,
    pub top: f32,
    /// They are painted last, so that no line runs through them.
    labels: RefCell<Vec<Shape>>,
}

impl TimelinePainter {
    pub fn new(ui: &Ui, rect: Rect, times: Range<Time>, rows: usize, names_width: f32) -> Self {
        let (plot, colours) = (rect.with_min_x(rect.left() + names_width), theme::palette(ui));
        let board = Self {
            axis: Axis { times, x: plot.x_range().shrink(INSET) },
            plot,
            painter: ui.painter_at(plot),
            frame: ui.painter_at(rect),
            colours,
            row_height: ((rect.height() - RULER_HEIGHT - 2.0) / rows.max(1) as f32).clamp(1.0, TALLEST_ROW),
            top: rect.top() + RULER_HEIGHT,
            labels: RefCell::default(),
        };
        board.frame.rect(rect, 6, colours.sunken, Stroke::new(1.0, colours.edge), egui::StrokeKind::Inside);
        board.ruler();
        board
    }

    fn ruler(&self) {
        let Self { axis, plot, painter, colours, .. } = self;
        let digits = axis.times.end.secs().max(1.0).log10();
        let least = (axis.seconds_a_point() * (48.0 + 8.0 * digits)).max(0.001);
        let decade = 10_f64.powf(least.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|times| times * decade);
        let step = steps.find(|&step| step >= least).unwrap_or(10.0 * decade);
        let first = (axis.times.start.secs() / step).ceil();
        let ticks = (0..200).map(|index| Time::from_secs((first + f64::from(index)) * step));
        for t in ticks.take_while(|&t| t <= axis.times.end) {
            painter.vline(axis.x(t), plot.y_range().shrink(1.0), Stroke::new(1.0, colours.edge.gamma_multiply(0.5)));
            let label = painter.layout_no_wrap(t.to_string(), FontId::proportional(theme::SMALL), colours.dim);
            if axis.x(t) + label.size().x + 6.0 < plot.right() {
                self.add_label(pos2(axis.x(t) + 4.0, plot.top() + 5.0), label, colours.sunken);
            }
        }
    }

    /// Every other step has a band behind it, down through all the lanes.
    pub fn shade_steps(&self, lanes: &Lanes) {
        let Some(steps) = lanes.rows(Lane::Steps).first() else { return };
        let first = steps.partition_point(|step| step.times.end < self.axis.times.start);
        let in_view =
            steps.iter().enumerate().skip(first).take_while(|(_, step)| step.times.start <= self.axis.times.end);
        for (_, step) in in_view.take(CROWD).filter(|(index, _)| index % 2 == 1) {
            let band = Rect::from_x_y_ranges(
                self.axis.x(step.times.start)..=self.axis.x(step.times.end),
                self.top..=self.plot.bottom(),
            );
            self.painter.rect_filled(band, 0, self.colours.text.gamma_multiply(0.06));
        }
    }

    /// The next row. One with no name continues the row above.
    pub fn row(&mut self, name: &str) -> Rect {
        let row = Rect::from_x_y_ranges(self.plot.x_range(), self.top..=self.top + self.row_height);
        self.top = row.bottom();
        if !name.is_empty() {
            let left = row.left() - 54.0;
            let divider = Stroke::new(1.0, self.colours.edge.gamma_multiply(0.6));
            self.frame.hline(left - 8.0..=row.right(), row.top(), divider);
            let font = FontId::proportional(12.0);
            self.frame.text(pos2(left, row.center().y), Align2::LEFT_CENTER, name, font, self.colours.dim);
        }
        row
    }

    /// Paints a lane's rows, and returns the item under the pointer.
    pub fn lane<'a>(&mut self, lane: Lane, lanes: &'a Lanes, pointer: Option<Pos2>) -> Option<&'a LaneItem> {
        let rows = lanes.rows(lane).iter().enumerate();
        rows.filter_map(|(index, items)| {
            let row = self.row(if index == 0 { lane.into() } else { "" });
            self.items(row, items, pointer.filter(|&pointer| row.contains(pointer)))
        })
        .last()
    }

    fn add_label(&self, corner: Pos2, text: Arc<Galley>, ground: Color32) {
        let plate = Shape::rect_filled(Rect::from_min_size(corner, text.size()).shrink2(vec2(0.0, 1.0)), 0, ground);
        self.labels.borrow_mut().extend([plate, Shape::galley(corner, text, self.colours.text)]);
    }

    pub fn paint_labels(&self) {
        self.painter.extend(self.labels.take());
    }

    /// A mark in a ring.
    pub fn badge(&self, centre: Pos2, mark: &str, colour: Color32, is_pointed: bool) {
        let ring = if is_pointed { Stroke::new(2.5, self.colours.pointer) } else { Stroke::new(1.0, colour) };
        self.painter.circle(centre, BADGE / 2.0, self.colours.sunken, ring);
        self.painter.text(centre, Align2::CENTER_CENTER, mark, FontId::proportional(theme::SMALL), colour);
    }

    fn items<'a>(&self, row: Rect, items: &'a [LaneItem], pointer: Option<Pos2>) -> Option<&'a LaneItem> {
        let axis = &self.axis;
        let (from, to) = (axis.time(row.left()), axis.time(row.right()));
        let items = &items[items.partition_point(|item| item.times.end < from)..];
        let items = &items[..items.partition_point(|item| item.times.start <= to)];
        if items.len() > CROWD {
            return self.crowd(row, items, pointer);
        }
        let mut hovered = None;
        for (index, item) in items.iter().enumerate() {
            let (shape, room) = self.item(row, item, &items[index + 1..]);
            self.label(item, room, row.center().y);
            hovered = pointer.filter(|pointer| shape.x_range().contains(pointer.x)).map(|_| item).or(hovered);
        }
        hovered
    }

    /// One item for every step or two, in one mesh.
    fn crowd<'a>(&self, row: Rect, items: &'a [LaneItem], pointer: Option<Pos2>) -> Option<&'a LaneItem> {
        let (axis, mut mesh, mut wide) = (&self.axis, Mesh::default(), Vec::new());
        let (mut index, mut stride, mut hovered) = (0, 1, None);
        while let Some(item) = items.get(index) {
            let (shape, colour) = self.shape(row, item);
            let shape = if item.fill.is_some() {
                shape
            } else {
                Rect::from_center_size(shape.center(), vec2(2.0, shape.height()))
            };
            mesh.add_colored_rect(shape, colour);
            if shape.width() > 4.0 * CROWD_STEP {
                wide.push((item, shape));
            }
            hovered =
                pointer.filter(|pointer| shape.x_range().expand(2.0).contains(pointer.x)).map(|_| item).or(hovered);

            // A search costs a cache miss at each probe, and the last stride is usually near enough.
            let [near, far] = [1.0, 2.0].map(|steps| axis.time(axis.x(item.times.end) + steps * CROWD_STEP));
            if !items.get(index + stride).is_some_and(|next| (near..far).contains(&next.times.end)) {
                stride = 1 + items[index + 1..].partition_point(|next| next.times.end < near);
            }
            index += stride;
        }
        self.painter.add(mesh);
        for (item, bar) in wide {
            self.label(item, room_on(bar, row), row.center().y);
        }
        hovered
    }

    /// A bar, or the square around a mark, and its colour.
    fn shape(&self, row: Rect, item: &LaneItem) -> (Rect, Color32) {
        let (left, right, middle) = (self.axis.x(item.times.start), self.axis.x(item.times.end), row.center().y);
        let half = (row.height() / 2.0 - 2.0).clamp(2.0, 13.0);
        let mark = |side: f32| Rect::from_center_size(pos2(left, middle), vec2(side, side));
        match item.fill {
            Some(fill) => {
                (Rect::from_x_y_ranges(left + 0.5..=(right - 0.5).max(left + 2.0), middle - half..=middle + half), fill)
            }
            None if item.label.is_empty() => (mark(3.0), self.colours.dim),
            None => (mark(8.0), self.colours.accent),
        }
    }

    /// Returns the item's extent, and the room for its label.
    fn item(&self, row: Rect, item: &LaneItem, later: &[LaneItem]) -> (Rect, Rangef) {
        let (shape, colour) = self.shape(row, item);
        if item.fill.is_some() {
            self.painter.rect_filled(shape, if shape.width() < 8.0 { 0 } else { 3 }, colour);
            return (shape, room_on(shape, row));
        }
        self.painter.circle_filled(shape.center(), shape.width() / 2.0, colour);
        let next = later.iter().take(32).find(|next| !next.label.is_empty());
        let limit = next.map_or(row.right(), |next| self.axis.x(next.times.start) - 6.0).min(row.right());
        (Rect::from_center_size(shape.center(), vec2(10.0, row.height())), Rangef::new(shape.center().x + 7.0, limit))
    }

    /// A label that does not fit gives way to its first word, and then to the tooltip.
    fn label(&self, item: &LaneItem, room: Rangef, middle: f32) {
        if room.span() < 7.0 || item.label.is_empty() || self.row_height < 11.0 {
            return;
        }
        let ink = if item.fill.is_some() { Color32::WHITE } else { self.colours.text };
        let word = item.label.split(' ').next().unwrap_or_default();
        let labels = [item.label.as_str(), word].into_iter();
        let may_fit = labels.filter(|label| label.chars().count() as f32 * 3.5 < room.span());
        let mut galleys =
            may_fit.map(|label| self.painter.layout_no_wrap(label.to_owned(), FontId::proportional(theme::SMALL), ink));
        if let Some(galley) = galleys.find(|galley| galley.size().x <= room.span()) {
            self.add_label(
                pos2(room.min, middle - galley.size().y / 2.0),
                galley,
                item.fill.unwrap_or(self.colours.sunken),
            );
        }
    }
}

/// Where a bar's label can stand.
fn room_on(bar: Rect, row: Rect) -> Rangef {
    Rangef::new(bar.left().max(row.left()) + 3.0, bar.right() - 1.0)
}
