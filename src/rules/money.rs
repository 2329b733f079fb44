//! `money/*`: the balance on screen, and a wager that should not have been sent.

use super::bonus::screen::balance_is_the_bonuses;
use super::clock::{Deadline, Moment};
use super::context::{Check, Context};
use super::failure::while_failed;
use super::round::RoundState;
use super::round_status::{HeldReceipt, RoundStatus};
use super::steps::screens::{SteppedBalance, stepped_balance};
use crate::model::{Action, Event, Finding, Input, Money, RawReceipt, Rule, rule_rows};

rule_rows! {
    SecondWager: Error, Client, EveryGame,
        situation Some(Followed), observes [SpinButton], spared [],
        must "Each wager has its own press of Spin, made after the last round was over."
        what "A wager other than the first has no press of Spin since the last, or comes while the round is unfinished and Spin has not been enabled again."
        why "The player pays twice for one press."
        example "A bad receipt is retried by sending the bet again."
        fix "Retry with `reconcile`, and ignore Spin while a round is open. Autoplay must log `pressAutoplay`, or else `pressSpin` for each bet."
    WrongBalance: Error, Client, EveryGame,
        situation Some(BalanceShown), observes [Balance], spared [InFailedRound, After(Rule::CreditedTwice), After(Rule::PaidTwice)],
        must "The balance changes only by the bet and the payout, and ends on the receipt's figure."
        what "After a receipt that is not blocking, the balance on screen is none of these: the receipt's balance, the wallet before the win, or the wallet before the bet. Or a finished round that showed a balance does not end on the receipt's. Or the client takes off an amount other than the stake, and it is still off when the grid lands. Or a bet that timed out and was never taken is not put back. A deposit is allowed if the next receipt confirms it."
        why "The player sees money that they do not have, or misses money that they do. The receipt's balance already includes every win, the jackpot too."
        example "The popup adds its award to a balance that already includes it."
        fix "Set the balance from the receipt, and never add to it."
    EarlyCredit: Warning, Client, EveryGame,
        situation Some(Credited), observes [Cells, Balance], spared [InFailedRound],
        must "The win stays out of the balance until the grid is complete."
        what "Outside a restore, the receipt's balance is shown before the last cell lands, and the payout is neither 0 nor the bet."
        why "The balance gives the result away before the reels have stopped."
        example "The balance jumps as soon as the receipt arrives."
        fix "Leave the payout out of the balance until the total is shown."
    LateDebit: Error, Client, Style("debitAtPress"), situation Some(BalanceShown), observes [Balance], spared [],
        must "In a game that requires it, the bet comes off the balance as it is placed."
        what "The round's first receipt comes, and no lower balance was shown between the press of Spin and `lockWithinMs` after the wager."
        why "On a slow connection the reels spin while the balance still includes the bet, as if it had not been placed."
        example "The balance is set only when the receipt arrives."
        fix "Take the bet off in the handler that sends the wager, and put it back on a refusal."
    ZeroBet: Warning, Server, EveryGame, situation Some(Receipt), observes [], spared [],
        must "A round that wins has a bet above 0."
        what "`bet` is 0, and the receipt has a win, a jackpot or a bonus."
        why "Every prize is a multiple of the bet, so the player sees a win that pays nothing."
        example "A free round is sent with a bet of 0, and its winning line pays 0."
        fix "Send the bet that the round is played at, also when the player does not pay it."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BalanceCheck {
    /// The balance before the round's press of Spin.
    pub before_spin: Option<Money>,
    /// The latest balance that belongs to the round.
    pub latest: Option<(Money, Moment)>,
    /// Whether that was set before the receipt came, so that the client worked it out.
    is_own_figure: bool,
    /// Whether a balance with the bet taken off has been shown since the press.
    is_debited: bool,
    /// In a game that requires the debit at the press, the wager, until its receipt comes.
    debit_by: Option<Deadline>,
}

impl Check for BalanceCheck {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        if let Some(Action::CellsLand { cells, .. }) = event.action()
            && self.is_own_figure
            && cx.step.reels.completed_by(cx.game, cells)
        {
            self.debit(cx);
        }
        let Some(&Action::Balance { amount }) = event.action() else { return };
        (self.latest, self.is_own_figure) = (Some((amount, cx.now)), cx.status.latest.is_none());
        if let Some(before) = self.before_spin.filter(|&before| amount > before) {
            while_failed(cx, Rule::Presented, "/amount", format_args!("The balance rose from {before} to {amount}"));
        }
        let Some((held, settled)) = cx.status.latest.as_ref().and_then(|held| Some((held, held.receipt.balance?)))
        else {
            return;
        };
        if !cx.round.bonus.has_given_spins && balance_is_the_bonuses(cx, held, amount) {
            return;
        }
        if held.receipt.is_stepped {
            return in_steps(cx, held, amount, settled);
        }
        let (receipt, at) = (&held.receipt, cx.now.t);
        let unlanded = cx.step.reels.unlanded(cx.game);
        if ![Some(settled), receipt.balance_before_win(), receipt.balance_before_bet()].contains(&Some(amount)) {
            let (shown, due) = (receipt.money(amount), receipt.money(settled));
            let message = format!(
                "The balance showed {shown} at {at}. It should be the receipt's {due}, or what the wallet held before the win or before the bet."
            );
            cx.flag(Rule::WrongBalance, "/amount", message).against(held.place("/balance"), "the receipt's balance");
        } else if amount == settled
            && !unlanded.is_empty()
            && cx.status.restore.is_none()
            && ![Money::ZERO, receipt.bet].contains(&receipt.payout)
        {
            let win = receipt.money(receipt.payout);
            let message = format!("The balance showed the win of {win} at {at}, before the last cell had landed.");
            cx.flag(Rule::EarlyCredit, "/amount", message)
                .against(held.place("/balance"), "the balance with the win")
                .cells(unlanded);
        }
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        if !cx.game.required_styles.debit_at_press {
            return;
        }
        match (event, event.action()) {
            (_, Some(Action::Wager { .. })) if self.before_spin != Some(Money::ZERO) => {
                self.debit_by = Some(Deadline::new(cx.now, cx.game.limits.lock_within_ms))
            }
            (_, Some(&Action::Balance { amount })) if self.debit_by.is_some_and(|by| !by.missed_by(cx.now)) => {
                self.is_debited |= self.before_spin.is_none_or(|before| amount < before);
            }
            (Event::Input(Input::Receipt { .. }), _) => {
                if let Some(deadline) = self.debit_by.take().filter(|_| !self.is_debited) {
                    let message = format!(
                        "The wager was sent at {} with the bet still in the balance. This game must take it off as soon as Spin is pressed.",
                        deadline.cause.t
                    );
                    cx.flag_at(Rule::LateDebit, deadline.cause, "", message);
                }
            }
            _ => {}
        }
    }

    fn close(&mut self, cx: &mut Context) {
        if cx.status.refused
            && cx.status.has_given_up
            && let (Some((shown, moment)), Some(before)) = (self.latest, self.before_spin)
            && shown < before
        {
            let message =
                format!("The bet that timed out was never taken, and its debit at {} stayed on screen.", moment.t);
            cx.flag_at(Rule::WrongBalance, moment, "/amount", message);
        }
        let (Some(held), Some((last, moment))) = (cx.status.finished_receipt(), self.latest) else {
            return;
        };
        if let Some(settled) = cx.round.closing_balance().filter(|&settled| settled != last) {
            let whose = if Some(settled) == held.receipt.balance { "receipt" } else { "bonus's last state" };
            let (shown, due) = (held.receipt.money(last), held.receipt.money(settled));
            let (round, at) = (cx.status.name(), moment.t);
            let message = format!("{round} closed on a balance of {shown}, set at {at}, where the {whose} has {due}.");
            cx.flag_at(Rule::WrongBalance, moment, "/amount", message)
                .against(held.place("/balance"), "the receipt's balance");
        }
    }
}

impl BalanceCheck {
    /// The client's own debit may be a guess until the receipt comes. If it is still there when the grid lands, it must be right.
    fn debit(&self, cx: &mut Context) {
        let (Some(held), Some((shown, moment)), Some(before)) = (cx.status.in_hand(), self.latest, self.before_spin)
        else {
            return;
        };
        let (receipt, taken) = (&held.receipt, before.minus(shown).unwrap_or_default());
        if taken > Money::ZERO
            && taken != receipt.stake
            && receipt.balance_before_bet() == Some(before)
            && receipt.balance != Some(shown)
        {
            let (at, taken, due) = (moment.t, receipt.money(taken), receipt.money(receipt.stake));
            let message = format!(
                "The balance went down by {taken} at {at}, and had not been corrected when the grid landed. The round cost {due}."
            );
            cx.flag_at(Rule::WrongBalance, moment, "/amount", message)
                .against(held.place("/balance"), "the receipt's balance");
        }
    }
}

fn in_steps(cx: &mut Context, held: &HeldReceipt, amount: Money, settled: Money) {
    let (receipt, at) = (&held.receipt, cx.now.t);
    let (shown, due) = (receipt.money(amount), receipt.money(settled));
    let (rule, message) = match stepped_balance(cx, held, amount) {
        SteppedBalance::Right => return,
        SteppedBalance::Early(win) => (
            Rule::EarlyCredit,
            format!(
                "The balance showed a win of {} at {at}, before the grid that wins it had landed.",
                receipt.money(win)
            ),
        ),
        SteppedBalance::Twice(win) => (
            Rule::PaidTwice,
            format!(
                "The balance showed {shown} at {at}, with {} in it twice. The receipt has {due}.",
                receipt.money(win)
            ),
        ),
        SteppedBalance::Wrong => (
            Rule::WrongBalance,
            format!(
                "The balance showed {shown} at {at}. It should be the receipt's {due}, or what the wallet held before the bet or after one of the steps."
            ),
        ),
    };
    cx.flag(rule, "/amount", message).against(held.place("/balance"), "the receipt's balance");
}

/// Whether a wrong balance could be a deposit or a withdrawal. One that is off by an amount of its own round is not.
pub fn may_be_deposit(round: &RoundState, amount: Money) -> bool {
    let (Some(held), Some(closing)) = (&round.status.latest, round.closing_balance()) else { return false };
    let receipt = &held.receipt;
    let jackpot = receipt.first_step().jackpot.as_ref().map_or(Money::ZERO, |award| award.amount);
    ![receipt.bet, receipt.stake, receipt.payout, jackpot].contains(&amount.apart_from(closing))
}

/// Whether the `next` round starts from the balance that was `shown` before it, and not from the last `closing` one.
pub fn bears_out_deposit(next: &RawReceipt, shown: Option<Money>, closing: Option<Money>) -> bool {
    let (Some(opening), Some(shown)) = (next.balance_before_bet(), shown) else { return false };
    Some(opening) != closing && [shown, shown.plus(next.stake().unwrap_or_default())].contains(&opening)
}

/// A wager opens a round, so it is held against the `last` one.
pub fn second_wager(last: &RoundStatus, was_pressed: bool, now: Moment) -> Option<Finding> {
    if let Some(left) = last.steps_left().filter(|_| !last.finished) {
        let message = format!("A wager was sent at {}, while {} had {left}.", now.t, last.name());
        return Some(Finding::new(Rule::BetInFeature, now.place(), message));
    }
    let objection = if !was_pressed {
        "with no press of Spin since the last one".to_owned()
    } else if last.released.is_none() {
        format!("while {} was unfinished and Spin had not been enabled again", last.name())
    } else {
        return None;
    };
    Some(Finding::new(Rule::SecondWager, now.place(), format!("A wager was sent at {}, {objection}.", now.t)))
}

/// Follows the balance from one round to the next. A client may take the bet off it before it
/// logs the wager, and that figure belongs to the round that is about to open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BalanceBetweenRounds {
    /// The last balance that belongs to the round in progress.
    standing: Option<Money>,
    at_last_press: Option<Money>,
    /// Whether Spin has been pressed with no round left to finish.
    is_due: bool,
    held_over: Option<(Money, Moment)>,
}

impl BalanceBetweenRounds {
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
    pub fn open(&mut self, is_first_round: bool) -> BalanceCheck {
        let wallet = BalanceCheck {
            before_spin: self.standing.max(self.at_last_press),
            latest: if is_first_round { None } else { self.held_over },
            is_debited: self.held_over.is_some_and(|(amount, _)| self.standing.is_none_or(|before| amount < before)),
            debit_by: None,
            is_own_figure: true,
        };
        *self = Self { standing: self.on_screen(), ..Self::default() };
        wallet
    }

    pub fn on_screen(&self) -> Option<Money> {
        self.held_over.map(|(amount, _)| amount).or(self.standing)
    }
}
