//! `speed/*`: which mode the game is in.

use super::surroundings::Surroundings;
use crate::model::{Action, ControlAction, ControlPress, Event, Input, Rule, Situation, Speed, rule_rows};
use crate::rules::clock::Moment;

rule_rows! {
    WrongSpeed: Error, Client, EveryGame, situation Some(SpeedChosen), observes [Cells, Phases, SpinButton], spared [],
        must "A round is played in the speed mode that the player chose."
        what "The player chose one of the game's modes between two rounds, and the next wager is sent in another. Or `speedShow` names a mode that `playControls.speeds` lacks."
        why "A player who has switched turbo off must get the whole presentation."
        example "Turbo is switched off on screen, and stays on in the reels' settings."
        fix "Keep the mode in one place, and log `speedShow` whenever it changes."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpeedCheck {
    pub mode: Speed,
    chosen: Option<(Speed, Moment)>,
}

impl SpeedCheck {
    pub fn event(&mut self, event: &Event, around: &mut Surroundings) {
        match (event, event.action()) {
            // A game may disable the button during a round, or put the change off until the next.
            (&Event::Input(Input::Control(ControlPress::PressSpeed { mode })), _) => {
                let must_count = around
                    .round
                    .is_none_or(|round| round.status.finished && round.status.spin_enabled && !round.is_covered);
                self.chosen = (must_count && around.game.offers_speed(mode)).then_some((mode, around.now));
            }
            (_, Some(&Action::Control(ControlAction::SpeedShow { mode }))) => {
                self.mode = mode;
                let is_declared = mode == Speed::Normal || around.game.limits_at(mode).is_some();
                if !is_declared && around.game.play_controls.is_some() {
                    let message = format!(
                        "The game went into the mode `{}` at {}, and its game file has no such mode.",
                        mode.name(),
                        around.now.t
                    );
                    around.flag(Rule::WrongSpeed, "/mode", message);
                }
            }
            // A game that keeps its mode over a reload says so again.
            (Event::Input(Input::Reconnect), _) => *self = Self::default(),
            _ => {}
        }
    }

    pub fn wager(&mut self, around: &mut Surroundings) {
        let Some((chosen, press)) = self.chosen.take() else { return };
        around.note(Situation::SpeedChosen);
        if chosen != self.mode {
            let (chosen, mode) = (chosen.name(), self.mode.name());
            let message = format!(
                "The player chose the speed `{chosen}` at {}, and the next round started in `{mode}`.",
                press.t
            );
            around.flag(Rule::WrongSpeed, "", message).against(press.place(), "the choice");
        }
    }
}
