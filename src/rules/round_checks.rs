//! A round with its checks: which of their findings stand, and which situations have come up.

use std::sync::Arc;

use enumset::EnumSet;

use super::bonus::{journal, picking, screen, server_states};
use super::clock::Moment;
use super::context::{Check, Context};
use super::play::timeout::TimeoutCheck;
use super::round::RoundState;
use super::steps::round_so_far::RoundSoFar;
use super::steps::{counters, progress, screens, tease};
use super::{anticipation, failure, money, order, shown, skip, spin};
use crate::model::{
    Event, Finding, Game, Money, Name, PhaseKind, RawReceipt, Receipt, RoundStep, Rule, RuleSet, Situation, Situations,
    Spared, StepKind, situations_where,
};

/// The checks that start afresh with each step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct StepChecks {
    shown: shown::ShownCheck,
    order: order::OrderCheck,
    skip: skip::SkipCheck,
    anticipation: anticipation::AnticipationCheck,
    tease: tease::TeaseCheck,
}

/// The checks that last for the whole round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct RoundChecks {
    spin: spin::SpinCheck,
    failure: failure::FailureCheck,
    money: money::BalanceCheck,
    server_states: server_states::BonusStateCheck,
    journal: journal::JournalCheck,
    picking: picking::PickingCheck,
    screen: screen::BonusScreenCheck,
    progress: progress::ProgressCheck,
    counters: counters::CounterCheck,
    screens: screens::ScreenCheck,
    timeout: TimeoutCheck,
    /// Each rule fires once in a round, however many steps it has.
    fired: RuleSet,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CheckedRound {
    pub state: RoundState,
    step_checks: StepChecks,
    checks: RoundChecks,
    /// What came up before the latest reconnect, and in earlier steps.
    pub earlier_situations: Situations,
    /// The last receipt, so that an answer that is merely repeated is not reported again.
    pub last_receipt: Option<Arc<RawReceipt>>,
    pub so_far: RoundSoFar,
    /// A round whose wager should not have been sent is held to no further rule.
    is_unwanted: bool,
}

/// Which of a [`Check`]'s methods to call.
#[derive(Clone, Copy)]
pub enum Hook<'a> {
    Tick,
    Before(&'a Event),
    After(&'a Event),
    Close,
}

impl Hook<'_> {
    #[inline(always)]
    fn call(self, check: &mut impl Check, cx: &mut Context) {
        match self {
            Self::Tick => check.tick(cx),
            Self::Before(event) => check.before(cx, event),
            Self::After(event) => check.after(cx, event),
            Self::Close => check.close(cx),
        }
    }
}

/// The checks that only some games need. Apart from the rest, they take no room in the processor's cache in other games.
#[inline(never)]
fn check_features(of_step: &mut StepChecks, of_round: &mut RoundChecks, hook: Hook, cx: &mut Context) {
    let StepChecks { tease, shown: _, order: _, skip: _, anticipation: _ } = of_step;
    let RoundChecks {
        server_states,
        journal,
        picking,
        screen,
        progress,
        counters,
        screens,
        timeout,
        spin: _,
        failure: _,
        money: _,
        fired: _,
    } = of_round;
    if cx.game.pick_bonus.is_some() {
        hook.call(journal, cx);
        hook.call(server_states, cx);
        hook.call(picking, cx);
        hook.call(screen, cx);
    }
    if cx.game.play_controls.is_some() {
        hook.call(timeout, cx);
    }
    if cx.game.step_rules.is_some() {
        hook.call(tease, cx);
        hook.call(progress, cx);
        hook.call(counters, cx);
        hook.call(screens, cx);
    }
}

impl CheckedRound {
    pub fn new(state: RoundState, money: money::BalanceCheck, is_unwanted: bool) -> Self {
        Self {
            state,
            step_checks: StepChecks::default(),
            checks: RoundChecks { money, ..RoundChecks::default() },
            earlier_situations: Situations::empty(),
            last_receipt: None,
            so_far: RoundSoFar::default(),
            is_unwanted,
        }
    }

    /// Runs every check. `shown` is first, because `shown/before-receipt` spares others from its own event on.
    #[inline(always)]
    pub fn check(&mut self, game: &Game, now: Moment, stale_id: Option<&Name>, hook: Hook) -> Vec<Finding> {
        let (of_step, of_round) = (&mut self.step_checks, &mut self.checks);
        let mut cx = Context::new(game, &self.state, now, stale_id);
        hook.call(&mut of_step.shown, &mut cx);
        hook.call(&mut of_step.order, &mut cx);
        hook.call(&mut of_step.skip, &mut cx);
        hook.call(&mut of_step.anticipation, &mut cx);
        hook.call(&mut of_round.spin, &mut cx);
        hook.call(&mut of_round.failure, &mut cx);
        hook.call(&mut of_round.money, &mut cx);
        if game.pick_bonus.is_some() || game.play_controls.is_some() || game.step_rules.is_some() {
            check_features(of_step, of_round, hook, &mut cx);
        }
        let findings = cx.findings;
        if findings.is_empty() { findings } else { self.admitted(findings) }
    }

    /// What was on screen before the round's press of Spin.
    pub fn balance_before_spin(&self) -> Option<Money> {
        self.checks.money.before_spin
    }

    /// Closes the present step, and starts another.
    pub fn start_step(&mut self, game: &Game, index: usize, now: Moment) -> Vec<Finding> {
        self.earlier_situations = self.situations(game);
        self.state.step.ended = Some(now);
        let mut cx = Context::new(game, &self.state, now, None);
        self.step_checks.order.close(&mut cx);
        let findings = cx.findings;
        let findings = self.admitted(findings);
        self.step_checks = StepChecks::default();
        self.state.start_step(game, index, now);
        findings
    }

    /// The findings that stand. In a round of several steps, each names its step.
    #[cold]
    pub fn admitted(&mut self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain(|finding| self.admits(finding.rule));
        let status = &self.state.status;
        let Some(held) = status.latest.as_ref().filter(|held| held.receipt.steps.len() > 1 || held.receipt.has_more)
        else {
            return findings;
        };
        for finding in &mut findings {
            let index = finding.step.unwrap_or(status.cursor.players_step());
            match held.receipt.steps.get(index) {
                // These name their steps themselves.
                _ if matches!(finding.rule, Rule::StepDropped | Rule::StepRepeated | Rule::StepOrder) => {
                    finding.step = Some(index)
                }
                Some(step) => _ = finding.in_step(index, step.kind),
                None => finding.step = Some(index),
            }
        }
        findings
    }

    /// Says whether a finding of this rule stands, and notes that the rule has fired if so.
    pub fn admits(&mut self, rule: Rule) -> bool {
        let (status, fired) = (&self.state.status, self.checks.fired);
        let applies = |spared: &Spared| match *spared {
            Spared::InFailedRound => status.failed.is_some(),
            Spared::InRestore => status.restore.is_some(),
            Spared::After(other) => fired.contains(other),
        };
        if self.is_unwanted || rule.row().spared.iter().any(applies) {
            return false;
        }
        self.checks.fired.insert(rule)
    }

    /// What has come up since the wager.
    pub fn situations(&self, game: &Game) -> Situations {
        let RoundState { status, step, bonus, .. } = &self.state;
        let (phases, checks) = (&step.phases, &self.checks);
        let shown: EnumSet<PhaseKind> = phases.shown.keys().map(|key| key.kind).collect();
        let ranks = shown.iter().filter_map(PhaseKind::rank);
        let is_blocked = status.failed.is_some() || status.corrected;
        let of_any_round = situations_where([
            (Situation::Wager, true),
            (Situation::Receipt, is_blocked || status.latest.is_some()),
            (Situation::Blocked, is_blocked),
            (Situation::Anticipated, phases.anticipated),
            (Situation::Missed, shown.contains(PhaseKind::Miss)),
            (Situation::Result, ranks.clone().next().is_some()),
            (Situation::Skipped, self.step_checks.skip.was_due),
            (Situation::AnswerOverdue, checks.timeout.was_overdue),
            (Situation::Released, status.released.is_some()),
        ]);
        let Some(held) = &status.latest else { return self.earlier_situations | of_any_round };
        let (receipt, settled) = (&*held.receipt, status.step_of(&held.receipt));
        let is_first_showing = status.restore.is_none();
        let has_balance = checks.money.latest.is_some();
        let is_revealed = is_first_showing && step.reels.was_complete && step.skipped.is_none() && !status.corrected;
        let has_ended =
            is_first_showing && status.released.is_some() && phases.required(game, status, receipt).next().is_some();
        let of_receipt = situations_where([
            (Situation::Presentable, true),
            (Situation::TierWon, settled.jackpot.is_some()),
            (Situation::LineWon, !settled.wins.is_empty()),
            (Situation::Landed, !step.reels.landed.is_empty()),
            (Situation::Revealed, is_revealed),
            (Situation::OneShort, is_revealed && (settled.calls_for_anticipation(game) || settled.tease.is_some())),
            (Situation::Results, is_first_showing && ranks.clone().min() != ranks.max()),
            (Situation::LineAndJackpot, is_first_showing && shown.is_superset(PhaseKind::Line | PhaseKind::Jackpot)),
            (Situation::Watched, has_ended && step.cut_short().is_none()),
            (Situation::Hurried, has_ended && step.cut_short().is_some()),
            (Situation::BalanceShown, has_balance),
            (Situation::Credited, has_balance && ![Money::ZERO, receipt.bet].contains(&receipt.payout)),
            (Situation::Triggerable, game.pick_bonus.is_some()),
            (Situation::Triggered, receipt.triggers.bonus.is_some()),
            (Situation::Metered, receipt.triggers.meter.is_some()),
            (Situation::Bought, receipt.triggers.is_purchase() || bonus.is_purchase),
            (Situation::Picked, bonus.known.as_ref().is_some_and(|known| !known.state.opened.is_empty())),
            (Situation::BoardShown, bonus.was_drawn),
            (Situation::BonusEnded, bonus.ended().is_some()),
            (Situation::BonusRestored, !is_first_showing && checks.server_states.was_restored),
            (Situation::Journalled, checks.journal.was_checked),
        ]);
        self.earlier_situations | of_any_round | of_receipt | self.step_situations(game, receipt)
    }

    fn step_situations(&self, game: &Game, receipt: &Receipt) -> Situations {
        let (Some(rules), RoundState { status, step, .. }) = (&game.step_rules, &self.state) else {
            return Situations::empty();
        };
        let has = |is_meant: fn(&RoundStep) -> bool| receipt.steps.iter().any(is_meant);
        situations_where([
            (Situation::Stepped, true),
            (Situation::StepWon, has(|step| !step.wins.is_empty())),
            (Situation::Tumbled, has(|step| step.kind == StepKind::Tumble)),
            (Situation::CellsHeld, has(|step| step.kind.starts_spin() && !step.still.is_empty())),
            (Situation::Transformed, has(|step| step.kind == StepKind::Transform)),
            (Situation::FeatureAwarded, has(|step| step.figures.starts_feature)),
            (Situation::Teased, has(|step| step.tease.is_some())),
            (Situation::Capped, rules.cap.is_some_and(|cap| receipt.payout >= cap.of(receipt.bet))),
            (Situation::LevelReached, rules.win_level(receipt.bet, receipt.payout).is_some()),
            (Situation::StepStarted, status.cursor.reached > 0),
            (Situation::BalanceInSteps, receipt.steps.len() > 1 && self.checks.money.latest.is_some()),
            (Situation::CounterShown, self.checks.counters.was_shown),
            (
                Situation::FeatureInterrupted,
                receipt.steps.len() > 1 && self.earlier_situations.contains(Situation::Interrupted),
            ),
            (Situation::FeatureOpened, self.checks.screens.was_opened),
            (Situation::TeaseHurried, step.skipped.is_some() && tease::survives_skip(game, status.step_in_hand())),
        ])
    }
}
