//! The rounds that are explored when no file is given. They are made from the game, whatever its size.

use std::sync::Arc;

use super::bonus_scenarios::bonus_scenarios;
use super::grids::Grids;
use super::step_scenarios::step_scenarios;
use crate::maths;
use crate::mock_server::next_round_on;
use crate::model::{CellSet, Fixture, FixtureRound, Game, Grid, Money, Name, RawReceipt, Rule};

/// The most cells for which every pattern is tried.
const MOST_PATTERN_CELLS: usize = 16;

/// A fixture's rounds, with one more if it has only one, so that a stale completion of the first can arrive in the second.
pub fn with_second_round(game: &Arc<Game>, mut fixture: Fixture) -> Fixture {
    if fixture.rounds.len() == 1 {
        fixture.rounds.push(next_round_on(game, &fixture.rounds, Some(&Grids::of(game).lines(1))));
    }
    Fixture { script: Vec::new(), ..fixture }
}

/// Second rounds are mostly short, since a search grows with the square of a run's length.
pub fn built_in_scenarios(game: &Arc<Game>) -> Vec<Fixture> {
    let mut all = short_scenarios(game);
    if game.play_controls.is_some() || game.is_bound_by(Rule::ShortAverage) {
        all.push(long_scenario(&Grids::of(game)));
    }
    all
}

/// For the rules that compare rounds, or take their average. Two of its rounds have a jackpot, if the game has one.
fn long_scenario(grids: &Grids) -> Fixture {
    const MOST_ROUNDS: u16 = 20;
    let average = grids.game.market.as_ref().and_then(|market| market.least_average_round.as_ref());
    let count = average.map_or(0, |least| least.rounds).clamp(5, MOST_ROUNDS);
    let loss = grids.ends(0, 0);
    let big = grids.game.jackpot.as_ref().map_or_else(|| loss.clone(), |jackpot| grids.ends(jackpot.one_short(), 1));
    let mut rounds = vec![grids.receipt(&loss).into()];
    for round in 1..count {
        rounds.push(next_round_on(grids.game, &rounds, Some(if round == 1 || round == 3 { &big } else { &loss })));
    }
    grids.of_rounds(&format!("{count} rounds in a row"), rounds)
}

fn short_scenarios(game: &Arc<Game>) -> Vec<Fixture> {
    let grids = Grids::of(game);
    if let Some(rules) = &game.step_rules {
        let tiers =
            game.jackpot.iter().flat_map(|jackpot| jackpot.tiers.iter().map(|tier| (jackpot.one_short(), tier)));
        let jackpots = tiers.map(|(one_short, tier)| {
            grids.scenario(
                &format!("a {} jackpot", tier.name),
                grids.receipt(&grids.ends(one_short, tier.count - one_short)).into(),
                None,
            )
        });
        return [step_scenarios(&grids, rules), jackpots.collect(), bonus_scenarios(&grids)].concat();
    }
    let (loss, line) = (grids.ends(0, 0), grids.lines(1));
    let plain =
        |title: &str, grid: &Grid, second: &Grid| grids.scenario(title, grids.receipt(grid).into(), Some(second));
    let mut all = vec![plain("a win on two lines", &grids.lines(2), &loss)];
    let mut sound = grids.receipt(&line);
    if let Some(jackpot) = &game.jackpot {
        let (one_short, symbol) = (jackpot.one_short(), &jackpot.symbol);
        let won = |count: usize| grids.ends(one_short, count - one_short);
        all.push(plain("a loss, then a jackpot", &loss, &won(one_short + 1)));
        all.push(plain(&format!("{one_short} of {symbol}, and a miss"), &grids.ends(one_short, 0), &loss));
        for (tier, second) in jackpot.tiers.iter().zip([&line, &loss].into_iter().cycle()) {
            all.push(plain(&format!("a {} jackpot", tier.name), &won(tier.count), second));
        }
        if one_short > 1 {
            let title = format!("{} of {symbol} that jump to {}, on a higher bet", one_short - 1, one_short + 1);
            let receipt = grids.receipt_for(Money(200), &grids.ends(one_short - 1, 2));
            all.push(grids.scenario(&title, receipt.into(), Some(&loss)));
        }
        sound = grids.receipt(&won(one_short + 1));
        all.push(grids.scenario("a jackpot, revealed cell by cell", grids.by_cell(sound.clone()).into(), Some(&loss)));
        let outer_tiers = jackpot.tiers.first().into_iter().chain(jackpot.tiers.last());
        let mut ends: Vec<(&Name, usize)> = outer_tiers.map(|tier| (&tier.name, tier.count)).collect();
        ends.dedup();
        for (tier, count) in ends {
            let odd = off_the_paytable(game, grids.receipt(&won(count)));
            all.push(grids.scenario(&format!("a {tier} jackpot that is off the paytable"), odd.into(), Some(&loss)));
        }
    } else {
        all.push(plain("a loss, then a win", &loss, &line));
        let receipt = off_the_paytable(game, sound.clone());
        all.push(grids.scenario("a win that is off the paytable", receipt.into(), Some(&loss)));
    }
    // Each of these must fail closed. One run of corrections is enough to show what follows a correction.
    let faults =
        [Rule::MissingField, Rule::CountMismatch, Rule::CellsMismatch, Rule::TierMismatch, Rule::AwardContradictsTier];
    let broken =
        faults.into_iter().filter_map(|rule| Some((rule, grids.as_sent(&maths::break_receipt(game, &sound, rule)?)?)));
    for (index, (rule, receipt)) in broken.enumerate() {
        if index < 2 {
            let correction = Some(Arc::new(sound.clone()));
            let corrected = FixtureRound::Settled { receipt: receipt.clone(), correction, plan: None };
            let title = format!("a receipt that breaks {rule}, and its correction");
            all.push(grids.scenario(&title, corrected, Some(&loss)));
        }

        all.push(grids.scenario(&format!("a receipt that breaks {rule}, never corrected"), receipt.into(), None));
    }
    // Only after a round that was shown is there a completion to come again while one has failed.
    let mut rounds = plain("", &line, &loss).rounds;
    let missing = |record: &Arc<RawReceipt>| grids.as_sent(&maths::break_receipt(game, record, Rule::MissingField)?);
    let second = rounds.pop().and_then(|answer| answer.records().find_map(missing));
    rounds.extend(second.map(FixtureRound::from));
    all.push(grids.of_rounds("a win, then a receipt that is never corrected", rounds));
    all.extend(bonus_scenarios(&grids));
    all
}

/// Awards that are not the paytable's, and a payout that is not their sum. Only a client that shows
/// the receipt's own figures gets all of them right.
fn off_the_paytable(game: &Game, sound: RawReceipt) -> RawReceipt {
    [Rule::LineAmount, Rule::JackpotAmount, Rule::PayoutSum]
        .into_iter()
        .fold(sound, |record, rule| maths::break_receipt(game, &record, rule).unwrap_or(record))
}

#[derive(Debug, thiserror::Error)]
pub enum PatternError {
    #[error("this game has no jackpot, and so no patterns")]
    NoJackpot,
    #[error("a grid of over {MOST_PATTERN_CELLS} cells has too many patterns to try")]
    TooManyCells,
}

/// Every set of cells that the jackpot symbol can stand on, revealed by reel and by cell.
pub fn all_patterns(game: &Arc<Game>) -> Result<Vec<Fixture>, PatternError> {
    let grids = Grids::of(game);
    let symbol = &game.jackpot.as_ref().ok_or(PatternError::NoJackpot)?.symbol;
    if grids.cells.len() > MOST_PATTERN_CELLS {
        return Err(PatternError::TooManyCells);
    }
    let second = grids.lines(1);
    let scenarios = (0..1_u32 << grids.cells.len()).flat_map(|pattern| {
        let cells = grids.cells.iter().enumerate().filter(|(bit, _)| pattern >> bit & 1 == 1);
        let cells: CellSet = cells.map(|(_, &cell)| cell).collect();
        let by_reel = grids.receipt(&grids.with(cells));
        [("cell", grids.by_cell(by_reel.clone())), ("reel", by_reel)].map(|(order, record)| {
            grids.scenario(&format!("{symbol} on {cells}, revealed by {order}"), record.into(), Some(&second))
        })
    });
    Ok(scenarios.collect())
}
