//! The `reelcheck` command, run as people and CI run it.

mod adapter;
mod bonus;
mod books;
#[cfg(unix)]
mod browser;
mod check;
#[cfg(unix)]
mod client;
mod deck;
mod explore;
mod exports;
mod files;
mod kinds;
mod layout;
#[cfg(target_os = "linux")]
mod limits;
mod logs;
#[cfg(all(unix, feature = "window"))]
mod manual;
mod mapping;
mod markets;
mod project;
mod serve;
mod silent_passes;
mod snapshots;
mod stake;
mod steps;
mod text;
mod tools;
#[cfg(unix)]
mod unchanged;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The rules of the first file's findings.
    fn rules(&self) -> Vec<String> {
        self.json()["results"][0]["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["rule"].as_str().unwrap().to_owned())
            .collect()
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(root().join("tests/samples/v1").join(name)).unwrap()
}

fn reelcheck(folder: &Path, arguments: &[&str]) -> Outcome {
    Outcome::of(Command::new(env!("CARGO_BIN_EXE_reelcheck")).args(arguments).current_dir(folder))
}

/// Runs the command in a new folder that holds these files.
fn with_files(files: &[(&str, &[u8])], arguments: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    reelcheck(folder.path(), arguments)
}

fn check(bytes: &[u8]) -> Outcome {
    with_files(&[("a.json", bytes)], &["check", "--format", "json", "a.json"])
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
