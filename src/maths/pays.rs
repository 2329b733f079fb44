//! What a grid pays, and the receipt that settles it.

use super::bonus;
use crate::model::{
    CellSet, Game, Grid, Line, Money, Multiple, NO_TIER, Name, Optional, RawJackpot, RawLineWin, RawReceipt, Symbol,
    is_same_name,
};

/// A line's best reading on a grid.
#[derive(Debug, PartialEq)]
pub struct LineRun<'a> {
    pub symbol: &'a Name,
    pub cells: CellSet,
    pub multiple: Multiple,
}

/// Whether the symbol `found` counts as `wanted` on a line.
pub fn stands_for(game: &Game, found: &str, wanted: &str) -> bool {
    let takes_wilds = || game.symbol(wanted).is_some_and(|symbol| !symbol.scatter && !symbol.wild);
    is_same_name(found, wanted) || (is_wild(game, found) && takes_wilds())
}

fn is_wild(game: &Game, name: &str) -> bool {
    game.symbols.iter().any(|symbol| symbol.wild && is_same_name(&symbol.name, name))
}

/// What a line pays: its leading wilds alone, or those with the first other symbol, whichever is more.
pub fn best_run<'a>(game: &Game, grid: &'a Grid, line: &Line) -> Option<LineRun<'a>> {
    let symbols = || line.cells().filter_map(|cell| grid.get(cell));
    let reading = |name: &'a Name, symbol: &Symbol| {
        let takes_wilds = !symbol.scatter && !symbol.wild;
        let fits = |found: &&Name| is_same_name(found, name) || (takes_wilds && is_wild(game, found));
        let length = u8::try_from(symbols().take_while(fits).count()).ok()?;
        let (&length, &multiple) = symbol.pays.iter().rfind(|&(&paying, _)| paying <= length)?;
        Some((name, length, multiple))
    };
    let first = symbols().next()?;
    let (symbol, length, multiple) = match game.symbol(first) {
        Some(symbol) if !symbol.wild => reading(first, symbol),
        wild => {
            let natural = symbols().find_map(|name| Some((name, game.symbol(name).filter(|symbol| !symbol.wild)?)));
            let readings =
                [wild.and_then(|wild| reading(first, wild)), natural.and_then(|(name, symbol)| reading(name, symbol))];
            readings.into_iter().flatten().max_by_key(|&(_, _, multiple)| multiple)
        }
    }?;
    Some(LineRun { symbol, cells: line.cells().take(length.into()).collect(), multiple })
}

/// What a grid's lines and jackpot pay.
pub fn grid_win(game: &Game, grid: &Grid, bet: Money) -> Money {
    let lines = game.lines.iter().filter_map(|line| Some(best_run(game, grid, line)?.multiple));
    let tier = game.jackpot.as_ref().and_then(|jackpot| jackpot.tier_for(grid.cells_of(&jackpot.symbol).len()));
    lines.chain(tier.map(|tier| tier.multiple)).map(|multiple| multiple.of(bet)).sum()
}

/// `None` in a game that has no jackpot.
pub fn jackpot_of(game: &Game, grid: &Grid, bet: Money) -> Option<RawJackpot> {
    let jackpot = game.jackpot.as_ref()?;
    let cells = grid.cells_of(&jackpot.symbol);
    let tier = jackpot.tier_for(cells.len());
    Some(RawJackpot {
        count: Some(cells.len()),
        cells: Some(cells.iter().collect()),
        tier: Some(tier.map_or(NO_TIER.into(), |tier| tier.name.clone())),
        award: Some(tier.map_or(Money::ZERO, |tier| tier.multiple.of(bet))),
    })
}

/// The wallet moves with the payout.
pub fn paying(record: RawReceipt, payout: Money) -> RawReceipt {
    let balance =
        record.balance.map(|balance| balance.plus(payout).minus(record.payout.unwrap_or_default()).unwrap_or_default());
    RawReceipt { payout: Some(payout), balance, ..record }
}

/// The receipt that a correct server sends for a grid in a version 1 game, revealed by reel. `wallet` is the balance before the bet.
pub fn settle_one_grid(game: &Game, round_id: Name, grid: &Grid, bet: Money, wallet: Money) -> RawReceipt {
    let mut line_wins = Vec::new();
    for line in &game.lines {
        let Some(run) = best_run(game, grid, line) else { continue };
        let (symbol, award) = (Some(run.symbol.clone()), Some(run.multiple.of(bet)));
        line_wins.push(RawLineWin { line_id: Some(line.id), symbol, cells: Some(run.cells.iter().collect()), award });
    }
    let jackpot = jackpot_of(game, grid, bet);
    let awards = line_wins.iter().map(|win| win.award).chain(jackpot.iter().map(|jackpot| jackpot.award));
    let payout: Money = awards.flatten().sum();
    let reveal = || (0..game.reels).map(|reel| game.reel(reel).collect()).collect();
    let record = RawReceipt {
        round_id: Some(round_id),
        currency: None,
        bet: Some(bet),
        reels: Some(grid.clone()),
        reveal: game.carries(Optional::Reveal).then(reveal),
        jackpot,
        line_wins: Some(line_wins),
        payout: Some(payout),
        balance: game.carries(Optional::Balance).then(|| wallet.minus(bet).unwrap_or_default().plus(payout)),
        ..RawReceipt::default()
    };
    bonus::enter(game, record, &bonus::BonusEntry::default())
}

/// The symbols that start nothing: no jackpot's, scatter or key.
pub fn plain_symbols(game: &Game) -> impl Iterator<Item = &Symbol> + Clone {
    let is_special = |name: &Name| {
        game.jackpot.as_ref().is_some_and(|jackpot| jackpot.symbol == *name)
            || game.pick_bonus.as_ref().is_some_and(|bonus| bonus.counts(name))
    };
    game.symbols.iter().filter(move |symbol| !is_special(&symbol.name))
}

/// A grid to rest on when no round has given one: the game's symbols in turn.
pub fn idle_grid(game: &Game) -> Grid {
    let mut names = game.symbol_names().cycle().map(Name::from);
    Grid((0..game.reels).map(|reel| names.by_ref().take(game.height(reel).into()).collect()).collect())
}
