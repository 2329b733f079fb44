//! The symbols, drawn from shapes. A name with no drawing gets a lettered badge.

use std::f32::consts::{PI, TAU};

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

const LEAF: u32 = 0x2f9e44;
const STEM: u32 = 0x6b4423;

/// Draws in a square from -1 to 1, with y downward.
struct SymbolPainter<'a> {
    painter: &'a Painter,
    centre: Pos2,
    scale: Vec2,
}

fn rgb(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

/// Points around an ellipse, from one angle to another, turned by `tilt`.
fn arc(centre: (f32, f32), radii: (f32, f32), tilt: f32, angles: (f32, f32)) -> impl Iterator<Item = (f32, f32)> {
    const STEPS: u8 = 28;
    let last = if angles.1 - angles.0 < TAU { STEPS } else { STEPS - 1 };
    (0..=last).map(move |step| {
        let angle = angles.0 + (angles.1 - angles.0) * f32::from(step) / f32::from(STEPS);
        let (x, y) = (radii.0 * angle.cos(), radii.1 * angle.sin());
        (centre.0 + x * tilt.cos() - y * tilt.sin(), centre.1 + x * tilt.sin() + y * tilt.cos())
    })
}

impl SymbolPainter<'_> {
    fn points(&self, points: impl IntoIterator<Item = (f32, f32)>) -> Vec<Pos2> {
        points.into_iter().map(|(x, y)| self.centre + vec2(x, y) * self.scale).collect()
    }

    /// A convex shape, clockwise.
    fn fill(&self, points: impl IntoIterator<Item = (f32, f32)>, colour: Color32) {
        self.painter.add(Shape::convex_polygon(self.points(points), colour, Stroke::NONE));
    }

    fn line(&self, points: impl IntoIterator<Item = (f32, f32)>, width: f32, colour: u32) {
        self.painter.line(self.points(points), Stroke::new(width * self.scale.x, rgb(colour)));
    }

    fn oval(&self, centre: (f32, f32), radii: (f32, f32), tilt: f32, colour: Color32) {
        self.fill(arc(centre, radii, tilt, (0.0, TAU)), colour);
    }

    /// A round fruit: its shaded side, its lit side and a gleam.
    fn fruit(&self, (x, y): (f32, f32), (a, b): (f32, f32), tilt: f32, shade: u32, lit: u32) {
        self.oval((x, y), (a, b), tilt, rgb(shade));
        self.oval((x - a * 0.05, y - b * 0.07), (a * 0.87, b * 0.86), tilt, rgb(lit));
        self.oval((x - a * 0.36, y - b * 0.4), (a * 0.22, b * 0.12), -0.7, Color32::from_white_alpha(170));
    }

    fn leaf(&self, centre: (f32, f32), tilt: f32) {
        self.oval(centre, (0.3, 0.13), tilt, rgb(LEAF));
    }

    fn cherry(&self) {
        self.line([(-0.4, 0.1), (-0.25, -0.35), (0.15, -0.78)], 0.08, STEM);
        self.line([(0.42, 0.2), (0.33, -0.3), (0.15, -0.78)], 0.08, STEM);
        self.leaf((0.44, -0.72), 0.3);
        self.fruit((-0.42, 0.36), (0.42, 0.42), 0.0, 0x8f0d21, 0xdc1f38);
        self.fruit((0.42, 0.46), (0.42, 0.42), 0.0, 0x8f0d21, 0xdc1f38);
    }

    fn lemon(&self) {
        self.oval((0.0, 0.05), (0.95, 0.26), -0.4, rgb(0xd1a000));
        self.fruit((0.0, 0.05), (0.78, 0.58), -0.4, 0xd1a000, 0xffdd2e);
    }

    fn orange(&self) {
        self.fruit((0.0, 0.12), (0.74, 0.72), 0.0, 0xc75a00, 0xff9214);
        for dimple in [(0.3, 0.3), (0.42, 0.1), (0.15, 0.48), (0.2, 0.12)] {
            self.oval(dimple, (0.03, 0.03), 0.0, rgb(0xc75a00));
        }
        self.leaf((0.27, -0.66), -0.45);
        self.oval((0.0, -0.55), (0.08, 0.07), 0.0, rgb(STEM));
    }

    fn plum(&self) {
        self.line([(0.1, -0.5), (0.2, -0.88)], 0.09, STEM);
        self.leaf((-0.14, -0.74), 0.4);
        self.fruit((0.0, 0.14), (0.62, 0.74), 0.25, 0x25206e, 0x4c43c2);
        self.line(arc((0.0, 0.14), (0.32, 0.66), 0.25, (-1.4, 1.2)), 0.05, 0x25206e);
    }

    fn grape(&self) {
        self.line([(0.0, -0.45), (0.06, -0.9)], 0.09, STEM);
        self.leaf((0.36, -0.74), -0.25);
        for berry in [
            (0.0, 0.66),
            (-0.21, 0.33),
            (0.21, 0.33),
            (-0.42, 0.0),
            (0.42, 0.0),
            (0.0, 0.0),
            (-0.24, -0.35),
            (0.24, -0.35),
        ] {
            self.fruit(berry, (0.25, 0.25), 0.0, 0x5f1580, 0xa93fd4);
        }
    }

    fn melon(&self) {
        for (radius, colour) in [(0.95, 0x1d7a34), (0.83, 0xd9f2b8), (0.74, 0xf2455a)] {
            self.fill(arc((-0.08, -0.33), (radius, radius * 1.08), -0.3, (0.0, PI)), rgb(colour));
        }
        for seed in arc((-0.08, -0.33), (0.48, 0.52), -0.3, (0.45, PI - 0.45)).step_by(7) {
            self.oval(seed, (0.045, 0.075), -0.3, rgb(0x35161a));
        }
    }

    fn bell(&self) {
        self.oval((0.0, -0.74), (0.14, 0.14), 0.0, rgb(0x9a6200));
        self.oval((0.0, 0.68), (0.18, 0.18), 0.0, rgb(0x7a4a00));
        for (grow, colour) in [(0.06, 0x9a6200), (0.0, 0xf5b81e)] {
            let dome = arc((0.0, -0.14), (0.44 + grow, 0.5 + grow), 0.0, (PI, TAU));
            self.fill(dome.chain([(0.53 + grow, 0.36), (-0.53 - grow, 0.36)]), rgb(colour));
            self.fill(
                [
                    (-0.5 - grow, 0.24 - grow / 2.0),
                    (0.5 + grow, 0.24 - grow / 2.0),
                    (0.76 + grow * 2.0, 0.54 + grow),
                    (-0.76 - grow * 2.0, 0.54 + grow),
                ],
                rgb(colour),
            );
        }
        self.line([(-0.56, 0.32), (0.56, 0.32)], 0.05, 0x9a6200);
        self.oval((-0.2, -0.22), (0.07, 0.24), 0.25, Color32::from_white_alpha(180));
    }

    fn seven(&self) {
        let outline =
            [(-0.62, -0.76), (0.66, -0.76), (0.66, -0.42), (0.06, 0.8), (-0.42, 0.8), (0.17, -0.38), (-0.62, -0.38)];
        self.painter.add(Shape::closed_line(self.points(outline), Stroke::new(0.24 * self.scale.x, rgb(0x5c0712))));
        self.painter.add(Shape::closed_line(self.points(outline), Stroke::new(0.13 * self.scale.x, rgb(0xffc83d))));
        self.fill([(-0.62, -0.76), (0.66, -0.76), (0.66, -0.42), (0.64, -0.38), (-0.62, -0.38)], rgb(0xe5172f));
        self.fill([(0.25, -0.55), (0.66, -0.55), (0.66, -0.42), (0.06, 0.8), (-0.42, 0.8)], rgb(0xe5172f));
        self.line([(-0.52, -0.65), (0.54, -0.65)], 0.06, 0xff8a8a);
    }

    fn block(&self, (left, top): (f32, f32), (right, bottom): (f32, f32), colour: u32) {
        self.fill([(left, top), (right, top), (right, bottom), (left, bottom)], rgb(colour));
    }

    fn chest(&self) {
        self.fill(arc((0.0, -0.1), (0.9, 0.62), 0.0, (TAU / 2.0, TAU)), rgb(0xa9611f));
        self.block((-0.9, -0.1), (0.9, 0.72), 0x7c4112);
        self.block((-0.92, -0.16), (0.92, 0.0), 0xf2b01e);
        self.block((-0.92, 0.62), (0.92, 0.76), 0xf2b01e);
        for side in [-0.56, 0.56] {
            self.block((side - 0.08, -0.58), (side + 0.08, 0.7), 0xf2b01e);
        }
        self.block((-0.19, -0.2), (0.19, 0.3), 0xffdd6b);
        self.oval((0.0, 0.0), (0.07, 0.07), 0.0, rgb(0x3a1d05));
        self.line([(0.0, 0.0), (0.0, 0.19)], 0.06, 0x3a1d05);
    }

    fn key(&self) {
        for (width, colour) in [(0.28, 0x8a5a00), (0.17, 0xffc83d)] {
            let bow = self.points(arc((-0.42, -0.42), (0.33, 0.33), 0.0, (0.0, TAU)));
            self.painter.add(Shape::closed_line(bow, Stroke::new(width * self.scale.x, rgb(colour))));
            for part in [[(-0.18, -0.18), (0.72, 0.72)], [(0.62, 0.62), (0.36, 0.88)], [(0.34, 0.34), (0.12, 0.56)]] {
                self.line(part, width, colour);
            }
        }
    }

    fn coin(&self) {
        for (radius, colour) in [(0.86, 0x9a6200), (0.78, 0xffc83d), (0.6, 0xd99a12), (0.53, 0xffdd6b)] {
            self.oval((0.0, 0.0), (radius, radius), 0.0, rgb(colour));
        }
        self.oval((-0.3, -0.34), (0.16, 0.08), -0.7, Color32::from_white_alpha(190));
    }

    fn badge(&self, name: &str) {
        let hue = name.bytes().fold(0_u8, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.wrapping_mul(47)));
        self.oval((0.0, 0.0), (0.9, 0.9), 0.0, egui::ecolor::Hsva::new(f32::from(hue) / 255.0, 0.85, 0.25, 1.0).into());
        let text: String = name.chars().take(7).collect();
        let size = (self.scale.x * (2.6 / text.chars().count().max(3) as f32)).round().max(1.0);
        self.painter.text(self.centre, Align2::CENTER_CENTER, text, FontId::monospace(size), Color32::WHITE);
    }
}

/// Fills `rect` with a symbol. A rectangle that is not square stretches it.
pub fn paint_built_in_symbol(painter: &Painter, rect: Rect, name: &str) {
    let pen = SymbolPainter { painter, centre: rect.center(), scale: rect.size() / 2.0 };
    match name {
        "CHERRY" => pen.cherry(),
        "LEMON" => pen.lemon(),
        "ORANGE" => pen.orange(),
        "PLUM" => pen.plum(),
        "GRAPE" => pen.grape(),
        "MELON" => pen.melon(),
        "BELL" => pen.bell(),
        "SEVEN" => pen.seven(),
        "CHEST" => pen.chest(),
        "KEY" => pen.key(),
        "COIN" => pen.coin(),
        _ => pen.badge(name),
    }
}
