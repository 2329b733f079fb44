//! Fills egui's triangles on the CPU, so that a picture needs no display and no GPU.

use std::collections::HashMap;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, Pos2, Rect, TextureId, TexturesDelta};

/// Premultiplied and in gamma space, from 0 to 255, as egui blends.
type Colour = [f32; 4];

fn colour(colour: Color32) -> Colour {
    colour.to_array().map(f32::from)
}

/// One pixel is one point.
pub struct Canvas {
    size: [usize; 2],
    textures: HashMap<TextureId, ColorImage>,
}

impl Canvas {
    pub fn new(size: [usize; 2]) -> Self {
        Self { size, textures: HashMap::new() }
    }

    pub fn take_textures(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for change in changes {
                let ImageData::Color(patch) = change.image;
                match change.pos.zip(self.textures.get_mut(&id)) {
                    Some(([left, top], texture)) => {
                        for (row, pixels) in patch.pixels().chunks(patch.resolution()[0].max(1)).enumerate() {
                            let start = (top + row) * texture.resolution()[0] + left;
                            texture.pixels_mut()[start..start + pixels.len()].copy_from_slice(pixels);
                        }
                    }
                    None => _ = self.textures.insert(id, ColorImage::clone(&patch)),
                }
            }
        }
        delta.clear();
    }

    /// Opaque RGBA, row by row.
    pub fn paint(&self, background: Color32, primitives: &[ClippedPrimitive]) -> Vec<u8> {
        let mut pixels = vec![background.to_array(); self.size[0] * self.size[1]];
        let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(self.size[0] as f32, self.size[1] as f32));
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            for corners in mesh.indices.as_chunks::<3>().0 {
                let triangle = corners.map(|index| mesh.vertices[index as usize]);
                self.fill(&mut pixels, clip_rect.intersect(whole), texture, triangle);
            }
        }
        pixels.into_flattened()
    }

    /// Covers the pixels whose centres are inside, counting a top or left edge in and the others out,
    /// so that triangles that share an edge never blend twice.
    fn fill(&self, pixels: &mut [[u8; 4]], clip: Rect, texture: &ColorImage, mut corners: [Vertex; 3]) {
        corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
        let ([a, b, c], colours) = (corners.map(|corner| corner.pos), corners.map(|corner| colour(corner.color)));
        let cross =
            |from: Pos2, to: Pos2, at: Pos2| (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
        let area = cross(a, b, c);
        let shade = |at: Pos2| {
            let weights = [cross(b, c, at) / area, cross(c, a, at) / area, cross(a, b, at) / area];
            let mix = |values: [f32; 3]| values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2];
            let texel = sample(texture, mix(corners.map(|corner| corner.uv.x)), mix(corners.map(|corner| corner.uv.y)));
            std::array::from_fn(|channel| mix(colours.map(|colour| colour[channel])) * texel[channel] / 255.0)
        };
        let is_flat = corners.iter().all(|corner| (corner.color, corner.uv) == (corners[0].color, corners[0].uv));
        let flat: Option<Colour> = is_flat.then(|| shade(a));
        let opaque = flat.filter(|colour| colour[3] > 254.5).map(|colour| colour.map(|channel| channel.round() as u8));

        let covered = |from: f32, to: f32| (from - 0.5).ceil().max(0.0) as usize..(to - 0.5).ceil().max(0.0) as usize;
        if area == 0.0 {
            return;
        }
        for row in covered(a.y.max(clip.top()), c.y.min(clip.bottom())) {
            let y = row as f32 + 0.5;
            let x_on = |from: Pos2, to: Pos2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            let (long, short) = (x_on(a, c), if y < b.y { x_on(a, b) } else { x_on(b, c) });
            let columns = covered(long.min(short).max(clip.left()), long.max(short).min(clip.right()));
            let Some(span) = pixels[row * self.size[0]..][..self.size[0]].get_mut(columns.clone()) else { continue };
            if let Some(opaque) = opaque {
                span.fill(opaque);
                continue;
            }
            for (column, pixel) in columns.zip(span) {
                let source = flat.unwrap_or_else(|| shade(Pos2::new(column as f32 + 0.5, y)));
                for channel in 0..3 {
                    pixel[channel] =
                        (source[channel] + f32::from(pixel[channel]) * (1.0 - source[3] / 255.0) + 0.5) as u8;
                }
            }
        }
    }
}

/// Bilinear, and clamped at the edges.
fn sample(texture: &ColorImage, u: f32, v: f32) -> Colour {
    let [width, height] = texture.resolution();
    let (x, y) = ((u * width as f32 - 0.5).max(0.0), (v * height as f32 - 0.5).max(0.0));
    let texel = |right: usize, down: usize| {
        colour(texture.pixels()[(y as usize + down).min(height - 1) * width + (x as usize + right).min(width - 1)])
    };
    let between = |from: Colour, to: Colour, share: f32| {
        std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
    };
    between(between(texel(0, 0), texel(1, 0), x.fract()), between(texel(0, 1), texel(1, 1), x.fract()), y.fract())
}
