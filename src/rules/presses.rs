//! A press of Spin or Buy, against the wager that follows it. The first press comes before any round.

use super::clock::{Deadline, Moment};
use crate::model::{Action, Event, Finding, Game, Input, Phase, Place, Rule, Time, rule_rows};

rule_rows! {
    PressIgnored: Error, Client, EveryGame, situation Some(Wager), observes [Cells, Phases, SpinButton], spared [],
        must "A press of an enabled Spin sends a wager."
        what "Spin is pressed between rounds while it is enabled. Then nothing follows for a second, or Spin is disabled and enabled again with no wager. It does not fire if a failure screen, the info modal or an event of your own follows, or if the balance is below the last bet."
        why "The button looks ready, and the game cannot be played."
        example "A flag that says a round is running is not cleared after a win."
        fix "Enable the button from the same state that decides whether a press is accepted."
    WrongWager: Error, Client, EveryGame, situation Some(Triggerable), observes [], spared [],
        must "Spin sends a spin, and Buy sends a purchase."
        what "A purchase is sent when only Spin was pressed, or a plain wager when only Buy was."
        why "The player pays a price that they never chose, or does not get what they asked for."
        example "Buy mode stays on after a purchase, and the next spin buys again."
        fix "Take the kind of wager from the button that was pressed. Log `pressBuy` for the press that confirms a purchase."
}

const ANSWER_WITHIN: Time = Time::ms(1_000);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PressCheck {
    /// The first press of Spin that no wager has followed.
    unanswered: Option<Moment>,
    /// Whether the game has started to act on it, and so may take its time over the wager.
    has_reacted: bool,
    /// It is told once until a wager comes.
    was_told: bool,
    was_spin_pressed: bool,
    was_buy_pressed: bool,
}

impl PressCheck {
    /// A press while Spin was enabled. `must_bet` is false where the game has a reason to send nothing.
    pub fn pressed(&mut self, press: &Input, must_bet: bool, now: Moment) {
        if *press == Input::PressBuy {
            self.was_buy_pressed = true;
            return;
        }
        self.was_spin_pressed = true;
        if must_bet && !self.was_told && self.unanswered.is_none() {
            (self.unanswered, self.has_reacted) = (Some(now), false);
        }
    }

    #[inline]
    pub fn tick(&mut self, now: Moment) -> Option<Finding> {
        let deadline = Deadline::new(self.unanswered?, ANSWER_WITHIN);
        if self.has_reacted || !deadline.missed_by(now) {
            return None;
        }
        self.ignored(&format!("{} later no wager had been sent", ANSWER_WITHIN.length()), deadline.ran_out(now))
    }

    #[inline]
    pub fn event(&mut self, event: &Event, now: Moment) -> Option<Finding> {
        self.unanswered?;
        match (event, event.action()) {
            (_, Some(Action::SpinButton { enabled: false } | Action::CellsSpin { .. })) => self.has_reacted = true,
            (_, Some(Action::SpinButton { enabled: true })) if self.has_reacted => {
                return self.ignored(&format!("it was enabled again at {} with no wager sent", now.t), now.t);
            }
            (_, Some(Action::Wager { .. } | Action::PhaseStart(Phase::Failure) | Action::Info(_)))
            | (Event::Unknown { .. } | Event::Input(Input::Reconnect | Input::Refused { .. }), _) => {
                self.unanswered = None
            }
            _ => {}
        }
        None
    }

    fn ignored(&mut self, what_followed: &str, t: Time) -> Option<Finding> {
        let press = self.unanswered.take()?;
        self.was_told = true;
        let message = format!("Spin was pressed at {} while it was enabled, and {what_followed}.", press.t);
        Some(Finding { t: Some(t), ..Finding::new(Rule::PressIgnored, press.place(), message) })
    }

    pub fn wagered(&mut self, game: &Game, is_purchase: bool, now: Moment) -> Option<Finding> {
        let Self { was_spin_pressed, was_buy_pressed, .. } = std::mem::take(self);
        let (sent, button) = match (is_purchase, was_spin_pressed, was_buy_pressed) {
            _ if !game.sells_bonus() => return None,
            (true, true, false) => ("A purchase", "Spin"),
            (false, false, true) => ("A plain spin", "Buy"),
            _ => return None,
        };
        let message = format!("{sent} was sent at {}, and the player had pressed {button}.", now.t);
        Some(Finding::new(Rule::WrongWager, Place::new(now.record, "/purchase"), message))
    }
}
