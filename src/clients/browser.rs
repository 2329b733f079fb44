//! A page in the user's Chrome or Chromium. `page.js`, which `js/driver` builds, gives it a virtual
//! clock and a server, and answers the client protocol's messages for it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::page::{CaptureScreenshotFormat, CaptureScreenshotParams};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use chromiumoxide::detection::{DetectionOptions, default_executable};
use chromiumoxide::error::CdpError;
use chromiumoxide::handler::HandlerConfig;
use chromiumoxide::handler::viewport::Viewport;
use chromiumoxide::{Browser, Page};
use futures_util::StreamExt;
use serde::Deserialize;
use tempfile::TempDir;
use tokio::process::Command;
use tokio::time::timeout;

use super::process::Process;
use crate::model::{Breach, words};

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
pub struct Tab {
    page: Page,
    _browser: Browser,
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

impl Tab {
    pub fn open(url: &str, browser: Option<&Path>) -> Result<Self, String> {
        let missing = |_| "no Chrome or Chromium was found. Install one, or name it with `--browser FILE`".to_owned();
        let program = browser
            .map_or_else(|| default_executable(DetectionOptions::default()).map_err(missing), |path| Ok(path.into()))?;
        let unstarted = |cause: String| format!("cannot start the browser `{}`: {cause}", program.display());
        let profile = tempfile::tempdir().map_err(|error| unstarted(error.to_string()))?;
        let mut folder = OsString::from("--user-data-dir=");
        folder.push(profile.path());
        let mut command = Command::new(&program);
        command.args(SWITCHES).args(is_root(profile.path()).then_some("--no-sandbox")).arg(folder);
        // Without it, the errors of a page that is a file are hidden from the driver.
        command.args(url.starts_with("file:").then_some("--allow-file-access-from-files"));
        let mut process = Process::of(command).map_err(|error| unstarted(error.to_string()))?;
        let address = process.announcement(LISTENING, PATIENCE).map_err(unstarted)?;
        let (browser, page) = patiently(&process, async {
            let viewport = Some(Viewport { width: VIEWPORT.0, height: VIEWPORT.1, ..Viewport::default() });
            let config = HandlerConfig { viewport, request_timeout: PATIENCE * 2, ..HandlerConfig::default() };
            let (browser, mut handler) = Browser::connect_with_config(address, config).await?;
            tokio::spawn(async move { while handler.next().await.is_some() {} });
            let page = browser.new_page("about:blank").await?;
            page.evaluate_on_new_document(include_str!("page.js")).await?;
            page.goto(url).await?;
            Ok((browser, page))
        })
        .map_err(|cause| format!("cannot load {url}: {cause}"))?;
        Ok(Self { page, _browser: browser, process, _profile: profile, url: url.to_owned(), has_answered: false })
    }

    /// As [`Process::exchange`]. A page that fails before its first answer has given nothing to judge.
    pub fn exchange(
        &mut self,
        message: &str,
        mut take: impl FnMut(&str) -> Result<bool, String>,
        during: impl FnOnce() -> String,
    ) -> Result<(), Breach> {
        let answer = self.answer(message).and_then(|lines| lines.lines().try_for_each(|line| take(line).map(drop)));
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        answer.map_err(|what| match what.trim_end_matches('.') {
            what if is_first => Breach::Unstartable(format!(
                "the page at {} {}",
                words::brief(&self.url),
                self.refusal().as_deref().unwrap_or(what)
            )),
            what => Breach::Protocol(format!("In answer to {}, the page {what}.", during())),
        })
    }

    /// If the server sent an error in place of the page, that is why nothing on it answers.
    fn refusal(&self) -> Option<String> {
        let status = self.evaluate("String(performance.getEntriesByType('navigation')[0].responseStatus)");
        let status: u16 = patiently(&self.process, status).ok()?.parse().ok()?;
        (status >= 400).then(|| format!("came with HTTP status {status}; check the address"))
    }

    /// An error finishes the sentence "The page ...".
    fn answer(&self, message: &str) -> Result<String, String> {
        let call = format!("__reelcheck.answer(JSON.parse({}))", serde_json::Value::from(message));
        let answered = patiently(&self.process, async {
            loop {
                let lines = self.evaluate(&call).await?;
                match serde_json::from_str(&lines) {
                    Ok(Interruption::Reload) => _ = self.page.reload().await?,
                    Ok(Interruption::Error { message }) => return Ok(Err(message)),
                    Err(_) => return Ok(Ok(lines)),
                }
            }
        });
        answered.map_err(|cause| format!("was lost: {cause}"))?
    }

    async fn evaluate(&self, expression: &str) -> Result<String, CdpError> {
        let call = EvaluateParams { await_promise: Some(true), return_by_value: Some(true), ..expression.into() };
        let value = self.page.execute(call).await?.result;
        match value.exception_details {
            Some(details) => Err(CdpError::JavascriptException(details.into())),
            None => Ok(value.result.value.as_ref().and_then(|value| value.as_str()).unwrap_or_default().to_owned()),
        }
    }

    /// What the page shows now, as WebP in base 64.
    pub fn screenshot(&self) -> Result<String, String> {
        patiently(&self.process, async {
            self.evaluate("__reelcheck.draw()").await?;
            let order = CaptureScreenshotParams::builder().format(CaptureScreenshotFormat::Webp).quality(WEBP_QUALITY);
            Ok(self.page.execute(order.build()).await?.result.data.into())
        })
    }
}

fn patiently<T>(process: &Process, work: impl Future<Output = Result<T, CdpError>>) -> Result<T, String> {
    let done = process.block_on(async { timeout(PATIENCE, work).await });
    done.map_err(|_| format!("no answer came within {} real seconds", PATIENCE.as_secs()))?
        .map_err(|error| error.to_string())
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
