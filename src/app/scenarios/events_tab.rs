//! The Events tab: the trace, line by line, following the playhead.

use egui::{Align, Label, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder, TableRow};

use crate::app::document_viewer::{Move, Viewer};
use crate::app::message::Msg;
use crate::app::theme;
use crate::document::Document;
use crate::files::splice;
use crate::model::words;

/// An event's line in its file or, in a fixture's run, its number; and its text, as a trace has it.
pub fn line_of(document: &Document, viewer: &Viewer, event: usize) -> (usize, String) {
    const LONGEST: usize = 600;
    let judged = document.judged();
    let (number, text) = match judged.recorded.get(event).map(|&(record, _)| &judged.chunks[record]) {
        Some(chunk) => (chunk.start.line, chunk.text.split_whitespace().take(LONGEST).collect::<Vec<_>>().join(" ")),
        None => (event + 1, splice::text_of(&viewer.trace.events[event].event)),
    };
    (number, words::printable(&text[..text.floor_char_boundary(LONGEST)]))
}

/// A table of rows that can be clicked. It scrolls to the row `followed` whenever that changes.
pub fn table(
    ui: &mut Ui,
    columns: &[(&str, Column)],
    rows: usize,
    followed: usize,
    mut row: impl FnMut(&mut TableRow),
) {
    let has_moved = theme::has_changed(ui, "followed", followed);
    ui.style_mut().interaction.selectable_labels = false;
    let table = TableBuilder::new(ui).sense(Sense::click()).auto_shrink(false).min_scrolled_height(0.0);
    let table = table.cell_layout(Layout::left_to_right(Align::Center));
    let mut table = columns.iter().fold(table, |table, (_, column)| table.column(column.clip(true)));
    if has_moved {
        table = table.scroll_to_row(followed, None).animate_scrolling(false);
    }
    let table = table.header(18.0, |mut header| {
        for (heading, _) in columns.iter() {
            header.col(|ui| _ = ui.weak(*heading));
        }
    });
    table.body(|body| body.rows(18.0, rows, |mut each| row(&mut each)));
}

pub fn ui(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let (events, colours, played) = (&viewer.trace.events, theme::palette(ui), viewer.trace.played_by(viewer.playhead));
    let current = viewer.selected.unwrap_or(played.saturating_sub(1));
    let number = if document.judged().recorded.is_empty() { "No." } else { "Line" };
    let columns = [(number, Column::exact(56.0)), ("Time", Column::exact(92.0)), ("Event", Column::remainder())];
    table(ui, &columns, events.len(), current, |row| {
        let index = row.index();
        let ((number, text), colour) =
            (line_of(document, viewer, index), if index < played { colours.text } else { colours.dim });
        row.set_selected(index == current);
        for text in [
            number.to_string(),
            format!("{:.3} s", events[index].t.secs()),
            text[..text.floor_char_boundary(200)].to_owned(),
        ] {
            row.col(|ui| _ = ui.add(Label::new(RichText::new(text).monospace().color(colour)).truncate()));
        }
        if row.response().clicked() {
            out.push(Msg::Move(Move::Event(index)));
        }
    });
}
