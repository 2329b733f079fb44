//! What the server says during a bonus: each state, and its journal.

use std::sync::Arc;

use serde_json::Value;

use super::Stated;
use crate::maths::bonus::{METHOD, Play, Table};
use crate::model::{Bonus, BonusState, Event, Input, Journal, Money, Opened, Rule, words};
use crate::rules::clock::Moment;
use crate::rules::family::{Context, Family};
use crate::rules::round::Held;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Answers {
    /// A journal waits for the last state, which may come after it.
    journal: Option<(Arc<Journal>, Moment)>,
    pub was_journalled: bool,
    pub was_restored: bool,
}

/// The field that gives a board away, if there is one.
pub(super) fn secret(seed: &Option<Value>, unopened: &Option<Value>) -> Option<&'static str> {
    let has_tiles =
        unopened.as_ref().is_some_and(|tiles| tiles.as_array().is_none_or(|tiles| !tiles.iter().all(Value::is_null)));
    has_tiles.then_some("unopened").or(seed.as_ref().map(|_| "seed"))
}

impl Family for Answers {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        match event {
            Event::Input(Input::BonusState { state }) if !cx.round.bonus.is_late(state) => {
                let bonus = &cx.round.bonus;
                self.was_restored |= cx.core.restore.is_some() && !bonus.in_hand && !state.opened.is_empty();
                history(cx, state);
                audit(cx, state);
            }
            Event::Journal { journal } if cx.core.ids.contains(&journal.round_id) => {
                self.journal = Some((journal.clone(), cx.now));
            }
            _ => {}
        }
    }

    fn after(&mut self, cx: &mut Context, event: &Event) {
        if let Some(last) = cx.round.bonus.ended()
            && let Some((journal, moment)) = self.journal.take()
        {
            self.was_journalled = true;
            agrees(cx, &journal, moment, last);
            replays(cx, &journal, moment);
        }
        if let Event::Input(Input::Receipt { .. }) = event {
            wager_answered(cx);
        }
    }
}

/// A receipt cannot show by itself whether it is for the kind of wager that was sent.
fn wager_answered(cx: &mut Context) -> Option<()> {
    cx.game.pick_bonus.as_ref()?.purchase.as_ref()?;
    let (rule, message) = match (cx.round.bonus.is_purchase, cx.core.in_hand()?.receipt.pick.is_purchase()) {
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
            (None, _) => (known.state.ended && !state.ended).then(|| "takes back the ending".to_owned()),
        };
        if let Some(change) = change {
            cx.flag(Rule::StateLost, "/state/opened", format!("The state at {at} {change}."))
                .against(known.place("/opened"), "the earlier state");
        }
    }
    let mut new = state.opened.iter().enumerate().skip(earlier.len());
    if let Some((index, pick)) = new.find(|(index, pick)| !bonus.asked.contains(&(index + 1, pick.tile))) {
        let message = format!(
            "The state at {at} opens tile {} as pick {}, which the client never asked for.",
            pick.tile,
            index + 1
        );
        cx.flag(Rule::UnaskedTile, &format!("/state/opened/{index}"), message);
    }
}

fn audit(cx: &mut Context, state: &BonusState) -> Option<()> {
    let (held, at) = (cx.core.latest.as_ref()?, cx.now.t);
    let Some((bonus, mut play)) = held.receipt.pick.bonus.as_ref().zip(Play::of(cx.game, &held.receipt)) else {
        cx.flag(
            Rule::NoTrigger,
            "/state",
            format!("A bonus's state came at {at}, in a round whose receipt has no bonus."),
        );
        return None;
    };
    context(cx, held, bonus, state);
    if let Some(key) = secret(&state.seed, &state.unopened).filter(|_| !state.ended) {
        cx.flag(
            Rule::Leak,
            &format!("/state/{key}"),
            format!("The state at {at} sends `{key}`, with picks still to make."),
        );
    }
    payment(cx, held, state);
    for (index, pick) in state.opened.iter().enumerate() {
        follow(cx, &mut play, index, pick)?;
    }
    progress(cx, &play, state);
    Some(())
}

fn context(cx: &mut Context, held: &Held, bonus: &Bonus, state: &BonusState) {
    if let Some((key, now, locked)) = state.context.difference(&bonus.context) {
        let message = format!("The state at {} has a `{key}` of {now}, and the bonus started with {locked}.", cx.now.t);
        cx.flag(Rule::ContextChanged, &format!("/state/context/{key}"), message)
            .against(held.place(format_args!("/bonus/context/{key}")), "locked here");
    }
}

/// Plays one pick. `None` if it cannot have happened, and so nothing after it can be judged.
fn follow(cx: &mut Context, play: &mut Play, index: usize, pick: &Opened) -> Option<()> {
    let (pointer, nth, name) = (format!("/state/opened/{index}"), index + 1, words::brief(&pick.prize));
    let (rule, key, problem) = match (play.ending, play.find(&pick.prize)) {
        (Some(ending), _) => (Rule::WrongEnding, "", format!("comes after {}, which ends the bonus", ending.words())),
        _ if pick.level != play.level => (
            Rule::ImpossibleTile,
            "/level",
            format!("is on level {}, while the bonus is on level {}", pick.level, play.level),
        ),
        _ if !play.is_closed(pick.tile) => {
            let problem =
                format!("opens tile {}, which is not a closed one of the {}, counted from 0", pick.tile, play.tiles());
            (Rule::ImpossibleTile, "/tile", problem)
        }
        (_, None) => (
            Rule::ImpossibleTile,
            "/prize",
            format!("finds `{name}`, and level {} of `{}` has none left", play.level, play.board.id),
        ),
        (_, Some(found)) => {
            let multiple = play.prizes()[found].multiple;
            if !multiple.map_or(pick.award == Money::ZERO, |multiple| multiple.gives(play.bet, pick.award)) {
                let due = multiple
                    .map(|multiple| format!("{multiple} the bet of {}, which is {}", play.bet, play.award(found)));
                let message = format!(
                    "Pick {nth} awards {}, but `{name}` pays {}.",
                    pick.award,
                    due.as_deref().unwrap_or("nothing")
                );
                cx.flag(Rule::PrizeAmount, &format!("{pointer}/award"), message);
            }
            play.open(pick.tile, found, pick.award);
            return Some(());
        }
    };
    cx.flag(rule, &format!("{pointer}{key}"), format!("Pick {nth} {problem}."));
    None
}

fn progress(cx: &mut Context, play: &Play, state: &BonusState) {
    let (after, total) = (format!("After {}", words::counted(play.picks, "pick")), state.total);
    let is_capped =
        cx.game.pick_bonus.as_ref().is_some_and(|rules| rules.cap.gives(play.bet, total) && total <= play.uncapped());
    if total > play.cap && !is_capped {
        cx.flag(
            Rule::OverCap,
            "/state/total",
            format!("{after} the total is {total}, and the cap on this bet is {}.", play.cap),
        );
    } else if total != play.total() && !is_capped {
        let message = format!(
            "{after} the total is {total}, but {} won and a multiplier of {} make {}.",
            play.sum,
            play.terms.multiplier,
            play.total()
        );
        cx.flag(Rule::WrongTotal, "/state/total", message);
    }
    match (play.ending, state.ended) {
        (Some(ending), false) => {
            cx.flag(
                Rule::WrongEnding,
                "/state/ended",
                format!("{after} the bonus goes on, though {} ends it.", ending.words()),
            );
        }
        (None, true) if !is_capped => {
            let scenario = play.board.scenario.words();
            cx.flag(
                Rule::WrongEnding,
                "/state/ended",
                format!("{after} the bonus has ended, with nothing that ends {scenario}."),
            );
        }
        _ => {}
    }
    let left = state.picks_left.zip(play.picks_left()).filter(|(stated, due)| stated != due && !state.ended);
    let level = Some((state.level, play.level)).filter(|(stated, due)| stated != due);
    if let Some((key, (stated, due))) = level.map(|pair| ("level", pair)).or(left.map(|pair| ("picksLeft", pair))) {
        cx.flag(
            Rule::WrongProgress,
            &format!("/state/{key}"),
            format!("{after}, `{key}` is {stated}, and should be {due}."),
        );
    }
}

fn payment(cx: &mut Context, held: &Held, state: &BonusState) -> Option<()> {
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
            (
                Rule::PaidWrong,
                format!("The bonus ends with {stated}, but {before} and the total of {total} make {due}."),
            )
        }
    };
    cx.flag(rule, "/state/balance", message).against(held.place("/balance"), "before the bonus");
    Some(())
}

fn agrees(cx: &mut Context, journal: &Journal, moment: Moment, last: &Stated) -> Option<()> {
    let (state, picks) = (&last.state, |opened: &[Opened]| words::counted(opened.len(), "pick"));
    let (key, written, sent) = match journal.opened.iter().zip(&state.opened).position(|(a, b)| a != b) {
        Some(index) => {
            let told =
                |pick: &Opened| format!("`{}` for {} on tile {}", words::brief(&pick.prize), pick.award, pick.tile);
            (format!("opened/{index}"), told(&journal.opened[index]), told(&state.opened[index]))
        }
        None if journal.opened.len() != state.opened.len() => {
            ("opened".to_owned(), picks(&journal.opened), picks(&state.opened))
        }
        None if journal.total != state.total => {
            ("total".to_owned(), format!("a total of {}", journal.total), state.total.to_string())
        }
        None if state.seed.as_ref().is_some_and(|seed| *seed != journal.seed) => {
            ("seed".to_owned(), "one seed".to_owned(), "another".to_owned())
        }
        None => {
            // A context that changed has been reported, and the journal may have either.
            let locked = &cx.core.latest.as_ref()?.receipt.pick.bonus.as_ref()?.context;
            let (key, written, sent) =
                journal.context.difference(&state.context).filter(|_| journal.context != *locked)?;
            (format!("context/{key}"), format!("a `{key}` of {written}"), sent)
        }
    };
    let message = format!("The journal has {written}, and the client was sent {sent}.");
    cx.flag_at(Rule::JournalMismatch, moment, &format!("/journal/{key}"), message)
        .against(last.place(format_args!("/{key}")), "the last state");
    Some(())
}

fn replays(cx: &mut Context, journal: &Journal, moment: Moment) -> Option<()> {
    let receipt = &cx.core.latest.as_ref().filter(|_| journal.method.as_deref() == Some(METHOD))?.receipt;
    let (play, model) = (Play::of(cx.game, receipt)?, receipt.pick.bonus.as_ref()?.model);
    let tiles = journal.opened.iter().map(|pick| pick.tile);
    let again = journal
        .seed
        .as_u64()
        .map(|seed| Table::new(play, model, seed).replay(tiles, &journal.forced))
        .unwrap_or_default();
    let prize = |picks: &[Opened], index: usize| picks.get(index).map(|pick| words::brief(&pick.prize));
    let index = (0..journal.opened.len()).find(|&index| prize(&journal.opened, index) != prize(&again, index))?;
    let message = format!(
        "Pick {} found `{}`, and the journal's seed gives {}.",
        index + 1,
        prize(&journal.opened, index)?,
        prize(&again, index).map_or_else(|| "no such pick".to_owned(), |name| format!("`{name}`"))
    );
    cx.flag_at(Rule::JournalReplay, moment, &format!("/journal/opened/{index}/prize"), message);
    Some(())
}
