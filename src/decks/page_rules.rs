//! `info/*` on a deck: its painted pages against its requirements and its game. Places are in the deck's file.

use std::path::Path;

use strum::IntoEnumIterator;

use super::format::{Need, Required, Topic, Wordings};
use super::laid_out_deck::PageBlock;
use super::localised::LocalisedDeck;
use super::picture::Picture;
use super::poker::hand_rank;
use super::quoted_figures::{disclosure, quoted, with_digits};
use super::wording::{asserts, has_words, is_same};
use crate::model::{Finding, Name, Place, Rule, page_name, rule_rows, words};

rule_rows! {
    PageCount: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "The deck has the tabs and the numbers of pages that its requirements give."
        what "A tab is missing, extra or out of order, or has another number of pages."
        why "If a page is missing, the player cannot read the rules that were on it."
        example "The first tab has 11 pages of 12."
        fix "Add the page, or change the requirements with whoever owns them."
    MissingItem: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "Each page shows everything that the deck's requirements file lists for it."
        what "A page shows no item with the required words, picture, hand, style or figure. Or it shows the wrong number of such items, or shows them out of order."
        why "A string that is in the locale file and not on the screen tells the player nothing."
        example "The example of a full house has two pairs."
        fix "Put the item on that page, in a layout that paints it, with room for all of its text."
    Undisclosed: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "The help of a game with a bonus says what triggers it, what more scatters add, what it costs, what its prizes are multiples of, its cap, its kinds of board, and whether keys are kept."
        what "One of these topics applies to the game, and the help does not show an item for that `topic` with the game's figures. Or the help shows a topic that does not apply."
        why "Players need them to judge the bonus, and regulators ask for them."
        example "The help says that keys are kept, in a game whose meter lasts one session."
        fix "Give each topic an item, and a requirement that names the `topic`."
    UnreadWording: Warning, Help, EveryGame, situation None, observes [], spared [],
        must "If reelcheck cannot confirm what a required string says, a person has to read it."
        what "A page has the `key` that a requirement asks for, but none of the words that the requirement lists under `or`."
        why "It may say the same in other words, or it may have lost what it was there to say."
        example "`play.locked` now says \"You keep the rate that you saw\", and the requirement looks for \"locked\"."
        fix "Read the string. If it is right, add its words to the requirement."

    MissingPicture: Error, Help, EveryGame,
        situation None, observes [], spared [],
        must "Every picture exists."
        what "A picture's file is missing or empty, or it names art, cards, a symbol or a line that does not exist."
        why "The player would see a gap where the picture should be."
        example "`img/Help_01.png`, where the file is `help_01.png`."
        fix "Correct the path, which starts from the deck's folder, or use `art:` as a placeholder."
}

/// `localised` is that of the first locale.
pub fn check_pages(localised: &LocalisedDeck) -> Vec<Finding> {
    let mut audit = PageAudit { localised, findings: Vec::new() };
    audit.counts();
    audit.pictures();
    for required in &localised.requirements.pages {
        let criterion = required.criterion.as_ref().map(|name| format!("{}: ", words::brief(name))).unwrap_or_default();
        for need in &required.shows {
            audit.need(&criterion, (required.tab, required.page), need);
        }
        audit.order(&criterion, required);
    }
    for topic in Topic::iter() {
        audit.topic(topic);
    }
    audit.findings
}

/// An item's text, without its title.
fn description(block: &PageBlock) -> String {
    block.lines.iter().filter(|line| !line.is_gold).map(|line| line.text.as_str()).collect()
}

/// A description that was copied from an item above describes that one.
fn has_own_description(block: &PageBlock, page: &[PageBlock]) -> bool {
    let own = description(block);
    !own.is_empty() && page.iter().filter(|other| other.item < block.item).all(|other| description(other) != own)
}

fn choices(need: &Need) -> impl Iterator<Item = &Need> {
    std::iter::successors(Some(need), |need| need.or.as_deref())
}

fn any_of(wordings: &Wordings) -> String {
    wordings.all().iter().map(|text| format!("\"{}\"", words::brief(text))).collect::<Vec<_>>().join(" or ")
}

struct PageAudit<'a> {
    localised: &'a LocalisedDeck,
    findings: Vec<Finding>,
}

impl PageAudit<'_> {
    fn flag(&mut self, rule: Rule, pointer: impl Into<String>, message: String) {
        self.findings.push(Finding::new(rule, Place::new(0, pointer), words::capitalised(&message)));
    }

    fn pointer(&self, place: (char, u8)) -> String {
        let page = self.localised.deck.pages().find(|(at, ..)| *at == place);
        page.map_or_else(|| "/tabs".to_owned(), |(_, pointer, _)| pointer)
    }

    fn counts(&mut self) {
        let (tabs, due) = (&self.localised.layout.modal.tabs, &self.localised.requirements.tabs);
        let [ids, due_ids] = [tabs, due].map(|tabs| words::list(tabs.iter().map(|tab| format!("\"{}\"", tab.id))));
        if ids != due_ids && !due.is_empty() {
            self.flag(Rule::PageCount, "/tabs", format!("The tabs are {ids}, and the requirements have {due_ids}."));
        }
        for (index, tab) in tabs.iter().enumerate() {
            if let Some(due) = due.iter().find(|due| due.id == tab.id && due.pages != tab.pages) {
                let pages = words::counted(tab.pages.into(), "page");
                let message = format!("Tab \"{}\" has {pages}, and the requirements have {}.", tab.id, due.pages);
                self.flag(Rule::PageCount, format!("/tabs/{index}/pages"), message);
            }
        }
    }

    fn pictures(&mut self) {
        for (place, pointer, _) in self.localised.deck.pages() {
            for block in self.localised.layout.page_blocks(place).unwrap_or_default() {
                let Some((placed, Err(problem))) = block.picture.as_ref().map(|placed| (placed, &placed.picture))
                else {
                    continue;
                };
                let item = block.item.map(|index| format!("/items/{index}")).unwrap_or_default();
                let message =
                    format!("{} has the picture `{}`, and {problem}.", page_name(place), words::brief(&placed.source));
                self.flag(Rule::MissingPicture, format!("{pointer}{item}/picture"), message);
            }
        }
    }

    fn shows_figure(&self, text: &str, name: &str) -> bool {
        let digits = with_digits(text);
        let (text, comma) = (digits.to_lowercase(), self.localised.locale.decimal_comma);
        let before_picks = text.match_indices(" pick").filter_map(|(at, _)| text[..at].rsplit(' ').next());
        let picks: Vec<_> = before_picks.flat_map(|word| quoted(word, comma)).collect();
        // A figure that stands before "picks" gives their number, and nothing else.
        let mut found = quoted(&digits, comma);
        if name.ends_with(".picks") && !picks.is_empty() {
            found = picks;
        } else if name.ends_with(".count") {
            for pick in picks {
                if let Some(index) = found.iter().position(|figure| *figure == pick) {
                    found.remove(index);
                }
            }
        }
        self.localised.figures.named.get(name).is_some_and(|&due| found.iter().any(|figure| figure.gives(due)))
    }

    fn meeting(&self, place: (char, u8), need: &Need) -> Vec<&PageBlock> {
        let page = self.localised.deck.pages().find(|(at, ..)| *at == place).map(|(.., page)| page);
        let blocks = self.localised.layout.page_blocks(place).unwrap_or_default();
        let is_forbidden = need.count == Some(0);
        let meets = |block: &PageBlock, need: &Need| {
            let item = page.zip(block.item).map(|(page, index)| &page.items[index]);
            let has_key = |key: &Name| {
                !block.lines.is_empty()
                    && item.is_some_and(|item| item.title.iter().chain(&item.text).any(|own| own == key))
            };
            let painted =
                block.picture.as_ref().and_then(|placed| Some((&placed.source, placed.picture.as_ref().ok()?)));
            let stem =
                painted.and_then(|(source, _)| Path::new(source.rsplit([':', '\\']).next()?).file_stem()?.to_str());
            let rank = painted
                .and_then(|(_, picture)| if let Picture::Cards(cards) = picture { hand_rank(cards) } else { None });
            let (text, title) = (block.text(need.gold), block.text(true));
            let is_said = if is_forbidden { asserts } else { has_words };
            // A number or a remark may stand beside a title, as in "Stage 1: Flop (three cards)".
            let titles: Vec<&str> = title.split([':', '(', ')', '.', '–', '—', '·', '/']).collect();
            need.text.as_ref().is_none_or(|due| due.all().iter().any(|due| is_said(&text, due)))
                && need
                    .title
                    .as_ref()
                    .is_none_or(|due| due.all().iter().any(|due| titles.iter().any(|title| is_same(title, due))))
                && need.key.as_ref().is_none_or(has_key)
                && (!need.described || has_own_description(block, blocks))
                && need.picture.as_ref().is_none_or(|name| stem == Some(name))
                && need.hand.is_none_or(|hand| rank == Some(hand))
                && need.style.is_none_or(|style| block.style == Some(style) && !block.lines.is_empty())
                && need.figure.as_ref().is_none_or(|name| self.shows_figure(&block.text(false), name))
        };
        blocks.iter().filter(|block| choices(need).any(|need| meets(block, need))).collect()
    }

    fn need(&mut self, criterion: &str, place: (char, u8), need: &Need) -> Option<()> {
        let blocks = need.topic.is_none().then(|| self.meeting(place, need))?;
        // A sentence that is on the page twice counts once.

        let is_repeat = |index: usize| {
            let (own, is_alone) = (description(blocks[index]), blocks[index].picture.is_none() && need.style.is_some());
            is_alone && !own.is_empty() && blocks[..index].iter().any(|earlier| description(earlier) == own)
        };
        let found = (0..blocks.len()).filter(|&index| !is_repeat(index)).count();
        if need.count.map_or(found > 0, |count| found == count) {
            self.unread_wording(criterion, place, need);
            return None;
        }
        let (what, name) = (self.all_wanted(need), page_name(place));
        let message = match need.count {
            Some(0) => format!(
                "{criterion}{name} must have no item with {what}, and says \"{}\".",
                words::brief(&blocks[0].text(false))
            ),
            Some(count) => {
                let repeats = if found < blocks.len() { " A sentence that is there twice counts once." } else { "" };
                format!(
                    "{criterion}{name} paints {} with {what}, and needs {count}.{repeats}",
                    words::counted(found, "item")
                )
            }
            None => format!("{criterion}{name} paints no item with {what}."),
        };
        self.flag(Rule::MissingItem, self.pointer(place), message);
        Some(())
    }

    /// For a need that is met, perhaps by its key alone.
    fn unread_wording(&mut self, criterion: &str, place: (char, u8), need: &Need) {
        let Some((key, words)) = need.key.as_ref().zip(need.or.as_deref()).filter(|(_, words)| words.text.is_some())
        else {
            return;
        };
        if self.meeting(place, words).is_empty() {
            let (name, key, wanted) = (page_name(place), words::brief(key), self.wanted(words));
            let message =
                format!("{criterion}{name} has `{key}` without {wanted}, so a person has to check what it says.");
            self.flag(Rule::UnreadWording, self.pointer(place), message);
        }
    }

    fn all_wanted(&self, need: &Need) -> String {
        choices(need).map(|need| self.wanted(need)).collect::<Vec<_>>().join(", or with ")
    }

    fn wanted(&self, need: &Need) -> String {
        let parts = [
            need.text
                .as_ref()
                .map(|text| format!("the words {}{}", any_of(text), if need.gold { " in gold" } else { "" })),
            need.title.as_ref().map(|title| format!("the title {}", any_of(title))),
            need.key.as_ref().map(|key| format!("the key `{}`", words::brief(key))),
            need.described.then(|| "a description of its own".to_owned()),
            need.picture.as_ref().map(|name| format!("the picture `{}`", words::brief(name))),
            need.hand.map(|hand| format!("cards that make `{}`", <&str>::from(hand))),
            need.style.map(|style| format!("the style `{}`", <&str>::from(style))),
            need.figure.as_ref().map(|name| self.figure(name)),
        ];
        words::list(parts.into_iter().flatten())
    }

    fn order(&mut self, criterion: &str, required: &Required) {
        let (place, mut items) = ((required.tab, required.page), Vec::new());
        for need in required.shows.iter().filter(|need| need.ordered) {
            if let Some(block) = self.meeting(place, need).first() {
                items.push((block.item, block.text(true)));
            }
        }
        let is_reversed = items.first().map(|first| first.0) > items.last().map(|last| last.0);
        if let Some([a, b]) = items.array_windows().find(|[a, b]| (a.0 > b.0) != is_reversed) {
            let (a, b) = (words::brief(&a.1), words::brief(&b.1));
            let message = format!("{criterion}{} has \"{a}\" and \"{b}\" out of order.", page_name(place));
            self.flag(Rule::MissingItem, self.pointer(place), message);
        }
    }

    /// A step of the escalation is told by an item or, in one that tells of several, from the sentence that starts with its count.
    fn passages(&self, blocks: &[&PageBlock], counts: &[&String]) -> Vec<String> {
        let mut passages: Vec<String> = Vec::new();
        for block in blocks {
            let text = block.text(false);
            for (index, sentence) in text.split_inclusive(';').flat_map(|part| part.split_inclusive(". ")).enumerate() {
                let first = quoted(&with_digits(sentence), self.localised.locale.decimal_comma).into_iter().next();
                let is_count = |name: &&String| {
                    first.zip(self.localised.figures.named.get(*name)).is_some_and(|(first, due)| first.gives(*due))
                };
                match passages.last_mut() {
                    Some(passage) if index > 0 && !counts.iter().any(is_count) => passage.push_str(sentence),
                    _ => passages.push(sentence.to_owned()),
                }
            }
        }
        passages
    }

    /// The first of `groups` whose figures no one passage gives together.
    fn lacking(&self, blocks: &[&PageBlock], groups: &[Vec<String>]) -> Option<String> {
        let whole = blocks.iter().map(|block| block.text(false)).collect::<Vec<_>>().join("; ");
        if let Some(name) = groups.iter().flatten().find(|name| !self.shows_figure(&whole, name)) {
            let is_misplaced = name.ends_with(".count") && whole.contains(" pick");
            let note = if is_misplaced { " (a figure that stands before \"picks\" gives their number)" } else { "" };
            return Some(format!("lacks {}{note}", self.figure(name)));
        }
        let passages = self.passages(blocks, &groups.iter().filter_map(|group| group.first()).collect::<Vec<_>>());
        let is_given =
            |group: &&Vec<String>| passages.iter().any(|text| group.iter().all(|name| self.shows_figure(text, name)));
        let apart = groups.iter().filter(|group| group.len() > 1).find(|group| !is_given(group))?;
        Some(format!(
            "does not give these together: {}",
            apart.iter().map(|name| self.figure(name)).collect::<Vec<_>>().join("; ")
        ))
    }

    fn figure(&self, name: &str) -> String {
        let value = self.localised.figures.text(name, false).unwrap_or_else(|| "which the game lacks".to_owned());
        format!("the figure `{}`, {value}", words::brief(name))
    }

    fn topic(&mut self, topic: Topic) -> Option<()> {
        let LocalisedDeck { game, requirements, .. } = self.localised;
        let needs =
            requirements.pages.iter().flat_map(|page| page.shows.iter().map(|need| ((page.tab, page.page), need)));
        let needs: Vec<_> = needs.filter(|(_, need)| need.topic == Some(topic)).collect();
        let met: Vec<Vec<&PageBlock>> = needs.iter().map(|&(place, need)| self.meeting(place, need)).collect();

        let (name, unmet) = (<&str>::from(topic), met.iter().position(Vec::is_empty));
        let (index, problem) = match (disclosure(game.as_deref(), topic), unmet) {
            (None, _) => (
                met.iter().position(|blocks| !blocks.is_empty())?,
                "discloses it, and it is not true of this game".to_owned(),
            ),
            (Some(_), _) if needs.is_empty() => {
                let message = format!("The game has to disclose `{name}`, and no requirement has that `topic`.");
                self.flag(Rule::Undisclosed, "/requirements", message);
                return None;
            }
            (Some(_), Some(index)) => (index, format!("paints no item with {}", self.all_wanted(needs[index].1))),
            (Some(groups), None) => {
                let lacking = self.lacking(&met.concat(), &groups);
                for &(place, need) in &needs {
                    self.unread_wording("", place, need);
                }
                (0, lacking?)
            }
        };
        let place = needs[index].0;
        let message = format!("For the topic `{name}`, {} {problem}.", page_name(place));
        self.flag(Rule::Undisclosed, self.pointer(place), message);
        Some(())
    }
}
