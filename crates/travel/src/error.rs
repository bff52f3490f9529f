//! Why a way to travel cannot be used.

/// A rule of travel that an order would break. The message is shown to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum TravelError {
    #[error("there is no system there")]
    NoSystem,
    #[error("there is nothing there to fly to")]
    NoWormhole,
    #[error("the ship is there already")]
    AlreadyThere,
    #[error("it reaches only stars within 2 of a multiple of 50 light-years away, up to 1,000")]
    BeyondTeleporter,
    #[error("it reaches no farther than 1,000 light-years")]
    BeyondChronocapsule,
    #[error("nobody has the patience for more than 20 light-years")]
    BeyondSublight,
    #[error("the ship lacks what it takes")]
    NotEquipped,
    #[error("the ship must be there; the system map can fly it")]
    NotAtSite,
    #[error("the gate is busy")]
    GateBusy,
    #[error("the gate has closed; the ship must stay inside it")]
    GateClosed,
    #[error("it works only beyond the pull of stars; the system map can fly you to the rim")]
    TooNearStar,
    #[error("a scan takes a radar, or the technology of wormhole sounding")]
    CannotScan,
    #[error("it leads nowhere from here")]
    ArtifactLeadsNowhere,
    #[error("that is not for leaving anywhere")]
    ArtifactNotPlantable,
    #[error("you have no such artifact")]
    ArtifactNotOwned,
    #[error("it must be left in a system")]
    ArtifactNeedsSystem,
    #[error("it is here already")]
    ArtifactAlreadyHere,
    #[error("the ship is not under way")]
    NotInTransit,
    #[error("this trip cannot be left early")]
    CannotLeaveEarly,
    #[error("come down first")]
    TooHigh,
    #[error("the region is between two stars")]
    WandererMoving,
    #[error("with no jump drive, you can leave only by a jumpgate")]
    NeedsJumpgate,
}
