//! `receipt/*`: what the server says, against itself and against the game.

use crate::maths;
use crate::model::{
    Award, Cell, CellSet, Finding, Game, Grid, JackpotRecord, LineRecord, LineWin, Money, NO_TIER, Place, Receipt,
    Record, Rule, words,
};

/// Wins beyond the number of the game's lines are surely wrong, and only so many of them are reported.
const MOST_EXTRA_WINS: usize = 50;

/// The findings on one receipt, and the receipt itself unless one of them blocks.
/// Places are pointers into the receipt.
pub fn check_receipt(game: &Game, record: &Record) -> (Vec<Finding>, Option<Receipt>) {
    let findings = audit_receipt(game, record);
    let is_blocked = record.unjudged.is_some() || findings.iter().any(|finding| game.blocks(finding.rule));
    (findings, if is_blocked { None } else { presentable(game, record) })
}

/// The findings alone.
pub fn audit_receipt(game: &Game, record: &Record) -> Vec<Finding> {
    if record.unjudged.is_some() {
        return Vec::new();
    }
    let mut audit = Audit { game, record, findings: Vec::new() };
    for defect in &record.defects {
        audit.flag(defect.rule, &defect.pointer, defect.message.clone());
    }
    audit.reveal();
    if let Some(jackpot) = &record.jackpot {
        audit.jackpot_against_grid(jackpot);
        audit.jackpot_against_itself(jackpot);
    }
    if let Some(wins) = &record.line_wins {
        (0..wins.len().min(game.lines.len() + MOST_EXTRA_WINS)).for_each(|index| _ = audit.line(wins, index));
        audit.missing_lines(wins);
        audit.payout(wins);
    }
    audit.design_target();
    audit.findings.extend(super::pick::check_triggers(game, record));
    audit.findings
}

fn presentable(game: &Game, record: &Record) -> Option<Receipt> {
    let set = |cells: &Vec<Cell>| cells.iter().copied().collect::<CellSet>();
    let line =
        |win: &LineRecord| Some(LineWin { id: win.line_id?, cells: set(win.cells.as_ref()?), award: win.award? });
    let award = |jackpot: &JackpotRecord| Some(Award { tier: jackpot.tier.clone()?, amount: jackpot.award? });
    let grid = record.reels.clone()?;
    Some(Receipt {
        round_id: record.round_id.clone()?,
        currency: record.currency.clone(),
        bet: record.bet?,
        reveal: match &record.reveal {
            Some(steps) => steps.iter().map(set).filter(|step| !step.is_empty()).collect(),
            None => game.reveal_by_reel(),
        },
        jackpot_cells: game.jackpot.as_ref().map(|jackpot| grid.cells_of(&jackpot.symbol)).unwrap_or_default(),
        jackpot: record.jackpot.as_ref().and_then(award).filter(|award| award.tier != NO_TIER),
        lines: record.line_wins.as_ref()?.iter().map(line).collect::<Option<_>>()?,
        payout: record.payout?,
        balance: record.balance,
        pick: record.pick.clone(),
        grid,
    })
}

pub(super) fn here(pointer: &str) -> Place {
    Place::new(0, pointer)
}

/// Each check returns early, with `None`, where one of its inputs is missing or invalid.
pub(super) struct Audit<'a> {
    pub game: &'a Game,
    pub record: &'a Record,
    pub findings: Vec<Finding>,
}

impl Audit<'_> {
    pub fn flag(&mut self, rule: Rule, pointer: &str, message: String) -> &mut Finding {
        let round_id = self.record.round_id.clone();
        self.findings.push_mut(Finding { round_id, ..Finding::new(rule, here(pointer), message) })
    }

    fn reveal(&mut self) -> Option<()> {
        let (named, repeats) = CellSet::with_repeats(self.record.reveal.as_ref()?.iter().flatten().copied());
        let absent = self.game.cells().minus(named);
        let faults = faults([("leaves out", absent), ("repeats", repeats)])?;
        self.flag(Rule::RevealOrder, "/reveal", format!("`reveal` {faults}. It must name every cell once."))
            .cells(absent.union(repeats));
        Some(())
    }

    fn jackpot_against_grid(&mut self, stated: &JackpotRecord) -> Option<()> {
        let symbol = &self.game.jackpot.as_ref()?.symbol;
        let actual = self.record.reels.as_ref()?.cells_of(symbol);
        if let Some(count) = stated.count.filter(|&count| count != actual.len()) {
            let on_grid = words::counted(actual.len(), symbol);
            self.flag(
                Rule::CountMismatch,
                "/jackpot/count",
                format!("The count is {count}, but the grid has {on_grid}."),
            )
            .against(here("/reels"), format!("{on_grid} here"))
            .cells(actual);
        }
        let cells = stated.cells.as_ref()?;
        if cells.is_empty() && stated.tier.as_ref().is_none_or(|tier| tier == NO_TIER) {
            return None;
        }
        let (named, repeats) = CellSet::with_repeats(cells.iter().copied());
        let faults = faults([
            ("leaves out", actual.minus(named)),
            ("wrongly names", named.minus(actual)),
            ("repeats", repeats),
        ])?;
        self.flag(
            Rule::CellsMismatch,
            "/jackpot/cells",
            format!("`jackpot.cells` {faults}. It must name each {symbol} once."),
        )
        .against(here("/reels"), format!("{symbol} is at {actual}"))
        .cells(named.differing(actual).union(repeats));
        Some(())
    }

    fn jackpot_against_itself(&mut self, stated: &JackpotRecord) -> Option<()> {
        let (jackpot, name) = (self.game.jackpot.as_ref()?, stated.tier.as_ref()?);
        if let Some(count) = stated.count {
            let due = jackpot.tier_for(count).map_or(NO_TIER, |tier| &tier.name);
            if due != name {
                self.flag(
                    Rule::TierMismatch,
                    "/jackpot/tier",
                    format!("The tier is `{name}`, but a count of {count} makes it `{due}`."),
                )
                .against(here("/jackpot/count"), format!("this count is tier `{due}`"));
            }
        }
        let (award, tier) = (stated.award?, jackpot.tier(name));
        if tier.is_some() == (award == Money::ZERO) {
            let message =
                format!("The award is {award}, but the tier is `{name}`. A tier has an award, and `none` has 0.");
            self.flag(Rule::AwardContradictsTier, "/jackpot/award", message).against(here("/jackpot/tier"), "the tier");
            return None;
        }
        let (multiple, bet) = (tier?.multiple, self.record.bet?);
        if !multiple.gives(bet, award) {
            let message = format!(
                "The award is {award}, but `{name}` pays {multiple} the bet of {bet}, which is {}.",
                multiple.of(bet)
            );
            self.flag(Rule::JackpotAmount, "/jackpot/award", message).against(here("/bet"), "the bet");
        }
        Some(())
    }

    fn line(&mut self, wins: &[LineRecord], index: usize) -> Option<()> {
        let (game, win) = (self.game, &wins[index]);
        let at = |field: &str| format!("/lineWins/{index}/{field}");
        let named: CellSet = win.cells.iter().flatten().copied().collect();
        let id = win.line_id?;
        let Some(line) = game.line(id) else {
            let known = words::list(game.lines.iter().map(|line| line.id));
            self.flag(Rule::LineMismatch, &at("lineId"), format!("The game has no line {id}. Its lines are {known}."))
                .cells(named);
            return None;
        };
        if let Some(first) = wins[..index].iter().position(|earlier| earlier.line_id == Some(id)) {
            self.flag(Rule::LineMismatch, &at("lineId"), format!("Line {id} is awarded twice."))
                .against(here(&format!("/lineWins/{first}/lineId")), "first awarded here")
                .cells(named);
            return None;
        }
        let cells = win.cells.as_ref()?;
        let is_a_paying_length =
            game.symbols.iter().flat_map(|symbol| symbol.pays.keys()).any(|&length| usize::from(length) == cells.len());
        if !is_a_paying_length || named != line.cells().take(cells.len()).collect() {
            let whole: CellSet = line.cells().collect();
            let given = if cells.is_empty() { named.to_string() } else { words::list(cells) };
            self.flag(
                Rule::LineMismatch,
                &at("cells"),
                format!("Line {id} is given as {given}, but it runs through {whole}."),
            )
            .cells(named.differing(whole));
            return None;
        }
        let (grid, symbol) = (self.record.reels.as_ref()?, win.symbol.as_ref()?);
        let lacks = |cell: &Cell| grid.get(*cell).is_none_or(|found| !maths::stands_for(game, found, symbol));
        let lacking: CellSet = named.iter().filter(lacks).collect();
        if let Some(first) = lacking.iter().next() {
            self.flag(
                Rule::LineMismatch,
                &at("symbol"),
                format!("Line {id} is paid for {symbol}, which the grid lacks at {lacking}."),
            )
            .against(here(&cell_pointer(first)), "the grid has this")
            .cells(lacking);
            return None;
        }
        let (award, bet) = (win.award?, self.record.bet?);
        let paytable = match maths::best_run(game, grid, line) {
            Some(run) if run.multiple.gives(bet, award) => return None,
            Some(run) => format!("{} the bet of {bet}, which is {}", run.multiple, run.multiple.of(bet)),
            None => "nothing".to_owned(),
        };
        self.flag(
            Rule::LineAmount,
            &at("award"),
            format!("Line {id} pays {award}, but the paytable gives {paytable}."),
        )
        .against(here("/bet"), "the bet")
        .cells(named);
        Some(())
    }

    fn missing_lines(&mut self, wins: &[LineRecord]) -> Option<()> {
        let grid: &Grid = self.record.reels.as_ref()?;
        wins.iter().try_for_each(|win| win.line_id.map(drop))?;
        for line in self.game.lines.iter().filter(|line| wins.iter().all(|win| win.line_id != Some(line.id))) {
            if let Some(run) = maths::best_run(self.game, grid, line) {
                let (symbols, cells) = (words::counted(run.cells.len(), run.symbol), run.cells.into_iter().collect());
                self.flag(
                    Rule::LineMissing,
                    "/lineWins",
                    format!("Line {} has {symbols} on the grid, but is not in `lineWins`.", line.id),
                )
                .against(here("/reels"), format!("it wins at {cells}"))
                .cells(cells);
            }
        }
        Some(())
    }

    fn payout(&mut self, wins: &[LineRecord]) -> Option<()> {
        let lines: Money = wins.iter().map(|win| win.award).sum::<Option<_>>()?;
        let jackpot = if self.game.jackpot.is_some() { self.record.jackpot.as_ref()?.award? } else { Money::ZERO };
        let (payout, sum) = (self.record.payout?, lines.plus(jackpot));
        if payout != sum {
            let message = match sum {
                Money(u64::MAX) => {
                    format!("The payout is {payout}, but the lines and the jackpot add up to at least {sum}.")
                }
                _ => format!(
                    "The payout is {payout}, but the lines ({lines}) and the jackpot ({jackpot}) add up to {sum}."
                ),
            };
            let (pointer, part) =
                if jackpot > Money::ZERO { ("/jackpot/award", "the jackpot") } else { ("/lineWins", "the lines") };
            self.flag(Rule::PayoutSum, "/payout", message).against(here(pointer), part);
        }
        Some(())
    }

    fn design_target(&mut self) -> Option<()> {
        let (target, bet, payout) = (self.game.design_target?, self.record.bet?, self.record.payout?);
        let symbol = self.game.jackpot.as_ref().map(|jackpot| &jackpot.symbol);
        let full = symbol
            .zip(self.record.reels.as_ref())
            .is_some_and(|(symbol, grid)| grid.cells_of(symbol) == self.game.cells());
        if !target.gives(bet, payout) && (full || payout > target.of(bet)) {
            let subject = if full { "A full grid" } else { "The round" };
            let message = format!(
                "{subject} pays {payout}, and the design target for the top win is {target} the bet, which is {}.",
                target.of(bet)
            );
            self.flag(Rule::DesignTarget, "/payout", message).against(here("/bet"), "the bet");
        }
        Some(())
    }
}

/// Where a cell's symbol stands in a receipt.
pub(super) fn cell_pointer(cell: Cell) -> String {
    format!("/reels/{}/{}", cell.reel, cell.row)
}

/// "leaves out [0,0], and repeats [1,1]", or `None` if every set is empty.
fn faults<const N: usize>(sets: [(&str, CellSet); N]) -> Option<String> {
    let found = sets.iter().filter(|(_, cells)| !cells.is_empty());
    found.map(|(verb, cells)| format!("{verb} {cells}")).reduce(|all, next| format!("{all}, and {next}"))
}
