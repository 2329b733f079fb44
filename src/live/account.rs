//! One player's wallet and rounds. Money moves only when a round is settled and when a bonus ends.

use std::sync::Arc;

use super::stock::Stocked;
use crate::files::splice::{self, Change};
use crate::files::{self, Json};
use crate::maths::bonus::{Entry, enter};
use crate::maths::{self, Generator, Order};
use crate::model::{Answer, BonusPlan, BonusState, Bug, Game, Keys, Money, Name, Record, Rule, Trigger, Triggers};
use crate::rules::audit_receipt;
use crate::runner::Locked;

/// A receipt, or the reason for a refusal.
pub type Settled = Result<Arc<Record>, Name>;

pub struct Account {
    game: Arc<Game>,
    /// Tells its rounds' ids and seeds from every other account's.
    seed: u64,
    pub wallet: Money,
    pub rounds: u64,
    /// What a `reconcile` is answered with.
    latest: Settled,
    /// What the last round left on the meter.
    left: Triggers,
    bonus: Option<Locked>,
    is_in_bonus: bool,
    /// How many of the picked fixture's rounds it has had.
    pub cursor: usize,
}

pub struct Wager {
    pub bet: Money,
    pub purchase: bool,
}

impl Account {
    pub fn new(game: &Arc<Game>, seed: u64, wallet: Money) -> Self {
        let (latest, left) = (Err("there is no round yet".into()), Triggers::default());
        Self { game: game.clone(), seed, wallet, rounds: 0, latest, left, bonus: None, is_in_bonus: false, cursor: 0 }
    }

    pub fn latest(&self) -> Settled {
        self.latest.clone()
    }

    /// A refusal during a bonus leaves that round to be reconciled.
    pub fn refuse(&mut self, reason: &str) -> Settled {
        if !self.is_in_bonus {
            (self.latest, self.bonus) = (Err(reason.into()), None);
        }
        Err(reason.into())
    }

    /// Settles the picked fixture's next round, or else a seeded one.
    pub fn wager(&mut self, wager: &Wager, picked: Option<&Stocked>) -> Settled {
        if self.is_in_bonus {
            return self.refuse("the bonus of the last round is not finished");
        } else if wager.purchase && !self.game.sells_bonus() {
            return self.refuse("this game sells no bonus");
        }
        let seed = self.seed.wrapping_mul(1_000_003).wrapping_add(self.rounds);
        let (answer, bugs) = match picked.map(|picked| &picked.fixture) {
            Some(fixture) => (fixture.rounds[self.cursor % fixture.rounds.len()].clone(), &fixture.bugs[..]),
            None => {
                (Arc::new(Generator::new(&self.game, Order { seed, ..Order::default() }).receipt()?).into(), &[][..])
            }
        };
        self.cursor += 1;
        match answer {
            Answer::Refused { reason } => self.refuse(&reason),
            Answer::Settled { receipt, correction, plan } => {
                let [receipt, outcome] = [&receipt, correction.as_ref().unwrap_or(&receipt)].map(|written| {
                    let is_sound = self.is_sound(&receipt) && self.is_sound(written);
                    is_sound
                        .then(|| self.restaked(written, wager, picked.is_some()))
                        .flatten()
                        .unwrap_or_else(|| self.moved(written))
                });
                let plan = plan.unwrap_or_else(|| Arc::new(BonusPlan { seed, ..BonusPlan::default() }));
                self.settle(outcome, plan, bugs).map(|()| receipt).or_else(|reason| self.refuse(reason))
            }
        }
    }

    fn settle(&mut self, outcome: Arc<Record>, plan: Arc<BonusPlan>, bugs: &[Bug]) -> Result<(), &'static str> {
        let staked = self.wallet.minus(outcome.stake().unwrap_or_default()).ok_or("insufficient funds")?;
        let paid = Some(staked.plus(outcome.payout.unwrap_or_default())).filter(|&paid| paid <= Money::MAX);
        self.wallet = paid.ok_or("the wallet is full")?;
        self.bonus = Locked::new(&outcome, plan, &bugs.into());
        self.is_in_bonus = self.bonus.as_mut().is_some_and(|bonus| bonus.recover(&self.game).is_some());
        (self.rounds, self.left, self.latest) = (self.rounds + 1, outcome.pick.clone(), Ok(outcome));
        Ok(())
    }

    fn is_sound(&self, record: &Record) -> bool {
        audit_receipt(&self.game, record).iter().all(|found| found.rule == Rule::DesignTarget)
    }

    fn round_id(&self) -> Name {
        format!("live-{}-{}", self.seed, self.rounds + 1).into()
    }

    /// The same outcome at the wager's bet, from this wallet and this meter.
    fn restaked(&self, written: &Record, wager: &Wager, is_forced: bool) -> Option<Arc<Record>> {
        let settled = maths::settle(&self.game, self.round_id(), written.reels.as_ref()?, wager.bet, self.wallet);
        let record = Record { currency: written.currency.clone(), reveal: written.reveal.clone(), ..settled };
        let stated = Entry::of(&written.pick);
        // A meter cannot jump, so a fixture that fills one is played as somebody else's.
        let fills = is_forced && written.pick.bonus.as_ref().is_some_and(|bonus| bonus.trigger == Trigger::Meter);
        let other =
            |keys: &Keys| Keys { player: Some(self.round_id()), session: self.round_id(), ..keys.clone() }.into();
        let meter = if fills { stated.meter.as_deref().map(other) } else { Entry::after(&self.left).meter };
        let chance = stated.trigger.filter(|&trigger| trigger != Trigger::Purchase);
        let entry = Entry { meter, trigger: wager.purchase.then_some(Trigger::Purchase).or(chance), ..stated };
        Some(enter(&self.game, record, &entry).into())
    }

    /// A broken receipt as it was written, at its own bet. Only its id and its balance follow this account.
    fn moved(&self, written: &Arc<Record>) -> Arc<Record> {
        let staked = self.wallet.minus(written.stake().unwrap_or_default()).unwrap_or_default();
        let values = [
            written.round_id.as_ref().map(|_| ("/roundId", splice::text_of(&self.round_id()))),
            written.balance.map(|_| ("/balance", staked.plus(written.payout.unwrap_or_default()).0.to_string())),
        ];
        let text = values.into_iter().flatten().try_fold(files::receipt_line(written), |text, (pointer, value)| {
            splice::apply(&text, pointer, &Change::Set(value))
        });
        let json = text.filter(|_| !written.is_theirs).and_then(|text| Json::parse(&text).ok());
        json.map_or_else(|| written.clone(), |json| files::read_to_send(&self.game, &json, false))
    }

    /// Only the next number opens a tile. The bonus is paid once, by the pick that ends it.
    pub fn pick(&mut self, nth: usize, tile: u8) -> Option<Arc<BonusState>> {
        if let Some(state) = self.bonus().filter(|state| nth > state.opened.len() + 1) {
            return Some(state);
        }
        let picked = self.bonus.as_mut()?.pick(&self.game, nth, tile)?;
        if picked.journal.is_some() {
            (self.wallet, self.is_in_bonus) = (self.wallet.plus(picked.state.total), false);
        }
        Some(picked.state)
    }

    pub fn bonus(&mut self) -> Option<Arc<BonusState>> {
        self.bonus.as_mut()?.recover(&self.game)
    }
}
