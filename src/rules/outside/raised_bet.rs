//! `bet/*` from outside. Nothing says which figure is the bet, so it is the one that gives way when the bet is raised.

use super::observed_game::ObservedGame;
use crate::model::{Amount, Observation, Rule, Situation, Situations, Time};

/// How long after its controls were pressed a new figure is put down to them.
const PRESS_REACH: Time = Time::ms(2_500);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Stage {
    #[default]
    Unraised,
    /// Between rounds, from a bet that was on screen.
    Raised {
        from: Amount,
    },
    /// That figure has gone, and a bet with the new one on screen is being played.
    InPlay {
        stake: Amount,
    },
    /// Its round was open at a reload, and its stake has not been on screen since.
    Reloaded {
        stake: Amount,
    },
    PressedInRound {
        at: Time,
        stake: Amount,
        next_level: Amount,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RaisedBet {
    stage: Stage,
    amounts_at_bet: Vec<Amount>,
}

fn is_in_round(game: &ObservedGame) -> bool {
    game.unanswered_bets > 0 || game.unshown_win().is_some()
}

impl RaisedBet {
    /// `game` has the observation applied.
    pub fn observe(
        &mut self,
        observation: &Observation,
        (game, now): (&ObservedGame, Time),
        situations: &mut Situations,
    ) -> Option<(Rule, String)> {
        match (observation, self.stage) {
            (&Observation::RaiseBet { from }, _) if game.scale.is_some() && game.shows(from) => {
                self.stage = Stage::Raised { from };
                if is_in_round(game) {
                    let next_level = game.terms.bet_levels.iter().copied().filter(|&level| level > from).min()?;
                    self.stage = Stage::PressedInRound { at: now, stake: from, next_level };
                    *situations |= Situation::BetOnScreen;
                }
            }
            (Observation::Bet, _) => self.amounts_at_bet = game.amounts().collect(),
            (&Observation::Round { stake, .. }, Stage::Raised { from }) => {
                self.stage = Stage::Unraised;
                if self.amounts_at_bet.contains(&from) {
                    return None;
                }
                *situations |= Situation::BetSent;
                if !self.amounts_at_bet.contains(&stake) {
                    let message = format!(
                        "The bet was raised from {from}, and the page then bet {stake}, which was not on screen."
                    );
                    return Some((Rule::BetNotShown, message));
                }
                self.stage = Stage::InPlay { stake };
            }
            (Observation::Load, Stage::InPlay { stake }) if game.has_open_round() => {
                self.stage = Stage::Reloaded { stake };
                *situations |= Situation::BetRestored;
            }
            (Observation::Screen { .. }, Stage::Reloaded { stake }) if game.shows(stake) => {
                self.stage = Stage::Unraised
            }
            (Observation::Rest, Stage::Reloaded { stake }) if !game.has_open_round() => {
                self.stage = Stage::Unraised;
                let message = format!(
                    "A round at a bet of {stake} was resumed after the reload, and that bet was never on screen."
                );
                return Some((Rule::BetAfterReload, message));
            }
            (Observation::Screen { .. }, Stage::PressedInRound { at, stake, next_level })
                if now - at <= PRESS_REACH && is_in_round(game) && !game.shows(stake) && game.shows(next_level) =>
            {
                self.stage = Stage::Unraised;
                let message = format!("The bet on screen became {next_level} at {now}, during a round at {stake}.");
                return Some((Rule::BetChanged, message));
            }
            _ => {}
        }
        None
    }
}
