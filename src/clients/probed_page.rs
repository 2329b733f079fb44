//! A page that knows nothing of reelcheck. `probe.js`, which `js/probe` builds, runs in each of its frames, and its
//! keys and clicks come through the browser, as a player's do.

use std::time::Duration;

use serde_json::{Value, json};

use super::chromium::{Chromium, PATIENCE, TabSetup, text};
use super::devtools::DevToolsError;
use super::error::StartError;
use super::page_failure::PageFailure;
use super::page_options::{PageOptions, Viewport};
use super::probe_messages::{AddressedReply, Happening, ProbeReply, RequestId, TimedHappening, TurnResult};
use crate::model::{Control, KeyStroke, Name, Time};

/// The longer side of a frame that is kept, and of one that is compared.
const FRAME_SIDE: f64 = 960.0;
const COMPARED_SIDE: f64 = 320.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageClock {
    /// The page runs only in its turns, as fast as it can.
    Virtual,
    /// For a page that talks to a real server.
    Real,
    /// The same, in a window that a person plays in.
    RealInWindow,
}

/// A key or a finger that is down.
pub enum HeldInput {
    Key(KeyStroke),
    Pointer([f64; 2]),
}

/// What the frames did in one turn, in order, each with its time since the turn began and its frame.
pub struct PlayedTurn {
    pub length: Time,
    pub happenings: Vec<(Time, i64, Happening)>,
}

pub struct ProbedPage {
    browser: Chromium,
    clock: PageClock,
    viewport: Viewport,
    load_limit: Duration,
    /// The frame that talks to the game's server. It sets the pace of the others, and gets the keys.
    pub game_frame: Option<i64>,
    /// For a tab that has crashed, which gives no other.
    latest_frame: Option<Name>,
}

impl ProbedPage {
    pub fn launch(page: &PageOptions, clock: PageClock) -> Result<Self, StartError> {
        let browser = Chromium::launch(page, clock != PageClock::RealInWindow)?;
        let viewport = page.viewport.unwrap_or(Viewport::DESKTOP);
        Ok(Self { browser, clock, viewport, load_limit: page.load_limit, game_frame: None, latest_frame: None })
    }

    /// Goes to an address in a new tab. The probe holds each request to one of `paths`, and any that is not a GET.
    pub fn open(&mut self, url: &str, paths: &[&str]) -> Result<(), DevToolsError> {
        let is_virtual = self.clock == PageClock::Virtual;
        let settings = json!({"paths": paths, "isWatched": !is_virtual});
        let setup = TabSetup {
            script: include_str!("probe.js"),
            settings,
            viewport: Some(self.viewport),
            stops_animations: is_virtual,
        };
        self.game_frame = None;
        self.browser.open_tab(&setup)?;
        self.browser.navigate(Some(url), self.load_limit)
    }

    pub fn reload(&mut self) -> Result<(), DevToolsError> {
        self.game_frame = None;
        self.browser.navigate(None, self.load_limit)
    }

    pub fn has_frame(&mut self, frame: i64) -> bool {
        self.browser.notes().contexts.contains(&frame)
    }

    /// The game's first.
    fn frames(&mut self) -> Vec<i64> {
        let mut frames = self.browser.notes().contexts.clone();
        frames.sort_by_key(|&frame| Some(frame) != self.game_frame);
        frames
    }

    /// Calls a method of a frame's probe. `None` if the frame has gone, or has no probe.
    fn call_probe(&mut self, frame: i64, call: &str, is_by_value: bool) -> Result<Option<Value>, DevToolsError> {
        let expression = format!("globalThis.__reelcheckProbe?.{call}");
        match self
            .browser
            .evaluate(json!({"expression": expression, "contextId": frame, "returnByValue": is_by_value}), PATIENCE)
        {
            Ok(result) => Ok(Some(result).filter(|result| result["type"] != "undefined")),
            Err(DevToolsError::Failed(reason)) => {
                if self.has_frame(frame) && !reason.contains("context") && !reason.contains("navigated") {
                    self.note(&reason);
                }
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn call_every_probe(&mut self, call: &str) -> Result<(), DevToolsError> {
        for frame in self.frames() {
            self.call_probe(frame, call, true)?;
        }
        Ok(())
    }

    /// Delivers the replies, and lets the page run for `length`, or until the game sends a request.
    pub fn play(&mut self, length: Time, replies: &[(RequestId, ProbeReply)]) -> Result<PlayedTurn, DevToolsError> {
        let (mut played, mut happenings) = (None, Vec::new());
        for frame in self.frames() {
            let own = replies.iter().filter(|(id, _)| id.frame == frame);
            let own: Vec<AddressedReply> = own.map(|(id, reply)| AddressedReply { id: id.number, reply }).collect();
            let ms = match played {
                // Real time has passed for the other frames too, so they only read their screens.
                Some(_) if self.clock != PageClock::Virtual => 1.0,
                played => played.unwrap_or(length).secs() * 1000.0,
            };
            let call = format!("play({})", json!({"ms": ms, "replies": own}));
            let Some(mut result) = self.call_probe(frame, &call, true)? else { continue };
            let turn: TurnResult = serde_json::from_value(result["value"].take())?;
            let length = *played.get_or_insert(Time::from_secs(turn.ms / 1000.0));
            for TimedHappening { ms, happening } in turn.happenings {
                happenings.push((Time::from_secs(ms / 1000.0).min(length), frame, happening));
            }
        }
        if played.is_none() {
            // No frame runs a script yet. A command lets the browser say when one does.
            std::thread::sleep(Duration::from_millis(20));
            self.browser.call("Page.getFrameTree", json!({}))?;
        }
        happenings.sort_by_key(|&(t, ..)| t);
        Ok(PlayedTurn { length: played.unwrap_or(length), happenings })
    }

    /// `None` if a selector finds nothing.
    pub fn push(&mut self, control: &Control) -> Result<Option<HeldInput>, DevToolsError> {
        let place = match control {
            Control::Key(name) => return KeyStroke::named(name).map(|key| self.push_key(key)).transpose(),
            &Control::Place([x, y]) => Some([x * f64::from(self.viewport.width), y * f64::from(self.viewport.height)]),
            Control::Selector(selector) => self.place_of(&format!("element({})", Value::from(selector.as_str())))?,
        };
        if place.is_none() {
            self.note(&format!("nothing on the page is {control}"));
        }
        place.map(|place| self.push_pointer(place)).transpose()
    }

    /// Pushes the button that a splash screen or a popup has, if there is one.
    pub fn push_button_leading_on(&mut self) -> Result<Option<HeldInput>, DevToolsError> {
        self.place_of("buttonLeadingOn()")?.map(|place| self.push_pointer(place)).transpose()
    }

    /// Whether no new words have come on screen since a connection failed. Any other frame might have had them.
    pub fn has_said_nothing_of_failure(&mut self) -> Result<bool, DevToolsError> {
        let [frame] = self.frames()[..] else { return Ok(false) };
        Ok(self.call_probe(frame, "hasSaidNothingOfFailure()", true)?.is_some_and(|result| result["value"] == true))
    }

    /// The buttons that the page has now are the game's own controls, and dismiss nothing.
    pub fn note_controls(&mut self) -> Result<(), DevToolsError> {
        self.call_every_probe("noteControls()")
    }

    /// The middle of the element that a call gives in the game's frame, or in any while that is not known.
    fn place_of(&mut self, call: &str) -> Result<Option<[f64; 2]>, DevToolsError> {
        for frame in self.frames() {
            let Some(element) = self.call_probe(frame, call, false)? else { continue };
            let element = json!({"objectId": element["objectId"]});
            let _ = self.browser.call("DOM.scrollIntoViewIfNeeded", element.clone());
            let Ok(found) = self.browser.call("DOM.getContentQuads", element) else { continue };
            if let Ok([left, top, _, _, right, bottom, _, _]) =
                serde_json::from_value::<[f64; 8]>(found["quads"][0].clone())
            {
                return Ok(Some([left.midpoint(right), top.midpoint(bottom)]));
            }
        }
        Ok(None)
    }

    fn push_key(&mut self, key: KeyStroke) -> Result<HeldInput, DevToolsError> {
        if let Some(&frame) = self.frames().first() {
            self.call_probe(frame, "takeKeys()", true)?;
        }
        self.send_key("keyDown", &key, false)?;
        Ok(HeldInput::Key(key))
    }

    fn send_key(
        &mut self,
        kind: &str,
        KeyStroke { key, code, key_code }: &KeyStroke,
        is_repeat: bool,
    ) -> Result<(), DevToolsError> {
        let mut event =
            json!({"type": kind, "key": key, "code": code, "windowsVirtualKeyCode": key_code, "autoRepeat": is_repeat});
        if kind == "keyDown" && (key.len() == 1 || key == "Enter") {
            event["text"] = if key == "Enter" { "\r" } else { key }.into();
        }
        self.browser.call("Input.dispatchKeyEvent", event).map(drop)
    }

    fn push_pointer(&mut self, [x, y]: [f64; 2]) -> Result<HeldInput, DevToolsError> {
        if self.viewport.is_phone {
            self.browser
                .call("Input.dispatchTouchEvent", json!({"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}))?;
        } else {
            self.browser.call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}))?;
            self.send_mouse_button("mousePressed", [x, y])?;
        }
        Ok(HeldInput::Pointer([x, y]))
    }

    fn send_mouse_button(&mut self, kind: &str, [x, y]: [f64; 2]) -> Result<(), DevToolsError> {
        let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
        self.browser.call("Input.dispatchMouseEvent", event).map(drop)
    }

    /// A key that stays down is sent again and again, as a keyboard does.
    pub fn repeat(&mut self, held: &HeldInput) -> Result<(), DevToolsError> {
        if let HeldInput::Key(key) = held { self.send_key("keyDown", key, true) } else { Ok(()) }
    }

    pub fn release(&mut self, held: &HeldInput) -> Result<(), DevToolsError> {
        match held {
            HeldInput::Key(key) => self.send_key("keyUp", key, false),
            HeldInput::Pointer(_) if self.viewport.is_phone => {
                self.browser.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []})).map(drop)
            }
            &HeldInput::Pointer(place) => self.send_mouse_button("mouseReleased", place),
        }
    }

    /// Changes the time of day that the page shows, and no timer.
    pub fn put_date_ahead(&mut self, by: Time) -> Result<(), DevToolsError> {
        self.call_every_probe(&format!("putDateAhead({})", json!(by)))
    }

    /// WebGL draws nothing on the virtual clock unless it is switched on, which it has to be for a frame before a picture.
    pub fn set_drawing(&mut self, is_drawing: bool) -> Result<(), DevToolsError> {
        self.call_every_probe(&format!("setDrawing({is_drawing})"))
    }

    /// What the page shows now, as WebP in base 64.
    pub fn frame(&mut self) -> Result<Name, DevToolsError> {
        let frame = Name::from(self.capture("webp", FRAME_SIDE)?);
        Ok(self.latest_frame.insert(frame).clone())
    }

    /// The same, reduced, as PNG in base 64.
    pub fn reduced_picture(&mut self) -> Result<String, DevToolsError> {
        self.capture("png", COMPARED_SIDE)
    }

    fn capture(&mut self, format: &str, longer_side: f64) -> Result<String, DevToolsError> {
        let Viewport { width, height, .. } = self.viewport;
        let scale = longer_side / f64::from(width.max(height));
        let mut settings = json!({"format": format, "quality": 60, "optimizeForSpeed": true});
        if scale < 1.0 && self.clock != PageClock::RealInWindow {
            let scrolled = &self.browser.call("Page.getLayoutMetrics", json!({}))?["cssVisualViewport"];
            settings["clip"] = json!({"x": scrolled["pageX"], "y": scrolled["pageY"], "width": width, "height": height, "scale": scale});
        }
        Ok(text(&self.browser.call("Page.captureScreenshot", settings)?["data"]))
    }

    /// Adds a line of reelcheck's own to the console.
    pub fn note(&mut self, line: &str) {
        self.browser.notes().add_line(&format!("reelcheck: {line}"));
    }

    pub fn http_error(&mut self) -> Option<u64> {
        self.browser.http_error()
    }

    pub fn failure(&mut self, message: String) -> PageFailure {
        let screenshot = self.browser.last_screenshot().map(Name::from).or(self.latest_frame.take());
        PageFailure { message, console: self.browser.console(), screenshot }
    }
}
