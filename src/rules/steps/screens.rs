//! The screens around a feature: its opening, a big win, and its close. Also the balance from step to step.

use crate::model::{Action, Event, Input, Money, Name, Phase, PhaseKind, Rule, rule_rows, words};
use crate::rules::clock::Moment;
use crate::rules::context::{Check, Context};
use crate::rules::round_status::HeldReceipt;

rule_rows! {
    WrongLevel: Error, Client, EveryGame,
        situation Some(LevelReached), observes [Cells, Phases, Steps], spared [InFailedRound],
        must "A big win is shown at the level that its amount reaches."
        what "`bigWin` shows a level that the game does not have or that the amount does not reach, or stops at too low a level with no skip. Or a round's payout reaches a level, and the round ends with neither `bigWin` nor `featureEnd`, though there was no skip or reconnect."
        why "The celebration tells the player how much they have won, before they can read the figure."
        example "A win of 16× is celebrated as a mega win, which starts at 50×."
        fix "Divide the amount by the bet, and not by the cost of the mode. Take the highest of `winLevels` that it reaches."
    DidNotWait: Error, Client, EveryGame,
        situation Some(FeatureOpened), observes [Cells, Phases, Steps], spared [InFailedRound],
        must "In a game with `tapToContinue`, the feature starts only when the player has tapped its opening screen."
        what "The first free spin or respin lands, and the player has made no press while `featureStart` was up. A round that was reconnected is exempt."
        why "A player who has looked away would miss their feature."
        example "The opening screen closes by itself after two seconds."
        fix "Keep `featureStart` up until a press. Log the tap as `closePopup`."
    PaidTwice: Error, Client, EveryGame,
        situation Some(BalanceInSteps), observes [Cells, Balance, Steps], spared [InFailedRound],
        must "A round's win goes into the balance once, however many steps or reconnects it has."
        what "In a round of several steps, the balance is above the receipt's by the payout, or by what a step, a spin or the feature had won."
        why "The player sees money that the wallet does not have."
        example "After a reconnect, the feature's win is added to a balance that already includes it."
        fix "Set the balance from the receipt, and never add to it."
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScreenCheck {
    /// The latest big win of the step: the level that it shows, the one that it has to reach, and when it started.
    short_of_level: Option<(usize, usize, Moment)>,
    /// Its amount and its start, if that amount is only a stage on the way to what has been won.
    short_of_amount: Option<(Money, Moment)>,
    was_celebrated: bool,
    was_hurried: bool,
    was_tapped: bool,
    pub was_opened: bool,
}

impl Check for ScreenCheck {
    fn before(&mut self, cx: &mut Context, event: &Event) {
        match (event, event.action()) {
            (Event::Input(Input::PressSkip | Input::ClosePopup | Input::PressSpin), _) => {
                self.was_tapped |= cx.step.phases.is_running(PhaseKind::FeatureStart);
                self.was_hurried |= matches!(event, Event::Input(Input::PressSkip));
                if cx.step.phases.is_running(PhaseKind::BigWin) {
                    self.short_of_level = None;
                }
            }
            (Event::Input(Input::Reconnect), _) => (self.short_of_level, self.short_of_amount) = (None, None),
            // A skip may jump from any stage of a big win to the total.
            (_, Some(Action::PhaseStart(Phase::Total { .. }))) if cx.step.skipped.is_some() => {
                self.short_of_amount = None
            }
            (_, Some(Action::PhaseStart(Phase::BigWin { level, amount }))) => self.big_win(cx, level, *amount),
            (_, Some(Action::PhaseStart(Phase::FeatureEnd { .. }))) => self.was_celebrated = true,
            (_, Some(Action::CellsLand { .. })) => self.lands(cx),
            _ if cx.round.step_started_by(event).is_some() => self.step_ends(cx),
            _ => {}
        }
    }

    fn close(&mut self, cx: &mut Context) {
        self.step_ends(cx);
        let (Some(rules), Some(held), Some(over)) =
            (&cx.game.step_rules, cx.status.finished_receipt(), cx.status.released)
        else {
            return;
        };
        let receipt = &held.receipt;
        if let Some(level) = rules.win_level(receipt.bet, receipt.payout)
            && !self.was_celebrated
            && !self.was_hurried
            && !cx.status.cursor.was_interrupted
        {
            let (round, level, payout) =
                (cx.status.name(), &rules.win_levels[level].name, receipt.money(receipt.payout));
            let message =
                format!("{round} was over at {} with no big win shown, though its {payout} reaches `{level}`.", over.t);
            cx.flag_at(Rule::WrongLevel, over, "", message).against(held.place("/payout"), "the payout");
        }
    }
}

impl ScreenCheck {
    fn big_win(&mut self, cx: &mut Context, level: &Name, amount: Money) {
        self.was_celebrated = true;
        let (Some(rules), Some(held)) = (&cx.game.step_rules, cx.status.in_hand()) else { return };
        let figures = cx.status.step_of(&held.receipt).figures;
        let is_short = amount < figures.total && !figures.has_won(amount) && amount != held.receipt.payout;
        self.short_of_amount = is_short.then_some((amount, cx.now));
        if rules.win_levels.is_empty() {
            return;
        }
        let (receipt, shown) = (&held.receipt, rules.win_levels.iter().position(|known| known.name == *level));
        let problem = match (shown, rules.win_level(receipt.bet, amount)) {
            (Some(shown), Some(due)) if shown <= due => {
                self.short_of_level = (shown < due).then_some((shown, due, cx.now));
                return;
            }
            (None, _) => {
                format!("the game's levels are {}", words::list(rules.win_levels.iter().map(|known| &known.name)))
            }
            (Some(_), due) => {
                let due = due.map_or_else(
                    || "reaches no level".to_owned(),
                    |due| format!("is `{}`", rules.win_levels[due].name),
                );
                format!("{} on a bet of {} {due}", receipt.money(amount), receipt.money(receipt.bet))
            }
        };
        let message = format!("The big win showed `{}` at {}, but {problem}.", words::brief(level), cx.now.t);
        cx.flag(Rule::WrongLevel, "/level", message).against(held.place("/bet"), "the bet");
    }

    /// A celebration may climb through the levels, so one that is too low is known only when its step ends.
    fn step_ends(&mut self, cx: &mut Context) {
        if let (Some((amount, start)), Some(held)) = (self.short_of_amount.take(), cx.status.in_hand())
            && !cx.step.phases.is_running(PhaseKind::BigWin)
        {
            let (receipt, total) = (&held.receipt, cx.status.step_of(&held.receipt).figures.total);
            let message = format!(
                "The big win at {} went no higher than {}, where the receipt has {}.",
                start.t,
                receipt.money(amount),
                receipt.money(total)
            );
            cx.flag_at(Rule::WrongValue, start, "/amount", message)
                .against(held.step_place("/total"), "the receipt's figure");
        }
        let (Some(rules), Some((shown, due, start))) = (&cx.game.step_rules, self.short_of_level.take()) else {
            return;
        };
        if cx.step.skipped.is_none() && !cx.step.phases.is_running(PhaseKind::BigWin) {
            let (shown, due) = (&rules.win_levels[shown].name, &rules.win_levels[due].name);
            cx.flag_at(
                Rule::WrongLevel,
                start,
                "/level",
                format!("The big win at {} went no higher than `{shown}`, where its amount is `{due}`.", start.t),
            );
        }
    }

    fn lands(&mut self, cx: &mut Context) {
        let (Some(rules), Some(held), Some(step)) =
            (&cx.game.step_rules, cx.status.in_hand(), cx.status.step_in_hand())
        else {
            return;
        };
        // The player's own purchase or pick has started these.
        let is_chosen = cx.status.cursor.index == 0 || held.receipt.steps_before_package(cx.game).is_some();
        let was_awarded = held
            .receipt
            .steps
            .get(cx.status.cursor.index.wrapping_sub(1))
            .is_some_and(|before| before.figures.spins_awarded > 0);
        if !rules.tap_to_continue
            || !was_awarded
            || !step.figures.starts_feature
            || is_chosen
            || cx.status.cursor.was_interrupted
        {
            return;
        }
        self.was_opened = true;
        if !self.was_tapped {
            let message = format!(
                "The first {} landed at {}, and the player had not tapped the feature's opening screen.",
                step.kind.noun(),
                cx.now.t
            );
            cx.flag(Rule::DidNotWait, "", message);
        }
    }
}

/// How a balance stands in a round of a version 2 game.
pub enum SteppedBalance {
    Right,
    /// It has this much of a step that has not landed.
    Early(Money),
    /// It has this much twice.
    Twice(Money),
    Wrong,
}

/// A client may credit each step as it is shown, and a server may leave all of them out of the wallet until the last.
pub fn stepped_balance(cx: &Context, held: &HeldReceipt, amount: Money) -> SteppedBalance {
    let (receipt, cursor) = (&held.receipt, cx.status.cursor);
    let bases = [receipt.balance_before_win(), if receipt.has_more { receipt.balance } else { None }];
    let mut early = None;
    for base in bases.into_iter().flatten() {
        let Some(credit) = amount.minus(base) else { continue };
        let step = receipt.steps.iter().position(|step| step.figures.total == credit);
        match step.or((credit == receipt.payout).then_some(receipt.steps.len() - 1)) {
            _ if credit == Money::ZERO || credit == receipt.stake => return SteppedBalance::Right,
            Some(step) if step < cursor.unseen || cursor.was_interrupted => return SteppedBalance::Right,
            Some(_) => early = Some(credit),
            None => {}
        }
    }
    let surplus = receipt.balance.and_then(|settled| amount.minus(settled)).filter(|&surplus| surplus > Money::ZERO);
    let was_won = |surplus: &Money| {
        *surplus == receipt.payout || receipt.steps.iter().any(|step| step.figures.amounts().contains(surplus))
    };
    match (early, surplus.filter(was_won)) {
        (Some(credit), _) => SteppedBalance::Early(credit),
        (None, Some(surplus)) if receipt.steps.len() > 1 => SteppedBalance::Twice(surplus),
        (None, _) => SteppedBalance::Wrong,
    }
}
