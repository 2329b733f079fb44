//! Finds a figure of one round that comes back in the next.
//!
//! Only a loss can tell: it has no figure of its own, where a win may count through any.

use std::collections::BTreeSet;

use super::figures::MoneyScale;
use super::observed_game::ObservedGame;
use crate::model::{Amount, AnswerFate};

/// Far more than any round counts through.
const MOST_KEPT: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StaleFigures {
    /// The figures that have come on screen since the latest bet, and those that did in the round before.
    of_this_round: BTreeSet<Amount>,
    of_last_round: BTreeSet<Amount>,
    on_screen: BTreeSet<Amount>,
    /// One that has come back since the latest bet.
    returned: Option<Amount>,
    /// A meter may count the last win down to nothing. This is how far it has come.
    counted_down_to: Amount,
}

impl StaleFigures {
    /// `game` is as it was before the bet.
    pub fn bet(&mut self, game: &ObservedGame) {
        self.of_last_round = std::mem::take(&mut self.of_this_round);
        if let (Some(round), Some(wallet)) = (&game.round, game.wallet) {
            // Any other amount, such as a jackpot's on a banner, was no figure of that round.
            let could_be_balance =
                |amount: Amount| (amount - wallet).max(wallet - amount) <= round.payout + round.stake + round.stake;
            self.of_last_round.retain(|&amount| amount <= round.payout || could_be_balance(amount));
            self.of_last_round.insert(round.payout);
        }
        self.returned = None;
        self.counted_down_to = game.round.as_ref().map_or(Amount::ZERO, |round| round.payout);
    }

    pub fn screen(&mut self, game: &ObservedGame) {
        let now: BTreeSet<Amount> = game.amounts().collect();
        // A popup that covers everything takes no figure away.
        if now.is_empty() {
            return;
        }
        let are_all_new = self.on_screen.is_disjoint(&now);
        for &amount in now.difference(&self.on_screen).filter(|_| !are_all_new) {
            if amount < self.counted_down_to {
                self.counted_down_to = amount;
            } else if self.of_last_round.contains(&amount) && amount > Amount::ZERO && !is_this_rounds(game, amount) {
                self.returned = Some(amount);
            }
            let is_on_meter = game.figure_of(amount).is_some_and(|figure| figure.is_on_meter);
            if is_on_meter && self.of_this_round.len() < MOST_KEPT {
                self.of_this_round.insert(amount);
            }
        }
        self.on_screen = now;
    }

    /// Whether the round on screen is a loss that follows another round.
    pub fn can_tell(&self, game: &ObservedGame) -> bool {
        let is_loss = game.round.as_ref().is_some_and(|round| round.payout == Amount::ZERO);
        is_loss
            && game.last_answer == Some(AnswerFate::Delivered)
            && game.scale.is_some()
            && !self.of_last_round.is_empty()
    }

    pub fn take_returned(&mut self, game: &ObservedGame) -> Option<Amount> {
        let can_tell = self.can_tell(game);
        self.returned.take_if(|_| can_tell).filter(|&amount| !is_this_rounds(game, amount))
    }
}

/// The stake, or a balance on its way down to the wallet.
fn is_this_rounds(game: &ObservedGame, amount: Amount) -> bool {
    let (Some(round), Some(wallet)) = (&game.round, game.wallet) else { return false };
    let is_counting_down = wallet < amount && amount < wallet + round.stake && !amount.rounds_to(wallet + round.stake);
    amount.rounds_to(round.stake)
        || is_counting_down
        || game.figure_of(wallet).is_some_and(|balance| balance.shows(amount, game.scale.unwrap_or(MoneyScale::Units)))
}
