//! Where a game's receipts have each field, worked out once for a log. Our own form is one such layout.

use rust_decimal::prelude::ToPrimitive;

use crate::files::mapping::{pointer, spellings};
use crate::files::receipt::PLAYER_KEYS;
use crate::model::{CellForm, CellShape, Game, GridForm, Mapping, Name, Optional, WireFormat, is_same_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ReceiptField {
    RoundId,
    Currency,
    Bet,
    Reels,
    Reveal,
    JackpotCount,
    JackpotCells,
    JackpotTier,
    JackpotAward,
    LineWins,
    Payout,
    Balance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WinField {
    LineId,
    Symbol,
    Cells,
    Count,
    Award,
}

#[derive(Clone, Debug)]
pub(super) enum Branch<F> {
    Field(F),
    Object(KeyTree<F>),
    /// With its place in [`PLAYER_KEYS`].
    Player(usize),
}

#[derive(Clone, Debug)]
pub(super) struct KnownKey<F> {
    name: Box<str>,
    /// As a machine writes it, with its quotes and its colon.
    pub written: Box<str>,
    pub branch: Branch<F>,
}

/// The keys of one object that lead to fields.
#[derive(Clone, Debug)]
pub(super) struct KeyTree<F> {
    pub keys: Vec<KnownKey<F>>,
    /// A bit for each key that must be there.
    pub required: u64,
}

impl<F> KeyTree<F> {
    fn new() -> Self {
        Self { keys: Vec::new(), required: 0 }
    }

    /// `None` if the path is empty, or runs into that of another field.
    fn add(&mut self, path: &str, field: F, is_required: bool) -> Option<()> {
        let pointer = pointer(path);
        let keys: Vec<String> =
            pointer.split('/').skip(1).map(|key| key.replace("~1", "/").replace("~0", "~")).collect();
        let (last, holders) = keys.split_last()?;
        let mut tree = self;
        for holder in holders {
            let index = tree.position(holder).unwrap_or_else(|| tree.push(holder, Branch::Object(Self::new())));
            tree.required |= u64::from(is_required) << index;
            let Branch::Object(inner) = &mut tree.keys[index].branch else { return None };
            tree = inner;
        }
        if tree.position(last).is_some() {
            return None;
        }
        let index = tree.push(last, Branch::Field(field));
        tree.required |= u64::from(is_required) << index;
        Some(())
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|known| is_same_name(&known.name, key))
    }

    fn push(&mut self, key: &str, branch: Branch<F>) -> usize {
        let written = format!("{}:", serde_json::Value::from(key)).into();
        self.keys.push(KnownKey { name: key.into(), written, branch });
        self.keys.len() - 1
    }
}

/// What each way of writing a symbol or a tier stands for. The first that fits counts.
#[derive(Clone, Debug, Default)]
pub(super) struct NameTable {
    pub strings: Vec<(Box<str>, Name)>,
    pub numbers: Vec<(u64, Name)>,
    pub null: Option<Name>,
}

impl NameTable {
    fn new<'a>(
        listed: &std::collections::BTreeMap<Name, serde_json::Value>,
        of_game: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<Self> {
        let mut table = Self::default();
        for (name, theirs) in listed {
            of_game.clone().find(|known| known == name)?;
            for spelling in spellings(theirs) {
                table.strings.extend(spelling.as_str().map(|text| (text.into(), name.clone())));
                table.numbers.extend(spelling.as_u64().map(|number| (number, name.clone())));
                if spelling.is_null() {
                    table.null.get_or_insert_with(|| name.clone());
                }
            }
        }
        table.strings.extend(of_game.filter(|name| !listed.contains_key(*name)).map(|name| (name.into(), name.into())));
        Some(table)
    }
}

#[derive(Clone, Debug)]
pub struct ReceiptLayout {
    pub(super) receipt: KeyTree<ReceiptField>,
    pub(super) win: KeyTree<WinField>,
    /// Of a cell that is an object: 0 for its reel, and 1 for its row.
    pub(super) cell: KeyTree<usize>,
    /// Of a place in the grid that is an object.
    pub(super) symbol: Option<KeyTree<()>>,
    pub(super) symbols: NameTable,
    pub(super) tiers: NameTable,
    /// How many minor units their 1 is, as its digits and its number of decimals.
    pub(super) unit: (u64, u32),
    pub(super) has_money_strings: bool,
    pub(super) grid: GridForm,
    pub(super) cells: CellForm,
    /// Whether a cell is `[reel, row]` from 0.
    pub(super) has_our_cells: bool,
    pub(super) has_counts_for_cells: bool,
    pub(super) line_offset: i64,
    pub(super) is_theirs: bool,
}

impl ReceiptLayout {
    /// `None` if the game's receipts are left to the full reader.
    pub fn of(game: &Game) -> Option<Self> {
        if game.pick_bonus.is_some() || game.step_rules.is_some() {
            return None;
        }
        match game.wire.as_deref() {
            None => Self::through(game, &our_form(), false),
            Some(WireFormat::Mapped(mapping)) => Self::through(game, mapping, true),
            Some(WireFormat::Books { .. } | WireFormat::SteppedBooks(_)) => None,
        }
    }

    fn through(game: &Game, mapping: &Mapping, is_theirs: bool) -> Option<Self> {
        if mapping.cells.form == CellShape::RowPerReel {
            return None;
        }
        let (mut win, has_counts_for_cells) = (KeyTree::new(), mapping.has_counts_for_cells("lineWins"));
        for (name, field, is_read) in [
            ("lineWins.lineId", WinField::LineId, true),
            ("lineWins.symbol", WinField::Symbol, true),
            ("lineWins.cells", WinField::Cells, !has_counts_for_cells),
            ("lineWins.count", WinField::Count, mapping.fields.contains_key("lineWins.count")),
            ("lineWins.award", WinField::Award, true),
        ] {
            if is_read {
                win.add(mapping.fields.get(name)?, field, true)?;
            }
        }
        let mut cell = KeyTree::new();
        for (index, key) in mapping.cells.keys().into_iter().enumerate() {
            cell.add(&crate::files::json::pointer_segment(key), index, true)?;
        }
        let mut symbol = None;
        if let Some(path) = &mapping.grid.symbol {
            symbol.insert(KeyTree::new()).add(path, (), true)?;
        }
        let tiers = game.jackpot.as_ref().map(|jackpot| NameTable::new(&mapping.tiers, jackpot.tier_names()));
        let unit = mapping.money.unit.map_or(rust_decimal::Decimal::ONE, |unit| unit.as_decimal());
        let counts_padding = mapping.cells.padded && mapping.grid.padding[0] > 0;
        Some(Self {
            receipt: receipt_keys(game, mapping)?,
            win,
            cell,
            symbol,
            symbols: NameTable::new(&mapping.symbols, game.symbol_names())?,
            tiers: tiers.unwrap_or_else(|| Some(NameTable::default()))?,
            unit: (unit.mantissa().to_u64()?, unit.scale()),
            has_money_strings: mapping.money.strings,
            grid: mapping.grid.clone(),
            cells: mapping.cells.clone(),
            has_our_cells: mapping.cells.form == CellShape::ReelRow && mapping.cells.base == 0 && !counts_padding,
            has_counts_for_cells,
            line_offset: mapping.line_offset.into(),
            is_theirs,
        })
    }
}

fn our_form() -> Mapping {
    let path = |field: &str| field.strip_prefix("lineWins.").unwrap_or(field).to_owned();
    Mapping { fields: Mapping::FIELDS.map(|field| (field.into(), path(field))).into(), ..Mapping::default() }
}

/// In the order in which reelcheck writes them, which is the order in which they are looked for.
fn receipt_keys(game: &Game, mapping: &Mapping) -> Option<KeyTree<ReceiptField>> {
    let has_jackpot = game.jackpot.is_some();
    let fields = [
        ("roundId", ReceiptField::RoundId, true),
        ("currency", ReceiptField::Currency, mapping.fields.contains_key("currency")),
        ("bet", ReceiptField::Bet, true),
        ("reels", ReceiptField::Reels, true),
        ("reveal", ReceiptField::Reveal, game.carries(Optional::Reveal)),
        ("jackpot.count", ReceiptField::JackpotCount, has_jackpot),
        ("jackpot.cells", ReceiptField::JackpotCells, has_jackpot),
        ("jackpot.tier", ReceiptField::JackpotTier, has_jackpot),
        ("jackpot.award", ReceiptField::JackpotAward, has_jackpot),
        ("lineWins", ReceiptField::LineWins, true),
        ("payout", ReceiptField::Payout, true),
        ("balance", ReceiptField::Balance, game.carries(Optional::Balance)),
    ];
    let mut tree = KeyTree::new();
    for (name, field, is_read) in fields {
        if is_read {
            tree.add(mapping.fields.get(name)?, field, field != ReceiptField::Currency)?;
        }
    }
    for (rank, key) in PLAYER_KEYS.into_iter().enumerate() {
        if tree.position(key).is_some() {
            return None;
        }
        tree.push(key, Branch::Player(rank));
    }
    Some(tree)
}
