//! What a run tells the screens.

use hullsong_economy::{Amount, Pixels, Resource};
use hullsong_galaxy::{Answer, Square};

use super::{Artifact, Feat, Refusal, Way};

/// Something that happened in a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum News {
    /// The ship came into a system.
    Jumped,
    /// A portal began to open.
    PortalOpening,
    /// An order was not carried out, or a portal closed again.
    Refused(Refusal),
    /// The player can now place this kind of part.
    Acquired(String),
    /// This much of a resource was bought.
    Loaded(Resource, Amount),
    /// The ship was refitted.
    Refitted,
    /// It was repaired for this much, and this many parts are still hurt.
    Repaired(Pixels, usize),
    /// The shop was shot, and will give this many more warnings.
    ShopWarned(u32),
    /// It has closed for good, and opens fire.
    ShopClosed,
    /// Hunters have found the ship.
    Hunted,
    /// A Warden repaired itself, as the player did.
    WardenRepaired,
    /// A Warden died.
    WardenFell,
    /// The last one did.
    Won,
    /// A unit of time-freezing matter was set by hand.
    MatterSet,
    /// One was triggered. This much was charged back, and this many parts were left off.
    Rewound(Pixels, usize),
    /// A feat brought its motifs to this rank.
    Mastered(Feat, u8),
    /// A turn of research passed, in which the technologies with these ids were learnt.
    Researched(Vec<String>),
    /// Faster time has dropped back, for this reason.
    TimeSlowed(Refusal),
    /// The autopilot has arrived.
    Berthed,
    /// The star will flare soon.
    FlareComing,
    /// It flares.
    Flaring,
    /// A star that should not exist gave this much time-freezing matter.
    Found(Amount),
    /// The ship set out by a way that is no bridge.
    SetForth(Way),
    /// It came out between the stars.
    Adrift,
    /// The catapult let go.
    Thrown,
    /// An enemy turned up in hyperspace.
    Prowler,
    /// This many wormholes were found.
    WormholesFound(usize),
    /// One of them has no way back, and paid this much.
    OneWay(Pixels),
    /// The lamp of a stargate at this index lit.
    LampLit(usize),
    /// The gate answered.
    Answered(Answer),
    /// A ship was heard to dial this system.
    Overheard(Square),
    /// More of this system's address is in the book.
    Clue(Square),
    /// An artifact was found.
    Unearthed(Artifact),
    /// One was left in this system.
    Planted(Artifact),
    /// An encounter began.
    Met {
        /// It means harm.
        is_a_threat: bool,
    },
    /// One moved on, and has something new to say.
    Unfolded,
    /// Something to tell the player.
    Told(String),
    /// Something that the player now has.
    Gained(String),
    /// The lander came down.
    Landed,
    /// This happened round it.
    OnTheGround(hullsong_encounter::Happening),
    /// Its trip ended.
    LiftedOff {
        /// It did not come back.
        is_lost: bool,
    },
    /// The arena's origin moved to what was this point.
    OriginMoved(glam::Vec2),
}
