//! Every reference at a glance, each playing its placeholder.

use egui::{Align, Button, ComboBox, Frame, Grid, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};
use strum::IntoEnumIterator;

use super::{LoadedProject, PlaceholderTrace, ProjectMsg, paint_placeholder};
use crate::app::dialogs::{Choices, Dialog, choose, focus_first};
use crate::app::{Msg, theme};
use crate::model::words::printable;
use crate::model::{Game, PhaseKind, Reference, Time};
use crate::workspace::{ReferenceStatus, ReviewState};

const NARROWEST_CARD: f32 = 480.0;
/// A loop rests on its last frame for this long.
const REST: Time = Time::ms(500);

pub fn ui(ui: &mut Ui, loaded: &LoadedProject, (clock, is_paused): (Time, &mut bool), out: &mut Vec<Msg>) {
    let all: Vec<_> = loaded.each().collect();
    ui.horizontal(|ui| {
        ui.label(format!(
            "{} of {} approved",
            all.iter().filter(|(status, _)| status.state == ReviewState::Approved).count(),
            all.len()
        ));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(loaded.project.folder.is_some(), Button::new("Add a reference…")).clicked() {
                let blank = Reference {
                    id: Default::default(),
                    purpose: String::new(),
                    phase: Some(PhaseKind::Jackpot),
                    picture: None,
                    tier: None,
                    owner: String::new(),
                };
                out.push(Msg::Show(Some(Dialog::NewReference(blank))));
            }
            ui.checkbox(is_paused, "Pause the loops");
        });
    });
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
                    out.extend(asks.into_iter().map(Msg::Studio));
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
                status.trouble.iter().for_each(|trouble| _ = ui.colored_label(colours.bad, printable(trouble)));
                ui.label(printable(&reference.purpose));
                ui.weak(printable(&reference.condition()));
                ui.weak(printable(&format!("Owner: {}", reference.owner_in_words())));
                ui.add_space(4.0);
                ui.horizontal_wrapped(|ui| {
                    opens |= ui
                        .add(Button::new("Review").fill(colours.selected))
                        .accessible_name(format!("Review {id}"))
                        .clicked();
                    let context = ui
                        .add_enabled(reel.is_some(), Button::new("See in a round"))
                        .accessible_name(format!("See {id} in a round"));
                    out.extend(context.clicked().then(|| ProjectMsg::InContext(id.clone())));
                });
            });
            out.extend(opens.then(|| ProjectMsg::Open(Some(id.clone()))));
        });
    });
}

pub fn reference_form(ui: &mut Ui, game: &Game, reference: &mut Reference) -> Choices {
    ui.heading("Add a reference");
    Grid::new("reference").spacing([12.0, 8.0]).show(ui, |ui| {
        let mut id = reference.id.to_string();
        for (label, text, hint) in [
            ("Id", &mut id, "VIS-CF3-FAILURE-01"),
            ("Purpose", &mut reference.purpose, "What it must get across"),
            ("Owner", &mut reference.owner, ""),
        ] {
            ui.label(label);
            let field = ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(400.0));
            focus_first(ui, &field.accessible_name(format!("{label} of the reference")));
            ui.end_row();
        }
        reference.id = id.trim().into();
        ui.label("Phase");
        let list = ComboBox::from_id_salt("phase")
            .width(240.0)
            .selected_text(reference.phase.map_or("", PhaseKind::name))
            .show_ui(ui, |ui| {
                PhaseKind::iter()
                    .for_each(|phase| _ = ui.selectable_value(&mut reference.phase, Some(phase), phase.name()));
            });
        list.response.accessible_name("Phase that calls for it");
        ui.end_row();
        let tiers = game
            .jackpot
            .iter()
            .flat_map(|jackpot| &jackpot.tiers)
            .map(|tier| (printable(&tier.name), tier.name.clone()));
        choose(ui, "Tier", "any round", &mut reference.tier, tiers.collect());
    });
    let is_id = Reference::is_id(&reference.id);
    if !is_id && !reference.id.is_empty() {
        ui.colored_label(
            theme::palette(ui).bad,
            "✖ An id has only letters, digits, dashes, underscores and inner dots",
        );
    }
    vec![(
        "Add it",
        (is_id && !reference.purpose.trim().is_empty()).then(|| Msg::Studio(ProjectMsg::Add(reference.clone()))),
    )]
}
