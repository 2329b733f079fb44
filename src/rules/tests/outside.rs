//! `outside/*`, on traces that are written as a few words for each thing that was observed.

use serde_json::{Value, json};

use super::edits::fired;
use crate::model::Rule::{self, *};
use crate::model::Situation;
use crate::rules::unobserved_rules;
use crate::testing::verdict;

/// A bet that wins 2.50, up to its answer, and the rest of that round.
const WIN: &str = "press; bet; round 2.5; wallet 8764.43; answer; screen €8,764.43";
const PAID: &str = "screen €8,764.43 €2.50; end; wallet 8766.93; ended; screen €8,766.93 €2.50";
const LOSS: &str = "press; bet; round 0; wallet 8765.93; answer; screen €8,765.93";

/// The rule, a run that breaks it alone, and a near miss.
pub const CASES: &[(Rule, &str, &str)] = &[
    (BetWithoutPress, "press; bet; lost; bet; refused", "press; bet; lost; press; bet; refused"),
    (BetWithoutPress, "press; press; bet; refused; rest; bet; refused", "press; press; bet; refused; bet; refused"),
    (BetWithoutPress, "dismissal; wait; wait; bet; refused", "dismissal; wait; bet; refused"),
    (BetInRound, "press; bet; press; bet", "press; bet; refused; press; bet"),
    (BetInRound, "WIN; screen €8,764.43 €2.50; press; bet", "WIN; PAID; press; bet"),
    (BetBeforeWin, "WIN; end; press; bet; wait; refused", "WIN; end; press; bet; screen €2.50; wait; refused"),
    (EndedTwice, "WIN; PAID; end", "WIN; screen €2.50; end; end-lost; end"),
    (EndedTwice, "WIN; PAID; LOSS; end", "WIN; PAID; LOSS"),
    (LeftOpen, "WIN; screen €8,764.43 €2.50; rest", "WIN; PAID; rest"),
    (LeftOpen, "WIN; load; screen €8,764.43 €2.50; rest", "WIN; load; PAID; rest"),
    (OpenAfterReload, "WIN; load; screen €8,764.43; rest", "WIN; load; PAID; rest"),
    (
        WinNotShown,
        "WIN; end; wallet 8766.93; screen €8,766.93 €2.40; rest; press; bet; wait; refused",
        "WIN; end; wallet 8766.93; load; screen €8,766.93; rest",
    ),
    (
        WinNotShown,
        "WIN; screen €2.50; load; end; wallet 8766.93; screen €8,766.93; rest",
        "WIN; screen €2.50; load; PAID; rest",
    ),
    (
        BalanceAtRest,
        "press; screen €8,764.43; bet; refused; rest",
        "press; screen €8,764.43; bet; refused; screen €8,765.43; rest",
    ),
    (SpinDead, "press; bet; refused; rest; no-bet", "press; bet; refused; rest; press; bet"),
    (OtherPicture, "WIN; PAID; rest; picture 31", "WIN; PAID; rest; picture 30"),
    (OtherFigures, "WIN; PAID; rest; figures 5", "WIN; PAID; rest; figures"),
    (
        StaleFigure,
        "WIN; PAID; LOSS; screen €8,765.93 €2.50",
        "WIN; PAID; press; bet; round 0; wallet 8765.93; answer; screen €8,765.93 €2.50",
    ),
    (
        StaleFigure,
        "WIN; PAID; LOSS; screen €8,765.93 €1.00; screen €8,766.93 €1.00",
        "WIN; PAID; LOSS; screen; screen €8,765.93",
    ),
    (
        StaleFigure,
        "WIN; screen €8,764.43 €0.80; screen €8,764.43 €1.60; PAID; LOSS; screen €8,765.93 €0.80; screen €8,765.93 €1.60",
        "WIN; screen €8,764.43 €0.80; screen €8,764.43 €1.60; PAID; LOSS; screen €8,765.93 €1.60; screen €8,765.93 €0.80",
    ),
    (PageError, "WIN; error; error", "WIN"),
    (WrongCurrency, "WIN; screen €8,764.43 $2.50", "WIN; screen €8,764.43 2.50 $1.00"),
];

/// Ten milliseconds apart, from a wallet of 8,765.43 that is on screen.
fn trace(start: Value, steps: &str) -> Vec<Value> {
    let steps = format!("wallet 8765.43; screen €8,765.43; {steps}")
        .replace("WIN", WIN)
        .replace("PAID", PAID)
        .replace("LOSS", LOSS);
    let (mut events, mut t) = (vec![start], 0);
    for step in steps.split("; ") {
        let (verb, rest) = step.split_once(' ').unwrap_or((step, ""));
        let number = rest.parse::<f64>().ok();
        t += if verb == "wait" { 500 } else { 10 };
        let mut event = match verb {
            "wait" => continue,
            "round" => json!({"what": verb, "stake": 1, "payout": number, "open": number > Some(0.0)}),
            "wallet" => json!({"what": verb, "amount": number}),
            "screen" => json!({"what": verb, "texts": rest.split_whitespace().collect::<Vec<_>>()}),
            "answer" => json!({"what": "answer", "to": "bet", "how": "delivered"}),
            "refused" | "lost" => json!({"what": "answer", "to": "bet", "how": verb}),
            "ended" => json!({"what": "answer", "to": "end", "how": "delivered"}),
            "end-lost" => json!({"what": "answer", "to": "end", "how": "lost"}),
            "raise" => json!({"what": "raiseBet", "from": 1}),
            "round-at-2" => json!({"what": "round", "stake": 2, "payout": 5, "open": true}),
            "no-bet" => json!({"what": "noBet", "presses": 8}),
            "error" => json!({"what": verb, "message": "\"boom\""}),
            "picture" => json!({"what": verb, "differing": number, "compared": 50_000}),
            "figures" => json!({"what": verb, "missing": [], "added": number.as_slice()}),
            _ => json!({"what": verb}),
        };
        if verb == "bet" {
            events.push(json!({"t": t, "type": "wager"}));
        }
        (event["t"], event["type"]) = (t.into(), "observed".into());
        events.push(event);
    }
    events
}

fn start(more: Value) -> Value {
    let mut start = json!({"t": 0, "type": "observed", "what": "start", "currency": "EUR"});
    start.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    start
}

#[test]
fn each_rule_fires_alone_and_not_on_its_near_miss() {
    for &(rule, broken, near_miss) in CASES {
        assert_eq!(fired(&trace(start(json!({})), broken)), [rule], "{broken}");
        assert_eq!(fired(&trace(start(json!({})), near_miss)), [], "{near_miss}");
    }
}

#[test]
fn what_cannot_be_read_is_not_observed_and_does_not_fail() {
    let mut events = trace(start(json!({})), "WIN; end; wallet 8766.93; rest");
    assert_eq!(fired(&events), [WinNotShown, BalanceAtRest]);
    events.retain(|event| event["what"] != "screen");
    assert_eq!(fired(&events), []);

    let verdict = verdict(&events.iter().map(|event| format!("{event}\n")).collect::<String>());
    let unobserved = unobserved_rules(verdict.game.as_ref().unwrap(), &verdict.coverage);
    assert!([WinNotShown, BalanceAtRest, EnabledEarly, PayoutSum].iter().all(|rule| unobserved.contains(rule)));
    assert!(!unobserved.contains(&LeftOpen) && verdict.coverage.times(Situation::EndObserved) == 1);
}

#[test]
fn the_terms_of_a_trace_switch_off_what_was_not_known() {
    let unshown = "WIN; end; wallet 8766.93; screen €8,766.93; rest";
    assert_eq!(fired(&trace(start(json!({"hidesWin": true})), unshown)), []);
    assert_eq!(fired(&trace(start(json!({"isPlayedByHand": true})), "bet; refused; bet")), []);
    assert_eq!(
        fired(&trace(start(json!({"hasLogs": true})), "press; bet; press; bet"))[..2],
        [SecondWager, BetInRound]
    );
}

#[test]
fn a_trace_with_no_bet_does_not_pass_and_a_studios_own_observed_event_is_left_alone() {
    assert_eq!(fired(&trace(start(json!({})), "rest")), [NoRounds]);
    let own = [json!({"t": 0, "type": "observed", "by": "analytics"}), json!({"t": 1, "type": "wager"})];
    assert_eq!(fired(&own), [UnknownEvent, Incomplete, NoRounds]);
}

#[test]
fn a_raised_bet_is_the_one_that_is_sent_stays_during_its_round_and_comes_back_after_a_reload() {
    let raised = "screen €8,765.43 €1.00; raise; screen €8,765.43 €2.00; press; bet";
    let reloaded = format!("{raised}; round-at-2; wallet 8763.43; answer; load");
    let paid = "end; wallet 8768.43; ended; screen €8,768.43; rest";
    let cases = [
        (BetNotShown, format!("{raised}; round 0"), format!("{raised}; round-at-2")),
        (BetNotShown, format!("{raised}; round 0"), "raise; screen €8,765.43 €2.00; press; bet; round 0".to_owned()),
        (
            BetAfterReload,
            format!("{reloaded}; screen €1.00 €5.00; {paid}"),
            format!("{reloaded}; screen €2.00 €5.00; {paid}"),
        ),
        (
            BetChanged,
            "WIN €1.00; raise; screen €8,764.43 €2.00".to_owned(),
            "WIN €1.00; raise; screen €8,764.43 €1.00 €2.00; screen €1.00 €2.50; screen €2.00 €2.50".to_owned(),
        ),
    ];
    for (rule, broken, near_miss) in cases {
        let fired = |steps: &str| fired(&trace(start(json!({"betLevels": [1, 2]})), steps));
        assert_eq!((fired(&broken), fired(&near_miss)), (vec![rule], vec![]), "{broken}");
    }
}
