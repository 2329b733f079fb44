//! Each step's grid against the one before it.

use super::reel_stops::{stops_of, tease_on};
use super::step_audit::StepAudit;
use crate::maths::steps::{StepGrid, fallen};
use crate::model::{Cell, CellSet, Grid, Name, RawStep, Rule, Stated, StepKind, rule_rows, words};
use crate::rules::receipt_audit::cell_pointer;

rule_rows! {
    WrongTumble: Error, Server, EveryGame,
        situation Some(Tumbled), observes [], spared [],
        must "A tumble removes the winning symbols and no others. The rest fall straight down, and new ones fill the top."
        what "`removed` is not the cells of the last step's wins, apart from scatter pays. Or a symbol that stayed is not in the cell that it should fall to, or its prize or multiplier has changed."
        why "The player watches each symbol fall, and would see one change or vanish."
        example "A wild that two clusters share is removed twice, and takes its neighbour with it."
        fix "Remove the set of winning cells, and keep each reel's order. If other symbols explode too, put `grids` in the game file's `stated`."
    WrongHold: Error, Server, EveryGame,
        situation Some(CellsHeld), observes [], spared [],
        must "A held or sticky symbol stays where it is, and keeps its prize."
        what "In a respin or a free spin, a cell that is held has another symbol or prize than in the step before, or `held` is not the cells that the game holds."
        why "The player has been shown that this symbol is theirs."
        example "A coin of 5× becomes one of 2× in the next respin."
        fix "Draw only the cells that are not held."
    WrongTransform: Error, Server, EveryGame,
        situation Some(Transformed), observes [], spared [],
        must "A transform fills each expanding symbol's reel, turns the transforming symbols into one symbol, and changes nothing else."
        what "In a game that names such symbols, a transform leaves one as it was, or changes another cell."
        why "The wins that follow are read from this grid."
        example "A wild expands over four of its reel's five rows."
        fix "Change the cells that the game's rule names. If it has a rule of its own, put `grids` in `stated`."
    StatedTease: Error, Server, EveryGame,
        situation Some(Teased), observes [], spared [],
        must "Once enough scatters have landed for the game's `tease`, a step teases the reels that are still to land."
        what "A step's `tease`, or a book's `anticipation`, names other reels than the grid and the game's `tease` give."
        why "A tease that does not match the symbols shows a false near win, or gives the result away."
        example "Reels 3 and 4 are teased with one scatter showing, where the game asks for two."
        fix "Count the scatters reel by reel, and tease from the reel after the one that makes the count."
}

impl StepAudit<'_> {
    pub fn grid(&mut self) {
        let Some(board) = self.due.board.as_deref() else { return };
        self.reveal(&board.grid);
        self.tease(&board.grid);
        let Some(before) = &self.due.before else { return };
        if self.follows_stated || self.step.is_stated {
            return;
        }
        match self.step.kind() {
            StepKind::Tumble => self.tumble(before, board),
            StepKind::FreeSpin | StepKind::Respin => self.hold(before, board),
            StepKind::Transform => self.transform(before, board),
            StepKind::Spin | StepKind::Other => {}
        }
    }

    /// A reveal need not name the cells that stay as they are.
    fn reveal(&mut self, grid: &Grid) {
        let Some(stops) = &self.step.reveal else { return };
        let (named, repeats) = CellSet::with_repeats(stops.iter().flatten().copied());
        let absent =
            grid.cells().minus(named).minus(unchanged_cells(self.step, self.due.before.as_deref(), self.due.held));
        let wrong = absent.union(repeats).union(named.minus(grid.cells()));
        if !wrong.is_empty() {
            let message =
                format!("`reveal` is wrong about {wrong}. It must name each cell that lands once, and no other.");
            self.flag(Rule::RevealOrder, "/reveal", message).cells(wrong);
        }
    }

    fn tease(&mut self, grid: &Grid) {
        let (Some(stated), Some(tease)) = (&self.step.tease, &self.ledger.rules.tease) else { return };
        let is_short_of_a_tease =
            tease.count_in(self.step.kind()).is_none_or(|count| grid.cells_of(&tease.symbol).len() < count);
        if stated.is_empty() && is_short_of_a_tease {
            return;
        }
        let stops = stops_of(self.step, grid.cells());
        let after = tease_on(tease, self.step.kind(), grid, &stops).map_or(grid.cells(), |due| due.after);
        let to_land = grid.cells().minus(after);
        let is_eligible = |reel: &u8| tease.reels.is_empty() || tease.reels.contains(reel);
        let due: Vec<u8> =
            (0..self.ledger.game.reels).filter(|&reel| !to_land.on_reel(reel).is_empty()).filter(is_eligible).collect();
        if due.iter().any(|reel| !stated.contains(reel)) || stated.iter().any(|reel| !due.contains(reel)) {
            let reels = |reels: &[u8]| {
                if reels.is_empty() { "no reel".to_owned() } else { format!("reel {}", words::list(reels)) }
            };
            let message = format!(
                "It teases {}, but the {} symbols on the grid call for a tease of {}.",
                reels(stated),
                tease.symbol,
                reels(&due)
            );
            let place = self.place("/reels");
            self.flag(Rule::StatedTease, "/tease", message)
                .against(place, "the grid")
                .cells(grid.cells_of(&tease.symbol));
        }
    }

    fn tumble(&mut self, before: &StepGrid, board: &StepGrid) {
        let (due, is_stated) = (self.due.removed, self.is_stated(Stated::Grids));
        let stated: Option<CellSet> = self.step.removed.as_ref().map(|cells| cells.iter().copied().collect());
        // A tumble that nothing called for is told as that.
        if (is_stated && stated.is_none()) || (due.is_empty() && !is_stated) {
            return;
        }
        if let Some(stated) = stated.filter(|&stated| stated != due && !is_stated) {
            let (kept, taken) = (due.minus(stated), stated.minus(due));
            let message = if kept.is_empty() {
                format!("It removes {taken}, which won nothing.")
            } else {
                format!("It leaves {kept}, which won.")
            };
            let wins = self.place_before("/wins");
            self.flag(Rule::WrongTumble, "/removed", message)
                .against(wins, "the wins before it")
                .cells(stated.differing(due));
            return;
        }
        if before.grid.cells() != board.grid.cells() && !is_stated {
            self.flag(Rule::WrongTumble, "/reels", "It changes the height of a reel.".to_owned());
            return;
        }
        for (from, to) in fallen(before.grid.cells(), stated.unwrap_or(due)) {
            let is_same_value = is_stated
                || (before.multiplier_at(from), before.prize_at(from)) == (board.multiplier_at(to), board.prize_at(to));
            if before.grid.get(from) != board.grid.get(to) || !is_same_value {
                let message = format!(
                    "{} was at {from} and should be at {to} after the tumble, but the grid has {} there.",
                    symbol_at(before, from),
                    symbol_at(board, to)
                );
                return self.flag_change(Rule::WrongTumble, from, to, message);
            }
        }
    }

    fn hold(&mut self, before: &StepGrid, board: &StepGrid) {
        let stated: Option<CellSet> = self.step.held.as_ref().map(|cells| cells.iter().copied().collect());
        let due = if self.is_stated(Stated::Grids) { CellSet::default() } else { self.due.held };
        if let Some(stated) = stated.filter(|&stated| stated != due && !due.is_empty()) {
            let (message, grid) = (
                format!("It holds {stated}, but by the game's rules it should hold {due}."),
                self.place_before("/reels"),
            );
            self.flag(Rule::WrongHold, "/held", message)
                .against(grid, "the grid before it")
                .cells(stated.differing(due));
            return;
        }
        for cell in stated.unwrap_or(due).iter() {
            if (before.grid.get(cell), before.prize_at(cell)) != (board.grid.get(cell), board.prize_at(cell)) {
                let message = format!(
                    "{} is held at {cell}, where the grid now has {}.",
                    symbol_at(before, cell),
                    symbol_at(board, cell)
                );
                return self.flag_change(Rule::WrongHold, cell, cell, message);
            }
        }
    }

    fn transform(&mut self, before: &StepGrid, board: &StepGrid) {
        let rules = self.ledger.rules;
        if self.is_stated(Stated::Grids) || !rules.later_kinds().contains(&StepKind::Transform) {
            return;
        }
        let in_free_spins = rules
            .free_spins
            .iter()
            .filter(|_| self.due.figures.spin_kind == StepKind::FreeSpin)
            .flat_map(|free| &free.expanding);
        let expanding: Vec<Name> = rules.expanding.iter().chain(in_free_spins).cloned().collect();
        let (sources, hidden) = (before.grid.cells_of_any(&expanding), before.grid.cells_of_any(&rules.transforming));
        let revealed =
            hidden.iter().find_map(|cell| board.grid.get(cell)).filter(|name| !rules.transforming.contains(name));
        for (cell, was) in before.grid.iter() {
            let due = match sources.on_reel(cell.reel).iter().next() {
                Some(source) if !sources.contains(cell) => before.grid.get(source),
                _ if hidden.contains(cell) => revealed,
                _ => Some(was),
            };
            if board.grid.get(cell) != due {
                let due = due.map_or("another symbol", Name::as_str);
                let message = format!(
                    "{cell} had {was} and should now have {due}, but the grid has {} there.",
                    symbol_at(board, cell)
                );
                return self.flag_change(Rule::WrongTransform, cell, cell, message);
            }
        }
    }

    fn flag_change(&mut self, rule: Rule, from: Cell, to: Cell, message: String) {
        let before = self.place_before(&cell_pointer(from));
        self.flag(rule, &cell_pointer(to), message)
            .against(before, "in the step before")
            .cells([to].into_iter().collect());
    }
}

/// The cells of a step that need no landing. `held` are those that the game holds, where the step names none.
pub fn unchanged_cells(step: &RawStep, before: Option<&StepGrid>, held: CellSet) -> CellSet {
    let Some(before) = before else { return CellSet::default() };
    let same = step.reels.as_ref().unwrap_or(&before.grid).same_as(&before.grid);
    if !step.kind().starts_spin() {
        return same;
    }
    same.within(step.held.as_ref().map_or(held, |cells| cells.iter().copied().collect()))
}

/// "W (3×)", "P (500)".
fn symbol_at(board: &StepGrid, cell: Cell) -> String {
    let symbol = board.grid.get(cell).map_or("nothing", Name::as_str);
    match (board.multiplier_at(cell), board.prize_at(cell)) {
        (_, Some(prize)) => format!("{symbol} ({prize})"),
        (Some(multiplier), None) => format!("{symbol} ({multiplier})"),
        (None, None) => symbol.to_owned(),
    }
}
