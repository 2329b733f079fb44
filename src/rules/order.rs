//! `order/*`, and `skip/evidence-omitted`, which is `order/missing-phase` after a skip.

use std::collections::BTreeSet;

use enumset::EnumSet;

use super::context::{Check, Context};
use super::round_status::{HeldReceipt, RoundStatus};
use crate::model::{
    Action, CellSet, Event, Input, Multiple, PhaseCause, PhaseKey, PhaseKind, Place, Rule, StepKind, rule_rows, words,
};

rule_rows! {
    BeforeFinalGrid: Error, Client, EveryGame,
        situation Some(Result), observes [Cells, Phases], spared [InFailedRound, InRestore, After(Rule::BeforeReceipt)],
        must "Results start only once every cell has landed."
        what "A result phase (count, miss, line, jackpot or total) starts before every cell has landed."
        why "A result is read from the final grid, and showing it sooner gives the outcome away."
        example "The count starts while the third reel still spins."
        fix "Start the results from the last cell's landing, not from a timer or from the receipt."
    OutOfOrder: Error, Client, EveryGame,
        situation Some(Results), observes [Phases], spared [InFailedRound, InRestore, After(Rule::BeforeReceipt)],
        must "The count of jackpot symbols or the miss comes first, then the lines, the jackpot and the total."
        what "A result phase, or a line, is first shown after a later phase was. The order is count or miss, lines, jackpot, total."
        why "The player should see why they won before they see the prize, and the total adds up what came before it."
        example "The Major popup comes before the line wins."
        fix "Run the phases as one sequence, each awaiting the one before."
    LinesUnreadable: Error, Client, Limits(&[Limit::Readable]),
        situation Some(LineAndJackpot), observes [Phases], spared [InFailedRound, InRestore, After(Rule::BeforeReceipt)],
        must "Each line has been readable before the popup covers the grid."
        what "The jackpot starts, and a line shown before it was never up for `readableMs` at a stretch, skip or no skip."
        why "The popup covers the grid, and the player must have been able to read the lines first."
        example "Skip ends a line after 100 ms and opens the popup."
        fix "Hold each line for `readableMs` before the popup, even after a skip. The lines may be up together."
    TooBrief: Error, Client, Limits(&[Limit::Readable]),
        situation Some(Watched), observes [Cells, Phases], spared [InFailedRound, InRestore, After(Rule::BeforeReceipt)],
        must "With no skip, each required phase stays long enough to be read."
        what "In a finished round with no skip or reconnect, a required phase was shown but never stayed up for `readableMs`. A jackpot popup that the player closed is exempt."
        why "The phase is gone before the player can read it."
        example "The total is on screen for 100 ms."
        fix "Look for a missing `await`, or a stale completion from another animation that ends the phase."
    Repeated: Error, Client, EveryGame,
        situation Some(Result), observes [Phases], spared [InFailedRound, After(Rule::BeforeReceipt)],
        must "The count, the miss, the jackpot and the total are each shown once."
        what "The count, the miss, the jackpot or the total starts a second time, counting from the latest reconnect."
        why "A round has one tier and one total. A second popup looks like a second prize."
        example "A Grand shows the Major popup and then the Grand's."
        fix "Show only the receipt's tier. If a skip and the end of an animation both finish a phase, start the next phase only once."
    Reveal: Error, Client, EveryGame,
        situation Some(Revealed), observes [Cells], spared [InFailedRound, InRestore, After(Rule::BeforeReceipt)],
        must "Cells land in the order of the receipt's `reveal`."
        what "Before any skip, a cell lands ahead of one that the receipt's `reveal` puts in an earlier group."
        why "The server's order decides whether there is anticipation."
        example "The reels stop from the right where the receipt reveals from the left."
        fix "Stop the cells in the receipt's order."
    MissingPhase: Error, Client, EveryGame,
        situation Some(Watched), observes [Cells, Phases, SpinButton], spared [InFailedRound, InRestore, After(Rule::BeforeReceipt)],
        must "Every phase that the receipt requires is shown."
        what "A round is finished, or Spin is enabled again, and a phase that the receipt requires has not been shown by the next wager, the first reconnect or the end of the trace. The player did not skip."
        why "The player must be able to see where each part of the payout came from."
        example "Only the first of three line wins is traced."
        fix "Build the sequence from the receipt: the count and jackpot for a tier, the miss after a failed anticipation, each line, and the total for any payout."
    EvidenceOmitted: Error, Client, EveryGame,
        situation Some(Hurried), observes [Cells, Phases, SpinButton], spared [InFailedRound, InRestore],
        must "After a skip, every phase that the receipt requires is still shown."
        what "The player skips or closes the popup, and the round ends with a phase that the receipt requires never shown. With no skip, this is `order/missing-phase`."
        why "Skip finishes the present phase and moves on. It never drops a later one."
        example "Skip during the lines jumps to the total, past the jackpot."
        fix "On skip, finish only the running phase. Lines not yet shown may come together."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OrderCheck {
    closed_by_player: EnumSet<PhaseKind>,
}

impl Check for OrderCheck {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => omissions(cx),
            (Event::Input(Input::ClosePopup), _) => self
                .closed_by_player
                .extend(cx.step.phases.running.keys().map(|key| key.kind).filter(|kind| kind.row().waits_for_player)),
            (_, Some(Action::PhaseStart(phase))) if phase.key().kind.rank().is_some() => result_starts(cx, phase.key()),
            (_, Some(Action::CellsLand { cells, .. })) => reveal(cx, cells.iter().copied().collect()),
            _ => {}
        }
    }

    fn close(&mut self, cx: &mut Context) {
        omissions(cx);
        let (status, phases) = (cx.status, &cx.step.phases);
        let Some(held) = status.in_hand() else { return };
        if !(status.finished || cx.step.ended.is_some()) || cx.step.skipped.is_some() {
            return;
        }
        let required =
            phases.required(cx.game, status, &held.receipt).filter(|key| !self.closed_by_player.contains(key.kind));
        if let Some(key) = required.filter(|&key| is_unreadable(cx, key) && !is_read_from_gaps(cx, key)).min() {
            let (start, needed) = (phases.shown[&key].first, cx.limits.readable_ms.length());
            let up = phases.longest(key, cx.now).length();
            let message =
                format!("{key} came up at {} for only {up}. With no skip it needs {needed} to be read.", start.t);
            cx.flag_at(Rule::TooBrief, start, "", message).cells(cause_of(status, held, key).1);
        }
    }
}

/// Symbols that burst leave gaps until the tumble. With their win in the total, those go on showing it.
fn is_read_from_gaps(cx: &Context, key: PhaseKey) -> bool {
    let (Some(held), Some(ended), phases) = (cx.status.in_hand(), cx.step.ended, &cx.step.phases) else { return false };
    let next = held.receipt.steps.get(cx.status.cursor.index + 1);
    key.kind.shows_win()
        && next.is_some_and(|next| next.kind == StepKind::Tumble)
        && phases.counted_total >= cx.status.step_of(&held.receipt).figures.total
        && ended.t - phases.shown[&key].first.t >= cx.limits.readable_ms
}

fn is_unreadable(cx: &Context, key: PhaseKey) -> bool {
    let phases = &cx.step.phases;
    phases.shown.contains_key(&key) && phases.longest(key, cx.now) < cx.limits.readable_ms
}

/// What calls for a phase: its place in the receipt, and its cells.
fn cause_of(status: &RoundStatus, held: &HeldReceipt, key: PhaseKey) -> (Place, CellSet) {
    let step = status.step_of(&held.receipt);
    match key.kind.row().cause {
        PhaseCause::Tier => (held.place("/jackpot/tier"), CellSet::default()),
        PhaseCause::TierAndCells => (held.place("/jackpot/tier"), step.jackpot_cells),
        PhaseCause::Payout => (held.place("/payout"), CellSet::default()),
        PhaseCause::LineWin => match step.wins.iter().position(|win| win.key == key) {
            Some(index) => (held.step_place(&format!("/wins/{index}")), step.wins[index].cells),
            None => (held.step_place("/wins"), CellSet::default()),
        },
    }
}

fn result_starts(cx: &mut Context, key: PhaseKey) {
    let (phases, at) = (&cx.step.phases, cx.now.t);
    let unlanded = cx.step.reels.unlanded(cx.game);
    if !unlanded.is_empty() {
        let message = format!("{key} started at {at}, before {unlanded} had landed. Results wait for the final grid.");
        cx.flag(Rule::BeforeFinalGrid, "/phase", message).cells(unlanded);
    }
    match (phases.shown.get(&key), phases.later_than(key.kind)) {
        (Some(shown), _) if !may_come_again(cx, key.kind, shown.starts) => {
            let first = shown.first.t;
            let message =
                format!("{key} started a second time at {at}, having started at {first}. A round shows it once.");
            cx.flag(Rule::Repeated, "/phase", message).against(shown.first.place(), "first started here");
        }
        (None, Some((later, shown))) => {
            let message = format!(
                "{key} first came up at {at}, after {later} at {}. They must come the other way round.",
                shown.first.t
            );
            cx.flag(Rule::OutOfOrder, "/phase", message).against(shown.first.place(), format!("{later} started here"));
        }
        _ => {}
    }
    if key.kind != PhaseKind::Jackpot {
        return;
    }
    let mut lines = phases.shown.iter().filter(|(line, _)| line.kind.shows_win());
    if let Some((&line, shown)) = lines.find(|(line, _)| is_unreadable(cx, **line)) {
        let (up, needed) = (phases.longest(line, cx.now).length(), cx.limits.readable_ms.length());
        let message = format!(
            "The jackpot covered the grid at {at}, when {line} had been up for only {up}. A line needs {needed} first."
        );
        let cells = cx.status.in_hand().map(|held| cause_of(cx.status, held, line).1).unwrap_or_default();
        cx.flag(Rule::LinesUnreadable, "/phase", message)
            .against(shown.first.place(), format!("{line} started here"))
            .cells(cells);
    }
}

/// Wins may come round again, and a big win may climb through its levels. The last of several steps has its own total,
/// and then the round's.
fn may_come_again(cx: &Context, kind: PhaseKind, starts: u8) -> bool {
    let ends_many_steps =
        cx.status.cursor.index > 0 && cx.status.step_in_hand().is_some_and(|step| step.figures.ends_spin);
    let multiplies_spin = cx.status.step_in_hand().is_some_and(|step| step.figures.spin_multiplier != Multiple::ONE);
    kind.shows_win()
        || kind == PhaseKind::BigWin
        || (kind == PhaseKind::Total && (multiplies_spin || (ends_many_steps && starts < 2)))
}

fn reveal(cx: &mut Context, landing: CellSet) {
    let Some(held) = cx.status.in_hand() else { return };
    if cx.step.skipped.is_some() || cx.status.corrected || cx.status.step_of(&held.receipt).is_reveal_free {
        return;
    }
    let stops = &cx.status.step_of(&held.receipt).reveal;
    let Some(last) = stops.iter().rposition(|stop| !stop.within(landing).is_empty()) else { return };
    let due = stops[..last].iter().fold(CellSet::default(), |due, &stop| due.union(stop));
    let passed = due.minus(cx.step.reels.landed).minus(landing);
    if !passed.is_empty() {
        let (early, at) = (stops[last].within(landing), cx.now.t);
        let message = format!("{early} landed at {at} ahead of {passed}, which the receipt reveals earlier.");
        cx.flag(Rule::Reveal, "/cells", message)
            .against(held.step_place("/reveal"), "the order of the reveal")
            .cells(passed);
    }
}

fn omissions(cx: &mut Context) {
    let status = cx.status;
    let (Some(held), Some(over)) = (status.in_hand(), cx.step.ended.or(status.released)) else { return };
    // A step that was cut off, or a round that was left with steps to come, is told as that.
    let is_cut_off = if cx.step.ended.is_some() {
        !cx.step.reels.unlanded(cx.game).is_empty()
    } else {
        !status.finished && status.cursor.index > 0
    };
    if is_cut_off {
        return;
    }
    let unshown: BTreeSet<_> = cx.step.phases.unshown(cx.game, status, &held.receipt).collect();
    let Some(&first) = unshown.first() else { return };
    let subject = if cx.step.ended.is_some() { "the step".to_owned() } else { status.name() };
    let omission = format!("{subject} was over at {} and never showed {}", over.t, words::list(&unshown));
    let finding = match cx.step.cut_short() {
        Some(press) => {
            let message =
                format!("{omission}. The player skipped at {}, which may shorten a phase but not drop one.", press.t);
            cx.flag_at(Rule::EvidenceOmitted, press, "", message)
        }
        None => cx.flag_at(Rule::MissingPhase, over, "", format!("{omission}, which its receipt requires.")),
    };
    let (place, cells) = cause_of(status, held, first);
    finding.against(place, format!("this calls for {first}")).cells(cells);
}
