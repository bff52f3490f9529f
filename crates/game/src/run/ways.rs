//! The ways to travel besides bridges: what each needs and costs, and setting out by one.

mod artifacts;
mod departure;
mod flights;
mod lore;
mod passage;
mod routing;
mod sites;
mod slingshot;
mod stargate;
mod wanderer;

use glam::DVec2;
use hullsong_content::Boon;
use hullsong_economy::{Amount, Pixels, Resource, Supplies};
use hullsong_galaxy::Square;
use hullsong_pilot::PULL_REACH;
use hullsong_ship::Drive;
use rand::RngExt;

use self::passage::Flight;
pub use self::{
    artifacts::Artifact,
    departure::{Departure, Way},
    lore::{BookEntry, Information},
    passage::Passage,
    sites::Site,
    stargate::Dialling,
    wanderer::Timetable,
};
pub(super) use self::{
    lore::Lore,
    passage::{Entrance, Exit},
};
use super::{Refusal, RunView, Turn};

/// Costs are given for a ship of this mass, and grow with it.
const USUAL_KG: f64 = 23_000.0;
/// The teleporter reaches multiples of the first of these, to within the second, and up to the third.
const TELEPORTS_LY: [f64; 3] = [50.0, 2.0, 1000.0];
const CHRONOCAPSULE_LY: f64 = 1000.0;
const SUBLIGHT_LY: f64 = 20.0;

/// What setting out costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fare {
    /// From the stores.
    pub supplies: Supplies,
    /// From the purse.
    pub pixels: Pixels,
}

fn is_teleportable(range_ly: f64) -> bool {
    let [step, slack, most] = TELEPORTS_LY;
    (range_ly - (range_ly / step).round().clamp(1.0, most / step) * step).abs() <= slack
}

/// The ways to travel.
impl RunView<'_> {
    /// Where the ship is in the galaxy, in light-years, as far as the player knows.
    pub fn position_ly(self) -> DVec2 {
        self.passage().map_or(self.at().middle(), Passage::at)
    }

    /// Whether the ship has what a departure takes, be it ready or not.
    pub fn is_equipped_for(self, departure: Departure) -> bool {
        match departure {
            _ if departure.way() == Way::PlusMinus => {
                self.knows(|it| matches!(it, Boon::PlusMinus))
            }
            Departure::Use(artifact) => self.artifacts().any(|it| it == artifact),
            _ => departure.drive().is_none_or(|it| self.has_drive(it)),
        }
    }

    fn has_drive(self, drive: Drive) -> bool {
        self.ship()
            .is_ok_and(|ship| ship.living().any(|(_, it)| it.machines().drive == Some(drive)))
    }

    fn knows(self, is_meant: fn(&Boon) -> bool) -> bool {
        self.run.boons(self.content).any(is_meant)
    }

    /// So many units of a resource for a usual ship, for this one.
    fn for_its_mass(self, resource: Resource, units: f64) -> Supplies {
        let heft = self.ship().map_or(1.0, |it| f64::from(it.mass().kg) / USUAL_KG);
        Supplies::of(resource, Amount::from_thousandths((1000.0 * units * heft).ceil() as u64))
    }

    /// What a departure costs, whether or not it can be made.
    pub fn fare(self, departure: Departure) -> Fare {
        let (range_ly, power) = (
            |to: Square| to.distance_ly(self.at()),
            |units| self.for_its_mass(Resource::Electricity, units),
        );
        let supplies = match departure {
            Departure::Catch(_) | Departure::Catapult | Departure::AboveSpace => power(0.3),
            Departure::Use(Artifact::Twins) => Supplies::default(),
            Departure::Hyperspace | Departure::Use(_) => power(0.8),
            Departure::Teleport(to) => power(1.6 + range_ly(to) / 600.0),
            Departure::Panic => power(1.0),
            Departure::Ftl | Departure::Capsule => self.for_its_mass(Resource::Fuel, 2.0),
            Departure::Chronocapsule(to) => {
                self.for_its_mass(Resource::Fuel, 10.0 + range_ly(to) / 10.0)
            }
            _ => Supplies::default(),
        };
        let pixels = Pixels::new(if departure == Departure::Jumpgate {
            40 * u64::from(self.tier())
        } else {
            0
        });
        Fare { supplies, pixels }
    }

    /// Whether the ship could reach where a departure leads.
    pub fn reaches(self, departure: Departure) -> Result<(), Refusal> {
        let (to, is_in_reach, rule): (_, fn(f64) -> bool, _) = match departure {
            Departure::Teleport(to) => (
                to,
                is_teleportable,
                "it reaches only stars within 2 of a multiple of 50 light-years away, up to 1,000",
            ),
            Departure::Chronocapsule(to) => {
                (to, |it| it <= CHRONOCAPSULE_LY, "it reaches no farther than 1,000 light-years")
            }
            Departure::Sublight(to)
                if to == self.galaxy().nearest(self.position_ly()) && self.is_between_stars() =>
            {
                return Ok(());
            }
            Departure::Sublight(to) => {
                (to, |it| it <= SUBLIGHT_LY, "nobody has the patience for more than 20 light-years")
            }
            Departure::Catch(index) => {
                return self.run.here.wormholes.get(index).map(drop).ok_or(Refusal::Nowhere);
            }
            Departure::Use(artifact) => return self.lead_of(artifact).map(drop),
            _ => return Ok(()),
        };
        match to.distance_ly(self.at()) {
            _ if !self.galaxy().has_system(to) => Err(Refusal::NoSystem),
            0.0 => Err(Refusal::Rule("the ship is there already")),
            range_ly => is_in_reach(range_ly).then_some(()).ok_or(Refusal::Rule(rule)),
        }
    }

    pub(super) fn check_departure(self, departure: Departure) -> Result<Pixels, Refusal> {
        let (ship, fare) = (self.ship()?, self.fare(departure));
        let stars = self.sky().system().stars().filter_map(|it| self.sky().member(it.0));
        let lacking =
            Resource::ALL.into_iter().find(|&it| ship.stores().held()[it] < fare.supplies[it]);
        self.reaches(departure)?;
        Err(match departure.site() {
            _ if self.passage().is_some() => Refusal::UnderWay,
            _ if !self.is_equipped_for(departure) => Refusal::Rule("the ship lacks what it takes"),
            Some(site) if self.site_at_hand() != Some(site) => {
                Refusal::Rule("the ship must be there; the system map can fly it")
            }
            Some(Site::Stargate) if self.dialling().is_some_and(|it| it.answer().is_none()) => {
                Refusal::Rule("the gate is busy")
            }
            None if self.is_alerted() && departure != Departure::Panic => Refusal::Alerted,
            _ if departure.way() == Way::PlusMinus
                && stars
                    .into_iter()
                    .any(|it| self.is_within(it.position, PULL_REACH * it.radius_m)) =>
            {
                Refusal::Rule(
                    "it works only beyond the pull of stars; the system map can fly you to the rim",
                )
            }
            _ => {
                return lacking.map_or_else(
                    || self.afford(fare.pixels),
                    |it| Err(Refusal::Lacks(it, fare.supplies[it])),
                );
            }
        })
    }
}

impl Turn<'_> {
    pub(super) fn depart(&mut self, departure: Departure) {
        let (fare, galaxy, at) =
            (self.view().fare(departure), self.run.galaxy().clone(), self.run.here.at);
        self.run.purse = self.run.purse - fare.pixels;
        self.arena.charge(self.run.player, fare.supplies);
        let wait = |seconds, to, entrance| Flight::waiting(seconds, at, Exit::System(to, entrance));
        let ring = Entrance::Ring(self.run.combat.random_range(0.0..std::f32::consts::TAU));
        let flight = match departure {
            Departure::Dial(address) => return self.dial(address),
            Departure::Wormhole(to) => wait(3.0, to, Entrance::Mouth(at)),
            Departure::Catch(index) => wait(3.0, self.run.here.wormholes[index], Entrance::Field),
            Departure::Plus => wait(6.0, galaxy.plus(at), ring),
            Departure::Minus => wait(6.0, galaxy.minus(at), ring),
            Departure::PlusAndMinus if self.run.combat.random() => {
                wait(6.0, galaxy.plus(galaxy.plus(at)), ring)
            }
            Departure::PlusAndMinus => wait(6.0, galaxy.minus(galaxy.minus(at)), ring),
            Departure::Teleport(to) => wait(0.5, to, Entrance::Field),
            Departure::Panic => wait(0.5, self.anywhere_in_a_panic(), Entrance::Field),
            Departure::Ftl | Departure::Capsule => {
                Flight::Ftl { is_capsule: departure == Departure::Capsule }
            }
            Departure::Chronocapsule(to) => Flight::sealed(at, to),
            Departure::Catapult => {
                Flight::Thrown { velocity: None, stars: Vec::new(), fetched_at: DVec2::ZERO }
            }
            Departure::Jumpgate | Departure::Hyperspace => Flight::Hyper,
            Departure::AboveSpace => {
                Flight::Above { height: 1.0, error: DVec2::ZERO, doubt_ly: 0.0 }
            }
            Departure::Use(artifact) => {
                let Ok(exit) = self.view().lead_of(artifact) else { return };
                Flight::waiting(2.0, at, exit)
            }
            Departure::Wanderer => Flight::Carried,
            Departure::Sublight(to) => Flight::sublight(
                at,
                to,
                self.view().is_between_stars() && to == galaxy.nearest(at.middle()),
            ),
        };
        self.set_forth(departure.way(), flight);
    }

    pub(super) fn be_ferried(&mut self, to: Square) {
        self.set_forth(
            Way::Ferry,
            Flight::waiting(4.0, self.run.here.at, Exit::System(to, Entrance::Field)),
        );
    }

    pub(super) fn enter_hyperspace(&mut self) {
        self.set_forth(Way::Hyperspace, Flight::Hyper);
    }

    /// A star that the teleporter reaches, near a point on one of its first rings.
    fn anywhere_in_a_panic(&mut self) -> Square {
        let (galaxy, at) = (self.run.galaxy().clone(), self.run.here.at);
        let way = DVec2::from_angle(self.run.combat.random_range(0.0..std::f64::consts::TAU));
        let aim =
            at.middle() + way * TELEPORTS_LY[0] * f64::from(self.run.combat.random_range(1..=3));
        let found =
            galaxy.by_distance(aim).take(5000).find(|it| is_teleportable(it.distance_ly(at)));
        found.unwrap_or_else(|| galaxy.nearest(aim))
    }
}
