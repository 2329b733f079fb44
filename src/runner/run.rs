//! One fixture, played to its end and recorded.

use std::sync::Arc;

use super::script::{Script, UnplayedStep};
use super::virtual_world::World;
use super::watcher::RunWatcher;
use crate::model::{Client, Event, EventSource, Finding, Fixture, Game, RunEnding, Time, Timed};
use crate::rules::{Judge, RoundSummaries};

/// A run is cut off after this many events.
const MOST_EVENTS: usize = 200_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub events: Vec<Timed>,
    /// One for each event.
    pub sources: Vec<EventSource>,
    /// What the client sent that was no valid event, each after the event with this index.
    invalid: Vec<(usize, String)>,
    /// The steps that could not be played.
    pub unplayed: Vec<UnplayedStep>,
    pub ending: RunEnding,
    /// The last of the client's standard error.
    pub stderr: String,
}

impl RunWatcher for Run {
    fn see(&mut self, t: Time, event: Event, source: EventSource) {
        self.events.push(Timed { t, event });
        self.sources.push(source);
    }

    fn invalid(&mut self, message: String) {
        self.invalid.push((self.events.len() - 1, message));
    }
}

/// A step follows everything else of its instant, as a press at the playhead does, and the run does
/// not end while one is due.
pub fn run(game: &Arc<Game>, fixture: &Fixture, client: impl Client) -> Run {
    let mut world = World::start(game, fixture, client, Run::default());
    let (mut script, mut observed) = (Script::new(&fixture.script), 0);
    loop {
        for timed in world.watcher.events[observed..].iter() {
            script.observe(timed);
        }
        observed = world.watcher.events.len();
        if observed > MOST_EVENTS {
            world.halt(RunEnding::CutOff);
        }
        if world.step(script.next_at()).is_some() {
            continue;
        }
        let Some(index) = script.next_at().filter(|&at| world.run_until(at)).and_then(|_| script.take_next()) else {
            break;
        };
        let step = &fixture.script[index];
        world.press(step.press, step.repeats, EventSource::Script(index)).unwrap_or_else(|| script.fail(index));
    }
    let ending = world.finish();
    // A client that has broken down is reported as that, and not for the steps that it missed.
    let unplayed = if matches!(ending, RunEnding::Breach(_)) { Vec::new() } else { script.unplayed() };
    Run { unplayed, ending, stderr: world.client.stderr(), ..world.watcher }
}

impl Run {
    /// The findings, whose records are indices into the events, and a summary of each round.
    pub fn judge(&self, game: &Arc<Game>) -> (Vec<Finding>, RoundSummaries) {
        let (mut judge, mut findings) = (Judge::new(game.clone(), RoundSummaries::keeping_each()), Vec::new());
        let mut invalid = self.invalid.iter().peekable();
        for (index, (timed, source)) in self.events.iter().zip(&self.sources).enumerate() {
            judge.played(index, timed.t, &timed.event, *source, &mut findings);
            while let Some((_, message)) = invalid.next_if(|(after, _)| *after == index) {
                judge.invalid_reply(message.clone(), &mut findings);
            }
        }
        let summaries = judge.finish(Some(&self.ending), &mut findings);
        (findings, summaries)
    }
}
