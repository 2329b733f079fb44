//! What the library and the table of results keep of a file's verdict.

use std::collections::BTreeMap;

use super::theme::VerdictMark;
use crate::check::{Content, LocatedFinding, Verdict};
use crate::document::Document;
use crate::model::{Name, Place, Rule, Severity, words};

/// Of one rule in one file. The rest are counted.
pub const MOST_LISTED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingWeight {
    Error,
    Warning,
    Waived,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedFinding {
    pub rule: Rule,
    pub round: Option<usize>,
    pub round_id: Option<Name>,
    place: Place,
    pub message: String,
    /// The message and the round's id, in lower case.
    pub searched: String,
}

/// The findings of one rule and one weight, in one file.
#[derive(Default)]
pub struct RuleTally {
    pub count: usize,
    pub listed: Vec<ListedFinding>,
}

pub struct EntrySummary {
    pub title: Option<String>,
    pub outcome: VerdictMark,
    /// The title and the rules that fire, in lower case.
    pub keywords: String,
    /// Without the findings that a fixture expects.
    pub tallies: BTreeMap<(FindingWeight, Rule), RuleTally>,
    pub rounds: usize,
    /// Why some or all of it was not judged.
    pub gap: Option<String>,
}

impl FindingWeight {
    fn of(is_error: bool, is_waived: bool) -> Self {
        match (is_waived, is_error) {
            (true, _) => Self::Waived,
            (false, true) => Self::Error,
            (false, false) => Self::Warning,
        }
    }
}

impl ListedFinding {
    fn of(LocatedFinding { finding, .. }: &LocatedFinding) -> Self {
        let message = words::plain(&finding.message);
        let searched = format!("{message} {}", finding.round_id.as_deref().unwrap_or_default()).to_lowercase();
        Self {
            rule: finding.rule,
            round: finding.round,
            round_id: finding.round_id.clone(),
            place: finding.place.clone(),
            message,
            searched,
        }
    }

    pub fn index_in(&self, document: &Document) -> Option<usize> {
        let is_same = |found: &LocatedFinding| {
            (found.finding.rule, found.finding.round, &found.finding.place) == (self.rule, self.round, &self.place)
        };
        document.judged().verdict.findings.iter().position(is_same)
    }
}

impl EntrySummary {
    pub fn of(verdict: &Verdict) -> Self {
        let (mut tallies, mut rules) = (BTreeMap::<_, RuleTally>::new(), crate::model::RuleSet::new());
        for found in &verdict.findings {
            rules.insert(found.finding.rule);
            if !found.expected {
                let weight = FindingWeight::of(found.severity == Severity::Error, found.is_waived);
                let tally = tallies.entry((weight, found.finding.rule)).or_default();
                tally.count += 1;
                if tally.listed.len() < MOST_LISTED {
                    tally.listed.push(ListedFinding::of(found));
                }
            }
        }
        for (group, count) in &verdict.omitted {
            tallies.entry((FindingWeight::of(group.is_error, group.is_waived), group.rule)).or_default().count += count;
        }
        let names = rules.iter().map(|rule| rule.name());
        let keywords = verdict.title.as_deref().into_iter().chain(names).collect::<Vec<_>>().join(" ").to_lowercase();
        let gap = verdict.error.as_ref().map(ToString::to_string).or_else(|| verdict.unjudged_words());
        Self {
            title: verdict.title.clone(),
            outcome: VerdictMark::of(verdict),
            keywords,
            tallies,
            rounds: verdict.rounds,
            gap,
        }
    }

    pub fn not_judged_yet() -> Self {
        Self {
            outcome: VerdictMark::NotJudged,
            gap: Some("its check has not ended".to_owned()),
            ..Self::of(&Verdict::default())
        }
    }

    pub fn of_document(document: &Document) -> Self {
        let (judged, summary) = (document.judged(), Self::of(&document.judged().verdict));
        match document.problem().or(judged.game_problem.as_ref()) {
            Some(problem) => Self { outcome: VerdictMark::Unusable, gap: Some(problem.to_string()), ..summary },
            // It has a verdict only on a response.
            None if matches!(judged.content, Content::Mapping(_)) => {
                Self { outcome: VerdictMark::NotJudged, ..summary }
            }
            None => summary,
        }
    }
}
