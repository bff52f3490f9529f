//! A device that may be missing, go away and come back.

use std::{sync::Arc, time::Duration};

use kira::backend::Backend;

use crate::{Bank, Mixer};

const RETRY_EVERY: Duration = Duration::from_secs(3);

/// Keeps a [`Mixer`] open whenever there is a device. Kira on its own stays silent for good once
/// the last device has gone.
pub struct Speaker<B: Backend> {
    bank: Arc<Bank>,
    mixer: Option<Mixer<B>>,
    is_lost: fn(&mut B) -> bool,
    retry_in: Duration,
}

impl<B: Backend<Settings: Default>> Speaker<B> {
    /// `is_lost` asks a backend whether its device has gone.
    pub fn new(bank: Arc<Bank>, is_lost: fn(&mut B) -> bool) -> Self {
        Self { bank, mixer: None, is_lost, retry_in: Duration::ZERO }
    }

    /// The mixer, if there is a device now that `elapsed` more time has passed.
    pub fn mixer(&mut self, elapsed: Duration) -> Option<&mut Mixer<B>> {
        self.mixer.take_if(|mixer| (self.is_lost)(mixer.backend()));
        self.retry_in = self.retry_in.saturating_sub(elapsed);
        if self.mixer.is_none() && self.retry_in.is_zero() {
            (self.mixer, self.retry_in) = (Mixer::new(self.bank.clone()).ok(), RETRY_EVERY);
        }
        self.mixer.as_mut()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use kira::backend::Renderer;

    use super::*;
    use crate::{Offline, Sound};

    thread_local!(static PLUGGED_IN: Cell<bool> = const { Cell::new(false) });

    struct Headphones(Offline);

    impl Backend for Headphones {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            PLUGGED_IN.get().then(|| (Self(Offline::default()), crate::SAMPLE_RATE)).ok_or(())
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0.start(renderer).map_err(drop)
        }
    }

    #[test]
    fn sound_comes_and_goes_with_the_device() {
        let mut speaker =
            Speaker::<Headphones>::new(Arc::new(Bank::synthesise(1)), |_| !PLUGGED_IN.get());
        for plugged_in in [false, true, false, true] {
            PLUGGED_IN.set(plugged_in);
            let heard = speaker.mixer(RETRY_EVERY).is_some_and(|mixer| {
                mixer.play(Sound::Cannon.into());
                mixer.backend().0.render(0.1).iter().any(|frame| frame[0].abs() > 0.1)
            });
            assert_eq!(heard, plugged_in);
        }
    }
}
