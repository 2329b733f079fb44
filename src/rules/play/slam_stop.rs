//! `market/slam-stop`. Reels can land just after a press by chance, so a skipped spin is held against the others.

use std::collections::BTreeMap;

use super::reel_times::TimedSpin;
use super::surroundings::Surroundings;
use crate::model::{Rule, Situation, Time, rule_rows};

rule_rows! {
    SlamStop: Error, Client, Market, situation Some(ReelsSkipped), observes [Cells], spared [],
        must "A skip does not stop the reels of a paid spin."
        what "After a skip, the first grid lands over 25% sooner than in any round with no skip and no anticipation, or its anticipation is over 25% shorter than a like one with no skip. Or the last reels stop together within `skipWithinMs`, which they never do without a skip. In a game that is played through an adapter, a skipped round is both over 25% and over 0.5 s shorter."
        why "The market forbids a player to shorten the wait for the result. `skip/ignored` does not apply there."
        example "The Stop button is hidden, and a second press of Space still stops the reels."
        fix "Ignore every way of skipping while the reels of a paid spin turn."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SlamStopCheck {
    /// The shortest that a spin with no skip and no anticipation took, from its wager and from its receipt.
    usual: Option<(Time, Time)>,
    lands_together_anyway: bool,
    /// The shortest anticipation with no skip, and the shortest with one, by how many cells it was for.
    teases: BTreeMap<usize, (Option<Time>, Option<TimedSpin>)>,
    shortest_skipped: Option<TimedSpin>,
    landed_together: Option<TimedSpin>,
}

fn lengths(spin: &TimedSpin) -> (Time, Time) {
    (spin.landed.active - spin.wager.active, spin.landed.active - spin.receipt.active)
}

fn tease_length(spin: &TimedSpin) -> Time {
    spin.tease.map_or(Time::ZERO, |(_, start)| spin.landed.active - start)
}

pub fn is_clearly_shorter(length: Time, usual: Time, least_gain: Time) -> bool {
    length.times(4) < usual.times(3) && usual - length > least_gain
}

impl SlamStopCheck {
    pub fn take(&mut self, spin: &TimedSpin, around: &mut Surroundings) {
        if !around.game.is_bound_by(Rule::SlamStop) {
            return;
        }
        if let Some((cells, _)) = spin.tease {
            let (usual, skipped) = self.teases.entry(cells).or_default();
            if spin.skips.is_none() {
                *usual = Some(usual.map_or(tease_length(spin), |usual| usual.min(tease_length(spin))));
            } else if skipped.as_ref().is_none_or(|other| tease_length(spin) < tease_length(other)) {
                *skipped = Some(spin.clone());
            }
        }
        let own = lengths(spin);
        let Some((_, last_skip)) = spin.skips else {
            self.lands_together_anyway |= spin.is_together;
            if spin.tease.is_none() {
                self.usual = Some(self.usual.map_or(own, |usual| (usual.0.min(own.0), usual.1.min(own.1))));
            }
            return;
        };
        around.note(Situation::ReelsSkipped);
        if self.shortest_skipped.as_ref().is_none_or(|shortest| own.1 < lengths(shortest).1) {
            self.shortest_skipped = Some(spin.clone());
        }
        let is_prompt =
            spin.landed.active - last_skip.active.max(spin.receipt.active) <= around.game.limits.skip_within_ms;
        if spin.is_together && is_prompt {
            self.landed_together.get_or_insert_with(|| spin.clone());
        }
    }

    pub fn finish(&self, around: &mut Surroundings) {
        const LEAST_GAIN: Time = Time::ms(100);
        let shortened = self.shortest_skipped.as_ref().zip(self.usual).filter(|(spin, usual)| {
            let own = lengths(spin);
            is_clearly_shorter(own.1, usual.1, LEAST_GAIN) && usual.0 - own.0 > LEAST_GAIN
        });
        let mut teases = self.teases.values().filter_map(|(usual, skipped)| skipped.as_ref().zip(*usual));
        let cut_tease = teases.find(|(spin, usual)| is_clearly_shorter(tease_length(spin), *usual, LEAST_GAIN));
        let (spin, effect) = match (shortened, &self.landed_together) {
            (Some((spin, usual)), _) => (
                spin,
                format!(
                    "the grid landed {} after the receipt, where it takes {} with no skip",
                    lengths(spin).1.length(),
                    usual.1.length()
                ),
            ),
            (None, Some(spin)) if !self.lands_together_anyway => {
                (spin, format!("the reels stopped together at {}", spin.landed.t))
            }
            (None, _) => {
                let Some((spin, usual)) = cut_tease else { return };
                (
                    spin,
                    format!(
                        "anticipation lasted {}, where it takes {} with no skip",
                        tease_length(spin).length(),
                        usual.length()
                    ),
                )
            }
        };
        let Some((skip, _)) = spin.skips else { return };
        let message = format!("Skip was pressed at {}, and {effect}.", skip.t);
        around.flag_in(Rule::SlamStop, (&spin.round, spin.landed), message).against(skip.place(), "the skip");
    }
}
