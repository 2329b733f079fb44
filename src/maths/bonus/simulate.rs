//! Plays spins and bonuses by the thousand on the mock server's own dealing, beside the exact values.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;
use serde::Serialize;

use super::estimate::RunningMean;
use super::{BonusPlay, DealtBoard, Estimate, exact, keys, met, scatters};
use crate::maths::{below, grid_win, idle_grid, seeded};
use crate::model::{
    Board, BoardKind, BonusTerms, Effect, Game, Grid, Money, Name, PickBonus, Resolution, Start, Trigger,
};

/// Large enough that no multiple is rounded.
const BET: Money = Money(1_000_000);
const BETS: [Money; 3] = [Money(20), Money(100), Money(1_000)];
/// How far a return may be from the declared one: half a percentage point.
const TOLERANCE: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Sizes {
    pub seed: u64,
    /// At each bet.
    pub spins: u64,
    /// For each way into each board.
    pub bonuses: u64,
}

impl Sizes {
    /// With fewer, an interval would mean nothing.
    pub const RANGE: RangeInclusive<u64> = 1_000..=1_000_000_000;
}

impl Default for Sizes {
    fn default() -> Self {
        Self { seed: 1, spins: 300_000, bonuses: 50_000 }
    }
}

/// Values are multiples of the bet.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Simulation {
    pub game: Name,
    #[serde(flatten)]
    pub sizes: Sizes,
    pub declared_rtp: f64,
    pub cap: f64,
    /// Of all the spins, with their bonuses.
    pub rtp: Estimate,
    pub spins_to_bonus: Estimate,
    /// How often each number of spins led to a bonus.
    pub waits: Vec<(u64, u64)>,
    /// The chance on one spin.
    pub triggers: BTreeMap<Trigger, Estimate>,
    pub bets: Vec<AtBet>,
    pub boards: Vec<BoardValue>,
    pub until_collect: Vec<UntilCollect>,
    pub purchase: Option<Bought>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AtBet {
    pub bet: Money,
    pub chance: Estimate,
    pub value: Estimate,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardValue {
    pub trigger: Trigger,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scatters: Option<usize>,
    pub board: Name,
    pub value: Estimate,
    /// The share of bonuses that the cap cuts down.
    pub capped: Estimate,
    pub totals: Vec<Total>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Total {
    pub multiple: f64,
    pub share: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<f64>,
}

/// One level with no limit on picks, no multiplier and no cap. Its exact value is Σv/(C+1).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UntilCollect {
    pub board: Name,
    pub level: u8,
    pub sum: f64,
    pub collects: u32,
    pub value: Estimate,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Bought {
    pub price: f64,
    pub value: Estimate,
    pub rtp: Estimate,
    /// The price that would give the declared return.
    pub fair_price: f64,
}

impl Simulation {
    /// What contradicts the declared return.
    pub fn objections(&self) -> Vec<String> {
        let returns =
            [("Spins return", Some(self.rtp)), ("A purchase returns", self.purchase.as_ref().map(|sale| sale.rtp))];
        let objection = |(what, rtp): (&str, Option<Estimate>)| {
            let rtp = rtp.filter(|rtp| rtp.rules_out(self.declared_rtp, TOLERANCE))?;
            Some(format!("{what} {:.2}%, and the game declares {:.2}%.", rtp.best() * 100.0, self.declared_rtp * 100.0))
        };
        returns.into_iter().filter_map(objection).collect()
    }
}

impl BoardValue {
    /// "4 scatters, vault".
    pub fn name(&self) -> String {
        let trigger = self.scatters.map_or_else(|| self.trigger.name().to_owned(), |count| format!("{count} scatters"));
        format!("{trigger}, {}", self.board)
    }
}

/// `reach` hears how many of how many parts are done, and stops the work by answering false.
pub fn simulate(game: &Game, sizes: Sizes, reach: &dyn Fn(usize, usize) -> bool) -> Result<Simulation, SimulateError> {
    let bonus = game.pick_bonus.as_ref().ok_or(SimulateError::NoBonus)?;
    let weight = |name| exact::weight(bonus, name) as usize;
    let strip = game.symbols.iter().flat_map(|symbol| std::iter::repeat_n(&symbol.name, weight(&symbol.name)));
    let mut simulator =
        Simulator { game, bonus, random: seeded(sizes.seed), strip: strip.collect(), grid: idle_grid(game) };
    let ways: Vec<_> = (bonus.starts())
        .flat_map(|(trigger, count, start)| bonus.boards_of(start).map(move |board| (trigger, count, start, board)))
        .collect();
    let go_on = |done: usize| if reach(done, ways.len() + BETS.len()) { Ok(()) } else { Err(SimulateError::Cancelled) };

    let mut boards = Vec::new();
    for &(trigger, count, start, board) in &ways {
        go_on(boards.len())?;
        boards.push(simulator.board_value((trigger, count), board, start.on(board), sizes.bonuses));
    }
    let purchase = bonus.purchase.as_ref().map(|sale| {
        let own = || boards.iter().filter(|board| board.trigger == Trigger::Purchase);
        let exact = own().map(|board| board.value.exact).sum::<Option<f64>>().map(|sum| sum / own().count() as f64);
        let mut sample = RunningMean::default();
        for _ in 0..sizes.bonuses {
            sample.add(times(simulator.any_board(&sale.start, BET), BET));
        }
        let (value, price) = (sample.estimate(exact), sale.price.as_f64());
        Bought { price, value, rtp: value.scaled(1.0 / price), fair_price: value.best() / bonus.rtp.as_f64() }
    });

    let chances = exact::chances(game, bonus);
    let (chance, mut spins, mut bets) = (chances.values().sum::<f64>(), Spins::default(), Vec::new());
    for bet in BETS {
        go_on(ways.len() + bets.len())?;
        let value = simulator.spin(bet, sizes.spins, &mut spins).estimate(None);
        bets.push(AtBet { bet, chance: Estimate::share(value.samples, sizes.spins, Some(chance)), value });
    }
    let share = |(&trigger, &exact): (&Trigger, &f64)| {
        let hits = spins.triggers.get(&trigger).copied().unwrap_or(0);
        (trigger, Estimate::share(hits, sizes.spins * BETS.len() as u64, Some(exact)))
    };
    Ok(Simulation {
        game: game.id.clone(),
        sizes,
        declared_rtp: bonus.rtp.as_f64(),
        cap: bonus.cap.as_f64(),
        rtp: spins.returned.estimate(None),
        spins_to_bonus: spins.wait.estimate((chance > 0.0).then(|| 1.0 / chance)),
        triggers: chances.iter().filter(|(_, chance)| **chance > 0.0).map(share).collect(),
        waits: spins.waits.into_iter().collect(),
        until_collect: simulator.until_collect(sizes.bonuses),
        bets,
        boards,
        purchase,
    })
}

fn times(amount: Money, bet: Money) -> f64 {
    amount.0 as f64 / bet.0 as f64
}

#[derive(Default)]
struct Spins {
    returned: RunningMean,
    wait: RunningMean,
    waits: BTreeMap<u64, u64>,
    triggers: BTreeMap<Trigger, u64>,
}

struct Simulator<'a> {
    game: &'a Game,
    bonus: &'a PickBonus,
    random: ChaCha8Rng,
    /// Each symbol, as often as its weight.
    strip: Vec<&'a Name>,
    grid: Grid,
}

impl Simulator<'_> {
    fn draw_grid(&mut self) {
        for symbol in self.grid.0.iter_mut().flatten() {
            symbol.clone_from(self.strip[below(&mut self.random, self.strip.len())]);
        }
    }

    /// What one bonus pays before the cap, in either server model. A package is played: its spins trigger nothing.
    fn bonus(&mut self, play: BonusPlay) -> Money {
        let model = [Resolution::PreResolved, Resolution::PerPick][below(&mut self.random, 2)];
        let (mut table, mut last) = (DealtBoard::new(play, model, self.random.next_u64()), None);
        while let Some(pick) = table.play.closed().next().and_then(|tile| table.pick(tile, None)) {
            last = Some(pick.prize);
        }
        let play = &table.play;
        let package =
            play.prizes().iter().find(|prize| Some(&prize.name) == last.as_ref()).and_then(|prize| prize.free_spins);
        let free = package.map(|package| {
            let wins = (0..package.spins).map(|_| {
                self.draw_grid();
                grid_win(self.game, &self.grid, play.bet)
            });
            wins.sum::<Money>().times(package.multiplier).times(play.terms.multiplier)
        });
        play.uncapped().plus(free.unwrap_or_default())
    }

    fn any_board(&mut self, start: &Start, bet: Money) -> Money {
        let mut boards = self.bonus.boards_of(start);
        let board = boards.nth(below(&mut self.random, boards.clone().count()));
        let won = board.map(|board| self.bonus(BonusPlay::new(board, start.on(board), bet, self.bonus.cap)));
        won.unwrap_or_default().min(self.bonus.cap.of(bet))
    }

    fn board_value(
        &mut self,
        (trigger, count): (Trigger, usize),
        board: &Board,
        terms: BonusTerms,
        bonuses: u64,
    ) -> BoardValue {
        let play = BonusPlay::new(board, terms, BET, self.bonus.cap);
        let (mut sample, mut capped, mut totals) = (RunningMean::default(), 0, BTreeMap::<Money, Total>::new());
        let is_played_out = board.scenario == BoardKind::FreeSpins;
        // Each of these plays many spins.
        let bonuses = if is_played_out { bonuses.div_ceil(10) } else { bonuses };
        for _ in 0..bonuses {
            let won = self.bonus(play.clone());
            sample.add(times(won.min(play.cap), BET));
            capped += u64::from(won > play.cap);
            totals.entry(won.min(play.cap)).or_default().share += 1.0 / bonuses as f64;
        }
        let odds = (!is_played_out).then(|| exact::totals(&play)).flatten();
        for (&won, chance) in odds.iter().flatten() {
            *totals.entry(won.min(play.cap)).or_default().exact.get_or_insert(0.0) += chance;
        }
        let mean = |of: &dyn Fn(Money) -> f64| {
            odds.as_ref().map(|odds| odds.iter().map(|(&won, chance)| of(won) * chance).sum())
        };
        BoardValue {
            trigger,
            scatters: (trigger == Trigger::Scatter).then_some(count),
            board: board.id.clone(),
            value: sample.estimate(mean(&|won| times(won.min(play.cap), BET))),
            capped: Estimate::share(capped, bonuses, mean(&|won| f64::from(won > play.cap))),
            totals: totals.into_iter().map(|(won, total)| Total { multiple: times(won, BET), ..total }).collect(),
        }
    }

    fn until_collect(&mut self, bonuses: u64) -> Vec<UntilCollect> {
        let boards = self.bonus.boards.iter().filter(|board| board.scenario == BoardKind::UntilCollect);
        let levels = boards.flat_map(|board| (1..=board.levels.len() as u8).map(move |level| (board, level)));
        let value = |(board, level): (&Board, u8)| {
            let terms = BonusTerms { picks: None, level, multiplier: 1, jackpot_scene: false };
            let play = BonusPlay::new(board, terms, BET, self.bonus.cap);
            let (mut sum, mut collects, mut on_collect, mut sample) = (0.0, 0, 0.0, RunningMean::default());
            for (index, (prize, &count)) in play.prizes().iter().zip(&play.left).enumerate() {
                let is_collect = prize.does == Some(Effect::Collect);
                *(if is_collect { &mut on_collect } else { &mut sum }) += times(play.award(index).times(count), BET);
                collects += u32::from(is_collect) * u32::from(count);
            }
            for _ in 0..bonuses {
                sample.add(times(self.bonus(play.clone()), BET));
            }
            // A prize is won if it comes before every Collect. A Collect that pays adds its own mean.
            let exact = sum / f64::from(collects + 1) + on_collect / f64::from(collects.max(1));
            UntilCollect { board: board.id.clone(), level, sum, collects, value: sample.estimate(Some(exact)) }
        };
        levels.map(value).collect()
    }

    /// Plays one session, and gives what its bonuses paid.
    fn spin(&mut self, bet: Money, count: u64, spins: &mut Spins) -> RunningMean {
        let (bonus, mut meter, mut wait, mut values) = (self.bonus, 0, 0, RunningMean::default());
        let luck = bonus.random.as_ref().map_or(0.0, |random| random.chance.as_f64());
        for _ in 0..count {
            self.draw_grid();
            let (scatters, filled) = (scatters(bonus, &self.grid), meter + keys(bonus, &self.grid));
            let is_lucky = (self.random.next_u64() as f64) < luck * 2_f64.powi(64);
            let trigger = met(bonus, scatters, filled).or(is_lucky.then_some(Trigger::Random));
            meter = bonus.meter.as_ref().map_or(0, |meter| meter.after(filled, trigger == Some(Trigger::Meter)).into());
            let mut won = grid_win(self.game, &self.grid, bet);
            wait += 1;
            if let Some((trigger, start)) = trigger.and_then(|trigger| Some((trigger, bonus.start(trigger, scatters)?)))
            {
                let paid = self.any_board(start, bet);
                values.add(times(paid, bet));
                spins.wait.add(wait as f64);
                *spins.waits.entry(std::mem::take(&mut wait)).or_default() += 1;
                *spins.triggers.entry(trigger).or_default() += 1;
                won = won.plus(paid);
            }
            spins.returned.add(times(won, bet));
        }
        values
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SimulateError {
    #[error("this game has no `pickBonus`, so there is nothing to simulate")]
    NoBonus,
    #[error("cancelled")]
    Cancelled,
}
