//! Reports and exit statuses.

use serde_json::json;

use crate::{check, reelcheck, root, sample, with_files};

#[test]
fn the_shipped_fixtures_pass() {
    let outcome = reelcheck(root(), &["check", "fixtures", "--format", "json"]);
    let summary = &outcome.json()["summary"];
    assert_eq!((outcome.status, &summary["errors"], &summary["warnings"]), (0, &json!(0), &json!(0)));
    assert!(summary["files"].as_u64().unwrap() > 80);
}

#[test]
fn the_json_report_has_the_promised_shape() {
    let outcome = check(sample("trace.jsonl").as_bytes());
    let finding = json!({"rule": "spin/enabled-early", "severity": "error", "expected": false, "fault": "client", "line": 25, "column": 42,
        "roundId": "r-1", "t": 11200, "message": "Spin came on at 11.2 s, while round r-1 still had the total to finish."});
    let report = json!({"results": [{"path": "a.json", "passed": false, "findings": [finding]}],
        "summary": {"files": 1, "rounds": 2, "errors": 1, "warnings": 0}});
    let mut printed = outcome.json();
    assert!(printed.as_object_mut().unwrap().remove("coverage").is_some());
    assert_eq!((outcome.status, printed), (1, report));
}

#[test]
fn the_text_report_shows_the_span_what_it_contradicts_and_help() {
    let receipt = sample("receipt.json").replace("\"payout\": 11000", "\"payout\": 5000");
    let outcome = with_files(&[("a.json", receipt.as_bytes())], &["check", "a.json"]);
    assert_eq!(outcome.stdout, include_str!("payout-sum.txt"));
}

#[test]
fn version_1_files_keep_their_meaning() {
    let samples = root().join("tests/samples/v1");
    let fixture = reelcheck(&samples, &["check", "--format", "json", "fixture.json"]);
    assert_eq!(fixture.status, 0);
    assert_eq!(fixture.rules(), ["receipt/missing-field", "spin/stale-enable", "order/missing-phase"]);
    assert_eq!(fixture.json()["summary"], json!({"files": 1, "rounds": 3, "errors": 0, "warnings": 0}));
    assert_eq!(reelcheck(&samples, &["check", "receipt.json"]).status, 0);
    let wide = |game: &[&str]| reelcheck(&samples, &[&["check", "five-by-three.receipt.json"], game].concat()).status;
    assert_eq!((wide(&["--game", "five-by-three.game.json"]), wide(&[])), (0, 1));
}

#[test]
fn warnings_pass() {
    let receipt = sample("receipt.json").replace("6000", "5000").replace("11000", "10000");
    let outcome = check(receipt.as_bytes());
    assert_eq!((outcome.status, &outcome.json()["summary"]["warnings"]), (0, &json!(1)));
}

#[test]
fn an_unusable_file_outranks_findings_and_the_rest_are_still_checked() {
    let trace = sample("trace.jsonl");
    let files: [(&str, &[u8]); 5] = [
        ("empty.json", b" \n"),
        ("cut.json", b"{\"bet\": 1,\n  \"reels\": [,"),
        ("other.json", b"{\"name\": \"x\"}"),
        ("latin.json", b"{\"roundId\": \"caf\xe9\"}"),
        ("trace.jsonl", trace.as_bytes()),
    ];
    let outcome = with_files(
        &files,
        &[
            "check",
            "--format",
            "json",
            "gone.json",
            "empty.json",
            "cut.json",
            "other.json",
            "latin.json",
            "trace.jsonl",
        ],
    );
    assert_eq!((outcome.status, &outcome.json()["summary"]["errors"]), (2, &json!(1)));
    let causes = [
        "gone.json: no such file",
        "empty.json: the file is empty",
        "cut.json:2:13: not JSON",
        "other.json: not a fixture",
        "latin.json:1:17: this is not UTF-8",
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        let result = &outcome.json()["results"][index];
        assert!(result["error"].as_str().unwrap().starts_with(cause) && result["passed"] == false, "{result}");
        assert!(outcome.stderr.contains(cause));
    }
}

#[test]
fn a_folder_passes_over_other_json_but_not_when_that_is_all_it_has() {
    let (receipt, package) = (sample("receipt.json"), ("game/package.json", &b"{\"type\": \"module\"}"[..]));
    let files = [
        package,
        ("game/node_modules/x/a.json", b"{"),
        ("game/notes.txt", b"{"),
        ("game/déjà vu/R 1.JSON", receipt.as_bytes()),
    ];
    let outcome = with_files(&files, &["check", "--format", "json", "game"]);
    assert_eq!(
        (outcome.status, &outcome.json()["summary"]),
        (0, &json!({"files": 1, "rounds": 1, "errors": 0, "warnings": 0, "passedOver": 1}))
    );
    assert_eq!(with_files(&[package], &["check", "game"]).status, 2);
}

#[test]
fn text_from_a_file_cannot_drive_the_terminal() {
    let trace =
        sample("trace.jsonl").replace("\"r-1\"", "\"\\u001b[2J\u{9b}31m\"").replace("\"end\"", "\"\u{1b}]0;x\u{7}\"");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.jsonl"), trace).unwrap();
    // Forced colour keeps the stream from stripping escapes, as on a real terminal.
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_reelcheck"))
        .arg("check")
        .arg(folder.path())
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(text.contains("\\u{1b}[2J") && text.contains("\u{1b}[0m"));
    assert!(!["\u{1b}[2J", "\u{1b}]0", "\u{9b}", "\u{7}"].iter().any(|escape| text.contains(escape)));
}

#[test]
fn rules_are_listed_and_explained() {
    let rules = |arguments: &[&str]| reelcheck(root(), &[&["rules"], arguments].concat());
    assert!(rules(&[]).stdout.contains("receipt/tier-mismatch           blocking error  server   specification"));
    assert_eq!(rules(&["skip"]).stdout.matches("skip/").count(), 2);
    let page = rules(&["spin/not-locked"]).stdout;
    assert!(
        page.contains("client fault, from reelcheck's default limits (`lockWithinMs` = 100 ms)")
            && page.contains("locks-on-receipt")
    );
    let unknown = rules(&["spin/not-lockd"]);
    assert!(unknown.status == 2 && unknown.stderr.contains("Did you mean `spin/not-locked`?"));
}
