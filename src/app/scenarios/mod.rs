//! The Scenarios view: the library, the stage and the timeline, and the tabs and findings under them.

mod compare_tab;
pub mod deck_pages;
mod events_tab;
mod findings_panel;
mod game_form;
mod json_tab;
mod library_panel;
mod long_log_tab;
mod mapping_trial;
pub mod playback;
mod receipt_form;
mod rounds_tab;
pub mod screenshots;
mod script_tab;
mod timeline;
mod title;
mod view;

pub use self::timeline::Timeline;
pub use self::view::ScenariosView;
