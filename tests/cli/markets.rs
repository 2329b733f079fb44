//! `--market`, a profile of one's own, and a project's markets.

use serde_json::{Value, json};

use crate::{reelcheck, root, sample, with_files};

fn rules_in(report: &Value) -> Vec<&str> {
    let results = report["results"].as_array().unwrap().iter();
    let findings = results.flat_map(|result| result["findings"].as_array().unwrap());
    let mut rules: Vec<&str> = findings.map(|finding| finding["rule"].as_str().unwrap()).collect();
    rules.dedup();
    rules
}

/// The run of a fixture with two quick losses, which names a market if one is given.
fn quick_losses(market: Option<&str>) -> String {
    let trace = sample("quick-losses.trace.jsonl");
    market.map_or(trace.clone(), |id| {
        trace.replacen(r#""version":1"#, &format!(r#""version":1,"marketProfile":"{id}""#), 1)
    })
}

#[test]
fn the_flag_the_project_or_the_trace_picks_the_market() {
    let project = |markets: Value| json!({"kind": "project", "version": 1, "markets": markets}).to_string();
    let short = vec!["market/short-round"];
    let cases = [
        (None, json!([]), &[][..], vec![]),
        (None, json!([]), &["--market", "GB"], short.clone()),
        (None, json!([]), &["--market", "own.json"], short.clone()),
        (Some("se"), json!([]), &[], short.clone()),
        (Some("se"), json!([]), &["--market", "de"], vec![]),
        (None, json!(["gb"]), &[], short.clone()),
        (None, json!(["gb", "de"]), &[], vec![]),
        (Some("gb-under-25"), json!(["own.json", "de"]), &[], short.clone()),
        (Some("gb-under-25"), json!([]), &[], vec!["market/unknown-demands"]),
    ];
    for (named, markets, options, due) in cases {
        let (trace, project, own) = (quick_losses(named), project(markets), sample("market.json"));
        let files = [
            ("a.jsonl", trace.as_bytes()),
            ("reelcheck.project.json", project.as_bytes()),
            ("own.json", own.as_bytes()),
        ];
        let outcome = with_files(&files, &[&["check", "a.jsonl", "--format", "json"], options].concat());
        assert_eq!(rules_in(&outcome.json()), due, "{named:?} {project} {options:?}");
    }
}

#[test]
fn the_report_names_the_demands_that_were_not_put_to_the_test() {
    let outcome = with_files(&[("a.jsonl", quick_losses(None).as_bytes())], &["check", "a.jsonl", "--market", "de"]);
    let sentence = "Not put to the test for Germany, and so not passed: market/autoplay, market/short-average and market/stake-sent.";
    assert!(outcome.status == 0 && outcome.stdout.contains(sentence), "{}", outcome.stdout);
}

#[test]
fn a_profile_that_would_leave_a_demand_unjudged_is_refused_with_the_cause() {
    for (sound, wrong, cause) in [
        (r#""version": 1"#, r#""version": 2"#, "update reelcheck"),
        ("noSlamStop", "noSlamstop", "Did you mean `noSlamStop`?"),
        (r#"{"clause": "RTS 8A"}"#, "true", "must be an object with the `clause`"),
        ("2500", "2.5", "such as 2500 for 2.5 s"),
        ("GBP", "pounds", "must be a code such as EUR"),
    ] {
        let (profile, trace) = (sample("market.json").replace(sound, wrong), quick_losses(None));
        let outcome = with_files(
            &[("m.json", profile.as_bytes()), ("a.jsonl", trace.as_bytes())],
            &["check", "a.jsonl", "--market", "m.json"],
        );
        assert!(outcome.status == 2 && outcome.stderr.contains(cause), "{cause}: {}", outcome.stderr);
    }
    let unknown = reelcheck(root(), &["market", "uk"]);
    assert!(unknown.status == 2 && unknown.stderr.contains("gb, de, ca-on, se and stake"), "{}", unknown.stderr);
    assert_eq!(reelcheck(root(), &["market", "se"]).json()["leastRound"]["ms"], 3000);
}

#[test]
fn a_slip_in_a_fixtures_controls_is_refused_with_the_cause() {
    let fixture = std::fs::read_to_string(root().join("fixtures/markets/obeyed/se.json")).unwrap();
    for (sound, wrong, cause) in [
        ("marketProfile", "marketprofile", "marketProfile"),
        ("\"se\"", "\"uk\"", "neither a built-in market"),
        ("pressAutoplay", "pressAutoPlay", "Did you mean `pressAutoplay`?"),
        ("\"turbo\"", "\"quick\"", "one of the game's `speeds`"),
        ("\"spins\": 2", "\"spins\": \"2\"", "spins"),
    ] {
        let outcome = crate::check(fixture.replace(sound, wrong).as_bytes());
        assert!(outcome.status == 2 && outcome.stderr.contains(cause), "{cause}: {}", outcome.stderr);
    }
}

#[test]
fn the_gate_has_a_column_and_a_condition_for_its_markets() {
    let (project, trace) =
        (json!({"kind": "project", "version": 1, "markets": ["gb", "de"]}).to_string(), quick_losses(Some("gb")));
    // This one has a jackpot, and enables Spin too soon.
    let jackpot = sample("trace.jsonl").replacen("\"version\"", "\"marketProfile\": \"gb\", \"version\"", 1);
    let files = [
        ("reelcheck.project.json", project.as_bytes()),
        ("recordings/a.jsonl", trace.as_bytes()),
        ("recordings/b.jsonl", jackpot.as_bytes()),
    ];
    let gate = with_files(&files, &["gate", "--format", "json"]).json();
    let failed: Vec<&Value> =
        gate["scenarios"].as_array().unwrap().iter().filter(|row| row["markets"]["gb"]["status"] == "failed").collect();
    assert!(!failed.is_empty() && failed.iter().all(|row| row["markets"]["de"]["status"] == "never"), "{gate}");
    let (condition, open) = (&gate["conditions"][3], gate["conditions"][3]["open"].to_string());
    assert_eq!((&condition["name"], &condition["holds"]), (&json!("markets"), &json!(false)));
    assert!(open.contains("RTS 14D") && open.contains("No recording is for Germany"), "{open}");
}

#[test]
#[ignore = "needs Node, and `npm run build` in js"]
fn the_typescript_example_obeys_each_market() {
    for market in ["gb", "de", "ca-on", "se", "stake"] {
        let client = "node js/dist/examples/sevens.js";
        let outcome = reelcheck(
            root(),
            &["check", "fixtures/sevens/outcomes", "fixtures/sevens/races", "--market", market, "--client", client],
        );
        assert_eq!(outcome.status, 0, "{market}: {}", outcome.stdout);
    }
}

#[cfg(feature = "browser")]
#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn an_unchanged_game_that_knows_no_market_fails_for_what_it_ignores() {
    let page = ["--url", "js/dist/plain/index.html", "--adapter", "stake", "--rounds", "1", "--format", "json"];
    let options = ["explore", "tests/samples/v2/stake-lines", "--market", "stake", "--only", "skip,early"];
    let out = tempfile::tempdir().unwrap();
    let outcome = reelcheck(root(), &[&options[..], &page[..], &["--out", out.path().to_str().unwrap()]].concat());
    let report = outcome.json();
    let mut rules = rules_in(&report);
    rules.sort_unstable();
    rules.dedup();
    assert_eq!(rules, ["market/short-round", "market/slam-stop", "market/spacebar"]);
    assert!(!outcome.stdout.contains("The `skip` runs kept failing"), "{}", outcome.stdout);
    for ticket in ["skip/market-slam-stop.md", "the-space-bar/market-spacebar.md"] {
        let text = std::fs::read_to_string(out.path().join(ticket)).unwrap();
        for part in ["js/dist/plain/index.html\nSpin is the key Space", "disabledSlamstop", ".webp)"] {
            assert!(text.contains(part), "{part}: {text}");
        }
    }

    let cut_off = reelcheck(root(), &[&options[..], &page[..], &["--max-seconds", "0"]].concat()).stdout;
    let left = "`--max-seconds` ran out, and so not passed: the space bar, a skip, an early bet and another currency.";
    assert!(cut_off.contains(left), "{cut_off}");
}
