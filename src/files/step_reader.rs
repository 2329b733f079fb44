//! Reads the steps of a version 2 receipt.

use strum::IntoEnumIterator;

use super::json::Json;
use super::json_values::ValueError;
use super::value_reader::Reader;
use crate::model::{CellValue, MOST_STEPS, Multiple, Name, RawStep, RawSteps, RawWin, StepKind, StepRules, words};

impl Reader<'_> {
    /// A step that cannot be read whole keeps what can be, so that the editor has something to work from.
    pub fn stepped(&mut self, rules: &StepRules, json: &Json) -> Option<Box<RawSteps>> {
        let modes = rules.modes.iter().map(|mode| mode.name.as_str());
        let mode = self.optional(json, "mode", |reader, json| match rules.modes.is_empty() {
            true => reader.valid(json.string()),
            false => reader.one_of(json, "bet mode", modes),
        });
        let due_cost = || Some(rules.mode(mode.as_deref())?.cost.of(json.get("bet")?.money().ok()?));
        let has_cost = rules.mode(mode.as_deref()).is_some_and(|mode| mode.cost != Multiple::ONE);
        let cost = self
            .optional(json, "cost", |reader, json| reader.valid(json.money()))
            .or_else(|| due_cost().filter(|_| has_cost));
        let first_step = self.optional(json, "firstStep", |reader, json| reader.valid(json.count()));
        let more = self.optional(json, "more", |reader, json| reader.valid(json.boolean())).unwrap_or_default();
        let steps = self.field(json, "steps", |reader, json| {
            let count = reader.valid(json.items())?.len();
            reader.valid(if (1..=MOST_STEPS).contains(&count) { Ok(()) } else { Err(ValueError::StepCount(count)) })?;
            reader.list(json, |reader, json| Some(reader.step(rules, json)))
        })?;
        Some(RawSteps { mode, cost, first_step, more, steps, ..RawSteps::default() }.into())
    }

    fn step(&mut self, rules: &StepRules, json: &Json) -> RawStep {
        let Some(json) = self.object(json) else { return RawStep::default() };
        let money = |reader: &mut Self, json: &Json| reader.valid(json.money());
        let multiple = |reader: &mut Self, json: &Json| reader.valid(json.multiple());
        let spins = |reader: &mut Self, json: &Json| reader.valid(json.spins());
        let string = |reader: &mut Self, json: &Json| reader.valid(json.string());
        let name = self.field(json, "type", Self::step_type).unwrap_or_default();
        let is_own = name.parse().unwrap_or(StepKind::Other) == StepKind::Other;
        let levels = rules.win_levels.iter().map(|level| level.name.as_str());
        RawStep {
            name,
            reels: if is_own {
                self.optional(json, "reels", Self::grid)
            } else {
                self.field(json, "reels", Self::grid)
            },
            reveal: self.optional(json, "reveal", |reader, json| reader.list(json, Self::cells)),
            tease: self.optional(json, "tease", |reader, json| reader.list(json, Self::reel_number)),
            removed: self.optional(json, "removed", Self::cells),
            held: self.optional(json, "held", Self::cells),
            values: self.optional(json, "values", Self::cell_values).unwrap_or_default(),
            cell_multipliers: self.optional(json, "cellMultipliers", Self::cell_values),
            multiplier: self.optional(json, "multiplier", multiple),
            wins: self.optional(json, "wins", |reader, json| reader.list(json, Self::win)).unwrap_or_default(),
            spin_multiplier: self.optional(json, "spinMultiplier", multiple),
            spins_awarded: self.optional(json, "spinsAwarded", spins),
            spins_left: self.optional(json, "spinsLeft", spins),
            total: self.optional(json, "total", money),
            feature_win: self.optional(json, "featureWin", money),
            win_level: self.optional(json, "winLevel", |reader, json| match rules.win_levels.is_empty() {
                true => None,
                false => reader.one_of(json, "win level", levels),
            }),
            is_stated: self.optional(json, "stated", |reader, json| reader.valid(json.boolean())).unwrap_or_default(),
            own_events: self.optional(json, "ownEvents", |reader, json| reader.list(json, string)).unwrap_or_default(),
        }
    }

    /// A slip for one of our names would turn a step into a studio's own, and leave it unjudged.
    fn step_type(&mut self, json: &Json) -> Option<Name> {
        let name = self.valid(json.string())?;
        let plain = name.to_lowercase().replace(['_', '-', ' '], "");
        let mut ours = StepKind::iter().filter(|&kind| kind != StepKind::Other).map(StepKind::name);
        match ours.find(|known| *known != name && known.to_lowercase() == plain) {
            Some(meant) => self.valid(Err(ValueError::UnknownName {
                noun: "type",
                name: words::brief(&name),
                hint: format!("the format spells it `{meant}`"),
            })),
            None => Some(name),
        }
    }

    fn win(&mut self, json: &Json) -> Option<RawWin> {
        let json = self.object(json)?;
        let line_id = self.optional(json, "lineId", |reader, json| reader.valid(json.integer()));
        let symbol = self.field(json, "symbol", Self::symbol);
        let cells = self.field(json, "cells", Self::cells);
        let award = self.field(json, "award", |reader, json| reader.valid(json.money()));
        let stated_multiplier = self.optional(json, "statedMultiplier", |reader, json| reader.valid(json.multiple()));
        Some(RawWin { line_id, symbol: symbol?, cells: cells?, award: award?, stated_multiplier })
    }

    fn cell_values(&mut self, json: &Json) -> Option<Vec<CellValue>> {
        let most = self.game.cells().len();
        let count = self.valid(json.items())?.len();
        self.valid(if count <= most {
            Ok(())
        } else {
            Err(json.is_not("a list with one entry at most for each cell"))
        })?;
        self.list(json, |reader, json| {
            let json = reader.object(json)?;
            let multiplier = reader.optional(json, "multiplier", |reader, json| reader.valid(json.multiple()));
            let prize = reader.optional(json, "prize", |reader, json| reader.valid(json.money()));
            let cell = reader.field(json, "cell", |reader, json| reader.valid(json.cell(reader.game)))?;
            Some(CellValue { cell, multiplier, prize })
        })
    }
}
