//! The requests and socket messages in a HAR file, as a browser's network panel saves them.

use std::path::Path;

use base64::Engine;
use serde::Deserialize;
use serde_json::Value;

use super::matching::{request_body, route_for};
use super::template::{Bindings, fits, read_back};
use crate::files::error::{FileError, Position};
use crate::files::versioned::read_value;
use crate::files::{Json, disk};
use crate::model::{Adapter, Amount, Variable, WireRequest};

/// What a game and its server said to each other. Only JSON answers are kept.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    pub exchanges: Vec<CapturedExchange>,
    /// Every message that a socket received, in order.
    received: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct CapturedExchange {
    pub request: WireRequest,
    pub status: u16,
    /// On a socket it is a guess: the message with the request's id, or else the next that no earlier request took.
    pub answer: Option<Value>,
}

#[derive(Deserialize)]
struct HarFile {
    log: HarLog,
}

#[derive(Deserialize)]
struct HarLog {
    entries: Vec<HarEntry>,
}

#[derive(Deserialize)]
struct HarEntry {
    request: HarRequest,
    #[serde(default)]
    response: HarResponse,
    #[serde(rename = "_webSocketMessages")]
    messages: Option<Vec<HarMessage>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HarRequest {
    method: String,
    url: String,
    post_data: Option<HarBody>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct HarResponse {
    status: i64,
    content: Option<HarBody>,
}

#[derive(Deserialize)]
struct HarBody {
    text: Option<String>,
    encoding: Option<String>,
}

#[derive(Deserialize)]
struct HarMessage {
    #[serde(rename = "type")]
    direction: String,
    data: String,
}

pub fn is_har(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.to_string_lossy().to_lowercase().split('.').skip(1).any(|part| part == "har"))
}

impl HarBody {
    fn decoded(self) -> Option<String> {
        match self.encoding.as_deref() {
            Some("base64") => {
                String::from_utf8(base64::engine::general_purpose::STANDARD.decode(self.text?).ok()?).ok()
            }
            _ => self.text,
        }
    }
}

impl Capture {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = disk::read(path)?.0;
        let json = Json::parse(&text).map_err(|error| {
            FileError::at(
                Position::START.after(&text[..text.floor_char_boundary(error.byte)]),
                format!("this is not a HAR file: {error}"),
            )
        })?;
        let file: HarFile =
            read_value(&json).map_err(|error| FileError::new(format!("this is not a HAR file: {}", error.problem)))?;
        let mut capture = Self::default();
        for HarEntry { request, response, messages } in file.log.entries {
            if let Some(messages) = messages {
                capture.add_socket(&request.url, messages);
                continue;
            }
            let answer = response.content.and_then(HarBody::decoded).and_then(|text| serde_json::from_str(&text).ok());
            let body = request.post_data.and_then(HarBody::decoded).unwrap_or_default();
            let request = WireRequest { method: request.method.to_uppercase(), url: request.url, body };
            if request.method != "OPTIONS" && answer.is_some() {
                let status = response.status.try_into().unwrap_or_default();
                capture.exchanges.push(CapturedExchange { request, status, answer });
            }
        }
        Ok(capture)
    }

    pub fn add(&mut self, other: Self) {
        self.exchanges.extend(other.exchanges);
        self.received.extend(other.received);
    }

    /// That of the first bet, if the adapter says where a bet has it.
    pub fn first_stake(&self, adapter: &Adapter) -> Option<Amount> {
        self.exchanges.iter().find_map(|exchange| {
            let (_, route) = route_for(adapter, &exchange.request)?;
            let mut asked = Bindings::new();
            read_back(adapter, route.request.as_ref()?, &request_body(&exchange.request), &mut asked);
            adapter.read_amount(asked.get(&Variable::Bet)?).filter(|&stake| stake > Amount::ZERO)
        })
    }

    fn add_socket(&mut self, url: &str, messages: Vec<HarMessage>) {
        let mut waiting: Vec<(usize, Value)> = Vec::new();
        for HarMessage { direction, data } in messages {
            if direction == "send" {
                // A heartbeat in plain text has an answer in plain text, if any.
                if let Ok(sent) = serde_json::from_str::<Value>(&data)
                    && (sent.is_object() || sent.is_array())
                {
                    waiting.push((self.exchanges.len(), sent["id"].clone()));
                }
                let request = WireRequest { method: WireRequest::SOCKET.to_owned(), url: url.to_owned(), body: data };
                self.exchanges.push(CapturedExchange { request, status: 200, answer: None });
            } else if let Ok(answer) = serde_json::from_str::<Value>(&data) {
                let has_its_id = |(_, id): &(usize, Value)| !id.is_null() && *id == answer["id"];
                if !waiting.is_empty() && (answer.is_object() || answer.is_array()) {
                    let (index, _) = waiting.remove(waiting.iter().position(has_its_id).unwrap_or(0));
                    self.exchanges[index].answer = Some(answer.clone());
                }
                self.received.push(answer);
            }
        }
    }

    /// What the server answered to a route. On a socket, the template tells which messages those are.
    pub fn answers_to(&self, adapter: &Adapter, route_index: usize, template: Option<&Value>) -> Vec<&Value> {
        let mut own = Vec::new();
        for exchange in self.exchanges.iter().filter(|exchange| (200..300).contains(&exchange.status)) {
            if route_for(adapter, &exchange.request).is_some_and(|(index, _)| index == route_index) {
                own.extend(&exchange.answer);
            }
        }
        let (None, Some(template)) = (&adapter.requests[route_index].path, template) else { return own };
        own.retain(|answer| fits(template, answer, false));
        if own.is_empty() {
            self.received.iter().filter(|message| fits(template, message, true)).collect()
        } else {
            own
        }
    }
}
