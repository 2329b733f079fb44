//! Everything that can be shown: the built-in scenarios, and what has been opened.
//! Each entry keeps its own edits, so choosing another never loses any.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Button, CollapsingHeader, Key, RichText, ScrollArea, TextEdit, Ui};

use super::Msg;
use super::loader::typed_path;
use super::theme::{self, Outcome};
use crate::files::built_in_game;
use crate::model::{Game, words};
use crate::workspace::{Document, built_in_scenarios};

/// The built-in folders, in the order that they are listed.
const BUILT_IN: [&str; 7] = ["outcomes", "skip", "reconnect", "races", "bad-receipts", "wrong-sums", "bugs"];
const OPENED: &str = "Opened";

pub struct Entry {
    group: String,
    /// The file's name, or what to call the file if it is saved.
    pub file_name: String,
    title: Option<String>,
    outcome: Outcome,
    path: Option<PathBuf>,
    /// A built-in scenario's text.
    built_in: Option<&'static str>,
    /// A file in a folder is read when it is chosen.
    document: Option<Document>,
}

impl Entry {
    pub fn label(&self) -> &str {
        self.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or(&self.file_name)
    }

    fn is_dirty(&self) -> bool {
        self.document.as_ref().is_some_and(Document::is_dirty)
    }

    /// Whether it has nothing that reading its file again would lose.
    fn is_disposable(&self) -> bool {
        self.path.is_some()
            && self.document.as_ref().is_none_or(|document| !document.is_dirty() && !document.can_undo())
    }

    fn is_built_in(&self) -> bool {
        self.built_in.is_some()
    }

    fn hold(&mut self, document: Document) {
        let verdict = &document.reading().verdict;
        (self.title, self.outcome) = (verdict.title.clone(), Outcome::of(verdict));
        self.document = Some(document);
    }
}

fn scenario(text: &str) -> Document {
    Document::new(&built_in_game(), text.to_owned()).expect("the embedded scenarios are valid")
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub struct Library {
    entries: Vec<Entry>,
    current: usize,
    /// The current entry's document is out here, so that there always is one.
    shown: Document,
    pub folders: Vec<PathBuf>,
    filter: String,
    typed: String,
    /// Whether to unfold and scroll to the current entry.
    reveal: bool,
}

impl Library {
    pub fn built_in() -> Self {
        let scenarios = built_in_scenarios();
        let in_folder = |folder: &'static str| {
            scenarios.iter().filter(move |(path, _)| path.starts_with(folder)).map(move |found| (folder, found))
        };
        let mut entries = Vec::new();
        for (folder, (path, text)) in BUILT_IN.into_iter().flat_map(in_folder) {
            let mut entry = Entry {
                built_in: Some(text),
                ..Self::entry(words::capitalised(&folder.replace('-', " ")), name_of(path), None)
            };
            entry.hold(scenario(text));
            entries.push(entry);
        }
        let shown = entries[0].document.take().expect("it was just read");
        Self {
            entries,
            current: 0,
            shown,
            folders: Vec::new(),
            filter: String::new(),
            typed: String::new(),
            reveal: true,
        }
    }

    fn entry(group: String, file_name: String, path: Option<PathBuf>) -> Entry {
        Entry { group, file_name, title: None, outcome: Outcome::Clean, path, built_in: None, document: None }
    }

    pub fn document(&self) -> &Document {
        &self.shown
    }

    pub fn current(&self) -> &Entry {
        &self.entries[self.current]
    }

    /// The file to read when an entry is chosen, unless its document is at hand.
    pub fn path_to_read(&self, index: usize) -> Option<PathBuf> {
        let entry = &self.entries[index];
        entry.path.clone().filter(|_| index != self.current && entry.document.is_none())
    }

    pub fn has_unsaved_elsewhere(&self, path: &Path) -> bool {
        self.entries.iter().any(|entry| entry.path.as_deref() == Some(path) && entry.is_dirty())
    }

    /// Changes the current document, and keeps its entry in step.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let result = change(&mut self.shown);
        let (entry, verdict) = (&mut self.entries[self.current], &self.shown.reading().verdict);
        (entry.title, entry.outcome) = (verdict.title.clone(), Outcome::of(verdict));
        result
    }

    fn is_dirty(&self, index: usize) -> bool {
        if index == self.current { self.shown.is_dirty() } else { self.entries[index].is_dirty() }
    }

    pub fn unsaved(&self) -> Vec<&str> {
        (0..self.entries.len()).filter(|&index| self.is_dirty(index)).map(|index| self.entries[index].label()).collect()
    }

    /// Makes an entry current, if its document is at hand.
    pub fn select(&mut self, index: usize) {
        if let Some(document) = self.entries[index].document.take() {
            let left = &mut self.entries[self.current];
            left.document = Some(std::mem::replace(&mut self.shown, document));
            if left.is_disposable() {
                left.document = None;
            }
            (self.current, self.reveal) = (index, true);
        }
    }

    fn index_of(&mut self, path: &Path, group: &str) -> usize {
        self.entries.iter().position(|entry| entry.path.as_deref() == Some(path)).unwrap_or_else(|| {
            self.entries.push(Self::entry(group.to_owned(), name_of(path), Some(path.to_owned())));
            self.entries.len() - 1
        })
    }

    /// Shows a file that was just read, and says so. If it is open with unsaved edits, those are shown instead.
    pub fn opened(&mut self, path: &Path, document: Document) -> bool {
        let index = self.index_of(path, OPENED);
        let is_taken = !self.is_dirty(index);
        match is_taken {
            true if index == self.current => self.change(|shown| *shown = document),
            true => self.entries[index].hold(document),
            false => {}
        }
        self.select(index);
        is_taken
    }

    pub fn add_unsaved(&mut self, document: Document) {
        self.entries.push_mut(Self::entry(OPENED.to_owned(), "fixture.json".to_owned(), None)).hold(document);
        self.select(self.entries.len() - 1);
    }

    pub fn listed(&mut self, folder: &Path, path: &Path, title: Option<String>, outcome: Outcome) {
        let inner = path.parent().and_then(|parent| parent.strip_prefix(folder).ok()).unwrap_or(Path::new(""));
        let group = Path::new(&name_of(folder)).join(inner).to_string_lossy().trim_end_matches(['/', '\\']).to_owned();
        let index = self.index_of(path, &format!("🗀 {group}"));
        let entry = &mut self.entries[index];
        if index != self.current && entry.document.is_none() {
            (entry.title, entry.outcome) = (title, outcome);
        }
    }

    /// The entry to start on in a folder: the first that fails, or else the first that can be read.
    pub fn first_in(&self, folder: &Path) -> Option<usize> {
        let inside = self
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.path.as_ref().is_some_and(|path| path.starts_with(folder)));
        inside
            .min_by_key(|(_, entry)| (entry.outcome != Outcome::Failed, entry.outcome == Outcome::Unusable))
            .map(|(index, _)| index)
    }

    /// The current document has been saved to `path`. What it came from stays in the list as it was.
    pub fn saved_as(&mut self, path: &Path) {
        if self.current().path.as_deref() == Some(path) {
            return;
        }
        let (left, index) = (self.current, self.index_of(path, OPENED));
        let entry = &mut self.entries[left];
        if let Some(text) = entry.built_in {
            entry.hold(scenario(text));
        }
        let is_gone = !entry.is_built_in() && entry.path.is_none();
        (self.entries[index].document, self.current, self.reveal) = (None, index, true);
        self.change(|_| ());
        if is_gone {
            self.entries.remove(left);
            self.current -= usize::from(left < index);
        }
    }

    /// Checks the opened documents against another game. The built-in scenarios keep their own.
    pub fn set_game(&mut self, game: &Arc<Game>) {
        for entry in self.entries.iter_mut().filter(|entry| !entry.is_built_in()) {
            if let Some(mut document) = entry.document.take() {
                document.set_game(game);
                entry.hold(document);
            }
        }
        if !self.current().is_built_in() {
            self.change(|document| document.set_game(game));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        fn field<'a>(text: &'a mut String, hint: &'static str) -> TextEdit<'a> {
            TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0))
        }
        let typed = ui.add(field(&mut self.typed, "🗁 Type a path, then Enter")).accessible_name("Path to open");
        if typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            out.extend(typed_path(&self.typed).map(|path| Msg::Open(vec![path])));
        }
        ui.add(field(&mut self.filter, "🔍 Filter")).accessible_name("Filter the library");
        ui.add_space(2.0);

        let filter = self.filter.trim().to_lowercase();
        let matches = |entry: &Entry| {
            [entry.label(), &entry.file_name, &entry.group].iter().any(|text| text.to_lowercase().contains(&filter))
        };
        let mut groups: Vec<(&Entry, Vec<usize>)> = Vec::new();
        for (index, entry) in self.entries.iter().enumerate().filter(|(_, entry)| filter.is_empty() || matches(entry)) {
            match groups.iter_mut().rfind(|(first, _)| first.group == entry.group) {
                Some((_, members)) => members.push(index),
                None => groups.push((entry, vec![index])),
            }
        }
        groups.sort_by_key(|(first, _)| first.is_built_in());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().indent = 12.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            if groups.is_empty() {
                ui.weak("Nothing matches.");
            }
            for (first, members) in groups {
                let must_open = !filter.is_empty() || (self.reveal && members.contains(&self.current));
                CollapsingHeader::new(format!("{} ({})", first.group, members.len()))
                    .id_salt(&first.group)
                    .default_open(!first.is_built_in())
                    .open(must_open.then_some(true))
                    .show(ui, |ui| members.into_iter().for_each(|index| self.row(ui, index, out)));
            }
        });
        self.reveal = false;
    }

    fn row(&self, ui: &mut Ui, index: usize, out: &mut Vec<Msg>) {
        let (entry, is_current) = (&self.entries[index], index == self.current);
        let (mark, colour) = theme::palette(ui).outcome(entry.outcome);
        let label = format!("{}{}", if self.is_dirty(index) { "• " } else { "" }, words::printable(entry.label()));
        let button = Button::selectable(is_current, (RichText::new(mark).color(colour), label))
            .truncate()
            .min_size([ui.available_width(), 0.0].into());
        let response = ui.add(button).accessible_name(entry.label()).on_hover_text(entry.outcome.words());
        if is_current && self.reveal {
            response.scroll_to_me(None);
        }
        if response.clicked() {
            out.push(Msg::Select(index));
        }
    }
}
