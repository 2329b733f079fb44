//! Two pictures side by side on one playhead: the version under review, and another or the placeholder.

use std::sync::Arc;

use egui::{
    Button, Color32, ColorImage, Key, Modifiers, Rect, Response, Sense, Slider, Stroke, TextureHandle, TextureOptions,
    Ui, pos2, vec2,
};

use super::placeholder::{blank, paint_placeholder};
use super::sound_player::SoundPlayer;
use crate::app::loaded_project::PlaceholderTrace;
use crate::app::theme;
use crate::files::Clip;
use crate::model::{FrameMark, Reference, Time, words};

/// A step, while there is no clip to give frames.
const STEP: Time = Time::ms(40);
/// For the controls, and the lines under them.
const HEIGHT_BELOW: f32 = 150.0;
const MARK_COLOUR: Color32 = Color32::from_rgb(0xff, 0x4f, 0xe0);

pub enum PaneContent<'a> {
    Placeholder(&'a Reference, Option<&'a PlaceholderTrace>),
    /// With its name, and the marks on it with their moments.
    Clip(Arc<Clip>, String, Vec<(FrameMark, Time)>),
    Words(String),
}

#[derive(Default)]
pub struct ClipPlayer {
    pub playhead: Time,
    pub is_paused: bool,
    /// The pane that is heard. At first it is the right one.
    hears_left: bool,
    is_muted: bool,
    pub sound: SoundPlayer,
    /// For each pane, the frame that was last sent to the GPU.
    textures: [Option<(Arc<Clip>, usize, TextureHandle)>; 2],
}

impl PaneContent<'_> {
    fn clip(&self) -> Option<&Arc<Clip>> {
        if let Self::Clip(clip, ..) = self { Some(clip) } else { None }
    }

    fn length(&self) -> Option<Time> {
        match self {
            Self::Placeholder(_, reel) => reel.map(|reel| reel.placeholder.length()),
            Self::Clip(clip, ..) => Some(clip.length),
            Self::Words(_) => None,
        }
    }
}

impl ClipPlayer {
    /// `pins` are the moments that have notes. Gives the mark that is being drawn on the right pane, if `takes_marks`.
    pub fn ui(&mut self, ui: &mut Ui, panes: &[PaneContent; 2], pins: &[Time], takes_marks: bool) -> Option<FrameMark> {
        let length = panes.iter().filter_map(PaneContent::length).max().unwrap_or(STEP);
        if !self.is_paused && panes.iter().any(|pane| pane.length().is_some()) {
            self.playhead =
                Time::from_secs((self.playhead.secs() + f64::from(ui.input(|input| input.stable_dt))) % length.secs());
            ui.ctx().request_repaint();
        }
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let (size, mut mark) = (vec2(width, (ui.available_height() - HEIGHT_BELOW).min(width).max(120.0)), None);
        ui.horizontal(|ui| {
            for (side, pane) in panes.iter().enumerate() {
                if let &PaneContent::Placeholder(reference, reel) = pane {
                    paint_placeholder(ui, size, reference, reel, self.playhead);
                    continue;
                }
                let can_mark = side == 1 && takes_marks && pane.clip().is_some();
                let (rect, response) =
                    ui.allocate_exact_size(size, if can_mark { Sense::DRAG } else { Sense::hover() });
                match pane {
                    PaneContent::Clip(clip, name, marks) => {
                        let picture = self.paint(ui, (side, rect), clip, marks);
                        response.widget_info(|| {
                            egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Picture of {name}"))
                        });
                        if can_mark {
                            mark = drawn_mark(ui, &response.on_hover_cursor(egui::CursorIcon::Crosshair), picture);
                        }
                    }
                    PaneContent::Words(text) => blank(ui, rect, text),
                    PaneContent::Placeholder(..) => {}
                }
            }
        });
        self.is_paused |= mark.is_some();

        let has_sound = panes.each_ref().map(|pane| pane.clip().is_some_and(|clip| clip.sound.is_some()));
        let heard = panes[usize::from(has_sound[1] && !(self.hears_left && has_sound[0]))].clip();
        self.scrubber(ui, length, pins, heard.map(Arc::as_ref));
        // Once the clip on the right has ended, the frames that are left are those of the longer one beside it.
        let stepped = match (panes[0].clip(), panes[1].clip()) {
            (Some(left), Some(right)) if right.length <= self.playhead && self.playhead < left.length => Some(left),
            (_, right) => right,
        };
        ui.horizontal(|ui| {
            self.controls(ui, length, stepped);
            self.sound_choice(ui, has_sound);
        });
        self.sound.follow(heard.filter(|_| !self.is_paused && !self.is_muted), self.playhead);
        if let Some(problem) = self.sound.problem.as_ref().filter(|_| !self.is_muted) {
            ui.colored_label(theme::palette(ui).warn, words::printable(&format!("⚠ {problem}")));
        }
        mark
    }

    /// Gives the place of the picture.
    fn paint(&mut self, ui: &Ui, (side, rect): (usize, Rect), clip: &Arc<Clip>, marks: &[(FrameMark, Time)]) -> Rect {
        let index = clip.frame_at(self.playhead);
        let pixels = &clip.frames[index].1;
        self.textures[side].take_if(|(own, shown, _)| !Arc::ptr_eq(own, clip) || *shown != index);
        let (.., texture) = self.textures[side].get_or_insert_with(|| {
            let image =
                ColorImage::from_rgba_unmultiplied([pixels.width(), pixels.height()].map(|side| side as usize), pixels);
            (clip.clone(), index, ui.ctx().load_texture("clip", image, TextureOptions::LINEAR))
        });
        let fitted = texture.resolution_vec2() * (rect.size() / texture.resolution_vec2()).min_elem();
        let (picture, whole) =
            (Rect::from_center_size(rect.center(), fitted), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
        ui.painter().rect_filled(rect, 8, Color32::from_gray(12));
        ui.painter().image(texture.id(), picture, whole, Color32::WHITE);
        for (FrameMark(edges), _) in marks.iter().filter(|(_, t)| clip.frame_at(*t) == index) {
            let [left, top, right, bottom] = edges.map(|edge| f32::from(edge.min(1_000)) / 1_000.0);
            let area =
                Rect::from_two_pos(picture.lerp_inside(vec2(left, top)), picture.lerp_inside(vec2(right, bottom)));
            for stroke in [Stroke::new(5.0, Color32::BLACK), Stroke::new(3.0, MARK_COLOUR)] {
                ui.painter().rect_stroke(area, 6, stroke, egui::StrokeKind::Middle);
            }
        }
        picture
    }

    fn scrubber(&mut self, ui: &mut Ui, length: Time, pins: &[Time], heard: Option<&Clip>) {
        let (mut seconds, colours) = (self.playhead.secs(), theme::palette(ui));
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut seconds, 0.0..=length.secs()).show_value(false).smart_aim(false);
        let slider = ui.add(slider.clamping(egui::SliderClamping::Edits));
        // A tap can begin and end within one frame, which the slider takes for no drag.
        let tap = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
        let tap = tap.filter(|_| slider.contains_pointer());
        if let Some(tap) = tap {
            let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
            seconds = f64::from(egui::remap_clamp(tap.x, rail, 0.0..=1.0)) * length.secs();
        }
        if slider.changed() || tap.is_some() {
            (self.playhead, self.is_paused) = (Time::from_secs(seconds), true);
        }
        let rail = slider.accessible_name("Playhead of the reference").rect;
        let x_of = |t: Time| {
            egui::lerp(rail.x_range().shrink(rail.height() / 2.5), (t.secs() / length.secs()).min(1.0) as f32)
        };
        for &pin in pins {
            ui.painter().vline(x_of(pin), rail.y_range(), Stroke::new(2.0, colours.warn));
        }
        if let Some(sound) = heard.and_then(|clip| clip.sound.as_ref()) {
            let (strip, bars) =
                (ui.allocate_exact_size(vec2(rail.width(), 20.0), Sense::hover()).0, (rail.width() / 3.0) as usize);
            for bar in 0..bars {
                let [from, to] = [bar, bar + 1].map(|edge| Time::from_secs(length.secs() * edge as f64 / bars as f64));
                let (half, middle) = ((sound.peak(from, to).sqrt() * 10.0).max(0.5), strip.center().y);
                let colour = if from <= self.playhead { colours.accent } else { colours.dim };
                ui.painter().vline(x_of(from), middle - half..=middle + half, Stroke::new(2.0, colour));
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, length: Time, clip: Option<&Arc<Clip>>) {
        let is_free = ui.memory(|memory| memory.focused().is_none());
        let pressed = |ui: &mut Ui, face: &str, name: &str, key: Key| {
            let button = ui.add(Button::new(face).min_size(vec2(30.0, 0.0))).accessible_name(name);
            let button = button.on_hover_text(format!("{name} ({})", key.symbol_or_name()));
            button.clicked() || (is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)))
        };
        let back = pressed(ui, "⏪", "Previous frame", Key::ArrowLeft);
        self.is_paused ^=
            pressed(ui, if self.is_paused { "▶" } else { "⏸" }, "Play or pause the reference", Key::Space);
        let on = pressed(ui, "⏩", "Next frame", Key::ArrowRight);
        if back || on {
            self.is_paused = true;
            self.playhead = match clip {
                Some(clip) => {
                    let count = clip.frames.len();
                    clip.frames[(clip.frame_at(self.playhead) + if on { 1 } else { count - 1 }) % count].0
                }
                None => if on { self.playhead + STEP } else { self.playhead - STEP }.clamp(Time::ZERO, length),
            };
        }
        ui.monospace(format!("{:.3} s", self.playhead.secs()));
        if let Some(clip) = clip {
            ui.weak(format!("Frame {} of {}", clip.frame_at(self.playhead) + 1, clip.frames.len()));
        }
    }

    fn sound_choice(&mut self, ui: &mut Ui, has_sound: [bool; 2]) {
        if has_sound == [false; 2] {
            return;
        }
        ui.separator();
        let mut is_on = !self.is_muted;
        if ui.checkbox(&mut is_on, "Sound").changed() {
            (self.is_muted, self.sound.problem) = (!is_on, None);
        }
        if is_on && has_sound == [true; 2] {
            ui.selectable_value(&mut self.hears_left, true, "of the left");
            ui.selectable_value(&mut self.hears_left, false, "of the right");
        }
    }
}

fn drawn_mark(ui: &Ui, response: &Response, picture: Rect) -> Option<FrameMark> {
    let (from, to) = ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos())?;
    let area = Rect::from_two_pos(picture.clamp(from), picture.clamp(to));
    let [first, last] = [area.min, area.max].map(|corner| (corner - picture.min) / picture.size() * 1_000.0);
    (response.dragged() && area.size().max_elem() > 6.0)
        .then(|| FrameMark([first.x, first.y, last.x, last.y].map(|edge| edge as u16)))
}
