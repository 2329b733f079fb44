//! `trace/*` on the recording itself, and the memory of earlier rounds' ids.

use std::collections::{BTreeSet, VecDeque};

use strum::VariantNames;

use crate::model::{Event, Finding, Name, PhaseKind, Place, Rule, Time, words};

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

    pub fn name(&mut self, event: &Event, record: usize) -> Option<Finding> {
        let (field, name, known): (_, _, &[&str]) = match event {
            Event::Unknown { phase: Some(phase), .. } => ("phase", phase, PhaseKind::VARIANTS),
            Event::Unknown { kind, .. } => ("type", kind, &Event::TYPES),
            _ => return None,
        };
        self.unknown.insert((field, name.clone())).then_some(())?;
        let (nearest, _) = words::nearest(name, known.iter().copied())?;
        let message = format!(
            "The {field} `{}` is unknown, and is not judged. The nearest known one is `{nearest}`.",
            words::brief(name)
        );
        Some(Finding::new(Rule::UnknownEvent, Place::new(record, format!("/{field}")), message))
    }
}

/// The ids of the latest rounds to close.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct EarlierIds {
    ids: BTreeSet<Name>,
    oldest_first: VecDeque<Name>,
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
