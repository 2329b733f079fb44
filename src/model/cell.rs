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

/// A set of cells: one bit for each row of each reel, with four reels to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u64; 4]);

impl CellSet {
    const REELS_IN_WORD: u8 = 4;

    #[inline]
    pub fn grid(reels: u8, rows: u8) -> Self {
        // The first row of so many reels. Multiplying spreads a reel's rows from each of those bits.
        const FIRST_ROWS: [[u64; 4]; Cell::MAX_SIDE as usize + 1] = {
            let (mut table, mut reel) = ([[0; 4]; Cell::MAX_SIDE as usize + 1], 0);
            while reel < Cell::MAX_SIDE as usize {
                table[reel + 1] = table[reel];
                table[reel + 1][reel / 4] |= 1 << (reel % 4 * Cell::MAX_SIDE as usize);
                reel += 1;
            }
            table
        };
        let whole_reel = (1_u64 << rows) - 1;
        Self(FIRST_ROWS[usize::from(reels.min(Cell::MAX_SIDE))].map(|first_rows| first_rows * whole_reel))
    }

    /// Some rows of one reel, one bit for each. Every word is written, which lets a set stay in registers.
    #[inline]
    pub(super) fn of_rows(reel: u8, rows: u16) -> Self {
        let bits = u64::from(rows) << (reel % Self::REELS_IN_WORD * Cell::MAX_SIDE);
        Self(std::array::from_fn(|word| if word == usize::from(reel / Self::REELS_IN_WORD) { bits } else { 0 }))
    }

    #[inline]
    fn of_cell(cell: Cell) -> Self {
        Self::of_rows(cell.reel, 1 << cell.row)
    }

    /// Those of its cells that are on one reel.
    pub fn on_reel(self, reel: u8) -> Self {
        self.within(Self::of_rows(reel, u16::MAX))
    }

    pub fn contains(self, cell: Cell) -> bool {
        !self.within(Self::of_cell(cell)).is_empty()
    }

    /// Adds a cell, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        *self = self.union(Self::of_cell(cell));
        is_new
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |all, word| all | word) == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let mut left = self;
        std::iter::from_fn(move || {
            let (word, bits) = (0..).zip(&mut left.0).find(|(_, bits)| **bits != 0)?;
            let bit = bits.trailing_zeros() as u8;
            *bits &= *bits - 1;
            Some(Cell::new(word * Self::REELS_IN_WORD + bit / Cell::MAX_SIDE, bit % Cell::MAX_SIDE))
        })
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// The cells that are in one set and not in the other.
    pub fn differing(self, other: Self) -> Self {
        self.minus(other).union(other.minus(self))
    }

    /// The set of `cells`, and the cells that the list names more than once.
    #[inline]
    pub fn with_repeats(cells: impl IntoIterator<Item = Cell>) -> (Self, Self) {
        let (mut set, mut repeats) = (Self::default(), Self::default());
        for cell in cells {
            if !set.insert(cell) {
                repeats.insert(cell);
            }
        }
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
