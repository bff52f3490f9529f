//! The sound card, on a thread of its own: synthesis and a slow device never hold up a frame.

use std::{
    sync::{Arc, mpsc},
    time::Instant,
};

use hullsong_scene::Feedback;
use hullsong_sound::{Bank, Speaker, Volumes};
use kira::backend::cpal::{
    CpalBackend,
    cpal::{
        self,
        traits::{DeviceTrait, HostTrait},
    },
};

/// Frames that may wait for the thread. Later ones are dropped, since late sound is worse than none.
const BACKLOG: usize = 4;

pub(crate) struct Audio(mpsc::SyncSender<(Feedback, Volumes)>);

impl Audio {
    pub(crate) fn start() -> Self {
        let (sender, frames) = mpsc::sync_channel(BACKLOG);
        std::thread::spawn(move || serve(frames));
        Self(sender)
    }

    pub(crate) fn play(&self, feedback: Feedback, volumes: Volumes) {
        self.0.try_send((feedback, volumes)).ok();
    }
}

fn serve(frames: mpsc::Receiver<(Feedback, Volumes)>) {
    let bank = Bank::synthesise(hullsong_cli::fresh_seed().stream("music"));
    let mut speaker = Speaker::<CpalBackend>::new(Arc::new(bank));
    let mut last_frame = Instant::now();
    for (feedback, volumes) in frames {
        hush_alsa();
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        if let Some(mixer) = speaker.mixer(elapsed) {
            mixer.set_volumes(volumes);
            mixer.set_danger(feedback.danger);
            mixer.set_engines(feedback.engines);
            feedback.cues.into_iter().for_each(|cue| mixer.play(cue));
        }
    }
}

/// With no card, ALSA would print a page to the terminal at each look for one.
/// Each call empties the buffer that takes it instead.
pub(crate) fn hush_alsa() {
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
}

/// For `doctor`.
pub(crate) fn check() -> Result<String, String> {
    hush_alsa();
    let device = cpal::default_host().default_output_device();
    let config = device.and_then(|device| device.default_output_config().ok());
    config.map(|it| format!("{} channels at {} Hz", it.channels(), it.sample_rate())).ok_or_else(
        || {
            "no output was found. The game plays in silence, and sound starts when one is plugged \
             in"
            .into()
        },
    )
}
