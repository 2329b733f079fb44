//! Nothing is left out without a word, and nothing passes that was not judged.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::{Outcome, reelcheck, root, sample, with_files};

const PROJECT_FILE: &str = "reelcheck.project.json";

fn project(mut fields: Value) -> String {
    (fields["kind"], fields["version"]) = (json!("project"), json!(1));
    fields.to_string()
}

fn run(files: &[(&str, &str)], command: &str) -> Outcome {
    let files: Vec<(&str, &[u8])> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    with_files(&files, &command.split(' ').collect::<Vec<_>>())
}

fn generated(options: &str) -> String {
    reelcheck(root(), &format!("generate --count 1 {options}").split_whitespace().collect::<Vec<_>>()).stdout
}

fn flat_ids() -> String {
    std::fs::read_to_string(root().join("fixtures/mappings/flat-ids.json")).unwrap()
}

#[test]
fn a_nested_project_has_its_own_mapping_and_one_that_matches_nothing_fails() {
    let theirs = generated("--mapping fixtures/mappings/flat-ids.json --fault receipt/payout-sum");
    let (settings, mapping, sound) = (project(json!({"mapping": "m.json"})), flat_ids(), sample("receipt.json"));
    let files = |log| {
        [("b/reelcheck.project.json", &*settings), ("b/m.json", &mapping), ("b/night.jsonl", log), ("ok.json", &sound)]
    };
    let outcome = run(&files(&theirs), "check . --format json");
    assert_eq!((outcome.status, outcome.rules()), (1, vec!["receipt/payout-sum".to_owned()]));
    let outcome = run(&files("{\"other\": 1}\n"), "check .");
    assert!(outcome.status == 2 && outcome.stderr.contains("night.jsonl"), "{}", outcome.stderr);
}

#[test]
fn a_misspelt_key_of_a_project_or_a_waiver_is_refused_and_a_teams_own_is_not() {
    let with_waiver = |key: &str| json!({"waivers": [{"rule": "spin/stuck", "path": ".", "reason": "x", "expires": "9999-01-01", key: "r-1"}]});
    let of_project = ["maping", "mappings", "map", "gameFile", "adaptor", "rule_levels"].map(|key| json!({key: "x"}));
    let of_waiver = ["round", "round_id", "roundIds", "roundID"].map(with_waiver);
    let receipt = sample("receipt.json");
    for fields in of_project.into_iter().chain(of_waiver) {
        let outcome = run(&[(PROJECT_FILE, &project(fields.clone())), ("a.json", &receipt)], "check a.json");
        assert!(outcome.status == 2 && outcome.stderr.contains("Did you mean"), "{fields}: {}", outcome.stderr);
    }
    for fields in [with_waiver("ticket"), json!({"gameTitle": "Sevens", "owner": "QA"})] {
        assert_eq!(run(&[(PROJECT_FILE, &project(fields)), ("a.json", &receipt)], "check a.json").status, 0);
    }
}

#[test]
fn a_project_sets_a_rules_level_and_every_report_says_so() {
    let (warned, wrong) = (generated("--fault receipt/line-amount"), generated("--fault receipt/payout-sum"));
    let with = |levels: Value, log: &str, command: &str| {
        run(&[(PROJECT_FILE, &project(json!({"ruleLevels": levels}))), ("a.jsonl", log)], command)
    };
    assert_eq!(with(json!({"receipt/line-amount": "error"}), &warned, "check a.jsonl").status, 1);
    assert_eq!(with(json!({"receipt/payout-sum": "warning"}), &wrong, "check a.jsonl").status, 0);
    let off = json!({"receipt/payout-sum": "off"});
    for command in ["check a.jsonl", "check a.jsonl --format junit", "check a.jsonl --format github", "gate"] {
        let outcome = with(off.clone(), &wrong, command);
        assert!(outcome.stdout.contains("The project sets receipt/payout-sum to off."), "{}", outcome.stdout);
    }
    let result = with(off.clone(), &wrong, "check a.jsonl --format json").json()["results"][0].take();
    assert_eq!(
        [&result["findings"], &result["ruleLevels"], &result["turnedOff"]],
        [&json!([]), &off, &json!({"receipt/payout-sum": 1})]
    );
    for levels in [json!({"trace/no-rounds": "off"}), json!({"spin/stuk": "off"}), json!({"spin/stuck": "warn"})] {
        assert_eq!(with(levels, &warned, "check a.jsonl").status, 2);
    }
}

#[test]
fn strict_fails_a_warning_an_unjudged_round_and_an_unfinished_search() {
    let warned = generated("--fault receipt/line-amount");
    assert_eq!(run(&[("a.jsonl", &warned)], "check a.jsonl").status, 0);
    let junit = run(&[("a.jsonl", &warned)], "check a.jsonl --strict --format junit");
    assert!(junit.status == 1 && junit.stdout.contains(">`--strict` allows no warning"), "{}", junit.stdout);
    let failure = junit.stdout.split("</failure>").next().unwrap();
    assert!(failure.contains(": warning[receipt/"), "{}", junit.stdout);
    assert_eq!(run(&[("a.json", &sample("receipt.json"))], "check a.json --strict").status, 0);

    let read = |path: &str| std::fs::read_to_string(root().join(path)).unwrap();
    let (book, game) = (read("tests/samples/books.jsonl"), read("fixtures/games/stake-lines.json"));
    let books = format!("{book}{}", book.replace("setWin", "freeSpinTrigger"));
    for (command, status) in [("check a.jsonl --game g.json", 0), ("check a.jsonl --game g.json --strict", 1)] {
        assert_eq!(run(&[("a.jsonl", &books), ("g.json", &game)], command).status, status);
    }

    let lenient = run(&[], "explore --faults 6 --max-seconds 2");
    assert!(lenient.status == 0 && lenient.stdout.ends_with("The search is not complete.\n"), "{}", lenient.stdout);
    let cut_off = run(&[], "explore --faults 6 --max-seconds 2 --strict");
    assert!(cut_off.status == 1 && cut_off.stdout.contains("not complete, which fails under `--strict`"));
}

#[test]
fn runs_that_never_happened_do_not_pass() {
    let nothing = run(&[], "explore --max-seconds 0");
    assert!(nothing.status == 2 && nothing.stderr.contains("before it had made any run"), "{}", nothing.stderr);
    let waiver = |rule| json!({"rule": rule, "path": ".", "reason": "x", "expires": "9999-01-01"});
    let settings = project(json!({"waivers": [waiver("client/protocol"), waiver("trace/no-rounds")]}));
    let (receipt, lone) = (sample("receipt.json"), r#"{"t": 0, "type": "wager"}"#);
    let files = [(PROJECT_FILE, &*settings), ("a.json", &receipt), ("b.json", &receipt), ("lone.jsonl", lone)];
    assert_eq!(run(&files, "check lone.jsonl").status, 1);
    for command in
        ["check a.json b.json --client exit --format json", "explore a.json b.json --client exit --format json"]
    {
        let outcome = run(&files, command);
        assert_eq!(outcome.status, 1);
        assert!(
            outcome.json()["results"].as_array().unwrap().iter().all(|result| result["passed"] == false),
            "{command}"
        );
    }
}

#[test]
fn a_junit_error_has_its_cause_in_its_body() {
    assert!(run(&[], "check gone.json --format junit").stdout.contains(">gone.json: no such file or folder"));
}

/// Sound, wrong, broken and foreign contents.
fn contents() -> Vec<Vec<u8>> {
    let texts = [
        sample("receipt.json"),
        sample("trace.jsonl"),
        sample("fixture.json"),
        sample("five-by-three.game.json"),
        sample("game.har"),
        sample("trace.jsonl").replace("\"t\":", "\"time\":"),
        format!("10:00:00 INFO {}", generated("--fault receipt/payout-sum")),
        r#"{"t": "1", "type": "wager"}"#.to_owned(),
        r#"{"t": 0, "type": "end"}"#.to_owned(),
        r#"{"name": "a package"}"#.to_owned(),
        "{\"roundId\": ".to_owned(),
        "Some notes.".to_owned(),
        String::new(),
    ];
    let binary = [b"PK\x03\x04\0\0\0\0".to_vec(), crate::gzip(sample("receipt.json").as_bytes()), vec![0xff; 40]];
    texts.into_iter().map(String::into_bytes).chain(binary).collect()
}

#[test]
fn every_file_is_judged_or_unusable_or_named_as_passed_over() {
    let folders = prop::sample::select(vec!["", "backend/", "recordings/", "fixtures/a/", "nested/"]);
    let endings = [
        ".json",
        ".jsonl",
        ".JSON",
        ".jsonl.gz",
        ".log",
        ".log.1",
        ".txt",
        ".har",
        ".zip",
        ".csv",
        ".png",
        ".json.bak",
        "",
    ];
    let file = (
        folders,
        prop::sample::select(vec!["f", ".f"]),
        prop::sample::select(endings.to_vec()),
        prop::sample::select(contents()),
    );
    let cases = std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    let settings = project(json!({"backend": ["backend"]}));
    proptest!(config, |(drawn in prop::collection::vec(file, 1..12))| {
        let names: Vec<String> = drawn.iter().enumerate().map(|(index, (folder, stem, ending, _))| format!("{folder}{stem}{index}{ending}")).collect();
        let mut files: Vec<(&str, &[u8])> = names.iter().zip(&drawn).map(|(name, file)| (name.as_str(), &file.3[..])).collect();
        files.extend([(PROJECT_FILE, settings.as_bytes()), ("nested/reelcheck.project.json", settings.as_bytes())]);
        let paths = |list: &Value| -> Vec<String> {
            let entries = list.as_array().into_iter().flatten();
            entries.map(|entry| entry["path"].as_str().unwrap().replace('\\', "/").trim_start_matches("./").to_owned()).collect()
        };
        let checked = with_files(&files, &["check", ".", "--format", "json"]).json();
        let gate = with_files(&files, &["gate", "--format", "json"]).json();
        for told in [
            [paths(&checked["results"]), paths(&checked["passedOver"])].concat(),
            [paths(&gate["files"]), paths(&gate["passedOver"])].concat(),
        ] {
            for name in &names {
                prop_assert_eq!(told.iter().filter(|path| *path == name).count(), 1, "{} in {:?}", name, told);
            }
        }
    });
}
