//! The info modal, and the buttons in the corner of the stage.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::colours;
use super::overlays::fitted;
use super::pictures::paint_picture;
use super::scene::Hotspot;
use crate::decks::DeckLayout;
use crate::model::{Click, InfoModal, InfoView, Press, page_name};

/// The panel at the size that its pages are laid out for, and where a page stands in it.
pub const PANEL: Vec2 = vec2(960.0, 540.0);
const PAGE: Pos2 = pos2(30.0, 60.0);
const FOOTER: f32 = 508.0;
const BUTTON: f32 = 21.0;

fn spot(rect: Rect, click: Click, name: impl Into<String>) -> Hotspot {
    Hotspot { rect, press: Press::Info(click), name: name.into() }
}

/// The sound button, which does nothing here, and the info button under it.
pub fn buttons(painter: &Painter, corner: Pos2, side: f32) -> Hotspot {
    let at = |row: f32| Rect::from_min_size(corner + vec2(-side, row * (side + 4.0)), Vec2::splat(side));
    for (row, face) in [(0.0, "🔊"), (1.0, "i")] {
        painter.circle(at(row).center(), side / 2.0, colours::SPIN_OFF, Stroke::new(1.0, colours::CABINET_EDGE));
        let ink = if row == 0.0 { colours::TEXT_DIM } else { colours::TEXT };
        fitted(painter, at(row).center(), side * 0.7, face, side * 0.72, ink);
    }
    spot(at(1.0), Click::Open, "The game's info button")
}

/// Dims `room`, and paints the panel in the middle of it.
pub fn over(painter: &Painter, room: Rect, deck: (&InfoModal, Option<&DeckLayout>), view: InfoView) -> Vec<Hotspot> {
    painter.rect_filled(room, 8, Color32::from_black_alpha(170));
    let panel = Rect::from_center_size(room.center(), PANEL * ((room.size() - vec2(20.0, 28.0)) / PANEL).min_elem());
    let outside = Rect::from_min_max(room.min, pos2(room.right(), panel.top()));
    let mut spots =
        vec![spot(room, Click::Outside, "The modal's backdrop"), spot(outside, Click::Outside, "Outside the modal")];
    spots.extend(paint_modal(painter, panel, deck, view));
    spots
}

/// Fills `panel`, which has the shape of [`PANEL`]. The dots and arrows are the view's, right or wrong.
pub fn paint_modal(
    painter: &Painter,
    panel: Rect,
    (modal, layout): (&InfoModal, Option<&DeckLayout>),
    view: InfoView,
) -> Vec<Hotspot> {
    let scale = panel.width() / PANEL.x;
    let at = |x: f32, y: f32| panel.min + vec2(x, y) * scale;
    let font = |size: f32| FontId::proportional((size * scale * 4.0).floor().max(4.0) / 4.0);
    painter.rect(panel, 12.0 * scale, colours::CABINET, Stroke::new(1.5, colours::GOLD), StrokeKind::Inside);
    painter.text(at(PANEL.x / 2.0, 26.0), Align2::CENTER_CENTER, "INFO", font(26.0), colours::TEXT);
    for y in [50.0, FOOTER - 31.0] {
        painter.hline(at(16.0, y).x..=at(PANEL.x - 16.0, y).x, at(0.0, y).y, Stroke::new(1.0, colours::CABINET_EDGE));
    }

    let on_page = |[x, y]: [f32; 2]| at(PAGE.x + x, PAGE.y + y);
    let Some(blocks) = layout.and_then(|layout| layout.page_blocks(view.place())) else {
        let text = crate::model::words::capitalised(&page_name(view.place()));
        painter.text(panel.center(), Align2::CENTER_CENTER, text, font(30.0), colours::TEXT_DIM);
        return footer(painter, panel, modal, view);
    };
    for block in blocks {
        if let Some(placed) = &block.picture {
            let rect = Rect::from_min_size(on_page(placed.at), Vec2::from(placed.size) * scale);
            paint_picture(painter, rect, placed.picture.as_ref().ok());
        }
        for line in &block.lines {
            let ink = if line.is_gold { colours::GOLD } else { colours::TEXT };
            painter.text(on_page(line.at), Align2::LEFT_TOP, &line.text, font(line.size), ink);
        }
    }
    if blocks.iter().any(|block| !block.clipped.is_empty()) {
        painter.text(at(PANEL.x - 20.0, 26.0), Align2::RIGHT_CENTER, "✖ text does not fit", font(18.0), colours::ALARM);
    }
    footer(painter, panel, modal, view)
}

fn footer(painter: &Painter, panel: Rect, modal: &InfoModal, view: InfoView) -> Vec<Hotspot> {
    let (scale, mut spots) = (panel.width() / PANEL.x, vec![spot(panel, Click::Panel, "The modal's page")]);
    let square = |x: f32, radius: f32| {
        Rect::from_center_size(panel.min + vec2(x, FOOTER) * scale, Vec2::splat(2.0 * radius * scale))
    };
    let mut button = |x: f32, face: &str, is_lit: bool, click: Click, name: String| {
        let rect = square(x, BUTTON);
        let (fill, ink) = if is_lit { (colours::GOLD, colours::WELL) } else { (colours::SPIN_OFF, colours::TEXT) };
        painter.circle(rect.center(), rect.width() / 2.0, fill, Stroke::new(1.0, colours::CABINET_EDGE));
        fitted(painter, rect.center(), rect.width() * 0.7, face, 26.0 * scale, ink);
        spots.push(spot(rect, click, name));
    };
    let tabs: Vec<char> =
        if modal.tabs.is_empty() { vec!['i', '?'] } else { modal.tabs.iter().map(|tab| tab.id).collect() };
    for (index, tab) in (0_u8..).zip(tabs) {
        let x = 42.0 + 52.0 * f32::from(index);
        button(x, &tab.to_string(), tab == view.tab, Click::Tab { tab }, format!("Tab {tab} of the modal"));
    }
    for (x, face, is_shown, click) in [
        (146.0, "◀", view.previous, Click::Previous),
        (94.0, "▶", view.next, Click::Next),
        (42.0, "↩", true, Click::Close),
    ] {
        if is_shown {
            button(PANEL.x - x, face, false, click, format!("{click} in the modal"));
        }
    }
    let step = (480.0 / f32::from(view.dots.max(1))).min(30.0);
    for page in 1..=view.dots {
        let rect = square(PANEL.x / 2.0 + step * (f32::from(page) - 0.5 - f32::from(view.dots) / 2.0), step / 2.0);
        let (radius, fill) = if page == view.dot { (0.3, colours::GOLD) } else { (0.2, Color32::TRANSPARENT) };
        painter.circle(rect.center(), rect.width() * radius, fill, Stroke::new(1.0, colours::TEXT_DIM));
        spots.push(spot(rect, Click::Dot { page }, format!("Dot {page} of the modal")));
    }
    spots
}
