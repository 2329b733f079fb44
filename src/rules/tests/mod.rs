//! For every rule, a case in which it fires and a near miss in which it does not.

mod edits;
mod info;
mod pick;
mod receipts;
mod rows;
mod shorthand;
mod traces;
