//! The commands of the menus and the transport. Each owns its label and its shortcut.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};
use strum::{EnumIter, IntoEnumIterator};

use super::Msg;

/// Where two shortcuts share a key, the one with Shift comes first, since the other matches it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Command {
    OpenFolder,
    Open,
    SaveAs,
    Save,
    Quit,
    Redo,
    Undo,
    PlayPause,
    Restart,
    PreviousEvent,
    NextEvent,
    NextFinding,
    Fit,
    Rules,
}

impl Command {
    pub fn label(self) -> &'static str {
        match self {
            Self::Open => "Open…",
            Self::OpenFolder => "Open folder…",
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::PlayPause => "Play or pause",
            Self::Restart => "Back to the start",
            Self::PreviousEvent => "Previous event",
            Self::NextEvent => "Next event",
            Self::NextFinding => "Next finding",
            Self::Fit => "Fit the timeline",
            Self::Rules => "Rules",
        }
    }

    fn shortcut(self) -> KeyboardShortcut {
        let (plain, command, shifted) = (Modifiers::NONE, Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (modifiers, key) = match self {
            Self::Open => (command, Key::O),
            Self::OpenFolder => (shifted, Key::O),
            Self::Save => (command, Key::S),
            Self::SaveAs => (shifted, Key::S),
            Self::Quit => (command, Key::Q),
            Self::Undo => (command, Key::Z),
            Self::Redo => (shifted, Key::Z),
            Self::PlayPause => (plain, Key::Space),
            Self::Restart => (plain, Key::Home),
            Self::PreviousEvent => (plain, Key::ArrowLeft),
            Self::NextEvent => (plain, Key::ArrowRight),
            Self::NextFinding => (plain, Key::N),
            Self::Fit => (plain, Key::F),
            Self::Rules => (plain, Key::F1),
        };
        KeyboardShortcut::new(modifiers, key)
    }

    pub fn menu_item(self, ui: &mut Ui, enabled: bool, out: &mut Vec<Msg>) {
        let button = Button::new(self.label()).shortcut_text(ui.ctx().format_shortcut(&self.shortcut()));
        if ui.add_enabled(enabled, button).accessible_name(self.label()).clicked() {
            out.push(Msg::Command(self));
        }
    }

    /// A button with a short face, and the label and shortcut as its tooltip.
    pub fn button(self, ui: &mut Ui, face: &str, out: &mut Vec<Msg>) {
        let tip = format!("{} ({})", self.label(), ui.ctx().format_shortcut(&self.shortcut()));
        if ui
            .add(Button::new(face).min_size([28.0, 0.0].into()))
            .accessible_name(self.label())
            .on_hover_text(tip)
            .clicked()
        {
            out.push(Msg::Command(self));
        }
    }
}

/// The command whose shortcut was pressed. A plain key belongs to whatever has the focus.
pub fn pressed(ui: &Ui) -> Option<Command> {
    let has_focus = ui.memory(|memory| memory.focused().is_some());
    let mut available = Command::iter().filter(|command| !has_focus || command.shortcut().modifiers.any());
    ui.input_mut(|input| available.find(|command| input.consume_shortcut(&command.shortcut())))
}
