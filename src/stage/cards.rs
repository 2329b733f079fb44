//! Playing cards.

use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::decks::Card;

pub const RED: Color32 = Color32::from_rgb(0xd2, 0x1f, 0x2f);

pub const BLACK: Color32 = Color32::from_rgb(0x16, 0x16, 0x1c);

/// The largest rectangle of a shape that fits in the middle of `rect`.
pub fn fit(rect: Rect, shape: Vec2) -> Rect {
    Rect::from_center_size(rect.center(), shape * (rect.size() / shape).min_elem())
}

/// Cards side by side, as large as they fit.
pub fn hand(painter: &Painter, rect: Rect, cards: &[Card]) {
    let area = fit(rect, vec2(0.76 * cards.len() as f32, 1.0));
    let step = area.width() / cards.len() as f32;
    for (index, &one) in (0_u8..).zip(cards) {
        let place = Rect::from_min_size(area.min + vec2(step * f32::from(index), 0.0), vec2(step, area.height()));
        card(painter, place.shrink2(vec2(step * 0.035, 0.0)), one);
    }
}

pub fn card(painter: &Painter, rect: Rect, card: Card) {
    let (unit, ink) = (rect.height(), if "HD".contains(card.suit) { RED } else { BLACK });
    painter.rect(rect, unit * 0.08, Color32::WHITE, Stroke::new(1.0, Color32::from_gray(110)), StrokeKind::Inside);
    let font = FontId::monospace((unit * 0.42).round().max(1.0));
    painter.text(rect.center_top() + vec2(0.0, unit * 0.27), Align2::CENTER_CENTER, card.face(), font, ink);
    suit(painter, rect.center_top() + vec2(0.0, unit * 0.71), unit * 0.19, card.suit, ink);
}

pub fn suit(painter: &Painter, centre: egui::Pos2, radius: f32, suit: char, ink: Color32) {
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let fill = |corners: &[(f32, f32)]| {
        painter.add(Shape::convex_polygon(corners.iter().map(|&(x, y)| at(x, y)).collect(), ink, Stroke::NONE));
    };
    let lobes = |lobes: &[(f32, f32)]| {
        for &(x, y) in lobes {
            painter.circle_filled(at(x, y), radius * 0.5, ink);
        }
    };
    let stem = || fill(&[(0.0, 0.0), (0.36, 1.05), (-0.36, 1.05)]);
    match suit {
        'D' => fill(&[(0.0, -1.1), (0.82, 0.0), (0.0, 1.1), (-0.82, 0.0)]),
        'H' => {
            lobes(&[(-0.46, -0.42), (0.46, -0.42)]);
            fill(&[(-0.88, -0.14), (0.0, -0.4), (0.88, -0.14), (0.0, 1.0)]);
        }
        'S' => {
            lobes(&[(-0.46, 0.26), (0.46, 0.26)]);
            fill(&[(0.0, -1.1), (0.86, -0.04), (0.0, 0.3), (-0.86, -0.04)]);
            stem();
        }
        _ => {
            lobes(&[(0.0, -0.56), (-0.54, 0.24), (0.54, 0.24)]);
            stem();
        }
    }
}
