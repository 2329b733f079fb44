//! Keeps a clip's sound in step with the playhead.

use std::io::Read;
use std::process::Child;
use std::sync::Arc;

use crate::files::{Clip, Sound};
use crate::model::Time;

#[derive(Default)]
pub struct SoundPlayer {
    /// With its clip, and the playhead in the last frame.
    playing: Option<(Child, Arc<Clip>, Time)>,
    /// Why there is no sound. Playing is not tried again after that.
    pub problem: Option<String>,
}

impl SoundPlayer {
    /// `clip` is the one to be heard now, if any is.
    pub fn follow(&mut self, clip: Option<&Arc<Clip>>, playhead: Time) {
        let Some((clip, sound)) =
            clip.and_then(|clip| Some((clip, clip.sound.as_ref()?))).filter(|_| self.problem.is_none())
        else {
            return self.stop();
        };
        if let Some((child, _, last)) =
            self.playing.as_mut().filter(|(_, own, last)| Arc::ptr_eq(own, clip) && *last <= playhead)
        {
            *last = playhead;
            if let Some(mut errors) = child.try_wait().ok().flatten().and_then(|_| child.stderr.take()) {
                let mut said = Vec::new();
                if errors.read_to_end(&mut said).is_ok_and(|length| length > 0) {
                    let said = String::from_utf8_lossy(&said);
                    let cause = if said.contains("SDL") || said.contains("ALSA") {
                        "this computer has no sound output"
                    } else {
                        said.trim()
                    };
                    self.problem = Some(format!("The sound cannot be played: {cause}."));
                }
            }
            return;
        }
        self.stop();
        match sound.play(&mut Sound::player(), playhead) {
            Ok(child) => self.playing = Some((child, clip.clone(), playhead)),
            Err(error) => {
                self.problem =
                    Some(format!("Sound needs ffplay, which comes with ffmpeg, and it cannot be started: {error}."))
            }
        }
    }

    pub fn stop(&mut self) {
        if let Some((mut child, ..)) = self.playing.take() {
            std::thread::spawn(move || child.kill().and_then(|()| child.wait()));
        }
    }
}

impl Drop for SoundPlayer {
    fn drop(&mut self) {
        self.stop();
    }
}
