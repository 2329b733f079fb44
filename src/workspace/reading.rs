//! Everything that follows from a document's text.

use std::sync::Arc;

use super::Help;
use super::judge::{Content, judge, too_many};
use super::play::{Played, play};
use super::project::today;
use super::{Progress, Unchecked, Verdict};
use crate::files::{self, Chunk, Json, Records};
use crate::model::{Event, Fixture, Game, Place, Screenshot, Time, Timed, Waiver};
use crate::rules::Edition;

const MOST_RECORDS: usize = 4_000_000;

#[derive(Clone, Debug)]
pub struct Reading {
    pub text: Arc<str>,
    pub chunks: Vec<Chunk>,
    pub content: Content,
    pub verdict: Verdict,
    /// A trace's events, each with its record.
    pub recorded: Vec<(usize, Timed)>,
    pub film: Vec<(Time, Screenshot)>,
    /// Which file of which deck it is, if it is one.
    pub help: Option<Help>,
}

impl Reading {
    pub(super) fn of(
        game: &Arc<Game>,
        (text, help): (&Arc<str>, Option<&Help>),
        waivers: &[Waiver],
        progress: &Progress,
    ) -> Result<Self, Unchecked> {
        let (mut chunks, mut recorded, mut film) = (Vec::new(), Vec::new(), Vec::new());
        let records = Records::new(text.as_bytes()).take_while(|_| !progress.is_cancelled()).map(|record| {
            if chunks.len() == MOST_RECORDS {
                return Err(too_many(MOST_RECORDS, "records"));
            }
            let chunk = chunks.push_mut(record?);
            progress.reach(chunk.offset, text.len()).map(|()| chunk.clone())
        });
        let (content, mut verdict) = match help {
            Some(help) => {
                records.for_each(drop);
                help.judge(game, text).map(|(edition, verdict)| (Content::Help(Arc::new(edition)), verdict))?
            }
            None => match judge(game, records, |record, timed| match timed.event {
                Event::Screenshot(shot) => film.push((timed.t, shot)),
                _ => recorded.push((record, timed)),
            }) {
                Err(Unchecked::Mapping) => {
                    let mapping = files::mapping::read_mapping(&chunks)?;
                    (Content::Mapping(mapping.into()), Verdict::default())
                }
                judged => judged.map(|judged| (judged.content, judged.verdict))?,
            },
        };
        progress.check()?;
        if chunks.len() == MOST_RECORDS
            && let Some(error) = verdict.error
        {
            return Err(error.into());
        }
        if !waivers.is_empty() {
            verdict.waive(waivers, today());
        }
        Ok(Self { text: text.clone(), chunks, content, verdict, recorded, film, help: help.cloned() })
    }

    pub fn played(&self) -> Option<&Played> {
        match &self.content {
            Content::Fixture(played) => Some(played),
            _ => None,
        }
    }

    pub fn has_rounds(&self) -> bool {
        !matches!(self.content, Content::Help(_) | Content::Mapping(_))
    }

    pub fn edition(&self) -> Option<&Arc<Edition>> {
        if let Content::Help(edition) = &self.content { Some(edition) } else { None }
    }

    /// The value at a place, and the text that its spans refer to.
    pub fn value(&self, place: &Place) -> Option<(Json, &str)> {
        let chunk = self.chunks.get(place.record)?;
        Some((chunk.parse().ok()?.at(&place.pointer)?.clone(), &chunk.text))
    }

    /// The reference presenter's run of a receipt that is not in a fixture.
    pub fn preview(&self, game: &Arc<Game>, place: &Place) -> Option<Played> {
        let receipt = files::read_receipt(game, &self.value(place)?.0);
        receipt.unjudged.is_none().then(|| play(game, Fixture::of(receipt), None))
    }
}
