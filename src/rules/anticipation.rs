//! `anticipation/*` and `reconnect/replayed`.

use super::clock::{Deadline, Moment};
use super::context::{Check, Context};
use super::steps::tease::{ScatterTease, scatter_tease};
use crate::model::{Action, Cell, CellSet, Event, Input, Phase, PhaseKind, Rule, Time, Volume, rule_rows, words};

rule_rows! {
    TooEarly: Error, Client, EveryGame,
        situation Some(Anticipated), observes [Cells, Phases], spared [InFailedRound],
        must "Anticipation starts only when the visible symbols are one short of a jackpot."
        what "Anticipation starts before the landed jackpot symbols are one short of the lowest tier. For scatters, it starts before as many are showing as the game file's `tease` asks for."
        why "Anticipation that starts before the symbols are visible gives the outcome away."
        example "The third reel slows down before the first two have stopped."
        fix "Start anticipation when the last symbol that it needs has landed. If the screen looks right, the log may be late: write `cellsLand` when the symbols become readable, not after the bounce."
    NothingToReveal: Error, Client, EveryGame,
        situation Some(Anticipated), observes [Cells, Phases], spared [InFailedRound],
        must "Anticipation lights only cells that can still bring the winning symbol."
        what "Anticipation starts when a jackpot is already certain or every cell has landed. Or it lights a cell that has landed, or no cell at all."
        why "The player is led to hope for a symbol where it can no longer change the result."
        example "The glow covers the whole grid."
        fix "Pass only the cells that have not landed, and do not tease once the tier is certain."
    AnticipationMissing: Error, Client, EveryGame,
        situation Some(OneShort), observes [Cells, Phases], spared [InFailedRound, InRestore],
        must "Anticipation plays when the grid is one symbol short of a jackpot and cells are still to land."
        what "A group of cells in the receipt's `reveal` leaves the grid one symbol short of the lowest tier, with cells still to land. The last cell then lands with no anticipation shown and no skip pressed. The same holds where scatters call for a tease."
        why "The player gets no sign that one more symbol would win."
        example "Turbo mode stops all reels at once on two full reels of SEVENs."
        fix "Count the jackpot symbols after each group of cells in `reveal` has landed, in every speed mode."
    TooLong: Error, Client, Limits(&[Limit::AnticipationMax]),
        situation Some(Anticipated), observes [Cells, Phases], spared [InFailedRound, InRestore],
        must "Anticipation ends, and the grid is complete, within the limit."
        what "`anticipationMaxMs` after anticipation first started, it still runs or a cell has not landed."
        why "The server has already decided the round, and the player is kept waiting for the result."
        example "Each of three cells is teased for two seconds."
        fix "Share one time budget among the remaining cells."
    EndedEarly: Warning, Client, Limits(&[Limit::SkipWithin]),
        situation Some(Anticipated), observes [Cells, Phases], spared [InFailedRound],
        must "Anticipation lasts until the deciding cell lands."
        what "Anticipation ends while the outcome is still undecided, and the last cell lands more than `skipWithinMs` later, with no skip pressed."
        why "The tension drops while the deciding cell still spins."
        example "The glow runs on a timer of its own, a second shorter than the reel."
        fix "End anticipation when the deciding cell lands, not on a timer."
    FalseMiss: Error, Client, EveryGame,
        situation Some(Missed), observes [Phases], spared [InFailedRound],
        must "The miss (the near-win effect) plays only after an anticipation that won no jackpot."
        what "The miss starts though no anticipation ran in this round, or though a jackpot or free spins were won."
        why "The miss tells the player that they nearly won, which is true only after an anticipation that came to nothing."
        example "Every losing round plays the miss."
        fix "Play it only if anticipation really started, which a skip can prevent, and the tier is `none`."
    MissTooStrong: Error, Client, Limits(&[Limit::Major, Limit::MajorVolume]),
        situation Some(Missed), observes [Phases], spared [InFailedRound],
        must "The miss is shorter and quieter than the lowest jackpot."
        what "The miss lasts `majorMs` or more, or its volume is `majorVolume` or more."
        why "A loss must be shorter and quieter than the smallest jackpot."
        example "The miss plays at full volume."
        fix "Shorten the miss or turn it down. If your lowest jackpot's length or volume is not the default, set `majorMs` and `majorVolume` in the game file."
    Replayed: Error, Client, EveryGame,
        situation Some(GridLost), observes [Cells, Phases], spared [InFailedRound],
        must "A reconnect restores the final grid without teasing it again."
        what "Anticipation starts after a reconnect, though the whole grid had been shown before it."
        why "A replayed spin looks like a new round."
        example "A reconnect during the popup runs the round again from its first reel."
        fix "Restore the final grid at once."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AnticipationCheck {
    over_by: Option<Deadline>,
    /// The limit runs from the first start alone.
    is_timed: bool,
    /// When it ended with the tier still open and cells still to land.
    ended_open: Option<Moment>,
    /// Whether the whole grid had been shown before the latest reconnect.
    grid_was_seen: bool,
}

/// The jackpot symbols that are visible, against the number that calls for anticipation.
struct JackpotSymbols<'a> {
    symbol: &'a str,
    visible: CellSet,
    one_short: usize,
}

fn jackpot_symbols<'a>(cx: &Context<'a>) -> Option<JackpotSymbols<'a>> {
    let jackpot = cx.game.jackpot.as_ref().filter(|_| cx.status.cursor.index == 0)?;
    let visible = cx.step.reels.showing(&jackpot.symbol);
    Some(JackpotSymbols { symbol: &jackpot.symbol, visible, one_short: jackpot.one_short() })
}

impl Check for AnticipationCheck {
    fn tick(&mut self, cx: &mut Context) {
        let (phases, limits) = (&cx.step.phases, cx.limits);
        // The speed mode may have changed since it started.
        if let Some(deadline) = &mut self.over_by {
            deadline.limit = limits.anticipation_max_ms;
        }
        if let Some(deadline) = cx.missed(&mut self.over_by) {
            let unlanded = cx.step.reels.unlanded(cx.game);
            if phases.is_running(PhaseKind::Anticipation) || !unlanded.is_empty() {
                let state = if unlanded.is_empty() {
                    "it was still running".to_owned()
                } else {
                    format!("{unlanded} had not landed")
                };
                let (started, limit) = (deadline.cause.t, deadline.limit.length());
                let message = format!("Anticipation started at {started}, and {limit} later {state}.");
                cx.flag_missed(Rule::TooLong, deadline, message).cells(unlanded);
            }
        }
        // Reaching this limit is already too much, unlike the others.
        let miss = phases.is_running(PhaseKind::Miss).then(|| &phases.running[&PhaseKind::Miss.into()]);
        let miss = miss.filter(|start| cx.now.active - start.active >= limits.major_ms);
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
                *self = Self { grid_was_seen: cx.step.reels.was_complete, ..Self::default() }
            }
            (_, Some(Action::PhaseStart(Phase::Anticipation { cells }))) => self.starts(cx, *cells),
            (_, Some(Action::PhaseStart(Phase::Miss { volume }))) => miss_starts(cx, *volume),
            (_, Some(Action::PhaseEnd { phase: PhaseKind::Anticipation, .. }))
                if cx.step.phases.is_running(PhaseKind::Anticipation) =>
            {
                let is_open = cx.status.failed.is_none() && is_undecided(cx);
                self.ended_open = is_open.then_some(cx.now);
            }
            (_, Some(Action::CellsLand { cells, .. }))
                if cx.step.reels.completed_by(cx.game, cells) && cx.step.skipped.is_none() =>
            {
                missing(cx);
                self.ended_early(cx, cells);
            }
            _ => {}
        }
    }
}

impl AnticipationCheck {
    fn starts(&mut self, cx: &mut Context, cells: CellSet) {
        let (reels, at) = (&cx.step.reels, cx.now.t);
        self.ended_open = None;
        // Time spent waiting for a correction is not the client's to answer for.
        if cx.status.failed.is_none() && !std::mem::replace(&mut self.is_timed, true) {
            self.over_by = Some(Deadline::new(cx.now, cx.limits.anticipation_max_ms));
        }
        if self.grid_was_seen
            && let Some(reconnect) = cx.status.restore
        {
            let message = format!(
                "Anticipation started at {at}, though the player had seen the whole grid before the reconnect at {}.",
                reconnect.t
            );
            cx.flag(Rule::Replayed, "/phase", message).against(reconnect.place(), "the reconnect").cells(cells);
        }
        let Some(JackpotSymbols { symbol, visible, one_short }) =
            jackpot_symbols(cx).filter(|_| !matches!(scatter_tease(cx), ScatterTease::Allowed))
        else {
            return teases_scatters(cx, cells);
        };
        let (count, landed) = (words::counted(visible.len(), symbol), cells.within(reels.landed));
        if visible.len() < one_short {
            let message = format!(
                "Anticipation started at {at} with {count} landed. It may start only once {one_short} are visible."
            );
            cx.flag(Rule::TooEarly, "/phase", message).cells(cells);
        }
        let (pointer, problem, concerned) = if visible.len() > one_short {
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
        if gap > cx.limits.skip_within_ms {
            let message = format!("Anticipation ended at {}, {} before the last cell landed.", end.t, gap.length());
            let landing = cx.now.place();
            cx.flag_at(Rule::EndedEarly, end, "", message)
                .against(landing, "the last cell lands")
                .cells(last.iter().copied().collect());
        }
    }
}

/// Whether what is being teased can still come or fail to.
fn is_undecided(cx: &Context) -> bool {
    if let Some(jackpot) = jackpot_symbols(cx)
        && !matches!(scatter_tease(cx), ScatterTease::Allowed)
    {
        return jackpot.visible.len() <= jackpot.one_short;
    }
    let (Some(rules), Some(step)) = (&cx.game.step_rules, cx.status.step_in_hand()) else { return false };
    let Some(tease) = &rules.tease else { return false };
    let can_bring_one =
        cx.step.reels.unlanded(cx.game).iter().any(|cell| tease.reels.is_empty() || tease.reels.contains(&cell.reel));
    can_bring_one && tease.count_in(step.kind) == Some(cx.step.reels.showing(&tease.symbol).len())
}

/// Unlike a jackpot's, a tease of scatters may go on once the feature is certain, since one more gives more spins.
fn teases_scatters(cx: &mut Context, cells: CellSet) {
    let (reels, at) = (&cx.step.reels, cx.now.t);
    if cx.game.step_rules.is_none() {
        return;
    }
    if let ScatterTease::NotYet(reason) = scatter_tease(cx) {
        cx.flag(Rule::TooEarly, "/phase", format!("Anticipation started at {at} {reason}.")).cells(cells);
    }
    let landed = cells.within(reels.landed).minus(reels.carried);
    if !landed.is_empty() || cells.is_empty() {
        let message = format!(
            "Anticipation started at {at} on {landed}, which had landed. It belongs on cells that are still to land."
        );
        cx.flag(
            Rule::NothingToReveal,
            "/cells",
            if cells.is_empty() { format!("Anticipation started at {at} on no cell.") } else { message },
        )
        .cells(landed);
    }
}

fn missing(cx: &mut Context) {
    if cx.step.phases.anticipated || cx.status.corrected {
        return;
    }
    let (Some(held), Some(JackpotSymbols { symbol, one_short, .. })) = (cx.status.in_hand(), jackpot_symbols(cx))
    else {
        return;
    };
    let Some((stop, revealed)) = cx.status.step_of(&held.receipt).stop_reaching(one_short) else { return };
    let (count, left, number) = (words::counted(one_short, symbol), cx.game.cells().minus(revealed), stop + 1);
    let message = format!(
        "The last cell landed at {} with no anticipation, though group {number} of the receipt's `reveal` leaves {count} showing and {left} still to land.",
        cx.now.t
    );
    cx.flag(Rule::AnticipationMissing, "", message)
        .against(held.step_place("/reveal"), format!("{count} after group {number}"))
        .cells(left);
}

fn miss_starts(cx: &mut Context, volume: Option<Volume>) {
    let at = cx.now.t;
    if let Some(held) = cx.status.in_hand()
        && let Some(award) = &cx.status.step_of(&held.receipt).jackpot
    {
        let message = format!("The miss played at {at}, in a round that won `{}`.", award.tier);
        cx.flag(Rule::FalseMiss, "/phase", message).against(held.place("/jackpot/tier"), "the round's tier");
    } else if let Some(held) =
        cx.status.in_hand().filter(|held| cx.status.step_of(&held.receipt).figures.spins_awarded > 0)
    {
        let message = format!("The miss played at {at}, in a step that awards spins.");
        cx.flag(Rule::FalseMiss, "/phase", message).against(held.step_place("/spinsAwarded"), "the award");
    } else if !cx.step.phases.anticipated {
        let message = format!("The miss played at {at}, though no anticipation ran in {}.", cx.status.name());
        cx.flag(Rule::FalseMiss, "/phase", message);
    }
    let most = cx.limits.major_volume;
    if let Some(volume) = volume.filter(|&volume| volume >= most) {
        let message = format!(
            "The miss played at {at} at volume {}. It must be quieter than the lowest jackpot, whose volume is {}.",
            f64::from(volume),
            f64::from(most)
        );
        cx.flag(Rule::MissTooStrong, "/volume", message);
    }
}
