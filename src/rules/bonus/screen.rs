//! What the client shows of a bonus, against what the server said.

use std::collections::BTreeSet;

use super::state::ReceivedState;
use super::unopened::UnpickedShown;
use crate::maths::bonus::{BonusPlay, keys};
use crate::model::{
    Action, BoardKind, BoardShown, BonusAction, CellSet, Event, Input, Money, Rule, TileShown, rule_rows, words,
};
use crate::rules::clock::Moment;
use crate::rules::context::{Check, Context};
use crate::rules::round_status::HeldReceipt;

rule_rows! {
    WrongMeter: Error, Client, EveryGame,
        situation Some(Metered), observes [BonusScreen], spared [InFailedRound],
        must "The meter on screen shows the number of keys that the receipt gives."
        what "`meterShow` is neither `meter.after` nor a count between `meter.before` and that figure plus the keys on the grid. Or the round ends with the meter showing anything but `meter.after`."
        why "The player would see keys vanish, or count on keys that are not there."
        example "After a reload the meter shows 0, and the server has 4."
        fix "Draw the meter from each receipt."
    OpenedEarly: Error, Client, EveryGame,
        situation Some(Picked), observes [BonusScreen], spared [InFailedRound],
        must "A tile opens only once the server has answered for it."
        what "Before the bonus has ended, `tileOpen` or a board shows a tile as open, and the server's latest `bonusState` has not opened it on that level."
        why "Whatever it shows is a guess, and may have to be taken back."
        example "The tile flips on the click, to feel quick."
        fix "Shake or light the tile while waiting, and turn it over on the answer."
    WrongPrize: Error, Client, EveryGame,
        situation Some(Picked), observes [BonusScreen], spared [InFailedRound],
        must "A tile shows the server's prize and award."
        what "An opened tile's `prize` or `award` differs from the server's `bonusState`. Or a tile that was not picked is turned over at the end, and shows a prize that differs from `unopened` or was not left on the board."
        why "The player would be shown one prize and paid another."
        example "The client uses the tile's number as an index into `opened`, which is in the order of the picks."
        fix "Find the pick by its level and tile."
    WrongFigure: Error, Client, EveryGame,
        situation Some(Picked), observes [BonusScreen], spared [InFailedRound, After(Rule::WrongProgress)],
        must "The level, the number of tiles, the picks left and every total on screen are the server's."
        what "A board or a running total shows a figure that the server never sent, or one that is older than the last tile shown. Or a pick is made on a board that shows an opened tile as closed, or `bonusTotal` is not the server's final total."
        why "A client that adds up prizes misses the multiplier and the cap."
        example "The total shows 1500 times the bet in a game that is capped at 500."
        fix "Show the figures of each `bonusState` as the server sends them."
    TileUnshown: Error, Client, EveryGame,
        situation Some(BonusEnded), observes [BonusScreen], spared [InFailedRound],
        must "Every pick is shown before the total."
        what "`bonusTotal` comes, and a tile that the server opened has never been shown. A restore is exempt."
        why "The player cannot see why the bonus ended, or what it paid for."
        example "A skip jumps to the total past the Collect tile."
        fix "Let a skip shorten the turning of a tile, and not drop it."
    BonusNotRestored: Error, Client, EveryGame,
        situation Some(BonusRestored), observes [BonusScreen], spared [InFailedRound],
        must "After a reconnect, the board shows the server's level and total, and each opened tile once."
        what "After a reconnect, picking is enabled before a `bonusState` has come. Or it is enabled on a board that lacks or repeats an opened tile, or has the wrong level, total or count of picks left."
        why "The player would pick tiles that have already been opened."
        example "The board comes back with every tile closed."
        fix "Wait for the state that follows the receipt, and draw the board from it."
    CreditedEarly: Error, Client, EveryGame,
        situation Some(Picked), observes [Balance], spared [InFailedRound],
        must "The balance on screen includes a bonus only once it has ended."
        what "Before the bonus has ended, the `balance` on screen is the receipt's balance plus the prizes so far."
        why "The wallet does not have that money yet."
        example "Each prize is added to the balance as its tile opens."
        fix "Keep prizes in the bonus's own total until the last state."
    CreditedTwice: Error, Client, EveryGame,
        situation Some(BonusEnded), observes [Balance], spared [InFailedRound],
        must "The bonus is added to the balance once."
        what "The `balance` on screen is that of the last `bonusState`, with the bonus's total added a second time."
        why "The player sees money that does not exist."
        example "The client adds the total to a balance that already includes it."
        fix "Show the last state's `balance` as it is."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BonusScreenCheck {
    /// The level, total and picks left of each state. The screen may lag behind the newest.
    stated: Vec<(u8, Money, Option<u8>)>,
    /// How many picks each of those states had.
    picks: Vec<usize>,
    /// The indices of the picks that have been shown.
    shown: BTreeSet<usize>,
    /// From a reconnect until the player may pick again.
    is_restoring: bool,
    meter: Option<(u8, Moment)>,
    unpicked: UnpickedShown,
    /// Whether a meter that lasts one session has been emptied since the round was over.
    has_session_ended: bool,
}

impl Check for BonusScreenCheck {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        match (event, event.action(), cx.status.in_hand()) {
            (Event::Input(Input::Reconnect), ..) => (self.is_restoring, self.meter) = (true, None),
            (Event::Input(Input::BonusState { state }), ..) if !cx.round.bonus.is_late(state) => {
                let figures = (state.level, state.total, state.picks_left);
                if (self.stated.last(), self.picks.last()) != (Some(&figures), Some(&state.opened.len())) {
                    self.stated.push(figures);
                    self.picks.push(state.opened.len());
                }
            }
            (_, Some(Action::Bonus(BonusAction::MeterShow { keys: 0 })), _) if self.may_session_end(cx) => {
                self.has_session_ended = true
            }
            (_, Some(&Action::Bonus(BonusAction::MeterShow { keys })), Some(held)) => _ = self.meter(cx, held, keys),
            (_, Some(Action::Bonus(action)), Some(held)) if held.receipt.triggers.bonus.is_some() => {
                self.shows(cx, held, action)
            }
            _ => {}
        }
    }

    fn close(&mut self, cx: &mut Context) {
        let Some((held, shown)) = cx.status.finished_receipt().zip(cx.round.bonus.keys_on_screen) else { return };

        if shown == 0 && self.has_session_ended {
            return;
        }
        if let Some(due) = held.receipt.triggers.meter.as_ref().map(|keys| keys.after).filter(|&due| due != shown) {
            let message =
                format!("{} closed with {shown} on the meter, where the receipt has {due}.", cx.status.name());
            let (moment, pointer) = match self.meter {
                Some((_, set)) => (set, "/keys"),
                None => (cx.status.released.unwrap_or(cx.now), ""),
            };
            cx.flag_at(Rule::WrongMeter, moment, pointer, message)
                .against(held.place("/meter/after"), "the receipt's keys");
        }
    }
}

impl BonusScreenCheck {
    /// Once the round has shown its keys, or the page has been loaded again.
    fn may_session_end(&self, cx: &Context) -> bool {
        let meter = cx.game.pick_bonus.as_ref().and_then(|rules| rules.meter.as_ref());
        let due = cx.status.finished_receipt().and_then(|held| held.receipt.triggers.meter.as_ref());
        let was_right = due.is_some_and(|keys| cx.round.bonus.keys_on_screen.is_none_or(|shown| shown == keys.after));
        let is_between_rounds = cx.status.was_handed_back && was_right;
        is_between_rounds && meter.is_some_and(|meter| !meter.persistent)
    }
    fn meter(&mut self, cx: &mut Context, held: &HeldReceipt, shown: u8) -> Option<()> {
        let (rules, stated) = cx.game.pick_bonus.as_ref().zip(held.receipt.triggers.meter.as_ref())?;
        self.meter = Some((shown, cx.now));
        let filling =
            usize::from(stated.before)..=usize::from(stated.before) + keys(rules, &held.receipt.first_step().grid);
        if shown == stated.after || filling.contains(&shown.into()) {
            return None;
        }
        let (at, before, after) = (cx.now.t, stated.before, stated.after);
        let message = format!("The meter showed {shown} at {at}, where the receipt goes from {before} to {after}.");
        let grid = held.receipt.first_step();
        let cells = rules.meter.as_ref().map_or(CellSet::default(), |meter| grid.grid.cells_of(&meter.symbol));
        cx.flag(Rule::WrongMeter, "/keys", message).against(held.place("/meter"), "the receipt's meter").cells(cells);
        Some(())
    }

    fn shows(&mut self, cx: &mut Context, held: &HeldReceipt, action: &BonusAction) {
        match action {
            BonusAction::BonusBoard(board) => {
                for (index, shown) in board.opened.iter().enumerate() {
                    self.tile(cx, held, cx.round.bonus.level_of(board, cx.status), shown, &format!("/opened/{index}"));
                }
                self.board(cx, held, board);
                self.running_total(cx, held, board.total, self.shown.len());
            }
            BonusAction::TileOpen { tile, prize, award, total } => {
                let level = cx.round.bonus.screen.as_ref().map_or(0, |screen| screen.level);
                if let Some(index) =
                    self.tile(cx, held, level, &TileShown { tile: *tile, prize: prize.clone(), award: *award }, "")
                {
                    self.running_total(cx, held, *total, index + 1);
                } else if let Some(last) = cx.round.bonus.ended() {
                    self.running_total(cx, held, *total, last.state.opened.len());
                }
            }
            BonusAction::Picking { enabled: true } if std::mem::take(&mut self.is_restoring) => _ = restored(cx, held),
            &BonusAction::Pick { nth, .. } => {
                on_level(cx, nth);
                self.still_open(cx, nth);
            }
            &BonusAction::BonusTotal { amount } => self.total(cx, held, amount),
            _ => {}
        }
    }

    /// The index of its pick, if the server had opened the tile.
    fn tile(
        &mut self,
        cx: &mut Context,
        held: &HeldReceipt,
        level: u8,
        shown: &TileShown,
        pointer: &str,
    ) -> Option<usize> {
        let (tile, at) = (shown.tile, cx.now.t);
        let found = cx.round.bonus.in_hand().and_then(|known| {
            let opened = &known.state.opened;
            // The next level may be drawn before the tile that led to it is shown.
            let newest =
                || opened.len().checked_sub(1).filter(|last| opened[*last].tile == tile && !self.shown.contains(last));
            Some((known, opened.iter().position(|pick| (pick.level, pick.tile) == (level, tile)).or_else(newest)?))
        });
        if found.is_none()
            && let Some(last) = cx.round.bonus.in_hand().filter(|known| known.state.ended)
        {
            let problem = self.unpicked.problem(cx.game, &held.receipt, &last.state, shown)?;
            let message = format!(
                "Tile {tile}, which was not picked, showed `{}` at {at}, {problem}.",
                words::brief(&shown.prize)
            );
            cx.flag(Rule::WrongPrize, &format!("{pointer}/prize"), message)
                .against(last.place("/unopened"), "the last state");
            return None;
        }
        let Some((known, index)) = found else {
            let message = format!("Tile {tile} was shown open at {at}, before the server had answered for it.");
            cx.flag(Rule::OpenedEarly, &format!("{pointer}/tile"), message);
            return None;
        };
        self.shown.insert(index);
        let due = TileShown::from(&known.state.opened[index]);
        if *shown != due {
            let told =
                |tile: &TileShown| format!("`{}` for {}", words::brief(&tile.prize), held.receipt.money(tile.award));
            let key = if shown.prize == due.prize { "award" } else { "prize" };
            let message = format!("Tile {tile} showed {} at {at}, where the server has {}.", told(shown), told(&due));
            cx.flag(Rule::WrongPrize, &format!("{pointer}/{key}"), message)
                .against(known.place(format_args!("/opened/{index}/{key}")), "the server's pick");
        }
        Some(index)
    }

    fn board(&self, cx: &mut Context, held: &HeldReceipt, board: &BoardShown) -> Option<()> {
        if self.is_restoring {
            return None;
        }
        let play = BonusPlay::of(cx.game, &held.receipt)?;
        // The screen may lag behind the server, but not behind the tiles that it has shown.
        let start = (play.level, Money::ZERO, play.picks_left());
        let ever = || {
            let states = self.stated.iter().zip(&self.picks).filter(|(_, had)| **had >= self.shown.len());
            states.map(|(figures, _)| *figures).chain(self.shown.is_empty().then_some(start))
        };
        let (level, _, left) = self.stated.last().copied().unwrap_or(start);
        let drawn = cx.round.bonus.level_of(board, cx.status);
        let tiles = play.board.tiles(drawn, play.terms.jackpot_scene);
        let (key, shown, due) = match (board.picks_left, left) {
            _ if ever().all(|(level, ..)| level != drawn) => ("level", drawn, level.into()),
            _ if tiles != usize::from(board.tiles) => ("tiles", board.tiles, tiles),
            (Some(shown), Some(due)) if ever().all(|(.., left)| left != Some(shown)) => {
                ("picksLeft", shown, due.into())
            }
            _ => return None,
        };
        let message = format!("The board at {} has `{key}` of {shown}, where the bonus has {due}.", cx.now.t);
        cx.flag(Rule::WrongFigure, &format!("/{key}"), message).against(held.place("/bonus"), "the bonus");
        Some(())
    }

    /// A board that is drawn anew keeps the tiles that were open on it.
    fn still_open(&self, cx: &mut Context, nth: usize) {
        let bonus = &cx.round.bonus;
        let Some((screen, known)) = bonus.screen.as_ref().zip(bonus.in_hand()) else { return };
        let mut shown = self.shown.iter().filter_map(|&index| known.state.opened.get(index));
        let closed = shown.find(|pick| pick.level == screen.level && !screen.opened.contains(&pick.tile));
        if let Some(pick) = closed.filter(|_| cx.status.restore.is_none()) {
            let (at, tile) = (cx.now.t, pick.tile);
            let message = format!("Pick {nth} was made at {at} on a board that had closed tile {tile} again.");
            cx.flag(Rule::WrongFigure, "", message).against(screen.drawn.place(), "drawn here");
        }
    }

    /// `picks` is how many of them the total has to include.
    fn running_total(&self, cx: &mut Context, held: &HeldReceipt, shown: Option<Money>, picks: usize) -> Option<()> {
        if self.is_restoring {
            return None;
        }
        let (shown, known) = (shown?, cx.round.bonus.known.as_ref());
        let stated =
            self.stated.iter().zip(&self.picks).filter(|(_, had)| **had >= picks).map(|(&(_, total, _), _)| total);
        let added = std::iter::once(Money::ZERO).chain(known.into_iter().flat_map(sums)).skip(picks);
        let is_match =
            BonusPlay::of(cx.game, &held.receipt).is_some_and(|play| play.board.scenario == BoardKind::MatchThree);
        let matched = cx.round.bonus.ended().filter(|_| is_match).and_then(|last| last.state.opened.last());
        if stated.chain(added).chain(matched.map(|pick| pick.award)).any(|total| total == shown) {
            return None;
        }
        let (money, due) = (|amount| held.receipt.money(amount), known.map_or(Money::ZERO, |known| known.state.total));
        let message =
            format!("The running total showed {} at {}, where the server has {}.", money(shown), cx.now.t, money(due));
        let finding = cx.flag(Rule::WrongFigure, "/total", message);
        finding.against(known?.place("/total"), "the server's total");
        Some(())
    }

    fn total(&self, cx: &mut Context, held: &HeldReceipt, amount: Money) {
        let (money, at) = (|amount| held.receipt.money(amount), cx.now.t);
        let Some(last) = cx.round.bonus.in_hand().filter(|known| known.state.ended) else {
            let message = format!("The bonus's total came up at {at}, before the server had ended it.");
            cx.flag(Rule::WrongFigure, "/amount", message);
            return;
        };
        if amount != last.state.total {
            let (shown, due) = (money(amount), money(last.state.total));
            let message = format!("The bonus's total showed {shown} at {at}, where the server has {due}.");
            cx.flag(Rule::WrongFigure, "/amount", message).against(last.place("/total"), "the server's total");
        }
        let unshown = (0..last.state.opened.len()).find(|index| !self.shown.contains(index));
        if cx.status.restore.is_none()
            && let Some(index) = unshown
        {
            let tile = last.state.opened[index].tile;
            let message = format!("The bonus's total came up at {at}, and tile {tile} had never been shown.");
            cx.flag(Rule::TileUnshown, "", message).against(last.place(format_args!("/opened/{index}")), "this pick");
        }
    }
}

/// The awards added up, pick by pick. A client may show these and apply the multiplier at the end.
fn sums(known: &ReceivedState) -> impl Iterator<Item = Money> {
    known.state.opened.iter().scan(Money::ZERO, |sum, pick| {
        *sum = sum.plus(pick.award);
        Some(*sum)
    })
}

fn on_level(cx: &mut Context, nth: usize) -> Option<()> {
    let bonus = &cx.round.bonus;
    let (screen, known) = (bonus.screen.as_ref()?, bonus.in_hand()?);
    if cx.status.restore.is_some() || nth <= known.state.opened.len() || screen.level >= known.state.level {
        return None;
    }
    let (at, shown, due) = (cx.now.t, screen.level, known.state.level);
    let message =
        format!("Pick {nth} was made at {at} on the board of level {shown}, and the bonus is on level {due}.");
    cx.flag(Rule::WrongFigure, "", message).against(known.place("/level"), "the server's level");
    Some(())
}

fn restored(cx: &mut Context, held: &HeldReceipt) -> Option<()> {
    let (bonus, reconnect) = (&cx.round.bonus, cx.status.restore?);
    let opening = format!("Picking came on at {}, after the reconnect at {}", cx.now.t, reconnect.t);
    let Some(known) = bonus.in_hand() else {
        cx.flag(Rule::BonusNotRestored, "", format!("{opening}, before the server had sent the state of the bonus."));
        return None;
    };
    // With no board up, or once the bonus has ended, the game is only waiting for a tap.
    if known.state.ended {
        return None;
    }
    let (screen, state) = (bonus.screen.as_ref()?, &known.state);
    let times = |tile: u8| screen.opened.iter().filter(|&&other| other == tile).count();
    let (money, wrong) =
        (|amount| held.receipt.money(amount), state.on_level(state.level).find(|pick| times(pick.tile) != 1));
    let (key, problem) = match wrong {
        _ if screen.level != state.level => {
            ("level", format!("on level {}, where the server has {}", screen.level, state.level))
        }
        Some(pick) if times(pick.tile) == 0 => {
            ("opened", format!("with tile {} closed, which had been opened", pick.tile))
        }
        Some(pick) => ("opened", format!("with tile {} opened {} times", pick.tile, times(pick.tile))),
        None if screen.picks_left.zip(state.picks_left).is_some_and(|(shown, due)| shown != due) => {
            ("picksLeft", format!("with {} picks left, where the server has {}", screen.picks_left?, state.picks_left?))
        }
        None => {
            let shown = screen.total.filter(|&shown| shown != state.total && Some(shown) != sums(known).last())?;
            ("total", format!("with a total of {}, where the server has {}", money(shown), money(state.total)))
        }
    };
    let drawn = Moment { record: screen.drawn.record, ..cx.now };
    cx.flag_at(Rule::BonusNotRestored, drawn, "", format!("{opening}, {problem}."))
        .against(known.place(format_args!("/{key}")), "the server's state");
    Some(())
}

/// Says whether a balance is one that the bonus explains, and flags it if it does so wrongly.
pub fn balance_is_the_bonuses(cx: &mut Context, held: &HeldReceipt, amount: Money) -> bool {
    let Some((known, before)) = cx.round.bonus.known.as_ref().zip(held.receipt.balance) else { return false };
    let (state, shown, at) = (&known.state, held.receipt.money(amount), cx.now.t);
    let (rule, problem) = match amount.minus(before).filter(|&more| more > Money::ZERO) {
        _ if state.balance == Some(amount) && amount != before => return true,
        Some(more) if !state.ended && (more == state.total || sums(known).any(|sum| sum == more)) => (
            Rule::CreditedEarly,
            format!("which includes {} from a bonus that had not ended", held.receipt.money(more)),
        ),
        Some(_) if state.ended && state.balance.map(|paid| paid.plus(state.total)) == Some(amount) => {
            (Rule::CreditedTwice, format!("with the bonus of {} in it twice", held.receipt.money(state.total)))
        }
        _ => return false,
    };
    cx.flag(rule, "/amount", format!("The balance showed {shown} at {at}, {problem}."))
        .against(known.place("/total"), "the bonus's total");
    true
}
