//! Plays rounds against a client on a virtual clock: one script at a time, or every fault in turn.

mod bonus;
pub mod explore;
mod player;
mod run;
mod script;
mod server;
mod watcher;
mod world;

#[cfg(feature = "serve")]
pub use self::bonus::Locked;
pub use self::run::{Run, run};
pub use self::script::step_at;
pub use self::server::{dealt, next_round};
