//! Text from a file stays text in whatever it is written to.

use serde_json::{Value, json};

use crate::{Outcome, sample, with_files};

const ODD: &str = "a\u{1b}[2J\u{9b}\u{202e}\n::error::]]><b>&";

#[track_caller]
fn is_text(outcome: &Outcome) {
    let all = outcome.stdout.clone() + &outcome.stderr;
    assert!(
        all.contains("2J") && !all.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !all.contains("\n::error::]"),
        "{all}"
    );
}

fn receipt() -> Value {
    let mut receipt: Value = serde_json::from_str(&sample("receipt.json")).unwrap();
    (receipt["roundId"], receipt["jackpot"]["tier"]) = (json!(ODD), json!(ODD));
    receipt
}

#[test]
fn in_each_report() {
    let receipt = receipt().to_string();
    for format in ["text", "json", "junit", "github"] {
        let outcome = with_files(&[("a.json", receipt.as_bytes())], &["check", "a.json", "--format", format]);
        is_text(&outcome);
        match format {
            "json" => assert_eq!(outcome.json()["results"][0]["findings"][0]["roundId"], ODD),
            "junit" => assert!(!outcome.stdout.contains("<b>")),
            _ => {}
        }
    }
}

#[test]
fn in_generated_receipts_and_a_first_mapping() {
    let game = sample("five-by-three.game.json");
    let symbol = serde_json::from_str::<Value>(&game).unwrap()["symbols"][0]["name"].to_string();
    let game = game.replace(&symbol, &json!("2J\u{9b}\u{202e}").to_string());
    is_text(&with_files(&[("g.json", game.as_bytes())], &["generate", "--game", "g.json"]));
    is_text(&with_files(&[("a.json", json!({ODD: receipt()}).to_string().as_bytes())], &["mapping", "a.json"]));
}

#[test]
fn in_an_error_on_an_argument() {
    for argument in [format!("--{ODD}"), format!("{ODD}.json")] {
        let outcome = with_files(&[], &["check", &argument]);
        assert_eq!(outcome.status, 2);
        let all = outcome.stdout + &outcome.stderr;
        assert!(all.starts_with(char::is_alphanumeric) && !all.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{all}");
    }
}
