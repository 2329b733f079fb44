//! The rounds of a log of receipts that is too long to hold: where each is, and how it came out.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::file::judge_receipts;
use super::identify::{CheckError, RoundsFormat, identify_rounds};
use super::progress::Progress;
use super::receipt_log::TakenReceipt;
use crate::files::stake::{StakeFolder, game_for_books};
use crate::files::{FileError, Records, disk};
use crate::model::{Finding, Game, Money, NO_TIER, Name, RawReceipt, Rule, StepKind, words};

/// A mode's books of more bytes than this, unpacked, are listed and not opened whole.
const MOST_BYTES_OF_BOOKS: u64 = 32 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoggedRound {
    /// Of its record in the log, from 0.
    pub number: usize,
    /// Bytes from the start of the decoded file.
    pub offset: usize,
    pub id: Option<Name>,
    pub payout: Option<Money>,
    pub steps: u16,
    /// That of its first error, or else of its first warning.
    pub rule: Option<Rule>,
}

/// Whether the window shows a file's rounds one at a time.
pub fn is_too_long_to_open(path: &Path) -> bool {
    let most = if StakeFolder::around(path).is_some() { MOST_BYTES_OF_BOOKS } else { disk::LARGEST };
    disk::is_longer_than(path, most)
}

/// The game of a log of receipts, if the log is to be listed and not opened whole.
pub fn game_of_long_log(chosen: &Arc<Game>, path: &Path) -> Option<Arc<Game>> {
    if !is_too_long_to_open(path) {
        return None;
    }
    let (game, mut records) = (game_for_books(chosen, path).ok()?, Records::new(disk::stream(path).ok()?));
    match identify_rounds(&game, &mut records) {
        Ok((game, RoundsFormat::Receipts, _)) => Some(game),
        _ => None,
    }
}

/// Hands over each round with the name of its outcome, in order.
pub fn list_rounds(
    game: &Arc<Game>,
    path: &Path,
    progress: &Progress,
    mut keep: impl FnMut(LoggedRound, Name) + Send,
) -> Result<(), CheckError> {
    progress.reach(0, disk::length(path))?;
    let mut records = Records::new(progress.stream(path)?);
    let (_, _, first) = identify_rounds(game, &mut records)?;
    let note = |record: &RawReceipt, _: &[Finding]| {
        (record.round_id.clone(), record.payout, record.steps().len() as u16, outcome_name(game, record))
    };
    let keep = |TakenReceipt { number, offset, rule, note: (id, payout, steps, outcome) }| {
        keep(LoggedRound { number, offset, id, payout, steps, rule }, outcome);
    };
    let verdict = judge_receipts(game, (first, records), (note, keep), progress, &mut |verdict| verdict.thin(0));
    progress.check()?;
    verdict.error.map_or(Ok(()), |error| Err(error.into()))
}

fn outcome_name(game: &Game, record: &RawReceipt) -> Name {
    let has_step = |kind: StepKind| record.steps().iter().any(|step| step.kind() == kind);
    let tier = record.jackpot.as_ref().and_then(|jackpot| jackpot.tier.as_deref()).filter(|&tier| tier != NO_TIER);
    let cap = || Some(game.step_rules.as_ref()?.cap_in(record.stepped.as_ref()?.mode.as_deref())?.of(record.bet?));
    let is_known = |tier: &&str| game.jackpot.iter().flat_map(|jackpot| &jackpot.tiers).any(|own| own.name == *tier);
    match (record.payout, tier.filter(is_known)) {
        _ if record.unjudged.is_some() => "Not judged".into(),
        _ if record.triggers.bonus.is_some() => "Bonus".into(),
        (_, Some(tier)) => words::capitalised(tier).into(),
        (None, _) => "No payout given".into(),
        (Some(payout), _) if cap().is_some_and(|cap| payout >= cap) => "At the cap".into(),
        _ if has_step(StepKind::FreeSpin) => "Free spins".into(),
        _ if has_step(StepKind::Respin) => "Respins".into(),
        _ if has_step(StepKind::Tumble) => "Tumbles".into(),
        (Some(Money::ZERO), _) => "Loss".into(),
        (Some(_), _) => "Win".into(),
    }
}

/// The records of some rounds, which are in order, one to a line. A packed log has to be unpacked up to them.
pub fn text_of_rounds(path: &Path, rounds: &[LoggedRound], progress: &Progress) -> Result<String, FileError> {
    let (mut reader, mut at, mut text) = (disk::stream(path)?, 0, String::new());
    for round in rounds {
        while at < round.offset {
            progress.reach(at, round.offset)?;
            let available = io::BufRead::fill_buf(&mut reader)?.len().min(round.offset - at);
            if available == 0 {
                return Err(FileError::new("it has become shorter since its rounds were listed; open it again"));
            }
            io::BufRead::consume(&mut reader, available);
            at += available;
        }
        // One JSON string can hold several records, and then they have been read with the first.
        if at == round.offset {
            let record;
            (record, at) = crate::files::record_at(&mut reader, at)?;
            text.extend([record.as_str(), "\n"]);
        }
    }
    Ok(text)
}
