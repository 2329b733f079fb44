//! What any player does: gets past the splash screen, presses Spin, dismisses what waits, and sees the round to its end.

use std::time::{Duration, Instant};

use super::control_sequence::raise_bet;
use super::error::PlayError;
use super::game_session::{GameSession, PressPurpose, QUIET};
use crate::model::{AnswerFate, Control, Observation, RouteRole, Time};

/// A game may start its reels before its bet leaves.
const BET_PATIENCE: Time = Time::ms(2_000);
const SPIN_TRIES: u32 = 8;
/// A press that sends no bet which the adapter knows may have sent one that cannot be seen, as from a worker.
const TRIES_ON_REAL_SERVER: usize = 3;
/// A game that goes on betting by itself never comes to rest.
const MOST_FURTHER_BETS: usize = 4;
/// Of a game that owes something and shows nothing new, one after each quiet spell.
const DISMISSALS: usize = 12;
/// Where the figures say nothing, a whole feature may pass in silence.
const BLIND_DISMISSALS: usize = 60;
/// A game that owes nothing is taken to be at rest after this, whatever still counts on its screen.
const LONGEST_AFTERMATH: Time = Time::ms(30_000);
const LONGEST_SILENT_TAIL: Time = Time::ms(6_000);
const LONGEST_ROUND: Time = Time::ms(900_000);
/// Lets work that the probe cannot see, such as a sound or a module that is being loaded, come to its end.
const REAL_PAUSE: Duration = Duration::from_millis(100);
/// While a page loads, its clock goes at about four times the real one, so that its own timeouts do not run out.
const LOADING_STEP: (Time, Duration) = (Time::ms(128), Duration::from_millis(30));
const STILL_PERCENT: usize = 1;
const SPINNING_PERCENT: usize = 3;
const MIDDLE: Control = Control::Place([0.5, 0.5]);

/// Something to do at a time, while the round goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interference {
    PressSpin,
    PressSkip,
    /// Presses Spin this often until a bet goes out.
    BetAtOnce(Time),
    Reload,
    RaiseBet,
}

pub struct OutsidePlayer<'a> {
    pub session: GameSession<'a>,
    load_limit: Duration,
    /// How long the first load took, up to its first bet.
    load_time: Duration,
    /// Figures such as a jackpot's count on for ever, and so say nothing of the round.
    has_restless_figures: bool,
    /// Where nothing can be read, a still picture is the sign of rest, unless the picture never is still.
    has_restless_picture: bool,
    /// A click in the middle places a bet.
    bets_on_any_click: bool,
    /// How much longer than others this game goes on with no news, as it has shown by not taking Spin.
    silent_tail: Time,
    /// For how much of a round nothing is dismissed, to see whether the game gets through it by itself.
    pub patience: Time,
}

impl<'a> OutsidePlayer<'a> {
    pub fn new(session: GameSession<'a>, load_limit: Duration) -> Self {
        Self {
            session,
            load_limit,
            load_time: Duration::ZERO,
            has_restless_figures: false,
            has_restless_picture: false,
            bets_on_any_click: false,
            silent_tail: Time::ZERO,
            patience: Time::ZERO,
        }
    }

    /// Loads the page, and plays its first round. That a bet goes out is the one sure sign that a game is ready.
    pub fn start(&mut self, url: &str) -> Result<(), PlayError> {
        let (began, seconds) = (Instant::now(), self.load_limit.as_secs());
        self.session.open(url)?;
        self.session.frame()?;
        let asks_first = self
            .session
            .adapter
            .requests
            .iter()
            .any(|route| matches!(route.role, RouteRole::Open | RouteRole::Connect));
        if !self.load_until(self.load_limit, |session| session.has_spoken() || !asks_first)? {
            return Err(PlayError::NeverAsked(seconds));
        }
        let has_real_server = self.session.own_server().is_none();
        if has_real_server {
            self.load_until(self.load_limit / 4, |session| session.log.game().scale.is_some())?;
        }
        // A game that bets unasked does so now.
        self.session.wait(QUIET)?;
        for attempt in 0.. {
            if self.try_spin(0, attempt)? {
                break;
            }
            if began.elapsed() > self.load_limit || (has_real_server && attempt + 1 == TRIES_ON_REAL_SERVER) {
                let seconds = seconds.min(began.elapsed().as_secs());
                return Err(PlayError::NeverBet { seconds, spin: self.session.adapter.spin.clone() });
            }
        }
        self.load_time = began.elapsed();
        self.settle(&[])?;
        if self.session.own_server().is_some_and(|own| own.server.round().is_none()) {
            return Err(PlayError::BetUnread);
        }
        self.session.page.note_controls()?;
        self.has_restless_figures = self.session.now() - self.session.last_new_screen < QUIET;
        self.note_rest()
    }

    /// Says whether the page got there within the limit.
    fn load_until(&mut self, limit: Duration, is_there: impl Fn(&GameSession) -> bool) -> Result<bool, PlayError> {
        let (began, mut dismissals, mut dismissed_at) = (Instant::now(), 0, self.session.now());
        while !is_there(&self.session) {
            if began.elapsed() > limit {
                return Ok(false);
            }
            self.session.step(LOADING_STEP.0)?;
            std::thread::sleep(LOADING_STEP.1);
            if self.session.now() - dismissed_at > BET_PATIENCE {
                self.dismiss(dismissals)?;
                (dismissals, dismissed_at) = (dismissals + 1, self.session.now());
            }
        }
        Ok(true)
    }

    /// As [`Self::start`], for a game that may be right to take no bet. Says whether it took one.
    pub fn start_unless_it_refuses(&mut self, url: &str) -> Result<bool, PlayError> {
        let (limit, load_time) = (self.load_limit, self.load_time);
        self.load_limit = limit.min(load_time * 2 + Duration::from_secs(5));
        let started = self.start(url);
        (self.load_limit, self.load_time) = (limit, load_time);
        match started {
            Err(PlayError::NeverBet { .. }) => Ok(false),
            other => other.map(|()| true),
        }
    }

    pub fn reload(&mut self) -> Result<(), PlayError> {
        let (began, load_time, is_readable) = (Instant::now(), self.load_time, self.session.log.game().scale.is_some());
        self.session.reload()?;
        let is_loaded = |session: &GameSession| match is_readable {
            true => session.log.game().unshown_wallet().is_none(),
            false => session.has_spoken() && began.elapsed() > load_time,
        };
        // A game that never shows its wallet again is not one that is still loading, and the rules say what it is.
        self.load_until(self.load_limit.min(load_time * 3 + Duration::from_secs(3)), is_loaded)?;
        let asks_first = self.session.adapter.route(RouteRole::Open).is_some();
        let has_loaded = self.load_until(self.load_limit, |session| session.has_spoken() || !asks_first)?;
        if has_loaded { Ok(()) } else { Err(PlayError::NeverAsked(self.load_limit.as_secs())) }
    }

    pub fn press_spin(&mut self) -> Result<(), PlayError> {
        self.session.press(&self.session.adapter.spin.clone(), PressPurpose::Spin)
    }

    /// Presses Spin, and says whether the run then has more than `bets`. If not, it dismisses what may be in the way.
    fn try_spin(&mut self, bets: usize, attempt: usize) -> Result<bool, PlayError> {
        if self.session.bets.len() == bets {
            self.press_spin()?;
        }
        if !self.bet_comes(bets, BET_PATIENCE)? {
            self.dismiss(attempt)?;
            std::thread::sleep(REAL_PAUSE);
        }
        self.bet_comes(bets, Time::ms(1_000))
    }

    pub fn bet_comes(&mut self, bets: usize, patience: Time) -> Result<bool, PlayError> {
        let end = self.session.now() + patience;
        while self.session.bets.len() == bets && self.session.now() < end {
            self.session.step(end - self.session.now())?;
        }
        Ok(self.session.bets.len() > bets)
    }

    /// Says whether a bet went out. After a lost answer a game may want a reload first.
    pub fn place_bet(&mut self) -> Result<bool, PlayError> {
        let bets = self.session.bets.len();
        let follows_round = self.session.log.game().last_answer.is_none_or(|answer| answer == AnswerFate::Delivered);
        for attempt in 0..SPIN_TRIES {
            if self.try_spin(bets, attempt as usize)? {
                if attempt > 0 && follows_round {
                    self.silent_tail = LONGEST_SILENT_TAIL.min(self.silent_tail + QUIET);
                }
                return Ok(true);
            }
        }
        if self.session.was_answer_lost {
            self.reload()?;
            self.come_to_rest(&[])?;
            return self.place_bet();
        }
        self.session.log.observe(Observation::NoBet { presses: SPIN_TRIES });
        self.session.take_due_frames()?;
        Ok(false)
    }

    /// Tries the next way past a splash screen or a popup.
    pub fn dismiss(&mut self, attempt: usize) -> Result<(), PlayError> {
        let adapter = self.session.adapter.clone();
        if !adapter.continues.is_empty() {
            return self.session.press(&adapter.continues[attempt % adapter.continues.len()], PressPurpose::Dismiss);
        }
        if attempt.is_multiple_of(2) && self.session.press_button_leading_on()? {
            return Ok(());
        }
        let game = self.session.log.game();
        // Spin would start another round, and hide a balance that is wrong.
        let is_in_round =
            game.has_open_round() && game.last_answer != Some(AnswerFate::Lost) && game.unshown_win().is_some();
        let control = match attempt % 6 {
            2 => Control::Key("Enter".to_owned()),
            4 => Control::Key("Escape".to_owned()),
            5 if is_in_round && matches!(adapter.spin, Control::Key(_)) => return self.press_spin(),
            _ if self.bets_on_any_click && !game.has_open_round() => return Ok(()),
            _ => MIDDLE,
        };
        self.session.press(&control, PressPurpose::Dismiss)
    }

    /// Closes any popup that is left although nothing is owed, so that two runs rest in the same way.
    pub fn close_popups(&mut self) -> Result<(), PlayError> {
        let bets = self.session.bets.len();
        for attempt in [0, 0] {
            self.dismiss(attempt)?;
            self.session.wait(Time::ms(800))?;
        }
        if self.session.bets.len() > bets {
            self.bets_on_any_click = true;
            self.come_to_rest(&[])?;
        }
        Ok(())
    }

    /// Plays on until the game rests. Each interference has its time from now. Gives the moment of the last news.
    pub fn come_to_rest(&mut self, interferences: &[(Time, Interference)]) -> Result<Time, PlayError> {
        let bets = self.session.bets.len();
        let mut last_news = self.settle(interferences)?;
        let can_tell = self.is_left_in_doubt() && self.session.own_server().is_some() && !self.is_blind();
        if can_tell && self.session.page.has_said_nothing_of_failure()? && self.bets_in_spite_of_loss()? {
            last_news = self.settle(&[])?;
        }
        if self.is_left_in_doubt() {
            // A game that cannot know how things stand may ask for a reload.
            self.reload()?;
            last_news = self.settle(&[])?;
        }
        if self.session.bets.len() <= bets + MOST_FURTHER_BETS {
            self.note_rest()?;
        }
        Ok(last_news)
    }

    fn is_left_in_doubt(&self) -> bool {
        self.session.was_answer_lost && self.session.log.game().owes_anything()
    }

    /// For a game that has said nothing, and so has asked for no reload. If it takes a bet, it was at rest as it stood.
    fn bets_in_spite_of_loss(&mut self) -> Result<bool, PlayError> {
        let bets = self.session.bets.len();
        self.session.film_frame("rest")?;
        self.session.log.mark_possible_rest(true);
        self.press_spin()?;
        let has_bet = self.bet_comes(bets, BET_PATIENCE)?;
        self.session.log.mark_possible_rest(false);
        if !has_bet && self.session.page.has_said_nothing_of_failure()? && self.moves_within(QUIET)? {
            self.session.log.observe(Observation::NoBet { presses: 1 });
            self.session.take_due_frames()?;
        }
        Ok(has_bet)
    }

    /// Whether more of the picture changes in that time than an idle animation would.
    fn moves_within(&mut self, time: Time) -> Result<bool, PlayError> {
        let Some(first) = self.session.reduced_picture()? else { return Ok(false) };
        // A spinning reel repeats itself, so one look could find it just where it was.
        for wait in [time, Time::ms(112), Time::ms(176)] {
            self.session.wait(wait)?;
            let moved = self.session.reduced_picture()?.map(|later| first.differences(&later));
            if moved.is_some_and(|moved| moved.count() * 100 > moved.0.len() * SPINNING_PERCENT) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn note_rest(&mut self) -> Result<(), PlayError> {
        self.session.log.observe(Observation::Rest);
        self.session.take_due_frames()
    }

    fn is_blind(&self) -> bool {
        self.has_restless_figures || self.session.log.game().scale.is_none()
    }

    fn last_news(&self) -> Time {
        let session = &self.session;
        if self.has_restless_figures { session.last_request } else { session.last_request.max(session.last_new_screen) }
    }

    fn settle(&mut self, interferences: &[(Time, Interference)]) -> Result<Time, PlayError> {
        let (began, bets) = (self.session.now(), self.session.bets.len());
        let mut to_come: Vec<(Time, Interference)> =
            interferences.iter().map(|&(after, what)| (began + after, what)).collect();
        let (mut dismissals, mut dismissed_at, mut owed_at) = (0, began, began);
        while self.session.now() - began < LONGEST_ROUND && self.session.bets.len() <= bets + MOST_FURTHER_BETS {
            self.interfere(&mut to_come, bets)?;
            let (now, last_news) = (self.session.now(), self.last_news());
            let game = self.session.log.game();
            if last_news > dismissed_at {
                dismissals = 0;
            }
            if game.owes_anything() {
                owed_at = now;
            }
            let is_waiting =
                now - last_news.max(dismissed_at) >= QUIET && (now - began >= self.patience || !game.owes_anything());
            let has_gone_quiet = is_waiting && now - last_news >= QUIET + self.silent_tail;
            let most_dismissals = match self.session.was_answer_lost {
                true => 2,
                false if self.is_blind() || game.unanswered_bets > 0 => BLIND_DISMISSALS,
                false => DISMISSALS,
            };
            let is_betting_at_once = to_come.iter().any(|(_, what)| matches!(what, Interference::BetAtOnce(_)));
            if is_waiting && (game.owes_anything() || is_betting_at_once) {
                // A game that bets on top of its open round has left that round for good.
                let has_moved_on = game.has_open_round() && game.last_answer == Some(AnswerFate::Refused);
                if dismissals >= most_dismissals || (has_moved_on && dismissals > 0) {
                    break;
                }
                if game.unanswered_bets == 0 {
                    self.dismiss(dismissals)?;
                    std::thread::sleep(if dismissals > 1 { REAL_PAUSE } else { Duration::ZERO });
                }
                (dismissals, dismissed_at) = (dismissals + 1, self.session.now());
            } else if to_come.is_empty() && (has_gone_quiet || now - owed_at > LONGEST_AFTERMATH) {
                break;
            } else {
                let next = to_come.iter().map(|&(at, _)| at).min().unwrap_or(now + QUIET);
                self.session.step((next - now).max(Time::ms(1)))?;
            }
        }
        let last_news = self.last_news() + self.silent_tail;
        Ok(if self.is_blind() { last_news.max(self.wait_for_still_picture()?) } else { last_news })
    }

    /// Does what is due. `bets` is how many the run had before any of it.
    fn interfere(&mut self, to_come: &mut Vec<(Time, Interference)>, bets: usize) -> Result<(), PlayError> {
        let now = self.session.now();
        let Some(index) = to_come.iter().position(|&(at, _)| at <= now) else { return Ok(()) };
        match to_come.remove(index).1 {
            Interference::PressSpin => self.press_spin(),
            Interference::PressSkip => {
                let adapter = self.session.adapter.clone();
                self.session.press(adapter.skip.as_ref().unwrap_or(&adapter.spin), PressPurpose::Skip)
            }
            Interference::BetAtOnce(_) if self.session.bets.len() > bets => Ok(()),
            again @ Interference::BetAtOnce(every) => {
                to_come.push((now + every, again));
                self.press_spin()
            }
            Interference::Reload => self.reload(),
            Interference::RaiseBet => raise_bet(&mut self.session),
        }
    }

    /// Gives the moment at which it last moved.
    fn wait_for_still_picture(&mut self) -> Result<Time, PlayError> {
        const SECOND: Time = Time::ms(1_000);
        const MOST_SECONDS: usize = 20;
        let began = self.session.now();
        if self.has_restless_picture {
            self.session.wait(SECOND.times(MOST_SECONDS / 2))?;
            return Ok(began);
        }
        let (mut last, mut moved_at) = (self.session.reduced_picture()?, began);
        for _ in 0..MOST_SECONDS {
            self.session.wait(SECOND)?;
            let picture = self.session.reduced_picture()?;
            let moved = picture.as_ref().zip(last.as_ref()).map(|(picture, last)| picture.differences(last));
            if moved.is_some_and(|moved| moved.count() * 100 > moved.0.len() * STILL_PERCENT) {
                moved_at = self.session.now();
            } else if self.session.now() - moved_at >= QUIET {
                return Ok(moved_at);
            }
            last = picture;
        }
        self.has_restless_picture = true;
        Ok(began)
    }
}
