//! The effects that stages, rules, choices and items can have.

use hullsong_economy::{Amount, Resource};
use hullsong_ship::{Song, number};
use serde::Deserialize;

use crate::{ItemSort, MarkSpec, ScriptText, ShipSpec, Side, spawn::bounded_number};

/// A change to a run, which the game applies.
///
/// Lengths are in PS, the size of the player's ship. Payments are in bounties: one bounty is the
/// Pixels that a Hawk of the current tier pays.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Shows the player a text.
    Tell(ScriptText),
    /// Pays the player this many bounties.
    Pay(#[serde(deserialize_with = "number::up_to::<1000, _>")] f32),
    /// Charges the player this many bounties. A choice that the player cannot afford is refused.
    Charge(#[serde(deserialize_with = "number::up_to::<1000, _>")] f32),
    /// Fills the store of a resource by this share of its capacity. A negative share drains it.
    Fill(Resource, f32),
    /// Gives time-freezing matter.
    Matter(Amount),
    /// Gives the item with this id.
    Give(String),
    /// Gives a random item of this sort.
    Loot(ItemSort),
    /// Takes away the item with this id.
    Take(String),
    /// Takes away the most valuable item.
    Steal,
    /// Gives the blueprint for this kind of part.
    Blueprint(String),
    /// Gives a technology. If the encounter has a people, it is one of theirs.
    Technology,
    /// Reveals the systems within this many jumps, and along the course for twice as many.
    Scout(u8),
    /// Reveals the wormholes of the nearby systems.
    Wormholes,
    /// Gives the address of a stargate ahead.
    Address,
    /// Makes the system this many jumps along the course the encounter's goal.
    Goal(u8),
    /// Erases the next system of the course, apart from its portals.
    Erase,
    /// Spawns ships.
    Ship(ShipSpec),
    /// Spawns a mark, which replaces any mark with the same id.
    Mark(MarkSpec),
    /// Removes the actors with this id.
    Remove(String),
    /// Moves the ships with this id to a side.
    Turn(String, Side),
    /// Makes the marks with this id chase the player at this speed in PS/s. Zero stops them.
    Chase(String, f32),
    /// Sets off an explosion with this radius and damage at the actors with this id, or at the
    /// player's ship for [`crate::Actor::PLAYER_ID`].
    Blast(String, f32, f32),
    /// For one tick, accelerates the player's ship toward the actor with this id, in PS/s².
    Pull(String, #[serde(deserialize_with = "bounded_number")] f32),
    /// For one tick, heats the player's guns and plating toward this share of their melting point.
    Scorch(f32),
    /// Puts the player's ship under a song for this many seconds.
    Spell(Song, f32),
    /// Puts every enemy under a song for this many seconds.
    Curse(Song, f32),
    /// Repairs the player's ship.
    Mend,
    /// Adds this to the player's standing with the encounter's people.
    Standing(i32),
    /// Gives the encounter's people a memory, which [`crate::Condition::Remembers`] tests for.
    Remember(String),
    /// Begins the encounter with this id.
    Call(String),
}

impl Effect {
    /// Whether the effect damages the player, robs the player or sets an enemy on the player.
    pub(crate) fn is_harmful(&self) -> bool {
        use Effect::*;
        match self {
            Blast(..) | Scorch(_) | Steal => true,
            Turn(_, side) | Ship(ShipSpec { side, .. }) => *side == Side::Hostile,
            Tell(_) | Pay(_) | Charge(_) | Fill(..) | Matter(_) | Give(_) | Loot(_) | Take(_)
            | Blueprint(_) | Technology | Scout(_) | Wormholes | Address | Goal(_) | Erase
            | Mark(_) | Remove(_) | Chase(..) | Pull(..) | Spell(..) | Curse(..) | Mend
            | Standing(_) | Remember(_) | Call(_) => false,
        }
    }

    /// Whether the effect sets an enemy on the player.
    pub fn starts_fight(&self) -> bool {
        matches!(
            self,
            Self::Turn(_, Side::Hostile) | Self::Ship(ShipSpec { side: Side::Hostile, .. })
        )
    }

    /// The id of the actors that the effect spawns.
    pub(crate) fn spawned_id(&self) -> Option<&str> {
        use Effect::*;
        match self {
            Ship(ShipSpec { id, .. }) | Mark(MarkSpec { id, .. }) => Some(id),
            Tell(_) | Pay(_) | Charge(_) | Fill(..) | Matter(_) | Give(_) | Loot(_) | Take(_)
            | Steal | Blueprint(_) | Technology | Scout(_) | Wormholes | Address | Goal(_)
            | Erase | Remove(_) | Turn(..) | Chase(..) | Blast(..) | Pull(..) | Scorch(_)
            | Spell(..) | Curse(..) | Mend | Standing(_) | Remember(_) | Call(_) => None,
        }
    }

    /// The text that the effect shows to the player, so that it can be given an id.
    pub(crate) fn text_mut(&mut self) -> Option<&mut ScriptText> {
        use Effect::*;
        match self {
            Tell(text) => Some(text),
            Ship(ShipSpec { name, .. }) | Mark(MarkSpec { name, .. }) => Some(name),
            Pay(_) | Charge(_) | Fill(..) | Matter(_) | Give(_) | Loot(_) | Take(_) | Steal
            | Blueprint(_) | Technology | Scout(_) | Wormholes | Address | Goal(_) | Erase
            | Remove(_) | Turn(..) | Chase(..) | Blast(..) | Pull(..) | Scorch(_) | Spell(..)
            | Curse(..) | Mend | Standing(_) | Remember(_) | Call(_) => None,
        }
    }
}
