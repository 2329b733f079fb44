//! A page's real frames.

use egui::load::SizedTexture;
use egui::{ColorImage, Id, Image, Rect, RichText, Sense, TextureHandle, TextureOptions, Ui, UiBuilder, vec2};

use super::theme;
use crate::model::{Name, Screenshot};

const LARGEST: u32 = 4_096;
const CAPTION_HEIGHT: f32 = 20.0;
const GAP: f32 = 8.0;

/// Decoded once, and let go when it has not been drawn for a frame.
pub fn texture(ui: &Ui, webp: &Name) -> Option<TextureHandle> {
    type Textures = egui::cache::FramePublisher<Id, Option<TextureHandle>>;
    let id = Id::unique(webp);
    let kept = ui.memory_mut(|memory| memory.caches.cache::<Textures>().get(&id).cloned());
    let texture = kept.unwrap_or_else(|| {
        let (mut reader, mut limits) =
            (image::ImageReader::new(std::io::Cursor::new(Screenshot::decoded(webp)?)), image::Limits::default());
        (limits.max_image_width, limits.max_image_height) = (Some(LARGEST), Some(LARGEST));
        reader.set_format(image::ImageFormat::WebP);
        reader.limits(limits);
        let longest = ui.input(|input| input.max_texture_side);
        let pixels = reader.decode().ok().filter(|pixels| pixels.width().max(pixels.height()) as usize <= longest)?;
        let pixels = pixels.into_rgba8();
        let image = ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], &pixels);
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        Some(ui.ctx().load_texture("screenshot", image, options))
    });
    ui.memory_mut(|memory| memory.caches.cache::<Textures>().set(id, texture.clone()));
    texture
}

/// A finding's frame and the undisturbed one, as far as there are any, with their captions.
pub fn of_finding([own, undisturbed]: [Option<&Screenshot>; 2]) -> Vec<(String, Name)> {
    let captioned = [(own.map_or("", Screenshot::caption), own), ("The undisturbed round", undisturbed)];
    captioned.into_iter().filter_map(|(caption, shot)| Some((caption.to_owned(), shot?.webp.clone()))).collect()
}

/// Fills the room that is left with frames, side by side unless one above the other is much larger.
pub fn ui(ui: &mut Ui, frames: &[(String, Name)]) {
    let room = ui.allocate_exact_size(ui.available_size(), Sense::hover()).0;
    let textures: Vec<_> = frames.iter().filter_map(|(caption, webp)| Some((caption, texture(ui, webp)?))).collect();
    let Some(shape) = textures.first().map(|(_, texture)| texture.resolution_vec2()) else { return };
    let (count, gaps) = (textures.len() as f32, GAP * (textures.len() - 1) as f32);
    let in_row = ((room.width() - gaps) / count / shape.x).min((room.height() - CAPTION_HEIGHT) / shape.y);
    let in_column = (room.width() / shape.x).min(((room.height() - gaps) / count - CAPTION_HEIGHT) / shape.y);
    let is_row = in_row * 1.3 >= in_column;
    let size = shape * if is_row { in_row } else { in_column }.clamp(0.01, 1.5);
    let stride = if is_row { vec2(size.x + GAP, 0.0) } else { vec2(0.0, size.y + CAPTION_HEIGHT + GAP) };
    for (index, (caption, texture)) in textures.iter().enumerate() {
        let corner = room.min + stride * index as f32;
        let line = Rect::from_min_size(corner, vec2(size.x, CAPTION_HEIGHT));
        let text = RichText::new(*caption).color(theme::palette(ui).dim);
        ui.scope_builder(UiBuilder::new().max_rect(line), |ui| ui.add(egui::Label::new(text).truncate()));
        let image =
            Image::new(SizedTexture::from_handle(texture)).fit_to_exact_size(size).corner_radius(4).alt_text(*caption);
        ui.put(Rect::from_min_size(line.left_bottom(), size), image);
    }
}
