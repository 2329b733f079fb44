//! The Script and Bugs tabs: what the player does in a fixture, and how the presenter misbehaves.

use egui::{Align, Button, DragValue, Label, Layout, RichText, ScrollArea, Ui};

use crate::app::command::{Command, FURTHER_PRESSES, PRESSES, presses_of_controls};
use crate::app::document_viewer::{Move, Viewer};
use crate::app::message::{Edit, Msg};
use crate::app::theme;
use crate::document::Document;
use crate::files::splice::Change;
use crate::model::words::plain;
use crate::model::{Bug, EventSource, Mechanic, Place};

/// A button for each step that can be added at the playhead.
pub fn presses_menu(ui: &mut Ui, prefix: &str, (document, viewer): (&Document, &Viewer), out: &mut Vec<Msg>) {
    let commands = PRESSES.into_iter().chain(FURTHER_PRESSES).filter(|command| command.applies_to(document));
    let usual = commands.filter_map(|command| if let Command::Press(press) = command { Some(press) } else { None });
    for press in usual.chain(presses_of_controls(document.game())) {
        if ui.button(format!("{prefix}{press}")).clicked() {
            out.push(Msg::Edit(Edit::Press(press, viewer.playhead)));
        }
    }
}

pub fn script(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    ui.menu_button("Add a step at the playhead", |ui| presses_menu(ui, "Add: ", (document, viewer), out));
    let Some(played) = document.judged().played().filter(|played| !played.fixture.script.is_empty()) else {
        ui.weak("No steps yet. Each press of a button under the grid is added here, anchored to the event before it, so that it replays exactly.");
        return;
    };
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, 22.0, played.fixture.script.len(), |ui, visible| {
        for index in visible {
            let (step, place) = (&played.fixture.script[index], Place::new(0, format!("/script/{index}")));
            let event = played.run.sources.iter().position(|source| *source == EventSource::Script(index));
            let is_pointed =
                viewer.pointed(document).is_some_and(|found| found.places().any(|at| at.is_within(&place)));
            let when = match event {
                Some(event) => RichText::new(format!("at {}", played.run.events[event].t)).weak(),
                None => RichText::new("✖ not played").color(theme::palette(ui).bad),
            };
            ui.horizontal(|ui| {
                let name = format!("Remove step {}", index + 1);
                let remove = ui.button("×").accessible_name(name).on_hover_text("Remove this step");
                if remove.clicked() {
                    out.push(Msg::Edit(Edit::Splice(vec![(place.clone(), Change::Remove)])));
                }
                let mut ms = (step.offset.secs() * 1000.0).round() as u32;
                let offset =
                    DragValue::new(&mut ms).range(0..=86_400_000).speed(5.0).suffix(" ms").update_while_editing(false);
                let offset =
                    ui.add_sized([72.0, 22.0], offset).accessible_name(format!("Offset of step {}", index + 1));
                if offset.changed() {
                    // One drag is one step of undo.
                    let pressed_at = ui.input(|input| input.pointer.press_start_time());
                    let drag = if offset.dragged() { pressed_at.map(f64::to_bits) } else { None };
                    let is_same_drag = !theme::has_changed(ui, &place.pointer, drag) && drag.is_some();
                    let edit = Edit::Splice(vec![(place.join("/ms"), Change::Set(ms.to_string()))]);
                    out.push(if is_same_drag { Msg::Amend(edit) } else { Msg::Edit(edit) });
                }
                let text = plain(&step.to_string());
                let row =
                    ui.add(Button::selectable(is_pointed, (text.as_str(), when)).truncate()).accessible_name(text);
                if row.clicked() {
                    out.extend(event.map(|event| Msg::Move(Move::Event(event))));
                }
            });
        }
    });
}

pub fn bugs(ui: &mut Ui, document: &Document, out: &mut Vec<Msg>) {
    let on = document.judged().played().map_or(&[][..], |played| &played.fixture.bugs);
    let is_new = theme::has_changed(ui, "shown", ());
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let has_modal = document.judged().played().is_some_and(|played| played.fixture.info_modal.is_some());
        let applies = |bug: &Bug| {
            on.contains(bug) || document.game().has(bug.mechanic()) || (bug.mechanic() == Mechanic::Modal && has_modal)
        };
        for bug in Bug::ALL.iter().copied().filter(applies) {
            ui.horizontal(|ui| {
                let mut is_on = on.contains(&bug);
                let switch =
                    ui.allocate_ui_with_layout([220.0, 18.0].into(), Layout::left_to_right(Align::Center), |ui| {
                        ui.set_min_width(220.0);
                        ui.checkbox(&mut is_on, bug.name()).on_hover_text(format!("Breaks {}", bug.rule()))
                    });
                if switch.inner.changed() {
                    out.push(Msg::Edit(Edit::Switch(bug, is_on)));
                }
                if is_new && on.first() == Some(&bug) {
                    switch.inner.scroll_to_me(Some(Align::Center));
                }
                ui.add(Label::new(RichText::new(bug.does()).weak()).truncate());
            });
        }
    });
}
