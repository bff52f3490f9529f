//! Leads: one prize off the road in each tier, which one of the twelve ways reaches for nothing.

use glam::DVec2;
use hullsong_galaxy::{Galaxy, Square};
use hullsong_starsystem::Entrance;
use rand::{RngExt, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use crate::{Exit, Flight, Transit, Way};

/// A ship that steers has this long to reach a lead's star.
pub const LEAD_TIME_LIMIT_S: f32 = 45.0;
/// A ship that steers arrives once it is this near to a lead's star. The distance grows as the trip goes
/// on, so that a ship which circles the star is drawn in.
const CAPTURE_LY: f64 = 4.0;
const CAPTURE_GROWTH_LY_S: f64 = 0.25;
/// A ship has missed once it is this much farther from the star than it started.
const ASTRAY_LY: f64 = 40.0;
/// The search for a lead's star looks at no more stars than this.
const STARS_SEARCHED: usize = 200;

/// A trip to a star that holds a prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    /// The tier whose lead this is.
    #[serde(deserialize_with = "hullsong_starsystem::checked_tier")]
    pub tier: u32,
    /// How the ship gets there.
    pub way: Way,
    /// The system that the trip starts from, and that the way back leads to.
    pub from: Square,
    /// The system that holds the prize.
    pub to: Square,
}

impl Lead {
    /// The way of a `tier`'s lead. No two tiers share one, and the first tier's needs no steering.
    pub fn way_of_tier(tier: u32, galaxy: &Galaxy) -> Way {
        let mut ways = Vec::from_iter(Way::ALL.iter().copied().filter(|&way| way != Way::Ferry));
        ways.shuffle(&mut galaxy.rng("leads", galaxy.home()));
        let first_unsteered = ways.iter().position(|&way| steered_flight(way).is_none());
        ways.swap(0, first_unsteered.unwrap_or(0));
        ways[tier.saturating_sub(1) as usize % ways.len()]
    }

    /// The lead of the tier that `from` is in. It goes to a star of that tier that is off the road
    /// to the centre and `is_new`, if there is one near.
    pub fn find(from: Square, galaxy: &Galaxy, is_new: impl Fn(Square) -> bool) -> Option<Self> {
        let tier = galaxy.tier(from);
        let way = Self::way_of_tier(tier, galaxy);
        let range_ly = range_ly(way);
        let is_fit = |&star: &Square| {
            star != from
                && galaxy.tier(star) == tier
                && !galaxy.route_to_centre().contains(&star)
                && is_new(star)
        };
        let bridges = galaxy.bridges(from);
        let is_remote = |star: &Square| {
            star.distance_ly(from) >= range_ly / 2.0
                && bridges.iter().all(|bridge| bridge.to != *star)
        };
        let first_rad = galaxy.rng("lead", from).random_range(0.0..std::f64::consts::TAU);
        let remote = (0..4).find_map(|quarter| {
            let heading_rad = first_rad + f64::from(quarter) * std::f64::consts::FRAC_PI_2;
            let aim = from.middle() + DVec2::from_angle(heading_rad) * range_ly;
            let near = galaxy.systems_by_distance(aim).take(STARS_SEARCHED);
            near.take_while(|star| star.middle().distance(aim) < range_ly.max(30.0))
                .filter(is_remote)
                .find(is_fit)
        });
        // The first tiers are so small that a bridge may reach all their stars.
        let nearest =
            || galaxy.systems_by_distance(from.middle()).take(STARS_SEARCHED).find(is_fit);
        let to = remote.or_else(nearest)?;
        Some(Self { tier, way, from, to })
    }

    /// Whether the player must steer to the star, and so can miss it.
    pub fn is_steered(self) -> bool {
        steered_flight(self.way).is_some()
    }

    /// The flight that sets out for the star.
    pub fn flight(self) -> Flight {
        let real_s = if matches!(self.way, Way::Wanderer | Way::Sublight) { 7.0 } else { 3.0 };
        let seconds = real_s * f64::from(self.way.time_scale());
        steered_flight(self.way)
            .unwrap_or_else(|| Flight::timed(seconds, self.from, self.to, Entrance::Field))
    }

    /// The system that a `transit` on this lead ends in now, if it does. Its flight may have found an
    /// `exit` of its own. A ship that misses is brought back to where it started.
    pub fn ending(self, transit: &Transit, exit: Option<Exit>) -> Option<Square> {
        let at_ly = exit.map_or(transit.position_ly(), Exit::position_ly);
        let capture_ly = CAPTURE_LY + CAPTURE_GROWTH_LY_S * f64::from(transit.elapsed_s());
        let is_near = at_ly.distance(self.to.middle()) <= capture_ly;
        if is_near && (self.is_steered() || exit.is_some()) {
            return Some(self.to);
        }
        let is_astray =
            at_ly.distance(self.to.middle()) > self.from.distance_ly(self.to) + ASTRAY_LY;
        let is_late = self.is_steered() && transit.elapsed_s() > LEAD_TIME_LIMIT_S;
        (is_astray || is_late || exit.is_some()).then_some(self.from)
    }
}

/// The flight of a `way` that the player steers.
fn steered_flight(way: Way) -> Option<Flight> {
    use Way::*;
    match way {
        Ftl => Some(Flight::Ftl { is_capsule: false }),
        Catapult => Some(Flight::catapult()),
        Hyperspace => Some(Flight::Hyperspace),
        AboveSpace => Some(Flight::above_space()),
        Wormhole | Stargate | PlusMinus | Teleporter | BlackHole | Artifact | Wanderer
        | Sublight | Ferry => None,
    }
}

/// About how far a lead by this `way` goes.
fn range_ly(way: Way) -> f64 {
    use Way::*;
    match way {
        Sublight | PlusMinus => 10.0,
        Catapult | Hyperspace => 20.0,
        Ftl | BlackHole | Wormhole => 30.0,
        Teleporter | AboveSpace | Stargate | Artifact | Wanderer | Ferry => 50.0,
    }
}
