//! Cuts one round out of a long file, with as little else as it needs to fail in the same way.

use std::collections::BTreeSet;

use super::error::EditError;
use super::judged_text::JudgedText;
use super::open_file::Document;
use crate::check::Content;
use crate::files::splice;
use crate::model::{Action, Event, Input, Rule, Timed};

/// The most rounds just before that are tried as context.
const MOST_BEFORE: usize = 3;

/// The rules that fire in one round.
fn fired(judged: &JudgedText, round: usize) -> BTreeSet<Rule> {
    let findings =
        judged.verdict.findings.iter().map(|found| &found.finding).filter(|finding| finding.round == Some(round));
    // A cut makes a round the last, and a name that was reported earlier the first of its kind.
    findings
        .map(|finding| finding.rule)
        .filter(|rule| !matches!(rule, Rule::Incomplete | Rule::NoRounds | Rule::UnknownEvent | Rule::MisspeltField))
        .collect()
}

impl Document {
    /// A new, unsaved document. It is checked to break the same rules in that round.
    pub fn extract(&self, round: usize) -> Result<Self, EditError> {
        let judged = self.judged();
        let no_round = || EditError::NoRound;
        match judged.content {
            Content::Fixture(_) => {
                return Err(EditError::AlreadySmall);
            }
            Content::Receipts => {
                judged.chunks.get(round).ok_or_else(no_round)?;
                return self.extract_receipt(round);
            }
            Content::Help(_) | Content::Mapping(_) | Content::StakeTable | Content::GameFile => return Err(no_round()),
            Content::Trace => {}
        }
        let cutter = RoundCutter::new(judged);
        cutter.wagers.get(round).ok_or_else(no_round)?;
        let (wanted, named) = (fired(judged, round), cutter.named_by(round));
        let with_named = [BTreeSet::new(), named].into_iter();
        let choices = (0..=MOST_BEFORE.min(round)).flat_map(|before| {
            with_named
                .clone()
                .map(move |named| named.into_iter().chain(round - before..=round).collect::<BTreeSet<_>>())
        });
        let attempt = |rounds: BTreeSet<usize>| {
            Self::unsaved(self.game(), cutter.text(&rounds))
                .ok()
                .filter(|cut| fired(cut.judged(), rounds.len() - 1) == wanted)
        };
        choices.into_iter().find_map(attempt).ok_or(EditError::NotExtractable)
    }
}

impl Document {
    /// A finding on the wallet or the meter needs the receipts before it too.
    fn extract_receipt(&self, record: usize) -> Result<Self, EditError> {
        let judged = self.judged();
        let cut = |before: usize| {
            let lines = judged.chunks[record - before..=record].iter().map(|chunk| format!("{}\n", chunk.text));
            Self::unsaved(self.game(), lines.collect())
        };
        for before in 0..=MOST_BEFORE.min(record) {
            if let Ok(cut) = cut(before)
                && fired(cut.judged(), before) == fired(judged, record)
            {
                return Ok(cut);
            }
        }
        cut(0)
    }
}

struct RoundCutter<'a> {
    judged: &'a JudgedText,
    /// Indices into the recorded events.
    wagers: Vec<usize>,
}

impl<'a> RoundCutter<'a> {
    fn new(judged: &'a JudgedText) -> Self {
        let events = judged.recorded.iter().enumerate();
        let wagers = events.filter(|(_, (_, timed))| timed.event.is_wager()).map(|(index, _)| index).collect();
        Self { judged, wagers }
    }

    fn event(&self, index: usize) -> &Event {
        &self.judged.recorded[index].1.event
    }

    /// A round's part of the file starts at the press that led to its wager.
    fn start(&self, round: usize) -> usize {
        let Some(&wager) = self.wagers.get(round) else { return self.judged.recorded.len() };
        let after = round.checked_sub(1).map_or(0, |before| self.wagers[before] + 1);
        (after..wager)
            .rfind(|&index| matches!(self.event(index), Event::Input(Input::PressSpin | Input::PressBuy)))
            .unwrap_or(wager)
    }

    /// The earlier rounds whose ids a round's events carry.
    fn named_by(&self, round: usize) -> BTreeSet<usize> {
        let id = |index: usize| match self.event(index) {
            Event::Client { round_id, .. } => round_id.as_ref(),
            Event::Input(Input::Receipt { receipt }) => receipt.round_id.as_ref(),
            _ => None,
        };
        let mut ids: BTreeSet<_> = (self.wagers[round]..self.start(round + 1)).filter_map(id).collect();
        let receipts = (self.wagers[0]..self.wagers[round]).filter(|&index| self.event(index).kind() == "receipt");
        let owners = receipts.filter(|&index| id(index).is_some_and(|id| ids.remove(id)));
        owners.map(|index| self.wagers.partition_point(|&wager| wager < index) - 1).collect()
    }

    fn text(&self, rounds: &BTreeSet<usize>) -> String {
        let (recorded, chunks) = (&self.judged.recorded, &self.judged.chunks);
        let record = |index: usize| recorded.get(index).map_or(chunks.len(), |(record, _)| *record);
        let (first, last) = (self.start(*rounds.first().unwrap_or(&0)), *rounds.last().unwrap_or(&0));
        // What the first round inherits: the recording's `meta`, and the balance.
        let meta = (0..first).take(1).filter(|&index| matches!(self.event(index), Event::Meta { .. }));
        let balance = (0..first).rfind(|&index| matches!(self.event(index).action(), Some(Action::Balance { .. })));
        let mut records: Vec<usize> = meta.chain(balance).map(record).collect();
        for &round in rounds {
            let end = if round == last {
                self.wagers.get(round + 1).copied().unwrap_or(recorded.len())
            } else {
                self.start(round + 1)
            };
            records.extend(record(self.start(round))..record(end));
        }
        let mut lines: Vec<String> = records.into_iter().map(|record| chunks[record].text.clone()).collect();
        lines.extend(
            self.wagers.get(last + 1).map(|&next| splice::text_of(&Timed { t: recorded[next].1.t, event: Event::End })),
        );
        lines.join("\n") + "\n"
    }
}
