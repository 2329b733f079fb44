//! Steps a second of a search with every rule checked, beside XState's bare `transition()`.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

/// What a command prints as JSON, and its wall time in seconds.
fn timed(command: &mut Command) -> Result<(Value, f64), Box<dyn Error>> {
    let started = Instant::now();
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((serde_json::from_slice(&output.stdout)?, started.elapsed().as_secs_f64()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers");
    if !peers.join("node_modules").is_dir() {
        return Err("run `npm ci --prefix benches/peers` first".into());
    }
    let peer = timed(Command::new("node").arg("steps.mjs").current_dir(peers))?.0["stepsPerSecond"]
        .as_f64()
        .ok_or("no figure")?;
    println!("XState transition(), one thread: {peer:.0} steps/s");
    for (name, jobs) in [("one thread", &["--jobs", "1"][..]), ("every core", &[])] {
        let mut explore = Command::new(env!("CARGO_BIN_EXE_reelcheck"));
        let (report, seconds) =
            timed(explore.args(["explore", "--all-patterns", "--faults", "2", "--format", "json"]).args(jobs))?;
        let (runs, steps) = (&report["summary"]["runs"], report["summary"]["steps"].as_f64().ok_or("no steps")?);
        let rate = steps / seconds;
        println!(
            "reelcheck, {name}: {runs} runs, {steps} steps, {seconds:.1} s, {rate:.0} steps/s, {:.1}×",
            rate / peer
        );
    }
    Ok(())
}
