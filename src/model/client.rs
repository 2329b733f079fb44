//! The interface between the runner, which owns the clock and the server, and a front end.

use std::sync::Arc;

use super::{Action, Game, Input, Money, Name, Time};

/// A front end's presentation logic. It has no clock: it asks to be called back.
pub trait Client {
    /// Answers one message. Returning is the client's `idle`.
    fn send(&mut self, t: Time, message: &Message) -> Vec<Reply>;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Message {
    /// Forget everything: a new run starts, with Spin enabled.
    Reset {
        game: Arc<Game>,
        balance: Money,
    },
    Input(Input),
    /// Answers the latest [`Reply::Wake`].
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    Event {
        action: Action,
        round_id: Option<Name>,
    },
    /// Asks for an `animationDone`. It cannot be cancelled, and may come again later.
    Animate {
        id: u64,
        length: Time,
    },
    /// Asks for one [`Message::Tick`], in place of any asked for before.
    Wake {
        after: Time,
    },
}
