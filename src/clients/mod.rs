//! The clients that a run can be played against, and how a search gets them.

#[cfg(feature = "browser")]
mod browser;
#[cfg(feature = "browser")]
mod devtools;
mod error;
#[cfg(feature = "browser")]
mod find_browser;
mod group;
mod link;
mod outside;
mod process;
mod wire;

pub use self::link::Target;
pub use self::outside::OutsideClient;
use crate::model::Bug;
use crate::presenter::Presenter;
use crate::runner::explore::ClientFactory;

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
