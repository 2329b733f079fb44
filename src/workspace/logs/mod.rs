//! Judges a log of receipts, or a trace, in memory that does not grow with it.

mod receipts;
mod trace;

pub(super) use self::receipts::{ReceiptDecoder, ReceiptLog};
pub use self::trace::{EventDecoder, TraceLog};
use super::Verdict;

/// A spill is offered a verdict whenever that has gained this many findings.
const OFFER_AT: usize = 512;

/// May report a verdict's findings so far, and take them out of it.
pub type FindingSink<'a> = &'a mut (dyn FnMut(&mut Verdict) + Send);
