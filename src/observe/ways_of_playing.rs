//! The ways to start a run other than one press of Spin: a held key, autoplay, turbo, another bet, and pressing again and again.

use super::control_sequence::{BETWEEN_CONTROLS, press_each, raise_bet};
use super::error::PlayError;
use super::game_session::{FRAME, GameSession, PressPurpose};
use super::plan::Disturbance;
use crate::model::{Control, Observation, Time};

const LONGEST_HOLD: Time = Time::ms(10_000);
const LONGEST_ROUND: Time = Time::ms(20_000);

/// Does what a disturbance needs before the run's first bet, and may place that bet and others.
pub fn begin(session: &mut GameSession, disturbance: Disturbance) -> Result<(), PlayError> {
    let adapter = session.adapter.clone();
    match disturbance {
        Disturbance::Hold => hold(session, &adapter.spin),
        Disturbance::Turbo => press_each(session, &adapter.turbo),
        Disturbance::RaiseBet { .. } => raise_bet(session),
        Disturbance::Autoplay => {
            session.log.observe(Observation::Autoplay);
            press_each(session, &adapter.autoplay)?;
            until_bets(session, 2, LONGEST_ROUND.times(2), |session| session.step(FRAME.times(3)))?;
            if session.bets.is_empty() {
                session.log.observe(Observation::Release);
            }
            Ok(())
        }
        Disturbance::Rush(bets) => until_bets(session, bets, LONGEST_ROUND.times(bets), |session| {
            session.press(&adapter.spin, PressPurpose::Spin)?;
            session.step(FRAME)
        }),
        Disturbance::Skip(_)
        | Disturbance::DoublePress(_)
        | Disturbance::EarlyBet { .. }
        | Disturbance::Answer(..)
        | Disturbance::RaiseBetInRound
        | Disturbance::Reload(_) => Ok(()),
    }
}

fn until_bets(
    session: &mut GameSession,
    bets: usize,
    longest: Time,
    mut act: impl FnMut(&mut GameSession) -> Result<(), PlayError>,
) -> Result<(), PlayError> {
    let end = session.now() + longest;
    while session.bets.len() < bets && session.now() < end {
        act(session)?;
    }
    Ok(())
}

fn hold(session: &mut GameSession, spin: &Control) -> Result<(), PlayError> {
    let Some(held) = session.page.push(spin)? else { return Ok(()) };
    session.log.derive("pressSpin");
    session.log.observe(Observation::Hold);
    until_bets(session, 3, LONGEST_HOLD, |session| {
        session.step(FRAME.times(3))?;
        Ok(session.page.repeat(&held)?)
    })?;
    session.page.release(&held)?;
    session.log.observe(Observation::Release);
    session.wait(BETWEEN_CONTROLS)
}
