//! `shown/*`: what is on screen, against the receipt.

use std::fmt::Display;

use super::context::{Check, Context};
use super::receipt_audit::cell_pointer;
use super::round_status::HeldReceipt;
use crate::model::{Action, Cell, CellSet, Event, Money, Name, Phase, PhaseKind, Place, Rule, rule_rows, words};

rule_rows! {
    BeforeReceipt: Error, Client, Specification,
        situation Some(Wager), observes [Cells, Phases], spared [InFailedRound],
        must "Nothing of the result is shown until the receipt has come."
        what "With no receipt in hand, a cell lands or a phase other than the failure screen starts."
        why "Whatever it shows did not come from the server."
        example "An early skip stops the reels on the last round's grid."
        fix "Keep the reels spinning until the receipt comes. Queue an early skip or drop it."
    WrongSymbol: Error, Client, Specification,
        situation Some(Landed), observes [Cells], spared [InFailedRound],
        must "Each cell lands on the receipt's symbol."
        what "A cell lands on a symbol that is not the receipt's."
        why "The grid is the player's evidence for the result."
        example "The grid is drawn with reels and rows swapped."
        fix "Read `reels[reel][row]`, and allow for any padding rows in your reel strips."
    CellMoved: Error, Client, Specification,
        situation Some(Landed), observes [Cells], spared [InFailedRound],
        must "A landed cell keeps still until the round is finished."
        what "A landed cell spins again or changes its symbol before the round is finished."
        why "What has been revealed stays still."
        example "Anticipation blurs all three reels."
        fix "Apply spin and blur to the cells that have not landed."
    WrongValue: Error, Client, Specification,
        situation Some(Result), observes [Phases], spared [InFailedRound],
        must "Every figure and highlight on screen is the receipt's."
        what "A count, tier, award, total or set of highlighted cells differs from the receipt's."
        why "The client shows the server's figures, even wrong ones. It never works out money."
        example "Nine SEVENs show 1300× where the receipt pays 1250×."
        fix "Take each figure from the receipt, not from a paytable or a sum."
    NotInReceipt: Error, Client, Specification,
        situation Some(Result), observes [Phases], spared [InFailedRound],
        must "Only the wins that the receipt awards are shown."
        what "A line or a jackpot is shown that the receipt does not award."
        why "The player is promised money that will not come."
        example "Six SEVENs open the Major popup."
        fix "Let `jackpot.tier` and `lineWins` decide what is shown, not the grid."
    StaleRound: Error, Client, Specification,
        situation Some(Followed), observes [Cells, Phases], spared [InFailedRound],
        must "Nothing of an earlier round shows over the present one."
        what "A phase starts or a cell lands under an earlier round's id, or a cell lands while a phase of the last round is still running."
        why "The last round's win appears over the new round's grid."
        example "A late callback lights last round's line over the spinning reels."
        fix "End the idle line cycle on Spin, and have each callback compare its round with the present one."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShownCheck;

impl Check for ShownCheck {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        let (at, held) = (cx.now.t, cx.status.in_hand());
        match (event.action(), held) {
            (Some(Action::CellsLand { cells, symbols }), _) if !cells.is_empty() && !cx.status.refused => {
                lands(cx, cells, symbols)
            }
            (Some(Action::CellsSpin { cells }), _) => moves(cx, cells.within(cx.step.reels.landed), "spun again"),
            (Some(Action::PhaseStart(phase)), Some(held)) => values(cx, held, phase),
            (Some(Action::PhaseStart(phase)), None) if *phase != Phase::Failure => {
                let message = format!("{} started at {at}, with no receipt in hand.", phase.key());
                cx.flag(Rule::BeforeReceipt, "/phase", message);
            }
            (Some(&Action::PhaseEnd { phase: PhaseKind::Total, amount: Some(amount), .. }), Some(held))
                if cx.step.phases.is_running(PhaseKind::Total) =>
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
        Action::CellsLand { cells, .. } if !cx.status.refused => {
            (format!("{} landed", words::list(cells)), cells.iter().copied().collect())
        }
        Action::PhaseStart(phase) => (format!("{} started", phase.key()), CellSet::default()),
        _ => return,
    };
    let message = format!("{what} at {} for the earlier round {id}, over the round that followed it.", cx.now.t);
    cx.flag(Rule::StaleRound, "/roundId", message).cells(cells);
}

fn lands(cx: &mut Context, cells: &[Cell], symbols: &[Name]) {
    let (at, reels) = (cx.now.t, &cx.step.reels);
    let landings = || cells.iter().copied().zip(symbols);
    if let Some((key, start)) = cx.step.phases.stale.first_key_value() {
        let message = format!(
            "Cells landed at {at} with {key} of the last round still running. It must end before the new grid shows."
        );
        cx.flag(Rule::StaleRound, "", message).against(start.place(), "this never ended");
    }
    match cx.status.in_hand() {
        None => {
            let cells: CellSet = cells.iter().copied().collect();
            cx.flag(Rule::BeforeReceipt, "/cells", format!("{cells} landed at {at}, with no receipt in hand."))
                .cells(cells);
        }
        Some(held) => {
            let grid = &cx.status.step_of(&held.receipt).grid;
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
    let landing = cells.iter().find_map(|cell| cx.step.reels.landing(cell));
    if !cx.status.finished
        && let Some(&(_, record)) = landing
    {
        let message = format!(
            "{cells} {how} at {}, after landing. A landed cell stays still until the round is finished.",
            cx.now.t
        );
        cx.flag(Rule::CellMoved, "/cells", message).against(Place::new(record, "/cells"), "landed here").cells(cells);
    }
}

fn values(cx: &mut Context, held: &HeldReceipt, phase: &Phase) {
    let (step, at) = (cx.status.step_of(&held.receipt), cx.now.t);
    match phase {
        &Phase::Count { count, cells } => {
            let due = step.jackpot_cells;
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
            let entries = step.lines.iter().enumerate().filter(|(_, line)| line.id == line_id);
            match entries.min_by_key(|(_, line)| (line.award != award, cells.is_some_and(|cells| cells != line.cells)))
            {
                Some((index, line)) => {
                    let in_receipt = (format_args!("/lineWins/{index}/award"), line.award);
                    figure(cx, held, format_args!("Line {line_id} showed"), ("/award", award), in_receipt);
                    let in_receipt = (format_args!("/lineWins/{index}/cells"), line.cells);
                    highlight(cx, held, format_args!("Line {line_id}"), cells, in_receipt);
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
        Phase::Jackpot { tier, award } => match &step.jackpot {
            Some(due) if due.tier == *tier => {
                figure(cx, held, "The jackpot showed", ("/award", *award), ("/jackpot/award", due.amount))
            }
            Some(due) => {
                let tier = words::brief(tier);
                let message = format!("The jackpot showed `{}` at {at}, where the receipt has `{}`.", tier, due.tier);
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
fn total(cx: &mut Context, held: &HeldReceipt, what: &str, amount: Money) {
    let payout = held.receipt.payout;
    if cx.round.bonus.ended().is_none_or(|last| amount != payout.plus(last.state.total)) {
        figure(cx, held, what, ("/amount", amount), ("/payout", payout));
    }
}

/// Each pair is a pointer and the value there: first in the event, then in the receipt.
fn figure(cx: &mut Context, held: &HeldReceipt, what: impl Display, shown: (&str, Money), due: (impl Display, Money)) {
    if shown.1 != due.1 {
        let money = |amount| held.receipt.money(amount);
        let message = format!("{what} {} at {}, where the receipt has {}.", money(shown.1), cx.now.t, money(due.1));
        cx.flag(Rule::WrongValue, shown.0, message).against(held.place(due.0), "the receipt's figure");
    }
}

fn highlight(
    cx: &mut Context,
    held: &HeldReceipt,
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
