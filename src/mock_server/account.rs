//! One player's wallet and rounds. Money moves only when a round is settled and when a bonus ends.

use std::sync::Arc;

use super::bonus::{PickResult, ServerBonus};
use crate::model::{BonusPlan, BonusState, Bug, FixtureRound, Game, Journal, Money, Name, RawReceipt, Triggers};

#[derive(Clone, Copy, Debug)]
pub enum Request {
    /// With no `bet`, the dealer chooses it.
    Wager {
        bet: Option<Money>,
        purchase: bool,
    },
    /// Asks for the latest round again, or for its correction.
    Reconcile,
    Pick {
        nth: usize,
        tile: u8,
    },
    /// Asks how the latest round's bonus stands.
    BonusState,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerAnswer {
    Receipt(Arc<RawReceipt>),
    Refused(Name),
    /// The journal is written once, by the pick that ends the bonus.
    BonusState {
        state: Arc<BonusState>,
        has_opened_tile: bool,
        journal: Option<Arc<Journal>>,
    },
    NoBonus,
}

/// Where a fixture's run and the live server differ.
pub struct Policy {
    /// A run takes it, so that the rules see what a client that bets too soon goes on to do.
    pub refuses_wager_during_bonus: bool,
    /// Whether a pick that jumps a number leaves its tile closed.
    pub ignores_pick_out_of_turn: bool,
    /// Whether the wallet becomes whatever a receipt or a bonus states, right or wrong.
    pub follows_stated_balance: bool,
}

/// Chooses an account's rounds.
pub trait Dealer {
    const POLICY: Policy;

    /// Whether the next round is sent as it was written, even if the game or the wallet would not allow it.
    fn is_next_as_written(&self) -> bool;

    fn deal(&mut self, standing: &AccountStanding, bet: Option<Money>, purchase: bool) -> FixtureRound;

    /// Those of the mock server's bugs that are switched on.
    fn bugs(&self) -> Arc<[Bug]>;
}

/// What a dealer needs to know to make the next round follow from the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AccountStanding {
    pub game: Arc<Game>,
    pub wallet: Money,
    /// The meter and the bonus of the last round that was settled.
    pub last_triggers: Triggers,
    /// How many rounds have been settled, and how many wagers have come, refused or not.
    pub rounds: usize,
    pub wagers: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account<D> {
    pub dealer: D,
    pub(super) standing: AccountStanding,
    latest: Option<FixtureRound>,
    pub(super) bonus: Option<ServerBonus>,
}

impl<D: Dealer> Account<D> {
    pub fn new(game: &Arc<Game>, dealer: D, wallet: Money) -> Self {
        let standing =
            AccountStanding { game: game.clone(), wallet, last_triggers: Triggers::default(), rounds: 0, wagers: 0 };
        Self { dealer, standing, latest: None, bonus: None }
    }

    pub fn standing(&self) -> &AccountStanding {
        &self.standing
    }

    /// What came of the latest wager.
    pub fn latest(&self) -> Option<&FixtureRound> {
        self.latest.as_ref()
    }

    pub fn bonus_plan(&self) -> Option<&BonusPlan> {
        Some(&self.bonus.as_ref()?.plan)
    }

    pub fn answer(&mut self, request: Request) -> ServerAnswer {
        match request {
            Request::Wager { bet, purchase } => {
                let answer = self.wager(bet, purchase);
                self.standing.wagers += 1;
                answer
            }
            Request::Reconcile => match &self.latest {
                Some(FixtureRound::Settled { receipt, correction, .. }) => {
                    ServerAnswer::Receipt(correction.as_ref().unwrap_or(receipt).clone())
                }
                Some(FixtureRound::Refused { reason }) => ServerAnswer::Refused(reason.clone()),
                None => ServerAnswer::Refused("there is no round yet".into()),
            },
            Request::Pick { nth, tile } => self.pick(nth, tile),
            Request::BonusState => match self.bonus.as_mut().and_then(|bonus| bonus.recover(&self.standing.game)) {
                Some(state) => ServerAnswer::BonusState { state, has_opened_tile: false, journal: None },
                None => ServerAnswer::NoBonus,
            },
        }
    }

    /// A refusal during a bonus leaves that round to be reconciled.
    pub fn refuse(&mut self, reason: &str) -> ServerAnswer {
        if !self.is_held_by_bonus() {
            (self.latest, self.bonus) = (Some(FixtureRound::Refused { reason: reason.into() }), None);
        }
        ServerAnswer::Refused(reason.into())
    }

    fn is_held_by_bonus(&self) -> bool {
        D::POLICY.refuses_wager_during_bonus
            && self.bonus.as_ref().is_some_and(|bonus| bonus.usual_pick(&self.standing.game).is_some())
    }

    fn wager(&mut self, bet: Option<Money>, purchase: bool) -> ServerAnswer {
        let is_as_written = self.dealer.is_next_as_written();
        if self.is_held_by_bonus() {
            return self.refuse("the bonus of the last round is not finished");
        }
        if purchase && !self.standing.game.sells_bonus() && !is_as_written {
            return self.refuse("this game sells no bonus");
        }
        let round = self.dealer.deal(&self.standing, bet, purchase);
        let (receipt, outcome) = match &round {
            FixtureRound::Settled { receipt, correction, .. } => {
                (receipt.clone(), correction.as_ref().unwrap_or(receipt))
            }
            FixtureRound::Refused { reason } => return self.refuse(reason),
        };
        let staked = self.standing.wallet.minus(outcome.stake().unwrap_or_default());
        let paid = staked.unwrap_or_default().plus(outcome.payout.unwrap_or_default());
        if staked.is_none() && !is_as_written {
            return self.refuse("insufficient funds");
        }
        if paid > Money::MAX && !is_as_written {
            return self.refuse("the wallet is full");
        }
        self.set_wallet(paid, outcome.balance);
        self.standing.rounds += 1;
        self.standing.last_triggers = outcome.triggers.clone();
        self.bonus = ServerBonus::new(outcome, round.plan(), || self.dealer.bugs());
        self.latest = Some(round);
        ServerAnswer::Receipt(receipt)
    }

    fn pick(&mut self, nth: usize, tile: u8) -> ServerAnswer {
        let Some(bonus) = &mut self.bonus else { return ServerAnswer::NoBonus };
        if D::POLICY.ignores_pick_out_of_turn
            && let Some(state) = bonus.recover(&self.standing.game)
            && nth > state.opened.len() + 1
        {
            return ServerAnswer::BonusState { state, has_opened_tile: false, journal: None };
        }
        let Some(PickResult { state, is_new, journal }) = bonus.pick(&self.standing.game, nth, tile) else {
            return ServerAnswer::NoBonus;
        };
        if journal.is_some() {
            self.set_wallet(self.standing.wallet.plus(state.total), state.balance);
        }
        ServerAnswer::BonusState { state, has_opened_tile: is_new, journal }
    }

    fn set_wallet(&mut self, worked_out: Money, stated: Option<Money>) {
        self.standing.wallet = if D::POLICY.follows_stated_balance { stated.unwrap_or(worked_out) } else { worked_out };
    }
}
