//! Where everything goes in the window.

use egui::{Align, Button, CentralPanel, Frame, Label, Layout, MenuBar, Panel, RichText, Theme, Ui, UiBuilder};

use super::commands::Command;
use super::findings::Findings;
use super::theme::{self, Outcome, PADDING};
use super::timeline::Timeline;
use super::{App, Msg, Tab, events, receipt, scenario, transport};
use crate::model::{Severity, words};
use crate::workspace::Content;

const CONTROLS_HEIGHT: f32 = 30.0;
/// The player's buttons fit under a stage of this width.
const NARROWEST_STAGE: f32 = 330.0;
const MOST_ERRORS: usize = 3;

impl App {
    pub(super) fn shell(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let frame = Frame::new().fill(theme::palette(ui).panel).inner_margin(PADDING);
        let bar = frame.inner_margin(egui::Margin::symmetric(PADDING, 3));
        Panel::top("menu").frame(bar).show(ui, |ui| self.menu(ui, out));
        if !self.errors.is_empty() {
            Panel::top("errors").frame(frame.fill(theme::palette(ui).sunken)).show(ui, |ui| self.error_banner(ui));
        }
        Panel::left("library")
            .frame(frame)
            .default_size(232.0)
            .size_range(160.0..=420.0)
            .show(ui, |ui| self.library.ui(ui, out));
        Panel::top("title").frame(frame).show_separator_line(false).show(ui, |ui| self.title(ui, out));

        let tallest = (ui.available_height() - 280.0).max(160.0);
        let details = Panel::bottom("details")
            .frame(frame.inner_margin(0))
            .resizable(true)
            .default_size(262.0)
            .size_range(160.0..=tallest);
        details.show(ui, |ui| {
            let (document, viewer) = (self.library.document(), &self.viewer);
            let findings = Findings { document, viewer, file_name: &self.library.current().file_name };
            let width = (ui.available_width() * 0.42).min(ui.available_width() - 566.0).max(240.0);
            Panel::right("findings")
                .frame(frame)
                .resizable(false)
                .exact_size(width)
                .show(ui, |ui| findings.ui(ui, out));
            CentralPanel::no_frame().frame(frame).show(ui, |ui| self.tabs(ui, out));
        });
        let centre = frame.inner_margin(egui::Margin { top: 0, ..PADDING.into() });
        CentralPanel::no_frame().frame(centre).show(ui, |ui| self.stage_and_timeline(ui, out));

        if let Some(dialog) = &mut self.dialog {
            dialog.ui(&self.ctx, self.library.document().game(), &self.library.unsaved(), out);
        }
    }

    fn menu(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        use Command::*;
        let document = self.library.document();
        let is_enabled = |command| match command {
            Undo => document.can_undo(),
            Redo => document.can_redo(),
            NextFinding => !document.reading().verdict.findings.is_empty(),
            _ => true,
        };
        let menus: [(&str, &[Command]); 3] = [
            ("File", &[Open, OpenFolder, Save, SaveAs, Quit]),
            ("Edit", &[Undo, Redo]),
            ("Run", &[PlayPause, Restart, PreviousEvent, NextEvent, NextFinding, Fit]),
        ];
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            for (name, commands) in menus {
                ui.menu_button(name, |ui| {
                    commands.iter().for_each(|&command| command.menu_item(ui, is_enabled(command), out))
                });
            }
            ui.menu_button("View", |ui| {
                for (label, theme) in [("Dark", Theme::Dark), ("Light", Theme::Light)] {
                    if ui.radio(self.ctx.theme() == theme, label).clicked() {
                        self.ctx.set_theme(theme);
                    }
                }
            });
            ui.menu_button("Help", |ui| Rules.menu_item(ui, true, out));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.weak(format!("Game: {}", words::printable(&words::brief(&document.game().id))));
                let status = if self.loader.is_busy() { "Working…" } else { &self.status };
                ui.add(Label::new(RichText::new(status).color(theme::palette(ui).accent)).truncate());
            });
        });
    }

    fn error_banner(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let is_dismissed = ui.button("Dismiss").clicked();
            ui.vertical(|ui| {
                for error in self.errors.iter().take(MOST_ERRORS) {
                    ui.colored_label(theme::palette(ui).bad, format!("✖ {error}"));
                }
                if self.errors.len() > MOST_ERRORS {
                    ui.weak(format!("and {} more", self.errors.len() - MOST_ERRORS));
                }
            });
            if is_dismissed {
                self.errors.drain(..self.errors.len().min(MOST_ERRORS));
            }
        });
    }

    fn title(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (entry, document) = (self.library.current(), self.library.document());
        let (reading, outcome) = (document.reading(), Outcome::of(&document.reading().verdict));
        let (mark, colour) = theme::palette(ui).outcome(outcome);
        let errors = reading.verdict.count(Severity::Error);
        let tally = if errors > 0 { format!(": {}", words::counted(errors, "error")) } else { String::new() };
        ui.horizontal(|ui| {
            ui.set_height(26.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Frame::new()
                    .fill(colour.gamma_multiply(0.14))
                    .corner_radius(12)
                    .inner_margin(egui::vec2(10.0, 3.0))
                    .show(ui, |ui| {
                        ui.colored_label(colour, format!("{mark} {}{tally}", outcome.words()));
                    });
                if document.is_dirty() {
                    out.extend(ui.add(Button::new("Save edits")).clicked().then_some(Msg::Command(Command::Save)));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let title = ui.add(Label::new(RichText::new(words::printable(entry.label())).heading()).truncate());
                    document
                        .path()
                        .into_iter()
                        .for_each(|path| _ = title.clone().on_hover_text(path.to_string_lossy()));
                });
            });
        });
        let about = match &reading.content {
            Content::Fixture(played) => played
                .fixture
                .about
                .clone()
                .unwrap_or_else(|| "A fixture, played by the reference presenter.".to_owned()),
            Content::Receipts => {
                format!("{}, played by the reference presenter.", words::counted(reading.chunks.len(), "receipt"))
            }
            Content::Trace => format!(
                "A recording of {}. The stage shows what that front end showed.",
                words::counted(reading.verdict.rounds, "round")
            ),
        };
        ui.add(Label::new(RichText::new(super::findings::plain(&about)).weak()).truncate());
    }

    fn stage_and_timeline(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (document, viewer, room) = (self.library.document(), &self.viewer, ui.available_rect_before_wrap());
        let shape = f32::from(document.game().reels) / f32::from(document.game().rows);
        let width = ((room.height() - 140.0) * shape + 40.0).min(room.width() * 0.45).max(NARROWEST_STAGE);
        let (left, right) = room.split_left_right_at_x(room.left() + width);
        let split = |column: egui::Rect| {
            let (main, controls) = column.split_top_bottom_at_y(column.bottom() - CONTROLS_HEIGHT);
            [main, controls.with_min_y(controls.top() + 7.0)].map(|rect| UiBuilder::new().max_rect(rect))
        };
        let ([stage, presses], [timeline, controls]) =
            (split(left), split(right.with_min_x(right.left() + f32::from(PADDING))));
        ui.scope_builder(stage, |ui| transport::stage(ui, document, viewer, out));
        ui.scope_builder(presses, |ui| transport::presses(ui, document, out));
        ui.scope_builder(timeline, |ui| Timeline { document, viewer }.ui(ui, out));
        ui.scope_builder(controls, |ui| transport::controls(ui, document, viewer, out));
    }

    fn tabs(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (document, viewer) = (self.library.document(), &self.viewer);
        let fixture = document.reading().played().map(|played| &played.fixture);
        let (steps, bugs) = fixture.map_or((0, 0), |fixture| (fixture.script.len(), fixture.bugs.len()));
        ui.horizontal(|ui| {
            ui.set_min_height(22.0);
            for (tab, name, count) in [
                (Tab::Receipt, "Receipt", 0),
                (Tab::Script, "Script", steps),
                (Tab::Bugs, "Bugs", bugs),
                (Tab::Events, "Events", 0),
            ] {
                let label = if count > 0 { format!("{name} ({count})") } else { name.to_owned() };
                ui.selectable_value(&mut self.tab, tab, label).accessible_name(format!("{name} tab"));
            }
            if self.tab == Tab::Receipt {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| receipt::toolbar(ui, document, viewer, out));
            }
        });
        ui.separator();
        ui.push_id(self.tab as u8, |ui| match self.tab {
            Tab::Receipt => receipt::ui(ui, document, viewer, out),
            Tab::Script => scenario::script(ui, document, viewer, out),
            Tab::Bugs => scenario::bugs(ui, document, out),
            Tab::Events => events::ui(ui, document, viewer, out),
        });
    }
}
