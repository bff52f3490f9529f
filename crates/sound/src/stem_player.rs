//! Plays a set of stems in step, and fades each of them to suit the danger.

use kira::{
    AudioManager, Decibels,
    backend::Backend,
    clock::{ClockHandle, ClockSpeed},
    sound::static_sound::{StaticSoundData, StaticSoundHandle},
};

use crate::{
    mixer::{decibels, tween_ms},
    music::{DangerFade, Stem},
};

/// The stems of one piece of music, while it plays.
pub(crate) struct StemPlayer {
    stems: Vec<(DangerFade, StaticSoundHandle)>,
    /// The clock that starts the stems together. Dropping it would cancel their start.
    _clock: ClockHandle,
}

impl StemPlayer {
    /// Starts the `stems`, silent, on a clock's next tick, so that all begin on the same sample.
    pub(crate) fn start<B: Backend>(
        stems: &[(Stem, StaticSoundData)],
        manager: &mut AudioManager<B>,
    ) -> Option<Self> {
        let mut clock = manager.add_clock(ClockSpeed::TicksPerSecond(10.0)).ok()?;
        let play = |(stem, data): &(Stem, StaticSoundData)| {
            let silent = data.volume(Decibels::SILENCE).start_time(clock.time() + 1);
            Some((stem.fade.clone(), manager.play(silent).ok()?))
        };
        let stems = stems.iter().filter_map(play).collect();
        clock.start();
        Some(Self { stems, _clock: clock })
    }

    /// Fades each stem to its level at a `danger` from 0 to 1, times `gain`.
    pub(crate) fn fade(&mut self, danger: f32, gain: f32, milliseconds: u64) {
        for (fade, handle) in &mut self.stems {
            handle.set_volume(decibels(fade.gain(danger) * gain), tween_ms(milliseconds));
        }
    }

    pub(crate) fn stop(self, milliseconds: u64) {
        for (_, mut handle) in self.stems {
            handle.stop(tween_ms(milliseconds));
        }
    }
}
