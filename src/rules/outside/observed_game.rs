//! How a game stands, by what has been observed of it. The checks read this, and so does whoever plays the game.

use super::figures::{MoneyScale, ScreenFigure, figures_in};
use crate::model::{Amount, AnswerFate, AnsweredRequest, Observation, ObservedTerms};

/// On one screen.
const MOST_FIGURES: usize = 1_000;

/// The latest round that the server settled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObservedRound {
    pub stake: Amount,
    pub payout: Amount,
    pub is_open: bool,
    pub was_open: bool,
    /// Whether the page has the round to present, and has not had its whole win on screen since.
    pub owes_win: bool,
    pub was_reloaded_open: bool,
    /// The answer to its end was lost, so the page cannot know that it has ended.
    pub is_end_in_doubt: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ObservedGame {
    pub terms: ObservedTerms,
    pub wallet: Option<Amount>,
    pub figures: Vec<ScreenFigure>,
    /// Known once the wallet has been seen on screen. Until then the screen cannot be read.
    pub scale: Option<MoneyScale>,
    pub round: Option<ObservedRound>,
    pub unanswered_bets: u32,
    /// Those since the game was last at rest that no bet has used up.
    pub presses: u32,
    /// Whether autoplay or a held key may place bets.
    pub bets_by_itself: bool,
    /// What became of the latest bet.
    pub last_answer: Option<AnswerFate>,
}

impl ObservedGame {
    pub fn apply(&mut self, observation: &Observation) {
        match observation {
            Observation::Start(terms) => *self = Self { terms: terms.clone(), ..Self::default() },
            Observation::Load => self.reload(),
            Observation::Press => self.presses = self.presses.saturating_add(1),
            Observation::Bet => {
                self.presses = self.presses.saturating_sub(1);
                self.unanswered_bets = self.unanswered_bets.saturating_add(1);
                self.last_answer = None;
            }
            &Observation::Round { stake, payout, open } => {
                let is_resumed = self.unanswered_bets == 0;
                self.round = Some(ObservedRound {
                    stake,
                    payout,
                    is_open: open,
                    was_open: open,
                    owes_win: payout > Amount::ZERO,
                    was_reloaded_open: is_resumed && open,
                    is_end_in_doubt: false,
                });
            }
            Observation::End => {
                if let Some(round) = &mut self.round {
                    (round.is_open, round.is_end_in_doubt) = (false, false);
                }
            }
            &Observation::Answer { to, how } => self.answer(to, how),
            &Observation::Wallet { amount } => self.wallet = Some(amount),
            Observation::Screen { texts } => {
                self.figures = texts.iter().flat_map(|text| figures_in(text)).take(MOST_FIGURES).collect()
            }
            Observation::Rest => self.presses = 0,
            Observation::Hold | Observation::Autoplay => self.bets_by_itself = true,
            // One more bet may have been on its way.
            Observation::Release => (self.bets_by_itself, self.presses) = (false, 1),
            Observation::Dismissal
            | Observation::RaiseBet { .. }
            | Observation::Length { .. }
            | Observation::NoBet { .. }
            | Observation::Error { .. }
            | Observation::Picture { .. }
            | Observation::Figures { .. } => {}
        }
        self.read_screen();
    }

    /// A round that had been settled before a reload need not be shown again, and an open one must be.
    fn reload(&mut self) {
        (self.unanswered_bets, self.presses, self.bets_by_itself) = (0, 0, false);
        self.figures.clear();
        if let Some(round) = &mut self.round {
            round.owes_win = round.is_open && round.payout > Amount::ZERO;
            round.was_reloaded_open = round.is_open;
        }
    }

    fn answer(&mut self, to: AnsweredRequest, how: AnswerFate) {
        if to == AnsweredRequest::Bet {
            (self.unanswered_bets, self.last_answer) = (self.unanswered_bets.saturating_sub(1), Some(how));
        }
        let Some(round) = &mut self.round else { return };
        match (to, how) {
            (AnsweredRequest::Bet, AnswerFate::Lost) => round.owes_win &= round.is_open,
            (AnsweredRequest::End, AnswerFate::Lost) => (round.is_end_in_doubt, round.owes_win) = (true, false),
            (AnsweredRequest::End, AnswerFate::Refused) => round.is_end_in_doubt = true,
            (AnsweredRequest::Bet | AnsweredRequest::End, _) => {}
        }
    }

    fn read_screen(&mut self) {
        if let (None, Some(wallet)) = (self.scale, self.wallet.filter(|&wallet| wallet > Amount::ZERO)) {
            let is_shown = |scale: &MoneyScale| self.figures.iter().any(|figure| figure.shows(wallet, *scale));
            self.scale =
                [MoneyScale::Units, MoneyScale::Hundredths, MoneyScale::RoundedWhenLarge].into_iter().find(is_shown);
        }
        let is_win_shown =
            self.unanswered_bets == 0 && self.round.as_ref().is_some_and(|round| self.shows(round.payout));
        if let Some(round) = self.round.as_mut().filter(|_| is_win_shown) {
            round.owes_win = false;
        }
    }

    pub fn figure_of(&self, amount: Amount) -> Option<&ScreenFigure> {
        self.figures.iter().find(|figure| figure.shows(amount, self.scale.unwrap_or(MoneyScale::Units)))
    }

    pub fn shows(&self, amount: Amount) -> bool {
        self.figure_of(amount).is_some()
    }

    /// The amounts on meters, other than the balance.
    pub fn other_amounts(&self) -> impl Iterator<Item = Amount> {
        let is_balance = |figure: &ScreenFigure| {
            self.wallet.zip(self.scale).is_some_and(|(wallet, scale)| figure.shows(wallet, scale))
        };
        self.figures
            .iter()
            .filter(move |figure| figure.is_on_meter && !is_balance(figure))
            .filter_map(|figure| figure.amount(self.scale?))
    }

    /// The amounts of money on screen.
    pub fn amounts(&self) -> impl Iterator<Item = Amount> {
        self.figures.iter().filter_map(|figure| figure.amount(self.scale?))
    }

    pub fn can_read_win(&self) -> bool {
        self.scale.is_some() && !self.terms.hides_win
    }

    pub fn has_open_round(&self) -> bool {
        self.round.as_ref().is_some_and(|round| round.is_open)
    }

    /// The win that has yet to be on screen, where a win can be read.
    pub fn unshown_win(&self) -> Option<Amount> {
        self.round.as_ref().filter(|round| round.owes_win && self.can_read_win()).map(|round| round.payout)
    }

    /// The wallet, if the screen can be read and does not have it.
    pub fn unshown_wallet(&self) -> Option<Amount> {
        self.wallet.filter(|&wallet| self.scale.is_some() && !self.shows(wallet))
    }

    pub fn owes_anything(&self) -> bool {
        self.unanswered_bets > 0 || self.has_open_round() || self.unshown_win().or(self.unshown_wallet()).is_some()
    }
}
