//! The simulation and the exact values, against brute force that shares no code with them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{BonusPlay, DealtBoard, Estimate, Simulation, Sizes, simulate};
use crate::files::bonus_game;
use crate::model::{BonusTerms, Game, Money, Resolution, Trigger};
use crate::testing::game_from;

fn game(bonus: Value) -> Game {
    let mut whole = json!({"variant": "v", "rtp": 0.9, "cap": 1000, "boards": [{"id": "b", "scenario": "untilCollect", "levels": [[{"name": "a", "multiple": 1}]]}]});
    whole.as_object_mut().unwrap().extend(bonus.as_object().unwrap().clone());
    let symbols = json!([{"name": "A"}, {"name": "S", "scatter": true}, {"name": "K", "scatter": true}]);
    let file = json!({"kind": "game", "version": 1, "id": "small", "reels": 2, "rows": 2, "symbols": symbols, "lines": [], "pickBonus": whole});
    game_from(&file.to_string()).unwrap()
}

fn simulated(game: &Game, spins: u64, bonuses: u64) -> Simulation {
    simulate(game, Sizes { seed: 5, spins, bonuses }, &|_, _| true).unwrap()
}

#[track_caller]
fn agrees(estimate: Estimate, due: f64) {
    assert!((estimate.exact.unwrap() - due).abs() < 1e-9, "{estimate:?} against {due}");
    assert!((estimate.low - 1e-9..=estimate.high + 1e-9).contains(&due), "{estimate:?} against {due}");
}

fn orders(tiles: &[char]) -> Vec<Vec<char>> {
    let after = |index: usize| {
        let rest = [&tiles[..index], &tiles[index + 1..]].concat();
        orders(&rest).into_iter().map(move |order| [vec![tiles[index]], order].concat())
    };
    if tiles.is_empty() { vec![Vec::new()] } else { (0..tiles.len()).flat_map(after).collect() }
}

/// A digit is a prize of that many bets, `C` collects and `U` goes up. Each order of each level is as likely as another.
fn brute_force(scenario: &str, levels: &[&str], picks: usize) -> Vec<u32> {
    let each = levels.iter().map(|level| orders(&level.chars().collect::<Vec<_>>()));
    let deals = each.fold(vec![Vec::new()], |deals: Vec<Vec<Vec<char>>>, orders| {
        deals.iter().flat_map(|deal| orders.iter().map(|order| [deal.clone(), vec![order.clone()]].concat())).collect()
    });
    let won = |deal: &Vec<Vec<char>>| {
        let screens = deal.iter().flat_map(|order| order.split_inclusive(|&tile| tile == 'U').next().unwrap());
        let opened: Vec<char> = screens.copied().take(picks).take_while(|&tile| tile != 'C').collect();
        match scenario {
            "matchThree" => {
                let is_third =
                    |&index: &usize| opened[..=index].iter().filter(|&&tile| tile == opened[index]).count() == 3;
                opened[(0..opened.len()).find(is_third).unwrap()].to_digit(10).unwrap()
            }
            _ => opened.iter().filter_map(|tile| tile.to_digit(10)).sum(),
        }
    };
    deals.iter().map(won).collect()
}

fn board(scenario: &str, levels: &[&str]) -> Value {
    let level = |tiles: &&str| -> Value {
        let tiles: Vec<char> = tiles.chars().collect();
        let prize = |same: &[char]| {
            let does = [('C', "collect"), ('U', "up")].iter().find(|(tile, _)| *tile == same[0]).map(|(_, does)| does);
            json!({"name": same[0], "count": same.len(), "multiple": same[0].to_digit(10), "does": does})
        };
        tiles.chunk_by(|a, b| a == b).map(prize).collect()
    };
    json!([{"id": "b", "scenario": scenario, "levels": levels.iter().map(level).collect::<Value>()}])
}

#[test]
fn a_boards_mean_cap_and_distribution_are_those_of_every_order_of_its_tiles() {
    for (scenario, levels, picks, multiplier, cap) in [
        ("untilCollect", &["1259CC"][..], None, 1, 1000),
        ("untilCollect", &["11379C"], Some(3), 3, 40),
        ("matchThree", &["1111999"], None, 2, 15),
        ("ladder", &["12UC", "5UC", "99C"], None, 1, 20),
        ("ladder", &["1UUC", "57C"], Some(3), 2, 1000),
    ] {
        let start = json!({"picks": picks, "multiplier": multiplier});
        let rules = json!({"cap": cap, "purchase": {"price": 10, "start": start}, "boards": board(scenario, levels)});
        let (found, wins) = (simulated(&game(rules), 1000, 20_000), brute_force(scenario, levels, picks.unwrap_or(99)));
        let mean =
            |of: &dyn Fn(u32) -> f64| wins.iter().map(|won| of(won * multiplier)).sum::<f64>() / wins.len() as f64;
        let value = mean(&|won| won.min(cap).into());
        agrees(found.boards[0].value, value);
        agrees(found.boards[0].capped, mean(&|won| (won > cap).into()));
        agrees(found.purchase.unwrap().rtp, value / 10.0);
        for total in &found.boards[0].totals {
            let share = mean(&|won| (f64::from(won.min(cap)) == total.multiple).into());
            assert!((total.exact.unwrap() - share).abs() < 1e-9 && (total.share - share).abs() < 0.012, "{total:?}");
        }
    }
}

#[test]
fn pick_until_collect_is_worth_the_sum_over_one_more_than_the_collects() {
    let by_chance = game(json!({"random": {"chance": 0.5}, "boards": board("untilCollect", &["1259CC"])}));
    let found = simulated(&by_chance, 1000, 20_000);
    let wins = brute_force("untilCollect", &["1259CC"], 99);
    assert_eq!(f64::from(wins.iter().sum::<u32>()) / wins.len() as f64, 17.0 / 3.0);
    agrees(found.until_collect[0].value, 17.0 / 3.0);
}

#[test]
fn a_random_trigger_takes_one_over_p_spins_at_any_bet_and_its_prize_scales() {
    let found =
        simulated(&game(json!({"random": {"chance": 0.04}, "boards": board("untilCollect", &["7"])})), 30_000, 1000);
    agrees(found.spins_to_bonus, 25.0);
    for at in found.bets {
        agrees(at.chance, 0.04);
        assert_eq!(at.value.mean, 7.0);
    }
}

#[test]
fn the_triggers_chances_are_those_of_every_grid_on_every_meter() {
    for keeps_surplus in [false, true] {
        let meter = json!({"symbol": "K", "target": 3, "persistent": true, "keepsSurplus": keeps_surplus});
        let scatter = json!({"symbol": "S", "escalation": [{"count": 2}]});
        let rules = json!({"scatter": scatter, "meter": meter, "random": {"chance": 0.1}, "weights": {"A": 2}});
        let (mut odds, mut chances) = ([1.0, 0.0, 0.0, 0.0], BTreeMap::new());
        for _ in 0..300 {
            let before = std::mem::take(&mut odds);
            chances.clear();
            for (grid, keys) in (0..256_usize).flat_map(|grid| (0..4).map(move |keys| (grid, keys))) {
                let count = |symbol| (0..4).filter(|cell| grid >> (2 * cell) & 3 == symbol).count();
                let (filled, chance) = (keys + count(1), before[keys] / 256.0);
                let (trigger, share, after) = match (count(0), filled) {
                    (2.., _) => (Trigger::Scatter, 1.0, filled.min(3)),
                    (_, 3..) => (Trigger::Meter, 1.0, if keeps_surplus { (filled - 3).min(3) } else { 0 }),
                    _ => (Trigger::Random, 0.1, filled),
                };
                odds[after] += chance;
                *chances.entry(trigger).or_insert(0.0) += chance * share;
            }
        }
        let found = simulated(&game(rules), 10_000, 1000);
        for (trigger, &chance) in chances.iter() {
            agrees(found.triggers[trigger], chance);
        }
        agrees(found.spins_to_bonus, 1.0 / chances.values().sum::<f64>());
    }
}

#[test]
fn a_price_that_is_off_the_declared_return_is_an_objection() {
    let objects = |price: f64| {
        let for_sale = game(json!({"purchase": {"price": price}, "boards": board("untilCollect", &["9"])}));
        let found = simulated(&for_sale, 1000, 1000);
        found.objections().iter().any(|objection| objection.starts_with("A purchase"))
    };
    assert_eq!([9.9, 9.97, 10.0, 10.03, 10.1].map(objects), [true, false, false, false, true]);
}

#[test]
fn the_sample_game_returns_what_it_declares() {
    assert_eq!(simulated(&bonus_game(), 10_000, 3_000).objections(), [] as [String; 0]);
}

#[test]
fn a_pre_resolved_board_is_laid_out_before_any_pick_and_a_per_pick_one_is_not() {
    let game = bonus_game();
    let (rules, terms) =
        (game.pick_bonus.as_ref().unwrap(), BonusTerms { picks: None, level: 1, multiplier: 1, jackpot_scene: false });
    let play = BonusPlay::new(rules.board("vault").unwrap(), terms, Money(100), rules.cap);
    let first = |model, tile| DealtBoard::new(play.clone(), model, 9).pick(tile, None).unwrap().prize;
    let layout: Vec<_> =
        DealtBoard::new(play.clone(), Resolution::PreResolved, 9).unopened().into_iter().flatten().cloned().collect();
    assert_eq!((0..12).map(|tile| first(Resolution::PreResolved, tile)).collect::<Vec<_>>(), layout);
    assert!((1..12).all(|tile| first(Resolution::PerPick, tile) == first(Resolution::PerPick, 0)));
}
