//! The Explore view: set a search up, run it off the window's thread, and open what it finds.

mod heat_map;
mod results;
mod setup;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use egui::{CentralPanel, Frame, Panel, Ui};

use self::setup::{Rounds, Setup};
use super::jobs::JobResult;
use super::{App, Msg};
use crate::clients::Target;
use crate::files::FileError;
use crate::model::words::plain;
use crate::model::{Outcome, Rule, Square};
use crate::runner::explore::{Bound, SearchProgress, every_core};
use crate::workspace::{self, Case, Document, Exploration, ExploredClient, ScenarioSource};

#[derive(Clone, Debug)]
pub enum ExploreMsg {
    Start,
    Stop,
    Square(Square),
    /// The finding with this index.
    Finding(usize),
}

#[derive(Default)]
pub struct ExploreView {
    setup: Setup,
    /// The search under way, and its bound.
    running: Option<(Arc<SearchProgress>, usize)>,
    found: Option<Arc<Exploration>>,
    /// The outcome whose matrix is on show, or all of them together.
    outcome: Option<Outcome>,
}

impl ExploreView {
    pub fn stop(&self) {
        self.running.iter().for_each(|(progress, _)| progress.is_stopped.store(true, Relaxed));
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

impl App {
    pub(super) fn explorer_panels(&mut self, ui: &mut Ui, frame: Frame, out: &mut Vec<Msg>) {
        let (explorer, mut asks) = (&mut self.explorer, Vec::new());
        Panel::left("search").frame(frame).resizable(false).exact_size(250.0).show(ui, |ui| {
            let open = self.library.current().label();
            ui.add_enabled_ui(explorer.running.is_none(), |ui| {
                explorer.setup.ui(ui, &mut self.preferences.command, open)
            });
            setup::start_or_stop(ui, explorer.running.as_ref(), &mut asks);
        });
        match &explorer.found {
            Some(found) => results::ui(ui, frame, found, &mut explorer.outcome, &mut asks),
            None => _ = CentralPanel::no_frame().frame(frame).show(ui, results::introduction),
        }
        out.extend(asks.into_iter().map(Msg::Explore));
    }

    pub(super) fn ask_explorer(&mut self, ask: ExploreMsg) -> Result<(), FileError> {
        match (ask, self.explorer.found.clone()) {
            (ExploreMsg::Start, _) => self.start_search()?,
            (ExploreMsg::Stop, _) => self.explorer.stop(),
            (ExploreMsg::Square(square), Some(found)) => self.jobs.spawn(Some("Replaying"), move |post, progress| {
                let (outcome, period) = (square.outcome.name(found.game()), square.period.name());
                let case = found
                    .example(square, heat_map::title(square.fault, square.period, &outcome))
                    .filter(|_| !progress.is_cancelled());
                case.into_iter()
                    .for_each(|case| post.send(JobResult::Example(format!("{}-{period}", square.fault.label()), case)));
            }),
            (ExploreMsg::Finding(index), Some(found)) => {
                if let Some((rule, Some(case))) =
                    results::findings(&found).nth(index).map(|found| (found.finding.rule, &found.case))
                {
                    self.show_case(&rule.name().replace('/', "-"), case, Some(rule));
                }
            }
            (_, None) => {}
        }
        Ok(())
    }

    /// The command comes from its field alone, and never from a file.
    fn start_search(&mut self) -> Result<(), FileError> {
        let Setup { is_outside, bug, rounds, faults, random, has_modal } = self.explorer.setup;
        let modal = match self.last_deck.as_ref().and_then(|id| self.layouts.get(id)) {
            _ if !has_modal => None,
            Some(layout) => Some(Arc::new(layout.modal.clone())),
            None => Some(workspace::modal_of("texas-hedgeem".as_ref())?),
        };
        let subject = match self.preferences.command.trim() {
            "" if is_outside => {
                return Err(FileError::new("type the command that starts your client, or your page's address"));
            }
            command if is_outside => ExploredClient::Outside(Target::typed(command)),
            _ => ExploredClient::Reference(bug.into_iter().collect()),
        };
        let (document, name) = (self.library.document(), self.library.current().file_name.clone());
        let (game, text, progress) = (
            match rounds {
                Rounds::Open => document.game(),
                Rounds::Bonuses => self.game_to_simulate(),
                _ => &self.game,
            }
            .clone(),
            document.text().clone(),
            Arc::new(SearchProgress::default()),
        );
        (self.explorer.running, self.explorer.found) = (Some((progress.clone(), faults)), None);
        self.jobs.spawn(None, move |post, _| {
            let source = match rounds {
                Rounds::BuiltIn | Rounds::Bonuses => ScenarioSource::built_in(&game),
                Rounds::Patterns => ScenarioSource::all_patterns(&game),
                Rounds::Open => ScenarioSource::of_text(&game, &name, &text),
            };
            let bound = Bound { random, ..Bound::of(faults) };
            post.send(JobResult::Explored(Arc::new(workspace::explore(
                &game,
                vec![modal.iter().fold(source, ScenarioSource::with_modal)],
                subject,
                (&bound, every_core()),
                &progress,
            ))));
        });
        Ok(())
    }

    /// An outside client's run opens as its trace, since the window plays fixtures on the reference presenter.
    pub(super) fn show_case(&mut self, name: &str, case: &Case, rule: Option<Rule>) {
        let Some(found) = &self.explorer.found else { return };
        let (name, text) = match &case.trace {
            Some(trace) => (format!("{name}.jsonl"), trace),
            None => (format!("{name}.json"), &case.fixture),
        };
        match Document::new(found.game(), text.clone()) {
            Ok(document) => {
                let findings = &document.reading().verdict.findings;
                let pointed =
                    findings.iter().position(|found| rule.map_or(found.fails(), |rule| found.finding.rule == rule));
                self.show_new(&name, document);
                pointed.into_iter().for_each(|index| self.point_at(index));
                self.status = plain(&case.sentence());
            }
            Err(reason) => self.complain(FileError::from(reason).named(&name)),
        }
    }
}
