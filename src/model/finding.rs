//! One broken rule, and where it is in its file.

use super::{CellSet, Name, Rule, Time};

/// One violation of one rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finding {
    pub rule: Rule,
    /// What happened and what was required, in a tester's words.
    pub message: String,
    pub place: Place,
    /// What the place contradicts, and a label for it.
    pub against: Option<(Place, String)>,
    /// The cells concerned.
    pub cells: CellSet,
    /// When, in the trace's own clock.
    pub t: Option<Time>,
    /// Which round of the file, from 0.
    pub round: Option<usize>,
    pub round_id: Option<Name>,
    /// Which step of that round, from 0, in a version 2 game.
    pub step: Option<usize>,
}

/// A value in a file: the record that holds it, from 0, and a JSON pointer into that record.
/// The span comes from parsing that one record again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub record: usize,
    pub pointer: String,
}

impl Place {
    pub fn new(record: usize, pointer: impl Into<String>) -> Self {
        Self { record, pointer: pointer.into() }
    }

    /// A value inside this one.
    pub fn join(&self, pointer: &str) -> Self {
        Self::new(self.record, format!("{}{pointer}", self.pointer))
    }

    /// For a value in a step of a lone receipt, that step's index and the rest of the pointer.
    pub fn step(&self) -> Option<(usize, &str)> {
        let rest = self.pointer.strip_prefix("/steps/")?;
        let (index, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        Some((index.parse().ok()?, rest))
    }

    /// Whether this is `outer`, or inside it.
    pub fn is_within(&self, outer: &Self) -> bool {
        let rest = if self.record == outer.record { self.pointer.strip_prefix(&outer.pointer) } else { None };
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl Finding {
    /// Cold, so that the compiler keeps the wording of findings away from the code that every event runs through.
    #[cold]
    #[inline(never)]
    pub fn new(rule: Rule, place: Place, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            rule,
            message,
            place,
            against: None,
            cells: CellSet::default(),
            t: None,
            round: None,
            round_id: None,
            step: None,
        }
    }

    pub fn against(&mut self, place: Place, label: impl Into<String>) -> &mut Self {
        self.against = Some((place, label.into()));
        self
    }

    /// Names the step in the message too.
    pub fn in_step(&mut self, index: usize, kind: super::step_kind::StepKind) -> &mut Self {
        self.step = Some(index);
        self.message = format!("Step {index} ({}): {}", kind.noun(), self.message);
        self
    }

    pub fn cells(&mut self, cells: CellSet) -> &mut Self {
        self.cells = cells;
        self
    }

    /// Moves a finding on a lone receipt to where that receipt stands in a file.
    pub fn under(mut self, receipt: &Place) -> Self {
        for place in std::iter::once(&mut self.place).chain(self.against.as_mut().map(|(place, _)| place)) {
            *place = receipt.join(&place.pointer);
        }
        self
    }
}
