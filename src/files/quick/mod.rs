//! A short cut through what a machine writes, which is strict JSON. It gives up on anything else, and on anything that is
//! wrong. The full readers then take over, so it never decides what is an error.

mod event;
mod layout;
mod receipt;
mod scanner;

pub use self::event::read_plain_event;
pub use self::layout::ReceiptLayout;
use self::scanner::{DEEPEST, Scanner};
use super::json::Json;

/// What [`Json::parse`] gives, if the text is plain.
pub(super) fn json(text: &str) -> Option<Json> {
    Scanner::whole(text, |scanner| scanner.json(DEEPEST))
}

#[cfg(test)]
mod tests;
