//! The server's journal of a bonus, against what the client was sent and against its own seed.

use std::sync::Arc;

use super::state::ReceivedState;
use crate::maths::bonus::{BonusPlay, DealtBoard, METHOD};
use crate::model::{Event, Journal, Opened, Rule, rule_rows, words};
use crate::rules::clock::Moment;
use crate::rules::context::{Check, Context};

rule_rows! {
    JournalMismatch: Error, Server, EveryGame,
        situation Some(Journalled), observes [], spared [InFailedRound],
        must "The server's journal, which is its own record of a bonus, has the same context, picks, total and seed that the client was sent."
        what "A `journal` disagrees with the last state of its bonus."
        why "Support and auditors settle disputes from the journal."
        example "The journal lacks the pick that ended the bonus."
        fix "Write each step to the journal in the same transaction as the state."
    JournalReplay: Error, Server, EveryGame,
        situation Some(Journalled), observes [], spared [InFailedRound, After(Rule::ImpossibleTile)],
        must "The mock server's journal gives the same prizes when it is played again from its seed."
        what "A journal whose `method` is `reelcheck-1` has other prizes than its seed gives."
        why "A result that cannot be reproduced cannot be audited."
        example "The generator is seeded again in the middle of a bonus."
        fix "Draw every prize from the seed that the bonus started with. A server with a random generator of its own should leave `method` out."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct JournalCheck {
    /// A journal waits for the last state, which may come after it.
    waiting: Option<(Arc<Journal>, Moment)>,
    pub was_checked: bool,
}

impl Check for JournalCheck {
    fn after(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Journal { journal } = event
            && cx.status.ids.contains(&journal.round_id)
        {
            self.waiting = Some((journal.clone(), cx.now));
        }
        if let Some(last) = cx.round.bonus.ended()
            && let Some((journal, moment)) = self.waiting.take()
        {
            self.was_checked = true;
            agrees(cx, &journal, moment, last);
            replays(cx, &journal, moment);
        }
    }
}

fn agrees(cx: &mut Context, journal: &Journal, moment: Moment, last: &ReceivedState) -> Option<()> {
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
            let locked = &cx.status.latest.as_ref()?.receipt.triggers.bonus.as_ref()?.context;
            if journal.context == *locked {
                return None;
            }
            let (key, written, sent) = journal.context.difference(&state.context)?;
            (format!("context/{key}"), format!("a `{key}` of {written}"), sent)
        }
    };
    let message = format!("The journal has {written}, and the client was sent {sent}.");
    cx.flag_at(Rule::JournalMismatch, moment, &format!("/journal/{key}"), message)
        .against(last.place(format_args!("/{key}")), "the last state");
    Some(())
}

fn replays(cx: &mut Context, journal: &Journal, moment: Moment) -> Option<()> {
    if journal.method.as_deref() != Some(METHOD) {
        return None;
    }
    let receipt = &cx.status.latest.as_ref()?.receipt;
    let (play, model) = (BonusPlay::of(cx.game, receipt)?, receipt.triggers.bonus.as_ref()?.model);
    let tiles = journal.opened.iter().map(|pick| pick.tile);
    let again = journal.seed.as_u64().map(|seed| DealtBoard::new(play, model, seed).replay(tiles, &journal.forced));
    let again = again.unwrap_or_default();
    let prize = |picks: &[Opened], index: usize| picks.get(index).map(|pick| words::brief(&pick.prize));
    let index = (0..journal.opened.len()).find(|&index| prize(&journal.opened, index) != prize(&again, index))?;
    let (nth, found) = (index + 1, prize(&journal.opened, index)?);
    let due = prize(&again, index).map_or_else(|| "no such pick".to_owned(), |name| format!("`{name}`"));
    let message = format!("Pick {nth} found `{found}`, and the journal's seed gives {due}.");
    cx.flag_at(Rule::JournalReplay, moment, &format!("/journal/opened/{index}/prize"), message);
    Some(())
}
