//! The PixiJS example in a real Chromium. These need `npm run build` in `js`, and are the second tier.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::serve::Server;
use crate::{Outcome, reelcheck, root};

const PAGE: &str = "js/dist/pixi/index.html";
const LOSS: &str = "fixtures/sevens/outcomes/9-loss.json";

/// Runs the command with a temporary folder of its own, and sees that no process and no profile is left.
pub fn tidily(arguments: &[&str], path: Option<&str>) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelcheck"));
    command.args(arguments).current_dir(root()).env("TMPDIR", folder.path()).envs(path.map(|path| ("PATH", path)));
    // A shell often keeps the name of a display that is gone, and the PixiJS example needs WebGL all the same.
    let outcome = Outcome::of(command.env_remove("CHROME").env("DISPLAY", ":5999"));
    assert_eq!(processes_in(folder.path()), "");
    for left in std::fs::read_dir(&folder).unwrap().flatten() {
        assert!(left.file_name().to_string_lossy().starts_with("reelcheck-page-"), "{left:?}");
    }
    outcome
}

/// A process that has been killed takes a moment to go.
pub fn processes_in(folder: &Path) -> String {
    let look = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        String::from_utf8(Command::new("pgrep").arg("-af").arg(folder).output().unwrap().stdout).unwrap()
    };
    (0..50).map(look).find(String::is_empty).unwrap_or_else(|| look(0))
}

fn events(file: &Path) -> Vec<Value> {
    std::fs::read_to_string(file).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn the_example_passes_every_sevens_fixture() {
    let outcome = tidily(&["check", "fixtures/sevens", "--url", PAGE], None);
    assert_eq!(outcome.status, 0, "{}{}", outcome.stdout, outcome.stderr);
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn each_planted_bug_is_caught_with_a_screenshot() {
    let bugs: Vec<Value> =
        serde_json::from_slice(&std::fs::read(root().join("js/dist/pixi/bugs.json")).unwrap()).unwrap();
    assert_eq!(bugs.len(), 5);
    for planted in &bugs {
        let [bug, rule, fixture] = ["bug", "rule", "fixture"].map(|key| planted[key].as_str().unwrap());
        let (out, fixture, url) =
            (tempfile::tempdir().unwrap(), format!("fixtures/sevens/{fixture}"), format!("{PAGE}?bug={bug}"));
        let outcome = tidily(
            &["check", &fixture, "--url", &url, "--format", "json", "--out", out.path().to_str().unwrap()],
            None,
        );
        assert_eq!((outcome.status, &outcome.rules()[0][..]), (1, rule));

        let trace = std::fs::read_dir(&out).unwrap().next().unwrap().unwrap().path();
        assert_eq!(events(&trace)[0]["producer"], "reelcheck --url");
        assert_eq!(reelcheck(root(), &["check", "--format", "json", trace.to_str().unwrap()]).rules(), outcome.rules());
        let shots: Vec<Value> = events(&trace).into_iter().filter(|event| event["type"] == "screenshot").collect();
        let at_finding = shots.iter().find(|shot| shot["label"] == rule).unwrap();
        assert_eq!(at_finding["t"], outcome.json()["results"][0]["findings"][0]["t"]);
        // "RIFF", and a game that moves.
        assert!(
            at_finding["webp"].as_str().unwrap().starts_with("UklGR") && at_finding["webp"] != shots[0]["webp"],
            "{bug}"
        );
    }
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_search_finds_a_bug_that_needs_a_reload() {
    let url = format!("{PAGE}?bug=reconnect-replays");
    let outcome = tidily(
        &[
            "explore",
            "fixtures/sevens/outcomes/1-major.json",
            "--faults",
            "1",
            "--shard",
            "1/4",
            "--url",
            &url,
            "--format",
            "json",
        ],
        None,
    );
    assert!(outcome.rules().contains(&"reconnect/replayed".to_owned()), "{}", outcome.stdout);
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_run_on_a_page_is_proof_at_the_gate_and_its_film_is_in_the_report() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("reelcheck.project.json"), r#"{"kind": "project", "version": 1}"#).unwrap();
    std::fs::copy(root().join("fixtures/sevens/outcomes/1-major.json"), folder.path().join("major.json")).unwrap();
    let (project, page) = (folder.path().to_str().unwrap(), folder.path().join("report.html"));
    let before = reelcheck(root(), &["gate", project, "--format", "json"]).stdout;
    let played = tidily(&["gate", project, "--format", "json", "--url", PAGE, "--record"], None).stdout;
    assert!(!before.contains("major.jsonl") && played.contains("recordings/.client/major.jsonl"), "{played}");
    reelcheck(root(), &["report", project, "--out", page.to_str().unwrap()]);
    let page = std::fs::read_to_string(page).unwrap();
    assert!(
        page.contains("data:image/webp;base64,UklGR")
            && page.contains(">jackpot, ")
            && page.contains(">end of jackpot, ")
    );
}

#[test]
#[ignore = "needs Chromium"]
fn what_keeps_a_page_from_being_played_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let page = |name: &str, script: &str| {
        std::fs::write(folder.path().join(name), format!("<script>{script}</script>")).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    let (silent, throwing) = (page("silent page.html", ""), page("throws.html", "throw new Error('no reels')"));
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let absent = format!("http://{}/nothing.html", server.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in server.incoming().flatten() {
            let _ = stream.read(&mut [0; 4096]);
            let _ = stream.write_all(b"HTTP/1.0 404 Not Found\r\nContent-Type: text/html\r\n\r\nNo such page");
        }
    });
    for (options, path, cause) in [
        (vec![&*absent], None, "HTTP status 404"),
        (vec![PAGE], Some("/nowhere"), "no Chrome or Chromium was found"),
        (vec![PAGE, "--browser", "/nowhere/chrome"], None, "cannot start the browser `/nowhere/chrome`"),
        (vec![PAGE, "--browser", "/bin/true"], None, "it ended at once"),
        (vec![&silent, "--load-seconds", "5"], None, "did not register within 5 seconds. Its clocks"),
        (vec![&throwing], None, "Its screenshot is"),
        (vec![&throwing], None, "no reels"),
        (vec!["file:///nowhere/index.html"], None, "cannot load file:///nowhere/index.html"),
    ] {
        let outcome = tidily(&[&["check", LOSS, "--url"], &options[..]].concat(), path);
        assert!(outcome.status == 2 && outcome.stderr.contains(cause), "{cause}: {}", outcome.stderr);
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelcheck"));
    let outcome =
        Outcome::of(command.args(["check", LOSS, "--url", PAGE]).current_dir(root()).env("CHROME", "/nowhere/chrome"));
    assert!(
        outcome.status == 2 && outcome.stderr.contains("cannot start the browser `/nowhere/chrome`"),
        "{}",
        outcome.stderr
    );
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_browser_streams_its_events_and_the_finding_comes_live() {
    let mut server = Server::start(&["--allow", "null"]);
    assert_eq!(server.post("/control", json!({"fixture": "8-multi-line"})).0, 200);
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("player.html");
    let player = "setInterval(() => dispatchEvent(new KeyboardEvent('keydown', {code: 'Space'})), 500)";
    let game = root().join("js/dist/pixi/game.js");
    std::fs::write(&page, format!("<body><script src='file://{}'></script><script>{player}</script>", game.display()))
        .unwrap();
    let mut browser = Command::new("timeout");
    browser.args([
        "120",
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--remote-debugging-port=0",
        "--enable-unsafe-swiftshader",
    ]);
    browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    browser.arg(format!("file://{}?bug=spin-lit-early&server=http://{}", page.display(), server.host));
    let mut browser = browser.stderr(Stdio::null()).spawn().unwrap();
    let first = server.next_line();
    Command::new("kill").arg(browser.id().to_string()).status().unwrap();
    browser.wait().unwrap();
    assert!(first.contains("error[spin/enabled-early]"), "{first}");
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_page_with_hooks_may_wait_for_a_dialog_audio_a_cookie_and_an_animation() {
    let folder = tempfile::tempdir().unwrap();
    let (page, game) = (folder.path().join("page.html"), root().join("js/dist/pixi/game.js"));
    let script = "
        alert('Turn the sound on');
        if (new Date().getFullYear() < 2026) throw new Error('the date is in the past');
        const port = __reelcheck, register = port.register.bind(port);
        port.register = (recorder, hooks) => register(recorder, {...hooks, async pressSpin() {
            if (!navigator.userActivation.isActive) throw new Error('no gesture');
            await new AudioContext().resume();
            const began = performance.now();
            await document.body.animate({opacity: [1, 1]}, 200).finished;
            if (performance.now() - began !== 200) throw new Error('real time: ' + (performance.now() - began));
            hooks.pressSpin();
        }});";
    let splash = "<canvas></canvas><div style='position: fixed; inset: 0; z-index: 9; background: red'></div>";
    std::fs::write(
        &page,
        format!("<body>{splash}<script>{script}</script><script src='file://{}'></script>", game.display()),
    )
    .unwrap();
    let out = folder.path().to_str().unwrap();
    let outcome =
        tidily(&["check", LOSS, "--url", page.to_str().unwrap(), "--viewport", "844x390", "--out", out], None);
    assert_eq!(outcome.status, 0, "{}{}", outcome.stdout, outcome.stderr);
    let shots: Vec<Value> = events(&folder.path().join("9-loss.run.jsonl"))
        .into_iter()
        .filter(|event| event["type"] == "screenshot")
        .collect();
    assert_ne!(shots[0]["webp"], shots[shots.len() - 1]["webp"], "both show the splash screen");
}
