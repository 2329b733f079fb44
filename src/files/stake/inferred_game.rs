//! Works a game out from a Stake Engine folder. The config gives the grid, the pays, the lines and the caps. The rest is
//! in the studio's code alone, so it is taken from what most of the books do, and a book that does otherwise is a finding.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use enumset::EnumSet;
use rust_decimal::Decimal;
use rust_decimal::prelude::FromPrimitive;
use serde_json::{Value, json};

use super::book::{ReadBook, read_book};
use super::book_claims::{HabitTally, SPIN_LEVELS};
use super::book_outline::BookOutline;
use super::config::{FrontEndConfig, ModeEntry};
use super::inferred_multipliers::infer_multipliers;
use super::majority::{ENOUGH_CASES, majority};
use super::origins::Origins;
use crate::files::error::FileError;
use crate::files::game::read_game;
use crate::files::records::{Chunk, first_records};
use crate::maths::steps::{GridWin, Ledger};
use crate::model::{
    BetMode, BookHabit, BookStyle, Feature, FreeSpins, Game, Multiple, Multipliers, Name, RawReceipt, RawStep, Respins,
    RestorePoint, Stated, StepKind, StepRules, SymbolMultipliers, Tease, WinLevel, WinsBy, WireFormat,
};

pub struct ModeSample {
    pub mode: ModeEntry,
    pub books: Vec<Chunk>,
    pub outlines: Vec<BookOutline>,
}

fn multiple(number: f64) -> Option<Multiple> {
    Multiple::new(Decimal::from_f64(number)?.round_dp(8))
}

pub fn infer_game(config: &FrontEndConfig, samples: &[ModeSample]) -> Result<Game, FileError> {
    let books = samples.iter().flat_map(|sample| &sample.outlines);
    let mut style = BookStyle {
        counts_from: majority(books.filter_map(|book| book.first_count)).filter(|&first| first <= 1),
        ..BookStyle::default()
    };
    let mut rules = outline(config, samples);

    let game = game_of(config, &rules)?;
    let receipts: Vec<RawReceipt> = read_all(&game, &style, samples).map(|read| read.receipt).collect();
    infer_triggers(&game, &mut rules, &receipts);
    rules.tease = infer_tease(config, &receipts);
    rules.pays_before_transform = pays_before_transform(&game, &rules, &receipts);
    let game = game_of(config, &rules)?;
    infer_multipliers(&game, &mut rules, &receipts);

    style.dropped_habits = dropped_habits(read_all(&game_of(config, &rules)?, &style, samples));
    style.modes_on_scatters =
        samples.iter().filter(|sample| starts_on_scatters(sample)).map(|sample| sample.mode.name.clone()).collect();
    if !style.dropped_habits.contains(BookHabit::UsualWinLevels) {
        rules.win_levels = big_win_levels(&rules);
    }
    Ok(Game { wire: Some(Arc::new(WireFormat::SteppedBooks(style))), ..game_of(config, &rules)? })
}

/// The SDK's levels 6 to 10, which its front end celebrates.
fn big_win_levels(rules: &StepRules) -> Vec<WinLevel> {
    let named = ["big", "super", "mega", "epic"].into_iter().zip(SPIN_LEVELS[4..].iter().map(|&from| multiple(from)));
    let below_cap = named.filter(|&(_, from)| rules.cap.is_none_or(|cap| from < Some(cap)));
    below_cap
        .chain([("max", rules.cap)])
        .filter_map(|(name, from)| Some(WinLevel { name: name.into(), from: from? }))
        .collect()
}

/// What can be told from the config, and from which events the books have.
fn outline(config: &FrontEndConfig, samples: &[ModeSample]) -> StepRules {
    let books = || samples.iter().flat_map(|sample| &sample.outlines);
    let kinds: BTreeSet<Name> = books().flat_map(|book| book.kinds.iter().cloned()).collect();
    let largest_count = config
        .symbols()
        .values()
        .flat_map(|symbol| &symbol.paytable)
        .flatten()
        .filter(|&(_, &pay)| pay > 0.0)
        .map(|(&count, _)| count)
        .max();
    let wins_by = match majority(books().flat_map(|book| book.wins_by.iter().copied())) {
        _ if !config.paylines.is_empty() => WinsBy::Lines,
        Some("ways") => WinsBy::Ways,
        Some("clusters") => WinsBy::Clusters,
        Some(_) => WinsBy::Anywhere,
        // With no win to go by, this is the reading that finds the fewest.
        None if largest_count > Some(config.num_rows.len()) => WinsBy::Clusters,
        None => WinsBy::Ways,
    };
    let wilds: Vec<Name> = config
        .symbol_that_is("wild")
        .filter(|_| kinds.contains("newExpandingWilds") || kinds.contains("updateExpandingWilds"))
        .into_iter()
        .collect();
    let symbol = config.symbol_that_is("scatter");
    let has_free_spins = symbol.is_some() || kinds.contains("freeSpinTrigger");

    let (mut modes, mut respins) = (Vec::new(), None);
    for ModeSample { mode, outlines: books, .. } in samples {
        let spins = majority(books.iter().map(|book| book.opening_spins)).flatten();
        let own_respins = config
            .symbol_that_is("prize")
            .zip(spins.filter(|&spins| spins > 0))
            .map(|(symbol, spins)| Respins { symbol, count: None, spins, resets: true });
        let is_triggered = |book: &BookOutline| book.kinds.contains("freeSpinTrigger");
        let buys_free_spins =
            mode.cost > 1.0 && 10 * books.iter().filter(|book| is_triggered(book)).count() > 9 * books.len();
        let buys =
            if own_respins.is_some() { Some(Feature::Respins) } else { buys_free_spins.then_some(Feature::FreeSpins) };
        respins = respins.or(own_respins);
        let cap = config.bet_modes.get(&mode.name).and_then(|own| multiple(own.max_win?));
        if modes.iter().all(|other: &BetMode| other.name != mode.name) {
            modes.push(BetMode { name: mode.name.clone(), cost: multiple(mode.cost).unwrap_or_default(), cap, buys });
        }
    }
    let has_loose_multipliers = config
        .symbols()
        .values()
        .any(|symbol| symbol.is("multiplier") && !symbol.is("wild") && symbol.paytable.is_empty());
    let symbols = match wins_by {
        _ if kinds.contains("boardMultiplierInfo") || has_loose_multipliers => SymbolMultipliers::SpinEnd,
        WinsBy::Ways => SymbolMultipliers::Multiply,
        WinsBy::Lines | WinsBy::Clusters | WinsBy::Anywhere => SymbolMultipliers::Add,
    };
    StepRules {
        wins_by,
        heights: if config.num_rows.windows(2).all(|pair| pair[0] == pair[1]) {
            Vec::new()
        } else {
            config.num_rows.clone()
        },
        cap: modes.iter().filter_map(|mode| mode.cap).max(),
        modes,
        respins,
        tumbles: kinds.contains("tumbleBoard") || kinds.contains("updateTumbleWin"),
        free_spins: has_free_spins.then(|| FreeSpins {
            symbol,
            sticky: wilds.clone(),
            expanding: wilds,
            ..FreeSpins::default()
        }),
        multipliers: Multipliers { symbols, only_in_free_spins: true, ..Multipliers::default() },
        // The SDK's front end plays a round again from its start, unless the game stores how far it came.
        restore_from: RestorePoint::Start,
        stated: vec![Stated::UnlistedTriggers],
        ..StepRules::default()
    }
}

/// The game goes through the text of a game file, so that it can be written out and changed.
fn game_of(config: &FrontEndConfig, rules: &StepRules) -> Result<Game, FileError> {
    let cells: usize = config.num_rows.iter().map(|&rows| usize::from(rows)).sum();
    let mut symbols = Vec::new();
    for (name, symbol) in config.symbols() {
        let pays_by_count = symbol.is("scatter") || matches!(rules.wins_by, WinsBy::Clusters | WinsBy::Anywhere);
        let counts = 1..=if pays_by_count { cells.min(u8::MAX.into()) } else { config.num_rows.len() };
        let pays: BTreeMap<usize, Multiple> = symbol
            .paytable
            .iter()
            .flatten()
            .filter(|(count, _)| counts.contains(count))
            .filter_map(|(&count, &pay)| Some((count, multiple(pay)?)))
            .collect();
        symbols.push(json!({"name": name, "pays": pays, "wild": symbol.is("wild"), "scatter": symbol.is("scatter")}));
    }
    let lines: Vec<Value> = config.paylines.iter().map(|(id, rows)| json!({"id": id, "rows": rows})).collect();
    let mut file = json!({"kind": "game", "version": 2, "id": config.id, "reels": config.num_rows.len(), "rows": config.num_rows.iter().max(), "symbols": symbols, "lines": lines, "omits": ["balance"]});
    if let (Value::Object(file), Value::Object(rules)) = (&mut file, json!(rules)) {
        file.extend(rules);
    }
    leave_out_defaults(&mut file);
    let refused =
        |error| FileError::new(format!("its Stake Engine folder describes a game that cannot be judged: {error}"));
    read_game(&first_records(&file.to_string())?).map_err(refused)
}

fn leave_out_defaults(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|_, member| ![Value::Null, json!(false), json!([]), json!({})].contains(member));
            for member in members.values_mut() {
                leave_out_defaults(member);
            }
        }
        Value::Array(items) => {
            for item in items {
                leave_out_defaults(item);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => {}
    }
}

fn read_all(game: &Game, style: &BookStyle, samples: &[ModeSample]) -> impl Iterator<Item = ReadBook> {
    samples.iter().flat_map(move |sample| {
        let style = BookStyle { mode: Some(sample.mode.name.clone()), ..style.clone() };
        sample.books.iter().flat_map(Chunk::parse).map(move |book| read_book(game, &style, &book, Origins::dropped()))
    })
}

/// Those that most books do not keep.
fn dropped_habits(books: impl Iterator<Item = ReadBook>) -> EnumSet<BookHabit> {
    let mut tally = HabitTally::default();
    for book in books {
        for habit in EnumSet::all() {
            tally.add(habit, book.habits.of(habit));
        }
    }
    let is_dropped = |&habit: &BookHabit| {
        let (applied, broken) = tally.of(habit);
        applied >= ENOUGH_CASES && 2 * broken > applied
    };
    EnumSet::all().iter().filter(is_dropped).collect()
}

/// A count whose awards disagree is left out of the table, and so taken as stated.
fn infer_triggers(game: &Game, rules: &mut StepRules, receipts: &[RawReceipt]) {
    let Some(free) = &mut rules.free_spins else { return };
    let Some(symbol) = free.symbol.clone() else { return rules.stated.push(Stated::Triggers) };
    let mut awards: BTreeMap<(bool, u8), Vec<u16>> = BTreeMap::new();
    for receipt in receipts {
        let Some(ledger) = Ledger::of(game, receipt) else { continue };
        for (step, due) in receipt.steps().iter().zip(ledger.without_wins().through(receipt).0) {
            let count = step.reels.as_ref().map_or(0, |grid| grid.cells_of(&symbol).len());
            if due.figures.ends_spin
                && due.figures.spin_kind != StepKind::Respin
                && count > 0
                && let (Ok(count), Some(spins)) = (count.try_into(), step.spins_awarded)
            {
                awards.entry((due.figures.spin_kind == StepKind::FreeSpin, count)).or_default().push(spins);
            }
        }
    }
    for ((is_retrigger, count), spins) in awards {
        let table = if is_retrigger { &mut free.retrigger } else { &mut free.trigger };
        // Among few books, one that gives fewer spins than fewer scatters do is not believed.
        let least = table.values().copied().max().filter(|_| spins.len() < ENOUGH_CASES);
        let believed: Vec<u16> = spins.into_iter().filter(|&awarded| Some(awarded) >= least).collect();
        let due = if believed.is_empty() { least } else { majority(believed) };
        table.extend(due.map(|due| (count, due)));
    }
}

/// The SDK's expanding wilds are announced before their spin's wins, and count only from the next spin on.
fn pays_before_transform(game: &Game, rules: &StepRules, receipts: &[RawReceipt]) -> bool {
    let fitting_steps = |pays_before_transform: bool| {
        let step_rules = Some(Arc::new(StepRules { pays_before_transform, ..rules.clone() }));
        let (game, mut count) = (Game { step_rules, ..game.clone() }, 0);
        for receipt in receipts {
            let Some(ledger) = Ledger::of(&game, receipt) else { continue };
            for (step, due) in receipt.steps().iter().zip(ledger.through(receipt).0) {
                let is_listed = |found: &GridWin| step.wins.iter().any(|win| win.cell_set() == found.cells);
                count += usize::from(
                    step.kind() == StepKind::Transform
                        && step.wins.len() == due.wins.len()
                        && due.wins.iter().all(is_listed),
                );
            }
        }
        count
    };
    rules.later_kinds().contains(&StepKind::Transform) && fitting_steps(true) >= fitting_steps(false)
}

/// How many scatters stand before the first reel that is teased.
fn infer_tease(config: &FrontEndConfig, receipts: &[RawReceipt]) -> Option<Tease> {
    let symbol = config.symbol_that_is("scatter")?;
    let count_in = |kind: StepKind| {
        let steps = receipts.iter().flat_map(RawReceipt::steps).filter(|step| step.kind() == kind);
        let before_tease = |step: &RawStep| {
            let first = *step.tease.as_ref()?.first()?;
            Some(step.reels.as_ref()?.cells_of(&symbol).iter().filter(|cell| cell.reel < first).count())
        };
        majority(steps.filter_map(before_tease)).filter(|&count| count > 0)
    };
    Some(Tease {
        count: count_in(StepKind::Spin)?,
        count_in_free_spins: count_in(StepKind::FreeSpin),
        symbol: symbol.clone(),
        reels: Vec::new(),
        survives_skip: false,
    })
}

/// Whether most of a mode's triggers name some cells.
fn starts_on_scatters(sample: &ModeSample) -> bool {
    majority(sample.outlines.iter().flat_map(|book| book.triggers_name_cells.iter().copied())) == Some(true)
}
