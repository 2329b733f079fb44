//! Widgets for one value of a receipt. They show whatever is there, valid or not.

use egui::{Align2, FontId, Rect, Response, Stroke, StrokeKind, TextEdit, Ui, vec2};

use super::{Msg, theme};
use crate::files::Json;
use crate::files::splice::{Change, text_of};
use crate::model::{Place, words};
use crate::workspace::Located;

/// A receipt, and the findings on it.
pub struct Fields<'a> {
    pub place: &'a Place,
    pub json: &'a Json,
    /// The text that the spans of `json` refer to.
    pub text: &'a str,
    pub findings: Vec<&'a Located>,
    pub pointed: Option<&'a Located>,
    pub is_editable: bool,
}

/// What is in a field while it has the focus.
#[derive(Clone)]
struct Typing {
    text: String,
    /// The value that the document had after the last key, to notice an undo.
    written: String,
    has_edited: bool,
}

impl Fields<'_> {
    pub fn change(&self, pointer: &str, change: Change) -> Msg {
        Msg::Edit(vec![(self.place.join(pointer), change)])
    }

    /// The value as it is written, or nothing if it is absent.
    pub fn written(&self, pointer: &str) -> &str {
        self.json.at(pointer).map_or("", |json| &self.text[json.span.clone()])
    }

    /// Outlines a widget if a finding is on its value, and more boldly if the chosen finding is about it.
    pub fn mark(&self, ui: &Ui, rect: Rect, pointer: &str) {
        let (place, colours) = (self.place.join(pointer), theme::palette(ui));
        if self.pointed.is_some_and(|found| found.places().any(|at| at.is_within(&place))) {
            ui.painter().rect_stroke(rect.expand(1.0), 4, Stroke::new(2.5, colours.pointer), StrokeKind::Outside);
        }
        if let Some(found) =
            self.findings.iter().find(|found| found.quote.place.as_ref().is_some_and(|at| at.is_within(&place)))
        {
            let (mark, colour) = colours.finding(found);
            ui.painter().rect_stroke(rect, 4, Stroke::new(1.0, colour), StrokeKind::Middle);
            ui.painter().circle(rect.right_top(), 6.5, colours.panel, Stroke::new(1.0, colour));
            ui.painter().text(rect.right_top(), Align2::CENTER_CENTER, mark, FontId::proportional(9.0), colour);
        }
    }

    /// Takes any JSON value, so that a wrong one can be typed. Leaving it empty removes the field.
    pub fn number(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) -> Response {
        let value = |text: &str| Json::parse(text).ok().map(|json| text[json.span].to_owned());
        self.typed(ui, (name, pointer), self.written(pointer).to_owned(), value, out)
    }

    pub fn string(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) -> Response {
        let shown = self
            .json
            .at(pointer)
            .and_then(|json| json.string().ok())
            .map_or_else(|| self.written(pointer).to_owned(), Into::into);
        self.typed(ui, (name, pointer), shown, |text| (!text.is_empty()).then(|| text_of(&text)), out)
    }

    fn typed(
        &self,
        ui: &mut Ui,
        (name, pointer): (&str, &str),
        shown: String,
        value: impl Fn(&str) -> Option<String>,
        out: &mut Vec<Msg>,
    ) -> Response {
        let (place, written) = (self.place.join(pointer), self.written(pointer));
        let id = ui.scope_id().with((place.record, &place.pointer));
        let kept = ui
            .data_mut(|data| data.remove_temp::<Option<Typing>>(id))
            .flatten()
            .filter(|typing| typing.written == written);
        let mut typing = kept.unwrap_or_else(|| Typing {
            text: words::printable(&shown),
            written: written.to_owned(),
            has_edited: false,
        });
        let is_unfinished = !typing.text.is_empty() && value(&typing.text).is_none();

        let edit = TextEdit::singleline(&mut typing.text)
            .id(id)
            .hint_text("missing")
            .font(egui::TextStyle::Monospace)
            .interactive(self.is_editable);
        let edit = edit.text_color_opt(is_unfinished.then_some(theme::palette(ui).bad));
        let response = ui.add_sized(vec2(76.0, 20.0), edit).accessible_name(name);
        self.mark(ui, response.rect, pointer);
        if is_unfinished {
            response.show_tooltip_text(
                "Not applied. Type a number such as 5000, or a wrong value such as \"5000\" or null.",
            );
        }
        let change = match value(&typing.text) {
            Some(new) if response.changed() => Some(new),
            None if response.lost_focus() && typing.text.is_empty() && !shown.is_empty() => Some(String::new()),
            _ => None,
        };
        if let Some(new) = change.filter(|new| new != written) {
            let changes = vec![(place, if new.is_empty() { Change::Remove } else { Change::Set(new.clone()) })];
            out.push(if typing.has_edited { Msg::Amend(changes) } else { Msg::Edit(changes) });
            (typing.written, typing.has_edited) = (new, true);
        }
        if response.has_focus() || ui.memory(|memory| memory.has_focus(id)) {
            ui.data_mut(|data| data.insert_temp(id, Some(typing)));
        }
        response
    }
}
