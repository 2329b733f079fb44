//! The gate as one HTML page that needs nothing else. It has no script, and its policy allows none.

use std::collections::BTreeMap;

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::gate::mark;
use crate::check::{LocatedFinding, today};
use crate::model::words::{counted, plain, printable};
use crate::model::{Party, Reference, Rule, Screenshot, Severity, Status, Time};
use crate::project::{Evidence, Gate, GateItem, GateLink, Placeholder, ReferenceStatus, ReviewState};

const POLICY: &str = "default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'";
/// For the server, and again for the client.
const MOST_FINDINGS: usize = 200;
const MOST_PICTURES: usize = 12;
const LARGEST_CLIP: usize = 10 << 20;
const ALL_SCREENSHOTS: usize = 20 << 20;
const ALL_CLIPS: usize = 60 << 20;

/// Draws PNGs. A build with no window has none.
pub trait Pictures {
    /// The grid and the timeline at a finding.
    fn finding(&self, file: &Evidence, found: &LocatedFinding) -> Option<Vec<u8>>;
    fn placeholder(&self, reference: &Reference, placeholder: Option<&Placeholder>) -> Option<Vec<u8>>;
}

fn embedded(mime: &str, bytes: &[u8]) -> String {
    format!("data:{mime};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

fn tone(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "failed",
        _ => "never",
    }
}

pub fn page(gate: &Gate, pictures: Option<&dyn Pictures>) -> String {
    let (project, game) = (&gate.project, &gate.project.game);
    let sections = [
        ("gate", "The gate", conditions(gate)),
        ("scenarios", "Scenarios", scenarios(gate)),
        ("server", "Server findings", findings(gate, Party::Server, pictures)),
        ("client", "Client findings", findings(gate, Party::Client, pictures)),
        ("film", "Screenshots", screenshots(gate)),
        ("references", "Visual references", references(gate, pictures)),
        ("durations", "Round durations", durations(gate)),
    ];
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(&project.name())) ": presentation gate" }
                style { (PreEscaped(include_str!("gate_html.css"))) }
            }
            body {
                @if gate.is_closed() { h1.passed { "Ready to sign off" } } @else { h1.failed { "Not ready to sign off" } }
                p { (gate.conditions_held()) " of the gate's " (gate.conditions.len()) " conditions hold." }
                p.dim {
                    @if project.name() != game.id { (printable(&project.name())) " · " }
                    (printable(&game.id)) ", version " (game.hash[..12]) " · "
                    (today()) " · reelcheck " (env!("CARGO_PKG_VERSION"))
                }
                nav { @for (id, title, _) in &sections { a href={"#" (id)} { (title) } } }
                @for (id, title, body) in &sections { h2 id=(id) { (title) } (body) }
            }
        }
    };
    page.into_string()
}

fn conditions(gate: &Gate) -> Markup {
    let item = |item: &GateItem| {
        html! {
            (plain(&item.text)) " "
            @match &item.link {
                Some(GateLink::Reference(id)) => a href={"#reference-" (id)} { "See it" },
                Some(GateLink::File { name, is_example: true, .. }) => span.dim { "For an example, see " (printable(name)) },
                _ => {}
            }
        }
    };
    html! {
        @for steps in gate.next_steps().chunk_by(|one, next| one.who == next.who) {
            h3 { "Next: " (printable(&steps[0].who)) }
            ul { @for step in steps { li { (plain(&step.what)) } } }
        }
        @for condition in &gate.conditions {
            article {
                @if condition.open.is_empty() { h3.passed { "✔ Holds: " (condition.title) } }
                @else { h3.failed { "✖ Not yet: " (condition.title) } }
                ul {
                    @for open in &condition.open { li { (item(open)) } }
                    @for note in &condition.notes { li.dim { (item(note)) } }
                }
            }
        }
        @for line in super::passed_over::passed_over_lines(&gate.passed_over) { p.dim { (plain(&line)) } }
    }
}

fn scenarios(gate: &Gate) -> Markup {
    let mut producers: BTreeMap<&str, usize> = BTreeMap::new();
    let recordings = gate.evidence.iter().filter(|file| file.is_recording());
    for producer in recordings.flat_map(|file| &file.producer) {
        *producers.entry(producer).or_default() += 1;
    }
    html! {
        table {
            thead { tr { th { "Scenario" } @for column in gate.columns() { th { (column) } } } }
            @for row in &gate.rows {
                tr {
                    td { (printable(&row.scenario.words(&gate.project.game))) }
                    @for proof in row.proofs() {
                        @if let Some(proof) = proof {
                            td class=(tone(proof.status)) title=[gate.link(proof).map(|link| printable(link.name()))] { (mark(proof)) " " (proof.words()) }
                        } @else { td {} }
                    }
                }
            }
        }
        @for (producer, count) in producers { p.dim { (counted(count, "recording")) " by " (printable(producer)) } }
    }
}

/// One entry for each rule in each file. Each rule gets a picture before any gets a second.
fn findings(gate: &Gate, party: Party, pictures: Option<&dyn Pictures>) -> Markup {
    let (mut entries, mut files_of): (Vec<_>, BTreeMap<Rule, usize>) = Default::default();
    for file in &gate.evidence {
        let mut by_rule: BTreeMap<Rule, (&LocatedFinding, usize)> = BTreeMap::new();
        for found in file.findings(party) {
            by_rule.entry(found.finding.rule).or_insert((found, 0)).1 += 1;
        }
        for (rule, (found, count)) in by_rule {
            let omitted = file.verdict.omitted.iter().filter(|(group, _)| group.rule == rule);
            let count = count + omitted.map(|(_, count)| count).sum::<usize>();
            entries.push((*files_of.entry(rule).and_modify(|seen| *seen += 1).or_default(), file, found, count));
        }
    }
    entries.sort_by_key(|&(nth, _, found, _)| (found.severity != Severity::Error, nth));
    let has_evidence = gate.evidence.iter().any(|file| file.speaks_for(party));
    html! {
        @if entries.is_empty() { p.dim { (if has_evidence { "None." } else { "Nothing has been checked, since the project has no such evidence yet." }) } }
        @for (index, (_, file, found, count)) in entries.iter().enumerate().take(MOST_FINDINGS) {
            @let (finding, is_error) = (&found.finding, found.severity == Severity::Error);
            article {
                h3 class=(if is_error { "failed" } else { "never" }) { (if is_error { "✖ Error: " } else { "⚠ Warning: " }) (finding.rule) }
                p { (plain(&finding.message)) }
                p.dim { "Expected: " (plain(finding.rule.row().must)) }
                p.dim { (printable(&file.name)) ", line " (found.at.line) @if *count > 1 { ", and " (counted(count - 1, "more time")) } }
                @if let Some((t, shot)) = file.screenshots.iter().find(|(t, shot)| Some(*t) == finding.t && shot.label == finding.rule.name()) { (frame(*t, shot)) }
                @if index < MOST_PICTURES && let Some(png) = pictures.and_then(|pictures| pictures.finding(file, found)) {
                    img src=(embedded("image/png", &png)) alt="The grid and the timeline at this finding";
                }
            }
        }
        @if entries.len() > MOST_FINDINGS { p { (entries.len() - MOST_FINDINGS) " more are left out." } }
    }
}

fn frame(t: Time, shot: &Screenshot) -> Markup {
    html! {
        figure {
            img src=(embedded("image/webp", &shot.bytes().unwrap_or_default())) alt=(format!("The page at {t}")) loading="lazy";
            figcaption class=(if shot.is_of_finding() { "failed" } else { "dim" }) { (printable(&shot.label)) ", " (t) }
        }
    }
}

/// A strip for each recording that has screenshots, those that failed first.
fn screenshots(gate: &Gate) -> Markup {
    let mut files: Vec<&Evidence> = gate.evidence.iter().filter(|file| !file.screenshots.is_empty()).collect();
    files.sort_by_key(|file| file.verdict.passed());
    let mut bytes = 0;
    let size = |file: &Evidence| file.screenshots.iter().map(|(_, shot)| shot.webp.len()).sum::<usize>();
    let mut shown = 0;
    while shown < files.len() && bytes + size(files[shown]) <= ALL_SCREENSHOTS {
        bytes += size(files[shown]);
        shown += 1;
    }
    html! {
        @if files.is_empty() { p.dim { "None. A run with " code { "--url" } " takes them." } }
        @for (index, file) in files[..shown].iter().enumerate() {
            details open[index == 0 || !file.verdict.passed()] {
                summary { (printable(&file.name)) }
                div.film { @for (t, shot) in &file.screenshots { (frame(*t, shot)) } }
            }
        }
        @if shown < files.len() { p { (files.len() - shown) " more are left out." } }
    }
}

fn references(gate: &Gate, pictures: Option<&dyn Pictures>) -> Markup {
    let project = &gate.project;
    let placeholders = Placeholder::all(&project.game, project.references.iter().map(|status| &status.reference));
    let mut room = ALL_CLIPS;
    let mut picture = |status: &ReferenceStatus, placeholder: Option<Placeholder>| {
        let Some((attached, attachment)) = status.latest() else {
            let png = pictures?.placeholder(&status.reference, placeholder.as_ref())?;
            return Some(html! { img src=(embedded("image/png", &png)) alt="The placeholder"; });
        };
        let file = project.clip(attachment, attached.sha256.as_deref()).ok()?;
        if file.bytes.len() > room.min(LARGEST_CLIP) {
            return Some(html! { p.dim { "The clip is too large to go in this page." } });
        }
        room -= file.bytes.len();
        let source = embedded(file.format.mime(), &file.bytes);
        Some(
            html! { @if file.format.is_video() { video src=(source) controls loop muted {} } @else { img src=(source) alt="The clip under review"; } },
        )
    };
    html! {
        @for (status, placeholder) in project.references.iter().zip(placeholders) {
            @let reference = &status.reference;
            article.reference id={"reference-" (reference.id)} {
                @if let Some(picture) = picture(status, placeholder) { (picture) }
                div {
                    h3 { (reference.id) }
                    p class=(if status.state == ReviewState::Approved { "passed" } else { "never" }) { (status.state.words()) }
                    @if let Some(trouble) = &status.trouble { p.failed { (plain(trouble)) } }
                    p { (printable(&reference.purpose)) }
                    p.dim { (printable(&reference.condition())) ". Owner: " (printable(reference.owner_in_words())) }
                    @if let Some((_, fit)) = status.latest().and_then(|(_, clip)| reference.fit(&project.game.limits, clip.length())) { p.dim { (fit) } }
                    ul { @for review in &status.reviews {
                        li { span.said { @for line in review.words().lines() { (printable(line)) "\n" } } span.dim { (printable(&review.signature())) } }
                    } }
                }
            }
        }
    }
}

fn median(sorted: &[Time]) -> Option<Time> {
    Some((*sorted.get(sorted.len() / 2)? + sorted[(sorted.len() - 1) / 2]).share(2))
}

fn durations(gate: &Gate) -> Markup {
    let recorded = gate.durations();
    let cell = |time: Option<&Time>| html! { td { (time.map_or_else(|| "–".to_owned(), |time| format!("{:.1} s", time.secs()))) } };
    html! {
        p.dim { "From the wager until Spin is enabled, in rounds with no skip or reconnect. Any wait for the player to close the popup is included." }
        table {
            thead { tr { @for column in ["Result", "Recorded rounds", "Shortest", "Median", "Longest", "Reference presenter"] { th { (column) } } } }
            @for row in gate.rows.iter().filter(|row| row.scenario.is_result()) {
                @let times = recorded.get(&row.scenario).map_or(&[][..], Vec::as_slice);
                tr {
                    td { (printable(&row.scenario.words(&gate.project.game))) }
                    td { (times.len()) }
                    (cell(times.first())) (cell(median(times).as_ref())) (cell(times.last())) (cell(gate.reference_duration(row).as_ref()))
                }
            }
        }
    }
}
