//! The manual's links lead somewhere, and its shell examples work as typed. "The manual" in `docs/architecture.md` has
//! the conventions for examples.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::{Outcome, root};

const NEXT_BLOCK: &str = "--- the next block ---";

/// What a page's script can call.
const HELPERS: &str = r#"
exec 2>&1
set -o pipefail
trap 'echo "Failed: $BASH_COMMAND"; exit 1' ERR
exits_with() {
    local status=0
    eval "$2" || status=$?
    [[ $status == "$1" ]] || { echo "Exit status $status, and not $1: $2"; exit 1; }
}
keeps_running() {
    exits_with 124 "timeout 2 $1"
}
"#;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "js/README.md", "fixtures/decks/texas-hedgeem/README.md"].map(|name| root().join(name));
    docs.chain(others).collect()
}

fn events(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

/// As GitHub makes them from headings.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut heading, mut seen) = (Vec::new(), None::<String>, HashMap::<String, usize>::new());
    for event in events(text) {
        match (event, &mut heading) {
            (Event::Start(Tag::Heading { .. }), _) => heading = Some(String::new()),
            (Event::Text(words) | Event::Code(words), Some(heading)) => heading.push_str(&words),
            (Event::End(TagEnd::Heading(_)), _) => {
                let mut anchor = heading.take().unwrap().to_lowercase().replace(' ', "-");
                anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
                let earlier = seen.entry(anchor.clone()).or_default();
                anchors.push(if *earlier == 0 { anchor } else { format!("{anchor}-{earlier}") });
                *earlier += 1;
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_and_anchor_leads_somewhere_and_the_readme_leads_to_every_page() {
    let (mut broken, mut from_readme) = (Vec::new(), Vec::new());
    for page in pages() {
        for event in events(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            if dest_url.starts_with("https://") {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|own| own == anchor);
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
            from_readme.extend((page == root().join("README.md")).then_some(target));
        }
    }
    assert_eq!(broken, [""; 0]);
    for page in pages().iter().filter(|page| page.starts_with(root().join("docs"))) {
        assert!(from_readme.contains(page), "{page:?}");
    }
}

/// Each with the words after its opening fence.
fn fenced_blocks(text: &str) -> Vec<(String, String)> {
    let (mut blocks, mut is_inside) = (Vec::<(String, String)>::new(), false);
    for event in events(text) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) => {
                blocks.push((fence.to_string(), String::new()));
                is_inside = true;
            }
            Event::Text(lines) if is_inside => blocks.last_mut().unwrap().1.push_str(&lines),
            Event::End(TagEnd::CodeBlock) => is_inside = false,
            _ => {}
        }
    }
    blocks
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// A command that builds, installs or tests the project takes minutes, so the script that runs it is looked for.
fn is_run_elsewhere(command: &str) -> bool {
    let (script, there) = match command {
        "cargo install --locked --path ." => ("release/check", "cargo install --locked"),
        "cargo test" | "npm ci --prefix js" | "npm run --prefix js build" => (".ci/run", command),
        _ => return false,
    };
    fs::read_to_string(root().join(script)).unwrap().contains(there)
}

fn script_line(line: &str) -> String {
    let (command, comment) = line.rsplit_once(" # ").map_or((line, ""), |(command, comment)| (command.trim(), comment));
    match comment.strip_prefix("exit status ") {
        _ if is_run_elsewhere(command) => String::new(),
        Some(status) => format!("exits_with {status} {}\n", quoted(command)),
        None if comment == "runs until you stop it" => format!("keeps_running {}\n", quoted(command)),
        None => format!("{line}\n"),
    }
}

fn has_lines_in_order(printed: &str, shown: &str) -> bool {
    let mut lines = printed.lines();
    shown.lines().all(|wanted| {
        let parts: Vec<String> = wanted.trim().split('…').map(regex_lite::escape).collect();
        let pattern = regex_lite::Regex::new(&format!("^{}$", parts.join(".*"))).unwrap();
        lines.any(|line| pattern.is_match(line.trim()))
    })
}

/// Gives what went wrong, if anything did.
fn run_examples(page: &Path) -> Option<String> {
    let (mut script, mut shown, mut block) = (HELPERS.to_owned(), Vec::new(), 0);
    for (fence, text) in fenced_blocks(&fs::read_to_string(page).unwrap()) {
        match fence.split_once(' ') {
            Some((_, name)) => script += &format!("printf %s {} > {}\n", quoted(&text), quoted(name)),
            None if fence == "output" => shown.push((block, text)),
            None if fence == "sh" => {
                block += 1;
                script += &format!("echo {}\n", quoted(NEXT_BLOCK));
                script.extend(text.replace("\\\n", "").lines().map(script_line));
            }
            None => {}
        }
    }
    let folder = tempfile::tempdir().unwrap();
    for name in ["fixtures", "tests", "js"] {
        std::os::unix::fs::symlink(root().join(name), folder.path().join(name)).unwrap();
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_reelcheck")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut bash = Command::new(if script.contains("\nkeeps_running ") { "xvfb-run" } else { "env" });
    bash.args(script.contains("\nkeeps_running ").then_some("--auto-servernum")).args(["bash", "-c", &script]);
    bash.current_dir(&folder).env("PATH", path).env("XDG_DATA_HOME", folder.path().join(".data"));
    let outcome = Outcome::of(bash.env_remove("WAYLAND_DISPLAY"));
    let printed: Vec<&str> = outcome.stdout.split(NEXT_BLOCK).collect();
    if outcome.status != 0 {
        return Some(format!("{}{}", printed.last().unwrap(), outcome.stderr));
    }
    let (block, text) = shown.iter().find(|(block, text)| !has_lines_in_order(printed[*block], text))?;
    Some(format!("The page shows:\n{text}\nThe commands printed:{}", printed[*block]))
}

#[test]
#[ignore = "needs Node, Chromium, Xvfb, and `npm run build` in js"]
fn every_shell_example_works_as_typed() {
    // These have the benchmarks, and the commands for a project that installs the npm package.
    let not_run = ["docs/performance.md", "js/README.md"];
    let mut failures = String::new();
    for page in pages().iter().filter(|page| !not_run.iter().any(|name| page.ends_with(name))) {
        failures.extend(run_examples(page).map(|failure| format!("\n{}:\n{failure}", page.display())));
    }
    assert!(failures.is_empty(), "{failures}");
}
