//! The rules of the info modal: first its navigation, then its deck.

#[rustfmt::skip]
macro_rules! rows { ($next:path $(, $rest:path)*; $($rows:tt)*) => { $next! { $($rest),*; $($rows)*
    Opening "info/opening" Error Client Specification,
        must "The info button opens the modal on page 1 of its first tab."
        what "Within a second of a click on the info button, the modal is not open on that page."
        why "Every player starts from the same introduction, whatever they read last."
        example "The modal comes back on the page where it was closed."
        fix "Set the tab and the page each time that it opens."
    TabChange "info/tab-change" Error Client Specification,
        must "A click on the other tab goes to its page 1."
        what "Within a second of a click on a tab, that tab is not up on page 1. A click on the present tab may also leave the page as it is."
        why "The tabs differ in length, so a page number that is kept can be past the end."
        example "Page 9 of the first tab leads to page 9 of a tab that has four."
        fix "Reset the page with the tab."
    Paging "info/paging" Error Client Specification,
        must "Previous and next move by one page, and do nothing at the ends."
        what "After a click on an arrow, the modal is not on the neighbouring page of the same tab within a second, or it has moved from an end."
        why "A page that is jumped is a rule that the player never sees."
        example "The hidden arrow on the last page still takes clicks, and goes to the first."
        fix "Add or take one, and stay within the tab's pages."
    Arrows "info/arrows" Error Client Specification,
        must "Previous is hidden on the first page and next on the last, and both are visible elsewhere."
        what "An `infoShow` has `previous` or `next` that does not fit its page."
        why "An arrow that leads nowhere looks broken, and a missing one hides pages."
        example "Next is still hidden after a change of tab."
        fix "Set both from the page each time that it is drawn."
    Dots "info/dots" Error Client Specification,
        must "There is a dot for each page of the tab, and the present page's is lit."
        what "An `infoShow` has a `dot` that is not its `page`, or `dots` that is not the tab's number of pages, or a tab that the deck lacks."
        why "The dots are all that tells a player how much there is to read."
        example "Twelve dots stay up on a tab of four pages."
        fix "Draw the dots from the same tab and page as the content."
    DotJump "info/dot-jump" Error Client Specification,
        must "A click on a dot goes to its page."
        what "Within a second of a click on a dot, the modal is not on that page of the same tab."
        why "It is the quick way to one rule."
        example "Dots count from 0 and pages from 1."
        fix "Use one numbering for both."
    Closing "info/closing" Error Client Specification,
        must "The close button and a click outside the panel close the modal, and a click on the page changes nothing."
        what "The modal is still open a second after either, or a click on the page closes it or turns the page."
        why "The game cannot be played until the modal has gone."
        example "The backdrop has no click handler."
        fix "Close on the backdrop, and stop clicks on the panel from reaching it."
    ClickThrough "info/click-through" Error Client Specification,
        must "A click on the modal never reaches Spin."
        what "A `wager` comes within 20 ms of a click on the open modal or its backdrop, with no press of Spin waiting from before it."
        why "The player would pay for a round by reading the rules."
        example "The close button lies over Spin, and the click goes on to it."
        fix "Have the modal and its backdrop take every pointer event."
    RoundDisturbed "info/round-disturbed" Error Client Specification,
        must "Using the modal changes nothing in the round."
        what "In an unfinished round, cells, a phase, a request or the bonus change at the very instant of a click on the info button or the modal, with no other input between."
        why "The round is settled, and its presentation is owed whether or not the help is open."
        example "Any tap on the screen skips, the info button's too."
        fix "Keep the modal's clicks from the game, and let the round play on behind it."
    PageCount "info/page-count" Error Help Specification,
        must "The deck has the tabs and the numbers of pages that its requirements give."
        what "A tab is missing, extra or out of order, or has another number of pages."
        why "A page that was dropped takes its rules with it."
        example "The first tab has 11 pages of 12."
        fix "Add the page, or change the requirements with whoever owns them."
    MissingItem "info/missing-item" Error Help Specification,
        must "Each page paints what its requirements list."
        what "No painted item of the page has the required words, picture, hand, style or figure, or not the required number of them has."
        why "A string that is in the locale file and not on the screen tells the player nothing."
        example "The example of a full house has two pairs."
        fix "Put the item on that page, in a layout that paints it, with room for all of its text."
    Undisclosed "info/undisclosed" Error Help Specification,
        must "The help of a game with a bonus gives its triggers, escalation, price, base, cap and scenarios, and whether keys are kept."
        what "One of these is true of the game, and no requirement with that `topic` is painted together with the game's figures for it; or a topic that is not true of the game is painted."
        why "Players need them to judge the bonus, and regulators ask for them."
        example "The help says that keys are kept, in a game whose meter lasts one session."
        fix "Give each topic an item, and a requirement that names the `topic`."
    MissingPicture "info/missing-picture" Error Help Specification,
        must "Every picture exists."
        what "A picture's file is absent or empty, or it names art, cards, a symbol or a line that there is not."
        why "The page would ship with a hole in it."
        example "`img/Help_01.png`, where the file is `help_01.png`."
        fix "Correct the path, which starts from the deck's folder, or use `art:` as a placeholder."
    MissingKey "info/missing-key" Error Help Specification,
        must "Every locale has every key of the deck."
        what "A key that a page uses is not in a locale file."
        why "The player sees the key, or nothing."
        example "A sentence was added after the translations were ordered."
        fix "Add the string to that locale."
    EmptyKey "info/empty-key" Error Help Specification,
        must "Every string has text."
        what "A key that a page uses is empty, or only spaces."
        why "A blank passes for a translation in most tools."
        example "`\"hp_page4_text1\": \"\"`."
        fix "Write the missing text, or take the key off its page."
    UnusedKey "info/unused-key" Warning Help Specification,
        must "Every key of the help is on a page."
        what "A locale file has a key that no page uses, and that starts with one of the deck's `prefixes` if it has any."
        why "It is a sentence that fell off its page, or one that is translated for nothing."
        example "A page was split, and its last line went with neither half."
        fix "Put it on a page or remove it. Give `prefixes` if the file holds other strings too."
    LostPlaceholder "info/lost-placeholder" Error Help Specification,
        must "A translation has the placeholders of the first locale."
        what "A string lacks a `{name}` that the first locale's has, or has one that it lacks."
        why "A figure would be missing, or typed in and left behind by the next change to the game."
        example "`{cap}` translated as `{Obergrenze}`."
        fix "Copy each placeholder as it is."
    OverBudget "info/over-budget" Error Help Specification,
        must "A string is within its item's budget."
        what "With its figures filled in, a text has more characters than its item's `budget`."
        why "The game's own text box was made for that length."
        example "A German sentence of 140 characters in a budget of 110."
        fix "Shorten the string, or raise its item's budget."
    Clipped "info/clipped" Error Help Specification,
        must "All of a page's text fits."
        what "A string runs past the foot of its page, or has a word that is wider than its column."
        why "The end of a rule is often its condition."
        example "A translation takes three more lines than the page has."
        fix "Shorten the page's strings, or split the page."
    MissingGlyph "info/missing-glyph" Warning Help Specification,
        must "The preview can draw every character."
        what "A string has a character that reelcheck's fonts lack. It is drawn as `?`, and whether its page fits is not judged."
        why "It may be a broken character, or a script that has to be looked at in the game itself."
        example "Japanese text, or a replacement character left by a wrong encoding."
        fix "Check the string in the game. Waive the rule for a locale in another script."
    WrongFigureInHelp "info/wrong-figure" Error Help Specification,
        must "Every figure in the help is the game's."
        what "A string lacks a figure that its item `states`, names one that the game lacks, or has a multiple of the bet, an RTP or a highest bet that contradicts the game file."
        why "Help that promises more than the game pays is a breach, and the maths changes more often than the text."
        example "The help says that Major pays 50×, and the game file says 40."
        fix "Write the figure as a placeholder, such as `{tier.major}`, so that it follows the game file."
}}}
pub(super) use rows;
