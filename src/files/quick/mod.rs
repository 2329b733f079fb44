//! A short cut through what a machine writes, which is strict JSON. It gives up on anything else, and on anything that is
//! wrong. The full readers then take over, so it never decides what is an error.

mod event;
mod layout;
mod receipt;
mod scanner;
mod tree;

pub use self::event::read_plain_event;
pub use self::layout::ReceiptLayout;
use self::scanner::{DEEPEST, Scanner};
use super::json::Json;

/// What [`Json::parse`] gives, if the text is plain.
pub(super) fn json(text: &str) -> Option<Json> {
    Scanner::whole(text, |scanner| scanner.json(DEEPEST))
}

/// The same, into a tree that is used again and again.
pub(super) fn json_over<'a>(text: &str, tree: &'a mut Json) -> Option<&'a Json> {
    Scanner::whole(text, |scanner| scanner.json_over(tree, DEEPEST))?;
    Some(tree)
}

#[cfg(test)]
mod tests;
