//! What a played run tells of itself, beyond its events: where each came from, and how the run ended.

use std::fmt;

use super::client_interface::ClientFailure;

/// What a client may use up between one spin, pick or reconnect and the next.
pub const MOST_REQUESTS: u8 = 20;
pub const MOST_WORK: u32 = 100_000;

/// Which of a fixture's answers was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Served {
    /// From 0. Past the fixture's last round, the server dealt the round itself.
    pub round: usize,
    pub is_correction: bool,
}

/// Where an event of a run came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventSource {
    /// The client, or the player who spins each round.
    Run,
    /// The script step, or the injected fault, with this index.
    Script(usize),
    Server(Served),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum RunEnding {
    #[default]
    Done,
    Stuck(Stall),
    Breach(ClientFailure),
    /// The recording grew too long to keep.
    CutOff,
}

/// Why a run was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    Silence,
    SpinDoesNothing,
    Requests,
    Time,
    Work,
}

impl fmt::Display for Stall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Silence => f.write_str("the client had gone silent with Spin disabled"),
            Self::SpinDoesNothing => f.write_str("Spin was enabled, and pressing it sent no wager"),
            Self::Requests => write!(f, "the client had sent over {MOST_REQUESTS} requests for one spin"),
            Self::Time => f.write_str("the client was still presenting, long after any round should be over"),
            Self::Work => write!(f, "the client had taken over {MOST_WORK} messages and events for one spin"),
        }
    }
}
