//! How the client runs a bonus: when it opens a board, what it asks for, and how long it takes.

use std::collections::BTreeSet;

use super::state::ReceivedState;
use crate::model::{Action, BoardShown, BonusAction, Event, Input, PhaseKind, Rule, Time, rule_rows, words};
use crate::rules::clock::{Deadline, Moment};
use crate::rules::context::{Check, Context};
use crate::rules::round_status::RoundPart;

rule_rows! {
    UnearnedBonus: Error, Client, EveryGame,
        situation Some(Triggerable), observes [Cells, BonusScreen], spared [InFailedRound],
        must "A board comes up only for a receipt with a bonus, once the grid has landed."
        what "`bonusBoard` comes when the client has no receipt with a bonus, or before the last cell has landed."
        why "Only the server starts a bonus. A teaser or a nudged reel is only an animation."
        example "The client counts scatters itself, and opens the board."
        fix "Open the board from the receipt's `bonus`, after the reels."
    BuyOffered: Error, Client, EveryGame,
        situation Some(Bought), observes [], spared [InFailedRound],
        must "The client does not ask to buy a bonus in a game that sells none."
        what "A `wager` has `purchase`, and the game file has no `purchase`."
        why "Some jurisdictions do not allow the offer."
        example "A build for such a market hides the Buy button, but its keyboard shortcut still works."
        fix "When the game sells no bonus, remove every way to buy one."
    SecondPick: Error, Client, EveryGame,
        situation Some(Picked), observes [BonusScreen], spared [InFailedRound],
        must "One click on a closed tile makes one pick, and a retry keeps its number."
        what "A `pick` has a new `nth`, and its tile has been picked on this board, or has not been pressed since the board was drawn. Or a pick of another tile is sent while the last is unanswered, with no `lostAnswer`."
        why "A double click or a poor connection would spend the player's picks."
        example "A pick times out, and the client sends it again with the next number."
        fix "Work out a pick's number from the picks that have been answered, and ignore clicks while one is unanswered. If the game picks for the player, log `pressTile` for each pick."
    AfterEnd: Error, Client, EveryGame,
        situation Some(BonusEnded), observes [], spared [InFailedRound],
        must "The client sends no pick after the bonus has ended."
        what "A `pick` with a new `nth` is sent after the client has received a `bonusState` that has ended."
        why "The player is offered a prize that cannot be won, and only the server's own check stops it from being paid."
        example "The tiles can still be clicked while the Collect tile is turning over."
        fix "Disable the tiles as soon as `ended` arrives."
    TooSlow: Error, Client, EveryGame,
        situation Some(BoardShown), observes [BonusScreen], spared [InFailedRound],
        must "A bonus takes less than `maxMs`, 30 s unless the game file says otherwise, not counting the player's thinking time."
        what "The time in which picking is disabled or a pick is unanswered adds up to the limit. It is counted from the first board, or the first after a reconnect, to `bonusEnd`."
        why "Players on ordinary phones leave a bonus that drags."
        example "Twelve tiles take three seconds each to turn over."
        fix "Shorten the animations. Log `picking` as enabled during any other wait for the player."
    SmallTarget: Error, Client, EveryGame,
        situation Some(BoardShown), observes [BonusScreen], spared [InFailedRound],
        must "A tile is at least `minTargetPx` each way, 44 px unless the game file says otherwise."
        what "A board's `targetPx` is under the limit."
        why "A finger would open the wrong tile."
        example "Twenty tiles in rows of ten on a phone held upright."
        fix "Use fewer columns, or widen each tile's hit area."
    BonusBeforeWin: Error, Client, EveryGame, situation Some(BoardShown), observes [Cells, Phases, BonusScreen], spared [InFailedRound, InRestore, After(Rule::UnearnedBonus)],
        must "The reels' own wins are shown before the bonus starts."
        what "The first `bonusBoard` comes while a line, a win or a jackpot of the receipt has not been shown. The total may wait until after the bonus."
        why "The board covers the grid, and a win that comes after it seems to be the bonus's."
        example "The board opens on the third scatter, and the line is traced when it has closed."
        fix "Start the bonus from the end of the wins, and not from the landing."
    DeadTile: Error, Client, EveryGame, situation Some(BoardShown), observes [BonusScreen], spared [InFailedRound],
        must "A click on a closed tile makes a pick."
        what "A closed tile is clicked while picking is enabled and no pick is unanswered, and for a second the bonus does nothing."
        why "The player cannot finish a bonus that they have won."
        example "The board that is drawn after a reconnect has no click handlers."
        fix "Log `picking` as enabled only when the tiles take clicks, and attach their handlers wherever a board is drawn."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PickingCheck {
    /// The tiles that have been clicked, and those that have been picked, since the board was drawn.
    pressed: BTreeSet<u8>,
    picked: BTreeSet<u8>,
    watch: Option<Stopwatch>,
    /// The first click on a closed tile that nothing has followed.
    click_by: Option<(u8, Deadline)>,
}

const ANSWER_WITHIN: Time = Time::ms(1_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Stopwatch {
    started: Moment,
    read: Time,
    thinking: Time,
}

impl Check for PickingCheck {
    fn tick(&mut self, cx: &mut Context) {
        if let Some((tile, deadline)) = self.click_by.take_if(|(_, deadline)| deadline.missed_by(cx.now)) {
            let (at, limit) = (deadline.cause.t, deadline.limit.length());
            let message = format!(
                "Tile {tile} was clicked at {at} with picking enabled, and {limit} later no pick had been sent."
            );
            cx.flag_missed(Rule::DeadTile, deadline, message);
        }
        let Some((watch, rules)) = self.watch.as_mut().zip(cx.game.pick_bonus.as_ref()) else { return };
        let passed = cx.now.active - std::mem::replace(&mut watch.read, cx.now.active);
        if cx.round.waits_for_player() {
            watch.thinking = watch.thinking + passed;
        } else if cx.now.active - watch.started.active - watch.thinking >= rules.max_ms {
            let message = format!(
                "The bonus that started at {} took {} or more, not counting the {} in which it waited for the player.",
                watch.started.t,
                rules.max_ms.length(),
                watch.thinking.length()
            );
            cx.flag_missed(Rule::TooSlow, Deadline::new(watch.started, rules.max_ms + watch.thinking), message);
            self.watch = None;
        }
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        if matches!(event.action(), Some(Action::Bonus(_) | Action::Info(_))) {
            self.click_by = None;
        }
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => *self = Self::default(),
            (&Event::Input(Input::PressTile { tile }), _) if cx.round.bonus.screen.is_some() => {
                self.pressed.insert(tile);
                if can_be_picked(cx, tile) {
                    self.click_by.get_or_insert((tile, Deadline::new(cx.now, ANSWER_WITHIN)));
                }
            }
            (_, Some(Action::Wager { purchase: true, .. }))
                if !cx.game.sells_bonus() && cx.game.pick_bonus.is_some() =>
            {
                let message = format!("A purchase was sent at {}, but this game sells no bonus.", cx.now.t);
                cx.flag(Rule::BuyOffered, "/purchase", message);
            }
            (_, Some(Action::Bonus(BonusAction::BonusBoard(board)))) => {
                (self.pressed, self.picked) = (BTreeSet::new(), board.opened.iter().map(|shown| shown.tile).collect());
                self.watch.get_or_insert(Stopwatch { started: cx.now, read: cx.now.active, thinking: Time::ZERO });
                earned(cx);
                after_wins(cx);
                targets(cx, board);
            }
            (_, Some(&Action::Bonus(BonusAction::Pick { nth, tile }))) => self.asks(cx, nth, tile),
            (_, Some(Action::Bonus(BonusAction::BonusEnd))) => self.watch = None,
            _ => {}
        }
    }
}

impl PickingCheck {
    fn asks(&mut self, cx: &mut Context, nth: usize, tile: u8) {
        let (bonus, at) = (&cx.round.bonus, cx.now.t);
        let under_way = bonus.asked.last().filter(|_| bonus.is_pick_under_way() && !bonus.asked.contains(&(nth, tile)));
        if let Some(&(earlier, other)) = under_way.filter(|&&(_, other)| other != tile) {
            let message =
                format!("Tile {tile} was picked at {at}, while pick {earlier} of tile {other} was unanswered.");
            cx.flag(Rule::SecondPick, "/tile", message);
        }
        if bonus.asked.iter().any(|&(earlier, _)| earlier >= nth) {
            return;
        }
        let is_first = self.picked.insert(tile);
        if let Some(last) = bonus.in_hand().filter(|known| known.state.ended) {
            cx.flag(Rule::AfterEnd, "", format!("Pick {nth} was sent at {at}, when the bonus had ended."))
                .against(last.place("/ended"), "it ended here");
        } else if !is_first {
            let cause = if bonus.is_lost {
                "A retry must keep the number of the pick that it repeats"
            } else {
                "A double click must make only one pick"
            };
            cx.flag(Rule::SecondPick, "/nth", format!("Tile {tile} was picked again at {at}, as pick {nth}. {cause}."));
        } else if !self.pressed.contains(&tile) {
            let message = format!("Tile {tile} was picked at {at}, with no click on it since the board was drawn.");
            cx.flag(Rule::SecondPick, "/tile", message);
        }
    }
}

fn earned(cx: &mut Context) {
    let unlanded = cx.step.reels.unlanded(cx.game);
    let problem = match cx.status.in_hand() {
        None => "when the client had no receipt that it could show".to_owned(),
        Some(held) if held.receipt.triggers.bonus.is_none() => "and the receipt has no bonus".to_owned(),
        Some(_) if !unlanded.is_empty() && cx.status.restore.is_none() => format!("before {unlanded} had landed"),
        Some(_) => return,
    };
    let rule = if cx.status.failed.is_some() { Rule::Presented } else { Rule::UnearnedBonus };
    cx.flag(rule, "/type", format!("A board came up at {}, {problem}.", cx.now.t));
}

fn can_be_picked(cx: &Context, tile: u8) -> bool {
    let bonus = &cx.round.bonus;
    let is_closed = bonus.screen.as_ref().is_some_and(|screen| {
        let is_taken = |known: &ReceivedState| known.state.on_level(screen.level).any(|pick| pick.tile == tile);
        tile < screen.tiles && !screen.opened.contains(&tile) && !bonus.known.as_ref().is_some_and(is_taken)
    });
    is_closed && bonus.waits_for_player() && bonus.ended().is_none() && !cx.round.is_covered
}

fn after_wins(cx: &mut Context) {
    let Some(held) = cx.status.in_hand().filter(|_| !cx.round.bonus.was_drawn) else { return };
    let unshown = cx.step.phases.unshown(cx.game, cx.status, &held.receipt);
    let wins: BTreeSet<_> = unshown.filter(|key| key.kind.shows_win() || key.kind == PhaseKind::Jackpot).collect();
    if !wins.is_empty() {
        let message = format!("The board came up at {}, before {} had been shown.", cx.now.t, words::list(wins));
        cx.flag(Rule::BonusBeforeWin, "/type", message).against(held.step_place("/wins"), "the reels' own wins");
    }
}

fn targets(cx: &mut Context, board: &BoardShown) -> Option<()> {
    let least = cx.game.pick_bonus.as_ref()?.min_target_px;
    let size = board.target_px.map(f64::from).filter(|&size| size < least.into())?;
    let message = format!("The board at {} has tiles of {size} px. They must be at least {least} px.", cx.now.t);
    cx.flag(Rule::SmallTarget, "/targetPx", message);
    Some(())
}
