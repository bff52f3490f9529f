//! What a player can ask of a run. An order's preview and its action share one check.

use std::sync::Arc;

use hullsong_economy::{Amount, Pixels, Resource};
use hullsong_galaxy::Square;
use hullsong_research::Allocation;
use hullsong_ship::Design;
use hullsong_travel::{Artifact, Departure, Information, TravelError};
use serde::{Deserialize, Serialize};

use super::{Deal, Destination, Difficulty, Refusal, RunView, StandingOrder, refusal::require};

/// Something that the player does in a run, besides flying and singing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Starts to open the portal that the ship is in, toward this system.
    Jump(Square),
    /// Docks at the shop that the ship is beside.
    Dock,
    /// Buys the upgrade or the blueprint of this kind of part at the shop.
    Buy(String),
    /// Buys an amount of a resource at the shop.
    BuyResource(Resource, Amount),
    /// Buys information about travel at the shop.
    BuyInformation(Information),
    /// Rebuilds the ship to this design, and repairs the parts that are kept.
    Refit(Arc<Design>),
    /// Repairs the ship, as far as the player can pay.
    Repair,
    /// Sells one salvaged part of this kind from the hold.
    SellSalvage(String),
    /// Keeps a design to build toward, or forgets it.
    KeepGhost(Option<Arc<Design>>),
    /// Takes the blueprint of this kind of part, from those on offer.
    TakeSpoil(String),
    /// Sets a checkpoint here, which stays where it is as the ship moves on.
    SetCheckpoint,
    /// Frees the matter in the checkpoint at this index, which must have been set by hand.
    FreeCheckpoint(usize),
    /// Returns to the checkpoint at this index, and uses up its unit of time-freezing matter.
    ReturnToCheckpoint(usize),
    /// Plots a course to a system.
    SetCourse(Square),
    /// Writes a note on a system of the map. An empty note deletes it.
    SetMapNote(Square, String),
    /// Marks a system as explored, or as unexplored.
    MarkExplored(Square, bool),
    /// Allocates the research points.
    Research(Allocation),
    /// Changes the difficulty.
    SetDifficulty(Difficulty),
    /// Sends the autopilot to a destination, or turns it off, as any use of the stick also does.
    Autopilot(Option<Destination>),
    /// Turns fast-forward on or off.
    FastForward(bool),
    /// Leaves by a way other than a bridge.
    Depart(Departure),
    /// Ends the trip that is under way.
    DropOut,
    /// Finds all the wormholes of the current system.
    ScanForWormholes,
    /// Leaves an artifact in the current system.
    PlantArtifact(Artifact),
    /// In the encounter with this id, takes the choice at this index.
    Choose(String, usize),
    /// Trades with a people, or sells to a shop.
    Deal(Deal),
    /// Uses the item with this serial number.
    UseItem(u32),
    /// Throws out the item with this serial number.
    Jettison(u32),
    /// Picks the item with this serial number as the one to bring along on a return to a checkpoint.
    SetKeepsake(u32),
    /// Sends the lander to the world that the ship orbits.
    Land,
    /// Brings the lander back.
    LiftOff,
    /// Reports the world that the ship orbits as fit for a colony.
    ReportWorld,
    /// Sets what the ship does on finding something between the stars.
    SetStandingOrder(StandingOrder),
    /// Writes a note on the logbook's entry at this index.
    SetLogNote(usize, String),
    /// Takes the perk with this id, from those on offer.
    TakePerk(String),
    /// Pays for other perks in place of those on offer.
    RedrawPerks,
    /// Pays for the next rank of the perk with this id.
    RaisePerk(String),
    /// Buys the upgrade of this kind of part at the shop, and fits it in place of every lower grade.
    BuyAndFit(String),
    /// Sets out on the tier's lead.
    FollowLead,
    /// Goes back to the system from which a lead brought the ship here.
    ReturnFromLead,
    /// Ends a run whose ship is lost, whatever lives are left.
    GiveUp,
}

impl Order {
    /// The Pixels that the order would cost now, or why it cannot be carried out.
    pub(super) fn check(&self, run: RunView) -> Result<Pixels, Refusal> {
        fn free<T>(checked: Result<T, Refusal>) -> Result<Pixels, Refusal> {
            checked.map(|_| Pixels::default())
        }
        let is_lander_down = run.planets().landing().is_some();
        match self {
            Self::Jump(_)
            | Self::Depart(_)
            | Self::FollowLead
            | Self::ReturnFromLead
            | Self::Autopilot(Some(_))
            | Self::FastForward(true)
            | Self::Deal(_)
                if is_lander_down =>
            {
                Err(Refusal::LanderDown)
            }
            Self::Jump(_) | Self::FollowLead if run.missions().are_portals_jammed() => {
                Err(Refusal::Jammed)
            }
            Self::FollowLead => free(run.leads().check_follow()),
            Self::ReturnFromLead => free(run.leads().check_way_back()),
            &Self::Jump(to) => free(run.travel().portal_power(run.system().bridge_to(to)?)),
            Self::Dock => free(run.system().docked_shop()),
            Self::Buy(kind) => run.system().price_of_ware(kind),
            Self::BuyAndFit(kind) => {
                let price = run.system().price_of_ware(kind)?;
                run.check_repair()?;
                require(!run.player().has_free_refit(), Refusal::FreeRefitFirst)?;
                let fitting = run.player().fitting(kind).ok_or(Refusal::NotOnOffer)?;
                run.player().afford(price + fitting.price)
            }
            &Self::BuyResource(resource, amount) => {
                run.system().price_of_resource(resource, amount)
            }
            &Self::BuyInformation(information) => run.travel().check_information(information),
            Self::Refit(design) => {
                run.check_refit()?;
                run.player().plan_refit(design).map(|plan| plan.price())
            }
            Self::Repair => {
                run.check_repair()?;
                run.player().plan_repair().map(|plan| plan.fee)
            }
            Self::SellSalvage(kind) => free(run.salvage().sale_pay(kind)),
            Self::TakeSpoil(kind) => {
                free(require(run.spoils().contains(kind), Refusal::NotOnOffer))
            }
            Self::TakePerk(id) => {
                run.player().ship()?;
                free(require(run.perks().offer().any(|perk| perk.id == *id), Refusal::NotOnOffer))
            }
            Self::RedrawPerks => run.player().afford(run.perks().redraw_price()?),
            Self::RaisePerk(id) => {
                let price = run.perks().rank_price(id)?;
                run.check_repair()?;
                run.player().afford(price)
            }
            Self::SetCheckpoint => {
                require(!run.system().is_between_stars(), Refusal::CheckpointNeedsSystem)?;
                free(run.lives().check_set())
            }
            &Self::FreeCheckpoint(index) => free(run.lives().check_free(index)),
            Self::ReturnToCheckpoint(_) | Self::GiveUp if run.stats().has_ended() => {
                Err(Refusal::RunIsOver)
            }
            Self::GiveUp => free(require(run.player().lost_s().is_some(), Refusal::ShipNotLost)),
            &Self::ReturnToCheckpoint(index) => {
                run.lives().plan_return(index).map(|plan| plan.charge)
            }
            &(Self::SetCourse(system)
            | Self::SetMapNote(system, _)
            | Self::MarkExplored(system, _)) => {
                free(require(run.galaxy().has_system(system), TravelError::NoSystem))
            }
            Self::Research(allocation) => free(run.research().check_allocation(allocation)),
            &Self::Autopilot(Some(destination)) => free(run.autopilot().check_trip(destination)),
            Self::FastForward(true) => free(run.autopilot().check_fast_forward()),
            &Self::Depart(departure) => run.travel().check_departure(departure),
            Self::DropOut if run.leads().under_way().is_some() => Err(Refusal::OnLead),
            Self::DropOut => {
                run.player().ship()?;
                free(run.navigator().plan_drop_out().map_err(Refusal::from))
            }
            Self::ScanForWormholes => free(run.travel().check_scan()),
            &Self::PlantArtifact(artifact) => {
                run.player().ship()?;
                free(run.navigator().check_plant(artifact).map_err(Refusal::from))
            }
            Self::Choose(id, index) => run.encounters().check_choice(id, *index),
            &Self::Deal(deal) => run.trade().check_deal(deal),
            &Self::UseItem(serial) => free(run.encounters().check_item_use(serial)),
            &(Self::Jettison(serial) | Self::SetKeepsake(serial)) => free(run.cargo().item(serial)),
            Self::Land => {
                run.check_repair()?;
                require(!run.player().is_alerted(), Refusal::Alerted)?;
                run.planets().check_landing()
            }
            Self::LiftOff => free(require(is_lander_down, Refusal::LanderAboard)),
            Self::ReportWorld => free(run.planets().report_pay()),
            Self::KeepGhost(_)
            | Self::SetDifficulty(_)
            | Self::Autopilot(None)
            | Self::FastForward(false)
            | Self::SetStandingOrder(_)
            | Self::SetLogNote(..) => Ok(Pixels::default()),
        }
    }
}
