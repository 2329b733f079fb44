//! `reelcheck simulate`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use serde_json::json;

use super::error::CliError;
use super::game_choice::game_at;
use super::output::{FINDINGS, TextOrJson, print};
use crate::files::bonus_game;
use crate::maths::bonus::{Sizes, simulate};
use crate::report;

#[derive(Args)]
pub struct SimulateOptions {
    /// A game file with a `pickBonus` [default: the built-in treasure-vault-5x3]
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// How many spins at each of three bets
    #[arg(long, value_name = "N", default_value_t = Sizes::default().spins, value_parser = value_parser!(u64).range(Sizes::RANGE))]
    spins: u64,
    /// How many bonuses for each way into each board
    #[arg(long, value_name = "N", default_value_t = Sizes::default().bonuses, value_parser = value_parser!(u64).range(Sizes::RANGE))]
    bonuses: u64,
    /// The same seed gives the same figures
    #[arg(long, value_name = "S", default_value_t = Sizes::default().seed)]
    seed: u64,
    /// How to write it
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

pub fn run(SimulateOptions { game, spins, bonuses, seed, format }: SimulateOptions) -> Result<u8, CliError> {
    let game = game.as_deref().map_or_else(|| Ok(bonus_game()), game_at)?;
    let found = simulate(&game, Sizes { seed, spins, bonuses }, &|_, _| true)?;
    let objections = found.objections();
    print(&match format {
        TextOrJson::Text => report::simulation::text(&found),
        TextOrJson::Json => {
            report::json_text(&json!({"passed": objections.is_empty(), "objections": objections, "simulation": found}))
                + "\n"
        }
    })?;
    Ok(if objections.is_empty() { 0 } else { FINDINGS })
}
