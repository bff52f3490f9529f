//! What comes out of a tick.

use hullsong_pilot::ShipId;

use crate::RunEvent;

/// Something that happened in a tick.
#[derive(Clone, Debug)]
pub enum Event {
    /// Something happened in the fight itself.
    Arena(hullsong_arena::Event),
    /// Something happened in a run.
    Run(RunEvent),
    /// This ship entered the arena.
    Arrived(ShipId),
    /// A wave arrived, or a match's countdown ended.
    WaveBegan,
    /// The last enemy of a wave died, or a match between teams was decided.
    WaveCleared,
    /// This ship was rebuilt or repaired.
    Rebuilt(ShipId),
    /// The arena was replaced by a new one, so every earlier id is void.
    Restarted,
}
