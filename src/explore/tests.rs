use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::json;

use super::client_factory::ExploredClient;
use super::exploration::{Exploration, ModalTourSummary, explore};
use super::settings::{Bound, SearchProgress};
use super::sources::ScenarioSource;
use crate::check::LocatedFinding;
use crate::decks::modal_of;
use crate::files::{bonus_game, built_in_game, built_in_games, fixture_text};
use crate::model::{
    Anchor, Bug, Completion, Event, FaultKind, Fixture, FixtureRound, Game, Input, Mechanic, Outcome, Party, Period,
    Press, Rule, ScriptStep, Square, Status, Time, Timed,
};
use crate::presenter::Presenter;
use crate::runner;
use crate::testing::{LOSS, MAJOR, document, five_by_three, receipt, rules};

fn search(source: ScenarioSource, bugs: &[Bug], bound: &Bound) -> Exploration {
    search_game(&built_in_game(), source, bugs, (bound, 2))
}
fn search_game(game: &Arc<Game>, source: ScenarioSource, bugs: &[Bug], how: (&Bound, usize)) -> Exploration {
    explore(game, vec![source], ExploredClient::Reference(bugs.to_vec()), how, &SearchProgress::default())
}

fn built_in() -> ScenarioSource {
    ScenarioSource::built_in(&built_in_game())
}

fn one(reels: &str) -> ScenarioSource {
    ScenarioSource::of_text(&built_in_game(), "a.json", &receipt(reels).to_string())
}

fn with_modal(source: ScenarioSource) -> ScenarioSource {
    source.with_modal(&modal_of("texas-hedgeem".as_ref()).unwrap())
}

fn unexpected(found: &Exploration) -> Vec<&LocatedFinding> {
    found.results[0].1.findings.iter().filter(|found| !found.expected).collect()
}

/// Counts by writing each placement as a script and playing it from the start: no forks and no merging.
/// Gives how many placements there are of no fault, of one, and so on.
fn naive(game: &Arc<Game>, fixture: &Fixture, since: Option<Time>, counts: &mut [u64], is_lone: bool) {
    let run = runner::run(game, fixture, Presenter::new(&[]));
    assert_eq!(run.unplayed, []);
    assert!(run.judge(game).0.iter().all(|finding| finding.rule.row().party == Party::Server), "{fixture:?}");
    counts[0] += 1;
    if counts.len() == 1 {
        return;
    }
    let events = &run.events[..run.events.len() - 1];
    let mut gaps: Vec<Time> = events.iter().map(|timed| timed.t).filter(|&t| Some(t) >= since).collect();
    gaps.dedup();
    for (index, &t) in gaps.iter().enumerate() {
        let past = &events[..events.partition_point(|timed| timed.t <= t)];
        let with = |press: Press, repeats: Option<Completion>, offset: Time| {
            let anchor = Anchor { round: 1, event: "wager".into(), phase: None, nth: 1 };
            Fixture {
                script: [&fixture.script[..], &[ScriptStep { press, anchor, offset, repeats }]].concat(),
                ..fixture.clone()
            }
        };
        let mut next: Vec<Fixture> =
            [Press::Skip, Press::ClosePopup, Press::Reconnect, Press::Spin].map(|press| with(press, None, t)).into();
        for (round, events) in past.split(|timed| timed.event.is_wager()).enumerate() {
            let is_completion =
                |timed: &&Timed| matches!(timed.event, Event::Input(Input::AnimationDone { stale: false, .. }));
            let repeats =
                (1..=events.iter().filter(is_completion).count()).map(|nth| Completion { round, nth: Some(nth) });
            next.extend(repeats.map(|which| with(Press::StaleCompletion, Some(which), t)));
            let was_served = past.iter().zip(&run.sources).any(|(timed, source)| {
                timed.event.kind() == "receipt"
                    && matches!(source, crate::model::EventSource::Server(served) if served.round + 1 == round)
            });
            if was_served {
                next.push(with(Press::RepeatReceipt, Some(Completion { round, nth: None }), t));
            }
        }
        let wagers = past.iter().filter(|timed| timed.event.is_wager()).count();
        let request = past.iter().rfind(|timed| matches!(timed.event.kind(), "wager" | "reconcile"));
        let is_just_wagered = request.is_some_and(|timed| timed.event.is_wager() && timed.t == t);
        if is_just_wagered && matches!(fixture.rounds.get(wagers - 1), Some(FixtureRound::Settled { .. })) {
            let mut refused = fixture.clone();
            refused.rounds.insert(wagers - 1, FixtureRound::Refused { reason: "no".into() });
            next.push(refused);
        }
        for fixture in next.iter() {
            naive(game, fixture, Some(t), &mut counts[1..], false);
        }
        if let Some(late) = gaps.get(index + 1).map(|&next| next - Time::ms(1)).filter(|&late| is_lone && late > t) {
            for press in [Press::Skip, Press::ClosePopup, Press::Reconnect] {
                naive(game, &with(press, None, late), Some(late), &mut counts[1..2], false);
            }
        }
    }
}

#[test]
fn the_count_of_runs_is_that_of_a_naive_enumeration() {
    for (reels, faults, pinned) in [(LOSS, 2, 8_666), (MAJOR, 1, 271)] {
        let (found, mut counts) = (search(one(reels), &[], &Bound::of(faults)), vec![0; faults + 1]);
        naive(&built_in_game(), &found.scenarios[0], None, &mut counts, true);
        assert_eq!((found.searched.runs, counts.iter().sum::<u64>()), (pinned, pinned), "{counts:?}");
        assert!(found.searched.complete && unexpected(&found).is_empty());
    }
}

#[test]
fn the_reference_presenter_passes_the_built_in_scenarios_and_each_rule_is_put_to_the_test() {
    let found = search(built_in(), &[], &Bound::of(1));
    assert_eq!(unexpected(&found), [] as [&LocatedFinding; 0]);
    let rules = crate::rules::rule_coverage(found.game(), &found.totals.coverage);
    assert_eq!(rules.into_iter().find(|&(.., times)| times == 0), None);
}

const SHARDS: NonZeroUsize = NonZeroUsize::new(5).unwrap();

/// Each market has a shard of its own. `release/check` searches them all in full.
#[test]
fn the_reference_presenter_obeys_each_market() {
    for (shard, market) in ["gb", "de", "ca-on", "se", "stake"].into_iter().enumerate() {
        let bound = Bound { random: 50, shard: (shard, SHARDS), ..Bound::of(1) };
        let market = crate::files::load_market("".as_ref(), market.as_ref()).unwrap();
        for id in ["classic-fruits-3x3-controls", "treasure-vault-5x3-controls", "lucky-bells-5x3"] {
            let game = crate::files::game_named(id).unwrap().with_market(Some(market.clone()));
            let found = search_game(&game, ScenarioSource::built_in(&game), &[], (&bound, 2));
            assert_eq!(unexpected(&found), [] as [&LocatedFinding; 0], "{id} in {}", market.id);
        }
    }
}

#[test]
fn it_passes_every_bonus_with_a_double_click_a_lost_answer_and_a_reconnect_at_each_pick() {
    for game in &built_in_games()[1..] {
        let bound = Bound { random: 200, ..Bound::of(1) };
        let found = search_game(game, ScenarioSource::built_in(game), &[], (&bound, 2));
        assert_eq!(unexpected(&found), [] as [&LocatedFinding; 0]);
    }
    let game = bonus_game();
    let source = ScenarioSource::of_text(&game, "a.json", crate::testing::pick_fixture("triggers/last-pick"));
    let found = search_game(&game, source, &[], (&Bound::of(1), 1));
    let tried = |fault| found.totals.coverage.across(&[Outcome::Bonus], Period::Bonus, fault).unwrap().passed;
    // Five picks have an offer, a request and an answer each. The board and the total are two more gaps.
    assert_eq!([FaultKind::LostAnswer, FaultKind::Reconnect, FaultKind::DoubleClick].map(tried), [5, 2 * 17, 15 + 12]);
}

#[test]
fn the_tour_makes_every_click_in_every_state_of_the_modal() {
    let found = search(with_modal(built_in()), &[], &Bound { random: 200, ..Bound::of(1) });
    assert_eq!(unexpected(&found), [] as [&LocatedFinding; 0]);
    // Each of 16 pages is open or closed, with the other tab left on page 1 or not. An open one has 5 controls, 2 tabs and its dots.
    let clicks = 2 * (12 * (7 + 12) + 4 * (7 + 4)) + 2 * 16 + 1;
    assert_eq!(found.searched.info_modal, Some(ModalTourSummary { states: 4 * 16 + 1, clicks: 2 * clicks }));
}

#[test]
fn it_passes_them_in_a_game_of_another_size_too() {
    let (game, bound) = (five_by_three(), Bound { random: 200, ..Bound::of(1) });
    let found = search_game(&game, ScenarioSource::built_in(&game), &[], (&bound, 2));
    assert_eq!((unexpected(&found), found.searched.random), (Vec::new(), 200));
}

#[test]
fn a_built_in_scenario_is_the_same_when_it_has_been_written_and_read() {
    let game = built_in_game();
    let scenarios = super::built_in_scenarios(&game);
    for scenario in &scenarios {
        let (read, direct) =
            (document(&fixture_text(&game, scenario)), runner::run(&game, scenario, Presenter::new(&[])));
        let direct: Vec<Rule> = direct.judge(&game).0.iter().map(|finding| finding.rule).collect();
        assert_eq!(rules(&read.judged().verdict), direct, "{:?}", scenario.title);
        assert!(read.judged().verdict.passed(), "{:?}", scenario.title);
    }
    assert!(scenarios.iter().any(|scenario| scenario.expect.contains(&Rule::MissingField)));
}

#[test]
fn every_bug_is_found_with_no_hint_and_its_shrunk_fixture_fails_again() {
    for &bug in Bug::ALL {
        // These are looked for in their fixture's rounds and market, since two faults in all the scenarios would take minutes.
        let own_rounds = matches!(bug.mechanic(), Mechanic::Controls | Mechanic::Market).then(|| {
            let lines = crate::testing::built_in_fixture(bug.mechanic(), bug.name()).lines();
            lines
                .filter(|line| !line.starts_with("  \"bugs\"") && !line.starts_with("  \"expect\""))
                .collect::<String>()
        });
        let is_fit = |game: &&Arc<Game>| {
            game.pick_bonus.is_some() == (bug.mechanic() == Mechanic::Bonus)
                && game.step_rules.is_some() == (bug.mechanic() == Mechanic::Steps)
                && game.play_controls.is_none()
        };
        let games: Vec<Arc<Game>> = match &own_rounds {
            Some(text) => vec![document(text).game().clone()],
            None => built_in_games().iter().filter(is_fit).cloned().collect(),
        };
        // The search stops at the first shard that has the bug.
        let shards = |faults| (0..SHARDS.get()).map(move |shard| Bound { shard: (shard, SHARDS), ..Bound::of(faults) });
        let bounds = [Bound::of(0)].into_iter().chain(shards(1)).chain(shards(2));
        let case =
            bounds.flat_map(|bound| games.iter().map(move |game| (game, bound.clone()))).find_map(|(game, bound)| {
                let source = match &own_rounds {
                    Some(text) => ScenarioSource::of_text(game, "a.json", text),
                    None if bug.mechanic() == Mechanic::Modal => with_modal(one(MAJOR)),
                    None => ScenarioSource::built_in(game),
                };
                let found = search_game(game, source, &[bug], (&bound, 2));
                unexpected(&found).into_iter().find(|found| found.finding.rule == bug.rule())?.case.clone()
            });
        let case = case.unwrap_or_else(|| panic!("{bug:?} was not found"));
        let replayed = document(&case.fixture);
        let findings = &replayed.judged().verdict.findings;
        let most = if bug.mechanic() == Mechanic::Modal { 4 } else { 2 };
        assert!(case.faults.len() <= most, "{bug:?}: {:?}", case.faults);
        assert!(findings.iter().any(|found| found.finding.rule == bug.rule() && found.counts()), "{bug:?}");
        let party = bug.rule().row().party;
        assert!(findings.iter().all(|found| found.expected || found.finding.rule.row().party == party), "{bug:?}");
    }
}

#[test]
fn shrinking_drops_the_round_and_the_bug_that_are_not_needed() {
    let found = search(one(MAJOR), &[Bug::ALL[0], Bug::AnticipationOnTimer], &Bound::of(1));
    let sizes = unexpected(&found).into_iter().map(|found| {
        let fixture = document(&found.case.as_ref().unwrap().fixture).judged().played().unwrap().fixture.clone();
        (fixture.rounds.len(), fixture.script.len(), fixture.bugs.len())
    });
    assert_eq!(sizes.min(), Some((1, 0, 1)));
}

#[test]
fn shards_add_up_to_the_whole_and_threads_change_nothing() {
    let bound = Bound { random: 40, ..Bound::of(1) };
    let with = |bound: &Bound, threads| {
        search_game(&built_in_game(), built_in(), &[Bug::AnticipationOnTimer], (bound, threads))
    };
    let (whole, alone) = (with(&bound, 3), with(&bound, 1));
    assert_eq!((&whole.results, whole.searched.steps), (&alone.results, alone.searched.steps));
    assert_eq!(whole.totals.coverage, alone.totals.coverage);

    let shards =
        [0, 1, 2].map(|index| with(&Bound { shard: (index, NonZeroUsize::new(3).unwrap()), ..bound.clone() }, 2));
    let mut coverage = crate::model::Coverage::default();
    for shard in shards.iter() {
        coverage.add(&shard.totals.coverage);
    }
    let runs = shards.iter().map(|shard| shard.searched.runs).sum::<u64>();
    assert_eq!((runs, coverage), (whole.searched.runs, whole.totals.coverage));
}

#[test]
fn random_runs_follow_their_seed() {
    let steps = |seed| search(built_in(), &[], &Bound { random: 60, seed, ..Bound::of(0) }).searched.steps;
    assert_eq!(steps(7), steps(7));
    assert_ne!(steps(7), steps(8));
}

#[test]
fn a_search_that_is_stopped_is_not_complete() {
    let progress = SearchProgress::default();
    let found = std::thread::scope(|scope| {
        scope.spawn(|| {
            while progress.pass.load(Relaxed) < 2 {
                std::thread::yield_now();
            }
            progress.is_stopped.store(true, Relaxed);
        });
        let client = ExploredClient::Reference(Vec::new());
        explore(&built_in_game(), vec![built_in()], client, (&Bound::of(4), 1), &progress)
    });
    assert_eq!((found.searched.complete, found.searched.complete_to), (false, Some(1)));
    assert!(found.searched.sentence().starts_with("NOT complete"));
}

#[test]
fn a_square_is_passed_failed_or_never_exercised() {
    let bug = *Bug::ALL.iter().find(|bug| bug.rule() == Rule::EvidenceOmitted).unwrap();
    let coverage = search(one(MAJOR), &[bug], &Bound::of(1)).totals.coverage;
    let status =
        |outcome, fault| coverage.at(Square { outcome, period: Period::Reels, fault }).map(|tries| tries.status());
    assert_eq!(status(Outcome::Tier(0), FaultKind::PressSkip), Some(Status::Failed));
    assert_eq!(status(Outcome::Tier(0), FaultKind::PressSpin), Some(Status::Passed));
    assert_eq!(status(Outcome::Tier(1), FaultKind::PressSkip), Some(Status::Never));
    assert_eq!(status(Outcome::Tier(0), FaultKind::Refused), None);
}

#[test]
fn a_wrong_receipt_of_the_users_own_is_a_finding_unless_it_is_expected() {
    let mut wrong = receipt(MAJOR);
    wrong["payout"] = json!(1);
    let passes = |expect: &[&str]| {
        let text =
            json!({"kind": "fixture", "version": 1, "rounds": [{"receipt": wrong}], "expect": expect}).to_string();
        search(ScenarioSource::of_text(&built_in_game(), "a.json", &text), &[], &Bound::of(1)).results[0].1.passed()
    };
    assert_eq!([passes(&[]), passes(&["receipt/payout-sum"])], [false, true]);
}
