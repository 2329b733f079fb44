//! The mistakes that the reference presenter and the mock server can be told to make.

use serde::{Deserialize, Deserializer, de};

use super::mechanic::Mechanic;
use super::{Party, Rule, words};

macro_rules! bugs {
    ($($party:ident $mechanic:ident { $($id:ident $name:literal $rule:ident $does:literal)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Bug { $($($id,)*)* }

        impl Bug {
            pub const ALL: &[Self] = &[$($(Self::$id,)*)*];

            pub fn mechanic(self) -> Mechanic {
                match self { $($(Self::$id)|* => Mechanic::$mechanic),* }
            }

            /// The mock server makes it, whichever client is played.
            pub fn is_servers(self) -> bool {
                match self { $($(Self::$id)|* => Party::$party == Party::Server),* }
            }

            pub fn name(self) -> &'static str {
                match self { $($(Self::$id => $name,)*)* }
            }

            /// The rule that the bug is there to show.
            pub fn rule(self) -> Rule {
                match self { $($(Self::$id => Rule::$rule,)*)* }
            }

            /// What is done with the bug on, and when.
            pub fn does(self) -> &'static str {
                match self { $($(Self::$id => $does,)*)* }
            }
        }
    };
}

bugs! {
    Client Rounds {
        CountBeforeLastStop "count-before-last-stop" BeforeFinalGrid "Counts a jackpot's symbols before the last cells have landed."
        JackpotBeforeLines "jackpot-before-lines" OutOfOrder "Opens the jackpot popup before it traces the lines."
        SkipCutsLineShort "skip-cuts-line-short" LinesUnreadable "Ends a line the moment Skip is pressed, however new it is."
        TotalBlinks "total-blinks" TooBrief "Shows the total for a quarter of the readable time."
        TiersAddUp "tiers-add-up" Repeated "Opens a popup for each lower tier on the way to the one that was won."
        RevealsBackwards "reveals-backwards" Reveal "Lands the groups of cells in the receipt's `reveal` in reverse order."
        FirstLineOnly "first-line-only" MissingPhase "Traces only the first line win."
        SkipJumpsToTotal "skip-jumps-to-total" EvidenceOmitted "On Skip, drops every result but the total."
        DeafInAnticipation "deaf-in-anticipation" SkipIgnored "Ignores Skip during anticipation."
        AnticipatesFromReceipt "anticipates-from-receipt" TooEarly "Starts anticipation when it reads the receipt, before the symbols are visible."
        AnticipatesWholeGrid "anticipates-whole-grid" NothingToReveal "Lights every cell during anticipation, landed or not."
        NeverAnticipates "never-anticipates" AnticipationMissing "Stops the reels at the usual pace, one symbol from a jackpot."
        EndlessAnticipation "endless-anticipation" TooLong "Holds each remaining group of cells in anticipation for longer than the whole limit."
        AnticipationOnTimer "anticipation-on-timer" EndedEarly "Ends anticipation on a timer of its own, while the reel still spins."
        MissOnEveryLoss "miss-on-every-loss" FalseMiss "Plays the miss in every round that wins no jackpot."
        LoudMiss "loud-miss" MissTooStrong "Plays the miss as loudly as the lowest jackpot."
        SkipBeforeReceiptLands "skip-before-receipt-lands" BeforeReceipt "On a Skip before the receipt, stops the reels on the previous grid."
        TransposedGrid "transposed-grid" WrongSymbol "Reads the grid with reels and rows swapped."
        AnticipationRespinsGrid "anticipation-respins-grid" CellMoved "Sets the landed cells spinning when anticipation starts."
        CalculatesTotal "calculates-total" WrongValue "Works out the total from the paytable."
        JackpotOneShort "jackpot-one-short" NotInReceipt "Opens the lowest tier's popup one symbol too soon."
        StaleCompletionShowsLine "stale-completion-shows-line" StaleRound "Lets a stale completion from an earlier round light that round's line."
        LocksOnReceipt "locks-on-receipt" NotLocked "Disables Spin only when the server answers."
        SpinBeforeTotal "spin-before-total" EnabledEarly "Enables Spin as the total starts."
        StaleCompletionEnablesSpin "stale-completion-enables-spin" StaleEnable "Lets a stale completion from an earlier round enable Spin."
        SkipInJackpotHangs "skip-in-jackpot-hangs" Stuck "On Skip, closes the popup and never goes on."
        RestoreDropsJackpot "restore-drops-jackpot" NotRestored "Leaves the jackpot out after a reconnect."
        ReconnectReplaysRound "reconnect-replays-round" Replayed "Plays the whole round again after a reconnect."
        CountsLocally "counts-locally" Presented "Works out the result from the grid when the receipt blocks."
        FailureEnablesSpin "failure-enables-spin" SpinEnabled "Enables Spin with the failure screen."
        NeverReconciles "never-reconciles" NoReconcile "Shows the failure screen and asks the server nothing."
        RejectsOddAmounts "rejects-odd-amounts" Needless "Shows the failure screen for any finding on the receipt, even one that is not blocking."
        RetriesWithWager "retries-with-wager" SecondWager "Answers a blocking receipt by betting again."
        SpinIgnoresLock "spin-ignores-lock" SecondWager "Bets on every press of Spin, even while it is disabled."
        CreditsJackpotTwice "credits-jackpot-twice" WrongBalance "Adds the jackpot to a balance that already includes it."
        CreditsOnReceipt "credits-on-receipt" EarlyCredit "Shows the final balance as soon as the receipt arrives."
        SpinDeadAfterWin "spin-dead-after-win" PressIgnored "Enables Spin after a win, but ignores every press of it."
        SkipLandsAgain "skip-lands-again" LandedTwice "On Skip, lands the reels that had stopped once more."
    }
    Client Bonus {
        TeaserStartsBonus "teaser-starts-bonus" UnearnedBonus "Opens the bonus board on a teaser, which only hints at a bonus."
        NudgeMovesReel "nudge-moves-reel" WrongSymbol "Leaves a nudged reel one row from where the receipt has it."
        MeterCountsLocally "meter-counts-locally" WrongMeter "Counts the meter's keys itself, starting from 0, and ignores the receipt's figure."
        BuysWhereForbidden "buys-where-forbidden" BuyOffered "Sends a purchase in a game that has none."
        BuyIgnoresLock "buy-ignores-lock" SecondWager "Buys on every press of Buy, even during a round."
        DoubleClickPicksTwice "double-click-picks-twice" SecondPick "Sends a new pick for a click that comes while the last is unanswered."
        RetryIsNewPick "retry-is-new-pick" SecondPick "Sends the retry of a pick with the next pick's number, so that it counts as a new pick."
        NeverRetriesPick "never-retries-pick" Stuck "Waits for ever for the answer to a pick."
        OpensOnClick "opens-on-click" OpenedEarly "Turns a tile over as it is clicked, on a guess."
        ShowsPreviousPrize "shows-previous-prize" WrongPrize "Shows on each tile the prize of the pick before it."
        AddsUpBonus "adds-up-bonus" WrongFigure "Adds up the tiles for the total, with no match, multiplier or cap."
        HidesLastTile "hides-last-tile" TileUnshown "Goes to the total without turning over the tile that ended the bonus."
        PicksAfterEnd "picks-after-end" AfterEnd "Takes one more pick while the last tile is turning over."
        RestoreForgetsTiles "restore-forgets-tiles" BonusNotRestored "Draws every tile closed after a reconnect."
        RestoreRepeatsTile "restore-repeats-tile" BonusNotRestored "Opens the last tile again after a reconnect, on a board that has it open."
        RestoreResetsLevel "restore-resets-level" BonusNotRestored "Goes back to the first level after a reconnect."
        CreditsEachPick "credits-each-pick" CreditedEarly "Adds the running total to the balance at each pick."
        CreditsBonusTwice "credits-bonus-twice" CreditedTwice "Adds the bonus to a balance that already includes it."
        SpinDuringBonus "spin-during-bonus" SpinInBonus "Enables Spin when the reels' own win has been shown."
        SlowBonus "slow-bonus" TooSlow "Takes nine seconds over each step of a bonus."
        SmallTiles "small-tiles" SmallTarget "Draws tiles that are three quarters of the smallest target."
        BonusBeforeLines "bonus-before-lines" BonusBeforeWin "Opens the board as the reels stop, and shows their wins afterwards."
        BuyModeSticks "buy-mode-sticks" WrongWager "Sends a purchase for the press of Spin that follows one."
        RestoredTilesDead "restored-tiles-dead" DeadTile "Ignores clicks on the board that it draws after a reconnect."
    }
    Server Bonus {
        ServerChangesBet "server-changes-bet" ContextChanged "The server reports another bet from the second pick on."
        ServerInventsPrize "server-invents-prize" ImpossibleTile "The server names a prize that is not on the board."
        ServerFlatPrizes "server-flat-prizes" PrizeAmount "The server works out prizes on a bet of 100, whatever the bet is."
        ServerDropsMultiplier "server-drops-multiplier" WrongTotal "The server leaves the starting multiplier out of the total."
        ServerIgnoresCap "server-ignores-cap" OverCap "The server pays a total in full, however high it is."
        ServerEndsEarly "server-ends-early" WrongEnding "The server ends the bonus at its second pick."
        ServerMiscountsPicks "server-miscounts-picks" WrongProgress "The server reports one pick more than is left."
        ServerSendsBoard "server-sends-board" Leak "The server sends the closed tiles with every answer."
        ServerSendsSeed "server-sends-seed" Leak "The server sends the seed with every answer."
        ServerForgetsPicks "server-forgets-picks" StateLost "The server starts an unfinished bonus afresh after a reconnect."
        ServerRepeatsPick "server-repeats-pick" UnaskedTile "The server opens another tile for a repeated request."
        ServerPaysEachPick "server-pays-each-pick" PaidEarly "The server credits the running total before the end."
        ServerPaysTwice "server-pays-twice" PaidWrong "The server credits the total twice."
        ServerJournalDropsPick "server-journal-drops-pick" JournalMismatch "The server leaves the last pick out of its journal."
        ServerReseeds "server-reseeds" JournalReplay "The server draws the prizes from a seed other than the one that it recorded."
    }
    Client Modal {
        TabKeepsPage "tab-keeps-page" TabChange "Opens each tab on the page where it was left."
        NextWrapsAround "next-wraps-around" Paging "Goes from the last page to the first when the hidden arrow is clicked."
        PreviousSkipsPage "previous-skips-page" Paging "Goes back two pages at a time."
        ArrowsAlwaysShown "arrows-always-shown" Arrows "Shows both arrows on every page."
        DotsLag "dots-lag" Dots "Keeps the old page's dot lit when an arrow is clicked."
        DotOffByOne "dot-off-by-one" DotJump "Goes to the page before the dot that was clicked."
        OutsideIgnored "outside-ignored" Closing "Stays open on a click outside the panel."
        PanelCloses "panel-closes" Closing "Takes a click on the page for a click outside."
        ReopensOnLastPage "reopens-on-last-page" Opening "Opens where it was closed."
        ClickReachesSpin "click-reaches-spin" ClickThrough "Lets a click on the page through to the Spin button behind it."
        OpeningSkips "opening-skips" RoundDisturbed "Takes the click on the info button for a skip as well."
        ClosesWithRound "closes-with-round" UnaskedChange "Closes when the round behind it ends."
    }
    Client Steps {
        SkipDropsStep "skip-drops-step" StepDropped
            "On Skip, leaves out the next step."
        DropsLastStep "drops-last-step" StepDropped
            "Ends a round of several steps one step early."
        RepeatsAwardingStep "repeats-awarding-step" StepRepeated
            "Plays a step again when it awards more free spins."
        SwapsSteps "swaps-steps" StepOrder
            "Plays steps 1 and 2 the other way round."
        CounterMissesRetrigger "counter-misses-retrigger" WrongCounter
            "Leaves the spins of a retrigger out of the counter."
        MultiplierLags "multiplier-lags" WrongCounter
            "Shows the multiplier of the step before."
        TotalStartsAfresh "total-starts-afresh" WrongCounter
            "Shows each spin's own win as the round's running total."
        SpinBetweenSteps "spin-between-steps" SpinInFeature
            "Enables Spin when the first step has been shown."
        BetsOnFreeSpin "bets-on-free-spin" BetInFeature
            "Takes a press of Spin during free spins for a bet."
        ReconnectEndsFeature "reconnect-ends-feature" NotResumed
            "After a reconnect, shows the interrupted step and no later one."
        ReconnectRestartsFeature "reconnect-restarts-feature" NotResumed
            "After a reconnect, plays the round again from its first step."
        ResumeCreditsAgain "resume-credits-again" PaidTwice
            "After a reconnect, adds the round's win to a balance that already includes it."
        LevelOneTooHigh "level-one-too-high" WrongLevel
            "Celebrates a win at the level above its own."
        StartsWithoutTap "starts-without-tap" DidNotWait
            "Starts the feature on a timer, where the game waits for a tap."
        SkipHidesTease "skip-hides-tease" TeaseSkipped
            "On Skip, lands every reel at once, even where the tease must be seen."
        HeldCellsSpin "held-cells-spin" CellMoved
            "Spins the whole grid in every step, held and fallen symbols too."
        WinsStayLit "wins-stay-lit" StaleRound
            "Leaves a step's wins lit over the next step's grid."
        StaleCompletionEndsStep "stale-completion-ends-step" TooBrief
            "Lets a stale completion from an earlier step end whatever is playing."
    }
    Client Controls {
        TurboSticks "turbo-sticks" WrongSpeed "Stays in turbo when the player chooses the normal speed."
        TurboBlinks "turbo-blinks" TooBrief "In turbo, shows the total for less than that mode's readable time."
        AutoplayOverlaps "autoplay-overlaps" AutoplayTooSoon "Lets autoplay bet as the total starts."
        AutoplayOneMore "autoplay-one-more" AutoplayCount "Lets autoplay place one bet more than was asked for."
        AutoplayIgnoresStop "autoplay-ignores-stop" AutoplayNotStopped "Takes no notice of the button that stops autoplay."
        AutoplayIgnoresLimits "autoplay-ignores-limits" AutoplayPastLimit "Lets autoplay go on when a limit or a feature should stop it."
        AutoplaySurvivesReload "autoplay-survives-reload" AutoplayAfterFailure "Takes autoplay up again after a reload."
        BetChangesInRound "bet-changes-in-round" BetChanged "Leaves the bet's buttons working during a round."
        SendsFirstBet "sends-first-bet" BetNotShown "Sends the bet that the game opened with, whatever is chosen."
        TakesAnyBet "takes-any-bet" BetNotALevel "Adds a cent to each bet that the player chooses."
        ReloadResetsBet "reload-resets-bet" BetAfterReload "Shows the lowest bet after a reload."
        SendsPriceAsBet "sends-price-as-bet" PriceAsBet "Sends a purchase with its price in the place of the bet."
        HelpKeepsFirstBet "help-keeps-first-bet" HelpAmount "Works the help's amounts out on the bet that the game opened with."
        WaitsForEver "waits-for-ever" NoTimeout "Has no timeout on its wager."
        TimeoutBetsAgain "timeout-bets-again" SecondWager "Answers a timeout by sending the wager again."
        LateAnswerReplays "late-answer-replays" Repeated "Presents a round again when the answer that it gave up on comes after all."
        SkipSlowOnJackpot "skip-slow-on-jackpot" SkipTell "Takes longer over a skip when a jackpot is coming."
    }
    Client Market {
        AutoplayEverywhere "autoplay-everywhere" MarketAutoplay "Offers autoplay in a market that forbids it."
        HoldEverywhere "hold-everywhere" NoFreshPress "Goes on betting for a held key, where each bet needs a press of its own."
        SpacebarEverywhere "spacebar-everywhere" MarketSpacebar "Bets on the space bar in a market that forbids it."
        NoLeastTime "no-least-time" ShortRound "Enables Spin as soon as a round has been shown, however short it was."
        NoLeastAverage "no-least-average" ShortAverage "Keeps to the market's least time for each round, but not to its least average time."
        TurboEverywhere "turbo-everywhere" MarketTurbo "Offers turbo in a market that forbids it."
        SlamStopEverywhere "slam-stop-everywhere" SlamStop "Lets Skip stop the reels in a market that forbids it."
        CelebratesAnyReturn "celebrates-any-return" FalseWin "Celebrates a return that is no more than the stake."
        BuyEverywhere "buy-everywhere" MarketPurchase "Sells the bonus in a market that forbids it."
        EveryLevelEverywhere "every-level-everywhere" StakeSent "Offers bets above the market's limit."
    }
}

impl<'de> Deserialize<'de> for Bug {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::ALL.iter().copied().find(|bug| bug.name() == name).ok_or_else(|| {
            let nearest = words::suggestion(&name, Self::ALL.iter().map(|bug| bug.name()));
            let name = words::brief(&name);
            de::Error::custom(format!(
                "there is no bug `{name}`.{nearest} `reelcheck rules NAME` gives each rule's bugs"
            ))
        })
    }
}
