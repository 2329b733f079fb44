//! Reads a book as a receipt with steps.

use enumset::EnumSet;
use rust_decimal::Decimal;

use super::book_claims::{ClaimCheck, HabitTally};
use super::book_events::BookEvents;
use super::book_parts::{BET, is_book, parts, server_amounts};
use super::origins::Origins;
use crate::files::defect_places::THEIRS;
use crate::files::json::Json;
use crate::files::value_reader::Reader;
use crate::model::{BookHabit, BookStyle, Game, Money, Name, RawReceipt, RawSteps, Rule, StepKind, WireFormat};

pub struct ReadBook {
    pub receipt: RawReceipt,
    pub origins: Origins,
    pub habits: HabitTally,
}

/// How to read a record as a book, if it is to be. In a file of books every record is, unless it is in our own form.
pub fn book_style(game: &Game, record: &Json) -> Option<BookStyle> {
    game.step_rules.as_ref()?;
    match game.wire.as_deref() {
        Some(WireFormat::SteppedBooks(style)) if record.get("steps").is_none() || is_book(record) => {
            Some(style.clone())
        }
        None if record.get("steps").is_none() && is_book(record) => Some(BookStyle::default()),
        _ => None,
    }
}

/// Few books have a defect, so its place is found by reading the book again.
pub fn read_book(game: &Game, style: &BookStyle, book: &Json, origins: Origins) -> ReadBook {
    if !origins.are_kept() {
        let read = read_once(game, style, book, Origins::dropped(), false);
        if read.receipt.defects.is_empty() {
            return read;
        }
    }
    read_once(game, style, book, origins, true)
}

fn read_once(game: &Game, style: &BookStyle, book: &Json, mut origins: Origins, keeps_pointer: bool) -> ReadBook {
    let (round, list, events) = parts(book).unwrap_or(("", "/events".to_owned(), &[]));
    let fields = book.at(round).unwrap_or(book);
    let mut reader =
        Reader { game, repeated: Vec::new(), pointer: round.to_owned(), keeps_pointer, defects: Vec::new() };
    let id_key = ["id", "betID", "roundID"].into_iter().find(|key| fields.get(key).is_some()).unwrap_or("id");
    let round_id = reader.field(fields, id_key, |reader, json| match json.number() {
        Ok(_) => Some(json.compact().into()),
        Err(_) => reader.valid(json.string()),
    });
    origins.note(format_args!("/roundId"), format_args!("{round}/{id_key}"));
    let mode = reader.optional(fields, "mode", mode_named).or_else(|| style.mode.clone());

    let mut read = BookEvents::new(reader, style, origins, &list);
    for (index, event) in events.iter().enumerate() {
        read.event(index, event);
    }
    let BookEvents { mut reader, mut steps, claims, payout, origins, .. } = read;
    for (missing, is_there) in [("reveal", !steps.is_empty()), ("finalWin", payout.is_some())] {
        if !is_there && reader.defects.is_empty() {
            reader.pointer.clone_from(&list);
            reader.note(Rule::MissingField, &format!("has no `{missing}`"));
        }
    }
    for pointer in book.repeated_keys() {
        reader.pointer = pointer;
        reader.note(Rule::InvalidValue, "is given twice");
    }
    for step in steps.iter_mut().filter(|step| step.kind() != StepKind::Other) {
        step.spins_awarded.get_or_insert(0);
    }
    let is_readable =
        reader.defects.iter().all(|defect| !matches!(defect.rule, Rule::MissingField | Rule::InvalidValue));
    let bet = Money(BET.into());
    let cost = game
        .step_rules
        .as_ref()
        .and_then(|rules| Some(rules.mode(mode.as_deref())?.cost.of(bet)))
        .filter(|&cost| cost != bet);
    let needs_scatters = mode.as_ref().is_some_and(|mode| style.modes_on_scatters.contains(mode));
    let stepped = RawSteps { mode, cost, steps, unchecked: unchecked(style.dropped_habits), ..RawSteps::default() };
    let mut receipt = RawReceipt {
        round_id,
        bet: Some(bet),
        payout,
        is_theirs: true,
        stepped: is_readable.then(|| stepped.into()),
        ..RawReceipt::default()
    };

    reader.pointer = round.to_owned();
    payout_multiplier(&mut reader, fields, payout);
    let mut check = ClaimCheck {
        list: &list,
        dropped: style.dropped_habits,
        needs_scatters,
        defects: reader.defects,
        habits: HabitTally::default(),
    };
    check.all(game, &receipt, &claims);
    let ClaimCheck { mut defects, habits, .. } = check;
    for defect in &mut defects {
        defect.pointer.insert_str(0, THEIRS);
    }
    defects.extend(server_amounts(book, round));
    receipt.defects = defects;
    ReadBook { receipt, origins, habits }
}

fn unchecked(dropped: EnumSet<BookHabit>) -> Vec<Name> {
    dropped.iter().map(|habit| habit.words().into()).collect()
}

/// The server spells a mode in capitals.
fn mode_named(reader: &mut Reader, json: &Json) -> Option<Name> {
    let (name, modes) = (reader.valid(json.string())?, &reader.game.step_rules.as_ref()?.modes);
    match modes.iter().find(|mode| mode.name.eq_ignore_ascii_case(&name)) {
        Some(mode) => Some(mode.name.clone()),
        None if modes.is_empty() => None,
        None => reader.one_of(json, "bet mode", modes.iter().map(|mode| mode.name.as_str())),
    }
}

/// The server gives a plain multiple of the bet, and leaves out that of a loss. A file that has a plain multiple writes
/// it with a point.
fn payout_multiplier(reader: &mut Reader, fields: &Json, payout: Option<Money>) {
    let (Some(payout), is_from_server) = (payout, fields.get("state").is_some()) else { return };
    if is_from_server && payout == Money::ZERO && fields.given("payoutMultiplier").is_none() {
        return;
    }
    reader.field(fields, "payoutMultiplier", |reader, json| {
        let (stated, due) = (reader.valid(json.number())?, Decimal::from(payout.0));
        let is_plain = stated.checked_mul(BET.into()) == Some(due) && (is_from_server || json.compact().contains('.'));
        if !is_plain && (is_from_server || stated != due) {
            let unit = if is_from_server {
                format!(", which is {}× the bet", (due / Decimal::from(BET)).normalize())
            } else {
                String::new()
            };
            reader.note(Rule::PayoutSum, &format!("is {}, and `finalWin` has {due}{unit}", json.describe()));
        }
        Some(())
    });
}
