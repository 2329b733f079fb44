//! The rules of a board, one pick at a time. The mock server, the audit and the exact maths all go by them.

use crate::model::{Board, BoardKind, Bonus, BonusTerms, Effect, Game, Money, Multiple, Prize, Receipt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BonusEnding {
    ThirdMatch,
    Collect,
    Package,
    LastPick,
    LastTile,
}

impl BonusEnding {
    pub fn words(self) -> &'static str {
        match self {
            Self::ThirdMatch => "the third match",
            Self::Collect => "Collect",
            Self::Package => "the choice of a package",
            Self::LastPick => "the last pick",
            Self::LastTile => "the last tile",
        }
    }
}

#[derive(Clone, Debug)]
pub struct BonusPlay<'a> {
    pub board: &'a Board,
    pub terms: BonusTerms,
    pub bet: Money,
    pub cap: Money,
    pub level: u8,
    /// How many closed tiles each prize of the level has.
    pub left: Vec<u8>,
    /// One bit for each open tile of the level.
    taken: u64,
    pub picks: usize,
    /// Before the multiplier and the cap.
    pub sum: Money,
    pub ending: Option<BonusEnding>,
}

impl<'a> BonusPlay<'a> {
    pub fn new(board: &'a Board, terms: BonusTerms, bet: Money, cap: Multiple) -> Self {
        let (terms, cap, sum) = (board.fit(terms), cap.of(bet), Money::ZERO);
        let mut play =
            Self { board, terms, bet, cap, level: 0, left: Vec::new(), taken: 0, picks: 0, sum, ending: None };
        play.enter(terms.level);
        play
    }

    /// A receipt's bonus, before its first pick.
    pub fn of(game: &'a Game, receipt: &Receipt) -> Option<Self> {
        Self::start(game, receipt.triggers.bonus.as_ref()?, receipt.bet)
    }

    pub fn start(game: &'a Game, bonus: &Bonus, bet: Money) -> Option<Self> {
        let rules = game.pick_bonus.as_ref()?;
        Some(Self::new(rules.board(&bonus.board)?, bonus.terms(), bet, rules.cap))
    }

    fn enter(&mut self, level: u8) {
        (self.level, self.taken) = (level, 0);
        self.left = self.prizes().iter().map(|prize| prize.on_board(self.terms.jackpot_scene)).collect();
    }

    pub fn prizes(&self) -> &'a [Prize] {
        self.board.prizes(self.level)
    }

    pub fn tiles(&self) -> usize {
        self.board.tiles(self.level, self.terms.jackpot_scene)
    }

    pub fn is_closed(&self, tile: u8) -> bool {
        usize::from(tile) < self.tiles() && self.taken >> tile & 1 == 0
    }

    pub fn closed(&self) -> impl Iterator<Item = u8> + use<> {
        let taken = self.taken;
        (0..self.tiles() as u8).filter(move |tile| taken >> tile & 1 == 0)
    }

    /// The index of a prize that a closed tile has.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.prizes().iter().position(|prize| prize.name == name).filter(|&index| self.left[index] > 0)
    }

    pub fn award(&self, index: usize) -> Money {
        self.prizes()[index].multiple.map_or(Money::ZERO, |multiple| multiple.of(self.bet))
    }

    /// Opens a closed tile on a prize that is left.
    pub fn open(&mut self, tile: u8, index: usize, award: Money) {
        let prize = &self.prizes()[index];
        self.left[index] -= 1;
        self.taken |= 1 << tile;
        self.picks += 1;
        let is_third = prize.count - self.left[index] == 3;
        if self.board.scenario != BoardKind::MatchThree || is_third {
            self.sum = self.sum.plus(award);
        }
        if prize.does == Some(Effect::Up) {
            self.enter(self.level + 1);
        }
        self.ending = match self.board.scenario {
            BoardKind::MatchThree if is_third => Some(BonusEnding::ThirdMatch),
            BoardKind::FreeSpins => Some(BonusEnding::Package),
            _ if prize.does == Some(Effect::Collect) => Some(BonusEnding::Collect),
            _ if self.picks_left() == Some(0) => Some(BonusEnding::LastPick),
            _ => self.left.iter().all(|&left| left == 0).then_some(BonusEnding::LastTile),
        };
    }

    pub fn picks_left(&self) -> Option<u8> {
        self.terms.picks.map(|picks| usize::from(picks).saturating_sub(self.picks) as u8)
    }

    pub fn uncapped(&self) -> Money {
        self.sum.times(self.terms.multiplier)
    }

    pub fn total(&self) -> Money {
        self.uncapped().min(self.cap)
    }
}
