//! The verdicts on a Stake Engine folder's index and lookup tables. Its books are judged as any log of receipts is.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::locate::{locate, quote};
use super::progress::Progress;
use super::verdict::{Quote, Verdict};
use crate::files::stake::{LookupRow, ModeEntry, StakeFolder, book_payouts, lookup_rows, read_index};
use crate::files::{Excerpt, FileError, Parsed, Position, first_records, resolved};
use crate::model::{Finding, Game, Place, Rule, words};

/// Of one table. A table that belongs to other books would have a finding in every row.
const MOST_FINDINGS: usize = 1_000;

/// A file of a Stake Engine folder that is not books, and is judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StakeFile {
    Index(PathBuf),
    /// With the path of its books.
    LookupTable(PathBuf),
}

impl StakeFile {
    pub fn at(path: &Path) -> Option<Self> {
        let folder = StakeFolder::around(path)?;
        let is_this = |other: PathBuf| other.file_name() == path.file_name() && resolved(&other) == resolved(path);
        if is_this(folder.index_path()) {
            return Some(Self::Index(path.to_owned()));
        }
        let mode = folder.modes().ok()?.into_iter().find(|mode| is_this(folder.published(&mode.weights)))?;
        Some(Self::LookupTable(folder.published(&mode.events)))
    }

    /// The lookup tables that an index names, as far as they and their books are there.
    pub fn tables(&self) -> Vec<PathBuf> {
        let Self::Index(path) = self else { return Vec::new() };
        let Some(folder) = StakeFolder::around(path) else { return Vec::new() };
        let modes =
            folder.modes().unwrap_or_default().into_iter().filter(|mode| folder.published(&mode.events).is_file());
        modes
            .filter_map(|mode| Some(path.with_file_name(folder.published(&mode.weights).file_name()?)))
            .filter(|table| table.is_file())
            .collect()
    }

    pub fn judge(&self, game: &Arc<Game>, text: &str, progress: &Progress) -> Result<Verdict, FileError> {
        match self {
            Self::Index(path) => judge_index(game, path, text),
            Self::LookupTable(books) => judge_table(game, books, text, progress),
        }
    }
}

fn judge_index(game: &Arc<Game>, path: &Path, text: &str) -> Result<Verdict, FileError> {
    let (modes, records) = (read_index(text)?, first_records(text)?);
    let folder = StakeFolder::around(path).ok_or_else(|| FileError::new("it is no longer in a Stake Engine folder"))?;
    // A game file that was given stands in for a config that is not there.
    let in_config = match folder.costs_in_config() {
        Ok(costs) => Some(costs),
        Err(error) if crate::files::is_built_in(game) => return Err(error),
        Err(_) => None,
    };
    let mut findings = Vec::new();
    let mut flag = |pointer: String, message: String| {
        findings.push(Finding::new(Rule::StakeMode, Place::new(0, pointer), message))
    };
    for (index, ModeEntry { name, cost, events, weights }) in modes.iter().enumerate() {
        let (at, shown) = (|key: &str| format!("/modes/{index}/{key}"), words::brief(name));
        match in_config.as_ref().map(|costs| costs.iter().find(|(other, _)| other == name)) {
            _ if modes[..index].iter().any(|earlier| earlier.name == *name) => {
                flag(at("name"), format!("The mode `{shown}` is listed twice."))
            }
            _ if *cost <= 0.0 => flag(at("cost"), format!("The mode `{shown}` costs {cost}×, which is not above 0.")),
            Some(None) => flag(at("name"), format!("The front end's config has no mode `{shown}`.")),
            Some(Some((_, other))) if other != cost => flag(
                at("cost"),
                format!("The mode `{shown}` costs {cost}× here, and {other}× in the front end's config."),
            ),
            Some(Some(_)) | None => {}
        }
        if let Some(other) = modes[..index].iter().find(|earlier| earlier.weights == *weights && earlier.cost != *cost)
        {
            let (other, table) = (words::brief(&other.name), words::brief(weights));
            flag(
                at("weights"),
                format!("The modes `{other}` and `{shown}` draw from one table, `{table}`, at different costs."),
            );
        }
        for (key, file) in
            [("events", events), ("weights", weights)].into_iter().filter(|(_, file)| !folder.published(file).is_file())
        {
            flag(at(key), format!("The mode `{shown}` needs `{}`, which is not beside the index.", words::brief(file)));
        }
    }
    for (name, _) in in_config.iter().flatten().filter(|(name, _)| modes.iter().all(|mode| mode.name != *name)) {
        flag(
            "/modes".to_owned(),
            format!("The front end's config has the mode `{}`, and the index does not.", words::brief(name)),
        );
    }
    let parsed = Parsed::from(&records[0]);
    let findings = findings.into_iter().map(|finding| locate(game, finding, |place| quote(&parsed, place))).collect();
    let listed = words::list(modes.iter().map(|mode| format!("{} at {}×", words::brief(&mode.name), mode.cost)));
    Ok(Verdict { findings, title: Some(format!("Bet modes: {listed}")), ..Verdict::default() })
}

/// What is wrong with a table, as the row and a message. The rows are not held, since there may be millions.
fn table_problems(payouts: &[(u64, u64)], text: &str) -> Result<Vec<(LookupRow, String)>, FileError> {
    // The payout of each book, and the line of its row. Either may be missing.
    let mut by_id: HashMap<u64, (Option<u64>, Option<NonZeroU32>)> = HashMap::with_capacity(payouts.len());
    let repeated: Vec<u64> = payouts
        .iter()
        .filter(|&&(id, payout)| by_id.insert(id, (Some(payout), None)).is_some())
        .map(|&(id, _)| id)
        .collect();
    let (mut in_rows, mut last, mut has_no_weight) = (Vec::new(), None, true);
    for row in lookup_rows(text) {
        has_no_weight &= row.values.is_some_and(|(_, weight, _)| weight == 0);
        if in_rows.len() < MOST_FINDINGS {
            in_rows.extend(row_problem(&row, &mut by_id).map(|problem| (row.clone(), problem)));
        }
        last = Some(row);
    }
    let last = last.ok_or_else(|| FileError::new("the lookup table is empty"))?;
    let shared_id = |id: u64| (last.clone(), format!("Two books have the id {id}, so no row can tell them apart."));
    let mut problems: Vec<_> = repeated.into_iter().take(MOST_FINDINGS).map(shared_id).chain(in_rows).collect();
    let unlisted: Vec<u64> = payouts.iter().map(|&(id, _)| id).filter(|id| by_id[id].1.is_none()).collect();
    if !unlisted.is_empty() {
        problems.push((last.clone(), format!("The table ends with no row for book {}.", words::list(unlisted))));
    }
    if has_no_weight {
        problems.push((last, "No row has any weight, so no book can be drawn.".to_owned()));
    }
    Ok(problems)
}

fn row_problem(row: &LookupRow, by_id: &mut HashMap<u64, (Option<u64>, Option<NonZeroU32>)>) -> Option<String> {
    let Some((id, _, payout)) = row.values else {
        return Some("The row is not an id, a weight and a payout, each a whole number.".to_owned());
    };
    let (due, line) = by_id.entry(id).or_default();
    match (std::mem::replace(line, NonZeroU32::new(row.line as u32)), *due) {
        (Some(line), _) => Some(format!("Book {id} has a row already, at line {line}.")),
        (None, None) => Some(format!("There is no book {id}, or it cannot be read.")),
        (None, Some(due)) => (due != payout).then(|| format!("The row pays {payout}, and book {id} pays {due}.")),
    }
}

fn judge_table(game: &Arc<Game>, books: &Path, text: &str, progress: &Progress) -> Result<Verdict, FileError> {
    let payouts = progress
        .stream(books)
        .and_then(|books| book_payouts(books, || !progress.is_cancelled()))
        .map_err(|error| FileError::new(format!("its books cannot be read: {}", error.named(books))))?;
    progress.check()?;
    let located = table_problems(&payouts, text)?.into_iter().take(MOST_FINDINGS).map(|(row, message)| {
        let shown = words::brief(&text[row.span.clone()]);
        let excerpt = Excerpt {
            span: 0..shown.len(),
            text: shown,
            at: Position { line: row.line, column: 1 },
            in_file: row.span.clone(),
        };
        locate(game, Finding::new(Rule::LookupTable, Place::new(0, ""), message), |place| Quote {
            excerpt: excerpt.clone(),
            place: Some(place.clone()),
        })
    });
    Ok(Verdict { findings: located.collect(), ..Verdict::default() })
}
