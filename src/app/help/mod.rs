//! What the Help menu shows: the guide, the keys and the rules.

mod markdown;

use std::sync::LazyLock;

use egui::{Grid, RichText, ScrollArea, Ui};

use self::markdown::GuideBlock;
use super::command::MENUS;
use super::theme;
use crate::model::words::{self, plain};
use crate::model::{Game, Rule};
use crate::report::rules;

const GUIDES: [(&str, &str); 4] = [
    ("For testers", include_str!("../../../docs/testers.md")),
    ("For producers", include_str!("../../../docs/producers.md")),
    ("Testing a build", include_str!("../../../docs/your-game.md")),
    ("Concepts", include_str!("../../../docs/concepts.md")),
];
const OTHER_KEYS: [(&str, &str); 6] = [
    ("Scrub", "Drag on the ruler"),
    ("Measure", "Drag below the ruler"),
    ("Zoom, and pan", "Wheel, and with Shift"),
    ("Add a step to the script", "Right-click the timeline"),
    ("In a review: play or pause", "Space"),
    ("In a review: step by a frame", "Left, Right"),
];

fn height(ui: &Ui) -> f32 {
    640.0_f32.min(ui.ctx().content_rect().height() - 170.0)
}

pub fn guide(ui: &mut Ui, page: &mut usize) {
    static PAGES: LazyLock<[Vec<GuideBlock>; GUIDES.len()]> =
        LazyLock::new(|| GUIDES.map(|(_, text)| markdown::blocks_of(text)));
    ui.horizontal(|ui| {
        for (index, (name, _)) in GUIDES.iter().enumerate() {
            ui.selectable_value(page, index, *name);
        }
    });
    let area =
        ScrollArea::vertical().id_salt(*page).auto_shrink(false).min_scrolled_height(height(ui)).max_height(height(ui));
    area.show(ui, |ui| markdown::show(ui, &PAGES[*page]));
}

pub fn keys(ui: &mut Ui) {
    ui.heading("Keys");
    let commands = MENUS.iter().flat_map(|(_, sections)| sections.iter().copied().flatten());
    let bound = commands.filter(|command| command.shortcut().is_some());
    let mut rows: Vec<(&str, String)> =
        bound.map(|command| (command.label().trim_end_matches('…'), command.keys(ui))).collect();
    rows.extend(OTHER_KEYS.map(|(what, how)| (what, how.to_owned())));
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(2, |columns| {
        for (index, (ui, half)) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(2))).enumerate() {
            Grid::new(("keys", index)).striped(true).spacing([24.0, 3.0]).show(ui, |ui| {
                for (what, keys) in half {
                    ui.label(*what);
                    ui.label(RichText::new(keys).color(theme::palette(ui).accent));
                    ui.end_row();
                }
            });
        }
    });
}

pub fn rules(ui: &mut Ui, game: &Game, chosen: &mut Rule) {
    ui.horizontal_top(|ui| {
        ui.set_height(height(ui).min(420.0));
        ui.vertical(|ui| {
            ui.set_width(240.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            let is_new = theme::has_changed(ui, "rule", *chosen);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for &rule in Rule::ALL {
                    let row = ui.selectable_value(chosen, rule, rule.name());
                    if is_new && rule == *chosen {
                        row.scroll_to_me(None);
                    }
                }
            });
        });
        ui.vertical(|ui| {
            ui.heading(chosen.name());
            let weight = words::capitalised(rules::weight(game, *chosen));
            ui.weak(plain(&format!("{}; {}.", weight, rules::standing(game, *chosen))));
            for (heading, text) in rules::sections(*chosen) {
                ui.add_space(4.0);
                ui.label(RichText::new(heading.to_uppercase()).small().weak());
                ui.label(plain(&text));
            }
        });
    });
}
