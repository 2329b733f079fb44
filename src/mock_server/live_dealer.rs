//! Deals to a real game: seeded rounds, or those of a fixture that a tester has forced, each at the player's own bet.

use std::sync::Arc;

use super::account::{AccountStanding, Dealer, Policy, Wager};
use crate::files::splice::{self, Change};
use crate::files::{self, Json};
use crate::maths::bonus::BonusEntry;
use crate::maths::steps::RoundTerms;
use crate::maths::{self, Generator, GeneratorOptions};
use crate::model::{BonusPlan, Bug, Fixture, FixtureRound, Game, Keys, Name, RawReceipt, Rule, Trigger};
use crate::rules::audit_receipt;

pub struct LiveDealer {
    /// Tells its rounds' ids and seeds from every other account's.
    seed: u64,
    forced: Option<Arc<Fixture>>,
    /// How many of that fixture's rounds have been dealt.
    played: usize,
}

impl Dealer for LiveDealer {
    const POLICY: Policy =
        Policy { refuses_wager_during_bonus: true, ignores_pick_out_of_turn: true, follows_stated_balance: false };

    fn is_next_as_written(&self) -> bool {
        false
    }

    fn deal(&mut self, standing: &AccountStanding, wager: Wager) -> FixtureRound {
        let (game, seed) = (&standing.game, self.seed.wrapping_mul(1_000_003).wrapping_add(standing.rounds as u64));
        let round = match &self.forced {
            Some(fixture) => fixture.rounds[self.played % fixture.rounds.len()].clone(),
            None => match Generator::new(
                game,
                GeneratorOptions { seed, mode: mode_of(game, wager), ..GeneratorOptions::default() },
            )
            .receipt()
            {
                Ok(receipt) => receipt.into(),
                Err(error) => FixtureRound::Refused { reason: error.to_string().into() },
            },
        };
        self.played += 1;
        let FixtureRound::Settled { receipt, correction, plan } = round else { return round };
        let adapt = |written: &Arc<RawReceipt>| {
            if is_sound(game, &receipt)
                && is_sound(game, written)
                && let Some(restaked) = self.restaked(standing, written, wager)
            {
                return restaked;
            }
            self.with_own_id_and_balance(standing, written)
        };
        // A seed is given out when its bonus ends, so a fixture's own is used for the account's first round alone.
        let plan = match plan {
            Some(plan) if standing.rounds == 0 => plan,
            plan => Arc::new(BonusPlan { seed, ..plan.as_deref().cloned().unwrap_or_default() }),
        };
        FixtureRound::Settled { receipt: adapt(&receipt), correction: correction.as_ref().map(adapt), plan: Some(plan) }
    }

    fn bugs(&self) -> Arc<[Bug]> {
        self.forced.as_ref().map_or_else(Arc::default, |fixture| fixture.bugs[..].into())
    }
}

fn mode_of(game: &Game, wager: Wager) -> Option<Name> {
    Some(game.step_rules.as_ref()?.modes.get(wager.mode?)?.name.clone())
}

fn is_sound(game: &Game, record: &RawReceipt) -> bool {
    audit_receipt(game, record).iter().all(|found| found.rule == Rule::DesignTarget)
}

impl LiveDealer {
    pub fn new(seed: u64, forced: Option<Arc<Fixture>>) -> Self {
        Self { seed, forced, played: 0 }
    }

    /// Wagers get this fixture's rounds in turn, from the first. With none, they are seeded.
    pub fn force(&mut self, fixture: Option<Arc<Fixture>>) {
        *self = Self::new(self.seed, fixture);
    }

    fn round_id(&self, standing: &AccountStanding) -> Name {
        format!("live-{}-{}", self.seed, standing.rounds + 1).into()
    }

    /// The same outcome at the wager's bet, from this wallet and this meter.
    fn restaked(
        &self,
        standing: &AccountStanding,
        written: &RawReceipt,
        Wager { bet, purchase, .. }: Wager,
    ) -> Option<Arc<RawReceipt>> {
        let (game, id) = (&standing.game, self.round_id(standing));
        let terms = RoundTerms {
            round_id: id.clone(),
            bet: bet.or(written.bet)?,
            wallet: standing.wallet,
            ..RoundTerms::of(written)
        };
        let stated = BonusEntry::of(&written.triggers);
        let fills_meter = written.triggers.bonus.as_ref().is_some_and(|bonus| bonus.trigger == Trigger::Meter);
        // A meter cannot jump, so a fixture that fills one is played as somebody else's.
        let meter = if fills_meter && self.forced.is_some() {
            stated.meter.as_deref().map(|keys| Keys { player: Some(id.clone()), session: id, ..keys.clone() }.into())
        } else {
            BonusEntry::after(&standing.last_triggers).meter
        };
        let trigger = if purchase {
            Some(Trigger::Purchase)
        } else {
            stated.trigger.filter(|&trigger| trigger != Trigger::Purchase)
        };
        maths::resettle(game, written, &RoundTerms { entry: BonusEntry { meter, trigger, ..stated }, ..terms })
            .map(Arc::new)
    }

    /// A broken receipt as it was written, at its own bet. Only its id and its balance follow this account.
    fn with_own_id_and_balance(&self, standing: &AccountStanding, written: &Arc<RawReceipt>) -> Arc<RawReceipt> {
        let staked = standing.wallet.minus(written.stake().unwrap_or_default()).unwrap_or_default();
        let rewrite = || {
            let mut text = files::receipt_line(written);
            if written.round_id.is_some() {
                text = splice::apply(&text, "/roundId", &Change::Set(splice::text_of(&self.round_id(standing))))?;
            }
            if written.balance.is_some() {
                let balance = staked.plus(written.payout.unwrap_or_default());
                text = splice::apply(&text, "/balance", &Change::Set(balance.to_string()))?;
            }
            Json::parse(&text).ok()
        };
        match rewrite() {
            Some(json) if !written.is_theirs => files::read_to_send(&standing.game, &json, false),
            _ => written.clone(),
        }
    }
}
