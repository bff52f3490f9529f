//! What the player can set from the menus.

use hullsong_game::Difficulty;
use hullsong_research::RuleSet;
use hullsong_scene::Comfort;
use hullsong_sound::Volumes;

/// The volume goes from silence to full in this many steps.
pub(crate) const VOLUME_STEPS: u32 = 10;

/// The player's choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) flight_assist: bool,
    pub(crate) comfort: Comfort,
    pub(crate) rumble: bool,
    /// Whether the performance overlay is shown.
    pub(crate) meters: bool,
    /// Of everything, of the music, and of the effects.
    pub(crate) volumes: [u32; 3],
    pub(crate) microphone: bool,
    /// Of the next run.
    pub(crate) research: RuleSet,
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
            meters: false,
            volumes: [9, 9, VOLUME_STEPS],
            microphone: false,
            research: RuleSet::default(),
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

    /// How loud things are.
    pub fn volumes(&self) -> Volumes {
        let mut volumes = Volumes::default();
        [volumes.master, volumes.music, volumes.effects] =
            self.volumes.map(|it| it as f32 / VOLUME_STEPS as f32);
        volumes
    }

    /// Whether the player has turned the microphone on.
    pub fn microphone(&self) -> bool {
        self.microphone
    }
}
