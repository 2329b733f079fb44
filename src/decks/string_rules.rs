//! `info/*` on one locale file: its keys, lengths and figures. Places are in that file.

use std::collections::BTreeSet;

use super::format::{Item, Strings};
use super::localised::LocalisedDeck;
use super::quoted_figures::{CurrencyMark, Figure, FigureUnit, disclosure, placeholders, quoted, with_digits};
use super::swapped_rewards::{swapped_in_sentence, swapped_pays};
use crate::files::pointer_segment;
use crate::model::{Finding, Name, Place, Rule, page_name, rule_rows, words};

rule_rows! {
    MissingKey: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "Every locale has every key of the deck."
        what "A key that a page uses is not in a locale file."
        why "The player sees the key, or nothing."
        example "A sentence was added after the translations were ordered."
        fix "Add the string to that locale."
    EmptyKey: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "Every string has text."
        what "A key that a page uses is empty, or only spaces."
        why "Most translation tools count an empty string as translated."
        example "`\"hp_page4_text1\": \"\"`."
        fix "Write the missing text, or take the key off its page."
    UnusedKey: Warning, Help, EveryGame,
        situation None, observes [], spared [],
        must "Every key of the help is on a page."
        what "A locale file has a key that no page uses, and that starts with one of the deck's `prefixes` if it has any."
        why "Either the sentence was left off its page by mistake, or it is being translated for nothing."
        example "A page was split in two, and its last line was put on neither."
        fix "Put it on a page or remove it. Give `prefixes` if the file holds other strings too."
    LostPlaceholder: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "A translation has the placeholders of the first locale."
        what "A string lacks a `{name}` that the first locale's has, or has one that it lacks."
        why "The figure would be missing, or typed in as a number that goes out of date when the game changes."
        example "`{cap}` translated as `{Obergrenze}`."
        fix "Copy each placeholder as it is."
    OverBudget: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "A string is no longer than its item's `budget` of characters."
        what "With its figures filled in, a text has more characters than its item's `budget`."
        why "The game's own text box was made for that length."
        example "A German sentence of 140 characters in a budget of 110."
        fix "Shorten the string, or raise its item's budget."
    Clipped: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "All of a page's text fits."
        what "A string runs past the foot of its page, or has a word that is wider than its column."
        why "The player cannot read the end of the text, which often holds a rule's conditions."
        example "A translation takes three more lines than the page has."
        fix "Shorten the page's strings, or split the page."
    MissingGlyph: Warning, Help, EveryGame,
        situation None, observes [], spared [],
        must "The preview can draw every character."
        what "A string has a character that reelcheck's fonts lack. It is drawn as `?`, and whether its page fits is not judged."
        why "It may be a broken character, or a script that has to be looked at in the game itself."
        example "Japanese text, or a replacement character left by a wrong encoding."
        fix "Check the string in the game. Waive the rule for a locale in another script."
    WrongFigureInHelp: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "Every figure in the help is the game's."
        what "A string lacks a figure that its item `states`, or names one that the game does not have. Or it gives a multiple of the bet, an RTP or a highest bet that contradicts the game file, or puts one prize's amount beside another prize's name."
        why "The help must not promise more than the game pays, and the maths changes more often than the text."
        example "The help says that Major pays 50×, and the game file says 40."
        fix "Write the figure as a placeholder, such as `{tier.major}`, so that it follows the game file."
}

const MOST_UNUSED: usize = 1_000;

/// `first` has the strings of the deck's first locale. `lacking` gives a character that cannot be drawn.
pub fn check_strings(
    localised: &LocalisedDeck,
    first: &Strings,
    lacking: impl Fn(&str) -> Option<char>,
) -> Vec<Finding> {
    let (mut audit, mut used) = (StringAudit { localised, first, findings: Vec::new() }, BTreeSet::new());
    for (place, _, page) in localised.deck.pages() {
        let mut is_drawable = true;
        for (key, item) in page.keys() {
            used.insert(key);
            let is_shown = item
                .and_then(|item| item.when)
                .is_none_or(|topic| disclosure(localised.game.as_deref(), topic).is_some());
            let Some(text) = is_shown.then(|| audit.present(key, place)).flatten() else { continue };
            audit.placeholders(key, text);
            audit.figures(key, text, item);
            if let Some(item) = item {
                audit.budget(key, text, item);
            }
            if let Some(lacking) = lacking(text) {
                let problem = format!("has U+{:04X}, which cannot be drawn here", u32::from(lacking));
                audit.flag(Rule::MissingGlyph, key, problem);
                is_drawable = false;
            }
        }
        let clipped = localised.layout.page_blocks(place).unwrap_or_default().iter().flat_map(|block| &block.clipped);
        // Whatever follows the first string that runs over is only pushed out by it.
        if is_drawable && let Some(key) = clipped.into_iter().next() {
            audit.flag(Rule::Clipped, key, format!("does not fit on {}", page_name(place)));
        }
    }
    let prefixes = &localised.deck.prefixes;
    let is_ours = |key: &Name| {
        !key.starts_with(['$', '@']) && (prefixes.is_empty() || prefixes.iter().any(|prefix| key.starts_with(prefix)))
    };
    let unused: Vec<&Name> = localised.strings.keys().filter(|key| !used.contains(key) && is_ours(key)).collect();
    for (number, key) in (1..=MOST_UNUSED).zip(&unused) {
        let more = (number == MOST_UNUSED && unused.len() > number)
            .then(|| format!(", like {} more that are not listed", unused.len() - number));
        audit.flag(Rule::UnusedKey, key, format!("is on no page{}", more.unwrap_or_default()));
    }
    audit.findings
}

struct StringAudit<'a> {
    localised: &'a LocalisedDeck,
    first: &'a Strings,
    findings: Vec<Finding>,
}

impl<'a> StringAudit<'a> {
    /// A key that is on several pages is reported once.
    fn flag(&mut self, rule: Rule, key: &str, problem: String) {
        let place = Place::new(0, pointer_segment(key));
        if self.findings.iter().all(|other| (other.rule, &other.place) != (rule, &place)) {
            let message = format!("In {}, `{}` {problem}.", words::brief(&self.localised.locale.id), words::brief(key));
            self.findings.push(Finding::new(rule, place, message));
        }
    }

    fn present(&mut self, key: &Name, place: (char, u8)) -> Option<&'a str> {
        let strings = &self.localised.strings;
        match strings.get(key) {
            Some(text) if !text.trim().is_empty() => return Some(text),
            Some(_) => self.flag(Rule::EmptyKey, key, format!("is empty, on {}", page_name(place))),
            None => {
                self.flag(Rule::MissingKey, key, format!("is missing, and {} needs a string for it", page_name(place)))
            }
        }
        None
    }

    fn placeholders(&mut self, key: &Name, text: &str) -> Option<()> {
        let [own, due] = [text, self.first.get(key)?].map(|text| placeholders(text).collect::<BTreeSet<_>>());
        let name = own.symmetric_difference(&due).min_by_key(|name| own.contains(*name))?;
        let first = &self.localised.deck.locales[0].id;
        let verbs = if own.contains(name) { ("has", "lacks") } else { ("lacks", "has") };
        let problem = format!("{} `{{{}}}`, which {first} {}", verbs.0, words::brief(name), verbs.1);
        self.flag(Rule::LostPlaceholder, key, problem);
        Some(())
    }

    fn budget(&mut self, key: &Name, text: &str, item: &Item) -> Option<()> {
        let length = self.localised.figures.fill(text, self.localised.locale.decimal_comma).trim().chars().count();
        let budget =
            item.budget.filter(|&budget| length > budget && item.text.as_ref().is_none_or(|own| own == key))?;
        self.flag(Rule::OverBudget, key, format!("has {length} characters, and its budget is {budget}"));
        Some(())
    }

    fn figures(&mut self, key: &Name, text: &str, item: Option<&Item>) {
        let (figures, comma) = (&self.localised.figures, self.localised.locale.decimal_comma);
        let stated =
            item.filter(|item| item.text.as_ref().is_none_or(|own| own == key)).map_or(&[][..], |item| &item.states);
        let is_a_figure = |name: &&str| {
            ["tier.", "pay.", "scatter.", "meter.", "prize."].iter().any(|family| name.starts_with(family))
                || ["rtp", "maxBet", "topWin", "cap", "price"].contains(name)
        };
        let mut names = placeholders(text).filter(is_a_figure).chain(stated.iter().map(Name::as_str));
        let shown = quoted(&with_digits(&figures.fill(text, comma)), comma);
        let unstated = stated.iter().find(|name| {
            figures.named.get(name.as_str()).is_some_and(|&due| !shown.iter().any(|figure| figure.gives(due)))
        });
        let problem = match (names.find(|name| !figures.named.contains_key(*name)), unstated) {
            (Some(name), _) => {
                let nearest = words::suggestion(name, figures.named.keys().map(String::as_str));
                let problem = format!("needs the figure `{}`, which the game lacks.{nearest}", words::brief(name));
                Some(problem.trim_end_matches(['.', '?']).to_owned())
            }
            (None, Some(name)) => {
                Some(format!("does not give `{name}`, which is {}", figures.text(name, comma).unwrap_or_default()))
            }
            (None, None) => {
                let mut parts = text.split_inclusive([';', '!', '?', '\n']).flat_map(|part| part.split(". "));
                let problem = parts.find_map(|part| {
                    self.typed(key, part, item).or_else(|| swapped_in_sentence(self.localised, part, item))
                });
                problem.or_else(|| swapped_pays(self.localised, text, item.filter(|_| !stated.is_empty())?))
            }
        };
        if let Some(problem) = problem {
            self.flag(Rule::WrongFigureInHelp, key, problem);
        }
    }

    /// A figure that is typed into a sentence, against those that the sentence can be about.
    fn typed(&self, key: &Name, sentence: &str, item: Option<&Item>) -> Option<String> {
        let LocalisedDeck { figures, game, locale, strings, .. } = self.localised;
        let found = quoted(sentence, locale.decimal_comma);
        let alone = |unit: FigureUnit| found.iter().filter(|figure| figure.unit == unit).count() == 1;
        let title = item.and_then(|item| strings.get(item.title.as_ref()?)).map_or("", String::as_str);
        // A translation is about whatever the first locale's string is about.
        let original = self.first.get(key).filter(|text| !text.contains(". ")).map_or("", String::as_str);
        let about = format!("{title} {sentence} {original}").to_lowercase();
        let has = |word: &str| about.split(|c: char| !c.is_alphanumeric()).any(|other| other == word.to_lowercase());
        let is_most = has("max") || has("maximum") || has("highest") || has("top");
        let wrong = |typed: &Figure| {
            let tiers = game.iter().flat_map(|game| &game.jackpot).flat_map(|jackpot| &jackpot.tiers);
            let tiers = tiers.filter(|tier| has(&tier.name));
            let tiers: Vec<String> = tiers.map(|tier| format!("tier.{}", tier.name)).collect();
            let symbol =
                item.and_then(|item| item.picture.as_ref()?.strip_prefix("symbol:")).map(|name| format!("pay.{name}."));
            let symbol = symbol.filter(|prefix| figures.named.keys().any(|name| name.starts_with(prefix)));
            // A stake can be returned in full, or by half.
            let is_like_rtp = typed.value > 50.into() && typed.value < 100.into();
            // A fair bet returns 100%, which is no claim on the game's own RTP.
            let is_claim =
                typed.value != 100.into() || ["rtp is", "rtp of", "rtp:"].iter().any(|words| about.contains(words));
            let subject = |name: &str| match typed.unit {
                FigureUnit::Times if alone(FigureUnit::Times) && !tiers.is_empty() && !is_most => {
                    tiers.iter().any(|tier| tier == name)
                }
                FigureUnit::Times => !tiers.is_empty() || symbol.as_ref().is_none_or(|prefix| name.starts_with(prefix)),
                FigureUnit::Percent => {
                    alone(FigureUnit::Percent) && ((has("rtp") && is_claim) || (has("return") && is_like_rtp))
                }
                FigureUnit::Money => alone(FigureUnit::Money) && is_most && (has("bet") || has("stake")),
                FigureUnit::Count => false,
            };
            let due: Vec<_> =
                figures.named.iter().filter(|(name, due)| due.unit == typed.unit && subject(name)).collect();
            let mark = if typed.unit == FigureUnit::Times {
                "×"
            } else if typed.unit == FigureUnit::Percent {
                "%"
            } else {
                ""
            };
            let currency = match typed.currency {
                Some(CurrencyMark::Sign(sign)) => format!(" in {sign}"),
                Some(CurrencyMark::Code(code)) => format!(" {}", code.code()),
                None => String::new(),
            };
            let mark = format!("{mark}{currency}");
            match &due[..] {
                _ if due.is_empty() || due.iter().any(|(_, due)| typed.gives(**due)) => None,
                [(name, _)] => {
                    let due = figures.text(name, false)?;
                    Some(format!("says {}{mark}, and the game's `{name}` is {}", typed.value, due))
                }
                _ if symbol.is_some() => Some(format!("says {}{mark}, which this symbol does not pay", typed.value)),
                _ => Some(format!("says {}{mark}, which nothing in the game file pays", typed.value)),
            }
        };
        found.iter().find_map(wrong)
    }
}
