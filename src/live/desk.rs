//! What the server does with a request, whichever way it came: accounts, the picked fixture, and faults.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::account::{Account, Settled, Wager};
use super::stock::Stocked;
use crate::files::Json;
use crate::maths::{below, break_receipt, seeded};
use crate::model::{BonusState, Game, Money, Name, Record, Rule, words};

const MOST_PLAYERS: usize = 10_000;
pub const USUAL_PLAYER: &str = "player";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
pub enum Fault {
    Delay,
    Drop,
    Repeat,
    Refuse,
    Corrupt,
}

#[derive(Clone, Debug)]
pub struct Terms {
    pub seed: u64,
    /// What each wallet opens on.
    pub balance: Money,
    /// Of a hundred wagers and picks, how many meet a fault.
    pub faults: u8,
    pub delay: Duration,
}

impl Default for Terms {
    fn default() -> Self {
        Self { seed: 1, balance: Money(100_000), faults: 0, delay: Duration::from_secs(3) }
    }
}

#[derive(Clone)]
pub enum Said {
    Receipt(Arc<Record>),
    Refused(Name),
    State(Arc<BonusState>),
}

/// An answer, and what is to go wrong on its way.
pub struct Outgoing {
    pub said: Said,
    pub fault: Option<Fault>,
    /// The answer before this one, which a repeat sends again.
    pub earlier: Option<Said>,
}

struct Seat {
    account: Account,
    dice: ChaCha8Rng,
}

pub struct Desk {
    pub game: Arc<Game>,
    pub terms: Terms,
    pub stock: Vec<Stocked>,
    picked: Option<usize>,
    /// For the next wager or pick alone.
    pub fault: Option<Fault>,
    seats: HashMap<Name, Seat>,
    /// How many accounts have been opened, so that no round's id comes twice.
    opened: u64,
}

impl From<Settled> for Said {
    fn from(settled: Settled) -> Self {
        settled.map_or_else(Self::Refused, Self::Receipt)
    }
}

impl Desk {
    pub fn new(game: &Arc<Game>, terms: Terms) -> Self {
        let stock = Stocked::built_in(game);
        Self { game: game.clone(), terms, stock, picked: None, fault: None, seats: HashMap::new(), opened: 0 }
    }

    pub fn picked(&self) -> Option<&Stocked> {
        self.stock.get(self.picked?)
    }

    /// Adds a fixture, in place of any of that name.
    pub fn add(&mut self, new: Stocked) {
        match self.stock.iter_mut().find(|old| old.name == new.name) {
            Some(old) => *old = new,
            None => self.stock.push(new),
        }
    }

    /// Wagers get this fixture's rounds in turn, from the first, until another is picked. With none, they are seeded.
    pub fn pick_fixture(&mut self, name: Option<&str>) -> Result<(), String> {
        let find = |name: &str| {
            self.stock.iter().position(|stocked| stocked.name == name).ok_or_else(|| {
                let near = words::nearest(name, self.stock.iter().map(|stocked| stocked.name.as_str()));
                let hint = near.map(|(near, _)| format!("; the nearest is `{near}`")).unwrap_or_default();
                format!("there is no fixture `{}`{hint}", words::brief(name))
            })
        };
        self.picked = name.map(find).transpose()?;
        self.seats.values_mut().for_each(|seat| seat.account.cursor = 0);
        Ok(())
    }

    pub fn wallet(&self, player: &str) -> Money {
        self.seats.get(player).map_or(self.terms.balance, |seat| seat.account.wallet)
    }

    pub fn close_accounts(&mut self) {
        self.seats.clear();
    }

    /// `kind` is the request's path, or its type on a socket. An error is the request's own fault.
    pub fn answer(&mut self, player: &str, kind: &str, body: &Json) -> Result<Outgoing, String> {
        if !self.seats.contains_key(player) && self.seats.len() >= MOST_PLAYERS {
            return Err(format!("the server keeps at most {MOST_PLAYERS} players"));
        }
        let Seat { account, dice } = self.seats.entry(player.into()).or_insert_with(|| {
            let seed = self.terms.seed.wrapping_add(self.opened);
            self.opened += 1;
            Seat { account: Account::new(&self.game, seed, self.terms.balance), dice: seeded(seed) }
        });
        let field = |key: &str| body.given(key).ok_or_else(|| format!("`{key}` is missing"));
        let blame = |key: &'static str| move |problem: String| format!("`{key}` {problem}");
        let mut fault = |kinds: &[Fault]| {
            let by_chance = (below(dice, 100) < self.terms.faults.into()).then(|| kinds[below(dice, kinds.len())]);
            self.fault.take_if(|fault| kinds.contains(fault)).or(by_chance)
        };
        let state =
            |state: Option<_>| state.map_or_else(|| Said::Refused("this round has no bonus".into()), Said::State);
        match kind {
            "wager" => {
                let bet = field("bet")?.money().map_err(blame("bet"))?;
                let bet = Some(bet).filter(|&bet| bet > Money::ZERO).ok_or("`bet` is 0")?;
                let purchase = body.given("purchase").map_or(Ok(false), Json::boolean).map_err(blame("purchase"))?;
                let (fault, earlier) = (fault(strum::VariantArray::VARIANTS), account.latest().ok().map(Said::Receipt));
                let settled = match fault {
                    Some(Fault::Refuse) => account.refuse("the bet was not taken"),
                    _ => account.wager(&Wager { bet, purchase }, self.picked.map(|index| &self.stock[index])),
                };
                let corrupted = |sound: Arc<Record>| {
                    let ours = Record { written: None, is_theirs: false, ..Record::clone(&sound) };
                    break_receipt(&self.game, &ours, Rule::PayoutSum).map_or(sound, Arc::new)
                };
                let sent = if fault == Some(Fault::Corrupt) { settled.map(corrupted) } else { settled };
                Ok(Outgoing { said: sent.into(), fault, earlier })
            }
            "pick" => {
                let nth = field("nth")?.count().map_err(blame("nth"))?;
                let tile = u8::try_from(field("tile")?.count().map_err(blame("tile"))?)
                    .map_err(|_| "`tile` is on no board")?;
                let (fault, earlier) =
                    (fault(&[Fault::Delay, Fault::Drop, Fault::Repeat]), account.bonus().map(Said::State));
                Ok(Outgoing { said: state(account.pick(nth, tile)), fault, earlier })
            }
            "reconcile" => Ok(Outgoing { said: account.latest().into(), fault: None, earlier: None }),
            "bonus" => Ok(Outgoing { said: state(account.bonus()), fault: None, earlier: None }),
            _ => {
                Err(format!("there is no request `{}`; there are wager, reconcile, pick and bonus", words::brief(kind)))
            }
        }
    }
}
