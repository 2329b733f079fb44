//! The questions that the window asks, and the reference to the rules.

use std::path::PathBuf;

use egui::{Context, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::Msg;
use super::findings::plain;
use super::loader::typed_path;
use crate::model::{Game, Rule, words};
use crate::report::rules;

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    /// The path as typed so far, and why the last attempt failed.
    SaveAs {
        typed: String,
        error: Option<String>,
    },
    Overwrite {
        path: PathBuf,
        is_own_file: bool,
    },
    Quit,
    Rules(Rule),
}

impl Dialog {
    pub fn ui(&mut self, ctx: &Context, game: &Game, unsaved: &[&str], out: &mut Vec<Msg>) {
        let modal = Modal::new(Id::unique("dialog"))
            .frame(egui::Frame::popup(&ctx.global_style()).inner_margin(16))
            .show(ctx, |ui| {
                ui.set_width(if matches!(self, Self::Rules(_)) { 760.0 } else { 480.0 });
                ui.spacing_mut().item_spacing.y = 8.0;
                let choices = match self {
                    Self::SaveAs { typed, error } => save_as(ui, typed, error.as_deref(), out),
                    Self::Overwrite { path, is_own_file } => {
                        let problem =
                            if *is_own_file { "has changed on disk since it was opened" } else { "already exists" };
                        ui.heading("Replace the file?");
                        ui.label(words::printable(&format!("{} {problem}.", path.display())));
                        let elsewhere = Self::SaveAs { typed: path.to_string_lossy().into_owned(), error: None };
                        vec![
                            ("Replace it", Msg::SaveTo { path: path.clone(), overwrite: true }),
                            ("Choose another name", Msg::Show(Some(elsewhere))),
                        ]
                    }
                    Self::Quit => {
                        ui.heading("Quit with unsaved edits?");
                        ui.label(words::printable(&format!("Not saved: {}.", words::list(unsaved))));
                        vec![("Quit without saving", Msg::QuitUnsaved)]
                    }
                    Self::Rules(chosen) => {
                        reference(ui, game, chosen);
                        Vec::new()
                    }
                };
                ui.horizontal(|ui| {
                    let leave = (if matches!(self, Self::Rules(_)) { "Close" } else { "Cancel" }, Msg::Show(None));
                    out.extend(
                        choices
                            .into_iter()
                            .chain([leave])
                            .filter(|(label, _)| ui.button(*label).clicked())
                            .map(|(_, message)| message),
                    );
                });
            });
        out.extend(modal.should_close().then_some(Msg::Show(None)));
    }
}

/// The path is typed, so that saving works on a desktop with no file dialog too.
fn save_as(ui: &mut Ui, typed: &mut String, error: Option<&str>, out: &mut Vec<Msg>) -> Vec<(&'static str, Msg)> {
    ui.heading("Save as");
    let field = ui.add(TextEdit::singleline(typed).desired_width(f32::INFINITY)).accessible_name("Path to save to");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) && !is_entered {
        field.request_focus();
    }
    if let Some(error) = error {
        ui.colored_label(super::theme::palette(ui).bad, format!("✖ {error}"));
    }
    let Some(path) = typed_path(typed) else { return vec![("Browse…", Msg::BrowseForSave(PathBuf::new()))] };
    let save = Msg::SaveTo { path: path.clone(), overwrite: false };
    out.extend(is_entered.then(|| save.clone()));
    vec![("Save here", save), ("Browse…", Msg::BrowseForSave(path))]
}

fn reference(ui: &mut Ui, game: &Game, chosen: &mut Rule) {
    ui.horizontal_top(|ui| {
        ui.set_height(420.0);
        ui.vertical(|ui| {
            ui.set_width(240.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            let is_new =
                ui.data_mut(|data| data.get_temp_mut_or(Id::unique("rule"), None).replace(*chosen)) != Some(*chosen);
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
            ui.weak(plain(&format!(
                "{}; {}.",
                words::capitalised(rules::weight(game, *chosen)),
                rules::standing(game, *chosen)
            )));
            for (heading, text) in rules::sections(*chosen) {
                ui.add_space(4.0);
                ui.label(RichText::new(heading.to_uppercase()).small().weak());
                ui.label(plain(&text));
            }
        });
    });
}
