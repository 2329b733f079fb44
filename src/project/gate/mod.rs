//! The presentation gate: three conditions, worked out from the files of a project and from nothing else.

mod assess;
mod conditions;
mod evidence;
mod next_steps;
mod rounds;
#[cfg(all(test, feature = "window"))]
mod tests;
mod verdict;

pub use self::assess::GateError;
pub use self::evidence::Evidence;
pub use self::verdict::{Condition, Gate, GateItem, GateLink, Proof};
