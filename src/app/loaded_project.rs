//! A project that has been read, ready for its references to be shown.

use std::sync::Arc;

use crate::project::{Placeholder, Project, ReferenceStatus};
use crate::stage::IndexedTrace;

/// A project, with a placeholder for each reference that some scenario calls for.
pub struct LoadedProject {
    pub project: Arc<Project>,
    pub reels: Vec<Option<PlaceholderTrace>>,
}

pub struct PlaceholderTrace {
    pub placeholder: Placeholder,
    pub trace: IndexedTrace,
}

impl LoadedProject {
    pub fn new(project: Arc<Project>) -> Self {
        let reel = |placeholder: Placeholder| {
            Some(PlaceholderTrace {
                trace: IndexedTrace::new(placeholder.scenario.judged().played()?.run.events.iter().cloned()),
                placeholder,
            })
        };
        let placeholders = Placeholder::all(&project.game, project.references.iter().map(|status| &status.reference));
        Self { reels: placeholders.into_iter().map(|placeholder| placeholder.and_then(reel)).collect(), project }
    }

    pub fn each(&self) -> impl Iterator<Item = (&ReferenceStatus, Option<&PlaceholderTrace>)> {
        self.project.references.iter().zip(self.reels.iter().map(Option::as_ref))
    }

    pub fn find(&self, id: &str) -> Option<(&ReferenceStatus, Option<&PlaceholderTrace>)> {
        self.each().find(|(status, _)| status.reference.id == id)
    }
}
