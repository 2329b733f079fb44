//! The part of the Receipt tab for a Pick & Click bonus.

use egui::{Button, Grid, Popup, PopupCloseBehavior, Ui};
use strum::IntoEnumIterator;

use super::fields::{FieldWidgets, Form, heading, nothing_more};
use crate::app::message::{Edit, Msg};
use crate::files::splice::{Change, text_of};
use crate::model::{PickBonus, Resolution, Trigger, words};

impl Form<'_> {
    pub fn bonus(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (fields, Some(rules)) = (&self.fields, &self.game.pick_bonus) else { return };
        let has_bonus = fields.json.given("bonus").is_some();
        let title =
            fields.label(ui, heading(if has_bonus { "Bonus" } else { "No bonus" }), "/bonus", out, |ui, out| {
                self.trigger_menu(ui, rules, out);
            });
        if !has_bonus {
            fields.mark(ui, title.rect, "/bonus");
        }
        ui.horizontal_top(|ui| {
            Grid::new("bonus").spacing([4.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
                if has_bonus {
                    self.choice(ui, "Trigger", "/bonus/trigger", Trigger::iter().map(Trigger::name).collect(), out);
                    let boards = rules.boards.iter().map(|board| &*board.id).collect();
                    self.choice(ui, "Board", "/bonus/board", boards, out);
                    self.choice(ui, "Model", "/bonus/model", Resolution::iter().map(Into::into).collect(), out);
                    let terms = [("Picks", "/bonus/picks"), ("Level", "/bonus/level"), ("Times", "/bonus/multiplier")];
                    self.figures(ui, &terms, out);
                }
            });
            Grid::new("meter").spacing([4.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
                if rules.meter.is_some() {
                    let meter = [("Keys", "/meter/before"), ("After", "/meter/after"), ("Session", "/meter/session")];
                    self.figures(ui, &meter, out);
                }
                if self.record.triggers.is_purchase() {
                    fields.label(ui, "Price".into(), "/price", out, nothing_more);
                    self.money(ui, "Bonus price", "/price", out);
                    ui.end_row();
                }
                if has_bonus {
                    let context = fields.label(ui, "Context".into(), "/bonus/context", out, nothing_more);
                    for key in ["context", "seed", "unopened"].iter() {
                        fields.mark(ui, context.rect, &format!("/bonus/{key}"));
                    }
                    let scene = fields.label(ui, "Jackpot".into(), "/bonus/jackpotScene", out, nothing_more);
                    fields.mark(ui, scene.rect, "/bonus/jackpotScene");
                    ui.end_row();
                }
                if has_bonus && let Some(plan) = &self.plan {
                    plan.label(ui, "Seed".into(), "/bonus/seed", out, nothing_more);
                    plan.number(ui, "Bonus seed", "/bonus/seed", out);
                    ui.end_row();
                    ui.label("Prizes");
                    self.prizes(ui, (plan, rules), out);
                }
            });
        });
    }

    /// What the picks find, in order. Once those are used up, the seed decides.
    fn prizes(&self, ui: &mut Ui, (plan, rules): (&FieldWidgets, &PickBonus), out: &mut Vec<Msg>) {
        const POINTER: &str = "/bonus/prizes";
        let forced = plan.json.at(POINTER).and_then(|list| list.items().ok()).unwrap_or_default();
        let face = if forced.is_empty() { "By chance".to_owned() } else { format!("{} chosen", forced.len()) };
        let button = ui.add_enabled(plan.is_editable, Button::new(face)).accessible_name("Choose the prizes");
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_min_width(200.0);
            ui.weak("What the picks find, in order");
            for (index, prize) in forced.iter().enumerate() {
                let name = prize.string().map_or_else(|_| prize.describe(), |name| words::printable(&name));
                let row = ui.add(Button::new(format!("{}. {name}", index + 1)).right_text("×"));
                if row.accessible_name(format!("Take out pick {}", index + 1)).clicked() {
                    out.push(plan.change(&format!("{POINTER}/{index}"), Change::Remove));
                }
            }
            ui.separator();
            let board = self.record.triggers.bonus.as_ref().and_then(|bonus| rules.board(&bonus.board));
            let mut offered = std::collections::BTreeSet::new();
            for prize in
                board.iter().flat_map(|board| board.levels.iter().flatten()).filter(|prize| offered.insert(&prize.name))
            {
                let (label, worth) = (
                    format!("Add {}", words::printable(&prize.name)),
                    prize.multiple.map(|multiple| multiple.to_string()),
                );
                if ui.add(Button::new(&label).right_text(worth.unwrap_or_default())).accessible_name(&label).clicked() {
                    out.push(plan.change(POINTER, Change::Push(text_of(&prize.name))));
                }
            }
        });
    }

    fn figures(&self, ui: &mut Ui, rows: &[(&str, &str)], out: &mut Vec<Msg>) {
        for &(label, pointer) in rows {
            self.fields.label(ui, label.into(), pointer, out, nothing_more);
            self.fields.number(ui, &format!("Bonus {}", label.to_lowercase()), pointer, out);
            ui.end_row();
        }
    }

    fn choice(&self, ui: &mut Ui, label: &str, pointer: &str, names: Vec<&str>, out: &mut Vec<Msg>) {
        self.fields.label(ui, label.into(), pointer, out, |ui, out| {
            let chosen = names.iter().filter(|name| ui.button(words::printable(name)).clicked());
            out.extend(chosen.map(|name| self.fields.change(pointer, Change::Set(text_of(name)))));
        });
        self.fields.string(ui, &format!("Bonus {}", label.to_lowercase()), pointer, out);
        ui.end_row();
    }

    fn trigger_menu(&self, ui: &mut Ui, rules: &PickBonus, out: &mut Vec<Msg>) {
        for way in rules.starts().map(|(trigger, count, _)| Some((trigger, count))).chain([None]) {
            let label = match way {
                Some((Trigger::Scatter, count)) => format!("Start it with {count} scatters"),
                Some((trigger, _)) => format!("Start it by {}", trigger.name()),
                None => "Take its trigger away".to_owned(),
            };
            if ui.button(label).clicked() {
                out.push(Msg::Edit(Edit::Trigger(self.fields.place.clone(), way)));
                ui.close();
            }
        }
        for (label, pointer, value) in [
            ("Add a teaser", "/teaser", "true".to_owned()),
            ("Nudge the last reel", "/nudges", format!("[{}]", self.game.reels - 1)),
        ] {
            if ui.button(label).clicked() {
                out.push(self.fields.change(pointer, Change::Set(value)));
            }
        }
        ui.separator();
    }
}
