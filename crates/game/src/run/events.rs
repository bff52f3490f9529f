//! What a run reports to the screens. Events hold ids and numbers, and the UI puts them into words.

use glam::Vec2;
use hullsong_economy::{Amount, Pixels, Resource};
use hullsong_encounter::{LanderEvent, Message};
use hullsong_galaxy::{DialResponse, Square};
use hullsong_starsystem::Mission;
use hullsong_travel::{Artifact, Lead, Way};

use super::{Feat, MissionResult, Prize, Refusal};

/// Why a ship should not return from a checkpoint among enemies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handicap {
    /// It is too damaged to fight, or lacks guns or thrust.
    Damaged,
    /// It is too low on fuel, or on what its guns fire.
    LowOnStores,
    /// It has returned there before, and was lost again.
    Outmatched,
}

/// Something that happened in a run.
#[derive(Clone, Debug, PartialEq)]
pub enum RunEvent {
    /// An order was not carried out, or something that it began has stopped.
    Refused(Refusal),
    /// The arena's origin moved to what was this point.
    OriginMoved(Vec2),

    /// The player can now place this kind of part.
    BlueprintLearnt(String),
    /// The player bought this much of a resource.
    ResourceBought(Resource, Amount),
    /// The ship was refitted.
    Refitted,
    /// The ship was repaired for this fee, and this many parts are still damaged.
    Repaired(Pixels, usize),
    /// The player shot the shop, which will give this many more warnings.
    ShopWarned(u32),
    /// The shop has closed for good, and opens fire.
    ShopClosed,

    /// Hunters have found the ship.
    Hunted,
    /// This many enemies are about to arrive.
    WaveCalled(usize),
    /// An enemy that had lost its weapons got away.
    EnemyEscaped,
    /// A part of this kind was taken aboard from this point.
    Salvaged(String, Vec2),
    /// A Warden lost a signature part, which filled this percentage of each of the player's stores.
    SuppliesSpilled(u8),
    /// A Warden repaired itself, because the player did.
    WardenRepaired,
    /// The Warden of this tier, which is not the last, was destroyed.
    WardenDestroyed(u32),
    /// The last Warden was destroyed.
    Won,
    /// The player has earned a choice of perks.
    PerkEarned,
    /// The player now holds the perk with this id, at this rank.
    PerkGained(String, u8),
    /// A feat raised its motifs to this rank.
    FeatAchieved(Feat, u8),
    /// A turn of research passed, in which the technologies with these ids were learnt.
    Researched(Vec<String>),

    /// The ship has arrived in a system with this mission.
    MissionBegan(Mission),
    /// The ship gathered a mission's pod or cache at this point.
    MarkerReached(Vec2),
    /// The mission is over.
    MissionEnded(Mission, MissionResult),
    /// The ship missed the star of this lead, and is back where it started.
    LeadMissed(Lead),
    /// The player cleared a lead's system, and won its prize.
    LeadClaimed(Prize),
    /// A mission or a rival gave a part of this kind, which is in the hold.
    PartGained(String),
    /// A portal moved to this point, near the ship.
    PortalMoved(Vec2),

    /// The player set a checkpoint by hand.
    CheckpointSet,
    /// The player ended the run with a life to spare.
    GaveUp,
    /// The ship returned to a checkpoint. These refunds were charged back, and this many parts were
    /// left off because the player could not pay for them.
    ReturnedToCheckpoint(Pixels, usize),
    /// The ship returned to a safe system instead of this one, where its checkpoint was.
    ReturnDiverted(Square, Handicap),
    /// The ship returned to the rim, out of sight of the system's enemies.
    ReturnedOutOfSight(Handicap),
    /// The ship returned to the rim, because any nearer it would have fallen.
    ReturnedClearOfGravity,

    /// Fast-forward stopped, for this reason.
    FastForwardStopped(Refusal),
    /// The autopilot reached its destination.
    AutopilotArrived,
    /// The star will flare soon.
    FlareComing,
    /// The star began to flare.
    Flaring,
    /// A star or a stargate that should not exist gave this much time-freezing matter.
    AnomalyFound(Amount),

    /// A portal began to open.
    PortalOpening,
    /// The ship arrived in a system.
    Jumped,
    /// The ship left by a way other than a bridge.
    Departed(Way),
    /// The ship came out between the stars.
    Adrift,
    /// The catapult threw the ship.
    Thrown,
    /// An enemy appeared in hyperspace.
    Ambushed,
    /// This many wormholes were found.
    WormholesFound(usize),
    /// A wormhole with no way back was found, which paid this much.
    OneWayWormholeFound(Pixels),
    /// The stargate's lamp at this index lit.
    LampLit(usize),
    /// The stargate responded to the player's dialling.
    GateResponded(DialResponse),
    /// A passing ship was heard to dial this system.
    AddressOverheard(Square),
    /// The player learnt some or all of this system's address.
    AddressLearnt(Square),
    /// The player found an artifact to travel by.
    ArtifactFound(Artifact),
    /// The player left an artifact in the current system.
    ArtifactPlanted(Artifact),
    /// The ship passed and marked the encounter with this id, between the stars.
    FindMarked(String),

    /// An encounter began.
    EncounterBegan {
        /// Whether the encounter can harm the player.
        is_a_threat: bool,
    },
    /// An encounter moved on to a stage that has something new to say.
    EncounterAdvanced,
    /// An encounter or an item has this message for the player.
    Message(Message),
    /// The player was paid, other than for a kill.
    PixelsGained(Pixels),
    /// An encounter or an item gave this much time-freezing matter.
    MatterGained(Amount),
    /// A lesson held no technology that the player lacks.
    NothingToLearn,
    /// The map now shows the residents of this many more systems.
    Scouted(usize),
    /// This system lost everything but its portals.
    SystemErased(Square),

    /// The item with this id came aboard.
    ItemGained(String),
    /// The item with this id was stolen.
    ItemStolen(String),
    /// The mystery item with this id was tried for the first time, and is now known.
    ItemIdentified(String),
    /// The item with this id wore out.
    ItemBroke(String),
    /// The item with this id turned into another.
    ItemTransformed(String),

    /// The player's standing with the people at this index has a new title.
    StandingChanged(usize),
    /// A people accepted a gift.
    GiftAccepted {
        /// The index of the people.
        people: usize,
        /// Whether the gift was enough to raise the player's standing.
        is_pleased: bool,
    },
    /// A scan revealed a people's technologies.
    PeopleScanned {
        /// The index of the people.
        people: usize,
        /// How many technologies they have.
        technologies: usize,
    },

    /// The lander came down.
    Landed,
    /// Something happened to the lander.
    Lander(LanderEvent),
    /// The ship is in trouble, so the lander was called back.
    LanderRecalled,
    /// The lander's trip ended.
    LiftedOff {
        /// Whether the lander was destroyed, with all that it had gathered.
        is_lost: bool,
    },
}
