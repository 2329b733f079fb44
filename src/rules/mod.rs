//! Model to findings. The rules see the game and the events, and nothing of whatever made them.

mod anticipation;
mod clock;
mod failure;
mod family;
mod modal;
mod money;
mod monitor;
mod order;
mod pages;
mod phases;
mod pick;
mod receipt;
mod reels;
mod round;
mod shown;
mod skip;
mod spin;
mod strings;
mod survey;
#[cfg(test)]
mod tests;
mod trace;

pub use monitor::Monitor;
pub use pages::{Edition, check_pages};
pub use pick::Ledger;
pub use receipt::{audit_receipt, check_receipt};
pub use strings::check_strings;
pub use survey::{Surveyed, outcome_of, teases, won};
