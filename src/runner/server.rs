//! The mock server. It sends a fixture's receipts as they are written, and keeps a wallet.

use std::sync::Arc;

use super::bonus::{Locked, Picked};
use crate::maths;
use crate::maths::bonus::{Entry, enter};
use crate::model::{
    Answer, BonusPlan, BonusState, Bug, Game, Grid, Input, Money, Name, Record, Served, Trigger, Triggers,
};

const USUAL_BET: Money = Money(100);
const USUAL_WALLET: Money = Money(100_000);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Server {
    game: Arc<Game>,
    written: Arc<Vec<Answer>>,
    /// How many of them have been used.
    played: usize,
    wallet: Money,
    wagers: usize,
    latest: Option<Answer>,
    /// What the last round left on the meter.
    left: Triggers,
    /// The wallet and the meter before the latest wager, while that can still be refused.
    refund: Option<(Money, Triggers)>,
    bonus: Option<Locked>,
    bugs: Arc<[Bug]>,
}

/// What a round really came to: its correction, if it has one.
fn outcome(answer: &Answer) -> Option<&Arc<Record>> {
    answer.records().next_back()
}

/// The answer to a wager that the explorer refuses.
pub fn refusal() -> Answer {
    Answer::Refused { reason: "the bet was not taken".into() }
}

/// A round that the server dealt itself takes its index as its seed.
pub fn dealt(receipt: Arc<Record>, round: usize) -> Answer {
    let plan = receipt.pick.bonus.as_ref().map(|_| Arc::new(BonusPlan { seed: round as u64, ..BonusPlan::default() }));
    Answer::Settled { receipt, correction: None, plan }
}

/// The round that the server deals once the written ones have been played.
pub fn next_round(game: &Arc<Game>, written: &[Answer]) -> Answer {
    Server::after(game, written).deal_again(false)
}

/// As [`next_round`], with a grid of one's choice.
pub fn next_round_on(game: &Arc<Game>, written: &[Answer], grid: &Grid) -> Answer {
    Server::after(game, written).deal(grid, false)
}

impl Server {
    /// The wallet opens on whatever makes the first receipt's balance true.
    pub fn new(game: &Arc<Game>, written: &[Answer], bugs: &[Bug]) -> Self {
        let opening = written.iter().find_map(outcome).and_then(|first| first.balance_before_bet());
        Self {
            game: game.clone(),
            written: Arc::new(written.to_vec()),
            played: 0,
            wallet: opening.unwrap_or(USUAL_WALLET).min(Money::MAX),
            wagers: 0,
            latest: None,
            left: Triggers::default(),
            refund: None,
            bonus: None,
            bugs: bugs.into(),
        }
    }

    fn after(game: &Arc<Game>, written: &[Answer]) -> Self {
        let mut server = Self::new(game, written, &[]);
        while server.has_more_rounds() {
            server.wager(server.next_is_purchase());
            while let Some((nth, tile)) = server.bonus.as_ref().and_then(|bonus| bonus.usual_pick(game)) {
                server.pick(nth, tile);
            }
        }
        server
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn wallet(&self) -> Money {
        self.wallet
    }

    pub fn wagers(&self) -> usize {
        self.wagers
    }

    pub fn latest(&self) -> Option<&Answer> {
        self.latest.as_ref()
    }

    pub fn has_more_rounds(&self) -> bool {
        self.played < self.written.len()
    }

    pub fn next_is_purchase(&self) -> bool {
        self.game.sells_bonus()
            && self.written.get(self.played).and_then(outcome).is_some_and(|record| record.pick.is_purchase())
    }

    pub fn plan(&self) -> Option<&BonusPlan> {
        Some(&self.bonus.as_ref()?.plan)
    }

    /// Settles a round. Only this and the end of a bonus move money.
    pub fn wager(&mut self, purchase: bool) -> (Input, Served) {
        let is_as_written = !self.game.sells_bonus() || purchase == self.next_is_purchase();
        let written = self
            .written
            .get(self.played)
            .cloned()
            .map(|answer| if is_as_written { answer } else { self.recast(answer, purchase) });
        self.refund = written.as_ref().and_then(outcome).map(|_| (self.wallet, self.left.clone()));
        self.played += usize::from(written.is_some());
        let answer = written.unwrap_or_else(|| self.deal_again(purchase));
        self.bonus = None;
        if let Some(record) = outcome(&answer) {
            let staked = self.wallet.minus(record.stake().unwrap_or_default()).unwrap_or_default();
            self.wallet = record.balance.unwrap_or(staked.plus(record.payout.unwrap_or_default()));
            self.left = record.pick.clone();
            self.bonus = record
                .pick
                .bonus
                .as_ref()
                .and_then(|_| Locked::new(record, answer.plan().cloned().unwrap_or_default(), &self.bugs));
        }
        (self.wagers, self.latest) = (self.wagers + 1, Some(answer));
        self.send(false)
    }

    /// A spin's round as a purchase, or a purchase's as a spin, when that is what the player asked for.
    fn recast(&self, mut answer: Answer, purchase: bool) -> Answer {
        if let Answer::Settled { receipt, correction, .. } = &mut answer {
            for record in std::iter::once(receipt).chain(correction).filter(|record| record.defects.is_empty()) {
                let entry = Entry { trigger: purchase.then_some(Trigger::Purchase), ..Entry::of(&record.pick) };
                *record =
                    enter(&self.game, Record { written: None, is_theirs: false, ..Record::clone(record) }, &entry)
                        .into();
            }
        }
        answer
    }

    /// `None` in a round with no bonus, where a pick gets no answer.
    pub fn pick(&mut self, nth: usize, tile: u8) -> Option<Picked> {
        let picked = self.bonus.as_mut()?.pick(&self.game, nth, tile)?;
        if picked.journal.is_some() {
            self.wallet = picked.state.balance.unwrap_or(self.wallet.plus(picked.state.total));
        }
        Some(picked)
    }

    /// How the latest round's bonus stands, if it has one.
    pub fn recover(&mut self) -> Option<Arc<BonusState>> {
        self.bonus.as_mut()?.recover(&self.game)
    }

    pub fn can_refuse(&self) -> bool {
        self.refund.is_some()
    }

    /// Takes back the latest wager's round, as if a refusal had been written before it.
    pub fn refuse(&mut self) -> (Input, Served) {
        if let Some((wallet, left)) = self.refund.take() {
            (self.left, self.bonus) = (left, None);
            (self.wallet, self.played, self.latest) = (wallet, self.played - 1, Some(refusal()));
        }
        self.send(false)
    }

    /// Sends the latest round again, or its correction.
    pub fn reconcile(&mut self) -> (Input, Served) {
        self.refund = None;
        self.send(true)
    }

    fn send(&self, is_reconcile: bool) -> (Input, Served) {
        let (input, is_correction) = match &self.latest {
            Some(Answer::Settled { correction: Some(receipt), .. }) if is_reconcile => {
                (Input::Receipt { receipt: receipt.clone() }, true)
            }
            Some(Answer::Settled { receipt, .. }) => (Input::Receipt { receipt: receipt.clone() }, false),
            Some(Answer::Refused { reason }) => (Input::Refused { reason: Some(reason.clone()) }, false),
            None => (Input::Refused { reason: Some("there is no round yet".into()) }, false),
        };
        (input, Served { round: self.wagers.saturating_sub(1), is_correction })
    }

    /// The written rounds' outcomes, the last first.
    fn records(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.written.iter().rev().filter_map(outcome)
    }

    /// A wager beyond the written rounds gets the last grid again.
    fn deal_again(&self, purchase: bool) -> Answer {
        let grid = self.records().find_map(|record| record.reels.clone());
        self.deal(&grid.unwrap_or_else(|| maths::idle_grid(&self.game)), purchase)
    }

    /// A round beyond the written ones: their last bet, settled from the wallet under a new id.
    fn deal(&self, grid: &Grid, purchase: bool) -> Answer {
        let bet = self.records().find_map(|record| record.bet).filter(|&bet| bet > Money::ZERO).unwrap_or(USUAL_BET);
        let currency = self.records().find_map(|record| record.currency.clone());
        let record = Record { currency, ..maths::settle(&self.game, self.new_id(), grid, bet, self.wallet) };
        let board = self.left.bonus.as_ref().map(|bonus| bonus.board.clone());
        let entry = Entry { trigger: purchase.then_some(Trigger::Purchase), board, ..Entry::after(&self.left) };
        let record = enter(&self.game, record, &entry);
        if purchase && !self.game.sells_bonus() {
            Answer::Refused { reason: "this game sells no bonus".into() }
        } else if record.stake() > Some(self.wallet) {
            Answer::Refused { reason: "insufficient funds".into() }
        } else if record.payout.max(record.balance) > Some(Money::MAX) {
            Answer::Refused { reason: "the wallet is full".into() }
        } else {
            dealt(record.into(), self.wagers)
        }
    }

    fn new_id(&self) -> Name {
        let mut id = format!("r-{}", self.wagers + 1);
        while self.written.iter().flat_map(Answer::records).any(|record| record.round_id.as_deref() == Some(&id)) {
            id.push('b');
        }
        id.into()
    }
}
