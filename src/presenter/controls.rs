//! Speed, autoplay, the bet and the timeout, and what a market takes away of them.

use super::state::{AutomaticPlay, ControlsState, Mode, PresenterState};
use crate::model::{
    Action, AutoplayTerms, Bug, ControlAction, ControlPress, Limits, Money, PlayControls, Receipt, Reply, Rule, Speed,
    Time,
};

impl PresenterState {
    fn offers(&self, is_offered: fn(&PlayControls) -> bool) -> bool {
        self.game.play_controls.as_ref().is_some_and(is_offered)
    }

    /// Whether the market forbids something, and the bug that would ignore that is off.
    pub(super) fn obeys(&self, rule: Rule, bug: Bug) -> bool {
        self.game.is_bound_by(rule) && !self.has(bug)
    }

    fn show(&mut self, action: ControlAction) {
        self.replies.push(Reply::of(Action::Control(action), None));
    }

    /// A timer runs beside whatever is playing.
    fn start_timer(&mut self, length: Time) -> u64 {
        self.animations += 1;
        self.replies.push(Reply::Animate { id: self.animations, length });
        self.animations
    }

    pub(super) fn limits(&self) -> Limits {
        self.game.limits_at(self.controls.speed).unwrap_or_else(|| self.game.limits.clone())
    }

    pub(super) fn at_speed(&self, usual: Time) -> Time {
        if self.controls.speed == Speed::Normal { usual } else { usual.share(3) }
    }

    fn bet_levels(&self) -> Vec<Money> {
        let most = self.game.market.as_ref().and_then(|market| market.most_stake.as_ref());
        let most = most.filter(|_| !self.has(Bug::EveryLevelEverywhere)).map_or(Money::MAX, |most| most.amount);
        self.game.bet_levels().iter().copied().filter(|&level| level <= most).collect()
    }

    pub(super) fn open_controls(&mut self) {
        self.controls.first_bet = self.bet_levels().into_iter().min_by_key(|level| level.apart_from(Money::USUAL_BET));
        self.set_bet(self.controls.first_bet);
    }

    fn set_bet(&mut self, bet: Option<Money>) {
        self.controls.bet = bet;
        if let Some(amount) = bet {
            self.show(ControlAction::BetShow { amount });
        }
    }

    pub(super) fn press_control(&mut self, press: ControlPress) {
        let is_idle = self.spin_enabled && self.mode == Mode::Ready && !self.screen.modal.is_open;
        let automatic = self.controls.automatic;
        match press {
            ControlPress::PressSpeed { mode } => self.press_speed(mode),
            ControlPress::PressBet { amount }
                if (is_idle || self.has(Bug::BetChangesInRound)) && self.bet_levels().contains(&amount) =>
            {
                self.set_bet(Some(amount.plus(Money(self.has(Bug::TakesAnyBet).into()))))
            }
            ControlPress::PressAutoplay(terms) if is_idle => self.start_autoplay(terms),
            ControlPress::StopAutoplay
                if automatic.is_some_and(|play| play.terms.is_some()) && !self.has(Bug::AutoplayIgnoresStop) =>
            {
                self.stop_automatic()
            }
            ControlPress::HoldSpin if automatic.is_none() && !self.screen.modal.is_open => self.hold(is_idle),
            ControlPress::ReleaseSpin if automatic.is_some_and(|play| play.terms.is_none()) => self.stop_automatic(),
            _ => {}
        }
    }

    fn press_speed(&mut self, mode: Speed) {
        let is_offered =
            self.game.offers_speed(mode) || (self.has(Bug::TurboEverywhere) && self.game.limits_at(mode).is_some());
        if is_offered && mode != self.controls.speed && !(mode == Speed::Normal && self.has(Bug::TurboSticks)) {
            self.controls.speed = mode;
            self.show(ControlAction::SpeedShow { mode });
        }
    }

    fn start_autoplay(&mut self, terms: AutoplayTerms) {
        let is_forbidden = self.obeys(Rule::MarketAutoplay, Bug::AutoplayEverywhere)
            || self.obeys(Rule::NoFreshPress, Bug::AutoplayEverywhere);
        if self.offers(|controls| controls.autoplay) && !is_forbidden {
            self.controls.automatic = Some(AutomaticPlay { terms: Some(terms), ..AutomaticPlay::default() });
            self.bet_automatically();
        }
    }

    fn hold(&mut self, is_idle: bool) {
        if self.obeys(Rule::MarketSpacebar, Bug::SpacebarEverywhere) {
            return;
        }
        let is_forbidden = self.obeys(Rule::MarketAutoplay, Bug::HoldEverywhere)
            || self.obeys(Rule::NoFreshPress, Bug::HoldEverywhere);
        if self.offers(|controls| controls.hold_to_spin) && !is_forbidden {
            self.controls.automatic = Some(AutomaticPlay::default());
        }
        if is_idle {
            self.wager(false);
        }
    }

    pub(super) fn stop_automatic(&mut self) {
        if self.controls.automatic.take().is_some_and(|play| play.terms.is_some()) {
            self.show(ControlAction::AutoplayShow { running: false, left: None });
        }
    }

    pub(super) fn bet_automatically(&mut self) {
        self.wager(false);
        let Some(play) = &mut self.controls.automatic else { return };
        play.placed = play.placed.saturating_add(1);
        let (Some(terms), placed) = (play.terms, play.placed) else { return };
        let left = terms.spins.map(|spins| spins.saturating_sub(placed));
        if left == Some(0) && !(self.has(Bug::AutoplayOneMore) && Some(placed) == terms.spins) {
            self.stop_automatic();
        } else {
            self.show(ControlAction::AutoplayShow { running: true, left });
        }
    }

    /// Stops autoplay if the round that has just been shown reaches one of its limits.
    fn count_automatic_round(&mut self) {
        let always_stops = self.offers(|controls| controls.autoplay_stops_on_feature);
        let ignores_limits = self.has(Bug::AutoplayIgnoresLimits);
        let (Some(play), Some(receipt)) = (&mut self.controls.automatic, &self.screen.receipt) else { return };
        let Some(terms) = play.terms.filter(|_| !ignores_limits) else { return };
        let won = receipt.payout.plus(self.screen.bonus.state.as_ref().map_or(Money::ZERO, |state| state.total));
        (play.staked, play.returned) = (play.staked.plus(receipt.stake), play.returned.plus(won));
        let has_lost_enough = terms.loss_limit.is_some_and(|limit| play.staked >= play.returned.plus(limit));
        let has_won_enough = terms.win_limit.is_some_and(|limit| won > limit);
        if has_lost_enough || has_won_enough || (receipt.has_feature() && (always_stops || terms.stop_on_feature)) {
            self.stop_automatic();
        }
    }

    /// The round has been shown.
    pub(super) fn offer_next_round(&mut self) {
        self.controls.awaits_least_time = self.controls.least_timer.is_some();
        if self.controls.awaits_least_time {
            return;
        }
        self.count_automatic_round();
        if self.controls.automatic.is_some() {
            self.bet_automatically();
        } else {
            self.set_spin(true);
        }
    }

    /// Starts a round's timers, and gives the bet for its wager.
    pub(super) fn begin_controlled_round(&mut self, purchase: bool) -> Option<Money> {
        let least = match self.game.market.as_deref() {
            _ if self.has(Bug::NoLeastTime) => None,
            Some(market) if self.has(Bug::NoLeastAverage) => market.least_round.as_ref().map(|least| least.ms),
            market => market.map(|market| market.least_time()).filter(|&least| least > Time::ZERO),
        };
        let timeout = self.game.timeout().filter(|_| !self.has(Bug::WaitsForEver));
        self.controls.least_timer = least.map(|least| self.start_timer(least));
        self.controls.timeout_timer = timeout.map(|timeout| self.start_timer(timeout));
        (self.controls.awaits_least_time, self.controls.has_given_up) = (false, false);
        let bet = if self.has(Bug::SendsFirstBet) { self.controls.first_bet } else { self.controls.bet }?;
        let sale = self.game.pick_bonus.as_ref().and_then(|bonus| bonus.purchase.as_ref());
        Some(sale.filter(|_| purchase && self.has(Bug::SendsPriceAsBet)).map_or(bet, |sale| sale.price.of(bet)))
    }

    pub(super) fn least_time_passed(&mut self) {
        self.controls.least_timer = None;
        if self.controls.awaits_least_time {
            self.offer_next_round();
        }
    }

    /// The bet may have been taken, so Spin stays disabled until the server has said.
    pub(super) fn give_up(&mut self) {
        (self.controls.timeout_timer, self.controls.has_given_up) = (None, true);
        self.show(ControlAction::GiveUp);
        self.stop_automatic();
        if self.has(Bug::TimeoutBetsAgain) {
            return self.wager(false);
        }
        self.set_failure(true);
        self.log(Action::Reconcile);
    }

    /// The bet comes back with the round, and the least time goes on running. All else starts afresh.
    pub(super) fn reload_controls(&mut self) {
        let ControlsState { bet, first_bet, least_timer, automatic, .. } = self.controls;
        let automatic = automatic.filter(|_| self.has(Bug::AutoplaySurvivesReload));
        self.controls = ControlsState { first_bet, least_timer, automatic, ..ControlsState::default() };
        self.set_bet(if self.has(Bug::ReloadResetsBet) { self.bet_levels().into_iter().min() } else { bet });
    }

    pub(super) fn may_celebrate(&self, receipt: &Receipt) -> bool {
        receipt.payout > receipt.stake || !self.obeys(Rule::FalseWin, Bug::CelebratesAnyReturn)
    }

    pub(super) fn celebrate(&mut self, receipt: &Receipt) {
        if self.game.reads_controls() && self.may_celebrate(receipt) {
            self.log(Action::Control(ControlAction::Celebrate));
        }
    }

    /// The help opens on the top pay of the game's last symbol that has one.
    pub(super) fn show_help_amount(&mut self) {
        let bet = if self.has(Bug::HelpKeepsFirstBet) { self.controls.first_bet } else { self.controls.bet };
        let top = self
            .game
            .symbols
            .iter()
            .rev()
            .find_map(|symbol| Some((symbol.name.clone(), symbol.pays.last_key_value()?)));
        if let Some((bet, (symbol, (&count, pay)))) = bet.zip(top) {
            self.show(ControlAction::HelpAmount { symbol, count, amount: pay.of(bet) });
        }
    }
}
