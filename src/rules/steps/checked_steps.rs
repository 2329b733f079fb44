//! From the steps that a server states to those that a presenter may use.

use super::grids::unchanged_cells;
use super::reel_stops::{stated_tease, stops_of, tease_on};
use crate::maths::idle_grid;
use crate::maths::steps::{DueStep, Ledger, fallen};
use crate::model::{CellSet, Game, PhaseKey, RawReceipt, RawStep, RoundStep, StepFigures, StepKind, Win};

/// `None` for a receipt that does not have its round from the first step.
pub fn checked_steps(game: &Game, record: &RawReceipt) -> Option<Vec<RoundStep>> {
    if record.first_step() > 0 || record.steps().is_empty() {
        return None;
    }
    let (all_due, ledger) = Ledger::of(game, record)?.through(record);
    Some(record.steps().iter().zip(&all_due).map(|(step, due)| checked_step(&ledger, step, due)).collect())
}

fn checked_step(ledger: &Ledger, step: &RawStep, due: &DueStep) -> RoundStep {
    let (game, rules, kind) = (ledger.game, ledger.rules, step.kind());
    let before = due.before.as_deref();
    let grid = step.reels.clone().or_else(|| Some(before?.grid.clone())).unwrap_or_else(|| idle_grid(game));
    let unchanged = if step.reels.is_some() { unchanged_cells(step, before, due.held) } else { grid.cells() };
    let still = match kind {
        StepKind::Tumble => {
            let removed = step.removed.as_ref().map_or(due.removed, |cells| cells.iter().copied().collect());
            let unmoved = fallen(grid.cells(), removed).filter(|(from, to)| from == to);
            unchanged.within(unmoved.map(|(cell, _)| cell).collect())
        }
        StepKind::Spin | StepKind::FreeSpin | StepKind::Respin => unchanged,
        // An expanding symbol is often drawn over its whole reel, the cell that it came from included.
        StepKind::Transform | StepKind::Other => CellSet::default(),
    };
    let reveal = stops_of(step, grid.cells().minus(if kind == StepKind::Tumble { still } else { unchanged }));
    let tease = match (&step.tease, &rules.tease) {
        (Some(reels), _) => stated_tease(reels, &reveal),
        (None, Some(tease)) => tease_on(tease, kind, &grid, &reveal),
        (None, None) => None,
    };
    let wins = step.wins.iter().enumerate().map(|(index, win)| Win {
        key: win.line_id.map_or(PhaseKey::win(index), PhaseKey::line),
        cells: win.cell_set(),
        award: win.award,
    });
    // The client shows the server's figures, even wrong ones.
    let figures = StepFigures {
        spins_left: step.spins_left.unwrap_or(due.figures.spins_left),
        total: step.total.unwrap_or(due.figures.total),
        feature_win: step.feature_win.unwrap_or(due.figures.feature_win),
        ..due.figures
    };
    RoundStep {
        kind,
        is_reveal_free: step.reveal.is_none()
            && (rules.tumbles || !matches!(kind, StepKind::Spin | StepKind::FreeSpin)),
        reveal,
        still,
        unchanged,
        tease,
        is_tease_stated: step.tease.is_some(),
        wins: wins.collect(),
        figures,
        grid,
        ..RoundStep::default()
    }
}
