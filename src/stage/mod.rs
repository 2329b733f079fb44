//! Paints one instant of a trace. It draws what the client showed, wrong symbols and all, and is a
//! pure function of the trace and the time.

mod art;
mod bonus;
mod cabinet;
mod colours;
mod indexed_trace;
mod modal;
mod overlays;
mod pictures;
mod placeholders;
mod reels;
mod scene;
mod symbols;

pub use art::paint_art;
pub use cabinet::{Hotspot, paint, paint_as};
pub use indexed_trace::IndexedTrace;
pub use modal::{PANEL, paint_modal};
pub use pictures::fit;
use pictures::paint_picture;
use placeholders::placeholder;
pub use scene::Scene;
pub use symbols::paint_symbol;
