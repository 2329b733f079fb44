//! One open file: its text, what follows from that, and the edits that can be made to it.

mod compare_round;
mod drafts;
mod error;
mod extract_round;
mod game_edits;
mod judged_text;
mod open_file;
mod receipt_edits;
mod sample_response;
mod script_edits;
mod step_edits;
#[cfg(test)]
mod tests;

pub use self::compare_round::{Comparison, compare};
pub use self::drafts::{Draft, DraftStore};
pub use self::error::EditError;
pub use self::game_edits::{GameEdit, GameFeature};
pub use self::open_file::{Changes, Document, SaveError};
pub use self::receipt_edits::{blank_round, generated};
pub use self::sample_response::{MappingTrial, SampleResponse};
pub use self::step_edits::StepEdit;
