//! A path that is typed, for a desktop that has no file dialog and for people who paste.

use std::path::{Path, PathBuf};

use egui::{Key, TextEdit, Ui, vec2};

/// Gives the path when Enter is pressed. The text stays, so that a slip can be mended.
pub fn path_field(ui: &mut Ui, name: &str, hint: &str) -> Option<PathBuf> {
    let id = egui::Id::unique(name);
    let mut text: String = ui.data(|data| data.get_temp(id.with("text"))).unwrap_or_default();
    let field =
        TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(f32::INFINITY).margin(vec2(6.0, 4.0));
    let is_entered =
        ui.add(field).accessible_name(name).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let path = typed_path(&text).filter(|_| is_entered);
    let is_used_up = path.as_ref().is_some_and(|path| path.exists());
    ui.data_mut(|data| data.insert_temp(id.with("text"), if is_used_up { String::new() } else { text }));
    path
}

/// A path as people type or paste it: in quotes, or from the home folder.
pub fn typed_path(text: &str) -> Option<PathBuf> {
    let path = Path::new(Some(text.trim().trim_matches(['"', '\''])).filter(|text| !text.is_empty())?);
    let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Some(in_home.unwrap_or_else(|| path.to_owned()))
}
