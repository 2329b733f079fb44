//! The events that make up nearly all of a trace.

use super::layout::ReceiptLayout;
use super::scanner::{DEEPEST, Scanner};
use crate::files::event_fields::may_matter_to;
use crate::model::{Action, Cell, CellSet, Event, Game, Input, Money, Name, Phase, PhaseKind, RawReceipt, Time};

/// In milliseconds: the year 2286, which is well within what a time can be.
const LATEST: u64 = 9_999_999_999_999;

#[derive(Default)]
struct ScannedFields<'a> {
    t: Option<Time>,
    kind: &'a str,
    round_id: Option<&'a str>,
    phase: &'a str,
    tier: Option<&'a str>,
    enabled: Option<bool>,
    stale: bool,
    id: u64,
    count: Option<usize>,
    line_id: Option<i64>,
    amount: Option<Money>,
    award: Option<Money>,
    cells: Option<Vec<Cell>>,
    symbols: Option<Vec<Name>>,
    receipt: Option<std::sync::Arc<RawReceipt>>,
    /// The keys that are none of those.
    others: Vec<&'a str>,
}

impl<'a> Scanner<'a> {
    fn boolean(&mut self) -> Option<bool> {
        let value = self.word("true");
        (value || self.word("false")).then_some(value)
    }

    /// With up to three decimals, which need no rounding.
    fn time(&mut self) -> Option<Time> {
        let whole = Time::ms(self.whole_number().filter(|&ms| ms <= LATEST)? as i64);
        let [b'.', decimals @ ..] = self.rest() else { return Some(whole) };
        let digits = decimals.iter().take_while(|byte| byte.is_ascii_digit()).zip([100, 10, 1]);
        let (length, micros) =
            digits.fold((0, 0), |(length, sum), (digit, scale)| (length + 1, sum + i64::from(digit - b'0') * scale));
        self.at += 1 + length;
        (length > 0).then(|| whole + Time::micros(micros))
    }

    /// As [`Self::key`], with the usual ones known by sight.
    #[inline(always)]
    fn event_key(&mut self) -> Option<&'a str> {
        match self.rest().get(1) {
            Some(b't') if self.exact_text("\"t\":") => Some("t"),
            Some(b't') if self.exact_text("\"type\":") => Some("type"),
            Some(b'i') if self.exact_text("\"id\":") => Some("id"),
            Some(b'r') if self.exact_text("\"roundId\":") => Some("roundId"),
            Some(b'p') if self.exact_text("\"phase\":") => Some("phase"),
            Some(b'c') if self.exact_text("\"cells\":") => Some("cells"),
            Some(b's') if self.exact_text("\"symbols\":") => Some("symbols"),
            _ => self.key(),
        }
    }

    #[inline(always)]
    fn field(&mut self, game: &Game, layout: Option<&ReceiptLayout>, found: &mut ScannedFields<'a>) -> Option<u64> {
        let key = self.event_key()?;
        let (read, bit) = match key {
            "t" => (self.time().map(|t| found.t = Some(t)), 0),
            "type" => (self.string().map(|kind| found.kind = kind), 1),
            "roundId" => (self.string().map(|id| found.round_id = Some(id)), 2),
            "phase" => (self.string().map(|phase| found.phase = phase), 3),
            "tier" => (self.string().map(|tier| found.tier = Some(tier)), 4),
            "enabled" => (self.boolean().map(|enabled| found.enabled = Some(enabled)), 5),
            "stale" => (self.boolean().map(|stale| found.stale = stale), 6),
            // An id of the studio's own counts as none.
            "id" if self.peek()? == b'"' => (self.string().map(drop), 7),
            "id" => (self.whole_number().map(|id| found.id = id), 7),
            "count" => (usize::try_from(self.whole_number()?).ok().map(|count| found.count = Some(count)), 8),
            "lineId" => (self.whole_number().map(|id| found.line_id = Some(id as i64)), 9),
            "amount" => (self.whole_number().map(|amount| found.amount = Some(Money(amount))), 10),
            "award" => (self.whole_number().map(|award| found.award = Some(Money(award))), 11),
            "cells" => (self.our_cells(game, found.cells.insert(Vec::new())), 12),
            "symbols" => {
                let symbols = found.symbols.insert(Vec::with_capacity(3));
                (self.each(*b"[]", |scanner| scanner.string().map(|symbol| symbols.push(symbol.into()))), 13)
            }
            "receipt" => {
                let mut record = RawReceipt::default();
                (layout?.receipt(self, game, &mut record).map(|()| found.receipt = Some(record.into())), 14)
            }
            _ => {
                found.others.push(key);
                return self.skip_unknown(key, DEEPEST);
            }
        };
        read.and(Some(1 << bit))
    }
}

impl ScannedFields<'_> {
    #[inline(always)]
    fn event(&mut self, game: &Game) -> Option<Event> {
        let Self { amount, award, line_id, .. } = *self;
        let set = || self.cells.as_ref().map(|cells| cells.iter().copied().collect::<CellSet>());
        let action = match self.kind {
            "pressSpin" => return Some(Event::Input(Input::PressSpin)),
            "pressSkip" => return Some(Event::Input(Input::PressSkip)),
            "closePopup" => return Some(Event::Input(Input::ClosePopup)),
            "receipt" => return Some(Event::Input(Input::Receipt { receipt: self.receipt.take()? })),
            "animationDone" => return Some(Event::Input(Input::AnimationDone { id: self.id, stale: self.stale })),
            "wager" => Action::Wager { purchase: false, bet: None },
            "spinButton" => Action::SpinButton { enabled: self.enabled? },
            "balance" => Action::Balance { amount: amount? },
            "cellsSpin" => Action::CellsSpin { cells: set()? },
            "cellsLand" => {
                let (cells, symbols) = (self.cells.take()?, self.symbols.take()?);
                if cells.len() != symbols.len() {
                    return None;
                }
                Action::CellsLand { cells, symbols }
            }
            "phaseEnd" => Action::PhaseEnd { phase: PhaseKind::named(game, self.phase)?, line_id, index: None, amount },
            "phaseStart" => Action::PhaseStart(match self.phase.parse().ok()? {
                PhaseKind::Anticipation => Phase::Anticipation { cells: set()? },
                PhaseKind::Count => Phase::Count { count: self.count?, cells: set() },
                PhaseKind::Line => Phase::Line { line_id: line_id?, award: award?, cells: set() },
                PhaseKind::Jackpot => Phase::Jackpot { tier: self.tier?.into(), award: award? },
                PhaseKind::Total => Phase::Total { amount: amount? },
                // The full reader takes any other.
                _ => return None,
            }),
            _ => return None,
        };
        Some(Event::Client { action, round_id: self.round_id.map(Name::from) })
    }
}

/// Gives `take` what [`crate::files::event::read_event`] gives, if the text is plain and is one of the usual events.
pub fn read_plain_event<T>(
    game: &Game,
    layout: Option<&ReceiptLayout>,
    text: &str,
    take: impl FnOnce(Time, Event) -> T,
) -> Option<T> {
    if game.step_rules.as_ref().is_some_and(|rules| !rules.heights.is_empty()) {
        return None;
    }
    let mut found = ScannedFields::default();
    Scanner::whole(text, |scanner| scanner.fields(|scanner| scanner.field(game, layout, &mut found)))?;
    if found.others.iter().any(|key| may_matter_to(found.kind, key)) {
        return None;
    }
    Some(take(found.t?, found.event(game)?))
}
