//! Why an order cannot be carried out.

use hullsong_economy::{Amount, Pixels, Resource, Shortfall};
use hullsong_editor::RefitError;
use hullsong_research::AllocationError;
use hullsong_ship::DataError;
use hullsong_travel::TravelError;

/// Why an order cannot be carried out. The message is shown to the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum Refusal {
    #[error("the ship is lost")]
    NoShip,
    #[error("not while an enemy is alerted")]
    Alerted,
    #[error("not while the ship is under way")]
    UnderWay,
    #[error("you are {0} Pixels short")]
    Short(Pixels),
    #[error("it takes {:.1} {}", .1.units(), .0.name())]
    Lacks(Resource, Amount),

    #[error("no bridge leads there from here")]
    NoBridge,
    #[error("the Warden keeps that bridge shut")]
    BridgeShut,
    #[error("the jammer keeps every portal shut: fly into its ring")]
    Jammed,
    #[error("no lead starts or ends here")]
    NoLead,
    #[error("a lead's trip ends by itself")]
    OnLead,
    #[error("the ship must stay inside the portal")]
    NotAtThePortal,
    #[error("it takes {:.1} electricity, and the core can charge it only once no enemy is left", .0.units())]
    NoElectricity(Amount),
    #[error(transparent)]
    Travel(#[from] TravelError),

    #[error("the ship is not at an open shop")]
    NotAtAShop,
    #[error("that is not on offer")]
    NotOnOffer,
    #[error("you have that already")]
    Owned,
    #[error("that would use up your free refit: buy it, and fit it there")]
    FreeRefitFirst,
    #[error("this perk has no higher rank")]
    TopRank,
    #[error("there is no room for that")]
    NoRoom,
    #[error("nothing needs repair")]
    NothingToRepair,
    #[error("{0}")]
    InvalidDesign(String),
    #[error(transparent)]
    Refit(#[from] RefitError),
    #[error(transparent)]
    Research(#[from] AllocationError),

    #[error("you have no life to spare for that")]
    NoMatter,
    #[error("the ship is not lost")]
    ShipNotLost,
    #[error("the run is over")]
    RunIsOver,
    #[error("a checkpoint can be set only in a system")]
    CheckpointNeedsSystem,

    #[error("an enemy is near")]
    EnemyNear,
    #[error("the ship is in danger")]
    InDanger,
    #[error("there is nothing there to fly to")]
    NoDestination,
    #[error("the autopilot needs more thrust: repair the ship, or add thrusters that balance")]
    TooLittleThrust,
    #[error("the autopilot cannot hold this ship there: gravity is too strong for it")]
    TooMuchGravity,
    #[error("the autopilot would crash: this ship turns or brakes too slowly to get clear of here")]
    WouldCrash,
    #[error("the autopilot gives up: it cannot get this ship any nearer")]
    NoProgress,

    #[error("that is not aboard")]
    ItemNotAboard,
    #[error("there is nothing to do with it but carry it or sell it")]
    ItemHasNoUse,
    #[error("it will be ready in {0} s")]
    ItemCoolingDown(u32),
    #[error("something that it needs is missing")]
    ItemNeedsMore,
    #[error("the course must lead next to a system that is neither home nor a Warden's")]
    NothingToErase,

    #[error("the ship must fly closer")]
    TooFarToChoose,
    #[error("nobody answers")]
    NobodyAnswers,
    #[error("nobody here is buying")]
    NobodyBuying,
    #[error("they will not trade")]
    WillNotTrade,
    #[error("the course leads nowhere that they will go")]
    NoFerryRoute,
    #[error("only their stations have one")]
    NoJumpgate,

    #[error("the lander is aboard")]
    LanderAboard,
    #[error("not while the lander is down")]
    LanderDown,
    #[error("the ship must be in orbit")]
    NotInOrbit,
    #[error("a giant has no ground")]
    NoGround,
    #[error("nobody could live there")]
    Uninhabitable,
    #[error("it is settled already")]
    AlreadySettled,
    #[error("a lander must have been down first")]
    NeverLanded,
    #[error("it has been reported")]
    AlreadyReported,
}

impl From<Shortfall> for Refusal {
    fn from(Shortfall(missing): Shortfall) -> Self {
        Self::Short(missing)
    }
}

impl From<DataError> for Refusal {
    fn from(error: DataError) -> Self {
        Self::InvalidDesign(error.to_string())
    }
}

/// Returns `refusal` as an error unless the `condition` holds.
pub(super) fn require(condition: bool, refusal: impl Into<Refusal>) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal.into()) }
}
