//! What the player can set from the menus.

use hullsong_game::Difficulty;
use hullsong_scene::Comfort;

/// The volume goes from silence to full in this many steps.
pub(crate) const VOLUME_STEPS: u32 = 10;

/// The player's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) flight_assist: bool,
    pub(crate) comfort: Comfort,
    pub(crate) rumble: bool,
    pub(crate) volume: u32,
    /// Of the run that is being played, or else of the next.
    pub(crate) difficulty: Difficulty,
    /// Where Skirmish starts.
    pub(crate) tier: u32,
    /// Which ship of the hangar it is flown in.
    pub(crate) ship: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            flight_assist: true,
            comfort: Comfort::default(),
            rumble: true,
            volume: 9,
            difficulty: Difficulty::default(),
            tier: 1,
            ship: 0,
        }
    }
}

impl Options {
    /// Which effects are on.
    pub fn comfort(&self) -> Comfort {
        self.comfort
    }

    /// The volume, from 0 to 1.
    pub fn volume(&self) -> f32 {
        self.volume as f32 / VOLUME_STEPS as f32
    }
}
