//! Rewards that are each the game's, and stand beside the wrong name.

use super::format::Item;
use super::localised::LocalisedDeck;
use super::quoted_figures::{Figure, FigureUnit, placeholders, quoted};
use crate::model::words;

/// What is wrong with one sentence of an item's text, which still has its placeholders.
pub fn swapped_in_sentence(localised: &LocalisedDeck, sentence: &str, item: Option<&Item>) -> Option<String> {
    let (figures, comma) = (&localised.figures, localised.locale.decimal_comma);
    let title = item.and_then(|item| localised.strings.get(item.title.as_ref()?)).map_or("", String::as_str);
    let unfilled: String = sentence.split(['{', '}']).step_by(2).collect::<Vec<_>>().join(" ");
    let (named, titled) = (rewards_named(localised, &unfilled), rewards_named(localised, title));
    let multiples = of_unit(&figures.fill(sentence, comma), comma, FigureUnit::Times);
    let is_about_title = named.is_empty() && titled.len() == 1;
    let subjects = if is_about_title { titled } else { named };
    if subjects.len() == multiples.len() && (subjects.len() > 1 || is_about_title) {
        for (subject, shown) in subjects.iter().zip(&multiples) {
            let is_some_others = subjects.len() == 1 || subjects.iter().any(|other| pays(localised, other, *shown));
            if is_some_others && is_any_reward(localised, *shown) && !pays(localised, subject, *shown) {
                return Some(format!(
                    "gives {}× for {}, which is what another prize pays",
                    shown.value,
                    words::brief(subject)
                ));
            }
        }
    }
    let pictured = item.and_then(|item| item.picture.as_ref()?.strip_prefix("symbol:"));
    let pictured = pictured.filter(|symbol| figures.named.keys().any(|name| owner(name, "pay.") == Some(symbol)));
    for name in placeholders(sentence) {
        let is_other_tier =
            owner(name, "tier.").is_some_and(|tier| subjects.len() == 1 && !subjects[0].eq_ignore_ascii_case(tier));
        let is_alone = placeholders(sentence)
            .all(|other| owner(other, "tier.").is_none_or(|tier| Some(tier) == owner(name, "tier.")));
        let is_other_symbol = owner(name, "pay.").zip(pictured).is_some_and(|(own, pictured)| own != pictured);
        if (is_other_tier && is_alone) || is_other_symbol {
            return Some(format!(
                "uses the figure `{{{}}}`, but its text is about {}",
                words::brief(name),
                words::brief(pictured.or(subjects.first().map(String::as_str))?)
            ));
        }
    }
    None
}

/// One symbol's pays must stand in the order of the item's `states`, unless each has its count beside it.
pub fn swapped_pays(localised: &LocalisedDeck, text: &str, item: &Item) -> Option<String> {
    let (figures, comma) = (&localised.figures, localised.locale.decimal_comma);
    let symbol = owner(item.states.first()?, "pay.")?;
    let filled = figures.fill(text, comma);
    let (multiples, counts) = (of_unit(&filled, comma, FigureUnit::Times), of_unit(&filled, comma, FigureUnit::Count));
    if multiples.len() != item.states.len() || item.states.iter().any(|name| owner(name, "pay.") != Some(symbol)) {
        return None;
    }
    for (index, shown) in multiples.iter().enumerate() {
        let name = match counts.get(index).filter(|_| counts.len() == multiples.len()) {
            Some(count) => format!("pay.{symbol}.{}", count.value),
            None => item.states[index].to_string(),
        };
        let due = figures.named.get(&name)?;
        if !shown.gives(*due) {
            return Some(format!("has {}× in the place of `{name}`, which is {}×", shown.value, due.value));
        }
    }
    None
}

fn of_unit(text: &str, decimal_comma: bool, unit: FigureUnit) -> Vec<Figure> {
    quoted(text, decimal_comma).into_iter().filter(|figure| figure.unit == unit).collect()
}

/// The tier or the symbol in a figure's name.
fn owner<'a>(name: &'a str, family: &str) -> Option<&'a str> {
    name.strip_prefix(family)?.split('.').next()
}

/// Each tier's and each bonus prize's name, with its multiple.
fn rewards(localised: &LocalisedDeck) -> impl Iterator<Item = (&str, Figure)> {
    localised.figures.named.iter().filter_map(|(name, &figure)| {
        let is_reward = name.starts_with("tier.") || (name.starts_with("prize.") && !name.ends_with(".multiplier"));
        (is_reward && figure.unit == FigureUnit::Times).then_some((name.rsplit('.').next()?, figure))
    })
}

/// In the order of the text.
fn rewards_named(localised: &LocalisedDeck, text: &str) -> Vec<String> {
    let all = text.split(|c: char| !c.is_alphanumeric());
    all.filter(|word| rewards(localised).any(|(name, _)| name.eq_ignore_ascii_case(word))).map(str::to_owned).collect()
}

fn pays(localised: &LocalisedDeck, reward: &str, shown: Figure) -> bool {
    rewards(localised).any(|(name, due)| name.eq_ignore_ascii_case(reward) && shown.gives(due))
}

fn is_any_reward(localised: &LocalisedDeck, shown: Figure) -> bool {
    rewards(localised).any(|(_, due)| shown.gives(due))
}
