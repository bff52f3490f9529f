//! The effects that a player can turn off for comfort.

/// Which of the effects that can cause discomfort are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComfortOptions {
    /// Whether the camera shakes.
    pub shake: bool,
    /// Whether hit parts, blasts and the screen's edges flash.
    pub flashes: bool,
}

impl Default for ComfortOptions {
    fn default() -> Self {
        Self { shake: true, flashes: true }
    }
}
