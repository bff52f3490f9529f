//! A device that may be missing, go away and come back.

use std::{sync::Arc, time::Duration};

use kira::{backend::Backend, clock::ClockTime};

use crate::{Bank, Mixer};

/// With no device, or one that takes no sound, it is opened anew after this long. That leaves kira
/// time to change devices by itself, and a wireless headset time to wake.
const RETRY_EVERY: Duration = Duration::from_secs(3);

/// Keeps a [`Mixer`] open whenever there is a device. Kira on its own stays silent for good once
/// the last device has gone, or a change of device has failed. Its thread may then die before it
/// reports an error, so this watches for the silence itself.
pub struct Speaker<B: Backend> {
    bank: Arc<Bank>,
    mixer: Option<Mixer<B>>,
    /// The mixer's, when it was last looked at.
    progress: Option<ClockTime>,
    retry_in: Duration,
}

impl<B: Backend<Settings: Default>> Speaker<B> {
    /// It opens the device when it is first asked for its mixer.
    pub fn new(bank: Arc<Bank>) -> Self {
        Self { bank, mixer: None, progress: None, retry_in: Duration::ZERO }
    }

    /// The mixer, if there is a device now that `elapsed` more time has passed.
    pub fn mixer(&mut self, elapsed: Duration) -> Option<&mut Mixer<B>> {
        let progress = self.mixer.as_ref().and_then(Mixer::progress);
        let is_playing = std::mem::replace(&mut self.progress, progress) != progress;
        self.retry_in =
            if is_playing { RETRY_EVERY } else { self.retry_in.saturating_sub(elapsed) };
        if self.retry_in.is_zero() {
            // The old one goes first, since a device may allow only one stream.
            self.mixer = None;
            self.mixer = Mixer::new(self.bank.clone()).ok();
            self.progress = self.mixer.as_ref().and_then(Mixer::progress);
            self.retry_in = RETRY_EVERY;
        }
        self.mixer.as_mut()
    }
}

/// These run just above kira's cpal backend, and do what its source does when a change of device
/// fails: the renderer is dropped, and no error is reported.
#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use kira::backend::Renderer;

    use super::*;
    use crate::{Offline, Sound};

    thread_local! {
        static PLUGGED_IN: Cell<bool> = const { Cell::new(true) };
        static OPENINGS: Cell<u32> = const { Cell::new(0) };
        static STREAM: RefCell<Offline> = RefCell::default();
    }

    struct Headphones;

    impl Backend for Headphones {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            PLUGGED_IN.get().then_some((Self, crate::SAMPLE_RATE)).ok_or(())
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            OPENINGS.set(OPENINGS.get() + 1);
            STREAM.with_borrow_mut(|stream| stream.start(renderer).map_err(drop))
        }
    }

    /// Plays for a little longer than a retry takes, and says whether the end of that is heard.
    fn is_heard(speaker: &mut Speaker<Headphones>) -> bool {
        let mut frames = Vec::new();
        for _ in 0..8 {
            if let Some(mixer) = speaker.mixer(RETRY_EVERY / 6) {
                mixer.play(Sound::Cannon.into());
            }
            frames = STREAM.with_borrow_mut(|stream| stream.render(0.1));
        }
        frames.iter().any(|frame| frame[0].abs() > 0.1)
    }

    #[test]
    fn sound_comes_and_goes_with_the_device() {
        let mut speaker = Speaker::new(Arc::new(Bank::synthesise(1)));
        for plugged_in in [false, true, false, true] {
            PLUGGED_IN.set(plugged_in);
            STREAM.take();
            assert_eq!(is_heard(&mut speaker), plugged_in);
        }
    }

    #[test]
    fn a_stream_that_dies_without_an_error_is_reopened_and_a_live_one_is_left_alone() {
        let mut speaker = Speaker::new(Arc::new(Bank::synthesise(1)));
        assert!(is_heard(&mut speaker) && is_heard(&mut speaker));
        assert_eq!(OPENINGS.get(), 1);
        STREAM.take();
        assert!(is_heard(&mut speaker));
        assert_eq!(OPENINGS.get(), 2);
    }
}
