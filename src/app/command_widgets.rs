//! The buttons, menu items and shortcuts that give commands.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Response, Ui};

use super::command::{Command, MENUS};
use super::message::Msg;
use crate::document::Document;

impl Command {
    pub fn keys(self, ui: &Ui) -> String {
        self.shortcut().map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default()
    }

    /// `document` is the one on show, if any is.
    pub fn menu_item(self, ui: &mut Ui, document: Option<&Document>, out: &mut Vec<Msg>) {
        let button = Button::new(self.label()).shortcut_text(self.keys(ui));
        let is_enabled = document.map_or(self.stands_alone(), |document| self.applies_to(document));
        let name = format!("{} in the menu", self.label());
        let clicked = ui.add_enabled(is_enabled, button).accessible_name(name).clicked();
        if clicked {
            out.push(Msg::Command(self));
        }
    }

    /// A button with a face of its own, the command's name, and its tip and shortcut as the tooltip.
    pub fn on(self, ui: &mut Ui, button: Button, out: &mut Vec<Msg>) -> Response {
        let tip = format!("{} ({})", self.tip(), self.keys(ui));
        let response = ui.add(button.min_size([26.0, 0.0].into()));
        let response = response.accessible_name(self.label()).on_hover_text(tip.trim_end_matches(" ()"));
        if response.clicked() {
            out.push(Msg::Command(self));
        }
        response
    }

    pub fn button(self, ui: &mut Ui, face: &str, out: &mut Vec<Msg>) -> Response {
        self.on(ui, Button::new(face), out)
    }
}

/// The command whose shortcut was pressed. Text fields keep their keys, a widget that has the focus keeps Space and the
/// arrows, and the view on show keeps those of the commands that it does not offer.
pub fn pressed(ui: &Ui, is_offered: impl Fn(Command) -> bool) -> Option<Command> {
    let (has_focus, is_typing) = (ui.memory(|memory| memory.focused().is_some()), ui.ctx().text_edit_focused());
    let is_free = |KeyboardShortcut { modifiers, logical_key }: KeyboardShortcut| {
        modifiers.any()
            || !(is_typing || (has_focus && matches!(logical_key, Key::Space | Key::ArrowLeft | Key::ArrowRight)))
    };
    let commands = MENUS.iter().flat_map(|(_, sections)| sections.iter().copied().flatten());
    let also = [(Command::Redo, KeyboardShortcut::new(Modifiers::COMMAND, Key::Y))];
    let own = commands.filter_map(|&command| Some((command, command.shortcut()?)));
    let mut bound: Vec<_> = own.chain(also).filter(|&(command, keys)| is_offered(command) && is_free(keys)).collect();
    // A shortcut without Shift also matches when Shift is down, so those with it go first.
    bound.sort_by_key(|(_, keys)| !keys.modifiers.shift);
    ui.input_mut(|input| bound.into_iter().find(|(_, keys)| input.consume_shortcut(keys))).map(|(command, _)| command)
}
