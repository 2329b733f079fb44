//! `money/*` on the balance. The monitor itself sees a second wager, since that opens a round.

use super::clock::Moment;
use super::failure::while_failed;
use super::family::{Context, Family};
use super::pick::balance_is_the_bonuses;
use crate::model::{Action, Event, Money, Rule};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wallet {
    /// The balance before the round's press of Spin.
    pub before_spin: Option<Money>,
    /// The latest balance that belongs to the round.
    pub latest: Option<(Money, Moment)>,
}

impl Family for Wallet {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        let Some(&Action::Balance { amount }) = event.action() else { return };
        self.latest = Some((amount, cx.now));
        if let Some(before) = self.before_spin.filter(|&before| amount > before) {
            while_failed(cx, Rule::Presented, "/amount", format_args!("The balance rose from {before} to {amount}"));
        }
        let Some((held, settled)) = cx.core.latest.as_ref().and_then(|held| Some((held, held.receipt.balance?))) else {
            return;
        };
        if balance_is_the_bonuses(cx, held, amount) {
            return;
        }
        let (receipt, at) = (&held.receipt, cx.now.t);
        let unlanded = cx.round.reels.unlanded(cx.game);
        if ![Some(settled), receipt.balance_before_win(), receipt.balance_before_bet()].contains(&Some(amount)) {
            let (shown, due) = (receipt.money(amount), receipt.money(settled));
            let message = format!(
                "The balance showed {shown} at {at}. That is not the receipt's {due}, nor the wallet before the win or the bet."
            );
            cx.flag(Rule::WrongBalance, "/amount", message).against(held.place("/balance"), "the receipt's balance");
        } else if amount == settled
            && !unlanded.is_empty()
            && cx.core.restore.is_none()
            && ![Money::ZERO, receipt.bet].contains(&receipt.payout)
        {
            let message = format!(
                "The balance showed the win of {} at {at}, before the last cell had landed.",
                receipt.money(receipt.payout)
            );
            cx.flag(Rule::EarlyCredit, "/amount", message)
                .against(held.place("/balance"), "the balance with the win")
                .cells(unlanded);
        }
    }

    fn close(&mut self, cx: &mut Context) {
        let (Some(held), Some((last, moment))) = (cx.core.latest.as_ref().filter(|_| cx.core.finished), self.latest)
        else {
            return;
        };
        if let Some(settled) = cx.round.closing_balance().filter(|&settled| settled != last) {
            let whose = if Some(settled) == held.receipt.balance { "receipt" } else { "bonus's last state" };
            let (shown, due) = (held.receipt.money(last), held.receipt.money(settled));
            let message = format!(
                "{} closed on a balance of {shown}, set at {}, where the {whose} has {due}.",
                cx.core.name(),
                moment.t
            );
            cx.flag_at(Rule::WrongBalance, moment, "/amount", message)
                .against(held.place("/balance"), "the receipt's balance");
        }
    }
}

/// Follows the balance from one round to the next. A client may take the bet off it before it
/// logs the wager, and that figure belongs to the round that is about to open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Handover {
    /// The last balance that belongs to the round in progress.
    standing: Option<Money>,
    at_last_press: Option<Money>,
    /// Whether Spin has been pressed with no round left to finish.
    is_due: bool,
    held_over: Option<(Money, Moment)>,
}

impl Handover {
    pub fn spin_pressed(&mut self, round_is_over: bool) {
        self.is_due |= round_is_over;
        self.at_last_press = self.on_screen();
    }

    /// Notes a balance, and says whether it belongs to the next round.
    pub fn holds_over(&mut self, amount: Money, settled: Option<Money>, now: Moment) -> bool {
        self.held_over = (self.is_due && Some(amount) != settled).then_some((amount, now));
        if self.held_over.is_none() {
            self.standing = Some(amount);
        }
        self.held_over.is_some()
    }

    /// The new round's wallet. With several presses to choose from, the higher balance is the fair ceiling.
    pub fn open(&mut self, is_first_round: bool) -> Wallet {
        let wallet = Wallet {
            before_spin: self.standing.max(self.at_last_press),
            latest: self.held_over.filter(|_| !is_first_round),
        };
        *self = Self { standing: self.on_screen(), ..Self::default() };
        wallet
    }

    fn on_screen(&self) -> Option<Money> {
        self.held_over.map(|(amount, _)| amount).or(self.standing)
    }
}
