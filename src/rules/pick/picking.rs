//! How the client runs a bonus: when it opens a board, what it asks for, and how long it takes.

use std::collections::BTreeSet;

use crate::model::{Action, BoardShown, BonusAction, Event, Input, Rule, Time};
use crate::rules::clock::{Deadline, Moment};
use crate::rules::family::{Context, Family};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picking {
    /// The tiles that have been clicked, and those that have been picked, since the board was drawn.
    pressed: BTreeSet<u8>,
    picked: BTreeSet<u8>,
    watch: Option<Stopwatch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Stopwatch {
    started: Moment,
    read: Time,
    thinking: Time,
}

impl Family for Picking {
    fn tick(&mut self, cx: &mut Context) {
        let Some((watch, rules)) = self.watch.as_mut().zip(cx.game.pick_bonus.as_ref()) else { return };
        let passed = cx.now.active - std::mem::replace(&mut watch.read, cx.now.active);
        if cx.round.waits_for_player() {
            watch.thinking = watch.thinking + passed;
        } else if cx.now.active - watch.started.active - watch.thinking >= rules.max_ms {
            let message = format!(
                "The bonus that started at {} took {} or more, beside the {} in which it waited for the player.",
                watch.started.t,
                rules.max_ms.length(),
                watch.thinking.length()
            );
            cx.flag_missed(Rule::TooSlow, Deadline::new(watch.started, rules.max_ms + watch.thinking), message);
            self.watch = None;
        }
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => *self = Self::default(),
            (&Event::Input(Input::PressTile { tile }), _) if cx.round.bonus.screen.is_some() => {
                _ = self.pressed.insert(tile)
            }
            (_, Some(Action::Wager { purchase: true })) if !cx.game.sells_bonus() => {
                cx.flag(
                    Rule::BuyOffered,
                    "/purchase",
                    format!("A purchase was sent at {}, and this game has none.", cx.now.t),
                );
            }
            (_, Some(Action::Bonus(BonusAction::BonusBoard(board)))) => {
                (self.pressed, self.picked) = (BTreeSet::new(), board.opened.iter().map(|shown| shown.tile).collect());
                self.watch.get_or_insert(Stopwatch { started: cx.now, read: cx.now.active, thinking: Time::ZERO });
                earned(cx);
                targets(cx, board);
            }
            (_, Some(&Action::Bonus(BonusAction::Pick { nth, tile }))) => self.asks(cx, nth, tile),
            (_, Some(Action::Bonus(BonusAction::BonusEnd))) => self.watch = None,
            _ => {}
        }
    }
}

impl Picking {
    fn asks(&mut self, cx: &mut Context, nth: usize, tile: u8) {
        let (bonus, at) = (&cx.round.bonus, cx.now.t);
        if bonus.asked.iter().any(|&(earlier, _)| earlier >= nth) {
            return;
        }
        let is_first = self.picked.insert(tile);
        if let Some(last) = bonus.in_hand().filter(|known| known.state.ended) {
            cx.flag(Rule::AfterEnd, "", format!("Pick {nth} was sent at {at}, when the bonus had ended."))
                .against(last.place("/ended"), "it ended here");
        } else if !is_first {
            let cause = if bonus.is_lost { "A retry keeps its number" } else { "A double click is one pick" };
            cx.flag(Rule::SecondPick, "/nth", format!("Tile {tile} was picked again at {at}, as pick {nth}. {cause}."));
        } else if !self.pressed.contains(&tile) {
            let message = format!("Tile {tile} was picked at {at}, with no click on it since the board was drawn.");
            cx.flag(Rule::SecondPick, "/tile", message);
        }
    }
}

fn earned(cx: &mut Context) {
    let unlanded = cx.round.reels.unlanded(cx.game);
    let problem = match cx.core.in_hand() {
        None => "with no presentable receipt in hand".to_owned(),
        Some(held) if held.receipt.pick.bonus.is_none() => "and the receipt has no bonus".to_owned(),
        Some(_) if !unlanded.is_empty() && cx.core.restore.is_none() => format!("before {unlanded} had landed"),
        Some(_) => return,
    };
    let rule = if cx.core.failed.is_some() { Rule::Presented } else { Rule::UnearnedBonus };
    cx.flag(rule, "/type", format!("A board came up at {}, {problem}.", cx.now.t));
}

fn targets(cx: &mut Context, board: &BoardShown) -> Option<()> {
    let least = cx.game.pick_bonus.as_ref()?.min_target_px;
    let size = board.target_px.map(f64::from).filter(|&size| size < least.into())?;
    let message = format!("The board at {} has tiles of {size} px. A target needs {least} px.", cx.now.t);
    cx.flag(Rule::SmallTarget, "/targetPx", message);
    Some(())
}
