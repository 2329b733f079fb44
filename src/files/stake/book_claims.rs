//! A book gives many figures several times. Each is held against what its steps come to.

use enumset::EnumSet;
use rust_decimal::Decimal;

use super::book_parts::{BET, position};
use crate::files::json::{Json, field_name};
use crate::maths::steps::{DueStep, Ledger};
use crate::model::{
    BookHabit, CellSet, Defect, Game, Money, Multiple, RawReceipt, RawStep, Rule, StepKind, WinsBy, words,
};

/// The least multiple of the bet for each of the SDK's win levels from 2 to 9. Level 10 is the cap.
pub const SPIN_LEVELS: [f64; 8] = [0.1, 1.0, 2.0, 5.0, 15.0, 30.0, 50.0, 100.0];
const FEATURE_LEVELS: [f64; 8] = [1.0, 5.0, 10.0, 20.0, 50.0, 100.0, 500.0, 2000.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claimed {
    Wins,
    PaidPrizes,
    SpinWin,
    TumbleWin { is_multiplied: bool },
    SpinMultiplier,
    Total,
    FeatureWin,
    Cap,
    Scatters,
    Anticipation,
    HeldWilds,
    NewPrizes,
}

pub struct Claim<'a> {
    pub what: Claimed,
    pub step: usize,
    /// The event, and its index.
    pub event: &'a Json,
    pub index: usize,
    pub amount: Money,
    pub padding: u8,
}

/// For each habit, how often it applied and how often it was not kept.
#[derive(Clone, Debug, Default)]
pub struct HabitTally([(usize, usize); EnumSet::<BookHabit>::variant_count() as usize]);

impl HabitTally {
    pub fn of(&self, habit: BookHabit) -> (usize, usize) {
        self.0[habit as usize]
    }

    pub fn add(&mut self, habit: BookHabit, (applied, broken): (usize, usize)) {
        let sum = &mut self.0[habit as usize];
        *sum = (sum.0 + applied, sum.1 + broken);
    }
}

pub struct ClaimCheck<'a> {
    /// The pointer of the book's events.
    pub list: &'a str,
    pub dropped: EnumSet<BookHabit>,
    /// Whether the book's mode starts its free spins on scatters, even if it buys them.
    pub needs_scatters: bool,
    pub defects: Vec<Defect>,
    pub habits: HabitTally,
}

/// One step, as the book has it and as it is due.
struct ClaimedStep<'a> {
    ledger: &'a Ledger<'a>,
    index: usize,
    step: &'a RawStep,
    due: &'a DueStep,
    /// What its spin has won, before any multiplier at its end.
    tumble_win: Money,
    announces_cap: bool,
}

impl ClaimCheck<'_> {
    pub fn all(&mut self, game: &Game, receipt: &RawReceipt, claims: &[Claim]) {
        let Some(opening) = Ledger::of(game, receipt) else { return };
        let (all_due, ledger) = opening.without_wins().through(receipt);
        let mut left = claims;
        let mut is_cap_unannounced = true;
        for (index, (step, due)) in receipt.steps().iter().zip(&all_due).enumerate() {
            let spin = &receipt.steps()[due.figures.spin_start..=index];
            let tumble_win = ledger.capped(spin.iter().flat_map(|step| &step.wins).map(|win| win.award).sum());
            // A multiplier at the end of a spin can reach the cap unannounced. Then the next win announces it.
            let is_capped = ledger.cap.is_some_and(|cap| due.figures.total >= cap);
            let is_won_here = due.was_capped || step.spin_multiplier.is_none();
            let announces_cap = is_cap_unannounced && is_capped && is_won_here && !step.wins.is_empty();
            let at = ClaimedStep { ledger: &ledger, index, step, due, tumble_win, announces_cap };
            let own;
            (own, left) = left.split_at(left.partition_point(|claim| claim.step <= index));
            is_cap_unannounced &= !announces_cap && own.iter().all(|claim| claim.what != Claimed::Cap);
            if step.kind() == StepKind::Other {
                continue;
            }
            for claim in own {
                self.claim(&at, claim);
            }
            self.absent_events(&at, own);
        }
    }

    /// One of each rule is enough.
    fn flag(&mut self, at: &ClaimedStep, rule: Rule, pointer: String, problem: String) {
        if self.defects.iter().all(|defect| defect.rule != rule) {
            let message =
                format!("Step {} ({}): `{}` {problem}.", at.index, at.step.kind().noun(), field_name(&pointer));
            self.defects.push(Defect { rule, pointer, message, step: Some(at.index) });
        }
    }

    fn flag_value(&mut self, at: &ClaimedStep, claim: &Claim, rule: Rule, key: &str, reason: String) {
        let stated = claim.event.at(key).map_or_else(|| "missing".to_owned(), Json::describe);
        self.flag(at, rule, format!("{}/{}{key}", self.list, claim.index), format!("is {stated}, but {reason}"));
    }

    /// Says whether a habit has been broken that the studio keeps to.
    fn breaks(&mut self, habit: BookHabit, is_kept: bool) -> bool {
        self.habits.add(habit, (1, usize::from(!is_kept)));
        !is_kept && !self.dropped.contains(habit)
    }

    fn sum(&mut self, at: &ClaimedStep, claim: &Claim, key: &str, what: &str, due: Money) {
        if claim.event.at(key).is_some_and(|stated| stated.money() != Ok(due)) {
            self.flag_value(at, claim, Rule::RunningTotal, key, format!("{what} {due}"));
        }
    }

    fn claim(&mut self, at: &ClaimedStep, claim: &Claim) {
        let figures = at.due.figures;
        match claim.what {
            Claimed::Wins => {
                self.sum(at, claim, "/totalWin", "its wins add up to", figures.win);
                for (number, win) in
                    claim.event.get("wins").and_then(|wins| wins.items().ok()).unwrap_or_default().iter().enumerate()
                {
                    self.meta(at, claim, number, win);
                }
            }
            Claimed::SpinWin => {
                self.sum(at, claim, "/amount", "the spin has won", figures.spin_win);
                self.level(at, claim, &SPIN_LEVELS, claim.amount);
            }
            Claimed::TumbleWin { is_multiplied } => {
                self.sum(
                    at,
                    claim,
                    "/amount",
                    "the spin has won",
                    if is_multiplied { figures.spin_win } else { at.tumble_win },
                );
            }
            Claimed::SpinMultiplier => {
                self.sum(at, claim, "/winInfo/tumbleWin", "the spin's wins add up to", at.tumble_win);
                self.sum(at, claim, "/winInfo/totalWin", "with its multiplier the spin has won", figures.spin_win);
                let carrying =
                    at.step.values.iter().filter(|value| value.multiplier.is_some()).map(|value| value.cell).collect();
                self.cells(at, claim, Rule::WrongMultiplier, "/multInfo/positions", ("the multipliers", carrying));
            }
            Claimed::Total => self.sum(at, claim, "/amount", "the round has won", figures.total),
            Claimed::FeatureWin => self.level(at, claim, &FEATURE_LEVELS, figures.feature_win),
            Claimed::Cap => match at.ledger.cap {
                Some(cap) if figures.total < cap => self.flag_value(
                    at,
                    claim,
                    Rule::WinCap,
                    "/amount",
                    format!("the round has won {} of its cap of {cap}", figures.total),
                ),
                Some(cap) if claim.amount != cap => {
                    self.flag_value(at, claim, Rule::WinCap, "/amount", format!("the cap is {cap}"))
                }
                Some(_) | None => {}
            },
            Claimed::Scatters => {
                let symbol = at.ledger.rules.free_spins.as_ref().and_then(|free| free.symbol.as_ref());
                if let Some((symbol, grid)) = symbol.zip(at.step.reels.as_ref()) {
                    self.cells(at, claim, Rule::WrongTrigger, "/positions", ("the scatters", grid.cells_of(symbol)));
                    if self.needs_scatters && at.ledger.buys().is_some() && grid.cells_of(symbol).is_empty() {
                        let reason = "this mode's other books trigger on scatters, and the board has none".to_owned();
                        self.flag_value(at, claim, Rule::WrongTrigger, "/positions", reason);
                    }
                }
            }
            Claimed::Anticipation => self.anticipation(at, claim),
            Claimed::HeldWilds => self.held_wilds(at, claim),
            Claimed::NewPrizes => self.cells(
                at,
                claim,
                Rule::WrongHold,
                "/newPrizes",
                ("the new prizes", prize_cells(at.step).minus(at.due.held)),
            ),
            Claimed::PaidPrizes => {
                self.cells(at, claim, Rule::WinMismatch, "/wins", ("the prizes", prize_cells(at.step)))
            }
        }
    }

    /// A list of positions, each with the `multiplier` or the `prize` that the board has there, if it gives one.
    fn cells(&mut self, at: &ClaimedStep, claim: &Claim, rule: Rule, key: &str, (what, due): (&str, CellSet)) {
        let (Some(Ok(items)), Some(board), false) =
            (claim.event.at(key).map(Json::items), &at.due.board, at.step.is_stated)
        else {
            return;
        };
        let cell_of = |item| position(at.ledger.game, item, claim.padding).ok();
        let named: CellSet = items.iter().filter_map(cell_of).collect();
        let pointer = format!("{}/{}{key}", self.list, claim.index);
        if named != due || items.len() != due.len() {
            return self.flag(
                at,
                rule,
                pointer,
                format!(
                    "names {named} in {}, but {what} are at {due}, counted from 0 without the padding",
                    words::counted(items.len(), "position")
                ),
            );
        }
        for (number, (item, cell)) in items.iter().filter_map(|item| Some((item, cell_of(item)?))).enumerate() {
            let is_other_multiplier =
                item.given("multiplier").is_some_and(|stated| stated.multiple().ok() != board.multiplier_at(cell));
            if is_other_multiplier
                || item.given("prize").is_some_and(|stated| stated.money().ok() != board.prize_at(cell))
            {
                self.flag(
                    at,
                    rule,
                    format!("{pointer}/{number}"),
                    "has another value than the symbol on the board there".to_owned(),
                );
            }
        }
    }

    fn held_wilds(&mut self, at: &ClaimedStep, claim: &Claim) {
        let (Some(Ok(items)), Some(board)) = (claim.event.get("existingWilds").map(Json::items), &at.due.board) else {
            return;
        };
        let (mut named, mut are_values_right) = (CellSet::default(), true);
        for item in items {
            let Ok(cell) = position(at.ledger.game, item, claim.padding) else { continue };
            let reel = board.grid.cells().on_reel(cell.reel);
            named = named.union(reel);
            are_values_right &= item
                .given("mult")
                .is_none_or(|stated| reel.iter().all(|cell| stated.multiple().ok() == board.multiplier_at(cell)));
        }
        if named != at.due.held || !are_values_right {
            let problem = format!(
                "does not name the reels that are held, with the multipliers that they have on the board. Those hold {}",
                at.due.held
            );
            self.flag(at, Rule::WrongHold, format!("{}/{}/existingWilds", self.list, claim.index), problem);
        }
    }

    fn level(&mut self, at: &ClaimedStep, claim: &Claim, limits: &[f64; 8], amount: Money) {
        let Some(stated) = claim.event.given("winLevel") else { return };
        let due = match at.ledger.cap {
            Some(cap) if amount >= cap => 10,
            _ => 1 + limits.iter().filter(|&&least| amount.0 as f64 >= (least * f64::from(BET)).round()).count(),
        };
        if self.breaks(BookHabit::UsualWinLevels, stated.count() == Ok(due)) {
            self.flag_value(at, claim, Rule::StatedLevel, "/winLevel", format!("a win of {amount} is level {due}"));
        }
    }

    fn anticipation(&mut self, at: &ClaimedStep, claim: &Claim) {
        let marks: Vec<usize> = claim
            .event
            .get("anticipation")
            .and_then(|marks| marks.items().ok())
            .unwrap_or_default()
            .iter()
            .flat_map(Json::count)
            .collect();
        let do_count_up = marks.iter().copied().skip_while(|&mark| mark == 0).zip(1..).all(|(mark, due)| mark == due);
        if marks.iter().any(|&mark| mark > 0)
            && self
                .breaks(BookHabit::UsualAnticipation, do_count_up && marks.len() == usize::from(at.ledger.game.reels))
        {
            self.flag_value(
                at,
                claim,
                Rule::StatedTease,
                "/anticipation",
                "it does not count 1, 2, 3 from the first teased reel to the last".to_owned(),
            );
        }
    }

    fn meta(&mut self, at: &ClaimedStep, claim: &Claim, number: usize, win: &Json) {
        let (figure, meta) = (|key: &str| win.get(key)?.number().ok(), win.get("meta"));
        let in_meta = |key: &str| meta?.get(key)?.number().ok();
        let key = |key: &str| format!("/wins/{number}{key}");
        let (Some(own), Some(award)) = (at.step.wins.get(number), figure("win")) else { return };
        let (cells, is_ways) = (own.cell_set(), at.ledger.rules.wins_by == WinsBy::Ways);
        let length =
            if is_ways { cells.iter().last().map_or(0, |cell| usize::from(cell.reel) + 1) } else { cells.len() };
        for name in ["/kind", "/clusterSize"] {
            if let Some(stated) = figure(&name[1..])
                && self.breaks(BookHabit::UsualMeta, stated == length.into())
            {
                self.flag_value(
                    at,
                    claim,
                    Rule::WinMismatch,
                    &key(name),
                    format!("the win's positions make it {length}"),
                );
            }
        }
        let global = in_meta("globalMult");
        let in_force = at.due.figures.multiplier;
        if global.is_some_and(|global| self.breaks(BookHabit::UsualMeta, global == in_force.as_decimal())) {
            self.flag_value(
                at,
                claim,
                Rule::WrongMultiplier,
                &key("/meta/globalMult"),
                format!("the round's multiplier is {in_force}"),
            );
        }
        if let Some(stated) = in_meta("symbolMult") {
            let carried =
                at.step.values.iter().filter(|value| cells.contains(value.cell)).filter_map(|value| value.multiplier);
            let above_one = carried.filter(|&multiplier| multiplier > Multiple::ONE);
            let due = above_one.fold(Decimal::ZERO, |sum, multiplier| sum.saturating_add(multiplier.as_decimal()));
            if self.breaks(BookHabit::UsualMeta, stated == due) {
                let reason = format!("the multipliers on the win's symbols add up to {due}");
                self.flag_value(at, claim, Rule::WrongMultiplier, &key("/meta/symbolMult"), reason);
            }
        }
        if at.ledger.cap.is_some_and(|cap| own.award >= cap) {
            return;
        }
        let of_parts =
            |part: Option<Decimal>| global.unwrap_or(Decimal::ONE).saturating_mul(part.unwrap_or(Decimal::ONE));
        let multiplier = in_meta("multiplier").unwrap_or_else(|| of_parts(in_meta("clusterMult")));
        if let Some(of_line) = in_meta("lineMultiplier")
            && self.breaks(BookHabit::UsualMeta, of_parts(Some(of_line)) == multiplier)
        {
            self.flag_value(
                at,
                claim,
                Rule::WrongMultiplier,
                &key("/meta/lineMultiplier"),
                format!("the win's multiplier is {multiplier}"),
            );
        }
        let pay = at.ledger.game.symbol(&own.symbol).and_then(|symbol| symbol.pays.get(&(length as u8)));
        if let Some((ways, pay)) = in_meta("ways").zip(pay) {
            let due = pay.as_decimal().saturating_mul(ways).saturating_mul(multiplier).saturating_mul(BET.into());
            if self.breaks(BookHabit::UsualMeta, due.saturating_sub(award).abs() < Decimal::ONE) {
                self.flag_value(
                    at,
                    claim,
                    Rule::WinAmount,
                    &key("/meta/ways"),
                    format!("so many ways at {pay} do not pay the win of {award}"),
                );
            }
        }
        // The SDK cuts `winWithoutMult` off where it rounds the win, so it can be 1 short.
        if let Some(plain) = in_meta("winWithoutMult")
            && !(plain.saturating_mul(multiplier)..=plain.saturating_add(Decimal::ONE).saturating_mul(multiplier))
                .contains(&award)
        {
            self.flag_value(
                at,
                claim,
                Rule::WinAmount,
                &key("/win"),
                format!("its `meta` has {plain} times {multiplier}"),
            );
        }
    }

    /// A front end learns of each of these only from its event.
    fn absent_events(&mut self, at: &ClaimedStep, claims: &[Claim]) {
        let (step, figures, kind) = (at.step, at.due.figures, at.step.kind());
        let has = |is_meant: fn(Claimed) -> bool| claims.iter().any(|claim| is_meant(claim.what));
        let is_capped = at.ledger.cap.is_some_and(|cap| figures.total >= cap);
        let sums_spin_up = figures.ends_spin && (figures.spin_kind != StepKind::Respin || figures.ends_feature);

        let has_new_prizes = kind == StepKind::Respin && !prize_cells(step).minus(at.due.held).is_empty();
        let events = [
            (
                BookHabit::SetsWin,
                Rule::RunningTotal,
                "setWin",
                sums_spin_up && figures.spin_win > Money::ZERO && !is_capped,
                has(|what| what == Claimed::SpinWin),
            ),
            (BookHabit::SetsTotal, Rule::RunningTotal, "setTotalWin", sums_spin_up, step.total.is_some()),
            (
                BookHabit::UpdatesTumbleWin,
                Rule::RunningTotal,
                "updateTumbleWin",
                at.ledger.rules.tumbles && !step.wins.is_empty(),
                has(|what| matches!(what, Claimed::TumbleWin { .. })),
            ),
            (
                BookHabit::CountsSpins,
                Rule::SpinsLeft,
                "updateFreeSpin",
                matches!(kind, StepKind::FreeSpin | StepKind::Respin),
                step.spins_left.is_some(),
            ),
            (
                BookHabit::EndsFreeSpins,
                Rule::FeatureTotal,
                "freeSpinEnd",
                figures.ends_feature && figures.spin_kind == StepKind::FreeSpin,
                step.feature_win.is_some(),
            ),
            (BookHabit::AnnouncesCap, Rule::WinCap, "wincap", at.announces_cap, has(|what| what == Claimed::Cap)),
            (
                BookHabit::AnnouncesHeldSymbols,
                Rule::WrongHold,
                "newStickySymbols",
                has_new_prizes,
                has(|what| what == Claimed::NewPrizes),
            ),
            (
                BookHabit::AnnouncesHeldSymbols,
                Rule::WrongHold,
                "updateExpandingWilds",
                kind == StepKind::FreeSpin && !at.due.held.is_empty(),
                has(|what| what == Claimed::HeldWilds),
            ),
        ];
        for (habit, rule, name, is_due, has_come) in events {
            if is_due && self.breaks(habit, has_come) {
                let pointer = claims
                    .last()
                    .map_or_else(|| self.list.to_owned(), |claim| format!("{}/{}", self.list, claim.index));
                let problem = if claims.is_empty() {
                    format!("has no `{name}` for this step")
                } else {
                    format!("belongs to a step that has no `{name}`")
                };
                self.flag(at, rule, pointer, problem);
            }
        }
    }
}

fn prize_cells(step: &RawStep) -> CellSet {
    step.values.iter().filter(|value| value.prize.is_some()).map(|value| value.cell).collect()
}
