//! `explore`, coverage, and the reports for CI.

use serde_json::json;

use super::{reelcheck, root, sample, with_files};

const BUG: [&str; 2] = ["--bug", "skip-jumps-to-total"];

#[test]
fn the_reference_presenter_passes() {
    let outcome = reelcheck(root(), &["explore", "--faults", "1", "--format", "json"]);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    assert_eq!(outcome.json()["summary"]["runs"], 4_058);
}

#[test]
fn each_written_fixture_fails_again_with_its_rule() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = reelcheck(
        folder.path(),
        &[&["explore", "--faults", "1", "--out", "new/out", "--format", "json"], &BUG[..]].concat(),
    );
    let findings = outcome.json()["results"][0]["findings"].as_array().unwrap().clone();
    let errors: Vec<_> =
        findings.iter().filter(|found| found["expected"] == false && found["severity"] == "error").collect();
    assert_eq!((outcome.status, errors.len()), (1, std::fs::read_dir(folder.path().join("new/out")).unwrap().count()));
    for found in errors {
        let again = reelcheck(folder.path(), &["check", "--format", "json", found["case"]["file"].as_str().unwrap()]);
        assert_eq!(again.status, 1);
        assert!(again.rules().contains(&found["rule"].as_str().unwrap().to_owned()));
    }
}

#[test]
fn a_search_that_runs_out_of_time_says_so_in_every_format() {
    for (format, words) in [
        ("text", "NOT complete"),
        ("json", "\"complete\":false"),
        ("junit", "<skipped"),
        ("github", "::warning title=explore::NOT complete"),
    ] {
        let outcome = reelcheck(root(), &["explore", "--max-seconds", "0", "--format", format]);
        assert!(outcome.stdout.contains(words), "{}", outcome.stdout);
    }
}

#[test]
fn a_trace_cannot_be_explored_and_the_other_files_still_are() {
    let (trace, receipt) = (sample("trace.jsonl"), sample("receipt.json"));
    let files = [("d/t.jsonl", trace.as_bytes()), ("d/r.json", receipt.as_bytes())];
    let named = with_files(&files, &["explore", "--faults", "0", "--format", "json", "d/t.jsonl", "d/r.json"]);
    assert_eq!((named.status, &named.json()["results"][1]["passed"]), (2, &json!(true)));
    assert!(named.stderr.contains("this is a trace"));
    let folder = with_files(&files, &["explore", "--faults", "0", "--format", "json", "d"]);
    assert_eq!((folder.status, &folder.json()["summary"]["passedOver"]), (0, &json!(1)));
}

#[test]
fn options_out_of_range_are_refused() {
    for option in [
        ["--shard", "0/2"],
        ["--shard", "3/2"],
        ["--shard", "2"],
        ["--faults", "10"],
        ["--jobs", "0"],
        ["--client", " "],
        ["--bug", "none"],
        ["--out", "Cargo.toml"],
    ] {
        let outcome = reelcheck(root(), &[&["explore"], &option[..]].concat());
        assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""), "{option:?}");
    }
}

#[test]
fn a_recorded_trace_has_its_coverage() {
    let trace = r#"{"t":0,"type":"wager"}
{"t":0,"type":"spinButton","enabled":false}
{"t":20,"type":"pressSkip"}
{"t":90,"type":"refused","reason":"closed"}
{"t":95,"type":"spinButton","enabled":true}"#;
    let coverage = super::check(trace.as_bytes()).json()["coverage"].clone();
    let tried: Vec<_> = coverage["matrix"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|square| square["status"] != "never")
        .map(|square| json!([square["outcome"], square["phase"], square["fault"], square["status"]]))
        .collect();
    assert_eq!(
        tried,
        [json!(["refused", "waiting", "pressSkip", "passed"]), json!(["refused", "waiting", "refused", "passed"])]
    );
    let times = |rule: &str| {
        coverage["rules"].as_array().unwrap().iter().find(|entry| entry["rule"] == rule).unwrap()["times"].clone()
    };
    assert_eq!([times("spin/not-locked"), times("anticipation/too-early")], [1, 0]);
}

fn hostile_report(format: &str) -> String {
    let mut receipt: serde_json::Value = serde_json::from_str(&sample("receipt.json")).unwrap();
    (receipt["roundId"], receipt["payout"]) = (json!("]]><x>&\n::error::%0A##[a]\u{1b}\u{9b}\u{fffe}"), json!(1));
    let (wrong, sound) = (receipt.to_string(), sample("receipt.json"));
    let files = [("d/a,b.json", wrong.as_bytes()), ("d/b.json", sound.as_bytes()), ("d/c.json", b"{")];
    let outcome = with_files(&files, &["check", "--format", format, "d"]);
    assert_eq!(outcome.status, 2);
    outcome.stdout
}

#[test]
fn junit_has_a_case_for_each_file_and_keeps_text_as_text() {
    let report = hostile_report("junit");
    assert!(
        report.contains(r#"tests="3""#) && report.contains(r#"failures="1""#) && report.contains(r#"errors="1""#),
        "{report}"
    );
    assert!(
        report.contains(r#"type="receipt/payout-sum""#)
            && report.contains("&lt;x&gt;&amp;")
            && !report.contains(['\u{1b}', '\u{fffe}']),
        "{report}"
    );
}

#[test]
fn github_has_a_command_for_each_finding_and_none_from_a_file() {
    let report = hostile_report("github").replace('\\', "/");
    let commands: Vec<&str> = report
        .lines()
        .filter_map(|line| line.strip_prefix("::")?.split_once(",line="))
        .map(|(start, _)| start)
        .collect();
    assert_eq!(
        (commands, report.lines().count()),
        (vec!["error file=d/a%2Cb.json", "error file=d/c.json"], 3),
        "{report}"
    );
    assert!(report.contains("%250A") && !report.contains("##["), "{report}");
}

#[test]
fn json_spells_out_what_could_drive_a_terminal() {
    let report = hostile_report("json");
    assert!(
        report.contains(r"\u009b")
            && !report.contains(['\u{1b}', '\u{9b}'])
            && serde_json::from_str::<serde_json::Value>(&report).is_ok()
    );
}
