//! Plays or watches a game that knows nothing of reelcheck, through an adapter, and makes traces of what is seen.

mod control_sequence;
mod error;
mod exploration;
mod game_session;
mod own_server;
mod page_player;
mod picture;
mod plan;
mod player;
mod progress;
mod queued_reply;
mod real_server;
mod resting;
mod run;
mod run_log;
mod search;
mod watch;
mod ways_of_playing;

pub use self::exploration::explore_page;
pub use self::progress::ObserveProgress;
pub use self::search::{KeptRun, ObservedResult, PageSearch};
pub use self::watch::{Watch, watch_page};
