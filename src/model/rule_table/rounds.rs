//! The rules of every round, and those on traces, clients and fixtures.

#[rustfmt::skip]
macro_rules! rows { ($next:path $(, $rest:path)*; $($rows:tt)*) => { $next! { $($rest),*; $($rows)*
    MissingField "receipt/missing-field" Blocking Server Specification,
        must "Every required field is present and not null."
        what "A required field, at any depth, is absent or null."
        why "The client may not fill a gap by counting symbols or working back from the money."
        example "A round with seven SEVENs has no `jackpot` object."
        fix "Send every field in every round. A round with no jackpot has tier `none` and award 0."
    InvalidValue "receipt/invalid-value" Blocking Server Specification,
        must "Every value has its type and range, and each key is given once."
        what "A value has the wrong type, names an unknown symbol or tier, is money that is negative, fractional or too large, makes a grid of the wrong size or a cell off the grid, or its key is given twice."
        why "Two clients would read such a value in two ways."
        example "`\"award\": \"5000\"`, with the money in a string."
        fix "Send money as whole minor units, names as the game file spells them, and cells as `[reel, row]` from 0."
    RevealOrder "receipt/reveal-order" Blocking Server Specification,
        must "`reveal` names each cell of the grid once."
        what "`reveal` does not name every cell exactly once."
        why "Anticipation depends on the order in which cells land."
        example "The last step repeats `[2,1]` and leaves out `[2,2]`."
        fix "Put each cell of the grid in one step."
    CountMismatch "receipt/count-mismatch" Blocking Server Specification,
        must "The count is the number of jackpot symbols on the grid."
        what "`jackpot.count` is not the number of jackpot symbols in `reels`."
        why "The player can count them, and would see a number that the grid denies."
        example "The count is 7 and the grid has eight SEVENs."
        fix "Count on the final grid, the one that goes into `reels`."
    CellsMismatch "receipt/cells-mismatch" Blocking Server Specification,
        must "`jackpot.cells` names each jackpot symbol's cell once."
        what "`jackpot.cells` is not each jackpot symbol's cell, once. With tier `none`, an empty list is right too."
        why "These cells light up as the evidence for the jackpot."
        example "The list names a cell that holds a LEMON."
        fix "List the cells as `[reel, row]`; check that the two are not swapped."
    TierMismatch "receipt/tier-mismatch" Blocking Server Specification,
        must "The tier is the highest one that the count reaches."
        what "`jackpot.tier` is not the tier of `jackpot.count`."
        why "The client may not choose between the count and the tier."
        example "The count is 8 and the tier is `major`."
        fix "Award the one highest tier that the count reaches."
    AwardContradictsTier "receipt/award-contradicts-tier" Blocking Server Specification,
        must "A tier has an award, and tier `none` has 0."
        what "Tier `none` has an award, or another tier has award 0."
        why "Either a popup would show no money, or money would arrive with no popup."
        example "The tier is `none` and the award is 5000."
        fix "Set the tier and the award from the same result."
    JackpotAmount "receipt/jackpot-amount" Error Server Specification,
        must "The award is the tier's multiple of the bet."
        what "A tier's award is neither 0 nor its multiple of the bet."
        why "Each tier pays a fixed multiple, and tiers do not add up."
        example "A Grand pays 300× because the Major's 50× was added."
        fix "Pay the bet times the tier's multiple. If the multiple has changed, change the game file."
    LineMismatch "receipt/line-mismatch" Error Server Specification,
        must "Each line win names one of the game's lines once, with its cells and the symbol that is on them."
        what "A line win has an unknown or repeated id, cells that are not that line's, or a symbol that the grid lacks there."
        why "The line would be traced over symbols that did not win it."
        example "Line 1 is given with the cells of the top row."
        fix "Check that the server and the game file number the lines alike."
    LineMissing "receipt/line-missing" Error Server Specification,
        must "Every line that wins on the grid is in `lineWins`."
        what "The grid has a winning line whose id is not in `lineWins`."
        why "The player sees a win that is never shown or paid."
        example "Nine SEVENs come with four line wins."
        fix "List every winning line, in jackpot rounds too."
    PayoutSum "receipt/payout-sum" Error Server Specification,
        must "The payout is the line awards plus the jackpot award."
        what "`payout` is not the line awards plus the jackpot award."
        why "The total on screen would not be the sum of what was just shown."
        example "A Major with one line pays the Major alone."
        fix "Make `payout` the combined figure for the round."
    LineAmount "receipt/line-amount" Warning Server Specification,
        must "Each line pays what the paytable says."
        what "A line's award is not the paytable's."
        why "Either the server or the game file is out of date. The built-in fruit pays are sample values, so this only warns."
        example "Three SEVENs pay 50× where the game file says 60×."
        fix "Put the real paytable in a game file and pass it with `--game`, or correct the server."
    DesignTarget "receipt/design-target" Warning Server Specification,
        must "A full grid pays the design target, and no round pays more."
        what "A grid full of jackpot symbols does not pay the design target, or any round pays more."
        why "The target stands until the maths proves it. The client shows the receipt's payout either way."
        example "Nine SEVENs pay 1250× against a target of 1300×."
        fix "Confirm the top win with whoever owns the maths, then change the server or `designTarget`."

    BeforeFinalGrid "order/before-final-grid" Error Client Specification,
        must "Results start only once every cell has landed."
        what "A result phase (count, miss, line, jackpot or total) starts before every cell has landed."
        why "A result is read from the final grid, and showing it sooner gives the outcome away."
        example "The count starts while the third reel still spins."
        fix "Start the results from the last cell's landing, not from a timer or from the receipt."
    OutOfOrder "order/out-of-order" Error Client Specification,
        must "The count or miss comes first, then the lines, the jackpot and the total."
        what "A result phase, or a line, is first shown after a later phase was. The order is count or miss, lines, jackpot, total."
        why "Evidence comes before the prize, and the total sums up what came before it."
        example "The Major popup comes before the line wins."
        fix "Run the phases as one sequence, each awaiting the one before."
    LinesUnreadable "order/lines-unreadable" Error Client Limits(&[Readable]),
        must "Each line has been readable before the popup covers the grid."
        what "The jackpot starts, and a line shown before it was never up for `readableMs` at a stretch, skip or no skip."
        why "The popup covers the grid, and the player must have been able to read the lines first."
        example "Skip ends a line after 100 ms and opens the popup."
        fix "Hold each line for `readableMs` before the popup, even after a skip. The lines may be up together."
    TooBrief "order/too-brief" Error Client Limits(&[Readable]),
        must "With no skip, each required phase stays long enough to be read."
        what "A round with no skip or reconnect closes finished, and a required phase was shown but never up for `readableMs`. A jackpot that the player closed is exempt."
        why "A phase that only blinks has not been shown."
        example "The total is on screen for 100 ms."
        fix "Look for a missing await, or a completion that belongs to another animation."
    Repeated "order/repeated" Error Client Specification,
        must "The count, the miss, the jackpot and the total are each shown once."
        what "The count, the miss, the jackpot or the total starts a second time, counting from the latest reconnect."
        why "A round has one tier and one total. A second popup looks like a second prize."
        example "A Grand shows the Major popup and then the Grand's."
        fix "Show only the receipt's tier, and let a skip and a completion advance the sequence once between them."
    Reveal "order/reveal" Error Client Specification,
        must "Cells land in the order of the receipt's `reveal`."
        what "Before any skip, cells land while a cell of an earlier step of `reveal` has not."
        why "The server's order decides whether there is anticipation."
        example "The reels stop from the right where the receipt reveals from the left."
        fix "Stop the cells in the receipt's order."
    MissingPhase "order/missing-phase" Error Client Specification,
        must "Every phase that the receipt requires is shown."
        what "A round that was finished, or had Spin enabled again, closes or first reconnects with a required phase never shown, and the player never skipped."
        why "Every part of the payout needs its evidence on screen."
        example "Only the first of three line wins is traced."
        fix "Build the sequence from the receipt: the count and jackpot for a tier, the miss after a failed anticipation, each line, and the total for any payout."
    EvidenceOmitted "skip/evidence-omitted" Error Client Specification,
        must "After a skip, every phase that the receipt requires is still shown."
        what "As `order/missing-phase`, in a round where the player skipped or closed the popup."
        why "Skip finishes the present phase and moves on. It never drops a later one."
        example "Skip during the lines jumps to the total, past the jackpot."
        fix "On skip, finish only the running phase. Lines not yet shown may come together."
    SkipIgnored "skip/ignored" Error Client Limits(&[SkipWithin, Readable]),
        must "Skip promptly lands the grid or finishes the running phase, and closing the popup closes it."
        what "`skipWithinMs` after a skip in an unfinished round with the receipt in hand, a cell has not landed or a phase that was running still runs. A line gets `readableMs` more, and may stay lit once the jackpot or total has started. The same holds for closing the popup."
        why "Skip snaps to the final grid, or finishes the phase."
        example "Skip does nothing during anticipation."
        fix "Give every phase a way to finish at once, and call it on skip."

    TooEarly "anticipation/too-early" Error Client Specification,
        must "Anticipation starts only when the visible symbols are one short of a jackpot."
        what "Anticipation starts before enough jackpot symbols have landed: one short of the lowest tier."
        why "A tease that is based on the receipt, not on what is visible, leaks the outcome."
        example "The third reel slows down before the first two have stopped."
        fix "Start it from the landing that makes the count. If the screen looks right, the log may be late: write `cellsLand` when the symbols become readable, not after the bounce."
    NothingToReveal "anticipation/nothing-to-reveal" Error Client Specification,
        must "Anticipation lights only cells that can still bring the winning symbol."
        what "Anticipation starts with a tier already reached or no cell left, or it names a landed cell, or none."
        why "Only a cell that can still bring the winning symbol is eligible."
        example "The glow covers the whole grid."
        fix "Pass only the cells that have not landed, and do not tease once the tier is certain."
    AnticipationMissing "anticipation/missing" Error Client Specification,
        must "Anticipation plays when the grid stands one symbol short with cells to come."
        what "A step of `reveal` ends one symbol short of the lowest tier with cells left, and the last cell lands with no anticipation shown and no skip pressed."
        why "This moment is the mechanic."
        example "Turbo mode stops all reels at once on two full reels of SEVENs."
        fix "Count the jackpot symbols after each step of `reveal`, in every speed mode."
    TooLong "anticipation/too-long" Error Client Limits(&[AnticipationMax]),
        must "Anticipation ends, and the grid is complete, within the limit."
        what "`anticipationMaxMs` after anticipation first started, it still runs or a cell has not landed."
        why "Anticipation may slow the reveal, but it may not hold back a settled round."
        example "Each of three cells is teased for two seconds."
        fix "Share one time budget among the remaining cells."
    EndedEarly "anticipation/ended-early" Warning Client Limits(&[SkipWithin]),
        must "Anticipation lasts until the deciding cell lands."
        what "With no skip, the last cell lands more than `skipWithinMs` after anticipation ended with the tier still open."
        why "The tension drops while the deciding cell still spins."
        example "The glow runs on a timer of its own, a second shorter than the reel."
        fix "End anticipation from the landing."
    FalseMiss "anticipation/false-miss" Error Client Specification,
        must "The miss plays only after an anticipation that brought no tier."
        what "The miss starts though no anticipation ran in this round, or there is a tier."
        why "A miss answers a tease. Anywhere else it invents a near win."
        example "Every losing round plays the miss."
        fix "Play it only if anticipation really started, which a skip can prevent, and the tier is `none`."
    MissTooStrong "anticipation/miss-too-strong" Error Client Limits(&[Major, MajorVolume]),
        must "The miss is shorter and quieter than the lowest jackpot."
        what "The miss lasts `majorMs` or more, or its volume is `majorVolume` or more."
        why "A loss must be shorter and quieter than the smallest jackpot."
        example "The miss plays at full volume."
        fix "Shorten it or turn it down. If your Major differs from the defaults, give its figures in the game file."

    BeforeReceipt "shown/before-receipt" Error Client Specification,
        must "Nothing of the result is shown until the receipt has come."
        what "With no receipt in hand, a cell lands or a phase other than the failure screen starts."
        why "Whatever it shows did not come from the server."
        example "An early skip stops the reels on the last round's grid."
        fix "Keep the reels spinning until the receipt comes. Queue an early skip or drop it."
    WrongSymbol "shown/wrong-symbol" Error Client Specification,
        must "Each cell lands on the receipt's symbol."
        what "A cell lands on a symbol that is not the receipt's."
        why "The grid is the player's evidence for the result."
        example "The grid is drawn with reels and rows swapped."
        fix "Read `reels[reel][row]`, and allow for any padding rows in your reel strips."
    CellMoved "shown/cell-moved" Error Client Specification,
        must "A landed cell keeps still until the round is finished."
        what "A landed cell spins again or changes its symbol before the round is finished."
        why "What has been revealed stays still."
        example "Anticipation blurs all three reels."
        fix "Apply spin and blur to the cells that have not landed."
    WrongValue "shown/wrong-value" Error Client Specification,
        must "Every figure and highlight on screen is the receipt's."
        what "A count, tier, award, total or set of highlighted cells differs from the receipt's."
        why "The client shows the server's figures, even wrong ones. It never works out money."
        example "Nine SEVENs show 1300× where the receipt pays 1250×."
        fix "Take each figure from the receipt, not from a paytable or a sum."
    NotInReceipt "shown/not-in-receipt" Error Client Specification,
        must "Only the wins that the receipt awards are shown."
        what "A line or a jackpot is shown that the receipt does not award."
        why "The player is promised money that will not come."
        example "Six SEVENs open the Major popup."
        fix "Let `jackpot.tier` and `lineWins` decide what is shown, not the grid."
    StaleRound "shown/stale-round" Error Client Specification,
        must "Nothing of an earlier round shows over the present one."
        what "A phase starts or a cell lands under an earlier round's id, or a cell lands while a phase of the last round is still running."
        why "The last round's win appears over the new round's grid."
        example "A late callback lights last round's line over the spinning reels."
        fix "End the idle line cycle on Spin, and have each callback compare its round with the present one."

    NotLocked "spin/not-locked" Error Client Limits(&[LockWithin]),
        must "Spin is disabled as the wager is sent."
        what "Spin is still enabled `lockWithinMs` after a wager, and has not been disabled since."
        why "A second click would place a second bet."
        example "Spin is disabled only when the receipt arrives."
        fix "Disable Spin in the handler that sends the wager."
    EnabledEarly "spin/enabled-early" Error Client Specification,
        must "Spin stays disabled until the round is finished."
        what "Spin goes from disabled to enabled in an unfinished round, outside a restore."
        why "The player can spin away a result that has not been shown."
        example "Spin comes on as the total starts."
        fix "Enable Spin in one place, after the last phase has ended. Events with equal `t` count in file order, so log that end first."
    StaleEnable "spin/stale-enable" Error Client Specification,
        must "A completion from an earlier round does nothing, and Spin stays disabled."
        what "Spin is enabled in an unfinished round by an event that names an earlier round."
        why "A late completion from the last round must not unlock this one."
        example "The last round's total reports that it is done while the new reels spin."
        fix "Give each round a token, and drop a completion whose token is not the present one."
    Stuck "spin/stuck" Error Client Limits(&[Stall, TotalMax]),
        must "The round goes on to its end, and Spin is enabled."
        what "For `stallMs` (`totalMaxMs` if the total ran meanwhile) Spin has been disabled with no request unanswered and no popup open, and all that time the round was finished or the client logged nothing."
        why "The player can only reload."
        example "Skip closes the popup, and the sequence goes on waiting for the popup's animation."
        fix "When you cancel an animation, settle whatever awaits it."
    NotRestored "reconnect/not-restored" Error Client Specification,
        must "After a reconnect, the grid, lines, jackpot and total are shown again before Spin is enabled."
        what "After a reconnect, Spin is enabled before the grid, each line, the jackpot and a non-zero total have been shown again."
        why "The player lost the screen, and must see what the round paid."
        example "The restore shows the lines and the total but no jackpot."
        fix "Reconcile, then show all of the receipt, in any order, before enabling Spin."
    Replayed "reconnect/replayed" Error Client Specification,
        must "A reconnect restores the final grid without teasing it again."
        what "Anticipation starts after a reconnect, though the whole grid had been shown before it."
        why "A replayed spin looks like a new round."
        example "A reconnect during the popup runs the round again from its first reel."
        fix "Restore the final grid at once."

    Presented "failure/presented" Error Client Specification,
        must "A blocking receipt shows no result and no win until it is corrected."
        what "After a blocking receipt and before a correction, a result phase starts, or the balance rises above what it was before Spin."
        why "With missing or contradictory evidence the client fails closed. It does not count for itself."
        example "The receipt has no `jackpot`, and the client counts seven SEVENs and shows a Major."
        fix "Validate the receipt first. If it blocks, show the failure screen and reconcile."
    SpinEnabled "failure/spin-enabled" Error Client Specification,
        must "Spin stays disabled while the receipt blocks."
        what "After a blocking receipt and before a correction, Spin goes from disabled to enabled."
        why "The bet was taken and its round is still open."
        example "A general error handler resets the buttons."
        fix "Keep Spin disabled until a presentable receipt has been shown, or the bet is refused."
    NoReconcile "failure/no-reconcile" Error Client Limits(&[Stall]),
        must "After a blocking receipt, the client asks the server for the round again."
        what "`stallMs` after a blocking receipt, the client has not asked for the round again, has no presentable receipt and awaits no answer. A client that has reconciled may give up."
        why "Without asking, the round can never be put right."
        example "The failure screen stays up and nothing is sent."
        fix "Send a `reconcile`, with a bounded number of retries."
    Needless "failure/needless" Error Client Specification,
        must "A receipt that does not block is presented."
        what "The failure screen starts with a presentable receipt in hand."
        why "Wrong sums are the server's to answer for. The player must still see the round."
        example "The client rejects a Super that does not pay 1300×."
        fix "Fail only on the blocking `receipt/*` rules."
    SecondWager "money/second-wager" Error Client Specification,
        must "Each wager has its own press of Spin, made after the last round was over."
        what "A wager other than the first has no press of Spin since the last, or comes while the round is unfinished and Spin has not been enabled again."
        why "The player pays twice for one press."
        example "A bad receipt is retried by sending the bet again."
        fix "Retry with `reconcile`, and ignore Spin while a round is open. Autoplay must log `pressSpin`."
    WrongBalance "money/wrong-balance" Error Client Specification,
        must "The balance moves by the bet and the payout alone, and ends on the receipt's."
        what "Once the round has had a presentable receipt, a balance is not the receipt's, nor that before the win, nor that before the bet. Or a finished round with any balance in it closes on one that is not the receipt's."
        why "The wallet is credited once, by the server. A jackpot is part of that credit."
        example "The popup adds its award to a balance that already includes it."
        fix "Set the balance from the receipt, and never add to it."
    EarlyCredit "money/early-credit" Warning Client Specification,
        must "The win stays out of the balance until the grid is complete."
        what "Outside a restore, the receipt's balance is shown before the last cell lands, and the payout is neither 0 nor the bet."
        why "The wallet gives the result away."
        example "The balance jumps as soon as the receipt arrives."
        fix "Show the balance less the payout until the total."

    InvalidEvent "trace/invalid-event" Error Client Format,
        must "Each line is one event, with the fields of its type."
        what "A line is not JSON, or an event lacks what its type needs. The rest is still judged."
        why "An event that cannot be read may hide a violation, or cause a false one."
        example "A `cellsLand` has three cells and two symbols."
        fix "Write one JSON object a line, with `t`, `type` and the fields of that type."
    TimeBackwards "trace/time-backwards" Error Client Format,
        must "`t` never decreases."
        what "`t` decreases. The event counts at the time before."
        why "Limits cannot be measured on a clock that goes back."
        example "`performance.now()` starts again after a page reload."
        fix "Use one clock for the whole recording, such as `performance.timeOrigin + performance.now()`."
    NoRounds "trace/no-rounds" Error Client Format,
        must "The trace holds at least one wager."
        what "The trace has no wager."
        why "A trace that proves nothing does not pass."
        example "The recorder logs presses and phases but no requests."
        fix "Log `wager` when the bet is sent."
    Incomplete "trace/incomplete" Warning Client Format,
        must "The recording runs to the end of its last round."
        what "The trace ends in an unfinished round."
        why "The rest of that round has not been checked."
        example "The recording stops during the popup."
        fix "Record until Spin is enabled again. A round that fails closed and is never corrected always ends this way."
    OldReceipt "trace/old-receipt" Warning Server Format,
        must "Each round has an id of its own."
        what "A receipt has an earlier round's id. It changes nothing and answers no request."
        why "It is a late answer, or the server reuses ids, and then rounds cannot be told apart."
        example "A mock server calls every round `r-1`."
        fix "Give each round an id of its own."
    UnknownEvent "trace/unknown-event" Warning Client Format,
        must "Types and phases are spelt as the trace format has them."
        what "A type or a phase is unknown. It is reported once, shown on the timeline and never judged."
        why "A misspelt name would otherwise switch a check off unnoticed."
        example "`cellLand` for `cellsLand`."
        fix "Correct the name. An event of your own can stay."

    Protocol "client/protocol" Error Client Format,
        must "The client answers each message with JSON lines and then `idle`, and the same run always in the same way."
        what "A client started by `--client` crashes, writes a line that is not JSON, writes without end, gives no `idle` within 10 real seconds, or answers the same run in two ways."
        why "Nothing that it does from then on can be judged, and a run that cannot be repeated cannot be shrunk."
        example "A `console.log` on standard output, or a duration taken from `Math.random()`."
        fix "Read its standard error. Send logs there, flush after `idle`, forget everything on `reset`, and use no real clock or unseeded chance."

    UnplayedStep "fixture/unplayed-step" Error Fixture Format,
        must "Every step of the script is played."
        what "A script step's anchor never comes, or the completion or receipt that it repeats has not come."
        why "The fixture would pass without trying what it was written to try."
        example "A skip into anticipation, in a round that never shows six SEVENs."
        fix "Anchor the step to an event that the round has, or remove it."
    UnmetExpectation "fixture/unmet-expectation" Error Fixture Format,
        must "Every rule in `expect` fires."
        what "A rule in `expect` does not fire."
        why "The fixture no longer shows the fault that it is there to show."
        example "A fixture expects `receipt/tier-mismatch` after its tier was put right."
        fix "Bring the fault back, or take the rule out of `expect`."
    EndlessRun "fixture/endless-run" Error Fixture Format,
        must "The run ends within the limit."
        what "The run passes 200,000 events and is cut off."
        why "The rest of the fixture has not been checked."
        example "Hundreds of rounds, each with hundreds of line wins."
        fix "Split the fixture."
}}}
pub(super) use rows;
