//! What lasts for a whole trace: the clock, the wallet, earlier ids and the modal. It cuts the trace into rounds.

mod server_answers;
mod ways_of_playing;

use std::fmt::Display;
use std::sync::Arc;

use super::clock::Clock;
use super::context::Context;
use super::earlier_ids::EarlierIds;
use super::modal::{BehindModal, ModalCheck};
use super::money::{self, BalanceBetweenRounds};
use super::outside::checks::OutsideCheck;
use super::play::checks::PlayChecks;
use super::presses::PressCheck;
use super::receipt_sequence::ReceiptSequence;
use super::round::RoundState;
use super::round_checks::{CheckedRound, Hook};
use super::shown;
use super::trace::{self, TraceFormatCheck};
use crate::files::FieldSlip;
use crate::model::{
    Action, BonusAction, ControlPress, Event, Finding, Game, Input, Jurisdiction, Money, Name, ObservedTerms, Outcome,
    Party, RawReceipt, Rule, Situation, Situations, StepAction, Time, is_same_name, situations_where,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SessionState {
    game: Arc<Game>,
    clock: Clock,
    recording: TraceFormatCheck,
    earlier: EarlierIds,
    /// The id of the latest round that timed out, whose answer may yet come.
    timed_out: Option<Name>,
    balance: BalanceBetweenRounds,
    /// A wrong balance that may be a deposit, with the wallet that its round closed on. The next receipt tells.
    doubted: Vec<(Finding, Option<Money>)>,
    sequence: ReceiptSequence,
    presses: PressCheck,
    modal: ModalCheck,
    /// In a trace of a game that was observed from outside.
    outside: Option<Box<OutsideCheck>>,
    /// In a game with `playControls`, or under a market.
    play: Option<Box<PlayChecks>>,
    /// Whether the market's demands are those of a server that has not sent them.
    awaits_flags: bool,
    /// Spin before the first wager. From then on, the round knows.
    starts_enabled: bool,
    starting_keys: Option<u8>,
    /// Whether any round before the open one was played out.
    has_whole_round: bool,
    spin_pressed: bool,
    /// How many have opened.
    pub rounds: usize,
    open: Option<CheckedRound>,
}

impl SessionState {
    pub fn new(game: Arc<Game>) -> Self {
        Self {
            play: game.reads_controls().then(Box::default),
            awaits_flags: game.market.as_ref().is_some_and(|market| market.follows_server),
            game,
            clock: Clock::default(),
            recording: TraceFormatCheck::default(),
            earlier: EarlierIds::default(),
            timed_out: None,
            balance: BalanceBetweenRounds::default(),
            doubted: Vec::new(),
            sequence: ReceiptSequence::default(),
            presses: PressCheck::default(),
            starting_keys: None,
            has_whole_round: false,
            modal: ModalCheck::default(),
            outside: None,
            starts_enabled: true,
            spin_pressed: false,
            rounds: 0,
            open: None,
        }
    }

    /// `None` before the first wager.
    pub fn round(&self) -> Option<&RoundState> {
        Some(&self.open.as_ref()?.state)
    }

    /// `None` with no log calls, since it is then not known in which phase a fault came.
    pub fn outcome(&self) -> Option<Outcome> {
        self.round().filter(|_| !self.is_unlogged())?.outcome(&self.game)
    }

    fn observed_terms(&self) -> Option<&ObservedTerms> {
        Some(&self.outside.as_ref()?.game.terms)
    }

    fn is_unlogged(&self) -> bool {
        self.observed_terms().is_some_and(|terms| !terms.has_logs)
    }

    /// Whether reelcheck itself answered an observed game, so that the trace says nothing of a server.
    fn has_own_server(&self) -> bool {
        self.observed_terms().is_some_and(|terms| !terms.has_real_server)
    }

    /// What has come up in the open round.
    pub fn situations(&self) -> Situations {
        let Some(open) = &self.open else { return Situations::empty() };
        let of_play = self.play.as_ref().map(|play| play.situations(&self.game)).unwrap_or_default();
        let of_outside = of_play | self.outside.as_ref().map(|outside| outside.situations()).unwrap_or_default();
        if self.is_unlogged() && self.has_own_server() {
            return of_outside;
        }
        let situations = open.situations(&self.game) | self.modal.situations | of_outside;
        let has_followed = self.rounds > 1;
        let is_meter_carried = has_followed && situations.contains(Situation::Metered);
        situations
            | situations_where([(Situation::Followed, has_followed), (Situation::MeterCarried, is_meter_carried)])
    }

    /// The open round's steps as far as they have come, in a version 2 game.
    pub fn round_so_far(&self) -> Option<&Arc<RawReceipt>> {
        self.open.as_ref().filter(|_| !self.has_own_server())?.so_far.0.as_ref()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether a receipt would answer nothing: it is an earlier round's, or it comes again unasked.
    pub fn has_had(&self, record: &RawReceipt) -> bool {
        let is_unasked = |open: &CheckedRound| open.last_receipt.is_some() && open.state.status.unanswered == 0;
        self.open.as_ref().is_some_and(is_unasked)
            || record.round_id.as_ref().is_some_and(|id| self.earlier.contains(id))
    }

    pub fn event(&mut self, record: usize, t: Time, event: &Event, out: &mut Vec<Finding>) {
        if let Event::Screenshot(_) = event {
            return;
        }
        let before = self.clock.now.t;
        self.clock.advance(t, record);
        // Most events share their instant with the one before, and no limit runs out between those.
        if self.clock.now.t != before {
            self.check(None, Hook::Tick, out);
            if let Some(ignored) = self.presses.tick(self.clock.now) {
                self.report_admitted(ignored, out);
            }
        }
        let mut of_modal = Vec::new();
        self.modal.tick(Some(self.clock.now), &mut of_modal);
        if !of_modal.is_empty() {
            self.report_all(of_modal.drain(..), out);
        }
        if let Some(finding) = self.recording.time(t, record, matches!(event, Event::End)) {
            self.report(finding, out);
        }
        if let Event::Unknown { .. } = event
            && let Some(finding) = self.recording.name(&self.game, event, record)
        {
            self.report(finding, out);
        }
        self.take_demands(event, out);
        if let Event::Observed(observation) = event {
            let findings = self.outside.get_or_insert_default().observe(observation, self.clock.now);
            self.report_all(findings, out);
            return self.check_play(event, out);
        }
        if self.play.as_ref().is_some_and(|play| play.bets_by_itself()) {
            self.note_automatic_start(event);
        }
        let current_id = self.round().and_then(|round| round.status.ids.last());
        let is_current = |id: &Name| current_id.is_some_and(|current| is_same_name(current, id));
        let stale_id = match event {
            Event::Client { round_id: Some(id), .. } if !is_current(id) && self.earlier.contains(id) => Some(id),
            _ => None,
        };
        if let Some(ignored) = self.presses.event(event, self.clock.now) {
            self.report_admitted(ignored, out);
        }
        let counts = self.counts(event, stale_id, out);
        let around = BehindModal { round: self.open.as_ref().map(|open| &open.state), spin_pressed: self.spin_pressed };
        self.modal.event(event, self.clock.now, around, &mut of_modal);
        if !of_modal.is_empty() {
            self.report_all(of_modal, out);
        }
        if !counts {
            return;
        }
        // A third of a trace is completions, which show nothing and so settle nothing.
        let is_completion = matches!(event, Event::Input(Input::AnimationDone { .. }));
        if !is_completion {
            let before = out.len();
            self.check(stale_id, Hook::Before(event), out);
            if out.len() > before {
                self.hold_back_possible_deposit(event, before, out);
            }
        }
        if let Some(open) = &mut self.open
            && let Some(step) = open.state.step_started_by(event)
        {
            let findings = open.start_step(&self.game, step, self.clock.now);
            self.report_all(findings, out);
        }
        if let Some(open) = &mut self.open {
            open.state.is_covered = self.modal.is_open();
            if !is_completion {
                open.state.observe(&self.game, event, self.clock.now);
            }
        }
        self.check(stale_id, Hook::After(event), out);
        if self.play.is_some() && !event.is_wager() {
            self.check_play(event, out);
        }
    }

    /// Only `meta` can have no time.
    pub fn untimed(&mut self, event: &Event, out: &mut Vec<Finding>) {
        self.take_demands(event, out);
        self.modal.take_deck(event);
    }

    pub fn misspelt(&mut self, slip: &FieldSlip, record: usize, out: &mut Vec<Finding>) {
        let finding = self.recording.field(slip, record);
        self.report_all(finding, out);
    }

    #[cfg(feature = "serve")]
    pub fn overdue_after(&self, silence: Time) -> Option<Time> {
        let (t, mut findings) = (self.clock.origin? + self.clock.now.t + silence, Vec::new());
        self.clone().event(self.clock.now.record, t, &Event::End, &mut findings);
        (!findings.is_empty()).then_some(t)
    }

    /// A recording that ends with no round played out has proved nothing.
    pub fn require_a_whole_round(&self, out: &mut Vec<Finding>) {
        let is_whole = self.has_whole_round || self.round().is_some_and(|round| round.status.is_played_out());
        if !is_whole && self.rounds > 0 && !self.modal.was_opened && self.outside.is_none() {
            self.report(trace::no_round_finished(self.clock.now), out);
        }
    }

    /// The run has been given up: it cannot get to its end, for this reason.
    pub fn give_up(&mut self, reason: impl Display, out: &mut Vec<Finding>) {
        if self.open.as_mut().is_none_or(|open| open.admits(Rule::Stuck)) {
            let message = format!("The run was given up at {}, when {reason}.", self.clock.now.t);
            self.report_on_latest(Rule::Stuck, message, out);
        }
    }

    /// The trace has ended.
    pub fn finish(&mut self, out: &mut Vec<Finding>) {
        out.extend(self.doubted.drain(..).map(|(finding, _)| finding));
        self.check(None, Hook::Close, out);
        let mut findings = Vec::new();
        self.modal.tick(None, &mut findings);
        findings.extend(self.with_play(PlayChecks::close_round));
        findings.extend(self.with_play(PlayChecks::finish));
        findings.extend(trace::at_end(&self.game, self.round(), self.modal.was_opened, self.clock.now));
        self.report_all(findings, out);
    }

    /// Does what reaches across rounds, and says whether the event goes on to count in the open one.
    fn counts(&mut self, event: &Event, stale_id: Option<&Name>, out: &mut Vec<Finding>) -> bool {
        if self.clock.suspended && self.shows_player_is_back(event) {
            self.clock.suspended = false;
        }
        match (event, event.action(), stale_id) {
            (Event::Suspend | Event::Resume, ..) => self.clock.suspended = *event == Event::Suspend,
            (Event::Input(Input::BonusState { state }), ..) if self.earlier.contains(&state.round_id) => return false,
            (Event::Input(Input::BonusState { state }), ..) if state.ended => self.bonus_ended(state, out),
            (Event::Journal { journal }, ..) => self.seed_shown(&journal.seed, &journal.round_id, "/journal/seed", out),
            (_, Some(&Action::Bonus(BonusAction::MeterShow { keys })), _) if self.open.is_none() => {
                self.starting_keys = Some(keys)
            }
            (Event::Input(press @ (Input::PressSpin | Input::PressBuy)), ..) => {
                if self.is_spin_enabled() {
                    self.presses.pressed(press, self.must_take_bet(), self.clock.now);
                }
                self.spin_pressed = true;
                self.balance.spin_pressed(self.round().is_none_or(|round| round.status.finished));
            }
            (Event::Input(Input::Control(press @ (ControlPress::HoldSpin | ControlPress::PressAutoplay(_)))), ..) => {
                self.spin_pressed |= *press == ControlPress::HoldSpin;
                self.balance.spin_pressed(self.round().is_none_or(|round| round.status.finished));
            }
            (Event::Input(Input::Receipt { receipt }), ..) => return self.receipt(receipt, out),
            (Event::Input(Input::Reconnect), ..) => self.keep_situations(),
            (_, Some(&Action::Wager { purchase, bet }), _) => self.open_round(purchase, bet, out),
            (_, Some(&Action::SpinButton { enabled }), _) if self.open.is_none() => self.starts_enabled = enabled,
            (_, Some(&Action::Balance { amount }), _) => {
                let settled = self.round().and_then(RoundState::closing_balance);
                return !self.balance.holds_over(amount, settled, self.clock.now);
            }
            (
                _,
                Some(
                    action @ (Action::PhaseStart(_)
                    | Action::CellsLand { .. }
                    | Action::Step(StepAction::StepStart { .. })),
                ),
                Some(id),
            ) => {
                self.stale_event(action, id, out);
                return false;
            }
            _ => {}
        }
        true
    }

    fn is_spin_enabled(&self) -> bool {
        self.round().map_or(self.starts_enabled, |round| round.status.spin_enabled)
    }

    /// Nobody presses anything in a hidden tab. Autoplay may go on there, but only presses a Spin that is enabled.
    fn shows_player_is_back(&self, event: &Event) -> bool {
        match event {
            Event::Input(Input::PressSpin) => !self.is_spin_enabled(),
            Event::Input(
                Input::PressSkip | Input::ClosePopup | Input::PressBuy | Input::PressTile { .. } | Input::PressInfo(_),
            ) => true,
            _ => false,
        }
    }

    /// From outside, a press may be meant for a splash screen, and `outside/spin-dead` judges the button.
    fn must_take_bet(&self) -> bool {
        let status = self.round().map(|round| &round.status);
        let last_bet = status.and_then(|status| status.latest.as_ref()).map_or(Money(1), |held| held.receipt.bet);
        let can_pay = self.balance.on_screen().is_none_or(|balance| balance >= last_bet);
        let bets_by_itself = self.play.as_ref().is_some_and(|play| play.bets_by_itself());
        status.is_none_or(|status| status.finished)
            && can_pay
            && !bets_by_itself
            && !self.modal.is_open()
            && self.outside.is_none()
    }

    fn stale_event(&mut self, action: &Action, id: &Name, out: &mut Vec<Finding>) {
        let Some(open) = &mut self.open else { return };
        let mut cx = Context::new(&self.game, &open.state, self.clock.now, Some(id));
        shown::stale_event(&mut cx, action, id);
        let findings = cx.findings;
        let findings = open.admitted(findings);
        self.report_all(findings, out);
    }

    /// A reconnect is about to wipe what the round has shown.
    fn keep_situations(&mut self) {
        let so_far = self.situations();
        if let Some(open) = &mut self.open {
            let RoundState { status, step, .. } = &open.state;
            let lost = [(Situation::Interrupted, !status.finished), (Situation::GridLost, step.reels.was_complete)];
            open.earlier_situations = so_far | situations_where(lost);
        }
    }

    #[inline(never)]
    fn open_round(&mut self, is_purchase: bool, bet: Option<Money>, out: &mut Vec<Finding>) {
        self.check(None, Hook::Close, out);
        for finding in self.with_play(PlayChecks::close_round) {
            self.report(finding, out);
        }
        let mut of_play = Vec::new();
        if self.awaits_flags {
            self.take_flags(Jurisdiction::default());
            let message = "This market's demands are the flags that the server sends, and the trace has no `jurisdiction` event before its first wager.";
            of_play.push(Finding::new(Rule::UnknownDemands, self.clock.now.place(), message));
        }
        let (is_automatic, of_wager) = self.with_play(|play, at| play.wager(is_purchase, bet, at));
        of_play.extend(of_wager);
        let last = self.open.take().map(|open| open.state);
        // A click that went through the modal is reported as that.
        let was_pressed = std::mem::take(&mut self.spin_pressed) || self.modal.is_click_through(self.clock.now);
        let objection = last
            .as_ref()
            .and_then(|last| money::second_wager(&last.status, was_pressed || is_automatic, self.clock.now));
        let spin_enabled = last.as_ref().map_or(self.starts_enabled, |last| last.status.spin_enabled);
        // A client that offered Spin has left the last round, and presents this one as any other.
        let was_offered = last.as_ref().is_some_and(|last| last.status.is_next_round_begun);
        let mut state = RoundState::open(spin_enabled, last.as_ref());
        state.bonus.keys_on_screen = last.as_ref().map_or(self.starting_keys, |last| last.bonus.keys_on_screen);
        state.limits = self.play.as_ref().and_then(|play| self.game.limits_at(play.speed())).map(Arc::new);
        let wrong_kind = self.presses.wagered(&self.game, is_purchase, self.clock.now);
        self.open =
            Some(CheckedRound::new(state, self.balance.open(last.is_none()), objection.is_some() && !was_offered));
        self.rounds += 1;
        self.modal.new_round();
        if let Some(RoundState { status, .. }) = last {
            if status.latest.is_none() && !status.refused {
                self.sequence.forget();
            }
            self.has_whole_round |= status.is_played_out();
            if status.has_given_up {
                self.timed_out = status.ids.last().cloned();
            }
            for id in status.ids {
                self.earlier.add(id);
            }
        }
        // Autoplay's own rules say more of a bet that it should not have placed.
        if let Some(finding) = objection.filter(|_| !is_automatic).or(wrong_kind) {
            self.report(finding, out);
        }
        for finding in of_play {
            self.report(finding, out);
        }
    }

    #[inline(always)]
    fn check(&mut self, stale_id: Option<&Name>, hook: Hook, out: &mut Vec<Finding>) {
        if let Some(open) = &mut self.open {
            let findings = open.check(&self.game, self.clock.now, stale_id, hook);
            if !findings.is_empty() {
                self.report_all(findings, out);
            }
        }
    }

    /// For a finding of the session's own, which is made once in a round like any other.
    #[cold]
    fn report_admitted(&mut self, finding: Finding, out: &mut Vec<Finding>) {
        if self.open.as_mut().is_none_or(|open| open.admits(finding.rule)) {
            self.report(finding, out);
        }
    }

    pub fn report_on_latest(&self, rule: Rule, message: String, out: &mut Vec<Finding>) {
        self.report(Finding::new(rule, self.clock.now.place(), message), out);
    }

    #[cold]
    #[inline(never)]
    fn report_all(&self, findings: impl IntoIterator<Item = Finding>, out: &mut Vec<Finding>) {
        for finding in findings {
            self.report(finding, out);
        }
    }

    /// Stamps a finding with its round, and with its time in the trace's own clock.
    #[cold]
    pub fn report(&self, finding: Finding, out: &mut Vec<Finding>) {
        let is_the_servers = finding.rule.row().party == Party::Server;
        if (self.is_unlogged() && finding.rule.needs_logs()) || (self.has_own_server() && is_the_servers) {
            return;
        }
        let id = || self.round()?.status.ids.last().cloned();
        out.push(Finding {
            t: self.clock.origin.map(|origin| origin + finding.t.unwrap_or(self.clock.now.t)),
            round: finding.round.or(self.rounds.checked_sub(1)),
            round_id: finding.round_id.clone().or_else(id),
            ..finding
        });
    }
}
