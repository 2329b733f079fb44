//! A mock game server for a real browser, and the recordings that pages stream to it. No request
//! reaches a file: the fixtures are read beforehand, and saving is left to whoever started it.

mod desk;
mod error;
mod guard;
mod routes;
mod stock;
mod streams;

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use tokio::sync::oneshot;

pub use self::desk::{Desk, Fault, Terms, USUAL_PLAYER};
pub use self::error::{RequestError, ServeError};
pub use self::guard::host_of;
pub use self::stock::Stocked;
use self::streams::Streams;
pub use self::streams::{Added, MOST_STREAMS};
use crate::files::mapping::check_reversible;
use crate::model::Game;

pub const USUAL_PORT: u16 = 4777;

pub enum News {
    /// A wallet, the picked fixture or the next fault.
    Changed,
    Recorded(Added),
}

pub struct Shared {
    pub game: Arc<Game>,
    desk: Mutex<Desk>,
    streams: Mutex<Streams>,
    tell: Box<dyn Fn(News) + Send + Sync>,
}

/// It serves until it is dropped.
pub struct Live {
    pub address: SocketAddr,
    pub shared: Arc<Shared>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Shared {
    pub fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn streams(&self) -> MutexGuard<'_, Streams> {
        self.streams.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn recording(&self, stream: usize) -> String {
        self.streams().all[stream].text.clone()
    }
}

impl Live {
    /// `allowed` are the hosts that it accepts beside local ones.
    pub fn start(
        desk: Desk,
        address: SocketAddr,
        allowed: Vec<String>,
        tell: impl Fn(News) + Send + Sync + 'static,
    ) -> Result<Self, ServeError> {
        check_reversible(&desk.game)?;
        let shared =
            Shared { game: desk.game.clone(), desk: desk.into(), streams: Mutex::default(), tell: Box::new(tell) };
        Self::listen(shared.into(), address, allowed).map_err(|cause| ServeError::Listen { address, cause })
    }

    fn listen(shared: Arc<Shared>, address: SocketAddr, allowed: Vec<String>) -> std::io::Result<Self> {
        let (runtime, listener) =
            (tokio::runtime::Builder::new_current_thread().enable_all().build()?, TcpListener::bind(address)?);
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let listener = guard::Limited::from(runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?);
        runtime.spawn(axum::serve(listener, routes::router(shared.clone(), allowed)).into_future());
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || _ = runtime.block_on(stopped));
        Ok(Self { address, shared, running: Some((stop, thread)) })
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
