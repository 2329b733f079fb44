//! One round of a log, cut out as the log streams past.

use std::collections::VecDeque;
use std::io::BufRead;
use std::path::Path;
use std::sync::Arc;

use super::file::{judge_file, no_note};
use super::identify::{CheckError, RoundsFormat, identify_rounds};
use super::policy::ProjectCache;
use super::progress::Progress;
use super::receipt_log::ReceiptDecoder;
use super::trace_log::EventDecoder;
use super::verdict::{LocatedFinding, Verdict};
use crate::files::parallel_decode::{decode_all, every_core};
use crate::files::record_batch::{Batch, Decoder};
use crate::files::stake::game_for_books;
use crate::files::{Chunk, FileError, ReadEvent, Records, disk};
use crate::model::{Action, Event, Game, Time, Timed, words};
use crate::rules::PARTS_WITHIN;

/// Of a longer log, `render` holds only the round that it draws.
const MOST_BYTES_DRAWN_WHOLE: u64 = 4 << 20;

/// Further findings of one round are left out.
const MOST_FINDINGS: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WantedRound {
    /// From 0.
    Number(usize),
    /// In a trace, the one under way at this time from its start.
    At(Time),
}

/// A round, with as much around it as playing it needs.
pub struct RoundCut {
    pub game: Arc<Game>,
    pub text: String,
    /// The round's index in the text, and in the log.
    pub round: usize,
    pub number: usize,
}

/// A round with its findings, as the whole log gives them.
pub struct JudgedRound {
    pub cut: RoundCut,
    pub findings: Vec<LocatedFinding>,
}

/// What cutting needs to know of a record.
#[derive(Clone, Copy, Default)]
struct RecordRole {
    starts_round: bool,
    is_balance: bool,
    t: Option<Time>,
}

#[derive(Default)]
struct Cutter {
    /// How many rounds are kept before the wanted one, and after it.
    around: (usize, usize),
    /// The records before the first round, up to the first that has a time.
    head: String,
    origin: Option<Time>,
    /// The rest of them, while the first round is kept.
    prelude: String,
    /// The last record of a balance before `rounds`.
    balance: String,
    /// Each with the last record of a balance in it.
    rounds: VecDeque<(String, String)>,
    started: usize,
    found: Option<usize>,
    ended_at: Option<Time>,
}

impl Cutter {
    /// Says whether more is needed.
    fn take(&mut self, wanted: WantedRound, role: RecordRole, text: &str) -> bool {
        let is_head = self.origin.is_none() && self.started == 0 && !role.starts_round;
        self.origin = self.origin.or(role.t.map(Time::as_origin));
        if let (WantedRound::At(at), Some((t, origin))) = (wanted, role.t.zip(self.origin))
            && self.found.is_none()
            && t - origin > at
        {
            self.found = Some(self.started.saturating_sub(1));
        }
        if role.starts_round {
            if self.found.is_some_and(|found| self.started > found + self.around.1) {
                self.ended_at = role.t;
                return false;
            }
            if self.found.is_none() && self.rounds.len() > self.around.0 {
                self.prelude.clear();
                let balance = self.rounds.pop_front().unwrap_or_default().1;
                self.balance = if balance.is_empty() { std::mem::take(&mut self.balance) } else { balance };
            }
            self.found = self.found.or((wanted == WantedRound::Number(self.started)).then_some(self.started));
            self.rounds.push_back(Default::default());
            self.started += 1;
        }
        match self.rounds.back_mut() {
            Some((lines, balance)) => {
                lines.extend([text, "\n"]);
                if role.is_balance {
                    *balance = format!("{text}\n");
                }
            }
            None if is_head => self.head.extend([text, "\n"]),
            None => {
                self.prelude.extend([text, "\n"]);
                if role.is_balance {
                    self.balance = format!("{text}\n");
                }
            }
        }
        true
    }

    fn is_too_large(&self) -> bool {
        self.rounds.back().map_or(&self.prelude, |(lines, _)| lines).len() as u64 > disk::LARGEST
    }

    fn read<D: Decoder, R: BufRead + Send>(
        &mut self,
        wanted: WantedRound,
        (first, records): (Vec<Chunk>, Records<R>),
        (decoder, role_of): (D, fn(&D::Out) -> RecordRole),
        progress: &Progress,
    ) -> Result<(), FileError> {
        decode_all(first, records, (decoder, every_core()), &mut |batch: &mut Batch<D::Out>| {
            let mut items = batch.items.iter().enumerate();
            items.all(|(index, item)| self.take(wanted, role_of(item), batch.texts.text(index)))
                && !self.is_too_large()
                && !progress.is_cancelled()
        })?;
        if self.is_too_large() {
            return Err(FileError::new(format!("it has a round of over {} MiB", disk::LARGEST >> 20)));
        }
        progress.check()
    }
}

fn role_in_trace(read: &ReadEvent) -> RecordRole {
    let Ok((t, event)) = &read.event else { return RecordRole::default() };
    let is_balance = matches!(event.action(), Some(Action::Balance { .. }));
    RecordRole { starts_round: event.is_wager(), is_balance, t: *t }
}

pub fn cut_round(
    chosen: &Arc<Game>,
    path: &Path,
    wanted: WantedRound,
    progress: &Progress,
) -> Result<RoundCut, CheckError> {
    progress.reach(0, disk::length(path))?;
    let mut records = Records::new(progress.stream(path)?);
    let (game, holds, first) = identify_rounds(&game_for_books(chosen, path)?, &mut records)?;
    let mut cutter = Cutter::default();
    match holds {
        RoundsFormat::Fixture(_) => return Err(CheckError::NoUse("it is a fixture, and no log")),
        RoundsFormat::Trace => {
            // The round before leaves the grid that this one starts on.
            cutter.around = (1, 0);
            cutter.read(wanted, (first, records), (EventDecoder::new(&game), role_in_trace), progress)?;
        }
        RoundsFormat::Receipts => {
            cutter.around = (PARTS_WITHIN, PARTS_WITHIN);
            let wanted = if let WantedRound::At(_) = wanted { WantedRound::Number(0) } else { wanted };
            let role_of = |_: &_| RecordRole { starts_round: true, ..RecordRole::default() };
            cutter.read(wanted, (first, records), (ReceiptDecoder::noting(&game, None, no_note), role_of), progress)?;
        }
    }
    let Cutter { head, prelude, balance, rounds, started, found, ended_at, .. } = cutter;
    if started == 0 {
        return Err(CheckError::NoUse("it has no round"));
    }
    let number = match (found, wanted) {
        (Some(number), _) => number,
        (None, WantedRound::At(_)) => started - 1,
        (None, WantedRound::Number(number)) => {
            let has = words::counted(started, "round");
            return Err(FileError::new(format!("there is no round {}; it has {has}", number + 1)).into());
        }
    };
    let round = number - (started - rounds.len()).min(number);
    let end = ended_at.map(|t| crate::files::splice::text_of(&Timed { t, event: Event::End }));
    let text = [head, if prelude.is_empty() { balance } else { prelude }]
        .into_iter()
        .chain(rounds.into_iter().map(|(lines, _)| lines))
        .chain(end)
        .collect();
    Ok(RoundCut { game, text, round, number })
}

/// The wanted round of a long log, or else its first with a finding. `None` for a file that is to be opened whole.
pub fn round_to_draw(
    game: &Arc<Game>,
    path: &Path,
    wanted: Option<WantedRound>,
) -> Result<Option<JudgedRound>, CheckError> {
    if !disk::is_longer_than(path, MOST_BYTES_DRAWN_WHOLE) {
        return Ok(None);
    }
    match judged_round(game, path, wanted) {
        Ok(round) => Ok(Some(round)),
        Err(CheckError::NoUse(_) | CheckError::Deck) => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn judged_round(game: &Arc<Game>, path: &Path, wanted: Option<WantedRound>) -> Result<JudgedRound, CheckError> {
    let cutting = Progress::default();
    if let Some(wanted) = wanted {
        let cut = cut_round(game, path, wanted, &cutting)?;
        let findings = findings_of_round(game, path, Some(cut.number), &Progress::as_far_as(&cutting))?;
        return Ok(JudgedRound { cut, findings });
    }
    let findings = findings_of_round(game, path, None, &Progress::default())?;
    let number = findings.first().and_then(|found| found.finding.round).unwrap_or(0);
    Ok(JudgedRound { cut: cut_round(game, path, WantedRound::Number(number), &cutting)?, findings })
}

/// The findings of one round, judged with all of the log that comes before it. With no number, the round is the first
/// that has an error, or else the first that has any finding.
fn findings_of_round(
    game: &Arc<Game>,
    path: &Path,
    number: Option<usize>,
    progress: &Progress,
) -> Result<Vec<LocatedFinding>, CheckError> {
    let policy = ProjectCache::default().policy_for(path)?;
    let mut narrow = |verdict: &mut Verdict| {
        policy.apply(verdict);
        let in_rounds = verdict.findings.iter().filter(|found| found.finding.round.is_some());
        let round = number.or_else(|| in_rounds.min_by_key(|found| !found.fails())?.finding.round);
        verdict.findings.retain(|found| found.finding.round == round);
        verdict.findings.truncate(MOST_FINDINGS);
    };
    let mut verdict = judge_file(game, path, None, progress, &mut narrow)?;
    narrow(&mut verdict);
    Ok(verdict.findings)
}
