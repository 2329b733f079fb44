//! Reads any JSON value as a receipt. What is missing or invalid is noted, never refused or repaired.

use std::sync::Arc;

use super::json::Member;
use super::stake::{Origins, book_style, read_book};
use super::value_reader::Reader;
use super::{Json, ValueError, mapping, splice};
use crate::model::{
    Bonus, Game, Name, Optional, PickBonus, RawJackpot, RawLineWin, RawReceipt, Rule, StepKind, Triggers,
};

/// A receipt as the game's server sends it.
pub fn read_receipt(game: &Game, json: &Json) -> RawReceipt {
    if let Some(style) = book_style(game, json) {
        return read_book(game, &style, json, Origins::dropped()).receipt;
    }
    let record = match mapping::mapped(game, json) {
        Some(mapped) => mapped.explain(read_ours(game, &mapped.json)),
        None => read_ours(game, json),
    };
    RawReceipt { player: player_of(json), ..record }
}

/// The names under which servers say whose round it is, the most telling first.
pub(super) const PLAYER_KEYS: [&str; 11] = [
    "player",
    "playerId",
    "player_id",
    "userId",
    "user_id",
    "user",
    "accountId",
    "account_id",
    "sessionId",
    "session_id",
    "session",
];

fn player_of(json: &Json) -> Option<Name> {
    PLAYER_KEYS.iter().find_map(|key| json.given(key)).map(player_named)
}

pub(super) fn player_named(value: &Json) -> Name {
    let id = value.get("id").unwrap_or(value);
    id.string().unwrap_or_else(|_| id.compact().into())
}

/// A receipt in our own form, whatever the game's is.
pub fn read_ours(game: &Game, json: &Json) -> RawReceipt {
    let mut reader = Reader {
        game,
        repeated: json.repeated_keys(),
        pointer: String::new(),
        keeps_pointer: true,
        defects: Vec::new(),
    };
    let record = reader.object(json).map(|json| reader.receipt(json)).unwrap_or_default();
    for pointer in std::mem::take(&mut reader.repeated) {
        reader.pointer = pointer;
        reader.note(Rule::InvalidValue, "is given twice");
    }
    RawReceipt { defects: reader.defects, ..record }
}

/// A receipt that is to be sent to a client, which must get it as it was written.
pub fn read_to_send(game: &Game, json: &Json, is_theirs: bool) -> Arc<RawReceipt> {
    let mapped = if is_theirs { mapping::mapped(game, json) } else { None };
    let record = if is_theirs { read_receipt(game, json) } else { read_ours(game, json) };
    // No client takes a book, so it is sent the receipt that the book stands for.
    let ours = if game.mapping().is_none() { mapped.map(|mapped| mapped.json) } else { None };
    let written = Some(ours.as_ref().unwrap_or(json).compact().into());
    Arc::new(RawReceipt { written, is_theirs: record.is_theirs && ours.is_none(), ..record })
}

/// A receipt on one line, as the game's server would send it.
pub fn wire_line(game: &Game, record: &RawReceipt) -> String {
    let line = receipt_line(record);
    let mapping = if record.is_theirs { None } else { game.mapping() };
    mapping
        .and_then(|mapping| Some(mapping::reversed(game, mapping, &Json::parse(&line).ok()?).compact()))
        .unwrap_or(line)
}

/// A receipt's JSON on one line: as it was written, or else each field that has a value.
pub fn receipt_line(record: &RawReceipt) -> String {
    if let Some(written) = &record.written {
        return written.to_string();
    }
    let all = Json::parse(&serde_json::to_string(record).unwrap_or_default());
    let fields = all.iter().flat_map(Json::members).filter(|field| !field.json.is_null());
    format!("{{{}}}", fields.map(Member::compact).collect::<Vec<_>>().join(","))
}

/// A receipt with one field or one step a line, each line indented by `indent`.
pub fn receipt_text(record: &RawReceipt, indent: &str) -> String {
    let (line, spaced) = (receipt_line(record), |field: &Member| match field.json.items() {
        Ok(steps) if field.key == "steps" && record.stepped.is_some() => {
            let lines: Vec<String> = steps.iter().map(|step| format!("{indent}    {}", step.compact())).collect();
            format!("{indent}  \"steps\": [\n{}\n{indent}  ]", lines.join(",\n"))
        }
        _ => format!("{indent}  {}: {}", splice::text_of(&field.key), field.json.compact()),
    });
    match Json::parse(&line).iter().flat_map(Json::members).map(spaced).collect::<Vec<_>>() {
        fields if fields.is_empty() => line,
        fields => format!("{{\n{}\n{indent}}}", fields.join(",\n")),
    }
}

impl Reader<'_> {
    fn receipt(&mut self, json: &Json) -> RawReceipt {
        let game = self.game;
        let money = |reader: &mut Self, json: &Json| reader.valid(json.money());
        let string = |reader: &mut Self, json: &Json| reader.valid(json.string());
        if let Some(rules) = &game.step_rules {
            let (round_id, currency, bet) = (
                self.field(json, "roundId", string),
                self.optional(json, "currency", string),
                self.field(json, "bet", money),
            );
            let stepped = self.stepped(rules, json);
            // The jackpot and the bonus belong to the spin that was paid for.
            let has_first_spin = stepped.as_ref().is_none_or(|stepped| {
                stepped.first_step.unwrap_or(0) == 0 && stepped.steps[0].kind() == StepKind::Spin
            });
            return RawReceipt {
                round_id,
                currency,
                bet,
                stepped,
                jackpot: if has_first_spin && game.jackpot.is_some() {
                    self.field(json, "jackpot", Self::jackpot)
                } else {
                    None
                },
                payout: self.field(json, "payout", money),
                balance: game.carries(Optional::Balance).then(|| self.field(json, "balance", money)).flatten(),
                triggers: game
                    .pick_bonus
                    .as_ref()
                    .filter(|_| has_first_spin)
                    .map(|bonus| self.triggers(bonus, json))
                    .unwrap_or_default(),
                ..RawReceipt::default()
            };
        }
        RawReceipt {
            round_id: self.field(json, "roundId", string),
            currency: self.optional(json, "currency", string),
            bet: self.field(json, "bet", money),
            reels: self.field(json, "reels", Self::grid),
            reveal: (game.carries(Optional::Reveal))
                .then(|| self.field(json, "reveal", |reader, json| reader.list(json, Self::cells)))
                .flatten(),
            jackpot: game.jackpot.as_ref().and_then(|_| self.field(json, "jackpot", Self::jackpot)),
            line_wins: self
                .field(json, "lineWins", |reader, json| reader.list(json, |reader, json| Some(reader.line(json)))),
            payout: self.field(json, "payout", money),
            balance: game.carries(Optional::Balance).then(|| self.field(json, "balance", money)).flatten(),
            triggers: game.pick_bonus.as_ref().map(|bonus| self.triggers(bonus, json)).unwrap_or_default(),
            ..RawReceipt::default()
        }
    }

    fn triggers(&mut self, bonus: &PickBonus, json: &Json) -> Triggers {
        Triggers {
            price: self.optional(json, "price", |reader, json| reader.valid(json.money())),
            meter: bonus.meter.as_ref().and_then(|_| self.field(json, "meter", Self::whole)),
            nudges: self
                .optional(json, "nudges", |reader, json| reader.list(json, Self::reel_number))
                .unwrap_or_default(),
            teaser: self.optional(json, "teaser", |reader, json| reader.valid(json.boolean())).unwrap_or_default(),
            bonus: self.optional(json, "bonus", |reader, json| reader.bonus(bonus, json)),
        }
    }

    fn bonus(&mut self, game: &PickBonus, json: &Json) -> Option<Arc<Bonus>> {
        let bonus: Arc<Bonus> = self.whole(json)?;
        let ids = game.boards.iter().map(|board| board.id.as_str());
        let levels =
            game.board(&self.field(json, "board", |reader, json| reader.one_of(json, "board", ids))?)?.levels.len();
        let figures = [
            ("level", bonus.level, levels),
            ("picks", bonus.picks.unwrap_or(1), 255),
            ("multiplier", bonus.multiplier, 255),
        ];
        let wrong = figures.into_iter().find(|&(_, value, most)| !(1..=most).contains(&value.into()));
        wrong.map_or(Some(bonus), |(key, value, most)| {
            self.within(key, |reader| reader.valid(Err(ValueError::NotFromOneTo { value, most })))
        })
    }

    fn jackpot(&mut self, json: &Json) -> Option<RawJackpot> {
        let json = self.object(json)?;
        let tiers = self.game.jackpot.as_ref()?.tier_names();
        Some(RawJackpot {
            count: self.field(json, "count", |reader, json| reader.valid(json.count())),
            cells: self.field(json, "cells", Self::cells),
            tier: self.field(json, "tier", |reader, json| reader.one_of(json, "tier", tiers)),
            award: self.field(json, "award", |reader, json| reader.valid(json.money())),
        })
    }

    fn line(&mut self, json: &Json) -> RawLineWin {
        let Some(json) = self.object(json) else { return RawLineWin::default() };
        RawLineWin {
            line_id: self.field(json, "lineId", |reader, json| reader.valid(json.integer())),
            symbol: self.field(json, "symbol", Self::symbol),
            cells: self.field(json, "cells", Self::cells),
            award: self.field(json, "award", |reader, json| reader.valid(json.money())),
        }
    }
}
