//! A recorded round beside the reference presenter's run of the same receipt and presses.
//!
//! Many timelines are right, so the reference is no standard. A difference counts only in a round
//! where a rule has fired, and is then the first thing shown by one side and not by the other.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::check::play;
use crate::model::{
    Action, Anchor, BonusAction, BonusPlan, Event, Finding, Fixture, FixtureRound, Game, Input, Money, Name, Phase,
    PhaseKind, Press, ScriptStep, StepAction, Time, Timed, words,
};
use crate::rules::{RoundSoFar, check_receipt};

/// More presses than this in one round are left out of the reference's run.
const MOST_PRESSES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// Both have their wager at time 0.
    pub recorded: Vec<Timed>,
    pub reference: Vec<Timed>,
    pub difference: Option<Difference>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub recorded_at: Time,
    pub reference_at: Option<Time>,
    pub message: String,
}

/// `round` runs from a wager to the next. `findings` are those of the client in it, with their times on its clock.
pub fn compare(game: &Arc<Game>, round: &[Timed], findings: &[(Time, &Finding)]) -> Option<Comparison> {
    let start = round.first()?.t;
    let recorded: Vec<Timed> =
        round.iter().map(|timed| Timed { t: timed.t - start, event: timed.event.clone() }).collect();
    let mut fixture = Fixture { rounds: vec![answer(game, &recorded)?], ..Fixture::default() };
    let presses = recorded.iter().enumerate().filter_map(|(index, timed)| Some((index, press_of(&timed.event)?)));
    for (index, press) in presses.take(MOST_PRESSES) {
        let so_far = play(game, fixture.clone(), None).run.events;
        fixture.script.extend(same_moment(&recorded[..=index], &so_far, press));
    }
    let reference = play(game, fixture, None).run.events;
    let difference = findings.iter().min_by_key(|(t, _)| *t).map(|&(t, finding)| {
        first_difference(&recorded, &reference).unwrap_or_else(|| {
            let message = format!("The first difference that matters breaks `{}`.", finding.rule);
            Difference { recorded_at: t - start, reference_at: None, message }
        })
    });
    Some(Comparison { recorded, reference, difference })
}

/// The round's first answer and, after a blocking receipt, its correction.
fn answer(game: &Game, recorded: &[Timed]) -> Option<FixtureRound> {
    let mut receipts = recorded.iter().filter_map(|timed| match &timed.event {
        Event::Input(Input::Receipt { receipt }) => Some(receipt.clone()),
        _ => None,
    });
    let Some(receipt) = receipts.next() else {
        let is_refused = recorded.iter().any(|timed| timed.event.kind() == "refused");
        return is_refused.then(|| FixtureRound::Refused { reason: "refused".into() });
    };
    if receipt.has_more() {
        let mut so_far = RoundSoFar::default();
        for part in std::iter::once(receipt.clone()).chain(receipts) {
            so_far.take(game, &part, None);
        }
        return Some(FixtureRound::Settled {
            receipt: so_far.0.unwrap_or(receipt),
            correction: None,
            plan: plan(recorded),
        });
    }
    let is_presentable = |record: &Arc<_>| check_receipt(game, record).1.is_some();
    let correction = if is_presentable(&receipt) { None } else { receipts.find(is_presentable) };
    Some(FixtureRound::Settled { correction, receipt, plan: plan(recorded) })
}

/// The reference is dealt the prizes that the recording found, on the same tiles.
fn plan(recorded: &[Timed]) -> Option<Arc<BonusPlan>> {
    let last = recorded.iter().rev().find_map(|timed| {
        if let Event::Input(Input::BonusState { state }) = &timed.event { Some(state) } else { None }
    })?;
    let (tiles, prizes) = last.opened.iter().map(|pick| (pick.tile, pick.prize.clone())).unzip();
    Some(Arc::new(BonusPlan { tiles, prizes, ..BonusPlan::default() }))
}

/// A press of Spin does nothing in a correct round, and the last one starts the next.
fn press_of(event: &Event) -> Option<Press> {
    match event {
        Event::Input(Input::PressSkip) => Some(Press::Skip),
        Event::Input(Input::ClosePopup) => Some(Press::ClosePopup),
        Event::Input(Input::Reconnect) => Some(Press::Reconnect),
        _ => None,
    }
}

fn is_landmark(event: &Event) -> bool {
    matches!(
        event.action(),
        Some(
            Action::Wager { .. }
                | Action::PhaseStart(_)
                | Action::Step(StepAction::StepStart { .. })
                | Action::Bonus(BonusAction::BonusBoard(_) | BonusAction::TileOpen { .. })
                | Action::SpinButton { enabled: true }
        )
    ) || matches!(event.kind(), "receipt" | "reconnect")
}

/// The step that makes the last of `recorded` in the same stretch of the reference's run, however
/// much longer or shorter that stretch is there.
fn same_moment(recorded: &[Timed], reference: &[Timed], press: Press) -> Option<ScriptStep> {
    let (pressed, before) = recorded.split_last()?;
    before.iter().enumerate().rev().filter(|(_, timed)| is_landmark(&timed.event)).find_map(
        |(index, Timed { t, event })| {
            let mut anchor = Anchor { round: 1, event: event.kind().into(), phase: event.phase(), nth: 1 };
            let is_same = |timed: &Timed| anchor.matches(&timed.event) && is_landmark(&timed.event);
            let nth = before[..index].iter().filter(|timed| is_same(timed)).count();
            let (at, twin) = reference.iter().enumerate().filter(|(_, timed)| is_same(timed)).nth(nth)?;
            let next = reference[at..].iter().find(|later| later.t > twin.t && is_landmark(&later.event));
            let room = next.map_or(Time::ms(500), |next| next.t - twin.t - Time::ms(1));
            anchor.nth = reference[..=at].iter().filter(|timed| anchor.matches(&timed.event)).count();
            Some(ScriptStep { press, anchor, offset: (pressed.t - *t).min(room).max(Time::ZERO), repeats: None })
        },
    )
}

/// Something that the player sees, with timing, grouping and what is optional left out.
#[derive(Clone, Debug, PartialEq, Eq)]
enum VisibleEvent {
    Anticipation { landed: usize },
    Grid(Vec<Name>),
    Miss,
    Count(usize),
    Lines(BTreeSet<(i64, Money)>),
    Jackpot(Name, Money),
    Total(Money),
    Failure,
    Step(usize),
    Wins,
    BigWin(Name),
    FeatureEnd(Money),
    Board(u8),
    Tile(Name, Money),
    BonusTotal(Money),
    SpinOn,
}

impl VisibleEvent {
    fn words(&self) -> String {
        match self {
            Self::Anticipation { landed } => {
                format!("starts anticipation with {} landed", words::counted(*landed, "cell"))
            }
            Self::Grid(symbols) => format!("completes the grid {}", words::brief(&symbols.join(" ").to_lowercase())),
            Self::Miss => "plays the miss".to_owned(),
            Self::Count(count) => format!("counts {count}"),
            Self::Lines(lines) => {
                format!("shows {}", words::list(lines.iter().map(|(id, award)| format!("line {id} for {award}"))))
            }
            Self::Jackpot(tier, award) => format!("opens the `{}` popup for {award}", words::brief(tier)),
            Self::Total(amount) => format!("shows a total of {amount}"),
            Self::Failure => "shows the failure screen".to_owned(),
            Self::Step(index) => format!("starts step {index}"),
            Self::Wins => "shows the step's wins".to_owned(),
            Self::BigWin(level) => format!("celebrates at `{}`", words::brief(level)),
            Self::FeatureEnd(amount) => format!("closes the feature on {amount}"),
            Self::Board(level) => format!("draws level {level} of the bonus"),
            Self::Tile(prize, award) => format!("opens a tile on `{}` for {award}", words::brief(prize)),
            Self::BonusTotal(amount) => format!("ends the bonus on {amount}"),
            Self::SpinOn => "enables Spin".to_owned(),
        }
    }
}

/// What is seen up to the first reconnect, after which any order is right, or until Spin comes on.
fn visible_events(events: &[Timed], cells: usize, has_tier: bool, was_skipped: bool) -> Vec<(Time, VisibleEvent)> {
    let (mut visible_events, mut landed) = (Vec::new(), std::collections::BTreeMap::new());
    let mut lines = BTreeSet::new();
    for Timed { t, event } in
        events.iter().skip_while(|timed| !timed.event.is_wager()).take_while(|timed| timed.event.kind() != "reconnect")
    {
        let visible = match event.action() {
            Some(Action::CellsLand { cells: landing, symbols }) => {
                let was_complete = landed.len() == cells;
                landed.extend(landing.iter().zip(symbols.iter().cloned()));
                (!was_complete && landed.len() == cells).then(|| VisibleEvent::Grid(landed.values().cloned().collect()))
            }
            Some(Action::SpinButton { enabled: true }) => Some(VisibleEvent::SpinOn),
            Some(&Action::Step(StepAction::StepStart { step })) => {
                lines.clear();
                (step > 0).then_some(VisibleEvent::Step(step))
            }
            Some(Action::Bonus(BonusAction::BonusBoard(board))) => Some(VisibleEvent::Board(board.level.unwrap_or(1))),
            Some(Action::Bonus(BonusAction::TileOpen { prize, award, .. })) => {
                Some(VisibleEvent::Tile(prize.clone(), *award))
            }
            Some(&Action::Bonus(BonusAction::BonusTotal { amount })) => {
                (amount > Money::ZERO).then_some(VisibleEvent::BonusTotal(amount))
            }
            Some(Action::PhaseStart(phase)) => match phase {
                Phase::Anticipation { .. } => {
                    (!was_skipped).then_some(VisibleEvent::Anticipation { landed: landed.len() })
                }
                Phase::Miss { .. } => (!was_skipped).then_some(VisibleEvent::Miss),
                Phase::Count { count, .. } => has_tier.then_some(VisibleEvent::Count(*count)),
                &Phase::Line { line_id, award, .. } => {
                    lines.insert((line_id, award)).then(|| VisibleEvent::Lines([(line_id, award)].into()))
                }
                Phase::Jackpot { tier, award } => Some(VisibleEvent::Jackpot(tier.clone(), *award)),
                Phase::Total { amount } => (*amount > Money::ZERO).then_some(VisibleEvent::Total(*amount)),
                Phase::Win { .. } => Some(VisibleEvent::Wins),
                Phase::BigWin { level, .. } => Some(VisibleEvent::BigWin(level.clone())),
                Phase::FeatureEnd { amount } => Some(VisibleEvent::FeatureEnd(*amount)),
                // A game need not have one, and may show it in either of two steps.
                Phase::FeatureStart { .. } => None,
                Phase::Failure => Some(VisibleEvent::Failure),
            },
            _ => None,
        };
        match (visible_events.last_mut(), visible) {
            (Some((_, VisibleEvent::SpinOn)), _) => break,
            (Some((_, VisibleEvent::Lines(shown))), Some(VisibleEvent::Lines(more))) => shown.extend(more),
            (Some((_, VisibleEvent::Anticipation { .. })), Some(VisibleEvent::Anticipation { .. }))
            | (Some((_, VisibleEvent::Wins)), Some(VisibleEvent::Wins))
            | (_, None) => {}
            (_, Some(visible)) => visible_events.push((*t, visible)),
        }
    }
    visible_events
}

fn first_difference(recorded: &[Timed], reference: &[Timed]) -> Option<Difference> {
    let cells = reference.iter().find_map(|timed| {
        if let Some(Action::CellsSpin { cells }) = timed.event.action() { Some(cells.len()) } else { None }
    })?;
    let has = |events: &[Timed], kind: &str| events.iter().any(|timed| timed.event.kind() == kind);
    let has_tier = reference.iter().any(|timed| timed.event.phase() == Some(PhaseKind::Jackpot));
    let [mut ours, mut theirs] =
        [recorded, reference].map(|events| visible_events(events, cells, has_tier, has(recorded, "pressSkip")));
    if has(recorded, "reconnect") {
        // Each side is cut off part-way through whatever it was showing.
        let shared = ours.len().min(theirs.len()).saturating_sub(1);
        ours.truncate(shared);
        theirs.truncate(shared);
    }
    let index = (0..ours.len().max(theirs.len()))
        .find(|&index| ours.get(index).map(|seen| &seen.1) != theirs.get(index).map(|seen| &seen.1))?;
    let (own, other) = (ours.get(index), theirs.get(index));
    let words = |seen: Option<&(Time, VisibleEvent)>| {
        seen.map_or_else(|| "shows nothing more".to_owned(), |(_, visible)| visible.words())
    };
    let message = match (own, other) {
        (Some((_, VisibleEvent::Grid(shown))), Some((_, VisibleEvent::Grid(due)))) => {
            let differing = shown.iter().zip(due).filter(|(a, b)| a != b).count();
            format!("The recording's grid differs from the reference's in {}.", words::counted(differing, "cell"))
        }
        (Some((_, VisibleEvent::Lines(shown))), Some((_, VisibleEvent::Lines(due)))) if shown.is_subset(due) => {
            let lines = words::list(due.difference(shown).map(|(id, _)| format!("line {id}")));
            format!("The recording leaves out {lines}.")
        }
        _ => format!("The recording {}, where the reference {}.", words(own), words(other)),
    };
    let recorded_at = own.or(ours.last()).map_or(Time::ZERO, |seen| seen.0);
    Some(Difference { recorded_at, reference_at: other.map(|seen| seen.0), message })
}
