//! Writes a verdict in every format.

use crate::document::Document;
use crate::report::{JsonReport, Report, Summary, TextReport};

/// Every finding must lie in its file, and be fit to print.
pub fn report(document: &Document) {
    let (verdict, game, lines) = (&document.judged().verdict, document.game(), document.text().lines().count());
    assert!(verdict.findings.iter().all(|found| found.at.line <= lines.max(1)));
    let (mut text, mut json, mut summary) = (Vec::new(), Vec::new(), Summary::default());
    summary.add(verdict);
    let reports: [Box<dyn Report>; 2] = [
        Box::new(TextReport { out: anstream::StripStream::new(&mut text), game: game.clone(), has_matrix: false }),
        Box::new(JsonReport::new(&mut json, game.clone())),
    ];
    for mut report in reports {
        let mut verdict = verdict.clone();
        let written = report.part("f", &mut verdict).and_then(|()| report.file("f", &verdict));
        let written = written.and_then(|()| report.finish(&summary));
        assert!(written.is_ok());
    }
    assert!(serde_json::from_slice::<serde_json::Value>(&json).is_ok());
    for line in String::from_utf8_lossy(&[text, json].concat()).split('\n') {
        assert_eq!(line, crate::model::words::printable(line));
    }
}
