//! Edits to receipts and rounds that the window makes on request, as changes to a document's text.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::error::EditError;
use super::open_file::{Changes, Document};
use super::step_edits::step_differences;
use crate::check::receipt_place;
use crate::files::splice::{Change, text_of};
use crate::files::{self, Json};
use crate::maths::bonus::{BonusEntry, enter, triggering};
use crate::maths::steps::RoundTerms;
use crate::maths::{self, Generator, GeneratorOptions};
use crate::mock_server;
use crate::model::{
    Bug, CellSet, Event, EventSource, Family, FixtureRound, Game, Input, Money, Name, Place, RawReceipt, Rule, Served,
    Trigger, words,
};

const NEW_TITLE: &str = "New fixture";

impl Document {
    pub(super) fn record(&self, receipt: &Place) -> RawReceipt {
        self.judged().value(receipt).map(|(json, _)| files::read_ours(self.game(), &json)).unwrap_or_default()
    }

    /// Whether its receipts are in a format other than ours, and so are edited only as text.
    pub fn is_mapped(&self) -> bool {
        self.judged().played().map_or(self.game().wire.is_some(), |played| played.fixture.is_mapped)
    }

    fn round_text(&self, answer: &FixtureRound) -> String {
        files::round_text(self.game(), self.is_mapped(), answer, "")
    }

    /// What a correct server would have sent for a receipt's grid and bet, and the wallet before that bet.
    fn sound(&self, record: &RawReceipt) -> Result<(RawReceipt, Money), EditError> {
        if self.game().step_rules.is_some() {
            let terms = RoundTerms::of(record);
            return Ok((self.sound_steps(record, &terms)?, terms.wallet));
        }
        let (grid, bet) = record.reels.as_ref().zip(record.bet).ok_or(EditError::InvalidGridOrBet)?;
        let wallet = record.balance_before_bet().or(record.balance).unwrap_or(bet);
        let settled = maths::settle(self.game(), record.round_id.clone().unwrap_or("r-1".into()), grid, bet, wallet);
        let is_whole = |steps: &Vec<Vec<_>>| {
            let (named, repeats) = CellSet::with_repeats(steps.iter().flatten().copied());
            named == self.game().cells() && repeats.is_empty()
        };
        let reveal = record.reveal.clone().filter(is_whole).or(settled.reveal.clone());
        let mut sound = RawReceipt { currency: record.currency.clone(), reveal, ..settled };
        (sound.triggers.teaser, sound.triggers.nudges) = (record.triggers.teaser, record.triggers.nudges.clone());
        let mut sound = enter(self.game(), sound, &BonusEntry::of(&record.triggers));
        // No grid says which build the server is.
        if let Some((bonus, stated)) =
            sound.triggers.bonus.as_mut().map(Arc::make_mut).zip(record.triggers.bonus.as_ref())
        {
            (bonus.context.build, bonus.context.seed_hash) =
                (stated.context.build.clone(), stated.context.seed_hash.clone());
        }
        Ok((sound, wallet))
    }

    /// Derives the rest of a receipt from its grid and bet.
    pub fn consistent(&self, receipt: &Place) -> Result<Changes, EditError> {
        let record = self.record(receipt);
        Ok(difference(receipt, &record, &self.sound(&record)?.0))
    }

    /// Gives a receipt a trigger, or none, with the grid and the meter that it takes.
    pub fn triggered(&self, receipt: &Place, way: Option<(Trigger, usize)>) -> Result<Changes, EditError> {
        let (game, record) = (self.game(), self.record(receipt));
        let (mut sound, _) = self.sound(&record)?;
        let (mut grid, mut plain) =
            (sound.first_grid().cloned().unwrap_or_else(|| maths::idle_grid(game)), maths::plain_symbols(game).cycle());
        let counts = |name: &Name| game.pick_bonus.as_ref().is_some_and(|bonus| bonus.counts(name));
        for symbol in grid.0.iter_mut().flatten().filter(|name| counts(name)) {
            if let Some(other) = plain.next() {
                symbol.clone_from(&other.name);
            }
        }
        let (grid, entry) = way
            .and_then(|(trigger, count)| triggering(game, grid.clone(), trigger, count))
            .unwrap_or((grid, BonusEntry::default()));
        let stated = BonusEntry::of(&record.triggers);
        let entry = BonusEntry { board: stated.board, model: stated.model, ..entry };
        match sound.stepped.as_mut().and_then(|stepped| stepped.steps.first_mut()) {
            Some(first) => first.reels = Some(grid),
            None => sound.reels = Some(grid),
        }
        sound = enter(game, sound, &entry);
        Ok(difference(receipt, &record, &self.sound(&sound)?.0))
    }

    /// Makes a receipt break `rule`, in place of any fault that it has. A grid that lacks the win that
    /// the fault needs is replaced by one that has it.
    pub fn broken(&self, receipt: &Place, rule: Rule) -> Result<Changes, EditError> {
        let (game, record) = (self.game(), self.record(receipt));
        if game.step_rules.is_some() {
            return Ok(difference(receipt, &record, &self.broken_steps(&record, rule)?));
        }
        let reels = record.reels.clone().or(Some(maths::idle_grid(game)));
        let usable = RawReceipt { reels, bet: record.bet.or(Some(Money(100))), ..record.clone() };
        let (sound, wallet) = self.sound(&usable)?;
        let with_wins = || maths::break_receipt(game, &maths::with_wins(game, &sound, wallet)?, rule);
        let broken = maths::break_receipt(game, &sound, rule).or_else(with_wins);
        Ok(difference(receipt, &record, &broken.ok_or(EditError::Unbreakable(rule))?))
    }

    /// Gives a round a correction: its receipt, made consistent.
    pub fn correcting(&self, round: usize) -> Result<Changes, EditError> {
        let place = |is_correction| receipt_place(Served { round, is_correction });
        let (sound, _) = self.sound(&self.record(&place(false)))?;
        Ok(vec![(place(true), Change::Set(files::receipt_text(&sound, "")))])
    }

    /// Adds the round that the mock server would deal next.
    pub fn adding_round(&self) -> Changes {
        let rounds = self.judged().played().map_or(&[][..], |played| &played.fixture.rounds);
        vec![(Place::new(0, "/rounds"), Change::Push(self.round_text(&mock_server::next_round(self.game(), rounds))))]
    }

    /// Writes into a fixture the rounds that the mock server dealt beyond its last.
    pub fn keeping_dealt_rounds(&self) -> Changes {
        let Some(played) = self.judged().played() else { return Changes::new() };
        let answer_to = |round: usize| {
            let first_answer = EventSource::Server(Served { round, is_correction: false });
            let index = played.run.sources.iter().position(|source| *source == first_answer)?;
            match played.run.events[index].event.clone() {
                Event::Input(Input::Receipt { receipt }) => Some(mock_server::dealt(receipt, round)),
                Event::Input(Input::Refused { reason }) => Some(FixtureRound::Refused { reason: reason? }),
                _ => None,
            }
        };
        let answers = (played.fixture.rounds.len()..).map_while(answer_to);
        answers.map(|answer| (Place::new(0, "/rounds"), Change::Push(self.round_text(&answer)))).collect()
    }

    pub fn switching(&self, bug: Bug, on: bool) -> Changes {
        if on {
            return vec![(Place::new(0, "/bugs"), Change::Push(text_of(&bug.name())))];
        }
        let listed = self.judged().played().map_or(&[][..], |played| &played.fixture.bugs);
        let indices = (0..listed.len()).rev().filter(|&index| listed[index] == bug);
        indices.map(|index| (Place::new(0, format!("/bugs/{index}")), Change::Remove)).collect()
    }

    /// Makes a fixture expect just the rules that fire now.
    pub fn expecting(&self) -> Changes {
        let fired = self.judged().verdict.findings.iter().map(|found| found.finding.rule);
        let rules = fired.filter(|rule| rule.family() != Family::Fixture).collect::<BTreeSet<_>>();
        let names: Vec<String> = rules.iter().map(text_of).collect();
        vec![(Place::new(0, "/expect"), Change::Set(format!("[{}]", names.join(", "))))]
    }

    /// A fixture that is saved under a new name is no longer the one that its title and description tell of.
    pub fn retitling(&self, path: &Path) -> Changes {
        let Some(played) = self.judged().played().filter(|_| self.path() != Some(path)) else { return Changes::new() };
        let original = self.base().and_then(|base| Json::parse(base).ok());
        let is_inherited = |key: &str, own: &Option<String>| {
            own.is_some()
                && original.as_ref().and_then(|json| json.get(key)?.string().ok()).as_deref() == own.as_deref()
        };
        let mut changes = Changes::new();
        if is_inherited("title", &played.fixture.title) || played.fixture.title.as_deref() == Some(NEW_TITLE) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
            changes.push((Place::new(0, "/title"), Change::Set(text_of(&words::capitalised(&name)))));
        }
        if is_inherited("about", &played.fixture.about) && self.is_dirty() {
            changes.push((Place::new(0, "/about"), Change::Remove));
        }
        changes
    }

    /// A new, unsaved fixture around one of this document's receipts.
    pub fn receipt_as_fixture(&self, place: &Place) -> Result<Self, EditError> {
        let (json, text) = self.judged().value(place).ok_or(EditError::NoReceipt)?;
        let (game, record) = (self.game(), files::read_to_send(self.game(), &json, true));
        let (id, is_book) = (record.round_id.clone(), game.wire.is_some() && !record.is_theirs);
        let receipt = if is_book { files::receipt_text(&record, "") } else { text[json.span].to_owned() };
        let title = id.map_or_else(|| NEW_TITLE.to_owned(), |id| format!("Round {}", words::brief(&id)));
        Self::unsaved(game, files::fixture_around(game, &title, &receipt, record.is_theirs))
    }
}

/// The text of a round that wins nothing, alone or in a fixture.
pub fn blank_round(game: &Game, is_fixture: bool) -> Result<String, maths::GenerateError> {
    let of = |outcome| Generator::new(game, GeneratorOptions { outcome, ..GeneratorOptions::default() }).receipt();
    // A game of very few symbols may win on every grid.
    let receipt = files::receipt_text(&of(Some(maths::WantedOutcome::Loss)).or_else(|_| of(None))?, "");
    Ok(if is_fixture { files::fixture_around(game, NEW_TITLE, &receipt, false) } else { receipt + "\n" })
}

/// Generated receipts as a document's text: one as a fixture, and more as the log that the command writes.
pub fn generated(game: &Game, order: GeneratorOptions, count: usize) -> Result<String, maths::GenerateError> {
    let (title, mut generator) = (format!("Generated from seed {}", order.seed), Generator::new(game, order));
    if count == 1 {
        return Ok(files::fixture_around(game, &title, &files::receipt_text(&generator.receipt()?, ""), false));
    }
    (0..count).map(|_| Ok(files::wire_line(game, &generator.receipt()?) + "\n")).collect()
}

/// The changes that turn one reading of a receipt into another. What is already right stays as it was written.
pub(super) fn difference(receipt: &Place, found: &RawReceipt, due: &RawReceipt) -> Changes {
    let mut changes = Changes::new();
    let mut set = |pointer: &str, found: String, due: String| {
        if found != due {
            changes.push((receipt.join(pointer), if due == "null" { Change::Remove } else { Change::Set(due) }));
        }
    };
    set("/roundId", text_of(&found.round_id), text_of(&due.round_id));
    set("/bet", text_of(&found.bet), text_of(&due.bet));
    match found.reels.as_ref().zip(due.reels.as_ref()) {
        Some((found, due)) => {
            let cells = found.iter().zip(due.iter());
            for ((cell, found), (_, due)) in cells {
                set(&format!("/reels/{}/{}", cell.reel, cell.row), text_of(found), text_of(due))
            }
        }
        None => set("/reels", text_of(&found.reels), text_of(&due.reels)),
    }
    set("/reveal", text_of(&found.reveal), text_of(&due.reveal));
    match found.jackpot.as_ref().zip(due.jackpot.as_ref()) {
        Some((found, due)) => {
            set("/jackpot/count", text_of(&found.count), text_of(&due.count));
            set("/jackpot/cells", text_of(&found.cells), text_of(&due.cells));
            set("/jackpot/tier", text_of(&found.tier), text_of(&due.tier));
            set("/jackpot/award", text_of(&found.award), text_of(&due.award));
        }
        None => set("/jackpot", text_of(&found.jackpot), text_of(&due.jackpot)),
    }
    // A win that stays is changed field by field, so that it keeps any fields of its own.
    let mut lines = Changes::new();
    match found.line_wins.as_ref().zip(due.line_wins.as_ref()) {
        Some((found, due)) => {
            let first_with = |id| found.iter().position(|win| win.line_id == id);
            for (index, win) in found.iter().enumerate() {
                let at = |field: &str| format!("/lineWins/{index}{field}");
                match due.iter().find(|due| first_with(due.line_id) == Some(index)) {
                    Some(due) => {
                        set(&at("/symbol"), text_of(&win.symbol), text_of(&due.symbol));
                        set(&at("/cells"), text_of(&win.cells), text_of(&due.cells));
                        set(&at("/award"), text_of(&win.award), text_of(&due.award));
                    }
                    None => lines.insert(0, (receipt.join(&at("")), Change::Remove)),
                }
            }
            let added = due.iter().filter(|due| first_with(due.line_id).is_none());
            lines.extend(added.map(|win| (receipt.join("/lineWins"), Change::Push(text_of(win)))));
        }
        None => set("/lineWins", text_of(&found.line_wins), text_of(&due.line_wins)),
    }
    set("/payout", text_of(&found.payout), text_of(&due.payout));
    set("/balance", text_of(&found.balance), text_of(&due.balance));
    set("/price", text_of(&found.triggers.price), text_of(&due.triggers.price));
    set("/meter", text_of(&found.triggers.meter), text_of(&due.triggers.meter));
    // One that could not be read is there all the same.
    let is_invalid = found.defects.iter().any(|defect| defect.pointer.starts_with("/bonus"));
    let stated = if is_invalid { String::new() } else { text_of(&found.triggers.bonus) };
    set("/bonus", stated, text_of(&due.triggers.bonus));
    [changes, lines, step_differences(receipt, found, due)].concat()
}
