//! Where everything goes in the window.

use std::sync::Arc;

use egui::{Align, Button, CentralPanel, Frame, Label, Layout, Panel, Rect, RichText, ScrollArea, Ui, UiBuilder, Vec2};

use super::commands::Command;
use super::findings::FindingsPanel;
use super::library::EntrySummary;
use super::theme::{self, PADDING};
use super::timeline::Timeline;
use super::{
    App, Msg, Tab, View, compare, events, form, live, mapping, rounds, scenario, screenshots, source, transport,
};
use crate::model::Severity;
use crate::model::words::{self, plain};
use crate::workspace::{Content, MappingTrial, SampleResponse};

const CONTROLS_HEIGHT: f32 = 30.0;
const STRIP_HEIGHT: f32 = 20.0;
/// The player's buttons fit under a stage of this width.
const NARROWEST_STAGE: f32 = 330.0;
/// With less room than this, as at a high zoom, the whole window scrolls.
const SMALLEST: Vec2 = Vec2::new(1090.0, 660.0);
const MOST_ERRORS: usize = 3;

impl App {
    pub(super) fn shell(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let frame = Frame::new().fill(theme::palette(ui).panel).inner_margin(PADDING);
        Panel::top("menu")
            .frame(frame.inner_margin(egui::Margin::symmetric(PADDING, 3)))
            .show(ui, |ui| self.menu_bar(ui, out));
        let room = ui.available_size();
        if room.x < SMALLEST.x || room.y < SMALLEST.y {
            CentralPanel::no_frame().frame(frame.inner_margin(0)).show(ui, |ui| {
                ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                    let rect = Rect::from_min_size(ui.cursor().min, (room - Vec2::splat(14.0)).max(SMALLEST));
                    ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| self.panels(ui, frame, out));
                    ui.expand_to_include_rect(rect);
                });
            });
        } else {
            self.panels(ui, frame, out);
        }
        if let Some(dialog) = &mut self.dialog {
            dialog.ui(&self.ctx, &self.game, &self.library, out);
        }
    }

    fn panels(&mut self, ui: &mut Ui, frame: Frame, out: &mut Vec<Msg>) {
        let banner = frame.fill(theme::palette(ui).sunken).inner_margin(egui::Margin::symmetric(PADDING, 4));
        if !self.errors.is_empty() {
            Panel::top("errors").frame(banner).show(ui, |ui| self.error_banner(ui, out));
        }
        if let Some(serving) = self.serving.as_ref().filter(|_| self.view == View::Scenarios) {
            Panel::top("live").frame(banner).show(ui, |ui| live::bar(ui, &serving.live, self.library.document(), out));
        }
        match self.view {
            View::Scenarios => self.scenario_panels(ui, frame, banner, out),
            View::Explore => self.explorer_panels(ui, frame, out),
            View::Maths => self.maths_panels(ui, frame, out),
            View::References | View::Gate => self.studio_panels(ui, frame, out),
        }
    }

    fn scenario_panels(&mut self, ui: &mut Ui, frame: Frame, banner: Frame, out: &mut Vec<Msg>) {
        let widest = (ui.available_width() - 860.0).clamp(160.0, 420.0);
        Panel::left("library")
            .frame(frame)
            .default_size(232.0)
            .size_range(160.0..=widest)
            .show(ui, |ui| self.library_panel.ui(ui, &self.library, out));
        if self.library.current().theirs.is_some() {
            Panel::top("clash").frame(banner).show(ui, |ui| clash_banner(ui, out));
        }
        Panel::top("title").frame(frame).show_separator_line(false).show(ui, |ui| self.title(ui, out));

        let (tallest, usual) = ((ui.available_height() - 270.0).max(160.0), (ui.available_height() * 0.36).max(256.0));
        let details = Panel::bottom("details")
            .frame(frame.inner_margin(0))
            .resizable(true)
            .default_size(usual)
            .size_range(160.0..=tallest);
        let tried = self.tried(ui);
        details.show(ui, |ui| {
            let findings = FindingsPanel {
                document: self.library.document(),
                viewer: &self.viewer,
                file_name: &self.library.current().file_name,
            };
            let width = (ui.available_width() * 0.4).min(ui.available_width() - 588.0).max(240.0);
            Panel::right("findings").frame(frame).resizable(false).exact_size(width).show(ui, |ui| match &tried {
                Some((sample, trial)) => mapping::findings(ui, sample, trial, out),
                None => findings.ui(ui, out),
            });
            CentralPanel::no_frame().frame(frame).show(ui, |ui| self.tabs(ui, out));
        });
        let centre = frame.inner_margin(egui::Margin { top: 0, ..PADDING.into() });
        CentralPanel::no_frame().frame(centre).show(ui, |ui| match (&self.library.document().reading().content, &tried) {
  (Content::Help(localised), _) => super::deck::preview(ui, &self.library, localised, &self.viewer, out),
  (_, Some((sample, trial))) => mapping::side_by_side(ui, sample, trial),
  (Content::Mapping(_), None) => theme::introduction(ui, "Open a captured response", "Opened files are read through this mapping. Come back here to see a response beside the receipt that it becomes."),
  _ => self.stage_and_timeline(ui, out) });
    }

    fn tried(&self, ui: &Ui) -> Option<(SampleResponse, Arc<MappingTrial>)> {
        let (document, sample) = (self.library.document(), self.sample.as_ref()?);
        let Content::Mapping(read) = &document.reading().content else { return None };
        Some((sample.clone(), mapping::trial(ui, document, read, sample)))
    }

    fn error_banner(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let is_dismissed = ui.button("Dismiss").clicked();
            out.extend(
                (self.unmapped.is_some() && ui.button("Start a mapping").clicked())
                    .then_some(Msg::Mapping(mapping::MappingMsg::Start)),
            );
            ui.vertical(|ui| {
                ui.add_space(2.0);
                for error in self.errors.iter().take(MOST_ERRORS) {
                    ui.colored_label(theme::palette(ui).bad, format!("✖ {error}"));
                }
                if self.errors.len() > MOST_ERRORS {
                    ui.weak(format!("and {} more", self.errors.len() - MOST_ERRORS));
                }
            });
            if is_dismissed {
                self.unmapped = None;
                self.errors.drain(..self.errors.len().min(MOST_ERRORS));
            }
        });
    }

    fn title(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (entry, document, colours) = (self.library.current(), self.library.document(), theme::palette(ui));
        let reading = document.reading();
        // A mapping has the verdict of the response that it is tried on.
        let tried = self.tried(ui).filter(|_| document.problem().is_none());
        let verdict = tried.as_ref().map_or(&reading.verdict, |(_, trial)| &trial.verdict);
        let outcome = if tried.is_some() { EntrySummary::of(verdict).outcome } else { entry.summary.outcome };
        let (mark, colour) = colours.outcome(outcome);
        let errors = if outcome == theme::VerdictMark::Failed { verdict.count(Severity::Error) } else { 0 };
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
                    let label = if reading.content == Content::Trace && document.base().is_none() {
                        "Save the recording"
                    } else {
                        "Save edits"
                    };
                    out.extend(ui.add(Button::new(label)).clicked().then_some(Msg::Command(Command::Save)));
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
            Content::Help(localised) => super::deck::about(document, localised),
            Content::Mapping(_) => {
                "A mapping from your own format to a receipt. Edit it below, and the receipt follows.".to_owned()
            }
            Content::Receipts if !reading.verdict.unjudged.is_empty() => format!(
                "{} judged. {}.",
                words::counted(reading.verdict.rounds, "round"),
                reading.verdict.unjudged_words().unwrap_or_default()
            ),
            Content::Receipts => {
                format!("{}, played by the reference presenter.", words::counted(reading.chunks.len(), "receipt"))
            }
            Content::Trace => format!(
                "A recording of {}. The stage shows what that front end showed.",
                words::counted(reading.verdict.rounds, "round")
            ),
        };
        let line = match document.problem() {
            Some(problem) => RichText::new(plain(&format!(
                "{}. Showing the last text that could be read.",
                problem.named(&entry.file_name)
            )))
            .color(colours.bad),
            None => RichText::new(plain(&about)).weak(),
        };
        ui.add(Label::new(line).truncate());
    }

    fn stage_and_timeline(&self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (document, viewer, room) = (self.library.document(), &self.viewer, ui.available_rect_before_wrap());
        let shape = f32::from(document.game().reels) / f32::from(document.game().rows);
        // The modal's text needs the room more than the timeline does.
        let (wanted, share) = if viewer.trace.modal().is_some() {
            (room.height() * 1.6, 0.56)
        } else {
            ((room.height() - 140.0) * shape + 60.0, 0.42)
        };
        let width = wanted.min(room.width() * share).max(NARROWEST_STAGE);
        let (left, right) = room.split_left_right_at_x(room.left() + width);
        let cut = |rect: Rect, height: f32, gap: f32| {
            let (main, foot) = rect.split_top_bottom_at_y(rect.bottom() - height);
            (main, foot.with_min_y(foot.top() + gap))
        };
        let (stage, presses) = cut(left, CONTROLS_HEIGHT, 7.0);
        let (above, controls) = cut(right.with_min_x(right.left() + f32::from(PADDING)), CONTROLS_HEIGHT, 7.0);
        let (mut timeline, strip) = cut(above, STRIP_HEIGHT, 4.0);
        let within = |rect| UiBuilder::new().max_rect(rect);
        if !document.reading().screenshots.is_empty() {
            let pictures;
            (timeline, pictures) = cut(timeline, screenshots::HEIGHT, 4.0);
            ui.scope_builder(within(pictures), |ui| screenshots::ui(ui, &document.reading().screenshots, viewer, out));
        }
        ui.scope_builder(within(stage), |ui| transport::stage(ui, document, viewer, out));
        ui.scope_builder(within(presses), |ui| transport::presses(ui, document, out));
        ui.scope_builder(within(timeline), |ui| Timeline { document, viewer }.ui(ui, out));
        ui.scope_builder(within(strip), |ui| transport::strip(ui, document, viewer));
        ui.scope_builder(within(controls), |ui| transport::controls(ui, document, viewer, out));
    }

    fn tabs_on_offer(&self) -> &'static [Tab] {
        match self.library.document().reading().content {
            Content::Fixture(_) => &[Tab::Receipt, Tab::Json, Tab::Script, Tab::Bugs, Tab::Events],
            Content::Receipts => &[Tab::Receipt, Tab::Json, Tab::Rounds, Tab::Bugs, Tab::Events],
            Content::Trace => &[Tab::Receipt, Tab::Json, Tab::Rounds, Tab::Compare, Tab::Events],
            Content::Help(_) => &[Tab::Strings, Tab::Json],
            Content::Mapping(_) => &[Tab::Json],
        }
    }

    pub(super) fn tab(&self) -> Tab {
        Some(self.preferences.tab).filter(|tab| self.tabs_on_offer().contains(tab)).unwrap_or(self.tabs_on_offer()[0])
    }

    fn tabs(&mut self, ui: &mut Ui, out: &mut Vec<Msg>) {
        let (document, viewer, shown, tabs) = (self.library.document(), &self.viewer, self.tab(), self.tabs_on_offer());
        let fixture = document.reading().played().map(|played| &played.fixture);
        ui.horizontal(|ui| {
            ui.set_min_height(22.0);
            ui.spacing_mut().item_spacing.x = 3.0;
            for &tab in tabs {
                let count = fixture.map_or(0, |fixture| match tab {
                    Tab::Script => fixture.script.len(),
                    Tab::Bugs => fixture.bugs.len(),
                    _ => 0,
                });
                let name: &str = tab.into();
                let label = if count > 0 { format!("{name} {count}") } else { name.to_owned() };
                if ui.selectable_label(tab == shown, label).accessible_name(format!("{name} tab")).clicked() {
                    self.preferences.tab = tab;
                }
            }
            if shown == Tab::Receipt {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| form::toolbar(ui, document, viewer, out));
            }
        });
        ui.separator();
        ui.push_id((shown as u8, self.library.index()), |ui| match shown {
            Tab::Receipt => form::ui(ui, document, viewer, out),
            Tab::Strings => super::deck::strings(ui, document, viewer, out),
            Tab::Json => source::ui(ui, document, viewer, out),
            Tab::Script => scenario::script(ui, document, viewer, out),
            Tab::Bugs => scenario::bugs(ui, document, out),
            Tab::Events => events::ui(ui, document, viewer, out),
            Tab::Rounds => rounds::ui(ui, document, viewer, out),
            Tab::Compare => compare::ui(ui, document, viewer, out),
        });
    }
}

fn clash_banner(ui: &mut Ui, out: &mut Vec<Msg>) {
    ui.horizontal(|ui| {
        ui.colored_label(theme::palette(ui).warn, "⚠ This file changed on disk while you had unsaved edits.");
        let choices = [
            ("Load theirs", "Undo brings your edits back", true),
            ("Keep mine", "The next save replaces theirs", false),
        ];
        let chosen = choices.into_iter().filter(|(label, tip, _)| ui.button(*label).on_hover_text(*tip).clicked());
        out.extend(chosen.map(|(.., takes_theirs)| Msg::Resolve { takes_theirs }));
    });
}
