//! Draws with the window's own code, into pixels.

use egui::{Pos2, RawInput, Rect, Theme, Ui, vec2};

use super::raster::Canvas;
use crate::app::theme;

pub const SIZE: [u16; 2] = [1000, 470];

/// Draws with the window's own code, into pixels.
pub struct OffscreenUi {
    ctx: egui::Context,
    canvas: Canvas,
    size: [u16; 2],
}

impl OffscreenUi {
    pub fn new(size: [u16; 2], theme: Theme) -> Self {
        let ctx = egui::Context::default();
        theme::install(&ctx);
        ctx.set_theme(theme);
        Self { ctx, canvas: Canvas::new(size.map(usize::from)), size }
    }

    pub fn paint(&mut self, draw: impl Fn(&mut Ui, Rect)) -> Vec<u8> {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(self.size[0].into(), self.size[1].into()));
        let mut background = egui::Color32::BLACK;
        let mut output = self.ctx.run_ui(RawInput { screen_rect: Some(screen), ..RawInput::default() }, |ui| {
            background = theme::palette(ui).panel;
            draw(ui, screen);
        });
        self.canvas.take_textures(&mut output.textures_delta);
        self.canvas.paint(background, &self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0))
    }
}

pub fn png(pixels: &[u8], [width, height]: [u16; 2]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish().map(|()| bytes)
}

/// The window's icon: a seven on a reel.
pub fn icon() -> egui::IconData {
    const SIDE: u16 = 128;
    let rgba = OffscreenUi::new([SIDE; 2], Theme::Light)
        .paint(|ui, rect| crate::stage::paint_built_in_symbol(ui.painter(), rect.shrink(8.0), "SEVEN"));
    egui::IconData { rgba, width: SIDE.into(), height: SIDE.into() }
}
