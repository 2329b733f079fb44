//! What people do, with no window or terminal in it: check files, and open, edit and save them.

mod crafting;
mod document;
mod judge;
mod paths;
mod play;
mod scenarios;
#[cfg(test)]
mod tests;
mod verdict;

pub use document::{Document, SaveError};
pub use judge::{Content, Unchecked, judge_file, load_game};
pub use paths::{Checked, EXTENSIONS, check_path};
pub use play::receipt_place;
pub use scenarios::built_in_scenarios;
pub use verdict::{Located, Quote, Verdict};
