//! The moments of Classic Fruits at which the stage only stands in for a visual reference.

use super::Scene;
use crate::files::{built_in_game, built_in_references};
use crate::model::{Game, PhaseKind};

/// The reference that the newest thing on screen stands in for.
pub fn placeholder(game: &Game, scene: &Scene) -> Option<&'static str> {
    let is_for = |kind: PhaseKind| {
        built_in_references().iter().find(|reference| {
            reference.phase == Some(kind) && (reference.tier.is_none() || reference.tier == scene.tier)
        })
    };
    let found = scene.running.iter().rev().find_map(|running| is_for(running.phase.key().kind));
    if game.id == built_in_game().id { found.map(|reference| reference.id.as_str()) } else { None }
}
