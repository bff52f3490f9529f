//! The conditions and effects that every encounter and item is built from.
//!
//! Lengths are in player ships. Pixels are in bounties, of which one is the pay for a Hawk of the tier.

use hullsong_economy::{Amount, Resource};
use hullsong_ship::{Colour, Flier, Song, number};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::Sort;

/// Something that holds or does not.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Condition {
    /// The stage has lasted so many seconds.
    After(f32),
    /// The whole encounter has.
    Since(f32),
    /// Once in so many seconds.
    Every(#[serde(deserialize_with = "number::positive")] f32),
    /// The ship has jumped so often in this stage.
    Jumps(u32),
    /// The ship is within this of the edge of such a thing.
    Near(String, f32),
    /// No such thing is left.
    Gone(String),
    /// The player has shot one in this stage.
    Shot(String),
    /// A planet stands between the ship and the star.
    Sheltered,
    /// The ship is all but at rest.
    Still,
    /// Its triggers are down.
    Firing,
    /// No enemy is alerted.
    Calm,
    /// It is at an open shop.
    AtAShop,
    /// It is in the system that the encounter has named.
    AtTheGoal,
    /// It carries this item.
    Has(String),
    /// It has a part of this kind, or with this machine.
    Fitted(String),
    /// The player has learnt this technology.
    Knows(String),
    /// That store is fuller than this share.
    Holds(Resource, f32),
    /// The encounter's one roll, from 0 to 99, is under this.
    Luck(u8),
    /// The player stands at least this well with its people.
    Standing(i32),
    /// Who have this in mind.
    Remembers(String),
    /// Who have a station here.
    Settled,
    /// Whose ships are smaller than the player's.
    Stronger,
    /// The opposite.
    Not(Box<Condition>),
}

/// Something that is done.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// Tells the player something.
    Tell(String),
    /// Gives so many bounties.
    Pay(#[serde(deserialize_with = "number::up_to::<1000, _>")] f32),
    /// Takes so many. A choice is refused if they are not there.
    Charge(#[serde(deserialize_with = "number::up_to::<1000, _>")] f32),
    /// Fills a store by this share, or empties it.
    Fill(Resource, f32),
    /// Gives time-freezing matter.
    Matter(Amount),
    /// Gives this item.
    Give(String),
    /// Gives one of this sort, by rarity.
    Loot(Sort),
    /// Takes this item away.
    Take(String),
    /// Takes the most valuable one.
    Steal,
    /// Lets the player place this kind of part.
    Blueprint(String),
    /// Gives a technology: one of its people's, if it has a people.
    Technology,
    /// Shows what waits in the systems within so many jumps, and along the course for twice as many.
    Scout(u8),
    /// Shows the wormholes round here.
    Wormholes,
    /// Gives the address of a stargate ahead.
    Address,
    /// Names the system so many jumps along the course as the goal.
    Goal(u8),
    /// Erases the next system of the course, but for its portals.
    Erase,
    /// Brings ships in.
    Ship(Casting),
    /// Puts a thing in space, in place of any of its id.
    Mark(Marking),
    /// Takes such things away.
    Remove(String),
    /// Puts such ships on a side.
    Turn(String, Side),
    /// Sets such marks after the ship at this speed, or stops them.
    Chase(String, f32),
    /// An explosion at such a thing, or at the `player`, with this radius and damage.
    Blast(String, f32, f32),
    /// For one tick, pulls the ship toward such a thing by so many player ships a second².
    Pull(String, #[serde(deserialize_with = "signed")] f32),
    /// For one tick, heats its guns and plating toward this share of their melting point.
    Scorch(f32),
    /// Puts it under a song for so many seconds.
    Spell(Song, f32),
    /// The same for every enemy.
    Curse(Song, f32),
    /// Repairs it.
    Mend,
    /// Changes the player's standing with its people.
    Standing(i32),
    /// Has them keep this in mind.
    Remember(String),
    /// Begins this encounter.
    Call(String),
}

/// Whose side a ship is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    #[default]
    Neutral,
    Hostile,
    Ally,
}

/// Where something is put.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Place {
    /// A thing, the `player`, or the `shade` of the nearest planet. With none, where the encounter
    /// began.
    pub by: Option<String>,
    /// From there: away from the planet, and away from the portals.
    #[serde(deserialize_with = "vector")]
    pub at: [f32; 2],
}

/// Some ships.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Casting {
    /// What rules call them.
    pub id: String,
    /// What players call each.
    pub name: String,
    /// A stock ship; a family, such as `hawk`; `theirs`; or the player's `own`.
    pub design: String,
    /// A family's ship is of this many tiers above the system's.
    #[serde(default)]
    pub tiers: i8,
    /// How many. With none, one.
    pub count: Option<std::num::NonZeroU8>,
    /// Where.
    #[serde(default)]
    pub place: Place,
    /// Their side.
    #[serde(default)]
    pub side: Side,
    /// Who flies them in a fight, if not the design's own pilot.
    pub pilot: Option<Flier>,
    /// Their paint.
    pub colour: Option<Colour>,
    /// While neutral, they fly this way, as a share of their cruising speed.
    #[serde(default, deserialize_with = "vector")]
    pub drift: [f32; 2],
    /// They are dead hulls.
    #[serde(default)]
    pub wrecked: bool,
}

/// A thing that is no ship. Nothing collides with it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Marking {
    /// What rules call it.
    pub id: String,
    /// What players call it. With no name, nothing points to it.
    #[serde(default)]
    pub name: String,
    /// How it is drawn.
    pub look: Look,
    /// Its light.
    #[serde(default)]
    pub colour: Colour,
    /// Its radius.
    #[serde(deserialize_with = "number::positive")]
    pub radius: f32,
    /// Where.
    #[serde(default)]
    pub place: Place,
    /// Its velocity, along the same axes.
    #[serde(default, deserialize_with = "vector")]
    pub drift: [f32; 2],
}

/// How a mark is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Look {
    Beacon,
    Crate,
    Cloud,
    Comet,
    Creature,
    Gate,
    Hole,
    Binary,
    Planet,
    Junk,
    Star,
    Zone,
    Sights,
}

impl Effect {
    /// Whether it hurts the ship, or sets something on it.
    pub(crate) fn is_harmful(&self) -> bool {
        matches!(
            self,
            Self::Blast(..)
                | Self::Scorch(_)
                | Self::Steal
                | Self::Turn(_, Side::Hostile)
                | Self::Ship(Casting { side: Side::Hostile, .. })
        )
    }
}

fn signed<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    modest(f32::deserialize(from)?)
}

fn vector<'de, D: Deserializer<'de>>(from: D) -> Result<[f32; 2], D::Error> {
    let [x, y] = number::pair(from)?;
    Ok([modest(x as f32)?, modest(y as f32)?])
}

/// Far more than has any effect, and far less than overflows on its way to metres.
fn modest<E: Error>(number: f32) -> Result<f32, E> {
    (number.abs() <= 1e6).then_some(number).ok_or_else(|| E::custom("is past the limit of ±10^6"))
}
