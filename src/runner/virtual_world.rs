//! A client, the server and the player on one virtual clock. A world can be forked, and two can be compared.

mod faults;

use std::sync::Arc;

use super::player::{Player, PlayerMove};
use super::watcher::RunWatcher;
use crate::files::{TRACE_VERSION, name_to_write};
use crate::mock_server::{Account, FixtureDealer, Request, ServerAnswer, Wager};
use crate::model::{
    Action, BonusAction, BonusState, Client, ControlPress, Event, EventSource, Fixture, FixtureRound, Game, InfoModal,
    Input, Journal, MOST_REQUESTS, MOST_WORK, Message, RawReceipt, Reply, RunEnding, Served, Stall, StepAction, Time,
};

/// How long the server takes to answer.
const LATENCY: Time = Time::ms(150);

/// How long after the game's timeout a slow answer comes.
const PAST_TIMEOUT: Time = Time::ms(4_000);
const USUAL_TIMEOUT: Time = Time::ms(5_000);
/// How soon the player presses something that they had meant to.
const REACTION: Time = Time::ms(100);

/// What is waiting for its time.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Scheduled {
    Answer(Input, Served),
    State { state: Arc<BonusState>, answers_pick: bool },
    Journal(Arc<Journal>),
    Completion(u64),
    Tick,
    Press(Input),
}

/// An animation that has completed, with its round from 1 and its step from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Completed {
    round: usize,
    step: usize,
    id: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Budget {
    requests: u8,
    work: u32,
    deadline: Time,
}

/// A count of messages, which is no part of a world's state.
#[derive(Clone, Debug, Default)]
struct MessageCount(u64);

impl PartialEq for MessageCount {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct World<C, W> {
    now: Time,
    player: Player,
    budget: Budget,
    /// The latest first, and of those at one time the last asked for.
    queue: Vec<(Time, Scheduled)>,
    pub client: C,
    pub watcher: W,
    server: Account<FixtureDealer>,
    pub modal: Option<Arc<InfoModal>>,
    completions: Vec<Completed>,
    /// The furthest step that the client has started in this round.
    step: usize,
    /// The latest receipt of each round, with the round from 1.
    receipts: Vec<(usize, Arc<RawReceipt>)>,
    /// Whether the answer to the latest wager has been held back.
    was_delayed: bool,
    halted: Option<RunEnding>,
    sent: MessageCount,
}

impl<C: Client, W: RunWatcher> World<C, W> {
    /// Resets the client. If Spin is then enabled, the player presses it at once.
    pub fn start(game: &Arc<Game>, fixture: &Fixture, client: C, watcher: W) -> Self {
        let mut world = Self {
            now: Time::ZERO,
            player: Player::default(),
            budget: Budget::default(),
            queue: Vec::new(),
            client,
            watcher,
            server: Account::of_fixture(game, &fixture.rounds, &fixture.bugs),
            modal: fixture.info_modal.clone(),
            completions: Vec::new(),
            step: 0,
            receipts: Vec::new(),
            was_delayed: false,
            halted: None,
            sent: MessageCount::default(),
        };
        world.extend_deadline(0);
        let market_profile = game.market.as_ref().map(|market| market.id.clone());
        let meta = Event::Meta {
            version: TRACE_VERSION,
            game: name_to_write(game),
            info_modal: world.modal.clone(),
            market_profile,
        };
        world.watcher.see(Time::ZERO, meta, EventSource::Run);
        if let Some(market) = game.market.as_ref().filter(|market| market.follows_server) {
            world.watcher.see(Time::ZERO, Event::Jurisdiction(market.flags()), EventSource::Run);
        }
        let balance = world.server.standing().wallet;
        let reset = Message::Reset { game: game.clone(), balance, info_modal: world.modal.clone() };
        world.send(reset, EventSource::Run);
        if world.player.can_spin() && world.halted.is_none() {
            let press = world.make(PlayerMove::Spin);
            world.send(Message::Input(press), EventSource::Run);
        }
        world
    }

    pub fn now(&self) -> Time {
        self.now
    }

    /// The server's answer to the latest wager.
    pub fn round(&self) -> Option<&FixtureRound> {
        self.server.latest()
    }

    pub fn is_halted(&self) -> bool {
        self.halted.is_some()
    }

    pub fn halt(&mut self, ending: RunEnding) {
        self.halted.get_or_insert(ending);
    }

    /// How many messages the client has been sent since this was last asked.
    pub fn take_sent(&mut self) -> u64 {
        std::mem::take(&mut self.sent.0)
    }

    fn plan(&self) -> (Time, PlayerMove) {
        let quiet_since = self.queue.is_empty().then_some(self.now);
        let (server, has_more) = (&self.server, self.server.dealer.has_more_rounds());
        let (at, next) = self.player.plan(quiet_since, has_more, &server.standing().game.limits, server.bonus_plan());
        (at.max(self.now), next)
    }

    fn make(&mut self, next: PlayerMove) -> Input {
        let game = &self.server.standing().game;
        let buys = self.server.dealer.next_is_purchase(game) && game.market_allows_purchase();
        self.player.press(self.now, next, buys, self.server.bonus_plan())
    }

    /// Does the next thing that comes by `until`, and says whether the trace shows it. With no
    /// `until`, nothing comes once the player would end the run.
    pub fn step(&mut self, until: Option<Time>) -> Option<bool> {
        let (acts_at, next) = self.plan();
        let ends = matches!(next, PlayerMove::Leave | PlayerMove::GiveUp);
        let due_at = self.queue.last().map(|(at, _)| *at).filter(|&at| at <= acts_at || (ends && until.is_some()));
        let at = due_at.or((!ends).then_some(acts_at)).filter(|&at| until.is_none_or(|until| at <= until))?;
        let stall = match self.budget {
            Budget { requests, .. } if requests > MOST_REQUESTS => Some(Stall::Requests),
            Budget { work, .. } if work > MOST_WORK => Some(Stall::Work),
            Budget { deadline, .. } => (at > deadline).then_some(Stall::Time),
        };
        if let Some(stall) = stall {
            self.halt(if next == PlayerMove::Leave { RunEnding::Done } else { RunEnding::Stuck(stall) })
        }
        if self.is_halted() {
            return None;
        }
        (self.now, self.budget.work) = (at, self.budget.work + 1);
        let (input, source) = match self.queue.pop_if(|_| due_at.is_some()).map(|(_, due)| due) {
            None => (self.make(next), EventSource::Run),
            Some(Scheduled::Press(press)) => (press, EventSource::Run),
            Some(Scheduled::Journal(journal)) => {
                self.watcher.see(at, Event::Journal { journal }, EventSource::Run);
                return Some(false);
            }
            Some(Scheduled::State { state, .. }) => {
                self.player.heard(at);
                (Input::BonusState { state }, EventSource::Run)
            }
            Some(Scheduled::Tick) => {
                let others =
                    [self.queue.last().map(|(at, _)| *at), until, (!ends || until.is_none()).then_some(acts_at)];
                let until = others.into_iter().flatten().fold(self.budget.deadline, Time::min).max(at);
                return Some(self.send(Message::Tick { until }, EventSource::Run));
            }
            Some(Scheduled::Completion(id)) => {
                let round = self.server.standing().wagers;
                if round > 0 {
                    self.completions.push(Completed { round, step: self.step, id });
                }
                (Input::AnimationDone { id, stale: false }, EventSource::Run)
            }
            Some(Scheduled::Answer(input, served)) => {
                self.answered(&input, served);
                (input, EventSource::Server(served))
            }
        };
        Some(self.send(Message::Input(input), source))
    }

    /// Goes on to the end of the next instant that the trace shows, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        let has_news = std::iter::from_fn(|| self.step(None)).any(|shows| shows);
        has_news && self.run_until(self.now)
    }

    /// Does everything up to and at `t`, and says whether the run can go on.
    pub fn run_until(&mut self, t: Time) -> bool {
        while self.step(Some(t)).is_some() {}
        self.now = if self.is_halted() { self.now } else { t };
        !self.is_halted()
    }

    /// Plays what is left, and records the end.
    pub fn finish(&mut self) -> RunEnding {
        while self.step(None).is_some() {}
        let (at, next) = self.plan();
        self.now = if self.is_halted() { self.now } else { at };
        self.watcher.see(self.now, Event::End, EventSource::Run);
        self.halted.take().unwrap_or(match next {
            PlayerMove::GiveUp if self.player.can_spin() => RunEnding::Stuck(Stall::SpinDoesNothing),
            PlayerMove::GiveUp => RunEnding::Stuck(Stall::Silence),
            _ => RunEnding::Done,
        })
    }

    fn answered(&mut self, input: &Input, served: Served) {
        self.player.heard(self.now);
        if let Input::Receipt { receipt } = input {
            if self.player.skips_each_round {
                self.schedule(REACTION, Scheduled::Press(Input::PressSkip));
            }
            let of_steps: usize = receipt
                .steps()
                .iter()
                .map(|step| step.wins.len() + step.reels.as_ref().map_or(0, |grid| grid.cells().len()))
                .sum();
            self.extend_deadline(
                receipt.line_wins.as_ref().map_or(0, Vec::len) + receipt.reveal.as_ref().map_or(0, Vec::len) + of_steps,
            );
            self.receipts.retain(|(round, _)| *round != served.round + 1);
            self.receipts.push((served.round + 1, receipt.clone()));
        }
    }

    /// Time for the slowest presentation that the limits allow: each phase, and each of the
    /// receipt's lines and reveal steps, just short of a stall.
    fn extend_deadline(&mut self, parts: usize) {
        let limits = &self.server.standing().game.limits;
        let thinking = self.server.bonus_plan().and_then(|plan| plan.think_ms).unwrap_or_default();
        let timeout = self.server.standing().game.timeout();
        let longest = timeout.unwrap_or_default() + thinking + limits.total_max_ms + limits.stall_ms.times(6 + parts);
        self.budget.deadline = self.budget.deadline.max(self.now + longest);
    }

    /// Says whether the trace shows anything of the exchange.
    fn send(&mut self, message: Message, source: EventSource) -> bool {
        let answer = self.client.send(self.now, &message);
        self.sent.0 += 1;
        let mut shows = false;
        if let Message::Input(input) = message {
            if let Input::Control(press) = input {
                self.player.pressed_control(press);
            }
            if let Input::PressInfo(_) = input {
                self.player.clicked_modal(self.now);
                self.extend_deadline(0);
            }
            if input == Input::Reconnect {
                self.queue.retain(|(_, due)| !matches!(due, Scheduled::Answer(..) | Scheduled::State { .. }));
                self.player.reconnected(self.now);
            }
            if input == Input::Reconnect
                || (matches!(input, Input::PressSpin | Input::PressBuy) && self.player.can_spin())
            {
                self.budget = Budget::default();
                self.extend_deadline(0);
            }
            self.watcher.see(self.now, Event::Input(input), source);
            shows = true;
        }
        for reply in answer.unwrap_or_else(|failure| {
            self.halt(RunEnding::Breach(failure));
            Vec::new()
        }) {
            self.budget.work += 1;
            match reply {
                Reply::Animate { id, length } => self.schedule(length, Scheduled::Completion(id)),
                Reply::Wake { after } => {
                    self.queue.retain(|(_, due)| *due != Scheduled::Tick);
                    self.schedule(after, Scheduled::Tick);
                }
                Reply::Invalid(message) => self.watcher.invalid(message),
                Reply::Event(event) => {
                    match &event {
                        Event::Client { action, .. } => self.react(action),
                        Event::Unknown { phase: Some(_), .. } => self.player.heard(self.now),
                        _ => {}
                    }
                    self.watcher.see(self.now, event, EventSource::Run);
                    shows = true;
                }
            }
        }
        shows
    }

    fn react(&mut self, action: &Action) {
        self.player.see(self.now, action);
        match *action {
            Action::Wager { purchase, .. } => {
                (self.step, self.was_delayed) = (0, false);
                self.ask_server(Request::Wager(Wager { purchase, ..Wager::default() }));
                if self.player.counts_automatic_bet() {
                    self.budget = Budget::default();
                }
                if self.player.held_for >= Some(2) && !self.server.dealer.has_more_rounds() {
                    self.player.held_for = None;
                    self.schedule(REACTION, Scheduled::Press(Input::Control(ControlPress::ReleaseSpin)));
                }
            }
            Action::Step(StepAction::NextStep { step }) => {
                self.server.dealer.confirm_wager();
                self.ask_server(Request::NextStep(step));
            }
            // Each new step may use as many messages and requests as a spin.
            Action::Step(StepAction::StepStart { step }) if step > self.step => {
                (self.step, self.budget.requests, self.budget.work) = (step, 0, 0);
                return;
            }
            Action::Reconcile => {
                self.server.dealer.confirm_wager();
                self.ask_server(Request::Reconcile);
                self.ask_server(Request::BonusState);
            }
            Action::Bonus(BonusAction::Pick { nth, tile }) => self.ask_server(Request::Pick { nth, tile }),
            _ => return,
        }
        self.budget.requests = self.budget.requests.saturating_add(1);
        self.extend_deadline(0);
    }

    fn ask_server(&mut self, request: Request) {
        let answer = self.server.answer(request);
        if let ServerAnswer::BonusState { has_opened_tile: true, journal, .. } = &answer {
            self.budget = Budget::default();
            if let Some(journal) = journal {
                self.schedule(Time::ZERO, Scheduled::Journal(journal.clone()));
            }
        }
        if let Some(due) = self.as_due(answer, request) {
            self.schedule(LATENCY, due);
        }
    }

    /// A pick in a round with no bonus gets no answer.
    fn as_due(&self, answer: ServerAnswer, request: Request) -> Option<Scheduled> {
        let has_correction = matches!(self.server.latest(), Some(FixtureRound::Settled { correction: Some(_), .. }));
        let served = Served {
            round: self.server.standing().wagers.saturating_sub(1),
            is_correction: has_correction && matches!(request, Request::Reconcile | Request::NextStep(_)),
        };
        match answer {
            ServerAnswer::Receipt(receipt) => Some(Scheduled::Answer(Input::Receipt { receipt }, served)),
            ServerAnswer::Refused(reason) => Some(Scheduled::Answer(Input::Refused { reason: Some(reason) }, served)),
            ServerAnswer::BonusState { state, .. } => {
                Some(Scheduled::State { state, answers_pick: matches!(request, Request::Pick { .. }) })
            }
            ServerAnswer::NoBonus | ServerAnswer::NoStep => None,
        }
    }

    fn schedule(&mut self, after: Time, due: Scheduled) {
        let at = self.now + after;
        self.queue.insert(self.queue.partition_point(|(later, _)| *later > at), (at, due));
    }
}
