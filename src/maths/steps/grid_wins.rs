//! Every win that one grid has, by lines, ways, clusters or anywhere.

use super::grid_changes::StepGrid;
use crate::maths::pays::best_run;
use crate::model::{Cell, CellSet, CellValue, Game, Multiple, Name, StepRules, Symbol, SymbolMultipliers, WinsBy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinKind {
    /// Its symbols tumble, in a game that has tumbles.
    Symbols,
    /// Paid once in a spin.
    Scatters,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridWin {
    pub kind: WinKind,
    pub line_id: Option<i64>,
    pub symbol: Name,
    pub cells: CellSet,
    /// What the paytable gives, and what the ways and multipliers make of each unit of that.
    pub pay: Multiple,
    pub factor: Multiple,
}

impl GridWin {
    pub fn multiple(&self) -> Multiple {
        self.pay.times(self.factor)
    }
}

pub(super) struct WinFinder<'a> {
    pub game: &'a Game,
    pub rules: &'a StepRules,
    pub board: &'a StepGrid,
    pub cell_multipliers: &'a [CellValue],
    pub multiplier: Multiple,
}

fn pay_for(symbol: &Symbol, count: usize) -> Option<Multiple> {
    symbol.pays.range(..=u8::try_from(count).unwrap_or(u8::MAX)).next_back().map(|(_, &pay)| pay)
}

impl WinFinder<'_> {
    pub fn wins(&self) -> Vec<GridWin> {
        let grid = &self.board.grid;
        let mut wilds = CellSet::default();
        for wild in self.game.symbols.iter().filter(|symbol| symbol.wild) {
            wilds = wilds.union(grid.cells_of(&wild.name));
        }
        let mut wins = if self.rules.wins_by == WinsBy::Lines { self.lines() } else { Vec::new() };
        for symbol in self.game.symbols.iter().filter(|symbol| !symbol.pays.is_empty() && !symbol.wild) {
            if self.rules.wins_by == WinsBy::Lines && !symbol.scatter {
                continue;
            }
            let own = grid.cells_of(&symbol.name);
            if own.is_empty() {
                continue;
            }
            match self.rules.wins_by {
                _ if symbol.scatter => wins.extend(self.scatters(symbol, own)),
                WinsBy::Lines => {}
                WinsBy::Ways => wins.extend(self.ways(symbol, own, wilds)),
                WinsBy::Anywhere => wins.extend(self.group(symbol, own.union(wilds))),
                WinsBy::Clusters => {
                    for cluster in clusters(own, wilds) {
                        wins.extend(self.group(symbol, cluster));
                    }
                }
            }
        }
        wins
    }

    fn lines(&self) -> Vec<GridWin> {
        let mut wins = Vec::new();
        for line in &self.game.lines {
            let Some(run) = best_run(self.game, &self.board.grid, line) else { continue };
            if self.game.symbol(run.symbol).is_some_and(|symbol| !symbol.scatter) {
                let win = self.win(run.symbol, run.cells, run.multiple, self.symbol_factor(run.cells));
                wins.push(GridWin { line_id: Some(line.id), ..win });
            }
        }
        wins
    }

    fn scatters(&self, symbol: &Symbol, cells: CellSet) -> Option<GridWin> {
        let (pay, symbol) = (pay_for(symbol, cells.len())?, symbol.name.clone());
        Some(GridWin { kind: WinKind::Scatters, line_id: None, symbol, cells, pay, factor: self.multiplier })
    }

    fn group(&self, symbol: &Symbol, cells: CellSet) -> Option<GridWin> {
        Some(self.win(&symbol.name, cells, pay_for(symbol, cells.len())?, self.symbol_factor(cells)))
    }

    fn ways(&self, symbol: &Symbol, own: CellSet, wilds: CellSet) -> Option<GridWin> {
        let are_weighted = self.rules.multipliers.symbols == SymbolMultipliers::Multiply;
        let (mut cells, mut ways, mut length) = (CellSet::default(), Multiple::ONE, 0);
        for reel in 0..self.game.reels {
            let on_reel = own.union(wilds).on_reel(reel);
            if on_reel.is_empty() {
                break;
            }
            let weight =
                |cell| if are_weighted { self.board.multiplier_at(cell).unwrap_or_default() } else { Multiple::ONE };
            ways = ways.times(Multiple::sum_or_one(on_reel.iter().map(weight)));
            cells = cells.union(on_reel);
            length += 1;
        }
        if cells.within(own).is_empty() {
            return None;
        }
        let factor = if are_weighted { ways } else { ways.times(self.symbol_factor(cells)) };
        Some(self.win(&symbol.name, cells, pay_for(symbol, length)?, factor))
    }

    fn symbol_factor(&self, cells: CellSet) -> Multiple {
        // A symbol that says ×1 adds nothing.
        let carried =
            cells.iter().filter_map(|cell| self.board.multiplier_at(cell)).filter(|&own| own != Multiple::ONE);
        match self.rules.multipliers.symbols {
            SymbolMultipliers::Add => Multiple::sum_or_one(carried),
            SymbolMultipliers::Multiply => carried.fold(Multiple::ONE, Multiple::times),
            SymbolMultipliers::SpinEnd => Multiple::ONE,
        }
    }

    fn win(&self, symbol: &Name, cells: CellSet, pay: Multiple, factor: Multiple) -> GridWin {
        let under = self.cell_multipliers.iter().filter(|value| cells.contains(value.cell));
        let factor =
            factor.times(Multiple::sum_or_one(under.filter_map(|value| value.multiplier))).times(self.multiplier);
        GridWin { kind: WinKind::Symbols, line_id: None, symbol: symbol.clone(), cells, pay, factor }
    }
}

/// The groups of a symbol's cells and wilds that touch side by side. A wild can be in the clusters of several symbols.
fn clusters(own: CellSet, wilds: CellSet) -> Vec<CellSet> {
    let (joinable, mut left, mut clusters) = (own.union(wilds), own, Vec::new());
    while let Some(first) = left.iter().next() {
        let (mut cluster, mut to_visit) = (CellSet::default(), vec![first]);
        while let Some(cell) = to_visit.pop() {
            if joinable.contains(cell) && cluster.insert(cell) {
                to_visit.extend(neighbours(cell));
            }
        }
        left = left.minus(cluster);
        clusters.push(cluster);
    }
    clusters
}

fn neighbours(Cell { reel, row }: Cell) -> impl Iterator<Item = Cell> {
    let around = [(reel.wrapping_sub(1), row), (reel + 1, row), (reel, row.wrapping_sub(1)), (reel, row + 1)];
    around.into_iter().filter(|&(reel, row)| reel.max(row) < Cell::MAX_SIDE).map(|(reel, row)| Cell::new(reel, row))
}
