//! From a path to a verdict for each file in it, with no window or terminal.

mod candidate;
mod deck;
mod file;
mod fixture;
mod identify;
mod judged_file;
mod locate;
mod paths;
mod play;
mod policy;
mod progress;
mod receipt_log;
mod record_run;
#[cfg(feature = "window")]
mod round_cut;
#[cfg(feature = "window")]
mod round_index;
mod stake_folder;
mod trace_log;
mod verdict;

pub use self::candidate::{Candidate, PassedOver, Unread};
pub use self::deck::judge_deck_file;
#[cfg(test)]
pub use self::file::judge_file;
pub use self::file::{judge, judge_receipts, keeping_the_first, too_many};
pub use self::fixture::{expectations, judge_fixture, receipt_place};
pub use self::identify::{CheckError, RoundsFormat, identify_rounds};
pub use self::judged_file::{Content, JudgedFile};
pub use self::locate::{locate, quote};
pub use self::paths::{PathChecker, PathResult, empty_folder};
pub use self::play::{PlayedFixture, play, play_on};
pub use self::policy::{ProjectCache, ProjectPolicy, change_waiver, today, waiver_path};
pub use self::progress::Progress;
pub use self::receipt_log::TakenReceipt;
pub use self::record_run::{PLAYED_BY_ADAPTER, PLAYED_ON_COMMAND, PLAYED_ON_PAGE, recording};
#[cfg(all(test, feature = "window"))]
pub use self::round_cut::judged_round;
#[cfg(feature = "window")]
pub use self::round_cut::{JudgedRound, WantedRound, cut_round, round_to_draw};
#[cfg(feature = "window")]
pub use self::round_index::{LoggedRound, game_of_long_log, is_too_long_to_open, list_rounds, text_of_rounds};
pub use self::stake_folder::StakeFile;
pub use self::trace_log::TraceLog;
pub use self::verdict::{Case, LocatedFinding, Quote, Verdict};
