//! Looks a finding's places up in its file, through the game's mapping if it has one.

use super::verdict::{LocatedFinding, Quote};
use crate::files::{Excerpt, Parsed};
use crate::model::{Finding, Game, Party, Place};

pub fn locate(game: &Game, finding: Finding, quote: impl Fn(&Place) -> Quote) -> LocatedFinding {
    let (own, against) = (quote(&finding.place), finding.against.as_ref().map(|(place, _)| quote(place)));
    let (severity, at) = (finding.rule.severity_in(game), own.excerpt.at);
    LocatedFinding {
        severity,
        expected: false,
        waiver: None,
        is_waived: false,
        at,
        case: None,
        quote: own,
        against,
        finding,
    }
}

pub fn quote(record: &Parsed, place: &Place) -> Quote {
    Quote { excerpt: Excerpt::of(record, &place.pointer), place: Some(place.clone()) }
}

/// As [`quote`], in a record that has a receipt in the game's wire format at the pointer `receipt`.
pub fn quote_theirs(game: &Game, record: &Parsed, receipt: &str, place: &Place) -> Quote {
    let inner = place.pointer.strip_prefix(receipt).zip(record.mapped(game, receipt));
    let pointer =
        inner.map_or_else(|| place.pointer.clone(), |(ours, mapped)| format!("{receipt}{}", mapped.origin(ours)));
    Quote { excerpt: Excerpt::of(record, &pointer), place: Some(place.clone()) }
}

/// Gives a finding on such a receipt their names for its fields.
pub fn reword(game: &Game, record: &Parsed, receipt: &str, finding: &mut Finding) {
    if finding.rule.row().party == Party::Server
        && let Some(mapped) = record.mapped(game, receipt)
    {
        finding.message = mapped.reworded(&finding.message);
        let counts_otherwise = game.mapping().is_none_or(|mapping| mapping.cells != Default::default());
        if counts_otherwise && finding.cells.iter().any(|cell| finding.message.contains(&cell.to_string())) {
            finding.message.push_str(" Cells are named here as [reel,row], from 0.");
        }
    }
}
