//! The view's state, and where each of its panels goes.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Layout, Panel, Rect, Ui, UiBuilder};

use super::findings_panel::FindingsPanel;
use super::library_panel::LibraryPanel;
use super::timeline::Timeline;
use super::{
    compare_tab, deck_pages, events_tab, game_form, json_tab, long_log_tab, mapping_trial, playback, receipt_form,
    rounds_tab, screenshots, script_tab, title,
};
use crate::app::document_viewer::{ShownReceipt, Viewer};
use crate::app::library::Library;
use crate::app::long_log::LongLog;
use crate::app::message::Msg;
use crate::app::preferences::Tab;
use crate::app::project::ProjectView;
use crate::app::theme::{self, PADDING, VerdictMark};
use crate::check::Content;
use crate::decks::{DeckLayout, LocalisedDeck};
use crate::document::{Document, MappingTrial, SampleResponse};
use crate::model::{Name, Place, Reference};

const CONTROLS_HEIGHT: f32 = 30.0;
const STRIP_HEIGHT: f32 = 20.0;
/// The player's buttons fit under a stage of this width.
const NARROWEST_STAGE: f32 = 330.0;

pub struct ScenariosView {
    pub library_panel: LibraryPanel,
    pub viewer: Viewer,
    /// The one that was last chosen, which the document on show may not have.
    pub tab: Tab,
    /// The response that a mapping is tried on.
    pub sample: Option<SampleResponse>,
    pub long_log: Option<LongLog>,
    trial: Option<MappingTrial>,
    last_deck: Option<Name>,
    /// Each deck that has been looked at, as it was then.
    layouts: HashMap<Name, Arc<DeckLayout>>,
}

impl ScenariosView {
    pub fn new(document: &Document, tab: Tab) -> Self {
        let (library_panel, viewer) = (LibraryPanel::default(), Viewer::new(document));
        Self {
            library_panel,
            viewer,
            tab,
            sample: None,
            long_log: None,
            trial: None,
            last_deck: None,
            layouts: HashMap::new(),
        }
    }

    pub fn last_deck(&self) -> Option<&Arc<DeckLayout>> {
        self.layouts.get(self.last_deck.as_ref()?)
    }

    /// Plays a document from its start.
    pub fn watch(&mut self, document: &Document, mut viewer: Viewer) {
        (viewer.speed, viewer.is_by_hand) = (self.viewer.speed, self.viewer.is_by_hand);
        if document.is_mapped()
            && document.game().mapping().is_some()
            && let ShownReceipt::Receipt(place) = viewer.shown_receipt(document)
        {
            self.sample = document.judged().value(&place).map(|(json, _)| SampleResponse::of(document.path(), &json));
        }
        if let Some(LocalisedDeck { deck, layout, .. }) = document.judged().localised().map(Arc::as_ref) {
            // Another locale opens on the same page.
            if self.last_deck.as_ref() == Some(&deck.id) && self.viewer.trace.events.is_empty() {
                let first_page = (deck.tabs[0].id, 1);
                viewer.page =
                    self.viewer.page.map(|page| if layout.page_blocks(page).is_some() { page } else { first_page });
            }
            self.last_deck = Some(deck.id.clone());
            self.layouts.insert(deck.id.clone(), layout.clone());
        }
        // A deck that has been open lends a trace its pages.
        if let Some(layout) = viewer.trace.modal().and_then(|modal| self.layouts.get(modal.deck.as_ref()?)) {
            viewer.trace.layout = Some(layout.clone());
        }
        let left = std::mem::replace(&mut self.viewer, viewer);
        std::thread::spawn(move || drop(left));
    }

    pub fn point_at(&mut self, document: &Document, index: usize) {
        self.viewer.point_at(document, index);
        let is_about = |outer: &Place| {
            self.viewer.pointed(document).is_some_and(|found| found.places().any(|at| at.is_within(outer)))
        };
        // These tabs point at a finding in their own way.
        if matches!(self.shown_tab(document), Tab::Json | Tab::Rounds | Tab::Compare) {
            return;
        }
        if matches!(self.viewer.shown_receipt(document), ShownReceipt::Receipt(place) if is_about(&place)) {
            self.tab = Tab::Receipt;
        } else if is_about(&Place::new(0, "/script")) {
            self.tab = Tab::Script;
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        (frame, banner): (Frame, Frame),
        (library, project): (&Library, &mut ProjectView),
        out: &mut Vec<Msg>,
    ) {
        let widest = (ui.available_width() - 900.0).clamp(160.0, 420.0);
        let panel = Panel::left("library").frame(frame).default_size(280.0).size_range(160.0..=widest);
        panel.show(ui, |ui| self.library_panel.ui(ui, library, out));
        if library.current().theirs.is_some() {
            Panel::top("clash").frame(banner).show(ui, |ui| clash_banner(ui, out));
        }
        let verdict = self.trial.as_ref().map_or(&library.document().judged().verdict, |trial| &trial.verdict);
        Panel::top("title")
            .frame(frame)
            .show_separator_line(false)
            .show(ui, |ui| title::ui(ui, (library, &self.viewer), verdict, out));
        if library.document().judged().content == Content::GameFile {
            CentralPanel::no_frame()
                .frame(frame)
                .show(ui, |ui| game_form::ui(ui, library.document(), &self.viewer, out));
            return;
        }

        let (tallest, usual) = ((ui.available_height() - 270.0).max(160.0), (ui.available_height() * 0.36).max(270.0));
        let details = Panel::bottom("details").frame(frame.inner_margin(0)).resizable(true);
        let details = details.default_size(usual).size_range(160.0..=tallest);
        details.show(ui, |ui| {
            let file_name = &library.current().file_name;
            let findings = FindingsPanel { document: library.document(), viewer: &self.viewer, file_name };
            let width = (ui.available_width() * 0.4).min(ui.available_width() - 650.0).max(240.0);
            Panel::right("findings").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
                match self.sample.as_ref().zip(self.trial.as_ref()) {
                    Some((sample, trial)) => mapping_trial::findings(ui, (sample, trial), library.document(), out),
                    None => findings.ui(ui, out),
                }
            });
            CentralPanel::no_frame().frame(frame).show(ui, |ui| self.tabs(ui, library, project, out));
        });
        let centre = frame.inner_margin(egui::Margin { top: 0, ..PADDING.into() });
        CentralPanel::no_frame().frame(centre).show(ui, |ui| match (&library.document().judged().content, self.sample.as_ref().zip(self.trial.as_ref())) {
  (Content::Help(localised), _) => deck_pages::preview(ui, library, localised, &self.viewer, out),
  (_, Some((sample, trial))) => mapping_trial::side_by_side(ui, sample, trial),
  (Content::Mapping(_), None) => theme::introduction(ui, "Open a captured response", "Opened files are read through this mapping. Come back here to see a response beside the receipt that it becomes."),
  (Content::StakeTable, None) => theme::introduction(ui, "This file has no rounds of its own", "It is held against the config and the books of its Stake Engine folder. Choose a mode's books in the list to play their rounds."),
_ => self.stage_and_timeline(ui, library.document(), out) });
    }

    /// A mapping has the verdict of the response that it is tried on.
    pub fn mark_mapping(&mut self, library: &mut Library) {
        let document = library.document();
        let (Some(sample), Content::Mapping(read)) = (&self.sample, &document.judged().content) else {
            self.trial = None;
            return;
        };
        let trial = sample.through(document.game(), read);
        if document.problem().is_none() {
            library.set_outcome(VerdictMark::of(&trial.verdict));
        }
        self.trial = Some(trial);
    }

    pub fn shows_notes(&self, document: &Document) -> bool {
        self.shown_tab(document) == Tab::Notes
    }

    /// For a new round, whose landed grid is what there is to look at.
    pub fn begin_crafting(&mut self) {
        self.tab = Tab::Receipt;
        self.viewer.seek(self.viewer.trace.end());
        self.viewer.is_playing = false;
    }

    fn stage_and_timeline(&self, ui: &mut Ui, document: &Document, out: &mut Vec<Msg>) {
        let (viewer, room) = (&self.viewer, ui.available_rect_before_wrap());
        let shape = f32::from(document.game().reels) / f32::from(document.game().rows);
        // The modal's text needs the room more than the timeline does.
        let is_observed = document.judged().observed_terms().is_some();
        let (wanted, share) = if is_observed {
            (room.height() * 1.8, 0.5)
        } else if viewer.trace.modal().is_some() {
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
        if !document.judged().screenshots.is_empty() {
            let pictures;
            (timeline, pictures) = cut(timeline, screenshots::HEIGHT, 4.0);
            ui.scope_builder(within(pictures), |ui| screenshots::ui(ui, &document.judged().screenshots, viewer, out));
        }
        if is_observed {
            ui.scope_builder(within(left), |ui| screenshots::stage(ui, document, viewer));
        } else {
            ui.scope_builder(within(stage), |ui| playback::stage(ui, document, viewer, out));
            ui.scope_builder(within(presses), |ui| playback::presses(ui, document, out));
        }
        ui.scope_builder(within(timeline), |ui| Timeline { document, viewer }.ui(ui, out));
        ui.scope_builder(within(strip), |ui| playback::strip(ui, document, viewer));
        ui.scope_builder(within(controls), |ui| playback::controls(ui, document, viewer, out));
    }

    fn tabs_on_offer(document: &Document) -> &'static [Tab] {
        match document.judged().content {
            Content::Fixture(_) => &[Tab::Receipt, Tab::Json, Tab::Script, Tab::Bugs, Tab::Events],
            Content::Receipts => &[Tab::Receipt, Tab::Json, Tab::Rounds, Tab::Bugs, Tab::Events],
            Content::Trace if document.judged().verdict.coverage.is_unlogged() => &[Tab::Events, Tab::Json],
            Content::Trace => &[Tab::Receipt, Tab::Json, Tab::Rounds, Tab::Compare, Tab::Events],
            Content::Help(_) => &[Tab::Strings, Tab::Notes, Tab::Json],
            Content::Mapping(_) | Content::StakeTable | Content::GameFile => &[Tab::Json],
        }
    }

    fn shown_tab(&self, document: &Document) -> Tab {
        let tabs = Self::tabs_on_offer(document);
        if tabs.contains(&self.tab) { self.tab } else { tabs[0] }
    }

    fn tabs(&mut self, ui: &mut Ui, library: &Library, project: &mut ProjectView, out: &mut Vec<Msg>) {
        let (document, viewer) = (library.document(), &self.viewer);
        let (shown, tabs) = (self.shown_tab(document), Self::tabs_on_offer(document));
        let fixture = document.judged().played().map(|played| &played.fixture);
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
                    self.tab = tab;
                }
            }
            if shown == Tab::Receipt {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    receipt_form::toolbar(ui, document, viewer, out)
                });
            }
        });
        ui.separator();
        ui.push_id((shown as u8, library.index()), |ui| match shown {
            Tab::Receipt => receipt_form::ui(ui, document, viewer, out),
            Tab::Strings => deck_pages::strings(ui, document, viewer, out),
            Tab::Notes => match document.judged().localised().zip(viewer.page) {
                Some((localised, page)) => project.page_notes(ui, Reference::id_of_page(&localised.deck.id, page), out),
                None => _ = ui.weak("Click a page to read and write notes on it."),
            },
            Tab::Json => json_tab::ui(ui, document, viewer, out),
            Tab::Script => script_tab::script(ui, document, viewer, out),
            Tab::Bugs => script_tab::bugs(ui, document, out),
            Tab::Events => events_tab::ui(ui, document, viewer, out),
            Tab::Rounds => match self.long_log.as_mut().filter(|log| log.entry == Some(library.index())) {
                Some(log) => long_log_tab::ui(ui, log, out),
                None => rounds_tab::ui(ui, document, viewer, out),
            },
            Tab::Compare => compare_tab::ui(ui, document, viewer, out),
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
        for (label, tip, takes_theirs) in choices {
            if ui.button(label).on_hover_text(tip).clicked() {
                out.push(Msg::Resolve { takes_theirs });
            }
        }
    });
}
