//! The library as a list, with its search. Only the rows in view are laid out.

use std::collections::HashSet;

use egui::{Button, Rect, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::app::library::{Library, LibraryGroup};
use crate::app::message::Msg;
use crate::app::path_field::path_field;
use crate::app::theme;
use crate::model::words;

const ROW_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct LibraryPanel {
    pub search: String,
    /// The groups that are not as they start: built-in ones start folded, and the rest unfolded.
    toggled: HashSet<String>,
    /// The entry that was last scrolled to.
    revealed: Option<usize>,
}

enum LibraryRow<'a> {
    Group { group: &'a LibraryGroup, count: usize, failing: usize, is_open: bool },
    Entry(usize),
}

fn field<'a>(text: &'a mut String, hint: &'static str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(vec2(6.0, 4.0))
}

impl LibraryPanel {
    fn set_open(&mut self, group: &LibraryGroup, is_open: bool) {
        if is_open == group.is_built_in {
            self.toggled.insert(group.name.clone());
        } else {
            self.toggled.remove(&group.name);
        }
    }

    fn rows<'a>(&self, library: &'a Library) -> Vec<LibraryRow<'a>> {
        let (search, mut rows) = (self.search.to_lowercase(), Vec::new());
        for group in library.groups() {
            let name = group.name.to_lowercase();
            let words: Vec<&str> = search.split_whitespace().filter(|word| !name.contains(word)).collect();
            let matches = |&index: &usize| {
                let entry = library.entry(index);
                !entry.is_gone
                    && words.iter().all(|word| entry.summary.keywords.contains(word) || entry.lower_name.contains(word))
            };
            let members: Vec<usize> = group.members.iter().copied().filter(matches).collect();
            let is_open = !search.trim().is_empty() || self.toggled.contains(&group.name) == group.is_built_in;
            let failing = members.iter().filter(|&&index| !library.entry(index).summary.outcome.passes()).count();
            if !members.is_empty() {
                rows.push(LibraryRow::Group { group, count: members.len(), failing, is_open });
            }
            if is_open {
                rows.extend(members.into_iter().map(LibraryRow::Entry));
            }
        }
        rows
    }

    pub fn ui(&mut self, ui: &mut Ui, library: &Library, out: &mut Vec<Msg>) {
        out.extend(path_field(ui, "Path to open", "🗁 Type a path, then Enter").map(|path| Msg::Open(vec![path])));
        ui.add(field(&mut self.search, "🔍 Search by name or rule")).accessible_name("Search the library");
        ui.add_space(2.0);

        let current = library.index();
        let has_moved = self.revealed.replace(current) != Some(current);
        let holder = library.groups().iter().find(|group| has_moved && group.members.contains(&current));
        if let Some(group) = holder {
            self.set_open(group, true);
        }
        let rows = self.rows(library);
        if rows.is_empty() {
            ui.weak("Nothing matches.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).animated(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, visible| {
                if let Some(row) = rows
                    .iter()
                    .position(|row| has_moved && matches!(row, LibraryRow::Entry(index) if *index == current))
                {
                    let corner = ui.cursor().min + vec2(0.0, (row as f32 - visible.start as f32 - 1.0) * ROW_HEIGHT);
                    ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, 2.0 * ROW_HEIGHT)), None);
                }
                for row in &rows[visible] {
                    match *row {
                        LibraryRow::Entry(index) => _ = ui.push_id(index, |ui| entry_row(ui, library, index, out)),
                        LibraryRow::Group { group, count, failing, is_open } => {
                            if ui.push_id(&group.name, |ui| group_row(ui, group, count, failing, is_open)).inner {
                                self.set_open(group, !is_open);
                            }
                        }
                    }
                }
            },
        );
    }
}

/// Says whether it was clicked.
fn group_row(ui: &mut Ui, group: &LibraryGroup, count: usize, failing: usize, is_open: bool) -> bool {
    let colours = theme::palette(ui);
    let tally = match failing {
        0 => RichText::new(count.to_string()).color(colours.dim),
        _ => RichText::new(format!("✖ {failing} of {count}")).color(colours.bad),
    };
    let name = words::printable(&group.name);
    let button = Button::selectable(false, (if is_open { "⏷" } else { "⏵" }, name.as_str())).right_text(tally.small());
    ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT)))
        .accessible_name(format!("Group {name}"))
        .clicked()
}

fn entry_row(ui: &mut Ui, library: &Library, index: usize, out: &mut Vec<Msg>) {
    let entry = library.entry(index);
    let ((mark, colour), label) = (theme::palette(ui).outcome(entry.summary.outcome), words::printable(entry.label()));
    let text = format!("      {}{label}", if library.is_dirty(index) { "• " } else { "" });
    let button =
        Button::selectable(index == library.index(), text).truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response =
        ui.add(button).accessible_name(&label).on_hover_text(format!("{label}\n{}", entry.summary.outcome.words()));
    let centre = response.rect.left_center() + vec2(15.0, 0.0);
    let font = egui::FontId::proportional(12.5);
    ui.painter().text(centre, egui::Align2::CENTER_CENTER, mark, font, colour);
    if response.clicked() {
        out.push(Msg::Select(index));
    }
}
