//! Exact odds, as far as floating point goes: what a board pays, and how often each trigger comes.

use std::collections::BTreeMap;

use super::{BonusPlay, met};
use crate::model::{Game, Money, PickBonus, Trigger};

/// A board with more states than this, over all its picks, is left to the simulation.
const MOST_STATES: usize = 400_000;

/// The chance of each total before the cap. Picks that leave the same prizes closed are one state.
pub fn totals(start: &BonusPlay) -> Option<BTreeMap<Money, f64>> {
    let (mut totals, mut states, mut seen) = (BTreeMap::new(), vec![(start.clone(), 1.0)], 0);
    while !states.is_empty() {
        let mut next = BTreeMap::new();
        for (play, chance) in states {
            let (closed, tile) = (play.closed().count() as f64, play.closed().next()?);
            for (index, &left) in play.left.iter().enumerate().filter(|(_, left)| **left > 0) {
                let (mut after, chance) = (play.clone(), chance * f64::from(left) / closed);
                after.open(tile, index, play.award(index));
                match after.ending {
                    Some(_) => *totals.entry(after.uncapped()).or_default() += chance,
                    None => {
                        next.entry((after.level, after.sum, after.left.clone())).or_insert((after, 0.0)).1 += chance
                    }
                }
            }
            if seen + next.len() > MOST_STATES {
                return None;
            }
        }
        seen += next.len();
        states = next.into_values().collect();
    }
    Some(totals)
}

pub fn weight(bonus: &PickBonus, symbol: &str) -> u32 {
    bonus.weights.get(symbol).map_or(1, |&weight| weight.into())
}

fn binomial(trials: usize, chance: f64) -> Vec<f64> {
    (0..trials).fold(vec![1.0], |odds, _| {
        let at = |hits: usize| odds.get(hits).copied().unwrap_or(0.0);
        (0..=odds.len()).map(|hits| at(hits) * (1.0 - chance) + at(hits.wrapping_sub(1)) * chance).collect()
    })
}

/// The long-run chance of each trigger on a spin, when each cell is drawn by the weights.
pub fn chances(game: &Game, bonus: &PickBonus) -> BTreeMap<Trigger, f64> {
    let all: f64 = game.symbol_names().map(|name| f64::from(weight(bonus, name))).sum();
    let scatter = bonus.scatter.as_ref().map_or(0.0, |scatter| f64::from(weight(bonus, &scatter.symbol)));
    let key = bonus.meter.as_ref().map_or(0.0, |meter| f64::from(weight(bonus, &meter.symbol)));
    let (cells, states) = (game.cells().len(), bonus.meter.as_ref().map_or(1, |meter| usize::from(meter.target) + 1));
    let luck = bonus.random.as_ref().map_or(0.0, |random| random.chance.as_f64());

    // The meter is a Markov chain. Each state has its next states, and its triggers.
    let mut moves = vec![(vec![0.0; states], BTreeMap::<Trigger, f64>::new()); states];
    for (scatters, of_scatters) in binomial(cells, scatter / all).into_iter().enumerate() {
        for (keys, of_keys) in binomial(cells - scatters, key / (all - scatter).max(1.0)).into_iter().enumerate() {
            for (before, (next, triggers)) in moves.iter_mut().enumerate() {
                let (trigger, chance) = (met(bonus, scatters, before + keys), of_scatters * of_keys);
                let after =
                    bonus.meter.as_ref().map(|meter| meter.after(before + keys, trigger == Some(Trigger::Meter)));
                next[usize::from(after.unwrap_or(0))] += chance;
                let (trigger, share) = trigger.map_or((Trigger::Random, luck), |trigger| (trigger, 1.0));
                *triggers.entry(trigger).or_default() += chance * share;
            }
        }
    }
    let mut chances = BTreeMap::new();
    for (share, (_, triggers)) in settled(moves.iter().map(|(next, _)| next.clone()).collect()).iter().zip(&moves) {
        for (&trigger, chance) in triggers.iter() {
            *chances.entry(trigger).or_default() += share * chance;
        }
    }
    chances
}

/// Where a chain that starts in state 0 spends its time. Squaring 48 times is 2⁴⁸ steps, and standing still half the
/// time keeps a cycle from never settling.
fn settled(mut steps: Vec<Vec<f64>>) -> Vec<f64> {
    for (state, row) in steps.iter_mut().enumerate() {
        row[state] += 1.0;
    }
    for _ in 0..48 {
        let squared = |row: &Vec<f64>| -> Vec<f64> {
            let to = |to: usize| row.iter().zip(&steps).map(|(chance, via)| chance * via[to]).sum();
            let row: Vec<f64> = (0..steps.len()).map(to).collect();
            let sum: f64 = row.iter().sum();
            row.into_iter().map(|chance| chance / sum).collect()
        };
        steps = steps.iter().map(squared).collect();
    }
    steps.swap_remove(0)
}
