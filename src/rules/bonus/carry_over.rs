//! What one round leaves for the next: the keys, and the wallet.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::model::{Finding, Game, Money, Name, RawReceipt, Rule, rule_rows, words};
use crate::rules::receipt_audit::{ReceiptAudit, here};

rule_rows! {
    MeterLost: Error, Server, Specification,
        situation Some(MeterCarried), observes [], spared [],
        must "Keys stay for the session, and beyond it if the meter is persistent."
        what "`meter.before` is less than the last round left, in the same session or with a persistent meter."
        why "The player has paid for those keys."
        example "A persistent meter that held 4 opens a new session on 0."
        fix "Store the meter with the player, and not with the connection. In a log of several players, name each in `meter.player`."
    MeterKept: Error, Server, Specification,
        situation Some(MeterCarried), observes [], spared [],
        must "A meter has no more keys than it earned, and one that is per session starts empty."
        what "`meter.before` is more than the last round left, or is not 0 in a new session of a meter that is not persistent."
        why "Keys that outlive their window raise the return above what was certified."
        example "A session meter that held 4 opens the next session on 4."
        fix "Clear the meter when the session ends. In a log of several players, name each in `meter.player`."
    ChargedTwice: Error, Server, Specification,
        situation Some(Bought), observes [], spared [],
        must "A purchase is charged once."
        what "The wallet after a purchase is exactly one price short of what the round before left."
        why "The player has paid for two bonuses and got one."
        example "A repeated request is debited again."
        fix "Make the debit idempotent on the request's id."
}

/// Past this many players, one is forgotten for each that is new.
const MOST_PLAYERS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct CarriedOver {
    round_id: Option<Name>,
    meter: Option<(Name, u8)>,
    /// Unknown from the start of a bonus until its last state is seen.
    wallet: Option<Money>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CarryOverCheck(BTreeMap<Option<Name>, CarriedOver>);

impl CarryOverCheck {
    /// Takes a receipt, and holds it against the same player's last. Places are pointers into the receipt.
    pub fn receipt(&mut self, game: &Game, record: &RawReceipt) -> Vec<Finding> {
        if game.pick_bonus.is_none() {
            return Vec::new();
        }
        let (mut audit, keys) = (ReceiptAudit { game, record, findings: Vec::new() }, record.triggers.meter.as_ref());
        let player = keys.and_then(|keys| keys.player.clone());
        match self.0.get(&player) {
            _ if !record.defects.is_empty() => self.forget(),
            Some(last) if last.round_id == record.round_id => {}
            last => {
                if let Some(last) = last {
                    audit.keys_carried(last);
                    audit.charged(last);
                }
                let meter = keys.map(|keys| (keys.session.clone(), keys.after));
                let wallet = if record.triggers.bonus.is_some() { None } else { record.balance };
                if last.is_none() && self.0.len() == MOST_PLAYERS {
                    self.0.pop_first();
                }
                self.0.insert(player, CarriedOver { round_id: record.round_id.clone(), meter, wallet });
            }
        }
        audit.findings
    }

    pub fn paid(&mut self, round_id: &Name, wallet: Option<Money>) {
        for left in self.0.values_mut().filter(|left| left.round_id.as_ref() == Some(round_id)) {
            left.wallet = wallet;
        }
    }

    /// A round has gone by unseen.
    pub fn forget(&mut self) {
        self.0.clear();
    }
}

impl ReceiptAudit<'_> {
    fn keys_carried(&mut self, last: &CarriedOver) -> Option<()> {
        let (meter, keys) = self.game.pick_bonus.as_ref()?.meter.as_ref().zip(self.record.triggers.meter.as_ref())?;
        let (session, left) = last.meter.as_ref()?;
        let is_new = *session != keys.session;
        // A wallet that does not follow on shows that rounds of this session are missing from the file.
        if !is_new && last.wallet.is_some() && last.wallet != self.record.balance_before_bet() {
            return None;
        }
        let due = if is_new && !meter.persistent { 0 } else { *left };
        let rule = match keys.before.cmp(&due) {
            Ordering::Less => Rule::MeterLost,
            Ordering::Equal => return None,
            Ordering::Greater => Rule::MeterKept,
        };
        let round = words::brief(last.round_id.as_deref().unwrap_or_default());
        let reason = match (is_new, meter.persistent) {
            (false, _) => format!("round {round} left {left} in the same session"),
            (true, true) => format!("round {round} left {left}, and this game keeps its keys between sessions"),
            (true, false) => "this is a new session, and this game's keys last for one".to_owned(),
        };
        let message = format!("The meter starts on {}, but {reason}.", keys.before);
        self.flag(rule, "/meter/before", message).against(here("/meter/session"), "the session");
        Some(())
    }

    fn charged(&mut self, last: &CarriedOver) -> Option<()> {
        let (price, wallet) = self.record.triggers.price.filter(|&price| price > Money::ZERO).zip(last.wallet)?;
        if wallet.minus(self.record.balance_before_bet()?)? != price {
            return None;
        }
        let message =
            format!("The wallet had {wallet}, and the purchase took {}: twice its price of {price}.", price.times(2));
        self.flag(Rule::ChargedTwice, "/balance", message).against(here("/price"), "the price");
        Some(())
    }
}
