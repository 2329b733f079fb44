//! The stretch of a scenario that stands in for a reference until it has a clip.

use std::ops::Range;
use std::sync::Arc;

use crate::document::Document;
use crate::explore::built_in_scenarios;
use crate::files::{built_in_fixtures, built_in_game, fixture_text};
use crate::model::{Action, Game, Mechanic, Reference, Time};

#[derive(Clone)]
pub struct Placeholder {
    pub scenario: Document,
    /// From the first start of the reference's phase to its last end.
    pub times: Range<Time>,
}

impl Placeholder {
    /// For each reference, the first plain scenario whose first round calls for it, if any does.
    pub fn all<'a>(game: &Arc<Game>, references: impl Iterator<Item = &'a Reference>) -> Vec<Option<Self>> {
        let ours = built_in_fixtures(Mechanic::Rounds)
            .into_iter()
            .filter(|(path, _)| game.id == built_in_game().id && path.starts_with("outcomes"));
        let texts = ours
            .map(|(_, text)| text.to_owned())
            .chain(built_in_scenarios(game).into_iter().map(|fixture| fixture_text(game, &fixture)));
        let documents = texts.filter_map(|text| Document::new(game, text).ok());
        let scenarios: Vec<Document> = documents.filter(|document| document.judged().verdict.passed()).collect();
        references.map(|reference| scenarios.iter().find_map(|scenario| Self::within(scenario, reference))).collect()
    }

    fn within(scenario: &Document, reference: &Reference) -> Option<Self> {
        let played = scenario.judged().played()?;
        let record = played.fixture.rounds.first()?.records().next_back()?;
        let tier = record.jackpot.as_ref().and_then(|jackpot| jackpot.tier.as_ref());
        let round = played.run.events.split(|timed| timed.event.is_wager()).nth(1)?;
        let mut own = round.iter().filter(|timed| reference.phase.is_some() && timed.event.phase() == reference.phase);
        let (start, last) = (own.next()?.t, own.next_back());
        let end = last.filter(|timed| matches!(timed.event.action(), Some(Action::PhaseEnd { .. })))?.t;
        (start < end && reference.tier.as_ref().is_none_or(|wanted| tier == Some(wanted)))
            .then(|| Self { scenario: scenario.clone(), times: start..end })
    }

    pub fn length(&self) -> Time {
        self.times.end - self.times.start
    }

    /// The scenario's moment for one of the clip's. Past its end, the placeholder holds still.
    pub fn moment(&self, t: Time) -> Time {
        (self.times.start + t).min(self.times.end - Time::ms(1))
    }
}
