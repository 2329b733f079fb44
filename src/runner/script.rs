//! Script steps: finding their anchors in a run, and anchoring a new press.

use crate::model::{Action, Anchor, Completion, Event, Input, Press, Step, Time, Timed};

/// A step that could not be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepError {
    pub step: usize,
    pub cause: String,
}

pub struct Script<'a> {
    steps: &'a [Step],
    /// For each step, how many matching events have come.
    matched: Vec<usize>,
    /// For each round so far, the animations that completed in it.
    completions: Vec<Vec<u64>>,
    failed: Vec<StepError>,
}

impl<'a> Script<'a> {
    pub fn new(steps: &'a [Step]) -> Self {
        Self { steps, matched: vec![0; steps.len()], completions: Vec::new(), failed: Vec::new() }
    }

    /// The steps that are anchored to this event, with their offsets.
    pub fn observe(&mut self, event: &Event) -> Vec<(usize, Time)> {
        match (event, self.completions.last_mut()) {
            _ if event.is_wager() => self.completions.push(Vec::new()),
            (&Event::Input(Input::AnimationDone { id, stale: false }), Some(round)) => round.push(id),
            // Nothing can follow the end, so it anchors nothing.
            (Event::End, _) => return Vec::new(),
            _ => {}
        }
        let mut due = Vec::new();
        for (index, (step, matched)) in self.steps.iter().zip(&mut self.matched).enumerate() {
            if step.anchor.round == self.completions.len() && step.anchor.matches(event) {
                *matched += 1;
                due.extend((*matched == step.anchor.nth).then_some((index, step.offset)));
            }
        }
        due
    }

    pub fn play(&mut self, index: usize) -> Option<Input> {
        let step = &self.steps[index];
        let input = match step.press {
            Press::Spin => Some(Input::PressSpin),
            Press::Skip => Some(Input::PressSkip),
            Press::ClosePopup => Some(Input::ClosePopup),
            Press::Reconnect => Some(Input::Reconnect),
            Press::StaleCompletion => {
                step.repeats.and_then(|which| self.completion(which)).map(|id| Input::AnimationDone { id, stale: true })
            }
        };
        if input.is_none() {
            self.failed
                .push(StepError { step: index, cause: "the completion that it repeats had not happened".to_owned() });
        }
        input
    }

    fn completion(&self, Completion { round, nth }: Completion) -> Option<u64> {
        let ids = self.completions.get(round.checked_sub(1)?)?;
        ids.get(nth.unwrap_or(ids.len()).checked_sub(1)?).copied()
    }

    pub fn unplayed(mut self) -> Vec<StepError> {
        let waiting =
            self.steps.iter().zip(self.matched).enumerate().filter(|(_, (step, matched))| *matched < step.anchor.nth);
        self.failed.extend(
            waiting.map(|(step, (found, _))| StepError { step, cause: format!("{} never came", found.anchor) }),
        );
        self.failed.sort_by_key(|error| error.step);
        self.failed
    }
}

/// The step that repeats a press made at `t` in a run, or why there can be none.
///
/// It is anchored to the latest landmark, and of several at one instant to a phase's start, so that
/// it reads well and keeps its meaning when timings change.
pub fn step_at(events: &[Timed], t: Time, press: Press) -> Result<Step, &'static str> {
    let past = &events[..events.partition_point(|event| event.t <= t)];
    let wagers: Vec<usize> = (0..past.len()).filter(|&index| past[index].event.is_wager()).collect();
    let round = &past[*wagers.last().ok_or("No round has started yet.")?..];

    let weight = |event: &Event| match (event, event.action()) {
        (_, Some(Action::PhaseStart(_))) => Some(2),
        (_, Some(Action::Wager | Action::CellsLand { .. } | Action::SpinButton { enabled: true })) => Some(1),
        (Event::Input(Input::Receipt { .. } | Input::Refused { .. }), _) => Some(1),
        _ => None,
    };
    let landmarks = round.iter().enumerate().filter_map(|(index, timed)| Some((timed.t, weight(&timed.event)?, index)));
    let index = landmarks.max().map_or(0, |(.., index)| index);
    let Timed { t: since, event } = &round[index];
    let anchor = Anchor { round: wagers.len(), event: event.kind().into(), phase: event.phase(), nth: 1 };
    let nth = round[..=index].iter().filter(|timed| anchor.matches(&timed.event)).count();

    // The stale completion that does most harm is the one that ended the round before.
    let is_completion = |timed: &Timed| matches!(timed.event, Event::Input(Input::AnimationDone { stale: false, .. }));
    let latest_in = |events: &[Timed]| events.iter().rposition(is_completion);
    let repeats = match press {
        Press::StaleCompletion => {
            let found = latest_in(&past[..past.len() - round.len()]).or_else(|| latest_in(past));
            let found =
                found.ok_or("No animation has completed yet, so none can come again. Let a reel land first.")?;
            Some(Completion { round: wagers.partition_point(|&wager| wager < found), nth: None })
        }
        _ => None,
    };
    Ok(Step { press, anchor: Anchor { nth, ..anchor }, offset: t - *since, repeats })
}
