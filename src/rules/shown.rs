//! `shown/*`: what is on screen, against the receipt.

use std::fmt::Display;

use super::family::{Context, Family};
use super::receipt::cell_pointer;
use super::round::Held;
use crate::model::{Action, Cell, CellSet, Event, Money, Name, Phase, PhaseKind, Place, Rule, words};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shown;

impl Family for Shown {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        let (at, held) = (cx.now.t, cx.core.in_hand());
        match (event.action(), held) {
            (Some(Action::CellsLand { cells, symbols }), _) if !cells.is_empty() && !cx.core.refused => {
                lands(cx, cells, symbols)
            }
            (Some(Action::CellsSpin { cells }), _) => moves(cx, cells.within(cx.round.reels.landed), "spun again"),
            (Some(Action::PhaseStart(phase)), Some(held)) => values(cx, held, phase),
            (Some(Action::PhaseStart(phase)), None) if *phase != Phase::Failure => {
                cx.flag(
                    Rule::BeforeReceipt,
                    "/phase",
                    format!("{} started at {at}, with no receipt in hand.", phase.key()),
                );
            }
            (Some(&Action::PhaseEnd { phase: PhaseKind::Total, amount: Some(amount), .. }), Some(held))
                if cx.round.phases.is_running(PhaseKind::Total) =>
            {
                total(cx, held, "The total ended on", amount);
            }
            _ => {}
        }
    }
}

/// A `phaseStart` or `cellsLand` that names an earlier round. It counts for nothing else.
pub fn stale_event(cx: &mut Context, action: &Action, id: &Name) {
    let (what, cells) = match action {
        Action::CellsLand { cells, .. } if !cx.core.refused => {
            (format!("{} landed", words::list(cells)), cells.iter().copied().collect())
        }
        Action::PhaseStart(phase) => (format!("{} started", phase.key()), CellSet::default()),
        _ => return,
    };
    let message = format!("{what} at {} for the earlier round {id}, over the round that followed it.", cx.now.t);
    cx.flag(Rule::StaleRound, "/roundId", message).cells(cells);
}

fn lands(cx: &mut Context, cells: &[Cell], symbols: &[Name]) {
    let (at, reels) = (cx.now.t, &cx.round.reels);
    let landings = || cells.iter().copied().zip(symbols);
    if let Some((key, start)) = cx.round.phases.stale.first_key_value() {
        let message = format!(
            "Cells landed at {at} with {key} of the last round still running. It must end before the new grid shows."
        );
        cx.flag(Rule::StaleRound, "", message).against(start.place(), "this never ended");
    }
    match cx.core.in_hand() {
        None => {
            let cells: CellSet = cells.iter().copied().collect();
            cx.flag(Rule::BeforeReceipt, "/cells", format!("{cells} landed at {at}, with no receipt in hand."))
                .cells(cells);
        }
        Some(held) => {
            let grid = &held.receipt.grid;
            let is_wrong = |&(cell, symbol): &(Cell, &Name)| grid.get(cell) != Some(symbol);
            if let Some((index, (cell, symbol))) = landings().enumerate().find(|(_, landing)| is_wrong(landing)) {
                let wrong: CellSet = landings().filter(is_wrong).map(|(cell, _)| cell).collect();
                let due = grid.get(cell).cloned().unwrap_or_default();
                let others = if wrong.len() > 1 { format!(" In all, {wrong} are wrong.") } else { String::new() };
                let message =
                    format!("{cell} landed on {} at {at}, where the receipt has {due}.{others}", words::brief(symbol));
                cx.flag(Rule::WrongSymbol, &format!("/symbols/{index}"), message)
                    .against(held.place(cell_pointer(cell)), "the receipt's symbol")
                    .cells(wrong);
            }
        }
    }
    let changed = landings().filter(|&(cell, symbol)| reels.landing(cell).is_some_and(|(shown, _)| shown != symbol));
    moves(cx, changed.map(|(cell, _)| cell).collect(), "changed symbol");
}

fn moves(cx: &mut Context, cells: CellSet, how: &str) {
    let landing = cells.iter().find_map(|cell| cx.round.reels.landing(cell));
    if let Some(&(_, record)) = landing.filter(|_| !cx.core.finished) {
        let message = format!(
            "{cells} {how} at {}, after landing. A landed cell stays still until the round is finished.",
            cx.now.t
        );
        cx.flag(Rule::CellMoved, "/cells", message).against(Place::new(record, "/cells"), "landed here").cells(cells);
    }
}

fn values(cx: &mut Context, held: &Held, phase: &Phase) {
    let (receipt, at) = (&held.receipt, cx.now.t);
    match phase {
        &Phase::Count { count, cells } => {
            let due = receipt.jackpot_cells;
            if count != due.len() {
                let message = format!("The count showed {count} at {at}, where the receipt has {}.", due.len());
                cx.flag(Rule::WrongValue, "/count", message)
                    .against(held.place("/jackpot/count"), "the receipt's count")
                    .cells(due);
            }
            highlight(cx, held, "The count", cells, ("/jackpot/cells", due));
        }
        &Phase::Line { line_id, award, cells } => {
            // A receipt that repeats an id is the server's fault; the client may show either entry.
            let entries = receipt.lines.iter().enumerate().filter(|(_, line)| line.id == line_id);
            match entries.min_by_key(|(_, line)| (line.award != award, cells.is_some_and(|cells| cells != line.cells)))
            {
                Some((index, line)) => {
                    figure(
                        cx,
                        held,
                        format_args!("Line {line_id} showed"),
                        ("/award", award),
                        (format_args!("/lineWins/{index}/award"), line.award),
                    );
                    highlight(
                        cx,
                        held,
                        format_args!("Line {line_id}"),
                        cells,
                        (format_args!("/lineWins/{index}/cells"), line.cells),
                    );
                }
                None => {
                    let cells = cells.or_else(|| Some(cx.game.line(line_id)?.cells().collect())).unwrap_or_default();
                    let message = format!("Line {line_id} was shown at {at}, and the receipt does not award it.");
                    cx.flag(Rule::NotInReceipt, "/lineId", message)
                        .against(held.place("/lineWins"), "the receipt's lines")
                        .cells(cells);
                }
            }
        }
        Phase::Jackpot { tier, award } => match &receipt.jackpot {
            Some(due) if due.tier == *tier => {
                figure(cx, held, "The jackpot showed", ("/award", *award), ("/jackpot/award", due.amount))
            }
            Some(due) => {
                let message = format!(
                    "The jackpot showed `{}` at {at}, where the receipt has `{}`.",
                    words::brief(tier),
                    due.tier
                );
                cx.flag(Rule::WrongValue, "/tier", message).against(held.place("/jackpot/tier"), "the receipt's tier");
            }
            None => {
                let message =
                    format!("A `{}` jackpot was shown at {at}, and the receipt awards none.", words::brief(tier));
                cx.flag(Rule::NotInReceipt, "/tier", message)
                    .against(held.place("/jackpot/tier"), "the receipt's tier");
            }
        },
        &Phase::Total { amount } => total(cx, held, "The total showed", amount),
        Phase::Anticipation { .. } | Phase::Miss { .. } | Phase::Failure => {}
    }
}

/// After a bonus, the total may be that of the whole round.
fn total(cx: &mut Context, held: &Held, what: &str, amount: Money) {
    let payout = held.receipt.payout;
    if cx.round.bonus.ended().is_none_or(|last| amount != payout.plus(last.state.total)) {
        figure(cx, held, what, ("/amount", amount), ("/payout", payout));
    }
}

/// Each pair is a pointer and the value there: first in the event, then in the receipt.
fn figure(cx: &mut Context, held: &Held, what: impl Display, shown: (&str, Money), due: (impl Display, Money)) {
    if shown.1 != due.1 {
        let money = |amount| held.receipt.money(amount);
        let message = format!("{what} {} at {}, where the receipt has {}.", money(shown.1), cx.now.t, money(due.1));
        cx.flag(Rule::WrongValue, shown.0, message).against(held.place(due.0), "the receipt's figure");
    }
}

fn highlight(
    cx: &mut Context,
    held: &Held,
    what: impl Display,
    shown: Option<CellSet>,
    (pointer, due): (impl Display, CellSet),
) {
    if let Some(shown) = shown.filter(|&shown| shown != due) {
        let message = format!("{what} lit {shown} at {}, where the receipt has {due}.", cx.now.t);
        cx.flag(Rule::WrongValue, "/cells", message)
            .against(held.place(pointer), "the receipt's cells")
            .cells(shown.differing(due));
    }
}
