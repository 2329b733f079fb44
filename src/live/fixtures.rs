//! The fixtures that a tester can force. They are read before the server starts, and a request only names one.

use std::sync::Arc;

use strum::IntoEnumIterator;

use crate::explore::ScenarioSource;
use crate::files::{NamedError, built_in_fixtures};
use crate::model::{Fixture, Game, Mechanic};

#[derive(Clone, Debug, PartialEq)]
pub struct NamedFixture {
    pub name: String,
    pub fixture: Arc<Fixture>,
}

impl NamedFixture {
    /// A fixture, or a file of receipts as one fixture with a round for each. It is named for its file.
    pub fn of(source: &ScenarioSource) -> Result<Self, NamedError> {
        let name = std::path::Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, fixture: source.as_written().map_err(|error| error.named(&source.name))?.into() })
    }

    /// The game's built-in scenarios, less those that only show a bug of the reference presenter. The sound ones come first.
    pub fn built_in(game: &Arc<Game>) -> Vec<Self> {
        let scenarios = Mechanic::iter().flat_map(built_in_fixtures);
        let all =
            scenarios.flat_map(|(path, text)| Self::of(&ScenarioSource::of_text(game, &path.to_string_lossy(), text)));
        let is_of_game =
            |fixture: &Fixture| fixture.game.as_ref().unwrap_or(&crate::files::built_in_game().id) == &game.id;
        let mut fixtures: Vec<Self> = all.filter(|named| is_of_game(&named.fixture)).collect();
        fixtures.retain(|Self { fixture, .. }| {
            fixture.script.is_empty() && fixture.bugs.iter().all(|bug| bug.is_servers())
        });
        fixtures.sort_by_key(|Self { fixture, .. }| !fixture.expect.is_empty());
        fixtures
    }
}
