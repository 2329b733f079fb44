//! What the checks of one receipt share. Their places are pointers into the receipt.

use crate::model::{Cell, Finding, Game, Place, RawReceipt, Rule};

pub(super) fn here(pointer: &str) -> Place {
    Place::new(0, pointer)
}

/// Where a cell's symbol stands in a receipt.
pub(super) fn cell_pointer(cell: Cell) -> String {
    format!("/reels/{}/{}", cell.reel, cell.row)
}

/// Each check returns early, with `None`, where one of its inputs is missing or invalid.
pub(super) struct ReceiptAudit<'a> {
    pub game: &'a Game,
    pub record: &'a RawReceipt,
    pub findings: Vec<Finding>,
}

impl ReceiptAudit<'_> {
    #[cold]
    pub fn flag(&mut self, rule: Rule, pointer: &str, message: String) -> &mut Finding {
        let round_id = self.record.round_id.clone();
        self.findings.push_mut(Finding { round_id, ..Finding::new(rule, here(pointer), message) })
    }
}
