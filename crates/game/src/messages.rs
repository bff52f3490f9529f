//! What goes into a tick, and what comes out.

use hullsong_pilot::{Helm, ShipId};
use hullsong_ship::{Note, Song};
use serde::{Deserialize, Serialize};

use crate::{News, Order};

/// Something the player does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Holds the helm like this until told otherwise.
    Helm(Helm),
    /// Plays one note of a song.
    Note(Note),
    /// Plays a whole song.
    Sing(Song),
    /// Starts a skirmish over, from the tier at which it began.
    Restart,
    /// Gives an order in a run.
    Order(Order),
}

/// Something that happened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// In the fight itself.
    Arena(hullsong_arena::Event),
    /// In a run.
    Run(News),
    /// A ship came in.
    Arrived(ShipId),
    /// The next wave is here.
    WaveBegan,
    /// The last enemy of a wave died.
    WaveCleared,
    /// A ship was rebuilt and restocked.
    Rebuilt(ShipId),
    /// The arena is a new one, and every id is void.
    Restarted,
}
