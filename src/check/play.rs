//! Plays a fixture on the reference presenter or on an outside client.

use std::sync::Arc;

use crate::clients::OutsideClient;
use crate::model::{Client, Fixture, Game, RunEnding};
use crate::presenter::Presenter;
use crate::runner::{self, Run};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedFixture {
    pub fixture: Fixture,
    pub run: Run,
}

/// With no `client`, on the reference presenter.
pub fn play(game: &Arc<Game>, fixture: Fixture, client: Option<&OutsideClient>) -> PlayedFixture {
    let on_reference = || runner::run(game, &fixture, Presenter::new(&fixture.bugs));
    PlayedFixture { run: client.map_or_else(on_reference, |client| play_on(game, &fixture, client).0), fixture }
}

/// An outside client gets the run twice, and must answer it alike. It comes back with that run behind it.
pub fn play_on(game: &Arc<Game>, fixture: &Fixture, client: &OutsideClient) -> (Run, OutsideClient) {
    let mut client = client.clone();
    let mut run = runner::run(game, fixture, &mut client);
    if !matches!(run.ending, RunEnding::Breach(_))
        && let Err(failure) = client.replay()
    {
        (run.ending, run.stderr) = (RunEnding::Breach(failure), client.stderr());
    }
    (run, client)
}
