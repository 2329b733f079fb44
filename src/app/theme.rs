//! Colours, sizes and marks, by name. Nothing is said by colour alone: each tone has a mark or a word.

use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Ui, vec2};

use crate::check::{LocatedFinding, Verdict};
use crate::decks::font_definitions;
use crate::model::Severity;
use crate::project::{ReferenceStatus, ReviewState};

pub const PADDING: i8 = 8;
pub const SMALL: f32 = 11.5;

pub struct Palette {
    pub panel: Color32,
    pub sunken: Color32,
    pub raised: Color32,
    pub edge: Color32,
    pub text: Color32,
    pub dim: Color32,
    pub accent: Color32,
    pub selected: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub warn: Color32,
    /// What the chosen finding is about.
    pub pointer: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

const DARK: Palette = Palette {
    panel: rgb(0x1b1d24),
    sunken: rgb(0x121318),
    raised: rgb(0x2e323e),
    edge: rgb(0x363a47),
    text: rgb(0xe4e6ee),
    dim: rgb(0x9da3b6),
    accent: rgb(0x7fb0ff),
    selected: rgb(0x27406b),
    good: rgb(0x55d08a),
    bad: rgb(0xff7b7b),
    warn: rgb(0xf2bd4e),
    pointer: rgb(0xf266ea),
};

const LIGHT: Palette = Palette {
    panel: rgb(0xf4f5f8),
    sunken: rgb(0xffffff),
    raised: rgb(0xe0e3ea),
    edge: rgb(0xc9cdd8),
    text: rgb(0x14161c),
    dim: rgb(0x50566a),
    accent: rgb(0x1a55c0),
    selected: rgb(0xcfe0ff),
    good: rgb(0x0f7038),
    bad: rgb(0xc01c28),
    warn: rgb(0x8a5a00),
    pointer: rgb(0xbf12b5),
};

/// The fills of the timeline's bars. White text reads on each, in either theme.
pub mod bar {
    use super::{Color32, rgb};

    pub const NEUTRAL: Color32 = rgb(0x5a6177);
    pub const TEASE: Color32 = rgb(0xb8530a);
    pub const MISS: Color32 = rgb(0x4d6a93);
    pub const COUNT: Color32 = rgb(0x8f6d05);
    pub const LINE: Color32 = rgb(0x1668c4);
    pub const JACKPOT: Color32 = rgb(0x7a3fc9);
    pub const TOTAL: Color32 = rgb(0x0b7a80);
    pub const FAILURE: Color32 = rgb(0xb32630);
    pub const ENABLED: Color32 = rgb(0x17803f);
}

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Palette {
    pub fn finding(&self, found: &LocatedFinding) -> (&'static str, Color32) {
        match found.severity {
            _ if found.expected => ("◆", self.accent),
            _ if found.is_waived => ("◇", self.dim),
            Severity::Error => ("✖", self.bad),
            Severity::Warning => ("⚠", self.warn),
        }
    }

    pub fn state(&self, status: &ReferenceStatus) -> (&'static str, Color32) {
        match status.state {
            _ if status.trouble.is_some() => ("✖", self.bad),
            ReviewState::Placeholder => ("○", self.warn),
            ReviewState::InReview => ("◆", self.accent),
            ReviewState::ChangesRequested => ("⚠", self.warn),
            ReviewState::Approved => ("✔", self.good),
        }
    }

    pub fn outcome(&self, outcome: VerdictMark) -> (&'static str, Color32) {
        match outcome {
            VerdictMark::Clean => ("✔", self.good),
            VerdictMark::AsExpected => ("◆", self.accent),
            VerdictMark::Waived => ("◇", self.warn),
            VerdictMark::NotJudged | VerdictMark::PartlyJudged => ("○", self.warn),
            VerdictMark::Warned => ("⚠", self.warn),
            VerdictMark::Failed => ("✖", self.bad),
            VerdictMark::Unusable => ("⊘", self.bad),
        }
    }
}

/// A verdict at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictMark {
    Clean,
    AsExpected,
    Waived,
    Warned,
    Failed,
    Unusable,
    PartlyJudged,
    NotJudged,
}

impl VerdictMark {
    pub fn of(verdict: &Verdict) -> Self {
        if verdict.error.is_some() {
            Self::Unusable
        } else if !verdict.passed() {
            Self::Failed
        } else if verdict.is_unjudged() {
            Self::NotJudged
        } else if !verdict.unjudged.is_empty() {
            Self::PartlyJudged
        } else if verdict.count(Severity::Warning) > 0 {
            Self::Warned
        } else if verdict.waived() > 0 {
            Self::Waived
        } else if verdict.findings.is_empty() {
            Self::Clean
        } else {
            Self::AsExpected
        }
    }

    pub fn passes(self) -> bool {
        !matches!(self, Self::Failed | Self::Unusable)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Clean => "Passed",
            Self::AsExpected => "Passed, with the expected findings",
            Self::Waived => "Passed, with waived findings",
            Self::Warned => "Passed, with warnings",
            Self::Failed => "Failed",
            Self::NotJudged => "Not judged",
            Self::PartlyJudged => "Not all rounds were judged",
            Self::Unusable => "Cannot be read in full",
        }
    }
}

/// The heading of some fields in a panel.
pub fn section(ui: &mut Ui, name: &str) {
    ui.add_space(8.0);
    ui.label(egui::RichText::new(name).small().weak());
}

/// The button that most people will want.
pub fn main_button<'a>(ui: &Ui, label: &'a str) -> egui::Button<'a> {
    egui::Button::new(label).fill(palette(ui).selected)
}

/// A box on the sunken colour, as wide as there is room.
pub fn card<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = egui::Frame::new().fill(palette(ui).sunken).corner_radius(6).inner_margin(10);
    frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            // A field's usual ground is the card's own.
            ui.visuals_mut().extreme_bg_color = palette(ui).raised.lerp_to_gamma(palette(ui).sunken, 0.35);
            contents(ui)
        })
        .inner
}

/// What a view says before it has anything to show.
pub fn introduction(ui: &mut Ui, heading: &str, text: &str) {
    ui.add_space(ui.available_height() * 0.3);
    ui.vertical_centered(|ui| {
        ui.set_max_width(520.0);
        ui.heading(heading);
        ui.add_space(6.0);
        ui.weak(text);
    });
}

/// Whether a value differs from the one that this view had in the frame before.
pub fn has_changed<T: Clone + PartialEq + Send + Sync + 'static>(ui: &Ui, name: &str, value: T) -> bool {
    let id = ui.scope_id().with(name);
    ui.data_mut(|data| data.get_temp_mut_or(id, None).replace(value.clone())) != Some(value)
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(font_definitions());
    for (theme, colours) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            style.text_styles.extend([
                (TextStyle::Body, FontId::proportional(13.5)),
                (TextStyle::Button, FontId::proportional(13.5)),
                (TextStyle::Small, FontId::proportional(SMALL)),
                (TextStyle::Heading, FontId::proportional(18.0)),
                (TextStyle::Monospace, FontId::monospace(12.0)),
            ]);
            (style.spacing.button_padding, style.spacing.item_spacing) = (vec2(7.0, 3.0), vec2(6.0, 4.0));
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            let visuals = &mut style.visuals;
            (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
                (colours.panel, colours.panel, colours.sunken);
            (visuals.selection.bg_fill, visuals.selection.stroke) = (colours.selected, Stroke::new(1.0, colours.text));
            (visuals.weak_text_color, visuals.disabled_alpha) = (Some(colours.dim), 0.6);
            visuals.hyperlink_color = colours.accent;
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.bg_stroke.color = colours.edge;
            (widgets.inactive.bg_fill, widgets.inactive.weak_bg_fill) = (colours.raised, colours.raised);
            for state in [
                &mut widgets.noninteractive,
                &mut widgets.inactive,
                &mut widgets.hovered,
                &mut widgets.active,
                &mut widgets.open,
            ] {
                (state.fg_stroke.color, state.corner_radius) = (colours.text, CornerRadius::same(4));
            }
        });
    }
}

/// As in any form, what is typed after a Tab replaces the field's text.
pub fn select_all_on_tab(field: &egui::Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let is_by_pointer = field.ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
    if field.gained_focus() && !is_by_pointer {
        let mut state = egui::TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.store(&field.ctx, field.id);
    }
}
