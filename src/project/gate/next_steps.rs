//! What keeps the gate open, as jobs for people.

use super::verdict::{Gate, GateLink, GateRow, Proof};
use crate::model::{Status, words};
use crate::project::placeholder::Placeholder;
use crate::project::reference_status::ReviewState;

const BACKEND: &str = "Server developers";
const FRONT_END: &str = "Client developers";
const TESTERS: &str = "Testers";
const PRODUCER: &str = "The producer";
const ARTIST: &str = "Artists (no owner is named yet)";
const MOST_NAMED: usize = 4;

pub struct NextStep {
    pub who: String,
    pub what: String,
    pub link: Option<GateLink>,
}

impl Gate {
    /// Each open condition gives at least one. Those of one person stand together.
    pub fn next_steps(&self) -> Vec<NextStep> {
        let mut steps = Vec::new();
        for condition in self.conditions.iter().filter(|condition| !condition.open.is_empty()) {
            let (mut own, who) = match condition.name {
                "wire" => (self.of_backend(), BACKEND),
                "references" => (self.of_references(), PRODUCER),
                "frontEnd" => (self.of_client(), FRONT_END),
                _ => (self.of_markets(), FRONT_END),
            };
            if own.is_empty() {
                let what = format!("Look into this: {}", condition.open[0].text);
                own.push(NextStep { who: who.to_owned(), what, link: condition.open[0].link.clone() });
            }
            steps.extend(own);
        }
        steps.sort_by_key(|step| (step.who != PRODUCER, step.who.clone()));
        steps
    }

    /// One job for all the scenarios that stand so.
    fn job(
        &self,
        who: &str,
        task: &str,
        status: Status,
        proof: impl Fn(&GateRow) -> Option<Proof>,
    ) -> Option<NextStep> {
        let rows: Vec<&GateRow> =
            self.rows.iter().filter(|row| proof(row).is_some_and(|own| own.status == status)).collect();
        let first = rows.first()?;
        let named = if rows.len() > MOST_NAMED + 1 { MOST_NAMED } else { rows.len() };
        let mut names: Vec<String> =
            rows.iter().take(named).map(|row| format!("\"{}\"", row.scenario.words(&self.project.game))).collect();
        if rows.len() > named {
            names.push(format!("{} more", rows.len() - MOST_NAMED));
        }
        let link = proof(first).and_then(|own| self.link(own)).or_else(|| self.link(first.fixture));
        Some(NextStep { who: who.to_owned(), what: format!("{task} {}.", words::list(names)), link })
    }

    fn of_backend(&self) -> Vec<NextStep> {
        let jobs = [
            self.job(BACKEND, "Correct what the server sends for", Status::Failed, |row| row.backend),
            self.job(BACKEND, "Put a real result from the server in the project for", Status::Never, |row| row.backend),
            self.job(TESTERS, "Make an example round (a fixture) for", Status::Never, |row| Some(row.fixture)),
        ];
        jobs.into_iter().flatten().collect()
    }

    fn of_front_end(&self, market: &str, proof: impl Fn(&GateRow) -> Option<Proof>) -> Vec<NextStep> {
        let jobs = [
            self.job(FRONT_END, &format!("Correct how the game{market} shows"), Status::Failed, &proof),
            self.job(TESTERS, &format!("Record the real game{market} going through"), Status::Never, &proof),
        ];
        jobs.into_iter().flatten().collect()
    }

    fn of_client(&self) -> Vec<NextStep> {
        let mut steps = self.of_front_end("", |row| Some(row.front_end));
        if !self.evidence.iter().any(|file| file.is_recording() && !file.verdict.coverage.is_unlogged()) {
            let what = "Add reelcheck's log calls to the game, so that testers can record it.".to_owned();
            steps.push(NextStep { who: FRONT_END.to_owned(), what, link: None });
        }
        steps
    }

    /// Whether no round of the game calls for it.
    fn is_never_shown(&self, index: usize) -> bool {
        let references = || self.project.references.iter().map(|status| &status.reference);
        let are_shown = self
            .are_references_shown
            .get_or_init(|| Placeholder::all(&self.project.game, references()).iter().map(Option::is_some).collect());
        self.project.references[index].reference.phase.is_some() && !are_shown[index]
    }

    fn of_markets(&self) -> Vec<NextStep> {
        let mut steps = Vec::new();
        for (column, market) in self.project.game.project_markets.iter().enumerate() {
            let proof = |row: &GateRow| {
                Some(row.markets[column]).filter(|own| row.scenario.is_result() || own.status == Status::Failed)
            };
            steps.extend(self.of_front_end(&format!(" for {}", words::brief(&market.name)), proof));
        }
        steps
    }

    fn of_references(&self) -> Vec<NextStep> {
        let mut steps = Vec::new();
        for (index, status) in self.project.references.iter().enumerate() {
            let reference = &status.reference;
            let owner = Some(reference.owner.trim()).filter(|owner| !owner.is_empty()).unwrap_or(ARTIST);
            let subject = format!("{} (\"{}\")", reference.id, reference.purpose.trim_end_matches('.'));
            if status.state == ReviewState::Placeholder && status.reviews.is_empty() && self.is_never_shown(index) {
                let what = format!(
                    "The game file has no moment for {subject}. In References, mark its card Not needed, or have a clip made."
                );
                steps.push(NextStep { who: PRODUCER.to_owned(), what, link: None });
                continue;
            }
            let (who, what) = match (status.state, status.decision().and_then(|review| review.remark())) {
                _ if status.trouble.is_some() => {
                    (owner, format!("Attach the clip for {subject} again. The one here cannot be used."))
                }
                (ReviewState::Approved, _) => continue,
                (ReviewState::Placeholder, _) => (owner, format!("Attach a clip for {subject}.")),
                (ReviewState::ChangesRequested, Some(request)) => {
                    (owner, format!("Make a new version of {subject}. The request: {}", request.text))
                }
                (ReviewState::InReview | ReviewState::ChangesRequested, _) => {
                    (PRODUCER, format!("Watch the clip for {subject}, and approve it or ask for changes."))
                }
            };
            steps.push(NextStep { who: who.to_owned(), what, link: Some(GateLink::Reference(reference.id.clone())) });
        }
        steps
    }
}
