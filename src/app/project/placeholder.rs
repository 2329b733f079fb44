//! Paints what stands in for a reference's clip.

use egui::{Label, Ui};

use crate::app::loaded_project::PlaceholderTrace;
use crate::app::theme::palette;
use crate::decks::Art;
use crate::model::{CellSet, Reference, Time};
use crate::stage;

/// Paints a reference's placeholder, `t` into its phase.
pub fn paint_placeholder(
    ui: &mut Ui,
    size: egui::Vec2,
    reference: &Reference,
    reel: Option<&PlaceholderTrace>,
    t: Time,
) -> egui::Response {
    let id = reference.id.as_str();
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK);
    match reel {
        Some(PlaceholderTrace { placeholder, trace }) if ui.is_rect_visible(rect) => {
            let scene = trace.scene(placeholder.moment(t));
            stage::paint_as(ui.painter(), rect, placeholder.scenario.game(), &scene, (CellSet::default(), Some(id)));
        }
        Some(_) => {}
        None => match Art::standing_for(reference) {
            Some(art) => stage::paint_art(ui.painter(), rect, art),
            None => blank(ui, rect, "This game's rounds never have this moment, so there is no placeholder."),
        },
    }
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Placeholder for {id}")));
    response
}

/// A frame with nothing to show but a reason.
pub fn blank(ui: &mut Ui, rect: egui::Rect, text: &str) {
    let colours = palette(ui);
    ui.painter().rect(rect, 8, colours.sunken, egui::Stroke::new(1.0, colours.edge), egui::StrokeKind::Inside);
    let lines =
        ui.painter().layout(text.to_owned(), egui::FontId::proportional(13.5), colours.dim, rect.width() - 40.0);
    ui.place(egui::Rect::from_center_size(rect.center(), lines.size()), Label::new(lines));
}
