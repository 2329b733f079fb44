//! The fixtures that are built into the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

static SEVENS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/sevens");

/// Each one's path under `fixtures/sevens`, and its text, in the order of the paths.
pub fn built_in_scenarios() -> Vec<(&'static Path, &'static str)> {
    let files = SEVENS.dirs().flat_map(Dir::files);
    let mut scenarios: Vec<_> = files.filter_map(|file| Some((file.path(), file.contents_utf8()?))).collect();
    scenarios.sort_unstable();
    scenarios
}
