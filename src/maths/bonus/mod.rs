//! A Pick & Click bonus: what starts one, how it goes on and ends, and what it is worth.

mod dealt_board;
mod estimate;
mod exact;
mod play;
mod simulate;
#[cfg(test)]
mod tests;
mod trigger;

pub use self::dealt_board::{DealtBoard, METHOD};
pub use self::estimate::Estimate;
pub use self::play::BonusPlay;
pub use self::simulate::{BoardValue, SimulateError, Simulation, Sizes, simulate};
pub use self::trigger::{BREAKABLE, BonusEntry, break_triggers, enter, keys, met, scatters, triggering};
