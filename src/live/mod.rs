//! A mock game server for a real browser, and the recordings that pages stream to it. No request
//! reaches a file: the fixtures are read beforehand, and saving is left to whoever started it.

mod accounts;
mod adapted;
mod connections;
mod error;
mod fixtures;
mod guard;
mod routes;
mod state;
mod streams;

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use tokio::sync::oneshot;

pub use self::accounts::{AnswerFault, LiveAccounts, LiveSettings, USUAL_PLAYER};
pub use self::adapted::AdaptedAccount;
pub use self::error::{RequestError, ServeError};
pub use self::fixtures::NamedFixture;
pub use self::guard::host_of;
use self::state::LiveState;
pub use self::state::LiveUpdate;
pub use self::streams::{MOST_STREAMS, RecordedEvent};
use crate::files::mapping::check_reversible;

pub const USUAL_PORT: u16 = 4777;

/// It serves until it is dropped.
pub struct LiveServer {
    pub address: SocketAddr,
    pub shared: Arc<LiveState>,
    _listening: Listening,
}

/// A server's thread, which ends when this is dropped.
pub struct Listening {
    pub address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl LiveServer {
    /// `allowed` are the hosts that it accepts beside local ones.
    pub fn start(
        accounts: LiveAccounts,
        address: SocketAddr,
        allowed: Vec<String>,
        tell: impl Fn(LiveUpdate) + Send + Sync + 'static,
    ) -> Result<Self, ServeError> {
        check_reversible(&accounts.game)?;
        let game = accounts.game.clone();
        let shared = LiveState { game, accounts: accounts.into(), streams: Mutex::default(), tell: Box::new(tell) };
        let shared = Arc::new(shared);
        let listening = Listening::start(routes::router(shared.clone()), address, allowed)?;
        Ok(Self { address: listening.address, shared, _listening: listening })
    }
}

impl Listening {
    /// Serves a game's own protocol, in place of reelcheck's routes.
    pub fn through_adapter(
        account: AdaptedAccount,
        address: SocketAddr,
        allowed: Vec<String>,
    ) -> Result<Self, ServeError> {
        Self::start(adapted::router(account), address, allowed)
    }

    fn start(router: axum::Router, address: SocketAddr, allowed: Vec<String>) -> Result<Self, ServeError> {
        Self::listen(routes::guarded(router, allowed), address).map_err(|cause| ServeError::Listen { address, cause })
    }

    fn listen(router: axum::Router, address: SocketAddr) -> std::io::Result<Self> {
        let (runtime, listener) =
            (tokio::runtime::Builder::new_current_thread().enable_all().build()?, TcpListener::bind(address)?);
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let listener = connections::LimitedListener::from(
            runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?,
        );
        runtime.spawn(axum::serve(listener, router).into_future());
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || _ = runtime.block_on(stopped));
        Ok(Self { address, running: Some((stop, thread)) })
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
