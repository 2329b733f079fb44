//! What to search, and how far.

use std::sync::Arc;
use std::time::Duration;

use egui::{Button, ComboBox, DragValue, Grid, Label, ProgressBar, RichText, TextEdit, Ui};

use crate::app::message::ExploreMsg;
use crate::app::theme::{self, section};
use crate::explore::{Bound, SearchProgress};
use crate::model::{Bug, Mechanic, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounds {
    BuiltIn,
    Patterns,
    Bonuses,
    FreeSpins,
    Tumbles,
    Controls,
    Open,
}

impl Rounds {
    /// Those in which a bug can show, if it needs a mechanic of its own.
    fn needed_by(bug: Bug) -> Option<Self> {
        match bug.mechanic() {
            Mechanic::Bonus => Some(Self::Bonuses),
            Mechanic::Steps if bug == Bug::MultiplierLags => Some(Self::Tumbles),
            Mechanic::Steps => Some(Self::FreeSpins),
            Mechanic::Controls | Mechanic::Market => Some(Self::Controls),
            Mechanic::Rounds | Mechanic::Modal | Mechanic::Outside => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub is_outside: bool,
    pub bug: Option<Bug>,
    pub rounds: Rounds,
    pub faults: usize,
    pub random: u64,
    pub has_modal: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self { is_outside: false, bug: None, rounds: Rounds::BuiltIn, faults: 1, random: 0, has_modal: false }
    }
}

impl Setup {
    /// `open` names the document that is open in the other view.
    pub fn ui(&mut self, ui: &mut Ui, command: &mut String, open: &str) {
        section(ui, "CLIENT");
        ui.radio_value(&mut self.is_outside, false, "The reference presenter");
        ui.radio_value(&mut self.is_outside, true, "Your command, or your page");
        if self.is_outside {
            let field = TextEdit::singleline(command).hint_text("node client.js");
            let field = field.desired_width(f32::INFINITY).code_editor().lock_focus(false);
            ui.add(field).accessible_name("Client command").on_hover_text("Runs in your shell, once for each core");
        } else {
            let name = |bug: Option<Bug>| bug.map_or("with no bug", Bug::name);
            let list =
                ComboBox::from_id_salt("bug").selected_text(name(self.bug)).width(ui.available_width()).height(420.0);
            let list = list.show_ui(ui, |ui| {
                for bug in [None].into_iter().chain(Bug::ALL.iter().copied().map(Some)) {
                    let row = ui
                        .selectable_value(&mut self.bug, bug, name(bug))
                        .on_hover_text(bug.map_or("As it should be", Bug::does));
                    self.has_modal |= row.clicked() && bug.is_some_and(|bug| bug.mechanic() == Mechanic::Modal);
                    if row.clicked()
                        && self.rounds != Rounds::Open
                        && let Some(rounds) = bug.and_then(Rounds::needed_by)
                    {
                        self.rounds = rounds;
                    }
                }
            });
            list.response.accessible_name("Bug to switch on");
        }

        section(ui, "ROUNDS");
        ui.radio_value(&mut self.rounds, Rounds::BuiltIn, "The built-in scenarios");
        ui.radio_value(&mut self.rounds, Rounds::Patterns, "Every jackpot pattern");
        ui.radio_value(&mut self.rounds, Rounds::Bonuses, "Pick & Click bonuses");
        ui.radio_value(&mut self.rounds, Rounds::FreeSpins, "Free spins and respins");
        ui.radio_value(&mut self.rounds, Rounds::Tumbles, "Tumbles");
        ui.radio_value(&mut self.rounds, Rounds::Controls, "Turbo, autoplay and the bet");
        ui.radio_value(&mut self.rounds, Rounds::Open, "The open file");
        ui.indent("open", |ui| ui.add(Label::new(RichText::new(words::printable(open)).weak()).truncate()));

        ui.checkbox(&mut self.has_modal, "With the info modal")
            .on_hover_text("That of the deck last looked at, or else of Texas Hedge'Em");
        section(ui, "BOUND");
        Grid::new("bound").show(ui, |ui| {
            ui.label("Faults in a run, up to");
            ui.add(DragValue::new(&mut self.faults).range(0..=Bound::MOST_FAULTS).speed(0.05))
                .accessible_name("Most faults");
            ui.end_row();
            ui.label("Then random runs").on_hover_text("Each has more faults than the bound, placed by chance");
            ui.add(DragValue::new(&mut self.random).range(0..=u32::MAX).speed(20)).accessible_name("Random runs");
        });
        ui.weak("Each further fault makes the search about a hundred times as long.");
        ui.add_space(10.0);
    }
}

pub fn start_or_stop(ui: &mut Ui, running: Option<&(Arc<SearchProgress>, usize)>, out: &mut Vec<ExploreMsg>) {
    let (face, ask) =
        if running.is_some() { ("Stop exploring", ExploreMsg::Stop) } else { ("Start exploring", ExploreMsg::Start) };
    let button = Button::new(face).fill(theme::palette(ui).selected);
    if ui.add_sized([ui.available_width(), 30.0], button).clicked() {
        out.push(ask);
    }
    if let Some((progress, faults)) = running {
        let share = progress.fraction();
        ui.add(ProgressBar::new(share).desired_height(10.0)).accessible_name("Progress of the search");
        ui.label(progress.words(*faults));
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }
}
