//! The Compare tab: a recorded round above the reference presenter's run of it.

use std::sync::Arc;

use egui::{Align2, FontId, Rect, RichText, Role, Sense, Stroke, Ui, WidgetInfo, pos2};

use super::timeline::TimelinePainter;
use crate::app::document_viewer::{Move, Viewer};
use crate::app::lanes::{Lane, Lanes};
use crate::app::message::Msg;
use crate::app::theme;
use crate::document::{Comparison, Document, compare};
use crate::model::words::plain;
use crate::model::{Action, Event, Family, Party, Time, Timed};
use crate::stage::IndexedTrace;

const LANES: [Lane; 5] = [Lane::Player, Lane::Reels, Lane::Phases, Lane::Bonus, Lane::Spin];

struct Sides {
    comparison: Comparison,
    lanes: [Lanes; 2],
    /// As the timeline counts them.
    times: std::ops::Range<Time>,
}

fn sides(document: &Document, viewer: &Viewer) -> Option<Arc<Sides>> {
    let findings = viewer.findings_in(viewer.round).map(|index| &document.judged().verdict.findings[index]);
    let of_client = findings.filter(|found| {
        found.finding.rule.row().party == Party::Client && found.finding.rule.family() != Family::Trace
    });
    let findings: Vec<_> = of_client.filter_map(|found| Some((viewer.time_of(found)?, &found.finding))).collect();
    let comparison = compare(document.game(), &viewer.trace.events[viewer.trace.round(viewer.round)], &findings)?;
    // A client may disable Spin just before it logs the wager.
    let start = viewer.trace.round_times(viewer.round).start;
    let lock =
        Timed { t: Time::ZERO, event: Event::Client { action: Action::SpinButton { enabled: false }, round_id: None } };
    let lock = viewer.trace.scene(start).spin_locked.then_some(lock);
    let traces = [
        IndexedTrace::new(lock.into_iter().chain(comparison.recorded.iter().cloned())),
        IndexedTrace::new(comparison.reference.iter().cloned()),
    ];
    // The wait for the next spin says nothing, and can be long.
    let last_act = |trace: &IndexedTrace| {
        trace.events.iter().rfind(|timed| timed.event.action().is_some()).map_or(Time::ZERO, |timed| timed.t)
    };
    let marked = comparison.difference.as_ref().map_or(Time::ZERO, |difference| difference.recorded_at);
    let end = last_act(&traces[0]).max(last_act(&traces[1])).max(marked) + Time::ms(800);
    Some(Arc::new(Sides {
        lanes: traces.map(|trace| Lanes::of(&trace).later_by(start)),
        comparison,
        times: start..start + end,
    }))
}

pub fn ui(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let (id, colours) = (ui.scope_id().with("sides"), theme::palette(ui));
    let compared = (Arc::as_ptr(document.judged()) as usize, document.text().len(), viewer.round);
    let is_stale = theme::has_changed(ui, "compared", compared);
    let kept = if is_stale { None } else { ui.data(|data| data.get_temp::<Option<Arc<Sides>>>(id)) };
    let sides = kept.unwrap_or_else(|| sides(document, viewer));
    ui.data_mut(|data| data.insert_temp(id, sides.clone()));
    let Some(sides) = sides else {
        ui.label("The server never answered this round, so the reference presenter has nothing to play.");
        return;
    };
    let difference = sides.comparison.difference.as_ref();
    let verdict = match difference {
        Some(difference) => RichText::new(format!("≠ {}", plain(&difference.message))).color(colours.bad),
        None => RichText::new("✔ They differ only in timing and in ways that the rules allow.").color(colours.good),
    };
    ui.label(verdict.size(12.5));

    let (rect, start) =
        (ui.allocate_exact_size(ui.available_size(), Sense::hover()).0, viewer.trace.round_times(viewer.round).start);
    let rows = sides.lanes.iter().flat_map(|lanes| LANES.map(|lane| lanes.rows(lane).len())).sum();
    let mut board = TimelinePainter::new(ui, rect, sides.times.clone(), rows, 132.0);
    let response = ui.interact(board.plot, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Image,
            true,
            format!("The recorded round above the reference's, from {}", sides.times.start),
        )
    });
    if let Some(pointer) = response.interact_pointer_pos() {
        out.push(Msg::Move(Move::To(board.axis.time(pointer.x).clamp(start, sides.times.end))));
    }

    let marks = [
        difference.map(|difference| difference.recorded_at),
        difference.and_then(|difference| difference.reference_at),
    ];
    for (index, (name, mark)) in ["Recorded", "Reference"].into_iter().zip(marks).enumerate() {
        let top = board.top;
        let hovered =
            LANES.into_iter().filter_map(|lane| board.lane(lane, &sides.lanes[index], response.hover_pos())).last();
        let side = Rect::from_x_y_ranges(rect.x_range(), top..=board.top);
        ui.painter().hline(side.x_range(), top, Stroke::new(1.5, colours.dim));
        let corner = pos2(rect.left() + 8.0, top + 4.0);
        ui.painter().text(corner, Align2::LEFT_TOP, name, FontId::proportional(13.0), colours.text);
        if index == 0 {
            board.painter.vline(board.axis.x(viewer.playhead), side.y_range(), Stroke::new(1.5, colours.text));
        }
        if let Some(x) = mark.map(|t| board.axis.x(start + t)) {
            board.painter.vline(x, side.y_range(), Stroke::new(2.5, colours.pointer));
            board.paint_labels();
            board.badge(pos2(x, top + 10.0), "≠", colours.pointer, true);
        }
        if let Some(item) = hovered {
            response.clone().on_hover_text_at_pointer(item.describe());
        }
    }
    board.paint_labels();
}
