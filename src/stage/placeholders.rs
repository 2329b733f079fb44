//! The moments of Classic Fruits that have no approved visual reference.

use super::Scene;
use crate::files::built_in_game;
use crate::model::{Game, PhaseKind};

/// The id, the phase that calls for it, and the tier that it is limited to.
const PLACEHOLDERS: [(&str, PhaseKind, Option<&str>); 6] = [
    ("VIS-CF3-ANTICIPATION-01", PhaseKind::Anticipation, None),
    ("VIS-CF3-ANTICIPATION-MISS-01", PhaseKind::Miss, None),
    ("VIS-CF3-SEVEN-COUNT-01", PhaseKind::Count, None),
    ("VIS-CF3-SUPER-LINES-01", PhaseKind::Line, Some("super")),
    ("VIS-CF3-JACKPOT-TIER-01", PhaseKind::Jackpot, None),
    ("VIS-CF3-SUPER-TOTAL-01", PhaseKind::Total, Some("super")),
];

/// The reference that the newest thing on screen stands in for.
pub fn placeholder(game: &Game, scene: &Scene) -> Option<&'static str> {
    let is_for = |kind: PhaseKind| {
        PLACEHOLDERS
            .iter()
            .find(|(_, phase, tier)| *phase == kind && tier.is_none_or(|tier| scene.tier.as_deref() == Some(tier)))
    };
    let found = scene.running.iter().rev().find_map(|running| is_for(running.phase.key().kind));
    found.filter(|_| game.id == built_in_game().id).map(|(id, ..)| *id)
}
