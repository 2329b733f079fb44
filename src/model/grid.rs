//! The symbols of a whole grid.

use schemars::JsonSchema;
use serde::Serialize;

use super::cell::{Cell, CellSet};
use super::name::{Name, is_same_name};

/// The symbols of a whole grid, by reel and then by row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Grid(pub Vec<Vec<Name>>);

impl Grid {
    pub fn get(&self, cell: Cell) -> Option<&Name> {
        self.0.get(usize::from(cell.reel))?.get(usize::from(cell.row))
    }

    pub fn set(&mut self, cell: Cell, symbol: &str) {
        self.0[usize::from(cell.reel)][usize::from(cell.row)] = symbol.into();
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &Name)> {
        (0..)
            .zip(&self.0)
            .flat_map(|(reel, symbols)| (0..).zip(symbols).map(move |(row, symbol)| (Cell::new(reel, row), symbol)))
    }

    pub fn cells(&self) -> CellSet {
        self.cells_where(|_| true)
    }

    pub fn cells_of(&self, symbol: &str) -> CellSet {
        self.cells_where(|found| is_same_name(found, symbol))
    }

    fn cells_where(&self, is_wanted: impl Fn(&Name) -> bool) -> CellSet {
        let mut cells = CellSet::default();
        for (reel, symbols) in (0..).zip(&self.0) {
            let mut rows = 0;
            for (row, symbol) in symbols.iter().enumerate() {
                rows |= u16::from(is_wanted(symbol)) << row;
            }
            cells = cells.union(CellSet::of_rows(reel, rows));
        }
        cells
    }

    pub fn cells_of_any(&self, symbols: &[Name]) -> CellSet {
        symbols.iter().fold(CellSet::default(), |cells, symbol| cells.union(self.cells_of(symbol)))
    }

    /// The cells that have the same symbol in another grid.
    pub fn same_as(&self, other: &Self) -> CellSet {
        self.iter().filter(|&(cell, symbol)| other.get(cell) == Some(symbol)).map(|(cell, _)| cell).collect()
    }
}
