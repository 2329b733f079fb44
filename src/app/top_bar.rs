//! The menus, and the tabs of the views.

use std::path::PathBuf;

use egui::{Align, Layout, MenuBar, ThemePreference, Ui};

use super::command::{Command, MENUS};
use super::message::{Msg, ServeMsg, View};
use crate::document::Document;
use crate::model::words;

pub struct TopBar<'a> {
    pub view: View,
    pub document: &'a Document,

    pub recent: &'a [PathBuf],
    pub is_serving: bool,
    pub tickets_have_gif: bool,
}

impl TopBar<'_> {
    pub fn ui(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            for (name, sections) in MENUS {
                ui.menu_button(name, |ui| {
                    for (index, section) in sections.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        for &command in section.iter() {
                            self.menu_item(ui, command, out);
                        }
                    }
                });
            }
            ui.separator();
            for view in <View as strum::IntoEnumIterator>::iter() {
                let name: &str = view.into();
                let tab =
                    ui.selectable_label(self.view == view, format!(" {name} ")).accessible_name(format!("{name} view"));
                if tab.clicked() {
                    out.push(Msg::View(view));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let switch = ui
                    .checkbox(&mut { self.is_serving }, "Serve")
                    .on_hover_text("Be the server of your game in a browser, and watch what it does");
                if switch.clicked() {
                    out.push(Msg::Serve(ServeMsg::Switch));
                }
            });
        });
    }

    /// A command, and whatever follows it that is not one.
    fn menu_item(&self, ui: &mut Ui, command: Command, out: &mut Vec<Msg>) {
        command.menu_item(ui, (self.view == View::Scenarios).then_some(self.document), out);
        match command {
            Command::OpenFolder => {
                ui.add_enabled_ui(!self.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| {
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                        for path in self.recent {
                            if ui.button(words::printable(&path.to_string_lossy())).clicked() {
                                out.push(Msg::Open(vec![path.clone()]));
                            }
                        }
                    })
                });
            }
            Command::TicketFolder => {
                let checkbox = ui.checkbox(&mut { self.tickets_have_gif }, "Put a GIF in each ticket");
                if checkbox.clicked() {
                    out.push(Msg::SwitchTicketGif);
                }
            }
            Command::Fit => {
                ui.separator();
                egui::gui_zoom::zoom_menu_buttons(ui);
                ui.separator();
                let mut chosen = ui.ctx().options(|options| options.theme_preference);
                let themes = [
                    ("Dark", ThemePreference::Dark),
                    ("Light", ThemePreference::Light),
                    ("As the system", ThemePreference::System),
                ];
                for (label, theme) in themes {
                    if ui.radio_value(&mut chosen, theme, label).changed() {
                        ui.ctx().set_theme(chosen);
                    }
                }
            }
            _ => {}
        }
    }
}
