//! The finding that is chosen in the table, and what can be done with it.

use std::path::PathBuf;

use egui::{Color32, Label, RichText, ScrollArea, Ui};

use super::groups::{GroupKind, GroupMember, ResultGroups};
use crate::app::dialog_state::Dialog;
use crate::app::entry_summary::{FindingWeight, ListedFinding};
use crate::app::library::Library;
use crate::app::message::{FindingAction, Msg};
use crate::app::theme::{self, Palette};
use crate::model::words::{self, plain, printable};

pub struct ChosenResult {
    pub kind: GroupKind,
    pub entry: usize,
    path: PathBuf,
    /// The file and the round.
    place: String,
    /// With none, `gap` says why the file was not judged.
    pub listed: Option<ListedFinding>,
    gap: String,
}

/// A group's mark, its colour and its name.
pub fn title_of(kind: GroupKind, colours: &Palette) -> (&'static str, Color32, String) {
    match kind {
        GroupKind::Unreadable => ("⊘", colours.bad, "Cannot be read".to_owned()),
        GroupKind::Unjudged => ("○", colours.warn, "Not judged".to_owned()),
        GroupKind::Findings(FindingWeight::Error, rule) => ("✖", colours.bad, rule.to_string()),
        GroupKind::Findings(FindingWeight::Warning, rule) => ("⚠", colours.warn, rule.to_string()),
        GroupKind::Findings(FindingWeight::Waived, rule) => ("◇", colours.dim, format!("{rule}, waived")),
    }
}

pub fn place_of(file: &str, listed: Option<&ListedFinding>) -> String {
    let round = listed.and_then(|listed| listed.round).map(|round| format!(", round {}", round + 1));
    printable(&format!("{file}{}", round.unwrap_or_default()))
}

impl ChosenResult {
    pub fn new(kind: GroupKind, member: GroupMember, (library, groups): (&Library, &ResultGroups)) -> Self {
        let (entry, listed) = (member.entry as usize, member.listed(kind, library));
        let (path, gap) =
            (library.entry(entry).path().map(ToOwned::to_owned), library.entry(entry).summary.gap.clone());
        let place = place_of(groups.name_of(entry), listed);
        Self {
            kind,
            entry,
            path: path.unwrap_or_default(),
            place,
            listed: listed.cloned(),
            gap: gap.unwrap_or_default(),
        }
    }

    /// As its file stands now, in which it may have been waived, or be gone.
    pub fn again(self, library: &Library) -> Option<Self> {
        let summary = &library.entry(self.entry).summary;
        let Some(listed) = &self.listed else { return summary.gap.is_some().then_some(self) };
        let (&(weight, rule), _) =
            summary.tallies.iter().find(|((_, rule), tally)| *rule == listed.rule && tally.listed.contains(listed))?;
        Some(Self { kind: GroupKind::Findings(weight, rule), ..self })
    }

    pub fn opening(&self) -> Msg {
        match &self.listed {
            Some(listed) => Msg::OfFinding(FindingAction::Show, self.path.clone(), listed.clone()),
            None => Msg::Open(vec![self.path.clone()]),
        }
    }

    pub fn ui(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (mark, colour, title) = title_of(self.kind, theme::palette(ui));
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("{mark} {title}")).size(15.0).color(colour));
            ui.add(Label::new(format!("in {}", self.place)).truncate());
        });
        let Some(listed) = &self.listed else {
            if ui.button("Open the file").clicked() {
                out.push(self.opening());
            }
            ui.label(plain(&words::capitalised(&self.gap)));
            return;
        };
        ui.horizontal(|ui| self.buttons(ui, listed, out));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let row = listed.rule.row();
            ui.label(&listed.message);
            ui.weak(plain(&format!("Expected: {}", row.must)));
            ui.weak(plain(&format!("Why it matters: {}", row.why)));
        });
    }

    fn buttons(&self, ui: &mut Ui, listed: &ListedFinding, out: &mut Vec<Msg>) {
        let act = |action| Msg::OfFinding(action, self.path.clone(), listed.clone());
        if ui
            .add(theme::main_button(ui, "Watch it"))
            .on_hover_text("Open the file at this finding. A double click does too")
            .clicked()
        {
            out.push(self.opening());
        }
        if ui.button("Save ticket").on_hover_text("A folder with the text, a picture and the round alone").clicked() {
            out.push(act(FindingAction::SaveTicket));
        }
        if ui.button("Copy as ticket").clicked() {
            out.push(act(FindingAction::CopyTicket));
        }
        let can_waive =
            !listed.rule.is_absolute() && !matches!(self.kind, GroupKind::Findings(FindingWeight::Waived, _));
        if can_waive && ui.button("Waive…").on_hover_text("Let it pass until a date, for a reason").clicked() {
            out.push(Msg::StartWaiver {
                file: self.path.clone(),
                rule: listed.rule,
                round_id: listed.round_id.clone(),
            });
        }
        if ui.button("About this rule").clicked() {
            out.push(Msg::Show(Some(Dialog::Rules(listed.rule))));
        }
    }
}
