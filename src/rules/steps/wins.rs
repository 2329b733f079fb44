//! Each step's wins against its grid.

use super::step_audit::StepAudit;
use crate::maths::stands_for;
use crate::maths::steps::{GridWin, StepGrid, WinKind};
use crate::model::{CellSet, Money, Multiple, RawWin, Rule, Stated, StepKind, rule_rows};
use crate::rules::receipt_audit::here;

rule_rows! {
    WinMismatch: Error, Server, EveryGame,
        situation Some(StepWon), observes [], spared [],
        must "Each win of a step is one that its grid has, with all of its cells, and is listed once."
        what "A win has a line, a symbol or cells that are not those of a win on the step's grid, or comes twice."
        why "The player would see symbols light up that did not win, and be paid for them."
        example "A cluster of six is paid with a seventh cell that does not touch it."
        fix "Work the wins out from the grid that goes into the same step. If the game has a rule of its own for them, put `wins` in the game file's `stated`."
    WinMissing: Error, Server, EveryGame,
        situation Some(Stepped), observes [], spared [],
        must "Every win on a step's grid is in its `wins`."
        what "The grid has a line, ways, a cluster, a count or a scatter pay that is not listed, or the last respin leaves a prize unpaid."
        why "The player sees a win that is never shown or paid."
        example "Eight of a symbol lie on the grid after a tumble, and the round ends."
        fix "Look for wins again after every change of the grid."
    WinAmount: Error, Server, EveryGame,
        situation Some(StepWon), observes [], spared [],
        must "Each win pays what the paytable and the multipliers give."
        what "An award is not the symbol's pay times the bet, times the number of ways and every multiplier that applies. An award that is reduced to the cap is allowed."
        why "The help states these figures, and the certified return depends on them."
        example "A line through a ×3 wild is paid without the multiplier."
        fix "Correct the server, or the game file's `pays` or `multipliers`. If the game has a modifier of its own, put `pays` in `stated`."
}

impl StepAudit<'_> {
    pub fn wins(&mut self) {
        if self.is_stated(Stated::Wins) {
            return;
        }
        if self.due.figures.spin_kind == StepKind::Respin {
            return self.prizes();
        }
        let (step, due) = (self.step, self.due);
        let mut claimed_by: Vec<Option<usize>> = vec![None; due.wins.len()];
        for (index, win) in step.wins.iter().enumerate() {
            let fitting = due.wins.iter().enumerate().filter(|(_, found)| is_same_win(win, found));
            let best = fitting.min_by_key(|&(at, found)| (found.cells != win.cell_set(), claimed_by[at].is_some()));
            match best {
                Some((at, found)) => match claimed_by[at].replace(index) {
                    Some(first) => self.twice(index, first),
                    None => self.win(index, win, found),
                },
                None => self.not_on_grid(index, win),
            }
        }
        let has_wrong_win = self.findings.iter().any(|finding| finding.rule == Rule::WinMismatch);
        if self.is_changed_next || has_wrong_win {
            return;
        }
        for (found, _) in due.wins.iter().zip(claimed_by).filter(|(_, claim)| claim.is_none()) {
            if found.kind == WinKind::Symbols || (due.figures.ends_spin && !due.were_scatters_paid) {
                let message = format!("The grid has {}, which is not in `wins`.", described(found));
                let grid = self.place("/reels");
                self.flag(Rule::WinMissing, "/wins", message)
                    .against(grid, format!("it wins at {}", found.cells))
                    .cells(found.cells);
            }
        }
    }

    fn twice(&mut self, index: usize, first: usize) {
        let (win, earlier) = (&self.step.wins[index], self.place(&format!("/wins/{first}")));
        let message = format!("The win of {} at {} is awarded twice.", win.symbol, win.cell_set());
        self.flag(Rule::WinMismatch, &format!("/wins/{index}"), message)
            .against(earlier, "first awarded here")
            .cells(win.cell_set());
    }

    fn not_on_grid(&mut self, index: usize, win: &RawWin) {
        let (pointer, message) = match win.line_id {
            Some(id) if self.ledger.game.line(id).is_none() => ("/lineId", format!("The game has no line {id}.")),
            Some(id) => {
                ("/lineId", format!("Line {id} is paid for {}, and the grid has no win on that line.", win.symbol))
            }
            None => {
                ("/symbol", format!("{} is paid at {}, where the grid has no such win.", win.symbol, win.cell_set()))
            }
        };
        let grid = self.place("/reels");
        self.flag(Rule::WinMismatch, &format!("/wins/{index}{pointer}"), message)
            .against(grid, "the grid")
            .cells(win.cell_set());
    }

    fn win(&mut self, index: usize, win: &RawWin, found: &GridWin) {
        let cells = win.cell_set();
        let found = &GridWin { factor: found.factor.times(win.stated_multiplier.unwrap_or_default()), ..found.clone() };
        let (_, repeats) = CellSet::with_repeats(win.cells.iter().copied());
        if !repeats.is_empty() {
            let message = format!("The win of {} names {repeats} twice.", win.symbol);
            self.flag(Rule::WinMismatch, &format!("/wins/{index}/cells"), message).cells(repeats);
        } else if found.kind == WinKind::Scatters && self.due.were_scatters_paid {
            let message = format!("{} is paid a second time in one spin.", win.symbol);
            self.flag(Rule::WinMismatch, &format!("/wins/{index}"), message).cells(cells);
        } else if (cells != found.cells || win.symbol != found.symbol) && !self.is_equal_reading(win, found) {
            let key = if win.symbol == found.symbol { "cells" } else { "symbol" };
            let message = format!(
                "The win is given as {} at {cells}, but the grid has {} at {}.",
                win.symbol,
                described(found),
                found.cells
            );
            let grid = self.place("/reels");
            let concerned = if cells == found.cells { cells } else { cells.differing(found.cells) };
            self.flag(Rule::WinMismatch, &format!("/wins/{index}/{key}"), message)
                .against(grid, "the grid")
                .cells(concerned);
        } else if !self.is_stated(Stated::Pays)
            && cells == found.cells
            && !self.is_rightly_paid(win.award, found.multiple())
        {
            let (bet, award) = (self.ledger.bet, win.award);
            let factor = if found.factor == Multiple::ONE {
                String::new()
            } else {
                format!(", times {} for its ways and multipliers", found.factor.as_decimal().normalize())
            };
            let due = self.ledger.capped(found.multiple().of(bet));
            let message = format!(
                "The award for {} is {award}, but it pays {} the bet of {bet}{factor}, which is {due}.",
                described(found),
                found.pay
            );
            self.flag(Rule::WinAmount, &format!("/wins/{index}/award"), message)
                .against(here("/bet"), "the bet")
                .cells(cells);
        }
    }

    /// A line that starts with wilds can be read in two ways that pay the same.
    fn is_equal_reading(&self, win: &RawWin, found: &GridWin) -> bool {
        let game = self.ledger.game;
        let board = if self.due.pays_grid_before { self.due.before.as_deref() } else { self.due.board.as_deref() };
        let (Some(line), Some(StepGrid { grid, .. })) = (found.line_id.and_then(|id| game.line(id)), board) else {
            return false;
        };
        let run: CellSet = line
            .cells()
            .take_while(|&cell| grid.get(cell).is_some_and(|own| stands_for(game, own, &win.symbol)))
            .collect();
        let pay = game.symbol(&win.symbol).and_then(|symbol| symbol.pays.get(&(run.len() as u8)));

        run == win.cell_set()
            && pay == Some(&found.pay)
            && !grid.cells_of(&win.symbol).within(run).is_empty()
            && self.is_rightly_paid(win.award, found.multiple())
    }

    /// An award that reaches the cap may be cut to it, or to what is left below it.
    fn is_rightly_paid(&self, award: Money, multiple: Multiple) -> bool {
        let (bet, in_full) = (self.ledger.bet, multiple.of(self.ledger.bet));
        let won: Money = self.step.wins.iter().map(|win| win.award).sum();
        let is_cut = |cap: Money| award < in_full && (award == cap || self.due.total_before.plus(won) == cap);
        multiple.gives(bet, award) || self.ledger.cap.is_some_and(is_cut)
    }

    /// The prizes may be paid as one win, or as several.
    fn prizes(&mut self) {
        let (step, Some(board)) = (self.step, &self.due.board) else { return };
        let mut unpaid = self.due.prizes;
        for (index, win) in step.wins.iter().enumerate() {
            let cells = win.cell_set();
            let due: Money = cells.iter().filter_map(|cell| board.prize_at(cell)).sum();
            if !cells.minus(unpaid).is_empty() {
                let message = format!(
                    "A prize is paid at {}, where none is due. Each is paid once, in the last respin.",
                    cells.minus(unpaid)
                );
                self.flag(Rule::WinMismatch, &format!("/wins/{index}/cells"), message).cells(cells.minus(unpaid));
            } else if ![due, self.ledger.capped(due)].contains(&win.award) && !self.is_stated(Stated::Pays) {
                let (message, values) = (
                    format!("The award is {}, but the prizes at {cells} come to {due}.", win.award),
                    self.place("/values"),
                );
                self.flag(Rule::WinAmount, &format!("/wins/{index}/award"), message)
                    .against(values, "the prizes")
                    .cells(cells);
            }
            unpaid = unpaid.minus(cells);
        }
        // Respins on a full grid may be played out, and pay at their end.
        if !unpaid.is_empty() && self.due.figures.ends_feature {
            self.flag(Rule::WinMissing, "/wins", format!("The respins end, and the prizes at {unpaid} are not paid."))
                .cells(unpaid);
        }
    }
}

fn is_same_win(win: &RawWin, found: &GridWin) -> bool {
    match win.line_id.zip(found.line_id) {
        Some((stated, id)) => stated == id,
        None => win.symbol == found.symbol && !win.cell_set().within(found.cells).is_empty(),
    }
}

/// "3 of H1 on line 4".
fn described(win: &GridWin) -> String {
    let line = win.line_id.map(|id| format!(" on line {id}")).unwrap_or_default();
    format!("{} of {}{line}", win.cells.len(), win.symbol)
}
