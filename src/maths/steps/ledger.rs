//! Follows a round from step to step, and says what is due in each. The audit, the mock server and the editor all go
//! by it. A figure that a step states is carried on in place of the one that was due, so that one mistake is one finding.

use std::sync::Arc;

use super::grid_changes::StepGrid;
use super::grid_wins::{GridWin, WinFinder, WinKind};
use crate::model::{
    CellGrowth, CellSet, CellValue, Feature, Game, Grid, Money, Multiple, Name, Package, RawReceipt, RawStep, RawWin,
    StepFigures, StepKind, StepRules, SymbolMultipliers,
};

/// What the steps before it decide of a step, and what follows from its own grid.
#[derive(Clone, Debug, Default)]
pub struct DueStep {
    /// The kind of step that had to come. `None` if the round was over.
    pub kind: Option<StepKind>,
    /// Whether the cap had been reached, after which a round may stop or go on.
    pub was_capped: bool,
    pub before: Option<Arc<StepGrid>>,
    /// The step's own grid, if it has one.
    pub board: Option<Arc<StepGrid>>,
    pub removed: CellSet,
    pub held: CellSet,
    pub multiplier: Multiple,
    pub cell_multipliers: Vec<CellValue>,
    pub wins: Vec<GridWin>,
    /// Whether those are the wins of the grid `before`.
    pub pays_grid_before: bool,
    /// Whether the spin's scatters had been paid.
    pub were_scatters_paid: bool,
    /// The cells whose prizes are paid, in the last respin.
    pub prizes: CellSet,
    pub spin_multiplier: Multiple,
    /// The free spins that its grid awards, unless they are taken as stated.
    pub spins_awarded: Option<u16>,
    /// What the round had won before it, capped.
    pub total_before: Money,
    pub figures: StepFigures,
}

#[derive(Clone)]
pub struct Ledger<'a> {
    pub game: &'a Game,
    pub rules: &'a StepRules,
    pub bet: Money,
    pub cap: Option<Money>,
    buys: Option<Feature>,
    /// The free spins that a Pick & Click bonus gives once the first spin is over, until they start.
    package: Option<Package>,
    free_spin_multiplier: Multiple,
    finds_wins: bool,
    steps: usize,
    board: Option<Arc<StepGrid>>,
    /// The cells of the latest grid that a transform has to change.
    changing: CellSet,
    /// The cells that the latest step's wins remove.
    winning: CellSet,
    last: StepFigures,
    cell_multipliers: Vec<CellValue>,
    has_paid_scatters: bool,
    free_spins_left: u16,
    respins_left: u16,
    /// These three are before the cap.
    spin_win: Money,
    total: Money,
    total_before_feature: Option<Money>,
}

impl<'a> Ledger<'a> {
    /// Before the first step. `None` in a version 1 game, or with no bet.
    pub fn of(game: &'a Game, record: &RawReceipt) -> Option<Self> {
        let (rules, bet, stepped) = (game.step_rules.as_deref()?, record.bet?, record.stepped.as_deref()?);
        let buys = rules.mode(stepped.mode.as_deref()).and_then(|mode| mode.buys);
        let package = stepped.package.or_else(|| likeliest_package(game, record));
        let jackpot = record.jackpot.as_ref().and_then(|jackpot| jackpot.award).unwrap_or_default();
        let usual_multiplier = rules.free_spins.as_ref().map(|free| free.multiplier).unwrap_or_default();
        Some(Self {
            game,
            rules,
            bet,
            buys,
            package,
            cap: rules.cap_in(stepped.mode.as_deref()).map(|cap| cap.of(bet)),
            free_spin_multiplier: package
                .map_or(usual_multiplier, |package| Multiple::whole(package.multiplier.into())),
            finds_wins: true,
            steps: 0,
            board: None,
            changing: CellSet::default(),
            winning: CellSet::default(),
            last: StepFigures::default(),
            cell_multipliers: Vec::new(),
            has_paid_scatters: false,
            free_spins_left: 0,
            respins_left: 0,
            spin_win: Money::ZERO,
            total: jackpot,
            total_before_feature: None,
        })
    }

    /// Leaves [`DueStep::wins`] empty. Finding them is most of the work, and no figure depends on them.
    pub fn without_wins(self) -> Self {
        Self { finds_wins: false, ..self }
    }

    /// What is due in each step of a receipt, and the ledger after the last.
    pub fn through(mut self, record: &RawReceipt) -> (Vec<DueStep>, Self) {
        let (steps, mut all) = (record.steps(), Vec::with_capacity(record.steps().len()));
        for (index, step) in steps.iter().enumerate() {
            let next = steps[index + 1..].iter().map(RawStep::kind).find(|&kind| kind != StepKind::Other);
            let ends_spin = next.map(StepKind::starts_spin).or((!record.has_more()).then_some(true));
            let mut due = self.take(step, ends_spin);
            due.figures.ends_feature &= next.is_none_or(StepKind::starts_spin);
            // The cap can end a feature that has spins left.
            due.figures.ends_feature |= next.is_none() && !record.has_more() && self.total_before_feature.is_some();
            all.push(due);
        }
        (all, self)
    }

    pub fn capped(&self, amount: Money) -> Money {
        self.cap.map_or(amount, |cap| amount.min(cap))
    }

    pub fn total(&self) -> Money {
        self.capped(self.total)
    }

    pub fn is_capped(&self) -> bool {
        self.cap.is_some_and(|cap| self.total >= cap)
    }

    pub fn board(&self) -> Option<&StepGrid> {
        self.board.as_deref()
    }

    /// What the round had won when its free spins or respins started.
    pub fn total_before_feature(&self) -> Option<Money> {
        self.total_before_feature
    }

    pub fn buys(&self) -> Option<Feature> {
        self.buys
    }

    /// Whether the next step waits for the player's pick.
    pub fn awaits_package(&self) -> bool {
        self.package.is_some() && self.steps > 0 && self.last.ends_spin
    }

    /// The kind of step that has to come next. `None` once the round is over.
    pub fn next_kind(&self) -> Option<StepKind> {
        if self.steps == 0 {
            let is_all_respins = self.buys == Some(Feature::Respins)
                && self.rules.respins.as_ref().is_some_and(|respins| respins.count.is_none());
            return Some(if is_all_respins { StepKind::Respin } else { StepKind::Spin });
        }
        if !self.changing_cells().is_empty() {
            Some(StepKind::Transform)
        } else if self.rules.tumbles && !self.winning.is_empty() {
            Some(StepKind::Tumble)
        } else if self.respins_left > 0 {
            Some(StepKind::Respin)
        } else {
            (self.free_spins_left > 0 || self.package.is_some()).then_some(StepKind::FreeSpin)
        }
    }

    /// The symbols that fill their reel in the present spin.
    pub fn expanding(&self) -> Vec<Name> {
        let mut symbols = self.rules.expanding.clone();
        if let (Some(free), StepKind::FreeSpin) = (&self.rules.free_spins, self.last.spin_kind) {
            symbols.extend_from_slice(&free.expanding);
        }
        symbols
    }

    pub fn changing_cells(&self) -> CellSet {
        self.changing
    }

    fn find_changing_cells(&self) -> CellSet {
        let Some(StepGrid { grid, .. }) = self.board() else { return CellSet::default() };
        let expanding = grid.cells_of_any(&self.expanding());
        let mut cells = grid.cells_of_any(&self.rules.transforming);
        if !expanding.is_empty() {
            let others = grid.cells().minus(expanding);
            for cell in expanding.iter() {
                cells = cells.union(others.on_reel(cell.reel));
            }
        }
        cells
    }

    /// The cells that a next step of this kind leaves as they are, and those that it takes out.
    pub fn held_and_removed(&self, kind: StepKind) -> (CellSet, CellSet) {
        let (none, Some(StepGrid { grid, .. })) = (CellSet::default(), self.board()) else { return Default::default() };
        match (kind, &self.rules.free_spins, &self.rules.respins) {
            (StepKind::Tumble, ..) => (none, self.winning),
            (StepKind::Respin, _, Some(respins)) => (grid.cells_of(&respins.symbol), none),
            (StepKind::FreeSpin, Some(free), _) if self.last.spin_kind == StepKind::FreeSpin => {
                (grid.cells_of_any(&free.sticky), none)
            }
            _ => (none, none),
        }
    }

    /// Moves on by one step. Unless `ends_spin` says, the spin ends where nothing is left to tumble or transform.
    pub fn take(&mut self, step: &RawStep, ends_spin: Option<bool>) -> DueStep {
        let kind = step.kind();
        let (held, removed) = self.held_and_removed(kind);
        let mut due = DueStep {
            kind: self.next_kind(),
            was_capped: self.is_capped(),
            before: self.board.clone(),
            held,
            removed,
            total_before: if self.steps == 0 { Money::ZERO } else { self.total() },
            ..DueStep::default()
        };
        let had_ended = self.steps > 0 && self.last.ends_spin;
        self.last = StepFigures {
            spins_awarded: 0,
            starts_feature: false,
            ends_feature: false,
            spin_multiplier: Multiple::ONE,
            ..self.last
        };
        due.multiplier = self.multiplier_in(kind);
        if kind.starts_spin() {
            self.start_spin(step);
        }
        self.last.multiplier = step.multiplier.unwrap_or(due.multiplier);
        due.board = StepGrid::of(step).map(Arc::new);
        self.board = due.board.clone().or(self.board.take());
        self.changing = self.find_changing_cells();
        due.cell_multipliers = self.cell_multipliers.clone();
        if let Some(stated) = &step.cell_multipliers {
            self.cell_multipliers.clone_from(stated);
        }
        due.were_scatters_paid = self.has_paid_scatters;
        if kind != StepKind::Other {
            due.pays_grid_before = kind == StepKind::Transform && self.rules.pays_before_transform;
            due.wins = self.grid_wins(if due.pays_grid_before { due.before.as_deref() } else { self.board() });
        }
        self.pay(step);

        let is_settled = !matches!(self.next_kind(), Some(StepKind::Tumble | StepKind::Transform));
        self.last.ends_spin = ends_spin.unwrap_or(is_settled);
        if kind == StepKind::Other {
            self.take_as_stated(step);
        } else if self.last.ends_spin {
            self.end_spin(step, &mut due);
        }
        self.last.ends_spin |= kind == StepKind::Other && had_ended;
        due.figures = self.closing_figures();
        due
    }

    fn are_modifiers_on(&self) -> bool {
        !self.rules.multipliers.only_in_free_spins || self.last.spin_kind == StepKind::FreeSpin
    }

    fn multiplier_in(&self, kind: StepKind) -> Multiple {
        let (multipliers, last) = (&self.rules.multipliers, self.last.multiplier);
        match kind {
            StepKind::Spin | StepKind::Respin => Multiple::ONE,
            StepKind::FreeSpin if multipliers.kept_in_free_spins && self.last.spin_kind == StepKind::FreeSpin => last,
            StepKind::FreeSpin => self.free_spin_multiplier,
            StepKind::Tumble if self.are_modifiers_on() => multipliers.each_tumble.map_or(last, |more| last.plus(more)),
            StepKind::Tumble | StepKind::Transform | StepKind::Other => last,
        }
    }

    fn start_spin(&mut self, step: &RawStep) {
        let kind = step.kind();
        if kind == StepKind::FreeSpin
            && let Some(package) = self.package.take()
        {
            self.free_spins_left = package.spins.into();
        }
        if self.steps == 0 {
            // A feature that was bought can start with no spin before it.
            self.respins_left =
                if let (StepKind::Respin, Some(respins)) = (kind, &self.rules.respins) { respins.spins } else { 0 };
            let later = step.spins_left.unwrap_or(0).saturating_sub(step.spins_awarded.unwrap_or(0));
            self.free_spins_left = if kind == StepKind::FreeSpin { later.saturating_add(1) } else { 0 };
        }
        if kind != StepKind::Spin && self.total_before_feature.is_none() {
            self.total_before_feature = Some(self.total);
            self.last.starts_feature = true;
        }
        if kind != StepKind::FreeSpin || self.last.spin_kind != StepKind::FreeSpin {
            self.cell_multipliers.clear();
        }
        let left = if kind == StepKind::Respin { &mut self.respins_left } else { &mut self.free_spins_left };
        self.last.spins_before = *left;
        if kind != StepKind::Spin {
            *left = left.saturating_sub(1);
        }
        self.last.spins_during = *left;
        (self.last.spin_kind, self.last.spin_start) = (kind, self.steps);
        (self.spin_win, self.has_paid_scatters) = (Money::ZERO, false);
    }

    /// Respins pay nothing but their prizes.
    fn grid_wins(&self, board: Option<&StepGrid>) -> Vec<GridWin> {
        let Some(board) = board else { return Vec::new() };
        if self.last.spin_kind == StepKind::Respin || !self.finds_wins {
            return Vec::new();
        }
        let (game, rules, multiplier) = (self.game, self.rules, self.last.multiplier);
        WinFinder { game, rules, board, cell_multipliers: &self.cell_multipliers, multiplier }.wins()
    }

    pub fn kind_of(&self, win: &RawWin) -> WinKind {
        if self.game.symbol(&win.symbol).is_some_and(|symbol| symbol.scatter) {
            WinKind::Scatters
        } else {
            WinKind::Symbols
        }
    }

    fn pay(&mut self, step: &RawStep) {
        let won: Money = step.wins.iter().map(|win| win.award).sum();
        (self.last.win, self.spin_win, self.total) = (self.capped(won), self.spin_win.plus(won), self.total.plus(won));
        self.steps += 1;
        if step.kind() == StepKind::Other && step.reels.is_none() {
            return;
        }
        self.winning = CellSet::default();
        for win in &step.wins {
            if self.kind_of(win) == WinKind::Scatters {
                self.has_paid_scatters = true;
            } else if self.last.spin_kind != StepKind::Respin && step.kind() != StepKind::Other {
                self.winning = self.winning.union(win.cell_set());
                self.grow_cells(win.cell_set());
            }
        }
    }

    fn grow_cells(&mut self, won: CellSet) {
        let Some(growth) = &self.rules.multipliers.cells else { return };
        if !self.are_modifiers_on() {
            return;
        }
        for cell in won.iter() {
            match self.cell_multipliers.iter_mut().find(|value| value.cell == cell) {
                Some(value) => value.multiplier = value.multiplier.map(|multiplier| grown(growth, multiplier)),
                None => self.cell_multipliers.push(CellValue::multiplying(cell, growth.start)),
            }
        }
        self.cell_multipliers.sort();
    }

    fn take_as_stated(&mut self, step: &RawStep) {
        self.last.spins_awarded = step.spins_awarded.unwrap_or(0);
        self.free_spins_left = step.spins_left.unwrap_or(self.free_spins_left.saturating_add(self.last.spins_awarded));
        if let Some(total) = step.total.filter(|&total| total != self.total()) {
            self.last.win = self.last.win.plus(total.minus(self.total).unwrap_or_default());
            self.total = total;
        }
    }

    fn end_spin(&mut self, step: &RawStep, due: &mut DueStep) {
        let Some(board) = self.board.take() else { return };
        self.winning = if self.is_capped() { CellSet::default() } else { self.winning };
        let applies = self.rules.multipliers.symbols == SymbolMultipliers::SpinEnd && self.are_modifiers_on();
        if applies && self.spin_win > Money::ZERO {
            due.spin_multiplier = Multiple::sum_or_one(board.values.iter().filter_map(|value| value.multiplier));
        }
        self.last.spin_multiplier = step.spin_multiplier.unwrap_or(due.spin_multiplier);
        let multiplied = self.last.spin_multiplier.of(self.spin_win);
        self.total = self.total.minus(self.spin_win).unwrap_or_default().plus(multiplied);
        self.spin_win = multiplied;

        due.spins_awarded = Some(0);
        if self.last.spin_kind != StepKind::Respin {
            self.award_free_spins(step, &board.grid, due);
        }
        self.count_respins(&board.grid, due);
        self.last.ends_feature =
            self.total_before_feature.is_some() && self.free_spins_left == 0 && self.respins_left == 0;
        self.board = Some(board);
    }

    fn award_free_spins(&mut self, step: &RawStep, grid: &Grid, due: &mut DueStep) {
        let symbol = self.rules.free_spins.as_ref().and_then(|free| free.symbol.as_ref());
        let count = symbol.map_or(0, |symbol| grid.cells_of(symbol).len());
        let is_retrigger = self.last.spin_kind == StepKind::FreeSpin;
        due.spins_awarded = self.rules.spins_for(count, is_retrigger);
        if self.buys == Some(Feature::FreeSpins) && !is_retrigger && count == 0 {
            due.spins_awarded = None;
        }
        let by_counter = step.spins_left.map(|left| left.saturating_sub(self.free_spins_left));
        self.last.spins_awarded = step.spins_awarded.or(due.spins_awarded).or(by_counter).unwrap_or(0);
        self.free_spins_left = self.free_spins_left.saturating_add(self.last.spins_awarded);
    }

    fn count_respins(&mut self, grid: &Grid, due: &mut DueStep) {
        let Some(respins) = &self.rules.respins else { return };
        let showing = grid.cells_of(&respins.symbol);
        if self.last.spin_kind != StepKind::Respin {
            if respins.count.is_some_and(|count| showing.len() >= count) {
                self.respins_left = respins.spins;
                self.last.spins_awarded = self.last.spins_awarded.max(respins.spins);
            }
            return;
        }
        if respins.resets && !showing.minus(due.held).is_empty() {
            self.respins_left = respins.spins;
        }
        if self.respins_left == 0 || showing == grid.cells() {
            due.prizes = showing;
        }
    }

    /// Respins on a full grid may stop, or be played out.
    pub fn is_grid_full(&self) -> bool {
        let (Some(respins), Some(StepGrid { grid, .. })) = (&self.rules.respins, self.board()) else { return false };
        self.last.spin_kind == StepKind::Respin && grid.cells_of(&respins.symbol) == grid.cells()
    }

    fn closing_figures(&mut self) -> StepFigures {
        let are_respins_next = self.last.spin_kind == StepKind::Respin || self.respins_left > 0;
        self.last.spins_left = if are_respins_next { self.respins_left } else { self.free_spins_left };
        let in_feature = self.total_before_feature.and_then(|before| self.total.minus(before));
        self.last.feature_win = self.capped(in_feature.unwrap_or_default());
        (self.last.spin_win, self.last.total) = (self.capped(self.spin_win), self.total());
        self.last
    }
}

fn grown(growth: &CellGrowth, multiplier: Multiple) -> Multiple {
    let multiplied = multiplier.times(growth.times);
    let grown = growth.add.map_or(multiplied, |more| multiplied.plus(more));
    growth.most.map_or(grown, |most| grown.min(most))
}

/// A log of receipts does not say which package was picked, so it is the one that the first free spin fits best.
fn likeliest_package(game: &Game, record: &RawReceipt) -> Option<Package> {
    let mut free_spins = record.steps().iter().filter(|step| step.kind() == StepKind::FreeSpin);
    let (first, count) = (free_spins.next(), 1 + free_spins.count());
    let fit = |package: &Package| {
        let Some(first) = first else { return 0 };
        let spins = first.spins_left.map_or(count, |left| usize::from(left) + 1);
        u8::from(spins == usize::from(package.spins))
            + u8::from(first.multiplier == Some(Multiple::whole(package.multiplier.into())))
    };
    record.triggers.packages(game).into_iter().max_by_key(fit)
}
