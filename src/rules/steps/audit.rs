//! The audit of a receipt's steps as a whole: their order, the cap, the cost, and what is only stated.

use std::collections::BTreeSet;

use super::step_audit::StepAudit;
use crate::maths::steps::{DueStep, Ledger};
use crate::model::{
    Defect, Finding, Game, Multiple, Name, RawReceipt, RawStep, RawSteps, Rule, Stated, StepKind, rule_rows, words,
};
use crate::rules::receipt_audit::{ReceiptAudit, here};

rule_rows! {
    Sequence: Error, Server, EveryGame,
        situation Some(Stepped), observes [], spared [],
        must "Each step follows from the steps before it, and the round ends when no further step is due."
        what "A step comes that is not due, such as a tumble after no win or a free spin with none left. Or a round that is below its cap leaves out a tumble, a transform, a respin or a free spin that is due."
        why "The player gets more or less than the game's rules give."
        example "Eight free spins are awarded, and seven are played."
        fix "Go on until no win is left to tumble and each counter is 0. A step of your own needs a `type` of your own."
    WinCap: Error, Server, EveryGame,
        situation Some(Capped), observes [], spared [],
        must "No round pays more than the cap."
        what "The payout is above `cap` times the bet, or a book's `wincap` event does not fit the round."
        why "The help promises the cap, and it limits what the operator can lose."
        example "A round pays 5,200× in a game that is capped at 5,000×."
        fix "Cap the running total after each step. The round may then stop, or play its spins out."
    ModeCost: Error, Server, EveryGame,
        situation Some(Stepped), observes [], spared [],
        must "A round costs what its bet mode costs."
        what "`cost` is not the mode's multiple of the bet."
        why "At any other cost, a bought feature does not have the declared return."
        example "A cost of 8000 on a bet of 100, in a mode that costs 100×."
        fix "Work the cost out from the bet and the mode of this round."
}

/// One broken round cannot flood a report.
const MOST_OF_A_WIN_RULE: usize = 10;

impl ReceiptAudit<'_> {
    /// Gives what was due in each step, if they could be judged.
    pub fn steps(&mut self) -> Option<Vec<DueStep>> {
        let (game, record) = (self.game, self.record);
        let is_unreadable = |defect: &Defect| defect.pointer.starts_with("/steps") || defect.pointer == "/mode";
        let opening = Ledger::of(game, record)?;
        if record.defects.iter().any(is_unreadable) {
            return None;
        }
        if record.first_step() > 0 {
            let message =
                format!("The receipt starts at step {}, and the steps before it have not come.", record.first_step());
            self.flag(Rule::Sequence, "/firstStep", message);
            return None;
        }
        let (all_due, ledger) = opening.through(record);
        let mut follows_stated = false;
        for (index, (step, due)) in record.steps().iter().zip(&all_due).enumerate() {
            let is_changed_next = record.steps().get(index + 1).is_some_and(changes_symbols);
            let mut audit =
                StepAudit { ledger: &ledger, index, step, due, follows_stated, is_changed_next, findings: Vec::new() };
            if step.kind() != StepKind::Other {
                audit.sequence(record);
                audit.grid();
                audit.wins();
                audit.figures();
            }
            self.keep(audit.findings);
            follows_stated =
                if step.kind() == StepKind::Other { follows_stated || step.reels.is_some() } else { step.is_stated };
        }
        if !follows_stated && let Some(last) = all_due.last() {
            self.ending(&ledger, last);
        }
        self.stepped_payout(&ledger);
        self.cost(&ledger);
        Some(all_due)
    }

    /// A wrong counter or sum makes the later ones wrong too, so only the first is told.
    fn keep(&mut self, findings: Vec<Finding>) {
        for finding in findings {
            let is_on_one_win = matches!(finding.rule, Rule::WinMismatch | Rule::WinMissing | Rule::WinAmount);
            let so_far = self.findings.iter().filter(|other| other.rule == finding.rule).count();
            if so_far < if is_on_one_win { MOST_OF_A_WIN_RULE } else { 1 } {
                self.findings.push(Finding { round_id: self.record.round_id.clone(), ..finding });
            }
        }
    }

    fn ending(&mut self, ledger: &Ledger, last: &DueStep) {
        let index = self.record.steps().len() - 1;
        let pointer = format!("/steps/{index}");
        let has_feature =
            self.record.steps().iter().any(|step| matches!(step.kind(), StepKind::FreeSpin | StepKind::Respin));
        let is_free_to_stop = ledger.is_capped() || ledger.is_grid_full();
        let problem = match (ledger.next_kind(), self.record.has_more()) {
            (None, true) => "The receipt says that more steps are to come, and nothing calls for one.".to_owned(),
            (None, false) if ledger.buys().is_some() && !has_feature => {
                "The round's mode buys a feature, but the round has no free spin or respin.".to_owned()
            }
            (Some(StepKind::Transform), false) if ledger.rules.is_stated(Stated::Grids) => return,
            (Some(kind), false) if !is_free_to_stop => {
                format!("The round ends here, though {}.", reason_for(kind, last.figures.spins_left))
            }
            (None, false) | (Some(_), _) => return,
        };
        if self.findings.iter().all(|other| other.rule != Rule::Sequence) {
            let kind = self.record.steps()[index].kind();
            self.flag(Rule::Sequence, &pointer, problem).in_step(index, kind);
        }
    }

    fn stepped_payout(&mut self, ledger: &Ledger) {
        let Some(payout) = self.record.payout.filter(|&payout| payout != ledger.total()) else { return };
        if let Some(cap) = ledger.cap.filter(|&cap| payout > cap) {
            let message = format!("The payout is {payout}, and on a bet of {} the cap is {cap}.", ledger.bet);
            self.flag(Rule::WinCap, "/payout", message).against(here("/bet"), "the bet");
        } else {
            let message = format!("The payout is {payout}, but the steps add up to {}.", ledger.total());
            self.flag(Rule::PayoutSum, "/payout", message);
        }
    }

    fn cost(&mut self, ledger: &Ledger) {
        let Some(RawSteps { mode, cost: Some(cost), .. }) = self.record.stepped.as_deref() else { return };
        let multiple = ledger.rules.mode(mode.as_deref()).map(|mode| mode.cost).unwrap_or_default();
        if !multiple.gives(ledger.bet, *cost) {
            let (bet, due) = (ledger.bet, multiple.of(ledger.bet));
            let message =
                format!("The cost is {cost}, but the round's mode costs {multiple} the bet of {bet}, which is {due}.");
            self.flag(Rule::ModeCost, "/cost", message).against(here("/bet"), "the bet");
        }
    }
}

fn changes_symbols(step: &RawStep) -> bool {
    step.kind() == StepKind::Transform || (step.kind() == StepKind::Other && step.reels.is_some())
}

fn reason_for(kind: StepKind, spins_left: u16) -> String {
    match kind {
        StepKind::Tumble => "a win has not tumbled".to_owned(),
        StepKind::Transform => "a symbol has not expanded or transformed".to_owned(),
        StepKind::FreeSpin | StepKind::Respin if spins_left > 0 => {
            format!(
                "{} still to come",
                words::counted(spins_left.into(), kind.noun()) + if spins_left == 1 { " is" } else { " are" }
            )
        }
        StepKind::Spin | StepKind::FreeSpin | StepKind::Respin | StepKind::Other => format!("a {} is due", kind.noun()),
    }
}

impl StepAudit<'_> {
    fn sequence(&mut self, record: &RawReceipt) {
        let (kind, due, rules) = (self.step.kind(), self.due.kind, self.ledger.rules);
        let is_undeclared_transform =
            kind == StepKind::Transform && self.index > 0 && !rules.later_kinds().contains(&kind);
        let is_stated_change =
            rules.is_stated(Stated::Grids) && (!kind.starts_spin() || due.is_some_and(|due| !due.starts_spin()));
        let is_bought = self.index == 0 && kind != StepKind::Spin && kind.starts_spin() && self.ledger.buys().is_some();
        let follows_own_opening =
            kind == StepKind::Spin && record.steps()[..self.index].iter().all(|step| step.kind() == StepKind::Other);
        // At the cap, a win need not tumble.
        let is_cut_short = self.due.was_capped && kind.starts_spin() && self.due.figures.spins_before > 0;
        let is_free = is_undeclared_transform || is_stated_change || is_bought || is_cut_short || self.follows_stated;
        if due == Some(kind) || is_free || (self.index > 0 && follows_own_opening) {
            return;
        }
        let message = match due {
            _ if self.index == 0 => "A round must start with the spin that was paid for.".to_owned(),
            Some(due) if !due.starts_spin() => format!("This step comes too soon, because {}.", reason_for(due, 0)),
            _ if kind == StepKind::Tumble && rules.tumbles => "This tumble follows a grid that won nothing.".to_owned(),
            _ if kind == StepKind::FreeSpin && due.is_none() => "This free spin comes when none is left.".to_owned(),
            Some(due) => format!("This step comes where a {} is due.", due.noun()),
            None => "Nothing in the earlier steps or in the game file calls for this step.".to_owned(),
        };
        self.flag(Rule::Sequence, "/type", message);
    }
}

/// What a receipt has that was taken as the server states it, for the report.
pub fn taken_as_stated(game: &Game, record: &RawReceipt) -> BTreeSet<Name> {
    let all_due = Ledger::of(game, record).map(|ledger| ledger.without_wins().through(record).0);
    stated_in_steps(game, record, &all_due.unwrap_or_default())
}

pub fn stated_in_steps(game: &Game, record: &RawReceipt, all_due: &[DueStep]) -> BTreeSet<Name> {
    let (Some(rules), Some(stepped)) = (game.step_rules.as_deref(), record.stepped.as_deref()) else {
        return BTreeSet::new();
    };
    let mut stated: BTreeSet<Name> = stepped.unchecked.iter().cloned().collect();
    for (step, due) in stepped.steps.iter().zip(all_due) {
        let kind = step.kind();
        let has_multiplier = step.multiplier.is_some_and(|own| own != Multiple::ONE)
            || step.spin_multiplier.is_some()
            || step.cell_multipliers.is_some();
        let holds_undeclared = due.held.is_empty() && step.held.as_ref().is_some_and(|held| !held.is_empty());
        let is_undeclared = holds_undeclared || (kind == StepKind::Transform && !rules.later_kinds().contains(&kind));
        let uses = [
            (Stated::Pays, rules.is_stated(Stated::Pays) && !step.wins.is_empty()),
            (Stated::Wins, rules.is_stated(Stated::Wins) || step.is_stated),
            (Stated::Grids, is_undeclared || (rules.is_stated(Stated::Grids) && stepped.steps.len() > 1)),
            (Stated::Multipliers, rules.is_stated(Stated::Multipliers) && has_multiplier),
            (
                Stated::Triggers,
                due.spins_awarded.is_none()
                    && due.figures.spins_awarded > 0
                    && kind != StepKind::Other
                    && due.figures.ends_spin,
            ),
        ];
        stated.extend(uses.into_iter().filter(|&(_, is_used)| is_used).map(|(what, _)| what.words().into()));
        if step.wins.iter().any(|win| win.stated_multiplier.is_some()) {
            stated.insert("multipliers that only a win itself gives".into());
        }
        stated.extend(step.own_events.iter().map(|name| format!("`{}` events", words::brief(name)).into()));
        if kind == StepKind::Other {
            stated.insert(format!("`{}` steps", words::brief(&step.name)).into());
        }
    }
    stated
}
