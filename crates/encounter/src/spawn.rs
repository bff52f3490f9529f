//! How a script describes the actors that it spawns. Lengths are in PS.

use std::num::NonZeroU8;

use hullsong_ship::{Colour, DesignPilot, number};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::{Actor, ScriptText, ShipFamily};

/// A group of identical ships to spawn.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipSpec {
    /// The id by which the script refers to the ships.
    pub id: String,
    /// The name that the player sees on each ship.
    pub name: ScriptText,
    /// The design of the ships.
    pub design: SpawnDesign,
    /// How many tiers above the usual one a family's design is taken from.
    #[serde(default)]
    pub tiers: i8,
    /// How many ships to spawn. The default is one.
    pub count: Option<NonZeroU8>,
    /// Where the ships appear.
    #[serde(default)]
    pub place: SpawnPoint,
    /// The side that the ships start on.
    #[serde(default)]
    pub side: Side,
    /// The pilot for a fight. The default is the design's own.
    pub pilot: Option<DesignPilot>,
    /// The paint of the ships. The default is that of the encounter's people, or else the design's.
    pub colour: Option<Colour>,
    /// The velocity of the ships while they are neutral, as a share of their cruising speed, on the
    /// axes of [`SpawnPoint::offset`].
    #[serde(default, deserialize_with = "bounded_vector")]
    pub drift: [f32; 2],
    /// Whether the ships are hulks, with no pilot and no wires.
    #[serde(default)]
    pub wrecked: bool,
}

/// The design of a spawned ship.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum SpawnDesign {
    /// A copy of the player's ship.
    Own,
    /// The ship that the encounter's people fly.
    Theirs,
    /// This family's stock ship for the system's tier.
    Family(ShipFamily),
    /// The stock ship with this name.
    Stock(String),
}

impl From<String> for SpawnDesign {
    fn from(name: String) -> Self {
        match name.as_str() {
            "own" => Self::Own,
            "theirs" => Self::Theirs,
            _ => ShipFamily::from_name(&name).map_or(Self::Stock(name), Self::Family),
        }
    }
}

/// The side that a spawned ship is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// The ship fights nobody.
    #[default]
    Neutral,
    /// The ship attacks the player.
    Hostile,
    /// The ship attacks the player's enemies.
    Ally,
}

/// A mark to spawn. A mark is an actor that is only drawn: nothing collides with it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkSpec {
    /// The id by which the script refers to the mark.
    pub id: String,
    /// The name that the player sees. The HUD points only to marks that have one.
    #[serde(default)]
    pub name: ScriptText,
    /// How the mark is drawn.
    pub look: MarkStyle,
    /// The colour of the mark's light.
    #[serde(default)]
    pub colour: Colour,
    /// The radius of the mark.
    #[serde(deserialize_with = "number::positive")]
    pub radius: f32,
    /// Where the mark appears.
    #[serde(default)]
    pub place: SpawnPoint,
    /// The mark's velocity in PS/s, on the axes of [`SpawnPoint::offset`].
    #[serde(default, deserialize_with = "bounded_vector")]
    pub drift: [f32; 2],
}

/// How a mark is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each variant is named for what it looks like")]
pub enum MarkStyle {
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

/// Where an actor appears.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpawnPoint {
    /// The point that the offset is measured from.
    #[serde(rename = "by")]
    pub anchor: SpawnAnchor,
    /// The offset from the anchor. The first axis leads away from the planet, and the second away
    /// from the portals.
    #[serde(rename = "at", deserialize_with = "bounded_vector")]
    pub offset: [f32; 2],
}

/// The point that a [`SpawnPoint`] is measured from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum SpawnAnchor {
    /// Where the encounter began.
    #[default]
    Origin,
    /// The player's ship.
    Player,
    /// The shadow of the nearest planet.
    Shade,
    /// The first actor with this id.
    Actor(String),
}

impl SpawnAnchor {
    /// What a script calls [`Self::Shade`].
    pub(crate) const SHADE_ID: &str = "shade";
}

impl From<String> for SpawnAnchor {
    fn from(id: String) -> Self {
        match id.as_str() {
            Actor::PLAYER_ID => Self::Player,
            Self::SHADE_ID => Self::Shade,
            _ => Self::Actor(id),
        }
    }
}

pub(crate) fn bounded_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    check_bounds(f32::deserialize(deserializer)?)
}

fn bounded_vector<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f32; 2], D::Error> {
    let [x, y] = number::pair(deserializer)?;
    Ok([check_bounds(x as f32)?, check_bounds(y as f32)?])
}

/// The limit is far above any useful length, and far below what overflows when converted to metres.
fn check_bounds<E: Error>(number: f32) -> Result<f32, E> {
    if number.abs() <= 1e6 { Ok(number) } else { Err(E::custom("is past the limit of ±10^6")) }
}
