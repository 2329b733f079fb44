//! Paints one instant of a trace. It draws what the client showed, wrong symbols and all, and is a
//! pure function of the trace and the time.

mod bonus;
mod cabinet;
mod colours;
mod overlays;
mod placeholders;
mod reels;
mod scene;
mod symbols;
mod tape;

pub use cabinet::{Hotspot, paint, paint_as};
use placeholders::placeholder;
pub use scene::Scene;
pub use symbols::paint_symbol;
pub use tape::Tape;
