//! A fixture's script on the timeline. Each step is a handle that can be dragged or removed.

use egui::{Color32, CursorIcon, FontId, Key, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::painter::TimelinePainter;
use crate::app::message::{Edit, Msg};
use crate::app::theme::{self, bar};
use crate::check::PlayedFixture;
use crate::files::splice::Change;
use crate::model::words::plain;
use crate::model::{EventSource, Place};

pub fn ui(ui: &Ui, board: &TimelinePainter, row: Rect, played: &PlayedFixture, out: &mut Vec<Msg>) {
    let (colours, run) = (theme::palette(ui), &played.run);

    let steps = run.sources.iter().zip(&run.events).filter_map(|(source, timed)| {
        if let EventSource::Script(index) = source { Some((*index, timed.t)) } else { None }
    });
    let mut free_from = f32::MIN;
    for (index, t) in steps.filter(|&(_, t)| row.x_range().contains(board.axis.x(t))) {
        let step = &played.fixture.script[index];
        let label =
            board.painter.layout_no_wrap(step.press.to_string(), FontId::proportional(theme::SMALL), Color32::WHITE);
        let (x, size) = (board.axis.x(t), vec2(label.size().x + 10.0, (row.height() - 2.0).min(20.0)));
        let rect =
            Rect::from_min_size(pos2(x.max(free_from).min(row.right() - size.x), row.center().y - size.y / 2.0), size);
        free_from = rect.right() + 1.0;

        let response = ui
            .interact(rect, ui.scope_id().with(("step", index)), Sense::click_and_drag())
            .on_hover_cursor(CursorIcon::Grab);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Handle of step {}", index + 1)));
        // On release the drag is gone, and the last shift stands.
        let (drag, is_released) = (response.total_drag_delta(), response.drag_stopped());
        let shift = ui.data_mut(|data| {
            let shift: &mut f32 = data.get_temp_mut_or_default(response.id);
            *shift = drag.map_or(if is_released { *shift } else { 0.0 }, |delta| delta.x);
            *shift
        });
        let (x, rect) = (board.axis.x.clamp(x + shift), rect.translate(vec2(shift, 0.0)));
        let guide = colours.accent.gamma_multiply(if response.dragged() { 1.0 } else { 0.4 });
        board.painter.vline(x, row.top()..=board.plot.bottom(), Stroke::new(1.0, guide));
        let outline = if response.hovered() || response.has_focus() { colours.text } else { bar::LINE };
        board.painter.rect(rect, 3, bar::LINE, Stroke::new(1.0, outline), egui::StrokeKind::Inside);
        board.painter.galley(rect.center() - label.size() / 2.0, label, Color32::WHITE);

        let removal = || Msg::Edit(Edit::Splice(vec![(Place::new(0, format!("/script/{index}")), Change::Remove)]));
        if response.drag_stopped() {
            out.push(Msg::Edit(Edit::MoveStep(index, board.axis.time(x))));
        } else if response.clicked() {
            response.request_focus();
        } else if response.has_focus()
            && ui.input(|input| input.key_pressed(Key::Delete) || input.key_pressed(Key::Backspace))
        {
            out.push(removal());
        }
        response.context_menu(|ui| {
            if ui.button("Remove this step").clicked() {
                out.push(removal());
            }
        });
        let words = plain(&step.to_string());
        response
            .on_hover_text(format!("{words}\nDrag to move it. Right-click, or click and press Delete, to remove it."));
    }
}
