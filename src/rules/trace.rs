//! `trace/*` on the recording itself, and the memory of earlier rounds' ids.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::hash::{Hash, Hasher};

use strum::VariantNames;

use crate::model::{Event, Finding, Game, Name, PhaseKind, Place, Rule, Time, words};

/// Past this many unknown names, one is forgotten for each that is new.
const MOST_UNKNOWN: usize = 1_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Recording {
    last_written: Option<Time>,
    /// Each unknown name so far, with the field that it stood in.
    unknown: BTreeSet<(&'static str, Name)>,
}

impl Recording {
    pub fn time(&mut self, t: Time, record: usize) -> Option<Finding> {
        let before = self.last_written.replace(t).filter(|&before| t < before)?;
        let message = format!("`t` goes back by {}, so the event counts at the time before.", (before - t).length());
        Some(Finding::new(Rule::TimeBackwards, Place::new(record, "/t"), message))
    }

    pub fn name(&mut self, game: &Game, event: &Event, record: usize) -> Option<Finding> {
        let is_in_game = |kind: &&str| game.pick_bonus.is_some() || Event::bonus_types().all(|other| other != *kind);
        let (field, name, known) = match event {
            Event::Unknown { phase: Some(phase), .. } => ("phase", phase, PhaseKind::VARIANTS.to_vec()),
            Event::Unknown { kind, .. } => ("type", kind, Event::types().filter(is_in_game).collect()),
            _ => return None,
        };
        self.unknown.insert((field, name.clone())).then_some(())?;
        if self.unknown.len() > MOST_UNKNOWN {
            self.unknown.pop_first();
        }
        let advice = match words::nearest(name, known)? {
            _ if !is_in_game(&name.as_str()) => {
                format!("It belongs to a Pick & Click bonus, and the game `{}` has none", words::brief(&game.id))
            }
            (nearest, _) => format!("The nearest known one is `{nearest}`"),
        };
        let message = format!("The {field} `{}` is unknown, and is not judged. {advice}.", words::brief(name));
        Some(Finding::new(Rule::UnknownEvent, Place::new(record, format!("/{field}")), message))
    }
}

/// The ids of the latest rounds to close.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EarlierIds {
    ids: HashSet<Name>,
    oldest_first: VecDeque<Name>,
}

impl Hash for EarlierIds {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.oldest_first.hash(state);
    }
}

impl EarlierIds {
    const WINDOW: usize = 10_000;

    pub fn contains(&self, id: &Name) -> bool {
        self.ids.contains(id)
    }

    pub fn add(&mut self, id: Name) {
        if self.ids.insert(id.clone()) {
            self.oldest_first.push_back(id);
        }
        if self.oldest_first.len() > Self::WINDOW
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.ids.remove(&oldest);
        }
    }
}
