//! Everything that follows from a document's text.

use std::sync::Arc;

use crate::check::{
    CheckError, Content, PlayedFixture, Progress, ProjectPolicy, StakeFile, Verdict, judge, judge_deck_file, play,
    too_many,
};
use crate::decks::{DeckFile, LocalisedDeck};
use crate::files::{self, Chunk, FileError, Json, Records, Unwrapper, Wanted};
use crate::model::{Event, Fixture, Game, Name, ObservedTerms, Place, RawReceipt, Screenshot, Time, Timed};
use crate::rules::{PARTS_WITHIN, RoundSoFar};

const MOST_RECORDS: usize = 4_000_000;

#[derive(Clone, Debug)]
pub struct JudgedText {
    pub text: Arc<str>,
    pub chunks: Vec<Chunk>,
    pub content: Content,
    pub verdict: Verdict,
    /// A trace's events, each with its record.
    pub recorded: Vec<(usize, Timed)>,
    pub screenshots: Vec<(Time, Screenshot)>,
    /// Which file of which deck it is, if it is one.
    pub deck_file: Option<DeckFile>,
    pub stake_file: Option<StakeFile>,
    /// Why a game file cannot be used yet. It may pass through such states while it is edited.
    pub game_problem: Option<FileError>,
}

/// For a log whose records are not all ours as they stand.
fn unwrapper<'a>(content: &Content, verdict: &'a Verdict) -> Option<Unwrapper<'a>> {
    let wanted = if *content == Content::Trace { Wanted::Events } else { Wanted::Receipts };
    verdict.game.as_deref().filter(|_| verdict.was_unwrapped).map(|game| Unwrapper { game, wanted })
}

impl JudgedText {
    pub fn of(
        game: &Arc<Game>,
        (text, deck_file): (&Arc<str>, Option<&DeckFile>),
        policy: &ProjectPolicy,
        progress: &Progress,
    ) -> Result<Self, CheckError> {
        let (mut chunks, mut recorded, mut screenshots) = (Vec::new(), Vec::new(), Vec::new());
        let records = Records::new(text.as_bytes()).take_while(|_| !progress.is_cancelled()).map(|record| {
            if chunks.len() == MOST_RECORDS {
                return Err(too_many(MOST_RECORDS, "records"));
            }
            let chunk = chunks.push_mut(record?);
            progress.reach(chunk.offset, text.len()).map(|()| chunk.clone())
        });
        let mut game_problem = None;
        let (content, mut verdict) = match deck_file {
            Some(deck_file) => {
                records.for_each(drop);
                judge_deck_file(game, deck_file, text)
                    .map(|(localised, verdict)| (Content::Help(Arc::new(localised)), verdict))?
            }
            None => match judge(game, records, policy, |record, timed| match timed.event {
                Event::Screenshot(shot) => screenshots.push((timed.t, shot)),
                _ => recorded.push((record, timed)),
            }) {
                Err(CheckError::Mapping) => {
                    let mapping = files::mapping::read_mapping(&chunks)?;
                    (Content::Mapping(mapping.into()), Verdict::default())
                }
                Err(_) if files::identify(&chunks) == Ok(files::FileKind::Game) => {
                    game_problem = files::read_game(&chunks).err();
                    (Content::GameFile, Verdict::default())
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
        policy.apply(&mut verdict);
        if let Some(unwrapper) = unwrapper(&content, &verdict) {
            chunks = chunks.into_iter().flat_map(|chunk| unwrapper.records_in(chunk)).collect();
        }
        Ok(Self {
            text: text.clone(),
            chunks,
            content,
            verdict,
            recorded,
            screenshots,
            deck_file: deck_file.cloned(),
            stake_file: None,
            game_problem,
        })
    }

    pub fn of_stake_file(
        game: &Arc<Game>,
        text: &Arc<str>,
        file: StakeFile,
        policy: &ProjectPolicy,
    ) -> Result<Self, CheckError> {
        let mut verdict = file.judge(game, text, &Progress::default())?;
        policy.apply(&mut verdict);
        let (chunks, recorded, screenshots) = Default::default();
        Ok(Self {
            text: text.clone(),
            chunks,
            content: Content::StakeTable,
            verdict,
            recorded,
            screenshots,
            deck_file: None,
            stake_file: Some(file),
            game_problem: None,
        })
    }

    /// Another text of the same file.
    pub fn again(&self, game: &Arc<Game>, text: &Arc<str>, policy: &ProjectPolicy) -> Result<Self, CheckError> {
        match &self.stake_file {
            Some(file) => Self::of_stake_file(game, text, file.clone(), policy),
            None => Self::of(game, (text, self.deck_file.as_ref()), policy, &Progress::default()),
        }
    }

    /// In a trace of a game that was observed from outside.
    pub fn observed_terms(&self) -> Option<&ObservedTerms> {
        ObservedTerms::among(self.recorded.iter().map(|(_, timed)| timed))
    }

    /// The name that such a trace gives its game, if no game file has a part in judging it.
    pub fn observed_game(&self) -> Option<Name> {
        self.observed_terms().filter(|terms| !terms.has_logs && !terms.has_real_server)?;
        self.value(&Place::new(0, "/game"))?.0.string().ok()
    }

    /// The record with this index in `text`, which is this text or an edit of it.
    pub fn record_in(&self, text: &str, index: usize) -> Option<Result<Chunk, FileError>> {
        let mut records = Records::new(text.as_bytes());
        match unwrapper(&self.content, &self.verdict) {
            Some(unwrapper) => unwrapper.all(records).nth(index),
            None => records.nth(index),
        }
    }

    pub fn played(&self) -> Option<&PlayedFixture> {
        match &self.content {
            Content::Fixture(played) => Some(played),
            _ => None,
        }
    }

    pub fn has_verdict(&self) -> bool {
        !matches!(self.content, Content::Mapping(_) | Content::GameFile)
    }

    pub fn has_rounds(&self) -> bool {
        !matches!(self.content, Content::Help(_) | Content::Mapping(_) | Content::StakeTable | Content::GameFile)
    }

    pub fn localised(&self) -> Option<&Arc<LocalisedDeck>> {
        if let Content::Help(localised) = &self.content { Some(localised) } else { None }
    }

    /// The value at a place, and the text that its spans refer to.
    pub fn value(&self, place: &Place) -> Option<(Json, &str)> {
        let chunk = self.chunks.get(place.record)?;
        Some((chunk.parse().ok()?.at(&place.pointer)?.clone(), &chunk.text))
    }

    /// The round that one receipt of a log is a part of, from the receipts around it.
    fn whole_round(&self, game: &Game, record: usize, part: RawReceipt) -> RawReceipt {
        let around = self
            .chunks
            .iter()
            .take(record + PARTS_WITHIN)
            .skip(record.saturating_sub(PARTS_WITHIN))
            .flat_map(Chunk::parse);
        let mut so_far = RoundSoFar::default();
        for other in around.map(|json| files::read_receipt(game, &json)).filter(|other| other.round_id == part.round_id)
        {
            so_far.take(game, &Arc::new(other), None);
        }
        so_far.0.map_or(part, Arc::unwrap_or_clone)
    }

    /// The reference presenter's run of a receipt that is not in a fixture.
    pub fn preview(&self, game: &Arc<Game>, place: &Place) -> Option<PlayedFixture> {
        let receipt = files::read_receipt(game, &self.value(place)?.0);
        let receipt = if receipt.has_more() || receipt.first_step() > 0 {
            self.whole_round(game, place.record, receipt)
        } else {
            receipt
        };
        receipt.unjudged.is_none().then(|| play(game, Fixture::of(receipt), None))
    }
}
