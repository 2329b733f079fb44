//! A connection to a browser over the Chrome DevTools Protocol. Commands and events are plain JSON: typed bindings to
//! the whole protocol take longer to compile than the rest of the program.

use std::collections::VecDeque;

use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, tungstenite};

use super::page_notes::PageNotes;

#[derive(Debug, thiserror::Error)]
pub enum DevToolsError {
    #[error(transparent)]
    Socket(#[from] tungstenite::Error),
    #[error("the browser closed its connection")]
    Closed,
    #[error("the browser sent something unreadable: {0}")]
    Unreadable(#[from] serde_json::Error),
    /// A command, a navigation or a script failed, in the browser's words.
    #[error("{0}")]
    Failed(String),
    #[error("its tab crashed")]
    Crashed,
    #[error("no answer came within {0} real seconds")]
    TimedOut(u64),
}

/// The answer to a command, which has an `id`, or else an event.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BrowserMessage {
    id: Option<u64>,
    result: Value,
    error: Option<Value>,
    pub method: String,
    pub params: Value,
    #[serde(rename = "sessionId")]
    session: Option<String>,
}

/// For a command whose answer nobody waits for.
const UNHEARD_ID: i32 = i32::MAX;

pub struct DevTools {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    last_id: u64,
    /// Those that have come since the latest command was sent.
    events: VecDeque<BrowserMessage>,
    pub notes: PageNotes,
}

impl DevTools {
    pub async fn connect(address: &str) -> Result<Self, DevToolsError> {
        let config = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        let (socket, _) = tokio_tungstenite::connect_async_with_config(address, Some(config), true).await?;
        Ok(Self { socket, last_id: 0, events: VecDeque::new(), notes: PageNotes::default() })
    }

    /// Sends a command to a page's session or, with none, to the browser itself.
    pub async fn call(&mut self, session: Option<&str>, method: &str, params: Value) -> Result<Value, DevToolsError> {
        self.last_id += 1;
        self.events.clear();
        let mut command = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = session {
            command["sessionId"] = session.into();
        }
        self.socket.send(command.to_string().into()).await?;
        loop {
            let message = self.receive().await?;
            match (message.id, &message.error) {
                (None, _) => self.events.push_back(message),
                // The answer to a command that timed out.
                (Some(id), _) if id != self.last_id => {}
                (Some(_), Some(error)) => return Err(DevToolsError::failed(&error["message"])),
                (Some(_), None) => return Ok(message.result),
            }
        }
    }

    /// Passes over events until one is wanted.
    pub async fn wait_for(&mut self, is_wanted: impl Fn(&BrowserMessage) -> bool) -> Result<(), DevToolsError> {
        loop {
            let event = match self.events.pop_front() {
                Some(event) => event,
                None => self.receive().await?,
            };
            if is_wanted(&event) {
                return Ok(());
            }
        }
    }

    /// An `alert` or a `confirm` stops the page until it is answered, so each is accepted as it comes.
    async fn receive(&mut self) -> Result<BrowserMessage, DevToolsError> {
        while let Some(frame) = self.socket.next().await {
            let tungstenite::Message::Text(text) = frame? else { continue };
            let message: BrowserMessage = match serde_json::from_str(&text) {
                Ok(message) => message,
                // A console line can hold half of a surrogate pair.
                Err(_) if text.starts_with(r#"{"method""#) => continue,
                Err(error) => return Err(error.into()),
            };
            self.notes.take(&message.method, &message.params);
            if message.method == "Page.javascriptDialogOpening" {
                let accept = json!({
                    "id": UNHEARD_ID, "sessionId": message.session, "method": "Page.handleJavaScriptDialog",
                    "params": {"accept": true},
                });
                self.socket.send(accept.to_string().into()).await?;
            }
            return if message.method == "Inspector.targetCrashed" { Err(DevToolsError::Crashed) } else { Ok(message) };
        }
        Err(DevToolsError::Closed)
    }
}

impl DevToolsError {
    pub fn failed(reason: &Value) -> Self {
        Self::Failed(reason.as_str().unwrap_or("the browser gave no reason").to_owned())
    }
}
