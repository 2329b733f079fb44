//! `order/*`, and `skip/evidence-omitted`, which is `order/missing-phase` after a skip.

use std::collections::BTreeSet;

use super::family::{Context, Family};
use crate::model::{Action, CellSet, Event, Input, PhaseKey, PhaseKind, Receipt, Rule, words};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Order {
    player_closed_jackpot: bool,
}

impl Family for Order {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => _ = omissions(cx),
            (Event::Input(Input::ClosePopup), _) => {
                self.player_closed_jackpot |= cx.round.phases.is_running(PhaseKind::Jackpot)
            }
            (_, Some(Action::PhaseStart(phase))) if phase.key().kind.rank().is_some() => result_starts(cx, phase.key()),
            (_, Some(Action::CellsLand { cells, .. })) => _ = reveal(cx, cells.iter().copied().collect()),
            _ => {}
        }
    }

    fn close(&mut self, cx: &mut Context) {
        omissions(cx);
        let (core, phases) = (cx.core, &cx.round.phases);
        let Some(held) = core.in_hand().filter(|_| core.finished && core.skipped.is_none()) else { return };
        let required = phases
            .required(core, &held.receipt)
            .filter(|key| !(key.kind == PhaseKind::Jackpot && self.player_closed_jackpot));
        if let Some(key) = required.filter(|&key| is_unreadable(cx, key)).min() {
            let (start, needed) = (phases.shown[&key].first, cx.game.limits.readable_ms.length());
            let up = phases.longest(key, cx.now).length();
            let message =
                format!("{key} came up at {} for only {up}. With no skip it needs {needed} to be read.", start.t);
            cx.flag_at(Rule::TooBrief, start, "", message).cells(cells_of(&held.receipt, key));
        }
    }
}

fn is_unreadable(cx: &Context, key: PhaseKey) -> bool {
    let phases = &cx.round.phases;
    phases.shown.contains_key(&key) && phases.longest(key, cx.now) < cx.game.limits.readable_ms
}

/// The cells that a phase is about.
fn cells_of(receipt: &Receipt, key: PhaseKey) -> CellSet {
    match key.kind {
        PhaseKind::Count | PhaseKind::Jackpot => receipt.jackpot_cells,
        _ => receipt.lines.iter().find(|line| Some(line.id) == key.line_id).map(|line| line.cells).unwrap_or_default(),
    }
}

fn result_starts(cx: &mut Context, key: PhaseKey) {
    let (phases, at) = (&cx.round.phases, cx.now.t);
    let unlanded = cx.round.reels.unlanded(cx.game);
    if !unlanded.is_empty() {
        let message = format!("{key} started at {at}, before {unlanded} had landed. Results wait for the final grid.");
        cx.flag(Rule::BeforeFinalGrid, "/phase", message).cells(unlanded);
    }
    match (phases.shown.get(&key), phases.later_than(key.kind)) {
        (Some(shown), _) if key.kind != PhaseKind::Line => {
            let message = format!(
                "{key} started a second time at {at}, having started at {}. A round shows it once.",
                shown.first.t
            );
            cx.flag(Rule::Repeated, "/phase", message).against(shown.first.place(), "first started here");
        }
        (None, Some((later, shown))) => {
            let message =
                format!("{key} first came up at {at}, after {later} at {}. It must come before.", shown.first.t);
            cx.flag(Rule::OutOfOrder, "/phase", message).against(shown.first.place(), format!("{later} started here"));
        }
        _ => {}
    }
    if key.kind != PhaseKind::Jackpot {
        return;
    }
    let mut lines = phases.shown.iter().filter(|(line, _)| line.kind == PhaseKind::Line);
    if let Some((&line, shown)) = lines.find(|(line, _)| is_unreadable(cx, **line)) {
        let (up, needed) = (phases.longest(line, cx.now).length(), cx.game.limits.readable_ms.length());
        let message = format!(
            "The jackpot covered the grid at {at}, when {line} had been up for only {up}. A line needs {needed} first."
        );
        let cells = cx.core.in_hand().map(|held| cells_of(&held.receipt, line)).unwrap_or_default();
        cx.flag(Rule::LinesUnreadable, "/phase", message)
            .against(shown.first.place(), format!("{line} started here"))
            .cells(cells);
    }
}

fn reveal(cx: &mut Context, landing: CellSet) -> Option<()> {
    let held = cx.core.in_hand().filter(|_| cx.core.skipped.is_none() && !cx.core.corrected)?;
    let steps = &held.receipt.reveal;
    let last = steps.iter().rposition(|step| !step.within(landing).is_empty())?;
    let due = steps[..last].iter().fold(CellSet::default(), |due, &step| due.union(step));
    let passed = due.minus(cx.round.reels.landed).minus(landing);
    (!passed.is_empty()).then(|| {
        let message = format!(
            "{} landed at {} ahead of {passed}, which the receipt reveals earlier.",
            steps[last].within(landing),
            cx.now.t
        );
        cx.flag(Rule::Reveal, "/cells", message)
            .against(held.place("/reveal"), "the order of the reveal")
            .cells(passed);
    })
}

fn omissions(cx: &mut Context) -> Option<()> {
    let core = cx.core;
    let (held, over) = (core.in_hand()?, core.released?);
    let unshown: BTreeSet<_> = cx.round.phases.unshown(core, &held.receipt).collect();
    let first = *unshown.first()?;
    let omission = format!("{} was over at {} and never showed {}", core.name(), over.t, words::list(&unshown));
    let finding = match core.skipped.or(core.popup_closed) {
        Some(press) => {
            let message =
                format!("{omission}. The player skipped at {}, which may shorten a phase but not drop one.", press.t);
            cx.flag_at(Rule::EvidenceOmitted, press, "", message)
        }
        None => cx.flag_at(Rule::MissingPhase, over, "", format!("{omission}, which its receipt requires.")),
    };
    let pointer = match first.kind {
        PhaseKind::Line => {
            let index = held.receipt.lines.iter().position(|line| Some(line.id) == first.line_id)?;
            format!("/lineWins/{index}")
        }
        PhaseKind::Total => "/payout".to_owned(),
        _ => "/jackpot/tier".to_owned(),
    };
    finding.against(held.place(&pointer), format!("this calls for {first}")).cells(cells_of(&held.receipt, first));
    Some(())
}
