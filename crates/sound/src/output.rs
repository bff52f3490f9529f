//! Sound output on a device that may be missing, go away and come back.

use std::{sync::Arc, time::Duration};

use kira::{backend::Backend, clock::ClockTime};

use crate::{Mixer, SoundBank};

/// A device that is missing, or takes no sound, is opened again after this long. The wait gives
/// kira time to change devices by itself, and a wireless headset time to wake.
const RETRY_INTERVAL: Duration = Duration::from_secs(3);

/// Keeps a [`Mixer`] open whenever there is a device. Kira on its own stays silent for good once
/// the last device has gone, or a change of device has failed. Its thread may then die before it
/// reports an error, so this type watches for the silence itself.
pub struct AudioOutput<B: Backend> {
    bank: Arc<SoundBank>,
    mixer: Option<Mixer<B>>,
    /// The mixer's time played at the last call to [`Self::mixer`].
    time_played: Option<ClockTime>,
    retry_in: Duration,
}

impl<B: Backend<Settings: Default>> AudioOutput<B> {
    /// An output that opens the device at the first call to [`Self::mixer`].
    pub fn new(bank: Arc<SoundBank>) -> Self {
        Self { bank, mixer: None, time_played: None, retry_in: Duration::ZERO }
    }

    /// Returns the mixer if a device is open, and reopens a silent device when that is due.
    /// `elapsed` is the time since the last call.
    pub fn mixer(&mut self, elapsed: Duration) -> Option<&mut Mixer<B>> {
        let time_played = self.mixer.as_ref().and_then(Mixer::time_played);
        let is_playing = std::mem::replace(&mut self.time_played, time_played) != time_played;
        self.retry_in =
            if is_playing { RETRY_INTERVAL } else { self.retry_in.saturating_sub(elapsed) };
        if self.retry_in.is_zero() {
            // The old mixer is dropped first, since a device may allow only one stream.
            self.mixer = None;
            self.mixer = Mixer::new(self.bank.clone()).ok();
            self.time_played = self.mixer.as_ref().and_then(Mixer::time_played);
            self.retry_in = RETRY_INTERVAL;
        }
        self.mixer.as_mut()
    }
}

/// These tests stand in for kira's cpal backend, and do what it does when a change of device
/// fails: the renderer is dropped, and no error is reported.
#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use kira::backend::Renderer;

    use super::*;
    use crate::{OfflineBackend, Sound};

    thread_local! {
        static PLUGGED_IN: Cell<bool> = const { Cell::new(true) };
        static OPENINGS: Cell<u32> = const { Cell::new(0) };
        static STREAM: RefCell<OfflineBackend> = RefCell::default();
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

    /// Plays for a little longer than a retry takes, and returns whether the last part was heard.
    fn is_heard(output: &mut AudioOutput<Headphones>) -> bool {
        let mut frames = Vec::new();
        for _ in 0..8 {
            if let Some(mixer) = output.mixer(RETRY_INTERVAL / 6) {
                mixer.play(Sound::Cannon.into());
            }
            frames = STREAM.with_borrow_mut(|stream| stream.render(0.1));
        }
        frames.iter().any(|frame| frame[0].abs() > 0.1)
    }

    #[test]
    fn sound_comes_and_goes_with_the_device() {
        let mut output = AudioOutput::new(Arc::new(SoundBank::synthesise(1)));
        for plugged_in in [false, true, false, true] {
            PLUGGED_IN.set(plugged_in);
            STREAM.take();
            assert_eq!(is_heard(&mut output), plugged_in);
        }
    }

    #[test]
    fn a_stream_that_dies_without_an_error_is_reopened_and_a_live_one_is_left_alone() {
        let mut output = AudioOutput::new(Arc::new(SoundBank::synthesise(1)));
        assert!(is_heard(&mut output) && is_heard(&mut output));
        assert_eq!(OPENINGS.get(), 1);
        STREAM.take();
        assert!(is_heard(&mut output));
        assert_eq!(OPENINGS.get(), 2);
    }
}
