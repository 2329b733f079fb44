//! A first mapping for a response of unknown shape, guessed from the names and shapes of its fields.

use super::json_edits::pointer;
use crate::files::json::{Value, pointer_segment};
use crate::files::splice::text_of;
use crate::files::{Json, field_name};
use crate::model::{Game, Mapping};

const DEEPEST: usize = 5;

/// Each value under objects, the shallowest first, with its pointer.
fn values(json: &Json) -> Vec<(String, &Json)> {
    let (mut all, mut next) = (vec![(String::new(), json)], 0);
    while let Some((pointer, holder)) = all.get(next).cloned() {
        let members = if pointer.matches('/').count() < DEEPEST { holder.members().iter() } else { [].iter() };
        all.extend(members.map(|member| (format!("{pointer}{}", pointer_segment(&member.key)), &member.json)));
        next += 1;
    }
    all
}

/// What the path of each field often ends in, the likeliest first.
fn usual_names(field: &str) -> &'static [&'static str] {
    match field {
        "roundId" => &["roundid", "spinid", "gameroundid", "round", "id"],
        "currency" => &["currency", "currencycode", "ccy"],
        "bet" => &["totalbet", "bet", "stake", "wager", "betamount", "stakeamount", "wageramount"],
        "reels" => &["reels", "grid", "screen", "board", "matrix", "window", "view", "symbols"],
        "reveal" => &["reveal", "revealorder", "stoporder"],
        "jackpot.count" => &["jackpotcount", "jpcount", "count"],
        "jackpot.cells" => &["jackpotcells", "jackpotpositions", "positions", "cells"],
        "jackpot.tier" => &["tier", "jackpotlevel", "level"],
        "jackpot.award" => &["jackpotaward", "jackpotamount", "jackpotwin", "jpamount", "prize", "award"],
        "lineWins" => &["linewins", "wins", "lines", "paylines", "winlines", "winninglines", "hits"],
        "lineWins.lineId" => &["lineid", "line", "lineindex", "lineno", "linenumber", "payline", "id"],
        "lineWins.symbol" => &["symbol", "symbolid", "sym"],
        "lineWins.cells" => &["cells", "positions", "pos", "coords"],
        "lineWins.count" => &["count", "length", "len", "symbolcount", "matches", "ofakind"],
        "lineWins.award" => &["award", "amount", "win", "winamount", "payout", "pay", "prize", "cash"],
        "payout" => &["payout", "totalwin", "totalpayout", "wintotal", "win", "winamount"],
        "balance" => &["balance", "balanceafter", "wallet", "walletafter", "credit"],
        _ => &[],
    }
}

fn guess<'a>(field: &str, among: &[(String, &'a Json)]) -> Option<(String, &'a Json)> {
    let wants_list = matches!(field.rsplit('.').next(), Some("reels" | "reveal" | "cells" | "lineWins"));
    let fitting = || among.iter().filter(|(_, json)| !json.is_object() && json.items().is_ok() == wants_list);
    // The end of a path, as one word: `jackpot.amount` and `jackpot_amount` are both "jackpotamount".
    let ends_in = |pointer: &str, name: &str| {
        let tails = pointer.rmatch_indices('/').take(2).map(|(at, _)| &pointer[at..]);
        tails.into_iter().any(|tail| tail.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "") == name)
    };
    usual_names(field).iter().find_map(|name| fitting().find(|(pointer, _)| ends_in(pointer, name))).cloned()
}

/// The text of a mapping file. What could not be guessed is there as a comment.
pub fn starter(game: &Game, response: &Json) -> String {
    let all = values(response);
    let first = |json: &'_ Json| json.items().ok()?.first().cloned();
    let win = guess("lineWins", &all).and_then(|(_, wins)| first(wins));
    let in_win = win.as_ref().map(values).unwrap_or_default();
    let found = |field: &str| guess(field, if field.starts_with("lineWins.") { &in_win } else { &all });
    let has_counts_for_cells = found("lineWins.cells").is_none() && found("lineWins.count").is_some();
    let version = if has_counts_for_cells { 2 } else { 1 };
    let wanted = Mapping::FIELDS
        .into_iter()
        .map(|field| if field == "lineWins.cells" && has_counts_for_cells { "lineWins.count" } else { field })
        .filter(|field| !usual_names(field).is_empty() && (game.jackpot.is_some() || !field.starts_with("jackpot")));
    let line = |field: &str| match found(field) {
        Some((found_at, _)) => {
            let name = field_name(&found_at);
            let path = if pointer(&name) == found_at { name } else { found_at };
            format!("    \"{field}\": {},\n", text_of(&path))
        }
        None => format!("    // \"{field}\": \"where.it.is\",\n"),
    };

    let amounts: Vec<&Json> =
        ["bet", "payout", "balance"].into_iter().filter_map(|field| Some(found(field)?.1)).collect();
    let unit = if amounts.iter().any(|amount| amount.compact().contains('.')) { 100 } else { 1 };
    let strings = amounts.iter().any(|amount| amount.string().is_ok());
    let grid = found("reels").map(|(_, grid)| grid);
    let flat = grid.and_then(first).is_some_and(|item| item.items().is_err());
    let rows_first = grid
        .and_then(|grid| grid.items().ok())
        .is_some_and(|lists| lists.len() == usize::from(game.rows) && game.rows != game.reels);
    let cell = ["lineWins.cells", "jackpot.cells"].into_iter().find_map(|field| first(found(field)?.1));
    let form = match cell.map(|cell| cell.value) {
        Some(Value::Object(_)) => "object",
        Some(Value::Number(_)) => "index",
        _ => "reelRow",
    };
    let symbols: Vec<String> = game.symbol_names().map(|name| format!("{0}: {0}", text_of(&name))).collect();
    let tiers = game.jackpot.iter().flat_map(|jackpot| jackpot.tier_names());
    let tiers: Vec<String> = tiers.map(|name| format!("{0}: {0}", text_of(&name))).collect();
    format!(
        r#"{{
  "kind": "mapping",
  "version": {version},
  // Where each field of a receipt is in your response. These are guesses, so check each.
  "fields": {{
{}  }},
  // "reveal" or "balance", if your server does not send it.
  "omits": [],
  // How many minor units your 1 is.
  "money": {{"unit": {unit}, "strings": {strings}}},
  "grid": {{"rowsFirst": {rows_first}, "flat": {flat}, "padding": [0, 0]}},
  // The form is reelRow, rowReel, object, index or, in version 2, rowPerReel.
  "cells": {{"form": "{form}", "base": 0}},
  "lineOffset": 0,
  // The game's names, and yours.
  "symbols": {{{}}},
  "tiers": {{{}}}
}}
"#,
        wanted.map(line).collect::<String>(),
        symbols.join(", "),
        tiers.join(", ")
    )
}
