//! Holds each observation against `outside/*`.

use super::observed_game::ObservedGame;
use super::raised_bet::RaisedBet;
use super::stale_figures::StaleFigures;
use crate::model::{
    Amount, AnswerFate, Finding, Observation, Place, Rule, RuleSet, Situation, Situations, Time, situations_where,
    words,
};
use crate::rules::clock::Moment;

/// A press may both finish the count and place the bet, and the count's end is then drawn in the next frame.
const WIN_GRACE: Time = Time::ms(100);
const DISMISSAL_REACH: Time = Time::ms(1_000);
/// Of the pixels that were compared. Fewer are the edges of what moves.
const DIFFERING_IN_TEN_THOUSAND: u64 = 6;

/// Whether so many pixels make another picture.
pub fn is_other_picture(differing: u32, compared: u32) -> bool {
    u64::from(differing) * 10_000 > u64::from(compared) * DIFFERING_IN_TEN_THOUSAND
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OutsideCheck {
    pub game: ObservedGame,
    /// Those of the round that the latest bet began.
    situations: Situations,
    fired: RuleSet,
    stale: StaleFigures,
    raised_bet: RaisedBet,
    /// A bet that went out before this win was on screen.
    hasty_bet: Option<(Moment, Amount)>,
    last_dismissal: Option<Time>,
}

impl OutsideCheck {
    pub fn situations(&self) -> Situations {
        self.situations
            | situations_where([(Situation::Observed, true), (Situation::Unlogged, !self.game.terms.has_logs)])
    }

    /// For whoever plays the game, and wants to know of a finding as it comes.
    pub fn rules_broken_by(&mut self, observation: &Observation, t: Time) -> Vec<Rule> {
        self.observe(observation, Moment { t, active: t, record: 0 }).iter().map(|finding| finding.rule).collect()
    }

    pub(in crate::rules) fn observe(&mut self, observation: &Observation, now: Moment) -> Vec<Finding> {
        let mut broken = Vec::new();
        let hasty_bet = self.hasty_bet.take_if(|(bet, _)| now.t > bet.t + WIN_GRACE);
        match observation {
            Observation::Bet => self.bet(now, &mut broken),
            &Observation::Round { stake, .. } => self.stake(stake, &mut broken),
            Observation::End => self.end(&mut broken),
            Observation::Dismissal => self.last_dismissal = Some(now.t),
            Observation::Rest => self.rest(&mut broken),
            Observation::Load => (self.stale, self.hasty_bet) = Default::default(),
            Observation::NoBet { presses } => {
                let message = match presses {
                    1 if self.game.owes_anything() => {
                        "After the server's answer was lost, the game kept spinning, showed no message and took no further bet.".to_owned()
                    }
                    _ => format!("Spin was pressed {presses} times{}, and no bet went out.", self.after_failure()),
                };
                broken.push((Rule::SpinDead, message));
            }
            Observation::Error { message } => broken.push((Rule::PageError, format!("The page threw {message}."))),
            &Observation::Picture { differing, compared } => self.picture(differing, compared, &mut broken),
            Observation::Figures { missing, added } => self.figures(missing, added, &mut broken),
            _ => {}
        }
        self.game.apply(observation);
        broken.extend(self.raised_bet.observe(observation, (&self.game, now.t), &mut self.situations));
        self.screen(matches!(observation, Observation::Screen { .. }), &mut broken);

        let mut findings = Vec::new();
        if let Some((bet, win)) = hasty_bet {
            let message =
                format!("A bet went out at {}, before the last round's win of {win} had been on screen.", bet.t);
            findings.push(Finding { t: Some(bet.t), ..Finding::new(Rule::BetBeforeWin, bet.place(), message) });
        }
        for (rule, message) in broken {
            if self.fired.insert(rule) {
                findings.push(Finding::new(rule, Place::new(now.record, ""), message));
            }
        }
        findings
    }

    fn bet(&mut self, now: Moment, broken: &mut Vec<(Rule, String)>) {
        let game = &self.game;
        let are_presses_known = !game.terms.is_played_by_hand;
        let follows_win = game.can_read_win() && game.round.as_ref().is_some_and(|round| round.payout > Amount::ZERO);
        self.situations = situations_where([
            (Situation::BetObserved, true),
            (Situation::PressesCounted, are_presses_known),
            (Situation::SpinTried, are_presses_known),
            (Situation::BetAfterWin, follows_win),
        ]);
        let was_win_told_of = self.fired.contains(Rule::WinNotShown);
        // A wrong currency would be told of in every round.
        self.fired = self.fired.iter().filter(|&rule| rule == Rule::WrongCurrency).collect();

        let follows_dismissal = self.last_dismissal.take().is_some_and(|t| now.t - t <= DISMISSAL_REACH);
        if are_presses_known && game.presses == 0 && !follows_dismissal && !game.bets_by_itself {
            broken.push((
                Rule::BetWithoutPress,
                format!("A bet went out at {} with no press{}.", now.t, self.after_failure()),
            ));
        }
        if game.unanswered_bets > 0 {
            broken.push((
                Rule::BetInRound,
                format!("A bet went out at {}, while the one before had no answer yet.", now.t),
            ));
        } else if game.has_open_round() {
            let message =
                format!("A bet went out at {}{}, while the last round was still open.", now.t, self.after_failure());
            broken.push((Rule::BetInRound, message));
        } else if !was_win_told_of {
            self.hasty_bet = game.unshown_win().map(|win| (now, win));
        }
        self.stale.bet(game);
    }

    fn stake(&mut self, stake: Amount, broken: &mut Vec<(Rule, String)>) {
        let levels = &self.game.terms.bet_levels;
        if levels.is_empty() {
            return;
        }
        self.situations |= Situation::LevelsKnown;
        if !levels.contains(&stake) {
            broken.push((
                Rule::BetNotALevel,
                format!("The page bet {stake}, which is none of the levels that the server offers."),
            ));
        }
    }

    fn end(&mut self, broken: &mut Vec<(Rule, String)>) {
        self.situations |= Situation::EndObserved;
        let problem = match &self.game.round {
            Some(round) if round.is_open || round.is_end_in_doubt => return,
            Some(round) if round.was_open => "a round that it had ended already",
            Some(_) => "a round that the server had settled at once",
            // A recording of a real server may start in the middle of a round.
            None if self.game.terms.has_real_server => return,
            None => "a round, and there was none",
        };
        broken.push((Rule::EndedTwice, format!("The page asked to end {problem}.")));
    }

    fn rest(&mut self, broken: &mut Vec<(Rule, String)>) {
        let game = &self.game;
        let round = game.round.as_ref();
        let was_reloaded_open = round.is_some_and(|round| round.was_reloaded_open);
        self.situations |= situations_where([
            (Situation::RestAfterOpenRound, round.is_some_and(|round| round.was_open)),
            (Situation::RestAfterReload, was_reloaded_open),
            (Situation::RestAfterWin, game.can_read_win() && round.is_some_and(|round| round.payout > Amount::ZERO)),
            (Situation::BalanceRead, game.scale.is_some()),
        ]);

        let after_reload = if was_reloaded_open { " after the reload" } else { "" };
        if let Some(round) = round.filter(|round| round.is_open) {
            let was_resumed = game.can_read_win() && !round.owes_win && round.payout > Amount::ZERO;
            let rule = if was_reloaded_open && !was_resumed { Rule::OpenAfterReload } else { Rule::LeftOpen };
            let message = format!(
                "The game came to rest{after_reload}, and its round, which wins {}, was still open.",
                round.payout
            );
            return broken.push((rule, message));
        }
        if let Some(win) = game.unshown_win() {
            broken.push((Rule::WinNotShown, format!("The round's win of {win} was never on screen{after_reload}.")));
        }
        if let Some(wallet) = game.unshown_wallet() {
            let nearest = game.amounts().min_by_key(|&amount| (amount - wallet).max(wallet - amount));
            let shown = nearest.map_or("no amount".to_owned(), |amount| amount.to_string());
            let message = format!(
                "When the game came to rest{}, the wallet held {wallet}, but the screen showed {shown}.",
                self.after_failure()
            );
            broken.push((Rule::BalanceAtRest, message));
        }
    }

    fn picture(&mut self, differing: u32, compared: u32, broken: &mut Vec<(Rule, String)>) {
        self.situations |= Situation::PictureCompared;
        if is_other_picture(differing, compared) {
            let percent = 100.0 * f64::from(differing) / f64::from(compared.max(1));
            let message =
                format!("After the round, {percent:.1}% of the picture differs from that of a run with no fault.");
            broken.push((Rule::OtherPicture, message));
        }
    }

    fn figures(&mut self, missing: &[Amount], added: &[Amount], broken: &mut Vec<(Rule, String)>) {
        self.situations |= Situation::FiguresCompared;
        let message = match (words::list(missing), words::list(added)) {
            _ if missing.is_empty() && added.is_empty() => return,
            (missing, _) if added.is_empty() => {
                format!(
                    "After the round, the screen lacks {missing}, which it shows when the round is played with no fault."
                )
            }
            (_, added) if missing.is_empty() => {
                format!(
                    "After the round, the screen shows {added}, which it does not when the round is played with no fault."
                )
            }
            (missing, added) => {
                format!("After the round, the screen shows {added}. With no fault, it shows {missing}.")
            }
        };
        broken.push((Rule::OtherFigures, message));
    }

    fn screen(&mut self, has_changed: bool, broken: &mut Vec<(Rule, String)>) {
        let game = &self.game;
        if has_changed {
            self.stale.screen(game);
            self.hasty_bet.take_if(|(_, win)| game.shows(*win));
        }
        if self.stale.can_tell(game) {
            self.situations |= Situation::LossAfterRound;
        }
        if let Some(amount) = self.stale.take_returned(game) {
            broken.push((
                Rule::StaleFigure,
                format!("{amount}, a figure of the round before, came on screen in a round that wins nothing."),
            ));
        }

        let Some(wallets) = game.terms.currency.as_ref().filter(|_| game.scale.is_some()) else { return };
        let win = game.round.as_ref().map(|round| round.payout).filter(|&payout| payout > Amount::ZERO);
        for (name, amount) in [("balance", game.wallet), ("win", win)] {
            let Some(figure) = amount.and_then(|amount| game.figure_of(amount)) else { continue };
            let Some((is_right, shown)) = figure.is_in(wallets).zip(figure.currency.as_ref()) else { continue };
            self.situations |= Situation::CurrencyRead;
            if !is_right {
                broken.push((
                    Rule::WrongCurrency,
                    format!("The {name} is shown in {shown}, and the wallet is in {wallets}."),
                ));
            }
        }
    }

    fn after_failure(&self) -> &'static str {
        match self.game.last_answer {
            Some(AnswerFate::Refused) => " after a refused bet",
            Some(AnswerFate::Lost) => " after a lost answer",
            Some(AnswerFate::Delivered) | None => "",
        }
    }
}
