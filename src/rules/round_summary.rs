//! What each round of a trace has exercised. Coverage and the gate are both worked out from this.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::session::SessionState;
use super::steps::audit::taken_as_stated;
use crate::model::{
    Action, Coverage, Event, FaultKind, Finding, Input, Name, Outcome, Period, RawReceipt, Rule, Situations, Square,
    Status, StepKind, Time, Tries,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundSummary {
    number: usize,
    began: Time,
    pub first_receipt: Option<Arc<RawReceipt>>,
    /// Each kind of fault once, for each stage that it came in.
    pub faults: Vec<SeenFault>,
    /// Whether the client asked again for a round that it had been sent.
    pub has_reconciled: bool,
    /// From the wager until Spin came on again.
    pub length: Option<Time>,
    outcome: Option<Outcome>,
    situations: Situations,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeenFault {
    pub kind: FaultKind,
    pub period: Period,
    /// The kind of step that it came in, unless that was the round's first.
    pub step: Option<StepKind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundSummaries {
    /// How many rounds had each thing that was taken as stated.
    pub stated: BTreeMap<Name, usize>,
    pub coverage: Coverage,
    /// Those of the rounds that have closed, if they are kept. A streamed log keeps only their coverage.
    pub kept: Option<Vec<RoundSummary>>,
    open: Option<RoundSummary>,
    has_open_round_failed: bool,
}

impl RoundSummaries {
    pub fn keeping_each() -> Self {
        Self { kept: Some(Vec::new()), ..Self::default() }
    }

    /// Notes a wager that is about to be judged, and gives the round that it closes.
    pub(super) fn before_wager(&mut self, session: &SessionState, t: Time) -> Option<RoundSummary> {
        let closed = self.close_round(session);
        self.open = Some(RoundSummary { number: session.rounds, began: t, ..RoundSummary::default() });
        closed
    }

    /// Notes any other event that is about to be judged.
    #[inline]
    pub(super) fn before_event(&mut self, session: &SessionState, t: Time, event: &Event) {
        let (Some(summary), Some(round)) = (self.open.as_mut(), session.round()) else { return };
        match (event, event.action()) {
            (Event::Input(Input::Receipt { receipt }), _)
                if summary.first_receipt.is_none() && !session.has_had(receipt) =>
            {
                summary.first_receipt = Some(receipt.clone());
            }
            (_, Some(Action::Reconcile)) => summary.has_reconciled = summary.first_receipt.is_some(),
            (_, Some(Action::SpinButton { enabled: true })) if round.period() == Period::Finished => {
                summary.length.get_or_insert(t - summary.began);
            }
            _ => {}
        }
        if let Some(kind) = fault_of(session, event) {
            let fault = SeenFault { kind, period: round.period(), step: round.later_step() };
            if !summary.faults.contains(&fault) {
                summary.faults.push(fault);
            }
        }
    }

    pub(super) fn close_round(&mut self, session: &SessionState) -> Option<RoundSummary> {
        let mut summary = self.open.take()?;
        if let Some(whole) = session.round_so_far() {
            for what in taken_as_stated(session.game(), whole) {
                *self.stated.entry(what).or_default() += 1;
            }
            if summary.first_receipt.as_ref().is_some_and(|first| first.has_more()) {
                summary.first_receipt = Some(whole.clone());
            }
        }
        Some(RoundSummary { outcome: session.outcome(), situations: session.situations(), ..summary })
    }

    /// Takes the findings of an event that closes no round.
    #[inline]
    pub(super) fn after_event(&mut self, findings: &[Finding]) {
        self.has_open_round_failed |= failed_rounds(findings).next().is_some();
    }

    /// Takes the findings of a wager, or of the end of the trace.
    pub(super) fn after_closing(&mut self, closed: Option<RoundSummary>, findings: &[Finding]) {
        let Some(closed) = closed else { return self.after_event(findings) };
        // A wager that should not have been sent is the doing of the round that it closes.
        let has_failed = self.has_open_round_failed
            || failed_rounds(findings).any(|round| round == closed.number)
            || findings
                .iter()
                .any(|finding| matches!(finding.rule, Rule::SecondWager | Rule::BetInFeature | Rule::AutoplayTooSoon));
        self.has_open_round_failed = failed_rounds(findings).any(|round| round > closed.number);
        if let Some(outcome) = closed.outcome {
            let tries = Tries::one(if has_failed { Status::Failed } else { Status::Passed });
            for &SeenFault { kind: fault, period, step } in &closed.faults {
                let outcome = step.map_or(outcome, Outcome::Step);
                self.coverage.tried(Square { outcome, period, fault }, tries);
            }
        }
        self.coverage.came_up(closed.situations, 1);
        if let Some(kept) = &mut self.kept {
            kept.push(closed);
        }
    }
}

fn failed_rounds(findings: &[Finding]) -> impl Iterator<Item = usize> {
    findings.iter().filter(|finding| finding.rule.fails_client()).filter_map(|finding| finding.round)
}

fn fault_of(session: &SessionState, event: &Event) -> Option<FaultKind> {
    let input = match event {
        Event::Input(input) => input,
        Event::LostAnswer => return Some(FaultKind::LostAnswer),
        Event::SlowAnswer => return Some(FaultKind::SlowAnswer),
        _ => return None,
    };
    match input {
        Input::PressSkip => Some(FaultKind::PressSkip),
        Input::ClosePopup => Some(FaultKind::ClosePopup),
        Input::PressSpin | Input::PressBuy => Some(FaultKind::PressSpin),
        Input::PressTile { .. } => (!session.round()?.waits_for_player()).then_some(FaultKind::DoubleClick),
        Input::BonusState { .. } => None,
        &Input::Control(press) => Some(FaultKind::of_control(press)),
        Input::PressInfo(_) => Some(FaultKind::PressInfo),
        Input::Reconnect => Some(FaultKind::Reconnect),
        Input::AnimationDone { stale, .. } => stale.then_some(FaultKind::StaleCompletion),
        Input::Receipt { receipt } => session.has_had(receipt).then_some(FaultKind::RepeatReceipt),
        Input::Refused { .. } => (session.round()?.period() == Period::Waiting).then_some(FaultKind::Refused),
    }
}
