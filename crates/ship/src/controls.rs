//! What a pilot, human or not, asks of a ship.

use glam::Vec2;
use hullsong_economy::checked;
use serde::{Deserialize, Serialize};

/// The level of flight assist: how much the flight computer does without being asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assist {
    /// No assist: the controls ask for a force and a torque.
    #[default]
    Off,
    /// `turn` asks for a rate of turn, so the ship stops spinning when it is let go.
    Turn,
    /// `movement` also asks for a velocity, so the ship brakes and its speed is capped.
    Full,
}

/// The state of a ship's controls for one tick. The default touches nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// Where to go, in the ship's frame, at most 1 long.
    #[serde(deserialize_with = "checked::quantity")]
    pub movement: Vec2,
    /// How hard to turn, from −1 (clockwise) to 1 (anticlockwise).
    #[serde(deserialize_with = "checked::quantity")]
    pub turn: f32,
    /// Where guns should point, in metres from the centre of mass in the ship's frame. With zero
    /// they point the way they were built.
    #[serde(deserialize_with = "checked::quantity")]
    pub aim: Vec2,
    /// The velocity of the `aim` point relative to the ship, so that each gun can lead it.
    #[serde(deserialize_with = "checked::quantity")]
    pub lead: Vec2,
    /// Whether each of the two triggers is held.
    pub triggers: [bool; 2],
    /// Whether each of the four spare buttons is held.
    pub buttons: [bool; 4],
    /// A song to begin, if it can be sung.
    pub song: Option<crate::Song>,
    /// How `movement` and `turn` are understood.
    pub assist: Assist,
}
