//! The effects that a player can turn off.

/// Which effects are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comfort {
    /// The camera shakes.
    pub shake: bool,
    /// Hit parts, blasts and the screen's edge flash.
    pub flashes: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { shake: true, flashes: true }
    }
}
