//! Adding and moving the steps of a fixture's script.

use super::error::EditError;
use super::open_file::Document;
use crate::check::{PlayedFixture, play};
use crate::decks::{Deck, DeckLocation};
use crate::files;
use crate::files::splice::{Change, text_of};
use crate::model::{Place, Press, ScriptStep, Time};
use crate::runner;

fn step_place(index: usize) -> Place {
    Place::new(0, format!("/script/{index}"))
}

impl Document {
    fn played(&self) -> Result<&PlayedFixture, EditError> {
        self.judged().played().ok_or(EditError::NoScript)
    }

    /// Adds a press at time `t` of the run. The result names the steps that this made impossible.
    pub fn press(&mut self, press: Press, t: Time) -> Result<Vec<String>, EditError> {
        let step = runner::step_at(&self.played()?.run.events, t, press)?;
        let push = |document: &mut Self| {
            document.change_script(Place::new(0, "/script"), Change::Push(files::step_text(&step)))
        };
        if !matches!(press, Press::Info(_)) || self.played()?.fixture.info_modal.is_some() {
            return push(self);
        }
        // The first click on the info button gives the fixture a modal: its game's own, if that is built in.
        let is_own = |deck: &Deck| deck.expect.is_empty() && deck.game.as_ref().is_some_and(|id| self.game().id == id);
        let own = DeckLocation::built_in().filter_map(|location| location.deck().ok()).find(is_own);
        let deck = own.map_or_else(|| "texas-hedgeem".into(), |deck| deck.id);
        self.edit(&[(Place::new(0, "/infoModal/deck"), Change::Set(text_of(&deck)))])?;
        self.amend(push)
    }

    /// Moves a step to time `t` of the run as it would be without that step.
    pub fn move_step(&mut self, index: usize, t: Time) -> Result<Vec<String>, EditError> {
        let mut others = self.played()?.fixture.clone();
        if index >= others.script.len() {
            return Err(EditError::NoStep);
        }
        let old = others.script.remove(index);
        let step = runner::step_at(&play(self.game(), others, None).run.events, t, old.press)?;
        // A completion that was chosen by its number stays the one that is repeated.
        let repeats = old.repeats.filter(|repeats| repeats.nth.is_some()).or(step.repeats);
        self.change_script(step_place(index), Change::Set(files::step_text(&ScriptStep { repeats, ..step })))
    }

    /// A step changes what follows it, so steps that can then no longer be played are taken out.
    fn change_script(&mut self, place: Place, change: Change) -> Result<Vec<String>, EditError> {
        let unplayed = |played: &PlayedFixture| played.run.unplayed.iter().map(|error| error.step).collect::<Vec<_>>();
        let broken_before = unplayed(self.played()?);
        self.edit(&[(place.clone(), change)])?;

        let played = self.played()?;
        let mut lost = unplayed(played);
        lost.retain(|&index| !broken_before.contains(&index) && step_place(index) != place);
        let names = lost.iter().map(|&index| played.fixture.script[index].to_string()).collect();
        let removals: Vec<_> = lost.into_iter().rev().map(|index| (step_place(index), Change::Remove)).collect();
        self.amend(|document| document.edit(&removals)).map(|()| names)
    }
}
