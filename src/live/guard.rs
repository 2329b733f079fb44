//! Who may reach the server: local hosts and origins.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::model::words;

/// The host in a `Host` header, an origin, or either as somebody typed it.
pub fn host_of(text: &str) -> Option<String> {
    Some(text.trim_end_matches('/').parse::<Uri>().ok()?.host()?.trim_matches(['[', ']']).to_ascii_lowercase())
}

/// The check of `Host` stops a site whose name has been pointed at this machine.
pub async fn admit(State(allowed): State<Arc<[String]>>, request: Request, next: Next) -> Response {
    let is_welcome = |host: String| {
        let is_loopback = host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        is_loopback || host == "localhost" || host.ends_with(".localhost") || allowed.contains(&host)
    };
    for name in [header::HOST, header::ORIGIN] {
        for value in request.headers().get_all(name) {
            let text = String::from_utf8_lossy(value.as_bytes());
            if !host_of(&text).is_some_and(is_welcome) {
                let why = format!("`{}` is not local; `reelcheck serve --allow` can accept it", words::brief(&text));
                return problem(StatusCode::FORBIDDEN, &why);
            }
        }
    }
    next.run(request).await
}

pub fn reply(status: StatusCode, json: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")], json).into_response()
}

pub fn problem(status: StatusCode, cause: &str) -> Response {
    reply(status, json!({"error": cause}).to_string())
}
