//! `trace/*` on the recording itself.

use std::collections::BTreeSet;

use strum::VariantNames;

use super::clock::Moment;
use super::round::RoundState;
use crate::files::{FieldSlip, pointer_segment};
use crate::model::{Event, Finding, Game, Name, PhaseKind, Place, Rule, Time, rule_rows, words};

rule_rows! {
    InvalidEvent: Error, Client, Format,
        situation None, observes [], spared [],
        must "Each line is one event, with the fields of its type."
        what "A line is not JSON, or an event lacks what its type needs. The rest is still judged."
        why "An event that cannot be read may hide a violation, or cause a false one."
        example "A `cellsLand` has three cells and two symbols."
        fix "Write one JSON object a line, with `t`, `type` and the fields of that type. Amounts are in minor units, such as cents."
    TimeBackwards: Error, Client, Format,
        situation None, observes [], spared [],
        must "`t` never decreases."
        what "An event's time, `t`, is earlier than that of the event before it. It is judged as if no time had passed."
        why "Limits cannot be measured on a clock that goes back."
        example "`performance.now()` starts again after a page reload."
        fix "Use one clock for the whole recording, such as `performance.timeOrigin + performance.now()`."
    NoRounds: Error, Client, Format,
        situation None, observes [], spared [],
        must "The trace holds at least one whole round."
        what "The trace has no wager and never opens the info modal, or it has no other error and ends before any round is finished. A round with a blocking receipt counts once the client has reconciled."
        why "With no whole round to judge, a pass would mean nothing."
        example "The recorder logs presses and phases but no requests."
        fix "Log `wager` when the bet is sent, and record until Spin is enabled again."
    Incomplete: Warning, Client, Format,
        situation None, observes [Cells, Phases], spared [],
        must "The recording runs to the end of its last round."
        what "The trace ends in an unfinished round."
        why "The rest of that round has not been checked."
        example "The recording stops during the popup."
        fix "Record until Spin is enabled again. A round whose blocking receipt is never corrected always gives this warning."
    OldReceipt: Warning, Server, Format,
        situation None, observes [], spared [],
        must "Each round has an id of its own."
        what "A receipt has an earlier round's id. In a trace, it is ignored and does not count as the answer to a request."
        why "It is a late answer, or the server reuses ids, and then rounds cannot be told apart."
        example "A mock server calls every round `r-1`."
        fix "Give each round an id of its own."
    UnknownEvent: Warning, Client, Format,
        situation None, observes [], spared [],
        must "Types and phases are spelt as the trace format has them."
        what "A type or a phase is unknown. It is reported once, shown on the timeline and never judged."
        why "A misspelt name would otherwise switch a check off unnoticed."
        example "`cellLand` for `cellsLand`."
        fix "Correct the name. An event of your own can stay."
    MisspeltField: Warning, Client, Format, situation None, observes [], spared [],
        must "An event's fields are spelt as the trace format has them."
        what "An event lacks an optional field, and has one with nearly that name. It is reported once."
        why "What the field says is not judged."
        example "`roundID` for `roundId`, which hides every stale completion."
        fix "Correct the name. If the field is one of your own, give it a name less like ours."
}

/// Past this many unknown names, one is forgotten for each that is new.
const MOST_UNKNOWN: usize = 1_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TraceFormatCheck {
    last_written: Option<Time>,
    /// Each unknown name so far, with the field that it stood in.
    unknown: BTreeSet<(&'static str, Name)>,
}

impl TraceFormatCheck {
    /// A live recording can go on after an `end`, whose time was then not the page's own.
    pub fn time(&mut self, t: Time, record: usize, is_end: bool) -> Option<Finding> {
        let before = if is_end { self.last_written } else { self.last_written.replace(t) };
        let before = before.filter(|&before| t < before)?;
        let message = format!(
            "The time, `t`, goes back by {}. The event is judged as if no time had passed.",
            (before - t).length()
        );
        Some(Finding::new(Rule::TimeBackwards, Place::new(record, "/t"), message))
    }

    pub fn field(&mut self, slip: &FieldSlip, record: usize) -> Option<Finding> {
        let FieldSlip { written, meant } = slip;
        if self.unknown.len() > MOST_UNKNOWN || !self.unknown.insert((meant, written.clone())) {
            return None;
        }
        let message =
            format!("The field `{}` is unknown, and is not judged. Did you mean `{meant}`?", words::brief(written));
        Some(Finding::new(Rule::MisspeltField, Place::new(record, pointer_segment(written)), message))
    }

    pub fn name(&mut self, game: &Game, event: &Event, record: usize) -> Option<Finding> {
        let is_of_bonus = |kind: &str| game.pick_bonus.is_none() && Event::bonus_types().any(|other| other == kind);
        let is_of_steps = |kind: &str| game.step_rules.is_none() && Event::step_types().any(|other| other == kind);
        let is_of_controls = |kind: &str| !game.reads_controls() && Event::control_types().any(|other| other == kind);
        let is_in_game = |kind: &&str| !is_of_bonus(kind) && !is_of_steps(kind) && !is_of_controls(kind);
        let (field, name, known): (_, _, Vec<&str>) = match event {
            Event::Unknown { phase: Some(phase), .. } => (
                "phase",
                phase,
                PhaseKind::VARIANTS.iter().copied().filter(|name| PhaseKind::named(game, name).is_some()).collect(),
            ),
            Event::Unknown { kind, .. } => ("type", kind, Event::types().filter(is_in_game).collect()),
            _ => return None,
        };
        if !self.unknown.insert((field, name.clone())) {
            return None;
        }
        if self.unknown.len() > MOST_UNKNOWN {
            self.unknown.pop_first();
        }
        let advice = match words::nearest(name, known)? {
            _ if is_of_steps(name) => format!(
                "It belongs to rounds of many steps, and the game file of `{}` is not version 2",
                words::brief(&game.id)
            ),
            _ if is_of_controls(name) => {
                format!("It needs `playControls` in the game file of `{}`, or a market", words::brief(&game.id))
            }
            _ if is_of_bonus(name) => {
                format!("It belongs to a Pick & Click bonus, and the game `{}` has none", words::brief(&game.id))
            }
            (nearest, _) => format!("The nearest known one is `{nearest}`"),
        };
        let message = format!("The {field} `{}` is unknown, and is not judged. {advice}.", words::brief(name));
        Some(Finding::new(Rule::UnknownEvent, Place::new(record, format!("/{field}")), message))
    }
}

/// `round` is the last one. A trace of the modal alone needs none.
pub fn at_end(game: &Game, round: Option<&RoundState>, was_modal_opened: bool, end: Moment) -> Option<Finding> {
    match round {
        None if !was_modal_opened => {
            Some(Finding::new(Rule::NoRounds, end.place(), "The trace has no `wager`, so no round was checked."))
        }
        // A client that has handed a round of steps back too soon has been told so, and its recording lacks nothing.
        Some(round) if game.step_rules.is_some() && round.status.spin_enabled && round.status.released.is_some() => {
            None
        }
        Some(round) if !round.status.finished => {
            let message =
                format!("The trace ends at {}, while {} still has {}.", end.t, round.status.name(), round.owed(game));
            Some(Finding::new(Rule::Incomplete, end.place(), message))
        }
        _ => None,
    }
}

pub fn no_round_finished(end: Moment) -> Finding {
    Finding::new(
        Rule::NoRounds,
        end.place(),
        "The trace ends before any round is finished, so no whole round was checked.",
    )
}

pub fn old_receipt(id: &Name, now: Moment) -> Finding {
    let message =
        format!("The receipt at {} has the id of the earlier round {id}, so it was not taken as an answer.", now.t);
    Finding::new(Rule::OldReceipt, Place::new(now.record, "/receipt/roundId"), message)
}
