//! The embedded fonts, and text measured in them with no window.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use egui::epaint::text::{Fonts, LayoutJob, TextOptions};
use egui::{Color32, FontDefinitions, FontFamily, FontId};

/// No page holds as many characters as this, so the rest of a string need not be measured.
const LONGEST: usize = 4_000;

static FONTS: LazyLock<Mutex<Fonts>> = LazyLock::new(|| Mutex::new(fresh()));

fn fresh() -> Fonts {
    Fonts::new(TextOptions::default(), font_definitions())
}

fn fonts() -> MutexGuard<'static, Fonts> {
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The proportional face lacks the arrows and marks, which the monospace one has.
pub fn font_definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    fonts.families.entry(FontFamily::Proportional).or_default().push("Hack".to_owned());
    fonts
}

/// Measuring draws glyphs into an atlas, which must not fill up.
pub fn tidy() {
    let mut fonts = fonts();
    if fonts.font_atlas_fill_ratio() > 0.5 {
        *fonts = fresh();
    }
}

fn is_drawable(fonts: &mut Fonts, c: char) -> bool {
    c.is_whitespace()
        || c == '\u{ad}'
        || (!c.is_control() && c != '\u{fffd}' && fonts.has_glyph(&FontId::proportional(16.0), c))
}

pub fn lacking_glyph(text: &str) -> Option<char> {
    let mut fonts = fonts();
    text.chars().take(LONGEST).find(|&c| !is_drawable(&mut fonts, c))
}

/// The lines of a text with their widths, and whether each word fits on one.
pub fn wrapped(text: &str, size: f32, width: f32) -> (Vec<(String, f32)>, bool) {
    let mut fonts = fonts();
    let drawn = |c: char| match c {
        '\u{a0}' | '\u{202f}' => '\u{a0}',
        _ if c != '\n' && c.is_whitespace() => ' ',
        _ => {
            if is_drawable(&mut fonts, c) {
                c
            } else {
                '?'
            }
        }
    };
    let text: String = text.trim().chars().filter(|c| !['\u{ad}', '\r'].contains(c)).take(LONGEST).map(drawn).collect();
    let job = LayoutJob::simple(text, FontId::proportional(size), Color32::WHITE, width);
    let galley = fonts.layout_uncached(1.0, Arc::new(job));
    let is_cut = |pair: &[egui::epaint::text::PlacedRow]| {
        let ends = pair[0].glyphs.last().zip(pair[1].glyphs.first());
        !pair[0].ends_with_newline
            && ends.is_some_and(|(last, first)| last.chr.is_alphanumeric() && first.chr.is_alphanumeric())
    };
    (galley.rows.iter().map(|row| (row.text(), row.size.x)).collect(), !galley.rows.windows(2).any(is_cut))
}
