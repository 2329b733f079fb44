//! The grid as the client has shown it in one round.

use std::collections::BTreeMap;

use super::clock::Moment;
use super::round_status::{RoundPart, RoundStatus};
use crate::model::{Action, Cell, CellSet, Event, Game, Grid, Input, Name, Receipt, words};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShownReels {
    pub landed: CellSet,
    /// What each landed cell shows, and the record of its landing.
    shown: BTreeMap<Cell, (Name, usize)>,
    /// Whether the whole grid of a presentable receipt has been on screen.
    pub was_complete: bool,
}

impl ShownReels {
    pub fn unlanded(&self, game: &Game) -> CellSet {
        game.cells().minus(self.landed)
    }

    /// What a cell shows, and the record of its landing.
    pub fn landing(&self, cell: Cell) -> Option<&(Name, usize)> {
        self.shown.get(&cell)
    }

    pub fn showing(&self, symbol: &str) -> CellSet {
        self.shown.iter().filter(|(_, (shown, _))| shown == symbol).map(|(&cell, _)| cell).collect()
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
        self.shown.retain(|&cell, (symbol, _)| stays(cell, symbol));
        self.landed = self.shown.keys().copied().collect();
    }
}

impl RoundPart for ShownReels {
    fn observe(&mut self, game: &Game, status: &RoundStatus, event: &Event, now: Moment) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => self.keep(|_, _| false),
            // A failed round may spin again while it waits. Elsewhere a cell that moves stays landed.
            (_, Some(Action::CellsSpin { cells })) if status.failed.is_some() => {
                self.keep(|cell, _| !cells.contains(cell))
            }
            (_, Some(Action::CellsLand { cells, symbols })) => {
                for (&cell, symbol) in cells.iter().zip(symbols) {
                    self.landed.insert(cell);
                    self.shown.insert(cell, (symbol.clone(), now.record));
                }
            }
            _ => {}
        }
        self.was_complete = self.was_complete || (status.in_hand().is_some() && self.unlanded(game).is_empty());
    }

    fn is_settled(&self, game: &Game, _: &RoundStatus, _: &Receipt) -> bool {
        self.unlanded(game).is_empty()
    }

    fn owed(&self, game: &Game, _: &RoundStatus, _: &Receipt) -> Vec<String> {
        let left = self.unlanded(game).len();
        (left > 0).then(|| format!("{} to land", words::counted(left, "cell"))).into_iter().collect()
    }
}
