//! Auto-repeat for held directions, on the keys, the D-pad and the stick alike.

/// How long a direction is held before it first repeats.
const DELAY_S: f32 = 0.3;
const INTERVAL_S: f32 = 0.06;
/// A frame counts for no longer than this, so that a slow one does not turn a tap into a run.
const MAX_FRAME_S: f32 = 0.1;

/// How long something has been held, if it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Repeat(Option<f32>);

impl Repeat {
    /// Starts the delay, unless the repeat is running already.
    pub(crate) fn start(&mut self) {
        self.0.get_or_insert(0.0);
    }

    /// Lets `seconds` pass, and returns how many repeats fall in them. Letting go stops the repeat.
    pub(crate) fn update(&mut self, is_held: bool, seconds: f32) -> u32 {
        let count =
            |held_s: Option<f32>| ((held_s.unwrap_or(0.0) - DELAY_S) / INTERVAL_S).ceil() as u32;
        let before = count(self.0);
        self.0 = self.0.filter(|_| is_held).map(|held_s| held_s + seconds.min(MAX_FRAME_S));
        count(self.0).saturating_sub(before)
    }
}
