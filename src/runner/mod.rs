//! Plays a fixture against a client on a virtual clock, and records the trace.

mod script;
mod server;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::script::Script;
pub use self::script::{StepError, step_at};
use self::server::Server;
pub use self::server::{Served, next_round};
use crate::files::TRACE_VERSION;
use crate::model::{Action, Client, Event, Fixture, Game, Input, Message, PhaseKind, Reply, Time, Timed};

/// How long the server takes to answer.
const LATENCY: Time = Time::ms(150);
/// How long the player takes to act once nothing is happening.
const PAUSE: Time = Time::ms(800);
/// A run is cut off after this many events.
const MOST_EVENTS: usize = 200_000;

/// Where an event of a run came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The client, or the player who spins each round.
    Run,
    /// The script step with this index.
    Step(usize),
    Server(Served),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub events: Vec<Timed>,
    /// One for each event.
    pub sources: Vec<Source>,
    /// The steps that could not be played.
    pub unplayed: Vec<StepError>,
    pub was_cut_off: bool,
}

/// What is waiting for its time.
enum Due {
    Answer(Input, Served),
    Completion(u64),
    Tick,
    Step(usize),
}

/// Time, then script steps after everything else and in script order, then order of asking. A step
/// therefore follows every other event of its instant, as a press at the playhead does.
type Turn = (Time, Option<usize>, usize);

struct Runner<'a, C> {
    client: C,
    server: Server<'a>,
    script: Script<'a>,
    queue: BTreeMap<Turn, Due>,
    asked: usize,
    now: Time,
    /// What the player can see.
    spin_enabled: bool,
    showing: Vec<PhaseKind>,
    run: Run,
}

/// The player spins each of the fixture's rounds in turn, and closes a popup that would wait forever.
pub fn run(game: &Arc<Game>, fixture: &Fixture, client: impl Client) -> Run {
    let server = Server::new(game, &fixture.rounds);
    let reset = Message::Reset { game: game.clone(), balance: server.wallet() };
    let mut runner = Runner {
        client,
        server,
        script: Script::new(&fixture.script),
        queue: BTreeMap::new(),
        asked: 0,
        now: Time::ZERO,
        spin_enabled: true,
        showing: Vec::new(),
        run: Run::default(),
    };
    runner.record(Event::Meta { version: TRACE_VERSION }, Source::Run);
    runner.send(&reset);
    runner.input(Input::PressSpin, Source::Run);
    while runner.step() && !runner.run.was_cut_off {}

    // Waiting out the stall limit lets the rules see a client that will never enable Spin.
    let limits = &game.limits;
    let patience = match runner.spin_enabled {
        true => Time::ZERO,
        false if runner.showing.contains(&PhaseKind::Total) => limits.total_max_ms.max(limits.stall_ms),
        false => limits.stall_ms,
    };
    runner.now = runner.now + patience + PAUSE;
    runner.record(Event::End, Source::Run);
    Run { unplayed: runner.script.unplayed(), ..runner.run }
}

impl<C: Client> Runner<'_, C> {
    /// Does the next thing, and says whether there was one.
    fn step(&mut self) -> bool {
        let is_quiet = self.queue.values().all(|due| matches!(due, Due::Step(_)));
        let acts_at = self.now + PAUSE;
        let comes_first = self.queue.first_key_value().is_none_or(|(&(next, ..), _)| acts_at < next);
        if let Some(input) = self.player_input().filter(|_| is_quiet && comes_first) {
            self.now = acts_at;
            self.input(input, Source::Run);
            return true;
        }
        let Some(((now, ..), due)) = self.queue.pop_first() else { return false };
        self.now = now;
        match due {
            Due::Answer(input, served) => self.input(input, Source::Server(served)),
            Due::Completion(id) => self.input(Input::AnimationDone { id, stale: false }, Source::Run),
            Due::Tick => self.send(&Message::Tick),
            Due::Step(index) => {
                self.script.play(index).into_iter().for_each(|input| self.input(input, Source::Step(index)))
            }
        }
        true
    }

    fn player_input(&self) -> Option<Input> {
        let input = if self.showing.contains(&PhaseKind::Jackpot) {
            Input::ClosePopup
        } else {
            (self.spin_enabled && self.server.has_more_rounds()).then_some(Input::PressSpin)?
        };
        // A player does not go on pressing a button that does nothing.
        let last = self.run.events.last().map(|last| &last.event);
        (last != Some(&Event::Input(input.clone()))).then_some(input)
    }

    fn input(&mut self, input: Input, source: Source) {
        if input == Input::Reconnect {
            self.queue.retain(|_, due| !matches!(due, Due::Answer(..)));
            self.showing.clear();
            self.spin_enabled = false;
        }
        self.record(Event::Input(input.clone()), source);
        self.send(&Message::Input(input));
    }

    fn send(&mut self, message: &Message) {
        for reply in self.client.send(self.now, message) {
            match reply {
                Reply::Animate { id, length } => self.schedule(length, Due::Completion(id)),
                Reply::Wake { after } => {
                    self.queue.retain(|_, due| !matches!(due, Due::Tick));
                    self.schedule(after, Due::Tick);
                }
                Reply::Event { action, round_id } => {
                    self.react(&action);
                    self.record(Event::Client { action, round_id }, Source::Run);
                }
            }
        }
    }

    fn react(&mut self, action: &Action) {
        match action {
            Action::Wager | Action::Reconcile => {
                let answer = if *action == Action::Wager { Some(self.server.wager()) } else { self.server.reconcile() };
                answer.into_iter().for_each(|(input, served)| self.schedule(LATENCY, Due::Answer(input, served)));
            }
            Action::SpinButton { enabled } => self.spin_enabled = *enabled,
            Action::PhaseStart(phase) => self.showing.push(phase.key().kind),
            Action::PhaseEnd { phase, .. } => self.showing.retain(|kind| kind != phase),
            _ => {}
        }
    }

    fn record(&mut self, event: Event, source: Source) {
        for (index, offset) in self.script.observe(&event) {
            self.schedule(offset, Due::Step(index));
        }
        self.run.events.push(Timed { t: self.now, event });
        self.run.sources.push(source);
        self.run.was_cut_off = self.run.events.len() > MOST_EVENTS;
    }

    fn schedule(&mut self, after: Time, due: Due) {
        let step = if let Due::Step(index) = due { Some(index) } else { None };
        self.asked += 1;
        self.queue.insert((self.now + after, step, self.asked), due);
    }
}
