//! A studio's own receipts, through mappings.

use serde_json::{Value, json};

use crate::{Outcome, reelcheck, root, sample, with_files};

/// One Major with a line win, on a bet of 0.10, in each of the three formats.
const DECIMAL: &str = r#"{"status": "ok", "data": {"spinId": "r-1", "stake": 0.1, "wallet": {"currency": "EUR", "balance": 110.9},
  "screen": [["SEVEN", "SEVEN", "LEMON"], ["SEVEN", "SEVEN", "SEVEN"], ["SEVEN", "SEVEN", "BELL"]],
  "stopOrder": [[{"col": 1, "row": 1}, {"col": 1, "row": 2}, {"col": 1, "row": 3}, {"col": 2, "row": 1}, {"col": 2, "row": 2}, {"col": 2, "row": 3}], [{"col": 3, "row": 1}, {"col": 3, "row": 2}, {"col": 3, "row": 3}]],
  "sevens": {"count": 7, "level": "MAJOR", "prize": 5.00, "positions": [{"col": 1, "row": 1}, {"col": 1, "row": 2}, {"col": 1, "row": 3}, {"col": 2, "row": 1}, {"col": 2, "row": 2}, {"col": 2, "row": 3}, {"col": 3, "row": 2}]},
  "wins": [{"line": 1, "symbol": "SEVEN", "amount": 6, "positions": [{"col": 1, "row": 2}, {"col": 2, "row": 2}, {"col": 3, "row": 2}]}],
  "totalWin": 11.0}}"#;
const FLAT: &str = r#"{"rid": "r-1", "ccy": "EUR", "b": "0.10", "s": [7, 7, 7, 7, 7, 7, 1, 7, 6], "jp_n": 7, "jp_at": [0, 1, 2, 3, 4, 5, 7], "jp": 1, "jp_w": "5.00",
  "lw": [{"l": 0, "s": 7, "at": [1, 4, 7], "w": "6.00"}], "w": "11.00", "bal": "110.90"}"#;
const PADDED: &str = r#"{"game": {"round": 81}, "transactions": [{"micros": 100000}, {"micros": 11000000}], "steps": [{
  "reels": [[{"id": "?"}, {"id": "S7"}, {"id": "S7_GOLD"}, {"id": "S7"}, {"id": "S7"}], [{"id": "PLUM"}, {"id": "S7"}, {"id": "S7"}, {"id": "S7"}, {"id": "PLUM"}], [{"id": "S7"}, {"id": "LEMON"}, {"id": "S7"}, {"id": "BELL"}, {"id": "PLUM"}]],
  "scatter": {"hits": 7, "name": "major", "micros": 5000000, "at": [[1, 0], [2, 0], [3, 0], [1, 1], [2, 1], [3, 1], [2, 2]]},
  "lines": [{"payline": {"id": 1}, "of": "S7", "micros": 6000000, "at": [[2, 0], [2, 1], [2, 2]]}]}]}"#;

fn mapping(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("fixtures/mappings/{name}.json"))).unwrap()
}

fn through(mapping: &str, text: &str) -> Outcome {
    with_files(
        &[("m.json", mapping.as_bytes()), ("a.json", text.as_bytes())],
        &["check", "--mapping", "m.json", "--format", "json", "a.json"],
    )
}

/// The first finding's message, and the text that it points at.
fn first(mapping: &str, text: &str) -> (String, String) {
    let found = through(mapping, text).json()["results"][0]["findings"][0].take();
    let [line, column] = ["line", "column"].map(|key| found[key].as_u64().unwrap() as usize - 1);
    (
        found["message"].as_str().unwrap().to_owned(),
        text.lines().nth(line).unwrap().chars().skip(column).take(7).collect(),
    )
}

#[test]
fn three_formats_pass_and_a_fault_points_into_their_text_alone_in_a_trace_and_in_a_fixture() {
    for (name, text, right, wrong, named) in [
        ("decimal-rows", DECIMAL, "\"count\": 7", "\"count\": \"7\",\"\":0", "`data.sevens.count` is the string"),
        (
            "flat-ids",
            FLAT,
            "7, 1, 7, 6]",
            "7, 17777777, 7, 6]",
            "`s[6]` is 17777777, which the mapping's `symbols` does not list",
        ),
        (
            "padded-steps",
            PADDED,
            "[2, 2]]},",
            "[4, 2], [2, 2]]},",
            "`steps[0].scatter.at[6]` is [4,2], which is off the 3×3 grid",
        ),
    ] {
        let (mapping, broken) = (mapping(name), text.replace(right, wrong));
        assert_eq!((through(&mapping, text).status, through(&mapping, text).rules()), (0, Vec::new()), "{name}");
        let trace =
            format!("{{\"t\": 0, \"type\": \"wager\"}}\n{{\"t\": 1, \"type\": \"receipt\", \"receipt\": {broken}}}");
        let fixture = format!(
            "{{\"kind\": \"fixture\", \"version\": 1, \"mappedReceipts\": true, \"rounds\": [{{\"receipt\": {broken}}}]}}"
        );
        for holder in [broken.clone(), trace, fixture] {
            let (message, pointed) = first(&mapping, &holder);
            assert!(message.starts_with(named) && wrong.contains(&pointed), "{name}: {message} at {pointed}");
        }
    }
    assert_eq!(through(&sample("mapping.json"), DECIMAL).status, 0);
}

#[test]
fn a_reversible_mapping_writes_their_format_and_reads_back_every_verdict() {
    let generated = |options: &[&str]| reelcheck(root(), &[&["generate", "--count", "40"], options].concat());
    for name in ["decimal-rows", "flat-ids"] {
        let path = format!("fixtures/mappings/{name}.json");
        for fault in [
            &[][..],
            &["--fault", "payout-sum"],
            &["--fault", "cells-mismatch"],
            &["--fault", "missing-field"],
            &["--fault", "line-mismatch"],
        ] {
            let (ours, theirs) = (generated(fault).stdout, generated(&[fault, &["--mapping", &path]].concat()).stdout);
            assert!(!theirs.contains("lineWins"));
            // With no `reveal`, other rounds are drawn, and another number of them has the top win.
            let errors = |outcome: crate::Outcome| {
                outcome.rules().into_iter().filter(|rule| rule != "receipt/design-target").collect::<Vec<_>>()
            };
            assert_eq!(
                errors(through(&mapping(name), &theirs)),
                errors(crate::check(ours.as_bytes())),
                "{name} {fault:?}"
            );
        }
    }
    let refused = generated(&["--mapping", "fixtures/mappings/padded-steps.json"]);
    assert!(refused.status == 2 && refused.stderr.contains("`bet` is an item of a list"));
}

#[cfg(unix)]
#[test]
fn a_client_is_answered_in_its_own_format() {
    let ours = json!({"roundId": "r-1", "currency": "EUR", "bet": 10, "reels": [["SEVEN", "SEVEN", "SEVEN"], ["SEVEN", "SEVEN", "SEVEN"], ["LEMON", "SEVEN", "BELL"]],
        "jackpot": {"count": 7, "cells": [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [2, 1]], "tier": "major", "award": 500},
        "lineWins": [{"lineId": 1, "symbol": "SEVEN", "cells": [[0, 1], [1, 1], [2, 1]], "award": 600}], "payout": 1100, "balance": 11090});
    let fixture = json!({"kind": "fixture", "version": 1, "rounds": [{"receipt": ours}]}).to_string();
    let client = r#"while read -r line; do case $line in *pressSpin*) echo '{"type":"wager"}';; *'"receipt"'*) echo "$line" >&2; exit;; esac; echo '{"type":"idle"}'; done"#;
    let files = [("m.json", mapping("flat-ids")), ("a.json", fixture)];
    let outcome = with_files(
        &files.each_ref().map(|(name, text)| (*name, text.as_bytes())),
        &["check", "a.json", "--mapping", "m.json", "--client", client, "--format", "json"],
    );
    let sent: Value = serde_json::from_str(outcome.json()["results"][0]["stderr"].as_str().unwrap()).unwrap();
    assert_eq!(sent["receipt"], serde_json::from_str::<Value>(FLAT).unwrap());
}

#[test]
fn decimal_money_is_exact_and_a_fraction_of_a_cent_is_a_finding() {
    let row = |row: u8| json!([{"col": 1, "row": row}, {"col": 2, "row": row}, {"col": 3, "row": row}]);
    let mut response: Value = serde_json::from_str(DECIMAL).unwrap();
    let data = &mut response["data"];
    data["screen"] = json!([["CHERRY", "CHERRY", "CHERRY"], ["LEMON", "LEMON", "LEMON"], ["BELL", "PLUM", "BELL"]]);
    data["sevens"] = json!({"count": 0, "level": null, "prize": 0, "positions": []});
    data["wins"] = json!([{"line": 2, "symbol": "CHERRY", "amount": 0.1, "positions": row(1)}, {"line": 1, "symbol": "LEMON", "amount": 0.2, "positions": row(2)}]);
    let with_total = |total: &str| through(&mapping("decimal-rows"), &response.to_string().replace("11.0", total));
    assert_eq!(["0.3", "0.30", "3e-1"].map(|total| with_total(total).status), [0; 3]);
    assert_eq!(with_total("0.31").rules(), ["receipt/payout-sum"]);
    let float = with_total(&(0.1_f64 + 0.2).to_string());
    assert_eq!(float.rules(), ["receipt/invalid-value"]);
    assert!(float.stdout.contains("`data.totalWin` is 0.30000000000000004, which is 30.000000000000004 minor units"));
}

const LENGTHS: &str = r#"{"spinId": "r-1", "ts": 5, "currency": "EUR", "wager": 0.5, "totalWin": 10.0, "wallet": {"after": 109.5},
  "screen": [["BELL", "PLUM", "SEVEN"], ["BELL", "LEMON", "GRAPE"], ["BELL", "MELON", "PLUM"]],
  "jackpot": {"count": 1, "positions": [[0, 2]], "level": "none", "prize": 0},
  "hits": [{"lineNo": 2, "sym": "BELL", "len": 3, "cash": 10.0}]}"#;

#[test]
fn a_win_may_have_a_line_and_a_length_in_place_of_its_cells() {
    let draft = with_files(&[("a.json", LENGTHS.as_bytes())], &["mapping", "a.json"]).stdout;
    let lengths = mapping("line-lengths");
    for mapping in [&lengths, &draft.replace("\"omits\": []", "\"omits\": [\"reveal\"]")] {
        assert_eq!(through(mapping, LENGTHS).rules(), [] as [&str; 0], "{mapping}");
    }
    for (right, wrong, told) in [
        ("\"len\": 3", "\"len\": 2", "Line 2 is given as [0,0] and [1,0], but"),
        ("\"len\": 3", "\"len\": 4", "`hits[0].len` is 4, where the mapping expects the length of a win, from 1 to 3."),
        ("\"len\": 3", "\"len\": null", "`hits[0].len` is null, where"),
        ("\"len\": 3", "\"n\": 3", "`hits[0].len`, which is mapped to `lineWins.count`, is missing."),
        ("\"lineNo\": 2", "\"lineNo\": 1", "Line 1 is paid for BELL, which the grid lacks"),
        ("\"lineNo\": 2", "\"lineNo\": 99", "The game has no line 99."),
        ("\"lineNo\": 2", "\"no\": 2", "`hits[0].lineNo`, which is mapped to `lineWins.lineId`, is missing."),
    ] {
        let findings = through(&lengths, &LENGTHS.replace(right, wrong)).json()["results"][0]["findings"].clone();
        let others = findings.as_array().unwrap().iter().filter(|found| found["rule"] != "receipt/line-missing");
        let messages: Vec<&str> = others.map(|found| found["message"].as_str().unwrap()).collect();
        assert!(messages.len() == 1 && messages[0].starts_with(told), "{wrong}: {messages:?}");
    }
    let with_neither = through(&lengths.replace("\"lineWins.count\": \"len\",", ""), LENGTHS);
    assert!(with_neither.stdout.contains("map `lineWins.count` in its place"), "{}", with_neither.stdout);

    let log = reelcheck(root(), &["generate", "--count", "40", "--mapping", "fixtures/mappings/line-lengths.json"]);
    assert!(log.stdout.contains("\"len\":3") && through(&lengths, &log.stdout).status == 0, "{}", log.stderr);
}

#[test]
fn a_report_explains_their_unit_and_a_game_of_the_wrong_version() {
    let check = |text: &str, game: &str| {
        let mapping = mapping("line-lengths");
        let files = [("m.json", mapping.as_bytes()), ("a.json", text.as_bytes())];
        with_files(&files, &["check", "a.json", "--mapping", "m.json", "--game", game])
    };
    let note = "the message counts in minor units, so your 1 is 100 there";
    for (wrong, is_noted) in [("\"cash\": 20.0", true), ("\"cash\": \"x\"", false)] {
        let told = check(&LENGTHS.replace("\"cash\": 10.0", wrong), "classic-fruits-3x3").stdout;
        assert_eq!(told.contains(note), is_noted, "{told}");
    }
    let (lengths, wrong) = (mapping("line-lengths"), LENGTHS.replace("\"cash\": 10.0", "\"cash\": 20.0"));
    let files = [("m.json", lengths.as_bytes()), ("a.json", wrong.as_bytes())];
    assert!(with_files(&files, &["check", "a.json", "--mapping", "m.json", "--format", "junit"]).stdout.contains(note));
    let with_steps = check(&LENGTHS.replace("jackpot", "other"), "lucky-bells-5x3");
    assert!(
        with_steps.status == 2 && with_steps.stderr.contains("does not say where `steps` is"),
        "{}",
        with_steps.stderr
    );
}

#[test]
fn a_wrong_mapping_names_the_field_and_what_is_there() {
    for (right, wrong, told) in [
        (
            "data.totalWin",
            "data.wallet.win",
            "`data.wallet.win`, which is mapped to `payout`, is missing. `data.wallet` has `currency` and `balance`.",
        ),
        ("\"bet\": \"data.stake\",", "", "The receipt needs `bet`, and the mapping does not say where it is."),
        ("\"data.wins\"", "\"data.sevens\"", "`data.sevens` is an object, where the mapping expects a list."),
        (
            "\"rowsFirst\"",
            "\"flat\"",
            "`data.screen` is a list of 3, where the mapping's `grid` expects one list of 9 symbols.",
        ),
        ("\"base\": 1", "\"base\": 0", "is off the 3×3 grid if cells count from 0."),
        ("\"unit\": 100", "\"unit\": 1", "`data.stake` is 0.1, which is 0.1 minor units where 1 is 1"),
        (
            "\"MAJOR\"",
            "\"Major\"",
            "`data.sevens.level` is the string \\\"MAJOR\\\", which the mapping's `tiers` does not list.",
        ),
        (
            "\"data.",
            "\"result.",
            "the mapping finds none of its fields here. `result.spinId`, which is mapped to `roundId`, is missing. The response has `status` and `data`",
        ),
        ("\"payout\"", "\"payOut\"", "`fields.payOut` is not known. Did you mean `payout`?"),
        ("\"major\": \"MAJOR\"", "\"MAJOR\": \"major\"", "`tiers` has the key `MAJOR`. Its keys are the game's names"),
    ] {
        let outcome = through(&mapping("decimal-rows").replace(right, wrong), DECIMAL);
        assert!(
            outcome.status != 0 && (outcome.stdout.clone() + &outcome.stderr).contains(told),
            "{wrong}: {}{}",
            outcome.stdout,
            outcome.stderr
        );
    }
}

#[test]
fn a_starter_finds_the_usual_fields_and_a_project_file_applies_its_mapping() {
    let plain = with_files(&[("a.json", DECIMAL.as_bytes())], &["check", "a.json"]);
    assert!(plain.status == 2 && plain.stderr.contains("reelcheck mapping FILE"));
    let starter = with_files(&[("a.json", DECIMAL.as_bytes())], &["mapping", "a.json"]).stdout;
    let finished = starter
        .replace("\"base\": 0", "\"base\": 1, \"reel\": \"col\"")
        .replace("\"rowsFirst\": false", "\"rowsFirst\": true")
        .replace(": \"major\"", ": \"MAJOR\"");
    let project = br#"{"kind": "project", "version": 1, "mapping": "m.json"}"#;
    let files = [
        ("reelcheck.project.json", &project[..]),
        ("m.json", finished.as_bytes()),
        ("a.json", DECIMAL.as_bytes()),
        ("package.json", b"{\"name\": \"x\"}"),
    ];
    let outcome = with_files(&files, &["check", "."]);
    assert!(
        outcome.status == 0 && outcome.stdout.contains("1 file, 1 round: 1 passed"),
        "{finished}{}",
        outcome.stdout
    );
}
