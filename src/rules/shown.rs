//! `shown/*`: what is on screen, against the receipt.

use std::fmt::Display;

use super::context::{Check, Context};
use super::receipt_audit::cell_pointer;
use super::round_status::HeldReceipt;
use crate::model::{
    Action, Cell, CellSet, Event, Money, Name, Phase, PhaseKey, PhaseKind, Place, Rule, StepAction, Win, rule_rows,
    words,
};

rule_rows! {
    BeforeReceipt: Error, Client, EveryGame,
        situation Some(Wager), observes [Cells, Phases], spared [InFailedRound],
        must "Nothing of the result is shown until the receipt has come."
        what "Before the client has the receipt, a cell lands or a phase other than the failure screen starts."
        why "The player sees a result that did not come from the server."
        example "An early skip stops the reels on the last round's grid."
        fix "Keep the reels spinning until the receipt comes. Queue an early skip or drop it."
    WrongSymbol: Error, Client, EveryGame,
        situation Some(Landed), observes [Cells], spared [InFailedRound],
        must "Each cell lands on the receipt's symbol."
        what "A cell lands on a symbol that is not the receipt's."
        why "The player checks the result against the grid, and would see symbols that do not match it."
        example "The grid is drawn with reels and rows swapped."
        fix "Read `reels[reel][row]`, and allow for any padding rows in your reel strips."
    CellMoved: Error, Client, EveryGame,
        situation Some(Landed), observes [Cells], spared [InFailedRound],
        must "A landed cell keeps still until the round is finished."
        what "A landed cell spins again or changes its symbol before its step is over. Or a cell spins that should stay in place, because it is held or lies below the symbols that a tumble removes."
        why "A symbol that moves after landing makes the result look as if it had been changed."
        example "Anticipation blurs all three reels."
        fix "Apply spin and blur to the cells that have not landed."
    WrongValue: Error, Client, EveryGame,
        situation Some(Result), observes [Phases], spared [InFailedRound],
        must "Every figure and highlight on screen is the receipt's."
        what "A count, tier, award, total or set of highlighted cells differs from the receipt's."
        why "The player is paid what the receipt says, so the client must show those figures even if they look wrong."
        example "Nine SEVENs show 1300× where the receipt pays 1250×."
        fix "Take each figure from the receipt, not from a paytable or a sum."
    NotInReceipt: Error, Client, EveryGame,
        situation Some(Result), observes [Phases], spared [InFailedRound],
        must "Only the wins that the receipt awards are shown."
        what "A line, a win, a jackpot or a feature's opening or closing screen is shown that the receipt does not award."
        why "The player is promised money that will not come."
        example "Six SEVENs open the Major popup."
        fix "Let `jackpot.tier` and `lineWins` decide what is shown, not the grid."
    StaleRound: Error, Client, EveryGame,
        situation Some(Followed), observes [Cells, Phases], spared [InFailedRound],
        must "Nothing of an earlier round shows over the present one."
        what "A phase starts or a cell lands under an earlier round's id, or a cell lands while a phase of the last round, or of the last step, is still running."
        why "The last round's win appears over the new round's grid."
        example "A late callback lights last round's line over the spinning reels."
        fix "When Spin is pressed, stop cycling through the last round's lines. Have each callback check that its round is still the present one."
    LandedTwice: Warning, Client, EveryGame, situation Some(Landed), observes [Cells], spared [InFailedRound, InRestore, After(Rule::CellMoved)],
        must "A cell lands once."
        what "A landed cell lands again on the same symbol, before the round is finished."
        why "The reel bounces and sounds a second time."
        example "Skip plays the stop on every reel, also on those that had stopped."
        fix "Stop only the reels that still spin. Log a landing only for a cell that was moving."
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
            (Some(Action::PhaseStart(phase)), None) if *phase != Phase::Failure && !is_opening_ahead(cx, phase) => {
                let message = format!("{} started at {at}, before the client had the receipt.", phase.key());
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

/// A feature's opening screen needs nothing of the step that is being fetched behind it.
fn is_opening_ahead(cx: &Context, phase: &Phase) -> bool {
    matches!(phase, Phase::FeatureStart { .. }) && cx.status.cursor.index > 0
}

/// A `phaseStart` or `cellsLand` that names an earlier round. It counts for nothing else.
pub fn stale_event(cx: &mut Context, action: &Action, id: &Name) {
    let (what, cells) = match action {
        Action::CellsLand { cells, .. } if !cx.status.refused => {
            (format!("{} landed", words::list(cells)), cells.iter().copied().collect())
        }
        Action::PhaseStart(phase) => (format!("{} started", phase.key()), CellSet::default()),
        Action::Step(StepAction::StepStart { step }) => (format!("step {step} started"), CellSet::default()),
        _ => return,
    };
    let message = format!("{what} at {} for the earlier round {id}, though a later round had begun.", cx.now.t);
    cx.flag(Rule::StaleRound, "/roundId", message).cells(cells);
}

fn lands(cx: &mut Context, cells: &[Cell], symbols: &[Name]) {
    let (at, reels) = (cx.now.t, &cx.step.reels);
    let landings = || cells.iter().copied().zip(symbols);
    if let Some((key, start)) = cx.step.phases.stale.first_key_value() {
        let last = if cx.step.phases.is_stale_from_step { "step" } else { "round" };
        let message = format!(
            "Cells landed at {at} with {key} of the last {last} still running. It must end before the new grid shows."
        );
        cx.flag(Rule::StaleRound, "", message).against(start.place(), "this never ended");
    }
    match cx.status.in_hand() {
        None => {
            let cells: CellSet = cells.iter().copied().collect();
            cx.flag(
                Rule::BeforeReceipt,
                "/cells",
                format!("{cells} landed at {at}, before the client had the receipt."),
            )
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
                    .against(held.step_place(&cell_pointer(cell)), "the receipt's symbol")
                    .cells(wrong);
            }
        }
    }
    let again = cells.iter().copied().collect::<CellSet>().within(reels.landed);
    if again.is_empty() {
        return;
    }
    let changed = landings().filter(|&(cell, symbol)| reels.landing(cell).is_some_and(|(shown, _)| shown != symbol));
    moves(cx, changed.map(|(cell, _)| cell).collect(), "changed symbol");
    let again = again.minus(reels.carried);
    let is_first_showing = !cx.status.finished && !cx.status.corrected && cx.status.in_hand().is_some();
    if is_first_showing && let Some(&(_, record)) = again.iter().find_map(|cell| reels.landing(cell)) {
        cx.flag(Rule::LandedTwice, "/cells", format!("{again} landed a second time at {at}."))
            .against(Place::new(record, "/cells"), "landed here")
            .cells(again);
    }
}

fn moves(cx: &mut Context, cells: CellSet, how: &str) {
    if cx.status.is_next_round_begun {
        return;
    }
    let reels = &cx.step.reels;
    let cells = cells.minus(reels.may_move);
    if !cells.within(reels.carried).is_empty() && !cx.status.finished {
        let (kept, at) = (cells.within(reels.carried), cx.now.t);
        cx.flag(Rule::CellMoved, "/cells", format!("{kept} {how} at {at}, and should stay in place in this step."))
            .cells(kept);
        return;
    }
    let landing = cells.iter().find_map(|cell| reels.landing(cell));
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
            highlight(cx, "The count", cells, due, || held.place("/jackpot/cells"));
        }
        &Phase::Line { line_id, award, cells } => {
            // A receipt that repeats an id is the server's fault; the client may show either entry.
            let entries = step.wins.iter().enumerate().filter(|(_, line)| line.key == PhaseKey::line(line_id));
            match entries.min_by_key(|(_, line)| (line.award != award, cells.is_some_and(|cells| cells != line.cells)))
            {
                Some((index, line)) => one_win(cx, held, format_args!("Line {line_id}"), (award, cells), (index, line)),
                None => {
                    let cells = cells.or_else(|| Some(cx.game.line(line_id)?.cells().collect())).unwrap_or_default();
                    let message = format!("Line {line_id} was shown at {at}, and the receipt does not award it.");
                    cx.flag(Rule::NotInReceipt, "/lineId", message)
                        .against(held.step_place("/wins"), "the receipt's lines")
                        .cells(cells);
                }
            }
        }
        Phase::Jackpot { tier, award } => match &step.jackpot {
            Some(due) if due.tier == *tier => {
                figure(cx, held, "The jackpot showed", ("/award", *award), due.amount, || held.place("/jackpot/award"))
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
        &Phase::Win { index: Some(index), award, cells } => match usize::try_from(index)
            .ok()
            .and_then(|at| Some((at, step.wins.get(at)?)))
        {
            Some(win) => one_win(cx, held, format_args!("Win {index}"), (award, cells), win),
            None => unearned(
                cx,
                held,
                format!("Win {index} was shown at {at}, and the step has {}.", words::counted(step.wins.len(), "win")),
            ),
        },
        Phase::Win { index: None, .. } if step.wins.is_empty() => {
            unearned(cx, held, format!("A win was shown at {at}, and the step has none."))
        }
        &Phase::Win { index: None, award, cells } => {
            let sum = step.wins.iter().map(|win| win.award).sum();
            let due = if award == step.figures.win { award } else { sum };
            figure(cx, held, "The wins showed", ("/award", award), due, || held.step_place("/wins"));
            highlight(cx, "The wins", cells, step.winning_cells(), || held.step_place("/wins"));
        }
        // A lower figure may be a stage on the way, which is known once the step is over.
        &Phase::BigWin { amount, .. } if amount < step.figures.total => {}
        &Phase::BigWin { amount, .. } => total(cx, held, "The big win showed", amount),
        &Phase::FeatureStart { spins } => opening(cx, held, spins),
        Phase::FeatureEnd { .. } if !step.figures.ends_feature && cx.status.restore.is_none() => {
            unearned(
                cx,
                held,
                format!("The feature's closing screen came up at {at}, in a step that ends no feature."),
            );
        }
        &Phase::FeatureEnd { amount } => {
            let is_right = [held.receipt.payout, step.figures.total].contains(&amount) || cx.status.cursor.is_resuming;
            let due = if is_right { amount } else { step.figures.feature_win };
            figure(cx, held, "The feature's closing screen showed", ("/amount", amount), due, || {
                held.step_place("/featureWin")
            });
        }
        Phase::Anticipation { .. } | Phase::Miss { .. } | Phase::Failure => {}
    }
}

/// After a bonus, the total may be that of the whole round. In a step, it may be what the step, its spin, its feature
/// or the round has won so far.
fn total(cx: &mut Context, held: &HeldReceipt, what: &str, amount: Money) {
    let (receipt, status) = (&held.receipt, cx.status);
    if cx.round.bonus.ended().is_some_and(|last| amount == receipt.payout.plus(last.state.total)) {
        return;
    }
    let figures = status.step_of(receipt).figures;
    if receipt.is_stepped && figures.has_won(amount) {
        return;
    }
    if status.is_at_last_step(receipt) || (status.cursor.is_resuming && amount == receipt.payout) {
        figure(cx, held, what, ("/amount", amount), receipt.payout, || held.place("/payout"));
    } else {
        figure(cx, held, what, ("/amount", amount), figures.total, || held.step_place("/total"));
    }
}

fn unearned(cx: &mut Context, held: &HeldReceipt, message: String) {
    cx.flag(Rule::NotInReceipt, "/phase", message).against(held.step_place(""), "the step");
}

/// It comes in the step that awards the spins, or as the next one starts. After a reconnect it may show those left.
fn opening(cx: &mut Context, held: &HeldReceipt, spins: Option<u16>) {
    let (status, at) = (cx.status, cx.now.t);
    let step = status.step_of(&held.receipt).figures;
    let before =
        held.receipt.steps.get(status.cursor.index.wrapping_sub(1)).map(|before| before.figures).unwrap_or_default();
    let is_next = step.starts_feature || before.spins_awarded > 0;
    let unlanded = cx.step.reels.unlanded(cx.game);
    if status.restore.is_some() {
        return;
    }
    if !is_next && step.spins_awarded == 0 {
        return unearned(
            cx,
            held,
            format!("The feature's opening screen came up at {at}, in a step that awards no spins."),
        );
    }
    if !is_next && !unlanded.is_empty() {
        let message = format!(
            "The feature's opening screen came up at {at}, before {unlanded} had landed. Results wait for the final grid."
        );
        cx.flag(Rule::BeforeFinalGrid, "/phase", message).cells(unlanded);
    }
    let due = if step.spins_awarded > 0 {
        step.spins_awarded
    } else if before.spins_awarded > 0 {
        before.spins_awarded
    } else {
        step.spins_before
    };
    if let Some(spins) = spins.filter(|&spins| spins != due && !(is_next && spins == before.spins_awarded)) {
        let message = format!(
            "The feature's opening screen showed {} at {at}, where the receipt awards {due}.",
            words::counted(spins.into(), "spin")
        );
        cx.flag(Rule::WrongValue, "/spins", message).against(held.step_place("/spinsAwarded"), "the receipt's figure");
    }
}

fn one_win(
    cx: &mut Context,
    held: &HeldReceipt,
    what: impl Display,
    (award, cells): (Money, Option<CellSet>),
    (index, win): (usize, &Win),
) {
    figure(cx, held, format_args!("{what} showed"), ("/award", award), win.award, || {
        held.step_place(&format!("/wins/{index}/award"))
    });
    highlight(cx, what, cells, win.cells, || held.step_place(&format!("/wins/{index}/cells")));
}

/// `shown` is a pointer into the event and the value there, and `place` gives where the receipt has what is due.
fn figure(
    cx: &mut Context,
    held: &HeldReceipt,
    what: impl Display,
    (pointer, shown): (&str, Money),
    due: Money,
    place: impl FnOnce() -> Place,
) {
    if shown != due {
        let money = |amount| held.receipt.money(amount);
        let message = format!("{what} {} at {}, where the receipt has {}.", money(shown), cx.now.t, money(due));
        cx.flag(Rule::WrongValue, pointer, message).against(place(), "the receipt's figure");
    }
}

fn highlight(
    cx: &mut Context,
    what: impl Display,
    shown: Option<CellSet>,
    due: CellSet,
    place: impl FnOnce() -> Place,
) {
    if let Some(shown) = shown.filter(|&shown| shown != due) {
        let message = format!("{what} lit {shown} at {}, where the receipt has {due}.", cx.now.t);
        cx.flag(Rule::WrongValue, "/cells", message)
            .against(place(), "the receipt's cells")
            .cells(shown.differing(due));
    }
}
