//! Each state that the server sends during a bonus, against the board and the states before it.

use std::sync::Arc;

use serde_json::Value;

use super::unopened;
use crate::maths::bonus::BonusPlay;
use crate::model::{Bonus, BonusState, Event, Input, Money, Opened, Place, RawReceipt, Rule, rule_rows, words};
use crate::rules::clock::Deadline;
use crate::rules::context::{Check, Context};
use crate::rules::round_status::HeldReceipt;

rule_rows! {
    ContextChanged: Error, Server, EveryGame,
        situation Some(Picked), observes [], spared [InFailedRound],
        must "The bet, currency, RTP variant, build and seed do not change once a bonus has started."
        what "A bonus's `context` differs from the receipt's bet or currency, or from the game's variant. Or a later message has a different `context`."
        why "Prizes would be settled on terms that the player never chose."
        example "The player raises the bet in another tab, and the next pick uses it."
        fix "Store the context with the bonus, and read it from there for every pick."
    ImpossibleTile: Error, Server, EveryGame,
        situation Some(Picked), observes [], spared [InFailedRound],
        must "Each pick opens a closed tile of the present level, and finds a prize that is still on the board."
        what "A picked tile is not on the board, is on another level or is already open. Or its prize is not one of that level's, has been used up, or exists only in the jackpot scene."
        why "If the board has other prizes than the game file gives it, the odds are wrong too."
        example "A pick on level 2 finds a small prize, though that level has none."
        fix "Draw from what is left of the level's own prizes."
    PrizeAmount: Error, Server, EveryGame,
        situation Some(Picked), observes [], spared [InFailedRound],
        must "A prize pays the bet times the multiple that the game file gives it."
        what "A tile's `award` is not its prize's multiple of the bet that the bonus started with."
        why "The bet is meant to scale every prize."
        example "A prize of 5 times the bet pays 500 on a bet of 200."
        fix "Multiply by the bet in `context`. Apply the starting multiplier to the total, and not to each award."
    WrongTotal: Error, Server, EveryGame,
        situation Some(Picked), observes [], spared [InFailedRound],
        must "The total is the sum of the awards, times the multiplier, and no more than the cap. In match three, only the matched award counts."
        what "`total` does not follow from the tiles in `opened`."
        why "The player can add the tiles up."
        example "Tiles of 200 and 300 with a multiplier of 2 make a total of 500."
        fix "Work the total out from all the picks each time. In match three it is 0 until the third match."
    OverCap: Error, Server, EveryGame,
        situation Some(BonusEnded), observes [], spared [InFailedRound],
        must "A bonus pays no more than the cap."
        what "`total` is above the game's `cap` times the bet."
        why "Players are told of the cap, and it limits what the operator can lose."
        example "A top prize with a multiplier of 3 is paid in full."
        fix "Apply the cap after the multiplier."
    WrongEnding: Error, Server, EveryGame,
        situation Some(BonusEnded), observes [], spared [InFailedRound],
        must "A bonus ends on the third match, Collect, the choice of a free-spin package, the last pick or the last tile. It may end sooner only if it has reached the cap."
        what "`ended` is true before the bonus should end, or still false when it should have ended. Or `opened` has picks after the one that ends it."
        why "An early ending takes prizes from the player, and a late one gives them away."
        example "A match-three bonus ends on a pair."
        fix "Test for the ending after every pick, and refuse picks from then on."
    WrongProgress: Error, Server, EveryGame,
        situation Some(Picked), observes [], spared [InFailedRound],
        must "The level and the picks left follow from the picks so far."
        what "`level` or `picksLeft` is not what the bonus's starting values and the picks in `opened` give."
        why "A client restores its screen from these figures."
        example "An Up tile is opened and the level stays the same."
        fix "Derive both from the list of picks."
    Leak: Error, Server, EveryGame,
        situation Some(Picked), observes [], spared [InFailedRound],
        must "The closed tiles and the seed stay on the server until the end."
        what "A receipt's `bonus`, or a state that has not ended, has `seed` or `unopened`. Or `seedHash` turns out to be the seed itself."
        why "Anyone who reads the network traffic could pick the best tiles."
        example "The server lays out the board in advance, and sends all of it in the receipt."
        fix "Send only the opened tiles. A hash of the seed may go in `context.seedHash`."
    StateLost: Error, Server, EveryGame,
        situation Some(BonusRestored), observes [], spared [InFailedRound],
        must "The server never changes or forgets a pick that it has answered."
        what "A `bonusState` changes an earlier pick, or reopens a bonus that had ended. Or the first one after a reconnect lacks a pick."
        why "A player could undo a bad pick by reloading, or lose a good one."
        example "After a reconnect the board is closed again."
        fix "Store each pick before answering it."
    UnaskedTile: Error, Server, EveryGame,
        situation Some(Picked), observes [], spared [InFailedRound],
        must "The server opens one tile for each pick's number, and only a tile that was asked for."
        what "A `bonusState` opens a new tile, and the client sent no `pick` with that `nth` and `tile`."
        why "A retry after a lost answer would cost the player a pick."
        example "The same request comes twice and two tiles open."
        fix "When a pick's number comes a second time, answer with the present state and change nothing."
    PaidEarly: Error, Server, EveryGame,
        situation Some(Picked), observes [], spared [InFailedRound],
        must "The server pays a bonus only when it has ended."
        what "A state that has not ended has a `balance` that includes a running total."
        why "Money would be in the wallet before the cap and the ending are known."
        example "The wallet rises with each pick."
        fix "Keep the total with the bonus, and credit it once."
    PaidWrong: Error, Server, EveryGame,
        situation Some(BonusEnded), observes [], spared [InFailedRound],
        must "When a bonus ends, the balance is the receipt's balance plus the bonus's total."
        what "The `balance` of a state that has ended is missing, or is any other figure."
        why "The bonus has been paid twice, or not at all."
        example "A repeated last request credits the total again."
        fix "Credit the total once for each round id, however often the request is repeated."
    BonusChanged: Error, Server, EveryGame, situation Some(BonusRestored), observes [], spared [InFailedRound],
        must "A round's bonus is the same each time that its receipt is sent."
        what "A later receipt of a round has another trigger, board, model, start or context, or has gained a bonus, or lost one that had not ended."
        why "A player could reload until the bonus is a better one, or lose a good one."
        example "The board is drawn at random again for the answer to `reconcile`."
        fix "Store the receipt when the round is settled, and send that."
    NoState: Error, Server, Limits(&[Limit::Stall]), situation Some(BonusRestored), observes [], spared [InFailedRound],
        must "After a reconnect, the bonus's state follows its receipt."
        what "After a reconnect the receipt comes again, and no `bonusState` follows within `stallMs`."
        why "The client cannot draw the board, and the player cannot go on."
        example "`reconcile` is answered with the receipt alone."
        fix "Send the state after the receipt. If the client has to ask for it, check that it does."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BonusStateCheck {
    pub was_restored: bool,
    /// The bonus of the round's first presentable receipt, if it had one, and that receipt's record.
    first: Option<(Option<Arc<Bonus>>, usize)>,
    state_by: Option<Deadline>,
}

/// The field that gives a board away, if there is one.
pub fn secret(seed: &Option<Value>, unopened: &Option<Value>) -> Option<&'static str> {
    let has_tiles =
        unopened.as_ref().is_some_and(|tiles| tiles.as_array().is_none_or(|tiles| !tiles.iter().all(Value::is_null)));
    has_tiles.then_some("unopened").or(seed.as_ref().map(|_| "seed"))
}

impl Check for BonusStateCheck {
    fn tick(&mut self, cx: &mut Context) {
        if let Some(deadline) = cx.missed(&mut self.state_by) {
            let (at, limit) = (deadline.cause.t, deadline.limit.length());
            let message =
                format!("The receipt came again at {at}, but the state of its bonus did not follow within {limit}.");
            cx.flag_missed(Rule::NoState, deadline, message);
        }
    }
    fn before(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Input(Input::BonusState { state }) = event
            && !cx.round.bonus.is_late(state)
        {
            self.was_restored |= cx.status.restore.is_some() && !cx.round.bonus.in_hand && !state.opened.is_empty();
            history(cx, state);
            audit(cx, state);
        }
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Input(Input::Receipt { receipt }) = event {
            wager_answered(cx);
            self.same_bonus(cx, receipt);
        }
        if cx.round.bonus.awaits_restored_state(cx.status) && !cx.status.finished {
            self.state_by.get_or_insert(Deadline::new(cx.now, cx.game.limits.stall_ms));
        } else {
            self.state_by = None;
        }
    }
}

impl BonusStateCheck {
    fn same_bonus(&mut self, cx: &mut Context, receipt: &RawReceipt) {
        if cx.status.latest.is_none() || !receipt.defects.is_empty() || !receipt.has_paid_spin() {
            return;
        }
        let (first, record) = self.first.get_or_insert_with(|| (receipt.triggers.bonus.clone(), cx.now.record));
        let told = |bonus: &Bonus| {
            let (board, model) = (words::brief(&bonus.board), <&str>::from(bonus.model));
            format!("a `{}` bonus on `{board}`, `{model}`, with {}", bonus.trigger.name(), bonus.terms().words())
        };
        let (now, before) = match (receipt.triggers.bonus.as_deref(), first.as_deref()) {
            (Some(now), Some(before)) if told(now) != told(before) => (told(now), told(before)),
            (Some(now), Some(before)) => match now.context.difference(&before.context) {
                Some((key, now, before)) => (format!("a `{key}` of {now}"), before),
                None => return,
            },
            (Some(now), None) => (told(now), "none".to_owned()),
            (None, Some(before)) if cx.round.bonus.ended().is_none() => ("no bonus".to_owned(), told(before)),
            (None, _) => return,
        };
        let message = format!("The receipt at {} has {now}, and the round's first had {before}.", cx.now.t);
        cx.flag(Rule::BonusChanged, "/receipt/bonus", message)
            .against(Place::new(*record, "/receipt/bonus"), "the first receipt");
    }
}

/// A receipt cannot show by itself whether it is for the kind of wager that was sent.
fn wager_answered(cx: &mut Context) -> Option<()> {
    cx.game.pick_bonus.as_ref()?.purchase.as_ref()?;
    let (rule, message) = match (cx.round.bonus.is_purchase, cx.status.in_hand()?.receipt.triggers.is_purchase()) {
        (true, false) => (Rule::NoBonus, "The wager was a purchase, and its receipt has no bought bonus."),
        (false, true) => (Rule::NoTrigger, "The receipt is for a purchase, and the wager was a plain spin."),
        _ => return None,
    };
    cx.flag(rule, "/receipt", message.to_owned());
    Some(())
}

fn history(cx: &mut Context, state: &BonusState) {
    let (bonus, at) = (&cx.round.bonus, cx.now.t);
    let earlier = bonus.known.as_ref().map_or(&[][..], |known| &known.state.opened);
    if let Some(known) = &bonus.known {
        let same = earlier.iter().zip(&state.opened).take_while(|(a, b)| a == b).count();
        let change = match (earlier.get(same), state.opened.get(same)) {
            (Some(pick), None) => Some(format!("lacks pick {}, which had opened tile {}", same + 1, pick.tile)),
            (Some(pick), Some(_)) => {
                Some(format!("changes pick {}, which had found `{}`", same + 1, words::brief(&pick.prize)))
            }
            (None, _) => (known.state.ended && !state.ended).then(|| "reopens a bonus that had ended".to_owned()),
        };
        if let Some(change) = change {
            cx.flag(Rule::StateLost, "/state/opened", format!("The state at {at} {change}."))
                .against(known.place("/opened"), "the earlier state");
        }
    }
    let mut new = state.opened.iter().enumerate().skip(earlier.len());
    if let Some((index, pick)) = new.find(|(index, pick)| !bonus.asked.contains(&(index + 1, pick.tile))) {
        let (tile, nth) = (pick.tile, index + 1);
        let message = format!("The state at {at} opens tile {tile} as pick {nth}, which the client never asked for.");
        cx.flag(Rule::UnaskedTile, &format!("/state/opened/{index}"), message);
    }
}

fn audit(cx: &mut Context, state: &BonusState) -> Option<()> {
    let (held, at) = (cx.status.latest.as_ref()?, cx.now.t);
    let Some((bonus, mut play)) = held.receipt.triggers.bonus.as_ref().zip(BonusPlay::of(cx.game, &held.receipt))
    else {
        let message = format!("A bonus's state came at {at}, in a round whose receipt has no bonus.");
        cx.flag(Rule::NoTrigger, "/state", message);
        return None;
    };
    context(cx, held, bonus, state);
    if !state.ended
        && let Some(key) = secret(&state.seed, &state.unopened)
    {
        let message = format!("The state at {at} sends `{key}`, with picks still to make.");
        cx.flag(Rule::Leak, &format!("/state/{key}"), message);
    }
    let seed = state.seed.as_ref().map(|seed| seed.as_str().map_or_else(|| seed.to_string(), str::to_owned));
    if seed.is_some() && seed.as_deref() == bonus.context.seed_hash.as_deref() {
        let message = format!(
            "The state at {at} shows that `seedHash` was the seed itself, so the client had it from the start."
        );
        cx.flag(Rule::Leak, "/state/seed", message).against(held.place("/bonus/context/seedHash"), "sent here");
    }
    payment(cx, held, state);
    for (index, pick) in state.opened.iter().enumerate() {
        follow(cx, &mut play, index, pick)?;
    }
    progress(cx, &play, state);
    if state.ended && play.ending.is_some() {
        unopened::check_stated(cx, &held.receipt, state);
    }
    Some(())
}

fn context(cx: &mut Context, held: &HeldReceipt, bonus: &Bonus, state: &BonusState) {
    if let Some((key, now, locked)) = state.context.difference(&bonus.context) {
        let message = format!("The state at {} has a `{key}` of {now}, and the bonus started with {locked}.", cx.now.t);
        cx.flag(Rule::ContextChanged, &format!("/state/context/{key}"), message)
            .against(held.place(format_args!("/bonus/context/{key}")), "locked here");
    }
}

/// Plays one pick. `None` if it cannot have happened, and so nothing after it can be judged.
fn follow(cx: &mut Context, play: &mut BonusPlay, index: usize, pick: &Opened) -> Option<()> {
    let (pointer, nth, name) = (format!("/state/opened/{index}"), index + 1, words::brief(&pick.prize));
    let (rule, key, problem) = match (play.ending, play.find(&pick.prize)) {
        (Some(ending), _) => (Rule::WrongEnding, "", format!("comes after {}, which ends the bonus", ending.words())),
        _ if pick.level != play.level => {
            let problem = format!("is on level {}, while the bonus is on level {}", pick.level, play.level);
            (Rule::ImpossibleTile, "/level", problem)
        }
        _ if !play.is_closed(pick.tile) => {
            let problem = format!(
                "opens tile {}, which is already open or is not one of the board's {} tiles, numbered from 0",
                pick.tile,
                play.tiles()
            );
            (Rule::ImpossibleTile, "/tile", problem)
        }
        (_, None) => {
            let problem = format!("finds `{name}`, and level {} of `{}` has none left", play.level, play.board.id);
            (Rule::ImpossibleTile, "/prize", problem)
        }
        (_, Some(found)) => {
            let multiple = play.prizes()[found].multiple;
            if !multiple.map_or(pick.award == Money::ZERO, |multiple| multiple.gives(play.bet, pick.award)) {
                let due = multiple
                    .map(|multiple| format!("{multiple} the bet of {}, which is {}", play.bet, play.award(found)));
                let due = due.as_deref().unwrap_or("nothing");
                let message = format!("Pick {nth} awards {}, but `{name}` pays {}.", pick.award, due);
                cx.flag(Rule::PrizeAmount, &format!("{pointer}/award"), message);
            }
            play.open(pick.tile, found, pick.award);
            return Some(());
        }
    };
    cx.flag(rule, &format!("{pointer}{key}"), format!("Pick {nth} {problem}."));
    None
}

fn progress(cx: &mut Context, play: &BonusPlay, state: &BonusState) {
    let (after, total) = (format!("After {}", words::counted(play.picks, "pick")), state.total);
    let is_capped =
        cx.game.pick_bonus.as_ref().is_some_and(|rules| rules.cap.gives(play.bet, total) && total <= play.uncapped());
    if total > play.cap && !is_capped {
        let message = format!("{after} the total is {total}, and the cap on this bet is {}.", play.cap);
        cx.flag(Rule::OverCap, "/state/total", message);
    } else if total != play.total() && !is_capped {
        let (sum, times, due) = (play.sum, play.terms.multiplier, play.total());
        let message =
            format!("{after} the total is {total}, but prizes of {sum} with a multiplier of {times} make {due}.");
        cx.flag(Rule::WrongTotal, "/state/total", message);
    }
    match (play.ending, state.ended) {
        (Some(ending), false) => {
            let message = format!("{after} the bonus goes on, though {} ends it.", ending.words());
            cx.flag(Rule::WrongEnding, "/state/ended", message);
        }
        (None, true) if !is_capped => {
            let scenario = play.board.scenario.words();
            let message = format!("{after} the server ended the bonus, but a {scenario} bonus should still go on.");
            cx.flag(Rule::WrongEnding, "/state/ended", message);
        }
        _ => {}
    }
    let left = state.picks_left.zip(play.picks_left()).filter(|(stated, due)| stated != due && !state.ended);
    // A bonus that ends on Up need not move to a level on which nothing can be picked.
    let is_last_played = state.ended && state.opened.last().is_some_and(|last| last.level == state.level);
    let level = Some((state.level, play.level)).filter(|(stated, due)| stated != due && !is_last_played);
    if let Some((key, (stated, due))) = level.map(|pair| ("level", pair)).or(left.map(|pair| ("picksLeft", pair))) {
        let message = format!("{after}, `{key}` is {stated}, and should be {due}.");
        cx.flag(Rule::WrongProgress, &format!("/state/{key}"), message);
    }
}

fn payment(cx: &mut Context, held: &HeldReceipt, state: &BonusState) -> Option<()> {
    // A receipt that has the bonus's free spins in it has a later balance than the bonus.
    if held.receipt.steps_before_package(cx.game).is_some_and(|first| first < held.receipt.steps.len()) {
        return None;
    }
    let (before, total, at) = (held.receipt.balance?, state.total, cx.now.t);
    let due = before.plus(total);
    let (rule, message) = match state.balance {
        Some(balance) if !state.ended && total > Money::ZERO && balance == due => (
            Rule::PaidEarly,
            format!("The state at {at} has the running total of {total} in its balance, before the end."),
        ),
        balance if !state.ended || balance == Some(due) => return None,
        Some(balance) if balance == due.plus(total) => (
            Rule::PaidWrong,
            format!("The total of {total} was paid twice: the balance went from {before} to {balance}."),
        ),
        balance => {
            let stated = balance.map_or_else(|| "no balance".to_owned(), |balance| format!("a balance of {balance}"));
            let message = format!("The bonus ends with {stated}, but {before} and the total of {total} make {due}.");
            (Rule::PaidWrong, message)
        }
    };
    cx.flag(rule, "/state/balance", message).against(held.place("/balance"), "before the bonus");
    Some(())
}
