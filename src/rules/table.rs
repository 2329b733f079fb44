//! Every rule's row, gathered from the files of checks.

use super::bonus::{carry_over, journal, picking, screen, server_states, triggers, unopened};
use super::{
    anticipation, failure, fixture, judge, modal, money, order, outside, play, presses, receipt, shown, skip, spin,
    steps, trace, wallet,
};
use crate::decks::{page_rules, string_rules};
use crate::model::{Basis, Coverage, Family, Game, Level, Party, Rule, RuleRow, Severity, Situation};

const ROWS_BY_FILE: &[&[RuleRow]] = &[
    server_states::ROWS,
    anticipation::ROWS,
    failure::ROWS,
    screen::ROWS,
    fixture::ROWS,
    journal::ROWS,
    judge::ROWS,
    carry_over::ROWS,
    modal::ROWS,
    money::ROWS,
    order::ROWS,
    presses::ROWS,
    play::autoplay::ROWS,
    play::bet::ROWS,
    play::market_pace::ROWS,
    play::market_play::ROWS,
    play::market_stake::ROWS,
    play::slam_stop::ROWS,
    play::speed::ROWS,
    play::tell::ROWS,
    play::timeout::ROWS,
    wallet::ROWS,
    unopened::ROWS,
    outside::rows::ROWS,
    page_rules::ROWS,
    picking::ROWS,
    receipt::ROWS,
    shown::ROWS,
    skip::ROWS,
    spin::ROWS,
    steps::audit::ROWS,
    steps::counters::ROWS,
    steps::figures::ROWS,
    steps::grids::ROWS,
    steps::progress::ROWS,
    steps::screens::ROWS,
    steps::stake::ROWS,
    steps::tease::ROWS,
    steps::wins::ROWS,
    string_rules::ROWS,
    trace::ROWS,
    triggers::ROWS,
];

/// In the order of the rules. It is worked out by the compiler, which names a rule that has no row, or two.
static TABLE: [&RuleRow; Rule::ALL.len()] = {
    let mut table = [&receipt::ROWS[0]; Rule::ALL.len()];
    let mut index = 0;
    while index < table.len() {
        table[index] = only_row_of(Rule::ALL[index]);
        index += 1;
    }
    table
};

const fn only_row_of(rule: Rule) -> &'static RuleRow {
    let (mut files, mut found) = (ROWS_BY_FILE, None);
    while let [file, later_files @ ..] = files {
        let mut rows = *file;
        while let [row, later_rows @ ..] = rows {
            if row.rule as usize == rule as usize {
                assert!(found.replace(row).is_none(), "{}", rule.name());
            }
            rows = later_rows;
        }
        files = later_files;
    }
    let Some(row) = found else { panic!("{}", rule.name()) };
    row
}

impl Rule {
    pub fn row(self) -> &'static RuleRow {
        TABLE[self as usize]
    }

    /// Whether a receipt that breaks it cannot be presented.
    pub fn blocks_in(self, game: &Game) -> bool {
        self.row().level == Level::Blocking || game.blocking.contains(&self)
    }

    /// A rule that blocks in a game is an error there, even one that is a warning elsewhere.
    pub fn severity_in(self, game: &Game) -> Severity {
        if self.row().level == Level::Warning && !self.blocks_in(game) { Severity::Warning } else { Severity::Error }
    }

    /// Whether it judges what a client logs, and so cannot be judged from outside alone.
    pub fn needs_logs(self) -> bool {
        let row = self.row();
        let is_on_format = row.basis == Basis::Format && row.observes.is_empty();
        let is_seen_from_outside = match self.family() {
            Family::Outside => true,
            Family::Market => !matches!(self, Self::FalseWin | Self::MarketPurchase),
            _ => matches!(self, Self::BetNotALevel | Self::BetNotShown | Self::BetChanged | Self::BetAfterReload),
        };
        row.party == Party::Client && !is_seen_from_outside && !is_on_format
    }

    /// Unless a game file or a project says otherwise.
    pub fn is_warning(self) -> bool {
        self.row().level == Level::Warning
    }

    pub fn fails_client(self) -> bool {
        self.row().party == Party::Client && self.row().level != Level::Warning
    }
}

/// Each rule that judges this game, its situation, and how often that came up.
pub fn rule_coverage(game: &Game, coverage: &Coverage) -> Vec<(Rule, Situation, u64)> {
    let mut covered = Vec::new();
    for &RuleRow { rule, situation, .. } in TABLE {
        let Some(situation) = situation else { continue };
        let times = if rule.needs_logs() { coverage.times_logged(situation) } else { coverage.times(situation) };
        let was_observed = rule.family() == Family::Outside && coverage.times(Situation::Observed) > 0;
        let is_allowed = rule.family() == Family::Market && !game.is_bound_by(rule);
        if !is_allowed && (times > 0 || was_observed || game.has(rule.mechanic())) {
            covered.push((rule, situation, times));
        }
    }
    covered
}

/// The rules that could not fire in a game that was observed from outside, for want of what they look at.
pub fn unobserved_rules(game: &Game, coverage: &Coverage) -> Vec<Rule> {
    let mut unobserved = Vec::new();
    for (rule, _, times) in rule_coverage(game, coverage) {
        let is_out_of_sight = rule.family() == Family::Outside || coverage.is_unlogged();
        if times == 0 && is_out_of_sight {
            unobserved.push(rule);
        }
    }
    unobserved
}

/// The rules of the game's market whose situations never came up.
pub fn untested_demands(game: &Game, coverage: &Coverage) -> Vec<Rule> {
    let covered = rule_coverage(game, coverage).into_iter();
    covered.filter(|&(rule, _, times)| rule.family() == Family::Market && times == 0).map(|(rule, ..)| rule).collect()
}
