//! `--format text`: each finding with its excerpt, what it contradicts, and help.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::adapter::strip_str;

use super::{Report, Summary, coverage, help, notes, rules, stderr_lines};
use crate::check::{LocatedFinding, Quote, Verdict};
use crate::model::words::{self, counted, printable};
use crate::model::{Game, Severity};

/// Writes colours. The stream that it is given takes them out where they are not wanted.
pub struct TextReport<W> {
    pub out: W,
    pub game: Arc<Game>,
    /// Whether to print the coverage in full.
    pub has_matrix: bool,
}

impl<W: Write> Report for TextReport<W> {
    fn file(&mut self, path: &str, verdict: &Verdict) -> io::Result<()> {
        for found in verdict.findings.iter().filter(|found| !found.expected) {
            writeln!(self.out, "{}\n", render(verdict.game.as_ref().unwrap_or(&self.game), path, found))?;
        }
        verdict.omissions().try_for_each(|line| writeln!(self.out, "{line}"))?;
        for (index, line) in stderr_lines(verdict).iter().enumerate() {
            let heading =
                if verdict.is_of_page { "The page's console ends:\n" } else { "The client's standard error ends:\n" };
            writeln!(self.out, "{}  | {line}", if index == 0 { heading } else { "" })?;
        }
        let status = match &verdict.error {
            Some(_) => "UNUSABLE",
            None if verdict.is_unjudged() => "NOT JUDGED",
            None if verdict.passed() => "pass",
            None => "FAIL",
        };
        writeln!(self.out, "{status:<4}  {}{}", printable(path), tally(verdict))?;
        self.out.flush()
    }

    fn finish(&mut self, summary: &Summary) -> io::Result<()> {
        writeln!(self.out)?;
        if !summary.coverage.is_empty() {
            let game = summary.game.as_ref().unwrap_or(&self.game);
            if self.has_matrix {
                write!(self.out, "{}", coverage::tables(game, &summary.coverage))?;
            }
            let hint = if self.has_matrix { "" } else { " `--coverage` shows them." };
            writeln!(self.out, "{}{hint}", coverage::sentence(game, &summary.coverage))?;
        }
        summary.searched.iter().try_for_each(|searched| writeln!(self.out, "{}", searched.sentence()))?;
        summary.notices().iter().try_for_each(|line| writeln!(self.out, "{line}"))?;
        writeln!(self.out, "{}", summary.sentence())?;
        self.out.flush()
    }
}

/// " (1 error; as expected: spin/stuck)", or nothing.
fn tally(verdict: &Verdict) -> String {
    let counts = [Severity::Error, Severity::Warning].map(|severity| (verdict.count(severity), severity));
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let mut parts: Vec<String> = counts.map(|&(count, severity)| counted(count, severity.into())).collect();
    parts.extend(Some(verdict.waived()).filter(|&count| count > 0).map(|count| format!("{count} waived")));
    parts.extend(verdict.caveats().iter().chain(&verdict.shortfall).map(|words| printable(words)));
    let expected: BTreeSet<_> =
        verdict.findings.iter().filter(|found| found.expected).map(|found| found.finding.rule).collect();
    if !expected.is_empty() {
        parts.push(format!("as expected: {}", words::list(expected)));
    }
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) }
}

fn render(game: &Game, path: &str, found: &LocatedFinding) -> String {
    let (finding, rule) = (&found.finding, found.finding.rule);
    let level = match found.severity {
        _ if found.is_waived => Level::INFO.with_name("waived"),
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(printable(&finding.message)).id(rule.name()))
        .element(Origin::path(printable(path)).line(found.at.line).char_column(found.at.column));

    let mut own = snippet(&found.quote).annotation(mark(AnnotationKind::Primary, &found.quote, ""));
    let mut other = None;
    if let Some((quote, (_, label))) = found.against.as_ref().zip(finding.against.as_ref()) {
        let mark = mark(AnnotationKind::Context, quote, label);
        if (&quote.excerpt.text, quote.excerpt.at.line) == (&found.quote.excerpt.text, found.quote.excerpt.at.line) {
            own = own.annotation(mark);
        } else {
            other = Some(snippet(quote).annotation(mark));
        }
    }
    group = group.element(own).elements(other);

    let round =
        finding.round_id.as_ref().map(|id| format!("round {}; ", printable(&words::brief(id)))).unwrap_or_default();
    let note = format!("{round}{}", rules::standing(game, rule));
    let notes = notes(Some(game), found).map(|note| Level::NOTE.message(printable(&note)));
    let group = group
        .element(Level::NOTE.with_name("expected").message(rule.row().must))
        .element(Level::NOTE.message(note))
        .elements(notes)
        .element(Level::HELP.message(help(game, rule)));
    // The origin is given above, so the renderer's empty header over each snippet says nothing.
    let text = Renderer::styled().term_width(120).render(&[group]);
    text.lines().filter(|line| strip_str(line).to_string().trim() != ":::").collect::<Vec<_>>().join("\n")
}

/// An event of a fixture's run is in no file, so it has no line number.
fn snippet(quote: &Quote) -> Snippet<'_, Annotation<'_>> {
    // The renderer spells out ASCII controls. These have two bytes, as has what stands in for them.
    let text = quote.excerpt.text.replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "¿");
    Snippet::source(text).line_start(quote.excerpt.at.line).line_numbering(quote.place.is_some()).fold(false)
}

fn mark<'a>(kind: AnnotationKind, quote: &Quote, label: &str) -> Annotation<'a> {
    let label = match (printable(label), &quote.place) {
        (label, Some(_)) => label,
        (label, None) if label.is_empty() => "in the run".to_owned(),
        (label, None) => format!("{label}, in the run"),
    };
    kind.span(quote.excerpt.span.clone()).label(Some(label).filter(|label| !label.is_empty()))
}
