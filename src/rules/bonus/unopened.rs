//! The tiles that were not picked: what the server says lay under them, and what a client turns over at the end.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::maths::bonus::BonusPlay;
use crate::model::{BonusState, Game, Money, Name, Receipt, Rule, TileShown, rule_rows, words};
use crate::rules::context::Context;

rule_rows! {
    FalseUnopened: Error, Server, EveryGame, situation Some(BonusEnded), observes [], spared [InFailedRound],
        must "The prizes that the server reveals for the unpicked tiles are those that were left on the board."
        what "`unopened` has a prize that the last level does not have, or more of a prize than were left. Or it gives an opened tile a different prize."
        why "The player is shown a near miss that did not happen."
        example "Every closed tile is shown as the top prize, on a board that has only one."
        fix "Send the board as it was laid out. If each prize is drawn as it is picked, share the prizes that are left among the closed tiles."
}

/// The board as a bonus has left it. `None` if its picks cannot have happened, or the last one left its level.
fn final_board<'a>(game: &'a Game, receipt: &Receipt, state: &BonusState) -> Option<BonusPlay<'a>> {
    let mut play = BonusPlay::of(game, receipt)?;
    for pick in &state.opened {
        let prize = play.find(&pick.prize).filter(|_| play.is_closed(pick.tile) && play.ending.is_none())?;
        play.open(pick.tile, prize, pick.award);
    }
    state.opened.last().is_none_or(|last| last.level == play.level).then_some(play)
}

/// Each prize that a state's `unopened` names, with its tile where that is given or follows from its place.
fn stated(state: &BonusState, tiles: usize) -> Vec<(Option<u8>, &str)> {
    let Some(Value::Array(entries)) = &state.unopened else { return Vec::new() };
    let mut named = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let by_place = (entries.len() == tiles).then_some(index as u64);
        let tile = entry["tile"].as_u64().or(by_place).and_then(|tile| u8::try_from(tile).ok());
        named.extend(entry.as_str().or(entry["prize"].as_str()).map(|prize| (tile, prize)));
    }
    named
}

fn left_of(play: &BonusPlay, prize: &str) -> usize {
    play.find(prize).map_or(0, |index| play.left[index].into())
}

/// `state` has ended.
pub fn check_stated(cx: &mut Context, receipt: &Receipt, state: &BonusState) {
    let Some(play) = final_board(cx.game, receipt, state) else { return };
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for (tile, prize) in stated(state, play.tiles()) {
        match state.on_level(play.level).find(|pick| Some(pick.tile) == tile) {
            Some(pick) if pick.prize == prize => {}
            Some(pick) => {
                let (stated, found) = (words::brief(prize), words::brief(&pick.prize));
                let message = format!(
                    "`unopened` has `{stated}` on tile {}, but the pick of that tile found `{found}`.",
                    pick.tile
                );
                cx.flag(Rule::FalseUnopened, "/state/unopened", message);
            }
            None => *counts.entry(prize).or_default() += 1,
        }
    }
    if let Some((prize, &count)) = counts.iter().find(|&(prize, &count)| count > left_of(&play, prize)) {
        let (tiles, left) = (words::counted(count, "tile"), left_of(&play, prize));
        let message = format!("`unopened` has `{}` on {tiles}, and the board had {left} left.", words::brief(prize));
        cx.flag(Rule::FalseUnopened, "/state/unopened", message);
    }
}

/// The tiles that a client has turned over after the end, although nobody picked them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct UnpickedShown(BTreeMap<u8, Name>);

impl UnpickedShown {
    /// Takes one more, and says what is wrong with it. `state` has ended.
    pub fn problem(&mut self, game: &Game, receipt: &Receipt, state: &BonusState, shown: &TileShown) -> Option<String> {
        let play = final_board(game, receipt, state)?;
        self.0.insert(shown.tile, shown.prize.clone());
        let times = self.0.values().filter(|prize| **prize == shown.prize).count();
        let stated = stated(state, play.tiles()).into_iter().find(|(tile, _)| *tile == Some(shown.tile));
        match stated {
            _ if !play.is_closed(shown.tile) => return Some("which is no tile of this board".to_owned()),
            Some((_, due)) if shown.prize != due => {
                return Some(format!("where the server has `{}`", words::brief(due)));
            }
            None if times > left_of(&play, &shown.prize) => {
                return Some(format!("and the board had {} of those left", left_of(&play, &shown.prize)));
            }
            _ => {}
        }
        let award = play.award(play.find(&shown.prize)?);
        let is_its_award = [Money::ZERO, award, award.times(play.terms.multiplier)].contains(&shown.award);
        (!is_its_award).then(|| format!("for {}, where it pays {}", receipt.money(shown.award), receipt.money(award)))
    }
}
