//! The rows of `outside/*`. Their checks are in `checks.rs`.

use crate::model::rule_rows;

rule_rows! {
    BetWithoutPress: Error, Client, EveryGame,
        situation Some(PressesCounted), observes [], spared [],
        must "Each bet follows a press of its own."
        what "More bets are sent than there were presses since the game last stood idle between rounds."
        why "It spends the player's money unasked."
        example "After a network failure, the game sends the same bet again by itself."
        fix "Send a bet only from the Spin handler. After a failure, ask the server how things stand."
    BetInRound: Error, Client, EveryGame,
        situation Some(BetObserved), observes [], spared [],
        must "No bet goes out while another is unanswered, or while a round is open."
        what "A bet goes out before the last one has been answered, or before its round has been ended."
        why "The player pays twice, or the server refuses and the game shows an error."
        example "A double press sends two bets."
        fix "Lock Spin in the handler itself, and unlock it only when the round has been ended."
    BetBeforeWin: Error, Client, EveryGame,
        situation Some(BetAfterWin), observes [], spared [],
        must "The whole win is on screen before the next bet goes out."
        what "A bet goes out, and the last round's payout has not been on screen by 100 ms later."
        why "The player never learns what they won."
        example "Spin comes back while the win is still counting up, and the next round clears it."
        fix "Let a press finish the win's count-up, and take a bet only after that."
    EndedTwice: Error, Client, EveryGame,
        situation Some(EndObserved), observes [], spared [],
        must "The game asks the server to end a round only if that round is open, and only once."
        what "The page asks to end a round that has been ended, or that was never open. Asking again after a lost answer is allowed."
        why "The server refuses, or worse, it ends the next round."
        example "A skip ends the round, and so does the animation that was skipped."
        fix "End a round in one place, and only if the server said that it is open."
    LeftOpen: Error, Client, EveryGame,
        situation Some(RestAfterOpenRound), observes [], spared [],
        must "The game asks the server to end every round that the server left open."
        what "The game comes to rest, with any popup dismissed, and its round is still open on the server."
        why "The win is not paid, and the server takes no further bet."
        example "A skip cancels the animation whose callback ends the round."
        fix "Ask the server to end the round however its presentation ends, after a skip or an error too."
    OpenAfterReload: Error, Client, EveryGame,
        situation Some(RestAfterReload), observes [], spared [],
        must "After a reload, an open round is resumed and ended."
        what "The page is reloaded in an open round, comes to rest, and that round is still open."
        why "The player has lost sight of a win, and cannot bet."
        example "On loading, the game reads the balance from the server's first answer and ignores the open round."
        fix "Look for an open round in the first answer, present it, and end it."
    WinNotShown: Error, Client, EveryGame,
        situation Some(RestAfterWin), observes [], spared [],
        must "Each round's whole win is on screen at some moment, and again if the round is resumed."
        what "The game comes to rest, and the payout has never been on screen. A round that had been settled before a reload need not be shown again."
        why "The player cannot check the balance against the win."
        example "A skip stops the win's count-up before it reaches the payout."
        fix "Show the payout that the server gave. If the win is drawn as pictures of digits, set `hidesWin` in the adapter."
    BalanceAtRest: Error, Client, EveryGame,
        situation Some(BalanceRead), observes [], spared [],
        must "Between rounds, the balance on screen matches the wallet."
        what "The game comes to rest, and no figure on screen matches the wallet. This is judged only once reelcheck has found the balance on screen."
        why "The player decides on the next bet by this figure."
        example "The stake that was taken at the press is not put back after a refusal."
        fix "Show the balance of the server's latest answer, and undo an early debit when a bet fails."
    SpinDead: Error, Client, EveryGame,
        situation Some(SpinTried), observes [], spared [],
        must "Between rounds, a press of Spin places a bet."
        what "Spin is pressed again and again, with any popup dismissed in between, and no bet goes out. Or an answer is lost, and the picture keeps moving with no new word on screen and no way to bet."
        why "The player has to reload the game, or leaves."
        example "A refused bet throws an error, so the code that enables Spin never runs."
        fix "Enable Spin again however a round ends, after a failure too."
    OtherPicture: Error, Client, EveryGame,
        situation Some(PictureCompared), observes [], spared [],
        must "After a fault such as a skip, a round ends on the same picture as it does with no fault."
        what "After the round, part of the picture differs for six seconds from that of a run with no fault. Idle animations, and parts that differ between two runs with no fault, are left out. Nothing is compared after a reload."
        why "The player is left looking at something other than the result."
        example "A skip stops the last reels on the symbols of the round before."
        fix "Have a skip set the final state, and not only stop the animations."
    OtherFigures: Error, Client, EveryGame,
        situation Some(FiguresCompared), observes [], spared [],
        must "After a fault such as a skip, a round ends with the same amounts on screen as it does with no fault."
        what "The round is played twice with no fault, and then with one. After the fault, the screen lacks an amount that both other runs ended on, or keeps one that neither had."
        why "The player reads a win that the round did not have."
        example "A skip adds the win to a meter that has it already."
        fix "Set each meter from the server's answer. Do not add to it."
    StaleFigure: Error, Client, EveryGame,
        situation Some(LossAfterRound), observes [], spared [],
        must "No figure of an earlier round comes back."
        what "In a round that wins nothing, a win or a balance of the round before appears on screen."
        why "The player is shown a win that is not theirs, or a balance that is out of date."
        example "A timer of the last round writes its win into the meter of the next."
        fix "Cancel a round's timers and tweens when the next one starts, or have them check that their round is still the present one."
    PageError: Error, Client, EveryGame,
        situation Some(Observed), observes [], spared [],
        must "The page has no uncaught JavaScript errors."
        what "The page throws an error that it does not catch, or leaves a rejected promise unhandled. ResizeObserver's notice and a sound that cannot be played do not count."
        why "The code stops at the error, which can leave the game hanging or the screen half drawn."
        example "A skip calls a tween that has been destroyed."
        fix "Correct the code that the error message points to."
    WrongCurrency: Error, Client, EveryGame,
        situation Some(CurrencyRead), observes [], spared [],
        must "The balance and the win are shown in the wallet's currency."
        what "A sign or a code of another currency stands beside one of them."
        why "The player takes the amount for more or less than it is."
        example "The format has `$` written into it."
        fix "Format amounts with the currency that the server gives."
}
