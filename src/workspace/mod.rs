//! What people do, with no window or terminal in it: check files, and open, edit, waive and save them.

mod compare;
mod crafting;
mod deck_file;
mod document;
mod drafts;
mod explore;
mod extract;
mod gate;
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
pub use explore::{Exploration, ExploredClient, ScenarioSource, SearchSummary, explore};

pub use deck_file::{DeckFile, built_in_layout, modal_of};
pub use gate::{Condition, Evidence, Gate, GateError, GateItem, GateLink, Proof};
pub use judge::{CheckError, Content, judge_file, load_game, with_mapping};
pub use logs::TraceLog;
pub use paths::{EXTENSIONS, PACKED, PathResult, check_found, check_path, is_looked_at, is_of_interest, resolved};
pub use play::{PlayedFixture, receipt_place};
pub use progress::Progress;
pub use project::{ProjectCache, add_waiver, game_file_for, mapping_file_for, project_folder, today};
pub use reading::Interpretation;
pub use sample::{MappingTrial, SampleResponse};
pub use scenarios::built_in_scenarios;
pub use studio::{Placeholder, Project, ReferenceStatus, ReviewState, init};
pub use verdict::{Case, LocatedFinding, Quote, Verdict};
