//! The mock server. It sends a fixture's receipts as they are written, and keeps a wallet.

use std::sync::Arc;

use crate::maths;
use crate::model::{Answer, Game, Input, Money, Name, Record};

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
pub struct Server<'a> {
    game: &'a Game,
    written: &'a [Answer],
    wallet: Money,
    wagers: usize,
    latest: Option<Answer>,
}

/// What a round really came to: its correction, if it has one.
fn outcome(answer: &Answer) -> Option<&Arc<Record>> {
    match answer {
        Answer::Settled { receipt, correction } => Some(correction.as_ref().unwrap_or(receipt)),
        Answer::Refused { .. } => None,
    }
}

/// The round that the server deals once the written ones have been played.
pub fn next_round(game: &Game, written: &[Answer]) -> Answer {
    let mut server = Server::new(game, written);
    while server.has_more_rounds() {
        server.wager();
    }
    server.deal()
}

impl<'a> Server<'a> {
    /// The wallet opens on whatever makes the first receipt's balance true.
    pub fn new(game: &'a Game, written: &'a [Answer]) -> Self {
        let opening = |first: &Arc<Record>| first.balance?.plus(first.bet?).minus(first.payout?);
        let wallet = written.iter().find_map(outcome).and_then(opening).unwrap_or(USUAL_WALLET).min(Money::MAX);
        Self { game, written, wallet, wagers: 0, latest: None }
    }

    pub fn wallet(&self) -> Money {
        self.wallet
    }

    pub fn has_more_rounds(&self) -> bool {
        self.wagers < self.written.len()
    }

    /// Settles a round. Only this moves money.
    pub fn wager(&mut self) -> (Input, Served) {
        let answer = self.written.get(self.wagers).cloned().unwrap_or_else(|| self.deal());
        if let Some(record) = outcome(&answer) {
            let reckoned = self
                .wallet
                .minus(record.bet.unwrap_or_default())
                .unwrap_or_default()
                .plus(record.payout.unwrap_or_default());
            self.wallet = record.balance.unwrap_or(reckoned);
        }
        self.wagers += 1;
        let sent = self.send(&answer, false);
        self.latest = Some(answer);
        sent
    }

    /// Sends the latest round again, or its correction.
    pub fn reconcile(&self) -> Option<(Input, Served)> {
        Some(self.send(self.latest.as_ref()?, true))
    }

    fn send(&self, answer: &Answer, is_reconcile: bool) -> (Input, Served) {
        let (input, is_correction) = match answer {
            Answer::Settled { correction: Some(receipt), .. } if is_reconcile => {
                (Input::Receipt { receipt: receipt.clone() }, true)
            }
            Answer::Settled { receipt, .. } => (Input::Receipt { receipt: receipt.clone() }, false),
            Answer::Refused { reason } => (Input::Refused { reason: Some(reason.clone()) }, false),
        };
        (input, Served { round: self.wagers - 1, is_correction })
    }

    /// A wager beyond the fixture's rounds gets the last grid again, settled from the wallet under a new id.
    fn deal(&self) -> Answer {
        let records = || self.written.iter().rev().filter_map(outcome);
        let grid = records().find_map(|record| record.reels.clone()).unwrap_or_else(|| maths::idle_grid(self.game));
        let bet = records().find_map(|record| record.bet).filter(|&bet| bet > Money::ZERO).unwrap_or(USUAL_BET);
        let currency = records().find_map(|record| record.currency.clone());
        let record = Record { currency, ..maths::settle(self.game, self.new_id(), &grid, bet, self.wallet) };
        if bet > self.wallet {
            Answer::Refused { reason: "insufficient funds".into() }
        } else if record.payout.max(record.balance) > Some(Money::MAX) {
            Answer::Refused { reason: "the wallet is full".into() }
        } else {
            Answer::Settled { receipt: Arc::new(record), correction: None }
        }
    }

    fn new_id(&self) -> Name {
        let is_taken = |id: &str| {
            self.written.iter().any(|answer| match answer {
                Answer::Settled { receipt, correction } => {
                    correction.iter().chain([receipt]).any(|record| record.round_id.as_deref() == Some(id))
                }
                Answer::Refused { .. } => false,
            })
        };
        let mut id = format!("r-{}", self.wagers + 1);
        while is_taken(&id) {
            id.push('b');
        }
        id.into()
    }
}
