//! The rows of `outside/*`. Their checks are in `checks.rs`.

use crate::model::rule_rows;

rule_rows! {
    BetWithoutPress: Error, Client, Specification,
        situation Some(PressesCounted), observes [], spared [],
        must "Each bet follows a press of its own."
        what "More bets go out than there were presses since the game was last at rest."
        why "It spends the player's money unasked."
        example "After a network failure, the game sends the same bet again by itself."
        fix "Send a bet only from the Spin handler. After a failure, ask the server how things stand."
    BetInRound: Error, Client, Specification,
        situation Some(BetObserved), observes [], spared [],
        must "No bet goes out while another is unanswered, or while a round is open."
        what "A bet goes out before the last one has been answered, or before its round has been ended."
        why "The player pays twice, or the server refuses and the game shows an error."
        example "A double press sends two bets."
        fix "Lock Spin in the handler itself, and unlock it only when the round has been ended."
    BetBeforeWin: Error, Client, Specification,
        situation Some(BetAfterWin), observes [], spared [],
        must "The whole win is on screen before the next bet goes out."
        what "A bet goes out, and the last round's payout has not been on screen by 100 ms later."
        why "The player never learns what they won."
        example "Spin comes back while the win is still counting up, and the next round clears it."
        fix "Let a press finish the count, and take a bet only after that."
    EndedTwice: Error, Client, Specification,
        situation Some(EndObserved), observes [], spared [],
        must "Only an open round is ended, and only once."
        what "The page asks to end a round that has been ended, or that was never open. Asking again after a lost answer is allowed."
        why "The server refuses, or worse, it ends the next round."
        example "A skip ends the round, and so does the animation that was skipped."
        fix "End a round in one place, and only if the server said that it is open."
    LeftOpen: Error, Client, Specification,
        situation Some(RestAfterOpenRound), observes [], spared [],
        must "Every open round is ended."
        what "The game comes to rest, whatever is dismissed, and its round is still open."
        why "The win is not paid, and the server takes no further bet."
        example "A skip cancels the animation whose callback ends the round."
        fix "End the round on every path out of its presentation."
    OpenAfterReload: Error, Client, Specification,
        situation Some(RestAfterReload), observes [], spared [],
        must "After a reload, an open round is resumed and ended."
        what "The page is reloaded in an open round, comes to rest, and that round is still open."
        why "The player has lost sight of a win, and cannot bet."
        example "The game reads only the balance from its first answer."
        fix "Look for an open round in the first answer, present it, and end it."
    WinNotShown: Error, Client, Specification,
        situation Some(RestAfterWin), observes [], spared [],
        must "Each round's whole win is on screen at some moment, and again if the round is resumed."
        what "The game comes to rest, and no figure on screen has been the payout. A round that had been settled before a reload need not be shown again."
        why "The player cannot check the balance against the win."
        example "A skip stops the count where it stands."
        fix "Show the payout that the server gave. If the win is drawn as pictures of digits, set `hidesWin` in the adapter."
    BalanceAtRest: Error, Client, Specification,
        situation Some(BalanceRead), observes [], spared [],
        must "At rest, the balance on screen is the wallet's."
        what "The game comes to rest, and no figure on screen is what the server holds. That is judged once the wallet has been read on that screen."
        why "The player decides on the next bet by this figure."
        example "The stake that was taken at the press is not put back after a refusal."
        fix "Show the balance of the server's latest answer, and undo an early debit when a bet fails."
    SpinDead: Error, Client, Specification,
        situation Some(SpinTried), observes [], spared [],
        must "At rest, Spin places a bet."
        what "Spin is pressed again and again, with any popup dismissed in between, and no bet goes out. Or an answer is lost, and the picture keeps moving with no new word on screen and no way to bet."
        why "The player has to reload the game, or leaves."
        example "A refused bet throws past the line that unlocks Spin."
        fix "Return to idle on every path out of a round, the failures too."
    OtherPicture: Error, Client, Specification,
        situation Some(PictureCompared), observes [], spared [],
        must "A disturbed round comes to rest on the same picture as an undisturbed one."
        what "Part of the picture stays different for six seconds. What moves at rest, or differs between two undisturbed runs, is left out. Nothing is compared after a reload."
        why "The player is left looking at something other than the result."
        example "A skip stops the last reels on the symbols of the round before."
        fix "Have a skip set the final state, and not only stop the animations."
    OtherFigures: Error, Client, Specification,
        situation Some(FiguresCompared), observes [], spared [],
        must "A disturbed round comes to rest on the same amounts as an undisturbed one."
        what "An amount that stays on screen after both undisturbed runs is missing, or one stays that neither had."
        why "The player reads a win that the round did not have."
        example "A skip adds the win to a meter that has it already."
        fix "Set each meter from the server's answer. Do not add to it."
    StaleFigure: Error, Client, Specification,
        situation Some(LossAfterRound), observes [], spared [],
        must "No figure of an earlier round comes back."
        what "In a round that wins nothing, a win or a balance of the round before appears on screen."
        why "The player is shown a win that is not theirs, or a balance that is out of date."
        example "A timer of the last round writes its win into the meter of the next."
        fix "Cancel a round's timers and tweens when the next one starts, or have them check whose they are."
    PageError: Error, Client, Specification,
        situation Some(Observed), observes [], spared [],
        must "The page throws nothing that it does not catch."
        what "The page throws, or leaves a rejection unhandled. ResizeObserver's notice and a sound that cannot be played do not count."
        why "Whatever that code had left to do is not done."
        example "A skip calls a tween that has been destroyed."
        fix "Mend the place that the message names."
    WrongCurrency: Error, Client, Specification,
        situation Some(CurrencyRead), observes [], spared [],
        must "The balance and the win are shown in the wallet's currency."
        what "A sign or a code of another currency stands beside one of them."
        why "The player takes the amount for more or less than it is."
        example "The format has `$` written into it."
        fix "Format amounts with the currency that the server gives."
}
