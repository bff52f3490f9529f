//! What each departure costs. A portal's fare is in the `portal` module.

use hullsong_economy::{Amount, Pixels, Resource, Supplies};
use hullsong_galaxy::Square;
use hullsong_ship::Ship;

use crate::{Artifact, Departure, Navigator, flight::FTL_FUEL_PER_LY};

/// Costs in resources are given for a ship of this mass, and grow in proportion to mass.
const REFERENCE_MASS_KG: f64 = 23_000.0;
const JUMPGATE_PIXELS_PER_TIER: u64 = 40;

/// What a departure costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fare {
    /// The resources that are taken from the ship's stores.
    pub supplies: Supplies,
    /// The Pixels that are taken from the purse.
    pub pixels: Pixels,
}

/// What a `ship` pays where one of the reference mass pays `units` of a resource.
pub fn scaled_by_mass(ship: Option<&Ship>, resource: Resource, units: f64) -> Supplies {
    let mass_factor = ship.map_or(1.0, |ship| f64::from(ship.mass().kg) / REFERENCE_MASS_KG);
    Supplies::of(resource, Amount::from_thousandths((1000.0 * units * mass_factor).ceil() as u64))
}

impl Navigator<'_> {
    /// What a `departure` costs, whether or not it can be taken.
    pub fn fare(self, departure: Departure) -> Fare {
        let in_resource = |resource, units| Fare {
            supplies: scaled_by_mass(self.ship, resource, units),
            ..Fare::default()
        };
        let electricity = |units| in_resource(Resource::Electricity, units);
        let fuel = |units| in_resource(Resource::Fuel, units);
        let range_ly = |to: Square| to.distance_ly(self.square);
        match departure {
            Departure::CatchWormhole(_) | Departure::Catapult | Departure::AboveSpace => {
                electricity(0.3)
            }
            Departure::Hyperspace
            | Departure::Artifact(Artifact::Beacon | Artifact::Key | Artifact::RandomDrive) => {
                electricity(0.8)
            }
            Departure::Teleport(to) => electricity(1.6 + range_ly(to) / 600.0),
            Departure::PanicTeleport => electricity(1.0),
            Departure::Ftl | Departure::Capsule => fuel(2.0),
            Departure::Chronocapsule(to) => fuel(10.0 + range_ly(to) / 10.0),
            Departure::Jumpgate => Fare {
                pixels: Pixels::new(JUMPGATE_PIXELS_PER_TIER * u64::from(self.tier())),
                ..Fare::default()
            },
            Departure::Wormhole(_)
            | Departure::Dial(_)
            | Departure::Plus
            | Departure::Minus
            | Departure::PlusAndMinus
            | Departure::Artifact(Artifact::Twins)
            | Departure::Wanderer
            | Departure::Sublight(_) => Fare::default(),
        }
    }

    /// The fuel that the ship burns for each light-year of FTL flight.
    pub fn ftl_fuel_per_ly(self) -> Amount {
        scaled_by_mass(self.ship, Resource::Fuel, FTL_FUEL_PER_LY)[Resource::Fuel]
    }
}
