//! Edits to a game file that touch more than one value.

use serde_json::{Map, Value, json};
use strum::EnumIter;

use super::error::EditError;
use super::open_file::{Changes, Document};
use crate::files::splice::{Change, text_of};
use crate::model::{Name, Place};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameEdit {
    Resize {
        reels: u8,
        rows: u8,
    },
    /// Those that the game has already are left as they are.
    AddSymbols(Vec<Name>),
    /// Wherever the symbol is named.
    Rename {
        old: Name,
        new: Name,
    },
    AddLine,
    Switch(GameFeature, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum GameFeature {
    FreeSpins,
    Respins,
    Tumbles,
    Jackpot,
    PickBonus,
    Cap,
    Controls,
}

impl GameFeature {
    pub fn key(self) -> &'static str {
        match self {
            Self::FreeSpins => "freeSpins",
            Self::Respins => "respins",
            Self::Tumbles => "tumbles",
            Self::Jackpot => "jackpot",
            Self::PickBonus => "pickBonus",
            Self::Cap => "cap",
            Self::Controls => "playControls",
        }
    }

    pub fn needs_steps(self) -> bool {
        matches!(self, Self::FreeSpins | Self::Respins | Self::Tumbles | Self::Cap)
    }

    /// The name of the scatter that is added for it, if the game has none to spare.
    fn usual_scatter(self) -> Option<&'static str> {
        match self {
            Self::FreeSpins => Some("SCATTER"),
            Self::Respins => Some("COIN"),
            Self::PickBonus => Some("BONUS"),
            Self::Tumbles | Self::Jackpot | Self::Cap | Self::Controls => None,
        }
    }

    fn usual(self, symbol: &str, cells: u64) -> Value {
        match self {
            Self::FreeSpins => json!({"symbol": symbol, "trigger": {"3": 10}}),
            Self::Respins => json!({"symbol": symbol, "count": cells.min(6), "spins": 3, "resets": true}),
            Self::Tumbles => json!(true),
            Self::Jackpot => {
                json!({"symbol": symbol, "tiers": [{"name": "major", "count": cells.min(7), "multiple": 50}]})
            }
            Self::PickBonus => json!({
                "variant": "standard", "rtp": 0.96, "cap": 500,
                "scatter": {"symbol": symbol, "escalation": [{"count": 3, "start": {"picks": 5}}]},
                "boards": [{"id": "bonus", "scenario": "untilCollect", "levels": [[
                    {"name": "small", "multiple": 2, "count": 6},
                    {"name": "large", "multiple": 10, "count": 4},
                    {"name": "collect", "does": "collect", "count": 2},
                ]]}],
            }),
            Self::Cap => json!(5_000),
            Self::Controls => json!({"speeds": {"turbo": {"readableMs": 150}}, "autoplay": true}),
        }
    }
}

/// The keys under which a feature names symbols.
const SYMBOL_KEYS: [&str; 4] = ["symbol", "sticky", "expanding", "transforming"];

fn at(pointer: &str) -> Place {
    Place::new(0, pointer)
}

fn items<'a>(game: &'a Value, key: &str) -> &'a [Value] {
    game[key].as_array().map_or(&[], Vec::as_slice)
}

impl Document {
    pub fn editing_game(&self, edit: &GameEdit) -> Result<Changes, EditError> {
        let (json, _) = self.judged().value(&at("")).ok_or(EditError::Unparsed)?;
        let game: Value = serde_json::from_str(&json.compact()).map_err(|_| EditError::Unparsed)?;
        Ok(match edit {
            &GameEdit::Resize { reels, rows } => resized(&game, reels, rows),
            GameEdit::AddSymbols(names) => names.iter().filter_map(|name| added_symbol(&game, name)).collect(),
            GameEdit::Rename { old, new } => renamed(&game, old, new)?,
            GameEdit::AddLine => vec![added_line(&game)],
            &GameEdit::Switch(feature, true) => added_feature(&game, feature),
            GameEdit::Switch(feature, false) => vec![(at(&format!("/{}", feature.key())), Change::Remove)],
        })
    }
}

fn size_of(game: &Value) -> (u64, u64) {
    (game["reels"].as_u64().unwrap_or(1).clamp(1, 64), game["rows"].as_u64().unwrap_or(1).clamp(1, 64))
}

fn pays_by_count(game: &Value) -> bool {
    game["winsBy"] == "clusters" || game["winsBy"] == "anywhere"
}

/// Each line is cut or carried on to fit, and pays for runs that no longer fit are dropped.
fn resized(game: &Value, reels: u8, rows: u8) -> Changes {
    let mut changes =
        vec![(at("/reels"), Change::Set(reels.to_string())), (at("/rows"), Change::Set(rows.to_string()))];
    for (index, line) in items(game, "lines").iter().enumerate() {
        let mut path: Vec<u64> = items(line, "rows").iter().map(|row| row.as_u64().unwrap_or(0)).collect();
        path.resize(reels.into(), path.last().copied().unwrap_or(0));
        let path: Vec<u64> = path.into_iter().map(|row| row.min(u64::from(rows.max(1)) - 1)).collect();
        changes.push((at(&format!("/lines/{index}/rows")), Change::Set(text_of(&path))));
    }
    for (index, symbol) in items(game, "symbols").iter().enumerate() {
        let is_counted = pays_by_count(game) || symbol["scatter"] == true;
        let most = usize::from(reels) * if is_counted { rows.into() } else { 1 };
        for count in symbol["pays"].as_object().into_iter().flat_map(Map::keys) {
            if count.parse::<usize>().is_ok_and(|count| count > most) {
                changes.push((at(&format!("/symbols/{index}/pays/{count}")), Change::Remove));
            }
        }
    }
    changes
}

fn has_symbol(game: &Value, name: &str) -> bool {
    items(game, "symbols")
        .iter()
        .any(|symbol| symbol["name"].as_str().is_some_and(|own| own.to_uppercase() == name.to_uppercase()))
}

/// It is a wild or a scatter if its name says so, and otherwise pays as the last symbol that pays does.
fn added_symbol(game: &Value, name: &str) -> Option<(Place, Change)> {
    if has_symbol(game, name) {
        return None;
    }
    let paying = items(game, "symbols").iter().rfind(|symbol| symbol["pays"].is_object() && symbol["scatter"] != true);
    let role = match name.to_uppercase() {
        name if name.contains("WILD") => r#", "wild": true"#.to_owned(),
        name if name.contains("SCATTER") || name.contains("BONUS") => r#", "scatter": true"#.to_owned(),
        _ => paying.map(|symbol| format!(r#", "pays": {}"#, text_of(&symbol["pays"]))).unwrap_or_default(),
    };
    Some((at("/symbols"), Change::Push(format!(r#"{{"name": {}{role}}}"#, text_of(&name)))))
}

fn renamed(game: &Value, old: &str, new: &str) -> Result<Changes, EditError> {
    if has_symbol(game, new) && old.to_uppercase() != new.to_uppercase() {
        return Err(EditError::TakenName);
    }
    let mut pointers = Vec::new();
    add_mentions(game, (String::new(), false), old, &mut pointers);
    let index = items(game, "symbols").iter().position(|symbol| symbol["name"] == old);
    pointers.extend(index.map(|index| format!("/symbols/{index}/name")));
    let mut changes: Changes = pointers.iter().map(|pointer| (at(pointer), Change::Set(text_of(&new)))).collect();
    if let Some(weight) = game["pickBonus"]["weights"].get(old) {
        let weight_of = |name| at(&format!("/pickBonus/weights{}", crate::files::pointer_segment(name)));
        changes.extend([(weight_of(old), Change::Remove), (weight_of(new), Change::Set(weight.to_string()))]);
    }
    Ok(changes)
}

fn add_mentions(value: &Value, (pointer, names_symbols): (String, bool), name: &str, found: &mut Vec<String>) {
    match value {
        Value::String(text) if names_symbols && text == name => found.push(pointer),
        Value::Array(list) => {
            for (index, item) in list.iter().enumerate() {
                add_mentions(item, (format!("{pointer}/{index}"), names_symbols), name, found);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                let inner = format!("{pointer}{}", crate::files::pointer_segment(key));
                add_mentions(member, (inner, SYMBOL_KEYS.contains(&key.as_str())), name, found);
            }
        }
        _ => {}
    }
}

/// The first path that the game lacks, of those that are straight, and then those that bend in the middle.
fn added_line(game: &Value) -> (Place, Change) {
    let ((reels, rows), lines) = (size_of(game), items(game, "lines"));
    let mut paths: Vec<Vec<u64>> = (0..rows).map(|row| vec![row; reels as usize]).collect();
    for (edge, middle) in (0..rows).flat_map(|edge| (0..rows).map(move |middle| (edge, middle))) {
        paths.push((0..reels).map(|reel| if reel == 0 || reel + 1 == reels { edge } else { middle }).collect());
        paths.push((0..reels).map(|reel| if reel % 2 == 0 { edge } else { middle }).collect());
    }
    let path = paths.iter().find(|path| lines.iter().all(|line| line["rows"] != json!(path))).unwrap_or(&paths[0]);
    let id = lines.iter().filter_map(|line| line["id"].as_i64()).max().unwrap_or(0).saturating_add(1);
    (at("/lines"), Change::Push(format!(r#"{{"id": {id}, "rows": {}}}"#, text_of(path))))
}

fn added_feature(game: &Value, feature: GameFeature) -> Changes {
    let is_spare = |name: &&str| {
        let mut mentions = Vec::new();
        add_mentions(game, (String::new(), false), name, &mut mentions);
        mentions.is_empty()
    };
    let wants_scatter = feature.usual_scatter().is_some();
    let fitting = items(game, "symbols")
        .iter()
        .filter(|symbol| (symbol["scatter"] == true) == wants_scatter && symbol["wild"] != true);
    let spare = fitting.filter_map(|symbol| symbol["name"].as_str()).rfind(is_spare);

    let (symbol, mut changes) = (spare.or(feature.usual_scatter()).unwrap_or_default(), Changes::new());
    if wants_scatter && !has_symbol(game, symbol) {
        changes.push((at("/symbols"), Change::Push(format!(r#"{{"name": {}, "scatter": true}}"#, text_of(&symbol)))));
    }
    let (reels, rows) = size_of(game);
    changes.push((at(&format!("/{}", feature.key())), Change::Set(text_of(&feature.usual(symbol, reels * rows)))));
    changes
}
