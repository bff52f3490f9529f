//! How a ship moves across the galaxy in each tick of a trip.

use glam::{DVec2, Vec2};
use hullsong_content::ShipFamily;
use hullsong_economy::{Resource, Supplies, checked};
use hullsong_galaxy::{Area, Galaxy, Square};
use hullsong_pilot::{CelestialBody, Motion};
use hullsong_ship::{Ship, TICK_S, ticks};
use hullsong_starsystem::{Entrance, Resident};
use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::{Exit, Timetable, scaled_by_mass};

const TICK: f64 = TICK_S as f64;

/// At sublight, this many ticks pass in the real time of one.
pub(crate) const SUBLIGHT_TIME_SCALE: u32 = 8;
const SUBLIGHT_REAL_S_PER_LY: f64 = 55.0;
const CHRONOCAPSULE_LY_S: f64 = 40.0;

const FTL_LY_S: f64 = 2.5;
pub(crate) const FTL_FUEL_PER_LY: f64 = 0.35;
const CAPSULE_SPEED_FACTOR: f64 = 3.0;
const ROCK_INTERVAL_S: f32 = 1.8;
const ROCK_M_S: f32 = 30.0;
/// Rocks appear this far ahead of the ship, and are removed half as far again behind it.
const ROCK_RANGE_PS: f32 = 15.0;

/// Hyperspace puts a ship out after this long.
const HYPERSPACE_S: f32 = 150.0;
const HYPERSPACE_LY_PER_PS: f64 = 0.7;
const HYPERSPACE_DRAG_PER_S: f32 = 0.45;
/// In hyperspace a velocity turns by this angle for each player ship that it covers.
const HYPERSPACE_CURL_RAD: f32 = 0.045;
/// Each square of hyperspace with this side has an eddy at its centre.
const EDDY_SPACING_LY: f64 = 32.0;
/// An enemy appears at each of these times after the ship enters hyperspace.
const AMBUSH_TIMES_S: [f32; 3] = [14.0, 40.0, 75.0];

const MAX_HEIGHT: f64 = 10.0;
const CLIMB_PER_S: f64 = 1.3;
/// AboveSpace takes this much electricity a second, times the square of the height.
const HEIGHT_COST: f64 = 0.003;
/// At the greatest height, the ship's position is off by this fraction of the distance flown.
const MAX_DRIFT: f64 = 0.2;
/// In AboveSpace the ship drifts in one direction for this many ticks at a time.
const DRIFT_TICKS: u32 = 400;

const CATAPULT_AIM_S: f32 = 6.0;
const CATAPULT_LY_S: f64 = 10.0;
/// A star's pull on a thrown ship one light-year away, in light-years a second².
const CATAPULT_STAR_PULL: f64 = 26.0;
/// A star catches a thrown ship within this distance, which grows as the flight goes on.
const CATAPULT_CATCH_LY: f64 = 0.25;
const CATAPULT_CATCH_GROWTH_LY_S: f64 = 0.03;
/// A thrown ship that no star has caught after this long falls to the nearest.
const CATAPULT_MAX_FLIGHT_S: f32 = 30.0;

/// How a trip moves the ship across the galaxy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Flight {
    /// The ship flies itself in a straight line, for a fixed time.
    Timed {
        /// Where the trip began, in light-years.
        #[serde(deserialize_with = "checked::position")]
        from: DVec2,
        /// Where the trip ends.
        exit: Exit,
        /// How long the trip takes.
        ticks: u32,
    },
    /// The player steers among rocks, and burns fuel.
    Ftl {
        /// Whether the ship is in a capsule, which is faster.
        is_capsule: bool,
    },
    /// The player flies through hyperspace, where paths curl.
    Hyperspace,
    /// The player climbs to go faster, at the cost of knowing where the ship is.
    AboveSpace {
        /// The speed doubles with each unit of height.
        #[serde(deserialize_with = "checked::quantity")]
        height: f64,
        /// How far the ship really is from where the player thinks, in light-years.
        #[serde(deserialize_with = "checked::position")]
        error: DVec2,
        /// The estimate of the error that the player is shown.
        #[serde(deserialize_with = "checked::quantity")]
        uncertainty_ly: f64,
    },
    /// The catapult throws the ship, and stars bend its path until one catches it.
    Catapult {
        /// In light-years a second, or `None` while the player is still aiming.
        #[serde(deserialize_with = "checked::quantity")]
        velocity: Option<DVec2>,
        /// The stars near the ship, which are cached because finding them is slow.
        stars: Vec<Square>,
        /// The point that `stars` were looked up round.
        #[serde(deserialize_with = "checked::position")]
        stars_centre: DVec2,
    },
    /// The wandering region carries the ship.
    Wanderer,
}

/// The state that every kind of flight has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Track {
    #[serde(deserialize_with = "checked::position")]
    pub(crate) position_ly: DVec2,
    pub(crate) ticks: u32,
    pub(crate) rocks: Vec<CelestialBody>,
}

impl Track {
    pub(crate) fn elapsed_s(&self) -> f32 {
        self.ticks as f32 * TICK_S
    }
}

/// What one tick of a flight depends on.
pub struct FlightInput<'a> {
    /// The galaxy that is being crossed.
    pub galaxy: &'a Galaxy,
    /// The player's ship.
    pub ship: &'a Ship,
    /// How the ship moves in its arena.
    pub motion: Motion,
    /// The arena's unit of length, which is that of the player's ship in metres.
    pub ps: f32,
    /// The player's two triggers, which climb and sink in AboveSpace.
    pub triggers: [bool; 2],
    /// The star of the lead that the ship is on. Such a trip uses no supplies, and a thrown ship feels
    /// no other star.
    pub lead_star: Option<Square>,
    /// The tick of the run.
    pub tick: u64,
    /// Places rocks and picks enemies.
    pub rng: &'a mut ChaCha8Rng,
}

impl FlightInput<'_> {
    /// What the ship pays for `units` of a resource, or `None` if its stores cannot.
    fn afford(&self, resource: Resource, units: f64) -> Option<Supplies> {
        if self.lead_star.is_some() {
            return Some(Supplies::default());
        }
        let cost = scaled_by_mass(Some(self.ship), resource, units);
        self.ship.stores().can_pay(cost).then_some(cost)
    }
}

/// What the caller must do after one tick of a flight.
#[derive(Clone, Copy, Debug, Default)]
pub struct FlightOutput {
    /// Supplies to take from the ship's stores, which hold them.
    pub cost: Option<Supplies>,
    /// A new velocity for the ship in its arena.
    pub velocity: Option<Vec2>,
    /// An enemy to spawn, and its position in the arena.
    pub ambusher: Option<(Resident, Vec2)>,
    /// Whether the catapult threw the ship in this tick.
    pub was_thrown: bool,
    /// Where the trip ends, if it ends now.
    pub exit: Option<Exit>,
}

impl Flight {
    /// A flight that takes a number of `seconds` to reach the system `to`.
    pub fn timed(seconds: f64, from: Square, to: Square, entrance: Entrance) -> Self {
        Self::timed_to_exit(seconds, from, Exit::System(to, entrance))
    }

    pub(crate) fn timed_to_exit(seconds: f64, from: Square, exit: Exit) -> Self {
        Self::Timed { from: from.middle(), exit, ticks: ticks(seconds as f32).max(1) }
    }

    pub(crate) fn catapult() -> Self {
        Self::Catapult { velocity: None, stars: Vec::new(), stars_centre: DVec2::ZERO }
    }

    pub(crate) fn above_space() -> Self {
        Self::AboveSpace { height: 1.0, error: DVec2::ZERO, uncertainty_ly: 0.0 }
    }

    pub(crate) fn chronocapsule(from: Square, to: Square) -> Self {
        Self::timed(4.0 + from.distance_ly(to) / CHRONOCAPSULE_LY_S, from, to, Entrance::Field)
    }

    /// A rescue, which brings a ship that is adrift to the nearest star, counts as at most one
    /// light-year, so that no player is stranded for long.
    pub(crate) fn sublight(from: Square, to: Square, is_rescue: bool) -> Self {
        let distance_ly = from.distance_ly(to).min(if is_rescue { 1.0 } else { f64::INFINITY });
        let seconds = distance_ly * SUBLIGHT_REAL_S_PER_LY * f64::from(SUBLIGHT_TIME_SCALE);
        Self::timed(seconds, from, to, Entrance::Field)
    }

    /// Whether the ship takes no damage during the flight.
    pub fn is_invulnerable(&self) -> bool {
        match self {
            Self::Timed { .. } | Self::Catapult { .. } => true,
            Self::Ftl { .. } | Self::Hyperspace | Self::AboveSpace { .. } | Self::Wanderer => false,
        }
    }

    pub(crate) fn is_steered(&self) -> bool {
        match self {
            Self::Timed { .. } => false,
            Self::Catapult { velocity, .. } => velocity.is_none(),
            Self::Ftl { .. } | Self::Hyperspace | Self::AboveSpace { .. } | Self::Wanderer => true,
        }
    }

    pub(crate) fn step(&mut self, track: &mut Track, input: FlightInput) -> FlightOutput {
        match self {
            &mut Self::Timed { from, exit, ticks } => {
                let fraction = f64::from(track.ticks) / f64::from(ticks.max(1));
                track.position_ly = from.lerp(exit.position_ly(), fraction);
                FlightOutput { exit: (track.ticks >= ticks).then_some(exit), ..Default::default() }
            }
            Self::Ftl { is_capsule } => step_ftl(track, *is_capsule, input),
            Self::Hyperspace => step_hyperspace(track, input),
            Self::AboveSpace { height, error, uncertainty_ly } => {
                step_above_space(track, height, error, uncertainty_ly, &input)
            }
            Self::Catapult { velocity, stars, stars_centre } => {
                step_catapult(track, velocity, stars, stars_centre, &input)
            }
            Self::Wanderer => {
                track.position_ly = Timetable::at(input.tick, input.galaxy).position_ly;
                FlightOutput::default()
            }
        }
    }
}

fn step_ftl(track: &mut Track, is_capsule: bool, input: FlightInput) -> FlightOutput {
    let FlightInput { motion, ps, .. } = input;
    track.rocks.retain_mut(|rock| {
        rock.position += rock.velocity * TICK_S;
        rock.angle += rock.spin * TICK_S;
        rock.position.distance(motion.position) < 1.5 * ROCK_RANGE_PS * ps
    });
    if track.ticks.is_multiple_of(ticks(ROCK_INTERVAL_S)) {
        let radius_m = ps * input.rng.random_range(0.4..1.1);
        let spin = input.rng.random_range(-0.4..0.4);
        let ahead_ps = Vec2::new(input.rng.random_range(-7.0..7.0), ROCK_RANGE_PS);
        track.rocks.push(CelestialBody {
            id: track.ticks as usize,
            radius_m,
            spin,
            position: motion.position + motion.to_arena(ahead_ps) * ps,
            velocity: -motion.nose() * ROCK_M_S,
            ..CelestialBody::default()
        });
    }
    let speed_factor = if is_capsule { CAPSULE_SPEED_FACTOR } else { 1.0 };
    // The drive takes its first second to reach full speed.
    let step_ly = FTL_LY_S * speed_factor * TICK * f64::from(track.elapsed_s().min(1.0));
    track.position_ly += motion.nose().as_dvec2() * step_ly;
    let cost = input.afford(Resource::Fuel, FTL_FUEL_PER_LY * step_ly);
    let exit = cost.is_none().then_some(Exit::Point(track.position_ly));
    FlightOutput { cost, exit, ..FlightOutput::default() }
}

pub(crate) fn hyperspace_left_s(track: &Track) -> f32 {
    HYPERSPACE_S - track.elapsed_s()
}

fn step_hyperspace(track: &mut Track, input: FlightInput) -> FlightOutput {
    let FlightInput { galaxy, motion, ps, rng, .. } = input;
    let Motion { velocity, .. } = motion;
    let position = track.position_ly;
    let eddy_centre = ((position / EDDY_SPACING_LY).floor() + 0.5) * EDDY_SPACING_LY;
    let inward = (eddy_centre - position).normalize_or_zero().as_vec2();
    let strength = (1.0 - 2.0 * eddy_centre.distance(position) / EDDY_SPACING_LY).max(0.0) as f32;
    // An eddy brakes, speeds up, attracts or repels.
    let eddies = [-2.0 * velocity, 0.9 * velocity, 5.0 * ps * inward, -5.0 * ps * inward];
    let mut eddy_rng = galaxy.rng("eddy", Square::containing(eddy_centre));
    let eddy = eddies.choose(&mut eddy_rng).copied().unwrap_or_default();
    let curled =
        Vec2::from_angle(HYPERSPACE_CURL_RAD * velocity.length() / ps * TICK_S).rotate(velocity);
    // Hyperspace maps onto the galaxy with a twist and a stretch that vary from place to place.
    let warp = DVec2::from_angle(0.6 * libm::sin(position.x / 43.0) * libm::cos(position.y / 37.0))
        * (1.0 + 0.4 * libm::sin((position.x + position.y) / 61.0));
    track.position_ly += warp.rotate((velocity / ps).as_dvec2()) * HYPERSPACE_LY_PER_PS * TICK;

    let is_ambush_due = AMBUSH_TIMES_S.iter().any(|&time_s| ticks(time_s) == track.ticks);
    let ambusher = is_ambush_due.then(|| {
        let family = if rng.random() { ShipFamily::Fly } else { ShipFamily::Hawk };
        let tier = galaxy.tier(Square::containing(position));
        let ahead_ps = velocity.normalize_or(motion.nose()).rotate(Vec2::new(14.0, 4.0));
        let resident = Resident::new(family, tier, rng.random());
        (resident, motion.position + velocity + ahead_ps * ps)
    });
    FlightOutput {
        velocity: Some(curled + (eddy * strength - velocity * HYPERSPACE_DRAG_PER_S) * TICK_S),
        ambusher,
        exit: (track.elapsed_s() >= HYPERSPACE_S).then_some(Exit::Point(track.position_ly)),
        ..FlightOutput::default()
    }
}

fn step_above_space(
    track: &mut Track,
    height: &mut f64,
    error: &mut DVec2,
    uncertainty_ly: &mut f64,
    input: &FlightInput,
) -> FlightOutput {
    let cost = input.afford(Resource::Electricity, HEIGHT_COST * *height * *height * TICK);
    let [climbs, sinks] = input.triggers;
    // A ship with no electricity left falls.
    let climb = if cost.is_some() { f64::from(climbs) - f64::from(sinks) } else { -2.0 };
    *height = (*height + climb * CLIMB_PER_S * TICK).min(MAX_HEIGHT);
    let throttle = (input.motion.velocity / (4.0 * input.ps)).clamp_length_max(1.0).as_dvec2();
    let step_ly = throttle * libm::exp2(*height) * TICK;
    let drift_ly = MAX_DRIFT * step_ly.length() * *height / MAX_HEIGHT;
    // The galaxy seeds its generators by square, so each stretch of time stands in for a square.
    let stretch = DVec2::splat(f64::from(input.tick as u32 / DRIFT_TICKS % 100_000));
    let mut drift_rng = input.galaxy.rng("doubt", Square::containing(stretch));
    *error += DVec2::from_angle(drift_rng.random_range(0.0..std::f64::consts::TAU)) * drift_ly;
    *uncertainty_ly += drift_ly;
    track.position_ly += step_ly;
    let exit = (*height <= 0.0).then_some(Exit::Point(track.position_ly + *error));
    FlightOutput { cost, exit, ..FlightOutput::default() }
}

fn step_catapult(
    track: &mut Track,
    velocity: &mut Option<DVec2>,
    stars: &mut Vec<Square>,
    stars_centre: &mut DVec2,
    input: &FlightInput,
) -> FlightOutput {
    let flown_s = track.elapsed_s() - CATAPULT_AIM_S;
    let is_aiming = flown_s < 0.0;
    if let Some(star) = input.lead_star {
        *stars = vec![star];
    } else if stars_centre.distance(track.position_ly) > 4.0 {
        // The preview of the path reaches farther than the next few ticks of the flight do.
        let reach_ly = if is_aiming { 28.0 } else { 11.0 };
        let area = Area::between(track.position_ly - reach_ly, track.position_ly + reach_ly);
        *stars = input.galaxy.systems_in(area).collect();
        *stars_centre = track.position_ly;
    }
    if is_aiming {
        return FlightOutput::default();
    }
    let was_thrown = velocity.is_none();
    let velocity = velocity.get_or_insert(input.motion.nose().as_dvec2() * CATAPULT_LY_S);
    let caught_by =
        fly_thrown(&mut track.position_ly, velocity, stars, flown_s.into()).or_else(|| {
            (flown_s > CATAPULT_MAX_FLIGHT_S)
                .then(|| input.galaxy.nearest_system(track.position_ly))
        });
    let exit = caught_by.map(|star| Exit::System(star, Entrance::Field));
    FlightOutput { was_thrown, exit, ..FlightOutput::default() }
}

/// The seconds until the catapult throws, and the first two seconds or so of the path.
pub(crate) fn catapult_aim(track: &Track, stars: &[Square], own: &Motion) -> (f32, Vec<DVec2>) {
    let mut position = track.position_ly;
    let mut velocity = own.nose().as_dvec2() * CATAPULT_LY_S;
    let path = (0..130).map_while(|tick| {
        let caught_by = fly_thrown(&mut position, &mut velocity, stars, f64::from(tick) * TICK);
        caught_by.is_none().then_some(position)
    });
    (CATAPULT_AIM_S - track.elapsed_s(), path.collect())
}

/// Moves a thrown ship among `stars` for one tick, and returns the star that catches it, if any.
fn fly_thrown(
    position: &mut DVec2,
    velocity: &mut DVec2,
    stars: &[Square],
    flown_s: f64,
) -> Option<Square> {
    // No star acts at first, so that the ship gets clear of the one that it left.
    let stars = if flown_s > 0.4 { stars } else { &[] };
    let offset_to = |star: &Square| star.middle() - *position;
    let pull_of = |offset: DVec2| {
        let distance_ly = offset.length().max(0.5);
        offset * CATAPULT_STAR_PULL / (distance_ly * distance_ly * distance_ly)
    };
    let near = stars.iter().map(offset_to).filter(|offset| offset.length() < 6.0);
    let pull: DVec2 = near.map(pull_of).sum();
    let catch_ly = CATAPULT_CATCH_LY + CATAPULT_CATCH_GROWTH_LY_S * flown_s;
    let caught_by = stars.iter().find(|star| offset_to(star).length() < catch_ly).copied();
    *velocity = (*velocity + pull * TICK).normalize_or(*velocity) * CATAPULT_LY_S;
    *position += *velocity * TICK;
    caught_by
}
