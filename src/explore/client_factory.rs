//! The client that is explored, and how each thread gets copies of it.

use crate::clients::{OutsideClient, Target};
use crate::model::{Bug, Client};
use crate::presenter::Presenter;

/// Makes the clients of one thread.
pub trait ClientFactory {
    type Client: Client + Clone + PartialEq;
    /// Whether two clients can be seen to be in the same state.
    const MERGES: bool;

    fn client(&self, bugs: &[Bug]) -> Self::Client;
}

/// Makes reference presenters.
pub struct PresenterFactory;

impl ClientFactory for PresenterFactory {
    type Client = Presenter;
    const MERGES: bool = true;

    fn client(&self, bugs: &[Bug]) -> Presenter {
        Presenter::new(bugs)
    }
}

/// All the clients that it makes share its process. A fixture's bugs mean nothing to them.
impl ClientFactory for OutsideClient {
    type Client = Self;
    const MERGES: bool = false;

    fn client(&self, _: &[Bug]) -> Self {
        self.clone()
    }
}

/// The client that is explored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExploredClient {
    /// With these bugs, beside a fixture's own.
    Reference(Vec<Bug>),
    Outside(Target),
}
