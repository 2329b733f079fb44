//! `bet/*`: the bet on screen, against the wager and the help.

use super::surroundings::Surroundings;
use crate::model::{Action, ControlAction, ControlPress, Event, Input, Money, Rule, Situation, rule_rows, words};
use crate::rules::clock::Moment;

rule_rows! {
    BetChanged: Error, Client, EveryGame, situation Some(BetOnScreen), observes [Cells, Phases, SpinButton], spared [InRestore],
        must "The bet on screen stays as it is until the round is finished."
        what "`betShow` in an unfinished round has another amount than that round's."
        why "The player would read the round's wins against a bet that it was not played at."
        example "The plus button is disabled during the spin, and works again during free spins."
        fix "Enable the bet's controls together with Spin."

    BetNotShown: Error, Client, EveryGame, situation Some(BetSent), observes [], spared [],
        must "A wager carries the bet that is on screen."
        what "A wager's `bet` is not the latest `betShow`."
        why "The player stakes another amount than they chose."
        example "The request is built from the bet that the game opened with."
        fix "Draw the bet and build the request from one value."

    BetNotALevel: Error, Client, EveryGame, situation Some(LevelsKnown), observes [], spared [],
        must "A wager carries one of the server's bet levels."
        what "A wager's `bet` is not in `playControls.betLevels`, or an observed game's is not in its adapter's `betLevels`."
        why "The server will refuse it, or will take a bet that the operator does not offer."
        example "The bet is raised by a fixed step, and not to the next level."
        fix "Step through the list that the server sends."

    BetAfterReload: Error, Client, EveryGame, situation Some(BetRestored), observes [Cells, Phases, SpinButton], spared [InFailedRound],
        must "A round that is restored after a reload is shown with its own bet."
        what "After a reconnect in an unfinished round, a result is shown or Spin is enabled while `betShow` is neither the wager's bet nor the receipt's."
        why "The restored wins do not fit the bet beside them, and the next spin is at a bet that the player did not choose."
        example "A reload in free spins shows the default bet."
        fix "Set the bet from the round that the server gives back."

    PriceAsBet: Error, Client, EveryGame, situation Some(PurchaseSent), observes [], spared [],
        must "A wager that buys a feature sends the bet, and not the price. The server works out the price."
        what "A wager's `bet` is the bet on screen times the price of the bonus, or of a bet mode that buys a feature."
        why "The server multiplies the figure again, so the player is charged many times the price."
        example "With a bet of 1.00, the client sends the price of 100.00 that the Buy dialog shows."
        fix "Send the same bet as for a spin."

    HelpAmount: Error, Client, EveryGame, situation Some(HelpShown), observes [], spared [],
        must "Amounts in the help follow the bet."
        what "A `helpAmount` is not what the game file pays for that symbol and count, at the bet on screen."
        why "The player is promised another prize than the game pays."
        example "The paytable is drawn once, at the default bet."
        fix "Work the amounts out each time that the help is drawn."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BetCheck {
    shown: Option<(Money, Moment)>,
    /// What the open round's wager said, or else what was on screen then.
    wagered: Option<Money>,
    /// Whether a reconnect has interrupted the round, and Spin has not come back.
    is_restoring: bool,
}

impl BetCheck {
    /// The round's own bet, if `amount` is not that.
    fn other_than(&self, amount: Money, around: &Surroundings) -> Option<Money> {
        let own = [self.wagered, around.receipt().map(|receipt| receipt.bet)];
        own.into_iter().flatten().next().filter(|_| !own.contains(&Some(amount)))
    }

    pub fn event(&mut self, event: &Event, around: &mut Surroundings) {
        match (event, event.action()) {
            (_, Some(&Action::Control(ControlAction::BetShow { amount }))) => {
                let is_new = self.shown.replace((amount, around.now)).is_none_or(|(before, _)| before != amount);
                let is_in_round =
                    around.round.is_some_and(|round| round.status.released.is_none() && !round.status.finished);
                if let Some(own) = self.other_than(amount, around).filter(|_| is_new && is_in_round) {
                    let (own, amount) = (around.money(own), around.money(amount));
                    let message =
                        format!("The bet on screen became {amount} at {}, during a round at {own}.", around.now.t);
                    around.flag(Rule::BetChanged, "/amount", message);
                }
            }
            (Event::Input(Input::Reconnect), _) => {
                let is_interrupted = around.round.is_some_and(|round| !round.status.finished);
                (self.shown, self.is_restoring) = (None, is_interrupted || self.is_restoring);
            }
            (Event::Input(Input::Control(ControlPress::PressBet { .. })), _) if around.is_between_rounds() => {
                self.is_restoring = false
            }
            (_, Some(Action::SpinButton { enabled: true })) if self.is_restoring => self.restored(around),
            (_, Some(Action::PhaseStart(phase)))
                if self.is_restoring && self.shown.is_some() && phase.key().kind.rank().is_some() =>
            {
                self.restored(around)
            }
            (_, Some(Action::Control(ControlAction::HelpAmount { symbol, count, amount }))) => {
                self.help(symbol, *count, *amount, around)
            }
            _ => {}
        }
    }

    fn restored(&mut self, around: &mut Surroundings) {
        self.is_restoring = false;
        let Some((shown, at)) = self.shown.filter(|_| around.receipt().is_some()) else { return };
        around.note(Situation::BetRestored);
        if let Some(own) = self.other_than(shown, around) {
            let (own, shown) = (around.money(own), around.money(shown));
            let message =
                format!("After the reconnect the bet on screen was {shown}, beside a round that was played at {own}.");
            around.flag_at(Rule::BetAfterReload, at, "/amount", message);
        }
    }

    fn help(&self, symbol: &str, count: u8, amount: Money, around: &mut Surroundings) {
        let Some((bet, _)) = self.shown else { return };
        around.note(Situation::HelpShown);
        let pay = around.game.symbol(symbol).and_then(|symbol| symbol.pays.range(..=count).next_back());
        let due = match pay {
            Some((_, pay)) if pay.gives(bet, amount) => return,
            Some((_, pay)) => format!("At the bet of {} they pay {}", around.money(bet), around.money(pay.of(bet))),
            None => "The game file has no such pay".to_owned(),
        };
        let message = format!(
            "The help showed {} for {count} of {} at {}. {due}.",
            around.money(amount),
            words::brief(symbol),
            around.now.t
        );
        around.flag(Rule::HelpAmount, "/amount", message);
    }

    pub fn wager(&mut self, purchase: bool, bet: Option<Money>, around: &mut Surroundings) {
        (self.wagered, self.is_restoring) = (bet.or(self.shown.map(|(shown, _)| shown)), false);
        if self.shown.is_some() {
            around.note(Situation::BetOnScreen);
        }
        let Some(bet) = bet else { return };
        let (sent, at) = (around.money(bet), around.now.t);
        if let Some((shown, since)) = self.shown {
            around.note(Situation::BetSent);
            if purchase {
                around.note(Situation::PurchaseSent);
            }
            if shown != bet {
                let is_price = around.game.prices().any(|cost| cost.gives(shown, bet));
                let (rule, what) = if is_price {
                    (Rule::PriceAsBet, ", which is the price for")
                } else {
                    (Rule::BetNotShown, ", with")
                };
                let message =
                    format!("The wager at {at} carried {sent}{what} a bet of {} on screen.", around.money(shown));
                around.flag(rule, "/bet", message).against(since.place(), "the bet on screen");
                return;
            }
        }
        let levels = around.game.bet_levels();
        if !levels.is_empty() {
            around.note(Situation::LevelsKnown);
            if !levels.contains(&bet) {
                around.flag(
                    Rule::BetNotALevel,
                    "/bet",
                    format!("The wager at {at} carried {sent}, which is none of the game's `betLevels`."),
                );
            }
        }
    }
}
