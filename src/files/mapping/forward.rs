//! From their JSON to a receipt's, remembering where each value came from.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::error::MappingError;
use super::json_edits::{MONEY_KEYS, made, number, pointer, put, spellings};
use crate::files::defect_places::THEIRS;
use crate::files::json::Value;
use crate::files::versioned::plain;
use crate::files::{Json, field_name};
use crate::model::{CellShape, Defect, Game, Line, MOST_STEPS, Mapping, Name, RawReceipt, Rule, StepKind, words};

pub struct Mapped {
    pub json: Json,
    /// Their pointer for each of ours.
    origins: BTreeMap<String, String>,
    /// Why one of our fields has no value, in their terms.
    pub(super) defects: Vec<Defect>,
    pub(super) unjudged: Option<Name>,
}

impl Mapped {
    pub(super) fn by(game: &Game, mapping: &Mapping, theirs: &Json) -> Self {
        let empty = made(Value::Object(Vec::new()));
        let empty = Self { json: empty, origins: BTreeMap::new(), defects: Vec::new(), unjudged: None };
        let mut mapper = Mapper { game, mapping, theirs, out: empty };
        let fields = Mapping::fields_in("", game.step_rules.is_some());
        for (field, ours) in fields.into_iter().map(|field| (field, pointer(field))) {
            if let Some(json) = mapper.field(field, &ours, "") {
                put(&mut mapper.out.json, &ours, json);
            }
        }
        for twice in theirs.repeated_keys() {
            let is_used =
                mapper.out.origins.values().any(|origin| format!("{origin}/").starts_with(&format!("{twice}/")));
            if is_used {
                let message = format!("`{}` is given twice.", field_name(&twice));
                mapper.note(Rule::InvalidValue, &format!("{THEIRS}{twice}"), message);
            }
        }
        mapper.out
    }

    /// A receipt that has been read from their JSON directly.
    pub(super) fn of(record: &RawReceipt, origins: BTreeMap<String, String>) -> Self {
        let mut json = Json::parse(&serde_json::to_string(record).unwrap_or_default()).unwrap_or(made(Value::Null));
        if let Value::Object(members) = &mut json.value {
            members.retain(|member| !member.json.is_null());
        }
        Self { json, origins, defects: record.defects.clone(), unjudged: None }
    }

    /// Fails if none of the mapping's fields is there.
    pub fn check_found(&self) -> Result<(), MappingError> {
        if !self.json.members().is_empty() {
            return Ok(());
        }
        let first = self.defects.iter().find(|defect| self.origins.contains_key(&defect.pointer));
        Err(MappingError::NoFieldFound(first.map(|defect| defect.message.clone()).unwrap_or_default()))
    }

    /// Their pointer for one of ours: that of the value, of what holds it, or of the first thing in it.
    pub fn origin(&self, ours: &str) -> String {
        let holders = std::iter::successors(Some(ours), |pointer| Some(pointer.rsplit_once('/')?.0));
        let inside = || {
            let found = self.origins.iter().find(|(pointer, _)| pointer.starts_with(ours) && !ours.is_empty());
            found.map(|(_, theirs)| theirs)
        };
        let found =
            || holders.into_iter().find_map(|pointer| self.origins.get(pointer)).or_else(inside).map(String::as_str);
        ours.strip_prefix(THEIRS).or_else(found).unwrap_or_default().to_owned()
    }

    /// A message with their names for our fields.
    pub fn reworded(&self, message: &str) -> String {
        if self.defects.iter().any(|defect| defect.message == message) {
            return message.to_owned();
        }
        let mut parts: Vec<String> = message.split('`').map(str::to_owned).collect();
        for name in parts.iter_mut().skip(1).step_by(2).filter(|name| !name.is_empty()) {
            if let Some(origin) = self.origins.get(&pointer(name)) {
                *name = field_name(origin);
            }
        }
        parts.join("`")
    }

    /// Puts what the mapping knows in place of what the reader could say of the mapped receipt.
    pub(in crate::files) fn explain(&self, record: RawReceipt) -> RawReceipt {
        let is_within =
            |own: &Defect, read: &Defect| format!("{}/", own.pointer).starts_with(&format!("{}/", read.pointer));
        let better = |read: &Defect| self.defects.iter().find(|own| is_within(own, read)).unwrap_or(read).clone();
        let further = self.defects.iter().filter(|own| own.pointer.starts_with(THEIRS)).cloned();
        let defects = record.defects.iter().map(better).chain(further).collect();
        RawReceipt { defects, is_theirs: true, unjudged: self.unjudged.clone(), ..record }
    }
}

struct Mapper<'a> {
    game: &'a Game,
    mapping: &'a Mapping,
    theirs: &'a Json,
    out: Mapped,
}

/// A value of theirs, with our pointer and theirs.
#[derive(Clone, Copy)]
struct At<'a> {
    json: &'a Json,
    ours: &'a str,
    theirs: &'a str,
}

impl Mapper<'_> {
    fn note(&mut self, rule: Rule, ours: &str, message: String) {
        self.out.defects.push(Defect { rule, pointer: ours.to_owned(), message, step: None });
    }

    /// Leaves our field invalid. `problem` finishes a sentence that starts with their field and its value.
    fn wrong(&mut self, at: At, problem: &str) -> Json {
        let message = format!("`{}` is {}, {problem}.", field_name(at.theirs), at.json.describe());
        self.note(Rule::InvalidValue, at.ours, message);
        made(Value::Null)
    }

    fn field(&mut self, field: &str, ours: &str, base: &str) -> Option<Json> {
        let Some(path) = self.mapping.fields.get(field) else {
            let mut message = format!("The receipt needs `{field}`, and the mapping does not say where it is.");
            if let Some(list @ ("lineWins" | "steps.wins")) = field.strip_suffix(".cells") {
                message += &format!(" If a win on a line has only its length, map `{list}.count` in its place.");
            }
            self.note(Rule::MissingField, ours, message);
            return None;
        };
        // Of a list in a list, the outer one.
        let outer = if field == "steps" { path.split("[]").next().unwrap_or(path) } else { path };
        let theirs = format!("{base}{}", pointer(outer));
        self.out.origins.insert(ours.to_owned(), theirs.clone());
        let Some(json) = self.theirs.at(&theirs) else {
            let holders = std::iter::successors(Some(theirs.as_str()), |pointer| Some(pointer.rsplit_once('/')?.0));
            let (holder, found) = holders.into_iter().find_map(|pointer| Some((pointer, self.theirs.at(pointer)?)))?;
            let holder =
                if holder.is_empty() { "The response".to_owned() } else { format!("`{}`", field_name(holder)) };
            let keys = words::list(found.members().iter().map(|member| format!("`{}`", words::brief(&member.key))));
            let has = if keys.is_empty() { format!("is {}", found.describe()) } else { format!("has {keys}") };
            let message =
                format!("`{}`, which is mapped to `{field}`, is missing. {holder} {has}.", field_name(&theirs));
            self.note(Rule::MissingField, ours, message);
            return None;
        };
        let at = At { json, ours, theirs: &theirs };
        Some(match (field.rsplit('.').next()?, &json.value) {
            ("tier", _) => self.name(at, "tiers"),
            (_, Value::Null) => json.clone(),
            ("roundId", Value::Number(id)) => made(Value::String(id.clone())),
            (key, _) if MONEY_KEYS.contains(&key) => self.money(at),
            ("steps", _) => self.steps(at, path),
            ("type", _) => self.step_type(at),
            ("more", Value::Number(_)) => made(Value::Bool(json.number().is_ok_and(|left| left > Decimal::ZERO))),
            ("values" | "cellMultipliers", _) => self.list(at, |mapper, at| mapper.item("steps.values", at)),
            ("cell", _) => self.cell(at),
            ("reels", _) => self.grid(at),
            ("reveal", _) => self.list(at, Self::cells),
            ("cells" | "removed" | "held", _) => self.cells(at),
            ("lineWins" | "wins", _) => self.list(at, |mapper, at| mapper.item(field, at)),
            ("symbol", _) => self.name(at, "symbols"),
            ("lineId", _) => json
                .integer()
                .map_or_else(|_| json.clone(), |id| number(id.saturating_add(self.mapping.line_offset.into()))),
            _ => json.clone(),
        })
    }

    fn within(&mut self, (ours, theirs): (String, String), read: impl FnOnce(&mut Self, At) -> Json) -> Json {
        let (json, absent) = (self.theirs.at(&theirs), made(Value::Null));
        self.out.origins.insert(ours.clone(), theirs.clone());
        read(self, At { json: json.unwrap_or(&absent), ours: &ours, theirs: &theirs })
    }

    fn list(&mut self, at: At, read: impl Fn(&mut Self, At) -> Json) -> Json {
        let Ok(items) = at.json.items() else { return self.wrong(at, "where the mapping expects a list") };
        let item =
            |index: usize| self.within((format!("{}/{index}", at.ours), format!("{}/{index}", at.theirs)), &read);
        made(Value::Array((0..items.len()).map(item).collect()))
    }

    /// One item of the list with this name, such as a win.
    fn item(&mut self, list: &str, at: At) -> Json {
        let mut item = made(Value::Object(Vec::new()));
        for field in Mapping::fields_in(list, list.starts_with("steps")) {
            let key = field.rsplit('.').next().unwrap_or(field);
            if let Some(json) = self.field(field, &format!("{}/{key}", at.ours), at.theirs) {
                put(&mut item, &format!("/{key}"), json);
            }
        }
        let Some(count_path) = self.mapping.fields.get(format!("{list}.count").as_str()) else { return item };
        if self.mapping.has_counts_for_cells(list) {
            if let Some(cells) = self.cells_of_line(list, at, item.get("lineId")) {
                put(&mut item, "/cells", cells);
            }
        } else if let Some(Ok(count)) = at.json.at(&pointer(count_path)).map(Json::count)
            && let Some(Ok(cells)) = item.get("cells").map(Json::items)
        {
            let cells = cells.iter().take(count).cloned().collect();
            put(&mut item, "/cells", made(Value::Array(cells)));
        }
        item
    }

    /// As many cells of a win's line as its count says. A line that the game lacks has none, and is a finding of its own.
    fn cells_of_line(&mut self, list: &str, win: At, line_id: Option<&Json>) -> Option<Json> {
        let ours = format!("{}/cells", win.ours);
        self.out.defects.retain(|defect| defect.pointer != ours);
        if line_id.is_none_or(Json::is_null) && list != "lineWins" {
            let message = format!("`{}` is on no line, so its count gives no cells.", field_name(win.theirs));
            self.note(Rule::MissingField, &ours, message);
            return None;
        }
        let count = self.field(&format!("{list}.count"), &ours, win.theirs)?;
        let reels = usize::from(self.game.reels);
        let Some(length) = count.count().ok().filter(|length| (1..=reels).contains(length)) else {
            let theirs = self.out.origin(&ours);
            let at = At { json: &count, ours: &ours, theirs: &theirs };
            return Some(self.wrong(at, &format!("where the mapping expects the length of a win, from 1 to {reels}")));
        };
        let line = line_id.and_then(|id| self.game.line(id.integer().ok()?));
        let cells = line.into_iter().flat_map(Line::cells).take(length);
        Some(made(Value::Array(
            cells.map(|cell| made(Value::Array(vec![number(cell.reel), number(cell.row)]))).collect(),
        )))
    }

    /// `path` may lead to a list, to one step, or with `[]` in it to a list in each item of a list.
    fn steps(&mut self, at: At, path: &str) -> Json {
        let inner = path.split_once("[]").map(|(_, inner)| pointer(inner)).unwrap_or_default();
        let mut places: Vec<(String, bool)> = Vec::new();
        match at.json.items() {
            Ok(items) => {
                for (index, item) in items.iter().enumerate() {
                    let place = format!("{}/{index}{inner}", at.theirs);
                    match item.at(&inner).map(Json::items) {
                        Some(Ok(steps)) => {
                            places.extend((0..steps.len()).map(|step| (format!("{place}/{step}"), step > 0)))
                        }
                        _ => places.push((place, false)),
                    }
                }
            }
            Err(_) if at.json.is_object() => places.push((at.theirs.to_owned(), false)),
            Err(_) => return self.wrong(at, "where the mapping expects a list of steps"),
        }
        let mut steps = Vec::new();
        for (index, (theirs, is_later_in_spin)) in places.into_iter().enumerate().take(MOST_STEPS + 1) {
            let mut step = self.within((format!("{}/{index}", at.ours), theirs), |mapper, at| mapper.item("steps", at));
            if !self.mapping.fields.contains_key("steps.type") {
                let removes =
                    step.get("removed").is_some_and(|cells| cells.items().is_ok_and(|cells| !cells.is_empty()));
                let is_continued =
                    self.out.json.get("firstStep").is_some_and(|first| first.count().is_ok_and(|first| first > 0));
                let kind = match (removes || is_later_in_spin, index == 0 && !is_continued) {
                    (true, false) => StepKind::Tumble,
                    (_, true) => StepKind::Spin,
                    (false, false) if self.game.has_step(StepKind::FreeSpin) => StepKind::FreeSpin,
                    (false, false) => StepKind::Respin,
                };
                put(&mut step, "/type", made(Value::String(kind.name().into())));
            }
            steps.push(step);
        }
        made(Value::Array(steps))
    }

    /// A name that the mapping does not list is a step of the studio's own.
    fn step_type(&self, at: At) -> Json {
        let theirs = plain(at.json);
        let ours = self.mapping.step_types.iter().find(|(_, known)| spellings(known).contains(&theirs));
        let own = || at.json.string().unwrap_or_else(|_| at.json.compact().into());
        made(Value::String(ours.map_or_else(own, |(name, _)| name.clone())))
    }

    fn cells(&mut self, at: At) -> Json {
        if self.mapping.cells.form != CellShape::RowPerReel {
            return self.list(at, Self::cell);
        }
        let Ok(reels) = at.json.items() else {
            return self.wrong(at, "where the mapping's `cells` expects a list with a row for each reel");
        };
        let (base, mut cells) = (i64::from(self.mapping.cells.base), Vec::new());
        for (reel, rows) in (base..).zip(reels) {
            let is_none = |row: &&Json| row.is_null() || row.integer().is_ok_and(|row| row < base);
            for row in rows.items().unwrap_or(std::slice::from_ref(rows)).iter().filter(|row| !is_none(row)) {
                let (ours, theirs) = (format!("{}/{}", at.ours, cells.len()), format!("{}/{}", at.theirs, reel - base));
                self.out.origins.insert(ours.clone(), theirs.clone());
                cells.push(self.cell(At {
                    json: &made(Value::Array(vec![number(reel), row.clone()])),
                    ours: &ours,
                    theirs: &theirs,
                }));
            }
        }
        made(Value::Array(cells))
    }

    /// Exactly, from the digits as they are written.
    fn money(&mut self, at: At) -> Json {
        let form = &self.mapping.money;
        let digits = match (&at.json.value, form.strings) {
            (Value::String(text), true) | (Value::Number(text), false) => text,
            (Value::String(_), _) if self.game.mapping().is_some() => {
                return self.wrong(at, "and the mapping's `money` does not say `\"strings\": true`");
            }
            (_, true) => return self.wrong(at, "where the mapping's `money` expects a string"),
            (_, false) => return self.wrong(at, "not a number"),
        };
        let Ok(amount) = Decimal::from_str_exact(digits).or_else(|_| Decimal::from_scientific(digits)) else {
            return self.wrong(at, "which is not a plain decimal amount of up to 28 digits");
        };
        let unit = form.unit.map_or(Decimal::ONE, |unit| unit.as_decimal());
        match amount.checked_mul(unit).map(|minor| minor.normalize()) {
            Some(minor) if minor.is_integer() && minor.checked_div(unit) == Some(amount) => number(minor),
            Some(minor) => self
                .wrong(at, &format!("which is {minor} minor units where 1 is {unit}, and not a whole number of them")),
            None => self.wrong(at, "which is out of range"),
        }
    }

    fn name(&mut self, at: At, section: &str) -> Json {
        let names = if section == "tiers" { &self.mapping.tiers } else { &self.mapping.symbols };
        let theirs = plain(at.json);
        match names.iter().find(|(_, known)| spellings(known).contains(&theirs)) {
            Some((name, _)) => made(Value::String(name.clone())),
            // A name that the mapping leaves out is spelt as the game spells it.
            None if at
                .json
                .string()
                .is_ok_and(|name| names.is_empty() || (!names.contains_key(&name) && self.is_known(&name))) =>
            {
                at.json.clone()
            }
            None => self.wrong(at, &format!("which the mapping's `{section}` does not list")),
        }
    }

    fn is_known(&self, name: &str) -> bool {
        self.game.symbol(name).is_some()
            || self.game.jackpot.iter().any(|jackpot| jackpot.tier_names().any(|tier| tier == name))
    }

    fn grid(&mut self, at: At) -> Json {
        let (form, (reels, rows)) = (&self.mapping.grid, (usize::from(self.game.reels), usize::from(self.game.rows)));
        let (above, height) =
            (usize::from(form.padding[0]), rows + usize::from(form.padding[0]) + usize::from(form.padding[1]));
        let ((outer, inner), [of_outer, of_inner]) =
            if form.rows_first { ((height, reels), ["rows", "reels"]) } else { ((reels, height), ["reels", "rows"]) };
        // Books are read through a mapping of our own, which their reader has never seen.
        let source = if self.game.mapping().is_some() { "the mapping's `grid`" } else { "the game file" };
        let length = |json: &Json| json.items().map(<[Json]>::len).ok();
        if form.flat && length(at.json) != Some(outer * inner) {
            return self.wrong(at, &format!("where {source} expects one list of {} symbols", outer * inner));
        } else if !form.flat && length(at.json) != Some(outer) {
            return self.wrong(at, &format!("where {source} expects a list of {outer} {of_outer}"));
        }
        let mut lists = at.json.items().unwrap_or_default().iter().enumerate();
        // The reader of receipts holds reels of different heights to the game.
        let is_uneven = !form.flat
            && !form.rows_first
            && self
                .game
                .step_rules
                .as_ref()
                .is_some_and(|rules| !rules.heights.is_empty() || rules.least_rows.is_some());
        let game = self.game;
        let rows_of = |reel: usize| match at.json.items().unwrap_or_default().get(reel).and_then(length) {
            Some(length) if is_uneven => length.saturating_sub(height - rows).min(rows + 1),
            _ => game.height(reel as u8).into(),
        };
        if let Some((index, json)) =
            lists.find(|(_, list)| !form.flat && length(list).is_none_or(|length| length != inner && !is_uneven))
        {
            let at = At { json, theirs: &format!("{}/{index}", at.theirs), ..at };
            return self.wrong(at, &format!("where {source} expects a list of {inner} {of_inner}"));
        }
        let inside = form.symbol.as_deref().map(pointer).unwrap_or_default();
        let mut symbol = |reel: usize, row: usize| {
            let (first, second) = if form.rows_first { (row + above, reel) } else { (reel, row + above) };
            let place = if form.flat { (first * inner + second).to_string() } else { format!("{first}/{second}") };
            let pointers = (format!("{}/{reel}/{row}", at.ours), format!("{}/{place}{inside}", at.theirs));
            self.within(pointers, |mapper, at| mapper.name(at, "symbols"))
        };
        made(Value::Array(
            (0..reels)
                .map(|reel| made(Value::Array((0..rows_of(reel)).map(|row| symbol(reel, row)).collect())))
                .collect(),
        ))
    }

    fn cell(&mut self, at: At) -> Json {
        let (form, grid, game) = (&self.mapping.cells, &self.mapping.grid, self.game);
        let [above, below] = if form.padded { grid.padding.map(i64::from) } else { [0, 0] };
        let (reels, height, [reel_key, row_key]) =
            (i64::from(game.reels), i64::from(game.rows) + above + below, form.keys());
        let whole = |json: Option<&Json>| json?.integer().ok()?.checked_sub(form.base.into());
        let pair = at.json.items().ok().filter(|pair| pair.len() == 2);
        let pair = pair.and_then(|pair| whole(pair.first()).zip(whole(pair.last())));
        let (found, shape) = match form.form {
            CellShape::ReelRow | CellShape::RowPerReel => (pair, "[reel, row]".to_owned()),
            CellShape::RowReel => (pair.map(|(row, reel)| (reel, row)), "[row, reel]".to_owned()),
            CellShape::Object => (
                whole(at.json.get(reel_key)).zip(whole(at.json.get(row_key))),
                format!("an object with {reel_key} and {row_key}"),
            ),
            CellShape::Index => {
                let split = |index: i64| {
                    if grid.rows_first { (index % reels, index / reels) } else { (index / height, index % height) }
                };
                (whole(Some(at.json)).map(split), "one number".to_owned())
            }
        };
        match found.map(|(reel, row)| (reel, row.saturating_sub(above))) {
            Some((reel, row)) if (0..reels).contains(&reel) && (0..game.rows.into()).contains(&row) => {
                made(Value::Array(vec![number(reel), number(row)]))
            }
            Some(_) => {
                let (name, written) = (field_name(at.theirs), words::brief(&at.json.compact()));
                let (rows, base) = (game.rows, form.base);
                let message =
                    format!("`{name}` is {written}, which is off the {reels}×{rows} grid if cells count from {base}.");
                self.note(Rule::InvalidValue, at.ours, message);
                made(Value::Null)
            }
            None => self.wrong(at, &format!("where the mapping's `cells` expects {shape}")),
        }
    }
}
