//! Says which game what is on show is judged by, and lets the user choose another.

use std::path::PathBuf;

use egui::{Button, Popup, PopupCloseBehavior, ScrollArea, Ui};

use super::command::Command;
use super::game_per_project::Games;
use super::message::Msg;
use super::path_field::path_field;
use super::theme;
use crate::files::built_in_games;
use crate::model::{Game, words};

pub struct GamePicker<'a> {
    pub game: &'a Game,
    pub games: &'a Games,
    pub why_fixed: Option<&'static str>,
}

impl GamePicker<'_> {
    pub fn ui(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let mapped = if self.game.mapping().is_some() { ", mapped" } else { "" };
        let name = format!("Judged by: {}{mapped}", words::printable(&words::brief(&self.game.id)));
        let button = ui.add(Button::new(format!("{name} ⏷"))).accessible_name(name);
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(320.0);
            let asked = out.len();
            match self.why_fixed {
                Some(reason) => _ = ui.weak(reason),
                None => self.choices(ui, out),
            }
            ui.separator();
            if let Some(file) = &self.game.file
                && ui.button("Edit this game").clicked()
            {
                out.push(Msg::EditGame(file.clone()));
            }
            if ui.button(Command::NewGame.label()).clicked() {
                out.push(Msg::Command(Command::NewGame));
            }
            if out.len() > asked {
                ui.close();
            }
        });
    }

    fn choices(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
            for (heading, games) in
                [("YOUR GAMES", self.games.own().collect::<Vec<_>>()), ("BUILT IN", built_in_games().iter().collect())]
            {
                if !games.is_empty() {
                    theme::section(ui, heading);
                }
                for game in games {
                    let name = game.file.clone().unwrap_or_else(|| PathBuf::from(game.id.as_str()));
                    let is_chosen = (&game.hash, &game.file) == (&self.game.hash, &self.game.file);
                    let row = ui.selectable_label(is_chosen, words::printable(&words::brief(&game.id)));
                    if row.on_hover_text(words::printable(&name.to_string_lossy())).clicked() {
                        out.push(Msg::ChooseGame(name));
                    }
                }
            }
        });
        ui.separator();
        if ui.button("Another game file…").clicked() {
            out.push(Msg::BrowseForGame);
        }
        out.extend(path_field(ui, "Path of a game file", "or type its path, then Enter").map(Msg::ChooseGame));
    }
}
