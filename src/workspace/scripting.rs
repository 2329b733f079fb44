//! Adding and moving the steps of a fixture's script.

use super::Document;
use super::play::{PlayedFixture, play};
use crate::files::DeckLocation;
use crate::files::splice::Change;
use crate::files::splice::text_of;
use crate::files::{self, FileError};
use crate::model::{Deck, Place, Press, ScriptStep, Time};
use crate::runner;

fn step_place(index: usize) -> Place {
    Place::new(0, format!("/script/{index}"))
}

impl Document {
    fn played(&self) -> Result<&PlayedFixture, FileError> {
        self.reading().played().ok_or_else(|| FileError::new("only a fixture has a script"))
    }

    /// Adds a press at time `t` of the run. The result names the steps that this made impossible.
    pub fn press(&mut self, press: Press, t: Time) -> Result<Vec<String>, FileError> {
        let step = runner::step_at(&self.played()?.run.events, t, press).map_err(FileError::new)?;
        let push = |document: &mut Self| {
            document.change_script(Place::new(0, "/script"), Change::Push(files::step_text(&step)))
        };
        if !matches!(press, Press::Info(_)) || self.played()?.fixture.info_modal.is_some() {
            return push(self);
        }
        // The first click on the info button gives the fixture a modal: its game's own, if that is built in.
        let is_own = |deck: &Deck| deck.expect.is_empty() && deck.game.as_ref().is_some_and(|id| self.game().id == id);
        let deck = DeckLocation::built_in()
            .filter_map(|home| home.deck().ok())
            .find(is_own)
            .map_or_else(|| "texas-hedgeem".into(), |deck| deck.id);
        self.edit(&[(Place::new(0, "/infoModal/deck"), Change::Set(text_of(&deck)))])?;
        self.amend(push)
    }

    /// Moves a step to time `t` of the run as it would be without that step.
    pub fn move_step(&mut self, index: usize, t: Time) -> Result<Vec<String>, FileError> {
        let mut others = self.played()?.fixture.clone();
        (index < others.script.len()).then_some(()).ok_or_else(|| FileError::new("there is no such step"))?;
        let old = others.script.remove(index);
        let step =
            runner::step_at(&play(self.game(), others, None).run.events, t, old.press).map_err(FileError::new)?;
        // A completion that was chosen by its number stays the one that is repeated.
        let repeats = old.repeats.filter(|repeats| repeats.nth.is_some()).or(step.repeats);
        self.change_script(step_place(index), Change::Set(files::step_text(&ScriptStep { repeats, ..step })))
    }

    /// A step changes what follows it, so steps that can then no longer be played are taken out.
    fn change_script(&mut self, place: Place, change: Change) -> Result<Vec<String>, FileError> {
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
