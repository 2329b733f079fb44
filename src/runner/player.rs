//! The player who gets a run from its first round to its last, going by what the screen shows.

use crate::model::{Action, Input, Limits, Phase, PhaseKind, Time};

/// How long the player takes to act once nothing is happening.
const PAUSE: Time = Time::ms(800);
/// How long the player waits for that, since some clients never stop animating.
const PATIENCE: Time = Time::ms(5_000);
/// A player does not go on pressing a button that does nothing.
const MOST_CLOSES: u8 = 2;
const MOST_SPINS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    ClosePopup,
    Spin,
    /// Every round has been played, and Spin is enabled.
    Leave,
    /// Waiting out the stall limit first lets the rules see a client that will never enable Spin.
    GiveUp,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    is_locked_out: bool,
    sees_popup: bool,
    sees_total: bool,
    closes: u8,
    spins: u8,
    /// Since when the present move has been on offer.
    offered: Time,
    /// When the client or the server last showed a sign of life.
    last_sign: Time,
}

impl Player {
    pub fn can_spin(&self) -> bool {
        !self.is_locked_out
    }

    /// The next move, and when it comes if nothing else does. `quiet_since` is `None` while anything is pending.
    pub fn plan(&self, quiet_since: Option<Time>, has_more_rounds: bool, limits: &Limits) -> (Time, Move) {
        let next = match self {
            Self { sees_popup: true, closes: ..MOST_CLOSES, .. } => Move::ClosePopup,
            Self { is_locked_out: false, .. } if !has_more_rounds => Move::Leave,
            Self { is_locked_out: false, spins: ..MOST_SPINS, .. } => Move::Spin,
            _ => {
                let total = if self.sees_total { limits.total_max_ms } else { Time::ZERO };
                return (self.last_sign + total.max(limits.stall_ms) + PAUSE, Move::GiveUp);
            }
        };
        let latest = self.offered + PATIENCE;
        (quiet_since.map_or(latest, |since| latest.min(since + PAUSE)), next)
    }

    pub fn press(&mut self, now: Time, next: Move) -> Input {
        self.offered = now;
        if next == Move::ClosePopup {
            self.closes += 1;
            Input::ClosePopup
        } else {
            self.spins += 1;
            Input::PressSpin
        }
    }

    pub fn reconnected(&mut self, now: Time) {
        *self = Self { is_locked_out: true, last_sign: now, ..Self::default() };
    }

    pub fn heard(&mut self, now: Time) {
        self.last_sign = now;
    }

    pub fn see(&mut self, now: Time, action: &Action) {
        self.last_sign = now;
        match *action {
            Action::Wager => (self.spins, self.offered) = (0, now),
            Action::SpinButton { enabled } if enabled == self.is_locked_out => {
                self.is_locked_out = !enabled;
                self.offered = if self.sees_popup { self.offered } else { now };
            }
            Action::PhaseStart(Phase::Jackpot { .. }) if !self.sees_popup => {
                (self.sees_popup, self.closes, self.offered) = (true, 0, now)
            }
            Action::PhaseEnd { phase: PhaseKind::Jackpot, .. } if self.sees_popup => {
                (self.sees_popup, self.offered) = (false, now)
            }
            Action::PhaseStart(Phase::Total { .. }) => self.sees_total = true,
            Action::PhaseEnd { phase: PhaseKind::Total, .. } => self.sees_total = false,
            _ => {}
        }
    }
}
