//! Judges a round that comes in several receipts, each as it comes.

use std::sync::Arc;

use crate::maths::steps::{JoinedRound, join};
use crate::model::{Finding, Game, Package, Place, RawReceipt, Receipt};
use crate::rules::receipt::check_receipt;

/// To show one receipt of a log, the other parts of its round are looked for among so many on either side.
pub const PARTS_WITHIN: usize = 200;

/// What one receipt of a round comes to.
pub struct CheckedPart {
    /// On the steps that are new. Their places are in this receipt.
    pub findings: Vec<Finding>,
    /// The round so far, unless it cannot be presented.
    pub receipt: Option<Receipt>,
    /// The index in the round of this receipt's first step.
    pub first_step: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RoundSoFar(pub Option<Arc<RawReceipt>>);

impl RoundSoFar {
    /// `package` is what the round's bonus gave, if that is known. `None` for a receipt whose steps have all come before.
    pub fn take(&mut self, game: &Game, record: &Arc<RawReceipt>, package: Option<Package>) -> Option<CheckedPart> {
        if record.stepped.is_none() {
            let (findings, receipt) = check_receipt(game, record);
            return Some(CheckedPart { findings, receipt, first_step: 0 });
        }
        let (first_step, mut whole) = match join(self.0.as_deref(), record) {
            JoinedRound::Repeated => return None,
            JoinedRound::Whole | JoinedRound::Detached => (0, record.clone()),
            JoinedRound::Extended(first, whole) => (first, Arc::from(whole)),
        };
        if package.is_some()
            && let Some(stepped) = &mut Arc::make_mut(&mut whole).stepped
        {
            stepped.package = package;
        }
        let (mut findings, receipt) = check_receipt(game, &whole);
        let earlier = self
            .0
            .as_ref()
            .filter(|earlier| earlier.round_id == whole.round_id && whole.steps().starts_with(earlier.steps()));
        let told = earlier.map_or(0, |earlier| earlier.steps().len());
        findings.retain(|finding| match finding.step {
            Some(step) => step >= told.max(first_step),
            None => first_step == 0 || finding.place.pointer == "/payout" || finding.rule.blocks_in(game),
        });
        for finding in findings.iter_mut().filter(|finding| finding.step.is_some()) {
            move_into_part(&mut finding.place, first_step);
            finding.against.take_if(|(place, _)| !move_into_part(place, first_step));
        }
        if receipt.is_some() {
            self.0 = Some(whole);
        }
        Some(CheckedPart { findings, receipt, first_step })
    }

    /// Whether a receipt goes on with this round.
    pub fn is_continued_by(&self, record: &RawReceipt) -> bool {
        !matches!(join(self.0.as_deref(), record), JoinedRound::Whole | JoinedRound::Detached)
    }
}

/// Makes a pointer into the round one into the receipt that starts at `first_step`, and says whether that has the value.
fn move_into_part(place: &mut Place, first_step: usize) -> bool {
    let Some((index, rest)) = place.step() else { return true };
    let Some(index) = index.checked_sub(first_step) else { return false };
    place.pointer = format!("/steps/{index}{rest}");
    true
}
