//! `check` on long logs beside the Node peers, and beside bare `serde_json` on one core. Needs GNU time.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

const REELCHECK: &str = env!("CARGO_BIN_EXE_reelcheck");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TRIES: usize = 3;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(dead_code, reason = "only the time to fill it is wanted")]
struct Borrowed<'a> {
    round_id: Option<&'a str>,
    #[serde(rename = "type")]
    kind: Option<&'a str>,
    t: Option<f64>,
    reels: Option<[[&'a str; 3]; 3]>,
    reveal: Option<Vec<Vec<[u8; 2]>>>,
    cells: Option<Vec<[u8; 2]>>,
    #[serde(alias = "payout", alias = "amount")]
    award: Option<u64>,
    jackpot: Option<Box<Borrowed<'a>>>,
    receipt: Option<Box<Borrowed<'a>>>,
    line_wins: Option<Vec<Borrowed<'a>>>,
}

/// The best wall time in seconds, and the peak memory in MB.
fn measure(program: &str, arguments: &[&str], file: &Path, tries: usize) -> Outcome<(f64, f64)> {
    let mut best = (f64::MAX, 0.0);
    for _ in 0..tries {
        let started = Instant::now();
        let output = Command::new("time")
            .args(["-qf", "%M", program])
            .args(arguments)
            .arg(file)
            .current_dir(ROOT)
            .stdout(Stdio::null())
            .output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        let kilobytes: f64 = said.trim().parse().map_err(|_| format!("{program} failed: {said}"))?;
        best = (best.0.min(started.elapsed().as_secs_f64()), kilobytes / 1024.0);
    }
    Ok(best)
}

fn bare(file: &Path) -> Outcome<f64> {
    let (started, mut reader, mut line) = (Instant::now(), BufReader::new(File::open(file)?), String::new());
    while reader.read_line(&mut line)? > 0 {
        std::hint::black_box(serde_json::from_str::<Borrowed>(&line)?);
        line.clear();
    }
    Ok(started.elapsed().as_secs_f64())
}

fn compare(name: &str, peer: &str, file: &Path) -> Outcome<()> {
    let (theirs, _) = measure("node", &[&format!("benches/peers/{peer}")], file, TRIES)?;
    let ((ours, memory), limit) = (measure(REELCHECK, &["check", "--format", "json"], file, TRIES)?, bare(file)?);
    println!(
        "{name}: {peer} {theirs:.2} s, reelcheck {ours:.2} s ({:.1}×) in {memory:.0} MB, serde_json {limit:.2} s ({:.1}×)",
        theirs / ours,
        theirs / limit
    );
    Ok(())
}

fn alone(name: &str, file: &Path) -> Outcome<()> {
    let (seconds, memory) = measure(REELCHECK, &["check", "--format", "json"], file, 1)?;
    println!("{name}: reelcheck {seconds:.2} s in {memory:.0} MB");
    Ok(())
}

fn generate(file: &Path, count: usize, options: &[&str]) -> Outcome<()> {
    Command::new(REELCHECK)
        .args(["generate", "--count", &count.to_string()])
        .args(options)
        .stdout(File::create(file)?)
        .status()?;
    Ok(())
}

/// The events of a hundred generated rounds on the TypeScript example.
fn recorded(folder: &Path) -> Outcome<Vec<Value>> {
    let (fixture, lines) = (folder.join("rounds.json"), |file| {
        Ok::<_, Box<dyn Error>>(
            fs::read_to_string(file)?.lines().flat_map(serde_json::from_str).collect::<Vec<Value>>(),
        )
    });
    generate(&fixture, 100, &[])?;
    let rounds: Vec<Value> = lines(fixture.clone())?.into_iter().map(|receipt| json!({"receipt": receipt})).collect();
    fs::write(&fixture, json!({"kind": "fixture", "version": 1, "rounds": rounds}).to_string())?;
    let mut play = Command::new(REELCHECK);
    play.args(["check", "--client", "node js/dist/examples/sevens.js", "--out"])
        .arg(folder)
        .arg(fixture)
        .current_dir(ROOT);
    play.output()?
        .status
        .success()
        .then_some(())
        .ok_or("run `npm ci --prefix js && npm run --prefix js build` first")?;
    lines(folder.join("rounds.run.jsonl"))
}

/// Those rounds again and again, later and under other ids, without the events of one type.
fn write_trace(file: &Path, events: &[Value], count: usize, without: &str) -> Outcome<()> {
    let (mut out, time) =
        (BufWriter::new(File::create(file)?), |event: &Value| event["t"].as_f64().unwrap_or_default());
    let kept = events[2..].iter().filter(|event| event["type"] != "end" && event["type"] != without);
    let parts: Vec<(f64, String)> = kept
        .map(|event| {
            let mut untimed = event.clone();
            untimed.as_object_mut().map(|fields| fields.remove("t"));
            (time(event), untimed.to_string())
        })
        .collect();
    let length = events.last().map_or(0.0, time);
    events[..2].iter().try_for_each(|event| writeln!(out, "{event}"))?;
    for lap in 0..count.div_ceil(parts.len()) {
        let id = format!("\"g{lap}-");
        parts.iter().try_for_each(|(t, rest)| {
            writeln!(out, "{{\"t\":{},{}", t + length * lap as f64, rest[1..].replace("\"g1-", &id))
        })?;
    }
    Ok(out.flush()?)
}

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let (file, events) = (folder.path().join("log.jsonl"), recorded(folder.path())?);
    for count in [100_000, 1_000_000] {
        generate(&file, count, &[])?;
        compare(&format!("{count} receipts"), "receipts.mjs", &file)?;
        generate(&file, count, &["--fault", "payout-sum"])?;
        alone("  each with a finding", &file)?;
    }
    for count in [1_000_000, 10_000_000] {
        write_trace(&file, &events, count, "")?;
        compare(&format!("{count} events"), "trace.mjs", &file)?;
        write_trace(&file, &events, count, "pressSpin")?;
        alone("  each round with a finding", &file)?;
    }
    Ok(())
}
