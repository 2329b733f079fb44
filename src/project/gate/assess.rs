//! Reads a project's evidence, and finds the proof of each scenario in it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::evidence::{Evidence, Origin, Role};
use super::rounds::{self, Scenario};
use super::verdict::{Gate, GateRow, Proof, Unreadable};
use crate::check::{Candidate, PassedOver, Progress, Unread, play_on, recording};
use crate::clients::{OutsideClient, Target};
use crate::files::{FileError, FileName, NamedError, built_in_fixtures, disk, files_in, project_folder};
use crate::model::{ClientFailure, Fixture, Mechanic, Party, RunEnding, Status, Time};
use crate::project::folder::Project;

/// Where the runs of an outside client are kept. It is hidden from `check`, since some of their receipts are wrong on purpose.
const PLAYED_FOLDER: &str = "recordings/.client";

#[derive(Debug, thiserror::Error)]
pub enum GateError {
    #[error(transparent)]
    File(#[from] NamedError),
    #[error(transparent)]
    Cancelled(#[from] FileError),
    /// Why it could not be started.
    #[error("{0}")]
    Client(String),
}

impl Gate {
    /// With a `client`, each fixture is played on it, and those runs stand in for any that were kept before.
    pub fn assess(project: Arc<Project>, client: Option<&Target>, progress: &Progress) -> Result<Self, GateError> {
        Ok(Self::gather(project, client, client.is_none(), progress)?.concluded())
    }

    /// With the names and the traces of runs that were made through an adapter, in place of any that were kept before.
    pub fn assess_with_runs(project: Arc<Project>, runs: Vec<(String, String)>) -> Result<Self, GateError> {
        let mut gate = Self::gather(project, None, false, &Progress::default())?;
        for (name, trace) in runs {
            gate.add_run(&name, trace)?;
        }
        Ok(gate.concluded())
    }

    fn add_run(&mut self, name: &str, trace: String) -> Result<(), GateError> {
        let name = format!("{PLAYED_FOLDER}/{name}.jsonl");
        let run = Evidence::read(&self.project, name.clone(), Origin::Text(trace.into()), false);
        self.evidence.push(run.map_err(|reason| FileError::from(reason).named(&name))?.0);
        Ok(())
    }

    /// A lone market holds for every run. With several, a fixture is played under none and under each.
    fn play_in_each_market(
        &mut self,
        name: &str,
        fixture: &Fixture,
        client: &mut Option<OutsideClient>,
    ) -> Result<(), GateError> {
        let usual = self.project.game.clone();
        let others = usual
            .project_markets
            .iter()
            .filter(|_| usual.market.is_none())
            .map(|market| usual.with_market(Some(market.clone())));
        for game in std::iter::once(usual.clone()).chain(others) {
            let Some(outside) = client.as_ref() else { break };
            let (run, outside) = play_on(&game, fixture, outside);
            if let RunEnding::Breach(ClientFailure::Unstartable(cause)) = run.ending {
                return Err(GateError::Client(cause));
            }
            let trace = recording(&game, &run, &outside, Some(Path::new(name)));
            // A client that has broken down would only do so again, perhaps after ten seconds each time.
            client.take_if(|_| matches!(run.ending, RunEnding::Breach(_)));
            let folder = game.market.as_ref().map(|market| format!("{}/", market.id)).unwrap_or_default();
            self.add_run(&format!("{folder}{}", name.strip_suffix(".json").unwrap_or(name)), trace)?;
        }
        Ok(())
    }

    fn concluded(mut self) -> Self {
        self.rows = Scenario::all(&self.project.game).into_iter().map(|scenario| self.row(scenario)).collect();
        self.conditions = self.conditions();
        self
    }

    fn gather(
        project: Arc<Project>,
        client: Option<&Target>,
        reads_kept_runs: bool,
        progress: &Progress,
    ) -> Result<Self, GateError> {
        let (evidence, unreadable, passed_over, rows, conditions) = Default::default();
        let mut gate = Self {
            project: project.clone(),
            evidence,
            unreadable,
            passed_over,
            rows,
            conditions,
            are_references_shown: OnceLock::new(),
        };
        let (files, mut client) = (files_of(&project, reads_kept_runs), client.map(OutsideClient::new));
        let count = files.len();
        for (index, (name, origin, mut candidate)) in files.into_iter().enumerate() {
            progress.reach(index, count)?;
            if project.unreadable.iter().any(|told| told.name == name) {
                continue;
            }
            let is_named = project.settings.backend.iter().any(|scope| scope.holds(Path::new(&name)));
            let is_nested = matches!(origin, Origin::File(_)) && project_folder(&candidate.path) != project.folder;
            candidate.is_evidence =
                project.settings.reserves_for_backend(Path::new(&name)) || name.starts_with("recordings/");
            let is_evidence = candidate.is_evidence || is_named || candidate.name != Ok(FileName::Json);
            let unreadable = |error: &FileError| Unreadable {
                name: name.clone(),
                origin: origin.clone(),
                error: error.named(&name),
                is_evidence,
            };
            let read = if is_nested {
                Err(Unread::PassedOver("it is in a project of its own".to_owned()))
            } else {
                candidate.read(|_| Evidence::read(&project, name.clone(), origin.clone(), is_named))
            };
            match read {
                Ok((evidence, played)) => {
                    gate.unreadable.extend(evidence.verdict.error.iter().map(unreadable));
                    gate.evidence.push(evidence);
                    if let Some(played) = played {
                        gate.play_in_each_market(&name, &played.fixture, &mut client)?;
                    }
                }
                Err(Unread::Unusable(error)) => gate.unreadable.push(unreadable(&error)),
                Err(Unread::PassedOver(_)) if project.has_read(&name) => {}
                Err(Unread::PassedOver(reason)) => {
                    gate.passed_over.push(PassedOver { path: name, ..candidate.passed_over(reason) })
                }
            }
        }
        Ok(gate)
    }

    pub fn is_closed(&self) -> bool {
        self.conditions.iter().all(|condition| condition.open.is_empty())
    }

    pub fn conditions_held(&self) -> usize {
        self.conditions.iter().filter(|condition| condition.open.is_empty()).count()
    }

    /// "The gate is open: 1 of 3 conditions hold".
    pub fn headline(&self) -> String {
        let (held, all) = (self.conditions_held(), self.conditions.len());
        format!("The gate is {}: {held} of {all} conditions hold", if self.is_closed() { "closed" } else { "open" })
    }

    fn row(&self, scenario: Scenario) -> GateRow {
        let files =
            |wanted: fn(&Evidence) -> bool| self.evidence.iter().enumerate().filter(move |(_, file)| wanted(file));
        let shown = |(index, file): (usize, &'_ Evidence)| -> Vec<(Status, usize, usize)> {
            let own =
                file.rounds.iter().enumerate().filter(|(_, round)| round.scenarios().any(|other| other == scenario));
            let status = |(number, round): (usize, &rounds::GateRound)| {
                if round.has_failed || (file.failure.is_some() && number + 1 == file.rounds.len()) {
                    return Some((Status::Failed, index, number));
                }
                let needs_balance =
                    file.is_recording() && !matches!(scenario, Scenario::Contradictory | Scenario::Missing);
                let is_complete =
                    file.lists_every_error() && (!needs_balance || file.shows_balance(&self.project.game));
                let is_proof = !matches!(file.role, Role::Unsigned(_)) && is_complete && round.settles(scenario);
                is_proof.then_some((Status::Passed, index, number))
            };
            own.filter_map(status).collect()
        };
        let served = |(index, file): (usize, &'_ Evidence)| -> Vec<(Status, usize, usize)> {
            let wrong = file.wrong_receipts();
            let own = file.receipts.iter().filter(|(_, others)| others.contains(&scenario));
            let own = own.filter(|(round, _)| file.lists_every_error() || wrong.contains(&Some(*round)));
            own.map(|&(round, _)| {
                (if wrong.contains(&Some(round)) { Status::Failed } else { Status::Passed }, index, round)
            })
            .collect()
        };
        // A fixture that shows a bug on purpose is not the scenario, and one that has no finding makes the best link.
        let fixtures = files(|file| file.role == Role::Fixture && file.verdict.passed()).flat_map(shown);
        let mut fixtures: Vec<_> = fixtures.filter(|(status, ..)| *status == Status::Passed).collect();
        fixtures.retain(|&(_, index, round)| !(scenario.is_result() && self.evidence[index].pays_wrongly_in(round)));
        fixtures.sort_by_key(|&(_, index, round)| (self.evidence[index].verdict.findings.len(), round));
        GateRow {
            scenario,
            fixture: Proof::of(fixtures.into_iter()),
            backend: scenario.is_result().then(|| Proof::of(files(|file| file.is_backend).flat_map(served))),
            front_end: Proof::of(files(|file| file.speaks_for(Party::Client)).flat_map(shown)),
            markets: self
                .project
                .game
                .project_markets
                .iter()
                .map(|market| {
                    let own = files(|file| file.speaks_for(Party::Client))
                        .filter(|(_, file)| file.market.as_ref() == Some(&market.id));
                    Proof::of(own.flat_map(shown))
                })
                .collect(),
        }
    }

    /// The lengths of the recorded rounds that were watched to their end, the shortest first.
    pub fn durations(&self) -> BTreeMap<Scenario, Vec<Time>> {
        let mut lengths: BTreeMap<Scenario, Vec<Time>> = BTreeMap::new();
        let rounds = self.evidence.iter().filter(|file| file.is_recording()).flat_map(|file| &file.rounds);
        for (scenario, length) in rounds.filter_map(rounds::GateRound::timed) {
            lengths.entry(scenario).or_default().push(length);
        }
        for lengths in lengths.values_mut() {
            lengths.sort_unstable();
        }
        lengths
    }

    /// How long the reference presenter takes over a row's fixture.
    pub fn reference_duration(&self, row: &GateRow) -> Option<Time> {
        row.fixture.by.and_then(|(file, round)| self.evidence[file].rounds[round].timed()).map(|(_, length)| length)
    }

    /// Saves the runs that have just been made. Unless the client failed, and so may have missed some, earlier ones go.
    pub fn keep_runs(&self) -> Result<(), FileError> {
        let old = self.project.inside(Path::new(PLAYED_FOLDER))?;
        let runs = self.evidence.iter().filter_map(|file| match &file.origin {
            Origin::Text(text) if file.is_recording() => Some((&file.name, text)),
            _ => None,
        });
        for (name, text) in runs.clone() {
            disk::create(&self.project.inside(Path::new(name))?, text.as_bytes())?;
        }
        let is_whole = self.evidence.iter().all(|file| file.failure.is_none());
        let replaced = if is_whole { files_in(&old) } else { Vec::new() };
        for (path, _) in replaced {
            let is_new = runs.clone().any(|(name, _)| *name == self.project.name_of(&path));
            let read = || Evidence::read(&self.project, String::new(), Origin::File(path.clone()), false);
            if !is_new && read().is_ok_and(|(file, _)| file.is_played()) {
                std::fs::remove_file(self.project.inside(&path)?)?;
            }
        }
        Ok(())
    }
}

/// Each with its name in the project.
fn files_of(project: &Project, reads_kept_runs: bool) -> Vec<(String, Origin, Candidate)> {
    let Some(folder) = &project.folder else {
        let built_in = built_in_fixtures(Mechanic::Rounds).into_iter();
        return built_in
            .map(|(path, text)| (project.name_of(path), Origin::Text(text.into()), Candidate::found(path.into())))
            .collect();
    };
    let (mut candidates, kept) = (Candidate::all_at(folder), folder.join(PLAYED_FOLDER));
    candidates.retain(|candidate| candidate.path != kept);
    if reads_kept_runs && kept.is_dir() {
        candidates.extend(Candidate::all_at(&kept));
    }
    candidates.into_iter().map(|file| (project.name_of(&file.path), Origin::File(file.path.clone()), file)).collect()
}
