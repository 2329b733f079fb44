//! Plays rounds against a client on a virtual clock: one script at a time, or every fault in turn.

pub mod explore;
mod player;
mod run;
mod script;

mod watcher;
mod world;

pub use self::run::{Run, run};
pub use self::script::step_at;
