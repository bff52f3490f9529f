//! The three difficulties.

use hullsong_content::Content;
use serde::{Deserialize, Serialize};

/// How hard a run is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// The ship takes less damage, and time-freezing matter never runs out.
    Easy,
    /// The difficulty that the game is balanced for.
    #[default]
    Normal,
    /// The ship takes more damage, and there are no named saves.
    Hard,
}

impl Difficulty {
    /// Every difficulty, from the easiest up.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// The difficulty's name, with a capital.
    pub fn title(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
        }
    }

    /// Whether the player may save named copies of a run.
    pub fn allows_copies(self) -> bool {
        self != Self::Hard
    }

    /// The factor on all damage to the player's ship.
    pub(in crate::run) fn damage_factor(self, content: &Content) -> f32 {
        let factors = content.run().fragility;
        match self {
            Self::Easy => factors.easy,
            Self::Normal => factors.normal,
            Self::Hard => factors.hard,
        }
    }
}
