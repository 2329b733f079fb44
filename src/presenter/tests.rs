use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::document::Document;
use crate::files::{built_in_fixtures, built_in_game, wire_line};
use crate::maths::{Generator, GeneratorOptions};
use crate::model::{Action, Bug, Game, Party, Press, Rule, Time};
use crate::testing::{MAJOR, any_receipt, document, five_by_three, games_with_steps, receipt, rules, seeded};

const PRESSES: [Press; 5] = [Press::Spin, Press::Skip, Press::ClosePopup, Press::Reconnect, Press::StaleCompletion];

fn any_rounds(game: &Arc<Game>) -> impl Strategy<Value = Vec<Value>> + use<> {
    let round = prop_oneof![
        5 => any_receipt(game).prop_map(|receipt| json!({"receipt": receipt})),
        4 => (any_receipt(game), any_receipt(game)).prop_map(|(receipt, correction)| json!({"receipt": receipt, "correction": correction})),
        1 => Just(json!({"refused": "closed"})),
    ];
    prop::collection::vec(round, 1..4)
}

/// Each press comes on one of the run's events or soon after, where the races are.
type Presses = Vec<(Press, prop::sample::Index, i64)>;

fn any_presses() -> impl Strategy<Value = Presses> {
    let offset = prop_oneof![Just(0), 0..20_i64, 0..900_i64];
    prop::collection::vec((prop::sample::select(&PRESSES[..]), any::<prop::sample::Index>(), offset), 0..7)
}

fn played(game: &Arc<Game>, rounds: &[Value], bugs: &[Bug], presses: Presses) -> Document {
    let bugs: Vec<_> = bugs.iter().map(|bug| bug.name()).collect();
    let mut document =
        Document::new(game, json!({"kind": "fixture", "version": 1, "rounds": rounds, "bugs": bugs}).to_string())
            .unwrap();
    for (press, event, offset) in presses {
        let t = event.get(&document.judged().played().unwrap().run.events).t + Time::ms(offset);
        let result = document.press(press, t);
        assert!(result.is_ok() || press == Press::StaleCompletion, "{result:?}");
    }
    document
}

/// An unfinished last round is the server's doing here: it never sent a receipt that could be shown.
fn client_findings(document: &Document) -> Vec<String> {
    let findings = document.judged().verdict.findings.iter().map(|found| &found.finding);
    let ours = findings.filter(|finding| finding.rule.row().party != Party::Server);
    ours.filter(|finding| finding.rule != Rule::Incomplete || !finding.message.ends_with(" receipt."))
        .map(|finding| finding.message.clone())
        .collect()
}

fn dealt_rounds(game: &Arc<Game>, seed: u64) -> Vec<Value> {
    let mut generator = Generator::new(game, GeneratorOptions { seed, ..GeneratorOptions::default() });
    (0..2)
        .map(|_| serde_json::from_str(&wire_line(game, &generator.receipt().unwrap())).unwrap())
        .map(|receipt: Value| json!({"receipt": receipt}))
        .collect()
}

fn actions(document: &Document) -> Vec<&Action> {
    document.judged().played().unwrap().run.events.iter().filter_map(|timed| timed.event.action()).collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn with_no_bug_no_receipt_or_script_gives_a_client_finding(rounds in any_rounds(&built_in_game()), presses in any_presses()) {
        let document = played(&built_in_game(), &rounds, &[], presses);
        prop_assert_eq!(client_findings(&document), [] as [String; 0], "{}", document.text());
    }

    #[test]
    fn nor_does_any_in_a_five_by_three_game_with_other_limits(rounds in any_rounds(&five_by_three()), presses in any_presses()) {
        let document = played(&five_by_three(), &rounds, &[], presses);
        prop_assert_eq!(client_findings(&document), [] as [String; 0], "{}", document.text());
    }

    #[test]
    fn nor_does_any_in_a_game_with_steps(game in prop::sample::select(games_with_steps()), seed in any::<u64>(), presses in any_presses()) {
        let document = played(&game, &dealt_rounds(&game, seed), &[], presses);
        prop_assert_eq!(client_findings(&document), [] as [String; 0], "{}: {}", game.id, document.text());
    }

    #[test]
    fn any_mix_of_bugs_runs_to_an_end(
        rounds in any_rounds(&built_in_game()),
        bugs in prop::sample::subsequence(Bug::ALL, 0..12),
        presses in any_presses(),
    ) {
        let document = played(&built_in_game(), &rounds, &bugs, presses);
        prop_assert!(document.judged().played().unwrap().run.ending != crate::model::RunEnding::CutOff);
    }

    #[test]
    fn a_press_replays_at_its_own_time_and_leaves_the_past_alone(
        rounds in any_rounds(&built_in_game()),
        presses in any_presses(),
        press in prop::sample::select(&PRESSES[..4]),
        share in 0.0..=1.0_f64,
    ) {
        let mut document = played(&built_in_game(), &rounds, &[], presses);
        let events = |document: &Document| document.judged().played().unwrap().run.events.clone();
        let mut before = events(&document);
        let t = Time::from_secs(before.pop().unwrap().t.secs() * share).share(1);
        before.retain(|timed| timed.t <= t);
        document.press(press, t).unwrap();

        let after = events(&crate::testing::document(document.text()));
        prop_assert_eq!(&after[..before.len()], &before[..]);
        prop_assert_eq!(after[before.len()].t, t);
        prop_assert_eq!(json!(after[before.len()].event.kind()), json!(crate::model::Verb::from(press)));
    }
}

#[test]
fn every_bug_has_a_fixture_that_shows_its_rule_only_with_the_bug_on() {
    for &bug in Bug::ALL {
        let scenarios = built_in_fixtures(bug.mechanic());
        let (_, text) = scenarios.iter().find(|(path, _)| path.ends_with(format!("{}.json", bug.name()))).unwrap();
        let mut document = document(text);
        let verdict = &document.judged().verdict;
        assert!(verdict.passed() && rules(verdict).contains(&bug.rule()), "{bug:?}");
        document.edit(&document.switching(bug, false)).unwrap();
        assert!(!rules(&document.judged().verdict).contains(&bug.rule()), "{bug:?}");
    }
}

#[test]
fn a_receipt_that_stays_broken_gets_three_reconciles_no_second_wager_and_no_spin() {
    let mut broken = receipt(MAJOR);
    broken["jackpot"]["tier"] = json!("grand");
    let mut document =
        played(&built_in_game(), &[json!({"receipt": broken}), json!({"receipt": receipt(MAJOR)})], &[], Vec::new());
    document.press(Press::Spin, Time::ms(5_000)).unwrap();
    let count = |wanted: Action| actions(&document).into_iter().filter(|action| **action == wanted).count();
    let actions =
        [Action::Wager { purchase: false, bet: None }, Action::Reconcile, Action::SpinButton { enabled: true }];
    assert_eq!(actions.map(count), [1, 3, 0]);
}

#[test]
fn the_server_deals_further_rounds_from_its_wallet_until_that_is_empty() {
    let mut loss = receipt(crate::testing::LOSS);
    loss["balance"] = json!(150);
    let mut document = played(&built_in_game(), &[json!({"receipt": loss})], &[], Vec::new());
    for _ in 0..2 {
        document.press(Press::Spin, document.judged().played().unwrap().run.events.last().unwrap().t).unwrap();
    }
    let balances = actions(&document)
        .into_iter()
        .filter_map(|action| if let Action::Balance { amount } = action { Some(amount.0) } else { None });
    assert_eq!(balances.collect::<Vec<_>>(), [250, 150, 150, 50, 50]);
    let run = document.judged().played().unwrap().run.clone();
    assert_eq!(run.events.iter().filter(|timed| timed.event.kind() == "refused").count(), 1);

    document.edit(&document.keeping_dealt_rounds()).unwrap();
    let shown_before: Vec<&Action> = run.events.iter().filter_map(|timed| timed.event.action()).collect();
    assert_eq!((document.judged().played().unwrap().fixture.rounds.len(), actions(&document)), (3, shown_before));
}
