//! Turns a book's events into steps. What an event only repeats is kept as a claim, to be held against them.

mod free_spins;
mod values;

use self::values::{BoardSymbol, names_cells, read_symbols, read_win};
use super::book_claims::{Claim, Claimed};
use super::book_parts::position;
use super::origins::Origins;
use crate::files::json::Json;
use crate::files::value_reader::Reader;
use crate::maths::steps::StepGrid;
use crate::model::{
    BookStyle, Cell, CellSet, CellValue, MOST_STEPS, Money, Multiple, Name, RawStep, RawWin, Rule, StepKind, words,
};

/// Events whose repeat breaks no sum, and yet makes a front end play something twice.
const SAID_ONCE: [&str; 12] = [
    "setWin",
    "setTotalWin",
    "updateTumbleWin",
    "setTumbleWin",
    "wincap",
    "winCap",
    "updateGlobalMult",
    "updateGrid",
    "boardMultiplierInfo",
    "updateExpandingWilds",
    "newExpandingWilds",
    "newStickySymbols",
];

pub struct BookEvents<'a> {
    /// Its pointers are into the book.
    pub reader: Reader<'a>,
    pub origins: Origins,
    pub steps: Vec<RawStep>,
    pub claims: Vec<Claim<'a>>,
    pub payout: Option<Money>,
    list: &'a str,
    event: usize,
    last_kind: Name,
    /// The latest board, with the rows above and below that a tumble draws on.
    board: Vec<Vec<BoardSymbol<'a>>>,
    padding: u8,
    /// Whether the latest step has yet to say what it won.
    is_step_open: bool,
    /// Whether an event of the studio's own may have changed the board since the last reveal.
    is_board_uncertain: bool,
    multiplier: Option<(Multiple, usize)>,
    cell_multipliers: Option<(Vec<CellValue>, usize)>,
    counts_from: Option<u16>,
    /// What the latest `updateFreeSpin` leaves once its spin has started, and that event.
    next_spins_left: Option<(u16, usize)>,
    /// `None` outside free spins.
    free_spins: Option<u16>,
    early_own_events: Vec<Name>,
}

impl<'a> BookEvents<'a> {
    pub fn new(reader: Reader<'a>, style: &BookStyle, origins: Origins, list: &'a str) -> Self {
        Self {
            reader,
            origins,
            list,
            steps: Vec::new(),
            claims: Vec::new(),
            payout: None,
            event: 0,
            last_kind: Name::default(),
            board: Vec::new(),
            padding: 0,
            is_step_open: false,
            is_board_uncertain: false,
            multiplier: None,
            cell_multipliers: None,
            counts_from: style.counts_from,
            next_spins_left: None,
            free_spins: None,
            early_own_events: Vec::new(),
        }
    }

    pub fn event(&mut self, index: usize, event: &'a Json) {
        self.event = index;
        if self.reader.keeps_pointer {
            self.reader.pointer = format!("{}/{index}", self.list);
        }
        let Some(kind) = self
            .reader
            .object(event)
            .and_then(|event| self.reader.field(event, "type", |reader, json| reader.valid(json.string())))
        else {
            return;
        };
        if self.steps.len() > MOST_STEPS {
            return;
        }
        let read: fn(&mut Self, &'a Json) -> Option<()> = match kind.as_str() {
            "reveal" => Self::reveal,
            "winInfo" => Self::wins,
            "prizeWinInfo" => Self::prizes,
            "tumbleBoard" => Self::tumble,
            "newExpandingWilds" => Self::expand,
            "updateGlobalMult" => Self::global_multiplier,
            "updateGrid" => Self::grid_multipliers,
            "boardMultiplierInfo" => Self::spin_multiplier,
            "freeSpinTrigger" => |read, event| read.trigger(event, false),
            "freeSpinRetrigger" => |read, event| read.trigger(event, true),
            "updateFreeSpin" => Self::counter,
            "freeSpinEnd" => Self::feature_end,
            "setTotalWin" => Self::running_total,
            "finalWin" => Self::final_win,
            "setWin" => |read, event| read.claim_amount(Claimed::SpinWin, event),
            "updateTumbleWin" | "setTumbleWin" => |read, event| {
                read.claim_amount(
                    Claimed::TumbleWin {
                        is_multiplied: read.steps.last().is_some_and(|step| step.spin_multiplier.is_some()),
                    },
                    event,
                )
            },
            "wincap" | "winCap" => |read, event| read.claim_amount(Claimed::Cap, event),
            "updateExpandingWilds" => Self::held_wilds,
            "newStickySymbols" => |read, event| read.claim_list(Claimed::NewPrizes, "newPrizes", event),
            _ => return self.own_event(kind, event),
        };
        if self.payout.is_some() {
            self.reader.note(Rule::Sequence, &format!("is a `{kind}` after `finalWin`"));
        } else if kind == self.last_kind && SAID_ONCE.contains(&kind.as_str()) {
            self.reader.note(Rule::Sequence, &format!("is a second `{kind}` with nothing between"));
        }
        read(self, event);
        self.last_kind = kind;
    }

    /// One that names cells or symbols before the step has won may have changed the board in a way that is not known.
    fn own_event(&mut self, kind: Name, event: &Json) {
        let may_change_board = self.is_step_open && names_cells(event, 0);
        self.is_board_uncertain |= may_change_board;
        match self.steps.last_mut() {
            Some(step) => {
                step.is_stated |= may_change_board;
                step.own_events.push(kind);
            }
            None => self.early_own_events.push(kind),
        }
    }

    /// The step that an event speaks of.
    fn latest(&mut self) -> Option<usize> {
        if self.steps.is_empty() && self.reader.defects.is_empty() {
            self.reader.note(Rule::Sequence, "comes before the first `reveal`");
        }
        self.steps.len().checked_sub(1)
    }

    /// Notes that a field of the latest step is at this pointer in the present event.
    fn came_from(&mut self, ours: &str, theirs: &str) {
        self.origins.note(
            format_args!("/steps/{}{ours}", self.steps.len().saturating_sub(1)),
            format_args!("{}/{}{theirs}", self.list, self.event),
        );
    }

    fn money(&mut self, object: &Json, key: &str) -> Option<Money> {
        self.reader.field(object, key, |reader, json| reader.valid(json.money()))
    }

    fn claim(&mut self, what: Claimed, event: &'a Json, amount: Money) -> Option<()> {
        let step = self.latest()?;
        self.claims.push(Claim { what, step, index: self.event, event, amount, padding: self.padding });
        Some(())
    }

    fn claim_amount(&mut self, what: Claimed, event: &'a Json) -> Option<()> {
        let amount = self.money(event, "amount")?;
        self.is_step_open &= what == Claimed::Cap;
        self.claim(what, event, amount)
    }

    fn claim_list(&mut self, what: Claimed, key: &str, event: &'a Json) -> Option<()> {
        self.positions(event, key)?;
        self.claim(what, event, Money::ZERO)
    }

    fn positions(&mut self, object: &Json, key: &str) -> Option<Vec<Cell>> {
        let padding = self.padding;
        self.reader.field(object, key, |reader, json| {
            reader.list(json, |reader, json| reader.valid(position(reader.game, json, padding)))
        })
    }

    fn push_step(&mut self, kind: StepKind) {
        let mut shown = StepGrid::default();
        shown.grid.0.reserve_exact(self.board.len());
        for (reel, symbols) in (0..).zip(&self.board) {
            let in_play = &symbols[self.padding.into()..symbols.len() - usize::from(self.padding)];
            shown.grid.0.push(in_play.iter().map(|&(name, ..)| name.clone()).collect());
            for (row, &(_, multiplier, prize)) in
                (0..).zip(in_play).filter(|(_, symbol)| symbol.1.is_some() || symbol.2.is_some())
            {
                shown.values.push(CellValue { cell: Cell::new(reel, row), multiplier, prize });
            }
        }
        let own_events = std::mem::take(&mut self.early_own_events);
        self.steps.push(RawStep {
            values: shown.values,
            is_stated: self.is_board_uncertain,
            own_events,
            ..RawStep::of(kind, shown.grid)
        });
        self.is_step_open = true;
        self.came_from("", "");
        self.give_multipliers();
    }

    /// The latest that the book has announced hold for the latest step.
    fn give_multipliers(&mut self) {
        let (index, Some(step)) = (self.steps.len().saturating_sub(1), self.steps.last_mut()) else { return };
        step.multiplier = Some(self.multiplier.map(|(multiplier, _)| multiplier).unwrap_or_default());
        step.cell_multipliers = self.cell_multipliers.as_ref().map(|(values, _)| values.clone());
        if let Some((_, event)) = self.multiplier {
            self.origins
                .note(format_args!("/steps/{index}/multiplier"), format_args!("{}/{event}/globalMult", self.list));
        }
        if let Some((_, event)) = self.cell_multipliers {
            self.origins.note(
                format_args!("/steps/{index}/cellMultipliers"),
                format_args!("{}/{event}/gridMultipliers", self.list),
            );
        }
    }

    fn reveal(&mut self, event: &'a Json) -> Option<()> {
        let board = self.reader.field(event, "board", read_symbols)?;
        let game = self.reader.game;
        // A game can be built with no padding, and then its positions do not count any.
        let padding = u8::from(board.first().is_none_or(|reel| reel.len() != usize::from(game.height(0))));
        let is_whole = board.len() == usize::from(game.reels)
            && (0..).zip(&board).all(|(reel, symbols)| symbols.len() == usize::from(game.height(reel) + 2 * padding));
        if !is_whole {
            let problem =
                format!("is not {} reels of {} rows, with a row above and below or with none", game.reels, game.rows);
            self.reader.within("board", |reader| reader.note(Rule::InvalidValue, &problem));
            return None;
        }
        (self.board, self.padding, self.is_board_uncertain) = (board, padding, false);
        let counted = self.next_spins_left.take();
        let game_type = event.get("gameType").and_then(|name| name.string().ok()).unwrap_or_default();
        let kind = match game_type.as_str() {
            "basegame" => Some(StepKind::Spin),
            "freegame" => Some(StepKind::FreeSpin),
            _ if self.free_spins.is_some() => Some(StepKind::FreeSpin),
            _ if counted.is_some() && game.has_step(StepKind::Respin) => Some(StepKind::Respin),
            _ if self.steps.last().is_some_and(|last| last.kind() == StepKind::Respin) => Some(StepKind::Respin),
            _ => self.steps.is_empty().then_some(StepKind::Spin),
        };
        if kind == Some(StepKind::FreeSpin)
            && self.free_spins.is_none()
            && self.steps.iter().any(|step| step.feature_win.is_some())
        {
            self.reader.note(Rule::Sequence, "is a free spin after `freeSpinEnd`");
        }
        self.push_step(kind.unwrap_or(StepKind::Other));
        let index = self.steps.len() - 1;
        if kind.is_none() && !game_type.is_empty() && game_type.parse::<StepKind>().is_err() {
            self.steps[index].name = game_type;
        }
        if let Some((left, at)) = counted {
            self.steps[index].spins_left = Some(left);
            self.origins.note(format_args!("/steps/{index}/spinsLeft"), format_args!("{}/{at}/amount", self.list));
        }
        self.came_from("/reels", "/board");
        let placed = if self.origins.are_kept() { game.cells() } else { CellSet::default() };
        for cell in placed.iter() {
            self.came_from(
                &format!("/reels/{}/{}", cell.reel, cell.row),
                &format!("/board/{}/{}", cell.reel, cell.row + padding),
            );
        }
        if let Some(marks) = self.reader.optional(event, "anticipation", |reader, json| {
            reader.list(json, |reader, json| reader.valid(json.count()))
        }) {
            self.steps[index].tease =
                Some((0..game.reels).zip(marks).filter(|&(_, mark)| mark > 0).map(|(reel, _)| reel).collect());
            self.came_from("/tease", "/anticipation");
            self.claim(Claimed::Anticipation, event, Money::ZERO);
        }
        Some(())
    }

    /// Makes sure that a list of wins has a grid of its own to belong to.
    fn winning_step(&mut self) -> Option<usize> {
        let index = self.latest()?;
        if !std::mem::take(&mut self.is_step_open) && self.steps[index].own_events.is_empty() {
            self.reader.note(Rule::Sequence, "lists wins after its grid's wins have been listed or summed up");
        }
        self.came_from("/wins", "/wins");
        Some(index)
    }

    fn wins(&mut self, event: &'a Json) -> Option<()> {
        let (index, padding) = (self.winning_step()?, self.padding);
        let mut wins = self
            .reader
            .field(event, "wins", |reader, json| reader.list(json, |reader, json| read_win(reader, json, padding)))?;
        // The SDK's cluster game multiplies a paid spin by what an earlier round left on the cells, and announces none of it.
        if self.cell_multipliers.is_none() && self.free_spins.is_none() && self.steps[index].values.is_empty() {
            for (win, json) in wins.iter_mut().zip(event.get("wins")?.items().ok()?) {
                let on_cells =
                    json.get("clusterSize").and(json.at("/meta/clusterMult")).and_then(|stated| stated.multiple().ok());
                win.stated_multiplier = on_cells.filter(|&multiplier| multiplier != Multiple::ONE);
            }
        }
        let first = self.steps[index].wins.len();
        for number in (0..wins.len()).filter(|_| self.origins.are_kept()).collect::<Vec<_>>() {
            for (ours, theirs) in [
                ("", ""),
                ("/lineId", "/meta/lineIndex"),
                ("/symbol", "/symbol"),
                ("/cells", "/positions"),
                ("/award", "/win"),
            ] {
                self.came_from(&format!("/wins/{}{ours}", first + number), &format!("/wins/{number}{theirs}"));
            }
        }
        // A game with a multiplier of its own making may announce it nowhere else.
        if self.multiplier.is_none()
            && let Some(Ok(multiplier)) = event.at("/wins/0/meta/globalMult").map(Json::multiple)
        {
            self.steps[index].multiplier = Some(multiplier);
            self.came_from("/multiplier", "/wins/0/meta/globalMult");
        }
        self.steps[index].wins.extend(wins);
        let total = self.money(event, "totalWin")?;
        self.claim(Claimed::Wins, event, total)
    }

    fn prizes(&mut self, event: &'a Json) -> Option<()> {
        let (index, cells) = (self.winning_step()?, self.positions(event, "wins")?);
        let (total, step) = (self.money(event, "totalWin")?, &mut self.steps[index]);
        let symbol = cells.first().and_then(|&cell| step.reels.as_ref()?.get(cell))?.clone();
        step.wins.push(RawWin::new(None, symbol, cells, total));
        self.came_from("/wins/0/award", "/totalWin");
        self.claim(Claimed::PaidPrizes, event, total)
    }

    /// New symbols go on top of what is left of each reel, its padding included.
    fn tumble(&mut self, event: &'a Json) -> Option<()> {
        self.latest()?;
        let removed: CellSet = self.positions(event, "explodingSymbols")?.into_iter().collect();
        let mut new_symbols = self.reader.field(event, "newSymbols", read_symbols)?;
        new_symbols.resize(self.board.len(), Vec::new());
        let mut is_refilled = true;
        for ((reel, symbols), new) in (0..).zip(&mut self.board).zip(new_symbols) {
            let gone = removed.on_reel(reel);
            if gone.is_empty() && new.is_empty() {
                continue;
            }
            let before = std::mem::take(symbols);
            if new.len() != gone.len() && std::mem::take(&mut is_refilled) {
                let problem = format!(
                    "has {}, where the tumble removes {} from that reel",
                    words::counted(new.len(), "symbol"),
                    gone.len()
                );
                self.reader.within(&format!("newSymbols/{reel}"), |reader| reader.note(Rule::WrongTumble, &problem));
            }
            let is_gone = |row: u8| {
                row.checked_sub(self.padding)
                    .is_some_and(|row| row < Cell::MAX_SIDE && gone.contains(Cell::new(reel, row)))
            };
            let left = (0..).zip(&before).filter(|&(row, _)| !is_gone(row)).map(|(_, &symbol)| symbol);
            *symbols = new.into_iter().chain(before.iter().copied().cycle()).take(gone.len()).chain(left).collect();
        }
        self.is_board_uncertain |= !is_refilled;
        self.push_step(StepKind::Tumble);
        self.steps.last_mut()?.removed = Some(removed.iter().collect());
        self.came_from("/removed", "/explodingSymbols");
        self.came_from("/reels", "/newSymbols");
        Some(())
    }

    fn expand(&mut self, event: &'a Json) -> Option<()> {
        self.latest()?;
        let (cells, padding) = (self.positions(event, "newWilds")?, usize::from(self.padding));
        for (number, (cell, wild)) in cells.into_iter().zip(event.get("newWilds")?.items().ok()?).enumerate() {
            let reel = self.board.get_mut(usize::from(cell.reel))?;
            let source = *reel.get(usize::from(cell.row) + padding)?;
            let is_wild = self.reader.game.symbol(source.0).is_some_and(|symbol| symbol.wild);
            if !is_wild || wild.given("mult").is_some_and(|stated| stated.multiple().ok() != source.1) {
                let problem = format!(
                    "is not what the board has there, which is {} at {}",
                    source.0,
                    source.1.unwrap_or_default()
                );
                self.reader.within(&format!("newWilds/{number}"), |reader| reader.note(Rule::WrongTransform, &problem));
            }
            let rows = padding..reel.len() - padding;
            reel[rows].fill(source);
        }
        self.push_step(StepKind::Transform);
        Some(())
    }

    fn held_wilds(&mut self, event: &'a Json) -> Option<()> {
        if !self.is_step_open && !self.steps.is_empty() {
            self.reader.note(Rule::Sequence, "shows the held wilds after their spin's wins");
        }
        self.claim_list(Claimed::HeldWilds, "existingWilds", event)
    }

    /// It comes before a spin's reveal, and after a tumble's new symbols.
    fn global_multiplier(&mut self, event: &'a Json) -> Option<()> {
        self.multiplier =
            Some((self.reader.field(event, "globalMult", |reader, json| reader.valid(json.multiple()))?, self.event));
        if self.is_step_open && self.next_spins_left.is_none() {
            self.give_multipliers();
        }
        Some(())
    }

    fn grid_multipliers(&mut self, event: &'a Json) -> Option<()> {
        let read_reel = |reader: &mut Reader, json: &Json| {
            reader.list(json, |reader, json| reader.valid(json.number()).map(Multiple::new))
        };
        let reels = self.reader.field(event, "gridMultipliers", |reader, json| reader.list(json, read_reel))?;
        let on = |cell: Cell| *reels.get(usize::from(cell.reel))?.get(usize::from(cell.row))?;
        let values = self.reader.game.cells().iter().filter_map(|cell| Some(CellValue::multiplying(cell, on(cell)?)));
        self.cell_multipliers = Some((values.collect(), self.event));
        if self.is_step_open && self.next_spins_left.is_none() {
            self.give_multipliers();
        }
        Some(())
    }

    fn spin_multiplier(&mut self, event: &'a Json) -> Option<()> {
        let index = self.latest()?;
        let multiplier = self.reader.field(event, "winInfo", |reader, info| {
            reader.field(info, "boardMult", |reader, json| reader.valid(json.multiple()))
        })?;
        (self.steps[index].spin_multiplier, self.is_step_open) = (Some(multiplier), false);
        self.came_from("/spinMultiplier", "/winInfo/boardMult");
        self.claim(Claimed::SpinMultiplier, event, Money::ZERO)
    }

    fn running_total(&mut self, event: &'a Json) -> Option<()> {
        let (index, amount) = (self.latest()?, self.money(event, "amount")?);
        self.is_step_open = false;
        if self.steps[index].total.is_some() {
            return self.claim(Claimed::Total, event, amount);
        }
        self.steps[index].total = Some(amount);
        self.came_from("/total", "/amount");
        Some(())
    }

    fn final_win(&mut self, event: &'a Json) -> Option<()> {
        if self.next_spins_left.is_some() {
            self.reader.note(Rule::SpinsLeft, "ends the round after a spin has been counted and not played");
        }
        self.payout = Some(self.money(event, "amount")?);
        self.origins.note(format_args!("/payout"), format_args!("{}/{}/amount", self.list, self.event));
        Some(())
    }
}
