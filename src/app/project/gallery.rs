//! Every reference at a glance, each playing its placeholder.

use egui::{Align, Button, Frame, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::placeholder::paint_placeholder;
use crate::app::dialog_state::Dialog;
use crate::app::loaded_project::{LoadedProject, PlaceholderTrace};
use crate::app::message::{Msg, ProjectMsg};
use crate::app::theme;
use crate::model::words::{counted, printable};
use crate::model::{PhaseKind, Reference, Review, Time};
use crate::project::{ReferenceStatus, ReviewState};

const NARROWEST_CARD: f32 = 480.0;
/// A loop rests on its last frame for this long.
const REST: Time = Time::ms(500);

pub fn ui(ui: &mut Ui, loaded: &LoadedProject, (clock, is_paused): (Time, &mut bool), out: &mut Vec<Msg>) {
    let all: Vec<_> = loaded.each().collect();
    ui.horizontal(|ui| {
        let approved = all.iter().filter(|(status, _)| status.state == ReviewState::Approved).count();
        ui.label(format!("{approved} of {} approved", all.len()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(loaded.project.folder.is_some(), Button::new("Add a reference…")).clicked() {
                let (id, purpose, owner) = Default::default();
                let blank = Reference { id, purpose, phase: Some(PhaseKind::Total), picture: None, tier: None, owner };
                out.push(Msg::Show(Some(Dialog::NewReference(blank))));
            }
            ui.checkbox(is_paused, "Pause the loops");
        });
    });
    for (path, deck) in &loaded.project.decks {
        ui.horizontal(|ui| {
            let on_page = |(page, ..): ((char, u8), String, _)| {
                Review::open_notes(loaded.project.notes_on_page(&Reference::id_of_page(&deck.id, page)))
            };
            let (name, open) = (printable(&deck.id), deck.pages().map(on_page).sum::<usize>());
            if ui.link(format!("Review the help pages of {name}")).clicked() {
                out.push(Msg::ReviewDeck(path.clone()));
            }
            if open > 0 {
                ui.weak(format!("{} not resolved", counted(open, "note")));
            }
        });
    }
    for error in &loaded.project.unreadable {
        ui.colored_label(theme::palette(ui).bad, printable(&format!("✖ A review cannot be read. {error}")));
    }
    let columns = ((ui.available_width() / NARROWEST_CARD) as usize).clamp(1, 3);
    let side = (ui.available_height() / all.len().div_ceil(columns).max(1) as f32 - 26.0).clamp(210.0, 340.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for row in all.chunks(columns) {
            ui.columns(columns, |uis| {
                for (ui, &(status, reel)) in uis.iter_mut().zip(row) {
                    let mut asks = Vec::new();
                    ui.push_id(&status.reference.id, |ui| card(ui, side, status, (reel, clock), &mut asks));
                    out.extend(asks.into_iter().map(Msg::Project));
                }
            });
            ui.add_space(2.0);
        }
    });
}

fn card(
    ui: &mut Ui,
    side: f32,
    status: &ReferenceStatus,
    (reel, clock): (Option<&PlaceholderTrace>, Time),
    out: &mut Vec<ProjectMsg>,
) {
    let (reference, colours) = (&status.reference, theme::palette(ui));
    let (id, (mark, colour)) = (&reference.id, colours.state(status));
    let t = reel.map_or(Time::ZERO, |reel| Time::from_secs(clock.secs() % (reel.placeholder.length() + REST).secs()));
    Frame::new().fill(colours.sunken).corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            let mut opens = paint_placeholder(ui, vec2(side * 1.06, side), reference, reel, t)
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked();
            ui.add_space(4.0);
            ui.vertical(|ui| {
                ui.add(Label::new(RichText::new(id.as_str()).strong()).wrap());
                ui.colored_label(colour, format!("{mark} {}", status.state.words()));
                if let Some(trouble) = &status.trouble {
                    ui.colored_label(colours.bad, printable(trouble));
                }
                if let open @ 1.. = Review::open_notes(&status.reviews) {
                    ui.weak(format!("{} not resolved", counted(open, "note")));
                }
                if status.state != ReviewState::Placeholder {
                    ui.weak("This picture is the placeholder. Review plays the clip");
                }
                ui.label(printable(&reference.purpose));
                ui.weak(printable(&reference.condition()));
                ui.weak(printable(&format!("Owner: {}", reference.owner_in_words())));
                ui.add_space(4.0);
                ui.horizontal_wrapped(|ui| {
                    let review = ui.add(Button::new("Review").fill(colours.selected));
                    opens |= review.accessible_name(format!("Review {id}")).clicked();
                    if reel.is_none() && reference.phase.is_some() && status.reviews.is_empty() {
                        let button = ui
                            .button("Not needed")
                            .on_hover_text("Take it off the list. Add a reference can bring it back");
                        if button.accessible_name(format!("{id} is not needed")).clicked() {
                            out.push(ProjectMsg::Remove(id.clone()));
                        }
                        return;
                    }
                    let context = ui
                        .add_enabled(reel.is_some(), Button::new("See in a round"))
                        .accessible_name(format!("See {id} in a round"));
                    if context.clicked() {
                        out.push(ProjectMsg::InContext(id.clone()));
                    }
                });
            });
            if opens {
                out.push(ProjectMsg::Open(Some(id.clone())));
            }
        });
    });
}
