//! The rules on a game that is observed from outside.

pub mod checks;
pub mod figures;
pub mod observed_game;
mod raised_bet;
pub mod rows;
mod stale_figures;
