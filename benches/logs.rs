//! `check` on long logs beside the Node peers, and `gate` and `report` beside `check`. Needs GNU time. An argument picks the rows that
//! have it in their names.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

const REELCHECK: &str = env!("CARGO_BIN_EXE_reelcheck");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TRIES: usize = 3;
const CHECK: [&str; 3] = ["check", "--format", "json"];
const MAPPING: [&str; 2] = ["--mapping", "fixtures/mappings/decimal-rows.json"];
/// Two fields of a studio's own, as the start of a record.
const OWN_FIELDS: &str = r#""loggedAt":"2026-03-01T02:14:07.113Z","host":{"name":"rgs-7","zone":2},"#;

/// In seconds, and in MB at the peak.
#[derive(Clone, Copy)]
struct Cost {
    cpu: f64,
    wall: f64,
    memory: f64,
}

/// A program, its arguments, the file that it reads, and how many times it does so in one try.
type Run<'a> = (&'a str, &'a [&'a str], &'a Path, u8);

fn cost_of(program: &str, arguments: &[&str], file: &Path) -> Outcome<Cost> {
    let mut command = Command::new("time");
    command.args(["-qf", "%U %S %e %M", program]).args(arguments).arg(file);
    let output = command.current_dir(ROOT).stdout(Stdio::null()).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let figures: Vec<f64> = said.split_whitespace().flat_map(str::parse).collect();
    let (&[user, system, wall, kilobytes], Some(0 | 1)) = (&figures[..], output.status.code()) else {
        return Err(format!("{program} failed: {said}").into());
    };
    Ok(Cost { cpu: user + system, wall, memory: kilobytes / 1024.0 })
}

/// Of each, the try that took the least CPU time. They take turns, so that a slow spell of the machine meets them all.
fn measure<const N: usize>(runs: [Run; N]) -> Outcome<[Cost; N]> {
    let mut best = [Cost { cpu: f64::MAX, wall: 0.0, memory: 0.0 }; N];
    for _ in 0..TRIES {
        for ((program, arguments, file, times), best) in runs.into_iter().zip(&mut best) {
            let mut cost = Cost { cpu: 0.0, wall: 0.0, memory: 0.0 };
            for _ in 0..times {
                let one = cost_of(program, arguments, file)?;
                cost.cpu += one.cpu / f64::from(times);
                cost.wall += one.wall / f64::from(times);
                cost.memory = cost.memory.max(one.memory);
            }
            if cost.cpu < best.cpu {
                *best = cost;
            }
        }
    }
    Ok(best)
}

struct Row<'a> {
    name: &'static str,
    peer: &'static str,
    count: usize,
    options: &'a [&'a str],
    /// Writes a log of so many records into a folder, and gives its path.
    write: &'a dyn Fn(&Path, usize) -> Outcome<PathBuf>,
}

impl Row<'_> {
    fn run(&self) -> Outcome<()> {
        let arguments = [&CHECK, self.options].concat();
        let (short, long) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let (short_file, file) = ((self.write)(short.path(), self.count / 10)?, (self.write)(long.path(), self.count)?);
        let peer = format!("benches/peers/{}", self.peer);
        // A short run can fall into a quiet moment that a long one cannot, so a try of the tenth is the mean of ten.
        let [tenth, ours, theirs] = measure([
            (REELCHECK, &arguments, &short_file, 10),
            (REELCHECK, &arguments, &file, 1),
            ("node", &[&peer], &file, 1),
        ])?;
        println!("{} {}, {} MB, beside {}", self.count, self.name, file.metadata()?.len() >> 20, self.peer);
        println!("  CPU {:.2} s against {:.2} s: {:.2}×", ours.cpu, theirs.cpu, theirs.cpu / ours.cpu);
        println!("  wall {:.2} s against {:.2} s: {:.2}×", ours.wall, theirs.wall, theirs.wall / ours.wall);
        println!(
            "  {:.0} MB; a tenth takes 1/{:.1} of the CPU, and {:.0} MB",
            ours.memory,
            ours.cpu / tenth.cpu,
            tenth.memory
        );
        Ok(())
    }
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
fn write_trace(file: &Path, events: &[Value], count: usize, without: &str, own_fields: &str) -> Outcome<()> {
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
            writeln!(out, "{{\"t\":{},{own_fields}{}", t + length * lap as f64, rest[1..].replace("\"g1-", &id))
        })?;
    }
    Ok(out.flush()?)
}

fn write_with_own_fields(file: &Path, count: usize) -> Outcome<()> {
    let plain = file.with_extension("plain");
    generate(&plain, count, &[])?;
    let mut out = BufWriter::new(File::create(file)?);
    for line in BufReader::new(File::open(&plain)?).lines() {
        writeln!(out, "{{{OWN_FIELDS}{}", &line?[1..])?;
    }
    out.flush()?;
    Ok(fs::remove_file(plain)?)
}

/// A copy of a sample Stake Engine folder, with its base mode's books of at least so many steps again and again.
fn write_books(folder: &Path, sample: &str, least_steps: usize, count: usize) -> Outcome<PathBuf> {
    let (from, to) = (Path::new(ROOT).join("tests/samples/v2").join(sample), folder.join(sample));
    for part in ["configs", "publish_files"] {
        fs::create_dir_all(to.join(part))?;
        for entry in fs::read_dir(from.join(part))?.flatten() {
            fs::copy(entry.path(), to.join(part).join(entry.file_name()))?;
        }
    }
    let file = to.join("publish_files/books_base.jsonl");
    let text = fs::read_to_string(&file)?;
    let steps = |book: &str| book.matches("\"reveal\"").count() + book.matches("\"tumbleBoard\"").count();
    let books = text.lines().filter(|book| steps(book) >= least_steps);
    let after_ids: Vec<&str> = books.filter_map(|book| Some(book.split_once(',')?.1)).collect();
    let mut out = BufWriter::new(File::create(&file)?);
    for (id, rest) in (1..=count).zip(after_ids.iter().cycle()) {
        writeln!(out, "{{\"id\":{id},{rest}")?;
    }
    out.flush()?;
    Ok(file)
}

fn gate_beside_check(folder: &Path) -> Outcome<()> {
    let (project, log) = (folder.join("project"), folder.join("project/backend/night.jsonl"));
    Command::new(REELCHECK).arg("init").arg(&project).output()?;
    write_with_own_fields(&log, 1_000_000)?;
    let page = folder.join("report.html");
    let [check, gate, report] = measure([
        (REELCHECK, &CHECK, &log, 1),
        (REELCHECK, &["gate"], &project, 1),
        (REELCHECK, &["report", "--out", &page.to_string_lossy()], &project, 1),
    ])?;
    for (command, Cost { cpu, memory, .. }) in [("gate", gate), ("report", report)] {
        println!(
            "{command} on 1000000 receipts: CPU {cpu:.2} s, {:.2} times that of check, in {memory:.0} MB",
            cpu / check.cpu
        );
    }
    Ok(())
}

/// A whole folder: a mode of a million books, with its lookup table.
fn million_books(folder: &Path) -> Outcome<()> {
    let books = write_books(folder, "stake-lines", 0, 1_000_000)?;
    let table = books.with_file_name("lookUpTable_base_0.csv");
    let text =
        fs::read_to_string(Path::new(ROOT).join("tests/samples/v2/stake-lines/publish_files/lookUpTable_base_0.csv"))?;
    let after_ids = text.lines().filter_map(|row| Some(row.split_once(',')?.1)).cycle();
    fs::write(table, (1..=1_000_000).zip(after_ids).map(|(id, rest)| format!("{id},{rest}\n")).collect::<String>())?;
    let [Cost { cpu, wall, memory }] = measure([(REELCHECK, &CHECK, &folder.join("stake-lines"), 1)])?;
    println!(
        "a folder of 1000000 books, {} MB: CPU {cpu:.1} s, wall {wall:.1} s, in {memory:.0} MB",
        books.metadata()?.len() >> 20
    );
    Ok(())
}

fn main() -> Outcome<()> {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir()?;
    let events = recorded(folder.path())?;
    let log_in = |folder: &Path| folder.join("log.jsonl");
    let receipts =
        |folder: &Path, count, options: &[&str]| generate(&log_in(folder), count, options).map(|()| log_in(folder));
    let trace = |folder: &Path, count, without, own_fields| {
        write_trace(&log_in(folder), &events, count, without, own_fields).map(|()| log_in(folder))
    };
    let row = |name, peer, count, write| Row { name, peer, count, options: &[], write };
    let mapped = |folder: &Path, count| receipts(folder, count, &MAPPING);
    for row in &[
        row("plain receipts", "receipts.mjs", 1_000_000, &|folder, count| receipts(folder, count, &[])),
        row("receipts with own fields", "receipts.mjs", 1_000_000, &|folder, count| {
            write_with_own_fields(&log_in(folder), count).map(|()| log_in(folder))
        }),
        row("receipts with a finding each", "receipts.mjs", 200_000, &|folder, count| {
            receipts(folder, count, &["--fault", "payout-sum"])
        }),
        Row { options: &MAPPING, ..row("mapped receipts", "trace.mjs", 500_000, &mapped) },
        row("plain events", "trace.mjs", 5_000_000, &|folder, count| trace(folder, count, "", "")),
        row("events with own fields", "trace.mjs", 5_000_000, &|folder, count| trace(folder, count, "", OWN_FIELDS)),
        row("events with a finding each round", "trace.mjs", 2_000_000, &|folder, count| {
            trace(folder, count, "pressSpin", "")
        }),
        row("books", "trace.mjs", 100_000, &|folder, count| write_books(folder, "stake-lines", 0, count)),
        row("books of many steps", "trace.mjs", 100_000, &|folder, count| {
            write_books(folder, "stake-tumbles", 5, count)
        }),
    ] {
        if row.name.contains(&wanted) {
            row.run()?;
        }
    }
    if "folder".contains(&wanted) {
        million_books(folder.path())?;
    }
    if "gate".contains(&wanted) {
        gate_beside_check(folder.path())?;
    }
    Ok(())
}
