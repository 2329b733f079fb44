//! How the current document is being looked at: the playhead, the round and the chosen finding.

use std::ops::Range;
use std::sync::Arc;

use super::timeline::Lanes;
use crate::model::Served;
use crate::model::{Action, Answer, BonusAction, Event, InfoAction, Input, Place, Record, Time, Timed};
use crate::stage::Tape;
use crate::workspace::{Content, Document, Located, built_in_book, receipt_place};

/// A tape that is longer than this is shown a round at a time.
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
pub enum Sheet {
    Receipt(Place),
    Refused(String),
    /// The script spins past the fixture's last round.
    Dealt,
    Unanswered,
}

pub struct Viewer {
    pub tape: Tape,
    pub lanes: Lanes,
    pub playhead: Time,
    pub is_playing: bool,
    pub speed: f32,
    /// The time that the timeline shows.
    pub visible: Range<Time>,
    is_zoomed: bool,
    /// From 0. In a log of receipts, the one that is on the tape.
    pub round: usize,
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
    /// The findings that are on the tape, by time, and all of them by round.
    pub marks: Vec<(Time, usize)>,
    by_round: Vec<(Option<usize>, usize)>,
    pub rounds_with_findings: usize,
    is_log: bool,
}

impl Viewer {
    pub fn new(document: &Document) -> Self {
        let mut viewer = Self {
            tape: Tape::default(),
            lanes: Lanes::default(),
            playhead: Time::ZERO,
            is_playing: true,
            speed: 1.0,
            visible: Time::ZERO..Time::ZERO,
            is_zoomed: false,
            round: 0,
            shows_correction: false,
            pointed: None,
            selected: None,
            measured: None,
            is_looping: false,
            is_by_hand: false,
            page: document.reading().edition().map(|edition| (edition.deck.tabs[0].id, 1)),
            marks: Vec::new(),
            by_round: Vec::new(),
            rounds_with_findings: 0,
            is_log: false,
        };
        viewer.refresh(document);
        viewer
    }

    /// Follows a change to the document, and stays where it is.
    pub fn refresh(&mut self, document: &Document) {
        let reading = document.reading();
        self.is_log = reading.content == Content::Receipts;
        if self.is_log {
            self.round = self.round.min(reading.chunks.len().saturating_sub(1));
        }
        self.by_round =
            reading.verdict.findings.iter().enumerate().map(|(index, found)| (found.finding.round, index)).collect();
        self.by_round.sort_unstable();
        self.rounds_with_findings =
            self.by_round.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0.is_some()).count();
        self.load_tape(document);
    }

    fn load_tape(&mut self, document: &Document) {
        let reading = document.reading();
        let (named, book) = (self.tape.modal().cloned(), self.tape.book.take());
        self.tape = match &reading.content {
            Content::Help(_) | Content::Mapping(_) => Tape::default(),
            Content::Fixture(played) => Tape::new(played.run.events.iter().cloned()),
            Content::Trace => Tape::new(reading.recorded.iter().map(|(_, timed)| timed.clone())),
            Content::Receipts => Tape::new(
                reading
                    .preview(document.game(), &Place::new(self.round, ""))
                    .into_iter()
                    .flat_map(|played| played.run.events),
            ),
        };
        let built_in = || built_in_book(document.game(), self.tape.modal()?.deck.as_ref()?);
        self.tape.book = book.filter(|_| named.as_ref() == self.tape.modal()).or_else(built_in);
        self.lanes = Lanes::of(&self.tape);
        let findings = reading.verdict.findings.iter().enumerate();
        self.marks = findings.filter_map(|(index, found)| Some((self.time_of(found)?, index))).collect();
        self.marks.sort_unstable();
        self.settle(document);
    }

    /// Brings the position within a tape that has changed.
    fn settle(&mut self, document: &Document) {
        self.playhead = self.playhead.clamp(self.tape.start(), self.tape.end());
        self.round = self.round.min(self.rounds(document).saturating_sub(1));
        (self.pointed, self.selected) = (None, None);
        self.measured.take_if(|range| range.end > self.tape.end() || range.start < self.tape.start());
        if !self.is_zoomed {
            self.fit();
        }
    }

    /// As [`Self::refresh`], with the heavy work already done in `fresh`.
    pub fn take_over(&mut self, fresh: Self, document: &Document) {
        if fresh.is_log {
            return self.refresh(document);
        }
        let Self { tape, lanes, marks, by_round, rounds_with_findings, is_log, .. } = fresh;
        (self.tape, self.lanes, self.marks, self.by_round) = (tape, lanes, marks, by_round);
        (self.rounds_with_findings, self.is_log) = (rounds_with_findings, is_log);
        self.settle(document);
    }

    /// The indices of a round's findings.
    pub fn findings_in(&self, round: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let start = |round: usize| self.by_round.partition_point(|&(of, _)| of < Some(round));
        self.by_round[start(round)..start(round + 1)].iter().map(|&(_, index)| index)
    }

    pub fn rounds(&self, document: &Document) -> usize {
        match &document.reading().content {
            Content::Fixture(played) => played.fixture.rounds.len().max(self.tape.rounds()),
            Content::Trace | Content::Help(_) | Content::Mapping(_) => self.tape.rounds(),
            Content::Receipts => document.reading().chunks.len(),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.playhead >= self.tape.end()
    }

    /// The measured range, or else the round at the playhead.
    pub fn loop_range(&self) -> Range<Time> {
        let round = Some(self.tape.round_times(self.tape.round_at(self.playhead))).filter(|times| !times.is_empty());
        self.measured.clone().or(round).unwrap_or(self.tape.start()..self.tape.end())
    }

    pub fn advance(&mut self, seconds: f32) {
        let (next, range) =
            (self.playhead + Time::from_secs(f64::from(seconds.min(0.25) * self.speed)), self.loop_range());
        let passing = &self.tape.events[self.tape.played_by(self.playhead)..self.tape.played_by(next)];
        let is_offer = |timed: &&Timed| {
            matches!(
                timed.event.action(),
                Some(Action::Bonus(BonusAction::Picking { enabled: true }) | Action::Info(InfoAction::InfoShow(_)))
            )
        };
        let stop = passing.iter().filter(|_| self.is_by_hand).find(is_offer).map(|timed| timed.t);
        self.seek(stop.unwrap_or(if self.is_looping && !range.contains(&next) { range.start } else { next }));
        self.is_playing = !self.is_at_end() && stop.is_none();
    }

    pub fn toggle(&mut self) {
        if !self.is_playing && self.is_at_end() {
            self.seek(self.tape.start());
        }
        self.is_playing = !self.is_playing;
    }

    /// Selects the next or the previous event.
    pub fn step(&mut self, forward: bool) {
        let (events, here) =
            (&self.tape.events, self.selected.filter(|&index| self.tape.events[index].t == self.playhead));
        let index = match (here, forward) {
            (Some(index), true) => index + 1,
            (Some(index), false) => index.saturating_sub(1),
            (None, true) => self.tape.played_by(self.playhead),
            (None, false) => events.partition_point(|timed| timed.t < self.playhead).saturating_sub(1),
        };
        self.go_to_event(index);
    }

    fn go_to_event(&mut self, index: usize) {
        self.is_playing = false;
        if let Some(timed) = self.tape.events.get(index) {
            self.seek(timed.t);
            self.selected = Some(index);
        }
    }

    pub fn seek(&mut self, t: Time) {
        let was_in = self.tape.round_at(self.playhead);
        self.selected = None;
        self.playhead = t.clamp(self.tape.start(), self.tape.end());
        let round = self.tape.round_at(self.playhead);
        let has_moved_on = !self.is_log && round != was_in;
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
        let (tape, round) = (&self.tape, self.tape.round_at(self.playhead));
        let times = if tape.end() - tape.start() <= LONGEST_WHOLE || tape.rounds() == 0 {
            tape.start()..tape.end()
        } else {
            tape.round_times(round)
        };
        let start = times.start.min(self.playhead);
        self.visible = start..times.end.max(start + Time::ms(1_000));
        self.is_zoomed = false;
    }

    fn show(&mut self, start: Time, span: Time) {
        let span = span.min(self.tape.end() - self.tape.start()).max(Time::ms(20));
        let start = start.min(self.tape.end() - span).max(self.tape.start());
        self.visible = start..start + span;
    }

    pub fn apply(&mut self, document: &Document, change: Move) {
        match change {
            Move::To(t) => {
                self.is_playing = false;
                self.seek(t);
            }
            Move::Round(round) => self.go_to_round(document, round),
            Move::Correction(shown) => self.shows_correction = shown,
            Move::Page(page) => self.page = page,
            Move::Speed(speed) => self.speed = speed,
            Move::Event(index) => self.go_to_event(index),
            Move::Select(event) => self.selected = event.filter(|&index| index < self.tape.events.len()),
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
            (self.round, self.playhead) = (round, Time::ZERO);
            self.load_tape(document);
        } else if !self.is_log {
            self.seek(self.tape.round_times(round).start);
        }
        (self.round, self.shows_correction) = (round, false);
    }

    /// Stops at a finding, in its round.
    pub fn point_at(&mut self, document: &Document, index: usize) {
        let Some(found) = document.reading().verdict.findings.get(index) else { return };
        found.finding.round.into_iter().for_each(|round| self.go_to_round(document, round));
        self.time_of(found).into_iter().for_each(|t| self.seek(t));
        // A round's last moment can be the next round's first.
        self.round = found.finding.round.unwrap_or(self.round);
        let correction = receipt_place(Served { round: self.round, is_correction: true });
        self.shows_correction = found.places().any(|place| place.is_within(&correction));
        self.page =
            document.reading().edition().and_then(|edition| edition.page_of(&found.finding.place)).or(self.page);
        (self.pointed, self.is_playing) = (Some(index), false);
    }

    /// Where a finding is on the tape. In a log of receipts, that is where its receipt arrives.
    pub fn time_of(&self, found: &Located) -> Option<Time> {
        if self.is_log {
            let arrival = self.receipts(0).next().filter(|_| found.finding.round == Some(self.round))?;
            return Some(self.tape.events[arrival].t);
        }
        Some(found.finding.t? - self.tape.origin)
    }

    pub fn pointed<'a>(&self, document: &'a Document) -> Option<&'a Located> {
        document.reading().verdict.findings.get(self.pointed?)
    }

    /// The chosen finding or, with none chosen, the first that fails.
    pub fn chosen<'a>(&self, document: &'a Document) -> Option<&'a Located> {
        self.pointed(document).or_else(|| document.reading().verdict.findings.iter().min_by_key(|found| !found.fails()))
    }

    /// The last receipt that a round of the tape was sent.
    pub fn last_record(&self, round: usize) -> Option<Arc<Record>> {
        match &self.tape.events[self.receipts(round).last()?].event {
            Event::Input(Input::Receipt { receipt }) => Some(receipt.clone()),
            _ => None,
        }
    }

    /// The indices of a round's `receipt` events.
    fn receipts(&self, round: usize) -> impl Iterator<Item = usize> {
        self.tape
            .round(round)
            .filter(|&index| matches!(self.tape.events[index].event, Event::Input(Input::Receipt { .. })))
    }

    pub fn sheet(&self, document: &Document) -> Sheet {
        let (reading, round) = (document.reading(), self.round);
        match &reading.content {
            Content::Help(_) | Content::Mapping(_) => Sheet::Unanswered,
            Content::Receipts => Sheet::Receipt(Place::new(round, "")),
            Content::Fixture(played) => match played.fixture.rounds.get(round) {
                Some(Answer::Settled { correction, .. }) => Sheet::Receipt(receipt_place(Served {
                    round,
                    is_correction: self.shows_correction && correction.is_some(),
                })),
                Some(Answer::Refused { reason }) => Sheet::Refused(reason.to_string()),
                None => Sheet::Dealt,
            },
            Content::Trace => {
                // The one that the chosen finding is about, or else the latest to have arrived.
                let place = |index: usize| Place::new(reading.recorded[index].0, "/receipt");
                let is_pointed_at = |index: &usize| {
                    self.pointed(document).is_some_and(|found| found.places().any(|at| at.is_within(&place(*index))))
                };
                let arrived =
                    || self.receipts(round).take_while(|&index| self.tape.events[index].t <= self.playhead).last();
                let chosen =
                    self.receipts(round).find(is_pointed_at).or_else(arrived).or_else(|| self.receipts(round).next());
                chosen.map_or(Sheet::Unanswered, |index| Sheet::Receipt(place(index)))
            }
        }
    }
}
