//! The faults that can be made from outside, and where in a round each is placed.

use enumset::EnumSet;

use super::own_server::{LATE_BY, Mishap, SLOW_BY};
use super::player::Interference;
use crate::model::{Adapter, AnsweredRequest, OutsideFault, Time};

/// How much of the page's time the runs of one round may take together.
const TIME_FOR_SKIPS: Time = Time::ms(150_000);
const TIME_FOR_RELOADS: Time = Time::ms(60_000);
/// Just after the answer, when no game has shown its result.
pub const EARLY_IN_ROUND: Time = Time::ms(250);

/// One fault in its place. Each time counts from the bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disturbance {
    Skip(Time),
    /// With no time, the second press follows the first at once.
    DoublePress(Option<Time>),
    EarlyBet {
        from: Time,
        every: Time,
    },
    Answer(AnsweredRequest, Mishap),
    Reload(Time),
    /// Each of these takes the place of the round's press of Spin.
    Hold,
    Autoplay,
    Turbo,
    /// So many bets, each as soon as the game takes it.
    Rush(usize),
    /// The bet is raised before the round, which may then be interrupted by a reload.
    RaiseBet {
        reloads: bool,
    },
    RaiseBetInRound,
}

/// What the placing of faults needs to know of a round.
#[derive(Clone, Copy)]
pub struct RoundShape {
    /// From the bet until the last news, undisturbed.
    pub length: Time,
    pub is_loss: bool,
    /// The shortest round that wins. What does not depend on the round is tried on it alone.
    pub is_main: bool,
}

impl OutsideFault {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Skip => "a skip",
            Self::Double => "a double press",
            Self::Early => "an early bet",
            Self::Refused => "a refused bet",
            Self::Late => "a late answer",
            Self::Lost => "a lost answer",
            Self::Reload => "a reload",
            Self::Hold => "a held key",
            Self::Slow => "a slow server",
            Self::Autoplay => "autoplay",
            Self::Turbo => "turbo",
            Self::Bet => "a change of bet",
        }
    }

    /// Why it cannot be made through this adapter.
    pub fn obstacle(self, adapter: &Adapter) -> Option<&'static str> {
        match self {
            Self::Refused if adapter.refusal.is_none() => Some("the adapter has no `refusal`"),
            Self::Autoplay if adapter.autoplay.is_empty() => Some("the adapter has no `autoplay`"),
            Self::Turbo if adapter.turbo.is_empty() => Some("the adapter has no `turbo`"),
            Self::Bet if adapter.raise_bet.is_empty() => Some("the adapter has no `raiseBet`"),
            _ => None,
        }
    }

    pub fn placements(
        self,
        adapter: &Adapter,
        RoundShape { length, is_loss, is_main }: RoundShape,
    ) -> Vec<Disturbance> {
        let spread = |count: usize| (1..=count).map(move |nth| length.times(nth).share(count + 1));
        let of_answers = |mishap| {
            let end = (adapter.has_open_rounds() && !is_loss).then_some(AnsweredRequest::End);
            [AnsweredRequest::Bet].into_iter().chain(end).map(|request| Disturbance::Answer(request, mishap)).collect()
        };
        let every = length.share(150).max(Time::ms(96));
        // A short round can afford more runs. Each fault is in the middle of its own share of the round.
        let affordable = |time: Time, fewest: usize, most: usize| {
            let count = ((time.secs() / length.secs()) as usize).clamp(fewest, most);
            (0..count).map(move |nth| length.times(2 * nth + 1).share(2 * count))
        };
        match self {
            Self::Skip if is_main => {
                [Time::ZERO].into_iter().chain(spread(11)).chain([length]).map(Disturbance::Skip).collect()
            }
            Self::Skip if is_loss => spread(2).map(Disturbance::Skip).collect(),
            Self::Skip => affordable(TIME_FOR_SKIPS, 3, 10).map(Disturbance::Skip).collect(),
            Self::Early if is_loss || (!is_main && length > TIME_FOR_RELOADS) => {
                vec![Disturbance::EarlyBet { from: Time::ZERO, every }]
            }
            Self::Early => {
                [Time::ZERO, length.times(2).share(3)].map(|from| Disturbance::EarlyBet { from, every }).into()
            }
            Self::Reload if is_main => [Time::ZERO].into_iter().chain(spread(2)).map(Disturbance::Reload).collect(),
            Self::Reload if !is_loss => affordable(TIME_FOR_RELOADS, 1, 4).map(Disturbance::Reload).collect(),
            Self::Hold if is_loss => vec![Disturbance::Hold],
            Self::Autoplay if is_loss => vec![Disturbance::Autoplay],
            _ if !is_main => Vec::new(),
            Self::Turbo => vec![Disturbance::Turbo],
            Self::Bet => {
                vec![Disturbance::RaiseBetInRound, Disturbance::RaiseBet { reloads: adapter.has_open_rounds() }]
            }
            Self::Slow => vec![Disturbance::Answer(AnsweredRequest::Bet, Mishap::Slow)],
            Self::Double => vec![Disturbance::DoublePress(None), Disturbance::DoublePress(Some(Time::ms(32)))],
            Self::Refused => vec![Disturbance::Answer(AnsweredRequest::Bet, Mishap::Refused)],
            Self::Late => of_answers(Mishap::Late),
            Self::Lost => of_answers(Mishap::Lost),
            Self::Reload | Self::Hold | Self::Autoplay => Vec::new(),
        }
    }
}

/// Each two kinds that can meet in one round. A kind can meet itself only if it is a skip.
pub fn pairs_of(kinds: EnumSet<OutsideFault>) -> Vec<[OutsideFault; 2]> {
    use OutsideFault::{Autoplay, Bet, Hold, Late, Lost, Refused, Skip, Slow, Turbo};
    let kinds = kinds - (Hold | Autoplay | Turbo | Bet);
    let mut pairs = Vec::new();
    for first in kinds {
        for second in kinds.iter().filter(|&second| second > first || second == Skip && first == Skip) {
            if ![first, second].iter().all(|kind| [Refused, Late, Slow, Lost].contains(kind)) {
                pairs.push([first, second]);
            }
        }
    }
    pairs
}

impl Disturbance {
    pub fn interference(self) -> Option<(Time, Interference)> {
        match self {
            Self::Skip(after) => Some((after, Interference::PressSkip)),
            Self::DoublePress(after) => Some((after?, Interference::PressSpin)),
            Self::EarlyBet { from, every } => Some((from, Interference::BetAtOnce(every))),
            Self::Reload(after) => Some((after, Interference::Reload)),
            // A player who is kept waiting presses again.
            Self::Answer(AnsweredRequest::Bet, Mishap::Late) => {
                Some((LATE_BY - Time::ms(400), Interference::PressSpin))
            }
            Self::RaiseBet { reloads } => reloads.then_some((EARLY_IN_ROUND, Interference::Reload)),
            Self::RaiseBetInRound => Some((EARLY_IN_ROUND, Interference::RaiseBet)),
            Self::Answer(..) | Self::Hold | Self::Autoplay | Self::Turbo | Self::Rush(_) => None,
        }
    }

    /// Whether it may leave the game set otherwise than a fresh page is.
    pub fn changes_settings(self) -> bool {
        matches!(self, Self::Turbo | Self::Autoplay | Self::RaiseBet { .. } | Self::RaiseBetInRound)
    }

    /// As a step in a ticket.
    pub fn words(self) -> String {
        let noun =
            |request| if request == AnsweredRequest::Bet { "the bet" } else { "the request that ends the round" };
        match self {
            Self::Skip(Time::ZERO) => "Press Skip as soon as the bet has gone out".to_owned(),
            Self::Reload(Time::ZERO) => "Reload the page as soon as the bet has gone out".to_owned(),
            Self::Skip(after) => format!("Press Skip {} after the bet", after.length()),
            Self::DoublePress(None) => "Press Spin again at once".to_owned(),
            Self::DoublePress(Some(_)) => "Press Spin again before the answer comes".to_owned(),
            Self::EarlyBet { from, every } => {
                format!(
                    "From {} after the bet, press Spin every {} until the next bet goes out",
                    from.length(),
                    every.length()
                )
            }
            Self::Hold => "Keep Spin down for 10 s, or until three bets have gone out, and then let go".to_owned(),
            Self::Autoplay => {
                "Start autoplay in place of that press, and reload the page after its second bet".to_owned()
            }
            Self::Turbo => "Switch turbo on before that press".to_owned(),
            Self::RaiseBet { reloads: false } => "Raise the bet before that press".to_owned(),
            Self::RaiseBet { reloads: true } => {
                "Raise the bet before that press, and reload the page as the reels turn".to_owned()
            }
            Self::RaiseBetInRound => "Raise the bet as the reels turn".to_owned(),
            Self::Rush(bets) => format!("Keep pressing Spin until {bets} bets have gone out"),
            Self::Answer(request, Mishap::Slow) => {
                format!("Hold the answer to {} back for {}", noun(request), SLOW_BY.length())
            }
            Self::Answer(_, Mishap::Refused) => "Have the server refuse the bet".to_owned(),
            Self::Answer(request, Mishap::Lost) => {
                format!("Let the server act on {}, and drop the connection before its answer", noun(request))
            }
            Self::Answer(AnsweredRequest::Bet, Mishap::Late) => {
                format!("Hold the answer to the bet back for {}, and press Spin just before it comes", LATE_BY.length())
            }
            Self::Answer(request, Mishap::Late) => {
                format!("Hold the answer to {} back for {}", noun(request), LATE_BY.length())
            }
            Self::Reload(after) => format!("Reload the page {} after the bet", after.length()),
        }
    }
}
