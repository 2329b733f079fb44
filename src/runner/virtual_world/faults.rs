//! What a script or a search can do to a world at this moment, and the doing of it.

use super::{Completed, LATENCY, PAST_TIMEOUT, Scheduled, USUAL_TIMEOUT, World};
use crate::mock_server::{AccountStanding, Request};
use crate::model::{Click, Client, Completion, Event, EventSource, InfoView, Input, Message, Press};
use crate::runner::control_presses::control_presses;
use crate::runner::watcher::RunWatcher;

impl<C: Client, W: RunWatcher> World<C, W> {
    /// Presses now. `None` if what the press repeats has not come, or what it loses is not under way.
    pub fn press(&mut self, press: Press, repeats: Option<Completion>, source: EventSource) -> Option<()> {
        let input = match press {
            Press::Spin => Input::PressSpin,
            Press::Skip => Input::PressSkip,
            Press::Buy => Input::PressBuy,
            Press::Info(click) => Input::PressInfo(click),
            Press::Tile(tile) => Input::PressTile { tile },
            Press::LoseAnswer => {
                self.queue.remove(self.answer_to_pick()?);
                self.watcher.see(self.now, Event::LostAnswer, source);
                return Some(());
            }
            Press::Control(press) => Input::Control(press),
            Press::DelayAnswer => {
                let (_, answer) = self.queue.remove(self.answer_to_wager()?);
                let timeout = self.server.standing().game.timeout();
                self.schedule(timeout.unwrap_or(USUAL_TIMEOUT) + PAST_TIMEOUT, answer);
                self.was_delayed = true;
                self.watcher.see(self.now, Event::SlowAnswer, source);
                return Some(());
            }
            Press::SkipEachRound => {
                self.player.skips_each_round = true;
                self.watcher.see(self.now, Event::SkipEachRound, source);
                return Some(());
            }
            Press::ClosePopup => Input::ClosePopup,
            Press::Reconnect => Input::Reconnect,
            Press::StaleCompletion => {
                let Completion { round, nth } = repeats?;
                let mut of_round = self.completions.iter().filter(|completed| completed.round == round);
                let Completed { id, .. } =
                    if let Some(nth) = nth { of_round.nth(nth - 1) } else { of_round.next_back() }?;
                Input::AnimationDone { id: *id, stale: true }
            }
            Press::RepeatReceipt => {
                let (_, receipt) =
                    self.receipts.iter().find(|(of, _)| Some(*of) == repeats.map(|which| which.round))?;
                Input::Receipt { receipt: receipt.clone() }
            }
        };
        self.send(Message::Input(input), source);
        Some(())
    }

    /// A receipt that is on its way, in a round that has had none.
    fn answer_to_wager(&self) -> Option<usize> {
        let round = self.server.standing().wagers;
        let is_first = !self.was_delayed && self.receipts.iter().all(|(of, _)| *of != round);
        let is_own = |due: &Scheduled| matches!(due, Scheduled::Answer(Input::Receipt { .. }, served) if served.round + 1 == round);
        self.queue.iter().rposition(|(_, due)| is_first && is_own(due))
    }

    pub fn control_presses(&self) -> Vec<Press> {
        let game = &self.server.standing().game;
        let mut presses = control_presses(game, &self.player);
        if game.timeout().is_some() && self.answer_to_wager().is_some() {
            presses.push(Press::DelayAnswer);
        }
        presses
    }

    fn answer_to_pick(&self) -> Option<usize> {
        self.queue.iter().rposition(|(_, due)| matches!(due, Scheduled::State { answers_pick: true, .. }))
    }

    /// What can go wrong around a bonus now: Buy, a second click on the last tile or a hasty one on the next, and a lost answer.
    pub fn bonus_presses(&self) -> impl Iterator<Item = Press> {
        let next_tile = if self.player.may_pick { None } else { self.player.next_tile(self.server.bonus_plan()) };
        let tiles = self.player.last_tile.into_iter().chain(next_tile);
        let buy = self.server.standing().game.pick_bonus.as_ref().map(|_| Press::Buy);
        buy.into_iter().chain(tiles.map(Press::Tile)).chain(self.answer_to_pick().map(|_| Press::LoseAnswer))
    }

    pub fn page(&self) -> Option<InfoView> {
        self.player.modal
    }

    /// The info button or, while the modal is open, one click of each kind.
    pub fn modal_presses(&self) -> impl Iterator<Item = Press> {
        let all = self.modal.iter().flat_map(|modal| match self.page() {
            Some(view) => {
                let clicks = modal.clicks(view.tab);
                clicks.filter(|click| !matches!(click, Click::Dot { page } if *page != view.dots)).collect()
            }
            None => vec![Click::Open],
        });
        all.map(Press::Info)
    }

    /// Whether a press can be told from the last click on the modal.
    pub fn can_tell(&self, press: Press) -> bool {
        !matches!(press, Press::Spin | Press::Buy | Press::Tile(_) | Press::Control(_))
            || !self.player.has_just_clicked(self.now)
    }

    /// Each completion and receipt that could come again. A round of many steps has too many completions to try them all,
    /// so those are from this step, the last step and the last round.
    pub fn repeatable(&self) -> impl Iterator<Item = (Press, Completion)> {
        let AccountStanding { game, wagers, .. } = self.server.standing();
        let is_recent = move |completed: &Completed| {
            game.step_rules.is_none()
                || completed.round + 1 == *wagers
                || (completed.round == *wagers && completed.step + 1 >= self.step)
        };
        let numbered = self.completions.chunk_by(|a, b| a.round == b.round).flat_map(|same| (1..).zip(same));
        let completions = numbered.filter(move |(_, completed)| is_recent(completed));
        let completions = completions
            .map(|(nth, completed)| (Press::StaleCompletion, Completion { round: completed.round, nth: Some(nth) }));
        completions
            .chain(self.receipts.iter().map(|&(round, _)| (Press::RepeatReceipt, Completion { round, nth: None })))
    }

    /// Whether the client has just wagered on a written round, and asked for nothing else.
    pub fn can_refuse(&self) -> bool {
        let mut answers = self.queue.iter().filter(|(_, due)| matches!(due, Scheduled::Answer(..)));
        self.server.dealer.can_take_back()
            && answers.next().is_some_and(|(at, _)| *at == self.now + LATENCY)
            && answers.next().is_none()
    }

    /// Refuses that wager after all. Its round is left for the next one.
    pub fn refuse(&mut self) {
        let refusal = self.server.take_back_wager();
        let Some(refusal) = self.as_due(refusal, Request::Reconcile) else { return };
        if let Some((_, due)) = self.queue.iter_mut().find(|(_, due)| matches!(due, Scheduled::Answer(..))) {
            *due = refusal;
        }
    }
}
