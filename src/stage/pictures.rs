//! The pictures of a help page: cards, symbols, lines and files.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::art::paint_file;
use super::cards::{fit, hand};
use super::overlays::fitted;
use super::{colours, paint_art, paint_built_in_symbol};
use crate::decks::Picture;
use crate::model::ArtFile;

pub fn paint_picture(painter: &Painter, rect: Rect, picture: Option<&Picture>) {
    match picture {
        Some(&Picture::Art(art)) => paint_art(painter, rect, art),
        Some(Picture::Cards(cards)) => hand(painter, rect, cards),
        Some(Picture::Symbol(name)) => {
            let tile = fit(rect, Vec2::ONE);
            painter.rect_filled(tile, tile.width() * 0.1, colours::REEL);
            paint_built_in_symbol(painter, tile.shrink(tile.width() * 0.1), name);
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
        Some(Picture::File(path)) => {
            let changed = path.metadata().and_then(|about| about.modified()).ok();
            if !paint_file(painter, rect, &ArtFile { path: path.clone(), changed }) {
                frame(painter, rect, "no preview", colours::TEXT_DIM);
            }
        }
        None => frame(painter, rect, "✖ missing", colours::ALARM),
    }
}

fn frame(painter: &Painter, rect: Rect, text: &str, colour: Color32) {
    painter.rect_stroke(rect, 4, Stroke::new(1.0, colour), StrokeKind::Inside);
    fitted(painter, rect.center(), rect.width() - 6.0, text, 14.0, colour);
}
