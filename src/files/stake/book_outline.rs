//! What the working out of a game asks of a book before the game is known. A book's whole tree is many times the size of
//! its text, so that is not kept.

use std::collections::BTreeSet;

use super::book_parts::{kind, parts};
use crate::files::json::Json;
use crate::model::Name;

pub struct BookOutline {
    /// The types of its events.
    pub kinds: BTreeSet<Name>,
    /// The `amount` of its first `updateFreeSpin`.
    pub first_count: Option<u16>,
    /// The `total` of an `updateFreeSpin` that comes before any spin or trigger.
    pub opening_spins: Option<u16>,
    /// For each `winInfo`, whether its first win is by `ways`, `clusters` or `anywhere`.
    pub wins_by: Vec<&'static str>,
    /// For each `freeSpinTrigger`, whether it names some cells.
    pub triggers_name_cells: Vec<bool>,
}

impl BookOutline {
    pub fn of(book: &Json) -> Self {
        let events = parts(book).map_or(&[][..], |(_, _, events)| events);
        let of_kind = |wanted: &'static str| events.iter().filter(move |event| kind(event) == wanted);
        let opening =
            events.iter().find(|event| ["reveal", "updateFreeSpin", "freeSpinTrigger"].contains(&kind(event).as_str()));
        let wins_by = |win: &Json| match (win.at("/meta/ways"), win.get("clusterSize")) {
            (Some(_), _) => "ways",
            (None, Some(_)) => "clusters",
            (None, None) => "anywhere",
        };
        Self {
            kinds: events.iter().map(kind).collect(),
            first_count: of_kind("updateFreeSpin").next().and_then(|event| event.get("amount")?.spins().ok()),
            opening_spins: opening
                .filter(|event| kind(event) == "updateFreeSpin")
                .and_then(|event| event.get("total")?.spins().ok()),
            wins_by: of_kind("winInfo").filter_map(|event| event.at("/wins/0")).map(wins_by).collect(),
            triggers_name_cells: of_kind("freeSpinTrigger").map(|event| event.at("/positions/0").is_some()).collect(),
        }
    }
}
