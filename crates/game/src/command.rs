//! What goes into a tick.

use hullsong_pilot::Helm;
use hullsong_ship::{Note, Song};
use serde::{Deserialize, Serialize};

use crate::Order;

/// Identifies a person or a bot that gives commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerId(pub u8);

impl PlayerId {
    /// The only player of a run or a Skirmish, and the first of a match.
    pub const FIRST: Self = Self(0);
}

/// Something that a player does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Holds the ship's controls like this, until the next such command.
    Helm(Helm),
    /// Plays one note of a song.
    Note(Note),
    /// Plays a whole song.
    Sing(Song),
    /// Starts a Skirmish over, from the tier at which it began.
    Restart,
    /// Gives an order in a run.
    Order(Order),
}

impl Command {
    /// The command as given by a `player`.
    pub fn by(self, player: PlayerId) -> PlayerCommand {
        PlayerCommand { player, command: self }
    }
}

/// A command, and the player who gives it. A game ignores players who are not in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerCommand {
    /// Who gives the command.
    pub player: PlayerId,
    /// What the player does.
    pub command: Command,
}
