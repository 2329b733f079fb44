//! How the current document is being looked at: the playhead, the round and the chosen finding.

use std::ops::Range;
use std::sync::Arc;

use super::lanes::Lanes;
use crate::check::{Content, LocatedFinding, receipt_place};
use crate::decks::built_in_layout;
use crate::document::Document;
use crate::model::{
    Action, BonusAction, Event, FixtureRound, InfoAction, Input, Place, RawReceipt, Served, Time, Timed,
};
use crate::stage::IndexedTrace;

/// A trace that is longer than this is shown a round at a time.
const LONGEST_WHOLE: Time = Time::ms(45_000);

#[derive(Clone, Copy, Debug)]
pub enum Move {
    To(Time),
    /// Goes to an event, and selects it.
    Event(usize),
    Select(Option<usize>),
    /// The two ends of a range, in either order.
    Measure(Option<(Time, Time)>),
    Round(usize),
    /// Goes to a step of the round, and shows it in the form.
    Step(usize),
    Correction(bool),
    Speed(f32),
    Page(Option<(char, u8)>),
    /// Scales the visible time by `factor` around `about`, then shifts it.
    Zoom {
        about: Time,
        factor: f64,
        shift: Time,
    },
}

/// What the receipt form has to show for a round.
pub enum ShownReceipt {
    Receipt(Place),
    Refused(String),
    /// The script spins past the fixture's last round.
    Dealt,
    Unanswered,
}

pub struct Viewer {
    pub trace: IndexedTrace,
    pub lanes: Lanes,
    pub playhead: Time,
    pub is_playing: bool,
    pub speed: f32,
    /// The time that the timeline shows.
    pub visible: Range<Time>,
    is_zoomed: bool,
    /// From 0. In a log of receipts, the one that is in the trace.
    pub round: usize,
    /// The step of that round that the form shows. It follows the playhead.
    pub step: usize,
    pub shows_correction: bool,
    /// An index into the verdict's findings.
    pub pointed: Option<usize>,
    /// The event whose line is shown.
    pub selected: Option<usize>,
    pub measured: Option<Range<Time>>,
    pub is_looping: bool,
    /// Whether playing stops each time that a bonus or the modal waits for a click.
    pub is_by_hand: bool,
    /// In a deck, the page on show, or `None` for all of them.
    pub page: Option<(char, u8)>,
    /// The findings that are in the trace, by time, and all of them by round.
    pub marks: Vec<(Time, usize)>,
    by_round: Vec<(Option<usize>, usize)>,
    pub rounds_with_findings: usize,
    /// The findings that fail, and then the others.
    by_weight: Vec<usize>,
    /// Whether an edit is being judged, so that the document is behind what has been typed.
    pub is_awaiting_edit: bool,
    is_log: bool,
}

impl Viewer {
    pub fn new(document: &Document) -> Self {
        let mut viewer = Self {
            trace: IndexedTrace::default(),
            lanes: Lanes::default(),
            playhead: Time::ZERO,
            is_playing: true,
            speed: 1.0,
            visible: Time::ZERO..Time::ZERO,
            is_zoomed: false,
            round: 0,
            step: 0,
            shows_correction: false,
            pointed: None,
            selected: None,
            measured: None,
            is_looping: false,
            is_by_hand: false,
            page: document.judged().localised().map(|localised| (localised.deck.tabs[0].id, 1)),
            marks: Vec::new(),
            by_round: Vec::new(),
            rounds_with_findings: 0,
            by_weight: Vec::new(),
            is_awaiting_edit: false,
            is_log: false,
        };
        viewer.refresh(document);
        viewer
    }

    /// Follows a change to the document, and stays where it is.
    pub fn refresh(&mut self, document: &Document) {
        let judged = document.judged();
        self.is_log = judged.content == Content::Receipts;
        if self.is_log {
            self.round = self.round.min(judged.chunks.len().saturating_sub(1));
        }
        self.by_round =
            judged.verdict.findings.iter().enumerate().map(|(index, found)| (found.finding.round, index)).collect();
        self.by_round.sort_unstable();
        self.by_weight = (0..judged.verdict.findings.len()).collect();
        self.by_weight.sort_by_key(|&index| {
            let found = &judged.verdict.findings[index];
            (!found.fails(), !found.counts())
        });
        self.rounds_with_findings =
            self.by_round.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0.is_some()).count();
        self.load_trace(document);
    }

    fn load_trace(&mut self, document: &Document) {
        let judged = document.judged();
        let (named, layout) = (self.trace.modal().cloned(), self.trace.layout.take());
        self.trace = match &judged.content {
            Content::Help(_) | Content::Mapping(_) | Content::StakeTable | Content::GameFile => IndexedTrace::default(),
            Content::Fixture(played) => IndexedTrace::new(played.run.events.iter().cloned()),
            Content::Trace => IndexedTrace::new(judged.recorded.iter().map(|(_, timed)| timed.clone())),
            Content::Receipts => {
                let preview = judged.preview(document.game(), &Place::new(self.round, ""));
                IndexedTrace::new(preview.into_iter().flat_map(|played| played.run.events))
            }
        };
        let built_in = || built_in_layout(document.game(), self.trace.modal()?.deck.as_ref()?);
        self.trace.layout = match layout {
            Some(layout) if named.as_ref() == self.trace.modal() => Some(layout),
            _ => built_in(),
        };
        self.lanes = Lanes::of(&self.trace);
        let findings = judged.verdict.findings.iter().enumerate();
        self.marks = findings.filter_map(|(index, found)| Some((self.time_of(found)?, index))).collect();
        self.marks.sort_unstable();
        self.settle(document);
    }

    /// Brings the position within a trace that has changed.
    fn settle(&mut self, document: &Document) {
        self.playhead = self.playhead.clamp(self.trace.start(), self.trace.end());
        self.round = self.round.min(self.rounds(document).saturating_sub(1));
        (self.pointed, self.selected) = (None, None);
        self.measured.take_if(|range| range.end > self.trace.end() || range.start < self.trace.start());
        if !self.is_zoomed {
            self.fit();
        }
    }

    /// As [`Self::refresh`], with the heavy work already done in `fresh`.
    pub fn take_over(&mut self, mut fresh: Self, document: &Document) {
        (self.rounds_with_findings, self.is_log) = (fresh.rounds_with_findings, fresh.is_log);
        std::mem::swap(&mut self.by_round, &mut fresh.by_round);
        std::mem::swap(&mut self.by_weight, &mut fresh.by_weight);
        if self.is_log {
            self.round = self.round.min(self.rounds(document).saturating_sub(1));
            return self.load_trace(document);
        }
        if self.trace.layout.is_some() && self.trace.modal() == fresh.trace.modal() {
            fresh.trace.layout = self.trace.layout.take();
        }
        std::mem::swap(&mut self.trace, &mut fresh.trace);
        std::mem::swap(&mut self.lanes, &mut fresh.lanes);
        std::mem::swap(&mut self.marks, &mut fresh.marks);
        // Freeing a long trace takes many frames.
        std::thread::spawn(move || drop(fresh));
        self.settle(document);
    }

    /// The indices of a round's findings.
    pub fn findings_in(&self, round: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let start = |round: usize| self.by_round.partition_point(|&(of, _)| of < Some(round));
        self.by_round[start(round)..start(round + 1)].iter().map(|&(_, index)| index)
    }

    pub fn rounds(&self, document: &Document) -> usize {
        match &document.judged().content {
            Content::Fixture(played) => played.fixture.rounds.len().max(self.trace.rounds()),
            Content::Trace | Content::Help(_) | Content::Mapping(_) | Content::StakeTable | Content::GameFile => {
                self.trace.rounds()
            }
            Content::Receipts => document.judged().chunks.len(),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.playhead >= self.trace.end()
    }

    /// The measured range, or else the round at the playhead.
    pub fn loop_range(&self) -> Range<Time> {
        let round = Some(self.trace.round_times(self.trace.round_at(self.playhead))).filter(|times| !times.is_empty());
        self.measured.clone().or(round).unwrap_or(self.trace.start()..self.trace.end())
    }

    pub fn advance(&mut self, seconds: f32) {
        let (next, range) =
            (self.playhead + Time::from_secs(f64::from(seconds.min(0.25) * self.speed)), self.loop_range());
        let passing = &self.trace.events[self.trace.played_by(self.playhead)..self.trace.played_by(next)];
        let is_offer = |timed: &&Timed| {
            let action = timed.event.action();
            matches!(
                action,
                Some(Action::Bonus(BonusAction::Picking { enabled: true }) | Action::Info(InfoAction::InfoShow(_)))
            )
        };
        let stop = if self.is_by_hand { passing.iter().find(is_offer).map(|timed| timed.t) } else { None };
        self.seek(stop.unwrap_or(if self.is_looping && !range.contains(&next) { range.start } else { next }));
        self.is_playing = !self.is_at_end() && stop.is_none();
    }

    pub fn toggle(&mut self) {
        if !self.is_playing && self.is_at_end() {
            self.seek(self.trace.start());
        }
        self.is_playing = !self.is_playing;
    }

    /// Selects the next or the previous event.
    pub fn step(&mut self, forward: bool) {
        let (events, here) =
            (&self.trace.events, self.selected.filter(|&index| self.trace.events[index].t == self.playhead));
        let index = match (here, forward) {
            (Some(index), true) => index + 1,
            (Some(index), false) => index.saturating_sub(1),
            (None, true) => self.trace.played_by(self.playhead),
            (None, false) => events.partition_point(|timed| timed.t < self.playhead).saturating_sub(1),
        };
        self.go_to_event(index);
    }

    fn go_to_event(&mut self, index: usize) {
        self.is_playing = false;
        if let Some(timed) = self.trace.events.get(index) {
            self.seek(timed.t);
            self.selected = Some(index);
        }
    }

    pub fn seek(&mut self, t: Time) {
        let (was_in, was_at_step) = (self.trace.round_at(self.playhead), self.trace.step_at(self.playhead));
        self.selected = None;
        self.playhead = t.clamp(self.trace.start(), self.trace.end());
        let round = self.trace.round_at(self.playhead);
        let has_moved_on = !self.is_log && round != was_in;
        if self.trace.step_at(self.playhead) != was_at_step || has_moved_on {
            self.step = self.trace.step_at(self.playhead);
        }
        if has_moved_on {
            (self.round, self.shows_correction) = (round, false);
        }
        if !self.is_zoomed && has_moved_on {
            self.fit();
        } else if !(self.visible.start..=self.visible.end).contains(&self.playhead) {
            let span = self.visible.end - self.visible.start;
            self.show(self.playhead - span.share(10), span);
        }
    }

    pub fn fit(&mut self) {
        let (trace, round) = (&self.trace, self.trace.round_at(self.playhead));
        let times = if trace.end() - trace.start() <= LONGEST_WHOLE || trace.rounds() == 0 {
            trace.start()..trace.end()
        } else {
            trace.round_times(round)
        };
        let start = times.start.min(self.playhead);
        self.visible = start..times.end.max(start + Time::ms(1_000));
        self.is_zoomed = false;
    }

    fn show(&mut self, start: Time, span: Time) {
        let span = span.min(self.trace.end() - self.trace.start()).max(Time::ms(20));
        let start = start.min(self.trace.end() - span).max(self.trace.start());
        self.visible = start..start + span;
    }

    pub fn apply(&mut self, document: &Document, change: Move) {
        match change {
            Move::To(t) => {
                self.is_playing = false;
                self.seek(t);
            }
            Move::Round(round) => self.go_to_round(document, round),
            Move::Step(step) => self.go_to_step(step),
            Move::Correction(shown) => self.shows_correction = shown,
            Move::Page(page) => self.page = page,
            Move::Speed(speed) => self.speed = speed,
            Move::Event(index) => self.go_to_event(index),
            Move::Select(event) => self.selected = event.filter(|&index| index < self.trace.events.len()),
            Move::Measure(ends) => {
                self.measured = ends.map(|(a, b)| a.min(b)..a.max(b)).filter(|range| !range.is_empty())
            }
            Move::Zoom { about, factor, shift } => self.zoom(about, factor, shift),
        }
    }

    pub fn zoom(&mut self, about: Time, factor: f64, shift: Time) {
        let scaled = |time: Time| Time::from_secs(time.secs() * factor);
        self.is_zoomed = true;
        self.show(about - scaled(about - self.visible.start) + shift, scaled(self.visible.end - self.visible.start));
    }

    fn go_to_round(&mut self, document: &Document, round: usize) {
        let round = round.min(self.rounds(document).saturating_sub(1));
        if self.is_log && round != self.round {
            (self.round, self.step, self.playhead) = (round, 0, Time::ZERO);
            self.load_trace(document);
        } else if !self.is_log {
            self.seek(self.trace.round_times(round).start);
        }
        (self.round, self.shows_correction) = (round, false);
    }

    /// A step that the run never comes to is still shown in the form.
    fn go_to_step(&mut self, step: usize) {
        self.is_playing = false;
        if let Some(t) = self.trace.step_landed(if self.is_log { 0 } else { self.round }, step) {
            self.seek(t);
        }
        self.step = step;
    }

    /// Stops at a finding, in its round.
    pub fn point_at(&mut self, document: &Document, index: usize) {
        let Some(found) = document.judged().verdict.findings.get(index) else { return };
        if let Some(round) = found.finding.round {
            self.go_to_round(document, round);
        }
        if let Some(t) = self.time_of(found) {
            self.seek(t);
        }
        // A round's last moment can be the next round's first.
        self.round = found.finding.round.unwrap_or(self.round);
        self.step = found.finding.step.unwrap_or(self.step);
        let correction = receipt_place(Served { round: self.round, is_correction: true });
        self.shows_correction = found.places().any(|place| place.is_within(&correction));
        self.page =
            document.judged().localised().and_then(|localised| localised.page_of(&found.finding.place)).or(self.page);
        (self.pointed, self.is_playing) = (Some(index), false);
    }

    /// Where a finding is in the trace. In a log of receipts, that is where its receipt arrives, or where its step has landed.
    pub fn time_of(&self, found: &LocatedFinding) -> Option<Time> {
        if self.is_log {
            if found.finding.round != Some(self.round) {
                return None;
            }
            if let Some(t) = found.finding.step.and_then(|step| self.trace.step_landed(0, step)) {
                return Some(t);
            }
            let arrival = self.receipts(0).next()?;
            return Some(self.trace.events[arrival].t);
        }
        Some(found.finding.t? - self.trace.origin)
    }

    pub fn pointed<'a>(&self, document: &'a Document) -> Option<&'a LocatedFinding> {
        document.judged().verdict.findings.get(self.pointed?)
    }

    /// The chosen finding or, with none chosen, the first that fails.
    pub fn chosen<'a>(&self, document: &'a Document) -> Option<&'a LocatedFinding> {
        document.judged().verdict.findings.get(self.chosen_index()?)
    }

    pub fn chosen_index(&self) -> Option<usize> {
        self.pointed.or(self.by_weight.first().copied())
    }

    /// Errors come first, then warnings, and then what is waived or expected.
    pub fn next_finding(&self) -> Option<usize> {
        let place = self.pointed.and_then(|pointed| self.by_weight.iter().position(|&index| index == pointed));
        self.by_weight.get(place.map_or(0, |place| (place + 1) % self.by_weight.len())).copied()
    }

    /// The last receipt that a round of the trace was sent.
    pub fn last_record(&self, round: usize) -> Option<Arc<RawReceipt>> {
        match &self.trace.events[self.receipts(round).last()?].event {
            Event::Input(Input::Receipt { receipt }) => Some(receipt.clone()),
            _ => None,
        }
    }

    /// The indices of a round's `receipt` events.
    fn receipts(&self, round: usize) -> impl Iterator<Item = usize> {
        self.trace
            .round(round)
            .filter(|&index| matches!(self.trace.events[index].event, Event::Input(Input::Receipt { .. })))
    }

    pub fn shown_receipt(&self, document: &Document) -> ShownReceipt {
        let (judged, round) = (document.judged(), self.round);
        match &judged.content {
            Content::Help(_) | Content::Mapping(_) | Content::StakeTable | Content::GameFile => {
                ShownReceipt::Unanswered
            }
            Content::Receipts => ShownReceipt::Receipt(Place::new(round, "")),
            Content::Fixture(played) => match played.fixture.rounds.get(round) {
                Some(FixtureRound::Settled { correction, .. }) => ShownReceipt::Receipt(receipt_place(Served {
                    round,
                    is_correction: self.shows_correction && correction.is_some(),
                })),
                Some(FixtureRound::Refused { reason }) => ShownReceipt::Refused(reason.to_string()),
                None => ShownReceipt::Dealt,
            },
            Content::Trace => {
                // The one that the chosen finding is about, or else the latest to have arrived.
                let place = |index: usize| Place::new(judged.recorded[index].0, "/receipt");
                let is_pointed_at = |index: &usize| {
                    self.pointed(document).is_some_and(|found| found.places().any(|at| at.is_within(&place(*index))))
                };
                let arrived =
                    || self.receipts(round).take_while(|&index| self.trace.events[index].t <= self.playhead).last();
                let chosen =
                    self.receipts(round).find(is_pointed_at).or_else(arrived).or_else(|| self.receipts(round).next());
                chosen.map_or(ShownReceipt::Unanswered, |index| ShownReceipt::Receipt(place(index)))
            }
        }
    }
}
