//! A place on the grid, and sets of them.

use std::fmt;

use serde::{Serialize, Serializer};

/// A position on the grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub reel: u8,
    pub row: u8,
}

impl Cell {
    /// The most reels, and the most rows, that a game can have.
    pub const MAX_SIDE: u8 = 16;

    pub const fn new(reel: u8, row: u8) -> Self {
        Self { reel, row }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{},{}]", self.reel, self.row)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.reel, self.row).serialize(serializer)
    }
}

/// A set of cells: one bit for each row of each reel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u16; Cell::MAX_SIDE as usize]);

impl CellSet {
    pub fn grid(reels: u8, rows: u8) -> Self {
        // A full grid and then an empty one, so that a window on them has any number of reels with no branch.
        const FULL_THEN_EMPTY: [[u16; Cell::MAX_SIDE as usize]; 2] =
            [[u16::MAX; Cell::MAX_SIDE as usize], [0; Cell::MAX_SIDE as usize]];
        let reel = ((1_u32 << rows) - 1) as u16;
        let window = &FULL_THEN_EMPTY.as_flattened()[usize::from(Cell::MAX_SIDE.saturating_sub(reels))..];
        Self(std::array::from_fn(|index| window[index] & reel))
    }

    /// Those of its cells that are on one reel.
    pub fn on_reel(self, reel: u8) -> Self {
        Self(std::array::from_fn(|index| if index == usize::from(reel) { self.0[index] } else { 0 }))
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0[usize::from(cell.reel)] & (1 << cell.row) != 0
    }

    /// Adds a cell, and says whether it was new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let new = !self.contains(cell);
        self.0[usize::from(cell.reel)] |= 1 << cell.row;
        new
    }

    /// Gives a reel these rows, one bit for each.
    pub(super) fn set_rows(&mut self, reel: u8, rows: u16) {
        self.0[usize::from(reel)] = rows;
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|reel| reel.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let mut left = self;
        std::iter::from_fn(move || {
            let (reel, rows) = (0..).zip(&mut left.0).find(|(_, rows)| **rows != 0)?;
            let row = rows.trailing_zeros() as u8;
            *rows &= *rows - 1;
            Some(Cell::new(reel, row))
        })
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|reel| self.0[reel] | other.0[reel]))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|reel| self.0[reel] & !other.0[reel]))
    }

    pub fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|reel| self.0[reel] & other.0[reel]))
    }

    /// The cells that are in one set and not in the other.
    pub fn differing(self, other: Self) -> Self {
        self.minus(other).union(other.minus(self))
    }

    /// The set of `cells`, and the cells that the list names more than once.
    pub fn with_repeats(cells: impl IntoIterator<Item = Cell>) -> (Self, Self) {
        let mut set = Self::default();
        let repeats = cells.into_iter().filter(|&cell| !set.insert(cell)).collect();
        (set, repeats)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("no cell");
        }
        f.write_str(&super::words::list(self.iter()))
    }
}

impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
