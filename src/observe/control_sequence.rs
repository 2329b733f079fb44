//! Presses the controls that an adapter lists for one purpose, in turn.

use super::error::PlayError;
use super::game_session::{FRAME, GameSession};
use crate::model::{Control, Observation, Time};

/// For a menu to open.
pub const BETWEEN_CONTROLS: Time = Time::ms(600);

pub fn press_each(session: &mut GameSession, controls: &[Control]) -> Result<(), PlayError> {
    for control in controls {
        if let Some(held) = session.page.push(control)? {
            session.wait(FRAME)?;
            session.page.release(&held)?;
        }
        session.wait(BETWEEN_CONTROLS)?;
    }
    Ok(())
}

pub fn raise_bet(session: &mut GameSession) -> Result<(), PlayError> {
    if let Some(from) = session.own_server().and_then(|own| own.server.round()).map(|round| round.stake) {
        session.log.observe(Observation::RaiseBet { from });
    }
    press_each(session, &session.adapter.clone().raise_bet)
}
