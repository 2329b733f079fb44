//! The one way in for a trace, whether it is read from a file, streamed, played from a fixture or explored.

use std::sync::Arc;

use super::round_summary::RoundSummaries;
use super::session::SessionState;
use crate::files::{BadEvent, ReadEvent, TRACE_VERSION};
use crate::model::{
    ClientFailure, Event, EventSource, Finding, Game, Party, Period, Place, Rule, RunEnding, Situations, Stall,
    StepKind, Time, rule_rows,
};

rule_rows! {
    Protocol: Error, Client, Format,
        situation None, observes [], spared [],
        must "The client answers each message with JSON lines and then `idle`, and gives the same answers each time that a run is repeated."
        what "A client started by `--client` crashes, writes a line that is not JSON, writes without end, gives no `idle` within 10 real seconds (30 as it starts), or answers the same run in two ways."
        why "Nothing that it does from then on can be judged, and a run that cannot be repeated cannot be shrunk."
        example "A `console.log` on standard output, or a duration taken from `Math.random()`."
        fix "Read the client's standard error. Send logs there, flush after `idle`, forget everything on `reset`, and use no real clock or unseeded random numbers."
}

/// Each method adds to `out`. A finding made before its round had an id is given the id when it comes, if it is still
/// in `out`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judge {
    session: SessionState,
    summaries: Option<Box<RoundSummaries>>,
    /// Whether a recording has had an error.
    has_failed: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("this trace is version {0}, and this release reads up to version {TRACE_VERSION}; update reelcheck")]
pub struct NewerTrace(u32);

impl Judge {
    pub fn new(game: Arc<Game>, summaries: RoundSummaries) -> Self {
        Self { session: SessionState::new(game), summaries: Some(summaries.into()), has_failed: false }
    }

    /// For a search, in which a fault that is ignored must leave the judge equal to what it was.
    pub fn without_summaries(game: Arc<Game>) -> Self {
        Self { session: SessionState::new(game), summaries: None, has_failed: false }
    }

    /// How many rounds have opened.
    pub fn rounds(&self) -> usize {
        self.session.rounds
    }

    /// `None` before the first wager.
    pub fn period(&self) -> Option<Period> {
        Some(self.session.round()?.period())
    }

    /// The kind of the step that is being presented, unless that is the round's first.
    pub fn later_step(&self) -> Option<StepKind> {
        self.session.round()?.later_step()
    }

    /// What has come up in the open round.
    pub fn situations(&self) -> Situations {
        self.session.situations()
    }

    /// Judges what was read from one record of a recording.
    pub fn recorded(&mut self, record: usize, read: &ReadEvent, out: &mut Vec<Finding>) -> Result<(), NewerTrace> {
        let before = out.len();
        match &read.event {
            Ok((_, Event::Meta { version, .. })) if *version > TRACE_VERSION => return Err(NewerTrace(*version)),
            Ok((Some(t), event)) => self.event(record, *t, event, out),
            Ok((None, event)) => self.session.untimed(event, out),
            Err(BadEvent { pointer, message }) => {
                self.session.report(Finding::new(Rule::InvalidEvent, Place::new(record, pointer), message), out);
            }
        }
        if let Some(slip) = &read.slip {
            self.session.misspelt(slip, record, out);
        }
        self.has_failed |= has_error(&out[before..]);
        Ok(())
    }

    /// The time, on the trace's own clock, after a silence in which a limit would run out. `None` if none would.
    #[cfg(feature = "serve")]
    pub fn overdue_after(&self, silence: Time) -> Option<Time> {
        self.session.overdue_after(silence)
    }

    /// Judges an event of a run. A receipt that was repeated on purpose, or that the next wager overtook, says nothing of
    /// the server. Nor does the wallet between two rounds, a seed or a stake, since a fixture's rounds are written one by one.
    pub fn played(&mut self, record: usize, t: Time, event: &Event, source: EventSource, out: &mut Vec<Finding>) {
        let before = out.len();
        self.event(record, t, event, out);
        let is_the_runs_doing = |finding: &mut Finding| match source {
            _ if matches!(
                finding.rule,
                Rule::WalletGap | Rule::WalletWrong | Rule::SeedReused | Rule::StakeTaken | Rule::PurchaseTaken
            ) =>
            {
                true
            }
            EventSource::Script(_) => finding.rule.row().party == Party::Server,
            EventSource::Server(served) => finding.rule == Rule::OldReceipt && Some(served.round) < finding.round,
            EventSource::Run => false,
        };
        if out.len() > before {
            out.extract_if(before.., is_the_runs_doing).for_each(drop);
        }
    }

    /// After the latest event, the client of a run sent one that lacks what its type needs.
    pub fn invalid_reply(&self, message: String, out: &mut Vec<Finding>) {
        self.session.report_on_latest(Rule::InvalidEvent, message, out);
    }

    fn event(&mut self, record: usize, t: Time, event: &Event, out: &mut Vec<Finding>) {
        let Some(summaries) = &mut self.summaries else { return self.session.event(record, t, event, out) };
        let before = out.len();
        if event.is_wager() {
            let closed = summaries.before_wager(&self.session, t);
            self.session.event(record, t, event, out);
            summaries.after_closing(closed, &out[before..]);
        } else {
            summaries.before_event(&self.session, t, event);
            self.session.event(record, t, event, out);
            summaries.after_event(&out[before..]);
        }
    }

    /// Judges the end of a run or, with no `ending`, of a recording. It is the last call: the judge is too large to move.
    pub fn finish(&mut self, ending: Option<&RunEnding>, out: &mut Vec<Finding>) -> RoundSummaries {
        let session = &mut self.session;
        let Some(mut summaries) = self.summaries.take() else {
            finish_session(session, ending, out);
            return RoundSummaries::default();
        };
        let (closed, before) = (summaries.close_round(session), out.len());
        finish_session(session, ending, out);
        if ending.is_none() && !self.has_failed && !has_error(&out[before..]) {
            session.require_a_whole_round(out);
        }
        summaries.after_closing(closed, &out[before..]);
        *summaries
    }
}

fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| !finding.rule.is_warning())
}

fn finish_session(session: &mut SessionState, ending: Option<&RunEnding>, out: &mut Vec<Finding>) {
    match ending {
        None => return session.finish(out),
        Some(RunEnding::Breach(ClientFailure::Protocol(message))) => {
            return session.report_on_latest(Rule::Protocol, message.clone(), out);
        }
        Some(RunEnding::Breach(ClientFailure::Unstartable(_))) => return,
        // The server gave an old round's id, and the client is right to wait.
        Some(RunEnding::Stuck(Stall::Silence)) if session.round().is_some_and(|round| round.awaits_answer()) => {}
        Some(RunEnding::Stuck(stall)) => session.give_up(stall, out),
        Some(RunEnding::Done | RunEnding::CutOff) => {}
    }
    if session.rounds > 0 {
        session.finish(out);
    }
}
