//! `anticipation/*` and `reconnect/replayed`.

use super::clock::{Deadline, Moment};
use super::family::{Context, Family};
use crate::model::{Action, Cell, CellSet, Event, Input, Phase, PhaseKind, Rule, Time, Volume, words};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Anticipation {
    over_by: Option<Deadline>,
    /// The limit runs from the first start alone.
    is_timed: bool,
    /// When it ended with the tier still open and cells still to land.
    ended_open: Option<Moment>,
    /// Whether the whole grid had been shown before the latest reconnect.
    grid_was_seen: bool,
}

/// The jackpot symbols that are visible, against the number that calls for anticipation.
struct Tally<'a> {
    symbol: &'a str,
    visible: CellSet,
    brink: usize,
}

fn tally<'a>(cx: &Context<'a>) -> Option<Tally<'a>> {
    let jackpot = cx.game.jackpot.as_ref()?;
    Some(Tally { symbol: &jackpot.symbol, visible: cx.round.reels.showing(&jackpot.symbol), brink: jackpot.brink() })
}

impl Family for Anticipation {
    fn tick(&mut self, cx: &mut Context) {
        let (phases, limits) = (&cx.round.phases, &cx.game.limits);
        if let Some(deadline) = cx.missed(&mut self.over_by) {
            let unlanded = cx.round.reels.unlanded(cx.game);
            if phases.is_running(PhaseKind::Anticipation) || !unlanded.is_empty() {
                let state = if unlanded.is_empty() {
                    "it was still running".to_owned()
                } else {
                    format!("{unlanded} had not landed")
                };
                let message = format!(
                    "Anticipation started at {}, and {} later {state}.",
                    deadline.cause.t,
                    deadline.limit.length()
                );
                cx.flag_missed(Rule::TooLong, deadline, message).cells(unlanded);
            }
        }
        // Reaching this limit is already too much, unlike the others.
        let miss = phases
            .is_running(PhaseKind::Miss)
            .then(|| &phases.running[&PhaseKind::Miss.into()])
            .filter(|start| cx.now.active - start.active >= limits.major_ms);
        if let Some(&start) = miss {
            let message = format!(
                "The miss that started at {} lasted {} or more. It must be shorter than the lowest jackpot.",
                start.t,
                limits.major_ms.length()
            );
            cx.flag_missed(Rule::MissTooStrong, Deadline::new(start, limits.major_ms), message);
        }
    }

    fn before(&mut self, cx: &mut Context, event: &Event) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => {
                *self = Self { grid_was_seen: cx.round.reels.was_complete, ..Self::default() }
            }
            (_, Some(Action::PhaseStart(Phase::Anticipation { cells }))) => self.starts(cx, *cells),
            (_, Some(Action::PhaseStart(Phase::Miss { volume }))) => miss_starts(cx, *volume),
            (_, Some(Action::PhaseEnd { phase: PhaseKind::Anticipation, .. }))
                if cx.round.phases.is_running(PhaseKind::Anticipation) =>
            {
                let is_open =
                    cx.core.failed.is_none() && tally(cx).is_some_and(|tally| tally.visible.len() <= tally.brink);
                self.ended_open = is_open.then_some(cx.now);
            }
            (_, Some(Action::CellsLand { cells, .. }))
                if cx.round.reels.completed_by(cx.game, cells) && cx.core.skipped.is_none() =>
            {
                missing(cx);
                self.ended_early(cx, cells);
            }
            _ => {}
        }
    }
}

impl Anticipation {
    fn starts(&mut self, cx: &mut Context, cells: CellSet) {
        let (reels, at) = (&cx.round.reels, cx.now.t);
        self.ended_open = None;
        // Time spent waiting for a correction is not the client's to answer for.
        if cx.core.failed.is_none() && !std::mem::replace(&mut self.is_timed, true) {
            self.over_by = Some(Deadline::new(cx.now, cx.game.limits.anticipation_max_ms));
        }
        if let Some(reconnect) = cx.core.restore.filter(|_| self.grid_was_seen) {
            let message = format!(
                "Anticipation started at {at}, though the player had seen the whole grid before the reconnect at {}.",
                reconnect.t
            );
            cx.flag(Rule::Replayed, "/phase", message).against(reconnect.place(), "the reconnect").cells(cells);
        }
        let Some(Tally { symbol, visible, brink }) = tally(cx) else { return };
        let (count, landed) = (words::counted(visible.len(), symbol), cells.within(reels.landed));
        if visible.len() < brink {
            let message = format!(
                "Anticipation started at {at} with {count} landed. It may start only once {brink} are visible."
            );
            cx.flag(Rule::TooEarly, "/phase", message).cells(cells);
        }
        let (pointer, problem, concerned) = if visible.len() > brink {
            ("/phase", format!("with {count} landed, when the jackpot was already certain"), visible)
        } else if reels.unlanded(cx.game).is_empty() {
            ("/phase", "with every cell landed".to_owned(), cells)
        } else if !landed.is_empty() {
            ("/cells", format!("on {landed}, which had landed"), landed)
        } else if cells.is_empty() {
            ("/cells", "on no cell".to_owned(), reels.unlanded(cx.game))
        } else {
            return;
        };
        let message = format!(
            "Anticipation started at {at} {problem}. It belongs on cells that can still bring the winning {symbol}."
        );
        cx.flag(Rule::NothingToReveal, pointer, message).cells(concerned);
    }

    fn ended_early(&self, cx: &mut Context, last: &[Cell]) {
        let Some(end) = self.ended_open else { return };
        let gap: Time = cx.now.active - end.active;
        if gap > cx.game.limits.skip_within_ms {
            let (message, landing) = (
                format!("Anticipation ended at {}, {} before the last cell landed.", end.t, gap.length()),
                cx.now.place(),
            );
            cx.flag_at(Rule::EndedEarly, end, "", message)
                .against(landing, "the last cell lands")
                .cells(last.iter().copied().collect());
        }
    }
}

fn missing(cx: &mut Context) -> Option<()> {
    let held = cx.core.in_hand().filter(|_| !cx.round.phases.anticipated && !cx.core.corrected)?;
    let (Tally { symbol, brink, .. }, receipt) = (tally(cx)?, &held.receipt);
    let (step, revealed) = receipt.step_reaching(brink)?;
    let (count, left) = (words::counted(brink, symbol), cx.game.cells().minus(revealed));
    let message = format!(
        "The last cell landed at {} with no anticipation, though step {} of the reveal leaves {count} showing and {left} to come.",
        cx.now.t,
        step + 1
    );
    cx.flag(Rule::AnticipationMissing, "", message)
        .against(held.place("/reveal"), format!("{count} after step {}", step + 1))
        .cells(left);
    Some(())
}

fn miss_starts(cx: &mut Context, volume: Option<Volume>) {
    let at = cx.now.t;
    if let Some((held, award)) = cx.core.in_hand().and_then(|held| Some((held, held.receipt.jackpot.as_ref()?))) {
        let message = format!("The miss played at {at}, in a round that won `{}`.", award.tier);
        cx.flag(Rule::FalseMiss, "/phase", message).against(held.place("/jackpot/tier"), "the round's tier");
    } else if !cx.round.phases.anticipated {
        cx.flag(
            Rule::FalseMiss,
            "/phase",
            format!("The miss played at {at}, though no anticipation ran in {}.", cx.core.name()),
        );
    }
    let most = cx.game.limits.major_volume;
    if let Some(volume) = volume.filter(|&volume| volume >= most) {
        let message = format!(
            "The miss played at {at} at volume {}. It must be quieter than the lowest jackpot's {}.",
            f64::from(volume),
            f64::from(most)
        );
        cx.flag(Rule::MissTooStrong, "/volume", message);
    }
}
