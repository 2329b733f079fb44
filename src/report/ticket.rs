//! One finding as Markdown, ready for an issue tracker.

use super::rules;
use crate::check::{Content, LocatedFinding, Quote};
use crate::document::Document;
use crate::model::{Event, Input, Place, Screenshot, Time, Timed, words};

/// Text that stays text: nothing in it can become a link, a mention, a tag or formatting.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in words::printable(text).chars() {
        match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '#' | '$' => out.extend(['\\', c]),
            // Trackers find mentions and bare links after unescaping, so these are parted from what follows.
            '@' => out.push_str("@\u{2060}"),
            _ => out.push(c),
        }
    }
    out.replace("://", ":\u{2060}//").replace("www.", "www\u{2060}.")
}

/// A message's backticks mark names. They may also be a file's own, so they are dropped and not trusted.
fn sentence(message: &str) -> String {
    escaped(&message.replace('`', ""))
}

/// A fence longer than any run of backticks in the text.
fn fenced(text: &str, language: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest + 1).max(3));
    let lines: Vec<String> = text.lines().map(|line| words::printable(&line.replace('\t', "  "))).collect();
    format!("{fence}{language}\n{}\n{fence}", lines.join("\n"))
}

/// As text alone, for the clipboard.
pub fn ticket(document: &Document, file_name: &str, found: &LocatedFinding) -> String {
    let has_frames = !frames(document, found, "").is_empty();
    let note =
        if has_frames { "\nIts frames are in the recording. **Save ticket** writes them as pictures.\n" } else { "" };
    ticket_with(document, file_name, found, note)
}

fn ticket_with(document: &Document, file_name: &str, found: &LocatedFinding, frames: &str) -> String {
    let (finding, rule, game) = (&found.finding, found.finding.rule, document.game());
    let round =
        finding.round_id.as_ref().map(|id| format!(", round {}", escaped(&words::brief(id)))).unwrap_or_default();
    let steps = (1..).zip(steps(document, file_name, found));
    let steps: String = steps.map(|(number, step)| format!("{number}. {step}\n")).collect();
    // In a fence an address is no link, and can still be copied.
    let setup = match document.judged().observed_terms() {
        Some(terms) if !terms.setup.is_empty() => fenced(&terms.setup.join("\n"), "text") + "\n\n",
        _ => String::new(),
    };
    let evidence = |label: &str, quote: &Quote| {
        let source =
            if quote.place.is_some() { format!("line {}", quote.excerpt.at.line) } else { "in the run".to_owned() };
        let label = sentence(&words::capitalised(label));
        format!("\n{} ({source}):\n\n{}\n", label, fenced(quote.excerpt.text.trim(), "json"))
    };
    let against = found.against.as_ref().zip(finding.against.as_ref());
    let against = against.map(|(quote, (_, label))| evidence(label, quote)).unwrap_or_default();
    let receipt = receipt_of(document, found)
        .map(|text| format!("\nThe round's receipt:\n\n{}\n", fenced(&text, "json")))
        .unwrap_or_default();

    let about = rule.row();
    format!(
        "## `{rule}` in {}{round}\n\n### Steps\n\n{setup}{steps}\n### Expected\n\n{}\n\n### Actual\n\n{}\n{frames}{}{against}{receipt}\n### Rule\n\n`{rule}`: {}; {}. {}\n\nSuggested fix: {}\n\nFound by reelcheck {} on the game {}.\n",
        escaped(file_name),
        about.must,
        sentence(&finding.message),
        evidence("Where", &found.quote),
        rules::weight(game, rule),
        rules::standing(game, rule),
        about.why,
        about.fix,
        env!("CARGO_PKG_VERSION"),
        escaped(&document.judged().observed_game().unwrap_or_else(|| game.id.clone())),
    )
}

/// A picture that goes with a ticket: its caption, its file's name and its bytes.
pub type TicketPicture = (&'static str, String, Vec<u8>);

/// The ticket as `STEM.md`, and then the pictures that it shows: the finding's own frames, and `drawn`.
pub fn ticket_files(
    document: &Document,
    file_name: &str,
    found: &LocatedFinding,
    stem: &str,
    drawn: Vec<TicketPicture>,
) -> Vec<(String, Vec<u8>)> {
    let (frames, mut links) = ([frames(document, found, stem), drawn].concat(), String::new());
    for (caption, name, _) in &frames {
        let address: String = url::form_urlencoded::byte_serialize(name.as_bytes()).collect();
        links += &format!("\n{caption}:\n\n![{caption}]({})\n", address.replace('+', "%20"));
    }
    let text = (format!("{stem}.md"), ticket_with(document, file_name, found, &links).into_bytes());
    [text].into_iter().chain(frames.into_iter().map(|(_, name, webp)| (name, webp))).collect()
}

pub fn ticket_stem(found: &LocatedFinding) -> String {
    found.finding.rule.name().replace('/', "-")
}

fn frames(document: &Document, found: &LocatedFinding, stem: &str) -> Vec<TicketPicture> {
    let [own, undisturbed] = Screenshot::of_finding(&document.judged().screenshots, &found.finding);
    let all = [(own.map_or("", Screenshot::caption), "", own), ("The undisturbed round", "-undisturbed", undisturbed)];
    let file = |(caption, suffix, shot): (_, &str, Option<&Screenshot>)| {
        Some((caption, format!("{stem}{suffix}.webp"), shot?.bytes()?))
    };
    all.into_iter().filter_map(file).collect()
}

fn steps(document: &Document, file_name: &str, found: &LocatedFinding) -> Vec<String> {
    let (judged, file, round) = (document.judged(), escaped(file_name), found.finding.round.unwrap_or(0));
    let last = format!("To see it again, open {file} in reelcheck, or give it to `reelcheck check`.");
    let mut steps = match &judged.content {
        Content::Mapping(_) | Content::StakeTable | Content::GameFile => Vec::new(),
        Content::Help(_) => vec!["Open the info modal on the page that is named below.".to_owned()],
        Content::Receipts => vec!["Have the server settle the round whose receipt is below.".to_owned()],
        Content::Fixture(played) => {
            let fixture = &played.fixture;
            let bugs = (!fixture.bugs.is_empty()).then(|| {
                let bugs = words::list(fixture.bugs.iter().map(|bug| format!("`{}`", bug.name())));
                let is_servers = fixture.bugs.iter().all(|bug| bug.is_servers());
                format!("Switch on {bugs} in the {}.", if is_servers { "mock server" } else { "reference presenter" })
            });
            let spin = format!("Spin {}, answered as {file} has them.", words::counted(round + 1, "round"));
            let script =
                fixture.script.iter().filter(|step| step.anchor.round <= round + 1).map(|step| format!("{step}."));
            bugs.into_iter().chain([spin]).chain(script).collect()
        }
        Content::Trace if let Some(terms) = judged.observed_terms().filter(|terms| !terms.steps.is_empty()) => {
            terms.steps.iter().map(|step| format!("{}.", sentence(step))).collect()
        }
        Content::Trace => {
            const MOST: usize = 12;
            let events = round_events(document, round);
            let start = events.first().map_or(Time::ZERO, |(_, timed)| timed.t);
            let told = events.iter().filter(|(_, timed)| Some(timed.t) <= found.finding.t).filter_map(|(_, timed)| {
                let what = match timed.event {
                    Event::Input(Input::PressSpin) => "press Spin again",
                    Event::Input(Input::PressSkip) => "press Skip",
                    Event::Input(Input::PressBuy) => "press Buy",
                    Event::Input(Input::PressTile { tile }) => &format!("click tile {tile}"),
                    Event::Input(Input::PressInfo(click)) => &escaped(&format!("click \"{click}\" of the info modal")),
                    Event::LostAnswer => "drop the server's answer",
                    Event::Input(Input::ClosePopup) => "close the popup",
                    Event::Input(Input::Reconnect) => "reconnect",
                    Event::Input(Input::AnimationDone { stale: true, .. }) => "deliver a stale completion",
                    Event::Suspend => "hide the tab",
                    Event::Resume => "show the tab",
                    _ => return None,
                };
                Some(format!("{} after the wager, {what}.", (timed.t - start).length()))
            });
            let spin = format!("Press Spin for round {} of the recording, answered with the receipt below.", round + 1);
            [spin].into_iter().chain(told.take(MOST)).collect()
        }
    };
    steps.push(last);
    steps
}

fn round_events(document: &Document, round: usize) -> &[(usize, Timed)] {
    let rounds = document.judged().recorded.chunk_by(|_, (_, next)| !next.event.is_wager());
    rounds.filter(|events| events[0].1.event.is_wager()).nth(round).unwrap_or_default()
}

/// The first receipt of the finding's round.
fn receipt_of(document: &Document, found: &LocatedFinding) -> Option<String> {
    const LONGEST: usize = 4_000;
    let (judged, round) = (document.judged(), found.finding.round?);
    let place = match judged.content {
        Content::Help(_) | Content::Mapping(_) | Content::StakeTable | Content::GameFile => return None,
        Content::Receipts => Place::new(round, ""),
        Content::Fixture(_) => Place::new(0, format!("/rounds/{round}/receipt")),
        Content::Trace => {
            let arrival = round_events(document, round).iter().find(|(_, timed)| timed.event.kind() == "receipt");
            Place::new(arrival?.0, "/receipt")
        }
    };
    let (json, text) = judged.value(&place)?;
    let text = &text[json.span];
    let indent = text.lines().last().map_or(0, |last| last.len() - last.trim_start().len());
    let lines: Vec<&str> =
        text.lines().map(|line| &line[indent.min(line.len() - line.trim_start_matches([' ', '\t']).len())..]).collect();
    (text.len() <= LONGEST).then(|| lines.join("\n"))
}
