//! The pictures of a help page: cards, symbols, lines and files.

use std::path::Path;

use egui::{Color32, ColorImage, Painter, Rect, Stroke, StrokeKind, TextureHandle, Vec2, pos2, vec2};

use super::cards::{fit, hand};
use super::overlays::fitted;
use super::{colours, paint_art, paint_symbol};
use crate::decks::Picture;
use crate::files::{Clip, ClipFile};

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
