//! The bar of a long job. It is drawn on standard error, and only if that is a terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A job that ends sooner shows no bar.
const UNSEEN_FOR: Duration = Duration::from_millis(500);

/// `job` gets the bar, so that it can print with that out of the way.
pub fn with_bar<T>(
    fraction: impl Fn() -> f32 + Send,
    words: impl Fn() -> String + Send,
    job: impl FnOnce(&ProgressBar) -> T,
) -> T {
    let style =
        ProgressStyle::with_template("{wide_bar} {msg} {elapsed}").unwrap_or_else(|_| ProgressStyle::default_bar());
    let (bar, (running, ended)) = (
        &ProgressBar::with_draw_target(Some(1000), ProgressDrawTarget::hidden()).with_style(style),
        mpsc::channel::<()>(),
    );
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if ended.recv_timeout(UNSEEN_FOR) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(words());
                bar.set_position((fraction() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        job(bar)
    })
}
