//! Widgets for one value of a receipt. They show whatever is there, valid or not.

use egui::{
    Align2, Button, FontId, Popup, PopupCloseBehavior, Rect, Response, RichText, Stroke, StrokeKind, TextEdit, Ui, vec2,
};

use crate::app::document_viewer::Viewer;
use crate::app::message::{Edit, Msg};
use crate::app::theme;
use crate::check::LocatedFinding;
use crate::document::Document;
use crate::files::splice::{Change, text_of};
use crate::files::{Json, field_name};
use crate::model::{Game, Money, Place, RawReceipt, RawStep, decimals_of, words};

const NARROW: f32 = 80.0;
const OPTIONAL: f32 = 60.0;
const WIDE: f32 = 240.0;

fn as_json(text: &str) -> Option<String> {
    Json::parse(text).ok().map(|json| text[json.span].to_owned())
}

#[derive(Clone, Copy)]
struct FieldStyle {
    width: f32,
    /// For an empty field.
    hint: &'static str,
    /// For a text that is no value.
    advice: &'static str,
}

impl FieldStyle {
    fn of(pointer: &str, width: f32) -> Self {
        let is_optional =
            (pointer.starts_with("/steps/") && !pointer.contains("/wins/")) || ["/mode", "/about"].contains(&pointer);
        let advice = "Not applied. Type a number such as 5000, or a wrong value such as \"5000\" or null.";
        Self { width, hint: if is_optional { "–" } else { "missing" }, advice }
    }
}

/// A receipt, and the findings on it.
pub struct FieldWidgets<'a> {
    pub place: &'a Place,
    pub json: &'a Json,
    /// The text that the spans of `json` refer to.
    pub text: &'a str,
    pub findings: Vec<&'a LocatedFinding>,
    pub pointed: Option<&'a LocatedFinding>,
    pub is_editable: bool,
    /// Whether the document is behind what has been typed.
    pub is_awaiting_edit: bool,
}

/// What is in a field while it has the focus.
#[derive(Clone)]
struct Typing {
    text: String,
    /// The value that the document had after the last key, to notice an undo.
    written: String,
    has_edited: bool,
}

impl<'a> FieldWidgets<'a> {
    /// With no findings.
    pub fn plain(
        place: &'a Place,
        (json, text): (&'a Json, &'a str),
        (document, viewer): (&Document, &Viewer),
    ) -> Self {
        let (is_editable, is_awaiting_edit) = (document.problem().is_none(), viewer.is_awaiting_edit);
        Self { place, json, text, findings: Vec::new(), pointed: None, is_editable, is_awaiting_edit }
    }

    /// Is typed and shown as money where the currency is known. Anything that is no number is taken as JSON, so that a wrong value can be typed.
    pub fn money(
        &self,
        ui: &mut Ui,
        (name, pointer): (&str, &str),
        currency: Option<&str>,
        out: &mut Vec<Msg>,
    ) -> Response {
        let Some(decimals) = currency.and_then(decimals_of) else {
            return self
                .number(ui, name, pointer, out)
                .on_hover_text("In minor units, such as cents, since the currency is not known");
        };
        let (written, amount) = (self.written(pointer), |text: &str| text.parse().ok().map(Money));
        let shown = match (amount(written), written.strip_prefix('-').and_then(amount)) {
            (Some(amount), _) => amount.shown(currency),
            (None, Some(amount)) => format!("-{}", amount.shown(currency)),
            (None, None) => written.to_owned(),
        };
        let value = |text: &str| {
            let (sign, figure) = text.trim().strip_prefix('-').map_or(("", text), |figure| ("-", figure));
            let wrong = || as_json(text).filter(|json| json.parse::<f64>().is_err());
            Money::typed(figure, decimals).map(|amount| format!("{sign}{amount}")).or_else(wrong)
        };
        let style = FieldStyle {
            advice: "Not applied. Type an amount such as 50.00, or a wrong value such as \"50\" or null.",
            ..FieldStyle::of(pointer, NARROW)
        };
        self.typed(ui, (name, pointer, style), shown, value, out)
    }

    /// A figure of a game file. Leaving it empty removes it.
    pub fn figure(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) -> Response {
        let value = |text: &str| {
            let text = text.trim().trim_matches(['x', '×']).trim();
            let is_ambiguous = text.split_once(',').is_some_and(|(whole, part)| part.len() == 3 && whole != "0");
            let number = text
                .replace(',', ".")
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite() && *number > 0.0 && !is_ambiguous);
            number.map(|number| number.to_string())
        };
        let style = FieldStyle {
            width: 52.0,
            hint: "–",
            advice: "Not applied. Type a number above 0, such as 0.5 or 1000, or leave it empty.",
        };
        self.typed(ui, (name, pointer, style), self.written(pointer).to_owned(), value, out)
    }
    pub fn change(&self, pointer: &str, change: Change) -> Msg {
        Msg::Edit(Edit::Splice(vec![(self.place.join(pointer), change)]))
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

    /// A field's label, which opens a menu to set it to anything, null it or remove it. `more` comes first in it.
    pub fn label(
        &self,
        ui: &mut Ui,
        text: RichText,
        pointer: &str,
        out: &mut Vec<Msg>,
        more: impl FnOnce(&mut Ui, &mut Vec<Msg>),
    ) -> Response {
        if !self.is_editable {
            return ui.label(text).on_hover_text(words::printable(&words::brief(self.written(pointer))));
        }
        let name = field_name(pointer);
        let button = Button::new((text, RichText::new("⏷").size(9.0).weak())).gap(2.0).frame(false);
        let response = ui.add(button).accessible_name(format!("Options for {name}"));
        Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let written = self.written(pointer);
            more(ui, out);
            self.raw(ui, &format!("{name} as JSON"), pointer, out);
            let wrong = if written.starts_with('"') {
                "0".to_owned()
            } else {
                text_of(&written.split_whitespace().collect::<String>())
            };
            let actions = [
                ("Make it the wrong type", Change::Set(wrong)),
                ("Make it null", Change::Set("null".to_owned())),
                ("Remove it", Change::Remove),
            ];
            for (label, change) in actions {
                if ui.add_enabled(change != Change::Remove || !written.is_empty(), Button::new(label)).clicked() {
                    out.push(self.change(pointer, change));
                    ui.close();
                }
            }
        });
        response
    }

    /// Takes any JSON value, so that a wrong one can be typed. Leaving it empty removes the field.
    pub fn number(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) -> Response {
        self.typed(ui, (name, pointer, FieldStyle::of(pointer, NARROW)), self.written(pointer).to_owned(), as_json, out)
    }

    /// The same, for a field that need not be there.
    pub fn optional_number(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) -> Response {
        self.typed(
            ui,
            (name, pointer, FieldStyle::of(pointer, OPTIONAL)),
            self.written(pointer).to_owned(),
            as_json,
            out,
        )
    }

    /// The same, with room for a list or an object.
    pub fn raw(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) -> Response {
        let one_line = self.written(pointer).lines().map(str::trim).collect::<Vec<_>>().join(" ");
        self.typed(ui, (name, pointer, FieldStyle::of(pointer, WIDE)), one_line, as_json, out)
    }

    pub fn string(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) -> Response {
        let string = self.json.at(pointer).and_then(|json| json.string().ok());
        let shown = string.map_or_else(|| self.written(pointer).to_owned(), Into::into);
        let width = (14.0 + 7.3 * shown.chars().count() as f32).clamp(NARROW, WIDE / 2.0);
        self.typed(
            ui,
            (name, pointer, FieldStyle::of(pointer, width)),
            shown,
            |text| (!text.is_empty()).then(|| text_of(&text)),
            out,
        )
    }

    /// A string of any length, in the width that is left. A line break is typed as `\n`.
    pub fn sentence(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) -> Response {
        let shown = self.json.at(pointer).and_then(|json| json.string().ok()).unwrap_or_default().to_string();
        let to_json = |text: &str| Some(text_of(&text.replace("\\n", "\n")));
        self.typed(ui, (name, pointer, FieldStyle::of(pointer, ui.available_width() - 8.0)), shown, to_json, out)
    }

    fn typed(
        &self,
        ui: &mut Ui,
        (name, pointer, FieldStyle { width, hint, advice }): (&str, &str, FieldStyle),
        shown: String,
        value: impl Fn(&str) -> Option<String>,
        out: &mut Vec<Msg>,
    ) -> Response {
        let (place, written) = (self.place.join(pointer), self.written(pointer));
        let id = ui.scope_id().with((place.record, &place.pointer));
        let kept = ui.data_mut(|data| data.remove_temp::<Option<Typing>>(id)).flatten();
        let kept = kept.filter(|typing| typing.written == written || self.is_awaiting_edit);
        let untouched = || Typing { text: words::printable(&shown), written: written.to_owned(), has_edited: false };
        let mut typing = kept.unwrap_or_else(untouched);
        let is_unfinished = !typing.text.is_empty() && value(&typing.text).is_none();

        let edit = TextEdit::singleline(&mut typing.text).id(id).hint_text(hint);
        let edit = edit.font(egui::TextStyle::Monospace).interactive(self.is_editable);
        let edit = edit.text_color_opt(is_unfinished.then_some(theme::palette(ui).bad));
        let response = ui.add_sized(vec2(width, 20.0), edit).accessible_name(name);
        theme::select_all_on_tab(&response, &typing.text);
        self.mark(ui, response.rect, pointer);
        if is_unfinished {
            response.show_tooltip_text(advice);
        }
        let change = match value(&typing.text) {
            Some(new) if response.changed() => Some(new),
            None if response.lost_focus() && typing.text.is_empty() && !shown.is_empty() => Some(String::new()),
            _ => None,
        };
        if let Some(new) = change.filter(|new| *new != typing.written) {
            let changes =
                Edit::Splice(vec![(place, if new.is_empty() { Change::Remove } else { Change::Set(new.clone()) })]);
            out.push(if typing.has_edited { Msg::Amend(changes) } else { Msg::Edit(changes) });
            (typing.written, typing.has_edited) = (new, true);
        }
        if self.is_awaiting_edit
            || response.lost_focus()
            || response.has_focus()
            || ui.memory(|memory| memory.has_focus(id))
        {
            ui.data_mut(|data| data.insert_temp(id, Some(typing)));
        }
        response
    }
}

pub struct Form<'a> {
    pub game: &'a Game,
    pub fields: FieldWidgets<'a>,
    /// The fixture's round, which says how its bonus is played.
    pub plan: Option<FieldWidgets<'a>>,
    pub record: RawReceipt,
    /// In a version 2 game, the step on show, by its index in this receipt.
    pub step: Option<usize>,
    /// `None` in a round that has no correction.
    pub shows_correction: Option<bool>,
}

impl Form<'_> {
    /// The pointer of a field of the step on show. A version 1 receipt is its own step, and calls its `wins` `lineWins`.
    pub fn in_step(&self, pointer: &str) -> String {
        match self.step {
            Some(index) => format!("/steps/{index}{pointer}"),
            None => pointer.replacen("/wins", "/lineWins", 1),
        }
    }

    pub fn money(&self, ui: &mut Ui, name: &str, pointer: &str, out: &mut Vec<Msg>) {
        self.fields.money(ui, (name, pointer), self.record.currency.as_deref(), out);
    }

    pub fn shown_step(&self) -> Option<&RawStep> {
        self.record.steps().get(self.step?)
    }
}

pub fn heading(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).small().weak()
}

pub fn nothing_more(_: &mut Ui, _: &mut Vec<Msg>) {}
