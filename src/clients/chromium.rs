//! The user's Chrome or Chromium with one tab, whichever script plays the page in it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::process::Command;
use tokio::time::timeout;

use super::devtools::{DevTools, DevToolsError};
use super::error::StartError;
use super::find_browser::find_browser;
use super::page_notes::PageNotes;
use super::page_options::{PageOptions, Viewport};
use super::process::Process;
use super::profile::Profile;

/// For the browser to start, and for the page to answer a command, in real time.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// For each try at a picture of a page that has failed.
const LAST_PICTURE_PATIENCE: Duration = Duration::from_secs(5);
const WEBP_QUALITY: i64 = 70;
const LISTENING: &str = "DevTools listening on ";
const PHONE_AGENT: &str =
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36";

const SWITCHES: [&str; 13] = [
    "--remote-debugging-port=0",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    // Neither asks the system for its keychain.
    "--use-mock-keychain",
    "--password-store=basic",
    // A frame from another site stays in the page's process, where the injected script reaches it.
    "--disable-site-isolation-trials",
    "--disable-features=IsolateOrigins,site-per-process,IsolateSandboxedIframes",
    // Under an administrator on Windows it would start itself anew, and the first process would end at once.
    "--do-not-de-elevate",
    // WebGL on a machine with no GPU.
    "--enable-unsafe-swiftshader",
];
const HEADLESS_SWITCHES: [&str; 7] = [
    "--headless",
    "--hide-scrollbars",
    "--mute-audio",
    "--autoplay-policy=no-user-gesture-required",
    // With no GPU, these are quicker than emulating one.
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
];

/// How a new tab is set up.
pub struct TabSetup<'a> {
    pub script: &'a str,
    /// The script finds them in `__reelcheckSettings`.
    pub settings: Value,
    /// With none, the page fills a window that a person can size.
    pub viewport: Option<Viewport>,
    /// Whether CSS and Web Animations stand still, for the script to move them.
    pub stops_animations: bool,
}

/// The fields are dropped in order: the browser ends before its profile is removed.
pub struct Chromium {
    devtools: DevTools,
    process: Process,
    _profile: Profile,
    session: String,
    browser_context: Option<Value>,
}

impl Chromium {
    pub fn launch(page: &PageOptions, is_headless: bool) -> Result<Self, StartError> {
        let program = page.browser.clone().or_else(find_browser).ok_or(StartError::NoBrowser)?;
        Self::start(&program, &page.url, is_headless)
            .map_err(|cause| StartError::Browser { program: program.display().to_string(), cause: cause.into() })
    }

    fn start(program: &Path, url: &str, is_headless: bool) -> Result<Self, StartError> {
        let profile = Profile::new()?;
        let mut profile_switch = OsString::from("--user-data-dir=");
        profile_switch.push(profile.path());
        let mut command = Command::new(program);
        // Its own temporary files go with the profile.
        command.args(SWITCHES).arg(profile_switch).env("TMPDIR", profile.path());
        command.args(if is_headless { &HEADLESS_SWITCHES[..] } else { &["--no-startup-window"] });
        // With the name of a display that is gone, even a headless browser has no WebGL.
        if is_headless {
            command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        }
        if is_root(profile.path()) {
            command.arg("--no-sandbox");
        }
        // Without it, the errors of a page that is a file are hidden from the script.
        if url.starts_with("file:") {
            command.arg("--allow-file-access-from-files");
        }
        let mut process = Process::of(command)?;
        let address = process.announcement(LISTENING, PATIENCE)?;
        let devtools = within(&process, PATIENCE, DevTools::connect(&address))
            .map_err(|cause| StartError::Silent(cause.to_string()))?;
        Ok(Self { devtools, process, _profile: profile, session: String::new(), browser_context: None })
    }

    /// Opens an empty tab in place of the last one, with none of its cookies or storage.
    pub fn open_tab(&mut self, setup: &TabSetup) -> Result<(), DevToolsError> {
        if let Some(old) = self.browser_context.take() {
            self.call_browser("Target.disposeBrowserContext", json!({"browserContextId": old}))?;
        }
        let context = self.call_browser("Target.createBrowserContext", json!({}))?["browserContextId"].take();
        let target =
            self.call_browser("Target.createTarget", json!({"url": "about:blank", "browserContextId": context}))?;
        let attached =
            self.call_browser("Target.attachToTarget", json!({"targetId": target["targetId"], "flatten": true}))?;
        (self.session, self.browser_context) = (text(&attached["sessionId"]), Some(context));
        self.devtools.notes = PageNotes::default();

        for domain in ["Page", "Runtime", "Log", "Inspector"] {
            self.call(&format!("{domain}.enable"), json!({}))?;
        }
        self.call("Security.setIgnoreCertificateErrors", json!({"ignore": true}))?;
        if let Some(viewport) = setup.viewport {
            self.emulate(viewport)?;
        }
        if setup.stops_animations {
            self.call("Animation.enable", json!({}))?;
            self.call("Animation.setPlaybackRate", json!({"playbackRate": 0}))?;
        }
        let source = format!("globalThis.__reelcheckSettings = {};\n{}", setup.settings, setup.script);
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source})).map(drop)
    }

    fn emulate(&mut self, Viewport { width, height, is_phone }: Viewport) -> Result<(), DevToolsError> {
        let (orientation, angle) =
            if is_phone && width > height { ("landscapePrimary", 90) } else { ("portraitPrimary", 0) };
        let screen = json!({
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone,
            "screenOrientation": {"type": orientation, "angle": angle},
        });
        self.call("Emulation.setDeviceMetricsOverride", screen)?;
        self.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}))?;
        if is_phone {
            self.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}))?;
            self.call("Emulation.setUserAgentOverride", json!({"userAgent": PHONE_AGENT}))?;
        }
        Ok(())
    }

    fn call_browser(&mut self, method: &str, params: Value) -> Result<Value, DevToolsError> {
        within(&self.process, PATIENCE, self.devtools.call(None, method, params))
    }

    pub fn call(&mut self, method: &str, params: Value) -> Result<Value, DevToolsError> {
        self.call_within(PATIENCE, method, params)
    }

    fn call_within(&mut self, patience: Duration, method: &str, params: Value) -> Result<Value, DevToolsError> {
        within(&self.process, patience, self.devtools.call(Some(&self.session), method, params))
    }

    /// Goes to an address or, with none, reloads. It returns once the new document is there, which may still be loading.
    pub fn navigate(&mut self, url: Option<&str>, patience: Duration) -> Result<(), DevToolsError> {
        let started = match url {
            Some(url) => self.call_within(patience, "Page.navigate", json!({"url": url}))?,
            None => self.call_within(patience, "Page.reload", json!({}))?,
        };
        if let Some(reason) = started.get("errorText").filter(|reason| *reason != "") {
            return Err(DevToolsError::failed(reason));
        }
        // A reload does not say which loader it uses.
        let is_new_document = |frame: &Value| {
            frame["parentId"].is_null() && started.get("loaderId").is_none_or(|id| *id == frame["loaderId"])
        };
        let navigated = self
            .devtools
            .wait_for(|event| event.method == "Page.frameNavigated" && is_new_document(&event.params["frame"]));
        within(&self.process, patience, navigated)
    }

    pub fn wait_for_load(&mut self, patience: Duration) -> Result<(), DevToolsError> {
        within(&self.process, patience, self.devtools.wait_for(|event| event.method == "Page.loadEventFired"))
    }

    /// Runs `Runtime.evaluate` with these parameters, waits for a promise, and gives the result as a remote object.
    pub fn evaluate(&mut self, mut call: Value, patience: Duration) -> Result<Value, DevToolsError> {
        call["awaitPromise"] = true.into();
        let mut evaluated = self.call_within(patience, "Runtime.evaluate", call)?;
        match evaluated.get("exceptionDetails") {
            Some(details) => Err(DevToolsError::failed(&details["exception"]["description"])),
            None => Ok(evaluated["result"].take()),
        }
    }

    /// The status that the page came with, if the server sent an error in its place.
    pub fn http_error(&mut self) -> Option<u64> {
        let call = json!({"expression": "performance.getEntriesByType('navigation')[0].responseStatus"});
        self.evaluate(call, LAST_PICTURE_PATIENCE).ok()?["value"].as_u64().filter(|&status| status >= 400)
    }

    /// What the page shows now, as WebP in base 64.
    pub fn screenshot(&mut self) -> Result<String, DevToolsError> {
        Ok(text(&self.call("Page.captureScreenshot", json!({"format": "webp", "quality": WEBP_QUALITY}))?["data"]))
    }

    /// As [`Self::screenshot`], of a page that has failed. A script that loops for ever is stopped first.
    pub fn last_screenshot(&mut self) -> Option<String> {
        if self.devtools.notes.has_crashed {
            return None;
        }
        let settings = json!({"format": "webp", "quality": WEBP_QUALITY});
        if let Ok(shot) = self.call_within(LAST_PICTURE_PATIENCE, "Page.captureScreenshot", settings.clone()) {
            return Some(text(&shot["data"]));
        }
        for (method, params) in [("Page.stopLoading", json!({})), ("Runtime.terminateExecution", json!({}))] {
            let _ = self.call_within(LAST_PICTURE_PATIENCE, method, params);
        }
        self.call_within(LAST_PICTURE_PATIENCE, "Page.captureScreenshot", settings).ok().map(|shot| text(&shot["data"]))
    }

    pub fn console(&self) -> String {
        self.devtools.notes.console()
    }

    pub fn notes(&mut self) -> &mut PageNotes {
        &mut self.devtools.notes
    }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn within<T>(
    process: &Process,
    patience: Duration,
    work: impl Future<Output = Result<T, DevToolsError>>,
) -> Result<T, DevToolsError> {
    process
        .block_on(async { timeout(patience, work).await })
        .map_err(|_| DevToolsError::TimedOut(patience.as_secs()))?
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
