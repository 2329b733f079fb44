//! The tease that scatters call for, and `feature/tease-skipped`.

use crate::model::{Action, Event, Game, PhaseKind, RoundStep, Rule, StepKind, rule_rows};
use crate::rules::context::{Check, Context};

rule_rows! {
    TeaseSkipped: Error, Client, Limits(&[Limit::Readable]),
        situation Some(TeaseHurried), observes [Cells, Phases, Steps], spared [InFailedRound, InRestore],
        must "In a game whose tease survives a skip, the tease is seen even after a skip."
        what "The game's `tease` has `survivesSkip`, and the player skips a step that has a tease. The last cell then lands before the tease has been shown for `readableMs`."
        why "The game has chosen that a player in a hurry still sees the chance of a feature."
        example "Skip lands all five reels at once, with two scatters on the first two."
        fix "On Skip, land only the reels before the tease, and play the rest."
}

/// Whether the scatters allow a tease.
pub enum ScatterTease {
    /// Neither the game nor the step says.
    Unknown,
    Allowed,
    /// With the reason.
    NotYet(String),
}

pub fn scatter_tease(cx: &Context) -> ScatterTease {
    let (Some(rules), Some(step)) = (&cx.game.step_rules, cx.status.step_in_hand()) else {
        return ScatterTease::Unknown;
    };
    if step.tease.is_some_and(|tease| tease.after.minus(cx.step.reels.landed).is_empty()) {
        return ScatterTease::Allowed;
    }
    match (&rules.tease, step.tease) {
        (Some(tease), _) if step.figures.spin_kind != StepKind::Respin => {
            let showing = cx.step.reels.showing(&tease.symbol).len();
            match tease.count_in(step.figures.spin_kind) {
                Some(count) if showing >= count => ScatterTease::Allowed,
                Some(count) => ScatterTease::NotYet(format!(
                    "with {showing} of {} landed. It may start only once {count} are visible",
                    tease.symbol
                )),
                None => ScatterTease::NotYet("in free spins, which have no tease in this game".to_owned()),
            }
        }
        (_, Some(tease)) => {
            ScatterTease::NotYet(format!("before {} had landed", tease.after.minus(cx.step.reels.landed)))
        }
        (_, None) if step.is_tease_stated => ScatterTease::NotYet("in a step whose receipt teases no reel".to_owned()),
        (_, None) => ScatterTease::Unknown,
    }
}

/// Whether the present step has a tease that a skip may not hurry.
pub fn survives_skip(game: &Game, step: Option<&RoundStep>) -> bool {
    let tease = game.step_rules.as_ref().and_then(|rules| rules.tease.as_ref());
    tease.is_some_and(|tease| tease.survives_skip) && step.is_some_and(|step| step.tease.is_some())
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TeaseCheck;

impl Check for TeaseCheck {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        let Some(Action::CellsLand { cells, .. }) = event.action() else { return };
        let (Some(held), Some(step)) = (cx.status.in_hand(), cx.status.step_in_hand()) else { return };
        let Some(tease) = step.tease else { return };
        if !cx.step.reels.completed_by(cx.game, cells) || cx.status.corrected {
            return;
        }
        let (at, phases, teased) = (cx.now.t, &cx.step.phases, step.grid.cells().minus(tease.after));
        match cx.step.skipped {
            None if !phases.anticipated => {
                let message = format!(
                    "The last cell landed at {at} with no anticipation, though the scatters called for it on {teased}."
                );
                cx.flag(Rule::AnticipationMissing, "", message)
                    .against(held.step_place("/reels"), "the step's grid")
                    .cells(teased);
            }
            Some(press) if survives_skip(cx.game, Some(step)) => {
                let seen = phases.longest(PhaseKind::Anticipation.into(), cx.now);
                if seen < cx.limits.readable_ms {
                    let message = format!(
                        "After the skip at {}, the last cell landed at {at} with the tease seen for {}. In this game a skip may not hide it.",
                        press.t,
                        seen.length()
                    );
                    cx.flag(Rule::TeaseSkipped, "", message).against(press.place(), "the skip").cells(teased);
                }
            }
            None | Some(_) => {}
        }
    }
}
