//! A receipt that has every field that it needs, each of them valid, wherever its layout puts them.

use super::layout::{Branch, KeyTree, NameTable, ReceiptField, ReceiptLayout, WinField};
use super::scanner::{DEEPEST, Scanner};
use crate::files::receipt::player_named;
use crate::model::{Cell, CellShape, Game, Grid, Money, Name, RawLineWin, RawReceipt, is_same_name};

/// Room for so many in a list is as quick to get as room for one.
const USUAL_CELLS: usize = 16;

impl Scanner<'_> {
    /// Reads a list over the one before it, so that its memory is used again.
    #[inline(always)]
    fn list<T: Default>(
        &mut self,
        items: &mut Vec<T>,
        mut read: impl FnMut(&mut Self, &mut T) -> Option<()>,
    ) -> Option<()> {
        let mut length = 0;
        self.each(*b"[]", |scanner| {
            if length == items.len() {
                items.push(T::default());
            }
            length += 1;
            read(scanner, &mut items[length - 1])
        })?;
        items.truncate(length);
        Some(())
    }

    /// Calls `read` at each value that the tree leads to, and skips the others.
    fn keyed<F>(
        &mut self,
        tree: &KeyTree<F>,
        read: &mut impl FnMut(&mut Self, &Branch<F>) -> Option<()>,
    ) -> Option<()> {
        let mut next = 0;
        let seen = self.fields(|scanner| {
            if !tree.keys.get(next).is_some_and(|known| scanner.exact_text(&known.written)) {
                let key = scanner.key()?;
                let Some(index) = tree.position(key) else { return scanner.skip_unknown(key, DEEPEST) };
                next = index;
            }
            let index = next;
            next += 1;
            match &tree.keys[index].branch {
                Branch::Object(inner) => scanner.keyed(inner, read)?,
                branch => read(scanner, branch)?,
            }
            Some(1 << index)
        })?;
        (seen & tree.required == tree.required).then_some(())
    }

    #[inline(always)]
    fn pair(&mut self) -> Option<[u64; 2]> {
        if let &[b'[', first @ b'0'..=b'9', b',', second @ b'0'..=b'9', b']', ..] = self.rest() {
            self.at += 5;
            return Some([(first - b'0').into(), (second - b'0').into()]);
        }
        let first = self.take(b'[').and_then(|()| self.whole_number())?;
        let second = self.take(b',').and_then(|()| self.whole_number())?;
        self.take(b']').map(|()| [first, second])
    }

    /// Each as `[reel, row]`.
    pub(super) fn our_cells(&mut self, game: &Game, cells: &mut Vec<Cell>) -> Option<()> {
        cells.clear();
        cells.reserve(USUAL_CELLS);
        // A machine writes no spaces, and few grids have more than ten reels or rows.
        let mut rest = self.rest();
        while let &[before, b'[', reel @ b'0'..=b'9', b',', row @ b'0'..=b'9', b']', after, ..] = rest
            && before == if cells.is_empty() { b'[' } else { b',' }
        {
            cells.push(on_grid(game, [reel, row].map(|digit| (digit - b'0').into()))?);
            if after == b']' {
                self.at += 6 * cells.len() + 1;
                return Some(());
            }
            rest = &rest[6..];
        }
        cells.clear();
        self.each(*b"[]", |scanner| on_grid(game, scanner.pair()?).map(|cell| cells.push(cell)))
    }

    #[inline(always)]
    fn name(&mut self, table: &NameTable, name: &mut Name) -> Option<()> {
        let found = if self.peek()? == b'"' {
            let theirs = self.string()?;
            &table.strings.iter().find(|(known, _)| is_same_name(known, theirs))?.1
        } else {
            let theirs = self.whole_number()?;
            &table.numbers.iter().find(|(known, _)| *known == theirs)?.1
        };
        name.clone_from(found);
        Some(())
    }

    /// A number with no sign or exponent, as its digits and how many of them are decimals.
    #[inline(always)]
    fn decimal(&mut self) -> Option<(u64, u32)> {
        let (mut digits, mut decimals) = (self.whole_number()?, 0);
        if let [b'.', b'0'..=b'9', ..] = self.rest() {
            self.at += 1;
            while let [digit @ b'0'..=b'9', ..] = self.rest() {
                digits = digits.checked_mul(10)?.checked_add((digit - b'0').into())?;
                (decimals, self.at) = (decimals + 1, self.at + 1);
            }
        }
        Some((digits, decimals))
    }
}

#[inline(always)]
fn on_grid(game: &Game, [reel, row]: [u64; 2]) -> Option<Cell> {
    (reel < game.reels.into() && row < game.rows.into()).then(|| Cell::new(reel as u8, row as u8))
}

impl ReceiptLayout {
    /// Makes `record`, which was last used with this layout, what [`crate::files::read_receipt`] gives, unless it gives up.
    pub fn read(&self, game: &Game, text: &str, record: &mut RawReceipt) -> bool {
        Scanner::whole(text, |scanner| self.receipt(scanner, game, record)).is_some()
    }

    pub(super) fn receipt(&self, scanner: &mut Scanner, game: &Game, record: &mut RawReceipt) -> Option<()> {
        (record.currency, record.player, record.is_theirs) = (None, None, self.is_theirs);
        let mut player_rank = usize::MAX;
        scanner.keyed(&self.receipt, &mut |scanner, branch| match *branch {
            Branch::Field(field) => self.field(scanner, game, field, record),
            Branch::Player(rank) => {
                let json = scanner.json(DEEPEST).filter(|json| !json.has_repeated_keys())?;
                if rank < player_rank && !json.is_null() {
                    (player_rank, record.player) = (rank, Some(player_named(&json)));
                }
                Some(())
            }
            Branch::Object(_) => None,
        })
    }

    #[inline(always)]
    fn field(&self, scanner: &mut Scanner, game: &Game, field: ReceiptField, record: &mut RawReceipt) -> Option<()> {
        match field {
            ReceiptField::RoundId if self.is_theirs && scanner.peek()? != b'"' => {
                record.round_id = Some(scanner.number_text()?.into());
            }
            ReceiptField::RoundId => record.round_id = Some(scanner.any_string()?),
            ReceiptField::Currency => record.currency = Some(scanner.string()?.into()),
            ReceiptField::Bet => record.bet = Some(self.money(scanner)?),
            ReceiptField::Payout => record.payout = Some(self.money(scanner)?),
            ReceiptField::Balance => record.balance = Some(self.money(scanner)?),
            ReceiptField::Reels => self.reels(scanner, game, record.reels.get_or_insert(Grid(Vec::new())))?,
            ReceiptField::Reveal => {
                scanner
                    .list(record.reveal.get_or_insert_default(), |scanner, stop| self.cell_list(scanner, game, stop))?;
            }
            ReceiptField::LineWins => {
                scanner
                    .list(record.line_wins.get_or_insert_default(), |scanner, win| self.line_win(scanner, game, win))?;
            }
            ReceiptField::JackpotCount => {
                record.jackpot.get_or_insert_default().count = Some(scanner.whole_number()?.try_into().ok()?);
            }
            ReceiptField::JackpotCells => {
                self.cell_list(scanner, game, record.jackpot.get_or_insert_default().cells.get_or_insert_default())?;
            }
            ReceiptField::JackpotTier => {
                let tier = record.jackpot.get_or_insert_default().tier.get_or_insert_default();
                if scanner.word("null") {
                    tier.clone_from(self.tiers.null.as_ref()?);
                } else {
                    scanner.name(&self.tiers, tier)?;
                }
            }
            ReceiptField::JackpotAward => record.jackpot.get_or_insert_default().award = Some(self.money(scanner)?),
        }
        Some(())
    }

    fn line_win(&self, scanner: &mut Scanner, game: &Game, win: &mut RawLineWin) -> Option<()> {
        let mut count = None;
        scanner.keyed(&self.win, &mut |scanner, branch| match branch {
            Branch::Field(WinField::LineId) => {
                scanner.whole_number().map(|id| win.line_id = Some(id as i64 + self.line_offset))
            }
            Branch::Field(WinField::Symbol) => scanner.name(&self.symbols, win.symbol.get_or_insert_default()),
            Branch::Field(WinField::Cells) => self.cell_list(scanner, game, win.cells.get_or_insert_default()),
            Branch::Field(WinField::Count) => scanner.whole_number().map(|number| count = Some(number)),
            Branch::Field(WinField::Award) => self.money(scanner).map(|award| win.award = Some(award)),
            Branch::Object(_) | Branch::Player(_) => None,
        })?;
        if let Some(count) = count {
            let length = (1..=game.reels.into()).contains(&count).then_some(count as usize)?;
            let cells = win.cells.get_or_insert_default();
            if self.has_counts_for_cells {
                cells.clear();
                cells.extend(game.line(win.line_id?)?.cells());
            }
            cells.truncate(length);
        }
        Some(())
    }

    #[inline(always)]
    fn money(&self, scanner: &mut Scanner) -> Option<Money> {
        let (digits, decimals) = match self.has_money_strings {
            true => Scanner::whole(scanner.string().filter(|text| !text.contains(' '))?, Scanner::decimal)?,
            false => scanner.decimal()?,
        };
        let (mut minor, decimals) = (digits.checked_mul(self.unit.0)?, decimals + self.unit.1);
        if decimals > 0 {
            let divisor = 10_u64.checked_pow(decimals)?;
            minor = minor.is_multiple_of(divisor).then_some(minor / divisor)?;
        }
        Some(Money(minor)).filter(|&money| money <= Money::MAX)
    }

    #[inline(always)]
    fn cell_list(&self, scanner: &mut Scanner, game: &Game, cells: &mut Vec<Cell>) -> Option<()> {
        if self.has_our_cells {
            return scanner.our_cells(game, cells);
        }
        cells.clear();
        scanner.each(*b"[]", |scanner| self.their_cell(scanner, game).map(|cell| cells.push(cell)))
    }

    fn their_cell(&self, scanner: &mut Scanner, game: &Game) -> Option<Cell> {
        let [above, below] = if self.cells.padded { self.grid.padding.map(u64::from) } else { [0, 0] };
        let from_zero = |number: u64| number.checked_sub(self.cells.base.into());
        let both_from_zero = |[first, second]: [u64; 2]| from_zero(first).zip(from_zero(second));
        let (reel, row) = match self.cells.form {
            CellShape::ReelRow => both_from_zero(scanner.pair()?)?,
            CellShape::RowReel => both_from_zero(scanner.pair()?).map(|(row, reel)| (reel, row))?,
            CellShape::Object => {
                let mut found = [0; 2];
                scanner.keyed(&self.cell, &mut |scanner, branch| match *branch {
                    Branch::Field(index) => scanner.whole_number().map(|number| found[index] = number),
                    Branch::Object(_) | Branch::Player(_) => None,
                })?;
                both_from_zero(found)?
            }
            CellShape::Index => {
                let index = from_zero(scanner.whole_number()?)?;
                let (reels, height) = (u64::from(game.reels), u64::from(game.rows) + above + below);
                if self.grid.rows_first { (index % reels, index / reels) } else { (index / height, index % height) }
            }
            CellShape::RowPerReel => return None,
        };
        on_grid(game, [reel, row.checked_sub(above)?])
    }

    fn reels(&self, scanner: &mut Scanner, game: &Game, Grid(grid): &mut Grid) -> Option<()> {
        let (reels, rows, [above, below]) = (game.reels.into(), game.rows.into(), self.grid.padding.map(usize::from));
        grid.resize_with(reels, || vec![Name::default(); rows]);
        let height = above + rows + below;
        let (outer, inner) = if self.grid.rows_first { (height, reels) } else { (reels, height) };
        let mut symbol = |scanner: &mut Scanner, first: usize, second: usize| {
            let (reel, row) = if self.grid.rows_first { (second, first) } else { (first, second) };
            match (grid.get_mut(reel)?.get_mut(row.wrapping_sub(above)), &self.symbol) {
                (Some(name), None) => scanner.name(&self.symbols, name),
                (Some(name), Some(tree)) => scanner.keyed(tree, &mut |scanner, _| scanner.name(&self.symbols, name)),
                (None, _) => scanner.skip(DEEPEST),
            }
        };
        if self.grid.flat {
            return scanner.exactly(outer * inner, |scanner, index| symbol(scanner, index / inner, index % inner));
        }
        scanner
            .exactly(outer, |scanner, first| scanner.exactly(inner, |scanner, second| symbol(scanner, first, second)))
    }
}
