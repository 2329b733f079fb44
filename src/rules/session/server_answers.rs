//! The session's part in judging what the server sends: receipts, the end of a bonus, seeds, and the wallet they give.

use std::sync::Arc;

use super::SessionState;
use crate::model::{Action, BonusState, Event, Finding, Name, Place, RawReceipt, Rule};
use crate::rules::receipt::audit_receipt;
use crate::rules::wallet::{self, WalletMove};
use crate::rules::{money, trace};

impl SessionState {
    /// Says whether the receipt is this round's.
    #[inline(never)]
    pub(super) fn receipt(&mut self, record: &Arc<RawReceipt>, out: &mut Vec<Finding>) -> bool {
        let (now, id) = (self.clock.now, record.round_id.as_ref());
        let old_id = id.filter(|id| self.earlier.contains(id));
        let mut findings = Vec::new();
        if let (Some(open), None) = (&mut self.open, old_id) {
            // A part of the round that comes again answers nothing.
            let Some(mut part) = open.so_far.take(&self.game, record, open.state.package(&self.game)) else {
                return false;
            };
            findings = std::mem::take(&mut part.findings);
            if part.receipt.is_some() && part.first_step == 0 {
                let (round, shown) = (WalletMove::of(&self.game, record, &findings), open.balance_before_spin());
                for (finding, closing) in self.doubted.drain(..) {
                    if !money::bears_out_deposit(record, shown, closing) {
                        out.push(finding);
                    }
                }
                if self.rounds == 1 && open.state.status.latest.is_none() && self.outside.is_none() {
                    findings.extend(shown.and_then(|shown| wallet::against_screen(shown, &round)));
                }
                findings.extend(self.sequence.follow(&self.game, round, Some(record)));
            }
            if let Some(whole) = open.so_far.0.as_ref().filter(|_| part.receipt.is_some()) {
                self.sequence.wallet.finished(&WalletMove::of(&self.game, whole, &findings));
            }
            if open.last_receipt.replace(record.clone()).as_ref() == Some(record) {
                findings.clear();
            }
            open.state.receive(&self.game, id, part, now);
            let lacks_id =
                |finding: &&mut Finding| finding.round == Some(self.rounds - 1) && finding.round_id.is_none();
            for finding in out.iter_mut().rev().take_while(lacks_id) {
                finding.round_id = id.cloned();
            }
        } else if record.first_step() == 0 {
            findings = audit_receipt(&self.game, record);
        }
        for finding in findings {
            self.report(finding.under(&Place::new(now.record, "/receipt")), out);
        }
        let unexpected = old_id.filter(|&id| self.timed_out.as_ref() != Some(id));
        if let Some(id) = unexpected {
            self.report(trace::old_receipt(id, now), out);
        }
        old_id.is_none()
    }

    pub(super) fn bonus_ended(&mut self, state: &BonusState, out: &mut Vec<Finding>) {
        let bonus = self.round().and_then(|round| round.status.latest.as_ref()?.receipt.triggers.bonus.as_ref());
        let gives_spins = bonus.is_some_and(|bonus| state.package(&self.game, bonus).is_some());
        self.sequence.wallet.bonus_paid(&state.round_id, state.balance, state.total, gives_spins);
        if let Some(seed) = &state.seed {
            self.seed_shown(seed, &state.round_id, "/state/seed", out);
        }
    }

    pub(super) fn seed_shown(
        &mut self,
        seed: &serde_json::Value,
        round_id: &Name,
        pointer: &str,
        out: &mut Vec<Finding>,
    ) {
        let place = Place::new(self.clock.now.record, pointer);
        if let Some(reused) = self.sequence.carry_over.seed(("seed", &seed.to_string()), round_id, place) {
            self.report_admitted(reused, out);
        }
    }

    pub(super) fn hold_back_possible_deposit(&mut self, event: &Event, first_new: usize, out: &mut Vec<Finding>) {
        let (Some(&Action::Balance { amount }), Some(round)) = (event.action(), self.round()) else { return };
        if money::may_be_deposit(round, amount) {
            let closing = round.closing_balance();
            let wrong = out.extract_if(first_new.., |finding| finding.rule == Rule::WrongBalance);
            self.doubted.extend(wrong.map(|finding| (finding, closing)));
        }
    }
}
