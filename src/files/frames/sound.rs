//! A video's sound, and the playing of it through the user's ffplay.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use crate::model::Time;

/// Samples a second, each of two bytes, in one channel.
pub const SAMPLE_RATE: usize = 44_100;

#[derive(Clone)]
pub struct Sound(pub(super) Arc<[u8]>);

impl Sound {
    fn byte_at(&self, t: Time) -> usize {
        (2 * (t.secs().max(0.0) * SAMPLE_RATE as f64) as usize).min(self.0.len() / 2 * 2)
    }

    /// The loudest of some samples between two times, from 0 to 1.
    pub fn peak(&self, from: Time, to: Time) -> f32 {
        let (samples, _) = self.0[self.byte_at(from)..self.byte_at(to.max(from))].as_chunks::<2>();
        let some = samples.iter().step_by(1 + samples.len() / 64);
        f32::from(some.map(|&sample| i16::from_le_bytes(sample).unsigned_abs()).max().unwrap_or(0)) / 32_768.0
    }

    pub fn player() -> Command {
        let mut player = Command::new("ffplay");
        player.args(
            format!("-nodisp -autoexit -v error -probesize 32 -f s16le -sample_rate {SAMPLE_RATE} -i -").split(' '),
        );
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut player, crate::files::NO_CONSOLE_WINDOW);
        player
    }

    /// The child ends with the sound. It writes to its standard error only if it cannot play.
    pub fn play(&self, player: &mut Command, from: Time) -> io::Result<Child> {
        let mut child = player.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let (input, bytes, start) = (child.stdin.take(), self.0.clone(), self.byte_at(from));
        // The write fails when the player is stopped, which is no fault.
        std::thread::spawn(move || input.map(|mut input| input.write_all(&bytes[start..])));
        Ok(child)
    }
}
