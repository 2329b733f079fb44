//! Deals a board from a seed.
//!
//! Journals must replay in every release, so neither the order nor the method of these draws may change.

use rand_chacha::ChaCha8Rng;

use super::BonusPlay;
use crate::maths::{below, seeded};
use crate::model::{Name, Opened, Resolution};

/// What a journal calls this way of dealing.
pub const METHOD: &str = "reelcheck-1";

pub struct DealtBoard<'a> {
    pub play: BonusPlay<'a>,
    model: Resolution,
    random: ChaCha8Rng,
    /// The index of the prize under each tile of the level.
    layout: Vec<usize>,
}

impl<'a> DealtBoard<'a> {
    pub fn new(play: BonusPlay<'a>, model: Resolution, seed: u64) -> Self {
        let mut table = Self { play, model, random: seeded(seed), layout: Vec::new() };
        table.lay_out();
        table
    }

    /// A pre-resolved bonus draws nothing else, so no pick can change what a later level holds.
    fn lay_out(&mut self) {
        let counts = self.play.left.iter().enumerate();
        self.layout = counts.flat_map(|(index, &count)| std::iter::repeat_n(index, count.into())).collect();
        if self.model == Resolution::PreResolved {
            for last in (1..self.layout.len()).rev() {
                self.layout.swap(last, below(&mut self.random, last + 1));
            }
        }
    }

    /// `None` if the tile is not closed, or the bonus has ended. A `forced` prize is moved under the tile.
    pub fn pick(&mut self, tile: u8, forced: Option<&Name>) -> Option<Opened> {
        let play = &self.play;
        if play.ending.is_some() || !play.is_closed(tile) {
            return None;
        }
        let wanted = forced.and_then(|name| play.find(name));
        let from = match (wanted, self.model) {
            (Some(index), _) => play.closed().find(|&other| self.layout[usize::from(other)] == index)?,
            (None, Resolution::PerPick) => play.closed().nth(below(&mut self.random, play.closed().count()))?,
            (None, Resolution::PreResolved) => tile,
        };
        self.layout.swap(tile.into(), from.into());
        let index = self.layout[usize::from(tile)];
        let pick =
            Opened { level: play.level, tile, prize: play.prizes()[index].name.clone(), award: play.award(index) };
        self.play.open(tile, index, pick.award);
        if self.play.level != pick.level {
            self.lay_out();
        }
        Some(pick)
    }

    /// Picks the tiles in turn, and gives what they found.
    pub fn replay(&mut self, tiles: impl Iterator<Item = u8>, forced: &[Name]) -> Vec<Opened> {
        tiles.enumerate().map_while(|(index, tile)| self.pick(tile, forced.get(index))).collect()
    }

    /// The prize under each tile of the level that is still closed.
    pub fn unopened(&self) -> Vec<Option<&Name>> {
        let name = |(tile, &index): (u8, &usize)| self.play.is_closed(tile).then(|| &self.play.prizes()[index].name);
        (0..).zip(&self.layout).map(name).collect()
    }
}
