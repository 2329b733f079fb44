//! The grid as the client has shown it in one round.

use super::clock::Moment;
use super::round_status::{RoundPart, RoundStatus};
use crate::model::{
    Action, Cell, CellSet, Event, Game, Grid, Input, Name, Receipt, RestoredPart, RoundStep, is_same_name, words,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShownReels {
    pub landed: CellSet,
    /// What each landed cell shows, and the record of its landing, in the order of the cells.
    shown: Vec<(Cell, (Name, usize))>,
    /// Whether the whole grid of a presentable receipt has been on screen.
    pub was_complete: bool,
    /// The cells that count as landed because they keep the symbol of the step before, and those of them that may still move.
    pub carried: CellSet,
    pub may_move: CellSet,
    /// The cells of the game that this step's grid does not have.
    absent: CellSet,
}

impl ShownReels {
    #[inline]
    pub fn unlanded(&self, game: &Game) -> CellSet {
        game.cells().minus(self.landed).minus(self.absent)
    }

    /// Takes in the shape of a step, and the cells that need no landing in it. A restore may draw those again in
    /// any way, and has to where the game says that it shows the grid.
    pub fn prepare(&mut self, game: &Game, step: &RoundStep, status: &RoundStatus, now: Moment) {
        self.absent = game.cells().minus(step.grid.cells());
        if status.cursor.is_resumed_step && game.restores(RestoredPart::Grid) {
            return;
        }
        self.carried = step.unchanged.minus(self.landed);
        self.may_move = if status.restore.is_some() { self.carried } else { self.carried.minus(step.still) };
        let carried = self.carried;
        for (cell, symbol) in step.grid.iter().filter(|&(cell, _)| carried.contains(cell)) {
            self.land(cell, symbol, now);
        }
    }

    fn land(&mut self, cell: Cell, symbol: &Name, now: Moment) {
        let (index, landing) = (self.index_of(cell), (cell, (symbol.clone(), now.record)));
        if self.landed.insert(cell) {
            self.shown.insert(index, landing);
        } else {
            self.shown[index] = landing;
        }
    }

    /// Where a cell is in `shown`, or would go.
    fn index_of(&self, cell: Cell) -> usize {
        self.shown.partition_point(|(other, _)| *other < cell)
    }

    /// What a cell shows, and the record of its landing.
    pub fn landing(&self, cell: Cell) -> Option<&(Name, usize)> {
        self.landed.contains(cell).then(|| &self.shown[self.index_of(cell)].1)
    }

    pub fn showing(&self, symbol: &str) -> CellSet {
        self.shown.iter().filter(|(_, (shown, _))| is_same_name(shown, symbol)).map(|&(cell, _)| cell).collect()
    }

    /// Whether landing `cells` is what completes the grid.
    pub fn completed_by(&self, game: &Game, cells: &[Cell]) -> bool {
        let unlanded = self.unlanded(game);
        !unlanded.is_empty() && unlanded.minus(cells.iter().copied().collect()).is_empty()
    }

    /// After a correction, only the cells that already show its symbols count as landed.
    pub fn keep_matching(&mut self, grid: &Grid) {
        self.keep(|cell, symbol| grid.get(cell) == Some(symbol));
    }

    fn keep(&mut self, stays: impl Fn(Cell, &Name) -> bool) {
        self.shown.retain(|(cell, (symbol, _))| stays(*cell, symbol));
        self.landed = self.shown.iter().map(|&(cell, _)| cell).collect();
    }
}

impl RoundPart for ShownReels {
    fn observe(&mut self, game: &Game, status: &RoundStatus, event: &Event, now: Moment) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => *self = Self { was_complete: self.was_complete, ..Self::default() },
            // A failed round may spin again while it waits. Elsewhere a cell that moves stays landed.
            (_, Some(Action::CellsSpin { cells })) if status.failed.is_some() => {
                self.keep(|cell, _| !cells.contains(cell))
            }
            (_, Some(Action::CellsSpin { cells })) if !self.may_move.is_empty() => {
                let moving = cells.within(self.may_move);
                self.keep(|cell, _| !moving.contains(cell));
            }
            (_, Some(Action::CellsLand { cells, symbols })) => {
                self.shown.reserve(self.unlanded(game).len());
                self.may_move = self.may_move.minus(cells.iter().copied().collect());
                for (&cell, symbol) in cells.iter().zip(symbols) {
                    self.land(cell, symbol, now);
                }
            }
            _ => {}
        }
        self.was_complete = self.was_complete || (status.in_hand().is_some() && self.unlanded(game).is_empty());
    }

    fn is_settled(&self, game: &Game, status: &RoundStatus, _: &Receipt) -> bool {
        self.unlanded(game).is_empty() || (status.restore.is_some() && !game.restores(RestoredPart::Grid))
    }

    fn owed(&self, game: &Game, _: &RoundStatus, _: &Receipt) -> Vec<String> {
        let left = self.unlanded(game).len();
        (left > 0).then(|| format!("{} to land", words::counted(left, "cell"))).into_iter().collect()
    }
}
