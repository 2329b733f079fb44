//! The Results view: all the findings of a folder, by rule, and its waivers.

mod chosen;
mod groups;
mod table;
mod waivers;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Label, Layout, Panel, RichText, TextEdit, Ui};

use self::chosen::ChosenResult;
use self::groups::{GroupKind, ResultFilter, ResultGroups};
use self::table::ResultTable;
use self::waivers::WaiverList;
use super::command::Command;
use super::game_per_project::Games;
use super::library::Library;
use super::message::Msg;
use super::path_field::path_field;
use super::theme;
use crate::model::{Game, Rule, words};

/// While files are coming in, the groups are made again no more often than this, in seconds.
const REGROUP_EVERY: f64 = 0.25;

#[derive(Default)]
pub struct ResultsView {
    pub folder: Option<PathBuf>,
    pub game: Option<Arc<Game>>,
    pub filter: ResultFilter,
    shows_waivers: bool,
    groups: ResultGroups,
    /// The library's revision and the filter that the groups are of, and when they were made.
    grouped: Option<(u64, ResultFilter, f64)>,
    pub table: ResultTable,
    waivers: WaiverList,
    chosen: Option<ChosenResult>,
}

impl ResultsView {
    /// Also for the same folder, when its game or its project has changed.
    pub fn show(&mut self, folder: PathBuf, games: &Games) {
        if self.folder.as_ref() != Some(&folder) {
            *self = Self::default();
        }
        (self.game, self.waivers) = (Some(games.for_file(&folder)), WaiverList::read(&folder));
        (self.folder, self.grouped) = (Some(folder), None);
    }

    /// A sentence for a ticket, if the rule has other findings in the table.
    pub fn spread_of(&self, rule: Rule) -> Option<String> {
        let is_own = |kind: &GroupKind| matches!(kind, GroupKind::Findings(_, own) if *own == rule);
        let (_, group) = self.groups.all.iter().find(|(kind, group)| is_own(kind) && group.count > 1)?;
        Some(format!(
            "It is one of {} findings of this rule, in {} of that folder.",
            group.count,
            words::counted(group.files, "file")
        ))
    }

    fn regroup(&mut self, ui: &Ui, library: &Library, is_listing: bool) {
        let (Some(folder), now) = (&self.folder, ui.input(|input| input.time)) else { return };
        let is_due = match &self.grouped {
            Some((revision, filter, _)) if (*revision, filter) == (library.revision, &self.filter) => false,
            Some((_, filter, then)) if *filter == self.filter && is_listing => now - then >= REGROUP_EVERY,
            _ => true,
        };
        if is_due {
            if self.grouped.as_ref().is_none_or(|(revision, ..)| *revision != library.revision) {
                self.groups.find_files(library, folder);
                self.waivers.count(library, self.groups.files());
            }
            self.groups.start_regrouping();
            self.grouped = Some((library.revision, self.filter.clone(), now));
        }
        if self.groups.is_regrouping() {
            self.groups.go_on_regrouping(library, &self.filter);
            self.table.lay_out(&self.groups);
            self.chosen = self.chosen.take().and_then(|chosen| chosen.again(library));
            ui.ctx().request_repaint();
        }
    }

    /// `is_listing` says that more verdicts may come.
    pub fn ui(&mut self, ui: &mut Ui, frame: Frame, (library, is_listing): (&Library, bool), out: &mut Vec<Msg>) {
        if self.folder.is_none() {
            CentralPanel::no_frame().frame(frame).show(ui, |ui| introduction(ui, out));
            return;
        }
        self.regroup(ui, library, is_listing);
        Panel::top("results").frame(frame).show(ui, |ui| {
            self.headline(ui, is_listing, out);
            ui.horizontal(|ui| self.tabs_and_filters(ui));
        });
        if self.shows_waivers {
            CentralPanel::no_frame().frame(frame).show(ui, |ui| self.waivers.ui(ui, is_listing, out));
            return;
        }
        Panel::bottom("chosen result").frame(frame).resizable(false).exact_size(148.0).show(ui, |ui| {
            match &self.chosen {
                Some(chosen) => chosen.ui(ui, out),
                None if self.groups.all.is_empty() => {}
                None => {
                    _ = ui.weak("Click a row to read its finding, and to watch it, save it as a ticket or waive it.")
                }
            }
        });
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            if let Some((chosen, is_opened)) = self.table.ui(ui, (library, &self.groups), self.chosen.as_ref()) {
                out.extend(is_opened.then(|| chosen.opening()));
                self.chosen = Some(chosen);
            }
        });
    }

    fn headline(&self, ui: &mut Ui, is_listing: bool, out: &mut Vec<Msg>) {
        let Some(folder) = &self.folder else { return };
        ui.horizontal(|ui| {
            ui.set_height(26.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Command::OpenFolder.button(ui, "Open another…", out);
                ui.allocate_ui([220.0, 24.0].into(), |ui| {
                    out.extend(
                        path_field(ui, "Path to open", "🗁 Type a path, then Enter").map(|path| Msg::Open(vec![path])),
                    );
                });
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let name = words::printable(&words::brief(
                        &folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy(),
                    ));
                    ui.heading(name).on_hover_text(words::printable(&folder.to_string_lossy()));
                    let (outcome, sentence) = self.groups.headline();
                    let (mark, colour) = theme::palette(ui).outcome(outcome);
                    let text = match is_listing {
                        true => RichText::new(format!("Still judging. So far, {sentence}")).weak(),
                        false => RichText::new(format!("{mark} {sentence}")).color(colour),
                    };
                    ui.add(Label::new(text).truncate());
                });
            });
        });
    }

    fn tabs_and_filters(&mut self, ui: &mut Ui) {
        for (shows_waivers, label, name) in
            [(false, "Findings".to_owned(), "Findings tab"), (true, self.waivers.title(), "Waivers tab")]
        {
            ui.selectable_value(&mut self.shows_waivers, shows_waivers, label).accessible_name(name);
        }
        if self.shows_waivers {
            return;
        }
        ui.separator();
        let ResultFilter { search, errors, warnings, waived, of_client, of_server } = &mut self.filter;
        let field = TextEdit::singleline(search).hint_text("🔍 Filter by rule, file or words").desired_width(240.0);
        ui.add(field.margin(egui::vec2(6.0, 4.0))).accessible_name("Filter the findings");
        ui.checkbox(errors, "Errors");
        ui.checkbox(warnings, "Warnings");
        ui.checkbox(waived, "Waived");
        ui.separator();
        ui.checkbox(of_client, "The game's faults");
        ui.checkbox(of_server, "The server's faults");
    }
}

fn introduction(ui: &mut Ui, out: &mut Vec<Msg>) {
    let about = "Open a folder of recordings or receipts, or drop it here. Its findings are grouped by rule, each with a count and a first example.";
    theme::introduction(ui, "Sort out a night's results", about);
    ui.vertical_centered(|ui| {
        ui.set_max_width(420.0);
        ui.add_space(8.0);
        Command::OpenFolder.button(ui, Command::OpenFolder.label(), out);
        out.extend(path_field(ui, "Path to open", "or type its path, then Enter").map(|path| Msg::Open(vec![path])));
    });
}
