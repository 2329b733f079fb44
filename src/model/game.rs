//! A game as its file describes it: the grid, the symbols, the lines and the jackpot.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use schemars::JsonSchema;
use serde::Deserialize;

use super::bonus_config::{BoardKind, PickBonus};
use super::limits::Limits;
use super::mapping::Optional;
use super::market::Market;
use super::mechanic::Mechanic;
use super::money::Money;
use super::name::is_same_name;
use super::play_controls::{PlayControls, Speed};
use super::step_kind::StepKind;
use super::step_rules::{RestoredPart, StepRules};
use super::time::Time;
use super::{Cell, CellSet, Mapping, Multiple, Name, Rule, WireFormat};

/// Everything that the rules know about a game. It comes from a game file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    pub id: Name,
    pub reels: u8,
    pub rows: u8,
    pub symbols: Vec<Symbol>,
    /// Only a version 2 game that does not win by lines can leave them out.
    #[serde(default)]
    pub lines: Vec<Line>,
    pub jackpot: Option<Jackpot>,
    pub pick_bonus: Option<PickBonus>,
    #[serde(default, rename = "declaresInHelp")]
    pub declares: Declared,
    pub design_target: Option<Multiple>,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub required_styles: RequiredStyles,
    /// Speed modes, autoplay, bet levels and a timeout.
    pub play_controls: Option<PlayControls>,
    /// Receipt rules that block in this game, beyond those that always do.
    #[serde(default)]
    pub blocking: Vec<Rule>,
    /// Fields that this game's receipts do not carry.
    #[serde(default)]
    pub omits: Vec<Optional>,
    /// Only a version 2 game has them, and its receipts have steps.
    #[serde(skip)]
    pub step_rules: Option<Arc<StepRules>>,
    /// The file's JSON on one line, with every limit filled in. An outside client is sent this.
    #[serde(skip)]
    pub written: String,
    /// Names this version of the game file, whatever its layout and order of keys.
    #[serde(skip)]
    pub hash: String,
    #[serde(skip)]
    pub wire: Option<Arc<WireFormat>>,
    /// The one that it is judged under.
    #[serde(skip)]
    pub market: Option<Arc<Market>>,
    /// Those of its project, among which a file can choose.
    #[serde(skip)]
    pub project_markets: Vec<Arc<Market>>,
    /// Where it was read from. A built-in game has none.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// The pictures beside that file, by their names in capitals. They are no part of its hash.
    #[serde(skip)]
    pub art: BTreeMap<Name, ArtFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArtFile {
    pub path: PathBuf,
    pub changed: Option<SystemTime>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
pub struct Symbol {
    pub name: Name,
    /// What it pays, by the least length of a run from the left, or the least number of symbols.
    #[serde(default)]
    pub pays: BTreeMap<u8, Multiple>,
    #[serde(default)]
    pub wild: bool,
    /// No wild stands in for a scatter.
    #[serde(default)]
    pub scatter: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
pub struct Line {
    pub id: i64,
    /// The row on each reel.
    pub rows: Vec<u8>,
}

impl Line {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.rows).map(|(reel, &row)| Cell::new(reel, row))
    }
}

/// A prize for enough of one symbol, anywhere on the grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
pub struct Jackpot {
    pub symbol: Name,
    /// By rising count.
    pub tiers: Vec<Tier>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
pub struct Tier {
    pub name: Name,
    pub count: usize,
    pub multiple: Multiple,
}

impl Jackpot {
    /// The count from which one more symbol wins: the lowest tier's, less one.
    pub fn one_short(&self) -> usize {
        self.tiers.first().map_or(0, |tier| tier.count.saturating_sub(1))
    }

    pub fn tier_for(&self, count: usize) -> Option<&Tier> {
        self.tiers.iter().rfind(|tier| tier.count <= count)
    }

    pub fn tier(&self, name: &str) -> Option<&Tier> {
        self.tiers.iter().find(|tier| tier.name == name)
    }

    pub fn tier_names(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::once(NO_TIER).chain(self.tiers.iter().map(|tier| tier.name.as_str()))
    }
}

impl Game {
    #[inline]
    pub fn cells(&self) -> CellSet {
        match &self.step_rules {
            Some(rules) if !rules.heights.is_empty() => self.cells_of_uneven_reels(),
            _ => CellSet::grid(self.reels, self.rows),
        }
    }

    /// Apart, so that [`Self::cells`], which is asked at every event, stays small enough to be inlined.
    #[inline(never)]
    fn cells_of_uneven_reels(&self) -> CellSet {
        (0..self.reels).flat_map(|reel| self.reel(reel)).collect()
    }

    /// The rows of one reel.
    pub fn height(&self, reel: u8) -> u8 {
        self.step_rules.as_ref().and_then(|rules| rules.heights.get(usize::from(reel)).copied()).unwrap_or(self.rows)
    }

    /// Whether a round can have a step of this kind after its first.
    pub fn has_step(&self, kind: StepKind) -> bool {
        let Some(rules) = &self.step_rules else { return false };
        let has_package =
            self.pick_bonus.iter().flat_map(|bonus| &bonus.boards).any(|board| board.scenario == BoardKind::FreeSpins);
        rules.later_kinds().contains(&kind) || (kind == StepKind::FreeSpin && has_package)
    }

    /// A version 1 game always does.
    pub fn shows_miss(&self) -> bool {
        self.step_rules.as_ref().is_none_or(|rules| rules.shows_miss)
    }

    /// Whether a restore must show this again. In a version 1 game it must show all.
    pub fn restores(&self, part: RestoredPart) -> bool {
        self.step_rules.as_ref().is_none_or(|rules| rules.restore_shows.contains(&part))
    }

    pub fn reel(&self, reel: u8) -> impl Iterator<Item = Cell> {
        (0..self.height(reel)).map(move |row| Cell::new(reel, row))
    }

    /// The reveal order of a game whose receipts give none: reel by reel, from the left.
    pub fn reveal_by_reel(&self) -> Vec<CellSet> {
        (0..self.reels).map(|reel| self.reel(reel).collect()).collect()
    }

    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| is_same_name(&symbol.name, name))
    }

    pub fn art_of(&self, symbol: &str) -> Option<&ArtFile> {
        if self.art.is_empty() { None } else { self.art.get(symbol.to_uppercase().as_str()) }
    }

    pub fn symbol_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.symbols.iter().map(|symbol| symbol.name.as_str())
    }

    pub fn line(&self, id: i64) -> Option<&Line> {
        self.lines.iter().find(|line| line.id == id)
    }

    /// Whether a round can come to within one symbol of the jackpot.
    pub fn has_anticipation(&self) -> bool {
        self.jackpot.as_ref().is_some_and(|jackpot| jackpot.one_short() > 0)
    }

    pub fn has(&self, mechanic: Mechanic) -> bool {
        match mechanic {
            Mechanic::Rounds => true,
            Mechanic::Bonus => self.pick_bonus.is_some(),
            Mechanic::Steps => self.step_rules.is_some(),
            Mechanic::Controls => self.play_controls.is_some(),
            Mechanic::Market => self.market.is_some(),
            // A fixture or a trace brings its own modal, and a trace says whether it was observed.
            Mechanic::Modal | Mechanic::Outside => false,
        }
    }

    pub fn sells_bonus(&self) -> bool {
        self.pick_bonus.as_ref().is_some_and(|bonus| bonus.purchase.is_some())
    }

    /// Whether a trace's events on speed, autoplay and the bet are ours. In any other game they may be a studio's own.
    pub fn reads_controls(&self) -> bool {
        self.play_controls.is_some() || self.market.is_some()
    }

    /// `None` if they are the usual ones.
    pub fn limits_at(&self, mode: Speed) -> Option<Limits> {
        Some(self.play_controls.as_ref()?.speeds.get(&mode)?.over(&self.limits))
    }

    /// Whether the game has this mode, and its market allows it.
    pub fn offers_speed(&self, mode: Speed) -> bool {
        mode == Speed::Normal
            || (self.limits_at(mode).is_some()
                && !self.market.as_ref().is_some_and(|market| market.forbids_speed(mode)))
    }

    /// What each way of buying a feature costs.
    pub fn prices(&self) -> impl Iterator<Item = Multiple> {
        let of_bonus = self.pick_bonus.iter().filter_map(|bonus| Some(bonus.purchase.as_ref()?.price));
        let modes = self.step_rules.iter().flat_map(|rules| &rules.modes);
        of_bonus.chain(modes.filter(|mode| mode.buys.is_some()).map(|mode| mode.cost))
    }

    /// How long its client waits for the answer to a wager.
    pub fn timeout(&self) -> Option<Time> {
        self.play_controls.as_ref()?.timeout_ms
    }

    pub fn bet_levels(&self) -> &[Money] {
        self.play_controls.as_ref().map_or(&[], |controls| &controls.bet_levels)
    }

    /// Whether its market has the clause that this rule enforces.
    pub fn is_bound_by(&self, rule: Rule) -> bool {
        self.market.as_ref().is_some_and(|market| market.clause_of(rule).is_some())
    }

    /// A price is many times a bet, and so a limit on the stake is taken to rule it out.
    pub fn market_allows_purchase(&self) -> bool {
        !self.is_bound_by(Rule::MarketPurchase) && !self.is_bound_by(Rule::StakeSent)
    }

    pub fn with_market(&self, market: Option<Arc<Market>>) -> Arc<Self> {
        Arc::new(Self { market, ..self.clone() })
    }

    /// This game, under the markets that were chosen for another.
    pub fn with_markets_of(&self, other: &Self) -> Arc<Self> {
        Arc::new(Self { market: other.market.clone(), project_markets: other.project_markets.clone(), ..self.clone() })
    }

    /// The game file as a client is sent it, with the market's profile as `market`.
    pub fn for_client(&self) -> String {
        match (&self.market, self.written.strip_suffix('}')) {
            (Some(market), Some(open)) => {
                format!("{open},\"market\":{}}}", serde_json::to_string(market).unwrap_or_default())
            }
            _ => self.written.clone(),
        }
    }

    pub fn carries(&self, field: Optional) -> bool {
        let is_dropped = match self.wire.as_deref() {
            Some(WireFormat::Mapped(mapping)) => mapping.omits.contains(&field),
            Some(WireFormat::Books { .. } | WireFormat::SteppedBooks(_)) => true,
            None => false,
        };
        !self.omits.contains(&field) && !is_dropped
    }

    pub fn mapping(&self) -> Option<&Mapping> {
        if let WireFormat::Mapped(mapping) = self.wire.as_deref()? { Some(mapping) } else { None }
    }

    pub fn with_wire_format(&self, wire: Option<Arc<WireFormat>>) -> Arc<Self> {
        Arc::new(Self { wire, ..self.clone() })
    }
}

/// Figures for the help that nothing else in a game file gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Declared {
    /// A share, such as 0.97.
    pub rtp: Option<Multiple>,
    pub max_bet: Option<Money>,
    pub currency: Option<Name>,
}

/// The tier of a round with no jackpot.
pub const NO_TIER: &str = "none";

/// Where the rules allow two styles, a game can require one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RequiredStyles {
    /// The bet comes off the balance on screen as it is placed, and not when the server answers.
    pub debit_at_press: bool,
    /// A skip before the receipt takes effect when that comes, and is not dropped.
    pub queue_early_skip: bool,
}
