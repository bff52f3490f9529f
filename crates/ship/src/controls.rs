//! What a pilot, human or not, asks of a ship.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// How much the flight computer does unasked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Assist {
    /// Nothing: the controls ask for a force and a torque.
    #[default]
    Off,
    /// `turn` asks for a rate of turn, so the ship stops spinning when it is let go.
    Turn,
    /// `movement` also asks for a velocity, so the ship brakes and its speed is capped.
    Full,
}

/// The state of a ship's controls for one tick. The default touches nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Controls {
    /// Where to go, in the ship's frame, at most 1 long.
    pub movement: Vec2,
    /// From −1 (clockwise) to 1 (anticlockwise).
    pub turn: f32,
    /// Where guns should point, in metres from the centre of mass in the ship's frame. With zero
    /// they point the way they were built.
    pub aim: Vec2,
    /// How fast the `aim` point moves against the ship, so that each gun can lead it.
    pub lead: Vec2,
    /// The two triggers.
    pub triggers: [bool; 2],
    /// The four spare buttons.
    pub buttons: [bool; 4],
    /// A song to begin, if it can be sung.
    pub song: Option<crate::Song>,
    /// How `movement` and `turn` are understood.
    pub assist: Assist,
}
