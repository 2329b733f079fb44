//! A log of receipts. A record that is not JSON makes the file unusable, but the others are still judged.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::fixture::judge_fixture;
use super::locate::{locate, quote_theirs, reword};
use super::verdict::{FindingSink, OFFER_AT, Verdict};
use crate::clients::OutsideClient;
use crate::files::record_batch::{Batch, Decoder};
use crate::files::{self, Chunk, FileError, Json, Parsed, ReceiptLayout, Unwrapper, Wanted};
use crate::model::{Finding, Fixture, Game, Name, Place, RawReceipt, Rule};
use crate::rules::{LoggedRounds, RoundSoFar, WalletMove, audit_with_stated, taken_as_stated};

/// A receipt, and what is wrong with it taken alone.
pub struct Audited {
    record: RawReceipt,
    findings: Vec<Finding>,
    stated: BTreeSet<Name>,
}

/// The most rounds of a log that can wait for their further steps at once.
const MOST_UNFINISHED: usize = 10_000;

/// With what was noted of it.
pub enum DecodedReceipt<T> {
    /// Taken alone. Only its part in the wallet is left to judge.
    Passed(WalletMove, T),
    Audited(Box<Audited>, T),
    Unreadable(FileError),
}

/// Makes something of a receipt and its own findings, on the thread that decodes it.
pub trait ReceiptNote<T>: Fn(&RawReceipt, &[Finding]) -> T + Clone + Send {}

impl<T, F: Fn(&RawReceipt, &[Finding]) -> T + Clone + Send> ReceiptNote<T> for F {}

/// Passes each receipt that has no finding, where that can be told from the receipt alone.
#[derive(Clone)]
pub struct ReceiptDecoder<'a, N> {
    game: &'a Game,
    layout: Option<ReceiptLayout>,
    passes_any: bool,
    note: N,
    /// The short cut reads each receipt over the last.
    record: RawReceipt,
}

impl<'a, N> ReceiptDecoder<'a, N> {
    pub fn noting(game: &'a Game, client: Option<&OutsideClient>, note: N) -> Self {
        let passes_any = client.is_none() && game.pick_bonus.is_none();
        Self { game, layout: ReceiptLayout::of(game), passes_any, note, record: RawReceipt::default() }
    }

    /// Takes the record unless it passes.
    fn audit<T>(&mut self) -> DecodedReceipt<T>
    where
        N: ReceiptNote<T>,
    {
        let (game, record) = (self.game, &mut self.record);
        let (findings, stated) = audit_with_stated(game, record);
        let note = (self.note)(record, &findings);
        let passes = self.passes_any
            && findings.is_empty()
            && record.unjudged.is_none()
            && stated.is_empty()
            && !record.has_more()
            && record.has_paid_spin();
        if passes {
            DecodedReceipt::Passed(WalletMove::of(game, record, &[]), note)
        } else {
            DecodedReceipt::Audited(Audited { record: std::mem::take(record), findings, stated }.into(), note)
        }
    }
}

impl<T, N: Fn(&RawReceipt, &[Finding]) -> T + Clone + Send> Decoder for ReceiptDecoder<'_, N> {
    type Out = DecodedReceipt<T>;

    fn short_cut(&mut self, line: &str, items: &mut Vec<Self::Out>) -> bool {
        let is_plain = self.layout.as_ref().is_some_and(|layout| layout.read(self.game, line, &mut self.record));
        if is_plain {
            items.push(self.audit());
        }
        is_plain
    }

    fn decode(&mut self, json: Result<&Json, &FileError>) -> Self::Out {
        let json = match json {
            Ok(json) => json,
            Err(error) => return DecodedReceipt::Unreadable(error.clone()),
        };
        let reused = std::mem::replace(&mut self.record, files::read_receipt(self.game, json));
        let decoded = self.audit();
        self.record = reused;
        decoded
    }

    fn unwrapper_for(&self, decoded: &Self::Out) -> Option<Unwrapper<'_>> {
        let may_not_be_ours = match decoded {
            DecodedReceipt::Passed(..) => false,
            DecodedReceipt::Audited(audited, _) => {
                !audited.record.defects.is_empty() && audited.record.first_grid().is_none()
            }
            DecodedReceipt::Unreadable(_) => true,
        };
        may_not_be_ours.then_some(Unwrapper { game: self.game, wanted: Wanted::Receipts })
    }
}

pub struct TakenReceipt<T> {
    /// Of its record, from 0.
    pub number: usize,
    /// Bytes from the start of the decoded file.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window goes back to a round"))]
    pub offset: usize,
    /// That of its first error, or else of its first warning.
    pub rule: Option<Rule>,
    pub note: T,
}

pub struct ReceiptLog<'a> {
    game: &'a Arc<Game>,
    verdict: Verdict,
    earlier: LoggedRounds,
    /// The rounds that have further steps to come, by their ids.
    unfinished: HashMap<Name, RoundSoFar>,
    /// How many records have been taken.
    taken: usize,
    /// How many findings the last spill left in the verdict.
    kept: usize,
}

impl<'a> ReceiptLog<'a> {
    pub fn new(game: &'a Arc<Game>) -> Self {
        let verdict = Verdict { game: Some(game.clone()), ..Verdict::default() };
        Self { game, verdict, earlier: LoggedRounds::default(), unfinished: HashMap::new(), taken: 0, kept: 0 }
    }

    pub fn take<T>(
        &mut self,
        batch: &mut Batch<DecodedReceipt<T>>,
        client: &mut Option<&OutsideClient>,
        sink: FindingSink,
        keep: &mut impl FnMut(TakenReceipt<T>),
    ) {
        self.verdict.note_other_records(batch);
        for (index, item) in batch.items.drain(..).enumerate() {
            let before = self.verdict.findings.len();
            let note = match item {
                DecodedReceipt::Passed(round, note) => {
                    self.verdict.rounds += 1;
                    let round_id = round.round_id.clone();
                    let findings = self.earlier.follow(self.game, round, None, false);
                    if !findings.is_empty() {
                        self.report(findings, round_id, &batch.texts.chunk(index));
                    }
                    Some(note)
                }
                DecodedReceipt::Audited(audited, note) => {
                    self.receipt(*audited, &batch.texts.chunk(index), client);
                    Some(note)
                }
                DecodedReceipt::Unreadable(error) => {
                    self.verdict.error.get_or_insert(error);
                    None
                }
            };
            if let Some(note) = note {
                let rules = self.verdict.findings[before..].iter().map(|found| found.finding.rule);
                let rule = rules.min_by_key(|rule| rule.is_warning());
                keep(TakenReceipt { number: self.taken, offset: batch.texts.offset_of(index), rule, note });
            }
            self.taken += 1;
            if self.verdict.findings.len() >= self.kept + OFFER_AT {
                sink(&mut self.verdict);
                self.kept = self.verdict.findings.len();
            }
        }
    }

    fn receipt(
        &mut self,
        Audited { record, mut findings, mut stated }: Audited,
        chunk: &Chunk,
        client: &mut Option<&OutsideClient>,
    ) {
        let (game, verdict, index) = (self.game, &mut self.verdict, self.taken);
        if let Some(what) = record.unjudged {
            *verdict.unjudged.entry(what).or_default() += 1;
            return self.report(findings, record.round_id, chunk);
        }
        let id = record.round_id.clone().unwrap_or_default();
        let mut so_far = self.unfinished.remove(&id).unwrap_or_default();
        let is_continuation = so_far.is_continued_by(&record);
        if record.has_more() || is_continuation {
            findings = so_far.take(game, &Arc::new(record.clone()), None).map(|part| part.findings).unwrap_or_default();
            let whole = so_far.0.as_ref().filter(|whole| !whole.has_more());
            if let Some(whole) = whole {
                self.earlier.sequence.wallet.finished(&WalletMove::of(game, whole, &findings));
            }
            stated = whole.map(|whole| taken_as_stated(game, whole)).unwrap_or_default();
            if whole.is_none() && self.unfinished.len() < MOST_UNFINISHED {
                self.unfinished.insert(id, so_far);
            }
        }
        verdict.rounds += usize::from(!is_continuation);
        for what in stated {
            *verdict.stated.entry(what).or_default() += 1;
        }
        if !is_continuation {
            let mut round = WalletMove::of(game, &record, &findings);
            let of_meter = record.triggers.meter.as_ref().and_then(|keys| keys.player.clone());
            round.player = round.player.or(of_meter);
            let has_error = findings.iter().any(|finding| !finding.rule.is_warning());
            findings.extend(self.earlier.follow(game, round, Some(&record), has_error));
        }
        self.report(findings, record.round_id.clone(), chunk);
        if let Some(json) = client.filter(|_| !is_continuation && !record.has_more()).and_then(|_| chunk.parse().ok()) {
            let run = judge_fixture(game, Fixture::of(files::read_to_send(game, &json, true)), chunk, *client).verdict;
            // A client that has broken down once would only do so again for each receipt.
            client.take_if(|_| {
                run.error.is_some() || run.findings.iter().any(|found| found.finding.rule == Rule::Protocol)
            });
            self.verdict.add_run(run, index, chunk.start);
        }
    }

    /// Adds findings on the record that is being taken.
    fn report(&mut self, findings: Vec<Finding>, round_id: Option<Name>, chunk: &Chunk) {
        let (game, index, parsed) = (self.game, self.taken, LazyCell::new(|| Parsed::from(chunk)));
        for finding in findings {
            let mut finding = Finding { round: Some(index), ..finding.under(&Place::new(index, "")) };
            finding.round_id = finding.round_id.or_else(|| round_id.clone());
            reword(game, &parsed, "", &mut finding);
            self.verdict.findings.push(locate(game, finding, |place| quote_theirs(game, &parsed, "", place)));
        }
    }

    /// `error` is why the log could not be read to its end.
    pub fn finish(mut self, error: Option<FileError>) -> Verdict {
        if !self.unfinished.is_empty() {
            self.verdict.stated.insert("the steps that the log ends before".into(), self.unfinished.len());
        }
        let unjudged = if self.verdict.rounds == 0 { self.verdict.unjudged_words() } else { None };
        let unjudged = unjudged.map(|unjudged| {
            FileError::new(format!("{unjudged}. A version 1 game has single spins on lines alone, and these have none. Check their whole Stake Engine folder, or give it with `--game`"))
        });
        Verdict { error: self.verdict.error.or(error).or(unjudged), ..self.verdict }
    }
}
