//! How hard the motors run.

use std::time::Duration;

/// How long a jolt stays at full strength. Gilrs reads the gain every 50 ms, and a motor needs about
/// as long again to spin up.
const HOLD_S: f32 = 0.1;
/// How fast a jolt fades after its hold. A full one dies away in a third of a second.
const FADE_PER_S: f32 = 3.0;
/// Gilrs treats any gain below this as zero.
const MIN_GAIN: f32 = 0.05;
/// A jolt below this is from too far away to be felt.
const MIN_JOLT: f32 = 0.01;

struct Jolt {
    strength: f32,
    age_s: f32,
}

impl Jolt {
    fn gain(&self) -> f32 {
        self.strength - FADE_PER_S * (self.age_s - HOLD_S).max(0.0)
    }
}

/// The jolts that are still felt.
#[derive(Default)]
pub(super) struct Rumble(Vec<Jolt>);

impl Rumble {
    /// Lets `elapsed` pass, and then adds a `jolt` from 0 to 1.
    pub(super) fn advance(&mut self, jolt: f32, elapsed: Duration) {
        self.0.retain_mut(|jolt| {
            jolt.age_s += elapsed.as_secs_f32();
            jolt.gain() > 0.0
        });
        if jolt >= MIN_JOLT {
            self.0.push(Jolt { strength: jolt.max(MIN_GAIN), age_s: 0.0 });
        }
    }

    pub(super) fn gain(&self) -> f32 {
        self.0.iter().map(Jolt::gain).fold(0.0, f32::max)
    }
}
