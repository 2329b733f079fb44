//! The JSON tab: the document's own text, with each finding underlined at its span.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob};
use egui::{Align, Align2, Color32, FontId, Galley, ScrollArea, Stroke, TextBuffer, TextEdit, TextFormat, Ui, vec2};

use crate::app::document_viewer::{ShownReceipt, Viewer};
use crate::app::message::{Edit, Msg};
use crate::app::theme;
use crate::check::LocatedFinding;
use crate::document::Document;
use crate::files::splice::Change;
use crate::files::{Json, Position};
use crate::model::Place;
use crate::model::words::plain;

/// The longest text that is laid out whole, in bytes.
const LONGEST: usize = 200_000;
/// Keys within this many seconds of each other are one step of undo.
const ONE_BURST: f64 = 1.0;
const MOST_UNDERLINES: usize = 500;

/// What the field holds, which is ahead of the document while an edit is being judged.
#[derive(Clone)]
struct TypedRecord {
    record: usize,
    text: String,
}

struct Underline<'a> {
    span: Range<usize>,
    colour: Color32,
    is_pointed: bool,
    found: Option<&'a LocatedFinding>,
}

pub fn ui(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let (judged, is_whole) = (document.judged(), document.text().len() <= LONGEST);
    let id = ui.scope_id().with("source");
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let typed = ui.data_mut(|data| data.remove_temp::<Option<TypedRecord>>(id.with("typed"))).flatten();
    let typed = typed.filter(|_| has_focus || viewer.is_awaiting_edit);
    let record = typed.as_ref().map_or_else(|| record_on_show(document, viewer), |typed| typed.record);
    let (shown, offset, first_line) = if is_whole {
        (&**document.text(), 0, 1)
    } else {
        ui.weak("This file is long, so here is one record: the chosen event, or else the receipt. An edit counts once it is valid JSON.");
        let Some(chunk) = judged.chunks.get(record) else { return };
        (&chunk.text[..chunk.text.floor_char_boundary(LONGEST)], chunk.offset, chunk.start.line)
    };
    let underlines = underlines(ui, document, viewer, offset..offset + shown.len());
    let is_editable = is_whole || judged.chunks[record].text.len() <= LONGEST;
    let is_ahead = |typed: &String| viewer.is_awaiting_edit || (!is_whole && Json::parse(typed).is_err());
    let before = typed.map(|typed| typed.text).filter(is_ahead).unwrap_or_else(|| shown.to_owned());
    let (mut text, plain_colour) = (before.clone(), theme::palette(ui).text);
    let mut layouter = |ui: &Ui, buffer: &dyn TextBuffer, width: f32| {
        // In the frame of a key, the spans are still those of the text before it.
        let underlines = if buffer.as_str() == shown { &underlines[..] } else { &[] };
        let mut job = styled(buffer.as_str(), underlines, plain_colour, theme::palette(ui).pointer);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };

    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let gutter = 14.0 + 7.5 * (first_line + shown.lines().count()).to_string().len() as f32;
        let margin = egui::Margin { left: gutter.min(120.0) as i8, right: 4, top: 2, bottom: 2 };
        let editor = TextEdit::multiline(&mut text)
            .id(id)
            .font(egui::TextStyle::Monospace)
            .margin(margin)
            .interactive(is_editable);
        let editor = editor.desired_width(f32::INFINITY).min_size(vec2(0.0, ui.available_height()));
        let output = editor.layouter(&mut layouter).show(ui);
        let (galley, corner) = (&output.galley, output.galley_pos);
        let response = output.response.response.clone().accessible_name("JSON text");
        number_lines(ui, galley, corner, first_line);

        let pointed = underlines.iter().find(|underline| underline.is_pointed).map(|underline| underline.span.start);
        let has_moved = theme::has_changed(ui, "pointed", viewer.pointed);
        if has_moved && let Some(start) = pointed {
            let cursor = galley.pos_from_cursor(CCursor::new(shown[..start].chars().count()));
            ui.scroll_to_rect(cursor.translate(corner.to_vec2()), Some(Align::Center));
        }
        let hovered = response
            .hover_pos()
            .and_then(|pointer| shown.char_indices().nth(galley.cursor_from_pos(pointer - corner).index.into()));
        if let Some(found) =
            hovered.and_then(|(byte, _)| underlines.iter().rfind(|underline| underline.span.contains(&byte))?.found)
        {
            let tip = format!("{}\n{}", found.finding.rule, plain(&found.finding.message));
            response.clone().on_hover_text_at_pointer(tip);
        }
        if response.changed() && (is_whole || Json::parse(&text).is_ok()) {
            let now = ui.input(|input| input.time);
            // A burst goes on only from the text that its last key left, not after an undo or a form edit.
            let last: Option<(f64, String)> =
                ui.data_mut(|data| data.get_temp_mut_or(id, None).replace((now, text.clone())));
            let is_same_burst = last.is_some_and(|(then, left)| now - then < ONE_BURST && left == before);
            let edit = if is_whole {
                Edit::Text(text.clone())
            } else {
                Edit::Splice(vec![(Place::new(record, ""), Change::Set(text.trim().to_owned()))])
            };
            out.push(if is_same_burst { Msg::Amend(edit) } else { Msg::Edit(edit) });
        }
    });
    ui.data_mut(|data| data.insert_temp(id.with("typed"), Some(TypedRecord { record, text })));
}

fn record_on_show(document: &Document, viewer: &Viewer) -> usize {
    let of_event = viewer.selected.and_then(|event| document.judged().recorded.get(event)).map(|&(record, _)| record);
    match (of_event, viewer.shown_receipt(document)) {
        (Some(record), _) => record,
        (None, ShownReceipt::Receipt(place)) => place.record,
        (None, _) => 0,
    }
}

/// Spans within `shown`, from its start, the longest first. Text that does not parse has only that mark.
fn underlines<'a>(ui: &Ui, document: &'a Document, viewer: &Viewer, shown: Range<usize>) -> Vec<Underline<'a>> {
    let (colours, text) = (theme::palette(ui), document.text());
    if let Some(problem) = document.problem() {
        let Position { line, column } = problem.at.unwrap_or(Position::START);
        let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let at = text[line_start..].char_indices().nth(column - 1).map_or(text.len(), |(byte, _)| line_start + byte);
        let span = text.floor_char_boundary(at.saturating_sub(1).max(line_start))..text.ceil_char_boundary(at + 1);
        let underline = Underline { span, colour: colours.bad, is_pointed: true, found: None };
        return if shown.len() == text.len() { vec![underline] } else { Vec::new() };
    }
    let mut underlines = Vec::new();
    for (index, found) in document.judged().verdict.findings.iter().enumerate() {
        let is_pointed = viewer.pointed == Some(index);
        if !is_pointed && index >= MOST_UNDERLINES && shown.len() == text.len() {
            continue;
        }
        let against = if is_pointed { found.against.as_ref() } else { None };
        let quotes = [&found.quote].into_iter().chain(against).filter(|quote| quote.place.is_some());
        let spans = quotes.map(|quote| &quote.excerpt.in_file);
        let spans = spans.filter(|span| shown.start <= span.start && span.end <= shown.end);
        for span in spans {
            let span = span.start - shown.start..span.end - shown.start;
            underlines.push(Underline { span, colour: colours.finding(found).1, is_pointed, found: Some(found) });
        }
    }
    underlines.sort_by_key(|underline| std::cmp::Reverse(underline.span.len()));
    underlines
}

fn styled(text: &str, underlines: &[Underline], colour: Color32, pointer: Color32) -> LayoutJob {
    let edges = underlines.iter().flat_map(|underline| [underline.span.start, underline.span.end]);
    let mut cuts: Vec<usize> = edges.chain([0, text.len()]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let (mut job, plain) = (LayoutJob::default(), TextFormat::simple(FontId::monospace(12.0), colour));
    for piece in cuts.windows(2) {
        let mut format = plain.clone();
        for underline in underlines.iter().filter(|underline| underline.span.contains(&piece[0])) {
            format.underline = Stroke::new(1.5, underline.colour);
            if underline.is_pointed {
                format.background = pointer.gamma_multiply(0.25);
            }
        }
        job.append(&text[piece[0]..piece[1]], 0.0, format);
    }
    if text.is_empty() {
        job.append("", 0.0, plain);
    }
    job
}

fn number_lines(ui: &Ui, galley: &Arc<Galley>, corner: egui::Pos2, first_line: usize) {
    let starts = std::iter::once(true).chain(galley.rows.iter().map(|row| row.ends_with_newline));
    let rows = galley.rows.iter().zip(starts).filter(|(_, starts_a_line)| *starts_a_line);
    for (number, (row, _)) in (first_line..).zip(rows) {
        let at = corner + vec2(-8.0, row.rect().center().y);
        if ui.clip_rect().expand(10.0).contains(at) {
            ui.painter().text(at, Align2::RIGHT_CENTER, number, FontId::monospace(11.0), theme::palette(ui).dim);
        }
    }
}
