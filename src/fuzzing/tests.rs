use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use walkdir::WalkDir;

use super::readers::CHANGES;
use crate::testing::seeded;

fn files_in(folder: &str) -> Vec<Vec<u8>> {
    let entries = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).sort_by_file_name();
    let files: Vec<_> = entries.into_iter().flat_map(|entry| std::fs::read(entry.unwrap().path())).collect();
    assert!(!files.is_empty());
    files
}

fn samples() -> Vec<Vec<u8>> {
    ["tests/samples", "fixtures/games", "fixtures/mappings", "fixtures/decks/classic-fruits"].map(files_in).concat()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_reader_survives_changed_values(file in select(samples()), changes in prop::collection::vec(any::<u8>(), 4..16)) {
        super::readers(&[file, vec![CHANGES], changes].concat());
    }

    #[test]
    fn every_reader_survives_damaged_bytes(mut file in select(samples()), cuts in prop::collection::vec((any::<Index>(), 0..40_usize, "[\\[\\]{}\",:/*\\\\\n0-9eé\u{1b}.-]{0,3}"), 1..4)) {
        for (at, length, junk) in cuts {
            let start = at.index(file.len() + 1);
            file.splice(start..file.len().min(start + length), junk.bytes());
        }
        super::readers(&file);
    }

    #[test]
    fn the_rules_survive_any_events(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        super::rules(&bytes);
    }

    #[cfg(feature = "window")]
    #[test]
    fn the_stage_survives_any_events(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        super::stage(&bytes);
    }
}
