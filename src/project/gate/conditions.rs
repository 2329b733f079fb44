//! What still keeps each condition open, in a producer's words.

use std::path::Path;

use super::evidence::{Evidence, Role, errors};
use super::verdict::{Condition, Gate, GateItem, GateLink, GateRow, Proof};
use crate::files::{built_in_game, built_in_references};
use crate::model::{Coverage, Party, Review, RuleLevel, Situation, Status, words};
use crate::rules::untested_demands;

impl Evidence {
    fn link(&self, round: usize) -> Option<GateLink> {
        Some(GateLink::File { name: self.name.clone(), origin: self.origin.clone(), round, is_example: false })
    }

    /// Its first error of a party's, and how many more it has.
    fn fault(&self, party: Party) -> Option<GateItem> {
        if party == Party::Client
            && let Some(failure) = &self.failure
        {
            return Some(GateItem {
                text: format!("{}: {failure}", self.name),
                link: self.link(self.rounds.len().saturating_sub(1)),
            });
        }
        let mut all = errors(&self.verdict, party);
        let first = all.next()?;
        let omitted =
            self.verdict.omitted.iter().filter(|(group, _)| group.is_error && group.rule.row().party == party);
        let more = Some(all.count() + omitted.map(|(_, count)| count).sum::<usize>())
            .filter(|&more| more > 0)
            .map(|more| format!(" It has {}.", words::counted(more, "more error")));
        let (finding, more) = (&first.finding, more.unwrap_or_default());
        let text = format!("{} breaks `{}`: {}{more}", self.name, finding.rule, finding.message);
        Some(GateItem { text, link: self.link(first.finding.round.unwrap_or(0)) })
    }
}

impl Gate {
    pub fn link(&self, proof: Proof) -> Option<GateLink> {
        let (index, round) = proof.by?;
        let Evidence { name, origin, .. } = &self.evidence[index];
        Some(GateLink::File { name: name.clone(), origin: origin.clone(), round, is_example: true })
    }

    pub fn conditions(&self) -> Vec<Condition> {
        let markets = (!self.project.game.project_markets.is_empty()).then(|| self.markets());
        [self.wire(), self.references(), self.front_end()].into_iter().chain(markets).collect()
    }

    fn markets(&self) -> Condition {
        let (mut open, mut notes) = (Vec::new(), Vec::new());
        for (column, market) in self.project.game.project_markets.iter().enumerate() {
            let own: Vec<&Evidence> = self
                .evidence
                .iter()
                .filter(|file| file.speaks_for(Party::Client) && file.market.as_ref() == Some(&market.id))
                .collect();
            let (name, mut coverage) = (words::brief(&market.name), Coverage::default());
            if own.is_empty() {
                let text = format!(
                    "No recording is for {name}. Put `\"marketProfile\": \"{}\"` in the `meta` of one that is.",
                    market.id
                );
                open.push(GateItem { text, link: None });
                continue;
            }
            open.extend(own.iter().filter_map(|file| file.fault(Party::Client)));
            let of_result = |row: &GateRow| row.scenario.is_result().then_some(row.markets[column]);
            open.extend(self.lacking(of_result, &format!("No recording for {name} goes through")));
            for file in own {
                coverage.add(&file.verdict.coverage);
            }
            let untested = untested_demands(&self.project.game.with_market(Some(market.clone())), &coverage);
            if !untested.is_empty() {
                notes.push(GateItem {
                    text: format!("No recording for {name} puts {} to the test.", words::list(untested)),
                    link: None,
                });
            }
        }
        let unnamed: Vec<&Evidence> = self
            .evidence
            .iter()
            .filter(|file| file.speaks_for(Party::Client) && !file.is_played() && file.market.is_none())
            .collect();
        if let Some(first) = unnamed.first() {
            let count = words::counted(unnamed.len(), "recording");
            let text =
                format!("No market's rules were applied to {count}, such as {}, with no `marketProfile`.", first.name);
            notes.push(GateItem { text, link: first.link(0) });
        }
        Condition { name: "markets", title: "The client obeys each market's profile", open, notes }
    }

    /// One item for each row that lacks a proof, linked to the fixture that shows what is wanted.
    fn lacking(&self, proof: impl Fn(&GateRow) -> Option<Proof>, lack: &str) -> Vec<GateItem> {
        let rows = self.rows.iter().filter(|row| proof(row).is_some_and(|proof| proof.status == Status::Never));
        rows.map(|row| GateItem {
            text: format!("{lack} \"{}\".", row.scenario.words(&self.project.game)),
            link: self.link(row.fixture),
        })
        .collect()
    }

    /// While there is no evidence at all, one item says so.
    fn first_steps(&self, text: String) -> Vec<GateItem> {
        vec![GateItem { text, link: self.rows.iter().find_map(|row| self.link(row.fixture)) }]
    }

    fn wire(&self) -> Condition {
        let backend = || self.evidence.iter().filter(|file| file.is_backend);
        let places = words::list(self.project.settings.backend.iter().map(|scope| format!("`{}`", scope.text())));
        let mut open = match backend().next() {
            Some(_) => self.lacking(|row| row.backend, "No receipt from the server shows"),
            None if self.project.folder.is_none() => self.first_steps(
                "The built-in project has no receipts from a real server. Start a project, and put yours in it."
                    .to_owned(),
            ),
            None if places.is_empty() => self.first_steps(
                "The project does not say where the server's receipts are. List them under `backend` in the project file."
                    .to_owned(),
            ),
            None => self.first_steps(format!(
                "There is no receipt from the server yet. Save one of each kind of result, as the server sends it, in the project's folder {places}."
            )),
        };
        open.extend(backend().filter_map(|file| file.fault(Party::Server)));
        open.extend(self.lacking(|row| Some(row.fixture), "No passing fixture plays"));
        let levels = RuleLevel::sentence(self.project.settings.levels.iter().map(|(&rule, &level)| (rule, level)));
        let mut notes: Vec<GateItem> = levels.map(|text| GateItem { text, link: None }).into_iter().collect();
        for file in &self.unreadable {
            let (name, origin) = (file.name.clone(), file.origin.clone());
            let link = Some(GateLink::File { name, origin, round: 0, is_example: false });
            let (items, advice) = if file.is_evidence {
                (&mut open, "It may hide a failure: mend it or take it out")
            } else {
                (&mut notes, "It was passed over")
            };
            items.push(GateItem { text: format!("{}. {advice}.", file.error), link });
        }
        let failing = self.evidence.iter().filter(|file| file.role == Role::Fixture && !file.verdict.passed());
        notes.extend(failing.map(|file| GateItem {
            text: format!("{} fails its check, so it plays no scenario.", file.name),
            link: file.link(0),
        }));
        // A recording that proves failing closed must have a wrong receipt, so these keep nothing open.
        let others = self.evidence.iter().filter(|file| !file.is_backend && file.speaks_for(Party::Server));
        for item in others.filter_map(|file| file.fault(Party::Server)) {
            notes
                .push(GateItem { text: format!("{} It is outside the project's `backend` paths.", item.text), ..item });
        }
        for file in self.evidence.iter().filter(|file| file.speaks_for(Party::Server)) {
            notes.extend(
                file.verdict
                    .stated_words()
                    .map(|stated| GateItem { text: format!("In {}, {stated}.", file.name), link: file.link(0) }),
            );
        }
        for file in &self.evidence {
            let others = file.verdict.other_records_words();
            notes.extend(
                others.map(|others| GateItem { text: format!("In {}, {others}.", file.name), link: file.link(0) }),
            );
        }
        let unused =
            self.project.settings.backend.iter().filter(|scope| {
                backend().next().is_some() && !backend().any(|file| scope.holds(Path::new(&file.name)))
            });
        notes.extend(unused.map(|scope| GateItem {
            text: format!("`{}` is listed under `backend`, and has no receipt.", scope.text()),
            link: None,
        }));
        Condition {
            name: "wire",
            title: "The server has sent each kind of result, and each scenario has a fixture",
            open,
            notes,
        }
    }

    fn references(&self) -> Condition {
        let project = &self.project;
        let unlinked = |text: String| GateItem { text, link: None };
        let wanting = project.references.iter().filter_map(|status| {
            let id = &status.reference.id;
            Some(GateItem { text: format!("{id}: {}", status.wanting()?), link: Some(GateLink::Reference(id.clone())) })
        });
        let required = if project.game.id == built_in_game().id { built_in_references().iter() } else { [].iter() };
        let dropped =
            required.filter(|reference| project.references.iter().all(|status| status.reference.id != reference.id));
        let mut open: Vec<GateItem> = wanting.collect();
        open.extend(dropped.map(|reference| {
            unlinked(format!("{}: this game needs it, and it is no longer in the registry.", reference.id))
        }));
        if project.references.is_empty() && open.is_empty() {
            open.push(unlinked("The registry lists no reference.".to_owned()));
        }
        open.extend(project.unreadable.iter().map(|error| unlinked(format!("A review cannot be read. {error}."))));
        let title = "Every placeholder has an approved moving reference";
        let mut notes = Vec::new();
        for status in project.references.iter().filter(|status| status.wanting().is_none()) {
            let (id, unresolved) = (&status.reference.id, Review::open_notes(&status.reviews));
            if unresolved > 0 {
                let text = format!("{id} is approved, with {} not resolved.", words::counted(unresolved, "note"));
                notes.push(GateItem { text, link: Some(GateLink::Reference(id.clone())) });
            }
        }
        Condition { name: "references", title, open, notes }
    }

    fn front_end(&self) -> Condition {
        let recordings = || self.evidence.iter().filter(|file| file.is_recording());
        let of_client = self.evidence.iter().filter(|file| file.speaks_for(Party::Client));
        let mut open: Vec<GateItem> = of_client.filter_map(|file| file.fault(Party::Client)).collect();
        open.extend(match recordings().next() {
            Some(_) => self.lacking(|row| Some(row.front_end), "No recording of the client goes through"),
            None => self.first_steps("Nothing from the real client counts yet. Put recorded traces in the project's folder `recordings`, or have a developer run `reelcheck gate --record` with `--client CMD` or `--url URL`.".to_owned()),
        });
        let stale = |file: &Evidence| {
            let why = match file.role {
                Role::Stale => "is stale: it was recorded for another game, or another version of it".to_owned(),
                Role::Unsigned(field) => format!("proves no pass, since it has no `meta` event with a whole `{field}`"),
                _ => return None,
            };
            Some(GateItem { text: format!("{} {why}.", file.name), link: file.link(0) })
        };
        let mut notes: Vec<GateItem> = self.evidence.iter().filter_map(stale).collect();
        let with_results = recordings().filter(|file| file.verdict.coverage.times(Situation::Presentable) > 0);
        let no_balance: Vec<&Evidence> = with_results
            .filter(|file| !file.shows_balance(&self.project.game) && !file.verdict.coverage.is_unlogged())
            .collect();
        if let Some(first) = no_balance.first() {
            let count = words::counted(no_balance.len(), "recording");
            let text = format!(
                "In {count}, such as {}, the client logs no `balance`. Those prove no pass, since the wallet on screen was not judged.",
                first.name
            );
            notes.push(GateItem { text, link: first.link(0) });
        }
        let unlogged: Vec<&Evidence> = recordings().filter(|file| file.verdict.coverage.is_unlogged()).collect();
        if let Some(first) = unlogged.first() {
            let runs = words::counted(unlogged.len(), "recording");
            let text = format!(
                "In {runs} the game was observed from outside. Its phases were not, so those prove no row; that takes log calls."
            );
            notes.push(GateItem { text, link: first.link(0) });
        }
        Condition {
            name: "frontEnd",
            title: "Recordings of the client prove ordering, skip and reconnect",
            open,
            notes,
        }
    }
}
