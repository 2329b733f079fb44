//! The server's wallet, from one round to the next.

use std::collections::BTreeMap;

use super::receipt_audit::here;
use crate::model::{Finding, Game, Money, Name, RawReceipt, Rule, rule_rows, words};

rule_rows! {
    WalletGap: Warning, Server, EveryGame, situation Some(Followed), observes [], spared [],
        must "Each round starts from the wallet that the same player's last round left."
        what "A receipt's `balance`, less its payout and with its bet put back, is not the last round's `balance`. In a trace, the first round is compared with the balance on screen."
        why "Money has moved outside a round. That may be a deposit, or rounds may be missing from the file."
        example "One round ends on 99.00, and the next starts from 50.00."
        fix "Look for a deposit or a withdrawal at that time. In a log of several players, give each receipt a `player`."
    WalletWrong: Error, Server, EveryGame, situation Some(Followed), observes [], spared [],
        must "Each bet is taken once, and each win is paid once."
        what "A round does not start from the wallet that the last one left, and the gap is exactly one of their bets, purchase prices, payouts or bonus wins, or a price less its bet. Any other gap is `money/wallet-gap`."
        why "A gap of that size is a debit or a credit that was repeated or lost."
        example "A round pays 20.00, and the next starts from the wallet without it."
        fix "Take the bet and pay the win once for each round id, even if a request is repeated. In a log of several players, give each receipt a `player`."
    ChargedTwice: Error, Server, EveryGame, situation Some(Bought), observes [], spared [],
        must "A purchase is charged once."
        what "The wallet after a purchase shows that its price was taken twice."
        why "The player has paid for two bonuses and got one."
        example "A repeated request is debited again."
        fix "Take the price once for each request id, even if the request is repeated."
}

/// Past this many wallets, one is forgotten for each that is new.
const MOST_WALLETS: usize = 10_000;

/// What one receipt says of the wallet. It is small, so that a long log need not keep its receipts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct WalletMove {
    pub player: Option<Name>,
    pub round_id: Option<Name>,
    pub currency: Option<Name>,
    opening: Option<Money>,
    /// Unknown until the round's bonus and its last step have been paid.
    closing: Option<Money>,
    bet: Money,
    pub stake: Money,
    payout: Money,
    bonus_win: Money,
    is_purchase: bool,
    /// Whether it is a purchase, or of a bet mode that buys a feature.
    pub is_bought: bool,
    /// Its bonus may give free spins, whose wins no state includes.
    may_give_spins: bool,
}

impl WalletMove {
    /// A receipt with an error among its `findings` says nothing of the wallet that can be trusted.
    pub fn of(game: &Game, record: &RawReceipt, findings: &[Finding]) -> Self {
        let is_sound = findings.iter().all(|finding| finding.rule.is_warning());
        let mode = game
            .step_rules
            .as_ref()
            .zip(record.stepped.as_ref())
            .and_then(|(rules, steps)| rules.mode(steps.mode.as_deref()));
        let is_paid = record.triggers.bonus.is_none() && !record.has_more();
        Self {
            player: record.player.clone(),
            round_id: record.round_id.clone(),
            currency: record.currency.clone(),
            opening: record.balance_before_bet().filter(|_| is_sound),
            closing: record.balance.filter(|_| is_sound && is_paid),
            bet: record.bet.unwrap_or_default(),
            stake: record.stake().unwrap_or_default(),
            payout: record.payout.unwrap_or_default(),
            bonus_win: Money::ZERO,
            is_purchase: record.triggers.price.is_some(),
            is_bought: record.triggers.price.is_some() || mode.is_some_and(|mode| mode.buys.is_some()),
            may_give_spins: record.triggers.bonus.is_some()
                && record.stepped.is_some()
                && !record.triggers.packages(game).is_empty(),
        }
    }

    /// The round's amounts that a gap may be, by name.
    fn amounts(&self) -> [(Money, &'static str); 5] {
        [
            (self.bet, "the bet"),
            (self.stake, "the price"),
            (self.payout, "the payout"),
            (self.bonus_win, "the bonus's win"),
            (self.stake.apart_from(self.bet), "the price less the bet"),
        ]
    }

    fn name(&self) -> String {
        format!("round {}", words::brief(self.round_id.as_deref().unwrap_or_default()))
    }
}

/// A player and a currency.
type Owner = (Option<Name>, Option<Name>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct WalletCheck {
    last_rounds: BTreeMap<Owner, WalletMove>,
    /// Rounds that no later one has followed on from, by their closing balance. In a log that names no players, a round
    /// that starts from one of these is that player's next.
    set_aside: BTreeMap<Money, WalletMove>,
}

impl WalletCheck {
    /// Takes a round's first receipt, and holds it against the same player's last. Places are pointers into the receipt.
    pub fn follow(&mut self, round: WalletMove) -> Option<Finding> {
        let owner = (round.player.clone(), round.currency.clone());
        let Some(last) = self.last_rounds.get_mut(&owner) else {
            if self.last_rounds.len() == MOST_WALLETS {
                self.last_rounds.pop_first();
            }
            self.last_rounds.insert(owner, round);
            return None;
        };
        if last.round_id == round.round_id {
            return None;
        }
        let before = std::mem::replace(last, round);
        let (left, opening) = before.closing.zip(last.opening).filter(|(left, opening)| left != opening)?;
        let finding = gap(left, Some(&before), last);
        if owner.0.is_some() {
            return Some(finding);
        }
        let is_another_players = self.set_aside.remove(&opening).is_some();
        if self.set_aside.len() == MOST_WALLETS {
            self.set_aside.pop_first();
        }
        self.set_aside.insert(left, before);
        (!is_another_players).then_some(finding)
    }

    /// A bonus has ended on this wallet.
    pub fn bonus_paid(&mut self, round_id: &Name, wallet: Option<Money>, win: Money, gives_spins: bool) {
        for round in self.last_rounds.values_mut().filter(|round| round.round_id.as_ref() == Some(round_id)) {
            round.bonus_win = win;
            round.closing = wallet.filter(|_| !gives_spins && !round.may_give_spins);
        }
    }

    /// A round that came in several receipts has had its last. `whole` is all of it.
    pub fn finished(&mut self, whole: &WalletMove) {
        let round = self.last_rounds.get_mut(&(whole.player.clone(), whole.currency.clone()));
        if let Some(round) = round.filter(|round| round.round_id == whole.round_id && whole.closing.is_some()) {
            (round.closing, round.payout) = (whole.closing, whole.payout);
        }
    }

    /// A round has gone by unseen.
    pub fn forget(&mut self) {
        self.last_rounds.clear();
    }
}

/// The first round of a trace, against the balance that was on screen before it.
pub fn against_screen(shown: Money, round: &WalletMove) -> Option<Finding> {
    let opening = round.opening?;
    // A client may have taken the bet off before it logged the press.
    let is_debited_already = !round.is_purchase && shown.plus(round.stake) == opening;
    (shown != opening && !is_debited_already).then(|| gap(shown, None, round))
}

fn gap(left: Money, before: Option<&WalletMove>, round: &WalletMove) -> Finding {
    let opening = round.opening.unwrap_or_default();
    let (size, money) = (opening.apart_from(left), |amount: Money| amount.shown(round.currency.as_deref()));
    if round.is_purchase && left.minus(opening) == Some(round.stake) {
        let price = round.stake;
        let message =
            format!("The wallet had {left}, and the purchase took {}: twice its price of {price}.", price.times(2));
        let mut finding = Finding::new(Rule::ChargedTwice, here("/balance"), message);
        finding.against(here("/price"), "the price");
        return finding;
    }
    let source = before.map_or_else(|| "the screen showed".to_owned(), |before| format!("{} left", before.name()));
    let direction = if opening > left { "more" } else { "less" };
    let fact = format!(
        "This round starts from a wallet of {}, but {source} {}. It starts with {} {direction}.",
        money(opening),
        money(left),
        money(size)
    );
    for candidate in before.into_iter().chain([round]) {
        if let Some((_, what)) = candidate.amounts().into_iter().find(|&(amount, _)| amount == size) {
            let message = format!("{fact} That is exactly {what} of {}.", candidate.name());
            return Finding::new(Rule::WalletWrong, here("/balance"), message);
        }
    }
    Finding::new(Rule::WalletGap, here("/balance"), fact)
}
