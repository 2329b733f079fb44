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

    assert_eq!(rules(&["skip"]).stdout.matches("skip/").count(), 4);
    let page = rules(&["spin/not-locked"]).stdout;
    assert!(
        page.contains(
            "client fault; from reelcheck's default limits (`lockWithinMs` = 100 ms), which a game file can change"
        ) && page.contains("locks-on-receipt")
    );
    let unknown = rules(&["spin/not-lockd"]);
    assert!(unknown.status == 2 && unknown.stderr.contains("Did you mean `spin/not-locked`?"));
}

#[test]
fn a_win_that_is_counted_short_is_told_the_length_of_the_run() {
    let game = root().join("tests/samples/v1/five-by-three.game.json");
    let game = ["--game", game.to_str().unwrap()];
    let log = reelcheck(root(), &[&["generate", "--count", "400"], &game[..]].concat()).stdout;
    let mut receipts = log.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let mut receipt = receipts.find(|receipt| receipt["lineWins"][0]["cells"].get(3).is_some()).unwrap();
    let length = receipt["lineWins"][0]["cells"].as_array().unwrap().len();
    receipt["lineWins"][0]["cells"].as_array_mut().unwrap().truncate(3);
    receipt["lineWins"][0]["award"] = 1.into();
    let told =
        with_files(&[("a.json", receipt.to_string().as_bytes())], &[&["check", "a.json"], &game[..]].concat()).stdout;
    assert!(told.contains(&format!("since the grid has a run of {length} there, and not 3")), "{told}");
}
