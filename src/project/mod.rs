//! A project folder as a whole: its visual references with their reviews, and its gate.

mod error;
mod folder;
mod gate;
mod init;
mod placeholder;
mod reference_status;
mod reviewing;

pub use self::error::ReviewError;
pub use self::folder::Project;
pub use self::gate::{Condition, Evidence, Gate, GateError, GateItem, GateLink, Proof};
pub use self::init::{init_own_game, init_project};
pub use self::placeholder::Placeholder;
pub use self::reference_status::{ReferenceStatus, ReviewState};
