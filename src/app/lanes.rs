//! A trace's events, sorted into the bars and marks of the timeline.

use std::ops::Range;

use egui::Color32;
use strum::{EnumCount, EnumIter, IntoStaticStr};

use super::theme::bar;
use crate::model::{
    Action, AnswerFate, BonusAction, CellSet, ControlAction, ControlPress, Counters, Event, InfoAction, Input,
    Observation, Phase, PhaseKey, RawStep, Speed, StepAction, StepKind, Time, words,
};
use crate::stage::{IndexedTrace, Scene, StepScene};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter, IntoStaticStr)]
pub enum Lane {
    Player,
    Server,
    Steps,
    Reels,
    Phases,
    Counters,
    Bonus,
    Info,
    Speed,
    Autoplay,
    Bet,
    Spin,
    Balance,
    Other,
}

/// A bar or, with no fill, a mark at one instant.
#[derive(Clone, Debug)]
pub struct LaneItem {
    pub times: Range<Time>,
    pub label: String,
    pub fill: Option<Color32>,
    /// The event that it starts with.
    pub event: usize,
}

impl LaneItem {
    pub fn describe(&self) -> String {
        let Range { start, end } = self.times;
        match self.fill {
            Some(_) => format!("{}: {start} to {end} ({})", self.label, (end - start).length()),
            None => format!("{} at {start}", if self.label.is_empty() { "completion" } else { &self.label }),
        }
    }
}

/// The items of one row follow each other and never overlap.
pub type LaneRow = Vec<LaneItem>;

#[derive(Clone, Debug, Default)]
pub struct Lanes([Vec<LaneRow>; Lane::COUNT]);

/// Phases that overlap more deeply than this are left to the list of events.
const MOST_ROWS: usize = 6;

impl Lanes {
    pub fn rows(&self, lane: Lane) -> &[LaneRow] {
        &self.0[lane as usize]
    }

    pub fn of(trace: &IndexedTrace) -> Self {
        let (money, moving) = (trace.scene(trace.start()), CellSet::default());
        let mut builder = Builder {
            trace,
            index: 0,
            items: Default::default(),
            open: Vec::new(),
            moving,
            money,
            step: StepScene::default(),
            counters: Counters::default(),
        };
        let is_unlogged = trace.observed_terms().is_some_and(|terms| !terms.has_logs);
        if !trace.events.is_empty() && !is_unlogged {
            builder.spin_button(true);
        }
        for index in 0..trace.events.len() {
            builder.index = index;
            builder.event(&trace.events[index].event);
        }
        let mut lanes = Self(builder.items.map(into_rows));
        // Whether the reels spin, or Spin is enabled, cannot be seen from outside.
        for lane in [Lane::Steps, Lane::Reels, Lane::Phases, Lane::Spin].into_iter().filter(|_| is_unlogged) {
            lanes.0[lane as usize].clear();
        }
        for rows in &mut lanes.0 {
            rows.retain(|row| !row.is_empty());
        }
        lanes
    }

    pub fn later_by(mut self, time: Time) -> Self {
        for item in self.0.iter_mut().flatten().flatten() {
            item.times = item.times.start + time..item.times.end + time;
        }
        self
    }
}

/// Lines that come and go together share a bar. Bars that overlap go on rows of their own.
fn into_rows(mut items: Vec<LaneItem>) -> Vec<LaneRow> {
    items.dedup_by(|next, kept| {
        let is_together =
            next.times == kept.times && next.fill == kept.fill && next.fill.is_none_or(|fill| fill == bar::LINE);
        if is_together && !next.label.is_empty() && kept.label.len() < 60 {
            kept.label = match next.label.strip_prefix(['L', 'W']) {
                Some(id) if next.fill.is_some() => format!("{}+{id}", kept.label),
                _ => format!("{} {}", kept.label, next.label).trim().to_owned(),
            };
        }
        is_together
    });
    let mut rows = vec![LaneRow::new()];
    for item in items {
        match rows.iter().position(|row| row.last().is_none_or(|last| last.times.end <= item.times.start)) {
            Some(free) => rows[free].push(item),
            None if rows.len() < MOST_ROWS => rows.push(vec![item]),
            None => {}
        }
    }
    rows
}

/// What a bar that has not ended stands for.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Phase(PhaseKey),
    Moving,
    Spin {
        enabled: bool,
    },
    Hidden,
    /// The step that a bonus is in.
    Bonus,
    Page,
    Step,
    Speed,
    Autoplay,
    HeldKey,
}

struct Builder<'a> {
    trace: &'a IndexedTrace,
    index: usize,
    items: [Vec<LaneItem>; Lane::COUNT],
    open: Vec<(Open, Lane, usize)>,
    moving: CellSet,
    /// Knows the currency.
    money: Scene,
    step: StepScene,
    counters: Counters,
}

impl Builder<'_> {
    fn event(&mut self, event: &Event) {
        match event {
            Event::Input(input) => self.input(input),
            Event::Client { action, .. } => self.action(action),
            Event::Suspend => self.start(Open::Hidden, Lane::Other, "tab hidden".to_owned(), bar::NEUTRAL),
            Event::Resume => self.end(|open| open == Open::Hidden),
            Event::Unknown { kind, phase } => self.mark(Lane::Other, words::brief(phase.as_ref().unwrap_or(kind))),
            Event::LostAnswer => self.mark(Lane::Server, "lost"),
            Event::SlowAnswer => self.mark(Lane::Server, "slow"),
            Event::SkipEachRound => self.mark(Lane::Player, "keep skipping"),
            Event::Jurisdiction(_) => self.mark(Lane::Server, "flags"),
            Event::Journal { .. } => self.mark(Lane::Other, "journal"),
            Event::Observed(observation) => self.observation(observation),
            Event::Meta { .. } | Event::End | Event::Screenshot(_) => {}
        }
    }

    /// Bets, presses and the balance have ordinary events too, which are what is drawn.
    fn observation(&mut self, observation: &Observation) {
        match observation {
            Observation::Hold => self.start(Open::HeldKey, Lane::Autoplay, "held".to_owned(), bar::NEUTRAL),
            Observation::Autoplay => self.start(Open::Autoplay, Lane::Autoplay, "on".to_owned(), bar::ENABLED),
            Observation::Release => self.end(|open| matches!(open, Open::HeldKey | Open::Autoplay)),
            Observation::RaiseBet { .. } => self.mark(Lane::Bet, "raised"),
            Observation::End => self.mark(Lane::Server, "end round"),
            Observation::Answer { how: AnswerFate::Lost, .. } => self.mark(Lane::Server, "lost"),
            Observation::Rest => self.mark(Lane::Other, "at rest"),
            Observation::NoBet { .. } => self.mark(Lane::Other, "no bet"),
            Observation::Error { .. } => self.mark(Lane::Other, "error"),
            Observation::Picture { .. } => self.mark(Lane::Other, "compared"),
            _ => {}
        }
    }

    fn input(&mut self, input: &Input) {
        match input {
            Input::PressSpin => self.mark(Lane::Player, "spin"),
            Input::PressInfo(click) => self.mark(Lane::Player, click.to_string().to_lowercase()),
            &Input::Control(press) => self.control_press(press),
            Input::PressBuy => self.mark(Lane::Player, "buy"),
            Input::PressTile { tile } => self.mark(Lane::Player, format!("tile {tile}")),
            Input::BonusState { .. } => self.mark(Lane::Server, "state"),
            Input::PressSkip => self.mark(Lane::Player, "skip"),
            Input::ClosePopup => self.mark(Lane::Player, "close"),
            Input::Receipt { receipt } => {
                self.mark(Lane::Server, "receipt");
                self.step.receive(receipt);
                if self.step.has_several() {
                    self.show_step();
                }
            }
            Input::Refused { .. } => self.mark(Lane::Server, "refused"),
            Input::AnimationDone { stale, .. } => self.mark(Lane::Other, if *stale { "stale completion" } else { "" }),
            Input::Reconnect => {
                self.mark(Lane::Player, "reconnect");
                self.end(|open| {
                    matches!(
                        open,
                        Open::Phase(_)
                            | Open::Moving
                            | Open::Bonus
                            | Open::Page
                            | Open::Step
                            | Open::Speed
                            | Open::Autoplay
                            | Open::HeldKey
                    )
                });
                (self.step.index, self.counters) = Default::default();
                self.moving = CellSet::default();
                self.spin_button(false);
            }
        }
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Control(action) => self.control(action),
            Action::Wager { purchase, .. } => {
                self.mark(Lane::Server, if *purchase { "purchase" } else { "wager" });
                self.end(|open| open == Open::Step);
                (self.step, self.counters) = Default::default();
            }
            &Action::Step(StepAction::StepStart { step }) => {
                self.end(|open| open == Open::Step);
                self.step.index = step;
                self.show_step();
            }
            Action::Step(StepAction::NextStep { .. }) => self.mark(Lane::Server, "next"),
            &Action::Step(StepAction::Counters(new)) => self.show_counters(new),
            Action::Bonus(action) => self.bonus(action),
            Action::Info(action) => {
                self.end(|open| open == Open::Page);
                if let InfoAction::InfoShow(view) = action {
                    self.start(Open::Page, Lane::Info, format!("{}{}", view.tab, view.page), bar::MISS);
                }
            }
            Action::Reconcile => self.mark(Lane::Server, "reconcile"),
            Action::Balance { amount } => self.mark(Lane::Balance, self.money.money(*amount)),
            Action::SpinButton { enabled } => self.spin_button(*enabled),
            Action::CellsSpin { cells } => self.set_moving(self.moving.union(*cells)),
            Action::CellsLand { cells, .. } if self.moving.is_empty() => {
                self.mark(Lane::Reels, format!("{} land", cells.len()))
            }
            Action::CellsLand { cells, .. } => self.set_moving(self.moving.minus(cells.iter().copied().collect())),
            Action::PhaseStart(phase) => {
                let (label, fill) = match phase {
                    Phase::Anticipation { .. } => ("anticipation".to_owned(), bar::TEASE),
                    Phase::Miss { .. } => ("miss".to_owned(), bar::MISS),
                    Phase::Count { count, .. } => (format!("count {count}"), bar::COUNT),
                    Phase::Line { line_id, .. } => (format!("L{line_id}"), bar::LINE),
                    Phase::Jackpot { tier, .. } => (words::capitalised(&words::brief(tier)), bar::JACKPOT),
                    Phase::Total { .. } => ("total".to_owned(), bar::TOTAL),
                    Phase::Win { index, .. } => {
                        (index.map_or_else(|| "wins".to_owned(), |index| format!("W{index}")), bar::LINE)
                    }
                    Phase::BigWin { level, .. } => (format!("{} win", words::brief(level)), bar::JACKPOT),
                    Phase::FeatureStart { .. } => ("opening".to_owned(), bar::JACKPOT),
                    Phase::FeatureEnd { .. } => ("closing".to_owned(), bar::TOTAL),
                    Phase::Failure => ("failure".to_owned(), bar::FAILURE),
                };
                self.start(Open::Phase(phase.key()), Lane::Phases, label, fill);
            }
            Action::PhaseEnd { .. } => self.end(|open| matches!(open, Open::Phase(key) if action.ends(key))),
        }
    }

    fn control_press(&mut self, press: ControlPress) {
        match press {
            ControlPress::HoldSpin => self.start(Open::HeldKey, Lane::Autoplay, "held".to_owned(), bar::NEUTRAL),
            ControlPress::ReleaseSpin => self.end(|open| open == Open::HeldKey),
            ControlPress::PressSpeed { mode } => self.mark(Lane::Player, mode.name()),
            ControlPress::PressAutoplay(_) => self.mark(Lane::Player, "auto"),
            ControlPress::StopAutoplay => self.mark(Lane::Player, "stop"),
            ControlPress::PressBet { .. } => self.mark(Lane::Player, "bet"),
        }
    }

    fn control(&mut self, action: &ControlAction) {
        match *action {
            ControlAction::SpeedShow { mode } => {
                self.end(|open| open == Open::Speed);
                if mode != Speed::Normal {
                    self.start(Open::Speed, Lane::Speed, mode.name().to_owned(), bar::TEASE);
                }
            }
            ControlAction::AutoplayShow { running, left } => {
                self.end(|open| open == Open::Autoplay);
                if running {
                    let label = left.map_or_else(|| "on".to_owned(), |left| format!("{left} left"));
                    self.start(Open::Autoplay, Lane::Autoplay, label, bar::ENABLED);
                }
            }
            ControlAction::BetShow { amount } => self.mark(Lane::Bet, self.money.money(amount)),
            ControlAction::HelpAmount { amount, .. } => {
                self.mark(Lane::Bet, format!("help {}", self.money.money(amount)))
            }
            ControlAction::Celebrate => self.mark(Lane::Other, "celebrate"),
            ControlAction::GiveUp => self.mark(Lane::Server, "timeout"),
        }
    }

    /// A step's bar is named once its receipt has come, which may be after it has started.
    fn show_step(&mut self) {
        let fill = match self.step.present().map(RawStep::kind) {
            Some(StepKind::FreeSpin) => bar::ENABLED,
            Some(StepKind::Tumble) => bar::MISS,
            Some(StepKind::Respin) => bar::COUNT,
            Some(StepKind::Transform) => bar::TEASE,
            Some(StepKind::Spin | StepKind::Other) | None => bar::NEUTRAL,
        };
        self.start(Open::Step, Lane::Steps, String::new(), fill);
        if let Some(item) = self.items[Lane::Steps as usize].last_mut() {
            (item.label, item.fill) = (self.step.label(), Some(fill));
        }
    }

    /// Only what has changed is marked.
    fn show_counters(&mut self, new: Counters) {
        let (old, all) = (self.counters, self.counters.updated(new));
        let changed = [
            all.spins_left.filter(|_| all.spins_left != old.spins_left).map(|left| format!("{left} left")),
            all.multiplier
                .filter(|&multiplier| multiplier != old.multiplier.unwrap_or_default())
                .map(|multiplier| multiplier.to_string()),
            all.total.filter(|_| all.total != old.total).map(|total| self.money.money(total)),
            all.feature_win.filter(|_| all.feature_win != old.feature_win).map(|won| self.money.money(won)),
        ];
        self.counters = all;
        self.mark(Lane::Counters, changed.into_iter().flatten().collect::<Vec<_>>().join(" "));
    }

    fn bonus(&mut self, action: &BonusAction) {
        let step = match action {
            BonusAction::BonusBoard(board) => {
                Some((board.level.map_or_else(|| "board".to_owned(), |level| format!("L{level} board")), bar::JACKPOT))
            }
            BonusAction::Picking { enabled: true } => Some(("thinking".to_owned(), bar::NEUTRAL)),
            BonusAction::TileOpen { prize, .. } => Some((words::brief(prize), bar::COUNT)),
            BonusAction::BonusTotal { .. } => Some(("total".to_owned(), bar::TOTAL)),
            BonusAction::Pick { nth, .. } => {
                self.mark(Lane::Server, format!("pick {nth}"));
                None
            }
            BonusAction::BonusEnd => None,
            BonusAction::Picking { enabled: false } => return,
            BonusAction::MeterShow { keys } => return self.mark(Lane::Other, words::counted((*keys).into(), "key")),
            BonusAction::BonusTease { reel } => {
                return self.mark(Lane::Other, if reel.is_some() { "nudge" } else { "teaser" });
            }
        };
        self.end(|open| open == Open::Bonus);
        if let Some((label, fill)) = step {
            self.start(Open::Bonus, Lane::Bonus, label, fill);
        }
    }

    fn spin_button(&mut self, enabled: bool) {
        let is_last_step = self.step.stated(self.step.index + 1).is_none();
        self.end(|open| open == Open::Step && enabled && is_last_step);
        self.end(|open| open == Open::Spin { enabled: !enabled });
        let (label, fill) = if enabled { ("on", bar::ENABLED) } else { ("off", bar::NEUTRAL) };
        self.start(Open::Spin { enabled }, Lane::Spin, label.to_owned(), fill);
    }

    fn set_moving(&mut self, moving: CellSet) {
        if std::mem::replace(&mut self.moving, moving) != moving {
            self.end(|open| open == Open::Moving);
            if !moving.is_empty() {
                self.start(Open::Moving, Lane::Reels, format!("{} spinning", moving.len()), bar::NEUTRAL);
            }
        }
    }

    fn mark(&mut self, lane: Lane, label: impl Into<String>) {
        let t = self.trace.events[self.index].t;
        self.items[lane as usize].push(LaneItem { times: t..t, label: label.into(), fill: None, event: self.index });
    }

    /// A bar runs to the end of the trace until something ends it.
    fn start(&mut self, what: Open, lane: Lane, label: String, fill: Color32) {
        if !self.open.iter().any(|(open, ..)| *open == what) {
            let items = &mut self.items[lane as usize];
            self.open.push((what, lane, items.len()));
            let times = self.trace.events[self.index].t..self.trace.end();
            items.push(LaneItem { times, label, fill: Some(fill), event: self.index });
        }
    }

    fn end(&mut self, ends: impl Fn(Open) -> bool) {
        for (_, lane, index) in self.open.extract_if(.., |(open, ..)| ends(*open)) {
            self.items[lane as usize][index].times.end = self.trace.events[self.index].t;
        }
    }
}
