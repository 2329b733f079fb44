//! The session's part in the rules on ways of playing and on markets: it hands them events, and takes a server's flags.

use super::SessionState;
use crate::model::{Action, Event, Finding, Jurisdiction, Observation, ObservedTerms, Place, Rule, words};
use crate::rules::play::checks::{PlayChecks, PlayMoment};

impl SessionState {
    /// Runs some of the checks on ways of playing, if the game has any.
    pub(super) fn with_play<T: Default>(&mut self, check: impl FnOnce(&mut PlayChecks, PlayMoment) -> T) -> T {
        let (round, is_unlogged) = (self.open.as_ref().map(|open| &open.state), self.is_unlogged());
        let at = PlayMoment {
            game: &self.game,
            round,
            round_index: self.rounds.checked_sub(1),
            now: self.clock.now,
            is_unlogged,
        };
        self.play.as_mut().map(|play| check(play, at)).unwrap_or_default()
    }

    pub(super) fn check_play(&mut self, event: &Event, out: &mut Vec<Finding>) {
        for finding in self.with_play(|play, at| play.event(event, at)) {
            self.report_admitted(finding, out);
        }
    }

    /// Takes what a trace says of its market.
    #[inline]
    pub(super) fn take_demands(&mut self, event: &Event, out: &mut Vec<Finding>) {
        match event {
            &Event::Jurisdiction(flags) => self.take_flags(flags),
            Event::Observed(observation)
                if let Observation::Start(ObservedTerms { jurisdiction: Some(flags), .. }) = &**observation =>
            {
                self.take_flags(*flags)
            }
            Event::Meta { market_profile: Some(id), .. } if self.game.market.is_none() => {
                let message = format!(
                    "The market `{}` is neither built in nor one of the project's, so its rules were not judged.",
                    words::brief(id)
                );
                self.report(
                    Finding::new(Rule::UnknownDemands, Place::new(self.clock.now.record, "/marketProfile"), message),
                    out,
                );
            }
            _ => {}
        }
    }

    pub(super) fn take_flags(&mut self, flags: Jurisdiction) {
        if let Some(market) = self.game.market.as_ref().filter(|market| market.follows_server) {
            (self.game, self.awaits_flags) = (self.game.with_market(Some(market.under(flags).into())), false);
        }
    }

    /// With no press to mark it, the next round begins where its bet comes off the balance, or its cells start to move.
    pub(super) fn note_automatic_start(&mut self, event: &Event) {
        let Some(round) = self.open.as_mut().map(|open| &mut open.state).filter(|round| round.status.finished) else {
            return;
        };
        let stake = round.status.latest.as_ref().map(|held| held.receipt.stake);
        let debited = round.closing_balance().zip(stake).and_then(|(closing, stake)| closing.minus(stake));
        match event.action() {
            Some(&Action::Balance { amount }) if Some(amount) == debited => self.balance.spin_pressed(true),
            Some(Action::CellsSpin { .. }) => round.status.is_next_round_begun |= self.game.step_rules.is_some(),
            _ => {}
        }
    }
}
