//! Who may reach the server: local hosts and origins, and only so many at once.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::extract::{Request, State};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::serve::Listener;
use serde_json::json;
use tokio::io::{AsyncRead, Join, ReadBuf};
use tokio::net::TcpListener;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::model::words;

/// Further connections wait until one closes.
const MOST_CONNECTIONS: usize = 256;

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

pub struct LimitedListener(TcpListener, Arc<Semaphore>);

/// Holds a connection's place for as long as that is open.
pub struct CountedReader {
    reader: OwnedReadHalf,
    _place: Option<OwnedSemaphorePermit>,
}

impl From<TcpListener> for LimitedListener {
    fn from(listener: TcpListener) -> Self {
        Self(listener, Arc::new(Semaphore::new(MOST_CONNECTIONS)))
    }
}

impl Listener for LimitedListener {
    type Io = Join<CountedReader, OwnedWriteHalf>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        let _place = self.1.clone().acquire_owned().await.ok();
        let (stream, address) = Listener::accept(&mut self.0).await;
        // Without it, an answer may wait 40 ms for the one before to be acknowledged.
        let _ = stream.set_nodelay(true);
        let (reader, writer) = stream.into_split();
        (tokio::io::join(CountedReader { reader, _place }, writer), address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl AsyncRead for CountedReader {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.reader).poll_read(cx, buffer)
    }
}

pub fn reply(status: StatusCode, json: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")], json).into_response()
}

pub fn problem(status: StatusCode, cause: &str) -> Response {
    reply(status, json!({"error": cause}).to_string())
}
