//! An edit that another thread is judging, and all that waits for it so as to keep its order.

use std::collections::VecDeque;
use std::sync::Arc;

use super::job_result::JobResult;
use super::message::{Edit, Msg};
use crate::model::Game;

pub enum DocumentChange {
    Edit {
        edit: Edit,
        is_amendment: bool,
    },
    Undo,
    Redo,
    /// Takes this text of its file.
    Reload(Arc<str>),
    /// Keeps its own text, though its file now has this one.
    Rebase(Arc<str>),
    Rejudge(Arc<Game>),
}

pub enum Deferred {
    Message(Msg),
    Result(JobResult),
    /// With the index of an entry in the library.
    Change(usize, DocumentChange),
}

/// What the playhead does once an edit is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterEdit {
    Unchanged,
    Plays,
    /// So that the next click in the modal is not at the same instant as this one.
    MovesOn,
}

pub struct PendingEdit {
    pub after: AfterEdit,
    pub waiting: VecDeque<Deferred>,
}
