//! Judges a trace one event at a time: cuts it into rounds, and decides which findings stand.

use std::fmt::Display;
use std::sync::Arc;

use super::clock::{Clock, Moment};
use super::family::{Context, Families, Family};
use super::modal::{Around, Modal};
use super::money::Handover;
use super::pick::Ledger;
use super::round::Round;
use super::trace::{EarlierIds, Recording};
use super::{check_receipt, shown};
use crate::model::{
    Action, Event, Finding, Game, Input, Name, Outcome, Place, Record, Rule, RuleSet, Situation, Situations, Stage,
    Time,
};

/// A round, with its rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Judged {
    round: Round,
    families: Families,
    fired: RuleSet,
    /// What came up before the latest reconnect.
    situations: Situations,
    /// The last receipt, so that an answer that is merely repeated is not reported again.
    last_receipt: Option<Arc<Record>>,
}

impl Judged {
    /// One fault, few findings: whether `rule` is judged in the round as it stands.
    fn judges(&self, rule: Rule) -> bool {
        let (core, is_order) = (&self.round.core, rule.family() == "order");
        let is_spared_in_restore = (is_order && rule != Rule::Repeated)
            || matches!(rule, Rule::EvidenceOmitted | Rule::AnticipationMissing | Rule::TooLong);
        let is_silenced = self.fired.contains(Rule::SecondWager)
            || (self.fired.contains(Rule::BeforeReceipt) && (is_order || rule == Rule::EnabledEarly))
            || (rule == Rule::WrongBalance && self.fired.contains(Rule::CreditedTwice))
            || (rule == Rule::WrongFigure && self.fired.contains(Rule::WrongProgress))
            || (rule == Rule::JournalReplay && self.fired.contains(Rule::ImpossibleTile))
            || (core.failed.is_some() && rule.family() != "failure" && rule != Rule::NotLocked)
            || (core.restore.is_some() && is_spared_in_restore);
        !is_silenced
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Monitor {
    game: Arc<Game>,
    clock: Clock,
    recording: Recording,
    earlier: EarlierIds,
    handover: Handover,
    ledger: Ledger,
    modal: Modal,
    /// Spin before the first wager. From then on, the round knows.
    starts_enabled: bool,
    spin_pressed: bool,
    rounds: usize,
    open: Option<Judged>,
}

impl Monitor {
    pub fn new(game: Arc<Game>) -> Self {
        Self {
            game,
            clock: Clock::default(),
            recording: Recording::default(),
            earlier: EarlierIds::default(),
            handover: Handover::default(),
            ledger: Ledger::default(),
            modal: Modal::default(),
            starts_enabled: true,
            spin_pressed: false,
            rounds: 0,
            open: None,
        }
    }

    /// How many rounds have opened.
    pub fn rounds(&self) -> usize {
        self.rounds
    }

    /// Judges the event in a file's `record`, and adds to `out`. A finding made before its round had
    /// an id is given the id when it comes, if it is still in `out`.
    pub fn event(&mut self, record: usize, t: Time, event: &Event, out: &mut Vec<Finding>) {
        if let Event::Screenshot(_) = event {
            return;
        }
        self.clock.advance(t, record);
        self.judge(None, out, |families, cx| families.tick(cx));
        self.follow_modal(out, |modal, now, _, found| modal.tick(Some(now), found));
        if let Some(finding) = self.recording.time(t, record) {
            self.report(finding, out);
        }
        if let Some(finding) = self.recording.name(&self.game, event, record) {
            self.report(finding, out);
        }
        let is_current = |id| self.open.as_ref().is_some_and(|open| open.round.core.ids.last() == Some(id));
        let stale_id = match event {
            Event::Client { round_id: Some(id), .. } if !is_current(id) && self.earlier.contains(id) => Some(id),
            _ => None,
        };
        let counts = self.counts(event, stale_id, out);
        self.follow_modal(out, |modal, now, around, found| modal.event(event, now, around, found));
        if !counts {
            return;
        }
        // A third of a trace is completions, which show nothing and so settle nothing.
        let is_completion = matches!(event, Event::Input(Input::AnimationDone { .. }));
        if !is_completion {
            self.judge(stale_id, out, |families, cx| families.before(cx, event));
        }
        if let Some(open) = &mut self.open {
            open.round.is_covered = self.modal.is_open();
            if !is_completion {
                open.round.observe(&self.game, event, self.clock.now);
            }
        }
        self.judge(stale_id, out, |families, cx| families.after(cx, event));
    }

    /// Reports a record that is not an event.
    pub fn unreadable(&self, place: Place, message: String, out: &mut Vec<Finding>) {
        self.report(Finding::new(Rule::InvalidEvent, place, message), out);
    }

    /// The run has been given up: it cannot get to its end, for this reason.
    pub fn stuck(&mut self, reason: impl Display, out: &mut Vec<Finding>) {
        let message = format!("The run was given up at {}, when {reason}.", self.clock.now.t);
        match self.open {
            Some(_) => self.judge(None, out, |_, cx| _ = cx.flag(Rule::Stuck, "", message)),
            None => self.report(Finding::new(Rule::Stuck, self.clock.now.place(), message), out),
        }
    }

    /// A finding from outside the rules, on the latest event.
    pub fn blame(&self, rule: Rule, message: String, out: &mut Vec<Finding>) {
        self.report(Finding::new(rule, self.clock.now.place(), message), out);
    }

    pub fn awaits_answer(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.round.awaits_answer())
    }

    pub(super) fn waits_for_player(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.round.waits_for_player())
    }

    /// `None` before the first wager.
    pub fn stage(&self) -> Option<Stage> {
        Some(self.open.as_ref()?.round.stage())
    }

    /// What has come up in the open round.
    pub fn situations(&self) -> Situations {
        let Some(open) = &self.open else { return Situations::default() };
        let mut situations = open.round.situations(&self.game, &open.families);
        situations.add(open.situations);
        situations.add(self.modal.situations);
        situations.note(Situation::MeterCarried, situations.has(Situation::Metered) && self.rounds > 1);
        situations
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.open.as_ref()?.round.outcome(&self.game)
    }

    /// Whether a receipt would answer nothing: it is an earlier round's, or it comes again unasked.
    pub fn has_had(&self, record: &Record) -> bool {
        let is_unasked = |open: &Judged| open.last_receipt.is_some() && open.round.core.unanswered == 0;
        self.open.as_ref().is_some_and(is_unasked)
            || record.round_id.as_ref().is_some_and(|id| self.earlier.contains(id))
    }

    /// A reconnect is about to wipe what the round has shown.
    fn keep_situations(&mut self) {
        let situations = self.situations();
        if let Some(open) = &mut self.open {
            open.situations = situations;
            open.situations.note(Situation::Interrupted, !open.round.core.finished);
            open.situations.note(Situation::GridLost, open.round.reels.was_complete);
        }
    }

    /// The trace has ended.
    pub fn finish(mut self, out: &mut Vec<Finding>) {
        self.judge(None, out, |families, cx| families.close(cx));
        self.follow_modal(out, |modal, _, _, found| modal.tick(None, found));
        let place = self.clock.now.place();
        match &self.open {
            None if self.modal.was_opened => {}
            None => self
                .report(Finding::new(Rule::NoRounds, place, "The trace has no `wager`, so no round was checked."), out),
            Some(Judged { round, .. }) if !round.core.finished => {
                let (at, owed) = (self.clock.now.t, round.owed(&self.game));
                let message = format!("The trace ends at {at}, while {} still has {owed}.", round.core.name());
                self.report(Finding::new(Rule::Incomplete, place, message), out);
            }
            Some(_) => {}
        }
    }

    /// Does what reaches across rounds, and says whether the event goes on to count in the open one.
    fn counts(&mut self, event: &Event, stale_id: Option<&Name>, out: &mut Vec<Finding>) -> bool {
        let core = self.open.as_ref().map(|open| &open.round.core);
        match (event, event.action(), stale_id) {
            (Event::Suspend | Event::Resume, ..) => self.clock.suspended = *event == Event::Suspend,
            (Event::Input(Input::BonusState { state }), ..) if self.earlier.contains(&state.round_id) => return false,
            (Event::Input(Input::BonusState { state }), ..) if state.ended => {
                self.ledger.paid(&state.round_id, state.balance)
            }
            (Event::Input(Input::PressSpin | Input::PressBuy), ..) => {
                self.spin_pressed = true;
                self.handover.spin_pressed(core.is_none_or(|core| core.finished));
            }
            (Event::Input(Input::Receipt { receipt }), ..) => return self.receipt(receipt, out),
            (Event::Input(Input::Reconnect), ..) => self.keep_situations(),
            (_, Some(Action::Wager { .. }), _) => self.open_round(out),
            (_, Some(&Action::SpinButton { enabled }), _) if core.is_none() => self.starts_enabled = enabled,
            (_, Some(&Action::Balance { amount }), _) => {
                let settled = self.open.as_ref().and_then(|open| open.round.closing_balance());
                return !self.handover.holds_over(amount, settled, self.clock.now);
            }
            (_, Some(action @ (Action::PhaseStart(_) | Action::CellsLand { .. })), Some(id)) => {
                self.judge(stale_id, out, |_, cx| shown::stale_event(cx, action, id));
                return false;
            }
            _ => {}
        }
        true
    }

    fn open_round(&mut self, out: &mut Vec<Finding>) {
        self.judge(None, out, |families, cx| families.close(cx));
        let last = self.open.take().map(|open| open.round);
        if last.as_ref().is_some_and(|last| last.core.latest.is_none() && !last.core.refused) {
            self.ledger.forget();
        }
        // A click that went through the modal is reported as that.
        let was_pressed = std::mem::take(&mut self.spin_pressed) || self.modal.is_click_through(self.clock.now);
        self.modal.new_round();
        let objection = last.as_ref().and_then(|last| match &last.core {
            _ if !was_pressed => Some("with no press of Spin since the last one".to_owned()),
            core if core.released.is_some() => None,
            core => Some(format!("while {} was unfinished and Spin had not been enabled again", core.name())),
        });

        let mut families = Families::default();
        families.money = self.handover.open(last.is_none());
        let round =
            Round::open(last.as_ref().map_or(self.starts_enabled, |last| last.core.spin_enabled), last.as_ref());
        let fired = objection.iter().map(|_| Rule::SecondWager).collect();
        last.into_iter().flat_map(|last| last.core.ids).for_each(|id| self.earlier.add(id));
        let mut situations = Situations::default();
        situations.note(Situation::Followed, self.rounds > 0);
        self.open = Some(Judged { round, families, fired, situations, last_receipt: None });
        self.rounds += 1;

        if let Some(objection) = objection {
            let message = format!("A wager was sent at {}, {objection}.", self.clock.now.t);
            self.report(Finding::new(Rule::SecondWager, self.clock.now.place(), message), out);
        }
    }

    /// Says whether the receipt is this round's.
    fn receipt(&mut self, record: &Arc<Record>, out: &mut Vec<Finding>) -> bool {
        let (mut findings, receipt) = check_receipt(&self.game, record);
        let (now, id) = (self.clock.now, record.round_id.as_ref());
        let old_id = id.filter(|id| self.earlier.contains(id));
        let mut is_repeat = false;
        if let Some(open) = self.open.as_mut().filter(|_| old_id.is_none()) {
            is_repeat = open.last_receipt.replace(record.clone()).as_ref() == Some(record);
            if receipt.is_some() {
                findings.extend(self.ledger.receipt(&self.game, record));
            }
            open.round.receive(id, receipt, now);
            let so_far = out
                .iter_mut()
                .rev()
                .take_while(|finding| finding.round == Some(self.rounds - 1) && finding.round_id.is_none());
            so_far.for_each(|finding| finding.round_id = id.cloned());
        }
        for finding in findings.into_iter().filter(|_| !is_repeat) {
            self.report(finding.under(&Place::new(now.record, "/receipt")), out);
        }
        if let Some(id) = old_id {
            let message = format!(
                "The receipt at {} has the id of the earlier round {id}, so it was not taken as an answer.",
                now.t
            );
            self.report(Finding::new(Rule::OldReceipt, Place::new(now.record, "/receipt/roundId"), message), out);
        }
        old_id.is_none()
    }

    fn judge(
        &mut self,
        stale_id: Option<&Name>,
        out: &mut Vec<Finding>,
        check: impl FnOnce(&mut Families, &mut Context),
    ) {
        let Some(open) = &mut self.open else { return };
        let round = &open.round;
        let mut cx =
            Context { game: &self.game, round, core: &round.core, now: self.clock.now, stale_id, findings: Vec::new() };
        check(&mut open.families, &mut cx);
        let mut findings = cx.findings;
        if findings.is_empty() {
            return;
        }
        findings.retain(|finding| open.judges(finding.rule) && open.fired.insert(finding.rule));
        findings.into_iter().for_each(|finding| self.report(finding, out));
    }

    fn follow_modal(
        &mut self,
        out: &mut Vec<Finding>,
        check: impl FnOnce(&mut Modal, Moment, Around, &mut Vec<Finding>),
    ) {
        let (core, mut found) = (self.open.as_ref().map(|open| &open.round.core), Vec::new());
        check(&mut self.modal, self.clock.now, Around { core, spin_pressed: self.spin_pressed }, &mut found);
        if !found.is_empty() {
            found.into_iter().for_each(|finding| self.report(finding, out));
        }
    }

    /// Stamps a finding with its round, and with its time on the trace's own clock.
    fn report(&self, finding: Finding, out: &mut Vec<Finding>) {
        let id = || self.open.as_ref()?.round.core.ids.last().cloned();
        out.push(Finding {
            t: self.clock.origin.map(|origin| origin + finding.t.unwrap_or(self.clock.now.t)),
            round: self.rounds.checked_sub(1),
            round_id: finding.round_id.clone().or_else(id),
            ..finding
        });
    }
}
