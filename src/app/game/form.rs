//! Which game to play, through what, and how.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align, ComboBox, Layout, TextEdit, Ui};
use enumset::EnumSet;

use crate::app::error::ActionError;
use crate::app::message::{GameField, GameMsg};
use crate::app::path_field::typed_path;
use crate::app::preferences::{GameFields, ProtocolChoice};
use crate::app::theme::section;
use crate::clients::{PageOptions, Viewport};
use crate::files::adapter::{Capture, LoadedAdapter, STAKE_ADAPTER, draft_adapter, is_har, load_adapter, read_adapter};
use crate::files::{FileKind, built_in_markets, disk, first_records, identify};
use crate::model::{Adapter, Control, KeyStroke, Market, OutsideFault, words};

#[derive(Clone)]
pub struct GameForm {
    pub fields: GameFields,
    /// A person plays against the game's own server.
    pub is_watching: bool,
    pub kinds: EnumSet<OutsideFault>,
    is_phone: bool,
    /// In place of that of the rounds' project.
    pub market: Option<Arc<Market>>,
}

impl GameForm {
    pub fn new(fields: GameFields) -> Self {
        Self { fields, is_watching: false, kinds: EnumSet::all(), is_phone: false, market: None }
    }

    pub fn ui(&mut self, ui: &mut Ui, out: &mut Vec<GameMsg>) {
        let fields = &mut self.fields;
        section(ui, "ADDRESS");
        field(ui, &mut fields.address, "Address of the game", "https://staging.example/game/");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_phone, false, "On a desktop");
            ui.radio_value(&mut self.is_phone, true, "On a phone");
        });

        section(ui, "ADAPTER");
        ui.radio_value(&mut fields.protocol, ProtocolChoice::Stake, "Stake Engine");
        ui.radio_value(&mut fields.protocol, ProtocolChoice::File, "An adapter file");
        ui.radio_value(&mut fields.protocol, ProtocolChoice::Drafted, "Drafted from a HAR file");
        match fields.protocol {
            ProtocolChoice::Stake => {}
            ProtocolChoice::File => {
                field(ui, &mut fields.adapter, "Adapter file", "adapter.json");
                browse(ui, &[("File…", GameField::Adapter)], out);
            }
            ProtocolChoice::Drafted => {
                ui.weak("Spin: a key, a selector such as #spin, or a place such as 0.5, 0.9");
                field(ui, &mut fields.spin, "What spins", "Space");
            }
        }

        section(ui, "ROUNDS");
        let hint =
            if fields.protocol == ProtocolChoice::Stake { "The maths folder" } else { "A HAR file, or receipts" };
        field(ui, &mut fields.rounds, "Maths folder or file of rounds", hint);
        browse(ui, &[("File…", GameField::RoundsFile), ("Folder…", GameField::MathsFolder)], out);

        section(ui, "MARKET");
        let name = |market: Option<&Arc<Market>>| {
            market.map_or("The project's, if any".to_owned(), |market| market.name.to_string())
        };
        let list =
            ComboBox::from_id_salt("market").selected_text(name(self.market.as_ref())).width(ui.available_width());
        let list = list.show_ui(ui, |ui| {
            for market in [None].into_iter().chain(built_in_markets().iter().map(Some)) {
                ui.selectable_value(&mut self.market, market.cloned(), name(market));
            }
        });
        list.response.accessible_name("Market");
        section(ui, "WHO PLAYS");
        ui.radio_value(&mut self.is_watching, false, "reelcheck, which is the server too");
        ui.radio_value(&mut self.is_watching, true, "You, on the game's own server");
        if !self.is_watching {
            section(ui, "FAULTS");
            ui.columns(2, |columns| {
                for (index, kind) in EnumSet::<OutsideFault>::all().iter().enumerate() {
                    let mut is_on = self.kinds.contains(kind);
                    if columns[index % 2].checkbox(&mut is_on, words::capitalised(kind.words())).changed() {
                        self.kinds ^= kind;
                    }
                }
            });
        }
        ui.add_space(10.0);
    }

    pub fn set_path(&mut self, field: GameField, path: &Path) {
        let text = if field == GameField::Adapter { &mut self.fields.adapter } else { &mut self.fields.rounds };
        *text = path.to_string_lossy().into_owned();
    }

    /// A page, an adapter, or else rounds.
    pub fn take_dropped(&mut self, path: &Path) {
        let is_adapter =
            || disk::read(path).and_then(|(text, _)| identify(&first_records(&text)?)) == Ok(FileKind::Adapter);
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("html" | "htm") => self.fields.address = path.to_string_lossy().into_owned(),
            Some("json" | "jsonc") if is_adapter() => {
                self.fields.protocol = ProtocolChoice::File;
                self.set_path(GameField::Adapter, path);
            }
            _ => self.set_path(GameField::RoundsFile, path),
        }
    }

    pub fn page(&self) -> Result<PageOptions, ActionError> {
        let typed = self.fields.address.trim();
        let of_path = || PageOptions::address_or_file(&typed_path(typed)?.to_string_lossy());
        let url = PageOptions::address_or_file(typed).or_else(of_path).ok_or(ActionError::NoAddress)?;
        Ok(PageOptions { viewport: self.is_phone.then_some(Viewport::PHONE), ..PageOptions::of(url) })
    }

    pub fn rounds(&self) -> Option<PathBuf> {
        typed_path(&self.fields.rounds)
    }

    /// It reads files, and so is for another thread.
    pub fn adapter(&self) -> Result<LoadedAdapter, ActionError> {
        let load = |path: PathBuf| Ok(load_adapter(&path).map_err(|error| error.named(&path))?);
        match self.fields.protocol {
            ProtocolChoice::Stake => load(STAKE_ADAPTER.into()),
            ProtocolChoice::File => load(typed_path(&self.fields.adapter).ok_or(ActionError::NoAdapter)?),
            ProtocolChoice::Drafted => {
                let path = self.rounds().filter(|path| is_har(path)).ok_or(ActionError::NoCapture)?;
                let draft =
                    Capture::read(&path).and_then(|capture| read_adapter(&first_records(&draft_adapter(&capture)?)?));
                let adapter =
                    Adapter { spin: typed_control(&self.fields.spin), ..draft.map_err(|error| error.named(&path))? };
                Ok(LoadedAdapter { adapter: Arc::new(adapter), mapping: None })
            }
        }
    }
}

fn typed_control(typed: &str) -> Control {
    let typed = typed.trim();
    let share = |text: &str| text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    match typed.trim_matches(['[', ']']).split_once(',').and_then(|(x, y)| share(x).zip(share(y))) {
        Some((x, y)) => Control::Place([x, y]),
        None if typed.is_empty() => Control::default(),
        None if KeyStroke::named(typed).is_some() => Control::Key(typed.to_owned()),
        None => Control::Selector(typed.to_owned()),
    }
}

fn field(ui: &mut Ui, text: &mut String, name: &str, hint: &str) {
    ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY)).accessible_name(name);
}

fn browse(ui: &mut Ui, buttons: &[(&str, GameField)], out: &mut Vec<GameMsg>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for &(label, field) in buttons {
                if ui.button(label).clicked() {
                    out.push(GameMsg::Browse(field));
                }
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_spins_is_a_key_a_place_or_a_selector() {
        let controls = ["", " enter ", "0.5, 0.9", "[0.5,0.9]", "#spin, .spin"].map(typed_control);
        let (key, place) = (|name: &str| Control::Key(name.to_owned()), || Control::Place([0.5, 0.9]));
        assert_eq!(
            controls,
            [key("Space"), key("enter"), place(), place(), Control::Selector("#spin, .spin".to_owned())]
        );
    }
}
