//! Hands each event to the checks of this folder.

use super::autoplay::{AutoplayCheck, WagerCause};
use super::bet::BetCheck;
use super::market_pace::PaceCheck;
use super::market_play::ForbiddenPlayCheck;
use super::market_stake::StakeCheck;
use super::reel_times::ReelTimer;
use super::slam_stop::SlamStopCheck;
use super::speed::SpeedCheck;
use super::surroundings::Surroundings;
use super::tell::TellCheck;
use crate::model::{
    Event, Finding, Game, Input, Money, Observation, Rule, Situation, Situations, Speed, situations_where,
};
use crate::rules::clock::Moment;
use crate::rules::round::RoundState;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlayChecks {
    speed: SpeedCheck,
    autoplay: AutoplayCheck,
    bet: BetCheck,
    reels: ReelTimer,
    tell: TellCheck,
    slam_stop: SlamStopCheck,
    forbidden: ForbiddenPlayCheck,
    pace: PaceCheck,
    stake: StakeCheck,
    /// The press that the next wager may be for: one that was made with no round left to finish.
    press: Option<Moment>,
    /// Whether Spin was enabled for it, so that it was not queued.
    is_press_fresh: bool,
    /// Those since the latest wager.
    situations: Situations,
}

/// Where the trace stands.
#[derive(Clone, Copy)]
pub struct PlayMoment<'a> {
    pub game: &'a Game,
    pub round: Option<&'a RoundState>,
    pub round_index: Option<usize>,
    pub now: Moment,
    pub is_unlogged: bool,
}

impl PlayChecks {
    fn run<T>(&mut self, at: PlayMoment, check: impl FnOnce(&mut Self, &mut Surroundings) -> T) -> (T, Vec<Finding>) {
        let PlayMoment { game, round, round_index, now, is_unlogged } = at;
        let mut around = Surroundings {
            game,
            round,
            round_index,
            now,
            is_unlogged,
            situations: self.situations,
            findings: Vec::new(),
        };
        let result = check(self, &mut around);
        self.situations = around.situations;
        (result, around.findings)
    }

    pub fn speed(&self) -> Speed {
        self.speed.mode
    }

    /// Whether autoplay or a held key will place the next bet.
    pub fn bets_by_itself(&self) -> bool {
        self.autoplay.is_running()
    }

    pub fn situations(&self, game: &Game) -> Situations {
        let of_trace = [
            (Situation::SkipsCompared, self.tell.can_compare()),
            (Situation::AverageTimed, self.pace.has_average(game)),
        ];
        self.situations | situations_where(of_trace)
    }

    /// Any event but a wager, once it has counted in its round.
    pub fn event(&mut self, event: &Event, at: PlayMoment) -> Vec<Finding> {
        self.run(at, |checks, around| {
            checks.note_press(event, around);
            checks.speed.event(event, around);
            checks.autoplay.event(event, around);
            checks.bet.event(event, around);
            if let Some(spin) = checks.reels.event(event, checks.speed.mode, around) {
                checks.tell.take(&spin, around);
                checks.slam_stop.take(&spin, around);
            }
            if around.game.market.is_some() {
                checks.forbidden.event(event, around);
                checks.pace.event(event, around);
                checks.stake.event(event, around);
            }
        })
        .1
    }

    fn note_press(&mut self, event: &Event, around: &Surroundings) {
        use crate::model::ControlPress::HoldSpin;
        let is_offered = around.round.is_none_or(|round| round.status.finished || round.status.spin_enabled);
        match event {
            Event::Input(Input::PressSpin | Input::PressBuy | Input::Control(HoldSpin))
                if is_offered && !around.is_unlogged =>
            {
                self.is_press_fresh = around.round.is_none_or(|round| round.status.spin_enabled)
                    || (self.is_press_fresh && self.press.is_some());
                self.press = Some(around.now);
            }
            Event::Observed(seen)
                if around.is_unlogged
                    && matches!(**seen, Observation::Press | Observation::Hold | Observation::Dismissal) =>
            {
                (self.press, self.is_press_fresh) = (Some(around.now), true)
            }
            Event::Input(Input::Reconnect) => self.press = None,
            _ => {}
        }
    }

    /// `at` has the round that the wager closes. Says whether the wager is one of autoplay's or of a held key's.
    pub fn wager(&mut self, purchase: bool, bet: Option<Money>, at: PlayMoment) -> (bool, Vec<Finding>) {
        // What came up before the first wager counts in the first round.
        if at.round.is_some() {
            self.situations.clear();
        }
        self.situations |= situations_where([(Situation::MarketBet, at.game.market.is_some())]);
        self.run(at, |checks, around| {
            let press = checks.press.take();
            let cause = checks.autoplay.wager(press.is_some(), around);
            checks.speed.wager(around);
            checks.bet.wager(purchase, bet, around);
            checks.reels.wager(checks.speed.mode, around.now);
            if around.game.market.is_some() {
                let press = press.filter(|_| checks.is_press_fresh);
                checks.forbidden.wager(cause, press.is_some(), purchase, around);
                checks.pace.wager(press, around);
                checks.stake.wager(purchase, bet, around);
            }
            cause != WagerCause::Player
        })
    }

    /// What can be said only once the round is closed.
    pub fn close_round(&mut self, at: PlayMoment) -> Vec<Finding> {
        self.run(at, |checks, around| checks.stake.close_round(around)).1
    }

    pub fn finish(&mut self, at: PlayMoment) -> Vec<Finding> {
        self.run(at, |checks, around| {
            checks.autoplay.forget_run(around);
            checks.tell.finish(around);
            if around.game.is_bound_by(Rule::SlamStop) {
                checks.slam_stop.finish(around);
            }
            checks.pace.finish(around);
        })
        .1
    }
}
