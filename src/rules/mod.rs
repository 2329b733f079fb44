//! From receipts and events to findings. The rules see the game and the events, and nothing of whatever made them.
//!
//! Every trace goes through a [`Judge`]. Its state has three lifetimes: `session`, `round` and `step`.

mod anticipation;
mod bonus;
mod clock;
mod context;
mod earlier_ids;
mod failure;
pub mod fixture;
mod judge;
mod modal;
mod modal_clicks;
mod modal_pace;
mod money;
mod order;
mod outside;
mod play;
mod presses;
mod receipt;
mod receipt_audit;
mod receipt_sequence;
mod round;
mod round_checks;
mod round_status;
mod round_summary;
mod session;
mod shown;
mod shown_phases;
mod shown_reels;
mod skip;
mod spin;
mod step;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod trace;
mod wallet;

pub use self::judge::Judge;
pub use self::outside::checks::{OutsideCheck, is_other_picture};
pub use self::outside::figures::figures_in;
pub use self::outside::observed_game::ObservedGame;
pub use self::receipt::{audit_receipt, audit_with_stated, check_receipt, outcome_of, unblocked_receipt};
pub use self::receipt_sequence::LoggedRounds;
pub use self::round_summary::{RoundSummaries, RoundSummary, SeenFault};
pub use self::steps::audit::taken_as_stated;
pub use self::steps::round_so_far::{PARTS_WITHIN, RoundSoFar};
pub use self::table::{rule_coverage, unobserved_rules, untested_demands};
pub use self::wallet::WalletMove;
