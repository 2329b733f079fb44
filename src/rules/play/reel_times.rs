//! Times the reels of each paid spin, for the rules that compare one round with another.

use super::surroundings::{PastRound, Surroundings};
use crate::model::{Action, Event, Input, Phase, Speed, Time};
use crate::rules::clock::Moment;
use crate::rules::steps::tease::survives_skip;

/// Two stops that land this close land together.
const SAME_FRAME: Time = Time::ms(20);

/// A first grid that has landed at the normal speed, with no reconnect, failure or timeout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TimedSpin {
    pub round: PastRound,
    pub wager: Moment,
    pub receipt: Moment,
    pub landed: Moment,
    /// The first press and the last, if there was one before the grid had landed.
    pub skips: Option<(Moment, Moment)>,
    /// Whether its last two stops landed at once.
    pub is_together: bool,
    pub has_feature: bool,
    /// How many cells its anticipation was for, and when that started.
    pub tease: Option<(usize, Time)>,
    pub tease_survives_skip: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReelTimer {
    /// `None` once the round has been timed, or cannot be.
    wager: Option<Moment>,
    receipt: Option<Moment>,
    skips: Option<(Moment, Moment)>,
    stops_landed: usize,
    last_stop: Option<Time>,
    tease: Option<(usize, Time)>,
}

impl ReelTimer {
    pub fn wager(&mut self, speed: Speed, now: Moment) {
        *self = Self { wager: (speed == Speed::Normal).then_some(now), ..Self::default() };
    }

    pub fn event(&mut self, event: &Event, speed: Speed, around: &Surroundings) -> Option<TimedSpin> {
        let (wager, round, now) = (self.wager?, around.round?, around.now);
        let status = &round.status;
        if speed != Speed::Normal
            || status.restore.is_some()
            || status.failed.is_some()
            || status.is_answer_late
            || status.cursor.index > 0
        {
            *self = Self::default();
            return None;
        }
        match (event, event.action()) {
            (Event::Input(Input::PressSkip), _) => self.skips = Some((self.skips.map_or(now, |(first, _)| first), now)),
            (Event::Input(Input::Receipt { .. }), _) if status.latest.is_some() => _ = self.receipt.get_or_insert(now),
            (_, Some(Action::PhaseStart(Phase::Anticipation { .. }))) => {
                _ = self.tease.get_or_insert((round.step.reels.unlanded(around.game).len(), now.active))
            }
            (_, Some(Action::CellsLand { .. })) => {
                let (receipt, reels) = (around.receipt()?, &round.step.reels);
                let stops = receipt
                    .first_step()
                    .reveal
                    .iter()
                    .filter(|stop| !stop.is_empty() && stop.minus(reels.landed).is_empty())
                    .count();
                let new_stops = stops.saturating_sub(self.stops_landed);
                let is_together = new_stops > 1 || self.last_stop.is_some_and(|last| now.active - last <= SAME_FRAME);
                if new_stops > 0 {
                    (self.stops_landed, self.last_stop) = (stops, Some(now.active));
                }
                if reels.unlanded(around.game).is_empty() {
                    let timer = std::mem::take(self);
                    return Some(TimedSpin {
                        round: PastRound { index: around.round_index, id: receipt.round_id.clone() },
                        wager,
                        receipt: timer.receipt?,
                        landed: now,
                        skips: timer.skips,
                        is_together,
                        has_feature: receipt.has_feature(),
                        tease: timer.tease,
                        tease_survives_skip: survives_skip(around.game, status.step_in_hand()),
                    });
                }
            }
            _ => {}
        }
        None
    }
}
