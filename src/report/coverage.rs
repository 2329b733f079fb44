//! Coverage in words and in tables of text.

use crate::model::words::{counted, list, printable};
use crate::model::{Coverage, Family, Game, Outcome, Situation, Square, Status, Tries};
use crate::rules::{rule_coverage, unobserved_rules, untested_demands};

pub fn sentence(game: &Game, coverage: &Coverage) -> String {
    let logged = (!coverage.is_unlogged()).then(|| logged_sentence(game, coverage));
    let sentences = [logged, observed_sentence(game, coverage), market_sentence(game, coverage)];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Which of the market's demands nothing has put to the test.
pub fn market_sentence(game: &Game, coverage: &Coverage) -> Option<String> {
    let name = printable(&game.market.as_ref()?.name);

    Some(match list(untested_demands(game, coverage)) {
        none if none.is_empty() => format!("Each demand of {name} was put to the test."),
        rules => format!("Not put to the test for {name}, and so not passed: {rules}."),
    })
}

/// What could not be judged of a game that was observed from outside.
pub fn observed_sentence(game: &Game, coverage: &Coverage) -> Option<String> {
    if coverage.times(Situation::Observed) == 0 {
        return None;
    }
    let (own, others): (Vec<_>, Vec<_>) =
        unobserved_rules(game, coverage).into_iter().partition(|rule| rule.family() == Family::Outside);
    let mut parts: Vec<String> = own.iter().map(|rule| rule.name().to_owned()).collect();
    if !others.is_empty() {
        parts.push(format!("{} that need log calls or the real server", counted(others.len(), "rule")));
    }
    Some(match parts.is_empty() {
        true => "Every outside rule was put to the test.".to_owned(),
        false => format!("Not observed, and so not passed: {}.", parts.join(", ")),
    })
}

fn logged_sentence(game: &Game, coverage: &Coverage) -> String {
    let (squares, rules) = (coverage.squares(game), rule_coverage(game, coverage));
    let count = |status: Status| squares.iter().filter(|(_, tries)| tries.status() == status).count();
    let masked = Some(count(Status::Masked)).filter(|&count| count > 0).map(|count| format!("{count} masked, "));
    let (passed, failed, never) = (count(Status::Passed), count(Status::Failed), count(Status::Never));
    let (all, met) = (squares.len(), rules.iter().filter(|(.., times)| *times > 0).count());
    let faults = if never == all {
        "no fault was tried".to_owned()
    } else {
        let tally = format!("{passed} passed, {failed} failed, {}{never} never came up", masked.unwrap_or_default());
        format!("of {all} combinations of outcome, phase and fault, {tally}")
    };
    format!("Coverage: {faults}. {met} of {} rules were put to the test.", rules.len())
}

/// A matrix for each outcome, and the rules' situations.
pub fn tables(game: &Game, coverage: &Coverage) -> String {
    let row = |label: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>11}")).collect();
        format!("{}\n", format!("{label:<14}{cells}").trim_end())
    };
    let mut text =
        "A number is how many passed; `-` never came up; `masked` was failing before that fault.\n\n".to_owned();
    let (periods, faults) = coverage.axes(game);
    if coverage.is_unlogged() {
        text.clear();
    }
    for outcome in Outcome::all(game).into_iter().filter(|_| !coverage.is_unlogged()) {
        let labels = faults.iter().map(|&fault| fault.label().to_owned()).collect();
        text += &row(&printable(&outcome.name(game)).to_uppercase(), labels);
        for &period in &periods {
            let tries: Vec<_> = faults.iter().map(|&fault| coverage.at(Square { outcome, period, fault })).collect();
            if tries.iter().any(Option::is_some) {
                let cells = tries.into_iter().map(|tries| tries.map(cell).unwrap_or_default()).collect();
                text += &row(&format!("  {}", period.name()), cells);
            }
        }
        text += "\n";
    }
    text += &format!("{:<34}{:>10}  Situation\n", "Rule", "Came up");
    for (rule, situation, times) in rule_coverage(game, coverage) {
        let times = if times == 0 { "never".to_owned() } else { times.to_string() };
        text += &format!("{:<34}{times:>10}  {}\n", rule.name(), situation.words());
    }
    text + "\n"
}

fn cell(tries: Tries) -> String {
    match tries.status() {
        Status::Never => "-".to_owned(),
        Status::Masked => "masked".to_owned(),
        Status::Passed => tries.passed.to_string(),
        Status::Failed => format!("FAIL {}", tries.failed),
    }
}
