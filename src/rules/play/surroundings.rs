//! What each check of this folder is given, and where its findings go.

use crate::model::{Finding, Game, Market, Money, Name, Place, Receipt, Rule, Situation, Situations, words};
use crate::rules::clock::Moment;
use crate::rules::round::RoundState;

pub struct Surroundings<'a> {
    pub game: &'a Game,
    /// As it is after the event. For a wager, it is the round before.
    pub round: Option<&'a RoundState>,
    /// Which of the trace's rounds that is, from 0.
    pub round_index: Option<usize>,
    pub now: Moment,
    /// Whether the game is seen only from outside, so that nothing is known of its Spin button or its phases.
    pub is_unlogged: bool,
    pub situations: Situations,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PastRound {
    pub index: Option<usize>,
    pub id: Name,
}

impl<'a> Surroundings<'a> {
    pub fn flag(&mut self, rule: Rule, pointer: &str, message: String) -> &mut Finding {
        self.flag_at(rule, self.now, pointer, message)
    }

    /// A market's rule cites its clause.
    pub fn flag_at(&mut self, rule: Rule, moment: Moment, pointer: &str, message: String) -> &mut Finding {
        let message = self.game.market.as_ref().map_or_else(|| message.clone(), |market| cited(market, rule, &message));
        let finding = Finding::new(rule, Place::new(moment.record, pointer), message);
        self.findings.push_mut(Finding { t: Some(moment.t), ..finding })
    }

    /// For a finding that is made at the end of the trace, on a round that has passed.
    pub fn flag_in(&mut self, rule: Rule, (round, moment): (&PastRound, Moment), message: String) -> &mut Finding {
        let finding = self.flag_at(rule, moment, "", message);
        (finding.round, finding.round_id) = (round.index, Some(round.id.clone()));
        finding
    }

    pub fn note(&mut self, situation: Situation) {
        self.situations |= situation;
    }

    pub fn is_between_rounds(&self) -> bool {
        self.round.is_none_or(|round| round.status.finished)
    }

    pub fn receipt(&self) -> Option<&'a Receipt> {
        Some(&self.round?.status.latest.as_ref()?.receipt)
    }

    /// What the round has returned, with its bonus.
    pub fn returned(&self) -> Option<Money> {
        let bonus = self.round?.bonus.ended().map_or(Money::ZERO, |ended| ended.state.total);
        Some(self.receipt()?.payout.plus(bonus))
    }

    /// In the currency of the latest receipt.
    pub fn money(&self, amount: Money) -> String {
        amount.shown(self.receipt().and_then(|receipt| receipt.currency.as_deref()))
    }
}

pub fn cited(market: &Market, rule: Rule, message: &str) -> String {
    match market.clause_of(rule) {
        Some(clause) => format!("{message} ({}: {})", words::brief(&market.name), words::brief(clause)),
        None => message.to_owned(),
    }
}
