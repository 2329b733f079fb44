//! The verdict on a deck, or on one of its locale files.

use std::sync::Arc;

use super::locate::{locate, quote};
use super::verdict::{LocatedFinding, Verdict};
use crate::decks::{DeckFile, LocalisedDeck, rules_broken_by_locales};
use crate::files::{FileError, Parsed, first_records};
use crate::model::{Game, Rule, RuleSet};
use crate::rules::fixture::unmet_expectation;

/// `text` is that of this file. The deck's others are read as they are saved.
pub fn judge_deck_file(game: &Arc<Game>, file: &DeckFile, text: &str) -> Result<(LocalisedDeck, Verdict), FileError> {
    let records = first_records(text)?;
    let (localised, mut findings) = file.check(game, &records)?;
    let deck = &localised.deck;
    if file.locale.is_none() && !deck.expect.is_empty() {
        let mut fired: RuleSet = findings.iter().map(|finding| finding.rule).collect();
        fired |= rules_broken_by_locales(game, &file.location, deck)?;
        for (index, &rule) in deck.expect.iter().enumerate().filter(|(_, rule)| !fired.contains(**rule)) {
            findings.push(unmet_expectation("deck", index, rule));
        }
    }
    let parsed = Parsed::from(&records[0]);
    let located = findings.into_iter().map(|finding| {
        let expected = deck.expect.contains(&finding.rule) && finding.rule != Rule::UnmetExpectation;
        LocatedFinding { expected, ..locate(game, finding, |place| quote(&parsed, place)) }
    });
    let title = Some(format!("{}: {}", deck.id, file.locale.as_deref().unwrap_or("deck")));
    let verdict = Verdict { findings: located.collect(), title, game: localised.game.clone(), ..Verdict::default() };
    Ok((localised, verdict))
}
