//! `generate`, `schema`, `render` and waivers.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{check, reelcheck, root, sample, with_files};

const OUTCOMES: [&str; 6] = ["loss", "lines", "miss", "major", "grand", "super"];

fn generate(arguments: &[&str]) -> String {
    let outcome = reelcheck(root(), &[&["generate"], arguments].concat());
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    outcome.stdout
}

fn receipt_rules() -> Vec<String> {
    let list = reelcheck(root(), &["rules", "receipt"]).stdout;
    list.split_whitespace().filter(|word| word.starts_with("receipt/")).map(str::to_owned).collect()
}

#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let mut text = generate(&["--seed", "18446744073709551615", "--count", "12"]);
    text.extend(OUTCOMES.map(|outcome| generate(&["--seed", "7", "--count", "2", "--outcome", outcome])));
    text.extend(
        receipt_rules().iter().take(13).map(|rule| generate(&["--seed", "8", "--count", "2", "--fault", rule])),
    );
    text += &generate(&["--seed", "9", "--count", "4", "--game", "tests/samples/v1/five-by-three.game.json"]);
    assert!(text == sample("generated.jsonl"));
}

#[test]
fn generated_receipts_are_sound_and_have_their_outcome() {
    for outcome in OUTCOMES {
        let log = generate(&["--count", "200", "--outcome", outcome]);
        assert_eq!(check(log.as_bytes()).rules(), [] as [&str; 0]);
        for receipt in log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let found = match (
                receipt["jackpot"]["tier"].as_str().unwrap(),
                receipt["jackpot"]["count"] == 6,
                receipt["payout"] == 0,
            ) {
                ("none", true, _) => "miss",
                ("none", _, true) => "loss",
                ("none", ..) => "lines",
                (tier, ..) => tier,
            };
            assert_eq!(found, outcome);
        }
    }
}

#[test]
fn each_fault_fires_in_every_receipt_and_brings_no_other_error() {
    for game in ["fixtures/games/classic-fruits-3x3.json", "tests/samples/v1/five-by-three.game.json"] {
        let path = root().join(game);
        // The 5×3 game's receipts carry no reveal.
        for rule in receipt_rules().iter().filter(|rule| game.contains("3x3") || *rule != "receipt/reveal-order") {
            let log = generate(&["--count", "100", "--fault", rule, "--game", game]);
            let report = with_files(
                &[("a.jsonl", log.as_bytes())],
                &["check", "--format", "json", "--game", path.to_str().unwrap(), "a.jsonl"],
            )
            .json();
            let findings = report["results"][0]["findings"].as_array().unwrap();
            let lines: BTreeSet<_> =
                findings.iter().filter(|found| found["rule"] == **rule).map(|found| found["line"].as_u64()).collect();
            assert_eq!(
                (lines.len(), findings.iter().find(|found| found["rule"] != **rule && found["severity"] == "error")),
                (100, None),
                "{rule}"
            );
        }
    }
    let impossible = reelcheck(root(), &["generate", "--outcome", "loss", "--fault", "line-missing"]);
    assert!(impossible.status == 2 && impossible.stderr.contains("no receipt with the outcome `loss` that breaks"));
}

#[test]
fn the_schemas_take_our_files_and_refuse_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(reelcheck(folder.path(), &["schema", "--out", "schemas"]).status, 0);
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let mut accepts = |kind: &str, text: &str| {
        let index = compiler
            .compile(folder.path().join(format!("schemas/{kind}.schema.json")).to_str().unwrap(), &mut schemas)
            .unwrap();
        schemas.validate(&serde_json::from_str(text).unwrap(), index).is_ok()
    };
    for entry in walkdir::WalkDir::new(root().join("fixtures"))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file() && entry.file_name() != "README.md")
    {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let kind = serde_json::from_str::<Value>(&text).unwrap()["kind"].clone();
        // A locale file is the one kind that has no `kind`.
        assert!(
            kind.as_str().map_or(entry.file_name().len() == "en.json".len(), |kind| accepts(kind, &text)),
            "{entry:?}"
        );
    }
    let trace = format!("[{}]", sample("trace.jsonl").lines().collect::<Vec<_>>().join(","));
    for (kind, text, from, to) in [
        ("fixture", sample("fixture.json"), "spin/stale-enable", "spin/stale"),
        ("fixture", sample("fixture.json"), "\"cellsLand\"", "\"cellLand\""),
        ("game", sample("five-by-three.game.json"), "\"version\": 1", "\"version\": 3"),
        ("project", sample("project.json"), "\"reason\": \"GAME-3\",", ""),
        ("receipt", sample("receipt.json"), "\"payout\": 11000", "\"payout\": null"),
        ("receipt", sample("receipt.json"), "\"tier\": \"major\",", ""),
        ("trace", trace, "\"lineId\":1,\"award\":6000}", "\"lineId\":1}"),
    ] {
        assert!(accepts(kind, &text) && !accepts(kind, &text.replace(from, to)), "{kind}: {from}");
    }
}

#[test]
fn a_waiver_holds_in_its_scope_until_it_expires() {
    let (trace, project) = (sample("trace.jsonl"), sample("project.json"));
    let other_round = trace.replace("r-1", "r-9");
    let files = [
        ("reelcheck.project.json", project.as_bytes()),
        ("night/a.jsonl", trace.as_bytes()),
        ("night/b.jsonl", other_round.as_bytes()),
        ("night/deeper/a.jsonl", trace.as_bytes()),
        ("old/deeper/a.jsonl", trace.as_bytes()),
    ];
    let report = with_files(&files, &["check", "--format", "json", "."]).json();
    let of = |index: usize, field: &str| report["results"][index]["findings"][0][field].clone();
    assert_eq!([0, 1, 2, 3].map(|index| report["results"][index]["passed"] == true), [true, false, false, false]);
    assert_eq!(
        (of(0, "waived"), of(0, "waiver")["reason"].clone(), of(3, "waived")),
        (json!(true), json!("GAME-7"), Value::Null)
    );
    assert_eq!((&report["summary"]["errors"], &report["summary"]["waived"]), (&json!(3), &json!(1)));

    let text = |path| with_files(&files, &["check", path]);
    assert!(
        text("old/../night/a.jsonl").status == 0 && text("night/a.jsonl").stdout.contains("waived[spin/enabled-early]")
    );
    assert!(text("old").stdout.contains("The waiver expired on 2020-01-31: GAME-3"));
    let broken = project.replace("9000-01-31", "31/01/2027");
    let outcome = with_files(&[("reelcheck.project.json", broken.as_bytes()), files[1]], &["check", "night"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("reelcheck.project.json:5:"), "{}", outcome.stderr);
}

#[cfg(feature = "window")]
#[test]
fn a_round_of_a_log_that_is_too_long_to_open_is_rendered() {
    use std::io::Write;
    let (folder, receipt) =
        (tempfile::tempdir().unwrap(), serde_json::from_str::<serde_json::Value>(&sample("receipt.json")).unwrap());
    let mut log = std::fs::File::create(folder.path().join("long.jsonl")).unwrap();
    for round in 0..1_300 {
        let line = receipt.to_string().replace("r-1", &format!("r-{round}"));
        writeln!(log, "{line}{}", " ".repeat(if round < 1_000 { 0 } else { 1 << 20 })).unwrap();
    }
    let render = |round: &str| reelcheck(folder.path(), &["render", "long.jsonl", "--out", "a.png", "--round", round]);
    let outcome = render("500");
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    assert!(std::fs::read(folder.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(render("1301").stderr.contains("there is no round 1301; it has 1300 rounds"));
}

#[cfg(feature = "window")]
#[test]
fn pictures_are_rendered_with_no_display() {
    let folder = tempfile::tempdir().unwrap();
    let render = |fixture: &str, more: &[&str]| {
        let path = root().join("fixtures/sevens/outcomes").join(fixture);
        reelcheck(folder.path(), &[&["render", path.to_str().unwrap(), "--out"], more].concat())
    };
    let red_pixels = |at: &str| {
        assert_eq!(render("3-super.json", &["a.png", "--at", at]).status, 0);
        let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(folder.path().join("a.png")).unwrap()))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels.chunks(4).filter(|pixel| *pixel == [0xe5, 0x17, 0x2f, 0xff]).count() as f64
    };
    // Three SEVENs have landed, and then six.
    let (one_reel, two_reels) = (red_pixels("1.2"), red_pixels("2.5"));
    assert!(one_reel > 2_000.0 && (1.9..2.1).contains(&(two_reels / one_reel)), "{one_reel} {two_reels}");

    std::fs::write(
        folder.path().join("short.jsonl"),
        sample("trace.jsonl").lines().take(7).collect::<Vec<_>>().join("\n"),
    )
    .unwrap();
    assert_eq!(reelcheck(folder.path(), &["render", "short.jsonl", "--out", "a.GIF"]).status, 0);
    let frames = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(folder.path().join("a.GIF")).unwrap())
        .unwrap()
        .into_iter();
    assert_eq!(frames.map(Result::unwrap).count(), 2);
    assert!(render("9-loss.json", &["a.jpg"]).stderr.contains("must end in .png or .gif"));
    assert!(render("9-loss.json", &["a.png", "--round", "2"]).stderr.contains("there is no round 2"));
}
