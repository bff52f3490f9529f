//! The sound card, on a thread of its own: synthesis and a slow device never hold up a frame.

use std::{
    sync::{Arc, mpsc},
    time::Instant,
};

use hullsong_runtime::random_seed;
use hullsong_scene::Feedback;
use hullsong_sound::{AudioOutput, SoundBank, Volumes};
use kira::backend::cpal::{
    CpalBackend,
    cpal::{
        self,
        traits::{DeviceTrait, HostTrait},
    },
};

/// How many frames of sound may wait for the thread. Later frames are dropped, since late sound is
/// worse than none.
const MAX_QUEUED_FRAMES: usize = 4;

/// The handle to the thread that plays sound.
pub(crate) struct Audio(mpsc::SyncSender<AudioFrame>);

/// What the game asks to hear in one frame.
struct AudioFrame {
    feedback: Feedback,
    volumes: Volumes,
}

impl Audio {
    pub(crate) fn start() -> Self {
        let (sender, frames) = mpsc::sync_channel(MAX_QUEUED_FRAMES);
        std::thread::spawn(move || play_frames(frames));
        Self(sender)
    }

    pub(crate) fn play(&self, feedback: Feedback, volumes: Volumes) {
        self.0.try_send(AudioFrame { feedback, volumes }).ok();
    }
}

fn play_frames(frames: mpsc::Receiver<AudioFrame>) {
    let bank = SoundBank::synthesise(random_seed().derive("music"));
    let mut speaker = AudioOutput::<CpalBackend>::new(Arc::new(bank));
    let mut last_frame = Instant::now();
    for AudioFrame { feedback, volumes } in frames {
        silence_alsa_errors();
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        if let Some(mixer) = speaker.mixer(elapsed) {
            mixer.set_volumes(volumes);
            mixer.set_danger(feedback.danger);
            mixer.set_warden_music(feedback.warden_music);
            mixer.set_engines(feedback.engines);
            for cue in feedback.cues {
                mixer.play(cue);
            }
        }
    }
}

/// Sends this thread's ALSA errors to a buffer, and empties that buffer. Without a sound card, ALSA
/// would print a page to the terminal each time that it looks for one.
pub(crate) fn silence_alsa_errors() {
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
}

/// For `doctor`: describes the default output device.
pub(crate) fn diagnose() -> Result<String, String> {
    silence_alsa_errors();
    let device = cpal::default_host().default_output_device();
    let config = device.and_then(|device| device.default_output_config().ok()).ok_or(
        "no output was found. The game plays in silence, and sound starts when one is plugged in",
    )?;
    Ok(format!("{} channels at {} Hz", config.channels(), config.sample_rate()))
}
