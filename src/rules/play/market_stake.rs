//! `market/*` on the stake: its limit, and a return that does not exceed it.

use super::surroundings::{Surroundings, cited};
use crate::model::{
    Action, Amount, ControlAction, Event, Finding, Game, Money, Name, Observation, Phase, Place, Rule, Situation,
    rule_rows,
};
use crate::rules::clock::Moment;

rule_rows! {
    FalseWin: Error, Client, Market, situation Some(SmallReturn), observes [Cells, Phases, BonusScreen], spared [],
        must "A return at or below the stake is not celebrated."
        what "A finished round paid no more than its stake, and had a `celebrate` event or a big win. Its lines and its total may still be shown."
        why "The player has lost, or broken even, and is told that they have won."
        example "A return of 0.40 on a bet of 1.00 plays the win's fanfare."
        fix "Compare the whole round's return with its stake before any win sound or animation."

    StakeSent: Error, Client, Market, situation Some(StakeKnown), observes [], spared [],
        must "The client sends no stake above the market's limit."
        what "A wager's `bet`, times the price for a purchase, is above `mostStake`."
        why "The market limits what one round can cost."
        example "The bets on offer are those of the game, and not those of the market."
        fix "Leave out every bet, and every purchase, that is above the limit."

    StakeTaken: Error, Server, Market, situation Some(StakeSettled), observes [], spared [],
        must "The server takes no stake above the market's limit."
        what "A receipt's stake is above `mostStake`, and it is in the market's currency or names no currency. The rule does not apply to a fixture's rounds."
        why "The market limits what one round can cost."
        example "The bet is within the limit, and a purchase takes a hundred times that."
        fix "Refuse the wager."
}

/// Its place is a pointer into the receipt.
pub fn stake_taken(game: &Game, stake: Money, currency: Option<&str>) -> Option<Finding> {
    let market = game.market.as_ref()?;
    let most = market.stake_limit(currency).filter(|most| stake > most.amount)?;
    let [stake, limit] = [stake, most.amount].map(|amount| amount.shown(Some(&most.currency)));
    let message = cited(market, Rule::StakeTaken, &format!("The round took {stake}, and the limit is {limit}."));
    Some(Finding::new(Rule::StakeTaken, Place::new(0, "/bet"), message))
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StakeCheck {
    /// The latest that a receipt, or an observed wallet, has named.
    currency: Option<Name>,
    logs_celebrations: bool,
    celebration: Option<Moment>,
}

impl StakeCheck {
    pub fn event(&mut self, event: &Event, around: &mut Surroundings) {
        match (event, event.action()) {
            (_, Some(Action::Control(ControlAction::Celebrate) | Action::PhaseStart(Phase::BigWin { .. }))) => {
                self.logs_celebrations = true;
                self.celebration.get_or_insert(around.now);
            }
            (Event::Observed(observation), _) => match **observation {
                Observation::Start(ref terms) => self.currency.clone_from(&terms.currency),
                Observation::Round { stake, .. } if around.is_unlogged => {
                    let minor_units = Amount::minor_units_of(self.currency.as_deref().unwrap_or_default());
                    self.sent(Money((stake.units() * minor_units).round() as u64), "/stake", around);
                }
                _ => {}
            },
            _ => {}
        }
        let Some(receipt) = around.receipt() else { return };
        self.currency = receipt.currency.clone().or(self.currency.take());
        if around.game.market.as_ref().is_some_and(|market| market.stake_limit(receipt.currency.as_deref()).is_some()) {
            around.note(Situation::StakeSettled);
        }
        let is_small = around.returned().is_some_and(|returned| returned > Money::ZERO && returned <= receipt.stake);
        if is_small && self.logs_celebrations && around.is_between_rounds() {
            around.note(Situation::SmallReturn);
        }
    }

    pub fn close_round(&mut self, around: &mut Surroundings) {
        let Some(celebration) =
            self.celebration.take().filter(|_| around.is_between_rounds() && around.game.is_bound_by(Rule::FalseWin))
        else {
            return;
        };
        let (Some(receipt), Some(returned)) = (around.receipt(), around.returned()) else { return };
        if returned <= receipt.stake {
            let (returned, stake) = (receipt.money(returned), receipt.money(receipt.stake));
            let message = format!(
                "The game celebrated at {}, in a round that returned {returned} on a stake of {stake}.",
                celebration.t
            );
            around.flag_at(Rule::FalseWin, celebration, "", message);
        }
    }

    pub fn wager(&self, purchase: bool, bet: Option<Money>, around: &mut Surroundings) {
        let Some(bet) = bet else { return };
        // A wager does not say which feature it buys, so it costs at least the cheapest.
        let price = around.game.prices().min().filter(|_| purchase);
        self.sent(price.map_or(bet, |price| price.of(bet)), "/bet", around);
    }

    fn sent(&self, stake: Money, pointer: &str, around: &mut Surroundings) {
        let Some(most) = around.game.market.as_ref().and_then(|market| market.stake_limit(self.currency.as_deref()))
        else {
            return;
        };
        around.note(Situation::StakeKnown);
        if stake > most.amount {
            let [stake, limit] = [stake, most.amount].map(|amount| amount.shown(Some(&most.currency)));
            around.flag(
                Rule::StakeSent,
                pointer,
                format!("The bet at {} staked {stake}, and the limit is {limit}.", around.now.t),
            );
        }
    }
}
