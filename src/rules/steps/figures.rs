//! Each step's triggers, counters, multipliers and sums.

use super::step_audit::StepAudit;
use crate::model::{CellSet, CellValue, Money, Rule, Stated, rule_rows, words};

rule_rows! {
    WrongTrigger: Error, Server, EveryGame,
        situation Some(FeatureAwarded), observes [], spared [],
        must "A spin awards the free spins that the scatters on its last grid call for."
        what "`spinsAwarded` is not what the game's `trigger` or `retrigger` gives for that count, or a book's trigger names other cells than the scatters'."
        why "The player can count the scatters, and the help says what each count gives."
        example "Four scatters award only the eight spins that three scatters give."
        fix "Count on the grid that the spin ends on, and use the highest count in the table that it reaches."
    SpinsLeft: Error, Server, EveryGame,
        situation Some(FeatureAwarded), observes [], spared [],
        must "The number of spins left goes down by one with each spin, and up by the spins that are awarded."
        what "`spinsLeft`, or a book's `updateFreeSpin`, does not follow from the spins awarded and played. Respins go back to their full number when the game says that a new symbol resets them."
        why "The client shows this figure, and the player counts with it."
        example "The counter says 5 in two spins running."
        fix "Count the spins that have not started, after this step's award."
    WrongMultiplier: Error, Server, EveryGame,
        situation Some(Stepped), observes [], spared [],
        must "Each multiplier starts, grows and resets as the game says."
        what "A step's `multiplier`, `cellMultipliers` or `spinMultiplier` is not what the steps before it and the game's `multipliers` give."
        why "Every later win is multiplied by it."
        example "The multiplier goes from 2× to 4× in a game where each tumble adds 1."
        fix "Correct the server, or the game file. If the game has a rule of its own, put `multipliers` in `stated`."
    RunningTotal: Error, Server, EveryGame,
        situation Some(Stepped), observes [], spared [],
        must "A running total is the sum of the wins so far, up to the cap."
        what "A step's `total`, or a sum that a book repeats such as `setWin`, is not what the wins add up to."
        why "The figure on screen would not be the sum of what was just shown."
        example "The total leaves out the win of the spin that triggered the feature."
        fix "Add each step's awards to the last total, then apply the spin's multiplier and the cap."
    FeatureTotal: Error, Server, EveryGame,
        situation Some(FeatureAwarded), observes [], spared [],
        must "The total at the end of a feature is the sum of what its spins won."
        what "A step's `featureWin`, or a book's `freeSpinEnd`, is not the sum of the wins since the feature started."
        why "The player is told of one amount and paid another."
        example "The closing screen says 18.09 where the spins paid 18.10, because the figure is cut off and not rounded."
        fix "Add up whole minor units, or round this figure as the others are rounded."
    StatedLevel: Error, Server, EveryGame,
        situation Some(LevelReached), observes [], spared [],
        must "A stated win level is the one that the amount reaches."
        what "A step's `winLevel` is not the level of the step's win, nor that of its spin, its feature or its round. In a book, `winLevel` does not fit its event's amount."
        why "The client chooses its celebration by it."
        example "A win of 2× is sent as a mega win."
        fix "Work the level out from the amount, with the limits of the game's `winLevels`."
}

impl StepAudit<'_> {
    pub fn figures(&mut self) {
        self.trigger();
        if !self.is_stated(Stated::Multipliers) {
            self.multipliers();
        }
        self.sums();
    }

    fn trigger(&mut self) {
        let (step, figures) = (self.step, self.due.figures);
        let due = if figures.ends_spin { self.due.spins_awarded } else { Some(0) };
        if let Some((stated, due)) = step.spins_awarded.zip(due).filter(|(stated, due)| stated != due)
            && !step.is_stated
        {
            let symbol = self.ledger.rules.free_spins.as_ref().and_then(|free| free.symbol.as_ref());
            let (cells, reason) = match symbol.zip(step.reels.as_ref()) {
                _ if !figures.ends_spin => (CellSet::default(), "they belong in the spin's last step".to_owned()),
                Some((symbol, grid)) => (
                    grid.cells_of(symbol),
                    format!("{} of {symbol} on the grid give {due}", grid.cells_of(symbol).len()),
                ),
                None => (CellSet::default(), "the game file names no symbol that awards any".to_owned()),
            };
            let (message, grid) = (
                format!("It awards {}, but {reason}.", words::counted(stated.into(), "free spin")),
                self.place("/reels"),
            );
            self.flag(Rule::WrongTrigger, "/spinsAwarded", message).against(grid, "the grid").cells(cells);
        }
        if let Some(stated) = step.spins_left.filter(|&stated| stated != figures.spins_left) {
            let message = format!(
                "It has {} left, but the spins awarded less those played come to {}.",
                words::counted(stated.into(), "spin"),
                figures.spins_left
            );
            self.flag(Rule::SpinsLeft, "/spinsLeft", message);
        }
    }

    fn multipliers(&mut self) {
        let (step, due) = (self.step, self.due);
        if let Some(stated) = step.multiplier.filter(|&stated| stated != due.multiplier) {
            let message =
                format!("The multiplier is {stated}, but the game and the steps before it make it {}.", due.multiplier);
            self.flag(Rule::WrongMultiplier, "/multiplier", message);
        }
        // With nothing won, there is nothing for it to multiply.
        if let Some(stated) =
            step.spin_multiplier.filter(|&stated| stated != due.spin_multiplier && due.figures.spin_win > Money::ZERO)
        {
            let message = format!(
                "The spin's win is multiplied by {stated}, but the symbols on its last grid give {}.",
                due.spin_multiplier
            );
            let values = self.place("/values");
            self.flag(Rule::WrongMultiplier, "/spinMultiplier", message).against(values, "what the symbols carry");
        }
        let Some(stated) = &step.cell_multipliers else { return };
        let on = |values: &[CellValue], cell| CellValue::at(values, cell).and_then(|value| value.multiplier);
        let mut named = stated.iter().chain(&due.cell_multipliers).map(|value| value.cell);
        if let Some(cell) = named.find(|&cell| on(stated, cell) != on(&due.cell_multipliers, cell)) {
            let words = |values| {
                on(values, cell).map_or_else(|| "no multiplier".to_owned(), |multiplier| multiplier.to_string())
            };
            let message = format!(
                "The cell {cell} has {}, but its wins so far give it {}.",
                words(stated),
                words(&due.cell_multipliers)
            );
            self.flag(Rule::WrongMultiplier, "/cellMultipliers", message).cells([cell].into_iter().collect());
        }
    }

    fn sums(&mut self) {
        let (step, figures, ledger) = (self.step, self.due.figures, self.ledger);
        if let Some(stated) = step.total.filter(|&stated| stated != figures.total) {
            let message = format!("The running total is {stated}, but the wins so far come to {}.", figures.total);
            self.flag(Rule::RunningTotal, "/total", message);
        }
        // At the cap, a feature may announce all that it won, or only what is paid of that.
        let is_cut = |stated: Money| {
            Some(figures.total) == ledger.cap
                && ledger.total_before_feature().map(|before| before.plus(stated)) == ledger.cap
        };
        if let Some(stated) = step.feature_win.filter(|&stated| stated != figures.feature_win && !is_cut(stated)) {
            let message = format!("The feature's win is given as {stated}, but its spins won {}.", figures.feature_win);
            self.flag(Rule::FeatureTotal, "/featureWin", message);
        }
        let level_of =
            |amount| ledger.rules.win_level(ledger.bet, amount).map(|index| &ledger.rules.win_levels[index].name);
        if let Some(stated) = &step.win_level
            && figures.amounts().into_iter().all(|amount| level_of(amount) != Some(stated))
        {
            let due =
                level_of(figures.spin_win).map_or_else(|| "reaches none".to_owned(), |name| format!("is `{name}`"));
            let message = format!(
                "The win level is `{stated}`, but a win of {} on a bet of {} {due}.",
                figures.spin_win, ledger.bet
            );
            self.flag(Rule::StatedLevel, "/winLevel", message);
        }
    }
}
