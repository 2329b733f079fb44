//! The interface between the runner, which owns the clock and the server, and a front end.

use std::sync::Arc;

use super::modal::InfoModal;
use super::{Action, Event, Game, Input, Money, Name, Time};

/// A front end's presentation logic. It has no clock: it asks to be called back.
pub trait Client {
    /// Answers one message. Returning is the client's `idle`.
    fn send(&mut self, t: Time, message: &Message) -> Result<Vec<Reply>, ClientFailure>;

    /// The last of what it has written to its standard error.
    fn stderr(&self) -> String {
        String::new()
    }
}

impl<C: Client> Client for &mut C {
    fn send(&mut self, t: Time, message: &Message) -> Result<Vec<Reply>, ClientFailure> {
        (**self).send(t, message)
    }

    fn stderr(&self) -> String {
        (**self).stderr()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Message {
    /// Forget everything: a new run starts, with Spin enabled.
    Reset {
        game: Arc<Game>,
        balance: Money,
        info_modal: Option<Arc<InfoModal>>,
    },
    Input(Input),
    /// Answers the latest [`Reply::Wake`]. Nothing else will be sent before `until`.
    Tick {
        until: Time,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    /// One of the client's own events, or one that this release does not know.
    Event(Event),
    /// An event that lacks what its type needs, and what it lacks.
    Invalid(String),
    /// Asks for an `animationDone`. It cannot be cancelled, and may come again later.
    Animate { id: u64, length: Time },
    /// Asks for one [`Message::Tick`], in place of any asked for before.
    Wake { after: Time },
}

/// Why a client gave no answer that can be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientFailure {
    /// It crashed, hung, wrote junk or contradicted itself.
    Protocol(String),
    /// Its command never ran, so there is nothing to judge.
    Unstartable(String),
}

impl Reply {
    pub fn of(action: Action, round_id: Option<Name>) -> Self {
        Self::Event(Event::Client { action, round_id })
    }
}
