//! `pick/*`: the rules of a Pick & Click bonus.

pub(super) mod answers;
pub(super) mod carry_over;
pub(super) mod figures;
pub(super) mod journal;
pub(super) mod picking;
pub(super) mod state;
pub(super) mod triggers;
