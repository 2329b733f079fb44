//! The events that award, count and end free spins.

use super::BookEvents;
use crate::files::json::Json;
use crate::files::stake::book_claims::Claimed;
use crate::model::{RawStep, Rule};

impl<'a> BookEvents<'a> {
    /// A retrigger's `totalFs` is the new total.
    pub(super) fn trigger(&mut self, event: &'a Json, is_retrigger: bool) -> Option<()> {
        let total = self.reader.field(event, "totalFs", |reader, json| reader.valid(json.spins()))?;
        if self.next_spins_left.is_some() {
            self.reader.note(Rule::Sequence, "comes after the next spin has been counted");
        } else if is_retrigger != self.free_spins.is_some() {
            self.reader.note(
                Rule::Sequence,
                if is_retrigger { "is a retrigger outside free spins" } else { "starts free spins that have started" },
            );
        }
        let before = self.free_spins.replace(total).unwrap_or(0);
        if total <= before {
            self.reader.within("totalFs", |reader| {
                reader.note(Rule::WrongTrigger, &format!("is {total}, which adds nothing to the {before} so far"))
            });
        }
        if self.steps.is_empty() {
            self.steps.push(RawStep { name: "freeSpinTrigger".into(), ..RawStep::default() });
            self.came_from("", "");
        }
        let (step, awarded) = (self.steps.last_mut()?, total.saturating_sub(before));
        step.spins_awarded = Some(awarded.saturating_add(step.spins_awarded.unwrap_or(0)));
        step.spins_left = step.spins_left.map(|left| left.saturating_add(awarded));
        self.is_step_open = false;
        self.came_from("/spinsAwarded", "/totalFs");
        event.given("positions")?;
        self.claim_list(Claimed::Scatters, "positions", event)
    }

    /// It comes before each spin, and again when a new prize has set the respins back.
    pub(super) fn counter(&mut self, event: &'a Json) -> Option<()> {
        let [number, total] =
            ["amount", "total"].map(|key| self.reader.field(event, key, |reader, json| reader.valid(json.spins())));
        let (number, total) = number.zip(total)?;
        let respins = self.reader.game.step_rules.as_ref()?.respins.as_ref().map(|respins| respins.spins);
        if self.free_spins.is_none() && !self.steps.is_empty() && respins.is_none() {
            self.reader.note(Rule::Sequence, "counts a free spin outside free spins");
        }
        if let Some(due) = self.free_spins.or(respins).filter(|&due| due != total) {
            self.reader.within("total", |reader| {
                reader.note(Rule::SpinsLeft, &format!("is {total}, where {due} have been awarded"))
            });
        }
        let first = *self.counts_from.get_or_insert(number.min(1));
        let started = number.checked_sub(first).filter(|&started| started < total);
        let Some(left) = started.map(|started| total - started) else {
            self.reader.within("amount", |reader| {
                reader.note(
                    Rule::SpinsLeft,
                    &format!("is {number}, which is not one of {total} spins that count from {first}"),
                )
            });
            return None;
        };
        if self.last_kind == "newStickySymbols" {
            self.steps.last_mut()?.spins_left = Some(left);
            self.came_from("/spinsLeft", "/amount");
        } else if self.next_spins_left.replace((left - 1, self.event)).is_some() {
            self.reader.note(Rule::SpinsLeft, "counts a second time with no spin between");
        }
        Some(())
    }

    pub(super) fn feature_end(&mut self, event: &'a Json) -> Option<()> {
        let (index, amount) = (self.latest()?, self.money(event, "amount")?);
        if self.free_spins.take().is_none() {
            self.reader.note(Rule::Sequence, "ends free spins that are not under way");
        }
        (self.steps[index].feature_win, self.multiplier, self.cell_multipliers) = (Some(amount), None, None);
        self.came_from("/featureWin", "/amount");
        self.claim(Claimed::FeatureWin, event, amount)
    }
}
