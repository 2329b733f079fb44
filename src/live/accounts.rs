//! What the server does with a request, whichever way it came: accounts, the picked fixture, and faults.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::error::RequestError;
use super::fixtures::NamedFixture;
use crate::files::Json;
use crate::maths::{below, break_receipt, seeded};
use crate::mock_server::{Account, LiveDealer, NOT_TAKEN, Request, ServerAnswer, Wager};
use crate::model::{Fixture, Game, Money, Name, Rule, words};

const MOST_PLAYERS: usize = 10_000;
pub const USUAL_PLAYER: &str = "player";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
pub enum AnswerFault {
    Delay,
    Drop,
    Repeat,
    Refuse,
    Corrupt,
}

#[derive(Clone, Debug)]
pub struct LiveSettings {
    pub seed: u64,
    /// What each wallet opens on.
    pub balance: Money,
    /// Of a hundred wagers and picks, how many meet a fault.
    pub faults: u8,
    pub delay: Duration,
}

impl Default for LiveSettings {
    fn default() -> Self {
        Self { seed: 1, balance: Money(100_000), faults: 0, delay: Duration::from_secs(3) }
    }
}

/// An answer, and what is to go wrong on its way.
pub struct Outgoing {
    pub answer: ServerAnswer,
    pub fault: Option<AnswerFault>,
    /// The answer before this one, which a repeat sends again.
    pub earlier: Option<ServerAnswer>,
}

struct LivePlayer {
    account: Account<LiveDealer>,
    dice: ChaCha8Rng,
}

pub struct LiveAccounts {
    pub game: Arc<Game>,
    pub terms: LiveSettings,
    pub fixtures: Vec<NamedFixture>,
    picked: Option<usize>,
    /// For the next wager or pick alone.
    pub fault: Option<AnswerFault>,
    players: HashMap<Name, LivePlayer>,
    /// How many accounts have been opened, so that no round's id comes twice.
    opened: u64,
}

impl LiveAccounts {
    pub fn new(game: &Arc<Game>, terms: LiveSettings) -> Self {
        let fixtures = NamedFixture::built_in(game);
        Self { game: game.clone(), terms, fixtures, picked: None, fault: None, players: HashMap::new(), opened: 0 }
    }

    pub fn picked(&self) -> Option<&NamedFixture> {
        self.fixtures.get(self.picked?)
    }

    /// Adds a fixture, in place of any of that name.
    pub fn add(&mut self, new: NamedFixture) {
        match self.fixtures.iter_mut().find(|old| old.name == new.name) {
            Some(old) => *old = new,
            None => self.fixtures.push(new),
        }
    }

    /// Wagers get this fixture's rounds in turn, from the first, until another is picked. With none, they are seeded.
    pub fn pick_fixture(&mut self, name: Option<&str>) -> Result<(), RequestError> {
        self.picked = name.map(|name| self.index_of(name)).transpose()?;
        let forced = self.forced_fixture();
        for player in self.players.values_mut() {
            player.account.dealer.force(forced.clone());
        }
        Ok(())
    }

    fn index_of(&self, name: &str) -> Result<usize, RequestError> {
        let names = || self.fixtures.iter().map(|named| named.name.as_str());
        names().position(|known| known == name).ok_or_else(|| RequestError::UnknownFixture {
            name: words::brief(name),
            nearest: words::nearest(name, names()).map(|(nearest, _)| nearest.to_owned()),
        })
    }

    fn forced_fixture(&self) -> Option<Arc<Fixture>> {
        Some(self.picked()?.fixture.clone())
    }

    pub fn wallet(&self, player: &str) -> Money {
        self.players.get(player).map_or(self.terms.balance, |player| player.account.standing().wallet)
    }

    pub fn close_accounts(&mut self) {
        self.players.clear();
    }

    /// `kind` is the request's path, or its type on a socket.
    pub fn answer(&mut self, player: &str, kind: &str, body: &Json) -> Result<Outgoing, RequestError> {
        if !self.players.contains_key(player) && self.players.len() >= MOST_PLAYERS {
            return Err(RequestError::Full(MOST_PLAYERS, "players"));
        }
        let forced = self.forced_fixture();
        let LivePlayer { account, dice } = self.players.entry(player.into()).or_insert_with(|| {
            let seed = self.terms.seed.wrapping_add(self.opened);
            self.opened += 1;
            LivePlayer {
                account: Account::new(&self.game, LiveDealer::new(seed, forced), self.terms.balance),
                dice: seeded(seed),
            }
        });
        let request = read_request(&self.game, kind, body)?;
        let (faults, earlier): (&[AnswerFault], _) = match request {
            Request::NextStep(_) => {
                (&[AnswerFault::Delay, AnswerFault::Drop, AnswerFault::Repeat], account.answer(Request::Reconcile))
            }
            Request::Wager(_) => (strum::VariantArray::VARIANTS, account.answer(Request::Reconcile)),
            Request::Pick { .. } => {
                (&[AnswerFault::Delay, AnswerFault::Drop, AnswerFault::Repeat], account.answer(Request::BonusState))
            }
            Request::Reconcile | Request::BonusState => {
                return Ok(Outgoing { answer: account.answer(request), fault: None, earlier: None });
            }
        };
        let by_chance = (below(dice, 100) < self.terms.faults.into()).then(|| faults[below(dice, faults.len())]);
        let fault = self.fault.take_if(|fault| faults.contains(fault)).or(by_chance);
        let is_refused = fault == Some(AnswerFault::Refuse);
        let mut answer = if is_refused { account.refuse(NOT_TAKEN) } else { account.answer(request) };
        if let (Some(AnswerFault::Corrupt), ServerAnswer::Receipt(receipt)) = (fault, &mut answer)
            && let Some(corrupted) = break_receipt(&self.game, &receipt.without_text(), Rule::PayoutSum)
        {
            *receipt = corrupted.into();
        }
        let can_be_repeated = matches!(earlier, ServerAnswer::Receipt(_) | ServerAnswer::BonusState { .. });
        Ok(Outgoing { answer, fault, earlier: can_be_repeated.then_some(earlier) })
    }
}

fn read_request(game: &Game, kind: &str, body: &Json) -> Result<Request, RequestError> {
    let field = |key| body.given(key).ok_or(RequestError::Missing(key));
    let count = |key| field(key)?.count().map_err(|error| RequestError::Invalid(key, error));
    match kind {
        "wager" => {
            let bet = field("bet")?.money().map_err(|error| RequestError::Invalid("bet", error))?;
            if bet == Money::ZERO {
                return Err(RequestError::ZeroBet);
            }
            let purchase = body.given("purchase").map_or(Ok(false), Json::boolean);
            let purchase = purchase.map_err(|error| RequestError::Invalid("purchase", error))?;
            let mode = match (&game.step_rules, body.given("mode")) {
                (Some(rules), Some(json)) => {
                    let name = json.string().map_err(|error| RequestError::Invalid("mode", error))?;
                    Some(
                        rules
                            .modes
                            .iter()
                            .position(|mode| mode.name == name)
                            .ok_or_else(|| RequestError::UnknownMode(words::brief(&name)))?,
                    )
                }
                _ => None,
            };
            Ok(Request::Wager(Wager { bet: Some(bet), purchase, mode }))
        }
        "nextStep" if game.step_rules.is_some() => Ok(Request::NextStep(count("step")?)),
        "pick" => Ok(Request::Pick {
            nth: count("nth")?,
            tile: count("tile")?.try_into().map_err(|_| RequestError::NoSuchTile)?,
        }),
        "reconcile" => Ok(Request::Reconcile),
        "bonus" => Ok(Request::BonusState),
        _ => Err(RequestError::UnknownRequest(words::brief(kind))),
    }
}
