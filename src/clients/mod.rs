//! A studio's own front end, as a command's process or as a page in a browser.

#[cfg(feature = "browser")]
mod browser;
mod connection;
#[cfg(feature = "browser")]
mod devtools;
mod error;
#[cfg(feature = "browser")]
mod find_browser;
mod line_protocol;
mod outside;
mod process;
mod process_group;

pub use self::connection::Target;
pub use self::outside::OutsideClient;
