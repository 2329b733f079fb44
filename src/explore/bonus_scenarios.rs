//! The bonuses that are explored when no file is given: each board, each trigger and both server models.

use std::sync::Arc;

use super::grids::Grids;
use crate::maths::bonus::{BonusEntry, BonusPlay, DealtBoard, triggering};
use crate::model::{Board, BoardKind, BonusPlan, Fixture, FixtureRound, Money, RawReceipt, Resolution, Trigger};

/// How many seeds are tried for the one that makes the best scenario.
const SEEDS: u64 = 400;
/// A search grows with the square of a run's length, so a bonus that is longer than this counts against its seed.
const PICKS: usize = 4;

pub fn bonus_scenarios(grids: &Grids) -> Vec<Fixture> {
    let Some(rules) = &grids.game.pick_bonus else { return Vec::new() };
    let (starts, loss) = (rules.starts().collect::<Vec<_>>(), grids.ends(0, 0));
    // Each start takes the next board that it can open, and then any board that is left over gets its first start.
    let mut pairs: Vec<(usize, &Board)> = Vec::new();
    for (index, (.., start)) in starts.iter().enumerate() {
        let uses = |board: &&Board| pairs.iter().filter(|(_, used)| used.id == board.id).count();
        // The top prizes are on the board only in the jackpot scene, so that goes to a board that has some.
        let lacks_scene = |board: &&Board| start.jackpot_scene != start.on(board).jackpot_scene;
        let last_level =
            |board: &&Board| board.scenario == BoardKind::Ladder && usize::from(start.level) >= board.levels.len();
        let board = rules.boards_of(start).min_by_key(|board| (lacks_scene(board), last_level(board), uses(board)));
        pairs.extend(board.map(|board| (index, board)));
    }
    for board in &rules.boards {
        let first = starts.iter().position(|(.., start)| rules.boards_of(start).any(|other| other.id == board.id));
        if pairs.iter().all(|(_, used)| used.id != board.id) {
            pairs.extend(first.map(|index| (index, board)));
        }
    }

    let scenario = |(number, (index, board)): (usize, (usize, &Board))| {
        let (trigger, scatters, _) = starts[index];
        let base = if trigger == Trigger::Random { grids.lines(1) } else { loss.clone() };
        let (grid, entry) = triggering(grids.game, base, trigger, scatters)?;
        let (model, bet) = [(Resolution::PreResolved, Money(100)), (Resolution::PerPick, Money(200))][number % 2];
        let record =
            grids.entered(bet, &grid, &BonusEntry { board: Some(board.id.clone()), model: Some(model), ..entry });
        let plan = BonusPlan { seed: best_seed(grids, &record)?, ..BonusPlan::default() };
        let cause =
            if trigger == Trigger::Scatter { format!("{scatters} scatters") } else { trigger.name().to_owned() };
        let answer = FixtureRound::Settled { receipt: record.into(), correction: None, plan: Some(Arc::new(plan)) };
        Some(grids.scenario(&format!("{} by {cause}", board.scenario.words()), answer, Some(&loss)))
    };
    let mut all: Vec<Fixture> = pairs.into_iter().enumerate().filter_map(scenario).collect();

    let mut teased = grids.entered(Money(100), &loss, &BonusEntry::default());
    (teased.triggers.teaser, teased.triggers.nudges) = (true, vec![grids.game.reels - 1]);
    all.push(grids.scenario("a nudge and a teaser, with no bonus", teased.into(), Some(&loss)));
    all
}

/// The seed whose bonus reaches the cap if any does, climbs furthest, and is nearest to the usual length.
fn best_seed(grids: &Grids, record: &RawReceipt) -> Option<u64> {
    let bonus = record.triggers.bonus.as_ref()?;
    let start = BonusPlay::start(grids.game, bonus, record.bet?)?;
    (0..SEEDS).min_by_key(|&seed| {
        let mut table = DealtBoard::new(start.clone(), bonus.model, seed);
        while table.play.closed().next().and_then(|tile| table.pick(tile, None)).is_some() {}
        let play = table.play;
        (play.uncapped() <= play.cap, std::cmp::Reverse(play.level), play.picks.abs_diff(PICKS))
    })
}
