//! Grids, receipts and scenarios made to order for one game.

use std::sync::Arc;

use crate::files;
use crate::files::Json;
use crate::maths;
use crate::maths::bonus::BonusEntry;
use crate::maths::steps::RoundTerms;
use crate::mock_server::next_round_on;
use crate::model::{Cell, CellSet, Fixture, FixtureRound, Game, Grid, Money, RawReceipt, Rule, words};
use crate::rules::check_receipt;

/// The grids of one game.
pub struct Grids<'a> {
    pub game: &'a Arc<Game>,
    /// Reel by reel.
    pub cells: Vec<Cell>,
}

impl<'a> Grids<'a> {
    pub fn of(game: &'a Arc<Game>) -> Self {
        Self { game, cells: game.cells().iter().collect() }
    }

    /// The jackpot symbol on `special`, and the plain symbols in turn elsewhere.
    pub fn with(&self, special: CellSet) -> Grid {
        let jackpot = self.game.jackpot.as_ref().map(|jackpot| &jackpot.symbol);
        let plain = maths::plain_symbols(self.game)
            .filter(|symbol| !(symbol.wild || (symbol.scatter && self.game.step_rules.is_some())));
        let mut grid = maths::idle_grid(self.game);
        for (&cell, symbol) in self.cells.iter().zip(plain.cycle()) {
            grid.set(cell, &symbol.name);
        }
        for (cell, symbol) in special.iter().zip(jackpot.into_iter().cycle()) {
            grid.set(cell, symbol);
        }
        grid
    }

    /// The jackpot symbol on the first cells to land, and on some of the last.
    pub fn ends(&self, first: usize, last: usize) -> Grid {
        let cells = self.cells.iter().copied();
        self.with(cells.clone().take(first).chain(cells.rev().take(last)).collect())
    }

    /// The lowest-paying symbol along the first `count` lines.
    pub fn lines(&self, count: usize) -> Grid {
        let paying = self.game.symbols.iter().filter_map(|symbol| Some((symbol.pays.values().max()?, &symbol.name)));
        let mut grid = self.ends(0, 0);
        for (line, (_, name)) in self.game.lines.iter().take(count).zip(paying.min().into_iter().cycle()) {
            for cell in line.cells() {
                grid.set(cell, name);
            }
        }
        grid
    }

    pub fn receipt(&self, grid: &Grid) -> RawReceipt {
        self.receipt_for(Money(100), grid)
    }

    pub fn receipt_for(&self, bet: Money, grid: &Grid) -> RawReceipt {
        self.entered(bet, grid, &BonusEntry::default())
    }

    pub fn entered(&self, bet: Money, grid: &Grid, entry: &BonusEntry) -> RawReceipt {
        let settled = maths::settle(self.game, "r-1".into(), grid, bet, Money(100_000));
        let terms = RoundTerms {
            round_id: "r-1".into(),
            currency: Some("EUR".into()),
            bet,
            wallet: Money(100_000),
            entry: entry.clone(),
            ..RoundTerms::default()
        };
        maths::resettle(self.game, &settled, &terms).unwrap_or(settled)
    }

    /// A field that was taken out counts as missing only once the receipt has been read.
    pub fn as_sent(&self, record: &RawReceipt) -> Option<Arc<RawReceipt>> {
        Json::parse(&files::receipt_line(record)).ok().map(|json| files::read_to_send(self.game, &json, false))
    }

    pub fn by_cell(&self, record: RawReceipt) -> RawReceipt {
        let steps = self.cells.iter().map(|&cell| vec![cell]).collect();
        RawReceipt { reveal: record.reveal.and(Some(steps)), ..record }
    }

    /// Whatever is wrong with the receipts is wrong on purpose.
    pub fn of_rounds(&self, title: &str, rounds: Vec<FixtureRound>) -> Fixture {
        let findings =
            rounds.iter().flat_map(FixtureRound::records).flat_map(|record| check_receipt(self.game, record).0);
        let mut expect: Vec<Rule> = findings.map(|finding| finding.rule).collect();
        expect.dedup();
        let title = Some(words::capitalised(title));
        Fixture { title, game: files::name_to_write(self.game), rounds, expect, ..Fixture::default() }
    }

    pub fn scenario(&self, title: &str, first: FixtureRound, second: Option<&Grid>) -> Fixture {
        let mut rounds = vec![first];
        if second.is_some() {
            rounds.push(next_round_on(self.game, &rounds, second));
        }
        self.of_rounds(title, rounds)
    }
}
