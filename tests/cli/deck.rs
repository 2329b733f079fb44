//! Help decks: the shipped ones, and copies of them with something changed.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::{Outcome, reelcheck, root};

/// A deck's files, in a folder of their own.
struct Copy(tempfile::TempDir);

impl Copy {
    fn of(id: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(root().join("fixtures/decks").join(id)).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        Self(folder)
    }

    /// Null removes the value.
    fn set(self, file: &str, pointer: &str, value: Value) -> Self {
        let (path, (outer, key)) = (self.0.path().join(file), pointer.rsplit_once('/').unwrap());
        let mut whole: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        match (whole.pointer_mut(outer).unwrap(), value) {
            (Value::Array(items), Value::Null) => _ = items.remove(key.parse().unwrap()),
            (Value::Object(members), Value::Null) => _ = members.remove(key).unwrap(),
            (holder, value) => holder[key] = value,
        }
        fs::write(path, whole.to_string()).unwrap();
        self
    }

    fn with_game(self, id: &str) -> Self {
        fs::copy(root().join(format!("fixtures/games/{id}.json")), self.0.path().join("game.json")).unwrap();
        self.set("deck.json", "/game", json!("game.json"))
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        reelcheck(self.0.path(), arguments)
    }

    /// "rule: message" for each finding in any of its files.
    fn findings(&self) -> Vec<String> {
        let results = self.run(&["check", "deck.json", "--format", "json"]).json()["results"].take();
        assert!(results.as_array().unwrap().iter().all(|file| file["error"].is_null()), "{results}");
        let all = results.as_array().unwrap().iter().flat_map(|file| file["findings"].as_array().unwrap());
        all.map(|found| format!("{}: {}", found["rule"].as_str().unwrap(), found["message"].as_str().unwrap()))
            .collect()
    }
}

#[test]
fn the_shipped_decks_and_the_frozen_one_have_no_finding_and_each_file_is_reported_once() {
    for id in ["texas-hedgeem", "classic-fruits", "treasure-vault"] {
        assert_eq!(Copy::of(id).findings(), [] as [&str; 0]);
    }
    for (path, files) in [
        ("tests/samples/v1/deck", 3),
        ("tests/samples/v1/deck/deck.json", 3),
        ("tests/samples/v1/deck/de.json", 1),
        ("tests/samples/v1/info.fixture.json", 1),
    ] {
        let outcome = reelcheck(root(), &["check", path, "--format", "json"]);
        assert_eq!((outcome.status, &outcome.json()["summary"]["files"]), (0, &json!(files)));
    }
}

#[test]
fn each_criterion_of_the_content_fails_alone_on_a_deck_that_breaks_it() {
    let (deck, en, gone) = ("deck.json", "en.json", Value::Null);
    let breaks = [
        (deck, "/tabs/0/pages/0/items/3", gone.clone()),
        (deck, "/tabs/0/pages/1/picture", json!("art:win")),
        (deck, "/tabs/0/pages/2/items/1", gone.clone()),
        (deck, "/tabs/0/pages/3/layout", json!("text")),
        (en, "/bet.payout", json!("Payout = Odds + Wager")),
        (en, "/stages.when", json!("You can bet at any stage: PRE-FLOP, FLOP, TURN or RIVER.")),
        (deck, "/tabs/0/pages/6/caption", gone.clone()),
        (deck, "/tabs/0/pages/7/items/3/picture", json!("cards:KS KH 2D 8C 8S")),
        (deck, "/tabs/0/pages/8/items/1/picture", gone.clone()),
        (deck, "/tabs/0/pages/9/items/2", gone.clone()),
        (deck, "/tabs/0/pages/10/items/0/text", gone.clone()),
        (en, "/rules.wins", json!("The highest hand wins. ".repeat(9).replace(". ", ".\n\n"))),
        (en, "/about.deck", json!("Four decks are shuffled.")),
        (deck, "/tabs/1/pages/1/items/4/style", json!("bullet")),
        (deck, "/tabs/1/pages/2/items/5/title", gone),
        (en, "/signs.rtp", json!("The RTP is ~95% with optimal strategy.")),
    ];
    let docs = fs::read_to_string(root().join("fixtures/decks/texas-hedgeem/README.md")).unwrap();
    for (number, (file, pointer, value)) in (1..).zip(breaks) {
        let findings = Copy::of("texas-hedgeem").set(file, pointer, value).findings();
        let criteria = findings.iter().filter_map(|found| found.strip_prefix("info/missing-item: ")?.split(':').next());
        assert_eq!(criteria.collect::<BTreeSet<_>>(), [format!("AC{number}").as_str()].into(), "{findings:?}");
        assert!(docs.contains(&format!("| AC{number} | `info/missing-item`")));
    }
}

#[test]
fn a_major_of_40_flags_a_string_that_still_says_50_and_none_that_has_the_placeholder() {
    let changed = |copy: Copy| copy.set("game.json", "/jackpot/tiers/0/multiple", json!(40)).findings();
    let shipped = || Copy::of("classic-fruits").with_game("classic-fruits-3x3");
    let typed = || shipped().set("en.json", "/rules.result", json!("Seven sevens pay the Major of 50× your bet."));
    assert_eq!((changed(shipped()), typed().findings()), (Vec::new(), Vec::new()));
    assert_eq!(
        changed(typed()),
        ["info/wrong-figure: In en, `rules.result` says 50×, and the game's `tier.major` is 40×."]
    );
}

#[test]
fn a_typed_figure_is_held_against_what_its_sentence_is_about() {
    for (id, key, right, wrong) in [
        ("classic-fruits", "/rules.void", "A malfunction voids 1,300x.", "A malfunction voids 1,200x."),
        (
            "classic-fruits",
            "/rules.result",
            "On a 3×3 grid, Grand pays 250×. Super pays 1000×.",
            "Grand pays 1000×. Super pays 250×.",
        ),
        ("treasure-vault", "/pays.bell", "10× · 40× · 200×", "10× · 40× · 60×"),
        (
            "treasure-vault",
            "/rules.void",
            "Malfunction aside, the return is 96.0%.",
            "Malfunction aside, the return is 96.1%.",
        ),
        ("treasure-vault", "/rules.void", "Malfunction! The max bet is €50.", "Malfunction! The max bet is €500."),
        ("treasure-vault", "/rules.void", "Malfunction, {name}? {cap}", "Malfunction, {name}? {tier.major}"),
    ] {
        let findings = |text: &str| Copy::of(id).set("en.json", key, json!(text)).findings();
        assert_eq!(findings(right), [] as [&str; 0]);
        assert!(matches!(&findings(wrong)[..], [found] if found.starts_with("info/wrong-figure")), "{wrong}");
    }
}

#[test]
fn a_bonus_has_to_be_disclosed_as_its_game_has_it() {
    let strict = || Copy::of("treasure-vault").with_game("treasure-vault-5x3-strict");
    assert_eq!(strict().findings(), [] as [&str; 0]);
    for (copy, problem) in [
        (
            strict().set("deck.json", "/tabs/0/pages/2/items/1/when", Value::Null),
            "`meterPersistent`, page 3 of tab \"i\" discloses it",
        ),
        (
            strict().set("en.json", "/chests.five", json!("5 chests give more.")),
            "lacks the figure `scatter.3.picks`, 9",
        ),
        (strict().set("requirements.json", "/pages/2/shows/2", Value::Null), "has to disclose `ladder`"),
    ] {
        let findings = copy.findings();
        assert!(
            matches!(&findings[..], [found] if found.starts_with("info/undisclosed") && found.contains(problem)),
            "{findings:?}"
        );
    }
}

#[test]
fn a_string_that_meets_its_requirement_by_its_key_alone_is_left_for_a_person_to_read() {
    let vault = Copy::of("treasure-vault").with_game("treasure-vault-5x3-strict");
    for findings in [
        vault.set("en.json", "/rules.base", json!("Prizes vary.")).findings(),
        Copy::of("texas-hedgeem").set("en.json", "/stages.locked", json!("Odds can change.")).findings(),
    ] {
        assert!(matches!(&findings[..], [found] if found.starts_with("info/unread-wording")), "{findings:?}");
    }
}

#[test]
fn limits_are_exact_and_keys_that_are_not_the_helps_are_left_alone() {
    let with = |key: &str, text: String| Copy::of("classic-fruits").set("de.json", key, json!(text));
    let rules = |copy: Copy| {
        copy.findings().iter().map(|found| found.split(':').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(rules(with("/jackpot.intro", "ä ".repeat(29) + "ää")), [] as [&str; 0]);
    assert_eq!(rules(with("/jackpot.intro", "ä ".repeat(30) + "ä")), ["info/over-budget"]);
    assert_eq!(rules(with("/rules.void", "規則".repeat(400))), ["info/missing-glyph"]);
    assert_eq!(rules(with("/balance", "Guthaben".into())), ["info/unused-key"]);
    let shared =
        with("/bet", "Einsatz".into()).set("de.json", "/payout", json!("a")).set("de.json", "/balance", json!("b"));
    let shared = shared.set("deck.json", "/prefixes", json!(["rules.", "pays."]));
    assert_eq!(shared.run(&["check", "."]).status, 0);
    assert_eq!(rules(shared), [] as [&str; 0]);
}

#[test]
fn placeholders_join_the_references_and_a_contact_sheet_is_exported() {
    let copy = Copy::of("texas-hedgeem");
    assert_eq!(copy.run(&["gate"]).stdout.matches("Still a placeholder").count(), 13);
    assert_eq!(copy.run(&["render", "en.json", "--out", "all.png"]).status, 0);
    let png = fs::read(copy.0.path().join("all.png")).unwrap();
    assert_eq!(png[16..24], [2560_u32.to_be_bytes(), 1462_u32.to_be_bytes()].concat());
}

#[test]
fn an_accent_that_is_saved_apart_from_its_letter_can_be_drawn() {
    let copy =
        Copy::of("classic-fruits").set("en.json", "/rules.void", json!("A malfunction voids the cafe\u{301}'s plays."));
    assert_eq!(copy.findings(), [] as [&str; 0]);
}

#[test]
fn requirements_hold_in_other_words() {
    let mut deck = Copy::of("texas-hedgeem");
    for (key, text) in [
        ("bet.payout", "PAYOUT=ODDS X WAGER"),
        ("bet.most", "*Maximum stake: GBP 100"),
        ("stages.locked", "The price that you took is honoured."),
        ("play.locked", "Your odds are frozen."),
        ("sign.cantlose", "It wins whatever comes."),
        ("sign.dead", "It has lost already."),
        ("sign.padlock", "That bet is final."),
        ("hand.pair.name", "Pair"),
        ("tie.2", "Then the best side card counts."),
        ("rules.wins", "The best hand is paid."),
    ] {
        deck = deck.set("en.json", &format!("/{key}"), json!(text));
    }
    assert_eq!(deck.findings(), [] as [&str; 0]);
}

#[test]
fn a_deck_with_things_swapped_or_left_out_fails() {
    let reworded = |id: &str, strings: &[(&str, &str)]| {
        strings.iter().fold(Copy::of(id), |deck, (key, text)| deck.set("en.json", &format!("/{key}"), json!(text)))
    };
    let hedgeem = |pointer: &str, value| Copy::of("texas-hedgeem").set("deck.json", pointer, value);
    let swapped_ranks = hedgeem("/tabs/1/pages/2/items/4/title", json!("hand.straight.name"));
    for (deck, words) in [
        (
            swapped_ranks.set("deck.json", "/tabs/1/pages/2/items/5/title", json!("hand.flush.name")),
            "has \"Flush\" and \"Straight\" out of order",
        ),
        (
            hedgeem("/tabs/0/pages/8/items/1/text", Value::Null),
            "AC9: page 9 of tab \"i\" paints no item with the words \"Dead\" in gold, a description",
        ),
        (hedgeem("/tabs/1/pages/0/items/4/text", Value::Null), "AC13"),
        (reworded("texas-hedgeem", &[("bet.most", "*Max bet: $100.00")]), "does not give `maxBet`, which is £100.00"),
        (reworded("classic-fruits", &[("jackpot.one", "Major pays 250×, and Grand 50×.")]), "gives 250× for Major"),
        (
            reworded("classic-fruits", &[("jackpot.one", "Major pays {tier.grand}.")]),
            "uses the figure `{tier.grand}`, but its text is about Major",
        ),
        (
            reworded("treasure-vault", &[("pays.bell", "{pay.BELL.4} · {pay.BELL.3} · {pay.BELL.5}")]),
            "in the place of `pay.BELL.3`",
        ),
        (
            reworded(
                "treasure-vault",
                &[
                    ("chests.four", "4 chests give 9 picks on level 2, at 2×."),
                    ("chests.five", "5 chests give 7 picks, at 3×."),
                ],
            ),
            "does not give these together",
        ),
    ] {
        let found = deck.findings();
        assert!(found.iter().any(|finding| finding.contains(words)), "{words}: {found:?}");
    }
}
