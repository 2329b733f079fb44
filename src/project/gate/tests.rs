use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::rounds::Scenario;
use super::verdict::Gate;
use crate::check::{PathChecker, PathResult, Progress, change_waiver, today};
use crate::clients::Target;
use crate::files::{self, Clip, ClipFile, built_in_fixtures, disk, files_in};
use crate::model::{Mechanic, Reference, Remark, ReviewAction, Rule, Status, Waiver};
use crate::project::error::ReviewError;
use crate::project::folder::Project;
use crate::project::init::init_project;
use crate::project::reference_status::{ReferenceStatus, ReviewState};
use crate::testing::{document, gif};

const ID: &str = "VIS-CF3-SEVEN-COUNT-01";

/// A project in a folder of its own, with room beside it for what is outside.
struct TestProject(tempfile::TempDir);

impl TestProject {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        init_project(&folder.path(""), &crate::files::built_in_game()).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("project").join(name)
    }

    fn project(&self) -> Arc<Project> {
        Arc::new(Project::open(&self.path("")).unwrap())
    }

    fn status(&self, id: &str) -> ReferenceStatus {
        self.project().references.iter().find(|status| status.reference.id == id).unwrap().clone()
    }

    fn gate(&self) -> Gate {
        Gate::assess(self.project(), None, &Progress::default()).unwrap()
    }

    fn attach(&self, id: &str, shades: &[u8]) {
        let file = ClipFile { format: files::ClipFormat::Gif, bytes: gif(shades) };
        let clip = Clip::decode(&file, &|_, _| Ok(())).unwrap();
        self.project().attach(&self.status(id), "Art", ("take.gif", &file), clip.length, clip.moves()).unwrap();
    }

    fn review(&self, id: &str, act: ReviewAction) -> Result<(), ReviewError> {
        self.project().review(&self.status(id), "Production", act)
    }

    fn clip(&self) -> PathBuf {
        self.path(&self.status(ID).versions().next_back().unwrap().1.file)
    }

    fn replace(&self, name: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "{name} lacks {from}");
        fs::write(self.path(name), text.replace(from, to)).unwrap();
    }

    /// Writes a fixture's run as a studio's recorder would.
    fn record(&self, name: &str, fixture: &str) {
        let meta = json!({"t": 0, "type": "meta", "version": 1, "producer": "a test", "gameHash": files::built_in_game().hash});
        let (document, game) = (document(fixture), files::built_in_game());
        let events = &document.judged().played().unwrap().run.events[1..];
        let events: String = events.iter().map(|timed| files::event_line(&game, timed)).collect();
        disk::create(&self.path(name), format!("{meta}\n{events}").as_bytes()).unwrap();
    }

    /// All but the front end's proof.
    fn with_backend_and_approvals() -> Self {
        let folder = Self::new();
        let results = built_in_fixtures(Mechanic::Rounds)
            .into_iter()
            .filter(|(path, _)| path.starts_with("outcomes") && !path.ends_with("4-super-off-target.json"));
        let receipts = results
            .map(|(_, text)| format!("{}\n", serde_json::from_str::<Value>(text).unwrap()["rounds"][0]["receipt"]));
        fs::write(folder.path("backend/night.jsonl"), receipts.collect::<String>()).unwrap();
        for reference in files::built_in_references() {
            folder.attach(&reference.id, &[0, 90, 200]);
            folder.review(&reference.id, ReviewAction::Approve { seen: 0 }).unwrap();
        }
        folder
    }

    fn copy(&self) -> Self {
        let copy = Self(tempfile::tempdir().unwrap());
        for entry in
            walkdir::WalkDir::new(self.path("")).into_iter().flatten().filter(|entry| entry.file_type().is_file())
        {
            let to = copy.path("").join(entry.path().strip_prefix(self.path("")).unwrap());
            disk::create(&to, &fs::read(entry.path()).unwrap()).unwrap();
        }
        copy
    }
}

fn bug_fixture(name: &str) -> &'static str {
    let mut fixtures = built_in_fixtures(Mechanic::Rounds).into_iter();
    fixtures.find(|(path, _)| path.ends_with(format!("bugs/{name}.json"))).unwrap().1
}

/// The condition that a change opens, words of the item that says so, and the change.
type Way = (&'static str, &'static str, fn(&TestProject));

const SKIP: &str = "recordings/.client/fixtures/skip/2-count.jsonl";
const WAYS: &[Way] = &[
    ("wire", "no receipt from the server yet", |folder| fs::remove_file(folder.path("backend/night.jsonl")).unwrap()),
    ("wire", "does not say where the server's receipts are", |folder| {
        folder.replace("reelcheck.project.json", r#"["backend"]"#, "[]")
    }),
    ("wire", "no receipt from the server yet", |folder| {
        folder.replace("reelcheck.project.json", r#"["backend"]"#, r#"["fixtures"]"#)
    }),
    ("wire", "receipt/missing-field", |folder| {
        folder.replace("backend/night.jsonl", r#""tier":"grand""#, r#""note":"grand""#)
    }),
    ("wire", "shows \"9 SEVENs: Super\"", |folder| {
        let text = fs::read_to_string(folder.path("backend/night.jsonl")).unwrap();
        let kept = text.lines().filter(|line| !line.contains("super")).collect::<Vec<_>>().join("\n");
        fs::write(folder.path("backend/night.jsonl"), kept).unwrap();
    }),
    ("wire", "No passing fixture plays \"Skip during the count\"", |folder| {
        fs::remove_file(folder.path("fixtures/skip/2-count.json")).unwrap()
    }),
    ("wire", "may hide a failure", |folder| fs::write(folder.path("recordings/cut.jsonl"), "{\"t\": 0, \"ty").unwrap()),
    ("wire", "need a mapping", |folder| {
        fs::write(folder.path("backend/api.json"), r#"{"data": {"roundId": "r-1"}}"#).unwrap()
    }),
    ("wire", "then one more: Major", |folder| {
        let log = fs::read_to_string(folder.path("backend/night.jsonl")).unwrap();
        fs::write(folder.path("backend/night.jsonl"), log.split_once('\n').unwrap().1).unwrap()
    }),
    ("references", "Too fast", |folder| {
        let seen = folder.status(ID);
        folder.review(ID, ReviewAction::RequestChanges(Remark::saying("Too fast"))).unwrap();
        folder.project().review(&seen, "Another", ReviewAction::Approve { seen: seen.requests() }).unwrap();
    }),
    ("frontEnd", "spin/enabled-early", |folder| {
        folder.record("recordings/bad.jsonl", bug_fixture("spin-before-total"));
        folder.replace("recordings/bad.jsonl", &files::built_in_game().hash[12..], "");
    }),
    ("references", "is void", |folder| fs::write(folder.clip(), gif(&[1, 2])).unwrap()),
    ("references", "the file is missing", |folder| fs::remove_file(folder.clip()).unwrap()),
    ("references", "waiting for approval", |folder| folder.attach(ID, &[3, 4])),
    ("references", "a still image", |folder| folder.attach(ID, &[3])),
    ("references", "Too slow", |folder| {
        folder.review(ID, ReviewAction::RequestChanges(Remark::saying("Too slow"))).unwrap()
    }),
    ("references", "NEW-01: Still a placeholder", |folder| {
        folder.project().add_reference(&Reference { id: "NEW-01".into(), ..folder.status(ID).reference }).unwrap();
    }),
    ("references", "no longer in the registry", |folder| folder.replace("references.json", ID, "RENAMED")),
    ("references", "A review cannot be read", |folder| fs::write(folder.path("reviews/half.json"), "{").unwrap()),
    ("frontEnd", "goes through \"Skip during the count\"", |folder| fs::remove_file(folder.path(SKIP)).unwrap()),
    ("frontEnd", "goes through \"Skip during the count\"", |folder| folder.replace(SKIP, "gameHash", "note")),
    ("frontEnd", "goes through \"Skip during the count\"", |folder| folder.replace(SKIP, "producer", "note")),
    ("frontEnd", "goes through \"Skip during the count\"", |folder| {
        let text = fs::read_to_string(folder.path(SKIP)).unwrap();
        fs::write(folder.path(SKIP), text.split_inclusive("\"pressSkip\"}").next().unwrap()).unwrap();
    }),
    ("frontEnd", "spin/enabled-early", |folder| {
        folder.record("recordings/bad.jsonl", bug_fixture("spin-before-total"));
        folder.replace("recordings/bad.jsonl", "gameHash", "note");
    }),
    ("frontEnd", "it crashed", |folder| {
        folder.replace(SKIP, "\"gameHash\"", "\"failure\":\"it crashed\",\"gameHash\"")
    }),
    ("frontEnd", "Nothing from the real client", |folder| {
        folder.replace("game.json", "\"reels\"", "\"build\": 2, \"reels\"")
    }),
    ("frontEnd", "spin/stale-enable", |folder| {
        folder.record("recordings/bad.jsonl", bug_fixture("stale-completion-enables-spin"));
        let waiver = Waiver {
            rule: Rule::StaleEnable,
            path: "recordings/bad.jsonl".into(),
            round_id: None,
            reason: "Known".into(),
            expires: today(),
        };
        change_waiver(&folder.path(""), None, Some(&waiver)).unwrap();
    }),
];

/// What must not reopen it.
const HARMLESS: &[fn(&TestProject)] = &[
    |folder| fs::write(folder.path("gate.json"), "").unwrap(),
    |folder| fs::write(folder.path("config.json"), r#"{"symbols": [], "lines": 20, "rows": 3}"#).unwrap(),
    |folder| fs::write(folder.path("recordings/idle.jsonl"), r#"{"t": 0, "type": "balance", "amount": 1}"#).unwrap(),
    |folder| {
        let fixtures = built_in_fixtures(Mechanic::Rounds);
        let missing = fixtures.iter().find(|(path, _)| path.ends_with("jackpot-missing.json"));
        folder.record("recordings/closed.jsonl", missing.unwrap().1)
    },
    |folder| {
        init_project(&folder.path("other"), &crate::files::built_in_game()).unwrap();
        folder.record("other/recordings/bad.jsonl", bug_fixture("spin-before-total"));
    },
    |folder| {
        fs::remove_file(folder.clip()).unwrap();
        folder.attach(ID, &[0, 90, 200]);
    },
    |folder| {
        folder.review(ID, ReviewAction::RequestChanges(Remark::saying("Too slow"))).unwrap();
        folder.review(ID, ReviewAction::Approve { seen: 1 }).unwrap();
    },
];

fn closes_and_reopens_in_each_way(folder: &TestProject) {
    let open = |gate: &Gate| -> Vec<(&str, String)> {
        let conditions = gate.conditions.iter();
        conditions.flat_map(|condition| condition.open.iter().map(|item| (condition.name, item.text.clone()))).collect()
    };
    assert_eq!(open(&folder.gate()), []);
    assert!(folder.copy().gate().is_closed(), "a project must work from any folder");
    for change in HARMLESS {
        let copy = folder.copy();
        change(&copy);
        assert_eq!(open(&copy.gate()), []);
    }
    for &(condition, words, change) in WAYS {
        let copy = folder.copy();
        change(&copy);
        let open = open(&copy.gate());
        let is_named = open.iter().any(|(_, text)| text.contains(words));
        assert!(open.iter().all(|(name, _)| *name == condition) && is_named, "{words}: {open:?}");
    }
}

#[test]
fn recordings_close_the_gate_and_each_loss_of_evidence_reopens_it() {
    let folder = TestProject::with_backend_and_approvals();
    assert!(!folder.gate().is_closed(), "the reference presenter proves nothing");
    for (path, text) in built_in_fixtures(Mechanic::Rounds).into_iter().filter(|(path, _)| !path.starts_with("bugs")) {
        folder.record(&format!("recordings/.client/fixtures/{}l", path.display()), text);
    }
    closes_and_reopens_in_each_way(&folder);
}

#[test]
#[ignore = "needs Node, and `npm run build` in js"]
fn an_outside_client_closes_the_gate_and_each_loss_of_evidence_reopens_it() {
    let folder = TestProject::with_backend_and_approvals();
    let client = concat!("node \"", env!("CARGO_MANIFEST_DIR"), "/js/dist/examples/sevens.js\"");
    let with = |client| Gate::assess(folder.project(), Some(&Target::typed(client)), &Progress::default()).unwrap();
    with(client).keep_runs().unwrap();
    closes_and_reopens_in_each_way(&folder);
    let mut passes = true;
    PathChecker::new(&|_| Ok(files::built_in_game()), None, &Progress::default()).check(&folder.path(""), |checked| {
        passes &= !matches!(checked, PathResult::File(_, verdict) if !verdict.passed())
    });
    assert!(passes, "keeping the runs must not fail a check of the project");

    folder.replace("reelcheck.project.json", r#"["backend"]"#, r#"["recordings"]"#);
    assert!(!folder.gate().is_closed(), "the receipts of a played run are ours");
    folder.replace("reelcheck.project.json", r#"["recordings"]"#, r#"["backend"]"#);
    with("exit 3").keep_runs().unwrap();
    let gate = folder.gate();
    assert!(!gate.is_closed() && gate.evidence.iter().filter(|file| file.is_recording()).count() > 40);
}

#[test]
fn the_shipped_project_is_open_with_six_placeholders_and_a_fixture_for_each_scenario() {
    for project in
        [Project::built_in(), Project::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")).unwrap()]
    {
        let gate = Gate::assess(Arc::new(project), None, &Progress::default()).unwrap();
        let states = gate.project.references.iter().map(|status| status.state).collect::<Vec<_>>();
        assert_eq!(states, [ReviewState::Placeholder; 6]);
        assert_eq!(gate.conditions.iter().map(|condition| condition.open.len()).collect::<Vec<_>>(), [1, 6, 1]);
        let statuses = gate.rows.iter().map(|row| [row.fixture.status, row.front_end.status]).collect::<Vec<_>>();
        assert_eq!(statuses, [[Status::Passed, Status::Never]; 18]);
    }
}

#[test]
fn a_scenario_that_fails_once_has_failed() {
    let folder = TestProject::new();
    let broken = bug_fixture("skip-in-jackpot-hangs");
    folder.record("recordings/a.jsonl", &broken.replace("\"skip-in-jackpot-hangs\"", ""));
    let status = || {
        let skip = Scenario::Skip(crate::model::Period::Phase(crate::model::PhaseKind::Jackpot));
        folder.gate().rows.iter().find(|row| row.scenario == skip).unwrap().front_end.status
    };
    assert_eq!(status(), Status::Passed);
    folder.record("recordings/b.jsonl", broken);
    assert_eq!(status(), Status::Failed);
}

#[test]
fn the_games_hash_ignores_layout_and_is_the_same_in_every_release() {
    let folder = TestProject::new();
    let sorted: Value = serde_json::from_str(files::built_in_game_text(&files::built_in_game()).unwrap()).unwrap();
    let saved = format!("\u{feff}{sorted:#}").replace('\n', "\r\n").replace("\"reels\": 3", "\"reels\": 3.0");
    fs::write(folder.path("game.json"), saved).unwrap();
    assert_eq!(folder.project().game.hash, disk::sha256(sorted.to_string().as_bytes()));
    assert_eq!(folder.project().game.hash, files::built_in_game().hash);
}

#[test]
fn a_still_cannot_be_approved_and_nor_can_a_version_that_its_reviewer_has_not_seen() {
    let folder = TestProject::new();
    folder.attach(ID, &[5]);
    assert!(folder.review(ID, ReviewAction::Approve { seen: 0 }).unwrap_err().to_string().contains("still image"));
    folder.attach(ID, &[1, 2]);
    let seen = folder.status(ID);
    folder.attach(ID, &[3, 4]);
    folder.project().review(&seen, "Production", ReviewAction::Approve { seen: 0 }).unwrap();
    assert_eq!((folder.status(ID).state, folder.status(ID).versions().count()), (ReviewState::InReview, 3));
}

#[test]
fn two_people_who_write_at_once_both_keep_their_notes() {
    let folder = TestProject::new();
    let (project, seen) = (folder.project(), folder.status(ID));
    for by in ["Art", "QA"] {
        project.review(&seen, by, ReviewAction::Note(Remark { ms: Some(40), ..Remark::saying("Brighter") })).unwrap();
    }
    assert_eq!(folder.status(ID).reviews.iter().map(|review| review.by.as_str()).collect::<Vec<_>>(), ["Art", "QA"]);
}

#[test]
fn nothing_outside_the_project_gets_into_its_page() {
    let (folder, secret) = (TestProject::new(), gif(&[0, 90, 200]));
    let outside = folder.0.path().join("secret.gif");
    fs::write(&outside, &secret).unwrap();
    folder.attach(ID, &[0, 90, 200]);
    let has_clip = || crate::report::page(&folder.gate(), None).contains("data:image/gif");
    assert!(has_clip());

    let (clip, review) = (folder.clip(), files_in(&folder.path("reviews")).remove(0).0);
    let mut text: Value = serde_json::from_str(&fs::read_to_string(&review).unwrap()).unwrap();
    let mut paths = vec![json!("../secret.gif"), json!("clips/../../secret.gif"), json!(outside)];
    fs::remove_file(&clip).unwrap();
    #[cfg(unix)]
    paths.push(std::os::unix::fs::symlink(&outside, &clip).map(|()| text["file"].clone()).unwrap());
    for path in paths {
        text["file"] = path;
        fs::write(&review, text.to_string()).unwrap();
        assert!(!has_clip() && folder.status(ID).trouble.unwrap().contains("outside the project"), "{text}");
    }
    folder.replace("reelcheck.project.json", r#"["backend"]"#, r#"["../backend"]"#);
    assert!(Project::open(&folder.path("")).err().unwrap().to_string().contains("must be inside"));
    folder.replace("reelcheck.project.json", r#"["../backend"]"#, "[]");
    folder.replace("reelcheck.project.json", "references.json", "../references.json");
    assert!(Project::open(&folder.path("")).err().unwrap().to_string().contains("outside the project"));
}

#[test]
fn names_and_notes_stay_text_in_the_page() {
    let (folder, hostile) = (TestProject::new(), "\"><script>alert(1)</script>");
    folder.project().set_owner(ID, hostile).unwrap();
    let note = ReviewAction::Note(Remark::saying(hostile));
    folder.project().review(&folder.status(ID), hostile, note).unwrap();
    folder.record("recordings/a&b.jsonl", &bug_fixture("spin-before-total").replace("r-1", "<img src=x>"));
    let page = crate::report::page(&folder.gate(), None);
    assert_eq!((page.matches("&lt;script&gt;").count(), page.contains("&lt;img src=x&gt;")), (4, true));
    assert!(!page.contains("<script") && !page.contains("<img"));
}

#[test]
fn the_frozen_project_still_opens_whole() {
    let project = Project::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/studio")).unwrap();
    let status = &project.references[0];
    let told: Vec<String> =
        status.reviews.iter().map(|review| format!("{}: {}", review.signature(), review.words())).collect();
    let found = (status.state, status.reference.owner.as_str(), project.settings.backend.len());
    assert_eq!(found, (ReviewState::Approved, "Art", 1));
    assert_eq!(
        told,
        [
            "Art, 2026-12-01 09:00 UTC: Attached take.gif",
            "QA, 2026-12-01 10:00 UTC: At 0.1 s: Too bright",
            "QA, 2026-12-01 11:00 UTC: Asked for changes: Dim it",
            "Production, 2026-12-02 09:00 UTC: Approved",
        ]
    );
    assert_eq!(project.game.hash, "6e86118250ad2913989c8c99e72455db1e8121ab639975eff5b8fbff1821c390");
}

#[test]
fn evidence_that_cannot_be_used_keeps_the_gate_open() {
    let receipt = |fault| {
        let options = crate::maths::GeneratorOptions { fault: Some(fault), ..Default::default() };
        files::receipt_line(&crate::maths::Generator::new(&files::built_in_game(), options).receipt().unwrap())
    };
    for (name, text, words) in [
        ("recordings/a.jsonl", r#"{"t": "100", "type": "wager"}"#.to_owned(), "trace/invalid-event"),
        ("recordings/a.json", r#"[{"at": 100, "event": "wager"}]"#.to_owned(), "It may hide a failure"),
        ("backend/server.log", format!("10:00:00 INFO {}", receipt(Rule::PayoutSum)), "receipt/payout-sum"),
        ("backend/server.log", "10:00:00 INFO listening".to_owned(), "It may hide a failure"),
        ("backend/night.zip", String::new(), "it is an archive"),
        ("backend/night.jsonl", receipt(Rule::LineAmount), "receipt/line-amount"),
    ] {
        let folder = TestProject::new();
        fs::write(folder.path(name), text).unwrap();
        let open: Vec<String> = folder
            .gate()
            .conditions
            .iter()
            .flat_map(|condition| &condition.open)
            .map(|item| item.text.clone())
            .collect();
        assert!(open.iter().any(|text| text.contains(name) && text.contains(words)), "{name}: {open:?}");
    }
}

#[test]
fn a_recording_with_no_balance_proves_no_pass() {
    let folder = TestProject::new();
    folder.record("recordings/a.jsonl", crate::testing::built_in_fixture(Mechanic::Rounds, "1-major"));
    let proved = || folder.gate().rows.iter().filter(|row| row.front_end.status == Status::Passed).count();
    assert_eq!(proved(), 1);
    folder.replace("recordings/a.jsonl", "\"balance\",", "\"ours\",");
    assert_eq!(proved(), 0);
    assert!(folder.gate().conditions[2].notes.iter().any(|note| note.text.contains("logs no `balance`")));
}

#[test]
fn a_game_with_a_bonus_has_scenarios_for_it_and_a_new_project_their_fixtures() {
    let folder = TestProject(tempfile::tempdir().unwrap());
    init_project(&folder.path(""), &files::bonus_game()).unwrap();
    let is_of_bonus =
        |row: &&super::verdict::GateRow| row.scenario.words(&files::bonus_game()).to_lowercase().contains("bonus");
    let gate = folder.gate();
    let standing: Vec<[Status; 2]> =
        gate.rows.iter().filter(is_of_bonus).map(|row| [row.fixture.status, row.front_end.status]).collect();
    assert_eq!(standing, [[Status::Passed, Status::Never]; 10], "four triggers, four boards, a skip and a reconnect");
}

#[test]
fn a_flood_of_findings_is_counted_by_the_gate_and_the_window() {
    let folder = TestProject::new();
    let log = "{\"t\": 0, \"type\": \"wager\"}\n".to_owned() + &"{\"t\": 1, \"type\": \"balance\"}\n".repeat(12_000);
    fs::write(folder.path("recordings/a.jsonl"), &log).unwrap();
    let gate = folder.gate();
    let at_gate = &gate.evidence.iter().find(|file| file.name == "recordings/a.jsonl").unwrap().verdict;
    for (verdict, kept) in [(at_gate, 200), (&crate::testing::verdict(&log), 5_000)] {
        let listed = verdict.findings.iter().filter(|found| found.finding.rule == Rule::InvalidEvent).count();
        assert_eq!((listed, verdict.count(crate::model::Severity::Error)), (kept, 12_000));
    }
}

#[test]
fn a_fixture_that_is_overpaid_on_purpose_is_not_the_scenario_of_its_result() {
    let folder = TestProject::new();
    fs::remove_dir_all(folder.path("fixtures")).unwrap();
    let (_, major) =
        built_in_fixtures(Mechanic::Rounds).into_iter().find(|(path, _)| path.ends_with("1-major.json")).unwrap();
    let mut fixture: Value = serde_json::from_str(&files::Json::parse(major).unwrap().compact()).unwrap();
    let proved = |fixture: &Value| {
        fs::write(folder.path("major.json"), fixture.to_string()).unwrap();
        folder.gate().rows.iter().filter(|row| row.scenario.is_result() && row.fixture.status == Status::Passed).count()
    };
    assert!(proved(&fixture) > 0);
    let receipt = &mut fixture["rounds"][0]["receipt"];
    for pointer in ["/lineWins/0/award", "/payout", "/balance"] {
        let amount = receipt.pointer_mut(pointer).unwrap();
        *amount = json!(amount.as_u64().unwrap() + 100);
    }
    fixture["expect"] = json!(["receipt/line-amount"]);
    assert_eq!(proved(&fixture), 0);
}
