//! What the seeded tests and `fuzz/` both run. Each target takes any bytes, and panics only on a fault of ours.

mod events;
mod long_logs;
mod mutate;
mod readers;
mod reports;

#[cfg(test)]
mod tests;

pub use self::events::rules;
#[cfg(feature = "window")]
pub use self::events::stage;
#[cfg(test)]
pub(crate) use self::mutate::mutate;
pub use self::readers::readers;
