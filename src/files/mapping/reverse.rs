//! From a receipt's JSON to theirs. A value that is broken on purpose goes across as it is.

use rust_decimal::Decimal;

use super::error::MappingError;
use super::json_edits::{MONEY_KEYS, made, number, pointer, put, spellings};
use crate::files::Json;
use crate::files::json::Value;
use crate::model::{CellShape, Game, Mapping, Name, Optional, WireFormat};

/// Why a game's receipts cannot be written in its wire format, if they cannot.
pub fn check_reversible(game: &Game) -> Result<(), MappingError> {
    let Some(WireFormat::Mapped(mapping)) = game.wire.as_deref() else { return Ok(()) };
    let is_needed = |field: &str| match field {
        "reveal" => game.carries(Optional::Reveal),
        "balance" => game.carries(Optional::Balance),
        "meter" => game.pick_bonus.as_ref().is_some_and(|bonus| bonus.meter.is_some()),
        "price" => game.sells_bonus(),
        "bonus" => game.pick_bonus.is_some(),
        "lineWins.cells" => !mapping.has_counts_for_cells("lineWins"),
        "currency" | "teaser" | "nudges" => false,
        "steps" | "steps.reels" | "steps.wins" | "steps.wins.symbol" | "steps.wins.cells" | "steps.wins.award" => true,
        "more" => game.step_rules.as_ref().is_some_and(|rules| rules.request_each_spin),
        _ if Mapping::STEP_FIELDS.contains(&field) => false,
        _ => !field.starts_with("jackpot") || game.jackpot.is_some(),
    };
    let fields = mapping.fields.iter();
    let places: Vec<_> = fields.map(|(field, path)| (field, Mapping::list_of(field), pointer(path) + "/")).collect();
    let lists = ["", "lineWins", "steps", "steps.wins"].into_iter();
    let mut all_fields: Vec<&str> =
        lists.flat_map(|list| Mapping::fields_in(list, game.step_rules.is_some())).collect();
    all_fields.sort_by_key(|field| Mapping::FIELDS.iter().position(|known| known == field));
    if let Some((field, _)) = mapping
        .fields
        .iter()
        .find(|(field, path)| *field == "steps" && (path.contains("[]") || pointer(path).is_empty()))
    {
        return Err(MappingError::FieldInList(field.clone()));
    }
    if let Some(field) = all_fields.into_iter().find(|field| is_needed(field) && !mapping.fields.contains_key(*field)) {
        return Err(MappingError::FieldWithoutPlace(field));
    }
    if let Some((field, ..)) =
        places.iter().find(|(.., place)| place.split('/').any(|part| part.parse::<usize>().is_ok()))
    {
        return Err(MappingError::FieldInList(Name::clone(field)));
    }
    for (field, is_in_win, own) in &places {
        if let Some((other, ..)) =
            places.iter().find(|(other, also, place)| other != field && also == is_in_win && place.starts_with(own))
        {
            return Err(MappingError::FieldsInOnePlace(Name::clone(field), Name::clone(other)));
        }
    }
    match mapping.money.unit.map(|unit| unit.as_decimal()) {
        Some(unit) if (Decimal::ONE / unit).normalize().scale() > 12 => Err(MappingError::InexactUnit(unit)),
        _ => Ok(()),
    }
}

pub fn reversed(game: &Game, mapping: &Mapping, ours: &Json) -> Json {
    let template = mapping.template.as_ref().and_then(|template| Json::parse(&template.to_string()).ok());
    let (mut theirs, writer) = (template.unwrap_or(made(Value::Object(Vec::new()))), Writer { game, mapping });
    for field in Mapping::fields_in("", game.step_rules.is_some()) {
        writer.copy(field, ours.at(&pointer(field)), &mut theirs);
    }
    theirs
}

struct Writer<'a> {
    game: &'a Game,
    mapping: &'a Mapping,
}

fn each(json: &Json, write: impl Fn(&Json) -> Json) -> Option<Json> {
    Some(made(Value::Array(json.items().ok()?.iter().map(write).collect())))
}

impl Writer<'_> {
    fn copy(&self, field: &str, json: Option<&Json>, holder: &mut Json) {
        if let Some((json, path)) = json.zip(self.mapping.fields.get(field)) {
            put(holder, &pointer(path), self.value(field, json));
        }
    }

    fn value(&self, field: &str, json: &Json) -> Json {
        let kind = field.rsplit('.').next().unwrap_or(field);
        let written = match kind {
            _ if MONEY_KEYS.contains(&kind) => self.money(json),
            "reels" => self.grid(json),
            "reveal" => each(json, |step| self.value("cells", step)),
            "cells" | "removed" | "held" if self.mapping.cells.form == CellShape::RowPerReel => self.row_per_reel(json),
            "cells" | "removed" | "held" => each(json, |cell| self.value("cell", cell)),
            "cell" => self.cell(json),
            "lineWins" | "wins" | "steps" => each(json, |item| self.item(field, item)),
            "values" | "cellMultipliers" => each(json, |item| self.item("steps.values", item)),
            "lineId" => json.integer().ok().map(|id| number(id.saturating_sub(self.mapping.line_offset.into()))),
            "symbol" | "tier" | "type" => {
                let names = match kind {
                    "tier" => &self.mapping.tiers,
                    "type" => &self.mapping.step_types,
                    _ => &self.mapping.symbols,
                };
                json.string().ok().and_then(|name| Json::parse(&spellings(names.get(&name)?).first()?.to_string()).ok())
            }
            _ => None,
        };
        written.unwrap_or_else(|| json.clone())
    }

    /// One item of the list with this name, such as a win.
    fn item(&self, list: &str, ours: &Json) -> Json {
        let mut theirs = made(Value::Object(Vec::new()));
        for field in Mapping::fields_in(list, list.starts_with("steps")) {
            self.copy(field, field.rsplit('.').next().and_then(|key| ours.get(key)), &mut theirs);
        }
        if let (Some(path), Some(Ok(cells))) =
            (self.mapping.fields.get(format!("{list}.count").as_str()), ours.get("cells").map(Json::items))
        {
            put(&mut theirs, &pointer(path), number(cells.len()));
        }
        theirs
    }

    /// A reel with no cell has -1, and one with several has a list.
    fn row_per_reel(&self, json: &Json) -> Option<Json> {
        let mut reels = vec![Vec::new(); self.game.reels.into()];
        for cell in json.items().ok()? {
            reels[usize::from(cell.cell(self.game).ok()?.reel)].push(self.cell(cell)?.items().ok()?.last()?.clone());
        }
        let entry = |mut rows: Vec<Json>| match rows.len() {
            0 => number(-1),
            1 => rows.remove(0),
            _ => made(Value::Array(rows)),
        };
        Some(made(Value::Array(reels.into_iter().map(entry).collect())))
    }

    fn money(&self, json: &Json) -> Option<Json> {
        let (form, unit) =
            (&self.mapping.money, self.mapping.money.unit.map_or(Decimal::ONE, |unit| unit.as_decimal()));
        // An amount that is wrongly a string here is wrongly a number there.
        let (amount, is_string) = match &json.value {
            Value::String(text) => (text.parse().ok()?, !form.strings),
            _ => (json.number().ok()?, form.strings),
        };
        let mut amount: Decimal = amount.checked_div(unit)?.normalize();
        if is_string {
            amount.rescale(amount.scale().max((Decimal::ONE / unit).normalize().scale()));
        }
        Some(if is_string { made(Value::String(amount.to_string().into())) } else { number(amount) })
    }

    /// Padding repeats the nearest symbol that is in play.
    fn grid(&self, json: &Json) -> Option<Json> {
        let form = &self.mapping.grid;
        let symbol = |json: &Json| {
            let (name, mut place) = (self.value("symbol", json), made(Value::Null));
            put(&mut place, &form.symbol.as_deref().map(pointer).unwrap_or_default(), name);
            place
        };
        let padded = |reel: &Json| {
            let (rows, [above, below]) = (reel.items().ok()?, form.padding.map(usize::from));
            let all =
                std::iter::repeat_n(rows.first()?, above).chain(rows).chain(std::iter::repeat_n(rows.last()?, below));
            Some(all.map(symbol).collect::<Vec<_>>())
        };
        let mut lists: Vec<Vec<Json>> = json.items().ok()?.iter().map(padded).collect::<Option<_>>()?;
        if form.rows_first {
            let row = |row: usize| lists.iter().filter_map(|reel| reel.get(row).cloned()).collect();
            lists = (0..lists.iter().map(Vec::len).max()?).map(row).collect();
        }
        Some(made(Value::Array(if form.flat {
            lists.concat()
        } else {
            lists.into_iter().map(|list| made(Value::Array(list))).collect()
        })))
    }

    fn cell(&self, json: &Json) -> Option<Json> {
        let (form, grid, cell) = (&self.mapping.cells, &self.mapping.grid, json.cell(self.game).ok()?);
        let [above, below] = if form.padded { grid.padding.map(u32::from) } else { [0, 0] };
        let (reel, row, base) = (u32::from(cell.reel), u32::from(cell.row) + above, u32::from(form.base));
        let both = [reel, row].map(|index| number(index + base));
        Some(match form.form {
            CellShape::ReelRow | CellShape::RowPerReel => made(Value::Array(both.into())),
            CellShape::RowReel => made(Value::Array(both.into_iter().rev().collect())),
            CellShape::Object => form.keys().into_iter().zip(both).fold(made(Value::Null), |mut cell, (key, index)| {
                put(&mut cell, &crate::files::pointer_segment(key), index);
                cell
            }),
            CellShape::Index if grid.rows_first => number(row * u32::from(self.game.reels) + reel + base),
            CellShape::Index => number(reel * (u32::from(self.game.rows) + above + below) + row + base),
        })
    }
}
