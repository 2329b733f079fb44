//! What people do, with no window or terminal in it: check files, and open, edit and save them.

mod document;
mod judge;
mod paths;
mod play;
mod scenarios;
mod verdict;

pub use document::{Document, Reading, SaveError};
pub use judge::{Content, Unchecked, judge_file, load_game};
pub use paths::{Checked, check_path};
pub use play::{Played, receipt_place};
pub use scenarios::built_in_scenarios;
pub use verdict::{Located, Quote, Verdict};
