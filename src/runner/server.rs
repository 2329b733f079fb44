//! The mock server. It sends a fixture's receipts as they are written, and keeps a wallet.

use std::sync::Arc;

use crate::maths;
use crate::model::{Answer, Game, Grid, Input, Money, Name, Record};

const USUAL_BET: Money = Money(100);
const USUAL_WALLET: Money = Money(100_000);

/// Which of a fixture's answers was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Served {
    /// From 0. Past the fixture's last round, the server dealt the round itself.
    pub round: usize,
    pub is_correction: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Server {
    game: Arc<Game>,
    written: Arc<Vec<Answer>>,
    /// How many of them have been used.
    played: usize,
    wallet: Money,
    wagers: usize,
    latest: Option<Answer>,
    /// The wallet before the latest wager, while that can still be refused.
    refund: Option<Money>,
}

/// What a round really came to: its correction, if it has one.
fn outcome(answer: &Answer) -> Option<&Arc<Record>> {
    answer.records().next_back()
}

/// The answer to a wager that the explorer refuses.
pub fn refusal() -> Answer {
    Answer::Refused { reason: "the bet was not taken".into() }
}

/// The round that the server deals once the written ones have been played.
pub fn next_round(game: &Arc<Game>, written: &[Answer]) -> Answer {
    Server::after(game, written).deal_again()
}

/// As [`next_round`], with a grid of one's choice.
pub fn next_round_on(game: &Arc<Game>, written: &[Answer], grid: &Grid) -> Answer {
    Server::after(game, written).deal(grid)
}

impl Server {
    /// The wallet opens on whatever makes the first receipt's balance true.
    pub fn new(game: &Arc<Game>, written: &[Answer]) -> Self {
        let opening = |first: &Arc<Record>| first.balance?.plus(first.bet?).minus(first.payout?);
        let wallet = written.iter().find_map(outcome).and_then(opening).unwrap_or(USUAL_WALLET).min(Money::MAX);
        let written = Arc::new(written.to_vec());
        Self { game: game.clone(), written, played: 0, wallet, wagers: 0, latest: None, refund: None }
    }

    fn after(game: &Arc<Game>, written: &[Answer]) -> Self {
        let mut server = Self::new(game, written);
        while server.has_more_rounds() {
            server.wager();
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

    /// Settles a round. Only this moves money.
    pub fn wager(&mut self) -> (Input, Served) {
        let written = self.written.get(self.played).cloned();
        self.refund = written.as_ref().and_then(outcome).map(|_| self.wallet);
        self.played += usize::from(written.is_some());
        let answer = written.unwrap_or_else(|| self.deal_again());
        if let Some(record) = outcome(&answer) {
            let staked = self.wallet.minus(record.bet.unwrap_or_default()).unwrap_or_default();
            self.wallet = record.balance.unwrap_or(staked.plus(record.payout.unwrap_or_default()));
        }
        (self.wagers, self.latest) = (self.wagers + 1, Some(answer));
        self.send(false)
    }

    pub fn can_refuse(&self) -> bool {
        self.refund.is_some()
    }

    /// Takes back the latest wager's round, as if a refusal had been written before it.
    pub fn refuse(&mut self) -> (Input, Served) {
        if let Some(wallet) = self.refund.take() {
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
    fn deal_again(&self) -> Answer {
        let grid = self.records().find_map(|record| record.reels.clone());
        self.deal(&grid.unwrap_or_else(|| maths::idle_grid(&self.game)))
    }

    /// A round beyond the written ones: their last bet, settled from the wallet under a new id.
    fn deal(&self, grid: &Grid) -> Answer {
        let bet = self.records().find_map(|record| record.bet).filter(|&bet| bet > Money::ZERO).unwrap_or(USUAL_BET);
        let currency = self.records().find_map(|record| record.currency.clone());
        let record = Record { currency, ..maths::settle(&self.game, self.new_id(), grid, bet, self.wallet) };
        if bet > self.wallet {
            Answer::Refused { reason: "insufficient funds".into() }
        } else if record.payout.max(record.balance) > Some(Money::MAX) {
            Answer::Refused { reason: "the wallet is full".into() }
        } else {
            record.into()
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
