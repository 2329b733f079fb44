//! The menu bar, with the status and the progress of work in the background.

use std::time::Duration;

use egui::{Align, Label, Layout, MenuBar, ProgressBar, RichText, ThemePreference, Ui};

use super::commands::{Command, MENUS};

use super::{App, Msg, View, theme};
use crate::model::words;

impl App {
    pub(super) fn menu_bar(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            for (name, sections) in MENUS {
                ui.menu_button(name, |ui| {
                    for (index, section) in sections.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        section.iter().for_each(|&command| self.menu_item(ui, command, out));
                    }
                });
            }
            ui.separator();
            for view in <View as strum::IntoEnumIterator>::iter() {
                let name: &str = view.into();
                let tab =
                    ui.selectable_label(self.view == view, format!(" {name} ")).accessible_name(format!("{name} view"));
                out.extend(tab.clicked().then_some(Msg::View(view)));
            }
            ui.separator();
            let switch = ui
                .checkbox(&mut self.serving.is_some(), "Serve")
                .on_hover_text("Be the server of your game in a browser, and watch what it does");
            out.extend(switch.clicked().then_some(Msg::Serve(super::live::ServeMsg::Switch)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let game = self.game_on_show();
                ui.weak(format!(
                    "Game: {}{}",
                    words::printable(&words::brief(&game.id)),
                    if game.mapping().is_some() { ", mapped" } else { "" }
                ));
                if let Some((label, fraction)) = self.jobs.progress() {
                    out.extend(
                        ui.button("Stop")
                            .accessible_name(format!("Stop {}", label.to_lowercase()))
                            .clicked()
                            .then_some(Msg::CancelLoading),
                    );
                    ui.add(ProgressBar::new(fraction).desired_width(160.0).desired_height(14.0)).accessible_name(label);
                    ui.label(label);
                    self.ctx.request_repaint_after(Duration::from_millis(50));
                }
                ui.add(Label::new(RichText::new(&self.status).color(theme::palette(ui).accent)).truncate());
            });
        });
    }

    fn game_on_show(&self) -> &crate::model::Game {
        match (self.view, self.studio.project()) {
            (View::References | View::Gate, Some(project)) => &project.game,
            (View::Maths, _) => self.game_to_simulate(),
            _ => self.library.document().game(),
        }
    }

    /// A command, and whatever follows it that is not one.
    fn menu_item(&self, ui: &mut Ui, command: Command, out: &mut Vec<Msg>) {
        command.menu_item(ui, (self.view == View::Scenarios).then(|| self.library.document()), out);
        match command {
            Command::OpenFolder => {
                ui.add_enabled_ui(!self.preferences.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| {
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                        let chosen = self
                            .preferences
                            .recent
                            .iter()
                            .filter(|path| ui.button(words::printable(&path.to_string_lossy())).clicked());
                        out.extend(chosen.map(|path| Msg::Open(vec![path.clone()])));
                    })
                });
            }
            Command::Fit => {
                ui.separator();
                egui::gui_zoom::zoom_menu_buttons(ui);
                ui.separator();
                let mut chosen = self.ctx.options(|options| options.theme_preference);
                let themes = [
                    ("Dark", ThemePreference::Dark),
                    ("Light", ThemePreference::Light),
                    ("As the system", ThemePreference::System),
                ];
                if themes
                    .into_iter()
                    .filter(|&(label, theme)| ui.radio_value(&mut chosen, theme, label).changed())
                    .count()
                    > 0
                {
                    self.ctx.set_theme(chosen);
                }
            }
            _ => {}
        }
    }
}
