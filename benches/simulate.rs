//! Bonuses a second of `simulate`, beside a bare loop that draws prizes until Collect and knows no rule.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

const BONUSES: usize = 100_000;

fn bare(random: &mut ChaCha8Rng) -> u32 {
    let mut tiles = [1, 1, 2, 2, 3, 3, 5, 5, 10, 25, 0, 0];
    let drawn = (0..tiles.len()).map(|next| {
        let other = next + random.next_u32() as usize % (tiles.len() - next);
        tiles.swap(next, other);
        tiles[next]
    });
    drawn.take_while(|&prize| prize > 0).sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut simulate, started) = (Command::new(env!("CARGO_BIN_EXE_reelcheck")), Instant::now());
    let output = simulate
        .args(["simulate", "--spins", "1000", "--bonuses", &BONUSES.to_string(), "--format", "json"])
        .output()?;
    let (seconds, report) = (started.elapsed().as_secs_f64(), serde_json::from_slice::<Value>(&output.stdout)?);
    let lengths = ["boards", "untilCollect"].map(|key| report["simulation"][key].as_array().map_or(0, Vec::len));
    // One set more is played for the purchase.
    let count = BONUSES * (lengths.iter().sum::<usize>() + 1);
    println!("reelcheck, one thread: {count} bonuses, {:.0} a second", count as f64 / seconds);

    let (mut random, started) = (ChaCha8Rng::seed_from_u64(1), Instant::now());
    (0..count).for_each(|_| _ = std::hint::black_box(bare(&mut random)));
    println!("The bare loop: {:.0} a second", count as f64 / started.elapsed().as_secs_f64());
    Ok(())
}
