//! From a response of unknown shape to a verdict.

use super::Window;

const RESPONSE: &str = r#"{"out": {"spinId": 5, "stake": 1.0, "wins": [], "totalWin": 0, "sevens": {"count": 0, "positions": [], "tier": "none", "prize": 0},
  "screen": [["CHERRY", "LEMON", "PLUM"], ["BELL", "GRAPE", "MELON"], ["LEMON", "PLUM", "BELL"]]}}"#;

#[test]
fn an_unknown_file_offers_a_mapping_whose_receipt_follows_each_edit() {
    let mut window = Window::new();
    window.open(&window.file("captured.json", RESPONSE));
    window.sees("it needs a mapping");
    window.click("Start a mapping");
    window.sees("\"bet\": 100,");
    window.sees("✖ Failed");
    window.sees("The receipt needs reveal, and the mapping does not say where it is.");

    let edited = window.text().replace("\"omits\": []", "\"omits\": [\"reveal\", \"balance\"]");
    let edited = edited.replace("\"unit\": 100", "\"unit\": 1000");
    window.paste("JSON text", &edited);
    window.sees("\"bet\": 1000,");
    window.sees("It maps to a receipt with no finding");
    window.click("Open the file with it");
    window.sees("✔ Passed");
    window.sees("Cell [1,2]: MELON");
    assert_eq!(window.text(), RESPONSE);
    window.click("Make a fixture");
    assert!(window.text().contains("\"mappedReceipts\": true") && window.rules().is_empty());
}
