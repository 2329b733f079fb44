//! Deals a fixture's rounds as they are written, and after those its last grid again.

use std::sync::Arc;

use super::account::{Account, AccountStanding, Dealer, Policy, Request, ServerAnswer, Wager};
use crate::maths;
use crate::maths::bonus::{BonusEntry, enter};
use crate::model::{BonusPlan, Bug, FixtureRound, Game, Grid, Money, Name, RawReceipt, Trigger, Triggers};

const USUAL_WALLET: Money = Money(100_000);
pub const NOT_TAKEN: &str = "the bet was not taken";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FixtureDealer {
    written: Arc<[FixtureRound]>,
    /// How many of them have been dealt.
    played: usize,
    /// What to deal after them, in place of their last grid.
    further_grid: Option<Grid>,
    /// The wallet and the triggers before the latest wager, while that can still be taken back.
    before_wager: Option<(Money, Triggers)>,
    bugs: Arc<[Bug]>,
}

/// What a round really came to: its correction, if it has one.
fn outcome(answer: &FixtureRound) -> Option<&Arc<RawReceipt>> {
    answer.records().next_back()
}

/// The answer to a wager that the explorer refuses.
pub fn refusal() -> FixtureRound {
    FixtureRound::Refused { reason: NOT_TAKEN.into() }
}

/// A round that the server dealt itself takes its index as its seed.
pub fn dealt(receipt: Arc<RawReceipt>, round: usize) -> FixtureRound {
    let plan =
        receipt.triggers.bonus.is_some().then(|| Arc::new(BonusPlan { seed: round as u64, ..BonusPlan::default() }));
    FixtureRound::Settled { receipt, correction: None, plan }
}

/// The round that is dealt once the written ones have been played.
pub fn next_round(game: &Arc<Game>, written: &[FixtureRound]) -> FixtureRound {
    next_round_on(game, written, None)
}

/// As [`next_round`], with a grid of one's choice.
pub fn next_round_on(game: &Arc<Game>, written: &[FixtureRound], grid: Option<&Grid>) -> FixtureRound {
    let mut account = Account::of_fixture(game, written, &[]);
    account.dealer.further_grid = grid.cloned();
    while account.dealer.has_more_rounds() {
        account.answer(Request::Wager(Wager { purchase: account.dealer.next_is_purchase(game), ..Wager::default() }));
        while let Some((nth, tile)) = account.bonus.as_ref().and_then(|bonus| bonus.usual_pick(game)) {
            account.answer(Request::Pick { nth, tile });
        }
        // This pays the free spins of a package.
        account.answer(Request::NextStep(1));
    }
    account.answer(Request::Wager(Wager::default()));
    account.latest().cloned().unwrap_or_else(refusal)
}

impl Account<FixtureDealer> {
    /// The wallet opens on whatever makes the first receipt's balance true.
    pub fn of_fixture(game: &Arc<Game>, written: &[FixtureRound], bugs: &[Bug]) -> Self {
        let opening = written.iter().find_map(outcome).and_then(|first| first.balance_before_bet());
        let (written, bugs) = (written.into(), bugs.into());
        let dealer = FixtureDealer { written, played: 0, further_grid: None, before_wager: None, bugs };
        Self::new(game, dealer, opening.unwrap_or(USUAL_WALLET).min(Money::MAX))
    }

    /// Takes back the latest wager's round, as if a refusal had been written before it.
    pub fn take_back_wager(&mut self) -> ServerAnswer {
        let Some((wallet, triggers)) = self.dealer.before_wager.take() else { return self.answer(Request::Reconcile) };
        (self.standing.wallet, self.standing.last_triggers) = (wallet, triggers);
        self.standing.rounds -= 1;
        self.dealer.played -= 1;
        self.refuse(NOT_TAKEN)
    }
}

impl Dealer for FixtureDealer {
    const POLICY: Policy =
        Policy { refuses_wager_during_bonus: false, ignores_pick_out_of_turn: false, follows_stated_balance: true };

    fn is_next_as_written(&self) -> bool {
        self.has_more_rounds()
    }

    fn deal(&mut self, standing: &AccountStanding, Wager { purchase, .. }: Wager) -> FixtureRound {
        self.before_wager = None;
        let Some(mut round) = self.written.get(self.played).cloned() else {
            return self.deal_further(standing, purchase);
        };
        if standing.game.sells_bonus() && purchase != self.next_is_purchase(&standing.game) {
            recast(&standing.game, &mut round, purchase);
        }
        if outcome(&round).is_some() {
            self.before_wager = Some((standing.wallet, standing.last_triggers.clone()));
        }
        self.played += 1;
        round
    }

    fn bugs(&self) -> Arc<[Bug]> {
        self.bugs.clone()
    }
}

impl FixtureDealer {
    pub fn has_more_rounds(&self) -> bool {
        self.played < self.written.len()
    }

    pub fn next_is_purchase(&self, game: &Game) -> bool {
        game.sells_bonus()
            && self.written.get(self.played).and_then(outcome).is_some_and(|record| record.triggers.is_purchase())
    }

    pub fn can_take_back(&self) -> bool {
        self.before_wager.is_some()
    }

    /// A round that the client has asked for again can no longer be taken back.
    pub fn confirm_wager(&mut self) {
        self.before_wager = None;
    }

    /// A round beyond the written ones: their last bet, settled from the wallet under a new id.
    fn deal_further(&self, standing: &AccountStanding, purchase: bool) -> FixtureRound {
        let AccountStanding { game, wallet, last_triggers, wagers, .. } = standing;
        let last_first = || self.written.iter().rev().filter_map(outcome);
        let grid = self.further_grid.clone().or_else(|| last_first().find_map(|record| record.first_grid().cloned()));
        let grid = grid.unwrap_or_else(|| maths::idle_grid(game));
        let bet =
            last_first().find_map(|record| record.bet).filter(|&bet| bet > Money::ZERO).unwrap_or(Money::USUAL_BET);
        let currency = last_first().find_map(|record| record.currency.clone());
        let record = RawReceipt { currency, ..maths::settle(game, self.unused_id(wagers + 1), &grid, bet, *wallet) };
        let board = last_triggers.bonus.as_ref().map(|bonus| bonus.board.clone());
        let entry =
            BonusEntry { trigger: purchase.then_some(Trigger::Purchase), board, ..BonusEntry::after(last_triggers) };
        dealt(enter(game, record, &entry).into(), *wagers)
    }

    fn unused_id(&self, number: usize) -> Name {
        let mut id = format!("r-{number}");
        while self.written.iter().flat_map(FixtureRound::records).any(|record| record.round_id.as_deref() == Some(&id))
        {
            id.push('b');
        }
        id.into()
    }
}

/// Makes a spin's round a purchase, or a purchase's a spin, when that is what the player asked for.
fn recast(game: &Game, round: &mut FixtureRound, purchase: bool) {
    let FixtureRound::Settled { receipt, correction, .. } = round else { return };
    for record in std::iter::once(receipt).chain(correction).filter(|record| record.defects.is_empty()) {
        let entry = BonusEntry { trigger: purchase.then_some(Trigger::Purchase), ..BonusEntry::of(&record.triggers) };
        *record = enter(game, record.without_text(), &entry).into();
    }
}
