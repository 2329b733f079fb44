//! Edits that the window makes on request, as changes to a document's text.

use super::Document;
use crate::files::splice::{Change, text_of};
use crate::files::{self, FileError};
use crate::maths;
use crate::model::{Bug, Event, Input, Money, Place, Record};
use crate::runner::{Served, Source};

type Changes = Vec<(Place, Change)>;

impl Document {
    /// Derives the jackpot, the lines, the payout and the balance from a receipt's grid and bet.
    /// Fields that are already right are left as they were written.
    pub fn consistent(&self, receipt: &Place) -> Result<Changes, FileError> {
        let record =
            self.reading().value(receipt).map(|(json, _)| files::read_receipt(self.game(), &json)).unwrap_or_default();
        let (grid, bet) = record
            .reels
            .as_ref()
            .zip(record.bet)
            .ok_or_else(|| FileError::new("the grid and the bet must be valid first"))?;
        let before_bet = || record.balance?.plus(bet).minus(record.payout?);
        let due = maths::settle(
            self.game(),
            Default::default(),
            grid,
            bet,
            before_bet().or(record.balance).unwrap_or(Money::ZERO),
        );

        let mut changes = Changes::new();
        let mut set = |pointer: &str, found: String, due: String| {
            if found != due && due != "null" {
                changes.push((receipt.join(pointer), Change::Set(due)));
            }
        };
        let (found, jackpot) = (record.jackpot.clone().unwrap_or_default(), due.jackpot.unwrap_or_default());
        set("/jackpot/count", text_of(&found.count), text_of(&jackpot.count));
        set("/jackpot/cells", text_of(&found.cells), text_of(&jackpot.cells));
        set("/jackpot/tier", text_of(&found.tier), text_of(&jackpot.tier));
        set("/jackpot/award", text_of(&found.award), text_of(&jackpot.award));
        set("/lineWins", text_of(&record.line_wins), text_of(&due.line_wins));
        set("/payout", text_of(&record.payout), text_of(&due.payout));
        set("/balance", text_of(&record.balance), text_of(&due.balance));
        Ok(changes)
    }

    /// Writes into a fixture the rounds that the mock server dealt beyond its last.
    pub fn keeping_dealt_rounds(&self) -> Changes {
        let Some(played) = self.reading().played() else { return Changes::new() };
        let answer_to = |round: usize| {
            let index = played
                .run
                .sources
                .iter()
                .position(|source| *source == Source::Server(Served { round, is_correction: false }))?;
            match &played.run.events[index].event {
                Event::Input(Input::Receipt { receipt }) => Some(round_text(receipt)),
                Event::Input(Input::Refused { reason }) => Some(format!("{{\"refused\": {}}}", text_of(reason))),
                _ => None,
            }
        };
        (played.fixture.rounds.len()..)
            .map_while(answer_to)
            .map(|text| (Place::new(0, "/rounds"), Change::Push(text)))
            .collect()
    }

    pub fn switching(&self, bug: Bug, on: bool) -> Changes {
        if on {
            return vec![(Place::new(0, "/bugs"), Change::Push(text_of(&bug.name())))];
        }
        let listed = self.reading().played().map_or(&[][..], |played| &played.fixture.bugs);
        let indices = (0..listed.len()).rev().filter(|&index| listed[index] == bug);
        indices.map(|index| (Place::new(0, format!("/bugs/{index}")), Change::Remove)).collect()
    }
}

fn round_text(receipt: &Record) -> String {
    format!("{{\n  \"receipt\": {}\n}}", files::receipt_text(receipt, "  "))
}
