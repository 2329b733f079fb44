//! The Explore view: set a search up, run it off the window's thread, and open what it finds.

mod heat_map;
mod results;
mod setup;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use egui::{CentralPanel, Frame, Panel, Ui};

use self::setup::{Rounds, Setup};
use super::error::ActionError;
use super::job_result::JobResult;
use super::jobs::Jobs;
use super::library::Library;
use super::message::Msg;
use crate::check::Case;
use crate::clients::Target;
use crate::decks::{DeckLayout, modal_of};
use crate::explore::{Bound, Exploration, ExploredClient, ScenarioSource, SearchProgress, explore};
use crate::files::parallel_decode::every_core;
use crate::files::{game_with_controls, game_with_step};
use crate::model::{Game, InfoModal, Outcome, Rule, Square, StepKind, words};

#[derive(Default)]
pub struct ExploreView {
    setup: Setup,
    /// It comes from its field alone, and never from a file.
    pub command: String,
    /// The search under way, and its bound.
    running: Option<(Arc<SearchProgress>, usize)>,
    found: Option<Arc<Exploration>>,
    /// The outcome whose matrix is on show, or all of them together.
    outcome: Option<Outcome>,
}

/// What a search can be set to use from the rest of the window.
pub struct SearchChoices<'a> {
    pub library: &'a Library,
    pub game: &'a Arc<Game>,
    pub game_with_bonus: Arc<Game>,
    pub last_deck: Option<&'a Arc<DeckLayout>>,
}

pub struct PlannedSearch {
    game: Arc<Game>,
    client: ExploredClient,
    modal: Option<Arc<InfoModal>>,
    /// Of the open document.
    name: String,
    text: Arc<str>,
}

impl ExploreView {
    pub fn new(command: String) -> Self {
        Self { command, ..Self::default() }
    }

    /// The one that the next search would play.
    fn game(&self, choices: &SearchChoices) -> Arc<Game> {
        match self.setup.rounds {
            Rounds::Open => choices.library.document().game().clone(),
            Rounds::Bonuses => choices.game_with_bonus.clone(),
            Rounds::FreeSpins => game_with_step(choices.game, StepKind::FreeSpin),
            Rounds::Tumbles => game_with_step(choices.game, StepKind::Tumble),
            Rounds::Controls => game_with_controls(choices.game),
            Rounds::BuiltIn | Rounds::Patterns => choices.game.clone(),
        }
    }

    /// That of the results or, while there are none, of the next search.
    pub fn game_on_show(&self, choices: &SearchChoices) -> Arc<Game> {
        self.found.as_ref().map_or_else(|| self.game(choices), |found| found.game().clone())
    }

    pub fn note_on_game(&self, choices: &SearchChoices) -> String {
        let (played, chosen) = (self.game(choices), choices.game);
        let [id, chosen_id] = [&played.id, &chosen.id].map(|id| words::printable(&words::brief(id)));
        match self.setup.rounds {
            _ if played.hash == chosen.hash => format!("It plays {id}."),
            Rounds::Open => format!("It plays {id}, which is that file's game."),
            _ => format!("{chosen_id} has no such rounds, so it plays {id}."),
        }
    }

    pub fn forget_results(&mut self) {
        self.found = None;
    }

    /// `open` names the document that is open in the Scenarios view.
    pub fn ui(&mut self, ui: &mut Ui, frame: Frame, (open, note_on_game): (&str, &str), out: &mut Vec<Msg>) {
        let mut asks = Vec::new();
        Panel::left("search").frame(frame).resizable(false).exact_size(250.0).show(ui, |ui| {
            Panel::bottom("start exploring").frame(Frame::NONE.inner_margin(4)).show(ui, |ui| {
                ui.label(note_on_game);
                setup::start_or_stop(ui, self.running.as_ref(), &mut asks);
            });
            egui::ScrollArea::vertical().show(ui, |ui| {
                ui.add_enabled_ui(self.running.is_none(), |ui| self.setup.ui(ui, &mut self.command, open))
            });
        });
        match &self.found {
            Some(found) => results::ui(ui, frame, found, &mut self.outcome, &mut asks),
            None => _ = CentralPanel::no_frame().frame(frame).show(ui, results::introduction),
        }
        out.extend(asks.into_iter().map(Msg::Explore));
    }

    pub fn plan(&self, choices: &SearchChoices) -> Result<PlannedSearch, ActionError> {
        let Setup { is_outside, bug, has_modal, .. } = self.setup;
        let modal = match choices.last_deck {
            _ if !has_modal => None,
            Some(layout) => Some(Arc::new(layout.modal.clone())),
            None => Some(modal_of("texas-hedgeem".as_ref())?),
        };
        let client = match self.command.trim() {
            "" if is_outside => return Err(ActionError::NoCommand),
            command if is_outside => ExploredClient::Outside(Target::typed(command)),
            _ => ExploredClient::Reference(bug.into_iter().collect()),
        };
        let (name, text) = (choices.library.current().file_name.clone(), choices.library.document().text().clone());
        Ok(PlannedSearch { game: self.game(choices), client, modal, name, text })
    }

    pub fn start(&mut self, PlannedSearch { game, client, modal, name, text }: PlannedSearch, jobs: &mut Jobs) {
        let Setup { rounds, faults, random, .. } = self.setup;
        let progress = Arc::new(SearchProgress::default());
        (self.running, self.found) = (Some((progress.clone(), faults)), None);
        jobs.spawn(None, move |post, _| {
            let source = match rounds {
                Rounds::BuiltIn | Rounds::Bonuses | Rounds::FreeSpins | Rounds::Tumbles | Rounds::Controls => {
                    ScenarioSource::built_in(&game)
                }
                Rounds::Patterns => ScenarioSource::all_patterns(&game),
                Rounds::Open => ScenarioSource::of_text(&game, &name, &text),
            };
            let (sources, bound) =
                (vec![modal.iter().fold(source, ScenarioSource::with_modal)], Bound { random, ..Bound::of(faults) });
            let found = explore(&game, sources, client, (&bound, every_core()), &progress);
            post.send(JobResult::SearchOutcome(Arc::new(found)));
        });
    }

    /// Plays the shortest run of a square again, on another thread.
    pub fn replay(&self, square: Square, jobs: &mut Jobs) {
        let Some(found) = self.found.clone() else { return };
        jobs.spawn(Some("Replaying"), move |post, progress| {
            let title = heat_map::title(square.fault, square.period, &square.outcome.name(found.game()));
            if let Some(case) = found.example(square, title)
                && !progress.is_cancelled()
            {
                let name = format!("{}-{}", square.fault.label(), square.period.name());
                post.send(JobResult::Example(name, found.game().clone(), case));
            }
        });
    }

    /// The rule of the finding with this index, and the game and the smallest run that break it.
    pub fn case(&self, index: usize) -> Option<(Rule, Arc<Game>, Case)> {
        let found = self.found.as_ref()?;
        let finding = results::findings(found).nth(index)?;
        Some((finding.finding.rule, found.game().clone(), *finding.case.clone()?))
    }

    pub fn stop(&self) {
        if let Some((progress, _)) = &self.running {
            progress.is_stopped.store(true, Relaxed);
        }
    }

    /// For a picture that is the same in every run.
    #[cfg(test)]
    pub fn forget_duration(&mut self) {
        Arc::get_mut(self.found.as_mut().unwrap()).unwrap().searched.time = Default::default();
    }

    pub fn finish(&mut self, found: Arc<Exploration>) {
        (self.running, self.found, self.outcome) = (None, Some(found), None);
    }
}
