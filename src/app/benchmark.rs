//! The time of a frame (layout and tessellation), beside that of a bare egui table of as many rows.

use std::error::Error;
use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Context, Pos2, RawInput, Rect, Ui, vec2};
use egui_extras::{Column, TableBuilder};

use super::document_viewer::Move;
use super::message::{Edit, Msg};
use super::preferences::{Tab, View};
use super::window::App;
use crate::files::splice::Change;
use crate::files::{built_in_game, fixture_around, receipt_text, wire_line};
use crate::maths::{GenerateError, Generator, GeneratorOptions};
use crate::model::{Bug, Fixture, Place, Rule, Time, Timed};
use crate::presenter::Presenter;
use crate::runner;

const EVENTS: usize = 1_000_000;
const FIXTURES: usize = 5_000;
const FRAMES: usize = 1_000;
const RECORDINGS: usize = 500;
const FINDINGS: usize = 100_000;
const EDITED_BYTES: usize = 50_100_000;
const EDITS: usize = 10;

pub fn run() -> Result<(), Box<dyn Error>> {
    let folder = std::env::temp_dir().join(format!("reelcheck-bench-{}", std::process::id()));
    let (trace, fixtures) = (folder.join("night.jsonl"), folder.join("fixtures"));
    fs::create_dir_all(&fixtures)?;
    write_inputs(&trace, &fixtures)?;
    println!("{:<52}{:>9}{:>9}{:>9}", format!("{FRAMES} frames each, 1920×1080, in ms"), "median", "p99", "worst");

    let ctx = Context::default();
    report("peer: an egui_extras table of 1,000,000 rows", |index| frame(&ctx, |ui| bare_table(ui, index * 997)));

    let mut app = App::new(&ctx, built_in_game(), Default::default(), None);
    open(&mut app, &trace);
    let (verdict, whole) = (&app.library.document().judged().verdict, app.scenarios.viewer.trace.end());
    let events = app.scenarios.viewer.trace.events.len();
    println!("  {events} events, {} rounds, {} findings", verdict.rounds, verdict.findings.len());
    let at = |index: usize| Time::from_secs(whole.secs() * (index as f64 + 0.5) / FRAMES as f64);
    for (name, seconds) in [
        ("0.1 s", 0.1),
        ("10 s", 10.0),
        ("2 min", 120.0),
        ("20 min", 1_200.0),
        ("3 h", 10_800.0),
        ("all", whole.secs()),
    ] {
        report(&format!("trace, {name} in view, jumping each frame"), |index| {
            let span = app.scenarios.viewer.visible.end - app.scenarios.viewer.visible.start;
            app.scenarios.viewer.zoom(app.scenarios.viewer.playhead, seconds / span.secs(), Time::ZERO);
            app_frame(&mut app, Msg::Move(Move::To(at(index))))
        });
    }
    for tab in [Tab::Rounds, Tab::Events, Tab::Compare] {
        app.scenarios.tab = tab;
        report(&format!("trace, all in view, {} tab", <&str>::from(tab)), |index| {
            app_frame(&mut app, Msg::Move(Move::To(at(index))))
        });
    }

    app.scenarios.tab = Tab::Receipt;
    results_and_edits(&mut app, &folder)?;
    open(&mut app, &fixtures);
    app.update(Msg::View(View::Scenarios));
    let playing = |index: usize| Msg::Move(Move::To(Time::ms(index as i64 * 16 % 8_000)));
    report("5,000 fixtures, playing", |index| app_frame(&mut app, playing(index)));
    app.scenarios.library_panel.search = "tier 7".to_owned();
    report("5,000 fixtures, playing, with a search", |index| app_frame(&mut app, playing(index)));
    report("5,000 fixtures, an edit and the frame that shows it", |index| {
        let edit = Edit::Splice(vec![(Place::new(0, "/rounds/0/receipt/payout"), Change::Set(index.to_string()))]);
        let time = app_frame(&mut app, Msg::Edit(edit));
        while app.pending_edit.is_some() {
            std::thread::sleep(Duration::from_millis(1));
            app.collect();
        }
        time
    });
    Ok(fs::remove_dir_all(folder)?)
}

/// A folder with 100,000 findings in the table, and edits to a trace of 50 MB.
fn results_and_edits(app: &mut App, folder: &Path) -> Result<(), Box<dyn Error>> {
    let (night, game) = (folder.join("night"), built_in_game());
    fs::create_dir(&night)?;
    let mut generator =
        Generator::new(&game, GeneratorOptions { fault: Some(Rule::PayoutSum), ..GeneratorOptions::default() });
    for index in 0..RECORDINGS {
        let receipts = (0..FINDINGS / RECORDINGS).map(|_| Ok(wire_line(&game, &generator.receipt()?) + "\n"));
        fs::write(night.join(format!("{index:03}.jsonl")), receipts.collect::<Result<String, GenerateError>>()?)?;
    }
    open(app, &night);
    app.results.table.unfold(Rule::PayoutSum);
    let tallies = app.library.under(&night).flat_map(|index| app.library.entry(index).summary.tallies.values());
    println!("  {RECORDINGS} files, {} findings", tallies.map(|tally| tally.count).sum::<usize>());
    let idle = || Msg::Move(Move::Speed(1.0));
    report("results, a new filter every 12 frames", |index| {
        app.results.filter.search = ["payout", "sum of", "r-1", ""][index / 12 % 4].to_owned();
        app_frame(app, idle())
    });
    report("results, all unfolded, jumping each frame", |index| {
        app.results.table.row_to_show = Some(index * 997 % FINDINGS);
        app_frame(app, idle())
    });

    let (whole, trace) = (fs::read_to_string(folder.join("night.jsonl"))?, folder.join("fifty.jsonl"));
    let end = whole[..whole.floor_char_boundary(EDITED_BYTES)].rfind('\n').unwrap_or(0);
    fs::write(&trace, &whole[..=end])?;
    open(app, &trace);
    let (started, mut times, last) = (Instant::now(), Vec::new(), app.library.document().judged().chunks.len() - 1);
    for edit in 0..EDITS {
        times.push(app_frame(
            app,
            Msg::Edit(Edit::Splice(vec![(Place::new(last, "/note"), Change::Set(edit.to_string()))])),
        ));
        times.extend(frames_until_idle(app));
    }
    let seconds = started.elapsed().as_secs_f64() / EDITS as f64;
    print_times(&format!("{EDITS} edits of {} MB ({seconds:.1} s each)", end / 1_000_000), times);
    Ok(())
}

fn frames_until_idle(app: &mut App) -> Vec<Duration> {
    let mut times = Vec::new();
    while app.jobs.is_busy() {
        std::thread::sleep(Duration::from_millis(16));
        times.push(app_frame(app, Msg::Move(Move::Speed(1.0))));
    }
    times
}

/// Generated rounds on the reference presenter, with a bug that gives most of them a finding.
fn write_inputs(trace: &Path, fixtures: &Path) -> Result<(), Box<dyn Error>> {
    let game = built_in_game();
    let (mut generator, mut out) =
        (Generator::new(&game, GeneratorOptions::default()), BufWriter::new(fs::File::create(trace)?));
    for index in 0..FIXTURES {
        let text = fixture_around(&game, &format!("Fixture {index}"), &receipt_text(&generator.receipt()?, ""), false);
        let text = if index % 10 == 0 { text.replace("major", "grand") } else { text };
        fs::write(fixtures.join(format!("{index:04}.json")), text)?;
    }
    let (mut written, mut start) = (0, Time::ZERO);
    while written < EVENTS {
        let events =
            runner::run(&game, &Fixture::of(generator.receipt()?), Presenter::new(&[Bug::AnticipationOnTimer])).events;
        // Less `meta`, the opening balance and `end`.
        for Timed { t, event } in events[2..events.len() - 1].iter().cloned() {
            writeln!(out, "{}", serde_json::to_string(&Timed { t: start + t, event })?)?;
            written += 1;
        }
        start = start + events[events.len() - 1].t;
    }
    Ok(out.flush()?)
}

/// Goes on drawing while the path loads, as the window does.
fn open(app: &mut App, path: &Path) {
    let started = Instant::now();
    app.update(Msg::Open(vec![path.to_owned()]));
    let times = frames_until_idle(app);
    let name = path.file_name().unwrap_or_default().display();
    let title = format!("while opening {} ({:.1} s)", name, started.elapsed().as_secs_f64());
    print_times(&title, times);
}

fn app_frame(app: &mut App, message: Msg) -> Duration {
    let (started, ctx) = (Instant::now(), app.ctx.clone());
    app.collect();
    app.update(message);
    frame(&ctx, |ui| app.frame(ui));
    started.elapsed()
}

fn frame(ctx: &Context, draw: impl FnMut(&mut Ui)) -> Duration {
    let (started, screen_rect) = (Instant::now(), Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))));
    let mut output = ctx.run_ui(RawInput { screen_rect, ..RawInput::default() }, draw);
    std::hint::black_box(ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
    output.textures_delta.clear();
    started.elapsed()
}

fn bare_table(ui: &mut Ui, row: usize) {
    let table =
        TableBuilder::new(ui).columns(Column::exact(300.0), 3).scroll_to_row(row, None).animate_scrolling(false);
    table.body(|body| {
        body.rows(18.0, EVENTS, |mut row| {
            let index = row.index();
            for column in 0..3 {
                row.col(|ui| _ = ui.monospace(format!("event {index}, column {column}")));
            }
        });
    });
}

fn report(name: &str, mut timed: impl FnMut(usize) -> Duration) {
    for index in 0..20 {
        timed(index);
    }
    print_times(name, (0..FRAMES).map(timed).collect());
}

fn print_times(name: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let ms = |share: f64| {
        times
            .get(((times.len() as f64 * share).ceil() as usize).saturating_sub(1))
            .map_or(0.0, |time| time.as_secs_f64() * 1e3)
    };
    println!("{name:<52}{:>9.2}{:>9.2}{:>9.2}", ms(0.5), ms(0.99), ms(1.0));
}
