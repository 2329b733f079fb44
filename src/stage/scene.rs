//! What is on the player's screen.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Rect;

use super::bonus_scene::BonusScene;
use super::step_scene::StepScene;
use crate::decks::DeckLayout;
use crate::model::{
    Action, BonusAction, Cell, CellSet, ControlAction, Event, InfoAction, InfoModal, InfoView, Input, Money, Name,
    Phase, PhaseKind, Press, StepAction, Time, Timed,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Face {
    Spinning,
    Landed {
        symbol: Name,
        at: Time,
    },
    /// Left from the round before, by a client that logs no `cellsSpin`.
    Old(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunningPhase {
    pub phase: Phase,
    pub since: Time,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub t: Time,
    /// A cell with no face is blank, as after a reconnect.
    pub faces: BTreeMap<Cell, Face>,
    /// In the order that they started.
    pub running: Vec<RunningPhase>,
    pub spin_locked: bool,
    pub balance: Option<Money>,
    pub win: Option<Money>,
    pub is_reconnecting: bool,
    pub bonus: BonusScene,
    pub step: StepScene,
    pub info: Option<InfoView>,
    /// The modal that the trace names and, where its deck is at hand, its pages.
    pub modal: Option<Arc<InfoModal>>,
    pub layout: Option<Arc<DeckLayout>>,
    /// From the server, for the meters and the labels.
    pub bet: Option<Money>,
    pub currency: Option<Name>,
    pub tier: Option<Name>,
    pub refusal: Option<Name>,
}

impl Scene {
    pub fn apply(&mut self, Timed { t, event }: &Timed) {
        match event {
            Event::Input(Input::Reconnect) => {
                let (bet, currency, modal) = (self.bet, self.currency.take(), self.modal.take());
                *self = Self { spin_locked: true, is_reconnecting: true, bet, currency, modal, ..Self::default() };
            }
            Event::Meta { info_modal, .. } => self.modal.clone_from(info_modal),
            Event::Input(Input::Receipt { receipt }) => {
                self.bet = receipt.bet.or(self.bet);
                if receipt.stepped.is_some() {
                    self.step.receive(receipt);
                }
                self.bonus.started = receipt.triggers.bonus.clone().or(self.bonus.started.take());
                self.currency = receipt.currency.clone().or(self.currency.take());
                self.tier = receipt.jackpot.as_ref().and_then(|jackpot| jackpot.tier.clone());
            }
            Event::Input(Input::Refused { reason }) => self.refusal = Some(reason.clone().unwrap_or_default()),
            Event::Client { action, .. } => self.act(*t, action),
            _ => {}
        }
    }

    fn act(&mut self, t: Time, action: &Action) {
        self.is_reconnecting &=
            matches!(action, Action::Reconcile | Action::Balance { .. } | Action::SpinButton { enabled: false });
        match action {
            Action::Wager { .. } => {
                (self.win, self.tier, self.refusal, self.step) = Default::default();
                for face in self.faces.values_mut() {
                    if let Face::Landed { symbol, .. } = face {
                        *face = Face::Old(symbol.clone());
                    }
                }
            }
            &Action::Control(ControlAction::BetShow { amount }) => self.bet = Some(amount),
            Action::Reconcile | Action::Step(StepAction::NextStep { .. }) | Action::Control(_) => {}
            &Action::Step(StepAction::Counters(counters)) => self.step.counters = self.step.counters.updated(counters),
            &Action::Step(StepAction::StepStart { step }) => {
                let landed = |(&cell, face): (&Cell, &Face)| {
                    if let Face::Landed { symbol, .. } = face { Some((cell, symbol.clone())) } else { None }
                };
                (self.step.index, self.step.since, self.step.before) =
                    (step, t, self.faces.iter().filter_map(landed).collect());
            }
            Action::Info(action) => {
                self.info = if let InfoAction::InfoShow(view) = action { Some(*view) } else { None }
            }
            Action::Bonus(action) => {
                if let &BonusAction::BonusTotal { amount } = action {
                    self.win = Some(self.win.unwrap_or_default().plus(amount));
                }
                self.bonus.act(t, action);
            }
            Action::SpinButton { enabled } => self.spin_locked = !enabled,
            Action::Balance { amount } => self.balance = Some(*amount),
            Action::CellsSpin { cells } => self.faces.extend(cells.iter().map(|cell| (cell, Face::Spinning))),
            Action::CellsLand { cells, symbols } => {
                for (&cell, symbol) in cells.iter().zip(symbols) {
                    self.faces.insert(cell, Face::Landed { symbol: symbol.clone(), at: t });
                }
                // The glow leaves a cell as it lands. One that had landed before it started keeps it.
                for running in &mut self.running {
                    if let Phase::Anticipation { cells: glowing } = &mut running.phase {
                        *glowing = glowing.minus(cells.iter().copied().collect());
                    }
                }
            }
            Action::PhaseStart(phase) => {
                if let Phase::Total { amount } = phase {
                    self.win = Some(*amount);
                }
                match self.running.iter_mut().find(|running| running.phase.key() == phase.key()) {
                    Some(running) => running.phase = phase.clone(),
                    None => self.running.push(RunningPhase { phase: phase.clone(), since: t }),
                }
            }
            &Action::PhaseEnd { phase, amount, .. } => {
                if self.find(phase).is_some() && phase == PhaseKind::Total {
                    self.win = amount.or(self.win);
                }
                self.running.retain(|running| !action.ends(running.phase.key()));
            }
        }
    }

    pub fn find(&self, kind: PhaseKind) -> Option<&RunningPhase> {
        self.running.iter().find(|running| running.phase.key().kind == kind)
    }

    /// The cells that anticipation lights.
    pub fn teased(&self) -> CellSet {
        match self.find(PhaseKind::Anticipation).map(|running| &running.phase) {
            Some(Phase::Anticipation { cells }) => *cells,
            _ => CellSet::default(),
        }
    }

    pub fn showing(&self, wanted: &str) -> CellSet {
        let shows = |face: &Face| matches!(face, Face::Landed { symbol, .. } if symbol == wanted);
        self.faces.iter().filter(|(_, face)| shows(face)).map(|(&cell, _)| cell).collect()
    }

    pub fn money(&self, amount: Money) -> String {
        amount.shown(self.currency.as_deref())
    }

    /// Seconds since `then`.
    pub fn age(&self, then: Time) -> f32 {
        (self.t - then).secs() as f32
    }
}

/// A part of the game that can be clicked. Where two overlap, the later is on top.
pub struct Hotspot {
    pub rect: Rect,
    pub press: Press,
    pub name: String,
}
