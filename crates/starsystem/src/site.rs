//! The places where a ship can enter or leave a system, besides its portals.

use hullsong_economy::checked;
use hullsong_galaxy::Square;
use serde::{Deserialize, Serialize};

/// The radius of a site, in player ships.
pub const SITE_RADIUS_PS: f32 = 3.0;
/// Within this many player ships of a site, a ship keeps pace with it, and finds it if it is hidden.
pub const SITE_NEAR_PS: f32 = 24.0;

/// A place from which a ship can leave a system by a way other than a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Site {
    /// The mouth of the wormhole that leads to this system.
    Wormhole(Square),
    /// The system's stargate.
    Stargate,
    /// A gate into hyperspace.
    Jumpgate,
    /// An FTL catapult.
    Catapult,
    /// A twin stone that the player has left here.
    Twin,
    /// The wandering region, while it is parked here.
    Wanderer,
}

/// Where an arriving ship appears in a system.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entrance {
    /// The usual arrival point, in front of the portals and the enemies.
    Field,
    /// On the rim, where the wormhole from this system comes out.
    Wormhole(Square),
    /// On the rim, at this angle in radians.
    RimAt(#[serde(deserialize_with = "checked::quantity")] f32),
    /// Inside a site.
    At(Site),
}
