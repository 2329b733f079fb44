//! Games with steps, through each command.

use serde_json::{Value, json};

use crate::serve::Server;
use crate::{Outcome, reelcheck, root, with_files};

const BELLS: &str = "lucky-bells-5x3";
const ORCHARD: &str = "orchard-falls-6x5";
const CASCADES: &str = "fixtures/mappings/steps/cascades.json";

fn check_log(log: &str, options: &[&str]) -> Outcome {
    with_files(&[("a.jsonl", log.as_bytes())], &[&["check", "--format", "json", "a.jsonl"], options].concat())
}

#[test]
fn the_frozen_samples_of_version_2_pass_and_a_seed_keeps_its_bytes() {
    for (file, options, rounds) in [
        ("tumbles.fixture.json", &[][..], 1),
        ("tumbles.trace.jsonl", &[], 1),
        ("generated.jsonl", &["--game", "clusters.game.json"], 10),
        ("mapped.jsonl", &["--game", ORCHARD, "--mapping", "mapping.json"], 3),
    ] {
        let outcome =
            reelcheck(&root().join("tests/samples/v2"), &[&["check", "--format", "json", file], options].concat());
        assert_eq!((outcome.rules(), &outcome.json()["summary"]["rounds"]), (vec![], &json!(rounds)), "{file}");
    }
    let generated =
        reelcheck(&root().join("tests/samples/v2"), &["generate", "--game", "clusters.game.json", "--count", "10"]);
    assert_eq!(generated.stdout, std::fs::read_to_string(root().join("tests/samples/v2/generated.jsonl")).unwrap());
}

#[test]
fn a_version_1_game_file_with_steps_keeps_its_meaning_and_a_wrong_version_2_one_names_its_field() {
    let mut game = reelcheck(root(), &["game", BELLS]).json();
    game["freeSpins"]["symbol"] = json!("BEL");
    let generate = |game: &Value| {
        with_files(&[("g.json", game.to_string().as_bytes())], &["generate", "--game", "g.json", "--count", "1"])
    };
    let refused = generate(&game);
    assert!(refused.status == 2 && refused.stderr.contains("freeSpins.symbol"), "{}", refused.stderr);
    game["version"] = json!(1);
    let receipt = generate(&game).json();
    assert!(receipt.get("lineWins").is_some() && receipt.get("steps").is_none());
}

#[test]
fn a_mapping_writes_and_reads_a_list_of_steps_and_findings_point_into_it() {
    let mapping = root().join(CASCADES);
    let options = ["--game", ORCHARD, "--mapping", mapping.to_str().unwrap()];
    let generated =
        |more: &[&str]| reelcheck(root(), &[&["generate", "--count", "20"], &options[..], more].concat()).stdout;
    let sound = generated(&[]);
    assert!(sound.contains(r#""kind":"DROP""#) && !sound.contains("\"steps\""), "{sound}");
    assert_eq!(check_log(&sound, &options).rules(), [] as [&str; 0]);
    let broken = generated(&["--fault", "step/multiplier"]);
    let found = &check_log(&broken, &options).json()["results"][0]["findings"][0];
    let before = &broken[..found["column"].as_u64().unwrap() as usize - 1];
    assert!(found["rule"] == "step/multiplier" && before.ends_with("\"factor\":"), "{found}");
}

#[test]
fn a_step_s_win_may_have_a_line_and_a_length_in_place_of_its_cells() {
    let mapping = json!({"kind": "mapping", "version": 2, "fields": {
        "roundId": "roundId", "bet": "bet", "payout": "payout", "balance": "balance", "steps": "steps",
        "steps.reels": "reels", "steps.wins": "wins", "steps.wins.lineId": "lineId", "steps.wins.symbol": "symbol",
        "steps.wins.count": "len", "steps.wins.award": "award",
    }});
    let mut response = reelcheck(root(), &["generate", "--game", BELLS, "--outcome", "win", "--count", "1"]).json();
    for win in response["steps"][0]["wins"].as_array_mut().unwrap() {
        win["len"] = win["cells"].take().as_array().unwrap().len().into();
    }
    let check = |response: &Value| {
        let (mapping, response) = (mapping.to_string(), response.to_string());
        let files = [("m.json", mapping.as_bytes()), ("a.json", response.as_bytes())];
        with_files(&files, &["check", "a.json", "--game", BELLS, "--mapping", "m.json", "--format", "json"])
    };
    assert_eq!(check(&response).rules(), [] as [&str; 0]);
    response["steps"][0]["wins"][0]["lineId"].take();
    assert!(check(&response).stdout.contains("`steps[0].wins[0]` is on no line, so its count gives no cells."));
}

#[test]
fn a_mapping_reads_spins_that_hold_their_tumbles_and_wins_as_a_row_for_each_reel() {
    let mapping = json!({"kind": "mapping", "version": 2, "omits": ["balance"], "cells": {"form": "rowPerReel"}, "fields": {
        "roundId": "id", "bet": "bet", "payout": "won", "steps": "spins[].drops", "steps.reels": "view",
        "steps.wins": "hits", "steps.wins.symbol": "of", "steps.wins.cells": "rows", "steps.wins.award": "pays",
    }});
    let first = json!({"view": [["K", "A", "Q"], ["Q", "A", "J"], ["K", "A", "A"], ["J", "Q", "K"]], "hits": [{"of": "A", "rows": [1, 1, [1, 2], null], "pays": 100}]});
    let second = json!({"view": [["A", "K", "Q"], ["A", "Q", "J"], ["Q", "J", "K"], ["J", "Q", "K"]], "hits": []});
    let game = root().join("tests/samples/v2/clusters.game.json");
    for (drops, rules) in [(json!([first, second]), vec![]), (json!([first]), vec!["step/sequence"])] {
        let (mapping, response) =
            (mapping.to_string(), json!({"id": 1, "bet": 100, "won": 100, "spins": [{"drops": drops}]}).to_string());
        let files = [("m.json", mapping.as_bytes()), ("a.json", response.as_bytes())];
        let arguments =
            ["check", "--format", "json", "a.json", "--mapping", "m.json", "--game", game.to_str().unwrap()];
        assert_eq!(with_files(&files, &arguments).rules(), rules);
    }
}

#[test]
fn the_server_gives_a_feature_one_spin_at_a_time_and_takes_no_bet_until_it_is_over() {
    let server = Server::start(&["fixtures/steps/rounds/one-request-each.json", "--game", ORCHARD]);
    let fixture = server.post("/control", json!({})).1["fixtures"][0].clone();
    assert_eq!(server.post("/control", json!({"fixture": fixture})).0, 200, "{fixture}");
    let mut answers = vec![server.post("/wager", json!({"bet": 100})).1];
    assert_eq!(
        (server.post("/wager", json!({"bet": 100})).0, server.post("/nextStep", json!({"step": 3})).0),
        (409, 409)
    );
    let mut steps = 1;
    while answers.last().unwrap()["more"] == true {
        let (status, answer) = server.post("/nextStep", json!({"step": steps}));
        assert_eq!(
            (status, &answer["firstStep"], &answer),
            (200, &json!(steps), &server.post("/nextStep", json!({"step": steps})).1)
        );
        steps += answer["steps"].as_array().unwrap().len();
        answers.push(answer);
    }
    assert_eq!((answers.len(), steps), (3, 5));
    assert_eq!(server.post("/reconcile", json!({})).1["steps"].as_array().unwrap().len(), 5);

    let log = |answers: &[Value]| answers.iter().map(|answer| format!("{answer}\n")).collect::<String>();
    let whole = check_log(&log(&answers), &["--game", ORCHARD]);
    assert_eq!((whole.rules(), &whole.json()["summary"]["rounds"]), (vec![], &json!(1)));
    assert_eq!(
        check_log(&log(&answers[..2]), &["--game", ORCHARD]).json()["results"][0]["stated"]["the steps that the log ends before"],
        1
    );
    answers[2]["steps"][0]["multiplier"] = json!(1);
    assert_eq!(check_log(&log(&answers), &["--game", ORCHARD]).rules(), ["step/multiplier"]);
}

#[test]
fn the_reference_presenter_survives_any_one_fault_in_each_game() {
    for game in [
        BELLS,
        ORCHARD,
        "treasure-vault-5x3-spins",
        "tests/samples/v2/ways.game.json",
        "tests/samples/v2/clusters.game.json",
    ] {
        let outcome = reelcheck(root(), &["explore", "--faults", "1", "--game", game]);
        assert!(outcome.status == 0 && outcome.stdout.contains("Complete"), "{game}: {}", outcome.stdout);
    }
}

#[test]
fn a_fixture_that_is_found_from_a_receipt_names_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let receipt = reelcheck(root(), &["generate", "--game", ORCHARD, "--outcome", "tumble", "--count", "1"]).stdout;
    std::fs::write(folder.path().join("a.json"), receipt).unwrap();
    reelcheck(
        folder.path(),
        &["explore", "a.json", "--game", ORCHARD, "--faults", "0", "--bug", "wins-stay-lit", "--out", "found"],
    );
    assert_eq!(reelcheck(folder.path(), &["check", "--format", "json", "found"]).rules(), ["shown/stale-round"]);
}

#[test]
fn a_new_project_has_a_fixture_for_each_scenario_of_its_gate() {
    for (game, scenario) in [(BELLS, "Reconnect during a respin"), (ORCHARD, "Skip during a tumble")] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(reelcheck(folder.path(), &["init", "p", "--game", game]).status, 0);
        let scenarios = reelcheck(folder.path(), &["gate", "p", "--format", "json"]).json()["scenarios"]
            .as_array()
            .unwrap()
            .clone();
        assert!(scenarios.iter().any(|row| row["scenario"] == scenario));
        for row in scenarios {
            assert_eq!(row["fixture"]["status"], "passed", "{game}: {row}");
        }
    }
}
