//! A simulation, as tables.

use crate::maths::bonus::{Estimate, Simulation};
use crate::model::words::{self, printable};

/// What a figure measures, and so how it is written.
#[derive(Clone, Copy, PartialEq)]
pub enum EstimateUnit {
    Times,
    Percent,
    Spins,
}

pub struct EstimateRow {
    pub label: String,
    pub estimate: Estimate,
    pub unit: EstimateUnit,
}

pub struct EstimateSection {
    pub title: String,
    pub rows: Vec<EstimateRow>,
}

pub const HEADINGS: [&str; 3] = ["Simulated", "99% interval", "Exact"];

impl EstimateRow {
    /// The cells under [`HEADINGS`].
    pub fn cells(&self) -> [String; 3] {
        let figure = |value: f64| match self.unit {
            EstimateUnit::Times => format!("{value:.3}×"),
            EstimateUnit::Percent => format!("{:.3}%", value * 100.0),
            EstimateUnit::Spins => format!("{value:.2}"),
        };
        let Estimate { mean, low, high, samples, exact } = self.estimate;
        let exact = exact.map_or_else(|| "–".to_owned(), figure);
        match samples {
            0 => ["none came".to_owned(), "–".to_owned(), exact],
            _ => [figure(mean), format!("{} to {}", figure(low), figure(high)), exact],
        }
    }
}

fn row(label: impl AsRef<str>, estimate: Estimate, unit: EstimateUnit) -> EstimateRow {
    EstimateRow { label: printable(label.as_ref()), estimate, unit }
}

fn section(title: impl Into<String>, rows: impl IntoIterator<Item = EstimateRow>) -> EstimateSection {
    EstimateSection { title: title.into(), rows: rows.into_iter().collect() }
}

pub fn frequency(found: &Simulation) -> EstimateSection {
    let triggers = found.triggers.iter();
    let triggers =
        triggers.map(|(trigger, &chance)| row(format!("Chance by {}", trigger.name()), chance, EstimateUnit::Percent));
    let spins = row("Spins", found.spins_to_bonus, EstimateUnit::Spins);
    section("Spins to a bonus, against 1/p", [spins].into_iter().chain(triggers))
}

pub fn until_collect(found: &Simulation) -> EstimateSection {
    let rows = found.until_collect.iter().map(|level| {
        let name = format!("{} level {}: {}/({}+1)", level.board, level.level, level.sum, level.collects);
        row(name, level.value, EstimateUnit::Times)
    });
    section("Pick until Collect with no limit on picks, against Σv/(C+1)", rows)
}

pub fn capped(found: &Simulation) -> EstimateSection {
    let bitten = found.boards.iter().filter(|board| board.capped.best() > 0.0);
    let never = if bitten.clone().count() == 0 { ": never" } else { "" };
    let title = format!("How often the cap of {}× bites{never}", found.cap);
    section(title, bitten.map(|board| row(board.name(), board.capped, EstimateUnit::Percent)))
}

pub fn returns(found: &Simulation) -> EstimateSection {
    let bought = found.purchase.iter().flat_map(|sale| {
        let value = format!("Its value (price {}×, fair {:.2}×)", sale.price, sale.fair_price);
        [row("Return on a purchase", sale.rtp, EstimateUnit::Percent), row(value, sale.value, EstimateUnit::Times)]
    });
    let title = format!("Return, against the declared {:.2}%", found.declared_rtp * 100.0);
    section(title, [row("Return on spins", found.rtp, EstimateUnit::Percent)].into_iter().chain(bought))
}

pub fn bets(found: &Simulation) -> EstimateSection {
    let bets = found.bets.iter();
    let chances =
        bets.map(|at| row(format!("Chance of a bonus at a bet of {}", at.bet), at.chance, EstimateUnit::Percent));
    let values = found.bets.iter().map(|at| {
        let name = format!("Mean prize at a bet of {}: {:.0}", at.bet, at.value.mean * at.bet.0 as f64);
        row(name, at.value, EstimateUnit::Times)
    });
    section("The bet scales the prizes, and not the chance", chances.chain(values))
}

pub fn headline(found: &Simulation) -> String {
    let objections = found.objections();
    if objections.is_empty() { "Nothing contradicts the declared return.".to_owned() } else { objections.join(" ") }
}

pub fn text(found: &Simulation) -> String {
    let values = found.boards.iter().map(|board| row(board.name(), board.value, EstimateUnit::Times));
    let values = section("What a bonus pays, by trigger and board", values);
    let line = |label: &str, [mean, range, exact]: [&str; 3]| format!("{label:<60}{mean:>11}{range:>24}{exact:>11}\n");
    let mut text = String::new();
    for EstimateSection { title, rows } in
        [frequency(found), until_collect(found), values, capped(found), returns(found), bets(found)]
    {
        text += &if rows.is_empty() { format!("{title}\n") } else { line(&title, HEADINGS) };
        text.extend(
            rows.iter().map(|row| line(&format!("  {}", row.label), row.cells().each_ref().map(String::as_str))),
        );
        text += "\n";
    }
    let (game, sizes) = (printable(&words::brief(&found.game)), found.sizes);
    let (seed, spins, bonuses, headline) = (sizes.seed, sizes.spins, sizes.bonuses, headline(found));
    format!("{text}{game}, seed {seed}: {spins} spins at each bet, and {bonuses} bonuses for each board.\n{headline}\n")
}
