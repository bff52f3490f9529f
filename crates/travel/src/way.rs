//! The ways to travel besides bridges, and the departures that start a trip by each.

use hullsong_galaxy::{Address, Square};
use hullsong_ship::Drive;
use hullsong_starsystem::Site;
use serde::{Deserialize, Serialize};

use crate::{Artifact, flight::SUBLIGHT_TIME_SCALE};

const HYPERSPACE_SIGHT_FACTOR: f32 = 0.6;

/// Defines [`Way`] and [`Way::ALL`] from one list, so that no way can be left out of the second.
macro_rules! ways {
    ($($way:ident,)*) => {
        /// A way to travel between stars, other than a bridge.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[expect(missing_docs, reason = "docs/travel.md describes each way")]
        pub enum Way {
            $($way,)*
        }

        impl Way {
            /// Every way to travel.
            pub const ALL: &[Self] = &[$(Self::$way),*];
        }
    };
}

ways! {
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
    /// The name of the place that a ship is in while it travels this way.
    pub fn title(self) -> &'static str {
        match self {
            Self::Wormhole => "Wormhole",
            Self::Stargate => "Stargate",
            Self::PlusMinus => "QuasiSpace",
            Self::Teleporter => "Teleporter",
            Self::Ftl => "FTL flight",
            Self::Catapult => "FTL catapult",
            Self::Hyperspace => "Hyperspace",
            Self::AboveSpace => "AboveSpace",
            Self::BlackHole => "Black hole",
            Self::Artifact => "Artifact",
            Self::Wanderer => "Wandering region",
            Self::Sublight => "Sublight",
            Self::Ferry => "A ferry's hold",
        }
    }

    /// Whether the trip passes outside space, where there are no stars to see or to point at.
    pub fn is_outside_space(self) -> bool {
        match self {
            Self::Wormhole
            | Self::Stargate
            | Self::PlusMinus
            | Self::Teleporter
            | Self::BlackHole
            | Self::Artifact
            | Self::Ferry => true,
            Self::Ftl
            | Self::Catapult
            | Self::Hyperspace
            | Self::AboveSpace
            | Self::Wanderer
            | Self::Sublight => false,
        }
    }

    /// Whether the way works only beyond the pull of every star.
    pub fn needs_distance_from_stars(self) -> bool {
        use Way::*;
        match self {
            PlusMinus => true,
            Wormhole | Stargate | Teleporter | Ftl | Catapult | Hyperspace | AboveSpace
            | BlackHole | Artifact | Wanderer | Sublight | Ferry => false,
        }
    }

    /// Whether the enemies that are after the ship can follow it this way.
    pub fn allows_pursuit(self) -> bool {
        use Way::*;
        match self {
            Stargate => true,
            Wormhole | PlusMinus | Teleporter | Ftl | Catapult | Hyperspace | AboveSpace
            | BlackHole | Artifact | Wanderer | Sublight | Ferry => false,
        }
    }

    /// Whether the player can make time run faster during the trip.
    pub fn allows_fast_forward(self) -> bool {
        use Way::*;
        match self {
            Wanderer => true,
            Wormhole | Stargate | PlusMinus | Teleporter | Ftl | Catapult | Hyperspace
            | AboveSpace | BlackHole | Artifact | Sublight | Ferry => false,
        }
    }

    /// Whether a [timed flight](crate::Flight::Timed) by this way can be left before its end.
    pub fn can_stop_timed_flight(self) -> bool {
        use Way::*;
        match self {
            Sublight => true,
            Wormhole | Stargate | PlusMinus | Teleporter | Ftl | Catapult | Hyperspace
            | AboveSpace | BlackHole | Artifact | Wanderer | Ferry => false,
        }
    }

    /// Whether the ship can meet the finds that lie between the stars.
    pub(crate) fn can_meet_finds(self) -> bool {
        use Way::*;
        match self {
            Ftl | Sublight => true,
            Wormhole | Stargate | PlusMinus | Teleporter | Catapult | Hyperspace | AboveSpace
            | BlackHole | Artifact | Wanderer | Ferry => false,
        }
    }

    /// How many ticks pass in the real time of one.
    pub(crate) fn time_scale(self) -> u32 {
        use Way::*;
        match self {
            Sublight => SUBLIGHT_TIME_SCALE,
            Wormhole | Stargate | PlusMinus | Teleporter | Ftl | Catapult | Hyperspace
            | AboveSpace | BlackHole | Artifact | Wanderer | Ferry => 1,
        }
    }

    /// The factor on how far ships can see.
    pub(crate) fn sight_factor(self) -> f32 {
        use Way::*;
        match self {
            Hyperspace => HYPERSPACE_SIGHT_FACTOR,
            Wormhole | Stargate | PlusMinus | Teleporter | Ftl | Catapult | AboveSpace
            | BlackHole | Artifact | Wanderer | Sublight | Ferry => 1.0,
        }
    }
}

/// One way to leave the place that the ship is in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Departure {
    /// Enters the wormhole that the ship is at, which leads to this system.
    Wormhole(Square),
    /// Uses a wormhole catcher on the wormhole at this index among the system's.
    CatchWormhole(usize),
    /// Dials this address at the stargate that the ship is at.
    Dial(Address),
    /// Goes to the next system along the curve that passes through every system.
    Plus,
    /// Goes to the previous system along the curve that passes through every system.
    Minus,
    /// Goes two systems along the curve, in a random direction.
    PlusAndMinus,
    /// Teleports to this system.
    Teleport(Square),
    /// Teleports to a random system, even while enemies are alerted.
    PanicTeleport,
    /// Starts an FTL flight.
    Ftl,
    /// Starts an FTL flight in a capsule, which is faster and more fragile.
    Capsule,
    /// Flies to this system sealed in a chronocapsule.
    Chronocapsule(Square),
    /// Enters the FTL catapult that the ship is at.
    Catapult,
    /// Enters hyperspace by the jumpgate that the ship is at.
    Jumpgate,
    /// Enters hyperspace by the ship's own jump drive.
    Hyperspace,
    /// Climbs into AboveSpace by the ship's stretch engine.
    AboveSpace,
    /// Travels by an artifact.
    Artifact(Artifact),
    /// Enters the wandering region.
    Wanderer,
    /// Flies to this system on thrusters alone.
    Sublight(Square),
}

/// What the player must have in order to take a departure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Requirement {
    Nothing,
    Drive(Drive),
    Site(Site),
    Artifact(Artifact),
    PlusMinusTechnology,
}

impl Departure {
    /// The way to travel that the departure belongs to.
    pub fn way(self) -> Way {
        match self {
            Self::Wormhole(_) | Self::CatchWormhole(_) => Way::Wormhole,
            Self::Dial(_) => Way::Stargate,
            Self::Plus | Self::Minus | Self::PlusAndMinus => Way::PlusMinus,
            Self::Teleport(_) | Self::PanicTeleport => Way::Teleporter,
            Self::Ftl | Self::Capsule | Self::Chronocapsule(_) => Way::Ftl,
            Self::Catapult => Way::Catapult,
            Self::Jumpgate | Self::Hyperspace => Way::Hyperspace,
            Self::AboveSpace => Way::AboveSpace,
            Self::Artifact(_) => Way::Artifact,
            Self::Wanderer => Way::Wanderer,
            Self::Sublight(_) => Way::Sublight,
        }
    }

    pub(crate) fn requirement(self) -> Requirement {
        match self {
            Self::Wormhole(to) => Requirement::Site(Site::Wormhole(to)),
            Self::CatchWormhole(_) => Requirement::Drive(Drive::Catcher),
            Self::Dial(_) => Requirement::Site(Site::Stargate),
            Self::Plus | Self::Minus | Self::PlusAndMinus => Requirement::PlusMinusTechnology,
            Self::Teleport(_) | Self::PanicTeleport => Requirement::Drive(Drive::Teleporter),
            Self::Ftl => Requirement::Drive(Drive::Ftl),
            Self::Capsule => Requirement::Drive(Drive::Capsule),
            Self::Chronocapsule(_) => Requirement::Drive(Drive::Chronocapsule),
            Self::Catapult => Requirement::Site(Site::Catapult),
            Self::Jumpgate => Requirement::Site(Site::Jumpgate),
            Self::Hyperspace => Requirement::Drive(Drive::Jump),
            Self::AboveSpace => Requirement::Drive(Drive::Stretch),
            Self::Artifact(artifact) => Requirement::Artifact(artifact),
            Self::Wanderer => Requirement::Site(Site::Wanderer),
            Self::Sublight(_) => Requirement::Nothing,
        }
    }

    /// Whether the departure can be taken while an enemy is alerted.
    pub fn works_while_alerted(self) -> bool {
        use Departure::*;
        match self {
            PanicTeleport | Wormhole(_) | Dial(_) | Catapult | Jumpgate | Wanderer => true,
            Artifact(_) => self.site().is_some(),
            CatchWormhole(_) | Plus | Minus | PlusAndMinus | Teleport(_) | Ftl | Capsule
            | Chronocapsule(_) | Hyperspace | AboveSpace | Sublight(_) => false,
        }
    }

    /// The drive that the ship must carry, if any.
    pub fn drive(self) -> Option<Drive> {
        if let Requirement::Drive(drive) = self.requirement() { Some(drive) } else { None }
    }

    /// The site that the ship must be at, if any.
    pub fn site(self) -> Option<Site> {
        match self.requirement() {
            Requirement::Site(site) => Some(site),
            Requirement::Artifact(artifact) => (artifact == Artifact::Twins).then_some(Site::Twin),
            Requirement::Nothing | Requirement::Drive(_) | Requirement::PlusMinusTechnology => None,
        }
    }
}
