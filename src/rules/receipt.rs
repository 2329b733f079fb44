//! `receipt/*`: what the server says, against itself and against the game.

use std::collections::BTreeSet;

use super::bonus::triggers::check_triggers;
use super::receipt_audit::{ReceiptAudit, cell_pointer, here};
use super::steps::audit::{stated_in_steps, taken_as_stated};
use super::steps::checked_steps::checked_steps;
use crate::maths;
use crate::maths::steps::DueStep;
use crate::model::{
    Award, Cell, CellSet, Finding, FixtureRound, Game, Grid, Money, NO_TIER, Name, Outcome, PhaseKey, RawJackpot,
    RawLineWin, RawReceipt, Receipt, RoundStep, Rule, Win, rule_rows, words,
};

rule_rows! {
    MissingField: Blocking, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "Every required field is present and not null."
        what "A required field, at any depth, is absent or null."
        why "The client cannot show the round without guessing the missing value."
        example "A round with seven SEVENs has no `jackpot` object."
        fix "Send every field in every round. A round with no jackpot has tier `none` and award 0."
    InvalidValue: Blocking, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "Every value has the right type and is in range, and each key is given once."
        what "A value has the wrong type, names an unknown symbol or tier, is money that is negative, fractional or too large, makes a grid of the wrong size or a cell off the grid, or its key is given twice."
        why "Two clients would read such a value in two ways."
        example "`\"award\": \"5000\"`, with the money in a string."
        fix "Send money as whole minor units, names as the game file spells them, and cells as `[reel, row]` from 0."
    RevealOrder: Blocking, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "`reveal` names each cell of the grid once."
        what "`reveal` does not name every cell exactly once."
        why "Anticipation depends on the order in which cells land."
        example "The last group of cells repeats `[2,1]` and leaves out `[2,2]`."
        fix "Put each cell of the grid in exactly one group of `reveal`."
    CountMismatch: Blocking, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "The count is the number of jackpot symbols on the grid."
        what "`jackpot.count` is not the number of jackpot symbols in `reels`."
        why "The player can count the symbols, and would see a number that does not match the grid."
        example "The count is 7 and the grid has eight SEVENs."
        fix "Count on the final grid, the one that goes into `reels`."
    CellsMismatch: Blocking, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "`jackpot.cells` names each jackpot symbol's cell once."
        what "`jackpot.cells` leaves out a cell that holds a jackpot symbol, names one that does not, or repeats one. With tier `none`, an empty list is right too."
        why "These cells light up to show the player what won the jackpot."
        example "The list names a cell that holds a LEMON."
        fix "List the cells as `[reel, row]`; check that the two are not swapped."
    TierMismatch: Blocking, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "The tier is the highest one that the count reaches."
        what "`jackpot.tier` is not the highest tier that `jackpot.count` reaches."
        why "The count and the tier disagree, so the client cannot tell which jackpot to show."
        example "The count is 8 and the tier is `major`."
        fix "Award the one highest tier that the count reaches."
    AwardContradictsTier: Blocking, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "A jackpot that is won has an award above 0, and tier `none` has an award of 0."
        what "Tier `none` has an award, or another tier has award 0."
        why "Either a popup would show no money, or money would arrive with no popup."
        example "The tier is `none` and the award is 5000."
        fix "Set the tier and the award from the same result."
    JackpotAmount: Error, Server, EveryGame,
        situation Some(TierWon), observes [], spared [],
        must "The award is the tier's multiple of the bet."
        what "A tier's award is neither 0 nor its multiple of the bet."
        why "Each tier pays a fixed multiple, and tiers do not add up."
        example "A Grand pays 300× because the Major's 50× was added."
        fix "Pay the bet times the tier's multiple. If the multiple has changed, change the game file."
    LineMismatch: Error, Server, EveryGame,
        situation Some(LineWon), observes [], spared [],
        must "Each line win names one of the game's lines once, with its cells and the symbol that is on them."
        what "A line win has an unknown or repeated id, cells that are not that line's, or a symbol that the grid lacks there."
        why "The line would be traced over symbols that did not win it."
        example "Line 1 is given with the cells of the top row."
        fix "Check that the server and the game file number the lines alike."
    LineMissing: Error, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "Every line that wins on the grid is in `lineWins`."
        what "The grid has a winning line whose id is not in `lineWins`."
        why "The player sees a win that is never shown or paid."
        example "Nine SEVENs come with four line wins."
        fix "List every winning line, even in a round with a larger prize."
    PayoutSum: Error, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "The payout is the line awards plus the jackpot award."
        what "`payout` is not the line awards plus the jackpot award. In a version 2 game, it is not what the steps add up to."
        why "The total on screen would not be the sum of what was just shown."
        example "A Major with one line pays the Major alone."
        fix "Make `payout` the combined figure for the round."
    LineAmount: Warning, Server, EveryGame,
        situation Some(LineWon), observes [], spared [],
        must "Each line pays what the paytable says."
        what "A line's award is not the paytable's."
        why "Either the server or the game file is out of date. This is only a warning, because the built-in game's line pays are sample values."
        example "Three SEVENs pay 50× where the game file says 60×."
        fix "Correct the server, or the paytable in the game file that `--game` names. This is only a warning, since that paytable may be a sample; `--strict` makes it fail."
    DesignTarget: Warning, Server, EveryGame,
        situation Some(Receipt), observes [], spared [],
        must "A grid full of jackpot symbols pays the game file's `designTarget`, which is the intended top win, and no round pays more."
        what "A grid full of jackpot symbols does not pay the design target, or any round pays more."
        why "The top win is not the intended one, so either the server or the game file is wrong. The client must still show the receipt's payout."
        example "Nine SEVENs pay 1250× against a target of 1300×."
        fix "Confirm the top win with whoever owns the maths, then change the server or `designTarget`."
}

/// Wins beyond the number of the game's lines are surely wrong, and only so many of them are reported.
const MOST_EXTRA_WINS: usize = 50;

/// The findings on one receipt, and the receipt itself unless one of them blocks.
/// Places are pointers into the receipt.
pub fn check_receipt(game: &Game, record: &RawReceipt) -> (Vec<Finding>, Option<Receipt>) {
    let findings = audit_receipt(game, record);
    let receipt = unblocked_receipt(game, record, &findings);
    (findings, receipt)
}

/// What a client can present of a receipt that has these findings.
pub fn unblocked_receipt(game: &Game, record: &RawReceipt, findings: &[Finding]) -> Option<Receipt> {
    let is_blocked = record.unjudged.is_some() || findings.iter().any(|finding| finding.rule.blocks_in(game));
    if is_blocked { None } else { presentable(game, record) }
}

/// The findings alone.
pub fn audit_receipt(game: &Game, record: &RawReceipt) -> Vec<Finding> {
    audit_with_due_steps(game, record).0
}

/// What [`audit_receipt`] and [`taken_as_stated`] give, with the steps followed once.
pub fn audit_with_stated(game: &Game, record: &RawReceipt) -> (Vec<Finding>, BTreeSet<Name>) {
    match audit_with_due_steps(game, record) {
        (findings, Some(all_due)) => (findings, stated_in_steps(game, record, &all_due)),
        (findings, None) => (findings, taken_as_stated(game, record)),
    }
}

fn audit_with_due_steps(game: &Game, record: &RawReceipt) -> (Vec<Finding>, Option<Vec<DueStep>>) {
    let mut audit = ReceiptAudit { game, record, findings: Vec::new() };
    // Of a book that cannot be held against the game, only a win's own arithmetic is judged.
    for defect in record.defects.iter().filter(|defect| record.unjudged.is_none() || defect.rule == Rule::WinAmount) {
        audit.flag(defect.rule, &defect.pointer, defect.message.clone()).step = defect.step;
    }
    if record.unjudged.is_some() {
        return (audit.findings, None);
    }
    audit.reveal();
    if let Some(jackpot) = &record.jackpot {
        audit.jackpot_against_grid(jackpot);
        audit.jackpot_against_itself(jackpot);
    }
    if let Some(wins) = &record.line_wins {
        for index in 0..wins.len().min(game.lines.len() + MOST_EXTRA_WINS) {
            audit.line(wins, index);
        }
        audit.missing_lines(wins);
        audit.payout(wins);
    }
    audit.design_target();
    audit.zero_bet();
    audit.findings.extend(check_triggers(game, record));
    if record.stepped.is_some() {
        // The jackpot and the bonus are read from the first step's grid.
        for finding in &mut audit.findings {
            let places = std::iter::once(&mut finding.place).chain(finding.against.as_mut().map(|(place, _)| place));
            for place in places.filter(|place| place.pointer.starts_with("/reels")) {
                place.pointer.insert_str(0, "/steps/0");
            }
        }
        let all_due = audit.steps();
        return (audit.findings, all_due);
    }
    (audit.findings, None)
}

fn presentable(game: &Game, record: &RawReceipt) -> Option<Receipt> {
    let mut steps =
        if record.stepped.is_some() { checked_steps(game, record)? } else { vec![only_step(game, record)?] };
    let award = |jackpot: &RawJackpot| Some(Award { tier: jackpot.tier.clone()?, amount: jackpot.award? });
    let first = steps.first_mut()?;
    first.jackpot_cells = game.jackpot.as_ref().map(|jackpot| first.grid.cells_of(&jackpot.symbol)).unwrap_or_default();
    first.jackpot = record.jackpot.as_ref().and_then(award).filter(|award| award.tier != NO_TIER);
    Some(Receipt {
        round_id: record.round_id.clone()?,
        currency: record.currency.clone(),
        bet: record.bet?,
        steps,
        is_stepped: record.stepped.is_some(),
        has_more: record.has_more(),
        stake: record.stake()?,
        payout: record.payout?,
        balance: record.balance,
        triggers: record.triggers.clone(),
    })
}

/// The step of a version 1 receipt.
fn only_step(game: &Game, record: &RawReceipt) -> Option<RoundStep> {
    let set = |cells: &Vec<Cell>| cells.iter().copied().collect::<CellSet>();
    let win = |win: &RawLineWin| {
        Some(Win { key: PhaseKey::line(win.line_id?), cells: set(win.cells.as_ref()?), award: win.award? })
    };
    Some(RoundStep {
        grid: record.reels.clone()?,
        reveal: match &record.reveal {
            Some(stops) => stops.iter().map(set).filter(|stop| !stop.is_empty()).collect(),
            None => game.reveal_by_reel(),
        },
        wins: record.line_wins.as_ref()?.iter().map(win).collect::<Option<_>>()?,
        ..RoundStep::default()
    })
}

/// The outcome of a round that the server has yet to send.
pub fn outcome_of(game: &Game, answer: &FixtureRound) -> Outcome {
    let Some(record) = answer.records().next() else { return Outcome::Refused };
    check_receipt(game, record).1.map_or(Outcome::Blocked, |receipt| receipt.outcome(game))
}

impl ReceiptAudit<'_> {
    fn reveal(&mut self) -> Option<()> {
        let (named, repeats) = CellSet::with_repeats(self.record.reveal.as_ref()?.iter().flatten().copied());
        let absent = self.game.cells().minus(named);
        let faults = faults([("leaves out", absent), ("repeats", repeats)])?;
        self.flag(Rule::RevealOrder, "/reveal", format!("`reveal` {faults}. It must name every cell once."))
            .cells(absent.union(repeats));
        Some(())
    }

    fn jackpot_against_grid(&mut self, stated: &RawJackpot) -> Option<()> {
        let symbol = &self.game.jackpot.as_ref()?.symbol;
        let actual = self.record.first_grid()?.cells_of(symbol);
        if let Some(count) = stated.count.filter(|&count| count != actual.len()) {
            let on_grid = words::counted(actual.len(), symbol);
            let message = format!("The count is {count}, but the grid has {on_grid}.");
            self.flag(Rule::CountMismatch, "/jackpot/count", message)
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
        let message = format!("`jackpot.cells` {faults}. It must name each {symbol} once.");
        self.flag(Rule::CellsMismatch, "/jackpot/cells", message)
            .against(here("/reels"), format!("{symbol} is at {actual}"))
            .cells(named.differing(actual).union(repeats));
        Some(())
    }

    fn jackpot_against_itself(&mut self, stated: &RawJackpot) -> Option<()> {
        let (jackpot, name) = (self.game.jackpot.as_ref()?, stated.tier.as_ref()?);
        if let Some(count) = stated.count {
            let due = jackpot.tier_for(count).map_or(NO_TIER, |tier| &tier.name);
            if due != name {
                let message = format!("The tier is `{name}`, but a count of {count} makes it `{due}`.");
                self.flag(Rule::TierMismatch, "/jackpot/tier", message)
                    .against(here("/jackpot/count"), format!("this count is tier `{due}`"));
            }
        }
        let (award, tier) = (stated.award?, jackpot.tier(name));
        if tier.is_some() == (award == Money::ZERO) {
            let message = format!(
                "The award is {award}, but the tier is `{name}`. A jackpot that is won must pay more than 0, and `none` must pay 0."
            );
            self.flag(Rule::AwardContradictsTier, "/jackpot/award", message).against(here("/jackpot/tier"), "the tier");
            return None;
        }
        let (multiple, bet) = (tier?.multiple, self.record.bet?);
        if !multiple.gives(bet, award) {
            let due = multiple.of(bet);
            let message =
                format!("The award is {award}, but `{name}` pays {multiple} the bet of {bet}, which is {due}.");
            self.flag(Rule::JackpotAmount, "/jackpot/award", message).against(here("/bet"), "the bet");
        }
        Some(())
    }

    fn line(&mut self, wins: &[RawLineWin], index: usize) -> Option<()> {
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
            let message = format!("Line {id} is given as {given}, but it runs through {whole}.");
            self.flag(Rule::LineMismatch, &at("cells"), message).cells(named.differing(whole));
            return None;
        }
        let (grid, symbol) = (self.record.reels.as_ref()?, win.symbol.as_ref()?);
        let lacks = |cell: &Cell| grid.get(*cell).is_none_or(|found| !maths::stands_for(game, found, symbol));
        let lacking: CellSet = cells.iter().copied().filter(lacks).collect();
        if let Some(first) = lacking.iter().next() {
            let message = format!("Line {id} is paid for {symbol}, which the grid lacks at {lacking}.");
            self.flag(Rule::LineMismatch, &at("symbol"), message)
                .against(here(&cell_pointer(first)), "the grid has this")
                .cells(lacking);
            return None;
        }
        let (award, bet) = (win.award?, self.record.bet?);
        let paytable = match maths::best_run(game, grid, line) {
            Some(run) if run.multiple.gives(bet, award) => return None,
            Some(run) if run.cells.len() != cells.len() => {
                let (due, length, listed) = (run.multiple.of(bet), run.cells.len(), cells.len());
                format!("{due}, since the grid has a run of {length} there, and not {listed}")
            }
            Some(run) => format!("{} the bet of {bet}, which is {}", run.multiple, run.multiple.of(bet)),
            None => "nothing".to_owned(),
        };
        let message = format!("Line {id} pays {award}, but the paytable gives {paytable}.");
        self.flag(Rule::LineAmount, &at("award"), message).against(here("/bet"), "the bet").cells(named);
        Some(())
    }

    fn missing_lines(&mut self, wins: &[RawLineWin]) -> Option<()> {
        let grid: &Grid = self.record.reels.as_ref()?;
        wins.iter().try_for_each(|win| win.line_id.map(drop))?;
        for line in self.game.lines.iter().filter(|line| wins.iter().all(|win| win.line_id != Some(line.id))) {
            if let Some(run) = maths::best_run(self.game, grid, line) {
                let (symbols, cells) = (words::counted(run.cells.len(), run.symbol), run.cells);
                let message = format!("Line {} has {symbols} on the grid, but is not in `lineWins`.", line.id);
                self.flag(Rule::LineMissing, "/lineWins", message)
                    .against(here("/reels"), format!("it wins at {cells}"))
                    .cells(cells);
            }
        }
        Some(())
    }

    fn payout(&mut self, wins: &[RawLineWin]) -> Option<()> {
        let lines: Money = wins.iter().map(|win| win.award).sum::<Option<_>>()?;
        let jackpot = if self.game.jackpot.is_some() { self.record.jackpot.as_ref()?.award? } else { Money::ZERO };
        let (payout, sum) = (self.record.payout?, lines.plus(jackpot));
        if payout != sum {
            let message = match sum {
                Money(u64::MAX) => {
                    format!("The payout is {payout}, but the lines and the jackpot add up to at least {sum}.")
                }
                _ if self.game.jackpot.is_none() => format!("The payout is {payout}, but the lines add up to {sum}."),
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

    fn zero_bet(&mut self) {
        let record = self.record;
        if record.bet != Some(Money::ZERO) {
            return;
        }
        let tier = record.jackpot.as_ref().and_then(|jackpot| jackpot.tier.as_ref());
        let has_win = record.line_wins.as_ref().is_some_and(|wins| !wins.is_empty())
            || record.steps().iter().any(|step| !step.wins.is_empty())
            || tier.is_some_and(|tier| tier != NO_TIER)
            || record.triggers.bonus.is_some();
        if has_win {
            self.flag(
                Rule::ZeroBet,
                "/bet",
                "The round wins on a bet of 0, and every prize is a multiple of the bet.".to_owned(),
            );
        }
    }

    fn design_target(&mut self) -> Option<()> {
        let (target, bet, payout) = (self.game.design_target?, self.record.bet?, self.record.payout?);
        let symbol = self.game.jackpot.as_ref().map(|jackpot| &jackpot.symbol);
        let full = symbol
            .zip(self.record.first_grid())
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

/// "leaves out [0,0], and repeats [1,1]", or `None` if every set is empty.
fn faults<const N: usize>(sets: [(&str, CellSet); N]) -> Option<String> {
    let found = sets.iter().filter(|(_, cells)| !cells.is_empty());
    found.map(|(verb, cells)| format!("{verb} {cells}")).reduce(|all, next| format!("{all}, and {next}"))
}
