//! The round core: the wager, Spin, the wallet, reconnects and failure.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::state::{Animation, MeterMoment, Mode, PresenterState, ResultAnimation, ScreenState};
use super::steps::PAUSE;
use crate::maths;
use crate::model::{
    Action, Bug, Game, InfoModal, Input, Money, Phase, PhaseKind, RawReceipt, Receipt, Reply, RoundStep, Rule, Time,
};
use crate::rules::{RoundSoFar, check_receipt};

/// The wait before each `reconcile` that follows a blocking receipt. After the last, the presenter
/// stays on the failure screen.
const RETRY_AFTER: [Time; 3] = [Time::ms(600), Time::ms(1_200), Time::ms(2_400)];
const REFUSAL: Time = Time::ms(1_200);

impl PresenterState {
    pub fn new(game: Arc<Game>, bugs: Vec<Bug>, balance: Money, deck: Option<Arc<InfoModal>>) -> Self {
        Self {
            game,
            bugs,
            deck,
            mode: Mode::Ready,
            screen: ScreenState::default(),
            controls: Default::default(),
            spin_enabled: true,
            has_wagered: false,
            confirmed_balance: balance,
            round_ids: Vec::new(),
            earlier_ids: BTreeSet::new(),
            previous: None,
            so_far: RoundSoFar::default(),
            stored_step: 0,
            was_reconnected: false,
            animations: 0,
            animations_before_step: 0,
            earlier_animations: 0,
            replies: vec![Reply::of(Action::Balance { amount: balance }, None)],
        }
    }

    pub fn step_of<'a>(&self, receipt: &'a Receipt) -> &'a RoundStep {
        &receipt.steps[self.screen.step_index]
    }

    pub fn has(&self, bug: Bug) -> bool {
        self.bugs.contains(&bug)
    }

    pub fn input(&mut self, input: &Input) {
        match input {
            &Input::PressInfo(click) => _ = self.deck.clone().and_then(|deck| self.click_modal(&deck, click)),
            &Input::Control(press) => self.press_control(press),
            &Input::AnimationDone { id, .. } if self.controls.least_timer == Some(id) => self.least_time_passed(),
            &Input::AnimationDone { id, .. } if self.controls.timeout_timer == Some(id) => self.give_up(),
            // The modal covers the game's controls.
            Input::PressSpin | Input::PressBuy | Input::PressTile { .. } if self.screen.modal.is_open => {}
            Input::PressSpin
                if self.has(Bug::SpinDeadAfterWin) && self.is_showing(|receipt| receipt.payout > Money::ZERO) => {}
            Input::PressSpin if self.spin_enabled || self.has(Bug::SpinIgnoresLock) => {
                self.wager(self.has(Bug::BuyModeSticks) && self.is_showing(|receipt| receipt.triggers.is_purchase()))
            }
            Input::PressTile { .. } if self.has(Bug::RestoredTilesDead) && self.screen.is_restore => {}
            Input::PressSpin if self.has(Bug::BetsOnFreeSpin) && self.is_in_free_spins() => self.wager(false),
            Input::PressBuy if (self.spin_enabled || self.has(Bug::BuyIgnoresLock)) && self.can_buy() => {
                self.wager(true)
            }
            &Input::PressTile { tile } => _ = self.press_tile(tile),
            Input::BonusState { state } => self.take_state(state),
            Input::PressSkip => self.skip(),
            Input::ClosePopup => self.close_popup(),
            Input::Receipt { receipt } if self.mode == Mode::Waiting => self.receive(receipt),
            Input::Receipt { .. } if self.controls.has_given_up && self.has(Bug::LateAnswerReplays) => {
                self.screen.queue.clear();
                self.begin_step(0);
            }
            Input::Refused { .. } if self.mode == Mode::Waiting => self.refused(),
            Input::Reconnect if self.has_wagered => self.reconnect(),
            &Input::AnimationDone { id, .. } if self.screen.awaited == Some(id) => match self.screen.queue.front() {
                Some(Animation::Bonus) => self.bonus_animated(),
                _ => self.finish_animation(),
            },
            &Input::AnimationDone { id, .. } if id <= self.earlier_animations => self.stale_completion(),
            &Input::AnimationDone { id, .. }
                if id <= self.animations_before_step
                    && self.screen.awaited.is_some()
                    && self.has(Bug::StaleCompletionEndsStep) =>
            {
                self.finish_animation()
            }
            _ => {}
        }
    }

    pub fn tick(&mut self) {
        if self.mode == Mode::Waiting && self.screen.shows_failure {
            self.retry();
        } else {
            self.anticipation_timer();
            self.retry_pick();
        }
    }

    fn is_showing(&self, is_meant: impl Fn(&Receipt) -> bool) -> bool {
        self.screen.receipt.as_deref().is_some_and(is_meant)
    }

    fn can_buy(&self) -> bool {
        (self.game.market_allows_purchase() || self.has(Bug::BuyEverywhere))
            && self
                .game
                .pick_bonus
                .as_ref()
                .is_some_and(|bonus| bonus.purchase.is_some() || self.has(Bug::BuysWhereForbidden))
    }

    pub fn wager(&mut self, purchase: bool) {
        let screen = std::mem::take(&mut self.screen);
        self.screen.modal = screen.modal;
        if screen.shows_failure {
            self.end(PhaseKind::Failure);
        }
        self.previous = screen.receipt.or(self.previous.take());
        self.earlier_ids.extend(self.round_ids.drain(..));
        (self.mode, self.has_wagered, self.earlier_animations) = (Mode::Waiting, true, self.animations);
        (self.so_far, self.stored_step, self.was_reconnected) = Default::default();
        let bet = self.begin_controlled_round(purchase);
        self.log(Action::Wager { purchase, bet });
        if !self.has(Bug::LocksOnReceipt) {
            self.set_spin(false);
        }
        if self.game.required_styles.debit_at_press {
            // The server chooses the bet of a run, so a debit at the press is the usual bet, or the last round's.
            let bet = self.previous.as_ref().map_or(Money::USUAL_BET, |previous| previous.bet.max(Money(1)));
            self.log(Action::Balance { amount: self.confirmed_balance.minus(bet).unwrap_or_default() });
        }
        self.log(Action::CellsSpin { cells: self.game.cells() });
    }

    fn reconnect(&mut self) {
        self.screen = ScreenState { is_restore: true, ..ScreenState::default() };
        (self.mode, self.was_reconnected) = (Mode::Waiting, true);
        self.set_spin(false);
        self.reload_controls();
        self.log(Action::Reconcile);
    }

    fn receive(&mut self, record: &Arc<RawReceipt>) {
        if record.round_id.as_ref().is_some_and(|id| self.earlier_ids.contains(id)) {
            return;
        }
        let Some(part) = self.so_far.take(&self.game, record, None) else { return };
        let (findings, receipt) = (part.findings, part.receipt);
        // While it waits for further steps, a receipt with none is not the answer.
        if self
            .screen
            .receipt
            .as_ref()
            .zip(receipt.as_ref())
            .is_some_and(|(held, new)| new.steps.len() <= held.steps.len())
        {
            return;
        }
        self.round_ids.extend(record.round_id.clone());
        self.controls.timeout_timer = None;
        self.set_spin(false);
        let receipt = match receipt {
            Some(_) if self.has(Bug::RejectsOddAmounts) && !findings.is_empty() => None,
            None if self.has(Bug::CountsLocally) => self.settle_locally(record),
            receipt => receipt,
        };
        match receipt {
            Some(receipt) => self.present(Arc::new(receipt)),
            None => self.fail(),
        }
    }

    /// What a client that trusts its own arithmetic makes of a receipt's grid and bet.
    fn settle_locally(&self, record: &RawReceipt) -> Option<Receipt> {
        let settled =
            maths::settle(&self.game, record.round_id.clone()?, record.first_grid()?, record.bet?, Money::ZERO);
        check_receipt(&self.game, &RawReceipt { currency: record.currency.clone(), balance: record.balance, ..settled })
            .1
    }

    fn fail(&mut self) {
        self.stop_automatic();
        self.set_failure(true);
        if self.has(Bug::FailureEnablesSpin) {
            self.set_spin(true);
        }
        let after = if self.has(Bug::NeverReconciles) { None } else { RETRY_AFTER.get(self.screen.retries) };
        self.replies.extend(after.map(|&after| Reply::Wake { after: after.min(self.game.limits.major_ms) }));
    }

    fn retry(&mut self) {
        let retries = self.screen.retries + 1;
        if self.has(Bug::RetriesWithWager) {
            self.wager(false);
        } else {
            self.log(Action::Reconcile);
        }
        self.screen.retries = retries;
    }

    fn refused(&mut self) {
        (self.controls.timeout_timer, self.controls.least_timer) = (None, None);
        self.stop_automatic();
        self.mode = Mode::Presenting;
        self.set_spin(false);
        if self.game.required_styles.debit_at_press {
            self.set_balance(Some(self.confirmed_balance));
        }
        self.land_on_previous_grid();
        self.screen.queue = [Animation::Refusal].into();
        self.start_animation();
    }

    fn present(&mut self, receipt: Arc<Receipt>) {
        self.set_failure(false);
        self.mode = Mode::Presenting;
        self.screen.is_restore &= !self.has(Bug::ReconnectReplaysRound);
        if self.screen.receipt.replace(receipt.clone()).is_some() {
            return self.next_step();
        }
        // The win stays out of the wallet until the total, unless the player may have seen it already.
        let shows_win = self.screen.is_restore || self.has(Bug::CreditsOnReceipt);
        self.set_balance(if shows_win { receipt.balance } else { receipt.balance_before_win() });
        self.show_meter(&receipt, MeterMoment::Before);
        self.begin_step(if self.has(Bug::ReconnectRestartsFeature) { 0 } else { self.stored_step });
        if std::mem::take(&mut self.screen.has_queued_skip) {
            self.skip();
        }
    }

    /// Starts the first animation in the queue, or ends the round.
    pub fn start_animation(&mut self) {
        let length = match self.screen.queue.front().cloned() {
            Some(Animation::Reels(stop)) => Some(self.start_stop(&stop)),
            Some(Animation::Result(show @ ResultAnimation::Total(_)))
                if self.controls.automatic.is_some() && self.has(Bug::AutoplayOverlaps) =>
            {
                self.start_show(&show);
                return self.bet_automatically();
            }
            Some(Animation::Result(show)) => self.start_show(&show),
            Some(Animation::Refusal) => {
                self.set_failure(true);
                Some(REFUSAL.min(self.game.limits.major_ms))
            }
            Some(Animation::Teaser) => Some(self.start_teaser()),
            Some(Animation::Bonus) => return self.start_bonus(),
            Some(Animation::Prompt(spins)) => return self.start(Phase::FeatureStart { spins: Some(spins) }),
            Some(Animation::Counters) => {
                if let Some(receipt) = self.screen.receipt.clone() {
                    self.show_counters(&receipt, true);
                }
                None
            }
            Some(Animation::Pause) => Some(PAUSE.min(self.game.limits.major_ms)),
            Some(Animation::NextStep) => return self.next_step(),
            None => return self.end_round(),
        };
        match length {
            Some(length) => self.animate(length),
            None => {
                self.screen.queue.pop_front();
                self.start_animation();
            }
        }
    }

    pub fn finish_animation(&mut self) {
        self.end_animation();
        self.start_animation();
    }

    pub fn end_animation(&mut self) {
        self.screen.awaited = None;
        match self.screen.queue.pop_front() {
            Some(Animation::Reels(stop)) => self.land(&stop),
            Some(Animation::Result(show)) => self.end_show(&show),
            Some(Animation::Refusal) => self.set_failure(false),
            Some(Animation::Teaser) => self.end_teaser(),
            Some(Animation::Prompt(_)) => self.end(PhaseKind::FeatureStart),
            Some(Animation::Bonus | Animation::Counters | Animation::Pause | Animation::NextStep) | None => {}
        }
    }

    pub fn skip(&mut self) {
        let is_in_paid_spin =
            self.screen.step_index == 0 && matches!(self.screen.queue.front(), None | Some(Animation::Reels(_)));
        if is_in_paid_spin && self.obeys(Rule::SlamStop, Bug::SlamStopEverywhere) {
            return;
        }
        self.screen.was_skipped |= self.has(Bug::SkipDropsStep);
        match self.screen.queue.front().cloned() {
            Some(Animation::Reels(_)) => self.skip_reels(),
            Some(Animation::Result(show)) => self.skip_show(&show),
            Some(Animation::Teaser | Animation::Prompt(_) | Animation::Pause) => self.finish_animation(),
            Some(Animation::Bonus) => self.bonus_animated(),
            None if self.mode == Mode::Waiting && self.has(Bug::SkipBeforeReceiptLands) => self.land_on_previous_grid(),
            None if self.mode == Mode::Waiting && self.game.required_styles.queue_early_skip => {
                self.screen.has_queued_skip = self.screen.receipt.is_none() && !self.screen.is_restore
            }
            // Otherwise a skip before the receipt is dropped.
            Some(Animation::Refusal | Animation::Counters | Animation::NextStep) | None => {}
        }
    }

    pub fn end_round(&mut self) {
        if let Some(receipt) = self.screen.receipt.clone() {
            let again = if self.has(Bug::CreditsJackpotTwice) { receipt.first_step().jackpot.as_ref() } else { None };
            // The receipts of a bonus's free spins come after its last state.
            let after_bonus =
                if receipt.steps_before_package(&self.game).is_some() { None } else { self.balance_after_bonus() };
            let credits_again = self.has(Bug::ResumeCreditsAgain) && self.was_reconnected && receipt.steps.len() > 1;
            let balance = after_bonus
                .or(receipt.balance)
                .map(|balance| balance.plus(if credits_again { receipt.payout } else { Money::ZERO }));
            self.set_balance(balance.map(|balance| balance.plus(again.map_or(Money::ZERO, |award| award.amount))));
            self.show_meter(&receipt, MeterMoment::After);
        }
        if self.has(Bug::ClosesWithRound) && self.screen.modal.is_open {
            self.close_modal();
        }
        self.mode = Mode::Ready;
        self.offer_next_round();
    }

    /// A correct client does nothing with a completion from an earlier round.
    fn stale_completion(&mut self) {
        let Some(previous) = self.previous.clone() else { return };
        let round_id = || Some(previous.round_id.clone());
        if self.has(Bug::StaleCompletionEnablesSpin) {
            self.spin_enabled = true;
            self.replies.push(Reply::of(Action::SpinButton { enabled: true }, round_id()));
        }
        if self.has(Bug::StaleCompletionShowsLine)
            && let Some(line) = previous.last_step().wins.first()
        {
            self.replies.push(Reply::of(Action::PhaseStart(line.phase()), round_id()));
        }
    }

    pub fn set_failure(&mut self, shown: bool) {
        match (std::mem::replace(&mut self.screen.shows_failure, shown), shown) {
            (false, true) => self.start(Phase::Failure),
            (true, false) => self.end(PhaseKind::Failure),
            _ => {}
        }
    }

    pub fn set_spin(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.spin_enabled, enabled) != enabled {
            self.log(Action::SpinButton { enabled });
        }
    }

    pub fn set_balance(&mut self, amount: Option<Money>) {
        if let Some(amount) = amount {
            self.confirmed_balance = amount;
            self.log(Action::Balance { amount });
        }
    }

    pub fn animate(&mut self, length: Time) {
        self.animations += 1;
        self.screen.awaited = Some(self.animations);
        self.replies.push(Reply::Animate { id: self.animations, length });
    }

    pub fn start(&mut self, phase: Phase) {
        self.log(Action::PhaseStart(phase));
    }

    pub fn end(&mut self, phase: PhaseKind) {
        self.log(Action::end_of(phase, None));
    }

    pub fn log(&mut self, action: Action) {
        let round_id = self.screen.receipt.as_ref().map(|receipt| receipt.round_id.clone());
        self.replies.push(Reply::of(action, round_id));
    }
}
