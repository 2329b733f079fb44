//! Optional fields of an event that are misspelt. A required one is missed by the reader itself.

use super::Json;
use crate::model::Name;

/// A field that is nearly the name of one that the event lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldSlip {
    pub written: Name,
    pub meant: &'static str,
}

fn optional_fields(kind: &str) -> &'static [&'static str] {
    match kind {
        "meta" => &["producer", "build", "game", "gameHash", "infoModal", "marketProfile"],
        "pressAutoplay" => &["spins", "lossLimit", "winLimit", "stopOnFeature"],
        "autoplayShow" => &["roundId", "left"],
        "jurisdiction" => &[
            "disabledTurbo",
            "disabledSuperTurbo",
            "disabledAutoplay",
            "disabledSlamstop",
            "disabledSpacebar",
            "disabledBuyFeature",
            "minimumRoundDuration",
        ],
        "wager" => &["roundId", "purchase"],
        "phaseStart" => &["roundId", "cells", "volume", "index", "spins"],
        "phaseEnd" => &["roundId", "lineId", "index", "amount"],
        "bonusBoard" => &["roundId", "level", "opened", "total", "picksLeft", "targetPx"],
        "tileOpen" => &["roundId", "total"],
        "counters" => &["roundId", "spinsLeft", "multiplier", "total", "featureWin"],
        "reconcile" | "spinButton" | "balance" | "cellsSpin" | "cellsLand" | "stepStart" | "nextStep" | "picking"
        | "pick" | "bonusTotal" | "bonusEnd" | "meterShow" => &["roundId"],
        _ => &[],
    }
}

/// Fields that are near one of ours, and that games have for their own ends.
const OWN_FIELDS: [&str; 4] = ["round", "rounds", "line", "lines"];

pub fn misspelt_field(event: &Json) -> Option<FieldSlip> {
    let kind = event.get("type")?.string().ok()?;
    match kind.as_str() {
        "bonusState" => slip_among(event.get("state")?, &["picksLeft", "balance", "seed", "unopened"]),
        kind => slip_among(event, optional_fields(kind)),
    }
}

/// Whether a key is, or is nearly, that of an optional field of such an event.
pub fn may_matter_to(kind: &str, key: &str) -> bool {
    (kind, key) == ("wager", "bet")
        || optional_fields(kind).iter().any(|meant| key == *meant || is_slip_for(key, meant))
}

fn slip_among(object: &Json, fields: &[&'static str]) -> Option<FieldSlip> {
    for member in object.members() {
        for &meant in fields {
            if is_slip_for(&member.key, meant) && object.get(meant).is_none() {
                return Some(FieldSlip { written: member.key.clone(), meant });
            }
        }
    }
    None
}

fn is_slip_for(written: &str, meant: &str) -> bool {
    let initial = |name: &str| name.bytes().next().map(|byte| byte.to_ascii_lowercase());
    if written == meant || initial(written) != initial(meant) || written.len().abs_diff(meant.len()) > 2 {
        return false;
    }
    let letters = |name: &str| name.replace(['_', '-'], "").to_ascii_lowercase();
    !OWN_FIELDS.contains(&written) && strsim::osa_distance(&letters(written), &letters(meant)) <= 1 + meant.len() / 8
}
