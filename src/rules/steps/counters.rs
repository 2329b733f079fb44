//! `feature/wrong-counter`: the spins left, the multiplier and the running totals on screen.

use crate::model::{Action, Counters, Event, Input, Money, Multiple, Receipt, Rule, StepAction, rule_rows};
use crate::rules::clock::Moment;
use crate::rules::context::{Check, Context};

rule_rows! {
    WrongCounter: Error, Client, EveryGame,
        situation Some(CounterShown), observes [Cells, Steps, Counters], spared [InFailedRound, After(Rule::StepOrder), After(Rule::StepDropped)],
        must "The spins left, the multiplier and the running totals on screen are the receipt's."
        what "A counter shows a figure that the receipt does not have before, during or after the present step. Or it shows a win or an award before the step's grid has landed, or has not caught up when the spin ends."
        why "These figures tell the player what they have, and what they have left."
        example "A retrigger awards five spins, and the counter goes on down from three."
        fix "Set each counter from the present step. `spinsLeft` counts the spins that have not started, and `total` is the whole round's."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CounterCheck {
    shown: Counters,
    latest: Moment,
    /// Figures that came before the step that they belong to was known.
    waiting: Option<Counters>,
    pub was_shown: bool,
}

/// A counter that is wrong: its key, what it shows, and what is due.
struct WrongFigure(&'static str, String, String);

impl Check for CounterCheck {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => *self = Self { was_shown: self.was_shown, ..Self::default() },
            // A client may clear its counters once the round is over.
            (_, Some(&Action::Step(StepAction::Counters(new))))
                if !cx.status.was_handed_back && !cx.status.is_next_round_begun =>
            {
                (self.shown, self.latest, self.was_shown) = (self.shown.updated(new), cx.now, true);
                self.waiting = Some(self.waiting.unwrap_or_default().updated(new));
            }
            (_, Some(Action::PhaseStart(phase))) if phase.key().kind.shows_win() => self.win_starts(cx),
            _ if cx.round.step_started_by(event).is_some()
                || (cx.status.is_enabling(event) && !cx.round.owes_steps(cx.game)) =>
            {
                self.step_ends(cx)
            }
            _ => {}
        }
    }

    fn after(&mut self, cx: &mut Context, _: &Event) {
        let cursor = cx.status.cursor;
        let Some(held) = cx.status.in_hand() else { return };
        if !(cursor.is_resuming && cursor.reached > 0)
            && let Some(new) = self.waiting.take()
        {
            let has_landed = cx.step.reels.unlanded(cx.game).is_empty() || cx.status.restore.is_some();
            let index = cursor.index.min(held.receipt.steps.len() - 1);
            match (misfit(&held.receipt, index, new, has_landed), misfit(&held.receipt, index, new, true)) {
                (Some(WrongFigure(key, shown, _)), None) => {
                    let unlanded = cx.step.reels.unlanded(cx.game);
                    let message = format!(
                        "The counter `{key}` showed {shown} at {}, before {unlanded} had landed. That gives the result away.",
                        cx.now.t
                    );
                    cx.flag(Rule::WrongCounter, &format!("/{key}"), message).cells(unlanded);
                }
                (wrong, _) => self.flag(cx, "showed", wrong),
            }
        }
    }
}

impl CounterCheck {
    fn flag(&self, cx: &mut Context, verb: &str, wrong: Option<WrongFigure>) {
        let (Some(WrongFigure(key, shown, due)), Some(held)) = (wrong, cx.status.in_hand()) else { return };
        let message = format!("The counter `{key}` {verb} {shown} at {}, where the receipt has {due}.", cx.now.t);
        let moment = Moment { t: cx.now.t, ..self.latest };
        cx.flag_at(Rule::WrongCounter, moment, &format!("/{key}"), message)
            .against(held.step_place(&format!("/{key}")), "the step");
    }

    /// The multiplier may be raised as the win comes up, but may not be the next step's already.
    fn win_starts(&self, cx: &mut Context) {
        let (Some(held), Some(shown), index) = (cx.status.in_hand(), self.shown.multiplier, cx.status.cursor.index)
        else {
            return;
        };
        let multiplier = |index: usize| held.receipt.steps.get(index).map(|step| step.figures.multiplier);
        if let Some(due) = multiplier(index)
            && shown != due
            && Some(shown) != multiplier(index.saturating_sub(1))
            && index > 0
        {
            self.flag(cx, "showed", Some(WrongFigure("multiplier", shown.to_string(), due.to_string())));
        }
    }

    fn step_ends(&self, cx: &mut Context) {
        let (Some(held), Some(step)) = (cx.status.in_hand(), cx.status.step_in_hand()) else { return };
        if cx.status.restore.is_some() || !cx.step.reels.unlanded(cx.game).is_empty() {
            return;
        }
        let (receipt, figures, shown) = (&held.receipt, step.figures, self.shown);
        let next = receipt.steps.get(cx.status.cursor.index + 1).map(|next| next.figures);
        let is_last = next.is_none() && !receipt.has_more;
        let is_behind =
            |shown: Money, due: Money| figures.ends_spin && shown != due && !(is_last && shown == Money::ZERO);
        // An award may be added to the counter as the next spin starts.
        let spins = [figures.spins_during, figures.spins_left];
        let multipliers = [Some(figures.multiplier), next.map(|next| next.multiplier), Some(figures.spin_multiplier)];
        let wrong = match shown {
            Counters { spins_left: Some(left), .. } if figures.ends_spin && !spins.contains(&left) => {
                WrongFigure("spinsLeft", left.to_string(), figures.spins_left.to_string())
            }
            Counters { multiplier: Some(multiplier), .. }
                if !step.wins.is_empty() && !is_last && !is_in(multiplier, &multipliers) =>
            {
                WrongFigure("multiplier", multiplier.to_string(), figures.multiplier.to_string())
            }
            Counters { total: Some(total), .. } if is_behind(total, figures.total) => {
                WrongFigure("total", receipt.money(total), receipt.money(figures.total))
            }
            // A closing figure that is wrong is the server's to answer for.
            Counters { feature_win: Some(won), .. } if is_behind(won, figures.feature_win) && !figures.ends_feature => {
                WrongFigure("featureWin", receipt.money(won), receipt.money(figures.feature_win))
            }
            _ => return,
        };
        self.flag(cx, "still showed", Some(wrong));
    }
}

/// A spin's multiplier of 1 is no multiplier.
fn is_in(shown: Multiple, [own, next, of_spin]: &[Option<Multiple>; 3]) -> bool {
    [*own, *next].contains(&Some(shown)) || (*of_spin == Some(shown) && shown != Multiple::ONE)
}

/// The first of some new figures that cannot be on screen at any time in a step.
fn misfit(receipt: &Receipt, index: usize, new: Counters, has_landed: bool) -> Option<WrongFigure> {
    let figures_of = |index: Option<usize>| Some(receipt.steps.get(index?)?.figures);
    let (figures, before, next) =
        (receipt.steps[index].figures, figures_of(index.checked_sub(1)), figures_of(Some(index + 1)));
    let before_spin = figures_of(figures.spin_start.checked_sub(1)).unwrap_or_default();
    let so_far = if has_landed { figures } else { before.unwrap_or_default() };
    // Counters may be cleared under the round's closing screen.
    let is_closing = has_landed && next.is_none() && !receipt.has_more;

    if let Some(left) = new.spins_left {
        let is_on_the_way = (figures.spins_during..=figures.spins_left).contains(&left) && has_landed;
        let is_of_this_step =
            [figures.spins_before, figures.spins_during].contains(&left) || (has_landed && left == figures.spins_left);
        let is_cleared = is_closing && left == 0;
        if !is_on_the_way && !is_of_this_step && !is_cleared {
            let due = if has_landed { figures.spins_left } else { figures.spins_during };
            return Some(WrongFigure("spinsLeft", left.to_string(), due.to_string()));
        }
    }
    if let Some(multiplier) = new.multiplier {
        let is_reset = multiplier == Multiple::ONE && has_landed && figures.ends_spin;
        let own_or_next = [Some(figures.multiplier), next.map(|next| next.multiplier), Some(figures.spin_multiplier)];
        let is_unknown = next.is_none() && receipt.has_more && has_landed;
        if !is_in(multiplier, &own_or_next)
            && before.is_none_or(|before| before.multiplier != multiplier)
            && !is_reset
            && !is_unknown
        {
            return Some(WrongFigure("multiplier", multiplier.to_string(), figures.multiplier.to_string()));
        }
    }
    // A total may count up, from where it stood before the spin.
    let sums = [
        ("total", new.total, before_spin.total, so_far.total),
        ("featureWin", new.feature_win, before_spin.feature_win, so_far.feature_win),
    ];
    for (key, shown, least, most) in sums {
        let is_summed =
            |shown: Money| key == "featureWin" && has_landed && shown == before_spin.feature_win.plus(figures.spin_win);
        if let Some(shown) = shown
            && !(least.min(most)..=most).contains(&shown)
            && !(is_closing && shown == Money::ZERO)
            && !is_summed(shown)
        {
            return Some(WrongFigure(key, receipt.money(shown), receipt.money(most)));
        }
    }
    None
}
