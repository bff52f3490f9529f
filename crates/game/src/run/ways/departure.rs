//! The ways to travel, and each way to set out by one.

use hullsong_galaxy::{Address, Square};
use hullsong_ship::Drive;
use serde::{Deserialize, Serialize};

use super::{Artifact, Site};

/// A way to travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the titles say it all")]
pub enum Way {
    Wormhole,
    Stargate,
    PlusMinus,
    Teleporter,
    Ftl,
    Catapult,
    Hyperspace,
    AboveSpace,
    BlackHole,
    Artifact,
    Wanderer,
    Sublight,
    Ferry,
}

impl Way {
    /// The name of where the ship is on the way.
    pub fn title(self) -> &'static str {
        const TITLES: [&str; 13] = [
            "Wormhole",
            "Stargate",
            "QuasiSpace",
            "Teleporter",
            "FTL flight",
            "FTL catapult",
            "Hyperspace",
            "AboveSpace",
            "Black hole",
            "Artifact",
            "Wandering region",
            "Sublight",
            "A ferry's hold",
        ];
        TITLES[self as usize]
    }

    /// Whether it passes outside space, where there are no stars to see or to point at.
    pub fn is_blind(self) -> bool {
        use Way::*;
        matches!(self, Wormhole | Stargate | PlusMinus | BlackHole | Teleporter | Artifact | Ferry)
    }
}

/// One way to leave where the ship is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Departure {
    /// Into the mouth that the ship is in, which leads here.
    Wormhole(Square),
    /// Through the wormhole at this index of the system's, by a catcher.
    Catch(usize),
    /// Dials the gate that the ship is at.
    Dial(Address),
    /// To the next system along the curve.
    Plus,
    /// To the one before.
    Minus,
    /// Two along it, either way.
    PlusAndMinus,
    /// By teleporter.
    Teleport(Square),
    /// By teleporter, to anywhere in its reach.
    Panic,
    /// Into FTL flight.
    Ftl,
    /// The same in a capsule.
    Capsule,
    /// In a chronocapsule.
    Chronocapsule(Square),
    /// Into the catapult that the ship is at.
    Catapult,
    /// Into hyperspace, by the jumpgate that the ship is at.
    Jumpgate,
    /// The same by a jump drive.
    Hyperspace,
    /// Up, by a stretch engine.
    AboveSpace,
    /// By an artifact.
    Use(Artifact),
    /// Into the wandering region.
    Wanderer,
    /// On thrusters alone.
    Sublight(Square),
}

impl Departure {
    /// The way that it belongs to.
    pub fn way(self) -> Way {
        match self {
            Self::Wormhole(_) | Self::Catch(_) => Way::Wormhole,
            Self::Dial(_) => Way::Stargate,
            Self::Plus | Self::Minus | Self::PlusAndMinus => Way::PlusMinus,
            Self::Teleport(_) | Self::Panic => Way::Teleporter,
            Self::Ftl | Self::Capsule | Self::Chronocapsule(_) => Way::Ftl,
            Self::Catapult => Way::Catapult,
            Self::Jumpgate | Self::Hyperspace => Way::Hyperspace,
            Self::AboveSpace => Way::AboveSpace,
            Self::Use(_) => Way::Artifact,
            Self::Wanderer => Way::Wanderer,
            Self::Sublight(_) => Way::Sublight,
        }
    }

    /// The drive that it takes.
    pub fn drive(self) -> Option<Drive> {
        Some(match self {
            Self::Catch(_) => Drive::Catcher,
            Self::Teleport(_) | Self::Panic => Drive::Teleporter,
            Self::Ftl => Drive::Ftl,
            Self::Capsule => Drive::Capsule,
            Self::Chronocapsule(_) => Drive::Chronocapsule,
            Self::Hyperspace => Drive::Jump,
            Self::AboveSpace => Drive::Stretch,
            _ => return None,
        })
    }

    /// Where the ship must be.
    pub(super) fn site(self) -> Option<Site> {
        Some(match self {
            Self::Wormhole(to) => Site::Mouth(to),
            Self::Dial(_) => Site::Stargate,
            Self::Catapult => Site::Catapult,
            Self::Jumpgate => Site::Jumpgate,
            Self::Use(Artifact::Twins) => Site::Twin,
            Self::Wanderer => Site::Wanderer,
            _ => return None,
        })
    }
}
