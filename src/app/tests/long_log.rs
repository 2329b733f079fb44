use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use egui_kittest::kittest::Queryable;

use super::editing_and_tickets::long_trace;
use super::{RECEIPT, Window};
use crate::app::preferences::View;
use crate::check::{LoggedRound, Progress, WantedRound, cut_round, judged_round, list_rounds, text_of_rounds};
use crate::files::{Json, built_in_game};
use crate::model::{Rule, Time};

/// The sample folder with 240 base books, which a field of the studio's own makes over 32 MiB. Book 231 has a wrong sum.
pub fn long_books(window: &Window) -> PathBuf {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v2/stake-lines");
    let folder = window.folder.path().join("maths");
    for part in ["configs", "publish_files"] {
        fs::create_dir_all(folder.join(part)).unwrap();
        for entry in fs::read_dir(sample.join(part)).unwrap().flatten() {
            fs::copy(entry.path(), folder.join(part).join(entry.file_name())).unwrap();
        }
    }
    let (books, mut table) = (folder.join("publish_files/books_base.jsonl"), String::new());
    let (text, mut out) = (fs::read_to_string(&books).unwrap(), fs::File::create(&books).unwrap());
    for (id, line) in (1..=240).zip(text.lines().cycle()) {
        let mut book: serde_json::Value = serde_json::from_str(line).unwrap();
        table += &format!("{id},1,{}\n", book["payoutMultiplier"]);
        (book["id"], book["note"]) = (id.into(), "x".repeat(150_000).into());
        if id == 231 {
            book["events"][1]["totalWin"] = 7.into();
        }
        writeln!(out, "{book}").unwrap();
    }
    fs::write(folder.join("publish_files/lookUpTable_base_0.csv"), table).unwrap();
    folder
}

#[test]
fn long_books_are_listed_by_outcome_and_read_one_at_a_time() {
    let mut window = Window::new();
    let folder = long_books(&window);
    window.open(&folder);
    assert_eq!((window.app().view, window.text().lines().count()), (View::Scenarios, 1));
    window.sees("books_base round 1.jsonl");
    let groups = window.app().scenarios.long_log.as_ref().unwrap().list().groups.clone();
    let sizes: Vec<(&str, usize)> = groups.iter().map(|(name, members)| (name.as_str(), members.len())).collect();
    assert_eq!(sizes, [("Win", 60), ("Free spins", 140), ("Loss", 40), ("With findings", 1)]);

    window.click("Outcome With findings");
    window.harness.get_all_by_label("231").next().unwrap().click();
    window.settle();
    assert_eq!((window.rules(), window.app().library.document().path()), (vec![Rule::RunningTotal], None));
    window.sees("books_base round 231.jsonl");
    assert!(!window.has("books_base round 1.jsonl"));

    window.enter("Id of a round", "240");
    assert_eq!(Json::parse(window.text()).unwrap().get("id").unwrap().compact(), "240");
    window.enter("Id of a round", "241");
    window.sees("No listed round has the id 241");

    window.click("Results view");
    window.click(&format!("✖ {}", Rule::RunningTotal));
    window.click("Watch it");
    assert_eq!((window.app().view, window.rules()), (View::Scenarios, vec![Rule::RunningTotal]));
}

#[test]
fn a_listed_round_is_read_back_however_the_log_was_written() {
    let folder = tempfile::tempdir().unwrap();
    let line = |round: usize| Json::parse(RECEIPT).unwrap().compact().replace("r-1", &format!("é-{round}"));
    let log = |form: &dyn Fn(String) -> String| (0..400).map(|round| form(line(round))).collect::<String>();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(log(&|line| line + "\n").as_bytes()).unwrap();
    for bytes in [
        packed.finish().unwrap(),
        format!("\u{feff}{}", log(&|line| line + "\r\n")).into(),
        format!("[{}]", log(&|line| line + ",")).into(),
        log(&|line| format!("12:00:01 INFO {line}\n")).into(),
        log(&|line| format!("{{\"level\":30,\"body\":{line}}}\n")).into(),
        log(&|line| format!("{}\n", serde_json::json!({"body": line, "level": 30}))).into(),
    ] {
        let (path, mut rounds) = (folder.path().join("log"), Vec::<LoggedRound>::new());
        fs::write(&path, &bytes).unwrap();
        list_rounds(&built_in_game(), &path, &Progress::default(), |round, _| rounds.push(round)).unwrap();
        let text = text_of_rounds(&path, &[0, 398, 399].map(|index| rounds[index].clone()), &Progress::default());
        assert_eq!(text.unwrap(), [0, 398, 399].map(|round| line(round) + "\n").concat());
    }
}

#[test]
fn a_round_is_cut_from_a_trace_by_its_number_or_its_time_with_what_was_found_in_it() {
    let (folder, game) = (tempfile::tempdir().unwrap(), built_in_game());
    let path = folder.path().join("night.jsonl");
    fs::write(&path, long_trace(600, 501)).unwrap();
    let cut = |wanted| cut_round(&game, &path, wanted, &Progress::default());
    for (wanted, number, round) in [
        (WantedRound::Number(0), 0, 0),
        (WantedRound::Number(500), 500, 1),
        (WantedRound::Number(599), 599, 1),
        (WantedRound::At(Time::ms(10)), 0, 0),
        (WantedRound::At(Time::ms(501_050)), 500, 1),
        (WantedRound::At(Time::ms(502_049)), 500, 1),
    ] {
        let cut = cut(wanted).unwrap();
        assert_eq!((cut.number, cut.round, cut.text.matches("wager").count()), (number, round, round + 1));
        assert!(cut.text.contains(&format!("\"r-{}\"", number + 1)), "{}", cut.text);
    }
    assert_eq!(cut(WantedRound::Number(600)).err().unwrap().to_string(), "there is no round 601; it has 600 rounds");
    let found = |number: Option<usize>| -> Vec<_> {
        judged_round(&game, &path, number.map(WantedRound::Number))
            .unwrap()
            .findings
            .iter()
            .map(|found| (found.finding.rule, found.finding.round))
            .collect()
    };
    assert_eq!((found(None), found(Some(499))), (vec![(Rule::EnabledEarly, Some(500))], vec![]));
}
