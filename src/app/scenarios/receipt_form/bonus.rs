//! The part of the Receipt tab for a Pick & Click bonus.

use egui::{Grid, Ui};
use strum::IntoEnumIterator;

use super::fields::{Form, heading, nothing_more};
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
                    self.figures(ui, &[("Price", "/price")], out);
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
                    plan.label(ui, "Seed".into(), "/bonus/seed", out, |ui, out| {
                        ui.weak("Prizes to force, such as [\"gem\", \"collect\"]:");
                        plan.raw(ui, "Prizes to force", "/bonus/prizes", out);
                        ui.weak("The seed:");
                    });
                    plan.number(ui, "Bonus seed", "/bonus/seed", out);
                }
            });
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
