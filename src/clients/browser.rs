//! A page in the user's Chrome or Chromium. `page.js`, which `js/driver` builds, gives it a virtual
//! clock and a server, and answers the client protocol's messages for it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;
use tokio::time::timeout;

use super::devtools::{DevTools, DevToolsError};
use super::error::{AnswerError, StartError};
use super::find_browser::find_browser;
use super::process::Process;
use crate::model::{ClientFailure, words};

/// For the browser to start, and for one whole answer with any reload in it, in real time.
const PATIENCE: Duration = Duration::from_secs(30);
const VIEWPORT: (u32, u32) = (800, 600);
const WEBP_QUALITY: i64 = 70;
const LISTENING: &str = "DevTools listening on ";
const SWITCHES: [&str; 11] = [
    "--headless",
    "--remote-debugging-port=0",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    "--hide-scrollbars",
    "--mute-audio",
    // WebGL on a machine with no GPU.
    "--enable-unsafe-swiftshader",
];

/// The fields are dropped in order: the browser ends before its profile is removed.
pub struct BrowserTab {
    page: PageSession,
    process: Process,
    _profile: TempDir,
    url: String,
    has_answered: bool,
}

/// What the driver says in place of an answer.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Interruption {
    Reload,
    /// Finishes the sentence "The page ...".
    Error {
        message: String,
    },
}

impl BrowserTab {
    pub fn open(url: &str, browser: Option<&Path>) -> Result<Self, StartError> {
        let program = browser.map(Path::to_owned).or_else(find_browser).ok_or(StartError::NoBrowser)?;
        let (profile, process, address) = launch(&program, url)
            .map_err(|cause| StartError::Browser { program: program.display().to_string(), cause: cause.into() })?;
        let page = with_timeout(&process, PageSession::open(&address, url))
            .map_err(|cause| StartError::Page { url: url.to_owned(), cause: cause.into() })?;
        Ok(Self { page, process, _profile: profile, url: url.to_owned(), has_answered: false })
    }

    /// As [`Process::exchange`]. A page that fails before its first answer has given nothing to judge.
    pub fn exchange(
        &mut self,
        message: &str,
        mut take: impl FnMut(&str) -> Result<bool, AnswerError>,
        during: impl FnOnce() -> String,
    ) -> Result<(), ClientFailure> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        match self.answer(message).and_then(|lines| lines.lines().try_for_each(|line| take(line).map(drop))) {
            Ok(()) => Ok(()),
            Err(error) if is_first => {
                let error = self.http_error().unwrap_or(error);
                Err(ClientFailure::Unstartable(format!("the page at {} {error}", words::brief(&self.url))))
            }
            Err(error) => Err(ClientFailure::Protocol(format!("In answer to {}, the page {error}.", during()))),
        }
    }

    /// If the server sent an error in place of the page, that is why nothing on it answers.
    fn http_error(&mut self) -> Option<AnswerError> {
        let status = self.page.evaluate("String(performance.getEntriesByType('navigation')[0].responseStatus)");
        let status: u16 = with_timeout(&self.process, status).ok()?.parse().ok()?;
        (status >= 400).then_some(AnswerError::HttpStatus(status))
    }

    fn answer(&mut self, message: &str) -> Result<String, AnswerError> {
        let call = format!("__reelcheck.answer(JSON.parse({}))", Value::from(message));
        let answered = with_timeout(&self.process, async {
            loop {
                let lines = self.page.evaluate(&call).await?;
                match serde_json::from_str(&lines) {
                    Ok(Interruption::Reload) => self.page.navigate("Page.reload", json!({})).await?,
                    Ok(Interruption::Error { message }) => return Ok(Err(AnswerError::PageFailed(message))),
                    Err(_) => return Ok(Ok(lines)),
                }
            }
        });
        answered.map_err(|cause| AnswerError::Lost(cause.into()))?
    }

    /// What the page shows now, as WebP in base 64.
    pub fn screenshot(&mut self) -> Result<String, DevToolsError> {
        with_timeout(&self.process, async {
            self.page.evaluate("__reelcheck.draw()").await?;
            let settings = json!({"format": "webp", "quality": WEBP_QUALITY});
            Ok(text(&self.page.call("Page.captureScreenshot", settings).await?["data"]))
        })
    }
}

struct PageSession {
    devtools: DevTools,
    id: String,
}

impl PageSession {
    async fn open(address: &str, url: &str) -> Result<Self, DevToolsError> {
        let mut devtools = DevTools::connect(address).await?;
        let target = devtools.call(None, "Target.createTarget", json!({"url": "about:blank"})).await?;
        let attachment = json!({"targetId": target["targetId"], "flatten": true});
        let id = text(&devtools.call(None, "Target.attachToTarget", attachment).await?["sessionId"]);
        let mut page = Self { devtools, id };
        let screen = json!({
            "width": VIEWPORT.0, "height": VIEWPORT.1, "deviceScaleFactor": 1, "mobile": false,
            "screenOrientation": {"type": "portraitPrimary", "angle": 0},
        });
        page.call("Page.enable", json!({})).await?;
        page.call("Security.setIgnoreCertificateErrors", json!({"ignore": true})).await?;
        page.call("Emulation.setDeviceMetricsOverride", screen).await?;
        page.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true})).await?;
        page.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": include_str!("page.js")})).await?;
        page.navigate("Page.navigate", json!({"url": url})).await?;
        Ok(page)
    }

    async fn call(&mut self, method: &str, params: Value) -> Result<Value, DevToolsError> {
        self.devtools.call(Some(&self.id), method, params).await
    }

    /// Sends a command that replaces the document, and waits for the new one to load.
    async fn navigate(&mut self, method: &str, params: Value) -> Result<(), DevToolsError> {
        let started = self.call(method, params).await?;
        if let Some(reason) = started.get("errorText").filter(|reason| *reason != "") {
            return Err(DevToolsError::failed(reason));
        }
        // A reload does not say which loader it uses.
        let is_new_document = |frame: &Value| {
            frame["parentId"].is_null() && started.get("loaderId").is_none_or(|id| *id == frame["loaderId"])
        };
        self.devtools
            .wait_for(|event| event.method == "Page.frameNavigated" && is_new_document(&event.params["frame"]))
            .await?;
        self.devtools.wait_for(|event| event.method == "Page.loadEventFired").await
    }

    async fn evaluate(&mut self, expression: &str) -> Result<String, DevToolsError> {
        let call = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let evaluated = self.call("Runtime.evaluate", call).await?;
        match evaluated.get("exceptionDetails") {
            Some(details) => Err(DevToolsError::failed(&details["exception"]["description"])),
            None => Ok(text(&evaluated["result"]["value"])),
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// Gives the browser's profile folder, its process, and the address of its DevTools.
fn launch(program: &Path, url: &str) -> Result<(TempDir, Process, String), StartError> {
    let profile = tempfile::tempdir()?;
    let mut profile_switch = OsString::from("--user-data-dir=");
    profile_switch.push(profile.path());
    let mut command = Command::new(program);
    command.args(SWITCHES).arg(profile_switch);
    if is_root(profile.path()) {
        command.arg("--no-sandbox");
    }
    // Without it, the errors of a page that is a file are hidden from the driver.
    if url.starts_with("file:") {
        command.arg("--allow-file-access-from-files");
    }
    let mut process = Process::of(command)?;
    let address = process.announcement(LISTENING, PATIENCE)?;
    Ok((profile, process, address))
}

fn with_timeout<T>(
    process: &Process,
    work: impl Future<Output = Result<T, DevToolsError>>,
) -> Result<T, DevToolsError> {
    process
        .block_on(async { timeout(PATIENCE, work).await })
        .map_err(|_| DevToolsError::TimedOut(PATIENCE.as_secs()))?
}

/// Chromium refuses to use its sandbox as root, which a CI container often is.
#[cfg(unix)]
fn is_root(own_folder: &Path) -> bool {
    own_folder.metadata().is_ok_and(|about| std::os::unix::fs::MetadataExt::uid(&about) == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}
