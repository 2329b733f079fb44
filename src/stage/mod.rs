//! Paints one instant of a trace. It draws what the client showed, wrong symbols and all, and is a
//! pure function of the trace and the time.

mod art;
mod bonus;
mod bonus_scene;
mod cabinet;
mod cards;
mod colours;
mod grid_area;
mod hedgeem_art;
mod indexed_trace;
mod modal;
mod overlays;
mod pictures;
mod placeholders;
mod reels;
mod scene;
mod step_scene;
mod steps;
mod symbols;

pub use self::art::paint_symbol;
pub use self::cabinet::{paint, paint_as};
pub use self::cards::fit;
pub use self::hedgeem_art::paint_art;
pub use self::indexed_trace::IndexedTrace;
pub use self::modal::{PANEL, paint_modal};
pub use self::scene::{Hotspot, Scene};
pub use self::step_scene::StepScene;
pub use self::steps::paint_value;
pub use self::symbols::paint_built_in_symbol;
