//! What people do, with no window or terminal in it: check files, and open, edit, waive and save them.

mod compare;
mod crafting;
mod document;
mod drafts;
mod explore;
mod extract;
mod gate;
mod help;
mod judge;
mod logs;
mod paths;
mod play;
mod progress;
mod project;
mod reading;
mod recording;
mod sample;
mod scenarios;
mod scripting;
mod studio;
#[cfg(test)]
mod tests;
mod verdict;

pub use compare::{Comparison, compare};
pub use crafting::generated;
pub use document::{Changes, Document, SaveError};
pub use drafts::{Draft, DraftStore};
pub use explore::{Exploration, Searched, Source, Subject, explore};

pub use gate::{Condition, Evidence, Gate, GateError, Item, Link, Proof};
pub use help::{Help, built_in_book, modal_of};
pub use judge::{Content, Unchecked, judge_file, load_game, with_mapping};
pub use logs::Trace;
pub use paths::{Checked, EXTENSIONS, PACKED, check_found, check_path, is_looked_at, is_of_interest, resolved};
pub use play::{Played, receipt_place};
pub use progress::Progress;
pub use project::{Projects, add_waiver, game_file_for, mapping_file_for, project_folder, today};
pub use reading::Reading;
pub use sample::{Sample, Trial};
pub use scenarios::built_in_scenarios;
pub use studio::{Placeholder, Project, Standing, State, init};
pub use verdict::{Case, Located, Quote, Verdict};
