//! The Events tab: the trace, line by line, following the playhead.

use egui::{Align, Label, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::viewer::{Move, Viewer};
use super::{Msg, theme};
use crate::files::splice;
use crate::model::words;
use crate::workspace::Document;

/// An event as the file has it or, in a fixture's run, as a trace would.
pub fn text_of(document: &Document, viewer: &Viewer, event: usize) -> String {
    const LONGEST: usize = 600;
    let reading = document.reading();
    let text = match reading.recorded.get(event) {
        Some(&(record, _)) => {
            reading.chunks[record].text.split_whitespace().take(LONGEST).collect::<Vec<_>>().join(" ")
        }
        None => splice::text_of(&viewer.tape.events[event].event),
    };
    words::printable(&text[..text.floor_char_boundary(LONGEST)])
}

pub fn ui(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let (events, reading, colours) = (&viewer.tape.events, document.reading(), theme::palette(ui));
    let played = viewer.tape.played_by(viewer.playhead);
    let id = ui.scope_id().with("played");
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), played) != played);
    ui.style_mut().interaction.selectable_labels = false;

    let mut table = TableBuilder::new(ui)
        .sense(Sense::click())
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .cell_layout(Layout::left_to_right(Align::Center));
    table = table.column(Column::exact(48.0)).column(Column::exact(84.0)).column(Column::remainder().clip(true));
    if has_moved {
        table = table.scroll_to_row(played.saturating_sub(1), Some(Align::Center)).animate_scrolling(false);
    }
    let headings = [if reading.recorded.is_empty() { "No." } else { "Line" }, "Time", "Event"];
    let table = table
        .header(18.0, |mut header| headings.into_iter().for_each(|heading| _ = header.col(|ui| _ = ui.weak(heading))));
    table.body(|body| {
        body.rows(17.0, events.len(), |mut row| {
            let (index, t) = (row.index(), events[row.index()].t);
            let number =
                reading.recorded.get(index).map_or(index + 1, |&(record, _)| reading.chunks[record].start.line);
            let colour = if index < played { colours.text } else { colours.dim };
            row.set_selected(index < played && t == events[played - 1].t);
            for text in [number.to_string(), format!("{:.3} s", t.secs()), text_of(document, viewer, index)] {
                row.col(|ui| _ = ui.add(Label::new(RichText::new(text).monospace().color(colour)).truncate()));
            }
            out.extend(row.response().clicked().then_some(Msg::Move(Move::To(t))));
        });
    });
}
