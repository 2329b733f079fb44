//! The Script and Bugs tabs: what the player does in a fixture, and how the presenter misbehaves.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};

use super::findings::plain;
use super::viewer::{Move, Viewer};
use super::{Msg, theme};
use crate::files::splice::Change;
use crate::model::{Bug, Place};
use crate::runner::Source;
use crate::workspace::{Content, Document};

const ONLY_FIXTURES: &str = "This is a recording of another front end. \"Make a fixture\", on the Receipt tab, replays a round on the reference presenter.";

pub fn script(ui: &mut Ui, document: &Document, viewer: &Viewer, out: &mut Vec<Msg>) {
    let Some(played) = document.reading().played().filter(|played| !played.fixture.script.is_empty()) else {
        let hint = "No steps yet. Each press of a button under the grid is added here, anchored to the event before it, so that it replays exactly.";
        return drop(ui.weak(if document.reading().content == Content::Trace { ONLY_FIXTURES } else { hint }));
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, step) in played.fixture.script.iter().enumerate() {
            let place = Place::new(0, format!("/script/{index}"));
            let t = played
                .run
                .sources
                .iter()
                .position(|source| *source == Source::Step(index))
                .map(|event| played.run.events[event].t);
            let is_pointed =
                viewer.pointed(document).is_some_and(|found| found.places().any(|at| at.is_within(&place)));
            let when = t.map_or_else(
                || RichText::new("✖ not played").color(theme::palette(ui).bad),
                |t| RichText::new(format!("at {t}")).weak(),
            );
            ui.horizontal(|ui| {
                let remove = ui
                    .button("×")
                    .accessible_name(format!("Remove step {}", index + 1))
                    .on_hover_text("Remove this step");
                out.extend(remove.clicked().then(|| Msg::Edit(vec![(place, Change::Remove)])));
                let text = plain(&step.to_string());
                let row =
                    ui.add(Button::selectable(is_pointed, (text.as_str(), when)).truncate()).accessible_name(text);
                out.extend(t.filter(|_| row.clicked()).map(|t| Msg::Move(Move::To(t))));
            });
        }
    });
}

pub fn bugs(ui: &mut Ui, document: &Document, out: &mut Vec<Msg>) {
    let reading = document.reading();
    if reading.content == Content::Trace {
        return drop(ui.weak(ONLY_FIXTURES));
    }
    let on = reading.played().map_or(&[][..], |played| &played.fixture.bugs);
    let id = ui.scope_id().with("first bug");
    let is_new = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(id), reading.verdict.title.clone()) != reading.verdict.title
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for &bug in Bug::ALL {
            ui.horizontal(|ui| {
                let mut is_on = on.contains(&bug);
                let switch =
                    ui.allocate_ui_with_layout([220.0, 18.0].into(), Layout::left_to_right(Align::Center), |ui| {
                        ui.set_min_width(220.0);
                        ui.checkbox(&mut is_on, bug.name()).on_hover_text(format!("Breaks {}", bug.rule()))
                    });
                out.extend(switch.inner.changed().then_some(Msg::Switch(bug, is_on)));
                if is_new && on.first() == Some(&bug) {
                    switch.inner.scroll_to_me(Some(Align::Center));
                }
                ui.add(Label::new(RichText::new(bug.does()).weak()).truncate());
            });
        }
    });
}
