//! What a search can do with the controls that a game declares.

use super::player::Player;
use crate::model::{AutoplayTerms, ControlPress, Game, Money, Press, Speed};

/// Those that its market forbids are among them, since the client must then ignore them.
pub fn control_presses(game: &Game, player: &Player) -> Vec<Press> {
    let Some(controls) = &game.play_controls else { return Vec::new() };
    let mut presses = Vec::new();
    if !controls.speeds.is_empty() {
        let modes = controls.speeds.keys().copied().chain([Speed::Normal]);
        presses.extend(modes.map(|mode| ControlPress::PressSpeed { mode }));
    }
    if controls.autoplay && player.automatic_bets > 0 {
        presses.push(ControlPress::StopAutoplay);
    } else if controls.autoplay {
        let plain = AutoplayTerms { spins: Some(2), ..AutoplayTerms::default() };
        let limited = AutoplayTerms { loss_limit: Some(Money::USUAL_BET), win_limit: Some(Money::USUAL_BET), ..plain };
        presses.extend([plain, limited].map(ControlPress::PressAutoplay));
    }
    if controls.hold_to_spin {
        presses.push(if player.held_for.is_some() { ControlPress::ReleaseSpin } else { ControlPress::HoldSpin });
    }
    let other_bet = controls.bet_levels.iter().copied().filter(|&level| level != Money::USUAL_BET).max();
    presses.extend(other_bet.map(|amount| ControlPress::PressBet { amount }));
    let keeps_skipping = (!player.skips_each_round).then_some(Press::SkipEachRound);
    presses.into_iter().map(Press::Control).chain(keeps_skipping).collect()
}
