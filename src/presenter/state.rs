//! All that the presenter remembers.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crate::model::{
    AutoplayTerms, Award, BonusState, Bug, CellSet, Game, InfoModal, Money, Name, Phase, Receipt, Reply, Speed, Time,
    Win,
};
use crate::rules::RoundSoFar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Ready,
    /// A request is under way, or the round has failed.
    Waiting,
    Presenting,
}

/// What a reconnect wipes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScreenState {
    pub receipt: Option<Arc<Receipt>>,
    /// Which of the receipt's steps is being presented.
    pub step_index: usize,
    pub is_restore: bool,
    /// Whether the player has skipped in this step, and whether a step has been played twice.
    pub was_skipped: bool,
    pub has_repeated: bool,
    pub reels: ReelsState,
    pub bonus: BonusScreen,
    pub modal: ModalState,
    /// The first one is playing.
    pub queue: VecDeque<Animation>,
    /// The one completion that means anything. Any other is stale.
    pub awaited: Option<u64>,
    /// A skip before the receipt, in a game that queues one.
    pub has_queued_skip: bool,
    pub shows_failure: bool,
    pub retries: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PresenterState {
    pub game: Arc<Game>,
    pub bugs: Vec<Bug>,
    pub deck: Option<Arc<InfoModal>>,
    pub mode: Mode,
    pub screen: ScreenState,
    pub controls: ControlsState,
    pub spin_enabled: bool,
    pub has_wagered: bool,
    /// The last balance that came from the server.
    pub confirmed_balance: Money,
    pub round_ids: Vec<Name>,
    pub earlier_ids: BTreeSet<Name>,
    /// The receipt of the last round that had one.
    pub previous: Option<Arc<Receipt>>,
    /// The round's steps as far as they have come, and the one that a reconnect goes on from.
    pub so_far: RoundSoFar,
    pub stored_step: usize,
    pub was_reconnected: bool,
    pub animations: u64,
    /// How many had been asked for when the present step started.
    pub animations_before_step: u64,
    /// How many animations earlier rounds asked for.
    pub earlier_animations: u64,
    pub replies: Vec<Reply>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ControlsState {
    pub speed: Speed,
    /// `None` in a game with no bet levels.
    pub bet: Option<Money>,
    pub first_bet: Option<Money>,
    pub automatic: Option<AutomaticPlay>,
    /// The animations that end the market's least time, and the wait for the wager's answer.
    pub least_timer: Option<u64>,
    pub timeout_timer: Option<u64>,
    /// Whether the round has been shown, and only its least time is left.
    pub awaits_least_time: bool,
    pub has_given_up: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AutomaticPlay {
    /// `None` for a held key.
    pub terms: Option<AutoplayTerms>,
    pub placed: u16,
    pub staked: Money,
    pub returned: Money,
}

/// One stretch of a presentation, which ends when its animation does or the player skips it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Animation {
    Reels(ReelStop),
    Result(ResultAnimation),
    Teaser,
    /// The whole bonus, which has steps of its own.
    Bonus,
    /// The feature's opening screen, which stays up until the player taps it.
    Prompt(u16),
    /// The counters take the step's figures. This takes no time.
    Counters,
    /// A step with no grid of its own.
    Pause,
    /// On to the next step, which may have to be asked for.
    NextStep,
    /// The message that the bet was refused.
    Refusal,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ResultAnimation {
    /// Plays only if anticipation really ran, which a skip can prevent.
    Miss,
    Count,
    /// Lines come up together and stay for the readable time, which no skip cuts short.
    Lines(Vec<Win>),
    /// The rest of their time on screen.
    LinesLinger,
    /// They go down. This takes no time.
    LinesEnd,
    Jackpot(Award),
    Total(Money),
    /// A big win, or a feature's opening or closing screen.
    Screen(Phase),
}

/// One stop of the reveal: the cells spin for `length`, then land.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReelStop {
    pub cells: CellSet,
    pub length: Time,
    pub starts_anticipation: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReelsState {
    pub landed: CellSet,
    pub anticipating: bool,
    pub anticipated: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModalState {
    pub is_open: bool,
    /// An index into the tabs, and the page that each tab was last on.
    pub tab: usize,
    pub pages: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BonusProgress {
    #[default]
    NotYet,
    /// After a reconnect, the board waits for the server's state.
    Syncing,
    /// A board or a tile is coming up.
    Animating,
    Picking,
    Asking {
        nth: usize,
        tile: u8,
    },
    Total,
}

/// The meter fills as the grid lands, and empties only when the round is over.
pub enum MeterMoment {
    Before,
    Landed,
    After,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BonusScreen {
    pub step: BonusProgress,
    pub state: Option<Arc<BonusState>>,
    /// How many of its picks have been shown, and the level that is drawn.
    pub shown: usize,
    pub level: u8,
}
