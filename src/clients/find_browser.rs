//! Finds the user's Chrome, Chromium or Edge.

use std::env;
use std::path::{Path, PathBuf};

/// Names on the path, then the usual places on macOS.
const PROGRAMS: [&str; 12] = [
    "chrome",
    "chrome-browser",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "msedge",
    "microsoft-edge",
    "microsoft-edge-stable",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
];
const WINDOWS_FOLDERS: [&str; 3] = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"];
const WINDOWS_PROGRAMS: [&str; 2] = [r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe"];

/// `$CHROME` is taken as it is, so that a slip in it is an error and does not start another browser.
pub fn find_browser() -> Option<PathBuf> {
    if let Some(named) = env::var_os("CHROME").filter(|named| !named.is_empty()) {
        return Some(named.into());
    }
    let mut candidates: Vec<PathBuf> = PROGRAMS.iter().filter_map(|program| which::which(program).ok()).collect();
    for program in WINDOWS_PROGRAMS {
        candidates
            .extend(WINDOWS_FOLDERS.iter().filter_map(env::var_os).map(|folder| Path::new(&folder).join(program)));
    }
    candidates.into_iter().find(|path| path.exists())
}
