//! The pictures of a help page: cards, symbols, lines and files.

use std::path::Path;

use egui::{
    Align2, Color32, ColorImage, FontId, Painter, Rect, Shape, Stroke, StrokeKind, TextureHandle, Vec2, pos2, vec2,
};

use super::overlays::fitted;
use super::{colours, paint_art, paint_symbol};
use crate::files::{Clip, ClipFile};
use crate::model::{Card, Picture};

const RED: Color32 = Color32::from_rgb(0xd2, 0x1f, 0x2f);
const BLACK: Color32 = Color32::from_rgb(0x16, 0x16, 0x1c);

/// The largest rectangle of a shape that fits in the middle of `rect`.
pub fn fit(rect: Rect, shape: Vec2) -> Rect {
    Rect::from_center_size(rect.center(), shape * (rect.size() / shape).min_elem())
}

pub fn paint_picture(painter: &Painter, rect: Rect, picture: Option<&Picture>) {
    match picture {
        Some(&Picture::Art(art)) => paint_art(painter, rect, art),
        Some(Picture::Cards(cards)) => hand(painter, rect, cards),
        Some(Picture::Symbol(name)) => {
            let tile = fit(rect, Vec2::ONE);
            painter.rect_filled(tile, tile.width() * 0.1, colours::REEL);
            paint_symbol(painter, tile.shrink(tile.width() * 0.1), name);
        }
        Some(Picture::Line(path, rows)) => {
            let area = fit(rect, vec2(path.len() as f32, (*rows).into()));
            let side = area.height() / f32::from(*rows);
            for (reel, row) in (0_u8..).zip(path).flat_map(|(reel, _)| (0..*rows).map(move |row| (reel, row))) {
                let cell = Rect::from_min_size(area.min + vec2(reel.into(), row.into()) * side, Vec2::splat(side));
                let fill = if path[usize::from(reel)] == row { colours::GOLD } else { colours::SPIN_OFF };
                painter.rect_filled(cell.shrink(side * 0.06), side * 0.1, fill);
            }
        }
        Some(Picture::File(path)) => match texture(painter, path) {
            Some(texture) => {
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                painter.image(texture.id(), fit(rect, texture.resolution_vec2()), whole, Color32::WHITE);
            }
            None => frame(painter, rect, "no preview", colours::TEXT_DIM),
        },
        None => frame(painter, rect, "✖ missing", colours::ALARM),
    }
}

fn frame(painter: &Painter, rect: Rect, text: &str, colour: Color32) {
    painter.rect_stroke(rect, 4, Stroke::new(1.0, colour), StrokeKind::Inside);
    fitted(painter, rect.center(), rect.width() - 6.0, text, 14.0, colour);
}

/// A file is decoded once for each time that it changes.
fn texture(painter: &Painter, path: &Path) -> Option<TextureHandle> {
    let (ctx, changed) = (painter.ctx(), std::fs::metadata(path).and_then(|file| file.modified()).ok());
    let id = egui::Id::unique(("help picture", path));
    let kept = ctx.data(|data| data.get_temp::<(Option<std::time::SystemTime>, Option<TextureHandle>)>(id));
    if let Some((_, texture)) = kept.filter(|(then, _)| *then == changed) {
        return texture;
    }
    let file = ClipFile::read(path).ok().filter(|file| !file.format.is_video());
    let texture = file.and_then(|file| Clip::decode(&file, &|_, _| Ok(())).ok()).map(|clip| {
        let pixels = &clip.frames[0].1;
        let image =
            ColorImage::from_rgba_unmultiplied([pixels.width(), pixels.height()].map(|side| side as usize), pixels);
        ctx.load_texture("help picture", image, Default::default())
    });
    ctx.data_mut(|data| data.insert_temp(id, (changed, texture.clone())));
    texture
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
    let lobes =
        |lobes: &[(f32, f32)]| lobes.iter().for_each(|&(x, y)| _ = painter.circle_filled(at(x, y), radius * 0.5, ink));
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
