//! `skip/tell`: whether the speed of a skip says what is coming.

use super::reel_times::TimedSpin;
use super::surroundings::{PastRound, Surroundings};
use crate::model::{Rule, Time, rule_rows};
use crate::rules::clock::Moment;

rule_rows! {
    SkipTell: Warning, Client, EveryGame, situation Some(SkipsCompared), observes [Cells], spared [],
        must "A skip takes the same time to land the grid, whether or not a jackpot or a feature is coming."
        what "Every skip in a round with a jackpot or a feature took over 100 ms longer than every skip in the other rounds, or the other way round. The quicker skips must take effect within `skipWithinMs`. It takes at least two skipped rounds of the first kind and three of the second."
        why "A player who notices knows the result before it is shown."
        example "The bonus's pictures are loaded before the reels may stop."
        fix "Land the grid in the same way whatever is on it. If a tease is meant to play on after a skip, set `survivesSkip` in the game file."
}

const FEWEST_WITH_FEATURE: u32 = 2;
const FEWEST_WITHOUT: u32 = 3;
const NOTICEABLE: Time = Time::ms(100);

/// How long some skips took to land the grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Delays {
    count: u32,
    shortest: Time,
    longest: Time,
    first: Moment,
    first_round: PastRound,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct SkipComparison {
    with_feature: Option<Delays>,
    without: Option<Delays>,
}

/// A skip before the receipt is timed from the receipt, and so is compared only with others of its kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TellCheck {
    after_receipt: SkipComparison,
    before_receipt: SkipComparison,
}

impl SkipComparison {
    fn both(&self) -> Option<(&Delays, &Delays)> {
        self.with_feature
            .as_ref()
            .zip(self.without.as_ref())
            .filter(|(with, without)| with.count >= FEWEST_WITH_FEATURE && without.count >= FEWEST_WITHOUT)
    }
}

impl TellCheck {
    pub fn can_compare(&self) -> bool {
        self.after_receipt.both().or(self.before_receipt.both()).is_some()
    }

    pub fn take(&mut self, spin: &TimedSpin, around: &Surroundings) {
        let Some((skip, _)) =
            spin.skips.filter(|_| !spin.tease_survives_skip && !around.game.is_bound_by(Rule::SlamStop))
        else {
            return;
        };
        let comparison =
            if skip.active < spin.receipt.active { &mut self.before_receipt } else { &mut self.after_receipt };
        let kind = if spin.has_feature { &mut comparison.with_feature } else { &mut comparison.without };
        let delay = spin.landed.active - skip.active.max(spin.receipt.active);
        let delays = kind.get_or_insert(Delays {
            count: 0,
            shortest: delay,
            longest: delay,
            first: skip,
            first_round: spin.round.clone(),
        });
        (delays.count, delays.shortest, delays.longest) =
            (delays.count.saturating_add(1), delays.shortest.min(delay), delays.longest.max(delay));
    }

    pub fn finish(&self, around: &mut Surroundings) {
        for (with, without) in [&self.after_receipt, &self.before_receipt].into_iter().filter_map(SkipComparison::both)
        {
            let (quick, slow) = if with.longest < without.longest { (with, without) } else { (without, with) };
            // Where no skip takes effect, the rounds differ only by their anticipation.
            if slow.shortest - quick.longest > NOTICEABLE && quick.longest <= around.game.limits.skip_within_ms {
                let span = |delays: &Delays| match delays.shortest == delays.longest {
                    true => delays.longest.length(),
                    false => format!("{} to {}", delays.shortest.length(), delays.longest.length()),
                };
                let message = format!(
                    "A skip landed the grid in {} in the {} rounds with a jackpot or a feature, and in {} in the {} others.",
                    span(with),
                    with.count,
                    span(without),
                    without.count
                );
                around
                    .flag_in(Rule::SkipTell, (&with.first_round, with.first), message)
                    .against(without.first.place(), "a skip in another round");
                return;
            }
        }
    }
}
