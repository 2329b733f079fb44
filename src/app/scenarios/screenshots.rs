//! A recording's screenshots, in a strip under the timeline.

use egui::load::SizedTexture;
use egui::{Button, ColorImage, Id, Image, ScrollArea, TextureHandle, TextureOptions, Ui, vec2};

use crate::app::document_viewer::{Move, Viewer};
use crate::app::message::Msg;
use crate::app::theme;
use crate::model::{Screenshot, Time, words};

pub const HEIGHT: f32 = 104.0;
const THUMBNAIL: egui::Vec2 = vec2(96.0, 72.0);
const LARGEST: u32 = 4_096;

/// The last one at or before the playhead is marked. A click goes to its moment, and a hover shows it whole.
pub fn ui(ui: &mut Ui, screenshots: &[(Time, Screenshot)], viewer: &Viewer, out: &mut Vec<Msg>) {
    let now = viewer.playhead + viewer.trace.origin;
    let current = screenshots.partition_point(|(t, _)| *t <= now).checked_sub(1);
    let has_moved =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::unique("film")), current)) != current;
    ScrollArea::horizontal().id_salt("film").show(ui, |ui| {
        ui.horizontal_top(|ui| {
            for (index, (t, shot)) in screenshots.iter().enumerate() {
                let (t, is_current) = (*t - viewer.trace.origin, current == Some(index));
                let label = words::printable(&words::brief(&shot.label));
                ui.vertical(|ui| {
                    ui.set_width(THUMBNAIL.x + 4.0);
                    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
                    ui.spacing_mut().item_spacing.y = 1.0;
                    let is_seen = ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, THUMBNAIL));
                    let texture = is_seen.then(|| texture(ui, shot)).flatten();
                    let image = texture.as_ref().map(|texture| Image::new(SizedTexture::from_handle(texture)));
                    let thumbnail = image.clone().map(|image| Button::new(image.fit_to_exact_size(THUMBNAIL)));
                    let face = thumbnail.unwrap_or_else(|| Button::new("No picture"));
                    let button = ui
                        .add(face.min_size(THUMBNAIL).selected(is_current))
                        .accessible_name(format!("Screenshot: {label} at {t}"));
                    if is_current && has_moved {
                        button.scroll_to_me(None);
                    }
                    if button.clicked() {
                        out.push(Msg::Move(Move::To(t)));
                    }
                    button.on_hover_ui(|ui| {
                        ui.label(format!("{label}, at {t}"));
                        if let Some(image) = image {
                            ui.add(image.fit_to_exact_size(THUMBNAIL * 6.0));
                        }
                    });
                    let colour =
                        if shot.is_of_finding() { theme::palette(ui).bad } else { ui.visuals().weak_text_color() };
                    ui.add(egui::Label::new(egui::RichText::new(label).small().color(colour)).truncate());
                });
            }
        });
    });
}

/// Decoded once, and let go when it has not been drawn for a frame.
fn texture(ui: &Ui, shot: &Screenshot) -> Option<TextureHandle> {
    type Textures = egui::cache::FramePublisher<Id, Option<TextureHandle>>;
    let id = Id::unique(&shot.webp);
    let kept = ui.memory_mut(|memory| memory.caches.cache::<Textures>().get(&id).cloned());
    let texture = kept.unwrap_or_else(|| {
        let (mut reader, mut limits) =
            (image::ImageReader::new(std::io::Cursor::new(shot.bytes()?)), image::Limits::default());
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
