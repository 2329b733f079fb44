//! For each rule, what has to happen before it can fire. A rule whose situation never came up has proved nothing.

use super::Rule;

macro_rules! situations {
    ($($id:ident $words:literal $($rule:ident)|+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Situation { $($id),* }

        impl Situation {
            pub fn words(self) -> &'static str {
                match self { $(Self::$id => $words),* }
            }

            /// `None` for the rules on traces, fixtures, decks and the protocol, which judge no game.
            pub fn of(rule: Rule) -> Option<Self> {
                match rule { $($(Rule::$rule)|+ => Some(Self::$id),)* _ => None }
            }
        }
    };
}

situations! {
    Wager "a wager was sent" NotLocked | Stuck | BeforeReceipt,
    Receipt "a receipt came" MissingField | InvalidValue | RevealOrder | CountMismatch | CellsMismatch
        | TierMismatch | AwardContradictsTier | LineMissing | PayoutSum | DesignTarget,
    Presentable "a presentable receipt came" Needless,
    TierWon "a receipt had a tier" JackpotAmount,
    LineWon "a receipt had a line win" LineMismatch | LineAmount,
    Blocked "a blocking receipt came" Presented | SpinEnabled | NoReconcile,
    Landed "cells landed on a receipt" WrongSymbol | CellMoved,
    Revealed "the whole grid landed with no skip" Reveal,
    Brink "a reveal that calls for anticipation landed with no skip" AnticipationMissing,
    Anticipated "anticipation was shown" TooEarly | NothingToReveal | TooLong | EndedEarly,
    Missed "the miss was shown" FalseMiss | MissTooStrong,
    Result "a result phase was shown" BeforeFinalGrid | Repeated | WrongValue | NotInReceipt,
    Results "two kinds of result phase were shown" OutOfOrder,
    LineAndJackpot "a line and a jackpot were shown" LinesUnreadable,
    Watched "a round with phases to show ended with no skip" TooBrief | MissingPhase,
    Hurried "a round with phases to show ended after a skip" EvidenceOmitted,
    Skipped "a skip came while there was something to cut short" SkipIgnored,
    Released "a round ended" EnabledEarly,
    Followed "a round followed another" StaleRound | StaleEnable | SecondWager,
    Interrupted "a reconnect came in an unfinished round" NotRestored,
    GridLost "a reconnect came after the whole grid was shown" Replayed,
    Balance "a balance was shown in a round with a receipt" WrongBalance,
    Credited "a balance was shown in a round whose win changes it" EarlyCredit,
    Triggerable "a receipt came in a game with a bonus" NoBonus | UnearnedBonus,
    Triggered "a receipt had a bonus" NoTrigger | WrongStart | SpinInBonus,
    Metered "a receipt had a meter" MeterCount | WrongMeter,
    MeterCarried "a receipt with a meter followed another round" MeterLost | MeterKept,
    Bought "a bonus was bought" PurchasePrice | PurchaseForbidden | BuyOffered | ChargedTwice,
    Picked "a pick was answered" ContextChanged | ImpossibleTile | PrizeAmount | WrongTotal | WrongProgress | Leak
        | UnaskedTile | PaidEarly | SecondPick | OpenedEarly | WrongPrize | WrongFigure | CreditedEarly,
    BoardShown "a board was shown" TooSlow | SmallTarget,
    BonusEnded "a bonus ended" OverCap | WrongEnding | PaidWrong | AfterEnd | TileUnshown | CreditedTwice,
    BonusRestored "a bonus with open tiles came back after a reconnect" StateLost | BonusNotRestored,
    Journalled "a journal came" JournalMismatch | JournalReplay,
    InfoOpened "the info button was clicked" Opening | Arrows | Dots,
    TabChanged "another tab was clicked" TabChange,
    Paged "an arrow was clicked" Paging,
    DotClicked "a dot was clicked" DotJump,
    InfoClosed "close, the page or the outside was clicked" Closing,
    OverSpin "the modal was clicked with Spin enabled" ClickThrough,
    MidRound "the modal was used in an unfinished round" RoundDisturbed,
}

/// A set of situations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Situations(u64);

impl Situations {
    pub fn has(self, situation: Situation) -> bool {
        self.0 >> situation as u32 & 1 == 1
    }

    pub fn note(&mut self, situation: Situation, holds: bool) {
        self.0 |= u64::from(holds) << situation as u32;
    }

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
