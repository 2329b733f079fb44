//! The project file, which holds a team's waivers.

use globset::{GlobBuilder, GlobMatcher};
use schemars::JsonSchema;
use serde::Deserialize;

use super::typed::Typed;
use super::{Chunk, FileError};
use crate::model::Waiver;

const VERSION: i64 = 1;

/// A project file applies to everything in its folder and below.
pub const PROJECT_FILE: &str = "reelcheck.project.json";
pub const EMPTY_PROJECT: &str = "{\n  \"kind\": \"project\",\n  \"version\": 1,\n  \"waivers\": []\n}\n";

/// A reelcheck project.
#[derive(Deserialize, JsonSchema)]
pub(super) struct ProjectFile {
    #[serde(default)]
    waivers: Vec<Waiver>,
}

/// Each waiver, with the matcher of its scope.
pub fn read_project(chunks: &[Chunk]) -> Result<Vec<(Waiver, GlobMatcher)>, FileError> {
    let file = Typed::open(chunks, "project", VERSION)?;
    file.no_repeated_keys(|_| false)?;
    file.no_slips("", &["waivers"])?;
    let ProjectFile { waivers } = file.read()?;
    let read = |(index, waiver): (usize, Waiver)| {
        let at = |field: &str| format!("/waivers/{index}{field}");
        file.no_slips(&at(""), &["roundId"])?;
        file.require(!waiver.reason.trim().is_empty(), &at("/reason"), "must say why")?;
        let scope = waiver.path.replace('\\', "/");
        let glob =
            GlobBuilder::new(scope.trim_start_matches("./").trim_end_matches('/')).literal_separator(true).build();
        let glob =
            glob.map_err(|error| file.error(&at("/path"), &format!("is not a path or a glob: {}", error.kind())))?;
        Ok((waiver, glob.compile_matcher()))
    };
    waivers.into_iter().enumerate().map(read).collect()
}
