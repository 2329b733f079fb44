//! A symbol as its studio drew it, or else as it is built in.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};

use super::cards::fit;
use super::symbols::paint_built_in_symbol;
use crate::files::{Clip, ClipFile};
use crate::model::{ArtFile, Game};

/// Fills `rect` with a symbol of this game.
pub fn paint_symbol(painter: &Painter, rect: Rect, game: &Game, name: &str) {
    if !game.art_of(name).is_some_and(|art| paint_file(painter, rect.expand(rect.width() * 0.08), art)) {
        paint_built_in_symbol(painter, rect, name);
    }
}

/// Says whether the file could be decoded.
pub(super) fn paint_file(painter: &Painter, rect: Rect, file: &ArtFile) -> bool {
    let Some(texture) = texture(painter, file) else { return false };
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    painter.image(texture.id(), fit(rect, texture.resolution_vec2()), whole, Color32::WHITE);
    true
}

/// A file is decoded once for each time that it changes.
fn texture(painter: &Painter, ArtFile { path, changed }: &ArtFile) -> Option<TextureHandle> {
    let (ctx, id) = (painter.ctx(), egui::Id::unique(("picture file", path)));
    let kept = ctx.data(|data| data.get_temp::<(Option<std::time::SystemTime>, Option<TextureHandle>)>(id));
    if let Some((_, texture)) = kept.filter(|(then, _)| then == changed) {
        return texture;
    }
    let file = ClipFile::read(path).ok().filter(|file| !file.format.is_video());
    let texture = file.and_then(|file| Clip::decode(&file, &|_, _| Ok(())).ok()).map(|clip| {
        let pixels = &clip.frames[0].1;
        let image =
            ColorImage::from_rgba_unmultiplied([pixels.width(), pixels.height()].map(|side| side as usize), pixels);
        ctx.load_texture(
            "picture file",
            image,
            TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear)),
        )
    });
    ctx.data_mut(|data| data.insert_temp(id, (*changed, texture.clone())));
    texture
}
