//! The mistakes that the reference presenter can be told to make.

use serde::{Deserialize, Deserializer, de};

use super::{Rule, words};

macro_rules! bugs {
    ($($id:ident $name:literal $rule:ident $does:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Bug { $($id),* }

        impl Bug {
            pub const ALL: &[Self] = &[$(Self::$id),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$id => $name),* }
            }

            /// The rule that the bug is there to show.
            pub fn rule(self) -> Rule {
                match self { $(Self::$id => Rule::$rule),* }
            }

            /// What the presenter does with the bug on, and when.
            pub fn does(self) -> &'static str {
                match self { $(Self::$id => $does),* }
            }
        }
    };
}

bugs! {
    CountBeforeLastStop "count-before-last-stop" BeforeFinalGrid "Counts a jackpot's symbols before the last cells have landed."
    JackpotBeforeLines "jackpot-before-lines" OutOfOrder "Opens the tier popup before it traces the lines."
    SkipCutsLineShort "skip-cuts-line-short" LinesUnreadable "Ends a line the moment Skip is pressed, however new it is."
    TotalBlinks "total-blinks" TooBrief "Shows the total for a quarter of the readable time."
    TiersAddUp "tiers-add-up" Repeated "Opens a popup for each lower tier on the way to the one that was won."
    RevealsBackwards "reveals-backwards" Reveal "Lands the steps of the reveal last to first."
    FirstLineOnly "first-line-only" MissingPhase "Traces only the first line win."
    SkipJumpsToTotal "skip-jumps-to-total" EvidenceOmitted "On Skip, drops every result but the total."
    DeafInAnticipation "deaf-in-anticipation" SkipIgnored "Ignores Skip during anticipation."
    AnticipatesFromReceipt "anticipates-from-receipt" TooEarly "Starts anticipation when it reads the receipt, before the symbols are visible."
    AnticipatesWholeGrid "anticipates-whole-grid" NothingToReveal "Lights every cell during anticipation, landed or not."
    NeverAnticipates "never-anticipates" AnticipationMissing "Stops the reels at the usual pace, one symbol from a jackpot."
    EndlessAnticipation "endless-anticipation" TooLong "Teases each remaining step for longer than the whole limit."
    AnticipationOnTimer "anticipation-on-timer" EndedEarly "Ends anticipation on a timer of its own, while the reel still spins."
    MissOnEveryLoss "miss-on-every-loss" FalseMiss "Plays the miss in every round without a tier."
    LoudMiss "loud-miss" MissTooStrong "Plays the miss as loudly as a Major."
    SkipBeforeReceiptLands "skip-before-receipt-lands" BeforeReceipt "On a Skip before the receipt, stops the reels on the previous grid."
    TransposedGrid "transposed-grid" WrongSymbol "Reads the grid as rows of reels."
    AnticipationRespinsGrid "anticipation-respins-grid" CellMoved "Sets the landed cells spinning when anticipation starts."
    CalculatesTotal "calculates-total" WrongValue "Works out the total from the paytable."
    JackpotOneShort "jackpot-one-short" NotInReceipt "Opens the lowest tier's popup one symbol too soon."
    StaleCompletionShowsLine "stale-completion-shows-line" StaleRound "Lets a completion from an earlier round light that round's line."
    LocksOnReceipt "locks-on-receipt" NotLocked "Disables Spin only when the server answers."
    SpinBeforeTotal "spin-before-total" EnabledEarly "Enables Spin as the total starts."
    StaleCompletionEnablesSpin "stale-completion-enables-spin" StaleEnable "Lets a completion from an earlier round enable Spin."
    SkipInJackpotHangs "skip-in-jackpot-hangs" Stuck "On Skip, closes the popup and never goes on."
    RestoreDropsJackpot "restore-drops-jackpot" NotRestored "Leaves the jackpot out after a reconnect."
    ReconnectReplaysRound "reconnect-replays-round" Replayed "Plays the whole round again after a reconnect."
    CountsLocally "counts-locally" Presented "Works out the result from the grid when the receipt blocks."
    FailureEnablesSpin "failure-enables-spin" SpinEnabled "Enables Spin with the failure screen."
    NeverReconciles "never-reconciles" NoReconcile "Shows the failure screen and asks the server nothing."
    RejectsOddAmounts "rejects-odd-amounts" Needless "Fails on any receipt finding, even one that does not block."
    RetriesWithWager "retries-with-wager" SecondWager "Answers a blocking receipt by betting again."
    SpinIgnoresLock "spin-ignores-lock" SecondWager "Bets on every press of Spin, even while it is disabled."
    CreditsJackpotTwice "credits-jackpot-twice" WrongBalance "Adds the jackpot to a balance that already includes it."
    CreditsOnReceipt "credits-on-receipt" EarlyCredit "Shows the final balance as soon as the receipt arrives."
}

impl<'de> Deserialize<'de> for Bug {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::ALL.iter().copied().find(|bug| bug.name() == name).ok_or_else(|| {
            let nearest = words::suggestion(&name, Self::ALL.iter().map(|bug| bug.name()));
            de::Error::custom(format!(
                "there is no bug `{}`.{nearest} `reelcheck rules NAME` gives each rule's bugs",
                words::brief(&name)
            ))
        })
    }
}
