//! `pick/*`. This file follows a round's bonus, and the others judge it.

mod answers;
mod figures;
mod ledger;
mod picking;
mod triggers;

use std::sync::Arc;

pub use self::answers::Answers;
pub use self::figures::{Figures, balance_is_the_bonuses};
pub use self::ledger::Ledger;
pub use self::picking::Picking;
pub use self::triggers::check_triggers;
use super::clock::Moment;
use super::round::{Core, Feature};

use crate::model::{Action, BonusAction, BonusState, Event, Game, Input, Money, Place, Receipt};

/// A state, and the record of the event that brought it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stated {
    pub state: Arc<BonusState>,
    record: usize,
}

impl Stated {
    fn place(&self, pointer: impl std::fmt::Display) -> Place {
        Place::new(self.record, format!("/state{pointer}"))
    }
}

/// The board on screen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Screen {
    drawn: Moment,
    level: u8,
    /// A tile is here as often as it was opened.
    opened: Vec<u8>,
    total: Option<Money>,
    /// As it was drawn, until a tile opens.
    picks_left: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BonusRound {
    pub is_purchase: bool,
    /// The newest state. It stays here after a reconnect, when it is no longer in hand.
    pub known: Option<Stated>,
    in_hand: bool,
    /// Each number and tile that has been requested.
    asked: Vec<(usize, u8)>,
    is_asking: bool,
    is_lost: bool,
    screen: Option<Screen>,
    pub was_drawn: bool,
    is_picking: bool,
    total_shown: bool,
}

impl BonusRound {
    pub fn in_hand(&self) -> Option<&Stated> {
        self.known.as_ref().filter(|_| self.in_hand)
    }

    pub fn is_on_screen(&self) -> bool {
        self.screen.is_some()
    }

    /// The last state, once the bonus has ended.
    pub fn ended(&self) -> Option<&Stated> {
        self.known.as_ref().filter(|known| known.state.ended)
    }

    /// The wallet that the round closes on.
    pub fn closing_balance(&self, receipt: &Receipt) -> Option<Money> {
        self.ended().and_then(|last| last.state.balance).or(receipt.balance)
    }

    /// Whether the server owes the client a state. Once an answer is known to be lost, the client has to ask again.
    pub fn awaits_answer(&self, core: &Core) -> bool {
        let has_bonus = core.in_hand().is_some_and(|held| held.receipt.pick.bonus.is_some());
        (self.is_asking && !self.is_lost) || (has_bonus && core.restore.is_some() && !self.in_hand)
    }

    /// An answer that was overtaken by a later one says nothing new.
    fn is_late(&self, state: &BonusState) -> bool {
        let known = self.in_hand().map_or(&[][..], |known| &known.state.opened);
        state.opened.len() < known.len() && known.starts_with(&state.opened)
    }

    fn act(&mut self, action: &BonusAction, now: Moment) {
        match action {
            BonusAction::BonusBoard(board) => {
                let opened = board.opened.iter().map(|shown| shown.tile).collect();
                self.screen = Some(Screen {
                    drawn: now,
                    level: board.level,
                    opened,
                    total: board.total,
                    picks_left: board.picks_left,
                });
                self.was_drawn = true;
            }
            &BonusAction::Picking { enabled } => self.is_picking = enabled,
            &BonusAction::Pick { nth, tile } => {
                (self.is_asking, self.is_lost) = (true, false);
                self.asked.extend(Some((nth, tile)).filter(|request| !self.asked.contains(request)));
            }
            &BonusAction::TileOpen { tile, total, .. } => {
                if let Some(screen) = &mut self.screen {
                    screen.opened.push(tile);
                    (screen.total, screen.picks_left) = (total, None);
                }
            }
            BonusAction::BonusTotal { .. } => self.total_shown = true,
            BonusAction::BonusEnd => (self.screen, self.is_picking) = (None, false),
            BonusAction::MeterShow { .. } | BonusAction::BonusTease { .. } => {}
        }
    }

    fn debt(&self, core: &Core, receipt: &Receipt) -> Option<&'static str> {
        receipt.pick.bonus.as_ref()?;
        match self.in_hand().filter(|known| known.state.ended) {
            None => Some("its bonus to play"),
            Some(last) if !self.total_shown && last.state.total > Money::ZERO => Some("the bonus's total to show"),
            Some(_) => (self.screen.is_some() && core.restore.is_none()).then_some("the bonus's board to close"),
        }
    }
}

impl Feature for BonusRound {
    fn observe(&mut self, _: &Game, _: &Core, event: &Event, now: Moment) {
        match (event, event.action()) {
            (Event::Input(Input::Reconnect), _) => {
                let Self { is_purchase, known, asked, was_drawn, .. } = std::mem::take(self);
                *self = Self { is_purchase, known, asked, was_drawn, ..Self::default() };
            }
            (Event::Input(Input::BonusState { state }), _) if !self.is_late(state) => {
                self.known = Some(Stated { state: state.clone(), record: now.record });
                (self.in_hand, self.is_asking) = (true, false);
            }
            (Event::LostAnswer, _) => self.is_lost = true,
            (_, Some(&Action::Wager { purchase })) => self.is_purchase = purchase,
            (_, Some(Action::Bonus(action))) => self.act(action, now),
            _ => {}
        }
    }

    fn is_settled(&self, _: &Game, core: &Core, receipt: &Receipt) -> bool {
        self.debt(core, receipt).is_none()
    }

    fn owed(&self, _: &Game, core: &Core, receipt: &Receipt) -> Vec<String> {
        self.debt(core, receipt).map(str::to_owned).into_iter().collect()
    }

    fn waits_for_player(&self) -> bool {
        self.is_picking && !self.is_asking
    }
}
