//! Notes with their replies, on a reference or on a page of the help.

use egui::{Button, Key, RichText, TextEdit, Ui};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::app::theme;
use crate::model::words::printable;
use crate::model::{FrameMark, Remark, Review};

const LONGEST: usize = 2_000;

/// What has been typed and not yet added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NoteDraft {
    pub text: String,
    pub is_pinned: bool,
    /// With the moment of its frame, in milliseconds.
    pub mark: Option<(FrameMark, u32)>,
    /// With the time of the note that it answers.
    pub reply: Option<(Timestamp, String)>,
}

impl NoteDraft {
    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.mark.is_none() && self.reply.as_ref().is_none_or(|(_, text)| text.is_empty())
    }

    /// What has been typed since stays.
    pub fn was_saved(&mut self, saved: &Remark) {
        if saved.reply_to.is_some() {
            self.reply.take_if(|(_, text)| text.trim() == saved.text);
        } else if self.text.trim() == saved.text {
            (self.text, self.mark) = Default::default();
        }
    }

    pub fn field(&mut self, ui: &mut Ui, hint: &str) {
        let field = TextEdit::multiline(&mut self.text).hint_text(hint).desired_rows(3).char_limit(LONGEST);
        ui.add(field.desired_width(f32::INFINITY)).accessible_name("Your note");
    }
}

pub fn text_of(review: &Review) -> String {
    review.words().lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The replies to a note, and the ways to answer it. `first` draws any further links. Gives a reply to save.
pub fn thread(
    ui: &mut Ui,
    (note, all): (&Review, &[Review]),
    draft: &mut NoteDraft,
    first: impl FnOnce(&mut Ui),
) -> Option<Remark> {
    for reply in note.replies(all) {
        ui.indent(reply.at, |ui| {
            ui.label(text_of(reply));
            ui.label(RichText::new(printable(&reply.signature())).small().weak());
        });
    }
    let (is_resolved, mut answer, mut starts_reply) = (note.is_resolved(all), None, false);
    let name = crate::model::words::brief(note.remark().map_or("", |remark| &remark.text));
    ui.horizontal(|ui| {
        if is_resolved {
            ui.colored_label(theme::palette(ui).good, "✔ Resolved");
        }
        first(ui);
        if ui.link("Reply").accessible_name(format!("Reply to {name}")).clicked() {
            draft.reply = Some((note.at, draft.reply.take().map(|(_, text)| text).unwrap_or_default()));
            starts_reply = true;
        }
        let (action, done) = if is_resolved { ("Reopen", "Reopened this") } else { ("Resolve", "Resolved this") };
        if ui.link(action).accessible_name(format!("{action} {name}")).clicked() {
            answer = Some(Remark { resolves: Some(!is_resolved), ..Remark::saying(done) });
        }
    });
    if let Some((_, text)) = draft.reply.as_mut().filter(|(to, _)| *to == note.at) {
        let field =
            TextEdit::singleline(text).id(egui::Id::unique("reply")).hint_text("Your reply").char_limit(LONGEST);
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Your reply");
        if starts_reply {
            field.request_focus();
        }
        let (is_entered, reply) =
            (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)), Remark::saying(text));
        ui.horizontal(|ui| {
            let is_clicked = ui.add_enabled(!reply.text.is_empty(), Button::new("Send the reply")).clicked();
            if (is_clicked || is_entered) && !reply.text.is_empty() {
                answer = Some(reply);
            }
            if ui.button("Cancel").accessible_name("Cancel the reply").clicked() {
                draft.reply = None;
            }
        });
    }
    answer.map(|answer| Remark { reply_to: Some(note.at), ..answer })
}

/// The notes on one page of the help, the newest first, beside a field for another. Gives a note to save.
pub fn on_page(ui: &mut Ui, all: &[Review], draft: &mut NoteDraft, reviewer: &mut String) -> Option<Remark> {
    let mut to_save = None;
    ui.columns_const(|[left, right]| {
        draft.field(left, "A note on this page");
        left.horizontal(|ui| {
            if ui.add_enabled(!draft.text.trim().is_empty(), Button::new("Add the note")).clicked() {
                to_save = Some(Remark::saying(&draft.text));
            }
            name_field(ui, reviewer);
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(right, |ui| {
            if all.is_empty() {
                ui.weak("This page has no notes.");
            }
            for note in all.iter().rev().filter(|note| !note.is_reply(all)) {
                let card = |ui: &mut Ui| {
                    ui.label(text_of(note));
                    ui.label(RichText::new(printable(&note.signature())).small().weak());
                    thread(ui, (note, all), draft, |_| ())
                };
                to_save = ui.vertical(|ui| theme::card(ui, card)).inner.or(to_save.take());
            }
        });
    });
    to_save
}

pub fn name_field(ui: &mut Ui, reviewer: &mut String) {
    let field = TextEdit::singleline(reviewer).hint_text("Type your name first").char_limit(80);
    ui.add(field.desired_width(170.0)).accessible_name("Your name");
}
