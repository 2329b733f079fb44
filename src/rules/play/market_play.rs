//! `market/*` on the ways of playing that a market forbids.

use super::autoplay::WagerCause;
use super::slam_stop::is_clearly_shorter;
use super::surroundings::{Surroundings, cited};
use crate::model::{
    Action, ControlAction, ControlPress, Event, Finding, Game, Input, Observation, Place, Rule, Situation, Speed, Time,
    rule_rows,
};

rule_rows! {
    MarketAutoplay: Error, Client, Market, situation Some(AutoplayAsked), observes [], spared [],
        must "There is no autoplay."
        what "Autoplay places a bet or is shown as running, or a held key places a second bet."
        why "The market wants the player to choose each bet."
        example "The autoplay button is hidden, and holding Space still plays on."
        fix "Switch off every way into autoplay, keys included."

    NoFreshPress: Error, Client, Market, situation Some(MarketBet), observes [SpinButton], spared [],
        must "Each bet has a press of its own, made after the last round was over."
        what "A wager is sent, and the player has made no press while Spin was enabled. A key that is still held down does not count, and nor does a queued press."
        why "The market wants the button to be let go and pressed again for each bet."
        example "A press during the count-up is kept, and starts the next round."
        fix "Drop presses while Spin is disabled, and ignore a key's repeats."

    MarketSpacebar: Error, Client, Market, situation Some(SpacebarPressed), observes [], spared [],
        must "The space bar places no bet."
        what "A wager follows `holdSpin`. In a game that is played through an adapter, it follows a press of Space."
        why "Holding or tapping a key makes it easy to bet faster than a player means to, so the market forbids it."
        example "The key's handler is added before the server's settings have come."
        fix "Look at the setting each time that the key is pressed."

    MarketTurbo: Error, Client, Market, situation Some(SpeedAsked), observes [], spared [],
        must "There is no turbo or other quick mode that the market forbids."
        what "`speedShow` names a mode that the market forbids. In a game that is played through an adapter, pressing its `turbo` makes a round both over 25% and over 0.5 s shorter."
        why "The market forbids a player to shorten the wait for the result."
        example "Turbo is remembered from a session in another market."
        fix "Hide the control, and ignore a mode that was stored."

    MarketPurchase: Error, Client, Market, situation Some(PurchaseAsked), observes [], spared [],
        must "No feature is for sale."
        what "A wager is a purchase."
        why "A bought feature costs many bets at once, so the market forbids it."
        example "The Buy button is hidden, and the help's own button still opens its dialog."
        fix "Block the purchase in the code that sends it, and not only at the button."

    PurchaseTaken: Error, Server, Market, situation Some(Receipt), observes [], spared [],
        must "The server sells no feature."
        what "A receipt has a `price`, or a bet mode that buys a feature. The rule does not apply to a fixture's rounds."
        why "The client can be bypassed, so the server has to refuse what the market forbids."
        example "The server tells the client that purchases are off, but still accepts a wager in the bonus mode."
        fix "Refuse the wager."

    UnknownDemands: Error, Client, Format, situation None, observes [], spared [],
        must "A trace says enough for its market's rules to be judged."
        what "The trace's `marketProfile` is unknown. Or the profile takes its rules from the server, and the first wager comes before any `jurisdiction` event."
        why "If the market's rules were never checked, the trace must not pass as if it obeyed them."
        example "`--market stake` is given for a recording that does not have the server's flags."
        fix "Log `jurisdiction` as the server sent it, or use a profile that lists the rules itself."
}

/// The least by which a round that is seen from outside must be shorter.
const OBSERVED_GAIN: Time = Time::ms(500);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ForbiddenPlayCheck {
    /// Whether the latest press that could bet was of the space bar.
    is_space_pressed: bool,
    /// From outside: whether each press is of the space bar, and what has been set to place bets by itself.
    tests_spacebar: bool,
    observed_cause: Option<WagerCause>,
}

/// Its place is a pointer into the receipt.
pub fn purchase_taken(game: &Game, is_bought: bool) -> Option<Finding> {
    let market = game.market.as_ref().filter(|market| is_bought && market.no_purchase.is_some())?;
    Some(Finding::new(
        Rule::PurchaseTaken,
        Place::new(0, "/bet"),
        cited(market, Rule::PurchaseTaken, "The server sold a feature."),
    ))
}

fn flag_if_bound(rule: Rule, pointer: &str, message: String, around: &mut Surroundings) -> bool {
    let is_bound = around.game.is_bound_by(rule);
    if is_bound {
        around.flag(rule, pointer, message);
    }
    is_bound
}

impl ForbiddenPlayCheck {
    pub fn event(&mut self, event: &Event, around: &mut Surroundings) {
        let at = around.now.t;
        match (event, event.action()) {
            (Event::Observed(observation), _) => self.observe(observation, around),
            (Event::Input(Input::Control(ControlPress::HoldSpin)), _) => {
                self.is_space_pressed = true;
                around.situations |= Situation::AutoplayAsked | Situation::SpacebarPressed;
            }
            (Event::Input(Input::Control(ControlPress::PressAutoplay(_))), _) => {
                self.is_space_pressed = false;
                around.note(Situation::AutoplayAsked);
            }
            (Event::Input(Input::Control(ControlPress::PressSpeed { mode })), _) if *mode != Speed::Normal => {
                around.note(Situation::SpeedAsked)
            }
            (Event::Input(press @ (Input::PressSpin | Input::PressBuy)), _) if !self.tests_spacebar => {
                self.is_space_pressed = false;
                if *press == Input::PressBuy {
                    around.note(Situation::PurchaseAsked);
                }
            }
            (_, Some(Action::Control(ControlAction::AutoplayShow { running: true, .. }))) => {
                around.note(Situation::AutoplayAsked);
                flag_if_bound(Rule::MarketAutoplay, "/running", format!("Autoplay was running at {at}."), around);
            }
            (_, Some(&Action::Control(ControlAction::SpeedShow { mode })))
                if around.game.market.as_ref().is_some_and(|market| market.forbids_speed(mode)) =>
            {
                around.note(Situation::SpeedAsked);
                around.flag(
                    Rule::MarketTurbo,
                    "/mode",
                    format!("The game went into the mode `{}` at {at}.", mode.name()),
                );
            }
            _ => {}
        }
    }

    fn observe(&mut self, observation: &Observation, around: &mut Surroundings) {
        match *observation {
            Observation::Start(ref terms) => self.tests_spacebar = terms.tests_spacebar,
            Observation::Press if self.tests_spacebar => {
                self.is_space_pressed = true;
                around.note(Situation::SpacebarPressed);
            }
            Observation::Dismissal => self.is_space_pressed = false,
            Observation::Hold | Observation::Autoplay => {
                let is_held = *observation == Observation::Hold;
                self.observed_cause = Some(if is_held { WagerCause::HeldKey } else { WagerCause::Autoplay });
                around.note(Situation::AutoplayAsked);
            }
            Observation::Release | Observation::Load => self.observed_cause = None,
            Observation::Length { ms, usual_ms, by_turbo } => {
                let (situation, rule, cause) = match by_turbo {
                    true => (Situation::SpeedAsked, Rule::MarketTurbo, "With turbo pressed"),
                    false => (Situation::ReelsSkipped, Rule::SlamStop, "With a skip"),
                };
                around.note(situation);
                if is_clearly_shorter(ms, usual_ms, OBSERVED_GAIN) {
                    let message = format!(
                        "{cause} the round took {}, where it takes {} undisturbed.",
                        ms.length(),
                        usual_ms.length()
                    );
                    flag_if_bound(rule, "", message, around);
                }
            }
            _ => {}
        }
    }

    /// One wager breaks one of the rules on presses, the first that its market has.
    pub fn wager(&mut self, cause: WagerCause, is_pressed: bool, purchase: bool, around: &mut Surroundings) {
        let at = around.now.t;
        let cause = self.observed_cause.unwrap_or(cause);
        let (is_held, is_autoplay) = (cause == WagerCause::HeldKey, cause == WagerCause::Autoplay);
        let without_press = match (is_autoplay, is_held) {
            (true, _) => format!("Autoplay placed a bet at {at}."),
            (false, true) => format!("A bet went out at {at} for a key that had been held down, with no new press."),
            (false, false) => format!("A bet went out at {at}, with no press since Spin was last enabled."),
        };
        if is_autoplay || is_held {
            around.note(Situation::AutoplayAsked);
        }
        // A recording may start just after its first press.
        let lacks_press = !is_pressed && around.round.is_some();
        let breaches = [
            (self.is_space_pressed, Rule::MarketSpacebar, format!("The space bar placed a bet at {at}.")),
            (is_autoplay, Rule::MarketAutoplay, without_press.clone()),
            (lacks_press, Rule::NoFreshPress, without_press.clone()),
            (is_held && lacks_press, Rule::MarketAutoplay, without_press),
        ];
        for (is_breach, rule, message) in breaches {
            if is_breach && flag_if_bound(rule, "", message, around) {
                break;
            }
        }
        if purchase {
            around.note(Situation::PurchaseAsked);
            flag_if_bound(Rule::MarketPurchase, "/purchase", format!("A feature was bought at {at}."), around);
        }
    }
}
