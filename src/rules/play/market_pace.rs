//! `market/*` on how long a round lasts: from its press until Spin is enabled again, or the next wager is sent.

use super::surroundings::Surroundings;
use crate::model::{Action, Event, Game, Rule, Situation, Time, rule_rows};
use crate::rules::clock::Moment;

rule_rows! {
    ShortRound: Error, Client, Market, situation Some(RoundTimed), observes [Cells, Phases, SpinButton], spared [],
        must "The next round cannot start until the market's least time has passed."
        what "Spin is enabled, or a wager is sent, sooner than `leastRound` after the press that started the last round. A refused bet does not count as a round."
        why "The market limits the speed of play."
        example "A loss is over in 1.8 s, and Spin comes on with its last reel."
        fix "Note the time of each bet, and keep Spin disabled until the least time has passed."

    ShortAverage: Error, Client, Market, situation Some(AverageTimed), observes [Cells, Phases, SpinButton], spared [],
        must "Rounds last the market's least time on average."
        what "A trace has at least as many rounds as the profile's `rounds`, and their mean length is under `leastAverageRound`. The player's pauses do not count."
        why "The market limits the speed of play."
        example "Wins take 6 s, and the many losses take 3 s."
        fix "Give every round the least time, or make up for short rounds."
}

/// A press that is further from its wager than this did not start the round.
const PRESS_TO_WAGER: Time = Time::ms(1_000);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PaceCheck {
    /// The start of the round that has not been timed yet.
    started: Option<Moment>,
    rounds: u32,
    total: Time,
}

impl PaceCheck {
    pub fn event(&mut self, event: &Event, around: &mut Surroundings) {
        // Spin that comes on in an unfinished round has a rule of its own.
        if matches!(event.action(), Some(Action::SpinButton { enabled: true })) && around.is_between_rounds() {
            self.end_round("Spin came on", around);
        }
    }

    pub fn wager(&mut self, press: Option<Moment>, around: &mut Surroundings) {
        self.end_round("The next bet went out", around);
        self.started = Some(press.filter(|press| around.now.t - press.t <= PRESS_TO_WAGER).unwrap_or(around.now));
    }

    fn end_round(&mut self, what: &str, around: &mut Surroundings) {
        let Some(started) = self.started.take().filter(|_| around.round.is_some_and(|round| !round.status.refused))
        else {
            return;
        };
        let length = around.now.t - started.t;
        (self.rounds, self.total) = (self.rounds.saturating_add(1), self.total + length);
        around.note(Situation::RoundTimed);
        let least = around.game.market.as_ref().and_then(|market| market.least_round.as_ref());
        if let Some(least) = least.filter(|least| length < least.ms) {
            let message = format!(
                "{what} at {}, {} after the round had started. The least is {}.",
                around.now.t,
                length.in_ms(),
                least.ms.in_ms()
            );
            around.flag(Rule::ShortRound, "", message).against(started.place(), "the start of the round");
        }
    }

    pub fn has_average(&self, game: &Game) -> bool {
        let least = game.market.as_ref().and_then(|market| market.least_average_round.as_ref());
        least.is_some_and(|least| self.rounds >= u32::from(least.rounds))
    }

    pub fn finish(&self, around: &mut Surroundings) {
        let Some(least) = around.game.market.as_ref().and_then(|market| market.least_average_round.as_ref()) else {
            return;
        };
        if self.has_average(around.game) && self.total < least.ms.times(self.rounds as usize) {
            let mean = self.total.share(self.rounds as usize).length();
            let message =
                format!("The {} rounds lasted {mean} on average. The least is {}.", self.rounds, least.ms.length());
            around.flag(Rule::ShortAverage, "", message);
        }
    }
}
