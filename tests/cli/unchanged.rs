//! The sample game that knows nothing of reelcheck, in a real Chromium. These need `npm run build` in `js`, and are the
//! second tier.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::browser::{processes_in, tidily};
use crate::serve::Server;
use crate::{Outcome, reelcheck, root};

const GAME: &str = "js/dist/plain/index.html";
const BOOKS: &str = "tests/samples/v2/stake-lines";
const SOCKET_ADAPTER: &str = "tests/samples/v1/adapter.json";

fn explore(url: &str, options: &[&str]) -> Outcome {
    let adapter: &[&str] = if options.contains(&"--adapter") { &[] } else { &["--adapter", "stake"] };
    tidily(&[&["explore", BOOKS, "--url", url, "--format", "json"], adapter, options].concat(), None)
}

/// The built-in adapter, with the sample game's keys for turbo, autoplay and the bet.
fn adapter_with_controls(folder: &std::path::Path) -> String {
    let mut adapter = reelcheck(root(), &["adapter", "stake"]).json();
    for (control, key) in [("turbo", "T"), ("autoplay", "A"), ("raiseBet", "ArrowUp")] {
        adapter[control] = json!([{"key": key}]);
    }
    std::fs::write(folder.join("adapter.json"), adapter.to_string()).unwrap();
    folder.join("adapter.json").to_str().unwrap().to_owned()
}

/// Each result's name with each of its rules.
fn findings(outcome: &Outcome) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for result in outcome.json()["results"].as_array().unwrap() {
        for found in result["findings"].as_array().unwrap() {
            all.push((result["path"].as_str().unwrap().to_owned(), found["rule"].as_str().unwrap().to_owned()));
        }
    }
    all
}

/// Serves the sample game on loopback, with `page` as `/page.html`, and gives the port. `/hangs` is never answered.
fn serve_files(page: &str) -> u16 {
    let page: &'static str = page.to_owned().leak();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let answer = move |mut stream: std::net::TcpStream| {
        let head: Vec<String> =
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let path = head.first().and_then(|line| line.split([' ', '?']).nth(1)).unwrap_or_default();
        if path == "/hangs" {
            std::thread::sleep(std::time::Duration::from_secs(600));
        }
        let file = match path {
            "/page.html" => Ok(page.into()),
            _ => std::fs::read(root().join("js/dist/plain").join(path.trim_start_matches('/'))),
        };
        let (status, kind) =
            (if file.is_ok() { 200 } else { 404 }, if path.ends_with(".js") { "javascript" } else { "html" });
        let _ = write!(stream, "HTTP/1.0 {status} -\r\nContent-Type: text/{kind}; charset=utf-8\r\n\r\n");
        let _ = stream.write_all(&file.unwrap_or(b"No such page".into()));
    };
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| _ = std::thread::spawn(move || answer(stream)))
    });
    port
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn the_sample_game_passes_and_every_outside_rule_is_put_to_the_test() {
    assert!(!std::fs::read_to_string(root().join("js/dist/plain/game.js")).unwrap().contains("reelcheck"));
    let folder = tempfile::tempdir().unwrap();
    let outcome = explore(GAME, &["--rounds", "2", "--adapter", &adapter_with_controls(folder.path())]);
    assert_eq!((outcome.status, &outcome.json()["summary"]["complete"]), (0, &json!(true)), "{}", outcome.stdout);
    let rules = outcome.json()["coverage"]["rules"].take();
    for row in rules.as_array().unwrap() {
        let rule = row["rule"].as_str().unwrap();
        let needs_logs = ["bet/price-as-bet", "bet/help-amount"].contains(&rule);
        let is_seen_from_outside = rule.starts_with("outside/") || (rule.starts_with("bet/") && !needs_logs);
        assert_eq!(is_seen_from_outside, row["notObserved"] != true, "{row}");
    }
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn controls_that_do_nothing_are_no_pass() {
    let folder = tempfile::tempdir().unwrap();
    let adapter = adapter_with_controls(folder.path());
    let text = std::fs::read_to_string(&adapter).unwrap();
    std::fs::write(&adapter, text.replace("\"A\"", "\"B\"").replace("ArrowUp", "ArrowDown")).unwrap();
    let outcome = explore(GAME, &["--adapter", &adapter, "--rounds", "1", "--only", "autoplay,bet"]);
    assert_eq!(outcome.stdout.matches("changed no bet, so it was not tested").count(), 2, "{}", outcome.stdout);
    assert!(
        outcome.json()["results"]
            .as_array()
            .unwrap()
            .iter()
            .all(|result| result["path"] != "autoplay" && result["path"] != "bet")
    );
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn of_two_elements_that_a_selector_matches_the_one_on_top_is_pressed() {
    let game = std::fs::read_to_string(root().join(GAME)).unwrap();
    let covered = "<body><button class='spin' style='position: fixed; left: 0; top: 0'>SPIN</button><div style='position: fixed; left: 0; top: 0; width: 30vw; height: 30vh'></div>";
    let port = serve_files(&game.replace("<body>", covered));
    let (folder, mut adapter) = (tempfile::tempdir().unwrap(), reelcheck(root(), &["adapter", "stake"]).json());
    adapter["spin"] = json!({"selector": ".spin, #spin"});
    let path = folder.path().join("adapter.json");
    std::fs::write(&path, adapter.to_string()).unwrap();
    let options = ["--adapter", path.to_str().unwrap(), "--rounds", "1", "--faults", "0"];
    let outcome = explore(&format!("127.0.0.1:{port}/page.html"), &options);
    assert_eq!(outcome.status, 0, "{}{}", outcome.stdout, outcome.stderr);
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn other_correct_styles_pass() {
    // The lobby's frame is on another site.
    let port = serve_files(
        "<h1>Lobby</h1><iframe style='width: 90vw; height: 75vh'></iframe>
         <script>document.querySelector('iframe').src = `//localhost:${location.port}/index.html${location.search}`</script>",
    );
    let styles: [(String, &[&str]); 3] = [
        (format!("127.0.0.1:{port}/page.html?screen=canvas&wire=xhr&settle=before&debit=answer&locale=de-DE"), &[]),
        (
            format!("127.0.0.1:{port}/index.html?extras=1&motion=css&skip=off"),
            &["--viewport", "phone", "--only", "early,reload"],
        ),
        (GAME.to_owned(), &["--adapter", SOCKET_ADAPTER, "--only", "refused,lost", "--faults", "2"]),
    ];
    for (url, options) in styles {
        let outcome = explore(&url, &[options, &["--rounds", "1"]].concat());
        assert_eq!(outcome.status, 0, "{url}: {}{}", outcome.stdout, outcome.stderr);
        assert!(!outcome.stdout.contains("could not be read"), "{url}");
    }
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn each_even_planted_bug_is_caught_under_its_fault_and_its_trace_fails_in_the_same_way() {
    assert_every_other_planted_bug_is_caught(0);
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn each_odd_planted_bug_is_caught_under_its_fault_and_its_trace_fails_in_the_same_way() {
    assert_every_other_planted_bug_is_caught(1);
}

/// The bugs take minutes, so two tests share them.
fn assert_every_other_planted_bug_is_caught(first: usize) {
    let bugs: Vec<Value> =
        serde_json::from_slice(&std::fs::read(root().join("js/dist/plain/bugs.json")).unwrap()).unwrap();
    assert_eq!(bugs.len(), 21);
    let folder = tempfile::tempdir().unwrap();
    let adapter = adapter_with_controls(folder.path());
    for planted in bugs.iter().skip(first).step_by(2) {
        let [bug, rule, fault] = ["bug", "rule", "fault"].map(|key| planted[key].as_str().unwrap());
        let out = tempfile::tempdir().unwrap();
        let only = if fault == "none" { ["--faults", "0"] } else { ["--only", fault] };
        let outcome = explore(
            &format!("{GAME}?bug={bug}"),
            &[&only[..], &["--adapter", &adapter, "--rounds", "1", "--out", out.path().to_str().unwrap()]].concat(),
        );
        let name = if fault == "none" { "load" } else { fault };
        let told = findings(&outcome).iter().filter(|found| **found == (name.to_owned(), rule.to_owned())).count();
        assert_eq!((outcome.status, told), (1, 1), "{bug}: {:?}{}", findings(&outcome), outcome.stderr);

        let results = outcome.json()["results"].take();
        let mut all = results.as_array().unwrap().iter().flat_map(|result| result["findings"].as_array().unwrap());
        let ticket = std::path::PathBuf::from(
            all.find(|found| found["rule"] == rule).unwrap()["case"]["file"].as_str().unwrap(),
        );
        let trace = ticket.parent().unwrap().with_extension("jsonl");
        assert!(
            reelcheck(root(), &["check", "--format", "json", trace.to_str().unwrap()])
                .rules()
                .contains(&rule.to_owned()),
            "{bug}"
        );
        let stem = rule.replace('/', "-");
        let frames = [format!("{stem}.webp"), format!("{stem}-undisturbed.webp")];
        // That the game was at rest there is known only from the bet that follows, so it has no undisturbed frame.
        let has_one_frame = fault == "none" || bug == "swallows-lost-end";
        for frame in &frames[..if has_one_frame { 1 } else { 2 }] {
            assert!(std::fs::read_to_string(&ticket).unwrap().contains(&format!("]({frame})")), "{bug}");
            assert!(std::fs::read(ticket.with_file_name(frame)).unwrap().starts_with(b"RIFF"), "{bug}");
        }
    }
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_page_that_cannot_be_played_gives_its_cause_its_console_and_a_screenshot() {
    let (folder, port) = (tempfile::tempdir().unwrap(), serve_files(""));
    let page = |name: &str, script: &str| {
        let asks = "console.log('booting'); await fetch('https://rgs.invalid/wallet/authenticate', {method: 'POST'});";
        std::fs::write(folder.path().join(name), format!("<h1>Game</h1><script type='module'>{asks}{script}</script>"))
            .unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    std::fs::write(
        folder.path().join("silent.html"),
        "<script>console.log('booting'); fetch('https://rgs.invalid/login', {method: 'POST'})</script>",
    )
    .unwrap();
    let cases = [
        (
            folder.path().join("silent.html").to_str().unwrap().to_owned(),
            "sent none of the adapter's requests",
            "does not name POST https://rgs.invalid/login",
        ),
        (page("idle.html", ""), "sent no bet within 4 seconds", "booting"),
        (page("loops.html", "setTimeout(() => { for (;;); }, 500)"), "did not respond for 30 seconds", "booting"),
        (
            page(
                "crashes.html",
                "const all = []; setTimeout(() => { for (;;) all.push(new Array(2e7).fill(0.5)); }, 500)",
            ),
            "crashed",
            "booting",
        ),
        (format!("127.0.0.1:{port}/absent.html"), "HTTP status 404", ""),
        (format!("127.0.0.1:{port}/hangs"), "cannot be loaded: no answer came within 4", ""),
    ];
    for (url, cause, console) in cases {
        let out = tempfile::tempdir().unwrap();
        let outcome = explore(&url, &["--load-seconds", "4", "--out", out.path().to_str().unwrap()]);
        assert!(outcome.status == 2 && outcome.stderr.contains(cause), "{cause}: {}", outcome.stderr);
        assert!(
            outcome.stdout.contains(console) && outcome.json()["results"][0]["passed"] == false,
            "{cause}: {}",
            outcome.stdout
        );
        let screenshot =
            outcome.stderr.split_once("Its screenshot is ").unwrap_or_else(|| panic!("{}", outcome.stderr)).1;
        assert!(std::fs::read(screenshot.trim()).unwrap().starts_with(b"RIFF"));
    }
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn no_process_and_no_profile_outlives_a_reelcheck_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelcheck"));
    command
        .args(["explore", BOOKS, "--adapter", "stake", "--url", GAME])
        .current_dir(root())
        .env("TMPDIR", folder.path());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(
        (output.next().unwrap().unwrap().as_str(), std::fs::read_dir(&folder).unwrap().count()),
        ("pass  load", 1)
    );
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(processes_in(folder.path()), "");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

/// An adapter for reelcheck's own routes, which the PixiJS example speaks.
fn adapter_for_own_routes(folder: &std::path::Path) -> String {
    let game = reelcheck(root(), &["game", "classic-fruits-3x3"]).json();
    let adapter = json!({"kind": "adapter", "version": 1, "unit": 100, "requests": [
        {"is": "other", "path": "/game", "answer": game},
        {"is": "open", "path": "/wallet", "answer": {"balance": "$balance"}},
        {"is": "bet", "path": "/wager", "request": {"bet": "$bet"}, "answer": "$receipt"},
    ]});
    std::fs::write(folder.join("adapter.json"), adapter.to_string()).unwrap();
    folder.join("adapter.json").to_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_game_with_log_calls_is_held_to_both_kinds_of_rule() {
    let folder = tempfile::tempdir().unwrap();
    let adapter = adapter_for_own_routes(folder.path());
    let check = |url: &str| {
        tidily(
            &[
                "check",
                "fixtures/sevens/outcomes/8-multi-line.json",
                "--url",
                url,
                "--adapter",
                &adapter,
                "--format",
                "json",
            ],
            None,
        )
    };
    let sound = check("js/dist/pixi/index.html");
    assert_eq!(sound.status, 0, "{}{}", sound.stdout, sound.stderr);
    let rules: Vec<String> =
        findings(&check("js/dist/pixi/index.html?bug=spin-lit-early")).into_iter().map(|(_, rule)| rule).collect();
    assert!(rules.contains(&"spin/enabled-early".to_owned()), "{rules:?}");
    let coverage = sound.json()["coverage"]["rules"].take();
    assert!(coverage.as_array().unwrap().iter().any(|row| row["rule"] == "outside/wrong-balance" && row["times"] != 0));
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_watched_server_gets_no_more_bets_than_the_cap() {
    let folder = tempfile::tempdir().unwrap();
    let adapter = adapter_for_own_routes(folder.path());
    let server = Server::start(&["fixtures/sevens/outcomes/9-loss.json"]);
    let script = format!(
        "const ask = (path, options) => fetch('http://{}' + path, options).then((answer) => answer.json()).catch(() => ({{}}));
         const show = ({{balance}}) => balance && (document.body.textContent = (balance / 100).toFixed(2));
         ask('/wallet').then(show);
         onkeydown = async () => {{ for (let bet = 0; bet < 5; bet++) show(await ask('/wager', {{method: 'POST', body: '{{\"bet\": 100}}'}})); }};",
        server.host
    );
    let page = format!("127.0.0.1:{}/page.html", serve_files(&format!("<body><script>{script}</script>")));
    let outcome =
        tidily(&["watch", "--url", &page, "--adapter", &adapter, "--place-bets", "2", "--format", "json"], None);
    assert_eq!(
        outcome.rules().first().map(String::as_str),
        Some("outside/bet-without-press"),
        "{}{}",
        outcome.stdout,
        outcome.stderr
    );
    assert_eq!(server.post("/reconcile", json!({})).1["balance"], 99_800);
}

#[test]
#[ignore = "needs Chromium, and `npm run build` in js"]
fn a_project_names_its_adapter_and_what_was_not_observed_proves_nothing_at_the_gate() {
    let folder = tempfile::tempdir().unwrap();
    let project = json!({"kind": "project", "version": 1, "game": root().join(BOOKS), "adapter": "stake"});
    std::fs::write(folder.path().join("reelcheck.project.json"), project.to_string()).unwrap();
    let url = format!("{GAME}?bug=keeps-refused-stake");
    let played = tidily(&["gate", folder.path().to_str().unwrap(), "--url", &url, "--record"], None);
    let kept = reelcheck(folder.path(), &["gate"]);
    for outcome in [played, kept] {
        assert_eq!(outcome.status, 1, "{}", outcome.stderr);
        for words in [
            "breaks `outside/wrong-balance`",
            "those prove no row",
            "No recording of the client goes through \"A round with free spins\"",
        ] {
            assert!(outcome.stdout.contains(words), "{words}: {}", outcome.stdout);
        }
    }
}
