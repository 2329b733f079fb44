//! `init`, `gate` and `report`.

use std::fs;

use serde_json::json;

use super::{reelcheck, root, sample, with_files};

#[test]
fn a_new_project_passes_its_check_and_has_its_gate_open() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| reelcheck(folder.path(), arguments);
    assert_eq!([run(&["init", "a game"]).status, run(&["check", "a game"]).status], [0, 0]);
    let gate = reelcheck(&folder.path().join("a game/fixtures"), &["gate", "--format", "json"]);
    assert_eq!((gate.status, &gate.json()["closed"]), (1, &json!(false)));
}

#[test]
fn init_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.json"), "mine").unwrap();
    let outcome = reelcheck(folder.path(), &["init", "."]);
    assert!(outcome.status == 2 && outcome.stderr.contains("already has game.json"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_folder_that_is_no_project_has_no_gate() {
    for (folder, words) in [(".", "reelcheck init"), ("absent", "absent")] {
        let outcome = with_files(&[], &["gate", folder]);
        assert!(outcome.status == 2 && outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}

#[test]
fn check_uses_the_game_that_the_project_names() {
    let (game, receipt) = (sample("five-by-three.game.json"), sample("five-by-three.receipt.json"));
    let project = br#"{"kind": "project", "version": 1, "game": "g.json"}"#;
    let files = [
        ("p/g.json", game.as_bytes()),
        ("p/d/r.json", receipt.as_bytes()),
        ("p/reelcheck.project.json", project),
        ("r.json", receipt.as_bytes()),
    ];
    let status = |paths: &[&str]| with_files(&files, &[&["check"], paths].concat()).status;
    assert_eq!([status(&["p/d/r.json"]), status(&["r.json"]), status(&["p", "r.json"])], [0, 1, 2]);
}

#[test]
fn the_report_is_one_page_that_fetches_nothing() {
    let (folder, project) = (tempfile::tempdir().unwrap(), root().join("fixtures"));
    let status = |out| reelcheck(folder.path(), &["report", project.to_str().unwrap(), "--out", out]).status;
    assert_eq!([status("gate.html"), status("game.json")], [0, 2]);
    let page = fs::read_to_string(folder.path().join("gate.html")).unwrap();
    assert!(
        page.contains("Not ready to sign off") && page.matches("src=\"").count() == page.matches("src=\"data:").count()
    );
}

#[cfg(unix)]
#[test]
fn a_client_that_crashes_keeps_the_gate_open_and_one_that_cannot_start_is_unusable() {
    let crashed = reelcheck(root(), &["gate", "fixtures", "--client", "exit 3"]);
    assert!(crashed.status == 1 && crashed.stdout.contains("exit status: 3"), "{}", crashed.stdout);
    assert_eq!(reelcheck(root(), &["gate", "fixtures", "--client", "./no-such-client"]).status, 2);
}
