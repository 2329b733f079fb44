use serde_json::{Value, json};

use crate::files::{Json, read_receipt};
use crate::model::Rule;
use crate::model::Rule::*;
use crate::rules::check_receipt;
use crate::testing::{LOSS, MAJOR, MISS, SUPER, five_by_three, receipt, rules, verdict};

/// A correct receipt with values replaced, by pointer.
fn with(initials: &str, changes: Value) -> Value {
    let mut receipt = receipt(initials);
    for (pointer, value) in changes.as_object().unwrap() {
        *receipt.pointer_mut(pointer).unwrap() = value.clone();
    }
    receipt
}

/// The rule; a receipt that breaks it alone; a receipt close to that one with no finding.
pub fn cases() -> Vec<(Rule, Value, Value)> {
    let major = |changes| with(MAJOR, changes);
    let lines = |cells: Value| major(json!({"/lineWins/0/cells": cells}));
    let win = receipt(MAJOR)["lineWins"][0].clone();
    let odd_super = json!({"/bet": 1, "/jackpot/award": 1000, "/payout": 1300, "/lineWins/0/award": 60, "/lineWins/1/award": 60,
        "/lineWins/2/award": 60, "/lineWins/3/award": 60, "/lineWins/4/award": 60});
    vec![
        (MissingField, major(json!({"/jackpot": null})), receipt(LOSS)),
        (MissingField, major(json!({"/lineWins/0/award": null})), receipt(MAJOR)),
        (InvalidValue, major(json!({"/jackpot/award": "5000"})), major(json!({"/jackpot/award": 5e3}))),
        (InvalidValue, major(json!({"/payout": 11_000.5})), major(json!({"/payout": 11_000.0}))),
        (InvalidValue, major(json!({"/balance": -1})), major(json!({"/balance": 0}))),
        (InvalidValue, major(json!({"/balance": 1_u64 << 53})), major(json!({"/balance": (1_u64 << 53) - 1}))),
        (InvalidValue, major(json!({"/jackpot/tier": "Major"})), receipt(MAJOR)),
        (InvalidValue, major(json!({"/reels/2/0": "KIWI"})), major(json!({"/reels/2/0": "PLUM"}))),
        (InvalidValue, major(json!({"/reels/2": ["LEMON", "SEVEN"]})), receipt(MAJOR)),
        (InvalidValue, major(json!({"/roundId": 7})), major(json!({"/roundId": "7"}))),
        (InvalidValue, lines(json!([[0, 1], [1, 1], [3, 1]])), lines(json!([[0, 1.0], [1, 1], [2, 1]]))),
        (RevealOrder, major(json!({"/reveal/2/2": [2, 1]})), major(json!({"/reveal/2": [[2, 2], [2, 0], [2, 1]]}))),
        (CountMismatch, with(MISS, json!({"/jackpot/count": 5})), receipt(MISS)),
        (CellsMismatch, major(json!({"/jackpot/cells": []})), with(MISS, json!({"/jackpot/cells": []}))),
        (CellsMismatch, with(LOSS, json!({"/jackpot/cells": [[2, 1], [2, 1]]})), receipt(LOSS)),
        (TierMismatch, major(json!({"/jackpot/tier": "none", "/jackpot/award": 0, "/payout": 6000})), receipt(MISS)),
        (AwardContradictsTier, major(json!({"/jackpot/award": 0, "/payout": 6000})), receipt(MAJOR)),
        (AwardContradictsTier, with(MISS, json!({"/jackpot/award": 1, "/payout": 1})), receipt(MISS)),
        (JackpotAmount, major(json!({"/jackpot/award": 5001, "/payout": 11_001})), receipt(MAJOR)),
        (LineMismatch, lines(json!([[0, 0], [1, 0], [2, 0]])), lines(json!([[2, 1], [0, 1], [1, 1]]))),
        (LineMismatch, lines(json!([[0, 1], [1, 1]])), receipt(MAJOR)),
        (LineMismatch, major(json!({"/lineWins/0/symbol": "BELL"})), receipt(MAJOR)),
        (LineMismatch, major(json!({"/lineWins": [win, win], "/payout": 17_000})), receipt(MAJOR)),
        (LineMissing, major(json!({"/lineWins": [], "/payout": 5000})), receipt("777 7G7 L7B")),
        (PayoutSum, major(json!({"/payout": 11_001})), major(json!({"/payout": 1.1e4}))),
        (LineAmount, major(json!({"/lineWins/0/award": 5999, "/payout": 10_999})), receipt(MAJOR)),
        (DesignTarget, with(SUPER, json!({"/lineWins/0/award": null, "/payout": 129_999})), with(SUPER, odd_super)),
        (DesignTarget, major(json!({"/lineWins/0/award": null, "/payout": 130_001})), receipt(SUPER)),
    ]
}

#[test]
fn each_rule_fires_alone_and_its_near_miss_is_clean() {
    for (rule, broken, sound) in cases() {
        // The design target cannot be missed with sound sums, so those cases blank one of the parts.
        let expected = if rule == DesignTarget { vec![MissingField, rule] } else { vec![rule] };
        assert_eq!(rules(&verdict(&broken.to_string())), expected, "{broken}");
        assert_eq!(rules(&verdict(&sound.to_string())), [], "{sound}");
    }
}

#[test]
fn a_wrong_value_names_its_cause_and_its_place() {
    let text = serde_json::to_string_pretty(&receipt(MAJOR)).unwrap();
    for (from, to, message) in [
        ("\"award\": 5000", "\"award\": \"5000\"", "`jackpot.award` is the string \"5000\", not a number."),
        ("\"major\"", "\"Major\"", "`jackpot.tier` is the unknown tier `Major`; the game spells it `major`."),
        ("\"bet\": 100", "\"bet\": 100, \"bet\": 100", "`bet` is given twice."),
        ("\"bet\": 100", "\"bet\": 1e400", "`bet` is 1e400, which is out of range."),
        ("\"bet\": 100", "\"bet\": 100, \"own\": [{\"a\": 1, \"a\": 2}]", "`own[0].a` is given twice."),
    ] {
        let findings = verdict(&text.replace(from, to)).findings;
        assert_eq!(findings.iter().map(|found| found.finding.message.as_str()).collect::<Vec<_>>(), [message]);
        assert_eq!(findings[0].at.line, 1 + text.lines().position(|line| line.contains(from)).unwrap());
    }
    let misspelt = verdict(&text.replace("lineWins", "lineWin")).findings.remove(0);
    assert_eq!(misspelt.finding.message, "`lineWins` is missing, though there is a `lineWin`.");
}

#[test]
fn a_five_by_three_game_has_wilds_fractions_and_its_own_blocking_rules() {
    let (game, text) = (five_by_three(), include_str!("../../../tests/samples/v1/five-by-three.receipt.json"));
    let check = |text: &str| {
        let (findings, presentable) = check_receipt(&game, &read_receipt(&game, &Json::parse(text).unwrap()));
        (findings.iter().map(|finding| finding.rule).collect::<Vec<_>>(), presentable.is_some())
    };
    assert_eq!(check(text), (vec![], true));
    assert_eq!(check(&text.replace("\"payout\": 325", "\"payout\": 326")), (vec![PayoutSum], false));
    // Three wilds pay more than the four TENs that they also make.
    let tens = r#""TEN", "cells": [[0,1],[1,1],[2,1],[3,1]], "award": 7"#;
    let as_tens = text.replace(r#""WILD", "cells": [[0,1],[1,1],[2,1]], "award": 250"#, tens);
    assert_eq!(check(&as_tens.replace("325", "82")), (vec![LineAmount], true));
}
