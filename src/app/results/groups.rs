//! A folder's findings, filtered and grouped by rule.

use std::collections::BTreeMap;
use std::path::Path;

use crate::app::entry_summary::{FindingWeight, ListedFinding};
use crate::app::library::Library;
use crate::app::theme::VerdictMark;
use crate::model::{Party, Rule, words};

/// A search looks through about so many findings in one frame, and goes on in the next.
const SEARCHED_IN_A_FRAME: usize = 12_000;

#[derive(Clone, PartialEq, Eq)]
pub struct ResultFilter {
    pub search: String,
    pub errors: bool,
    pub warnings: bool,
    pub waived: bool,
    pub of_client: bool,
    pub of_server: bool,
}

impl Default for ResultFilter {
    fn default() -> Self {
        Self { search: String::new(), errors: true, warnings: true, waived: true, of_client: true, of_server: true }
    }
}

impl ResultFilter {
    fn lets_through(&self, weight: FindingWeight, rule: Rule) -> bool {
        let has_weight = match weight {
            FindingWeight::Error => self.errors,
            FindingWeight::Warning => self.warnings,
            FindingWeight::Waived => self.waived,
        };
        has_weight && if rule.row().party == Party::Server { self.of_server } else { self.of_client }
    }
}

/// In the order of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GroupKind {
    Unreadable,
    Unjudged,
    Findings(FindingWeight, Rule),
}

/// An entry of the library, and which of its listed findings of the group's kind.
#[derive(Clone, Copy)]
pub struct GroupMember {
    pub entry: u32,
    pub finding: u32,
}

#[derive(Default)]
pub struct ResultGroup {
    /// With those that are not listed.
    pub count: usize,
    pub files: usize,
    pub members: Vec<GroupMember>,
}

#[derive(Default)]
pub struct ResultGroups {
    /// The gravest first, and then the most frequent.
    pub all: Vec<(GroupKind, ResultGroup)>,
    /// Each entry under the folder, with its path from there, as it is and in lower case.
    files: Vec<(usize, String, String)>,
    outcomes: Vec<VerdictMark>,
    rounds: usize,
    pub is_filtered: bool,
    /// While they are being made again: the next of the files, and the groups so far.
    unfinished: Option<(usize, BTreeMap<GroupKind, ResultGroup>)>,
}

impl GroupMember {
    pub fn listed(self, kind: GroupKind, library: &Library) -> Option<&ListedFinding> {
        let GroupKind::Findings(weight, rule) = kind else { return None };
        library.entry(self.entry as usize).summary.tallies.get(&(weight, rule))?.listed.get(self.finding as usize)
    }
}

impl ResultGroups {
    pub fn files(&self) -> impl Iterator<Item = usize> + Clone {
        self.files.iter().map(|&(entry, ..)| entry)
    }

    pub fn name_of(&self, entry: usize) -> &str {
        self.files.binary_search_by_key(&entry, |&(own, ..)| own).map_or("", |index| &self.files[index].1)
    }

    pub fn find_files(&mut self, library: &Library, folder: &Path) {
        (self.files, self.outcomes, self.rounds) = Default::default();
        for index in library.under(folder) {
            let entry = library.entry(index);
            let name = entry.path().and_then(|path| path.strip_prefix(folder).ok()).unwrap_or(folder).to_string_lossy();
            // An open game file or mapping has no verdict of its own.
            if library.held(index).is_none_or(|document| document.judged().has_verdict()) {
                self.files.push((index, name.to_string(), name.to_lowercase()));
                self.outcomes.push(entry.summary.outcome);
                self.rounds += entry.summary.rounds;
            }
        }
    }

    pub fn start_regrouping(&mut self) {
        self.unfinished = Some(Default::default());
    }

    pub fn is_regrouping(&self) -> bool {
        self.unfinished.is_some()
    }

    /// The old groups stay until the new ones are whole.
    pub fn go_on_regrouping(&mut self, library: &Library, filter: &ResultFilter) {
        let Some((first, mut groups)) = self.unfinished.take() else { return };
        let (search, mut searched) = (filter.search.to_lowercase(), 0);
        let mut stopped_at = None;
        let mut add = |kind, entry: usize, findings: &mut dyn Iterator<Item = usize>, unlisted: usize| {
            let group = groups.entry(kind).or_default();
            let before = group.members.len();
            group.members.extend(findings.map(|finding| GroupMember { entry: entry as u32, finding: finding as u32 }));
            group.count += group.members.len() - before + unlisted;
            group.files += usize::from(group.members.len() > before);
        };
        for (index, (entry, _, name)) in self.files.iter().enumerate().skip(first) {
            if searched >= SEARCHED_IN_A_FRAME {
                stopped_at = Some(index);
                break;
            }
            let summary = &library.entry(*entry).summary;
            let words: Vec<&str> = search.split_whitespace().filter(|word| !name.contains(word)).collect();
            if summary.gap.as_ref().is_some_and(|gap| words.iter().all(|word| gap.to_lowercase().contains(word))) {
                let kind =
                    if summary.outcome == VerdictMark::Unusable { GroupKind::Unreadable } else { GroupKind::Unjudged };
                add(kind, *entry, &mut (0..1), 0);
            }
            for (&(weight, rule), tally) in
                summary.tallies.iter().filter(|((weight, rule), _)| filter.lets_through(*weight, *rule))
            {
                let words: Vec<&str> = words.iter().copied().filter(|word| !rule.name().contains(word)).collect();
                searched += tally.listed.len() * words.len();
                let fits = |&index: &usize| words.iter().all(|word| tally.listed[index].searched.contains(word));
                let unlisted = if words.is_empty() { tally.count - tally.listed.len() } else { 0 };
                add(GroupKind::Findings(weight, rule), *entry, &mut (0..tally.listed.len()).filter(fits), unlisted);
            }
        }
        if let Some(next) = stopped_at {
            self.unfinished = Some((next, groups));
            return;
        }
        self.all = groups.into_iter().filter(|(_, group)| !group.members.is_empty()).collect();
        self.all.sort_by_key(|(kind, group)| match *kind {
            GroupKind::Findings(weight, _) => (Some(weight), std::cmp::Reverse(group.count)),
            GroupKind::Unreadable | GroupKind::Unjudged => (None, std::cmp::Reverse(0)),
        });
        self.is_filtered = *filter != ResultFilter::default();
    }

    /// "500 files, 1,500 rounds: 430 passed and 70 failed", whatever the filter.
    pub fn headline(&self) -> (VerdictMark, String) {
        let count = |marks: &[VerdictMark]| self.outcomes.iter().filter(|outcome| marks.contains(outcome)).count();
        let (failed, unread) = (count(&[VerdictMark::Failed]), count(&[VerdictMark::Unusable]));
        let unjudged = count(&[VerdictMark::NotJudged, VerdictMark::PartlyJudged]);
        let passed = self.outcomes.len() - failed - unread - unjudged;
        let parts =
            [(passed, "passed"), (failed, "failed"), (unread, "cannot be read"), (unjudged, "not judged in full")];
        let parts =
            words::list(parts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")));
        let sentence = format!(
            "{}, {}: {parts}",
            words::counted(self.outcomes.len(), "file"),
            words::counted(self.rounds, "round")
        );
        match (failed + unread, unjudged) {
            _ if self.outcomes.is_empty() => (VerdictMark::NotJudged, "no file has been judged".to_owned()),
            (1.., _) => (VerdictMark::Failed, sentence),
            (_, 1..) => (VerdictMark::PartlyJudged, sentence),
            _ if count(&[VerdictMark::Warned, VerdictMark::Waived]) > 0 => (VerdictMark::Warned, sentence),
            _ => (VerdictMark::Clean, sentence),
        }
    }
}
