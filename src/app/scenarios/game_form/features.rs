//! A game's features, each with its main figures.

use std::collections::BTreeSet;

use egui::Ui;
use strum::IntoEnumIterator;

use super::fields::{GameFile, heading};
use crate::app::message::{Edit, Msg};
use crate::document::{GameEdit, GameFeature};
use crate::files::splice::Change;

fn title(feature: GameFeature) -> &'static str {
    match feature {
        GameFeature::FreeSpins => "Free spins",
        GameFeature::Respins => "Hold and win",
        GameFeature::Tumbles => "Tumbles",
        GameFeature::Jackpot => "A jackpot for enough of one symbol",
        GameFeature::PickBonus => "A Pick & Click bonus",
        GameFeature::Cap => "A cap on a round's win",
        GameFeature::Controls => "Turbo and autoplay",
    }
}

pub fn ui(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    heading(ui, "Features", "Rarer settings are in the JSON tab.");
    for feature in GameFeature::iter().filter(|feature| file.has_steps() || !feature.needs_steps()) {
        let mut is_on = !matches!(file.fields.written(&format!("/{}", feature.key())), "" | "null" | "false");
        if ui.checkbox(&mut is_on, title(feature)).changed() {
            out.push(Msg::Edit(Edit::Game(GameEdit::Switch(feature, is_on))));
        } else if is_on {
            ui.indent(feature.key(), |ui| match feature {
                GameFeature::FreeSpins => free_spins(ui, file, out),
                GameFeature::Respins => respins(ui, file, out),
                GameFeature::Tumbles => {
                    figure_row(ui, file, ("Each tumble adds to the multiplier", "/multipliers/eachTumble"), out)
                }
                GameFeature::Jackpot => jackpot(ui, file, out),
                GameFeature::PickBonus => pick_bonus(ui, file, out),
                GameFeature::Cap => figure_row(ui, file, ("The most that a round pays, in bets", "/cap"), out),
                GameFeature::Controls => controls(ui, file, out),
            });
        }
    }
}

fn figure(ui: &mut Ui, file: &GameFile, (label, name): (&str, &str), pointer: &str, out: &mut Vec<Msg>) {
    ui.label(label);
    file.fields.figure(ui, name, pointer, out);
}

fn figure_row(ui: &mut Ui, file: &GameFile, (label, pointer): (&str, &str), out: &mut Vec<Msg>) {
    ui.horizontal(|ui| figure(ui, file, (label, &format!("Figure: {label}")), pointer, out));
}

fn free_spins(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    ui.horizontal(|ui| {
        ui.label("Started by");
        file.symbol_choice(ui, "Symbol of the free spins", "/freeSpins/symbol", out);
        figure(
            ui,
            file,
            ("Their wins are multiplied by", "Multiplier of the free spins"),
            "/freeSpins/multiplier",
            out,
        );
    });
    let mut counts: BTreeSet<usize> =
        GameFile::added_counts(ui, "free spins").into_iter().chain(3..=usize::from(file.size().0.min(5))).collect();
    counts.extend(file.counts_in("/freeSpins/trigger").chain(file.counts_in("/freeSpins/retrigger")));
    for (label, key) in [("Spins awarded", "trigger"), ("More, in free spins", "retrigger")] {
        ui.horizontal_wrapped(|ui| {
            ui.add_sized([120.0, 20.0], egui::Label::new(label));
            for count in &counts {
                figure(
                    ui,
                    file,
                    (&format!("for {count}"), &format!("{label} for {count}")),
                    &format!("/freeSpins/{key}/{count}"),
                    out,
                );
            }
        });
    }
    ui.horizontal(|ui| file.count_adder(ui, "free spins"));
}

fn respins(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    ui.horizontal_wrapped(|ui| {
        figure(ui, file, ("Started by", "Symbols that start the respins"), "/respins/count", out);
        file.symbol_choice(ui, "Symbol of the respins", "/respins/symbol", out);
        figure(ui, file, ("Respins", "Number of respins"), "/respins/spins", out);
        file.switch(ui, ("A new one resets them", "A new symbol resets the respins"), "/respins/resets", out);
    });
}

fn jackpot(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    let tiers = file.list("/jackpot/tiers").len();
    ui.horizontal(|ui| {
        ui.label("Symbol");
        file.symbol_choice(ui, "Symbol of the jackpot", "/jackpot/symbol", out);
        if ui.button("Add a tier").clicked() {
            let count = file.count(&format!("/jackpot/tiers/{}/count", tiers.saturating_sub(1))).unwrap_or(2) + 1;
            let tier = format!(r#"{{"name": "tier{count}", "count": {count}, "multiple": 100}}"#);
            out.push(file.fields.change("/jackpot/tiers", Change::Push(tier)));
        }
    });
    for index in 0..tiers {
        let (at, name) = (format!("/jackpot/tiers/{index}"), format!("tier {}", index + 1));
        ui.horizontal(|ui| {
            file.fields.string(ui, &format!("Name of {name}"), &format!("{at}/name"), out);
            figure(ui, file, ("needs", &format!("Symbols for {name}")), &format!("{at}/count"), out);
            figure(ui, file, ("and pays, in bets", &format!("Pay of {name}")), &format!("{at}/multiple"), out);
            file.remover(ui, &name, &at, out);
        });
    }
}

fn pick_bonus(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    const PRIZES: &str = "/pickBonus/boards/0/levels/0";
    ui.horizontal_wrapped(|ui| {
        if !file.list("/pickBonus/scatter/escalation").is_empty() {
            figure(
                ui,
                file,
                ("Started by", "Symbols that start the bonus"),
                "/pickBonus/scatter/escalation/0/count",
                out,
            );
            file.symbol_choice(ui, "Symbol of the bonus", "/pickBonus/scatter/symbol", out);
            figure(ui, file, ("Picks", "Picks of the bonus"), "/pickBonus/scatter/escalation/0/start/picks", out);
        }
        figure(ui, file, ("It pays at most, in bets", "Cap of the bonus"), "/pickBonus/cap", out);
    });
    let prizes = file.list(PRIZES);
    for (index, prize) in prizes.iter().enumerate() {
        let (at, name) = (format!("{PRIZES}/{index}"), format!("prize {}", index + 1));
        ui.horizontal(|ui| {
            file.fields.string(ui, &format!("Name of {name}"), &format!("{at}/name"), out);
            figure(ui, file, ("is under", &format!("Tiles of {name}")), &format!("{at}/count"), out);
            match file.name(&format!("{at}/does")).as_str() {
                "collect" => _ = ui.label("tiles, and ends the bonus"),
                "up" => _ = ui.label("tiles, and goes up a level"),
                _ if prize.given("freeSpins").is_some() => _ = ui.label("tiles, and gives free spins"),
                _ => figure(
                    ui,
                    file,
                    ("tiles, and pays, in bets", &format!("Pay of {name}")),
                    &format!("{at}/multiple"),
                    out,
                ),
            }
            file.remover(ui, &name, &at, out);
        });
    }
    if ui.button("Add a prize").clicked() {
        let prize = format!(r#"{{"name": "prize{}", "multiple": 5, "count": 1}}"#, prizes.len() + 1);
        out.push(file.fields.change(PRIZES, Change::Push(prize)));
    }
}

fn controls(ui: &mut Ui, file: &GameFile, out: &mut Vec<Msg>) {
    ui.horizontal_wrapped(|ui| {
        file.switch(ui, ("Autoplay", "The game has autoplay"), "/playControls/autoplay", out);
        file.switch(ui, ("Holding Space plays on", "Holding Space plays on"), "/playControls/holdToSpin", out);
        if file.fields.json.at("/playControls/speeds/turbo").is_some() {
            figure(
                ui,
                file,
                ("Least ms for a result in turbo", "Readable time in turbo"),
                "/playControls/speeds/turbo/readableMs",
                out,
            );
        }
    });
}
