//! The rule table as a list, as one rule's page, and as `docs/rules.md`.

use crate::model::{Basis, Bug, Family, Game, Party, Rule, words};

/// Who is at fault, where the rule comes from, and what can change it.
pub fn standing(game: &Game, rule: Rule) -> String {
    let about = rule.row();
    let party: &str = about.party.into();
    let basis = match about.basis {
        Basis::EveryGame => {
            return format!(
                "{party} fault; required of every game, unless its project waives the rule or turns it off"
            );
        }
        Basis::Market => match game.market.as_ref().and_then(|market| Some((&market.name, market.clause_of(rule)?))) {
            Some((market, clause)) => format!("{} of {}", words::brief(clause), words::brief(market)),
            None => "the market's profile".to_owned(),
        },
        Basis::Style(key) => format!("`requiredStyles.{key}` in the game file"),
        Basis::Format if about.party == Party::Fixture => "the fixture format".to_owned(),
        Basis::Format if rule.family() == Family::Stake => "Stake Engine's formats".to_owned(),
        Basis::Format if rule == Rule::Protocol => "the client protocol".to_owned(),
        Basis::Format => "the trace format".to_owned(),
        Basis::Limits(limits) => {
            let figures = words::list(limits.iter().map(|&limit| game.limits.describe(limit)));
            if game.limits == Default::default() {
                format!("reelcheck's default limits ({figures}), which a game file can change")
            } else {
                format!("the game file's limits ({figures})")
            }
        }
    };
    format!("{party} fault; from {basis}")
}

/// "error", "warning" or "blocking error".
pub fn weight(game: &Game, rule: Rule) -> &'static str {
    if rule.blocks_in(game) { "blocking error" } else { rule.severity_in(game).into() }
}

/// A rule's explanation, as headed paragraphs.
pub fn sections(rule: Rule) -> Vec<(&'static str, String)> {
    let about = rule.row();
    let texts = [
        ("Expected", about.must),
        ("Fires when", about.what),
        ("Why", about.why),
        ("Example", about.example),
        ("Fix", about.fix),
    ];
    let bugs = Bug::ALL.iter().filter(|bug| bug.rule() == rule);
    let bugs = bugs.map(|bug| ("Bug", format!("`{}`: {}", bug.name(), bug.does())));
    texts.into_iter().map(|(heading, text)| (heading, text.to_owned())).chain(bugs).collect()
}

pub fn list(game: &Game, rules: &[Rule]) -> String {
    let row = |&rule: &Rule| {
        let basis = match rule.row().basis {
            Basis::EveryGame => "every game",
            Basis::Limits(_) => "limit",
            Basis::Style(_) => "style",
            Basis::Market => "market",
            Basis::Format => "format",
        };
        format!("{rule:<32}{:<16}{:<9}{basis}\n", weight(game, rule), <&str>::from(rule.row().party))
    };
    let rows: String = rules.iter().map(row).collect();
    format!("{:<32}{:<16}{:<9}FROM\n{rows}\n`reelcheck rules NAME` explains one.\n", "RULE", "WEIGHT", "FAULT")
}

pub fn page(game: &Game, rule: Rule) -> String {
    let body: String = sections(rule).iter().map(|(heading, text)| format!("\n{heading}\n  {text}\n")).collect();
    format!("{rule}\n{}; {}.\n{body}", words::capitalised(weight(game, rule)), standing(game, rule))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::built_in_game;
    use crate::model::Observable;

    fn markdown(game: &Game) -> String {
        let mut page = String::from(
            "# Rules\n\n\
             <!-- Made from the rules' rows and src/model/bug.rs by `UPDATE_DOCS=1 cargo test rules_page`. -->\n\n\
             `reelcheck rules NAME` prints any entry below. [Concepts](concepts.md) and [Judging a trace](judging.md) explain the terms. A *bug* is a\n\
             switch in the reference presenter that breaks the rule; each has a fixture of its name under `fixtures`.\n",
        );
        for family in Rule::ALL.chunk_by(|a, b| a.family() == b.family()) {
            page += &format!("\n## {}\n", family[0].family().name());
            for &rule in family {
                let weight = words::capitalised(weight(game, rule));
                page += &format!("\n### {rule}\n\n{}; {}.\n\n", weight, standing(game, rule));
                page.extend(sections(rule).iter().map(|(heading, text)| format!("- **{heading}:** {text}\n")));
                if !rule.row().observes.is_empty() {
                    let parts = rule.row().observes.iter().map(|part| match part {
                        Observable::Cells => "the cells",
                        Observable::Phases => "the phases",
                        Observable::SpinButton => "the Spin button",
                        Observable::Balance => "the balance",
                        Observable::BonusScreen => "the bonus's screen",
                        Observable::Modal => "the info modal",
                        Observable::Steps => "where each step starts",
                        Observable::Counters => "the counters",
                    });
                    page += &format!("- **The trace must report:** {}.\n", words::list(parts));
                }
            }
        }
        page
    }

    #[test]
    fn the_rules_page_is_current() {
        let (path, page) = (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md"), markdown(&built_in_game()));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &page).unwrap();
        }
        let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(written == page, "run `UPDATE_DOCS=1 cargo test rules_page`");
    }

    #[test]
    fn every_rule_is_documented_in_sentences() {
        for &rule in Rule::ALL {
            assert_eq!(Rule::named(rule.name()), Ok(rule));
            for (heading, text) in sections(rule) {
                assert!(text.len() > 15 && text.ends_with('.'), "{rule}: {heading}");
            }
        }
    }
}
