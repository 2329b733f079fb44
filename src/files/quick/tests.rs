//! Whatever the short cut accepts, the full readers read alike.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::files::event::ReadEvent;
use crate::files::mapping::with_mapping;
use crate::files::{built_in_game, event_line, read_receipt, wire_line};
use crate::maths::{Generator, GeneratorOptions};
use crate::model::{Fixture, Game, RawReceipt, WireFormat};
use crate::presenter::Presenter;

const PIECES: &[&str] = &[
    "",
    " ",
    "\"",
    "\\",
    ",",
    "0",
    "9",
    "-",
    ".0",
    ".",
    ".25",
    ".0005",
    "e1",
    "]",
    "[",
    "}",
    "null",
    "é",
    "\n",
    "//",
    "\"bet\":1,",
    "\"t\":1,",
    "\"x\":1,",
    "\"award\":1,",
    "[0,0],",
    "99999999999999",
    "E+2",
    "\\n",
    "\\u0041",
    "\\ud83d\\ude00",
    "\\ud83d",
    "\\q",
    "\t",
];

/// Each is put at the start of an object.
const MEMBERS: &[&str] = &[
    r#""x":1"#,
    r#""x":-0.5e-3"#,
    r#""x":01"#,
    r#""y":"a\"b\u00e9\\""#,
    r#""y":"\x""#,
    r#""z":{"a":[1,{"b":null}],"c":true}"#,
    r#""z":{"a":1,"a":2}"#,
    r#""b\u0065t":1"#,
    r#""bet":100"#,
    r#""roundid":"r""#,
    r#""index":"a""#,
    r#""purchase":1"#,
    r#""id":"e-1""#,
    r#""session":"s""#,
    r#""userId":7"#,
    r#""user":{"id":"u","id":"v"}"#,
    r#""player":{"id":-1.0}"#,
    r#""player":null"#,
    r#""currency":null"#,
    r#""row":1"#,
];

fn members() -> impl Strategy<Value = Vec<(Index, usize)>> {
    prop::collection::vec((any::<Index>(), 0..MEMBERS.len()), 0..4)
}

fn with_members(mut text: String, members: &[(Index, usize)]) -> String {
    for (place, member) in members {
        let starts: Vec<usize> = text.match_indices("{\"").map(|(at, _)| at + 1).collect();
        text.insert_str(*place.get(&starts), &format!("{},", MEMBERS[*member]));
    }
    text
}

/// In our own form, through each sample mapping, and with both cells and a count in a win.
fn games() -> &'static [Arc<Game>] {
    static GAMES: LazyLock<Vec<Arc<Game>>> = LazyLock::new(|| {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/mappings");
        let mapped = ["decimal-rows.json", "flat-ids.json", "padded-steps.json", "line-lengths.json"]
            .map(|name| with_mapping(&built_in_game(), &folder.join(name)).unwrap());
        let mut with_both = mapped[3].mapping().unwrap().clone();
        with_both.fields.insert("lineWins.cells".into(), "at".into());
        let with_both = built_in_game().with_wire_format(Some(Arc::new(WireFormat::Mapped(with_both.into()))));
        [built_in_game(), with_both].into_iter().chain(mapped).collect()
    });
    &GAMES
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, usize)>> {
    prop::collection::vec((any::<Index>(), prop_oneof![Just(0), 0..14_usize], 0..PIECES.len()), 0..3)
}

fn edited(mut text: String, edits: &[(Index, usize, usize)]) -> String {
    for (at, cut, piece) in edits {
        let start = text.floor_char_boundary(at.index(text.len() + 1));
        text.replace_range(start..text.floor_char_boundary(start + cut), PIECES[*piece]);
    }
    text
}

proptest! {
    #![proptest_config(crate::testing::seeded(2_000))]

    #[test]
    fn receipts(seed: u64, game: Index, members in members(), edits in edits()) {
        let (game, mut record) = (game.get(games()), RawReceipt::default());
        let layout = ReceiptLayout::of(game).unwrap();
        let mut generator = Generator::new(game, GeneratorOptions { seed, ..GeneratorOptions::default() });
        let own_fields = r#"{"ts":-1.5,"sessionId":"a\"b","geo":{"in":["GB"]},"#;
        let sound = wire_line(game, &generator.receipt().unwrap()).replacen('{', own_fields, 1);
        prop_assert!(layout.read(game, &sound, &mut record), "{sound}");
        let text = edited(with_members(wire_line(game, &generator.receipt().unwrap()), &members), &edits);
        let full = Json::parse_fully(&text).ok();
        prop_assert!(json(&text).is_none_or(|quick| Some(quick) == full));
        if layout.read(game, &text, &mut record) {
            prop_assert_eq!(Some(record), full.map(|json| read_receipt(game, &json)));
        }
    }

    #[test]
    fn a_tree_that_is_read_over_others(books in prop::collection::vec((any::<Index>(), members(), edits()), 1..4)) {
        let lines: Vec<&str> = include_str!("../../../tests/samples/v2/stake-tumbles/publish_files/books_base.jsonl").lines().collect();
        let mut tree = Json::NULL;
        for (line, members, edits) in books {
            let text = edited(with_members((*line.get(&lines)).to_owned(), &members), &edits);
            let (fresh, over) = (json(&text), json_over(&text, &mut tree));
            prop_assert_eq!(over, fresh.as_ref());
            prop_assert!(fresh.is_none_or(|quick| Json::parse_fully(&text) == Ok(quick)));
        }
    }

    #[test]
    fn events(seed: u64, members in members(), edits in edits()) {
        let game = built_in_game();
        let layout = ReceiptLayout::of(&game);
        let quick = |line: &str| read_plain_event(&game, layout.as_ref(), line, |t, event| (Some(t), event));
        let receipt = Generator::new(&game, GeneratorOptions { seed, ..GeneratorOptions::default() }).receipt().unwrap();
        let run = crate::runner::run(&game, &Fixture::of(receipt), Presenter::new(&[]));
        let lines = || run.events.iter().map(|timed| event_line(&game, timed));
        let with_own_field = |line: String| line.replacen('{', r#"{"fps":59.9,"#, 1);
        prop_assert!(lines().map(with_own_field).filter(|line| quick(line).is_none()).count() <= 3);
        for text in lines().map(|line| edited(with_members(line, &members), &edits)) {
            if let Some(read) = quick(&text) {
                let full = ReadEvent::of(&game, &Json::parse_fully(&text).unwrap());
                prop_assert_eq!((Ok(read), None), (full.event, full.slip));
            }
        }
    }
}
