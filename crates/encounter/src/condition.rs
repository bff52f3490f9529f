//! The conditions that rules, choices and items can ask for.

use hullsong_economy::Resource;
use hullsong_ship::number;
use serde::Deserialize;

/// A test of the state of a run. Lengths are in PS, the size of the player's ship.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// The stage has lasted this many seconds.
    After(f32),
    /// The encounter has lasted this many seconds.
    Since(f32),
    /// Holds for one tick in each period of this many seconds.
    Every(#[serde(deserialize_with = "number::positive")] f32),
    /// The player has jumped this many times during the stage.
    Jumps(u32),
    /// The player's ship is within this distance of the edge of an actor with this id.
    Near(String, f32),
    /// No actor with this id is left.
    Gone(String),
    /// The player has shot an actor with this id during the stage.
    Shot(String),
    /// A planet stands between the player's ship and the star.
    Sheltered,
    /// The player's ship is almost at rest.
    Still,
    /// The player holds a trigger down.
    Firing,
    /// No enemy is alerted.
    Calm,
    /// The player's ship is at an open shop.
    AtAShop,
    /// The player is in the system that [`crate::Effect::Goal`] named.
    AtTheGoal,
    /// The player carries the item with this id.
    Has(String),
    /// The player's ship has a part of this kind, or a part with this machine.
    Fitted(String),
    /// The player has learnt the technology with this id.
    Knows(String),
    /// The player holds the perk with this id.
    Perk(String),
    /// The player can sing the motif with this name.
    Sings(String),
    /// The player's store of this resource is fuller than this share.
    Holds(Resource, f32),
    /// The encounter's single roll, from 0 to 99, is below this number.
    Luck(u8),
    /// The player's standing with the encounter's people is at least this.
    Standing(i32),
    /// The encounter's people have this memory, which [`crate::Effect::Remember`] gives them.
    Remembers(String),
    /// The encounter's people have a station in this system.
    Settled,
    /// The player's ship is worth more than twice one of the ships of the encounter's people.
    Stronger,
    /// The inner condition does not hold.
    Not(Box<Condition>),
}
